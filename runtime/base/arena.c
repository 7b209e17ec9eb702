#include "base/arena.h"

#include <stdalign.h>

enum {
    BLOCK_SIZE = 32 * 1024
};

struct Arena {
    GPtrArray *blocks;
    char *next;
    size_t room;
};

Arena *arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);
    arena->blocks = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void arena_free(Arena *arena)
{
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

void *arena_alloc(Arena *arena, size_t size)
{
    size_t alignment = alignof(max_align_t);
    size = (MAX(size, 1) + alignment - 1) / alignment * alignment;

    if (size > arena->room) {
        arena->room = MAX(size, BLOCK_SIZE);
        arena->next = g_malloc0(arena->room);
        g_ptr_array_add(arena->blocks, arena->next);
    }

    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1);
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_ptr_array_add(arena->blocks, text);
    return text;
}
