#include "nav/travel.h"

#include "nav/flow.h"
#include "nav/navigation.h"
#include "nav/route.h"
#include "world/changes.h"
#include "world/stage.h"
#include "world/targets.h"

#include <stdatomic.h>

/* A tick's budget of path work, in cells looked at: this share of the map, or the least. */
#define MAP_SHARE_PER_TICK 8
#define LEAST_WORK_PER_TICK 24000

#define LEAD_TICKS 2

typedef struct TravelColumns {
    Route *routes;
    int32_t size; /* of the grid that its bodies use */

    /* Whether any row has been ordered to travel in this tick; hordes mostly have not. */
    atomic_bool has_orders;
} TravelColumns;

static void free_navigation(void *data)
{
    Navigation *navigation = data;

    layers_clear(&navigation->layers);
    path_finder_free(navigation->finder);
}

void travel_attach(World *world)
{
    Navigation *navigation = arena_array(world->arena, Navigation, 1);

    navigation->path_queue =
        world_add_list(world, &(ColumnSpec){"nav.path_queue", sizeof(MusterEntity)});
    navigation->path_debt = world_add_value(world, &(ColumnSpec){"nav.path_debt", sizeof(int64_t)});
    navigation->finder = path_finder_new();
    world->navigation = navigation;
    world_add_cleanup(world, free_navigation, navigation);
    flow_attach(world);

    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];
        if (!table->orders || table->archetype->body.kind != BODY_MOBILE)
            continue;

        table->travel = arena_array(world->arena, TravelColumns, 1);
        table->travel->size = nav_size_for_radius(table->archetype->body.radius);
        table_add_column(table, &(ColumnSpec){"nav.route", sizeof(Route)}, &table->travel->routes);
    }
}

/* A traveller aims this much closer than it must, or one that stops just in reach of a moving
 * target would be just out of it again on every tick. */
static float measure_lead(const World *world, MusterTarget target)
{
    Found found =
        target.kind == MUSTER_TARGET_ENTITY ? world_find(world, target.entity) : (Found){0};

    if (!found.table)
        return 0;
    return LEAD_TICKS * world->tick_seconds * muster_length(found.table->velocities[found.row]);
}

MusterTravel travel_order(const Rows *rows, uint32_t lane, MusterTarget target, float within,
                          float pace)
{
    const World *world = rows->context->world;
    Table *table = rows->table;
    Found entity = {table, rows->rows[lane]};
    Extent extent;

    if (!target_extent(world, target, table->positions[entity.row], &extent))
        return MUSTER_TRAVEL_UNREACHABLE;
    if (target_is_reached(world, entity, target, within))
        return MUSTER_TRAVEL_ARRIVED;
    if (!table->travel)
        return MUSTER_TRAVEL_UNREACHABLE;

    Order order = {
        .kind = ORDER_TRAVEL,
        .goal = extent.centre,
        .half_size = extent.half_size,
        .place = target.kind == MUSTER_TARGET_PLACE ? target.place : 0,
        .within =
            muster_max(target_reach(entity, &extent, within) - measure_lead(world, target), 0),
        .pace = muster_max(pace, 0),
        .facing = table->orders[entity.row].facing,
    };
    if (route_has_failed(world, &table->travel->routes[entity.row], &order))
        return MUSTER_TRAVEL_UNREACHABLE;

    table->orders[entity.row] = order;
    if (!atomic_load_explicit(&table->travel->has_orders, memory_order_relaxed))
        atomic_store_explicit(&table->travel->has_orders, true, memory_order_relaxed);
    return MUSTER_TRAVEL_MOVING;
}

static Traveller make_traveller(const World *world, Table *table, uint32_t row, float speed)
{
    return (Traveller){
        .world = world,
        .grid = layers_get(&world->navigation->layers, table->travel->size, false),
        .entity = table->entities[row],
        .position = table->positions[row],
        .radius = table->archetype->body.radius,
        .stride = speed * table->orders[row].pace * world->tick_seconds,
        .order = &table->orders[row],
        .route = &table->travel->routes[row],
    };
}

static void join_queue(MusterContext *context, const void *payload)
{
    memcpy(store_append(context->world->navigation->path_queue), payload, sizeof(MusterEntity));
}

static bool has_orders(const Table *table, void *data)
{
    return table->travel && atomic_load_explicit(&table->travel->has_orders, memory_order_relaxed);
}

static void follow_routes(const Rows *rows, void *data)
{
    Table *table = rows->table;
    uint32_t ordered[MUSTER_RANGE_MAX];
    float speeds[MUSTER_RANGE_MAX];
    Rows travellers = {rows->context, table, rows->reader, 0, ordered};

    for (uint32_t lane = 0; lane < rows->count; lane++)
        if (table->orders[rows->rows[lane]].kind == ORDER_TRAVEL)
            ordered[travellers.count++] = rows->rows[lane];
    if (travellers.count == 0)
        return;

    formula_evaluate(&travellers, archetype_top_speed(table->archetype), speeds);
    for (uint32_t lane = 0; lane < travellers.count; lane++) {
        Traveller traveller =
            make_traveller(rows->context->world, table, ordered[lane], speeds[lane]);
        if (route_follow(&traveller) && !traveller.route->is_queued) {
            traveller.route->is_queued = true;
            change_submit(rows->context, join_queue, &traveller.entity, sizeof traveller.entity);
        }
    }
}

/* Returns the work done. One that has died, stopped or found a straight way leaves the queue for
 * nothing. */
static uint32_t serve(World *world, MusterEntity entity)
{
    Found found = world_find(world, entity);

    if (!found.table || !found.table->travel)
        return 0;

    Route *route = &found.table->travel->routes[found.row];
    route->is_queued = false;
    if (route->followed != world->clock->tick + 1 || route->status == ROUTE_STRAIGHT)
        return 0;

    Rows rows = world_rows(&world->serial, found.table, &found.row);
    float speed = formula_evaluate_lane(&rows, 0, archetype_top_speed(found.table->archetype));
    Traveller traveller = make_traveller(world, found.table, found.row, speed);

    nav_grid_prepare(layers_ensure(&world->navigation->layers, &world->terrain,
                                   found.table->travel->size, false));
    return route_search(&traveller, world->navigation->finder);
}

/* First come, first served. A search is never cut short: later ticks pay for a long one. */
static void serve_queue(World *world)
{
    Navigation *navigation = world->navigation;
    Store *queue = navigation->path_queue;
    MusterEntity *waiting = store_items(MusterEntity, queue);
    int64_t budget = navigation_budget(world, MAP_SHARE_PER_TICK, LEAST_WORK_PER_TICK);
    /* A saved game may hold anything. */
    int64_t debt = CLAMP(*navigation->path_debt, 0, UINT32_MAX);
    size_t served = 0;

    navigation->path_work = 0;
    while (served < queue->count && debt + navigation->path_work < budget)
        navigation->path_work += serve(world, waiting[served++]);
    *navigation->path_debt = MAX(debt + navigation->path_work - budget, 0);

    if (served > 0) {
        memmove(waiting, waiting + served, (queue->count - served) * sizeof *waiting);
        store_set_count(queue, queue->count - served);
    }
}

void travel_run(World *world)
{
    Layers *layers = &world->navigation->layers;
    bool any_travel = false;

    layers_refresh(layers, &world->terrain);
    for (uint32_t i = 0; i < world->table_count; i++) {
        if (has_orders(&world->tables[i], NULL)) {
            layers_ensure(layers, &world->terrain, world->tables[i].travel->size, false);
            any_travel = true;
        }
    }

    if (any_travel)
        world_run(world, &(Stage){has_orders, follow_routes, .skip = ENTITY_DEAD});
    serve_queue(world);
    flow_run(world);

    for (uint32_t i = 0; i < world->table_count; i++)
        if (world->tables[i].travel)
            atomic_store_explicit(&world->tables[i].travel->has_orders, false,
                                  memory_order_relaxed);
}

uint32_t travel_list_way(const World *world, Found entity, MusterVec2 way[TRAVEL_MAX_WAY])
{
    const Route *route = entity.table->travel ? &entity.table->travel->routes[entity.row] : NULL;
    uint32_t count = 0;

    if (!route || route->followed < world->clock->tick || route->status == ROUTE_NONE ||
        route->status == ROUTE_UNREACHABLE)
        return 0;

    G_STATIC_ASSERT(TRAVEL_MAX_WAY > ROUTE_WAYPOINTS);
    if (route->status == ROUTE_WHOLE || route->status == ROUTE_PARTIAL)
        for (uint32_t i = route->next; i < MIN(route->count, ROUTE_WAYPOINTS); i++)
            way[count++] = route_get_waypoint(route, i);
    if (route->status != ROUTE_PARTIAL)
        way[count++] = route->goal;
    return count;
}
