/* The plugin's entry, the roles that archetypes and teams play, and questions about them. */
#include "arena.h"

const MusterSimulation *sim;

static const MusterChoice roles[] = {
    [ROLE_NONE] = {"none", MUSTER_TEXT("None")},
    [ROLE_FIGHTER] = {"fighter", MUSTER_TEXT("Fighter")},
    [ROLE_CELL] = {"cell", MUSTER_TEXT("Cell")},
    [ROLE_POWER_UP] = {"power_up", MUSTER_TEXT("Power-up")},
    {0},
};

static const MusterSetting piece_settings[] = {
    {.name = "role",
     .type = MUSTER_SETTING_ENUM,
     .choices = roles,
     .label = MUSTER_TEXT("Role"),
     .help = MUSTER_TEXT("What it is in a duel"),
     MUSTER_AT(Piece, role)},
    {.name = "shield",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .label = MUSTER_TEXT("Shield stat"),
     .help = MUSTER_TEXT(
         "A fighter cannot be hit while this is above zero. It counts down in seconds."),
     MUSTER_AT(Piece, shield)},
    {.name = "holds",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .label = MUSTER_TEXT("Holder's stat"),
     .help = MUSTER_TEXT("A fighter's stat that is 1 while it carries this power-up"),
     MUSTER_AT(Piece, holds)},
    {.name = "grants",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .label = MUSTER_TEXT("Granted stat"),
     .help =
         MUSTER_TEXT("A fighter's stat that counts down the seconds for which this power-up works"),
     MUSTER_AT(Piece, grants)},
    {.name = "seconds",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Lasts"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long the power-up works once it is used"),
     .initial = "5",
     .max = 600,
     MUSTER_AT(Piece, seconds)},
    {0},
};

static const MusterSetting corner_settings[] = {
    {.name = "computer",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_ARCHETYPE,
     .label = MUSTER_TEXT("Computer's fighter"),
     .help = MUSTER_TEXT("Fights for the team when no person takes its seat"),
     MUSTER_AT(Corner, computer)},
    {.name = "start",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_PLACE,
     .label = MUSTER_TEXT("Start"),
     .help = MUSTER_TEXT("Where its fighter starts, unless the map has one for it"),
     MUSTER_AT(Corner, start)},
    {0},
};

const Piece *find_piece(MusterContext *context, uint32_t archetype, Role role)
{
    const Piece *piece = sim->block(context, PLUGIN, MUSTER_BLOCK_ARCHETYPE, archetype);

    return piece && piece->role == role ? piece : NULL;
}

typedef struct Counting {
    MusterContext *context;
    Role role;
    Census *census;
} Counting;

static bool count_one(MusterEntity entity, float distance, void *data)
{
    const Counting *counting = data;
    Census *census = counting->census;
    MusterBody body;

    sim->body(counting->context, entity, &body);
    if (find_piece(counting->context, body.archetype, counting->role)) {
        if (census->count < MUSTER_RANGE_MAX)
            census->members[census->count] = entity;
        census->count++;
    }
    return true;
}

void take_census(MusterContext *context, Role role, uint32_t team, Census *census)
{
    MusterMatchInfo match = sim->match(context);
    Counting counting = {context, role, census};

    census->count = 0;
    sim->query(context, muster_vec2(0, 0), (float)(match.width + match.height), team,
               &(MusterFilter){MUSTER_RELATION_OWN}, count_one, &counting);
}

uint32_t count_pieces(MusterContext *context, Role role, uint32_t team)
{
    Census census;

    take_census(context, role, team, &census);
    return census.count;
}

bool is_fighting(MusterContext *context)
{
    return count_pieces(context, ROLE_CELL, MUSTER_NONE) == 0;
}

uint32_t find_held_power(MusterContext *context, MusterEntity fighter)
{
    for (uint32_t archetype = 0; archetype < sim->count(context, MUSTER_REFERS_ARCHETYPE);
         archetype++) {
        const Piece *power = find_piece(context, archetype, ROLE_POWER_UP);

        if (power && sim->stat(context, muster_holder_entity(fighter), power->holds) > 0)
            return archetype;
    }
    return MUSTER_NONE;
}

void show_on(MusterContext *context, MusterEntity entity, uint32_t visual)
{
    const char *name = sim->name(context, MUSTER_REFERS_VISUAL, visual);
    MusterBody body = {0};

    sim->body(context, entity, &body);
    if (name)
        sim->emit(context,
                  &(MusterEvent){MUSTER_EVENT_VISUAL, .entity = entity, .from = body.position,
                                 .to = body.position, .name = name});
}

static void call_fighting(const MusterRange *range, const MusterValues *arguments,
                          MusterValues result)
{
    bool fighting = is_fighting(range->context);

    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = fighting;
}

static void call_own_cells(const MusterRange *range, const MusterValues *arguments,
                           MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = (float)count_pieces(range->context, ROLE_CELL, range->teams[i]);
}

static bool load(const MusterHost *host)
{
    static const MusterBlockInfo piece = {sizeof piece, MUSTER_BLOCK_ARCHETYPE,
                                          MUSTER_TEXT("Arena"), MUSTER_TEXT("Its part in a duel"),
                                          MUSTER_SETTINGS(Piece, piece_settings)};
    static const MusterBlockInfo corner = {sizeof corner, MUSTER_BLOCK_TEAM, MUSTER_TEXT("Arena"),
                                           MUSTER_TEXT("How the team enters a duel"),
                                           MUSTER_SETTINGS(Corner, corner_settings)};
    static const MusterFunctionInfo fighting = {
        sizeof fighting, "fighting",   MUSTER_TEXT("Whether no cell is neutral any more"), "",
        false,           call_fighting};
    static const MusterFunctionInfo own_cells = {
        sizeof own_cells, "own_cells", MUSTER_TEXT("How many cells the own team has"), "", false,
        call_own_cells};

    sim = host->simulation;
    return sim->add_block(host, &piece) && sim->add_block(host, &corner) &&
           sim->add_function(host, &fighting) && sim->add_function(host, &own_cells) &&
           arena_add_steps(host) && arena_add_ruleset(host) && arena_add_client(host);
}

MUSTER_PLUGIN(PLUGIN, MUSTER_TEXT("Arena duels"), load)
