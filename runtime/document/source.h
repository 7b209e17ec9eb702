/* What a source knows about its documents beyond their values. */
#pragma once

#include <muster/source.h>

/* Adds why each unreadable document within `path` could not be read. */
void source_report_unreadable(const MusterSource *source, const char *path,
                              MusterDiagnostics *diagnostics);

/* Whether the project lists this plugin and it is not loaded. With NULL, whether there is any. */
bool source_lacks_plugin(const MusterSource *source, const char *id);

/* Refuses a project document whose format is newer than this release's. */
bool source_check_version(const MusterValue *project, GError **error);
