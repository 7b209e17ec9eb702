/* Building containers, and making changed copies of them. */
#include "document/value.h"

#include <glib/gi18n-lib.h>
#include <muster/diagnostic.h>

typedef struct Member {
    MusterValue *key; /* NULL in a list */
    MusterValue *item;
} Member;

struct MusterBuilder {
    MusterValueType type;
    GArray *members;
};

static void member_clear(void *data)
{
    Member *member = data;

    g_clear_pointer(&member->key, muster_value_unref);
    g_clear_pointer(&member->item, muster_value_unref);
}

static MusterBuilder *builder_new(MusterValueType type)
{
    MusterBuilder *builder = g_new(MusterBuilder, 1);

    builder->type = type;
    builder->members = g_array_new(FALSE, FALSE, sizeof(Member));
    g_array_set_clear_func(builder->members, member_clear);
    return builder;
}

MusterBuilder *muster_builder_new_list(void)
{
    return builder_new(MUSTER_VALUE_LIST);
}

MusterBuilder *muster_builder_new_map(void)
{
    return builder_new(MUSTER_VALUE_MAP);
}

void muster_builder_free(MusterBuilder *builder)
{
    if (builder == NULL)
        return;

    g_array_unref(builder->members);
    g_free(builder);
}

static void builder_take(MusterBuilder *builder, MusterValue *key, MusterValue *item)
{
    Member member = {key, item};

    g_array_append_val(builder->members, member);
}

void muster_builder_add(MusterBuilder *list, MusterValue *item)
{
    g_return_if_fail(list->type == MUSTER_VALUE_LIST);

    if (item != NULL)
        builder_take(list, NULL, item);
}

void muster_builder_put(MusterBuilder *map, const char *key, MusterValue *item)
{
    g_return_if_fail(map->type == MUSTER_VALUE_MAP);

    if (item != NULL)
        builder_take(map, muster_value_new_string(key), item);
}

static int compare_members(const void *a, const void *b)
{
    return strcmp(((const Member *)a)->key->text, ((const Member *)b)->key->text);
}

/* Sorts by key, clears all but the last of each key, and returns how many are left. */
static size_t settle_keys(GArray *members)
{
    size_t count = members->len;

    g_array_sort(members, compare_members);
    for (guint i = 1; i < members->len; i++) {
        Member *earlier = &g_array_index(members, Member, i - 1);

        if (compare_members(earlier, earlier + 1) == 0) {
            member_clear(earlier);
            count--;
        }
    }
    return count;
}

MusterValue *muster_builder_finish(MusterBuilder *builder)
{
    GArray *members = builder->members;
    size_t count = builder->type == MUSTER_VALUE_MAP ? settle_keys(members) : members->len;
    MusterValue *value = value_new_container(builder->type, count);

    for (size_t from = 0, to = 0; from < members->len; from++) {
        Member *member = &g_array_index(members, Member, from);

        if (member->item == NULL)
            continue;
        if (value->keys != NULL)
            value->keys[to] = g_steal_pointer(&member->key);
        value->items[to++] = g_steal_pointer(&member->item);
    }
    muster_builder_free(builder);
    return value;
}

static MusterValue *ref_key(const MusterValue *container, size_t index)
{
    return container->keys != NULL ? muster_value_ref(container->keys[index]) : NULL;
}

MusterValue *value_rewrite(const MusterValue *value, ValueRewriter rewriter, void *data)
{
    MusterBuilder *builder = NULL;
    char buffer[VALUE_INDEX_SIZE];

    for (size_t i = 0; i < muster_value_get_count(value); i++) {
        MusterValue *item = rewriter(value_get_step(value, i, buffer), value->items[i], data);

        if (builder == NULL && item == value->items[i]) {
            muster_value_unref(item);
            continue;
        }

        if (builder == NULL) {
            builder = builder_new(value->type);
            for (size_t kept = 0; kept < i; kept++)
                builder_take(builder, ref_key(value, kept), muster_value_ref(value->items[kept]));
        }
        if (item != NULL)
            builder_take(builder, ref_key(value, i), item);
    }
    return builder != NULL ? muster_builder_finish(builder) : muster_value_ref(value);
}

/* A copy in which `item`, unless it is NULL, takes the place of `removed` members at `index`. */
static MusterValue *splice(const MusterValue *container, size_t index, size_t removed,
                           const char *key, const MusterValue *item)
{
    size_t added = item != NULL ? 1 : 0;
    MusterValue *copy = value_new_container(container->type, container->count - removed + added);

    for (size_t to = 0; to < copy->count; to++) {
        bool is_new = item != NULL && to == index;
        size_t from = to < index ? to : to + removed - added;

        copy->items[to] = muster_value_ref(is_new ? item : container->items[from]);
        if (copy->keys != NULL)
            copy->keys[to] = is_new ? muster_value_new_string(key) : ref_key(container, from);
    }
    return copy;
}

MusterValue *muster_value_with_member(const MusterValue *map, const char *key,
                                      const MusterValue *member)
{
    g_autoptr(MusterValue) empty = NULL;
    size_t index;

    if (muster_value_get_type(map) != MUSTER_VALUE_MAP)
        map = empty = muster_value_new_map();

    bool found = value_find(map, key, &index);

    if (member == (found ? map->items[index] : NULL))
        return muster_value_ref(map);
    return splice(map, index, found ? 1 : 0, key, member);
}

static MusterValue *change(const MusterValue *node, char **keys, const MusterValue *value,
                           bool inserts, GError **error)
{
    MusterValueType type = muster_value_get_type(node);
    bool is_last = keys[1] == NULL;
    bool found = false;
    size_t index = 0;

    if (type > MUSTER_VALUE_NULL && !value_is_container(node)) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID,
                    _("There is no “%s” within a single value."), keys[0]);
        return NULL;
    }

    if (type == MUSTER_VALUE_LIST) {
        found = value_find(node, keys[0], &index);
        if (index > node->count) {
            g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                        _("The list has no item “%s”: its length is %zu."), keys[0], node->count);
            return NULL;
        }
    }

    g_autoptr(MusterValue) member =
        is_last ? muster_value_ref(value)
                : change(muster_value_get_member(node, keys[0]), keys + 1, value, inserts, error);

    if (member == NULL && !is_last)
        return NULL;
    if (type != MUSTER_VALUE_LIST)
        return muster_value_with_member(node, keys[0], member);
    return splice(node, index, found && !(inserts && is_last) ? 1 : 0, NULL, member);
}

static MusterValue *change_at(const MusterValue *root, const char *path, const MusterValue *value,
                              bool inserts, GError **error)
{
    if (path[0] == '\0')
        return muster_value_ref(value != NULL ? value : root);
    if (value == NULL && muster_value_get(root, path) == NULL)
        return muster_value_ref(root);

    g_auto(GStrv) keys = muster_path_split(path);
    MusterValue *changed = change(root, keys, value, inserts, error);

    if (changed == NULL)
        g_prefix_error(error, "%s: ", path);
    return changed;
}

MusterValue *muster_value_set(const MusterValue *root, const char *path, const MusterValue *value,
                              GError **error)
{
    return change_at(root, path, value, false, error);
}

MusterValue *muster_value_insert(const MusterValue *root, const char *path,
                                 const MusterValue *value, GError **error)
{
    g_return_val_if_fail(value != NULL, NULL);

    return change_at(root, path, value, true, error);
}

MusterValue *muster_value_remove(const MusterValue *root, const char *path)
{
    return change_at(root, path, NULL, false, NULL);
}
