/* The packed form is a list of runs. Each is a Run, and then the words that it spells out. */
#include "world/packing.h"

/* Words are looked at in blocks of this many, and only a whole block counts as repeating. */
#define BLOCK 16

typedef struct Run {
    uint32_t word;
    uint32_t repeats;
    uint32_t spelt;
} Run;

static bool is_block_of(const uint32_t *words, size_t left, uint32_t word)
{
    uint32_t differences = 0;

    if (left < BLOCK)
        return false;
    for (size_t i = 0; i < BLOCK; i++)
        differences |= words[i] ^ word;
    return differences == 0;
}

GBytes *packing_pack(const void *data, size_t size)
{
    const uint32_t *words = data;
    size_t count = size / sizeof *words;
    GByteArray *packed = g_byte_array_new();

    for (size_t done = 0; done < count;) {
        Run run = {words[done]};

        for (; is_block_of(words + done, count - done, run.word); done += BLOCK)
            run.repeats += BLOCK;

        size_t first = done;

        while (done < count && !is_block_of(words + done, count - done, words[done]))
            done = MIN(done + BLOCK, count);
        run.spelt = (uint32_t)(done - first);
        g_byte_array_append(packed, (const uint8_t *)&run, sizeof run);
        g_byte_array_append(packed, (const uint8_t *)(words + first),
                            run.spelt * (guint)sizeof *words);
    }
    return g_byte_array_free_to_bytes(packed);
}

bool packing_unpack(const uint8_t *packed, size_t packed_size, void *data, size_t size)
{
    uint32_t *words = data;
    size_t left = size / sizeof *words;
    Run run;

    while (packed_size >= sizeof run) {
        memcpy(&run, packed, sizeof run);
        packed += sizeof run;
        packed_size -= sizeof run;
        if (run.repeats > left || run.spelt > left - run.repeats ||
            run.spelt > packed_size / sizeof *words)
            return false;

        for (uint32_t i = 0; i < run.repeats; i++)
            *words++ = run.word;
        memcpy(words, packed, run.spelt * sizeof *words);
        words += run.spelt;
        left -= (size_t)run.repeats + run.spelt;
        packed += run.spelt * sizeof *words;
        packed_size -= run.spelt * sizeof *words;
    }
    return left == 0 && packed_size == 0;
}
