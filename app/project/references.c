#include "project/references.h"

#include "project/edit.h"
#include "project/private.h"
#include "project/uses.h"

/* Rebuilds a tree with the new name at each use. */
typedef struct Renamer {
    const GArray *uses;
    const char *new_name;
    GHashTable *first_uses; /* path -> its first Use, or NULL for a path that only leads to some */
    bool has_collided;
} Renamer;

bool setting_holds_a_name(const MusterSetting *setting)
{
    return setting && setting->type == MUSTER_SETTING_STRING &&
           (setting->flags & MUSTER_SETTING_DECLARES) && g_strcmp0(setting->name, "name") == 0;
}

/* The uses that mean this very thing, and not a namesake. One on another map leaves it only the
 * uses on its own map, and one on the same map leaves it none. */
static GArray *list_own_uses(MusterProject *self, const MusterSource *source, const Thing *thing)
{
    GArray *uses = thing_list_uses(source, self->registry, thing);
    g_autofree char *home =
        muster_document_dup_path(muster_source_get_catalog(source), thing->path);
    bool has_those_at_home = *thing->name;
    bool has_the_others = thing->kind != MUSTER_REFERS_LAYER;

    for (unsigned i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);

        if (use->declares && strcmp(use->path, thing->path) != 0) {
            has_those_at_home &= !muster_path_is_within(use->path, home);
            has_the_others = false;
        }
    }

    for (unsigned i = uses->len; i-- > 0;) {
        const Use *use = &g_array_index(uses, Use, i);

        if (use->declares || !has_those_at_home ||
            !(has_the_others || muster_path_is_within(use->path, home)))
            g_array_remove_index(uses, i);
    }
    return uses;
}

GStrv muster_project_dup_uses(MusterProject *self, const char *path)
{
    g_autofree char *name_path = muster_path_join(path, "name");
    bool is_named = setting_holds_a_name(muster_source_find_setting(self->source, name_path, NULL));
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_auto(Thing) thing = {0};

    if (!thing_find(self->source, is_named ? name_path : path, &thing, NULL))
        return g_strv_builder_end(paths);

    g_autoptr(GArray) uses = is_named ? list_own_uses(self, self->source, &thing)
                                      : thing_list_uses(self->source, self->registry, &thing);
    const char *latest = "";

    for (unsigned i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);

        if (!muster_path_is_within(use->path, path) && strcmp(use->path, latest) != 0)
            g_strv_builder_add(paths, use->path);
        latest = use->path;
    }
    return g_strv_builder_end(paths);
}

/* `text` with the new name at those uses of one path, from `first` on, that have this form. */
static char *rename_in_text(const Renamer *renamer, const Use *first, UseForm form,
                            const char *text)
{
    const Use *end = &g_array_index(renamer->uses, Use, renamer->uses->len);
    g_autofree char *escaped = muster_path_join("", renamer->new_name);
    GString *renamed = g_string_new(NULL);
    size_t copied = 0;

    for (const Use *use = first; use && use < end && strcmp(use->path, first->path) == 0; use++) {
        if (use->form != form)
            continue;

        g_string_append_len(renamed, &text[copied], (gssize)(use->start - copied));
        g_string_append(renamed, use->is_escaped ? escaped : renamer->new_name);
        copied = use->start + use->length;
    }
    g_string_append(renamed, &text[copied]);
    return g_string_free(renamed, FALSE);
}

static MusterValue *rename_in(Renamer *renamer, const char *path, const MusterValue *value)
{
    MusterValueType type = muster_value_get_type(value);
    void *first = NULL;

    if (!g_hash_table_lookup_extended(renamer->first_uses, path, NULL, &first))
        return muster_value_ref(value);
    if (type == MUSTER_VALUE_STRING) {
        g_autofree char *text =
            rename_in_text(renamer, first, USE_TEXT, muster_value_get_string(value, ""));
        return muster_value_new_string(text);
    }
    if (type != MUSTER_VALUE_MAP && type != MUSTER_VALUE_LIST)
        return muster_value_ref(value);

    MusterBuilder *builder =
        type == MUSTER_VALUE_MAP ? muster_builder_new_map() : muster_builder_new_list();

    for (size_t i = 0; i < muster_value_get_count(value); i++) {
        const char *key = muster_value_get_key(value, i);
        g_autofree char *inner =
            key ? muster_path_join(path, key) : muster_path_join_index(path, i);
        const Use *use = g_hash_table_lookup(renamer->first_uses, inner);
        MusterValue *item = rename_in(renamer, inner, muster_value_get_item(value, i));
        g_autofree char *new_key = key ? rename_in_text(renamer, use, USE_KEY, key) : NULL;

        if (key)
            muster_builder_put(builder, new_key, item);
        else
            muster_builder_add(builder, item);
    }

    MusterValue *renamed = muster_builder_finish(builder);
    renamer->has_collided |= muster_value_get_count(renamed) != muster_value_get_count(value);
    return renamed;
}

/* NULL if the new name is already a key beside the old one somewhere. */
static MusterValue *dup_renamed_tree(const MusterValue *tree, const GArray *uses,
                                     const char *new_name)
{
    g_autoptr(GHashTable) first_uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Renamer renamer = {uses, new_name, first_uses, false};

    g_hash_table_insert(first_uses, g_strdup(""), NULL);
    for (unsigned i = uses->len; i-- > 0;) {
        Use *use = &g_array_index(uses, Use, i);
        char *ancestor = muster_path_dup_parent(use->path);

        g_hash_table_insert(first_uses, g_strdup(use->path), use);
        while (!g_hash_table_contains(first_uses, ancestor)) {
            g_hash_table_insert(first_uses, ancestor, NULL);
            ancestor = muster_path_dup_parent(ancestor);
        }
        g_free(ancestor);
    }

    g_autoptr(MusterValue) renamed = rename_in(&renamer, "", tree);
    return renamer.has_collided ? NULL : g_steal_pointer(&renamed);
}

static bool is_declared(MusterProject *self, const Thing *thing)
{
    g_autoptr(GArray) uses = thing_list_uses(self->source, self->registry, thing);

    for (unsigned i = 0; i < uses->len; i++) {
        if (g_array_index(uses, Use, i).declares)
            return true;
    }
    return false;
}

static unsigned count_of_kind(const GArray *names, MusterReferenceKind kind)
{
    unsigned count = 0;

    for (unsigned i = 0; i < names->len; i++)
        count += g_array_index(names, MusterFormulaName, i).kind == kind;
    return count;
}

/* Whether every formula name still means the kind of thing that it did. It may not if the new name
 * is a keyword, has a space in it, or hides another name or is hidden by one. */
static bool formulas_hold(MusterProject *self, const MusterSource *source, const MusterValue *tree)
{
    g_autoptr(MusterSource) renamed = muster_source_with_tree(source, tree);
    g_autoptr(GArray) before = muster_source_list_formula_names(source, self->registry);
    g_autoptr(GArray) after = muster_source_list_formula_names(renamed, self->registry);

    for (MusterReferenceKind kind = 0; kind <= MUSTER_REFERS_STATE; kind++) {
        if (count_of_kind(after, kind) < count_of_kind(before, kind))
            return false;
    }
    return true;
}

static bool refuse_for_formulas(const Thing *thing, const char *name, GError **error)
{
    g_set_error(error, PROJECT_ERROR, PROJECT_ERROR_INVALID,
                _("Formulas use “%s”, and could not call it “%s”. Use letters, digits and "
                  "underscores, and a word that has no other meaning there."),
                thing->name, name);
    return false;
}

static bool refuse_empty(GError **error)
{
    g_set_error_literal(error, PROJECT_ERROR, PROJECT_ERROR_INVALID, _("A name cannot be empty."));
    return false;
}

bool muster_project_rename(MusterProject *self, const char *path, const char *new_name,
                           GError **error)
{
    g_auto(Thing) old = {0};
    if (!thing_find(self->source, path, &old, error))
        return false;
    if (strcmp(old.name, new_name) == 0)
        return true;
    if (!*new_name)
        return refuse_empty(error);

    g_autofree char *parent = muster_path_dup_parent(path);
    if (old.is_key && !project_check_free(self, parent, new_name, error))
        return false;

    g_auto(Thing) new = {old.kind, g_strdup(new_name),
                         old.is_key ? muster_path_join(parent, new_name) : g_strdup(path),
                         old.is_key};
    g_autoptr(GArray) uses = thing_list_uses(self->source, self->registry, &old);
    g_autoptr(MusterValue) tree = dup_renamed_tree(project_get_tree(self), uses, new_name);

    if (!tree || is_declared(self, &new)) {
        g_set_error(error, PROJECT_ERROR, PROJECT_ERROR_EXISTS, _("The name “%s” is taken."),
                    new_name);
        return false;
    }
    if (old.kind != MUSTER_REFERS_NOTHING && !formulas_hold(self, self->source, tree))
        return refuse_for_formulas(&old, new_name, error);

    g_autofree char *label = g_strdup_printf(_("Rename %s"), old.name);
    return project_edit(self, label, tree, error);
}

static bool set_name(MusterProject *self, const char *path, const char *name, GError **error)
{
    g_autoptr(MusterSource) base = muster_source_with_tree(self->source, self->gesture.base);
    g_autoptr(MusterValue) value = muster_value_new_string(name);
    g_autoptr(MusterValue) named = muster_value_set(self->gesture.base, path, value, error);
    g_auto(Thing) old = {0};
    if (!named)
        return false;

    g_autoptr(GArray) uses =
        thing_find(base, path, &old, NULL) ? list_own_uses(self, base, &old) : NULL;
    if (!uses || uses->len == 0)
        return project_edit(self, NULL, named, error);
    if (!*name)
        return refuse_empty(error);

    g_autoptr(MusterValue) tree = dup_renamed_tree(named, uses, name);
    if (!tree || !formulas_hold(self, base, tree))
        return refuse_for_formulas(&old, name, error);
    return project_edit(self, NULL, tree, error);
}

bool muster_project_type_name(MusterProject *self, const char *path, const char *name,
                              GError **error)
{
    g_return_val_if_fail(self->gesture.depth == 0, false);

    muster_project_continue_gesture(self, _("Rename"), path);
    bool is_accepted = set_name(self, path, name, error);
    muster_project_end_gesture(self);
    return is_accepted;
}
