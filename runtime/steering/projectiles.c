#include "steering/projectiles.h"
#include "steps/triggers.h"
#include "world/bodies.h"
#include "world/changes.h"
#include "world/query.h"
#include "world/stage.h"
#include "world/targets.h"

/* A structure's cells are a wall too. It is the structure that is hit, and not the wall. */
#define WALL_TOLERANCE 0.01f

/* In ticks. A lifetime that is rounded up by less than this gets no further flight. */
#define LIFETIME_TOLERANCE 0.001f

struct ProjectileColumns {
    uint32_t *ages;   /* in ticks */
    MusterVec2 *ends; /* scratch: where the flight of this tick ends */
    uint32_t owner_var;
};

static uint32_t projectile_columns_slot;
ATTACHMENT_SLOT(projectile_columns_slot)

static struct ProjectileColumns *projectile_columns(const Table *table)
{
    return table->attached[projectile_columns_slot];
}

typedef struct Flight {
    MusterEntity self;
    MusterEntity owner;
    MusterVec2 from;
    MusterVec2 heading;
    float radius;
    float length; /* up to the first thing found so far */
    MusterEntity victim;
} Flight;

void projectiles_attach(World *world)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];

        if (table->archetype->body.kind != BODY_PROJECTILE)
            continue;

        table->attached[projectile_columns_slot] =
            arena_array(world->arena, struct ProjectileColumns, 1);
        projectile_columns(table)->owner_var = table->archetype->owner_var;
        table_add_column(table, &(ColumnSpec){"projectile.age", sizeof(uint32_t)},
                         &projectile_columns(table)->ages);
        table_add_column(table,
                         &(ColumnSpec){"projectile.end", sizeof(MusterVec2), .is_scratch = true},
                         &projectile_columns(table)->ends);
    }
}

static bool meet_entity(Found other, float distance, void *data)
{
    Flight *flight = data;
    MusterEntity entity = other.table->entities[other.row];
    Extent extent = entity_extent(other);
    float along;

    if (projectile_columns(other.table) || muster_entity_equal(entity, flight->owner))
        return true;

    if (extent_raycast(&extent, flight->radius, flight->from, flight->heading, &along) &&
        along < flight->length + WALL_TOLERANCE) {
        flight->length = muster_min(along, flight->length);
        flight->victim = entity;
    }
    return true;
}

/* How far the flight stays within the cells of an opaque structure that fired it. */
static float measure_way_out(const World *world, const Flight *flight)
{
    Found owner = world_find(world, flight->owner);
    const Body *body = owner.table ? &owner.table->archetype->body : NULL;

    if (!body || body->kind != BODY_STATIC || !entity_is_opaque(owner))
        return 0;

    MusterCellBox cells = terrain_body_cells(body, owner.table->positions[owner.row]);
    MusterVec2 behind = {flight->from.x - (float)cells.low_x, flight->from.y - (float)cells.low_y};
    MusterVec2 ahead = {(float)cells.high_x - flight->from.x, (float)cells.high_y - flight->from.y};

    if (behind.x < 0 || behind.y < 0 || ahead.x <= 0 || ahead.y <= 0)
        return 0;

    float across = (flight->heading.x < 0 ? behind.x : ahead.x) / fabsf(flight->heading.x);
    float down = (flight->heading.y < 0 ? behind.y : ahead.y) / fabsf(flight->heading.y);

    return muster_min(across, down) + WALL_TOLERANCE;
}

static void sweep(const Rows *rows, uint32_t row, float length, bool is_last)
{
    const World *world = rows->context->world;
    const Table *table = rows->table;
    const Body *body = &table->archetype->body;
    Flight flight = {
        .self = table->entities[row],
        .owner = muster_target_get_entity(table->vars[projectile_columns(table)->owner_var][row]),
        .from = table->positions[row],
        .heading = table->headings[row],
        .radius = body->radius,
        .length = length,
    };
    MusterVec2 way = muster_scale(flight.heading, length);
    float way_out = measure_way_out(world, &flight);
    MusterVec2 outside = muster_add(flight.from, muster_scale(flight.heading, way_out));
    MusterRayHit wall;
    bool hits_wall =
        way_out <= length && terrain_raycast(&world->terrain, outside, muster_add(flight.from, way),
                                             MUSTER_CELL_BLOCKS_SIGHT, &wall);
    Query query = {
        .centre = muster_add(flight.from, muster_scale(way, 0.5f)),
        .radius = length / 2 + body->radius,
        .sides = world_sides(world, table->sides[row], body->hits.relation),
        .tags = &body->hits,
        .touches = true,
        .visit = meet_entity,
        .data = &flight,
    };

    if (hits_wall)
        flight.length = way_out + wall.distance;
    world_query(rows->context, &query);

    projectile_columns(table)->ends[row] =
        muster_add(flight.from, muster_scale(flight.heading, flight.length));

    Landing landing = {flight.self, projectile_columns(table)->ends[row],
                       hits_wall || !muster_entity_is_none(flight.victim), flight.victim};

    if (landing.is_hit || is_last)
        triggers_report_landing(rows->context, &landing);
    else
        projectile_columns(table)->ages[row]++;
}

static void sweep_rows(const Rows *rows, void *data)
{
    float speeds[MUSTER_RANGE_MAX];

    const World *world = rows->context->world;
    const Body *body = &rows->table->archetype->body;
    float lifetime = body->lifetime * (float)world->content->project.tick_rate;

    formula_evaluate(rows, body->speed, speeds);
    for (uint32_t i = 0; i < rows->count; i++) {
        /* Its last flight takes only what is left of its lifetime. */
        float ticks_left = lifetime - (float)projectile_columns(rows->table)->ages[rows->rows[i]];
        float seconds = muster_clamp(ticks_left, 0, 1) * world->tick_seconds;

        sweep(rows, rows->rows[i], muster_clamp(speeds[i] * seconds, 0, MUSTER_MAX_MAP_SIDE),
              ticks_left < 1 + LIFETIME_TOLERANCE);
    }
}

static bool has_projectiles(const Table *table, void *data)
{
    return projectile_columns(table);
}

static void advance(const World *world, Table *table)
{
    float rate = (float)world->content->project.tick_rate;

    for (uint32_t row = 0; row < table->count; row++) {
        /* One of age zero was spawned by a hit of this tick, and has not been swept. */
        if (table->flags[row] || projectile_columns(table)->ages[row] == 0)
            continue;

        MusterVec2 end = terrain_confine(&world->terrain, projectile_columns(table)->ends[row]);

        table->velocities[row] = muster_scale(muster_sub(end, table->positions[row]), rate);
        table->positions[row] = end;
    }
    table->is_grid_stale = true;
}

void projectiles_fly(World *world)
{
    world_run(world, &(Stage){has_projectiles, sweep_rows, .skip = ENTITY_DEAD | ENTITY_DORMANT});

    for (uint32_t i = 0; i < world->table_count; i++) {
        if (projectile_columns(&world->tables[i]))
            advance(world, &world->tables[i]);
    }
}
