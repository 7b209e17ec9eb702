/* Finds the names that a project has for each kind of reference. */
#include "document/catalog.h"
#include "document/document.h"
#include "document/store.h"

#include <string.h>

typedef struct Search {
    MusterReferenceKind kind;
    GPtrArray *names;
} Search;

static const char *const image_suffixes[] = {".png", ".svg", ".jpg", ".jpeg", ".gif", ".bmp", NULL};
static const char *const sound_suffixes[] = {".wav", ".ogg", ".flac", ".opus", NULL};

static void add_name(const Search *search, const char *name)
{
    if (name != NULL && name[0] != '\0')
        g_ptr_array_add(search->names, g_strdup(name));
}

static void add_keys(const Search *search, const MusterValue *map)
{
    for (size_t i = 0; i < muster_value_get_count(map); i++)
        add_name(search, muster_value_get_key(map, i));
}

static void add_assets(const Search *search, const MusterSource *source,
                       const char *const *suffixes)
{
    g_auto(GStrv) assets = muster_source_list_assets(source);

    for (char **asset = assets; *asset != NULL; asset++) {
        const char *dot = strrchr(*asset, '.');
        g_autofree char *suffix = g_ascii_strdown(dot != NULL ? dot : "", -1);

        if (g_strv_contains(suffixes, suffix))
            add_name(search, *asset);
    }
}

/* An unreadable document counts, so that one broken file does not break all that mention it. */
static bool add_documents(const Search *search, const MusterSource *source,
                          MusterReferenceKind refers)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    const MusterDocumentKind *kind;
    size_t index = 0;

    do {
        kind = muster_catalog_get_document(catalog, index++);
    } while (kind != NULL && kind->refers != refers);
    if (kind == NULL)
        return false;

    g_auto(GStrv) unreadable = muster_source_list_unreadable(source);

    add_keys(search, muster_value_get_member(muster_source_get_tree(source), kind->folder));
    for (char **path = unreadable; *path != NULL; path++) {
        if (muster_path_is_within(*path, kind->folder))
            g_ptr_array_add(search->names, muster_path_dup_key(*path));
    }
    return true;
}

static bool add_declared(const MusterVisit *visit, void *data)
{
    const Search *search = data;
    const MusterSetting *setting = visit->setting;

    if (setting == NULL || (setting->flags & MUSTER_SETTING_DECLARES) == 0)
        return true;

    bool is_team_stat =
        search->kind == MUSTER_REFERS_STAT && setting->refers == MUSTER_REFERS_RESOURCE;

    if (setting->refers == search->kind || is_team_stat) {
        add_name(search, muster_value_get_string(visit->value, NULL));
        add_keys(search, visit->value);
    }
    return true;
}

static void search_document(Search *search, const MusterSource *source, const char *path)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    const MusterDocumentKind *kind = document_find_kind(catalog, path);
    const MusterValue *document = muster_value_get(muster_source_get_merged(source), path);

    /* The project's defaults declare names too. */
    g_autoptr(MusterValue) whole =
        document_kind_has_folder(kind)
            ? muster_value_ref(document)
            : muster_setting_fill_defaults(catalog, kind->setting, document);

    muster_setting_walk(catalog, kind->setting, whole, path, add_declared, search);
}

bool muster_reference_is_local(MusterReferenceKind kind)
{
    return kind == MUSTER_REFERS_SENSOR || kind == MUSTER_REFERS_FACT ||
           kind == MUSTER_REFERS_GOAL || kind == MUSTER_REFERS_ACTION ||
           kind == MUSTER_REFERS_STATE;
}

static void add_declarations(Search *search, const MusterSource *source, const char *from)
{
    g_auto(GStrv) documents = muster_source_list_documents(source);

    for (char **path = documents; *path != NULL; path++) {
        if (!muster_reference_is_local(search->kind) ||
            (from != NULL && muster_path_is_within(from, *path)))
            search_document(search, source, *path);
    }
}

GStrv muster_source_list_names(const MusterSource *source, MusterReferenceKind kind,
                               const char *from)
{
    Search search = {kind, g_ptr_array_new_with_free_func(g_free)};
    const GPtrArray *plugins = catalog_get_plugins(muster_source_get_catalog(source));

    if (kind == MUSTER_REFERS_IMAGE || kind == MUSTER_REFERS_SOUND)
        add_assets(&search, source, kind == MUSTER_REFERS_IMAGE ? image_suffixes : sound_suffixes);
    else if (kind != MUSTER_REFERS_NOTHING && !add_documents(&search, source, kind))
        add_declarations(&search, source, from);

    if (kind == MUSTER_REFERS_TAG)
        add_documents(&search, source, MUSTER_REFERS_ARCHETYPE);
    for (guint i = 0; kind == MUSTER_REFERS_PLUGIN && i < plugins->len; i++)
        add_name(&search, plugins->pdata[i]);
    return sort_names(search.names);
}
