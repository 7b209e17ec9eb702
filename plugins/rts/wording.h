/* The short texts of the HUD, in the player's language. They are values, so nothing is freed. */
#pragma once

#include "seat.h"

#define WORDS_SIZE 400

typedef struct Words {
    char text[WORDS_SIZE];
} Words;

/* What does not fit is left off, a whole character at a time. */
void words_append(Words *words, const char *text);

Words words_number(float number);
Words words_tenths(float number);
Words words_clock(float seconds);

/* Translates `pattern`, and puts the two texts in place of its {1} and {2}. It is no printf format,
 * because a project's translations can replace it. */
Words words_fill(const Seat *seat, const char *pattern, const char *first, const char *second);

const char *words_translate(const Seat *seat, const char *text);

/* A string that the project gives one of its things, as in "archetypes", "tower", "label". */
const char *words_setting(const Seat *seat, const char *folder, const char *id, const char *key);

/* The translated label, or else the id. */
const char *words_archetype(const Seat *seat, uint32_t archetype);
const char *words_resource(const Seat *seat, const char *resource);

/* As "40 Energy, 70 Metal", and as "40E 70M". */
Words words_price(const Seat *seat, MusterList price);
Words words_short_price(const Seat *seat, MusterList price);
