#include "base/names.h"
#include "base/hash.h"

#include <stdlib.h>

int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Names names_new(Arena *arena, GPtrArray *list)
{
    const char **names = arena_array(arena, const char *, list->len);
    uint32_t count = 0;

    g_ptr_array_sort(list, compare_names);
    for (guint i = 0; i < list->len; i++) {
        if (count == 0 || !g_str_equal(names[count - 1], list->pdata[i]))
            names[count++] = arena_strdup(arena, list->pdata[i]);
    }
    return (Names){names, count};
}

uint32_t names_find(const Names *names, const char *name)
{
    if (!name || names->count == 0)
        return MUSTER_NONE;

    const char *const *found =
        bsearch(&name, names->names, names->count, sizeof *names->names, compare_names);
    return found ? (uint32_t)(found - names->names) : MUSTER_NONE;
}

void names_append_to(const Names *names, GPtrArray *list)
{
    for (uint32_t i = 0; i < names->count; i++)
        g_ptr_array_add(list, (void *)names->names[i]);
}

uint32_t name_number(const char *name)
{
    return (uint32_t)(hash_add_text(0, name) % (MUSTER_NONE - 1)) + 1;
}
