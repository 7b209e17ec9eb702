#include "content/variation.h"

#include <glib/gi18n-lib.h>

typedef struct Change {
    const char *path;    /* where it is written */
    const char *setting; /* the path that it sets */
    const char *value;   /* as it is written */
} Change;

struct Variation {
    Compiler *compiler;
    const char *id;
    const char *sentence;
    MusterSource *source;
    GArray *changes;
    MusterContent *content;
};

Variation *variation_new(Compiler *compiler, const char *id, const char *sentence)
{
    Variation variation = {compiler, id, sentence, muster_source_ref(compiler->content->source),
                           g_array_new(false, false, sizeof(Change))};

    return g_memdup2(&variation, sizeof variation);
}

void variation_free(Variation *variation)
{
    g_clear_pointer(&variation->content, muster_content_unref);
    g_array_unref(variation->changes);
    muster_source_unref(variation->source);
    g_free(variation);
}

const MusterValue *variation_get_tree(const Variation *variation)
{
    return muster_source_get_merged(variation->source);
}

static void warn(const Variation *variation, const char *path, const char *cause)
{
    compiler_warning(variation->compiler, variation->id, path, "%s %s", variation->sentence, cause);
}

void variation_change(Variation *variation, const char *assignment, const char *path)
{
    Arena *arena = variation->compiler->arena;
    g_autoptr(GError) error = NULL;
    MusterSource *changed = muster_source_with_assignment(variation->source, assignment, &error);

    if (!changed) {
        warn(variation, path, error->message);
        return;
    }

    size_t length = strcspn(assignment, "=");
    Change change = {arena_strdup(arena, path),
                     arena_printf(arena, "%.*s", (int)length, assignment),
                     arena_strdup(arena, assignment + length + 1)};

    g_array_append_val(variation->changes, change);
    muster_source_unref(variation->source);
    variation->source = changed;
}

static MusterValue *dup_named(const MusterValue *objects)
{
    MusterBuilder *named = muster_builder_new_map();

    for (size_t i = 0; muster_value_get_key(objects, i); i++) {
        const MusterValue *object = muster_value_get_item(objects, i);

        if (muster_value_get_member(object, "name"))
            muster_builder_put(named, muster_value_get_key(objects, i), muster_value_ref(object));
    }
    return muster_builder_finish(named);
}

/* A map's entities or shapes as far as a variation needs them: those that have a name, and those
 * that it has changed. */
static MusterValue *dup_slim_objects(const Variation *variation, const MusterValue *objects,
                                     const char *path)
{
    const Compiler *compiler = variation->compiler;
    const MusterValue *usual = muster_value_get(compiler->tree, path);
    MusterValue *slim = g_hash_table_lookup(compiler->named_objects, usual);

    if (!slim) {
        slim = dup_named(usual);
        g_hash_table_insert(compiler->named_objects, (void *)usual, slim);
    }
    if (objects == usual)
        return muster_value_ref(slim);

    MusterBuilder *kept = muster_builder_new_map();
    for (size_t i = 0; muster_value_get_key(objects, i); i++) {
        const char *key = muster_value_get_key(objects, i);
        const MusterValue *object = muster_value_get_item(objects, i);

        if (muster_value_get_member(slim, key) || object != muster_value_get_member(usual, key))
            muster_builder_put(kept, key, muster_value_ref(object));
    }
    return muster_builder_finish(kept);
}

static MusterValue *dup_slim_layers(const MusterValue *layers)
{
    MusterBuilder *slim = muster_builder_new_list();

    for (size_t i = 0; i < muster_value_get_count(layers); i++) {
        const MusterValue *layer = muster_value_get_item(layers, i);
        g_autoptr(MusterValue) blank = muster_value_with_member(layer, "tiles", NULL);
        g_autoptr(MusterValue) within = dup_slim_layers(muster_value_get_member(layer, "layers"));

        muster_builder_add(slim, muster_value_with_member(blank, "layers", within));
    }
    return muster_builder_finish(slim);
}

static MusterValue *dup_slim_map(const Variation *variation, const MusterValue *map, const char *id)
{
    MusterBuilder *slim = muster_builder_new_map();

    for (size_t i = 0; muster_value_get_key(map, i); i++) {
        const char *key = muster_value_get_key(map, i);
        const MusterValue *member = muster_value_get_item(map, i);

        if (g_str_equal(key, "entities") || g_str_equal(key, "shapes"))
            muster_builder_put(
                slim, key,
                dup_slim_objects(variation, member,
                                 compiler_path(variation->compiler, "maps", id, key)));
        else if (g_str_equal(key, "layers"))
            muster_builder_put(slim, key, dup_slim_layers(member));
        else
            muster_builder_put(slim, key, muster_value_ref(member));
    }
    return muster_builder_finish(slim);
}

/* The source without the bulk of its maps, so that a variation costs the same whatever their size.
 */
static MusterSource *dup_slim_source(const Variation *variation)
{
    const MusterValue *tree = muster_source_get_tree(variation->source);
    const MusterValue *maps = muster_value_get_member(tree, "maps");
    MusterBuilder *builder = muster_builder_new_map();

    for (size_t i = 0; muster_value_get_key(maps, i); i++) {
        const char *id = muster_value_get_key(maps, i);
        muster_builder_put(builder, id,
                           dup_slim_map(variation, muster_value_get_item(maps, i), id));
    }

    g_autoptr(MusterValue) slim_maps = muster_builder_finish(builder);
    g_autoptr(MusterValue) slim = muster_value_with_member(tree, "maps", slim_maps);
    return muster_source_with_tree(variation->source, slim);
}

/* The last of the changes whose setting has the longest start in common with `path`. */
static const Change *find_culprit(const Variation *variation, const char *path)
{
    const Change *culprit = NULL;
    size_t longest = 0;

    for (guint i = 0; i < variation->changes->len; i++) {
        const Change *change = &g_array_index(variation->changes, Change, i);
        size_t length = 0;

        while (path[length] && path[length] == change->setting[length])
            length++;
        if (length >= longest) {
            culprit = change;
            longest = length;
        }
    }
    return culprit;
}

/* Whether one of the changes uses the name, or gives all of what has it. */
static bool is_meant(const Variation *variation, const char *path, const char *name)
{
    bool is_whole = muster_value_get_type(muster_value_get(variation_get_tree(variation), path)) ==
                    MUSTER_VALUE_MAP;

    for (guint i = 0; i < variation->changes->len; i++) {
        const Change *change = &g_array_index(variation->changes, Change, i);

        if (strstr(change->value, name) || (is_whole && g_str_equal(change->setting, path)))
            return true;
    }
    return false;
}

/* A path with a misspelt stat, team or state makes a new one, and leaves the right one as it was.
 */
static void check_spelling(const Variation *variation, const Change *change)
{
    const MusterValue *holder = variation->compiler->tree;
    g_auto(GStrv) keys = muster_path_split(change->setting);
    g_autoptr(GString) path = g_string_new(NULL);
    char **key = keys;

    for (; *key; key++) {
        g_autofree char *step = muster_path_join("", *key);

        if (!muster_value_get(holder, step))
            break;
        holder = muster_value_get(holder, step);
        muster_path_append(path, *key);
    }

    const MusterSetting *setting = muster_source_find_setting(variation->source, path->str, NULL);
    if (!*key || !setting || setting->type != MUSTER_SETTING_MAP)
        return;

    g_autoptr(GPtrArray) known = g_ptr_array_new();
    append_keys(holder, known);
    muster_path_append(path, *key);

    g_autofree char *hint =
        muster_did_you_mean(*key, (const char *const *)known->pdata, known->len);
    if (*hint && !is_meant(variation, path->str, *key) &&
        names_find(&variation->compiler->content->names[MUSTER_REFERS_STAT], *key) == MUSTER_NONE)
        compiler_warning(variation->compiler, variation->id, change->path,
                         _("This adds “%s”, which the game does not have.%s"), *key, hint);
}

const MusterContent *variation_compile(Variation *variation)
{
    const Compiler *compiler = variation->compiler;

    if (variation->changes->len == 0)
        return compiler->content;

    for (guint i = 0; i < variation->changes->len; i++)
        check_spelling(variation, &g_array_index(variation->changes, Change, i));

    g_autoptr(MusterSource) source = dup_slim_source(variation);
    g_autoptr(MusterDiagnostics) found = muster_diagnostics_new(NULL);

    variation->content = compile_regardless(source, compiler->content->registry, found);

    /* The project's own errors would be found again, and are not the variation's fault. */
    if (muster_diagnostics_count_errors(compiler->diagnostics) > 0)
        return variation->content;

    for (size_t i = 0; i < muster_diagnostics_get_count(found); i++) {
        const MusterDiagnostic *problem = muster_diagnostics_get(found, i);
        if (problem->severity != MUSTER_SEVERITY_ERROR)
            continue;

        g_autofree char *cause = g_strdup_printf("%s: %s", problem->path, problem->message);
        warn(variation, find_culprit(variation, problem->path)->path, cause);
    }
    return variation->content;
}
