/* Plain names made from free text. */
#pragma once

#include <stddef.h>

/* The first characters of a text in lower case, with a dash for each that is no letter or digit. */
char *slug_dup(const char *text, size_t most_characters);

/* A short name that is safe for a file, and differs from that of any other text. */
char *slug_dup_file_name(const char *text);
