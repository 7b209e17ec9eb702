/* A sorted set of names, in which a name's number is its index. */
#pragma once

#include "base/arena.h"

#include <muster/types.h>

typedef struct Names {
    const char *const *names;
    uint32_t count;
} Names;

/* Orders pointers to strings, for sorting and searching. */
int compare_names(const void *a, const void *b);

/* Copies the strings of `list`, which it sorts, and drops repeats. */
Names names_new(Arena *arena, GPtrArray *list);

/* MUSTER_NONE if it is not among them. */
uint32_t names_find(const Names *names, const char *name);

void names_append_to(const Names *names, GPtrArray *list);

/* A number that depends on the name alone, for what the world stores across edits. It is neither
 * zero nor MUSTER_NONE. */
uint32_t name_number(const char *name);
