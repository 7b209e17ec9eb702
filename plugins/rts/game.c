#include "game.h"

#define PROGRESS_STORE "rts.progress"

/* How many rings of cells are searched for open ground. */
#define OPEN_GROUND_REACH 16

#define FNV_OFFSET 2166136261u
#define FNV_PRIME 16777619u

const MusterSimulation *sim;
const MusterTravelTable *travel;
const MusterFormationsTable *formations;

typedef struct OwnVisit {
    const Game *game;
    OwnVisitor visit;
    void *data;
} OwnVisit;

typedef struct Located {
    MusterEntity entity;
    MusterVec2 position;
} Located;

Game game_open(MusterContext *context, const Rules *rules, uint32_t seat)
{
    static const Mission usual_mission = {.mode = MODE_SURVIVAL, .has_fog = true};
    const Mission *mission = sim->block(context, RTS_PLUGIN, MUSTER_BLOCK_MAP, 0);

    return (Game){
        .context = context,
        .rules = rules,
        .mission = mission ? mission : &usual_mission,
        /* The progress is a constant stand-in only for a client half, which changes nothing,
         * between the edit that brings in the ruleset and the next tick. */
        .progress = (Progress *)game_read_progress(context),
        .match = sim->match(context),
        .team = sim->seat_team(context, seat),
    };
}

const Progress *game_read_progress(MusterContext *context)
{
    static const Progress unstarted;
    const Progress *progress = sim->store(context, PROGRESS_STORE, sizeof(Progress));

    return progress ? progress : &unstarted;
}

uint32_t game_ticks(const Game *game, float seconds)
{
    return (uint32_t)floorf(seconds * (float)game->match.tick_rate + 0.5f);
}

uint32_t game_count_archetypes(const Game *game)
{
    return sim->count(game->context, MUSTER_REFERS_ARCHETYPE);
}

const char *game_archetype_name(const Game *game, uint32_t archetype)
{
    return sim->name(game->context, MUSTER_REFERS_ARCHETYPE, archetype);
}

uint32_t game_archetype_key(const Game *game, uint32_t archetype)
{
    uint32_t key = FNV_OFFSET;

    for (const char *letter = game_archetype_name(game, archetype); letter && *letter; letter++)
        key = (key ^ (uint8_t)*letter) * FNV_PRIME;
    return key | 1;
}

uint32_t game_archetype_by_key(const Game *game, uint32_t key)
{
    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        if (game_archetype_key(game, archetype) == key)
            return archetype;
    }
    return MUSTER_NONE;
}

const Role *game_role(const Game *game, uint32_t archetype)
{
    return sim->block(game->context, RTS_PLUGIN, MUSTER_BLOCK_ARCHETYPE, archetype);
}

Works *game_works(const Game *game, MusterEntity entity)
{
    Works *works = sim->state(game->context, RTS_PLUGIN, entity);

    /* The value is not trusted, since it may come from a damaged saved game. */
    if (works && works->queued > QUEUE_LENGTH)
        works->queued = 0;
    return works;
}

bool game_is_structure(const Game *game, uint32_t archetype)
{
    return sim->archetype_body(game->context, archetype).footprint.x > 0;
}

bool game_is_rising(const Game *game, MusterEntity entity)
{
    const Works *works = game_works(game, entity);

    return works && works->rising_ticks > 0;
}

bool game_offers(const Game *game, uint32_t maker, uint32_t archetype)
{
    const Role *role = game_role(game, maker);
    if (!role || !game_role(game, archetype))
        return false;

    const uint32_t *offers = role->offers.items;
    for (uint32_t i = 0; i < role->offers.count; i++) {
        if (offers[i] == archetype)
            return true;
    }
    return false;
}

bool game_has_any_tag(const Game *game, uint32_t archetype, MusterList tags)
{
    const uint32_t *numbers = tags.items;

    for (uint32_t i = 0; i < tags.count; i++) {
        if (sim->has_tag(game->context, archetype, numbers[i]))
            return true;
    }
    return tags.count == 0;
}

float game_health(const Game *game, MusterEntity entity)
{
    uint32_t life = sim->life_stat(game->context, entity);
    float full = sim->stat_full(game->context, entity, life);

    return full > 0 ? sim->stat(game->context, muster_holder_entity(entity), life) / full : 1;
}

bool game_owns(const Game *game, MusterEntity entity, MusterBody *body)
{
    return sim->body(game->context, entity, body) && body->team == game->team;
}

static void visit_own_range(const MusterRange *range, void *data)
{
    const OwnVisit *own = data;

    for (uint32_t i = 0; i < range->count; i++) {
        if (range->teams[i] == own->game->team)
            own->visit(own->game, range->entities[i], range->positions[i], own->data);
    }
}

void game_each_own(const Game *game, uint32_t archetype, OwnVisitor visit, void *data)
{
    OwnVisit own = {game, visit, data};

    sim->each(game->context, archetype, visit_own_range, &own);
}

void game_each_own_unit(const Game *game, OwnVisitor visit, void *data)
{
    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        if (!game_is_structure(game, archetype))
            game_each_own(game, archetype, visit, data);
    }
}

static void count_one(const Game *game, MusterEntity entity, MusterVec2 position, void *data)
{
    uint32_t *count = data;

    (*count)++;
}

uint32_t game_count_own(const Game *game, uint32_t archetype)
{
    uint32_t count = 0;

    game_each_own(game, archetype, count_one, &count);
    return count;
}

static void keep_first(const Game *game, MusterEntity entity, MusterVec2 position, void *data)
{
    Located *first = data;

    if (muster_entity_is_none(first->entity))
        *first = (Located){entity, position};
}

MusterEntity game_find_headquarters(const Game *game, MusterVec2 *position)
{
    Located first = {0};

    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        const Role *role = game_role(game, archetype);

        if (role && role->is_headquarters)
            game_each_own(game, archetype, keep_first, &first);
    }

    if (position)
        *position = first.position;
    return first.entity;
}

bool game_is_open_ground(const Game *game, MusterVec2 point)
{
    uint32_t cell = sim->cell(game->context, (int32_t)floorf(point.x), (int32_t)floorf(point.y));

    return !(cell & MUSTER_CELL_BLOCKS_MOVING);
}

MusterVec2 game_find_open_ground(const Game *game, MusterVec2 point)
{
    if (game_is_open_ground(game, point))
        return point;

    MusterVec2 middle = muster_vec2(floorf(point.x) + 0.5f, floorf(point.y) + 0.5f);
    MusterVec2 best = point;
    float best_distance = INFINITY;

    for (int ring = 1; ring <= OPEN_GROUND_REACH && isinf(best_distance); ring++) {
        for (int y = -ring; y <= ring; y++) {
            int stride = y == -ring || y == ring ? 1 : 2 * ring;

            for (int x = -ring; x <= ring; x += stride) {
                MusterVec2 cell = muster_add(middle, muster_vec2((float)x, (float)y));
                float distance = muster_distance(cell, point);

                if (distance < best_distance && game_is_open_ground(game, cell)) {
                    best = cell;
                    best_distance = distance;
                }
            }
        }
    }
    return best;
}

MusterEntity game_spawn_from(const Game *game, uint32_t archetype, MusterVec2 position,
                             MusterEntity spawner)
{
    MusterSpawn spawn = {
        .size = sizeof spawn,
        .archetype = archetype,
        .team = game->team,
        .position = position,
        .owner = spawner,
    };

    return sim->spawn(game->context, &spawn);
}

MusterEntity game_spawn(const Game *game, uint32_t archetype, MusterVec2 position)
{
    return game_spawn_from(game, archetype, position, (MusterEntity){0});
}

void game_show_visual(const Game *game, uint32_t visual, MusterVec2 place)
{
    if (visual == MUSTER_NONE)
        return;

    MusterEvent event = {
        .kind = MUSTER_EVENT_VISUAL,
        .name = sim->name(game->context, MUSTER_REFERS_VISUAL, visual),
        .from = place,
        .to = place,
    };
    sim->emit(game->context, &event);
}

void game_play_sound(const Game *game, uint32_t sound)
{
    if (sound == MUSTER_NONE)
        return;

    MusterEvent event = {
        .kind = MUSTER_EVENT_SOUND,
        .name = sim->name(game->context, MUSTER_REFERS_SOUND, sound),
    };
    sim->emit(game->context, &event);
}
