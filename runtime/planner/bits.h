/* Sets of small numbers as arrays of words. The loops vanish where the width is a constant. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Word;

#define WORD_BITS 64u
#define BITS_NONE UINT32_MAX
#define BITS_WORDS(count) (((count) + WORD_BITS - 1) / WORD_BITS)
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Visits the members in rising order. A `break` in the body leaves only the present word. */
#define BITS_FOR_EACH(member, set, words)                                                          \
    for (uint32_t word_of_##member = 0, member; word_of_##member < (words); word_of_##member++)    \
        for (Word rest_of_##member = (set)[word_of_##member];                                      \
             rest_of_##member && ((member) = bits_lowest(rest_of_##member, word_of_##member), 1);  \
             rest_of_##member &= rest_of_##member - 1)

ALWAYS_INLINE uint32_t bits_lowest(Word bits, uint32_t word)
{
    return word * WORD_BITS + (uint32_t)__builtin_ctzll(bits);
}

ALWAYS_INLINE uint32_t bits_word_of(uint32_t member, uint32_t words)
{
    return words == 1 ? 0 : member / WORD_BITS;
}

ALWAYS_INLINE bool bits_has(const Word *set, uint32_t member, uint32_t words)
{
    return set[bits_word_of(member, words)] >> (member % WORD_BITS) & 1;
}

ALWAYS_INLINE void bits_add(Word *set, uint32_t member, uint32_t words)
{
    set[bits_word_of(member, words)] |= (Word)1 << (member % WORD_BITS);
}

ALWAYS_INLINE void bits_remove(Word *set, uint32_t member, uint32_t words)
{
    set[bits_word_of(member, words)] &= ~((Word)1 << (member % WORD_BITS));
}

ALWAYS_INLINE void bits_clear(Word *set, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        set[word] = 0;
}

ALWAYS_INLINE void bits_copy(Word *set, const Word *other, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        set[word] = other[word];
}

ALWAYS_INLINE void bits_add_all(Word *set, const Word *other, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        set[word] |= other[word];
}

ALWAYS_INLINE void bits_remove_all(Word *set, const Word *other, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        set[word] &= ~other[word];
}

/* Adds the members that `a` and `b` share. */
ALWAYS_INLINE void bits_add_shared(Word *set, const Word *a, const Word *b, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        set[word] |= a[word] & b[word];
}

ALWAYS_INLINE bool bits_equal(const Word *a, const Word *b, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        if (a[word] != b[word])
            return false;
    return true;
}

ALWAYS_INLINE bool bits_within(const Word *set, const Word *other, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        if (set[word] & ~other[word])
            return false;
    return true;
}

ALWAYS_INLINE bool bits_meet(const Word *a, const Word *b, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        if (a[word] & b[word])
            return true;
    return false;
}

/* The lowest member of `set` that `other` lacks, or BITS_NONE. */
ALWAYS_INLINE uint32_t bits_first_outside(const Word *set, const Word *other, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        if (set[word] & ~other[word])
            return bits_lowest(set[word] & ~other[word], word);
    return BITS_NONE;
}

/* The highest member of `set` that `other` lacks, or BITS_NONE. */
ALWAYS_INLINE uint32_t bits_last_outside(const Word *set, const Word *other, uint32_t words)
{
    for (uint32_t word = words; word-- > 0;)
        if (set[word] & ~other[word])
            return word * WORD_BITS + (63 ^ (uint32_t)__builtin_clzll(set[word] & ~other[word]));
    return BITS_NONE;
}

/* The lowest member of both sets, or BITS_NONE. */
ALWAYS_INLINE uint32_t bits_first_shared(const Word *a, const Word *b, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        if (a[word] & b[word])
            return bits_lowest(a[word] & b[word], word);
    return BITS_NONE;
}
