/* Warns of nodes that hold nothing, and of children that no agent can come to. For that it works
 * out, from the leaves up, whether each node may succeed and whether it may fail. */
#include "builder.h"

#include <string.h>

static void warn(const Builder *builder, const char *id, const char *path, const char *message)
{
    if (!builder->is_off)
        brains->report(builder->linker, false, id, path, message);
}

/* What is written and wrong has an error of its own. */
static bool is_written(const Builder *builder, const char *path)
{
    return brains->compile(builder->linker, NULL, path, NULL, NULL);
}

static const char *read_step_text(MusterLinker *linker, const char *list, uint32_t index,
                                  const char *key)
{
    static const MusterSetting text_setting = {.type = MUSTER_SETTING_STRING};
    const char *text = "";

    brains->compile(linker, &text_setting,
                    brains->join(linker, brains->join_index(linker, list, index), key), NULL,
                    (void *)&text);
    return text;
}

const char *find_step_id(MusterLinker *linker, const char *list, uint32_t index)
{
    return read_step_text(linker, list, index, "use");
}

static bool step_is_sure(MusterLinker *linker, const char *list, uint32_t index)
{
    static const char *const sure[] = {"core.wait", "core.drive", "core.send",
                                       "core.text", "core.sound", "core.visual"};
    const char *id = find_step_id(linker, list, index);

    for (size_t i = 0; i < sizeof sure / sizeof *sure; i++) {
        if (strcmp(id, sure[i]) == 0)
            return !*read_step_text(linker, list, index, "target");
    }
    return false;
}

static void check_do(const Builder *builder, Node *node)
{
    const char *path = brains->join(builder->linker, node->path, "do");
    uint32_t count = ((const Do *)node->settings)->steps.count;

    if (count == 0)
        warn(builder, "empty-node", node->path,
             MUSTER_TEXT("It has no steps, so it succeeds at once."));

    node->may_fail = count == 0;
    for (uint32_t i = 0; i < count; i++)
        node->may_fail |= !step_is_sure(builder->linker, path, i);
}

/* A parameter that is constant in one call says nothing about the subtree. */
static bool is_never(const Frame *frame, const MusterFormula *formula)
{
    float value;

    return frame->scope.parameter_count == 0 && formula && brains->is_constant(formula, &value) &&
           !(value > 0 || value < 0);
}

static void check_random(const Builder *builder, const Frame *frame, const Node *node)
{
    const WeightedChild *children = ((const Composite *)node->settings)->children.items;

    for (uint32_t i = 0; i < node->child_count; i++) {
        if (is_never(frame, children[i].weight))
            warn(builder, "unreachable-node", node->children[i]->path,
                 MUSTER_TEXT("It is never chosen, as its weight is 0."));
    }
}

/* A sequence goes on after a success, and a selector after a failure. */
static void check_order(const Builder *builder, Node *node)
{
    bool is_sequence = node->info == &sequence_node;
    bool goes_on = true;
    bool may_stop = false;

    for (uint32_t i = 0; i < node->child_count && goes_on; i++) {
        const Node *child = node->children[i];

        goes_on = is_sequence ? child->may_succeed : child->may_fail;
        may_stop |= is_sequence ? child->may_fail : child->may_succeed;
        if (!goes_on && i + 1 < node->child_count)
            warn(builder, "unreachable-node", node->children[i + 1]->path,
                 is_sequence ? MUSTER_TEXT("It never runs, as the node before it never succeeds.")
                             : MUSTER_TEXT("It never runs, as the node before it never fails."));
    }
    node->may_succeed = is_sequence ? goes_on : may_stop;
    node->may_fail = is_sequence ? may_stop : goes_on;
}

static void judge_parallel(Node *node)
{
    Until until = ((const Parallel *)node->settings)->until;
    bool needs_all = until != UNTIL_ANY;

    node->may_succeed = needs_all;
    node->may_fail = !needs_all;
    for (uint32_t i = 0; i < (until == UNTIL_FIRST ? 1 : node->child_count); i++) {
        const Node *child = node->children[i];

        node->may_succeed = needs_all ? node->may_succeed && child->may_succeed
                                      : node->may_succeed || child->may_succeed;
        node->may_fail =
            needs_all ? node->may_fail || child->may_fail : node->may_fail && child->may_fail;
    }
}

/* A node of a plugin may do either, whatever its children do. */
static void judge_decorator(Node *node)
{
    const MusterTreeNodeInfo *info = node->info;
    const Node *child = node->children[0];
    const Repeat *repeat = node->settings;

    if (info == &invert_node) {
        node->may_succeed = child->may_fail;
        node->may_fail = child->may_succeed;
    } else if (info == &succeed_node) {
        node->may_succeed = child->may_succeed || child->may_fail;
        node->may_fail = false;
    } else if (info == &repeat_node) {
        node->may_succeed = repeat->times;
        node->may_fail = child->may_fail && !repeat->despite_failure;
    } else if (info == &retry_node) {
        node->may_succeed = child->may_succeed;
        node->may_fail = repeat->times;
    } else if (info == &subtree_node || info == &leave_node) {
        node->may_succeed = child->may_succeed;
        node->may_fail = child->may_fail;
    } else if (node_is_gate(node) || info == &claim_node || info == &limit_node) {
        node->may_succeed = child->may_succeed;
    }
}

static void check_gate(const Builder *builder, const Frame *frame, Node *node)
{
    const Guard *guard =
        node->info == &guard_node || node->info == &condition_node ? node->settings : NULL;

    if (guard && !guard->when && guard->leave.count == 0 &&
        !is_written(builder, brains->join(builder->linker, node->path, "when")))
        warn(builder, "empty-node", node->path,
             MUSTER_TEXT("It has no condition, so it always holds."));
    if (guard && is_never(frame, guard->when))
        node->may_succeed = false;
    if (guard && is_never(frame, guard->when) && node->child_count > 0)
        warn(builder, "unreachable-node", node->path,
             MUSTER_TEXT("Its child never runs, as its condition never holds."));
    if (node->info == &take_node &&
        !is_written(builder, brains->join(builder->linker, node->path, "target")))
        warn(builder, "empty-node", node->path,
             MUSTER_TEXT("It has no target to take, so it always fails."));
}

/* A subtree that is only tried may yet be called within a `take`. A call's arguments are checked
 * where they are read. */
static void check_targetless(const Builder *builder, const Frame *frame, const Node *node)
{
    MusterLinker *linker = builder->linker;

    if (builder->is_off || frame->scope.is_trial || find_take(node))
        return;

    for (const MusterSetting *each = node->info->settings; each && each->name; each++) {
        const void *member = (const char *)node->settings + each->offset;

        if (each->size > 0 &&
            (each->type == MUSTER_SETTING_FORMULA || each->type == MUSTER_SETTING_TARGET))
            brains->expect_no_target(linker, *(const MusterFormula *const *)member,
                                     brains->join(linker, node->path, each->name));
    }
    for (uint32_t i = 0; node->info == &random_node && i < node->child_count; i++) {
        const WeightedChild *children = ((const Composite *)node->settings)->children.items;

        brains->expect_no_target(linker, children[i].weight,
                                 brains->join(linker, node->children[i]->path, "weight"));
    }
}

static bool has_a_list_of_children(const Node *node)
{
    for (const MusterSetting *each = node->info->settings; each && each->name; each++) {
        if (each->type == MUSTER_SETTING_LIST && holds_nodes(each))
            return true;
    }
    return false;
}

/* What is empty or missing has its own warning, and is taken to be able to do either. */
void check_node(const Builder *builder, const Frame *frame, Node *node)
{
    const Node *parent = node->parent;

    node->may_succeed = node->may_fail = true;
    if (node->info == &gap_node && parent && parent->info != &subtree_node &&
        !is_written(builder, node->path))
        warn(builder, "empty-node",
             parent->info == &leave_node ? parent->parent->path : parent->path,
             MUSTER_TEXT("It has no child. Add the node that it is to run."));

    if (node->info == &do_node)
        check_do(builder, node);
    else if (node->child_count == 0 && has_a_list_of_children(node))
        warn(builder, "empty-node", node->path,
             MUSTER_TEXT("It has no children, so it does nothing."));
    else if (node->info == &sequence_node || node->info == &selector_node)
        check_order(builder, node);
    else if (node->info == &random_node)
        check_random(builder, frame, node);
    else if (node->info == &parallel_node)
        judge_parallel(node);
    else if (node->child_count == 1)
        judge_decorator(node);
    check_gate(builder, frame, node);
    check_targetless(builder, frame, node);
}
