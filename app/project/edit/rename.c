#include "project/edit/rename.h"

#include "game/error.h"
#include "project/edit/implied.h"
#include "project/edit/namesakes.h"
#include "project/edit/rename_uses.h"
#include "project/edit/uses.h"

#include <glib/gi18n-lib.h>

/* A thing in a project, with all that names it. */
typedef struct Usage {
    Thing thing;
    const MusterSource *source;
    const MusterRegistry *registry;
    MusterSource *spelt; /* the source spelt out, which the uses lead into */
    GArray *formula_names;
    GArray *uses;
} Usage;

static void usage_clear(Usage *usage)
{
    thing_clear(&usage->thing);
    g_clear_pointer(&usage->spelt, muster_source_unref);
    g_clear_pointer(&usage->formula_names, g_array_unref);
    g_clear_pointer(&usage->uses, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Usage, usage_clear)

static void usage_search(Usage *usage)
{
    usage->spelt = implied_spell_out(usage->source, &usage->thing);
    usage->formula_names = thing_list_formula_names(usage->spelt, usage->registry, &usage->thing);
    usage->uses =
        thing_list_uses(usage->spelt, usage->registry, &usage->thing, usage->formula_names);
}

G_GNUC_PRINTF(3, 4)
static bool refuse(GError **error, ProjectError code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PROJECT_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

static bool refuse_taken(const char *name, GError **error)
{
    return refuse(error, PROJECT_ERROR_EXISTS, _("The name “%s” is taken."), name);
}

static bool refuse_for_formulas(const Thing *thing, const char *name, GError **error)
{
    return refuse(error, PROJECT_ERROR_INVALID,
                  _("Formulas could not tell what “%s” means if “%s” were called so. Use letters, "
                    "digits and underscores, and a word that has no other meaning there."),
                  name, thing->name);
}

static bool check_name(const Usage *old, const char *name, GError **error)
{
    if (!*name)
        return refuse(error, PROJECT_ERROR_INVALID, _("A name cannot be empty."));
    if (!g_utf8_validate(name, -1, NULL))
        return refuse(error, PROJECT_ERROR_INVALID, _("A name must be valid UTF-8."));
    if (muster_formula_reserves(old->thing.kind, name))
        return refuse(error, PROJECT_ERROR_INVALID,
                      _("“%s” is a word that formulas reserve. Choose another name."), name);

    for (unsigned i = 0; i < old->uses->len; i++) {
        const Use *use = &g_array_index(old->uses, Use, i);
        const MusterCatalog *catalog = muster_source_get_catalog(old->source);
        g_autofree char *folder = use->form == USE_KEY ? muster_path_dup_parent(use->path) : NULL;
        g_autofree char *document = folder ? muster_path_join(folder, name) : NULL;

        if (use->is_escaped && strchr(name, '='))
            return refuse(error, PROJECT_ERROR_INVALID,
                          _("A name that %s uses cannot have “=” in it."), use->path);
        if (!folder || !muster_catalog_find_document(catalog, folder))
            continue;
        if (muster_source_is_unreadable(old->source, document))
            return refuse_taken(name, error);
        if (!muster_document_check_id(name, error))
            return false;
    }
    return true;
}

/* Looks for the name in the settings of plugins that are not loaded. */
typedef struct BlindSpot {
    const Thing *thing;
    char *path;
} BlindSpot;

static bool visit_undescribed(const MusterVisit *visit, void *data)
{
    BlindSpot *spot = data;
    g_autofree char *text = visit->setting ? NULL : muster_value_to_text(visit->value);

    if (text && !spot->path && thing_find_word(spot->thing, text, text))
        spot->path = g_strdup(visit->path);
    return true;
}

static bool lacks_a_plugin(const MusterSource *source)
{
    const MusterValue *plugins =
        muster_value_get(muster_source_get_tree(source), "project.plugins");

    for (size_t i = 0; i < muster_value_get_count(plugins); i++) {
        if (!muster_catalog_has_plugin(
                muster_source_get_catalog(source),
                muster_value_get_string(muster_value_get_item(plugins, i), "")))
            return true;
    }
    return false;
}

/* A use that cannot be seen would be left behind. */
static bool check_all_in_sight(const Usage *old, GError **error)
{
    g_auto(GStrv) unreadable = muster_source_list_unreadable(old->source);
    BlindSpot spot = {&old->thing};

    for (char **document = unreadable; *document; document++) {
        GBytes *bytes = muster_source_get_bytes(old->source, *document);
        g_autofree char *text =
            bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;

        if (text && thing_find_word(&old->thing, text, text))
            return refuse(error, PROJECT_ERROR_INVALID,
                          _("%s may use “%s”, but cannot be read. Mend it first."), *document,
                          old->thing.name);
    }

    if (old->thing.kind != MUSTER_REFERS_NOTHING && lacks_a_plugin(old->source))
        muster_source_walk(old->source, "", visit_undescribed, &spot);

    g_autofree char *path = spot.path;
    return !path ||
           refuse(error, PROJECT_ERROR_INVALID,
                  _("%s may use “%s”, but its plugin is not loaded. Build or trust that first."),
                  path, old->thing.name);
}

static unsigned count_declarations(const Usage *usage)
{
    unsigned count = 0;

    for (unsigned i = 0; i < usage->uses->len; i++)
        count += g_array_index(usage->uses, Use, i).declares;
    return count;
}

/* Every default that named the thing has been written out, so any that names it now is new. */
static bool check_same_thing(const Usage *old, const Usage *new, GError **error)
{
    if (count_declarations(new) > count_declarations(old))
        return refuse_taken(new->thing.name, error);

    for (unsigned i = 0; i < new->uses->len; i++) {
        const Use *use = &g_array_index(new->uses, Use, i);
        g_autofree char *written = implied_dup_written_path(new->source, use->path);

        if (!written)
            return refuse(error, PROJECT_ERROR_EXISTS,
                          _("“%s” is the default of %s, so the game would change. Choose another "
                            "name, or first set that to “%s”."),
                          new->thing.name, use->path, old->thing.name);
    }
    return new->uses->len >= old->uses->len ||
           refuse_for_formulas(&old->thing, new->thing.name, error);
}

static unsigned count_of_kind(const GArray *names, MusterReferenceKind kind)
{
    unsigned count = 0;

    for (unsigned i = 0; i < names->len; i++)
        count += g_array_index(names, MusterFormulaName, i).kind == kind;
    return count;
}

/* Whether every formula name still means the kind of thing that it did. It may not if the new name
 * has a space in it, or hides another name or is hidden by one. */
static bool check_formulas(const Usage *old, const GArray *after, const char *name, GError **error)
{
    for (MusterReferenceKind kind = 0; kind <= MUSTER_REFERS_TERRAIN; kind++) {
        if (count_of_kind(after, kind) < count_of_kind(old->formula_names, kind))
            return refuse_for_formulas(&old->thing, name, error);
    }
    return true;
}

/* The errors, and the warnings about modes and scenarios that cannot work. */
static MusterDiagnostics *list_faults(const MusterSource *source, const MusterRegistry *registry)
{
    g_autoptr(MusterDiagnostics) all = muster_diagnostics_new(NULL);
    G_GNUC_UNUSED g_autoptr(MusterContent) content = muster_content_compile(source, registry, all);
    MusterDiagnostics *faults = muster_diagnostics_new(NULL);

    for (size_t i = 0; i < muster_diagnostics_get_count(all); i++) {
        const MusterDiagnostic *problem = muster_diagnostics_get(all, i);

        if (problem->severity == MUSTER_SEVERITY_ERROR || g_str_has_prefix(problem->id, "broken-"))
            muster_diagnostics_add(faults, problem);
    }
    return faults;
}

static bool has_fault_at(const MusterDiagnostics *faults, const char *path)
{
    for (size_t i = 0; i < muster_diagnostics_get_count(faults); i++) {
        if (g_str_equal(muster_diagnostics_get(faults, i)->path, path))
            return true;
    }
    return false;
}

/* Faults are counted and not compared, as their paths may have the name in them. */
static bool check_no_new_faults(const Usage *old, const MusterSource *renamed, GError **error)
{
    g_autoptr(MusterDiagnostics) after = list_faults(renamed, old->registry);
    size_t count = muster_diagnostics_get_count(after);
    g_autoptr(MusterDiagnostics) before =
        count > 0 ? list_faults(old->source, old->registry) : NULL;

    /* A rename that mends an error may uncover more faults, since modes and scenarios are checked
     * fully only once there is no error. */
    if (!before || count <= muster_diagnostics_get_count(before) ||
        muster_diagnostics_count_errors(after) < muster_diagnostics_count_errors(before))
        return true;

    size_t first = 0;
    while (first + 1 < count && has_fault_at(before, muster_diagnostics_get(after, first)->path))
        first++;
    return refuse(error, PROJECT_ERROR_INVALID, _("That would break %s: %s"),
                  muster_diagnostics_get(after, first)->path,
                  muster_diagnostics_get(after, first)->message);
}

/* NULL if the name is a key beside the old one somewhere. */
static MusterSource *dup_renamed(const Usage *old, const char *name)
{
    g_autoptr(MusterValue) tree = rename_uses(muster_source_get_tree(old->spelt), old->uses, name);
    g_autoptr(MusterSource) opened = tree ? muster_source_with_tree(old->source, tree) : NULL;
    g_autoptr(MusterSource) closed = tree ? implied_close(opened, old->source) : NULL;

    return closed ? implied_keep_firsts(old->source, closed, &old->thing, name) : NULL;
}

/* A key that only refers to something, as in a price, is turned to another that exists. A name that
 * is new makes it stand for the thing itself. */
static void follow_key(const MusterSource *source, Thing *thing, const char *name)
{
    g_autofree char *parent = muster_path_dup_parent(thing->path);
    const MusterSetting *map = muster_source_find_setting(source, parent, NULL);

    if (!thing->is_key || thing->is_scoped || thing->kind != MUSTER_REFERS_NOTHING || !map ||
        map->refers == MUSTER_REFERS_NOTHING)
        return;

    g_auto(GStrv) names = muster_source_list_names(source, map->refers, parent);
    if (g_strv_contains((const char *const *)names, thing->name) &&
        !g_strv_contains((const char *const *)names, name))
        thing->kind = map->refers;
}

/* The same for a key that names a scoped one, as an argument names a parameter. Gives the path of
 * that, or NULL. */
static char *dup_followed_key(const Usage *usage, const char *name)
{
    if (!usage->thing.is_key || usage->thing.is_scoped ||
        usage->thing.kind != MUSTER_REFERS_NOTHING ||
        !muster_path_is_within(usage->thing.path, "brains"))
        return NULL;

    g_autoptr(GArray) names = muster_source_list_formula_names(usage->source, usage->registry);

    for (unsigned i = 0; i < names->len; i++) {
        const MusterFormulaName *found = &g_array_index(names, MusterFormulaName, i);
        if (!found->is_key || strcmp(found->path, usage->thing.path) != 0)
            continue;

        g_autofree char *map = muster_path_dup_parent(found->declaration);
        const MusterValue *keys = muster_value_get(muster_source_get_merged(usage->source), map);

        return muster_value_get_member(keys, name) ? NULL : g_strdup(found->declaration);
    }
    return NULL;
}

MusterValue *rename_thing(const MusterSource *source, const MusterRegistry *registry,
                          const char *path, const char *name, GError **error)
{
    g_auto(Usage) old = {.source = source, .registry = registry};

    if (!thing_find(source, path, &old.thing, error))
        return NULL;
    if (strcmp(old.thing.name, name) == 0)
        return muster_value_ref(muster_source_get_tree(source));
    if (!*old.thing.name && !old.thing.is_key)
        return rename_object(source, registry, path, name, error);

    g_autofree char *followed = dup_followed_key(&old, name);
    if (followed)
        return rename_thing(source, registry, followed, name, error);

    follow_key(source, &old.thing, name);
    usage_search(&old);
    if (!check_name(&old, name, error) || !check_all_in_sight(&old, error))
        return NULL;

    g_autoptr(MusterSource) renamed = dup_renamed(&old, name);
    if (!renamed) {
        refuse_taken(name, error);
        return NULL;
    }

    g_autofree char *parent = muster_path_dup_parent(path);
    g_auto(Usage) new = {old.thing, renamed, registry};

    new.thing.name = g_strdup(name);
    new.thing.path = old.thing.is_key ? muster_path_join(parent, name) : g_strdup(path);
    usage_search(&new);
    if (!check_same_thing(&old, &new, error) ||
        !check_formulas(&old, new.formula_names, name, error) ||
        !check_no_new_faults(&old, renamed, error))
        return NULL;
    return muster_value_ref(muster_source_get_tree(renamed));
}

/* The document that a use is about. For a scenario, that is the map on which it is played. */
static char *dup_stage_of(const Usage *usage, const Use *use)
{
    g_autofree char *document = use_dup_document(use, muster_source_get_catalog(usage->source));
    char *lender = document_dup_lender(usage->source, document);

    return lender ? lender : g_steal_pointer(&document);
}

/* What becomes of the uses when other maps have the name too, and rules that they share name it. */
typedef enum Sharing {
    SHARING_ALL,     /* they are all kept, the other maps' included */
    SHARING_RULES,   /* the shared rules' are kept */
    SHARING_NOTHING, /* only those on its own map and in that map's scenarios are kept */
} Sharing;

/* Leaves the uses that mean this very object. A namesake in its own document, or in any tileset,
 * leaves it none. */
static void keep_own_uses(Usage *usage, Sharing sharing)
{
    const MusterCatalog *catalog = muster_source_get_catalog(usage->source);
    g_autofree char *home = muster_document_dup_path(catalog, usage->thing.path);
    bool has_twin = false;
    bool is_shared = false;

    for (unsigned i = 0; i < usage->uses->len; i++) {
        const Use *use = &g_array_index(usage->uses, Use, i);

        if (use->declares && strcmp(use->path, usage->thing.path) != 0) {
            has_twin |= muster_path_is_within(use->path, home) ||
                        muster_path_is_within(use->path, "tilesets");
            is_shared |= muster_path_is_within(use->path, "maps");
        }
    }

    for (unsigned i = usage->uses->len; i-- > 0;) {
        const Use *use = &g_array_index(usage->uses, Use, i);
        g_autofree char *stage = dup_stage_of(usage, use);
        bool is_kept = !is_shared || sharing == SHARING_ALL ||
                       muster_path_is_within(use->path, home) || g_str_equal(stage, home) ||
                       (sharing == SHARING_RULES && !muster_path_is_within(stage, "maps"));

        if (strcmp(use->path, usage->thing.path) != 0 && (has_twin || !is_kept))
            g_array_remove_index(usage->uses, i);
    }
}

static bool is_name_given(const Usage *usage, const char *name)
{
    g_auto(GStrv) names = muster_source_list_names(
        usage->source,
        thing_has_kind(&usage->thing, MUSTER_REFERS_PLACE) ? MUSTER_REFERS_PLACE
                                                           : usage->thing.kind,
        NULL);

    return g_strv_contains((const char *const *)names, name);
}

MusterValue *rename_object(const MusterSource *source, const MusterRegistry *registry,
                           const char *path, const char *name, GError **error)
{
    g_auto(Usage) old = {.source = source, .registry = registry};

    if (thing_find(source, path, &old.thing, NULL) && *old.thing.name) {
        usage_search(&old);
        keep_own_uses(&old, is_name_given(&old, name) ? SHARING_NOTHING : SHARING_ALL);
    }
    if (!old.uses || old.uses->len <= 1) {
        g_autoptr(MusterValue) value = muster_value_new_string(name);
        return muster_value_set(muster_source_get_tree(source), path, value, error);
    }
    if (!check_name(&old, name, error))
        return NULL;

    g_autoptr(MusterSource) renamed = dup_renamed(&old, name);
    g_autoptr(GArray) names =
        renamed ? thing_list_formula_names(renamed, registry, &old.thing) : NULL;
    bool is_sound = renamed ? check_formulas(&old, names, name, error) : refuse_taken(name, error);

    return is_sound ? muster_value_ref(muster_source_get_tree(renamed)) : NULL;
}

GStrv rename_list_uses(const MusterSource *source, const MusterRegistry *registry, const char *path,
                       bool is_object)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_auto(Usage) usage = {.source = source, .registry = registry};
    g_autofree char *latest = NULL;

    if (!thing_find(source, path, &usage.thing, NULL) || !*usage.thing.name)
        return g_strv_builder_end(paths);

    usage_search(&usage);
    if (is_object)
        keep_own_uses(&usage, SHARING_RULES);

    for (unsigned i = 0; i < usage.uses->len; i++) {
        const Use *use = &g_array_index(usage.uses, Use, i);
        g_autofree char *written = implied_dup_written_path(source, use->path);
        const char *shown = written ? written : use->path;

        if (g_strcmp0(shown, latest) != 0)
            g_strv_builder_add(paths, shown);
        g_free(latest);
        latest = g_strdup(shown);
    }
    return g_strv_builder_end(paths);
}
