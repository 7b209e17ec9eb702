#include "world/messages.h"

/* 1 + the place of the sender's message of this kind, or zero. */
static uint32_t *find_number(World *world, const Message *message)
{
    return lookup_at(&world->message_numbers, message_hash(message->sender, message->kind));
}

void messages_put(World *world, Message message)
{
    Store *messages = world->messages;

    for (; world->numbered_messages < messages->count; world->numbered_messages++)
        *find_number(world, &store_items(Message, messages)[world->numbered_messages]) =
            world->numbered_messages + 1;

    uint32_t number = *find_number(world, &message);

    if (number == 0) {
        *(Message *)store_append(messages) = message;
    } else {
        message.heard_from = store_items(Message, messages)[number - 1].heard_from;
        store_items(Message, messages)[number - 1] = message;
    }
}

void messages_forget_old(World *world)
{
    Message *messages = store_items(Message, world->messages);
    size_t kept = 0;

    for (size_t i = 0; i < world->messages->count; i++) {
        if (messages[i].expires > world->clock->tick)
            messages[kept++] = messages[i];
    }
    if (kept == world->messages->count)
        return;

    store_set_count(world->messages, kept);
    lookup_empty(&world->message_numbers);
    world->numbered_messages = 0;
}
