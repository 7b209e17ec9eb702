#include "planner/space.h"

#include <glib.h>

#define FIRST_ROOM 128
#define MAX_SPACE_BYTES ((size_t)1 << 30)
#define BYTES_BESIDE_STATE (sizeof(Node) + sizeof(QueueEntry) + 2 * sizeof(uint32_t))

static void set_room(Space *space, uint32_t room, uint32_t words)
{
    if (space->node_capacity < room) {
        space->node_capacity = room;
        space->nodes = g_renew(Node, space->nodes, room);
        space->slots = g_renew(uint32_t, space->slots, 2 * (size_t)room);
    }
    if (space->word_capacity < (size_t)room * words) {
        space->word_capacity = (size_t)room * words;
        space->states = g_renew(Word, space->states, space->word_capacity);
    }

    space->room = room;
    memset(space->slots, 0, 2 * sizeof(uint32_t) * room);
    for (uint32_t node = 0; node < space->count; node++)
        *space_find(space, space_state(space, node, words), words) = node + 1;
}

void space_reset(Space *space, uint32_t words)
{
    space->count = 0;
    space->queued = 0;
    set_room(space, FIRST_ROOM, words);
}

void space_clear(Space *space)
{
    g_free(space->nodes);
    g_free(space->states);
    g_free(space->slots);
    g_free(space->queue);
}

bool space_grow(Space *space, uint32_t more, uint32_t words)
{
    uint32_t room = space->room;

    while (room < space->count + more)
        room *= 2;
    if (room * (BYTES_BESIDE_STATE + words * sizeof(Word)) > MAX_SPACE_BYTES)
        return false;
    if (room > space->room)
        set_room(space, room, words);

    if (space->queue_capacity < space->queued + more) {
        space->queue_capacity = 2 * (size_t)(space->queued + more);
        space->queue = g_renew(QueueEntry, space->queue, space->queue_capacity);
    }
    return true;
}
