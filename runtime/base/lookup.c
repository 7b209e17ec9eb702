#include "base/lookup.h"

#include <glib.h>
#include <string.h>

struct LookupEntry {
    uint64_t key; /* odd, or zero while the entry is free */
    uint32_t number;
};

static struct LookupEntry *find_entry(const Lookup *lookup, uint64_t key)
{
    uint32_t place = (uint32_t)(key >> 32) & (lookup->capacity - 1);

    while (lookup->entries[place].key != 0 && lookup->entries[place].key != key)
        place = (place + 1) & (lookup->capacity - 1);
    return &lookup->entries[place];
}

void lookup_reserve(Lookup *lookup, uint32_t count)
{
    if (count <= lookup->capacity / 2)
        return;

    Lookup old = *lookup;

    lookup->capacity = 1u << g_bit_storage(2 * count - 1);
    lookup->entries = g_new0(struct LookupEntry, lookup->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key != 0)
            *find_entry(lookup, old.entries[i].key) = old.entries[i];
    }
    g_free(old.entries);
}

uint32_t *lookup_at(Lookup *lookup, uint64_t hash)
{
    lookup_reserve(lookup, lookup->count + 1);

    struct LookupEntry *entry = find_entry(lookup, hash | 1);

    lookup->count += entry->key == 0;
    entry->key = hash | 1;
    return &entry->number;
}

void lookup_empty(Lookup *lookup)
{
    if (lookup->count > 0)
        memset(lookup->entries, 0, lookup->capacity * sizeof *lookup->entries);
    lookup->count = 0;
}

void lookup_clear(Lookup *lookup)
{
    g_free(lookup->entries);
    *lookup = (Lookup){0};
}
