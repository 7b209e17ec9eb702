/* Subtrees. Each call compiles the subtree again, with its parameters standing for the arguments.
 */
#include "builder.h"

#include <string.h>

static const MusterSetting subtree_fields[] = {
    {.name = "parameters",
     .type = MUSTER_SETTING_MAP,
     .element = PARAMETER_VALUE,
     .flags = MUSTER_SETTING_SCOPED,
     .label = MUSTER_TEXT("Parameters"),
     .help = MUSTER_TEXT("Names for its formulas, each with its default: a number, or a target "
                         "such as “none”")},
    {.name = "root", MUSTER_TREE_CHILD, .size = sizeof(MusterTreeChild)},
    {0},
};

const MusterSetting subtree_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = MUSTER_TEXT("Subtree"),
    .fields = subtree_fields,
    .size = sizeof(MusterTreeChild),
};

static const MusterSetting call_settings[] = {
    {.name = "subtree",
     .type = MUSTER_SETTING_STRING,
     .refers = MUSTER_REFERS_CUSTOM,
     .family = SUBTREE_NAMES,
     .label = MUSTER_TEXT("Subtree"),
     .help = MUSTER_TEXT("The one to run. Without it, the root of the other brain."),
     MUSTER_AT(Call, subtree)},
    {.name = "brain",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_BRAIN,
     .label = MUSTER_TEXT("From brain"),
     .help = MUSTER_TEXT("The brain that has the subtree, if not this one. Its sensors come too."),
     MUSTER_AT(Call, brain)},
    {.name = "with",
     .type = MUSTER_SETTING_MAP,
     .element = PARAMETER_VALUE,
     .label = MUSTER_TEXT("With"),
     .help = MUSTER_TEXT("What its parameters stand for here, in place of their defaults"),
     MUSTER_AT(Call, arguments)},
    {0},
};

static void run_call(const MusterTreeCall *call, MusterTreeTurn *turns)
{
    for (uint32_t i = 0; i < call->agents.count; i++)
        turn_pass_on(&turns[i]);
}

const MusterTreeNodeInfo subtree_node = {
    .size = sizeof(MusterTreeNodeInfo),
    .id = "subtree",
    .label = MUSTER_TEXT("Subtree"),
    .help = MUSTER_TEXT("Runs a subtree of this brain or of another"),
    NODE_SETTINGS(Call, call_settings),
    .run = run_call,
};

/* Fills in the frame's path, and its parameters with their defaults. */
static MusterParameter *open_subtree(MusterLinker *linker, const char *subtree, Frame *frame)
{
    const char *path = brains->join(linker, subtree, "parameters");
    MusterList defaults = {0};

    brains->compile(linker, &subtree_fields[0], path, &frame->scope, &defaults);

    MusterParameter *parameters =
        brains->alloc(linker, (defaults.count + 1) * sizeof(MusterParameter));

    for (uint32_t i = 0; i < defaults.count; i++)
        parameters[i] =
            (MusterParameter){defaults.names[i], ((const MusterFormula *const *)defaults.items)[i],
                              brains->join(linker, path, defaults.names[i])};
    frame->path = brains->join(linker, subtree, "root");
    frame->scope.parameters = parameters;
    frame->scope.parameter_count = defaults.count;
    return parameters;
}

static void pass_arguments(MusterLinker *linker, const Node *node, const char *subtree,
                           MusterParameter *parameters)
{
    MusterList arguments = ((const Call *)node->settings)->arguments;
    const char *declared = brains->join(linker, subtree, "parameters");
    const char *with = brains->join(linker, node->path, "with");

    for (uint32_t i = 0; i < arguments.count; i++) {
        const MusterFormula *formula = ((const MusterFormula *const *)arguments.items)[i];
        uint32_t index =
            brains->find_key(linker, declared, brains->join(linker, with, arguments.names[i]), true,
                             MUSTER_TEXT("is not a parameter of the subtree."));

        if (index != MUSTER_NONE && formula)
            parameters[index].formula = formula;
    }
}

/* Returns false if there is nothing to run. */
static bool open_call(Builder *builder, const Node *node, Frame *frame)
{
    MusterLinker *linker = builder->linker;
    const Call *call = node->settings;

    if (call->brain != MUSTER_NONE)
        frame->document =
            brains->join(linker, "brains", brains->name(linker, MUSTER_REFERS_BRAIN, call->brain));
    if (!*call->subtree && call->brain == MUSTER_NONE) {
        brains->report(linker, true, "unknown-name", brains->join(linker, node->path, "subtree"),
                       MUSTER_TEXT("A subtree or a brain must be chosen here."));
        return false;
    }

    const char *subtrees = brains->join(linker, frame->document, "subtrees");
    const char *subtree =
        *call->subtree ? brains->join(linker, subtrees, call->subtree) : frame->document;

    if (*call->subtree) {
        uint32_t index = brains->find_key(
            linker, subtrees, brains->join(linker, node->path, "subtree"), false,
            call->brain == MUSTER_NONE ? MUSTER_TEXT("is not a subtree of this brain.")
                                       : MUSTER_TEXT("is not a subtree of that brain."));

        if (index == MUSTER_NONE)
            return false;
        if (strcmp(frame->document, linker->path) == 0)
            builder->is_called[index] = true;
    }
    pass_arguments(linker, node, subtree, open_subtree(linker, subtree, frame));
    return true;
}

static bool is_within_itself(const Frame *frame)
{
    for (const Frame *outer = frame->caller; outer; outer = outer->caller) {
        if (strcmp(outer->path, frame->path) == 0)
            return true;
    }
    return false;
}

void build_call(Builder *builder, const Frame *caller, Node *node)
{
    MusterLinker *linker = builder->linker;
    Frame frame = {caller, node->path, caller->document, {.is_trial = caller->scope.is_trial}};
    MusterTreeChild *root = brains->alloc(linker, sizeof(MusterTreeChild));

    if (!open_call(builder, node, &frame)) {
        frame.path = node->path;
    } else if (is_within_itself(&frame)) {
        brains->report(linker, true, "subtree-runs-itself", node->path,
                       MUSTER_TEXT("The subtree would run within itself."));
    } else if (!brains->compile(linker, &root_setting, frame.path, &frame.scope, root)) {
        brains->report(linker, !*((const Call *)node->settings)->subtree, "empty-node", node->path,
                       *((const Call *)node->settings)->subtree
                           ? MUSTER_TEXT("The subtree has no node, so it does nothing.")
                           : MUSTER_TEXT("That brain has no root. Choose one of its subtrees, or "
                                         "run it with the step “Run a brain”."));
    }
    build_node(builder, &frame, node, root, frame.path);
}

void try_uncalled_subtrees(Builder *builder)
{
    MusterLinker *linker = builder->linker;
    const char *subtrees = brains->join(linker, linker->path, "subtrees");

    for (uint32_t i = 0; i < builder->subtrees.count; i++) {
        if (builder->is_called[i])
            continue;

        Frame frame = {.document = linker->path, .scope.is_trial = true};
        MusterTreeChild root = {0};

        builder->node_count = 0;
        builder->is_too_large = false;
        open_subtree(linker, brains->join(linker, subtrees, builder->subtrees.names[i]), &frame);
        if (brains->compile(linker, &root_setting, frame.path, &frame.scope, &root))
            build_node(builder, &frame, NULL, &root, frame.path);
    }
}
