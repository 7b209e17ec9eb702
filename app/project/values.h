/* Short ways to read and change documents. */
#pragma once

#include <muster/source.h>

/* With what it inherits. NULL if there is no such document, or `id` is NULL. */
const MusterValue *source_find_document(const MusterSource *source, const char *folder,
                                        const char *id);

/* Replaces `*root` with a copy that has `value` at `path`. It takes over `value`; NULL removes. */
void value_put(MusterValue **root, const char *path, MusterValue *value);

/* A member that is a string, or else `fallback`. */
const char *value_get_text(const MusterValue *value, const char *key, const char *fallback);
