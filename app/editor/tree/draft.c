#include "editor/tree/draft.h"

#include "editor/state/settings.h"
#include "project/edit/edit.h"

Draft draft_begin(EditorState *state, const char *brain)
{
    const MusterSource *source = editor_state_get_source(state);

    return (Draft){muster_source_get_catalog(source), brain,
                   muster_value_ref(muster_source_get_merged(source))};
}

void draft_clear(Draft *draft)
{
    g_clear_pointer(&draft->tree, muster_value_unref);
}

static const MusterValue *get(const Draft *draft, const char *path)
{
    return muster_value_get(draft->tree, path);
}

/* Takes the value, and keeps the old one if there is none. */
static void replace(MusterValue **kept, MusterValue *value)
{
    if (value) {
        muster_value_unref(*kept);
        *kept = value;
    }
}

static void set(Draft *draft, const char *path, const MusterValue *value)
{
    replace(&draft->tree, muster_value_set(draft->tree, path, value, NULL));
}

static const MusterSetting *find_setting(const Draft *draft, const char *path)
{
    const MusterSetting *setting = muster_catalog_get_root(draft->catalog);
    const MusterValue *value = draft->tree;
    g_auto(GStrv) keys = muster_path_split(path);

    for (char **key = keys; setting && *key; key++) {
        setting = muster_setting_get_member(draft->catalog, setting, value, *key);
        value = muster_value_get_member(value, *key);
    }
    return setting;
}

static bool is_in_a_list(const Draft *draft, const char *path)
{
    g_autofree char *parent = muster_path_dup_parent(path);

    return muster_value_get_type(get(draft, parent)) == MUSTER_VALUE_LIST;
}

static size_t get_index(const char *path)
{
    return g_ascii_strtoull(strrchr(path, '.') + 1, NULL, 10);
}

/* A place may give its node further settings, as a random choice gives it a weight. */
static bool is_of_the_place(const Draft *draft, const MusterSetting *place, const char *key)
{
    g_autofree char *root = muster_path_join(draft->brain, "root");

    return muster_setting_get_member(draft->catalog, place, NULL, key) &&
           !muster_setting_get_member(draft->catalog, find_setting(draft, root), NULL, key);
}

/* The node without the settings of other places. What is unknown to all of them stays. */
static MusterValue *dup_fitted(const Draft *draft, const MusterSetting *place,
                               const MusterValue *node)
{
    MusterValue *fitted = muster_value_ref(node);
    const MusterKind *kind;

    for (size_t i = 0; (kind = muster_catalog_get_kind(draft->catalog, place->family, i)); i++) {
        const MusterSetting *slot = kind_find_slot(kind);
        const MusterSetting *other = slot && slot->element ? slot->element : slot;

        for (const MusterSetting *each = other ? other->fields : NULL; each && each->name; each++) {
            if (!muster_setting_get_member(draft->catalog, place, node, each->name) &&
                muster_value_get_member(fitted, each->name))
                replace(&fitted, muster_value_with_member(fitted, each->name, NULL));
        }
    }
    return fitted;
}

static char *insert(Draft *draft, const char *list, size_t index, const MusterValue *node)
{
    g_autoptr(MusterValue) fitted = dup_fitted(draft, find_setting(draft, list)->element, node);
    g_autoptr(MusterValue) empty = muster_value_new_list();
    char *path = muster_path_join_index(list, index);

    if (muster_value_get_type(get(draft, list)) != MUSTER_VALUE_LIST)
        set(draft, list, empty);
    replace(&draft->tree, muster_value_insert(draft->tree, path, fitted, NULL));
    return path;
}

static char *put_within(Draft *draft, const char *holder, bool is_first, const MusterValue *node)
{
    const MusterSetting *field =
        nodes_find_slot(draft->catalog, find_setting(draft, holder), get(draft, holder));
    if (!field)
        return draft_put(draft, holder, WHERE_AFTER, node);

    g_autofree char *slot = muster_path_join(holder, field->name);
    const MusterValue *present = get(draft, slot);

    if (field->type == MUSTER_SETTING_LIST)
        return insert(draft, slot, is_first ? 0 : muster_value_get_count(present), node);
    if (muster_value_get_type(present) != MUSTER_VALUE_MAP) {
        g_autoptr(MusterValue) fitted = dup_fitted(draft, field, node);

        set(draft, slot, fitted);
        return g_steal_pointer(&slot);
    }

    const MusterSetting *inner = nodes_find_slot(draft->catalog, field, present);

    if (inner && inner->type == MUSTER_SETTING_LIST)
        return put_within(draft, slot, is_first, node);
    return draft_put(draft, slot, is_first ? WHERE_BEFORE : WHERE_AFTER, node);
}

char *draft_put(Draft *draft, const char *anchor, Where where, const MusterValue *node)
{
    if (where == WHERE_FIRST_WITHIN || where == WHERE_LAST_WITHIN)
        return put_within(draft, anchor, where == WHERE_FIRST_WITHIN, node);

    if (is_in_a_list(draft, anchor)) {
        g_autofree char *list = muster_path_dup_parent(anchor);
        return insert(draft, list, get_index(anchor) + (where == WHERE_AFTER), node);
    }

    g_autoptr(MusterValue) sequence =
        setting_dup_initial(draft->catalog, find_setting(draft, anchor), "sequence");

    draft_wrap(draft, anchor, sequence);
    return put_within(draft, anchor, where == WHERE_BEFORE, node);
}

static void remove_node(Draft *draft, const char *path)
{
    g_autofree char *parent = muster_path_dup_parent(path);
    bool is_last_item =
        is_in_a_list(draft, path) && muster_value_get_count(get(draft, parent)) == 1;

    replace(&draft->tree, muster_value_remove(draft->tree, is_last_item ? parent : path));
}

/* While paths shift, a node is known by a number under a key that no setting has. */
#define MARK_KEY "marked in the draft"

static void set_member(Draft *draft, const char *path, const char *key, const MusterValue *member)
{
    g_autoptr(MusterValue) node = muster_value_with_member(get(draft, path), key, member);

    set(draft, path, node);
}

static void mark(Draft *draft, const char *path, size_t number)
{
    g_autoptr(MusterValue) value = muster_value_new_number((double)number);

    set_member(draft, path, MARK_KEY, value);
}

static char *find_mark(const MusterValue *value, const char *path, size_t number)
{
    char *found = NULL;

    if (muster_value_get_number(muster_value_get_member(value, MARK_KEY), -1) == (double)number)
        return g_strdup(path);

    for (size_t i = 0; !found && i < muster_value_get_count(value); i++) {
        const char *key = muster_value_get_key(value, i);
        g_autofree char *inner =
            key ? muster_path_join(path, key) : muster_path_join_index(path, i);

        found = find_mark(muster_value_get_item(value, i), inner, number);
    }
    return found;
}

static char *take_mark(Draft *draft, size_t number)
{
    char *path = find_mark(get(draft, draft->brain), draft->brain, number);

    set_member(draft, path, MARK_KEY, NULL);
    return path;
}

/* A second node may move the first into a new sequence, so their paths are only known at the end.
 */
GStrv draft_put_all(Draft *draft, const char *anchor, Where where, const MusterValue *nodes)
{
    size_t count = muster_value_get_count(nodes);
    GStrv paths = g_new0(char *, count + 1);
    g_autofree char *latest = g_strdup(anchor);

    for (size_t i = 0; i < count; i++) {
        g_autofree char *before = latest;

        latest =
            draft_put(draft, before, i == 0 ? where : WHERE_AFTER, muster_value_get_item(nodes, i));
        mark(draft, latest, i);
    }
    for (size_t i = 0; i < count; i++)
        paths[i] = take_mark(draft, i);
    return paths;
}

MusterValue *draft_dup_nodes(const Draft *draft, const char *const *paths)
{
    MusterBuilder *nodes = muster_builder_new_list();

    for (; *paths; paths++)
        muster_builder_add(nodes, muster_value_ref(get(draft, *paths)));
    return muster_builder_finish(nodes);
}

void draft_remove(Draft *draft, const char *const *paths)
{
    for (guint i = g_strv_length((char **)paths); i-- > 0;)
        remove_node(draft, paths[i]);
}

GStrv draft_move(Draft *draft, const char *const *paths, const char *anchor, Where where)
{
    g_autoptr(MusterValue) nodes = draft_dup_nodes(draft, paths);

    mark(draft, anchor, 0);
    draft_remove(draft, paths);

    g_autofree char *shifted = take_mark(draft, 0);

    return draft_put_all(draft, shifted, where, nodes);
}

void draft_switch(Draft *draft, const char *path, bool is_enabled)
{
    g_autoptr(MusterValue) no = muster_value_new_bool(false);

    set_member(draft, path, ENABLED_KEY, is_enabled ? NULL : no);
}

void draft_replace(Draft *draft, const char *path, const MusterValue *other)
{
    const MusterSetting *place = find_setting(draft, path);
    const MusterValue *node = get(draft, path);
    g_autoptr(MusterValue) fitted = dup_fitted(draft, place, other);

    for (size_t i = 0; muster_value_get_key(node, i); i++) {
        const char *key = muster_value_get_key(node, i);

        if (is_of_the_place(draft, place, key))
            replace(&fitted, muster_value_with_member(fitted, key, muster_value_get_item(node, i)));
    }
    set(draft, path, fitted);
}

/* The node as it would be at the root. */
static MusterValue *dup_plain(const Draft *draft, const char *path)
{
    g_autofree char *root = muster_path_join(draft->brain, "root");

    return dup_fitted(draft, find_setting(draft, root), get(draft, path));
}

void draft_wrap(Draft *draft, const char *path, const MusterValue *wrapper)
{
    g_autoptr(MusterValue) node = dup_plain(draft, path);

    draft_replace(draft, path, wrapper);
    g_free(put_within(draft, path, true, node));
}

void draft_unwrap(Draft *draft, const char *path)
{
    g_autoptr(MusterValue) node = muster_value_ref(get(draft, path));
    g_autoptr(GPtrArray) children =
        nodes_list_children(draft->catalog, find_setting(draft, path), node);
    g_autofree char *latest = g_strdup(path);

    if (children->len > 0)
        draft_replace(draft, path, children->pdata[0]);
    for (guint i = 1; i < children->len; i++) {
        g_autofree char *anchor = latest;
        latest = draft_put(draft, anchor, WHERE_AFTER, children->pdata[i]);
    }
}

void draft_extract(Draft *draft, const char *path, const char *name)
{
    g_autofree char *subtrees = muster_path_join(draft->brain, "subtrees");
    g_autofree char *subtree = muster_path_join(subtrees, name);
    g_autofree char *root = muster_path_join(subtree, "root");
    g_autoptr(MusterValue) node = dup_plain(draft, path);
    g_autoptr(MusterValue) id = muster_value_new_string(name);
    g_autoptr(MusterValue) blank =
        setting_dup_initial(draft->catalog, find_setting(draft, path), "subtree");
    g_autoptr(MusterValue) call = muster_value_with_member(blank, "subtree", id);

    draft_replace(draft, path, call);
    set(draft, root, node);
}

MusterValue *node_dup_with_children(const MusterSource *source, const char *path,
                                    const MusterValue *changed)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    g_autofree char *brain = muster_document_dup_path(catalog, path);
    g_auto(Draft) draft = {catalog, brain, muster_value_ref(muster_source_get_merged(source))};
    const MusterSetting *setting = find_setting(&draft, path);
    g_autoptr(GPtrArray) children = nodes_list_children(
        catalog, setting, muster_value_get(muster_source_get_merged(source), path));
    g_autoptr(GPtrArray) fields = muster_setting_list_fields(catalog, setting, changed);

    if (children->len > 0 && !nodes_find_slot(catalog, setting, changed))
        return NULL;

    set(&draft, path, changed);
    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];
        g_autofree char *slot = muster_path_join(path, field->name);

        if (setting_holds_nodes(field))
            set(&draft, slot, NULL);
    }

    /* One child of a decorator may itself be a list, into which the others must not go. */
    const MusterSetting *slot = nodes_find_slot(catalog, setting, get(&draft, path));
    g_autofree char *latest = NULL;

    for (guint i = 0; i < children->len; i++) {
        g_autofree char *anchor = latest;
        bool needs_sequence = i > 0 && nodes_find_slot(catalog, setting, get(&draft, path)) == slot;

        latest = needs_sequence ? draft_put(&draft, anchor, WHERE_AFTER, children->pdata[i])
                                : put_within(&draft, path, false, children->pdata[i]);
    }
    return muster_value_ref(get(&draft, path));
}

/* Whether any text within the value has the name as a word. */
static bool mentions(const MusterValue *value, const GRegex *word)
{
    for (size_t i = 0; i < muster_value_get_count(value); i++) {
        if (mentions(muster_value_get_item(value, i), word))
            return true;
    }
    return g_regex_match(word, muster_value_get_string(value, ""), 0, NULL);
}

void draft_bring_along(Draft *draft, const MusterValue *node, const MusterValue *origin)
{
    static const char *const sections[] = {"sensors", "subtrees"};

    for (size_t section = 0; section < G_N_ELEMENTS(sections); section++) {
        const MusterValue *entries = muster_value_get_member(origin, sections[section]);
        g_autofree char *map = muster_path_join(draft->brain, sections[section]);

        for (size_t i = 0; muster_value_get_key(entries, i); i++) {
            g_autofree char *path = muster_path_join(map, muster_value_get_key(entries, i));
            g_autofree char *name = g_regex_escape_string(muster_value_get_key(entries, i), -1);
            g_autofree char *pattern = g_strdup_printf("(?<![\\w.])%s(?!\\w)", name);
            g_autoptr(GRegex) word = g_regex_new(pattern, 0, 0, NULL);

            if (!get(draft, path) && word && mentions(node, word)) {
                set(draft, path, muster_value_get_item(entries, i));
                draft_bring_along(draft, muster_value_get_item(entries, i), origin);
            }
        }
    }
}

/* What a document has to say so that it holds `wanted` where it inherits `base`. NULL for nothing.
 */
static MusterValue *dup_override(const MusterValue *base, const MusterValue *wanted)
{
    if (muster_value_equal(base, wanted))
        return NULL;
    if (!wanted)
        return muster_value_new_null();
    if (muster_value_get_type(base) != MUSTER_VALUE_MAP ||
        muster_value_get_type(wanted) != MUSTER_VALUE_MAP ||
        !muster_value_equal(muster_value_get_member(base, NODE_KEY),
                            muster_value_get_member(wanted, NODE_KEY)))
        return muster_value_ref(wanted);

    MusterBuilder *override = muster_builder_new_map();

    for (int side = 0; side < 2; side++) {
        const char *key;

        for (size_t i = 0; (key = muster_value_get_key(side ? base : wanted, i)); i++)
            muster_builder_put(override, key,
                               dup_override(muster_value_get_member(base, key),
                                            muster_value_get_member(wanted, key)));
    }
    return muster_builder_finish(override);
}

static bool use_kinds(const MusterVisit *visit, void *state)
{
    if (visit->setting && visit->setting->type == MUSTER_SETTING_VARIANT)
        editor_state_use_kind(state, muster_setting_get_kind(
                                         muster_source_get_catalog(editor_state_get_source(state)),
                                         visit->setting, visit->value));
    return true;
}

bool draft_commit(const Draft *draft, EditorState *state, const char *label)
{
    MusterProject *project = editor_state_get_project(state);
    const MusterSource *source = editor_state_get_source(state);
    const MusterValue *before = muster_value_get(muster_source_get_merged(source), draft->brain);
    const MusterValue *after = get(draft, draft->brain);
    g_autoptr(MusterValue) written =
        muster_value_ref(muster_value_get(muster_source_get_tree(source), draft->brain));
    const MusterValue *base = muster_value_get_member(
        muster_value_get_member(muster_source_get_merged(source), "brains"),
        muster_value_get_string(muster_value_get_member(written, "extend"), ""));
    static const char *const keys[] = {"root", "subtrees", "sensors"};

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const MusterValue *wanted = muster_value_get_member(after, keys[i]);
        g_autoptr(MusterValue) override =
            dup_override(muster_value_get_member(base, keys[i]), wanted);

        if (!muster_value_equal(wanted, muster_value_get_member(before, keys[i])))
            replace(&written, muster_value_with_member(written, keys[i], override));
    }

    muster_project_begin_gesture(project, label);
    bool is_accepted = muster_project_set(project, draft->brain, written);
    if (is_accepted)
        muster_setting_walk(draft->catalog, find_setting(draft, draft->brain), after, draft->brain,
                            use_kinds, state);
    muster_project_end_gesture(project);
    return is_accepted;
}
