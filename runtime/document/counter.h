/* Reference counts and remembered hashes for immutable objects. They are C11 atomics, which
 * ThreadSanitizer can see, unlike those inside GLib. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef atomic_uint RefCount;

static inline void ref_count_raise(const RefCount *count)
{
    atomic_fetch_add_explicit((RefCount *)count, 1, memory_order_relaxed);
}

/* Whether that was the last reference. */
static inline bool ref_count_drop(RefCount *count)
{
    return atomic_fetch_sub_explicit(count, 1, memory_order_acq_rel) == 1;
}

static inline bool ref_count_is_sole(RefCount *count)
{
    return atomic_load_explicit(count, memory_order_acquire) == 1;
}

/* Zero until it is known. Threads that race to fill it store the same number. */
typedef _Atomic uint64_t KnownHash;

static inline uint64_t known_hash_get(const KnownHash *known)
{
    return atomic_load_explicit((KnownHash *)known, memory_order_relaxed);
}

static inline uint64_t known_hash_set(const KnownHash *known, uint64_t hash)
{
    atomic_store_explicit((KnownHash *)known, hash, memory_order_relaxed);
    return hash;
}
