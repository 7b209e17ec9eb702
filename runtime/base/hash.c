#include "base/hash.h"

#include <glib.h>

uint64_t hash_add_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    uint64_t word;

    hash = hash_add(hash, size);
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_add(hash, GUINT64_FROM_LE(word));
    }

    word = 0;
    if (size > 0)
        memcpy(&word, next, size);
    return hash_add(hash, GUINT64_FROM_LE(word));
}
