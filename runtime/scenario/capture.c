/* Writes a moment of a match down as a scenario. A copy of the match shows what the agent decides.
 * The scenario then has the smallest cast in which it decides the same, or else the whole state. */
#include "brains/doing.h"
#include "inspect/prospect.h"
#include "scenario/saved_state.h"
#include "scenario/scenario.h"
#include "scenario/start_state.h"
#include "sense/look.h"
#include "world/bodies.h"
#include "world/places.h"
#include "world/targets.h"
#include "world/team_vars.h"
#include "world/tiles.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_ACTORS = 1000,
};

/* Places are written to a thousandth of a tile. */
#define PLACE_STEPS 1000.0f

typedef struct Actor {
    Found found;
    float distance;   /* from the agent; 0 for one that it hears */
    const char *name; /* that the map gave it, or NULL */
    char *id;
} Actor;

typedef struct Moment {
    MusterMatch *match;
    Found agent;
    MusterMatch *outcome; /* the same a tick later */
    GArray *actors;       /* the agent first, and then the nearest */
    guint cast_size;
    MusterBuilder *shapes;
} Moment;

static void clear_actor(void *actor)
{
    g_free(((Actor *)actor)->id);
}

static int compare_actors(const void *a, const void *b)
{
    float first = ((const Actor *)a)->distance;
    float second = ((const Actor *)b)->distance;

    return (first > second) - (first < second);
}

static MusterEntity get_entity(Found found)
{
    return found.table->entities[found.row];
}

static Actor *find_actor(const GArray *actors, guint count, MusterEntity entity)
{
    for (guint i = 0; i < count; i++) {
        if (muster_entity_equal(get_entity(g_array_index(actors, Actor, i).found), entity))
            return &g_array_index(actors, Actor, i);
    }
    return NULL;
}

static void name_actors(const World *world, GArray *actors)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, world->table_count);
    MusterList placements = world->map->placements;

    for (guint i = 0; i < actors->len; i++) {
        Actor *actor = &g_array_index(actors, Actor, i);
        const Table *table = actor->found.table;

        actor->id = g_strdup_printf("%s_%u", table->archetype->id, ++counts[table->number]);
    }

    for (uint32_t i = 0; i < placements.count; i++) {
        const char *name = list_items(Placement, placements)[i].name;
        Actor *actor =
            *name ? find_actor(actors, actors->len, world_find_placed(world, placements.names[i]))
                  : NULL;

        if (actor)
            actor->name = name;
    }
}

static bool is_heard(const World *world, MusterEntity sender, Found agent)
{
    for (size_t i = 0; i < world->messages->count; i++) {
        const Message *message = &store_items(Message, world->messages)[i];

        if (muster_entity_equal(message->sender, sender) &&
            message_reaches(world, message, agent, MUSTER_RELATION_ANY))
            return true;
    }
    return false;
}

static GArray *list_actors(const World *world, Found agent)
{
    GArray *actors = g_array_new(false, false, sizeof(Actor));
    MusterVec2 centre = agent.table->positions[agent.row];

    g_array_set_clear_func(actors, clear_actor);
    for (Table *table = world->tables; table < world->tables + world->table_count; table++) {
        for (uint32_t row = 0; row < table->count; row++) {
            Actor actor = {.found = {table, row}};
            Extent extent = entity_extent(actor.found);
            bool is_agent = table == agent.table && row == agent.row;

            if (is_agent)
                actor.distance = -1;
            else if (!is_heard(world, table->entities[row], agent))
                actor.distance = muster_distance(centre, extent_nearest(&extent, centre));
            if (table->archetype->body.kind != BODY_PROJECTILE || is_agent)
                g_array_append_val(actors, actor);
        }
    }

    g_array_sort(actors, compare_actors);
    g_array_set_size(actors, MIN(actors->len, MOST_ACTORS));
    name_actors(world, actors);
    return actors;
}

/* The agent, and those within reach of its sensors. */
static guint count_near(const Moment *moment)
{
    Found agent = g_array_index(moment->actors, Actor, 0).found;
    const Archetype *archetype = agent.table->archetype;
    MusterContext context = match_looking_context(moment->match);
    float reach = 0;
    guint count = 0;

    for (uint32_t i = 0; i < archetype->sensor_count; i++) {
        if (archetype->sensors[i].message == MUSTER_NONE)
            reach = fmaxf(reach, world_evaluate(&context, agent, archetype->sensors[i].radius));
    }
    while (count < moment->actors->len &&
           g_array_index(moment->actors, Actor, count).distance <= reach)
        count++;
    return count;
}

static MusterValue *place_new(MusterVec2 at)
{
    return muster_value_new_point(muster_vec2(roundf(at.x * PLACE_STEPS) / PLACE_STEPS,
                                              roundf(at.y * PLACE_STEPS) / PLACE_STEPS));
}

/* NULL if it is empty, which a builder then leaves out. */
static MusterValue *finish_unless_empty(MusterBuilder *builder)
{
    g_autoptr(MusterValue) value = muster_builder_finish(builder);

    return muster_value_get_count(value) > 0 ? g_steal_pointer(&value) : NULL;
}

static MusterValue *dup_own_stats(Found found)
{
    const Archetype *archetype = found.table->archetype;
    MusterBuilder *stats = muster_builder_new_map();

    for (uint32_t i = 0; i < archetype->stat_count; i++) {
        float value = found.table->stats[i][found.row];

        if (value != archetype->stats[i].initial && isfinite(value))
            muster_builder_put(stats, archetype->stats[i].name, muster_value_new_float(value));
    }
    return finish_unless_empty(stats);
}

/* A placement's var names a place, so a point gets a shape to stand for it. */
static MusterValue *dup_var(Moment *moment, const char *holder, const char *var,
                            MusterTarget target)
{
    const Actor *other =
        find_actor(moment->actors, moment->cast_size, muster_target_get_entity(target));
    const char *place =
        target.kind == MUSTER_TARGET_PLACE
            ? muster_content_get_name(moment->match->content, MUSTER_REFERS_PLACE, target.place)
            : NULL;

    if (other)
        return muster_value_new_string(other->name ? other->name : other->id);
    if (place)
        return muster_value_new_string(place);
    if (target.kind != MUSTER_TARGET_POINT)
        return NULL;

    g_autofree char *name = g_strconcat(holder, "_", var, NULL);
    MusterBuilder *shape = muster_builder_new_map();

    muster_builder_put(shape, "kind", muster_value_new_string("point"));
    muster_builder_put(shape, "name", muster_value_new_string(name));
    muster_builder_put(shape, "at", place_new(target.point));
    muster_builder_put(moment->shapes, name, muster_builder_finish(shape));
    return muster_value_new_string(name);
}

static MusterValue *dup_placement(Moment *moment, const Actor *actor)
{
    const Table *table = actor->found.table;
    uint32_t row = actor->found.row;
    const char *team = muster_content_get_name(moment->match->content, MUSTER_REFERS_TEAM,
                                               team_of_side(table->sides[row]));
    float facing = atan2f(table->headings[row].y, table->headings[row].x) / muster_radians(1);
    MusterBuilder *placement = muster_builder_new_map();
    MusterBuilder *vars = muster_builder_new_map();

    for (uint32_t i = 0; i < table->archetype->var_count; i++)
        muster_builder_put(
            vars, table->archetype->vars[i].name,
            dup_var(moment, actor->id, table->archetype->vars[i].name, table->vars[i][row]));

    muster_builder_put(placement, "archetype", muster_value_new_string(table->archetype->id));
    muster_builder_put(placement, "at", place_new(table->positions[row]));
    muster_builder_put(placement, "team", team ? muster_value_new_string(team) : NULL);
    muster_builder_put(placement, "name",
                       actor->name ? muster_value_new_string(actor->name) : NULL);
    muster_builder_put(placement, "facing",
                       roundf(facing) != 0 ? muster_value_new_number(roundf(facing)) : NULL);
    muster_builder_put(placement, "stats", dup_own_stats(actor->found));
    muster_builder_put(placement, "vars", finish_unless_empty(vars));
    return muster_builder_finish(placement);
}

static void put_members(MusterBuilder *builder, const MusterValue *map)
{
    for (size_t i = 0; muster_value_get_key(map, i); i++)
        muster_builder_put(builder, muster_value_get_key(map, i),
                           muster_value_ref(muster_value_get_item(map, i)));
}

static void put_team_stats(const World *world, MusterBuilder *overrides, uint32_t team)
{
    const MusterContent *content = world->content;
    const Names *stats = &content->names[MUSTER_REFERS_STAT];
    g_autofree char *owner =
        muster_path_join("project.teams", content->names[MUSTER_REFERS_TEAM].names[team]);
    g_autofree char *folder = muster_path_join(owner, "stats");

    for (uint32_t i = 0; i < stats->count; i++) {
        const float *value = world_find_stat(world, muster_holder_team(team), i);
        g_autofree char *path = muster_path_join(folder, stats->names[i]);
        const MusterValue *start =
            muster_value_get(muster_source_get_merged(content->source), path);

        if (value && isfinite(*value) && *value != (float)muster_value_get_number(start, 0))
            muster_builder_put(overrides, path, muster_value_new_float(*value));
    }
}

static void put_team_vars(Moment *moment, MusterBuilder *overrides, uint32_t team)
{
    const MusterContent *content = moment->match->content;
    const char *id = content->names[MUSTER_REFERS_TEAM].names[team];
    g_autofree char *owner = muster_path_join("project.teams", id);
    g_autofree char *folder = muster_path_join(owner, "vars");

    for (uint32_t i = 0; i < content->team_vars.count; i++) {
        const char *name = content->team_vars.names[i];
        uint32_t var = names_find(&content->names[MUSTER_REFERS_VAR], name);
        g_autoptr(MusterValue) place =
            dup_var(moment, id, name, team_get_var(moment->match->world, team, var));
        g_autofree char *path = muster_path_join(folder, name);
        g_autofree char *formula =
            place ? g_strdup_printf("'%s'", muster_value_get_string(place, "")) : g_strdup("none");

        if (place || muster_value_get(muster_source_get_merged(content->source), path))
            muster_builder_put(overrides, path, muster_value_new_string(formula));
    }
}

/* A kind whose first state is a setting of its own can be made to start in the present one. */
static void put_first_states(const Moment *moment, MusterBuilder *overrides)
{
    const Archetype *archetype = moment->agent.table->archetype;

    for (uint32_t i = 0; i < archetype->machine_count; i++) {
        const Brain *brain = archetype->machines[i];
        const Activity *state = entity_get_state(moment->agent, i);

        for (const MusterSetting *setting = state ? brain_kind(brain)->info.settings : NULL;
             setting && setting->name; setting++) {
            g_autofree char *path = muster_path_join(brain->path, setting->name);

            if (setting->type == MUSTER_SETTING_REFERENCE && setting->refers == MUSTER_REFERS_STATE)
                muster_builder_put(overrides, path, muster_value_new_string(state->name));
        }
    }
}

static MusterValue *dup_overrides(Moment *moment, bool starts_in_state)
{
    const World *world = moment->match->world;
    MusterBuilder *overrides = muster_builder_new_map();

    put_members(overrides, muster_value_get_member(scenario_of_match(moment->match), "set"));
    for (uint32_t team = 0; team < world->content->names[MUSTER_REFERS_TEAM].count; team++) {
        put_team_stats(world, overrides, team);
        put_team_vars(moment, overrides, team);
    }

    if (starts_in_state)
        put_first_states(moment, overrides);
    return finish_unless_empty(overrides);
}

/* Takes the value. With `is_strict` it must hold after the first tick, as it does in the match. A
 * cast that starts afresh may take a moment to reach a state, or to make its first plan. */
static void expect(const Moment *moment, MusterBuilder *expectations, const char *id,
                   const char *key, MusterValue *value, bool is_strict)
{
    MusterBuilder *expectation = muster_builder_new_map();

    muster_builder_put(expectation, "entity", muster_value_new_string(id));
    muster_builder_put(expectation, key, value);
    muster_builder_put(expectation, "within",
                       is_strict ? start_state_new_seconds(moment->match->world, 1) : NULL);
    muster_builder_add(expectations, muster_builder_finish(expectation));
}

static const char *find_event(const Moment *moment, MusterEventKind kind)
{
    uint32_t count = 0;
    const MusterEvent *events = muster_match_get_events(moment->outcome, &count);

    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == kind &&
            muster_entity_equal(events[i].entity, get_entity(moment->agent)))
            return events[i].name;
    }
    return NULL;
}

static MusterValue *dup_plan(const Brain *brain, const MusterDoing *doing)
{
    MusterBuilder *plan = muster_builder_new_list();

    for (uint32_t i = 0; i < doing->plan_length; i++)
        muster_builder_add(plan, muster_value_new_string(brain->activities[doing->plan[i]].name));
    return muster_builder_finish(plan);
}

/* What each of its brains is at in the outcome. */
static MusterValue *dup_expectations(const Moment *moment, const char *id, bool is_strict)
{
    MusterContext context = match_looking_context(moment->outcome);
    Found agent = world_find(moment->outcome->world, get_entity(moment->agent));
    const char *started = find_event(moment, MUSTER_EVENT_ACTION);
    bool may_plan = find_event(moment, MUSTER_EVENT_PLAN);
    bool is_busy = false;
    bool could_be_busy = false;
    MusterBuilder *list = muster_builder_new_list();

    /* An expectation's plan is that of the innermost brain that has one. */
    for (uint32_t i = agent.table ? table_count_brains(agent.table) : 0; i-- > 0;) {
        const BrainColumns *columns = table_get_brain(agent.table, i);
        MusterDoing doing = brain_get_doing(&context, columns, agent.row);

        if (doing.activity == MUSTER_NONE) {
            could_be_busy |= brain_is_running(columns, agent.row);
            continue;
        }

        const Activity *activity = &columns->brain->activities[doing.activity];
        bool is_state = activity->refers == MUSTER_REFERS_STATE;

        if (may_plan && doing.plan_length > 0)
            expect(moment, list, id, "plan", dup_plan(columns->brain, &doing), is_strict);
        else
            expect(moment, list, id, is_state ? "state" : "doing",
                   muster_value_new_string(activity->name), is_strict || !is_state);
        may_plan &= doing.plan_length == 0;
        is_busy |= !is_state;
    }

    /* An action that took no time has left the agent idle, and is expected all the same. */
    if (!is_busy && started)
        expect(moment, list, id, "action", muster_value_new_string(started), true);
    else if (!is_busy && could_be_busy)
        expect(moment, list, id, "idle", muster_value_new_bool(true), true);
    return muster_builder_finish(list);
}

/* Names the match's map as the ground. If the match is itself a scenario, that scenario's map or
 * size is used. */
static void put_ground(const Moment *moment, MusterBuilder *scenario)
{
    const MusterValue *running = scenario_of_match(moment->match);
    const char *map = muster_value_get_string(muster_value_get_member(running, "map"),
                                              running ? "" : moment->match->world->map->id);

    if (*map)
        muster_builder_put(scenario, "map", muster_value_new_string(map));
    else
        muster_builder_put(scenario, "size",
                           muster_value_ref(muster_value_get_member(running, "size")));
    put_members(moment->shapes, muster_value_get_member(running, "shapes"));
}

static void put_past(const Moment *moment, MusterBuilder *scenario)
{
    const World *world = moment->match->world;
    const Actor *actors = (const Actor *)(void *)moment->actors->data;
    MusterBuilder *cooldowns = muster_builder_new_list();
    MusterBuilder *messages = muster_builder_new_list();

    for (guint i = 0; i < moment->cast_size; i++)
        start_state_add_cooldowns(world, actors[i].found, actors[i].id, cooldowns);

    for (size_t i = 0; i < world->messages->count; i++) {
        const Message *message = &store_items(Message, world->messages)[i];
        const Actor *sender = find_actor(moment->actors, moment->cast_size, message->sender);

        if (sender || message_reaches(world, message, actors[0].found, MUSTER_RELATION_ANY))
            start_state_add_message(world, message, sender ? sender->id : NULL, messages);
    }
    muster_builder_put(scenario, "cooldowns", finish_unless_empty(cooldowns));
    muster_builder_put(scenario, "messages", finish_unless_empty(messages));
}

static MusterValue *dup_cast_scenario(Moment *moment, bool starts_in_state)
{
    MusterBuilder *scenario = muster_builder_new_map();
    MusterBuilder *entities = muster_builder_new_map();
    g_autofree char *description =
        g_strdup_printf(_("What “%s” decided at tick %u of a match."),
                        moment->agent.table->archetype->id, muster_match_get_tick(moment->match));

    moment->shapes = muster_builder_new_map();
    put_ground(moment, scenario);
    for (guint i = 0; i < moment->cast_size; i++) {
        const Actor *actor = &g_array_index(moment->actors, Actor, i);

        muster_builder_put(entities, actor->id, dup_placement(moment, actor));
    }

    muster_builder_put(scenario, "description", muster_value_new_string(description));
    muster_builder_put(scenario, "entities", muster_builder_finish(entities));
    muster_builder_put(scenario, "set", dup_overrides(moment, starts_in_state));
    muster_builder_put(scenario, "shapes", finish_unless_empty(g_steal_pointer(&moment->shapes)));
    put_past(moment, scenario);
    muster_builder_put(scenario, "expect",
                       dup_expectations(moment, g_array_index(moment->actors, Actor, 0).id, false));
    return muster_builder_finish(scenario);
}

/* Those of the running scenario that are still to come, counted from this moment. */
static MusterValue *dup_commands(const Moment *moment, const MusterValue *running)
{
    const MusterValue *commands = muster_value_get_member(running, "commands");
    uint32_t now = muster_match_get_tick(moment->match);
    MusterBuilder *later = muster_builder_new_list();

    for (size_t i = 0; i < muster_value_get_count(commands); i++) {
        const MusterValue *command = muster_value_get_item(commands, i);
        uint32_t tick = scenario_get_command_tick(moment->match, command);
        g_autoptr(MusterValue) at = start_state_new_seconds(moment->match->world, tick - now);

        if (tick >= now)
            muster_builder_add(later, muster_value_with_member(command, "at", at));
    }
    return finish_unless_empty(later);
}

/* The id under which the agent was placed. One that was not gets a placement to stand for it. */
static char *dup_id(const Moment *moment, MusterBuilder *entities)
{
    const World *world = moment->match->world;
    const Table *table = moment->agent.table;
    MusterList placements = world->map->placements;
    char *id = NULL;

    for (uint32_t i = 0; i < placements.count; i++) {
        const char *each = placements.names[i];

        if (muster_entity_equal(muster_match_find_entity(moment->match, each),
                                get_entity(moment->agent)))
            return g_strdup(each);
    }

    for (uint32_t number = 1;
         !id || names_find(&(Names){placements.names, placements.count}, id) != MUSTER_NONE ||
         !muster_entity_is_none(muster_match_find_entity(moment->match, id));
         number++) {
        g_free(id);
        id = g_strdup_printf("%s_%u", table->archetype->id, number);
    }

    MusterBuilder *placement = muster_builder_new_map();

    muster_builder_put(placement, "archetype", muster_value_new_string(table->archetype->id));
    muster_builder_put(placement, "at", place_new(table->positions[moment->agent.row]));
    muster_builder_put(entities, id, muster_builder_finish(placement));
    saved_state_name_entity(moment->match, get_entity(moment->agent), id);
    return id;
}

static MusterValue *dup_whole_scenario(const Moment *moment)
{
    static const char *const kept[] = {"map",  "size", "map_entities", "rules",
                                       "bots", "set",  "shapes",       "triggers"};
    const MusterValue *running = scenario_of_match(moment->match);
    MusterBuilder *scenario = muster_builder_new_map();
    MusterBuilder *entities = muster_builder_new_map();
    g_autofree char *description =
        g_strdup_printf(_("What “%s” decided at tick %u of a match, from its whole saved state."),
                        moment->agent.table->archetype->id, muster_match_get_tick(moment->match));

    put_members(entities, muster_value_get_member(running, "entities"));

    g_autofree char *id = dup_id(moment, entities);

    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        muster_builder_put(scenario, kept[i],
                           muster_value_ref(muster_value_get_member(running, kept[i])));
    if (!running) {
        muster_builder_put(scenario, "map", muster_value_new_string(moment->match->world->map->id));
        muster_builder_put(scenario, "map_entities", muster_value_new_bool(true));
        muster_builder_put(scenario, "rules", muster_value_new_bool(true));
    }
    muster_builder_put(scenario, "description", muster_value_new_string(description));
    muster_builder_put(scenario, "entities", finish_unless_empty(entities));
    muster_builder_put(scenario, "commands", dup_commands(moment, running));
    muster_builder_put(scenario, "expect", dup_expectations(moment, id, true));
    muster_builder_put(scenario, "saved", saved_state_dup(moment->match));
    return muster_builder_finish(scenario);
}

static bool is_repeated_by(const Moment *moment, const MusterValue *scenario)
{
    g_autoptr(MusterScenarioResult) result =
        scenario_run(moment->match->content, scenario, NULL, NULL);

    return result && result->ok;
}

static MusterValue *dup_readable_scenario(Moment *moment)
{
    const guint cast_sizes[] = {count_near(moment), moment->actors->len};
    bool has_states = moment->agent.table->archetype->machine_count > 0;

    for (int starts_in_state = 0; starts_in_state <= has_states; starts_in_state++) {
        for (size_t i = 0; i <= (cast_sizes[1] > cast_sizes[0]); i++) {
            moment->cast_size = cast_sizes[i];

            g_autoptr(MusterValue) scenario = dup_cast_scenario(moment, starts_in_state);

            if (is_repeated_by(moment, scenario))
                return g_steal_pointer(&scenario);
        }
    }
    return NULL;
}

/* A cast stands on the map as it is authored, and has its archetypes' bodies. */
static bool has_changed_terrain(const Moment *moment)
{
    g_autoptr(MusterValue) changed_map = tiles_dup_map(moment->match->world);

    for (guint i = 0; i < moment->actors->len; i++) {
        Found found = g_array_index(moment->actors, Actor, i).found;

        if (found.table->flags[found.row] & ENTITY_BODY_FLAGS)
            return true;
    }
    return changed_map;
}

MusterValue *muster_match_dup_scenario(MusterMatch *match, MusterEntity entity, bool *passes)
{
    g_autoptr(MusterMatch) start = prospect_fork(match);
    Found agent = start ? world_find(start->world, entity) : (Found){0};

    *passes = false;
    if (!agent.table || table_count_brains(agent.table) == 0 ||
        muster_match_get_outcome(start) != MUSTER_OUTCOME_RUNNING)
        return NULL;

    prospect_reconsider(start, entity);

    g_autoptr(MusterMatch) outcome = prospect_fork(start);

    muster_match_step(outcome);
    if (!world_find(outcome->world, entity).table)
        return NULL;

    g_autoptr(GArray) actors = list_actors(start->world, agent);
    Moment moment = {start, agent, outcome, actors};
    MusterValue *scenario = has_changed_terrain(&moment) ? NULL : dup_readable_scenario(&moment);

    *passes = scenario;
    if (!scenario) {
        scenario = dup_whole_scenario(&moment);
        *passes = is_repeated_by(&moment, scenario);
    }
    return scenario;
}
