/* The messages that can be heard. A sender has at most one of each kind. All of it is serial. */
#pragma once

#include "base/hash.h"
#include "world/world.h"

static inline uint64_t message_hash(MusterEntity sender, uint32_t kind)
{
    return hash_add(hash_add(0, kind), (uint64_t)sender.generation << 32 | sender.slot);
}

/* Adds a message, or puts it in the place of its sender's earlier one. */
void messages_put(World *world, Message message);

void messages_forget_old(World *world);
