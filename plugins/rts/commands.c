#include "commands.h"

#include "building.h"
#include "orders.h"
#include "training.h"
#include "waves.h"

#include <string.h>

#define REFUSAL_SECONDS 2.5f

typedef struct Handler {
    const char *id;
    Verdict (*run)(const Game *game, const MusterCommand *command);
    const MusterSetting *names; /* what its subject and detail are */
    uint32_t needs;             /* MusterCommandNeeds */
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

static const MusterSetting archetype_names[] = {
    {MUSTER_COMMAND_NAME("subject", MUSTER_REFERS_ARCHETYPE, MUSTER_TEXT("Archetype"),
                         MUSTER_TEXT("What is built or trained"))},
    {0},
};

static const MusterSetting order_names[] = {
    {MUSTER_COMMAND_NAME("subject", MUSTER_REFERS_CUSTOM, MUSTER_TEXT("Order"),
                         MUSTER_TEXT("One of the ruleset's orders. Without it, the first.")),
     .family = ORDER_NAMES},
    {0},
};

#define ID_PREFIX RTS_PLUGIN "."

static const Handler handlers[] = {
    {ID_PREFIX COMMAND_BUILD, build, archetype_names, MUSTER_COMMAND_NEEDS_SUBJECT},
    {ID_PREFIX COMMAND_BUILD_LINE, build_line, archetype_names, MUSTER_COMMAND_NEEDS_SUBJECT},
    {ID_PREFIX COMMAND_DEMOLISH, demolish, NULL, MUSTER_COMMAND_NEEDS_TARGET},
    {ID_PREFIX COMMAND_TRAIN, train, archetype_names,
     MUSTER_COMMAND_NEEDS_SUBJECT | MUSTER_COMMAND_NEEDS_TARGET},
    {ID_PREFIX COMMAND_CANCEL, cancel, NULL, MUSTER_COMMAND_NEEDS_TARGET},
    {ID_PREFIX COMMAND_RALLY, rally, NULL, MUSTER_COMMAND_NEEDS_TARGET},
    {ID_PREFIX COMMAND_ORDER, order, order_names, MUSTER_COMMAND_NEEDS_ENTITIES},
    {ID_PREFIX COMMAND_SQUAD, squad, NULL, MUSTER_COMMAND_NEEDS_ENTITIES},
    {ID_PREFIX COMMAND_START_WAVE, start_wave},
    {0},
};

bool commands_register(const MusterHost *host)
{
    const MusterCommandTable *table = host->get_table(MUSTER_COMMAND_TABLE);

    for (const Handler *handler = handlers; handler->id; handler++) {
        MusterCommandInfo info = {.size = sizeof info,
                                  .id = handler->id,
                                  .settings = handler->names,
                                  .needs = handler->needs};

        if (!table->add(host, &info))
            return false;
    }
    return true;
}

static const Handler *find_handler(const char *name)
{
    for (const Handler *handler = handlers; handler->id; handler++) {
        if (strcmp(handler->id + strlen(ID_PREFIX), name) == 0)
            return handler;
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
