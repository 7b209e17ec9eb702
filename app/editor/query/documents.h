/* What the editor needs to know about queries from the documents alone. */
#pragma once

#include "editor/dialogs/chooser.h"
#include "editor/state/state.h"

/* The path of the query that a setting is in, or NULL. `path` may be NULL. */
char *query_dup_holder(const MusterSource *source, const char *path);

/* The paths of the queries in a document. */
GPtrArray *queries_list(const MusterSource *source, const char *document);

/* False only if `holder` is a sensor, and its field `key` would do nothing as that is set up. */
bool sensor_setting_applies(const MusterSource *source, const char *holder, const char *key);

/* Offers some kinds of query to start from, and adds one of them to a document. Returns its path.
 */
void query_offer_starts(EditorChooser *chooser);
char *query_add(EditorState *state, const char *document, const char *start);
