/* Muster's own texts in another language, from its installed .mo file. The C library's gettext
 * would give them only in a language whose locale is installed, and one for the whole program. */
#pragma once

#include <glib.h>

/* NULL if Muster has no texts in the language, which is named as the file's folder is. */
GMappedFile *own_texts_open(const char *language);

/* NULL where there is no translation. */
const char *own_texts_find(GMappedFile *file, const char *text);
