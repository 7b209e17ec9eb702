/* Writing a project as a package, and turning a package back into a project. Both make their
 * output whole or not at all, and any thread may call them. `cancellable` may be NULL. */
#pragma once

#include <gio/gio.h>
#include <muster/content.h>

/* It takes content, so that only a project that has been checked is exported. */
bool package_export(const MusterContent *content, const char *file, GCancellable *cancellable,
                    GError **error);

/* Refuses a folder that has files. The result is not trusted, and its plugins are not built. */
bool package_import(const char *file, const char *folder, GError **error);
