/* How the layers above the world keep their columns and working memory in it, without the world
 * knowing of them. A world and each of its tables have an array `attached`. A layer takes a slot of
 * that, fills it when the world is made, and reads it through a typed function of its own:
 *
 *     uint32_t travel_columns_slot;
 *     ATTACHMENT_SLOT(travel_columns_slot)
 *
 * A slot that has not been filled is NULL. Its number is no part of any match's state. */
#pragma once

#include <stdint.h>

#define MOST_ATTACHMENTS 32

uint32_t attachment_take_slot(void);

/* Gives a variable a slot of its own as the library loads, before any thread can read it. */
#define ATTACHMENT_SLOT(variable)                                                                  \
    __attribute__((constructor)) static void take_##variable(void)                                 \
    {                                                                                              \
        (variable) = attachment_take_slot();                                                       \
    }
