#include "project/edit/uses.h"

#include "game/folder.h"
#include "project/edit/implied.h"
#include "project/edit/namesakes.h"

typedef struct Search {
    const MusterSource *source;
    const MusterRegistry *registry;
    const Thing *thing;
    GArray *uses;
    GHashTable *formulas; /* the paths of those in which names were resolved */
} Search;

static void add_use(const Search *search, Use use, const char *path)
{
    use.path = g_strdup(path);
    use.changed = g_strdup(use.changed);
    use.length = use.length > 0 ? use.length : (uint32_t)strlen(search->thing->name);
    g_array_append_val(search->uses, use);
}

/* Whether the text starts as TILESET:NUMBER does, and the thing is that tileset. */
static bool numbers_its_tile(const Thing *thing, MusterReferenceKind kind, const char *text)
{
    return thing->kind == MUSTER_REFERS_TILESET && kind == MUSTER_REFERS_TILE &&
           g_str_has_prefix(text, thing->name) && text[strlen(thing->name)] == ':';
}

static void add_formula_uses(const Search *search, const GArray *names)
{
    const MusterValue *tree = muster_source_get_tree(search->source);
    size_t length = strlen(search->thing->name);

    for (unsigned i = 0; i < names->len; i++) {
        const MusterFormulaName *found = &g_array_index(names, MusterFormulaName, i);
        const char *text = muster_value_get_string(muster_value_get(tree, found->path), "");
        bool is_meant = found->declaration && search->thing->is_scoped &&
                        settings_are_kin(search->source, found->declaration, search->thing->path);

        if (found->is_key && is_meant)
            add_use(search, (Use){USE_KEY}, found->path);
        if (found->is_key || found->start >= strlen(text))
            continue;

        uint32_t quote = text[found->start] == '\'' && found->length != length;
        MusterSetting named = {.refers = found->kind, .family = found->family};

        g_hash_table_insert(search->formulas, g_strdup(found->path), NULL);
        if (numbers_its_tile(search->thing, found->kind, &text[found->start + 1]))
            add_use(search, (Use){USE_TEXT, .start = found->start + 1}, found->path);
        if ((found->declaration ? is_meant : thing_fits_setting(search->thing, &named)) &&
            found->length == length + 2 * quote &&
            g_str_has_prefix(&text[found->start + quote], search->thing->name))
            add_use(search, (Use){USE_TEXT, .start = found->start + quote}, found->path);
    }
}

/* In a formula whose names could not be resolved, the word alone has to do. */
static void add_word_uses(const Search *search, const MusterVisit *visit)
{
    const char *text = muster_value_get_string(visit->value, "");

    if (!thing_can_be_in_formulas(search->thing) ||
        g_hash_table_contains(search->formulas, visit->path))
        return;

    for (const char *word = text; (word = thing_find_word(search->thing, text, word));
         word += strlen(search->thing->name))
        add_use(search, (Use){USE_TEXT, .start = (uint32_t)(word - text)}, visit->path);
}

/* The subject or detail of a command that its plugin does not describe can name anything. */
static bool is_undescribed_name(const MusterVisit *visit)
{
    return visit->parent && visit->parent->setting->flags & MUSTER_SETTING_REFINED &&
           visit->setting->refers == MUSTER_REFERS_NOTHING &&
           (g_str_equal(visit->key, "subject") || g_str_equal(visit->key, "detail"));
}

static bool visit_references(const MusterVisit *visit, void *data)
{
    const Search *search = data;
    const MusterSetting *setting = visit->setting;
    const char *name = search->thing->name;

    if (!setting)
        return false;
    if (setting->flags & MUSTER_SETTING_HOLDS_FORMULA)
        add_word_uses(search, visit);
    if (!(setting->flags & MUSTER_SETTING_DECLARES) &&
        numbers_its_tile(search->thing, setting->refers, muster_value_get_string(visit->value, "")))
        add_use(search, (Use){USE_TEXT}, visit->path);
    if (!thing_fits_setting(search->thing, setting) && !is_undescribed_name(visit))
        return true;

    bool declares = setting->flags & MUSTER_SETTING_DECLARES;

    if (setting->type == MUSTER_SETTING_MAP && muster_value_get_member(visit->value, name)) {
        g_autofree char *path = muster_path_join(visit->path, name);
        add_use(search, (Use){USE_KEY, .declares = declares}, path);
    } else if (g_strcmp0(muster_value_get_string(visit->value, NULL), name) == 0) {
        add_use(search, (Use){USE_TEXT, .declares = declares}, visit->path);
    }
    return true;
}

GArray *thing_list_formula_names(const MusterSource *source, const MusterRegistry *registry,
                                 const Thing *thing)
{
    return thing->kind != MUSTER_REFERS_NOTHING || thing->is_scoped
               ? muster_source_list_formula_names(source, registry)
               : g_array_new(FALSE, FALSE, sizeof(MusterFormulaName));
}

static void add_named_uses(const Search *search, const GArray *formula_names)
{
    add_formula_uses(search, formula_names);
    if (search->thing->kind != MUSTER_REFERS_NOTHING)
        muster_source_walk(search->source, "", visit_references, (void *)search);
}

/* A key is one thing with the keys that inherit or replace it through `extend`. */
static void add_own_keys(const Search *search)
{
    const MusterCatalog *catalog = muster_source_get_catalog(search->source);
    g_autofree char *home = muster_document_dup_path(catalog, search->thing->path);
    g_auto(GStrv) documents = muster_source_list_documents(search->source);

    for (char **document = documents; home && *document; document++) {
        g_autofree char *path = g_strconcat(*document, search->thing->path + strlen(home), NULL);

        if (muster_value_get(muster_source_get_tree(search->source), path) &&
            settings_are_kin(search->source, path, search->thing->path))
            add_use(search, (Use){USE_KEY, .declares = true}, path);
    }
}

/* Notes the use if the last key of `path` is the thing's name. The setting need not be written. */
static void add_key_in_path(const Search *search, const char *path, Use use, const char *place)
{
    g_autofree char *key = muster_path_dup_key(path);
    if (strcmp(key, search->thing->name) != 0)
        return;

    g_autofree char *parent = muster_path_dup_parent(path);
    const MusterSetting *outer = muster_source_find_setting(search->source, parent, NULL);
    bool is_entry = thing_fits_setting(search->thing, outer) && outer->type == MUSTER_SETTING_MAP;

    use.declares = is_entry && outer->flags & MUSTER_SETTING_DECLARES &&
                   !muster_value_get(muster_source_get_merged(search->source), path);
    if (is_entry ||
        (search->thing->is_key && settings_are_kin(search->source, path, search->thing->path)))
        add_use(search, use, place);
}

static void add_path_uses(const Search *search, const Override *override)
{
    const char *text = override->setting;

    for (size_t start = 0, end = 0; start == 0 || text[start - 1] != '\0'; end++) {
        if (text[end] == '\\' && text[end + 1] != '\0') {
            end++;
        } else if (text[end] == '.' || text[end] == '\0') {
            g_autofree char *path = g_strndup(text, end);
            Use use = {USE_KEY,
                       NULL,
                       (uint32_t)start,
                       (uint32_t)(end - start),
                       .is_escaped = true,
                       .changed = (char *)text};

            add_key_in_path(search, path, use, override->path);
            start = end + 1;
        }
    }
}

/* An override's value uses what it would use where the override puts it. */
static void add_value_uses(const Search *search, const MusterSource *changed,
                           const GArray *overrides)
{
    g_autoptr(GArray) uses = uses_new();
    g_autoptr(GHashTable) formulas = string_table_new();
    g_autoptr(GArray) names = thing_list_formula_names(changed, search->registry, search->thing);

    add_named_uses(&(Search){changed, search->registry, search->thing, uses, formulas}, names);
    for (unsigned i = 0; i < overrides->len; i++) {
        const Override *override = &g_array_index(overrides, Override, i);

        for (unsigned each = 0; each < uses->len; each++) {
            Use use = g_array_index(uses, Use, each);
            if (!muster_path_is_within(use.path, override->setting))
                continue;

            const char *rest = use.path + strlen(override->setting);
            g_autofree char *path = g_strconcat(override->path, rest, NULL);

            use.changed = use.path;
            if (*rest || use.form == USE_TEXT)
                add_use(search, use, path);
        }
    }
}

static bool visit_overrides(const MusterVisit *visit, void *data)
{
    const Search *search = data;
    g_autoptr(GArray) overrides = overrides_list(visit);
    bool is_in_a_value = false;

    for (unsigned i = 0; overrides && i < overrides->len; i++) {
        const Override *override = &g_array_index(overrides, Override, i);
        g_autofree char *text = muster_value_to_text(override->value);

        add_path_uses(search, override);
        is_in_a_value |= strstr(text, search->thing->name) != NULL;
    }
    if (is_in_a_value) {
        g_autoptr(MusterSource) changed = overrides_apply(search->source, overrides);
        add_value_uses(search, changed, overrides);
    }
    return !overrides && may_hold_overrides(visit);
}

static int compare_uses(const void *a, const void *b)
{
    const Use *first = a;
    const Use *second = b;
    int order = strcmp(first->path, second->path);

    if (order == 0 && first->form != second->form)
        return first->form == USE_KEY ? -1 : 1;
    return order != 0 ? order : (int)first->start - (int)second->start;
}

static void sort_without_repeats(GArray *uses)
{
    g_array_sort(uses, compare_uses);
    for (unsigned i = uses->len; i-- > 1;) {
        Use *earlier = &g_array_index(uses, Use, i - 1);

        if (compare_uses(earlier, earlier + 1) == 0) {
            earlier->declares |= earlier[1].declares;
            g_array_remove_index(uses, i);
        }
    }
}

GArray *thing_list_uses(const MusterSource *source, const MusterRegistry *registry,
                        const Thing *thing, const GArray *formula_names)
{
    g_autoptr(GHashTable) formulas = string_table_new();
    Search search = {source, registry, thing, uses_new(), formulas};

    if (thing->is_key)
        add_own_keys(&search);
    add_named_uses(&search, formula_names);
    muster_source_walk(source, "", visit_overrides, &search);

    namesakes_drop(source, thing, search.uses);
    sort_without_repeats(search.uses);
    return search.uses;
}
