#include "project/uses.h"

#include "project/error.h"
#include "project/folder.h"

#include <glib/gi18n-lib.h>

typedef struct Search {
    const MusterSource *source;
    const Thing *thing;
    bool is_resource;
    GArray *uses;
} Search;

/* One round of finding the documents that lead, by their references, to those already found. */
typedef struct Reach {
    const MusterCatalog *catalog;
    GHashTable *documents;
} Reach;

static bool declares(const MusterSetting *setting)
{
    return setting && (setting->flags & MUSTER_SETTING_DECLARES);
}

bool thing_find(const MusterSource *source, const char *path, Thing *thing, GError **error)
{
    const MusterValue *tree = muster_source_get_merged(source);
    const MusterValue *value = muster_value_get(tree, path);
    g_autofree char *parent = muster_path_dup_parent(path);
    const MusterSetting *own = muster_source_find_setting(source, path, NULL);
    const MusterSetting *outer = muster_source_find_setting(source, parent, NULL);
    const MusterDocumentKind *folder =
        muster_catalog_find_document(muster_source_get_catalog(source), parent);
    bool is_member = muster_value_get_type(muster_value_get(tree, parent)) == MUSTER_VALUE_MAP &&
                     (!own || !outer || outer->type == MUSTER_SETTING_MAP);

    if (value && is_member) {
        thing->kind = declares(outer) ? outer->refers : MUSTER_REFERS_NOTHING;
        thing->kind = folder ? folder->refers : thing->kind;
        thing->name = muster_path_dup_key(path);
    } else if (declares(own) && muster_value_get_string(value, NULL)) {
        thing->kind = own->refers;
        thing->name = g_strdup(muster_value_get_string(value, NULL));
    } else {
        g_set_error(error, PROJECT_ERROR, PROJECT_ERROR_INVALID,
                    _("%s is not something that has a name."), path);
        return false;
    }

    thing->path = g_strdup(path);
    thing->is_key = is_member;
    return true;
}

void thing_clear(Thing *thing)
{
    g_clear_pointer(&thing->name, g_free);
    g_clear_pointer(&thing->path, g_free);
}

static void use_clear(void *use)
{
    g_free(((Use *)use)->path);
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

static bool can_mean(const Search *search, MusterReferenceKind kind)
{
    if (search->is_resource)
        return kind == MUSTER_REFERS_RESOURCE || kind == MUSTER_REFERS_STAT;
    return kind == search->thing->kind ||
           (kind == MUSTER_REFERS_TAG && search->thing->kind == MUSTER_REFERS_ARCHETYPE);
}

static bool is_word_character(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

static bool can_be_in_formulas(MusterReferenceKind kind)
{
    switch (kind) {
    case MUSTER_REFERS_ARCHETYPE:
    case MUSTER_REFERS_TAG:
    case MUSTER_REFERS_TEAM:
    case MUSTER_REFERS_RESOURCE:
    case MUSTER_REFERS_STAT:
    case MUSTER_REFERS_VAR:
    case MUSTER_REFERS_INPUT:
    case MUSTER_REFERS_PLACE:
        return true;
    default:
        return false;
    }
}

/* In a formula that is not compiled with the project, the word alone has to do. */
static void add_word_uses(Search *search, const MusterVisit *visit)
{
    const char *text = muster_value_get_string(visit->value, "");
    const char *name = search->thing->name;
    size_t length = strlen(name);

    if (length == 0 || !can_be_in_formulas(search->thing->kind))
        return;

    for (const char *word = text; (word = strstr(word, name)); word += length) {
        if ((word > text && is_word_character(word[-1])) || is_word_character(word[length]))
            continue;

        Use use = {USE_TEXT, g_strdup(visit->path), (uint32_t)(word - text), (uint32_t)length};
        g_array_append_val(search->uses, use);
    }
}

static bool visit_references(const MusterVisit *visit, void *data)
{
    Search *search = data;
    const MusterSetting *setting = visit->setting;
    const char *name = search->thing->name;
    uint32_t length = (uint32_t)strlen(name);

    if (setting && (setting->flags & MUSTER_SETTING_HOLDS_FORMULA))
        add_word_uses(search, visit);
    if (!setting || !can_mean(search, setting->refers))
        return true;

    if (setting->type == MUSTER_SETTING_MAP && muster_value_get_member(visit->value, name)) {
        Use use = {USE_KEY, muster_path_join(visit->path, name), 0, length, declares(setting)};
        g_array_append_val(search->uses, use);
    } else if (g_strcmp0(muster_value_get_string(visit->value, NULL), name) == 0) {
        Use use = {USE_TEXT, g_strdup(visit->path), 0, length, declares(setting)};
        g_array_append_val(search->uses, use);
    }
    return true;
}

static void add_formula_uses(Search *search, const MusterRegistry *registry)
{
    g_autoptr(GArray) names = muster_source_list_formula_names(search->source, registry);
    const MusterValue *tree = muster_source_get_tree(search->source);
    size_t length = strlen(search->thing->name);

    for (unsigned i = 0; i < names->len; i++) {
        const MusterFormulaName *found = &g_array_index(names, MusterFormulaName, i);
        const char *text = muster_value_get_string(muster_value_get(tree, found->path), "");

        if (can_mean(search, found->kind) && found->length == length &&
            found->start <= strlen(text) &&
            g_str_has_prefix(&text[found->start], search->thing->name)) {
            Use use = {USE_TEXT, g_strdup(found->path), found->start, found->length, false};
            g_array_append_val(search->uses, use);
        }
    }
}

/* The document at the top of `document`'s chain of `extend`s. */
static char *dup_ancestor(const MusterSource *source, const char *document)
{
    const MusterValue *tree = muster_source_get_tree(source);
    g_autofree char *folder = muster_path_dup_parent(document);
    char *ancestor = g_strdup(document);

    /* A longer chain would be a cycle. */
    for (size_t left = muster_value_get_count(muster_value_get(tree, folder)); left > 0; left--) {
        const MusterValue *extend =
            muster_value_get_member(muster_value_get(tree, ancestor), "extend");
        if (!muster_value_get_string(extend, NULL))
            break;

        g_free(ancestor);
        ancestor = muster_path_join(folder, muster_value_get_string(extend, NULL));
    }
    return ancestor;
}

static bool visit_links(const MusterVisit *visit, void *data)
{
    Reach *reach = data;
    const char *id = muster_value_get_string(visit->value, NULL);
    const MusterDocumentKind *kind = NULL;

    if (!id || !visit->setting || visit->setting->refers == MUSTER_REFERS_NOTHING)
        return true;

    for (size_t i = 0; (kind = muster_catalog_get_document(reach->catalog, i)); i++) {
        g_autofree char *target =
            kind->refers == visit->setting->refers ? muster_path_join(kind->folder, id) : NULL;

        if (target && g_hash_table_contains(reach->documents, target)) {
            g_hash_table_insert(reach->documents,
                                muster_document_dup_path(reach->catalog, visit->path), NULL);
        }
    }
    return true;
}

/* `home`, and the documents that name it or name one that does, and so on. */
static GHashTable *list_dependants(const MusterSource *source, const char *home)
{
    Reach reach = {muster_source_get_catalog(source), string_table_new()};

    g_hash_table_insert(reach.documents, g_strdup(home), NULL);
    for (unsigned count = 0; count < g_hash_table_size(reach.documents);) {
        count = g_hash_table_size(reach.documents);
        muster_source_walk(source, "", visit_links, &reach);
    }
    return reach.documents;
}

/* A sensor, fact, goal, action or state belongs to its document and to those related by `extend`.
 * Any other document means that one if it has none of its own and either leads to that document or
 * has no other to choose from. */
static void drop_namesakes(Search *search)
{
    const MusterCatalog *catalog = muster_source_get_catalog(search->source);
    g_autofree char *document = muster_document_dup_path(catalog, search->thing->path);
    g_autofree char *home = dup_ancestor(search->source, document);
    g_autofree char *home_folder = muster_path_dup_parent(home);
    g_autoptr(GHashTable) dependants = list_dependants(search->source, home);
    g_autoptr(GHashTable) rivals = string_table_new();

    for (unsigned i = 0; i < search->uses->len; i++) {
        const Use *use = &g_array_index(search->uses, Use, i);
        g_autofree char *user = muster_document_dup_path(catalog, use->path);
        g_autofree char *family = dup_ancestor(search->source, user);

        if (use->declares && strcmp(family, home) != 0)
            g_hash_table_insert(rivals, g_steal_pointer(&family), NULL);
    }

    for (unsigned i = search->uses->len; i-- > 0;) {
        const Use *use = &g_array_index(search->uses, Use, i);
        g_autofree char *user = muster_document_dup_path(catalog, use->path);
        g_autofree char *family = dup_ancestor(search->source, user);
        bool has_no_other =
            g_hash_table_size(rivals) == 0 && !muster_path_is_within(user, home_folder);
        bool means_it = !g_hash_table_contains(rivals, family) &&
                        (has_no_other || g_hash_table_contains(dependants, user));

        if (!means_it)
            g_array_remove_index_fast(search->uses, i);
    }
}

/* Whether the setting at `path`, which need not be written anywhere, is named after the thing. */
static bool is_named_after(const Search *search, const char *path)
{
    const MusterCatalog *catalog = muster_source_get_catalog(search->source);
    g_autofree char *parent = muster_path_dup_parent(path);
    g_autofree char *key = muster_path_dup_key(path);
    const MusterSetting *outer = muster_source_find_setting(search->source, parent, NULL);

    if (strcmp(path, search->thing->path) == 0)
        return search->thing->is_key;
    if (strcmp(key, search->thing->name) != 0 || !outer || outer->type != MUSTER_SETTING_MAP ||
        outer->refers == MUSTER_REFERS_NOTHING || !can_mean(search, outer->refers))
        return false;
    if (!muster_reference_is_local(search->thing->kind))
        return true;

    g_autofree char *document = muster_document_dup_path(catalog, path);
    g_autofree char *own_document = muster_document_dup_path(catalog, search->thing->path);
    g_autofree char *family = dup_ancestor(search->source, document);
    g_autofree char *home = dup_ancestor(search->source, own_document);
    return strcmp(family, home) == 0;
}

/* `text` starts with a setting path, and is at `place`. */
static void add_path_use(Search *search, UseForm form, const char *place, const char *text)
{
    size_t start = 0;

    for (size_t end = 0; start == 0 || (text[start - 1] != '\0' && text[start - 1] != '='); end++) {
        if (text[end] == '\\' && text[end + 1] != '\0') {
            end++;
        } else if (strchr(".=", text[end])) {
            g_autofree char *path = g_strndup(text, end);

            if (is_named_after(search, path)) {
                Use use = {form, g_strdup(place), (uint32_t)start, (uint32_t)(end - start),
                           .is_escaped = true};
                g_array_append_val(search->uses, use);
                return;
            }
            start = end + 1;
        }
    }
}

static bool visit_paths(const MusterVisit *visit, void *search)
{
    if (!visit->setting || !(visit->setting->flags & MUSTER_SETTING_HOLDS_PATHS))
        return true;

    add_path_use(search, USE_TEXT, visit->path, muster_value_get_string(visit->value, ""));
    for (size_t i = 0; muster_value_get_key(visit->value, i); i++) {
        const char *key = muster_value_get_key(visit->value, i);
        g_autofree char *place = muster_path_join(visit->path, key);

        add_path_use(search, USE_KEY, place, key);
    }
    return false;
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
                        const Thing *thing)
{
    const MusterValue *tree = muster_source_get_tree(source);
    const MusterValue *resources = muster_value_get(tree, "project.resources");
    bool is_stat = thing->kind == MUSTER_REFERS_STAT || thing->kind == MUSTER_REFERS_RESOURCE;
    Search search = {source, thing, is_stat && muster_value_get_member(resources, thing->name),
                     g_array_new(FALSE, FALSE, sizeof(Use))};

    g_array_set_clear_func(search.uses, use_clear);
    if (thing->is_key && muster_value_get(tree, thing->path)) {
        Use declaration = {USE_KEY, g_strdup(thing->path), 0, (uint32_t)strlen(thing->name), true};
        g_array_append_val(search.uses, declaration);
    }

    if (thing->kind != MUSTER_REFERS_NOTHING) {
        muster_source_walk(source, "", visit_references, &search);
        add_formula_uses(&search, registry);
    }
    if (muster_reference_is_local(thing->kind))
        drop_namesakes(&search);
    muster_source_walk(source, "", visit_paths, &search);

    sort_without_repeats(search.uses);
    return search.uses;
}
