/* Hashes that are the same on every machine, and the random numbers made from them. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The finaliser of SplitMix64: every input bit reaches every output bit. */
static inline uint64_t hash_scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    return hash_scramble(hash + 0x9e3779b97f4a7c15u + value * 0xd1342543de82ef95u);
}

uint64_t hash_add_bytes(uint64_t hash, const void *bytes, size_t size);

static inline uint64_t hash_add_text(uint64_t hash, const char *text)
{
    return hash_add_bytes(hash, text, strlen(text));
}

/* A number in [0, 1). */
static inline float hash_to_unit(uint64_t hash)
{
    return (float)(uint32_t)(hash >> 40) * (1.0f / 16777216.0f);
}
