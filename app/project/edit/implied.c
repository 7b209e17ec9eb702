#include "project/edit/implied.h"

#include "project/edit/values.h"

/* A walk over a source that writes into a copy of its tree. */
typedef struct Rewrite {
    const MusterSource *source; /* that describes the settings which overrides name */
    const Thing *thing;
    MusterValue *tree;
} Rewrite;

static MusterSource *rewrite(const MusterSource *source, Rewrite walk, MusterVisitor visitor)
{
    walk.tree = muster_value_ref(muster_source_get_tree(source));
    muster_source_walk(source, "", visitor, &walk);

    g_autoptr(MusterValue) tree = walk.tree;
    return muster_source_with_tree(source, tree);
}

static bool holds_paths(const MusterSetting *setting, MusterSettingType type)
{
    return setting && setting->type == type && setting->flags & MUSTER_SETTING_HOLDS_PATHS;
}

bool may_hold_overrides(const MusterVisit *visit)
{
    return !muster_path_is_within(visit->path, "maps") &&
           !muster_path_is_within(visit->path, "tilesets");
}

static void override_clear(void *override)
{
    g_free(((Override *) override)->path);
}

static void add_overrides(GArray *overrides, const MusterValue *bag, const char *path)
{
    for (size_t i = 0; muster_value_get_key(bag, i); i++) {
        const char *key = muster_value_get_key(bag, i);
        Override override = {muster_path_join(path, key), key, muster_value_get_item(bag, i)};

        g_array_append_val(overrides, override);
    }
}

GArray *overrides_list(const MusterVisit *visit)
{
    bool is_bag = holds_paths(visit->setting, MUSTER_SETTING_BAG);
    if (!is_bag && !(visit->setting && holds_paths(visit->setting->element, MUSTER_SETTING_STRING)))
        return NULL;

    GArray *overrides = g_array_new(FALSE, FALSE, sizeof(Override));

    g_array_set_clear_func(overrides, override_clear);
    if (is_bag)
        add_overrides(overrides, visit->value, visit->path);
    for (size_t i = 0; !is_bag && i < muster_value_get_count(visit->value); i++) {
        g_autofree char *path = muster_path_join_index(visit->path, i);
        add_overrides(overrides, muster_value_get_item(visit->value, i), path);
    }
    return overrides;
}

void overrides_walk(const MusterSource *source, const MusterVisit *visit, MusterVisitor visitor,
                    void *data)
{
    g_autoptr(GArray) overrides = overrides_list(visit);

    for (unsigned i = 0; overrides && i < overrides->len; i++) {
        const Override *override = &g_array_index(overrides, Override, i);

        muster_setting_walk(muster_source_get_catalog(source),
                            muster_source_find_setting(source, override->setting, NULL),
                            override->value, override->path, visitor, data);
    }
}

static char *dup_assignment(const char *setting, const MusterValue *value)
{
    g_autofree char *text = muster_value_to_text(value);

    return g_strconcat(setting, "=", text, NULL);
}

MusterSource *overrides_apply(const MusterSource *source, const GArray *overrides)
{
    MusterSource *changed = muster_source_ref(source);

    for (unsigned i = 0; i < overrides->len; i++) {
        const Override *override = &g_array_index(overrides, Override, i);
        g_autofree char *assignment = dup_assignment(override->setting, override->value);
        MusterSource *next = muster_source_with_assignment(changed, assignment, NULL);

        if (next) {
            muster_source_unref(changed);
            changed = next;
        }
    }
    return changed;
}

/* "PATH=VALUE" as {PATH: VALUE}. NULL if the text has no such form. */
static MusterValue *dup_opened(const MusterSource *source, const char *text)
{
    if (!strchr(text, '='))
        return NULL;

    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    g_autoptr(MusterValue) parsed = muster_source_parse(source, parts[0], parts[1], NULL);
    g_autoptr(MusterValue) plain = muster_value_new_string(parts[1]);

    return muster_value_with_member(NULL, parts[0], parsed ? parsed : plain);
}

static bool open_assignment(const MusterVisit *visit, void *data)
{
    Rewrite *walk = data;
    g_autoptr(MusterValue) opened =
        holds_paths(visit->setting, MUSTER_SETTING_STRING)
            ? dup_opened(walk->source, muster_value_get_string(visit->value, ""))
            : NULL;

    if (opened)
        value_put(&walk->tree, visit->path, g_steal_pointer(&opened));
    return may_hold_overrides(visit);
}

/* Turns an opened "PATH=VALUE" back into text. One that has not changed keeps its spelling. */
static bool close_assignment(const MusterVisit *visit, void *data)
{
    Rewrite *walk = data;

    if (!holds_paths(visit->setting, MUSTER_SETTING_STRING) ||
        !muster_value_get_key(visit->value, 0))
        return may_hold_overrides(visit);

    const MusterValue *written =
        muster_value_get(muster_source_get_tree(walk->source), visit->path);
    g_autoptr(MusterValue) before = dup_opened(walk->source, muster_value_get_string(written, ""));
    g_autofree char *text = dup_assignment(muster_value_get_key(visit->value, 0),
                                           muster_value_get_item(visit->value, 0));
    g_autoptr(MusterValue) closed = muster_value_new_string(text);

    value_put(&walk->tree, visit->path,
              muster_value_ref(muster_value_equal(before, visit->value) ? written : closed));
    return false;
}

static bool default_may_name(const MusterSetting *setting, const Thing *thing)
{
    switch (setting->type) {
    case MUSTER_SETTING_REFERENCE:
    case MUSTER_SETTING_STRING:
        return thing_fits_setting(thing, setting) && strcmp(setting->initial, thing->name) == 0;
    case MUSTER_SETTING_FORMULA:
    case MUSTER_SETTING_TARGET:
    case MUSTER_SETTING_LIST:
    case MUSTER_SETTING_MAP:
    case MUSTER_SETTING_STRUCT:
    case MUSTER_SETTING_VARIANT:
        return thing_find_word(thing, setting->initial, setting->initial);
    default:
        return false;
    }
}

/* `field` is absent from what is at `holder`. */
static void write_default(Rewrite *walk, const char *holder, const MusterSetting *field)
{
    if (field->initial ? !default_may_name(field, walk->thing)
                       : field->type != MUSTER_SETTING_STRUCT)
        return;

    g_autofree char *path = muster_path_join(holder, field->name);
    g_autoptr(MusterValue) value = field->initial ? muster_setting_dup_default(field) : NULL;

    if (value)
        value_put(&walk->tree, path, muster_value_ref(value));
    for (const MusterSetting *inner = field->fields; !value && inner && inner->name; inner++)
        write_default(walk, path, inner);
}

/* A listed plugin's systems run by their defaults even while its block is absent. */
static void write_system_defaults(Rewrite *walk)
{
    const MusterValue *tree = muster_source_get_tree(walk->source);
    const MusterValue *plugins = muster_value_get(tree, "project.plugins");

    for (size_t i = 0; i < muster_value_get_count(plugins); i++) {
        const char *plugin = muster_value_get_string(muster_value_get_item(plugins, i), "");
        g_autofree char *path = muster_path_join("project.systems", plugin);
        const MusterSetting *block = muster_source_find_setting(walk->source, path, NULL);

        if (block && !muster_value_get(tree, path))
            write_default(walk, "project.systems", block);
    }
}

static bool write_defaults(const MusterVisit *visit, void *data)
{
    Rewrite *walk = data;
    const MusterCatalog *catalog = muster_source_get_catalog(walk->source);
    const MusterSetting *setting = visit->setting;

    overrides_walk(walk->source, visit, write_defaults, walk);
    if (!setting || muster_value_get_type(visit->value) != MUSTER_VALUE_MAP)
        return true;
    if (g_str_equal(visit->path, "project"))
        write_system_defaults(walk);

    /* A plugin's block has no defaults while it is absent, so blocks are left out. */
    const MusterKind *kind = muster_setting_get_kind(catalog, setting, visit->merged);
    const MusterSetting *tables[] = {setting->fields, kind ? kind->fields : NULL};

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const MusterSetting *field = tables[i]; field && field->name; field++) {
            if (!muster_value_get_member(visit->merged, field->name))
                write_default(walk, visit->path, field);
        }
    }
    return true;
}

MusterSource *implied_open(const MusterSource *source)
{
    return rewrite(source, (Rewrite){source}, open_assignment);
}

MusterSource *implied_spell_out(const MusterSource *source, const Thing *thing)
{
    g_autoptr(MusterSource) opened = implied_open(source);

    return thing->kind == MUSTER_REFERS_NOTHING
               ? muster_source_ref(opened)
               : rewrite(opened, (Rewrite){opened, thing}, write_defaults);
}

char *implied_dup_written_path(const MusterSource *source, const char *spelt)
{
    const MusterValue *tree = muster_source_get_tree(source);
    char *path = g_strdup(spelt);

    if (muster_value_get(tree, path))
        return path;

    /* The path may be within a mode's text, which has been opened. */
    while (*path && !muster_value_get_string(muster_value_get(tree, path), NULL)) {
        g_autofree char *inner = path;
        path = muster_path_dup_parent(inner);
    }
    if (!*path)
        g_clear_pointer(&path, g_free);
    return path;
}

MusterSource *implied_close(const MusterSource *source, const MusterSource *original)
{
    return rewrite(source, (Rewrite){original}, close_assignment);
}

/* What the reference at `path` names, which while it is empty is the first of its kind. */
static char *dup_choice(const MusterSource *source, const char *path, MusterReferenceKind kind)
{
    const char *written =
        muster_value_get_string(muster_value_get(muster_source_get_merged(source), path), "");
    g_auto(GStrv) names = *written ? NULL : muster_source_list_names(source, kind, path);

    return g_strdup(names ? names[0] : written);
}

/* The name that has to be written at `path` for it to mean what it did, or NULL. */
static MusterValue *dup_lost_choice(const MusterSource *before, const MusterSource *after,
                                    const Thing *thing, const char *name, const char *path)
{
    g_autofree char *old = dup_choice(before, path, thing->kind);
    g_autofree char *now = dup_choice(after, path, thing->kind);
    g_auto(GStrv) names = muster_source_list_names(after, thing->kind, path);
    bool is_renamed =
        g_strcmp0(old, thing->name) == 0 && !g_strv_contains((const char *const *)names, old);
    const char *wanted = is_renamed ? name : old;

    return wanted && g_strcmp0(wanted, now) != 0 ? muster_value_new_string(wanted) : NULL;
}

/* Writes one choice that has been lost, and returns whether there was any. */
static bool restore_a_choice(const MusterSource *before, const MusterSource *after,
                             const Thing *thing, const char *name, MusterValue **tree)
{
    const MusterCatalog *catalog = muster_source_get_catalog(after);
    g_auto(GStrv) documents = muster_source_list_documents(after);

    for (char **document = documents; *document; document++) {
        g_autoptr(GPtrArray) fields = muster_setting_list_fields(
            catalog, muster_source_find_setting(after, *document, NULL),
            muster_value_get(muster_source_get_merged(after), *document));

        for (guint i = 0; i < fields->len; i++) {
            const MusterSetting *field = fields->pdata[i];
            if (!(field->flags & MUSTER_SETTING_FIRST_BY_NAME) || field->refers != thing->kind)
                continue;

            g_autofree char *path = muster_path_join(*document, field->name);
            g_autoptr(MusterValue) lost = dup_lost_choice(before, after, thing, name, path);
            if (lost) {
                value_put(tree, path, g_steal_pointer(&lost));
                return true;
            }
        }
    }
    return false;
}

/* A project without seats has one that plays the first team by name. If the rename changes which
 * team that is, the seat is written out. */
static void restore_the_seat(const MusterSource *before, const MusterSource *after,
                             const Thing *thing, const char *name, MusterValue **tree)
{
    if (thing->kind != MUSTER_REFERS_TEAM ||
        muster_value_get_count(muster_value_get(*tree, "project.seats")) > 0)
        return;

    g_autoptr(MusterValue) team =
        dup_lost_choice(before, after, thing, name, "project.seats.0.team");

    if (team) {
        value_put(tree, "project.seats", muster_value_new_list());
        value_put(tree, "project.seats.0.team", g_steal_pointer(&team));
    }
}

MusterSource *implied_keep_firsts(const MusterSource *before, const MusterSource *after,
                                  const Thing *thing, const char *name)
{
    g_autoptr(MusterValue) tree = muster_value_ref(muster_source_get_tree(after));
    g_auto(GStrv) documents = muster_source_list_documents(after);

    restore_the_seat(before, after, thing, name, &tree);

    /* What is written in one document reaches those that extend it, so each is looked at anew. */
    MusterSource *kept = muster_source_with_tree(after, tree);
    for (guint left = g_strv_length(documents);
         left > 0 && restore_a_choice(before, kept, thing, name, &tree); left--) {
        muster_source_unref(kept);
        kept = muster_source_with_tree(after, tree);
    }
    return kept;
}
