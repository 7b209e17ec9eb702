#include "nav/manners.h"

#include "nav/blockade.h"
#include "nav/columns.h"
#include "world/query.h"

/* Two goals are one if they are closer than this share of the room that both bodies need. A route's
 * goal may be this many tiles behind a quarry. */
#define SAME_GOAL_SHARE 0.9f
#define QUARRY_DRIFT 1.0f

/* An enemy whose goal is further off than this, in tiles, is passing through and not standing its
 * ground. It holds out for this long first. */
#define PASSING_DISTANCE 4.0f
#define ENEMY_PATIENCE_SECONDS 1.5f

/* A queue has stopped when none of it has got further for this long. */
#define QUEUE_SECONDS 10.0f

bool has_same_goal(Found body, Found traveller)
{
    if (!travel_columns(body.table))
        return false;

    const Order *order = &table_orders(traveller.table)[traveller.row];
    const Route *route = &travel_columns(body.table)->routes[body.row];
    float same = SAME_GOAL_SHARE * (radius_of(body) + radius_of(traveller)) +
                 (muster_entity_is_none(order->quarry) ? 0 : QUARRY_DRIFT);

    return route->followed > 0 && route->place == order->place &&
           (order->place || muster_distance(route->goal, order->goal) <= same);
}

bool is_rival(Found body, Found traveller)
{
    if (is_travelling(body) || !is_travelling(traveller) || !has_same_goal(body, traveller))
        return false;

    NavGoal goal = order_get_goal(&table_orders(traveller.table)[traveller.row]);

    /* Where the goal has no room, a body stops as much as its width short of it. */
    goal.range += JOSTLED;
    if (travel_columns(body.table)->routes[body.row].status == ROUTE_GIVEN_UP)
        goal.range += 2 * radius_of(body);
    return headway_of(body)->flags & (HEADWAY_SETTLED | HEADWAY_CROWDED_OUT) ||
           nav_goal_contains(&goal, position_of(body));
}

static bool is_passing_through(const World *world, Found body)
{
    if (!is_travelling(body))
        return blockade_queue_seconds(world, body) >= ENEMY_PATIENCE_SECONDS;
    return muster_distance(position_of(body), table_orders(body.table)[body.row].goal) >
               table_orders(body.table)[body.row].within + PASSING_DISTANCE &&
           headway_stuck_seconds(world, headway_of(body)) >= ENEMY_PATIENCE_SECONDS;
}

bool are_enemies(const World *world, Found body, Found other)
{
    return sides_have(world_sides(world, body.table->sides[body.row], MUSTER_RELATION_ENEMY),
                      other.table->sides[other.row]);
}

static bool is_willing(const World *world, Found body, Found to)
{
    const Archetype *archetype = body.table->archetype;
    Side side = body.table->sides[body.row];
    Side other = to.table->sides[to.row];

    if (are_enemies(world, body, to))
        return (is_travelling(to) || blockade_queue_seconds(world, to) > 0) &&
               is_passing_through(world, body);

    /* A body of another side that neither steers nor takes orders, such as a crate, has to be
     * pushed. */
    return side == other || sides_have(world_sides(world, side, MUSTER_RELATION_ALLY), other) ||
           archetype->profile || archetype->takes_orders;
}

bool gives_way(World *world, Found body, Found to)
{
    const Table *table = body.table;

    if (table->flags[body.row] & ENTITY_DORMANT || table->archetype->body.bounces ||
        (table_orders(table) && table_orders(table)[body.row].kind == ORDER_DRIVE) ||
        !is_willing(world, body, to))
        return false;
    if (is_travelling(to) &&
        (muster_entity_equal(table_orders(to.table)[to.row].quarry, table->entities[body.row]) ||
         (!(headway_of(to)->flags & HEADWAY_HAS_ROOM) && is_rival(body, to))))
        return false;
    return top_speed_of(world, body) > 0;
}

bool may_squeeze_past(World *world, Found passer, Found body)
{
    return !are_enemies(world, body, passer) && gives_way(world, body, passer);
}

typedef struct Visit {
    Found except;
    bool (*visit)(Found body, void *data);
    void *data;
} Visit;

static bool visit_if_solid(Found entity, float distance, void *data)
{
    const Visit *visit = data;
    const Body *body = &entity.table->archetype->body;

    return body->kind != BODY_MOBILE || !body->is_solid ||
           (entity.table == visit->except.table && entity.row == visit->except.row) ||
           visit->visit(entity, visit->data);
}

void visit_bodies(World *world, Found except, MusterVec2 centre, float reach,
                  bool (*visit)(Found body, void *data), void *data)
{
    const Query query = {centre,
                         reach,
                         ~(Sides)0,
                         .touches = true,
                         .visit = visit_if_solid,
                         .data = &(Visit){except, visit, data}};

    world_query(&world->serial, &query);
}

typedef struct Arrivals {
    const Route *route;
    bool has_arrived;
} Arrivals;

static bool note_arrival(Found body, void *data)
{
    Arrivals *arrivals = data;
    const Route *route =
        travel_columns(body.table) ? &travel_columns(body.table)->routes[body.row] : NULL;

    arrivals->has_arrived =
        route && route->followed > 0 && route->status != ROUTE_NO_WAY &&
        muster_distance(route->goal, arrivals->route->goal) <= QUARRY_DRIFT &&
        muster_distance(position_of(body), route->goal) <= route->within + JOSTLED;
    return !arrivals->has_arrived;
}

typedef struct Queue {
    const World *world;
    bool is_served;
} Queue;

static bool note_progress(Found body, void *data)
{
    Queue *queue = data;

    queue->is_served = is_travelling(body) &&
                       seconds_since(queue->world, MIN(headway_of(body)->gained,
                                                       headway_of(body)->came)) < QUEUE_SECONDS &&
                       headway_of(body)->came > headway_of(body)->began;
    return !queue->is_served;
}

/* One that is jostled at the mouth of a door keeps seeming to gain, so word of its queue's progress
 * tells it nothing. Then it takes a neighbour that has really left its spot. */
static bool is_in_moving_queue(World *world, Found body)
{
    const Headway *headway = headway_of(body);
    Queue queue = {world};

    if (!is_travelling(body) || seconds_since(world, headway->queue_gained) >= QUEUE_SECONDS)
        return false;
    if (headway->queue_gained > headway->gained)
        return true;

    visit_bodies(world, body, position_of(body), radius_of(body) + QUEUE_REACH, note_progress,
                 &queue);
    return queue.is_served;
}

bool waits_its_turn(World *world, Found body)
{
    if (!travel_columns(body.table))
        return false;

    const Headway *headway = headway_of(body);
    Arrivals arrivals = {&travel_columns(body.table)->routes[body.row]};
    MusterVec2 goal = arrivals.route->goal;

    if (headway->flags & HEADWAY_CROWDED_OUT || is_in_moving_queue(world, body))
        return true;
    if (body.table->archetype->profile && headway->wanted > 0 &&
        arrivals.route->status != ROUTE_NO_WAY &&
        muster_distance(position_of(body), goal) <= arrivals.route->within + FLOCK_REACH)
        visit_bodies(world, body, goal, arrivals.route->within + JOSTLED, note_arrival, &arrivals);
    return arrivals.has_arrived;
}
