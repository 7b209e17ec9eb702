/* Brings documents that an earlier release wrote to this release's format. */
#pragma once

#include <muster/source.h>

/* The format of a project's files, by its project document. One that names none that has existed
 * is taken to be of this release, and validation reports it. */
uint32_t upgrade_get_version(const MusterValue *project);

/* The document at `path`, which is of format `version`, in this release's format. */
MusterValue *upgrade_document(const char *path, const MusterValue *document, uint32_t version);
