/* Copies between some rows of a column and a dense array. With a `size` that the compiler knows,
 * each copy is one instruction. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

G_ALWAYS_INLINE static inline void gather(void *restrict values, const void *restrict column,
                                          size_t size, const uint32_t *rows, size_t count)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        memcpy((char *)values + i * size, (const char *)column + rows[i] * size, size);
}

G_ALWAYS_INLINE static inline void scatter(const void *restrict values, void *restrict column,
                                           size_t size, const uint32_t *rows, size_t count)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        memcpy((char *)column + rows[i] * size, (const char *)values + i * size, size);
}

/* Whether values without padding all have the same bytes. The C library does this in vectors. */
static inline bool are_all_equal(const void *values, size_t size, size_t count)
{
    return count < 2 || memcmp(values, (const char *)values + size, (count - 1) * size) == 0;
}
