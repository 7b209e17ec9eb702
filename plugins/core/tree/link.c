/* Turns a brain's settings into nodes. A node's children are found by its descriptors, so that
 * plugins' nodes are linked like any other. */
#include "builder.h"

#include <string.h>

#define ROOT_ROW                                                                                   \
    .name = "root", .type = MUSTER_SETTING_VARIANT, .family = MUSTER_TREE_FAMILY,                  \
    .fields = muster_tree_shared_settings, .label = MUSTER_TEXT("Root"),                           \
    .help = MUSTER_TEXT("The first node. When it has ended, it starts again on the next tick.")

const MusterSetting root_setting = {ROOT_ROW, .size = sizeof(MusterTreeChild)};

const MusterSetting tree_settings[] = {
    {.name = "subtrees",
     .type = MUSTER_SETTING_MAP,
     .element = &subtree_setting,
     .refers = MUSTER_REFERS_CUSTOM,
     .family = SUBTREE_NAMES,
     .flags = MUSTER_SETTING_DECLARES | MUSTER_SETTING_LINKED | MUSTER_SETTING_SCOPED,
     .label = MUSTER_TEXT("Subtrees"),
     .help = MUSTER_TEXT("Branches that this brain and others can use in several places")},
    {ROOT_ROW, .flags = MUSTER_SETTING_HIDDEN, MUSTER_AT(Tree, written_root)},
    {0},
};

/* It stands where a child is missing, and succeeds. */
static void run_gap(const MusterTreeCall *call, MusterTreeTurn *turns)
{
    for (uint32_t i = 0; i < call->agents.count; i++)
        turn_end(&turns[i], true, 0);
}

const MusterTreeNodeInfo gap_node = {.size = sizeof(MusterTreeNodeInfo), .run = run_gap};

bool holds_nodes(const MusterSetting *setting)
{
    const MusterSetting *item = setting->type == MUSTER_SETTING_LIST ? setting->element : setting;

    return setting->size > 0 && item && item->type == MUSTER_SETTING_VARIANT && item->family &&
           strcmp(item->family, MUSTER_TREE_FAMILY) == 0 && item->size >= sizeof(MusterTreeChild);
}

static MusterList list_children(const void *settings, const MusterSetting *setting)
{
    const void *member = (const char *)settings + setting->offset;

    if (!holds_nodes(setting))
        return (MusterList){0};
    return setting->type == MUSTER_SETTING_LIST ? *(const MusterList *)member
                                                : (MusterList){.items = member, .count = 1};
}

static const MusterTreeChild *get_child(MusterList children, const MusterSetting *setting,
                                        uint32_t index)
{
    size_t stride = setting->type == MUSTER_SETTING_LIST ? setting->element->size : 0;

    return (const void *)((const char *)children.items + index * stride);
}

static uint32_t count_children(const Node *node)
{
    uint32_t count = 0;

    for (const MusterSetting *each = node->info->settings; each && each->name; each++)
        count += list_children(node->settings, each).count;
    return count;
}

/* A node whose children are all switched off has nothing left to do, and is off with them. */
static bool is_off(const MusterTreeChild *written)
{
    const MusterTreeNodeInfo *info = written->variant.kind;
    bool has_children = false;

    if (!info || !written->is_enabled)
        return info;

    for (const MusterSetting *each = info->settings; each && each->name; each++) {
        MusterList children = list_children(written->variant.settings, each);

        for (uint32_t i = 0; i < children.count; i++) {
            if (!is_off(get_child(children, each, i)))
                return false;
            has_children = true;
        }
    }
    return has_children;
}

static Advance find_advance(const MusterTreeNodeInfo *info)
{
    if (info == &do_node)
        return advance_do;
    if (info == &leave_node)
        return advance_leave;
    if (info == &claim_node)
        return advance_claim;
    return info == &parallel_node ? advance_parallel : advance_by_asking;
}

static uint32_t depth_of(const Node *node)
{
    return node ? 1 + depth_of(node->parent) : 0;
}

/* NULL once the tree is too large. */
static Node *add_node(Builder *builder, Node *parent, const MusterTreeNodeInfo *info,
                      const void *settings, const char *path)
{
    if (builder->node_count == TREE_MAX_NODES || depth_of(parent) == TREE_MAX_DEPTH)
        builder->is_too_large = true;
    if (builder->is_too_large)
        return NULL;

    Node *node = brains->alloc(builder->linker, sizeof(Node));

    *node = (Node){info, settings, find_advance(info), path, "", .parent = parent};
    node->index = (uint16_t)builder->node_count;
    node->children = brains->alloc(builder->linker, (count_children(node) + 1) * sizeof(Node *));
    builder->nodes[builder->node_count++] = node;
    if (parent)
        parent->children[parent->child_count++] = node;
    return node;
}

/* The node that holds the children: the node itself, or one that is put under it. */
static Node *add_holder(Builder *builder, Node *node)
{
    if (node->info == &guard_node && ((const Guard *)node->settings)->leave.count > 0)
        return add_node(builder, node, &leave_node, node->settings,
                        brains->join(builder->linker, node->path, "leave"));
    if (node->info == &take_node &&
        queries->reserves(builder->linker, ((const Take *)node->settings)->target,
                          brains->join(builder->linker, node->path, "target")))
        ((Take *)node->settings)->reserves = true;
    if (node->info == &take_node &&
        (((const Take *)node->settings)->reserves || ((const Take *)node->settings)->queues))
        return add_node(builder, node, &claim_node, node->settings, node->path);
    return node;
}

static void try_node(Builder *builder, const Frame *frame, const MusterTreeChild *written,
                     const char *path);

static void *copy(MusterLinker *linker, const void *from, size_t size)
{
    return memcpy(brains->alloc(linker, size), from, size);
}

/* The node's settings are left with only the children that are on, so that it numbers them as the
 * tree does. */
static void build_list(Builder *builder, const Frame *frame, Node *node, Node *holder,
                       const MusterSetting *setting, const char *path)
{
    MusterList written = list_children(node->settings, setting);
    size_t size = setting->element->size;
    char *kept = brains->alloc(builder->linker, written.count * size + 1);
    char *settings = copy(builder->linker, node->settings, node->info->settings_size);
    MusterList on = {.items = kept};

    for (uint32_t i = 0; i < written.count; i++) {
        const MusterTreeChild *child = get_child(written, setting, i);
        const char *place = brains->join_index(builder->linker, path, i);

        if (is_off(child) && !builder->is_off) {
            try_node(builder, frame, child, place);
        } else {
            memcpy(kept + size * on.count++, child, size);
            build_node(builder, frame, holder, child, place);
        }
    }
    memcpy(settings + setting->offset, &on, sizeof on);
    node->settings = settings;
}

static void build_children(Builder *builder, const Frame *frame, Node *node)
{
    Node *holder = add_holder(builder, node);

    for (const MusterSetting *each = node->info->settings; holder && each && each->name; each++) {
        if (!holds_nodes(each))
            continue;

        const char *path = brains->join(builder->linker, node->path, each->name);

        if (each->type == MUSTER_SETTING_LIST)
            build_list(builder, frame, node, holder, each, path);
        else
            build_node(builder, frame, holder,
                       (const void *)((const char *)node->settings + each->offset), path);
    }
    if (holder && holder != node && !builder->is_too_large)
        check_node(builder, frame, holder);
}

static void build_as(Builder *builder, const Frame *frame, Node *parent,
                     const MusterTreeChild *written, const char *path)
{
    const MusterTreeNodeInfo *info = written->variant.kind ? written->variant.kind : &gap_node;

    if (!info->run && find_advance(info) == advance_by_asking) {
        brains->report(builder->linker, true, "node-cannot-run", path,
                       MUSTER_TEXT("The plugin has given this node no “run”."));
        info = &gap_node;
    }

    Node *node = add_node(builder, parent, info, written->variant.settings, path);

    if (!node)
        return;

    node->name = written->name ? written->name : "";
    node->label = written->label;
    if (info == &subtree_node)
        build_call(builder, frame, node);
    else
        build_children(builder, frame, node);
    if (!builder->is_too_large)
        check_node(builder, frame, node);
}

/* What is switched off is built and dropped, so that renames still reach into it. */
static void try_node(Builder *builder, const Frame *frame, const MusterTreeChild *written,
                     const char *path)
{
    Builder aside = *builder;

    aside.is_off = true;
    build_as(&aside, frame, NULL, written, path);
    builder->is_too_large = aside.is_too_large;
}

void build_node(Builder *builder, const Frame *frame, Node *parent, const MusterTreeChild *written,
                const char *path)
{
    bool is_left_out = is_off(written) && !builder->is_off;

    if (is_left_out)
        try_node(builder, frame, written, path);
    build_as(builder, frame, parent, is_left_out ? &(MusterTreeChild){0} : written, path);
}

static MusterList list_subtrees(MusterLinker *linker)
{
    static const MusterSetting anything = {.type = MUSTER_SETTING_BAG};
    static const MusterSetting names = {.type = MUSTER_SETTING_MAP, .element = &anything};
    MusterList subtrees = {0};

    brains->compile(linker, &names, brains->join(linker, linker->path, "subtrees"), NULL,
                    &subtrees);
    return subtrees;
}

void tree_link(MusterLinker *linker, void *settings)
{
    Tree *tree = settings;
    Node *nodes[TREE_MAX_NODES];
    Builder builder = {linker, nodes, .subtrees = list_subtrees(linker)};
    Frame frame = {NULL, brains->join(linker, linker->path, "root"), linker->path};

    builder.is_called = brains->alloc(linker, builder.subtrees.count + 1);
    if (tree->written_root.variant.kind)
        build_node(&builder, &frame, NULL, &tree->written_root, frame.path);
    else if (builder.subtrees.count == 0)
        brains->report(linker, false, "empty-node", frame.path,
                       MUSTER_TEXT("The tree has no node, so it does nothing."));

    if (builder.is_too_large)
        brains->report(linker, true, "too-many", frame.path,
                       MUSTER_TEXT("With its subtrees written out, the tree has over 4,096 nodes "
                                   "or 96 levels."));
    else if (builder.node_count > 0)
        lay_out(&builder, tree);
    try_uncalled_subtrees(&builder);
}
