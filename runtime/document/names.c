/* Finds the names that a project has for each kind of reference. */
#include "document/catalog.h"
#include "document/document.h"
#include "document/source.h"
#include "document/store.h"

#include <string.h>

typedef struct Search {
    MusterReferenceKind kind;
    GPtrArray *names;
    const char *family; /* of a custom kind */
} Search;

typedef struct Declarations {
    DeclarationVisitor visitor;
    void *data;
} Declarations;

static const char *const image_suffixes[] = {".png", ".svg", ".jpg", ".jpeg", ".gif", ".bmp", NULL};
static const char *const sound_suffixes[] = {".wav", ".ogg", ".flac", ".opus", ".oga",
                                             ".mp3", ".aif", ".aiff", NULL};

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

static bool visit_declaration(const MusterVisit *visit, void *data)
{
    const Declarations *declarations = data;
    const MusterSetting *setting = visit->setting;
    const char *text = muster_value_get_string(visit->value, "");

    if (setting == NULL || (setting->flags & MUSTER_SETTING_DECLARES) == 0)
        return true;

    if (text[0] != '\0')
        declarations->visitor(text, setting, declarations->data);
    for (size_t i = 0; (text = muster_value_get_key(visit->value, i)) != NULL; i++) {
        if (text[0] != '\0')
            declarations->visitor(text, setting, declarations->data);
    }
    return true;
}

static void search_document(Declarations *declarations, const MusterSource *source,
                            const char *path)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    const MusterDocumentKind *kind = document_find_kind(catalog, path);
    const MusterValue *document = muster_value_get(muster_source_get_merged(source), path);

    /* The project's defaults declare names too. */
    g_autoptr(MusterValue) whole =
        document_kind_has_folder(kind)
            ? muster_value_ref(document)
            : muster_setting_fill_defaults(catalog, kind->setting, document);

    muster_setting_walk(catalog, kind->setting, whole, path, visit_declaration, declarations);
}

bool muster_reference_is_local(MusterReferenceKind kind)
{
    return kind == MUSTER_REFERS_SENSOR || kind == MUSTER_REFERS_FACT ||
           kind == MUSTER_REFERS_GOAL || kind == MUSTER_REFERS_ACTION ||
           kind == MUSTER_REFERS_STATE || kind == MUSTER_REFERS_ENTITY;
}

void source_visit_declarations(const MusterSource *source, const char *within,
                               DeclarationVisitor visitor, void *data)
{
    g_auto(GStrv) documents = muster_source_list_documents(source);

    for (char **path = documents; *path != NULL; path++) {
        if (within == NULL || muster_path_is_within(within, *path))
            search_document(&(Declarations){visitor, data}, source, *path);
    }
}

/* Returns whether those are all the names of the kind. */
static bool add_given(const Search *search, const MusterSource *source)
{
    MusterReferenceKind kind = search->kind;
    const GPtrArray *plugins = catalog_get_plugins(muster_source_get_catalog(source));

    switch (kind) {
    case MUSTER_REFERS_NOTHING:
        return true;
    case MUSTER_REFERS_IMAGE:
    case MUSTER_REFERS_SOUND:
        add_assets(search, source, kind == MUSTER_REFERS_IMAGE ? image_suffixes : sound_suffixes);
        return true;
    case MUSTER_REFERS_PLUGIN:
        for (guint i = 0; i < plugins->len; i++)
            add_name(search, plugins->pdata[i]);
        return true;
    case MUSTER_REFERS_TAG:
        add_documents(search, source, MUSTER_REFERS_ARCHETYPE);
        return false;
    default:
        return add_documents(search, source, kind);
    }
}

void source_list_given_names(const MusterSource *source, MusterReferenceKind kind, GPtrArray *names)
{
    add_given(&(Search){kind, names}, source);
}

static void add_declared(const char *name, const MusterSetting *setting, void *data)
{
    const Search *search = data;
    bool is_team_stat =
        search->kind == MUSTER_REFERS_STAT && setting->refers == MUSTER_REFERS_RESOURCE;

    if (search->kind == MUSTER_REFERS_CUSTOM && g_strcmp0(search->family, setting->family) != 0)
        return;
    if (setting->refers == search->kind || is_team_stat)
        add_name(search, name);
}

GStrv muster_source_list_names(const MusterSource *source, MusterReferenceKind kind,
                               const char *from)
{
    const MusterSetting *custom = kind == MUSTER_REFERS_CUSTOM && from != NULL
                                      ? muster_source_find_setting(source, from, NULL)
                                      : NULL;
    Search search = {kind, g_ptr_array_new_with_free_func(g_free),
                     custom != NULL ? custom->family : NULL};
    bool is_local = muster_reference_is_local(kind);

    if (!add_given(&search, source) && (!is_local || from != NULL))
        source_visit_declarations(source, is_local ? from : NULL, add_declared, &search);
    return sort_names(search.names);
}
