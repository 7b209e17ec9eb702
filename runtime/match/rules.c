#include "match/rules.h"
#include "world/changes.h"

/* The systems and then the ruleset, each with its settings. The kind is NULL past the last. */
static MusterVariant get_rules(const World *world, uint32_t index)
{
    MusterList systems = world->content->systems;

    if (index < systems.count)
        return list_items(MusterVariant, systems)[index];
    return index == systems.count ? world->content->project.ruleset : (MusterVariant){0};
}

/* Calls one of the callbacks of all that have it. */
#define CALL_RULES(world, callback, ...)                                                           \
    do {                                                                                           \
        for (uint32_t index = 0; get_rules(world, index).kind; index++) {                          \
            const MusterSystemInfo *info = get_rules(world, index).kind;                           \
            const void *settings = get_rules(world, index).settings;                               \
            int64_t started = timesheet_start((world)->serial.plugin_times);                       \
                                                                                                   \
            if (info->callback)                                                                    \
                info->callback(&(world)->serial, __VA_ARGS__);                                     \
            timesheet_stop((world)->serial.plugin_times, info->id, started);                       \
        }                                                                                          \
    } while (0)

void rules_start(World *world)
{
    CALL_RULES(world, start, settings);
}

void rules_tick(World *world)
{
    CALL_RULES(world, tick, settings);
}

void rules_review(World *world)
{
    CALL_RULES(world, review, settings);
}

uint32_t seat_count(const World *world)
{
    return MAX(world->content->project.seats.count, 1);
}

bool seat_is_bot(const World *world, uint32_t seat)
{
    MusterList seats = world->content->project.seats;

    return world->clock->has_bots ||
           (seat < seats.count && list_items(Seat, seats)[seat].player == SEAT_AI);
}

void rules_run_bots(World *world)
{
    for (uint32_t seat = 0; seat < seat_count(world); seat++) {
        if (seat_is_bot(world, seat))
            CALL_RULES(world, bot, settings, seat);
    }
}

/* The seats of a team add up, but pull no harder together than the hardest of them does alone. */
static float join_seats(const World *world, uint32_t team, uint32_t input)
{
    uint32_t input_count = world->content->names[MUSTER_REFERS_INPUT].count;
    float sum = 0;
    float most = 0;

    for (uint32_t seat = 0; seat < seat_count(world); seat++) {
        float value = *world->seat_inputs[seat * input_count + input];

        if (content_seat_team(world->content, seat) == team && isfinite(value)) {
            sum += value;
            most = muster_max(most, fabsf(value));
        }
    }
    return muster_max(muster_min(sum, most), 0 - most);
}

static void set_input(World *world, const MusterCommand *command)
{
    uint32_t input_count = world->content->names[MUSTER_REFERS_INPUT].count;
    uint32_t team = content_seat_team(world->content, command->seat);
    uint32_t number =
        muster_content_find_name(world->content, MUSTER_REFERS_INPUT, command->subject);
    float *input = world_find_input(world, team, number);

    if (!input || !isfinite(command->value))
        return;

    *input = command->value;
    if (world->seat_inputs) {
        *world->seat_inputs[command->seat * input_count + number] = command->value;
        *input = join_seats(world, team, number);
    }
}

static void spawn(World *world, const MusterCommand *command)
{
    MusterSpawn entity = {
        .archetype =
            muster_content_find_name(world->content, MUSTER_REFERS_ARCHETYPE, command->subject),
        .team = muster_content_find_name(world->content, MUSTER_REFERS_TEAM, command->detail),
        .position = command->point,
    };

    change_spawn(&world->serial, &entity);
}

static void set_stats(World *world, const MusterCommand *command)
{
    uint32_t stat = muster_content_find_name(world->content, MUSTER_REFERS_STAT, command->subject);

    for (uint32_t i = 0; i < command->entity_count; i++)
        change_set_stat(&world->serial, muster_holder_entity(command->entities[i]), stat,
                        command->value);
}

MusterCommand command_complete(const MusterCommand *given)
{
    MusterCommand command = {0};

    memcpy(&command, given, given->size > 0 ? MIN(given->size, sizeof command) : sizeof command);
    command.size = sizeof command;
    command.name = command.name ? command.name : "";
    command.subject = command.subject ? command.subject : "";
    command.detail = command.detail ? command.detail : "";
    return command;
}

void rules_carry_out(World *world, const MusterCommand *command)
{
    MusterCommand whole = command_complete(command);

    if (g_str_equal(whole.name, MUSTER_COMMAND_INPUT)) {
        set_input(world, &whole);
    } else if (g_str_equal(whole.name, MUSTER_COMMAND_SPAWN)) {
        spawn(world, &whole);
    } else if (g_str_equal(whole.name, MUSTER_COMMAND_SET)) {
        set_stats(world, &whole);
    } else {
        CALL_RULES(world, command, settings, &whole);
    }
}

MusterCommand *command_copy(const MusterCommand *command)
{
    MusterCommand whole = command_complete(command);
    const char **strings[] = {&whole.name, &whole.subject, &whole.detail};
    size_t entities_size = whole.entity_count * sizeof(MusterEntity);
    MusterCommand *copy =
        g_malloc(sizeof whole + entities_size + strlen(whole.name) + strlen(whole.subject) +
                 strlen(whole.detail) + G_N_ELEMENTS(strings));
    char *text = (char *)(copy + 1) + entities_size;

    whole.entities = entities_size > 0 ? memcpy(copy + 1, whole.entities, entities_size) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++) {
        char *end = g_stpcpy(text, *strings[i]);

        *strings[i] = text;
        text = end + 1;
    }
    *copy = whole;
    return copy;
}
