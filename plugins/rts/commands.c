#include "commands.h"

#include "building.h"
#include "orders.h"
#include "training.h"
#include "waves.h"

#include <string.h>

#define REFUSAL_SECONDS 2.5f

typedef struct Handler {
    const char *name;
    Verdict (*run)(const Game *game, const MusterCommand *command);
} Handler;

static uint32_t subject_archetype(const Game *game, const MusterCommand *command)
{
    return sim->find(game->context, MUSTER_REFERS_ARCHETYPE,
                     command->subject ? command->subject : "");
}

static uint32_t whole_value(const MusterCommand *command)
{
    return command->value >= 0 && command->value <= UINT16_MAX ? (uint32_t)command->value
                                                               : MUSTER_NONE;
}

static Verdict build(const Game *game, const MusterCommand *command)
{
    return building_found(game, subject_archetype(game, command), command->point);
}

static Verdict build_line(const Game *game, const MusterCommand *command)
{
    return building_found_line(game, subject_archetype(game, command), command->point,
                               command->second_point);
}

static Verdict demolish(const Game *game, const MusterCommand *command)
{
    return building_demolish(game, command->target);
}

static Verdict train(const Game *game, const MusterCommand *command)
{
    return training_enqueue(game, command->target, subject_archetype(game, command));
}

static Verdict cancel(const Game *game, const MusterCommand *command)
{
    return training_cancel(game, command->target, whole_value(command));
}

static Verdict rally(const Game *game, const MusterCommand *command)
{
    return training_set_rally(game, command->target, command->point);
}

static Verdict order(const Game *game, const MusterCommand *command)
{
    return orders_give(game, orders_find(game, command->subject), command);
}

static Verdict squad(const Game *game, const MusterCommand *command)
{
    return orders_join_squad(game, whole_value(command), command->entities, command->entity_count);
}

static Verdict start_wave(const Game *game, const MusterCommand *command)
{
    waves_attack(game);
    return VERDICT_ALLOWED;
}

static const Handler *find_handler(const char *name)
{
    static const Handler handlers[] = {
        {COMMAND_BUILD, build}, {COMMAND_BUILD_LINE, build_line}, {COMMAND_DEMOLISH, demolish},
        {COMMAND_TRAIN, train}, {COMMAND_CANCEL, cancel},         {COMMAND_RALLY, rally},
        {COMMAND_ORDER, order}, {COMMAND_SQUAD, squad},           {COMMAND_START_WAVE, start_wave},
    };

    for (size_t i = 0; i < sizeof handlers / sizeof *handlers; i++) {
        if (strcmp(handlers[i].name, name) == 0)
            return &handlers[i];
    }
    return NULL;
}

/* A point far off the map, or one that is not a number, comes to lie just off it. */
static MusterVec2 near_map(const Game *game, MusterVec2 point)
{
    return muster_vec2(muster_clamp(point.x, -1, (float)game->match.width + 1),
                       muster_clamp(point.y, -1, (float)game->match.height + 1));
}

void commands_carry_out(const Game *game, const MusterCommand *command)
{
    const Handler *handler = find_handler(command->name);
    if (!handler)
        return;

    MusterCommand bounded = *command;
    bounded.point = near_map(game, command->point);
    bounded.second_point = near_map(game, command->second_point);

    Verdict verdict =
        game->progress->phase == PHASE_DEFENCE ? VERDICT_DEFENDING : handler->run(game, &bounded);
    if (verdict == VERDICT_ALLOWED)
        return;

    MusterEvent refusal = {
        .kind = MUSTER_EVENT_TEXT,
        .name = verdict_text(verdict),
        .value = REFUSAL_SECONDS,
    };
    sim->emit(game->context, &refusal);
    game_play_sound(game, game->rules->look.refusal_sound);
}
