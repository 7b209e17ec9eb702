#include "support/allocations.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_size_t count;

#if SANITIZED

/* A sanitizer has the allocator, and calls this hook. */
void __sanitizer_malloc_hook(const volatile void *memory, size_t size); /* NOLINT */

void __sanitizer_malloc_hook(const volatile void *memory, size_t size) /* NOLINT */
{
    count++;
}

#else

/* NOLINTBEGIN: these are the C library's own names. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t items, size_t size);
void *__libc_realloc(void *memory, size_t size);

void *malloc(size_t size)
{
    count++;
    return __libc_malloc(size);
}

void *calloc(size_t items, size_t size)
{
    count++;
    return __libc_calloc(items, size);
}

void *realloc(void *memory, size_t size)
{
    count++;
    return __libc_realloc(memory, size);
}
/* NOLINTEND */

#endif

size_t allocations_count(void)
{
    return count;
}
