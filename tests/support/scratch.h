/* Files for tests that were started with G_TEST_OPTION_ISOLATE_DIRS. Each test has a folder of its
 * own, which GLib removes. Every failure here fails the test. */
#pragma once

#include <muster/value.h>

/* How often to repeat a random trial. Under ASan each costs ten times as much. */
#ifdef __SANITIZE_ADDRESS__
#define TRIALS(count) (((count) + 9) / 10)
#else
#define TRIALS(count) (count)
#endif

/* Call it before g_test_init in a program that reads images. gdk-pixbuf finds the MIME database
 * once, through folders that the tests then hide. */
void scratch_learn_image_types(void);

/* The test's folder, or a path within it. The result lasts as long as the program. */
const char *scratch_path(const char *name);

/* A fresh copy of one of the projects in support/. */
const char *scratch_copy_project(const char *project, const char *name);

/* A fresh copy of support/meadow: a small project with two brains and no plugin. */
const char *scratch_copy_meadow(const char *name);

char *scratch_read(const char *folder, const char *name);
void scratch_write(const char *folder, const char *name, const char *text);
void scratch_remove(const char *folder, const char *name);
bool scratch_exists(const char *folder, const char *name);

/* Replaces a piece of a file's text, which must be there. */
void scratch_replace(const char *folder, const char *name, const char *from, const char *to);

/* The names and texts of the files in a folder that are not hidden, for comparing. */
char *scratch_dump(const char *folder);

MusterValue *parse_json(const char *text);

/* Compares the value at `path` with JSON text, in which NULL means absent. */
#define assert_json(root, path, expected)                                                          \
    do {                                                                                           \
        g_autoptr(MusterValue) wanted_ = (expected) ? parse_json(expected) : NULL;                 \
        g_autofree char *wanted_text_ = dup_json_at(wanted_, "");                                  \
        g_autofree char *found_text_ = dup_json_at(root, path);                                    \
        g_assert_cmpstr(found_text_, ==, wanted_text_);                                            \
    } while (0)

char *dup_json_at(const MusterValue *root, const char *path);

#define assert_mentions(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            g_error("%s: “%s” is not in “%s”", G_STRLOC, part, text);                              \
    } while (0)
