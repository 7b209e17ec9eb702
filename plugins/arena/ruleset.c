/* Sets a duel up, revives fighters, hands out power-ups, and finds the winner. */
#include "arena.h"

static const MusterSetting rules_settings[] = {
    {.name = "person",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_ARCHETYPE,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Person's fighter"),
     .help = MUSTER_TEXT("Fights for a seat that a person takes"),
     MUSTER_AT(Rules, person)},
    {.name = "cell",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_ARCHETYPE,
     .label = MUSTER_TEXT("Cell"),
     .help = MUSTER_TEXT("What is scattered at the start"),
     MUSTER_AT(Rules, cell)},
    {.name = "cells",
     .type = MUSTER_SETTING_INT,
     .label = MUSTER_TEXT("Cells"),
     .help = MUSTER_TEXT("How many are scattered, besides those on the map"),
     .initial = "15",
     .max = MUSTER_RANGE_MAX,
     MUSTER_AT(Rules, cell_count)},
    {.name = "floor",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_PLACE,
     .label = MUSTER_TEXT("Floor"),
     .help = MUSTER_TEXT("The region in which cells and power-ups appear"),
     MUSTER_AT(Rules, floor)},
    {.name = "countdown",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Countdown"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long fighters and cells wait at the start"),
     .max = 30,
     MUSTER_AT(Rules, countdown)},
    {.name = "revive_after",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Revive after"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long a fighter that was hit is gone"),
     .initial = "0.75",
     .max = 30,
     MUSTER_AT(Rules, revive_after)},
    {.name = "revival_shield",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Shield on revival"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long it cannot be hit afterwards"),
     .initial = "1",
     .max = 30,
     MUSTER_AT(Rules, revival_shield)},
    {.name = "revival_visual",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_VISUAL,
     .label = MUSTER_TEXT("Revival visual"),
     .help = MUSTER_TEXT("Shown where a fighter revives"),
     MUSTER_AT(Rules, revival_visual)},
    {.name = "power_ups",
     .type = MUSTER_SETTING_LIST,
     .element = &(const MusterSetting){.type = MUSTER_SETTING_REFERENCE,
                                       .refers = MUSTER_REFERS_ARCHETYPE,
                                       .size = sizeof(uint32_t)},
     .label = MUSTER_TEXT("Power-ups"),
     .help = MUSTER_TEXT("One of these appears now and then"),
     MUSTER_AT(Rules, power_ups)},
    {.name = "power_up_every",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Power-up every"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("The time between them"),
     .initial = "7",
     .min = 0.1,
     .max = 600,
     MUSTER_AT(Rules, power_up_every)},
    {.name = "most_power_ups",
     .type = MUSTER_SETTING_INT,
     .label = MUSTER_TEXT("Most power-ups"),
     .help = MUSTER_TEXT("No more than these lie about at once"),
     .initial = "2",
     .max = 100,
     MUSTER_AT(Rules, most_power_ups)},
    {0},
};

typedef struct Standing {
    uint32_t revives_at; /* a tick; zero while its fighter is there */
    uint32_t is_out;
} Standing;

static const MusterEntity nobody;

static Standing *get_standings(MusterContext *context)
{
    return sim->store(context, PLUGIN ".standings", MAX_SEATS * sizeof(Standing));
}

uint32_t count_seats(MusterContext *context)
{
    uint32_t count = sim->match(context).seat_count;

    return count < MAX_SEATS ? count : MAX_SEATS;
}

bool seat_is_out(MusterContext *context, uint32_t seat)
{
    const Standing *standings = get_standings(context);

    return standings && standings[seat].is_out;
}

static uint32_t to_ticks(MusterContext *context, float seconds)
{
    return (uint32_t)muster_max(seconds * (float)sim->match(context).tick_rate + 0.5f, 1);
}

static uint32_t draw_below(MusterContext *context, uint32_t count, uint32_t site)
{
    return (uint32_t)(sim->random(context, nobody, site) * (float)count);
}

MusterVec2 find_middle(MusterContext *context)
{
    MusterMatchInfo match = sim->match(context);

    return muster_vec2((float)match.width / 2, (float)match.height / 2);
}

MusterVec2 draw_point(MusterContext *context, uint32_t place, uint32_t site)
{
    MusterVec2 middle = find_middle(context);
    MusterVec2 point = middle;

    if (!sim->random_point(context, muster_target_place(place), 0, nobody, site, &point))
        sim->random_point(context, muster_target_point(middle), muster_min(middle.x, middle.y),
                          nobody, site, &point);
    return point;
}

static const Corner *find_corner(MusterContext *context, uint32_t seat)
{
    static const Corner unset = {MUSTER_NONE, MUSTER_NONE};
    const Corner *corner =
        sim->block(context, PLUGIN, MUSTER_BLOCK_TEAM, sim->seat_team(context, seat));

    return corner ? corner : &unset;
}

static MusterEntity spawn_fighter(MusterContext *context, const Rules *rules, uint32_t seat,
                                  MusterVec2 position)
{
    uint32_t computer = find_corner(context, seat)->computer;
    MusterSpawn fighter = {
        .size = sizeof fighter,
        .archetype =
            sim->seat_is_bot(context, seat) && computer != MUSTER_NONE ? computer : rules->person,
        .team = sim->seat_team(context, seat),
        .position = position,
        .heading = muster_sub(find_middle(context), position),
    };

    return sim->spawn(context, &fighter);
}

static void start(MusterContext *context, const void *settings)
{
    const Rules *rules = settings;

    scatter_cells(context, rules);
    for (uint32_t seat = 0; seat < count_seats(context); seat++) {
        if (count_pieces(context, ROLE_FIGHTER, sim->seat_team(context, seat)) == 0)
            spawn_fighter(
                context, rules, seat,
                draw_point(context, find_corner(context, seat)->start, SITE_START + seat));
    }
    hold_for_countdown(context, rules, 0);
}

static void revive(MusterContext *context, const Rules *rules, uint32_t seat, const Census *cells)
{
    uint32_t listed = cells->count < MUSTER_RANGE_MAX ? cells->count : MUSTER_RANGE_MAX;
    MusterEntity cell = cells->members[draw_below(context, listed, SITE_REVIVAL + seat)];
    MusterBody body = {0};

    sim->body(context, cell, &body);
    sim->destroy(context, cell);

    MusterEntity fighter = spawn_fighter(context, rules, seat, body.position);
    const Piece *piece = sim->body(context, fighter, &body)
                             ? find_piece(context, body.archetype, ROLE_FIGHTER)
                             : NULL;

    if (piece)
        sim->set_stat(context, muster_holder_entity(fighter), piece->shield, rules->revival_shield);
    show_on(context, fighter, rules->revival_visual);
}

static void tend_seat(MusterContext *context, const Rules *rules, uint32_t seat, Standing *standing)
{
    uint32_t team = sim->seat_team(context, seat);
    uint32_t tick = sim->match(context).tick;
    Census cells;

    if (standing->is_out || count_pieces(context, ROLE_FIGHTER, team) > 0)
        return;

    take_census(context, ROLE_CELL, team, &cells);
    if (cells.count == 0) {
        standing->is_out = true;
    } else if (standing->revives_at == 0) {
        standing->revives_at = tick + to_ticks(context, rules->revive_after);
    } else if (tick >= standing->revives_at) {
        standing->revives_at = 0;
        revive(context, rules, seat, &cells);
    }
}

static void count_down(MusterContext *context, MusterEntity fighter, uint32_t stat)
{
    float left = sim->stat(context, muster_holder_entity(fighter), stat);

    if (left > 0)
        sim->set_stat(context, muster_holder_entity(fighter), stat,
                      muster_max(left - 1 / (float)sim->match(context).tick_rate, 0));
}

/* Whether the stat is the seconds left of a fighter's shield or of any power-up. */
static bool is_timer(MusterContext *context, const Piece *fighter, uint32_t stat)
{
    for (uint32_t archetype = 0; archetype < sim->count(context, MUSTER_REFERS_ARCHETYPE);
         archetype++) {
        const Piece *power = find_piece(context, archetype, ROLE_POWER_UP);

        if (power && power->grants == stat)
            return true;
    }
    return fighter->shield == stat;
}

static void wear_off(const MusterRange *range, void *piece)
{
    MusterContext *context = range->context;

    for (uint32_t stat = 0; stat < sim->count(context, MUSTER_REFERS_STAT); stat++) {
        uint32_t count = is_timer(context, piece, stat) ? range->count : 0;

        for (uint32_t i = 0; i < count; i++)
            count_down(context, range->entities[i], stat);
    }
}

static void tend_power_ups(MusterContext *context, const Rules *rules)
{
    const uint32_t *kinds = rules->power_ups.items;

    for (uint32_t archetype = 0; archetype < sim->count(context, MUSTER_REFERS_ARCHETYPE);
         archetype++) {
        const Piece *fighter = find_piece(context, archetype, ROLE_FIGHTER);

        if (fighter)
            sim->each(context, archetype, wear_off, (void *)fighter);
    }

    uint32_t opening = count_opening_ticks(context, rules);
    uint32_t tick = sim->match(context).tick;

    if (rules->power_ups.count == 0 || tick < opening ||
        (tick + 1 - opening) % to_ticks(context, rules->power_up_every) != 0 ||
        count_pieces(context, ROLE_POWER_UP, MUSTER_NONE) >= (uint32_t)rules->most_power_ups)
        return;

    MusterSpawn power_up = {
        .size = sizeof power_up,
        .archetype = kinds[draw_below(context, rules->power_ups.count, SITE_POWER_UP)],
        .team = MUSTER_NONE,
        .position = draw_point(context, rules->floor, SITE_POWER_UP + 1),
    };
    sim->spawn(context, &power_up);
}

static void tick(MusterContext *context, const void *settings)
{
    Standing *standings = get_standings(context);
    bool was_first_out = standings[0].is_out;
    uint32_t seats = count_seats(context);
    uint32_t left = 0;

    hold_for_countdown(context, settings, sim->match(context).tick + 1);
    tend_power_ups(context, settings);
    for (uint32_t seat = 0; seat < seats; seat++) {
        tend_seat(context, settings, seat, &standings[seat]);
        left += !standings[seat].is_out;
    }

    if (left == 0)
        sim->finish(context, was_first_out ? MUSTER_OUTCOME_DEFEAT : MUSTER_OUTCOME_DRAW,
                    MUSTER_NONE);
    else if (left == 1 && seats > 1)
        sim->finish(context, standings[0].is_out ? MUSTER_OUTCOME_DEFEAT : MUSTER_OUTCOME_VICTORY,
                    MUSTER_NONE);
}

bool arena_add_ruleset(const MusterHost *host)
{
    static const MusterSystemInfo info = {
        .size = sizeof info,
        .id = RULESET,
        .label = MUSTER_TEXT("Arena duel"),
        .help =
            MUSTER_TEXT("Up to four seats take cells, and then fight with those as their lives"),
        MUSTER_SETTINGS(Rules, rules_settings),
        .start = start,
        .tick = tick,
    };

    return sim->add_ruleset(host, &info);
}
