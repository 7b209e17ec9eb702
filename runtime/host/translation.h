/* A project's texts in another language, from its po/LANGUAGE.po. Any thread may use one. */
#pragma once

#include <muster/source.h>

/* The language of the texts as they are written. No file translates into it. */
#define ORIGINAL_LANGUAGE "C"

typedef struct Translation Translation;

/* The languages that the project has a file for, sorted. */
GStrv translation_list_languages(const MusterSource *source);

/* Warns of the first line of each file that cannot be read. */
void translation_check(const MusterSource *source, MusterDiagnostics *problems);

/* With "", the first of the user's languages that the project has. Without a file for the
 * language, it translates only what Muster's own catalogue does. */
Translation *translation_new(const MusterSource *source, const char *language);
Translation *translation_ref(Translation *translation);
void translation_unref(Translation *translation);

/* The text itself where there is no translation. */
const char *translation_get(const Translation *translation, const char *text);

/* What the file's Language-Team header calls the language, or else its code. */
const char *translation_get_name(const Translation *translation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_unref)
