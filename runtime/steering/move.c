/* Carries out the motions that steering decided, and turns bodies to face. */
#include "steering/collide.h"
#include "steering/columns.h"
#include "steering/steering.h"
#include "world/stage.h"

/* The unit vector at the angle that a body can turn in one tick. */
static MusterVec2 most_turn(const Body *body, float seconds)
{
    float degrees = body->turn_rate * seconds;

    return degrees > 0 && degrees < 180 ? muster_direction(muster_radians(degrees))
                                        : muster_vec2(-INFINITY, 0);
}

static inline MusterVec2 turn_towards(MusterVec2 heading, MusterVec2 wanted, MusterVec2 most)
{
    if (muster_dot(heading, wanted) >= most.x)
        return wanted;

    most.y = muster_cross(heading, wanted) < 0 ? -most.y : most.y;
    return muster_normalize(muster_rotate(heading, most));
}

static inline bool is_direction(MusterVec2 vector)
{
    return muster_dot(vector, vector) > 0;
}

/* An order to face comes before the way that it moves, which may be zero. */
static inline void turn(const Table *table, uint32_t row, MusterVec2 way, MusterVec2 most)
{
    if (table->orders && is_direction(table->orders[row].facing))
        way = table->orders[row].facing;
    if (is_direction(way))
        table->headings[row] = turn_towards(table->headings[row], way, most);
}

/* The share of its speed that a body has on the tile where it is. */
static inline float pace_at(const Terrain *terrain, MusterVec2 position)
{
    int32_t x = (int32_t)muster_clamp(position.x, 0, (float)(terrain->width - 1));
    int32_t y = (int32_t)muster_clamp(position.y, 0, (float)(terrain->height - 1));
    uint8_t cost = terrain->costs[y * terrain->width + x];

    return cost == TERRAIN_PLAIN_COST ? 1 : TERRAIN_PLAIN_COST / (float)cost;
}

static void move_near_walls(const Terrain *terrain, const Table *table, uint32_t row,
                            MusterVec2 step)
{
    const Body *body = &table->archetype->body;
    Slide slide = collide_slide(terrain, table->positions[row], step, body->radius);
    float into = muster_min(muster_dot(table->velocities[row], slide.normal), 0);
    MusterVec2 lost = muster_scale(slide.normal, body->bounces ? 2 * into : into);

    table->positions[row] = slide.position;
    table->velocities[row] = muster_sub(table->velocities[row], lost);
}

static void move_range(const Rows *rows)
{
    const Terrain terrain = rows->context->world->terrain;
    const Table *table = rows->table;
    const Motion *motions = table->steering->motions;
    float seconds = rows->context->world->tick_seconds;
    float radius = table->archetype->body.radius;
    MusterVec2 most = most_turn(&table->archetype->body, seconds);
    uint32_t first = rows->rows[0];
    MusterVec2 ways[MUSTER_RANGE_MAX];

    rows->context->world->steering->kernel->take_directions(motions + first, rows->count, ways);
    for (uint32_t row = first, end = first + rows->count; row < end; row++) {
        if (table->flags[row] & (ENTITY_DEAD | ENTITY_DORMANT)) {
            table->velocities[row] = muster_vec2(0, 0);
            continue;
        }

        Motion motion = motions[row];
        MusterVec2 from = table->positions[row];
        MusterVec2 step = muster_add(muster_scale(motion.velocity, seconds), motion.shove);

        step = muster_scale(step, pace_at(&terrain, from));
        table->velocities[row] = motion.velocity;
        turn(table, row, ways[row - first], most);

        if (collide_is_clear(&terrain, from, muster_add(from, step), radius))
            table->positions[row] = muster_add(from, step);
        else
            move_near_walls(&terrain, table, row, step);
    }
}

static void aim_range(const Rows *rows)
{
    const Table *table = rows->table;
    MusterVec2 most = most_turn(&table->archetype->body, rows->context->world->tick_seconds);

    for (uint32_t i = 0; i < rows->count; i++) {
        if (!(table->flags[rows->rows[i]] & (ENTITY_DEAD | ENTITY_DORMANT)))
            turn(table, rows->rows[i], muster_vec2(0, 0), most);
    }
}

static bool moves_or_aims(const Table *table, void *data)
{
    return table_is_mobile(table) || (table->orders && table->archetype->body.kind == BODY_STATIC);
}

static void move_or_aim(const Rows *rows, void *data)
{
    if (table_is_mobile(rows->table))
        move_range(rows);
    else
        aim_range(rows);
}

void steering_move(World *world)
{
    world_run(world, &(Stage){.wants = moves_or_aims, .run = move_or_aim, .is_blind = true});

    for (uint32_t i = 0; i < world->table_count; i++) {
        if (table_is_mobile(&world->tables[i]))
            world->tables[i].is_grid_stale = true;
    }
}
