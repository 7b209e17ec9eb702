/* The plugins that a project lists, wherever they are: shipped with Muster, in the user's data
 * folder, or the project's own in plugins/ID/. The last kind is loaded only with trust. */
#pragma once

#include <muster/registry.h>
#include <muster/source.h>

/* The project's `plugins` setting. */
const MusterValue *plugins_get_listed(const MusterSource *source);

/* A new registry with the plugins that `source` lists. Each that cannot be loaded is added to
 * `problems`. `origin` is the folder or package to ask trust for; NULL needs none. */
MusterRegistry *plugins_load(const MusterSource *source, const char *origin,
                             MusterDiagnostics *problems);
