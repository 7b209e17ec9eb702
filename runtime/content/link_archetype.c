/* Links an archetype: first its names, and then all that is compiled against them. */
#include "base/hash.h"
#include "content/link_query.h"
#include "content/settings.h"

#include <muster/tools/blocking.h>

#define DEFAULT_SPEED 3
#define MAX_FOOTPRINT 64

/* The documents that make up an archetype. Any of them may be missing. */
typedef struct Parts {
    const char *path;
    const char *profile;
} Parts;

static const MusterValue *get_part(const Scope *scope, const char *path, const char *rest)
{
    return path ? compiler_get(scope->compiler, path, rest) : NULL;
}

/* For each of the project's names, its index among `own`. */
static const uint32_t *index_names(Arena *arena, const Names *all, const Names *own)
{
    uint32_t *indices = arena_array(arena, uint32_t, all->count);

    for (uint32_t i = 0; i < all->count; i++)
        indices[i] = names_find(own, all->names[i]);
    return indices;
}

static void name_stats_and_vars(Scope *scope, const Parts *parts)
{
    Archetype *archetype = scope->archetype;
    Arena *arena = scope->compiler->arena;
    const Names *all = scope->compiler->content->names;
    const char *kind = muster_value_get_string(get_part(scope, parts->path, "body.kind"), "");
    bool is_node = *muster_value_get_string(get_part(scope, parts->path, "resource.kind"), "");
    const char *amount = compiler_get_project_name(scope->compiler, "amount_stat");
    const char *owner = compiler_get_project_name(scope->compiler, "owner_var");
    g_autoptr(GPtrArray) stats = g_ptr_array_new();
    g_autoptr(GPtrArray) vars = g_ptr_array_new();

    append_keys(get_part(scope, parts->path, "stats"), stats);
    if (is_node)
        g_ptr_array_add(stats, (void *)amount);
    append_keys(get_part(scope, parts->path, "vars"), vars);
    if (g_str_equal(kind, "projectile"))
        g_ptr_array_add(vars, (void *)owner);

    archetype->stat_names = scope->is_stand_in ? all[MUSTER_REFERS_STAT] : names_new(arena, stats);
    archetype->stat_count = archetype->stat_names.count;
    archetype->stat_index = index_names(arena, &all[MUSTER_REFERS_STAT], &archetype->stat_names);
    archetype->var_names = scope->is_stand_in ? all[MUSTER_REFERS_VAR] : names_new(arena, vars);
    archetype->var_count = archetype->var_names.count;
    archetype->var_index = index_names(arena, &all[MUSTER_REFERS_VAR], &archetype->var_names);
    archetype->amount_stat = is_node ? names_find(&archetype->stat_names, amount) : MUSTER_NONE;
    archetype->owner_var = names_find(&archetype->var_names, owner);
}

static GPtrArray *list_sensor_owners(const Archetype *archetype, const Parts *parts)
{
    GPtrArray *owners = g_ptr_array_new();

    if (parts->path)
        g_ptr_array_add(owners, (void *)parts->path);
    for (uint32_t i = 0; i < archetype->brain_count; i++)
        g_ptr_array_add(owners, (void *)archetype->brains[i]->path);
    if (parts->profile)
        g_ptr_array_add(owners, (void *)parts->profile);
    return owners;
}

/* Whether a sensor of this name would hide a fact, a place or a field. */
static bool is_taken(const Scope *scope, const char *name)
{
    const Names *all = scope->compiler->content->names;

    for (uint32_t i = 0; i < scope->archetype->brain_count; i++) {
        if (names_find(&scope->archetype->brains[i]->facts->names, name) != MUSTER_NONE)
            return true;
    }
    return names_find(&all[MUSTER_REFERS_PLACE], name) != MUSTER_NONE ||
           names_find(&all[MUSTER_REFERS_FIELD], name) != MUSTER_NONE;
}

/* A stand-in has every archetype's sensors as it has their stats, since a mode may give its brain
 * or profile to any of them. */
static void name_borrowed_sensors(const Scope *scope, GPtrArray *sensors)
{
    const MusterContent *content = scope->compiler->content;

    for (uint32_t i = 0; i < content->archetype_count; i++) {
        const Names *names = &content->archetypes[i].sensor_names;

        for (uint32_t each = 0; each < names->count; each++) {
            if (!is_taken(scope, names->names[each]))
                g_ptr_array_add(sensors, (void *)names->names[each]);
        }
    }
}

/* Its formulas stay those of the lender, and are neither checked again nor run. */
static void borrow_sensor(const MusterContent *content, Sensor *sensor, const char *name)
{
    for (uint32_t i = 0; !sensor->path && i < content->archetype_count; i++) {
        uint32_t index = names_find(&content->archetypes[i].sensor_names, name);

        if (index != MUSTER_NONE)
            *sensor = content->archetypes[i].sensors[index];
    }
}

static void name_sensors(Scope *scope, const Parts *parts)
{
    Arena *arena = scope->compiler->arena;
    g_autoptr(GPtrArray) owners = list_sensor_owners(scope->archetype, parts);
    g_autoptr(GPtrArray) sensors = g_ptr_array_new();

    for (guint i = 0; i < owners->len; i++)
        append_keys(get_part(scope, owners->pdata[i], "sensors"), sensors);
    if (scope->is_stand_in)
        name_borrowed_sensors(scope, sensors);

    scope->archetype->sensor_names = names_new(arena, sensors);
}

/* Documents may repeat a sensor, so that each makes sense alone, but they must agree on it. */
static void link_sensor(Scope *scope, Sensor *sensor, const char *name, const GPtrArray *owners)
{
    Compiler *compiler = scope->compiler;
    const char *first = NULL;

    for (guint i = 0; i < owners->len; i++) {
        const char *path = compiler_path(
            compiler, compiler_path(compiler, owners->pdata[i], "sensors", NULL), name, NULL);
        const MusterValue *value = muster_value_get(compiler->tree, path);

        if (value && !first) {
            bind_setting(scope, &sensor_setting, value, path, sensor);
            first = path;
        } else if (value && !muster_value_equal(value, muster_value_get(compiler->tree, first))) {
            compiler_error(compiler, "sensor-differs", path,
                           _("The archetype “%s” also has this sensor from %s, where it differs."),
                           scope->archetype->id, first);
        }

        /* A repeat is not used, but the names in its formulas have to follow a rename. */
        if (value && first != path && compiler->formula_names)
            bind_setting(scope, &sensor_setting, value, path, NULL);
    }

    sensor->name = name;
    sensor->path = first;
    if (first)
        link_query(scope, sensor);
}

static void link_sensors(Scope *scope, const Parts *parts)
{
    Archetype *archetype = scope->archetype;
    Sensor *sensors = arena_array(scope->compiler->arena, Sensor, archetype->sensor_names.count);
    g_autoptr(GPtrArray) owners = list_sensor_owners(scope->archetype, parts);

    archetype->sensors = sensors;
    archetype->sensor_count = archetype->sensor_names.count;
    for (uint32_t i = 0; i < archetype->sensor_count; i++)
        link_sensor(scope, &sensors[i], archetype->sensor_names.names[i], owners);
    check_sensors(scope);
    for (uint32_t i = 0; scope->is_stand_in && i < archetype->sensor_count; i++)
        borrow_sensor(scope->compiler->content, &sensors[i], archetype->sensor_names.names[i]);
}

/* The index of one of the archetype's own stats, which is named at `path`. */
static uint32_t require_stat(Scope *scope, const char *name, const char *path)
{
    uint32_t index = names_find(&scope->archetype->stat_names, name);

    if (index == MUSTER_NONE && names_find(&scope->names.all_stats, name) != MUSTER_NONE)
        compiler_error(scope->compiler, "missing-stat", path,
                       _("The archetype “%s” has no stat “%s”."), scope->archetype->id, name);
    return index;
}

static void link_stats(Scope *scope, const Parts *parts)
{
    Archetype *archetype = scope->archetype;
    Stat *stats = arena_array(scope->compiler->arena, Stat, archetype->stat_count);
    const MusterValue *values = get_part(scope, parts->path, "stats");

    archetype->stats = stats;
    for (uint32_t i = 0; i < archetype->stat_count; i++) {
        const char *name = archetype->stat_names.names[i];

        stats[i].name = name;
        stats[i].number = names_find(&scope->names.all_stats, name);
        bind_setting(scope, &stat_value_setting, muster_value_get_member(values, name), "",
                     &stats[i].initial);
        if (i == archetype->amount_stat)
            stats[i].initial = archetype->resource.amount;
    }

    for (uint32_t i = 0; i < archetype->ranges.count; i++) {
        const char *name = archetype->ranges.names[i];
        const char *ranges = compiler_path(scope->compiler, parts->path, "ranges", NULL);
        uint32_t index =
            require_stat(scope, name, compiler_path(scope->compiler, ranges, name, NULL));

        if (index != MUSTER_NONE)
            stats[index].range = list_items(StatRange, archetype->ranges)[i];
    }
}

static void link_vitals(Scope *scope, const Parts *parts)
{
    Archetype *archetype = scope->archetype;
    const MusterValue *names = get_part(scope, parts->path, "vitals");
    size_t count = muster_value_get_count(names);
    uint32_t *vitals = arena_array(scope->compiler->arena, uint32_t, MAX(count, 1));

    archetype->vitals = vitals;
    for (size_t i = 0; i < count; i++) {
        const char *name = muster_value_get_string(muster_value_get_item(names, i), "");
        uint32_t index =
            require_stat(scope, name, compiler_path(scope->compiler, parts->path, "vitals", NULL));

        if (index != MUSTER_NONE)
            vitals[archetype->vital_count++] = index;
    }

    if (count == 0) {
        vitals[0] = names_find(&archetype->stat_names,
                               compiler_get_project_name(scope->compiler, "life_stat"));
        archetype->vital_count = vitals[0] != MUSTER_NONE;
    }
}

static void link_vars(Scope *scope)
{
    Archetype *archetype = scope->archetype;
    Var *vars = arena_array(scope->compiler->arena, Var, archetype->var_count);
    Names written = {archetype->var_starts.names, archetype->var_starts.count};

    archetype->vars = vars;
    for (uint32_t i = 0; i < archetype->var_count; i++) {
        uint32_t index = names_find(&written, archetype->var_names.names[i]);

        vars[i].name = archetype->var_names.names[i];
        if (index != MUSTER_NONE)
            vars[i].initial = ((const MusterFormula *const *)archetype->var_starts.items)[index];
    }
}

static void link_tags(Scope *scope, const Parts *parts)
{
    const Names *all = &scope->names.tags;
    const MusterValue *tags = get_part(scope, parts->path, "tags");
    bool *has_tag = arena_array(scope->compiler->arena, bool, all->count);

    for (size_t i = 0; i <= muster_value_get_count(tags); i++) {
        const MusterValue *tag = i > 0 ? muster_value_get_item(tags, i - 1) : NULL;
        uint32_t number = names_find(all, muster_value_get_string(tag, scope->archetype->id));

        if (number != MUSTER_NONE)
            has_tag[number] = true;
    }
    scope->archetype->has_tag = has_tag;
}

static void link_body(Scope *scope, const Parts *parts)
{
    Body *body = &scope->archetype->body;
    MusterVec2 size = body->footprint;
    bool has_footprint = size.x != 0 || size.y != 0;

    if (has_footprint &&
        !(muster_min(size.x, size.y) > 0 && muster_max(size.x, size.y) <= MAX_FOOTPRINT))
        compiler_error(scope->compiler, "bad-footprint",
                       compiler_path(scope->compiler, parts->path, "body", "footprint"),
                       _("Both sides of a footprint are above 0 and at most %d."), MAX_FOOTPRINT);
    if (body->kind != BODY_STATIC)
        body->footprint = muster_vec2(0, 0);

    if (body->kind == BODY_STATIC)
        body->cover =
            muster_archetype_get_footprint(muster_value_get(scope->compiler->tree, parts->path));
    if (body->kind == BODY_STATIC && body->is_solid)
        body->footprint = body->cover;

    if (!body->speed) {
        const char *stat = compiler_get_project_name(scope->compiler, "speed_stat");
        g_autofree char *quoted = g_strdup_printf("'%s'", stat);
        bool has_stat = names_find(&scope->names.stats, stat) != MUSTER_NONE;
        g_autoptr(MusterValue) speed =
            has_stat ? muster_value_new_string(quoted) : muster_value_new_number(DEFAULT_SPEED);

        body->speed = bind_formula(scope, speed, FORMULA_NUMBER, "");
    }
}

/* NULL if no state of the machine lists the behaviour. */
static const bool *list_states_with(Scope *scope, const Brain *machine, uint32_t behaviour)
{
    bool *is_on = NULL;

    for (uint32_t i = 0; i < machine->activity_count; i++) {
        const Activity *state = &machine->activities[i];

        for (uint32_t each = 0; each < state->steering.count; each++) {
            if (list_items(uint32_t, state->steering)[each] != behaviour)
                continue;
            if (!is_on)
                is_on = arena_array(scope->compiler->arena, bool, machine->state_names.count);
            is_on[state->state] = true;
        }
    }
    return is_on;
}

static void link_behaviour(Scope *scope, Behaviour *behaviour, const char *name)
{
    const Archetype *archetype = scope->archetype;
    uint32_t number = names_find(&scope->compiler->content->names[MUSTER_REFERS_BEHAVIOUR], name);

    for (uint32_t i = 0; i < archetype->machine_count; i++) {
        const bool *is_on = list_states_with(scope, archetype->machines[i], number);

        if (is_on && behaviour->on_in_state) {
            compiler_error(scope->compiler, "behaviour-has-two-brains",
                           archetype->machines[i]->path,
                           _("States of the brain “%s” switch the behaviour “%s” too. Only one "
                             "brain of an archetype can."),
                           archetype->machines[behaviour->machine]->id, name);
        } else if (is_on) {
            behaviour->on_in_state = is_on;
            behaviour->machine = i;
        }
    }
}

static void link_profile(Scope *scope, const char *path)
{
    const Profile *profile = bind_path(scope, &profile_setting, path);

    for (uint32_t i = 0; i < profile->behaviours.count; i++)
        link_behaviour(scope, &list_edit(Behaviour, profile->behaviours)[i],
                       profile->behaviours.names[i]);
    scope->archetype->profile = profile;
}

static bool reads_only_stats(const MusterFormula *formula)
{
    for (uint32_t i = 0; i < formula->operand_count; i++) {
        if (!reads_only_stats(formula->operands[i]))
            return false;
    }
    return formula->operation < OP_FIRST_READ || formula->operation == OP_STAT ||
           formula->operation == OP_TEAM_STAT;
}

static void check_capacity(Scope *scope, const Parts *parts)
{
    const MusterFormula *capacity = scope->archetype->capacity;
    const char *path = compiler_path(scope->compiler, parts->path, "capacity", NULL);

    if (!reads_only_stats(capacity))
        compiler_error(scope->compiler, "bad-capacity", path,
                       _("A capacity can read only the entity's own stats and those of teams."));
    else if (capacity->operation == OP_CONSTANT && !(capacity->constant >= 1))
        compiler_warning(scope->compiler, "bad-capacity", path,
                         _("A target always takes one agent at least."));
}

static void bind_own_settings(Scope *scope, const Parts *parts)
{
    Compiler *compiler = scope->compiler;

    bind_document(scope, &archetype_setting, parts->path, scope->archetype);
    link_stats(scope, parts);
    link_vitals(scope, parts);
    link_vars(scope);
    link_tags(scope, parts);
    link_body(scope, parts);
    if (scope->archetype->capacity)
        check_capacity(scope, parts);
    if (parts->path) {
        link_triggers(scope, scope->archetype->triggers,
                      compiler_path(compiler, parts->path, "triggers", NULL), "own");
        scope->archetype->blocks = bind_blocks(scope, FAMILY_ARCHETYPE, parts->path);
    }
}

static void link_parts(Scope *scope, const Parts *parts)
{
    Compiler *compiler = scope->compiler;
    Archetype *archetype = scope->archetype;
    g_autoptr(GArray) lists = g_array_new(false, true, sizeof(StepList));

    name_stats_and_vars(scope, parts);
    name_sensors(scope, parts);
    scope->names = scope_names_of(compiler->content, archetype);
    scope->lists = g_array_set_size(lists, 1);

    for (uint32_t i = 0; i < archetype->brain_count; i++) {
        const char *path = archetype->brains[i]->path;

        archetype->brain_hash = hash_add(archetype->brain_hash,
                                         muster_value_hash(muster_value_get(compiler->tree, path)));
    }

    scope_leave_brain(scope);
    link_sensors(scope, parts);
    bind_own_settings(scope, parts);
    link_brains(scope);

    /* A brain that is only named has not been checked. */
    for (uint32_t i = 0; i < archetype->running_brain_count; i++)
        g_hash_table_add(compiler->used, (void *)archetype->running_brains[i]->path);
    if (parts->profile) {
        g_hash_table_add(compiler->used, (void *)parts->profile);
        link_profile(scope, parts->profile);
    }

    archetype->list_count = lists->len;
    archetype->lists = arena_copy(compiler->arena, lists->data, lists->len * sizeof(StepList));
}

static void link_named(Scope *scope, const char *path, const char *brain, const char *profile)
{
    Compiler *compiler = scope->compiler;
    Parts parts = {.path = path};

    if (brain)
        list_brains(compiler, scope->archetype, brain);
    if (profile &&
        muster_value_get_member(muster_value_get_member(compiler->tree, "steering"), profile))
        parts.profile = compiler_path(compiler, "steering", profile, NULL);
    link_parts(scope, &parts);
}

/* A sprite that joins up shows one pose for each set of its four sides. */
static void check_joins(Compiler *compiler, const char *path)
{
    const int needed = 1 << 4;
    int poses = (int)muster_value_get_number(compiler_get(compiler, path, "sprite.poses"), 1);

    if (*muster_value_get_string(compiler_get(compiler, path, "sprite.joins"), "") &&
        poses < needed)
        compiler_warning(
            compiler, "joins-lack-poses", compiler_path(compiler, path, "sprite", "joins"),
            _("To join up, a sprite needs %d poses, and this one has %d. Its last pose "
              "stands in for the rest."),
            needed, poses);
}

void link_archetype(Compiler *compiler, Archetype *archetype, const char *id)
{
    Scope scope = {.compiler = compiler, .archetype = archetype};
    const char *path = compiler_path(compiler, "archetypes", id, NULL);

    archetype->id = id;
    check_joins(compiler, path);
    link_named(&scope, path, muster_value_get_string(compiler_get(compiler, path, "brain"), NULL),
               muster_value_get_string(compiler_get(compiler, path, "steering"), NULL));
}

void link_director(Compiler *compiler, Archetype *director)
{
    Scope scope = {.compiler = compiler, .archetype = director};

    director->id = "";
    link_named(&scope, NULL, NULL, NULL);
}

void check_unused(Compiler *compiler, const char *brain, const char *profile)
{
    Archetype *stand_in = arena_array(compiler->arena, Archetype, 1);
    Scope scope = {.compiler = compiler, .archetype = stand_in, .is_stand_in = true};

    stand_in->id = "";
    link_named(&scope, NULL, brain, profile);
    g_ptr_array_add(compiler->stand_ins, stand_in);
}
