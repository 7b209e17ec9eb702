/* The settings in which the cells of an experiment differ. Those of one cell are a map from setting
 * paths to values. */
#pragma once

#include <muster/content.h>

#define LAB_MAX_CELLS 4096u

/* The values that "V1,V2,..." or "LOW:HIGH:STEP" stands for, as a list. Commas within brackets and
 * quotes do not divide. It fails unless the project has the setting, so that a slip in a stat's
 * name does not vary a new stat that nothing reads. */
MusterValue *lab_parse_values(const MusterSource *source, const char *path, const char *text,
                              GError **error);

/* Reads `count` numbers between colons, with a decimal point in any locale. */
bool lab_parse_numbers(const char *text, double *numbers, size_t count);

/* Without the noise in its last digits: 0.1 + 0.2 becomes 0.3. */
double lab_tidy_number(double number);

/* Every combination of `axes`, which maps paths to lists of values, as a list of settings. */
MusterValue *lab_combine(const MusterValue *axes, GError **error);

/* The settings that turn one project's documents into the other's. */
MusterValue *lab_list_changes(const MusterSource *from, const MusterSource *to);

MusterSource *lab_apply_settings(const MusterSource *source, const MusterValue *settings,
                                 GError **error);

/* Fails with the project's errors, after the settings that it was given. */
MusterContent *lab_compile(const MusterSource *source, const MusterRegistry *registry,
                           const MusterValue *settings, GError **error);

/* Orders by paths and then by values, numbers by size. */
int lab_compare_values(const MusterValue *a, const MusterValue *b);
int lab_compare_settings(const MusterValue *a, const MusterValue *b);

/* "PATH=VALUE, ..." */
char *lab_describe_settings(const MusterValue *settings);
