/* The commands through which people, bots and scenarios play. All are refused during a wave. */
#pragma once

#include "game.h"

#define COMMAND_BUILD "build"           /* the structure `subject` at `point` */
#define COMMAND_BUILD_LINE "build_line" /* `subject` from `point` to `second_point` */
#define COMMAND_DEMOLISH "demolish"     /* the structure `target` */
#define COMMAND_TRAIN "train"           /* the unit `subject` at the structure `target` */
#define COMMAND_CANCEL "cancel"         /* place `value`, from 0, in the queue of `target` */
#define COMMAND_RALLY "rally"           /* new units of `target` go to `point` */
#define COMMAND_ORDER "order"           /* `subject` to `entities`, aimed at `point` or `target` */
#define COMMAND_SQUAD "squad"           /* `entities` join squad `value`, or with 0 leave theirs */
#define COMMAND_START_WAVE "start_wave"

/* Describes them to the host, for checks and renaming. */
bool commands_register(const MusterHost *host);

/* A refusal is an event with the text of the rule that was broken. */
void commands_carry_out(const Game *game, const MusterCommand *command);
