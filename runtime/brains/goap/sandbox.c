#include "brains/goap/sandbox.h"

#define TARGET_PREFIX "target."

/* Where an assumption starts when nothing in the project suggests better. */
static const float USUAL_DISTANCE = 5;

static const Brain *find_brain(const Archetype *archetype, const char *id)
{
    for (uint32_t i = 0; i < archetype->brain_count; i++) {
        if (g_str_equal(archetype->brains[i]->id, id) && brain_as_goap(archetype->brains[i]))
            return archetype->brains[i];
    }
    return NULL;
}

GStrv muster_sandbox_list_archetypes(const MusterContent *content, const char *brain)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_ARCHETYPE].count; i++) {
        if (find_brain(&content->archetypes[i], brain))
            g_strv_builder_add(names, content->archetypes[i].id);
    }
    return g_strv_builder_end(names);
}

static bool is_made_by_plans(const MusterSandbox *sandbox, uint32_t sensor)
{
    for (uint32_t i = 0; i < sandbox->brain->actions.count; i++) {
        const Action *action = &list_items(Action, sandbox->brain->actions)[i];

        if (action->target_sensor == sensor && action->maker_count > 0)
            return true;
    }
    return false;
}

/* Something is in sight, nothing has been heard or made, and others are like the agent itself. */
static MusterSandboxInput describe_read(const MusterSandbox *sandbox, const MusterFormula *read)
{
    const Archetype *archetype = sandbox->archetype;
    uint32_t own_stat;

    switch (read->operation) {
    case OP_STAT:
        return (MusterSandboxInput){.is_stat = true,
                                    .initial = archetype->stats[read->index].initial};
    case OP_STAT_OF:
        own_stat = archetype->stat_index[read->index];
        return (MusterSandboxInput){
            .initial = own_stat == MUSTER_NONE ? 0 : archetype->stats[own_stat].initial};
    case OP_SENSOR_COUNT:
        return (MusterSandboxInput){.kind = MUSTER_SANDBOX_COUNT,
                                    .initial =
                                        archetype->sensors[read->index].message == MUSTER_NONE &&
                                        !is_made_by_plans(sandbox, read->index)};
    case OP_CONSTANT:
        return (MusterSandboxInput){.initial = read->constant};
    case OP_COUNT:
        return (MusterSandboxInput){.kind = MUSTER_SANDBOX_COUNT};
    case OP_SENSOR_DISTANCE:
    case OP_DISTANCE:
        return (MusterSandboxInput){.initial = USUAL_DISTANCE};
    case OP_SAME_TARGET:
    case OP_STATE_DONE:
    case OP_STATE_FAILED:
    case OP_IN_STATE:
    case OP_EXISTS:
    case OP_VISIBLE:
    case OP_INSIDE:
        return (MusterSandboxInput){.kind = MUSTER_SANDBOX_TRUTH};
    default:
        return (MusterSandboxInput){0};
    }
}

static const MusterFormula *ensure_input(MusterSandbox *sandbox, const char *name,
                                         const MusterFormula *read)
{
    guint place = 0;
    for (; place < sandbox->inputs->len; place++) {
        SandboxInput *input = sandbox->inputs->pdata[place];
        int order = strcmp(input->shown.name, name);
        if (order == 0)
            return &input->node;
        if (order > 0)
            break;
    }

    SandboxInput *input = arena_array(sandbox->arena, SandboxInput, 1);
    input->shown = describe_read(sandbox, read);
    input->shown.name = arena_strdup(sandbox->arena, name);
    input->node = (MusterFormula){.operation = OP_CONSTANT, .constant = input->shown.initial};

    g_ptr_array_insert(sandbox->inputs, (int)place, input);
    return &input->node;
}

static char *dup_input_name(const MusterFormula *read, const MusterFormula *target)
{
    g_autofree char *text = g_strndup(read->text, read->length);
    if (!target || !g_str_has_prefix(text, TARGET_PREFIX))
        return g_steal_pointer(&text);

    return g_strdup_printf("%.*s.%s", (int)target->length, target->text,
                           text + strlen(TARGET_PREFIX));
}

/* A term that is written as `read` is, and has the value of a node that many share. */
static const MusterFormula *stand_for(MusterSandbox *sandbox, const MusterFormula *read,
                                      const MusterFormula *shared)
{
    MusterFormula term = {.operation = OP_FACT,
                          .operand_count = 1,
                          .operands = {shared},
                          .text = read->text,
                          .length = read->length};

    return arena_copy(sandbox->arena, &term, sizeof term);
}

static const MusterFormula *ensure_count(MusterSandbox *sandbox, uint32_t sensor)
{
    g_autofree char *name = g_strconcat(sandbox->archetype->sensors[sensor].name, ".count", NULL);

    return ensure_input(sandbox, name, &(MusterFormula){OP_SENSOR_COUNT, .index = sensor});
}

/* One input then says both that there is no target, and that a fact about it is false. */
static const MusterFormula *copy_existence(MusterSandbox *sandbox, uint32_t sensor)
{
    static const MusterFormula zero = {.operation = OP_CONSTANT};
    MusterFormula test = {OP_GREATER, .operand_count = 2,
                          .operands = {ensure_count(sandbox, sensor), &zero}};

    return arena_copy(sandbox->arena, &test, sizeof test);
}

/* Only numbers are copied: whatever takes a target is an input as a whole. */
static const MusterFormula *copy_formula(MusterSandbox *sandbox, const MusterFormula *node,
                                         const MusterFormula *target)
{
    if (!node || node->operation == OP_CONSTANT)
        return node;
    if (node->operation == OP_FACT)
        return stand_for(sandbox, node, &sandbox->facts[node->index].node);

    if (node->operation == OP_EXISTS && node->operands[0]->operation == OP_SENSOR_NEAREST &&
        is_made_by_plans(sandbox, node->operands[0]->index))
        return stand_for(sandbox, node, copy_existence(sandbox, node->operands[0]->index));
    if (node->operation >= OP_SAME_TARGET) {
        g_autofree char *name = dup_input_name(node, target);
        return stand_for(sandbox, node, ensure_input(sandbox, name, node));
    }

    MusterFormula *copy = arena_copy(sandbox->arena, node, sizeof *node);
    for (uint32_t i = 0; i < node->operand_count; i++)
        copy->operands[i] = copy_formula(sandbox, node->operands[i], target);
    return copy;
}

static void copy_facts(MusterSandbox *sandbox)
{
    static const MusterFormula zero = {.operation = OP_CONSTANT};
    const GoapBrain *brain = sandbox->brain;

    sandbox->facts = arena_array(sandbox->arena, SandboxFact, brain->fact_count);
    for (uint32_t i = 0; i < brain->fact_count; i++) {
        SandboxFact *fact = &sandbox->facts[i];
        const MusterFormula *formula = copy_formula(sandbox, brain->fact_formulas[i], NULL);

        fact->node = (MusterFormula){
            .operation = OP_IF,
            .operand_count = 3,
            .operands = {&fact->is_assumed, &fact->assumed, formula ? formula : &zero},
        };
    }
}

static const Map *get_map(const MusterSandbox *sandbox)
{
    const MusterContent *content = sandbox->content;

    return content->names[MUSTER_REFERS_MAP].count > 0
               ? &content->maps[content->project.default_map == MUSTER_NONE
                                    ? 0
                                    : content->project.default_map]
               : NULL;
}

/* Where the project's default map has the agent, or with `target` the nearest such to `near`. */
static MusterVec2 find_on_map(const MusterSandbox *sandbox, const MusterFormula *target,
                              MusterVec2 near)
{
    const Map *map = get_map(sandbox);
    const Sensor *sensor = target && target->operation == OP_SENSOR_NEAREST
                               ? &sandbox->archetype->sensors[target->index]
                               : NULL;
    MusterVec2 found = near;
    float least = INFINITY;

    for (uint32_t i = 0; map && i < map->placements.count; i++) {
        const Placement *placed = &list_items(Placement, map->placements)[i];
        const Archetype *archetype = &sandbox->content->archetypes[placed->archetype];

        if (!target && archetype == sandbox->archetype)
            return placed->at;
        if (sensor && archetype != sandbox->archetype &&
            archetype_passes(archetype, &sensor->filter) &&
            muster_distance(near, placed->at) < least) {
            least = muster_distance(near, placed->at);
            found = placed->at;
        }
    }
    for (uint32_t i = 0; map && target && target->operation == OP_PLACE && i < map->place_count;
         i++) {
        const Place *place = &map->places[i];

        if (place->number == target->index)
            return place->placement == MUSTER_NONE
                       ? muster_scale(muster_add(place->low, place->high), 0.5f)
                       : list_items(Placement, map->placements)[place->placement].at;
    }
    return found;
}

/* The inputs for where a target is, or with NULL for where the agent is. */
static void ensure_site(MusterSandbox *sandbox, const MusterFormula *target,
                        const MusterFormula **site)
{
    MusterVec2 at = find_on_map(sandbox, target, find_on_map(sandbox, NULL, muster_vec2(0, 0)));

    for (int i = 0; i < 2; i++) {
        g_autofree char *name = g_strdup_printf("%.*s.%c", target ? (int)target->length : -1,
                                                target ? target->text : "self", "xy"[i]);

        site[i] = ensure_input(sandbox, name, &(MusterFormula){.constant = i == 0 ? at.x : at.y});
    }
}

static void copy_action(MusterSandbox *sandbox, const Action *action, SandboxAction *copy)
{
    copy->cost = copy_formula(sandbox, action->cost, action->target);
    copy->when = copy_formula(sandbox, action->when, action->target);
    if (sandbox->travel_cost && action_travels(action))
        ensure_site(sandbox, action->target, copy->site);

    if (action->target_sensor != MUSTER_NONE) {
        copy->target_count = ensure_count(sandbox, action->target_sensor);
    } else if (action->maker_count > 0) {
        g_autofree char *name = g_strndup(action->target->text, action->target->length);

        copy->target_count = ensure_input(sandbox, name, &(MusterFormula){OP_EXISTS});
    }
}

MusterSandbox *muster_sandbox_new(const MusterContent *content, const char *brain_id,
                                  const char *archetype)
{
    uint32_t number = muster_content_find_name(content, MUSTER_REFERS_ARCHETYPE, archetype);
    const Brain *linked =
        number == MUSTER_NONE ? NULL : find_brain(&content->archetypes[number], brain_id);
    if (!linked)
        return NULL;

    const GoapBrain *brain = brain_as_goap(linked);
    MusterSandbox *sandbox = g_new0(MusterSandbox, 1);
    sandbox->arena = arena_new();
    sandbox->content = muster_content_ref(content);
    sandbox->archetype = &content->archetypes[number];
    sandbox->linked = linked;
    sandbox->brain = brain;
    sandbox->inputs = g_ptr_array_new();
    sandbox->planner = muster_planner_new();

    copy_facts(sandbox);
    sandbox->travel_cost = copy_formula(sandbox, brain->travel_cost, NULL);
    if (sandbox->travel_cost)
        ensure_site(sandbox, NULL, sandbox->start);

    sandbox->actions = arena_array(sandbox->arena, SandboxAction, brain->actions.count);
    for (uint32_t i = 0; i < brain->actions.count; i++)
        copy_action(sandbox, &list_items(Action, brain->actions)[i], &sandbox->actions[i]);

    sandbox->priorities = arena_array(sandbox->arena, const MusterFormula *, brain->goals.count);
    for (uint32_t i = 0; i < brain->goals.count; i++)
        sandbox->priorities[i] =
            copy_formula(sandbox, list_items(Goal, brain->goals)[i].priority, NULL);
    return sandbox;
}

void muster_sandbox_free(MusterSandbox *sandbox)
{
    node_unref(sandbox->explanation);
    muster_planner_free(sandbox->planner);
    g_ptr_array_unref(sandbox->inputs);
    muster_content_unref(sandbox->content);
    arena_free(sandbox->arena);
    g_free(sandbox);
}

void muster_sandbox_assume(MusterSandbox *sandbox, const char *name, float value)
{
    for (guint i = 0; i < sandbox->inputs->len; i++) {
        SandboxInput *input = sandbox->inputs->pdata[i];
        if (g_str_equal(input->shown.name, name))
            input->node.constant = value;
    }

    for (uint32_t i = 0; i < sandbox->brain->named_fact_count; i++) {
        if (g_str_equal(sandbox->brain->facts[i].name, name)) {
            sandbox->facts[i].is_assumed.constant = 1;
            sandbox->facts[i].assumed.constant = value;
        }
    }
}

static bool contains(const MusterFormula *formula, const MusterFormula *node)
{
    for (uint32_t i = 0; formula && i < formula->operand_count; i++) {
        if (contains(formula->operands[i], node))
            return true;
    }
    return formula == node;
}

bool muster_sandbox_cost_reads(const MusterSandbox *sandbox, uint32_t action, uint32_t input)
{
    const SandboxInput *found = sandbox->inputs->pdata[input];
    return contains(sandbox->actions[action].cost, &found->node);
}
