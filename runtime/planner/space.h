/* The states that a search has met, and the queue of those that it has yet to expand. The memory
 * is kept from one search to the next; nothing else is. */
#pragma once

#include "planner/bits.h"

#include <stddef.h>

typedef struct Node {
    double cost; /* of the cheapest known way here */
    uint32_t parent;
    uint16_t action;
    bool is_open;
} Node;

typedef struct QueueEntry {
    double bound; /* no plan through the node costs less */
    uint64_t tie; /* the node is in the low half */
} QueueEntry;

typedef struct Space {
    Node *nodes;
    Word *states;
    uint32_t *slots;   /* a hash table of node + 1, twice as long as `room` */
    QueueEntry *queue; /* a binary heap */
    uint32_t count;
    uint32_t room;
    uint32_t queued;

    size_t node_capacity;
    size_t word_capacity;
    size_t queue_capacity;
} Space;

void space_reset(Space *space, uint32_t words);
void space_clear(Space *space);

/* Makes room for `more` nodes and entries. Returns false if the search has grown too large. */
bool space_grow(Space *space, uint32_t more, uint32_t words);

ALWAYS_INLINE bool space_reserve(Space *space, uint32_t more, uint32_t words)
{
    return (space->count + more <= space->room && space->queued + more <= space->queue_capacity) ||
           space_grow(space, more, words);
}

ALWAYS_INLINE Word *space_state(const Space *space, uint32_t node, uint32_t words)
{
    return space->states + (size_t)node * words;
}

/* The slot that holds the state's node, or else the empty one in which it belongs. */
ALWAYS_INLINE uint32_t *space_find(const Space *space, const Word *state, uint32_t words)
{
    uint32_t mask = 2 * space->room - 1;
    Word hash = 0;

    for (uint32_t word = 0; word < words; word++) {
        hash ^= state[word];
        hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u;
    }

    uint32_t slot = (uint32_t)(hash >> 32) & mask;
    while (space->slots[slot] &&
           !bits_equal(space_state(space, space->slots[slot] - 1, words), state, words))
        slot = (slot + 1) & mask;
    return &space->slots[slot];
}

ALWAYS_INLINE bool queue_entry_before(QueueEntry a, QueueEntry b)
{
    return a.bound < b.bound || (a.bound <= b.bound && a.tie < b.tie);
}

/* Among equal bounds the node that has come furthest is first, then the one that was met first. */
ALWAYS_INLINE void space_push(Space *space, uint32_t node, double bound)
{
    union {
        double number;
        uint64_t bits;
    } cost = {space->nodes[node].cost};
    QueueEntry entry = {bound, (~cost.bits & ~(uint64_t)UINT32_MAX) | node};
    size_t place = space->queued++;

    while (place > 0 && queue_entry_before(entry, space->queue[(place - 1) / 2])) {
        space->queue[place] = space->queue[(place - 1) / 2];
        place = (place - 1) / 2;
    }
    space->queue[place] = entry;
}

ALWAYS_INLINE uint32_t space_pop(Space *space, double *bound)
{
    QueueEntry *queue = space->queue;
    QueueEntry first = queue[0];
    size_t count = --space->queued;
    QueueEntry last = queue[count];
    size_t place = 0;

    for (size_t child = 1; child < count; child = 2 * place + 1) {
        if (queue_entry_before(queue[child + 1], queue[child]))
            child++;
        if (!queue_entry_before(queue[child], last))
            break;
        queue[place] = queue[child];
        place = child;
    }
    queue[place] = last;

    *bound = first.bound;
    return (uint32_t)first.tie;
}
