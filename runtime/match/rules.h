/* The plugins' systems and the ruleset, and the commands that reach them. All of it is serial. */
#pragma once

#include "world/world.h"

void rules_start(World *world);
void rules_tick(World *world);
void rules_review(World *world);

/* Lets the bots give their commands. */
void rules_run_bots(World *world);

void rules_carry_out(World *world, const MusterCommand *command);

bool seat_is_bot(const World *world, uint32_t seat);

/* A project without seats has one. */
uint32_t seat_count(const World *world);

/* The command at this release's size, with no NULL string. */
MusterCommand command_complete(const MusterCommand *given);

/* A complete copy that owns its strings and entities. Free it with g_free. */
MusterCommand *command_copy(const MusterCommand *command);
