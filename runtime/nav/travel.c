#include "nav/travel.h"

#include "nav/columns.h"
#include "nav/detour.h"
#include "nav/flow.h"
#include "nav/holdup.h"
#include "nav/line.h"
#include "nav/manners.h"
#include "nav/navigation.h"
#include "world/changes.h"
#include "world/sight.h"
#include "world/stage.h"
#include "world/targets.h"

uint32_t navigation_slot;
ATTACHMENT_SLOT(navigation_slot)

uint32_t travel_columns_slot;
ATTACHMENT_SLOT(travel_columns_slot)

/* A tick's budget of path work, in cells looked at: this share of the map, or the least. */
#define MAP_SHARE_PER_TICK 8
#define LEAST_WORK_PER_TICK 24000

#define LEAD_TICKS 2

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
    world->attached[navigation_slot] = navigation;
    world_add_cleanup(world, free_navigation, navigation);
    flow_attach(world);

    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];
        if (!table_orders(table) || table->archetype->body.kind != BODY_MOBILE)
            continue;

        table->attached[travel_columns_slot] = arena_array(world->arena, TravelColumns, 1);
        travel_columns(table)->size = nav_size_for_radius(table->archetype->body.radius);
        table_add_column(table, &(ColumnSpec){"nav.route", sizeof(Route)},
                         &travel_columns(table)->routes);
        table_add_column(table, &(ColumnSpec){"nav.headway", sizeof(Headway)},
                         &travel_columns(table)->headways);
        table_add_column(table, &(ColumnSpec){"nav.bookmarks", sizeof(Bookmarks)},
                         &travel_columns(table)->bookmarks);
        if (world->content->project.fields.count > 0) {
            table_add_column(table, &(ColumnSpec){"nav.fare", sizeof(Fare)},
                             &travel_columns(table)->fares);
            table_add_column(table, &(ColumnSpec){"nav.tolls", sizeof(Tolls), .is_scratch = true},
                             &travel_columns(table)->tolls);
        }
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
    return LEAD_TICKS * world->tick_seconds *
           muster_length(table_real_velocity(found.table, found.row));
}

/* What to tell a traveller whose route has ended short of its goal. */
static MusterTravel answer_failure(const World *world, Headway *headway, const Order *order)
{
    headway->walls = 0;
    if (order->accepts_nearest) {
        if (!(headway->flags & HEADWAY_CROWDED_OUT))
            *headway = (Headway){.haunt = headway->haunt,
                                 .flags = HEADWAY_SETTLED | (headway->flags & HEADWAY_SHUT_OUT)};
        return MUSTER_TRAVEL_ARRIVED;
    }
    headway_want(world, headway, true);
    return MUSTER_TRAVEL_UNREACHABLE;
}

/* Whether it has already gone as near as the ground allows, and nothing has changed since. */
static bool is_as_near_as_it_gets(const World *world, Found entity, const Order *order)
{
    const Headway *headway = headway_of(entity);

    return order->accepts_nearest && headway->flags & HEADWAY_SHUT_OUT &&
           muster_distance(position_of(entity), headway->haunt) <= JOSTLED + radius_of(entity) &&
           route_is_current(world, &travel_columns(entity.table)->routes[entity.row], order);
}

void travel_note_wall(Found entity, MusterTarget target, uint8_t walls)
{
    Headway *headway = headway_of(entity);

    if (headway) {
        headway->walled_slot = muster_target_get_entity(target).slot;
        headway->walls = walls;
    }
}

bool travel_goes_round(Found entity, MusterTarget target)
{
    const Headway *headway = headway_of(entity);

    return headway && headway->walls && target.kind != MUSTER_TARGET_NONE &&
           headway->walled_slot == muster_target_get_entity(target).slot;
}

/* For a blow, being in range is not enough while a wall is in between. From then on the entity
 * heads for the target itself, which leads it round the wall. */
static bool must_go_round(const Rows *rows, Found entity, MusterTarget target, bool is_in_range)
{
    uint8_t walls = travel_goes_round(entity, target) ? headway_of(entity)->walls : 0;

    if (!is_in_range)
        return walls;

    walls |= rows->walls;
    if (!walls || !target_is_walled_off(rows->context->world, entity, target, walls))
        return false;

    travel_note_wall(entity, target, walls);
    return true;
}

static MusterTravel give_order(const Rows *rows, uint32_t lane, MusterTarget target, float within,
                               float pace, bool accepts_nearest)
{
    const World *world = rows->context->world;
    Table *table = rows->table;
    Found entity = {table, rows->rows[lane]};
    Headway *headway = headway_of(entity);
    Extent extent;

    if (!target_extent(world, target, table->positions[entity.row], &extent))
        return MUSTER_TRAVEL_UNREACHABLE;

    MusterVec2 position = table->positions[entity.row];
    float distance = muster_distance(position, extent_nearest(&extent, position));
    float reach = target_reach(entity, &extent, within);

    if (headway && (rows->walls || headway->walls) &&
        must_go_round(rows, entity, target, distance <= reach))
        reach = target_reach(entity, &extent, 0);
    if (distance <= reach) {
        if (headway)
            headway_settle(headway);
        return MUSTER_TRAVEL_ARRIVED;
    }
    if (!headway)
        return MUSTER_TRAVEL_UNREACHABLE;

    Order order = {
        .kind = ORDER_TRAVEL,
        .goal = extent.centre,
        .half_size = extent.half_size,
        .place = target.kind == MUSTER_TARGET_PLACE ? target.place : 0,
        .quarry = muster_target_get_entity(target),
        .within = muster_max(reach - measure_lead(world, target), 0),
        .pace = muster_max(pace, 0),
        .accepts_nearest = accepts_nearest,
        .facing = table_orders(table)[entity.row].facing,
    };
    if (route_has_failed(world, &travel_columns(table)->routes[entity.row], &order) ||
        is_as_near_as_it_gets(world, entity, &order))
        return answer_failure(world, headway, &order);

    headway_want(world, headway,
                 muster_distance(travel_columns(table)->routes[entity.row].goal, order.goal) == 0);
    table_orders(table)[entity.row] = order;
    if (!atomic_load_explicit(&travel_columns(table)->has_orders, memory_order_relaxed))
        atomic_store_explicit(&travel_columns(table)->has_orders, true, memory_order_relaxed);
    return MUSTER_TRAVEL_MOVING;
}

MusterTravel travel_order(const Rows *rows, uint32_t lane, MusterTarget target, float within,
                          float pace)
{
    return give_order(rows, lane, target, within, pace, false);
}

MusterTravel travel_order_near(const Rows *rows, uint32_t lane, MusterTarget target, float within,
                               float pace)
{
    return give_order(rows, lane, target, within, pace, true);
}

void travel_pay(const Rows *rows, MusterList path_costs)
{
    const TravelColumns *columns = travel_columns(rows->table);
    Tolls tolls[MUSTER_RANGE_MAX];

    if (path_costs.count == 0 || !columns || !columns->tolls || rows->context->is_read_only)
        return;

    tolls_evaluate(rows, path_costs, tolls);
    for (uint32_t i = 0; i < rows->count; i++) {
        table_orders(rows->table)[rows->rows[i]].pays = tolls[i].count > 0;
        columns->tolls[rows->rows[i]] = tolls[i];
    }
}

const Tolls *travel_find_tolls(Found entity)
{
    return table_orders(entity.table) && table_orders(entity.table)[entity.row].pays
               ? &travel_columns(entity.table)->tolls[entity.row]
               : NULL;
}

float travel_stuck_seconds(const World *world, Found entity)
{
    const Headway *headway = headway_of(entity);

    return headway ? muster_max(headway_stuck_seconds(world, headway),
                                headway_confined_seconds(world, headway))
                   : 0;
}

bool travel_ended_at_wall(Found entity, float *range)
{
    const Headway *headway = headway_of(entity);

    if (!headway || !(headway->flags & HEADWAY_SHUT_OUT))
        return false;

    *range = travel_columns(entity.table)->routes[entity.row].within;
    return true;
}

MusterBookmark *travel_find_bookmark(Found entity, uint32_t place)
{
    if (!travel_columns(entity.table))
        return NULL;

    Bookmarks *kept = &travel_columns(entity.table)->bookmarks[entity.row];
    if (kept->places[0] != place) {
        MusterBookmark mark = kept->places[1] == place ? kept->marks[1] : (MusterBookmark){0};

        *kept = (Bookmarks){{place, kept->places[0]}, {mark, kept->marks[0]}};
    }
    return &kept->marks[0];
}

bool travel_find_reachable(World *world, float radius, MusterVec2 from, MusterVec2 to,
                           MusterVec2 *point)
{
    Navigation *navigation = navigation_of(world);

    layers_refresh(&navigation->layers, &world->terrain);

    NavGrid *grid =
        layers_ensure(&navigation->layers, &world->terrain, nav_size_for_radius(radius), false);
    nav_grid_prepare(grid);

    NavCell start = nav_grid_find_footing(grid, from);
    uint32_t region = nav_grid_region(grid, nav_grid_index(grid, start));
    if (!region)
        return false;

    *point = terrain_confine(&world->terrain, to);
    if (nav_grid_region(grid, nav_grid_index(grid, nav_grid_locate(grid, *point))) != region) {
        Path path = path_find_nearest(navigation->finder, grid, start, &(NavGoal){*point, *point});

        *point = nav_grid_centre(grid, path.cells[path.count - 1]);
    }

    /* Beside a wall, only the middle of a cell is sure to have room. */
    if (!line_is_clear(grid, *point, *point, radius, NAV_BLOCKED - 1))
        *point = nav_grid_centre(grid, nav_grid_locate(grid, *point));
    return true;
}

/* `tariff` is room for the traveller's own. */
static Traveller make_traveller(const World *world, Table *table, uint32_t row, float speed,
                                Tariff *tariff)
{
    Traveller traveller = {
        .world = world,
        .grid = layers_get(&navigation_of(world)->layers, travel_columns(table)->size, false),
        .self = {table, row},
        .entity = table->entities[row],
        .position = table->positions[row],
        .radius = table->archetype->body.radius,
        .stride = speed * table_orders(table)[row].pace * world->tick_seconds,
        .order = &table_orders(table)[row],
        .route = &travel_columns(table)->routes[row],
        .headway = &travel_columns(table)->headways[row],
        .fare = travel_columns(table)->fares ? &travel_columns(table)->fares[row] : NULL,
    };

    if (traveller.order->pays) {
        *tariff = tariff_open(world, &travel_columns(table)->tolls[row], traveller.grid);
        traveller.tariff = tariff;
    }
    return traveller;
}

static void join_queue(MusterContext *context, const void *payload)
{
    memcpy(store_append(navigation_of(context->world)->path_queue), payload, sizeof(MusterEntity));
}

/* Serial, since it also prepares the nav grid for the entity's size. */
static Traveller open_traveller(World *world, Found entity, Tariff *tariff)
{
    float speed =
        world_evaluate(&world->serial, entity, archetype_top_speed(entity.table->archetype));

    nav_grid_prepare(
        layers_get(&navigation_of(world)->layers, travel_columns(entity.table)->size, false));
    return make_traveller(world, entity.table, entity.row, speed, tariff);
}

static void review_holdup(MusterContext *context, const void *payload)
{
    Found found = world_find(context->world, *(const MusterEntity *)payload);

    if (found.table) {
        Tariff tariff;
        Traveller traveller = open_traveller(context->world, found, &tariff);

        holdup_review(context->world, &traveller);
    }
}

static bool has_orders(const Table *table, void *data)
{
    return travel_columns(table) &&
           atomic_load_explicit(&travel_columns(table)->has_orders, memory_order_relaxed);
}

static void follow_routes(const Rows *rows, void *data)
{
    Table *table = rows->table;
    uint32_t ordered[MUSTER_RANGE_MAX];
    float speeds[MUSTER_RANGE_MAX];
    Rows travellers = {rows->context, table, rows->reader, 0, ordered};

    for (uint32_t lane = 0; lane < rows->count; lane++)
        if (table_orders(table)[rows->rows[lane]].kind == ORDER_TRAVEL)
            ordered[travellers.count++] = rows->rows[lane];
    if (travellers.count == 0)
        return;

    formula_evaluate(&travellers, archetype_top_speed(table->archetype), speeds);
    for (uint32_t lane = 0; lane < travellers.count; lane++) {
        Tariff tariff;
        Traveller traveller =
            make_traveller(rows->context->world, table, ordered[lane], speeds[lane], &tariff);
        MusterVec2 step =
            muster_scale(table->real_velocities[ordered[lane]], traveller.world->tick_seconds);

        if (traveller.route->followed == traveller.world->clock->tick)
            headway_advance(traveller.world, traveller.headway, traveller.position, step,
                            traveller.stride);
        if (route_follow(&traveller) && !traveller.route->is_queued) {
            traveller.route->is_queued = true;
            change_submit(rows->context, join_queue, &traveller.entity, sizeof traveller.entity);
        }
        if (holdup_is_due(&traveller))
            change_submit(rows->context, review_holdup, &traveller.entity, sizeof traveller.entity);
    }
}

/* Returns the work done. One that has died, stopped or found a straight way leaves the queue for
 * nothing. */
static uint32_t serve(World *world, MusterEntity entity)
{
    Found found = world_find(world, entity);

    if (!found.table || !travel_columns(found.table))
        return 0;

    Route *route = &travel_columns(found.table)->routes[found.row];
    route->is_queued = false;
    if (route->followed != world->clock->tick + 1 || route->status == ROUTE_STRAIGHT ||
        route_has_ended(route))
        return 0;

    Tariff tariff;
    Traveller traveller = open_traveller(world, found, &tariff);
    if (route_is_wary(&traveller)) {
        traveller.headway->flags |= HEADWAY_DETOUR;
        return detour_search(
            world, &traveller,
            layers_get(&navigation_of(world)->layers, travel_columns(found.table)->size, false));
    }

    traveller.headway->flags &= (uint16_t)~HEADWAY_DETOUR;
    return route_search(&traveller, navigation_of(world)->finder);
}

/* First come, first served. A search is never cut short: later ticks pay for a long one. */
static void serve_queue(World *world)
{
    Navigation *navigation = navigation_of(world);
    Store *queue = navigation->path_queue;
    MusterEntity *waiting = store_items(MusterEntity, queue);
    int64_t budget = navigation_budget(world, MAP_SHARE_PER_TICK, LEAST_WORK_PER_TICK);
    /* The value is not trusted, since it may come from a damaged saved game. */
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
    Layers *layers = &navigation_of(world)->layers;
    bool any_travel = false;

    layers_refresh(layers, &world->terrain);
    for (uint32_t i = 0; i < world->table_count; i++) {
        if (has_orders(&world->tables[i], NULL)) {
            layers_ensure(layers, &world->terrain, travel_columns(&world->tables[i])->size, false);
            any_travel = true;
        }
    }

    if (any_travel)
        world_run(world, &(Stage){has_orders, follow_routes, .skip = ENTITY_DEAD});
    serve_queue(world);
    flow_run(world);

    for (uint32_t i = 0; i < world->table_count; i++)
        if (travel_columns(&world->tables[i]))
            atomic_store_explicit(&travel_columns(&world->tables[i])->has_orders, false,
                                  memory_order_relaxed);
}

uint32_t travel_list_way(const World *world, Found entity, MusterVec2 way[TRAVEL_MAX_WAY])
{
    const Route *route =
        travel_columns(entity.table) ? &travel_columns(entity.table)->routes[entity.row] : NULL;
    uint32_t count = 0;

    if (!route || route->followed < world->clock->tick || route->status == ROUTE_NONE ||
        route_has_ended(route))
        return 0;

    G_STATIC_ASSERT(TRAVEL_MAX_WAY > ROUTE_WAYPOINTS);
    if (route->status == ROUTE_WHOLE || route->status == ROUTE_PARTIAL)
        for (uint32_t i = route->next; i < MIN(route->count, ROUTE_WAYPOINTS); i++)
            way[count++] = route_get_waypoint(route, i);
    if (route->status != ROUTE_PARTIAL)
        way[count++] = route->goal;
    return count;
}
