#include "document/catalog.h"

#include "document/counter.h"

#include <glib/gi18n-lib.h>
#include <muster/diagnostic.h>

typedef struct Block {
    MusterKind kind; /* first, so that a block can be found from its kind */
    MusterSetting setting;
} Block;

typedef struct Family {
    MusterSetting key;
    GPtrArray *kinds;  /* MusterKind, by id */
    GPtrArray *blocks; /* Block, by id */
} Family;

struct MusterCatalog {
    RefCount references;
    GPtrArray *documents;
    GHashTable *families;
    GPtrArray *plugins;
    GArray *root_fields;
    MusterSetting root;
};

static const MusterSetting usual_key = {
    .name = "use",
    .type = MUSTER_SETTING_STRING,
    .label = MUSTER_TEXT("Kind"),
    .help = MUSTER_TEXT("Which kind this is. The other settings depend on it."),
    .flags = MUSTER_SETTING_REQUIRED,
};

static void family_free(void *data)
{
    Family *family = data;

    g_ptr_array_unref(family->kinds);
    g_ptr_array_unref(family->blocks);
    g_free(family);
}

MusterCatalog *muster_catalog_new(void)
{
    MusterCatalog *catalog = g_new0(MusterCatalog, 1);

    catalog->references = 1;
    catalog->documents = g_ptr_array_new_with_free_func(g_free);
    catalog->families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, family_free);
    catalog->plugins = g_ptr_array_new_with_free_func(g_free);
    catalog->root_fields = g_array_new(TRUE, TRUE, sizeof(MusterSetting));
    catalog->root = (MusterSetting){.name = "", .type = MUSTER_SETTING_STRUCT};
    return catalog;
}

MusterCatalog *muster_catalog_ref(const MusterCatalog *catalog)
{
    ref_count_raise(&catalog->references);
    return (MusterCatalog *)catalog;
}

void muster_catalog_unref(MusterCatalog *catalog)
{
    if (catalog == NULL || !ref_count_drop(&catalog->references))
        return;

    g_ptr_array_unref(catalog->documents);
    g_hash_table_unref(catalog->families);
    g_ptr_array_unref(catalog->plugins);
    g_array_unref(catalog->root_fields);
    g_free(catalog);
}

void muster_catalog_add_document(MusterCatalog *catalog, const MusterDocumentKind *kind)
{
    MusterSetting field = *kind->setting;

    if (kind->refers != MUSTER_REFERS_NOTHING) {
        field = (MusterSetting){
            .type = MUSTER_SETTING_MAP,
            .label = kind->setting->label,
            .flags = MUSTER_SETTING_DECLARES,
            .refers = kind->refers,
            .element = kind->setting,
        };
    }
    field.name = kind->folder;

    g_ptr_array_add(catalog->documents, g_memdup2(kind, sizeof *kind));
    g_array_append_val(catalog->root_fields, field);
    catalog->root.fields = &g_array_index(catalog->root_fields, MusterSetting, 0);
}

const MusterSetting *muster_catalog_get_root(const MusterCatalog *catalog)
{
    return &catalog->root;
}

const MusterDocumentKind *muster_catalog_get_document(const MusterCatalog *catalog, size_t index)
{
    return index < catalog->documents->len ? catalog->documents->pdata[index] : NULL;
}

const MusterDocumentKind *muster_catalog_find_document(const MusterCatalog *catalog,
                                                       const char *folder)
{
    for (guint i = 0; i < catalog->documents->len; i++) {
        const MusterDocumentKind *kind = catalog->documents->pdata[i];

        if (g_strcmp0(kind->folder, folder) == 0)
            return kind;
    }
    return NULL;
}

static Family *find_family(const MusterCatalog *catalog, const char *name)
{
    return catalog != NULL && name != NULL ? g_hash_table_lookup(catalog->families, name) : NULL;
}

static Family *ensure_family(MusterCatalog *catalog, const char *name)
{
    Family *family = find_family(catalog, name);

    if (family == NULL) {
        family = g_new(Family, 1);
        family->key = usual_key;
        family->kinds = g_ptr_array_new_with_free_func(g_free);
        family->blocks = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(catalog->families, g_strdup(name), family);
    }
    return family;
}

void muster_catalog_set_family_key(MusterCatalog *catalog, const char *family, const char *key)
{
    ensure_family(catalog, family)->key.name = key;
}

const MusterSetting *catalog_get_key_setting(const MusterCatalog *catalog, const char *family)
{
    const Family *found = find_family(catalog, family);

    return found != NULL ? &found->key : &usual_key;
}

const char *muster_catalog_get_family_key(const MusterCatalog *catalog, const char *family)
{
    return catalog_get_key_setting(catalog, family)->name;
}

static const MusterKind *find_by_id(const GPtrArray *kinds, const char *id)
{
    for (guint i = 0; i < kinds->len; i++) {
        const MusterKind *kind = kinds->pdata[i];

        if (g_strcmp0(kind->id, id) == 0)
            return kind;
    }
    return NULL;
}

static int compare_kinds(const void *a, const void *b)
{
    return strcmp((*(const MusterKind *const *)a)->id, (*(const MusterKind *const *)b)->id);
}

/* Copies `size` bytes, which start with the kind. */
static bool add_sorted(GPtrArray *kinds, const MusterKind *kind, size_t size, GError **error)
{
    const MusterKind *rival = find_by_id(kinds, kind->id);

    if (rival != NULL) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_EXISTS,
                    _("Duplicate id: the %s “%s” is already registered by %s."), kind->family,
                    kind->id, rival->plugin != NULL ? rival->plugin : "Muster");
        return false;
    }

    g_ptr_array_add(kinds, g_memdup2(kind, size));
    g_ptr_array_sort(kinds, compare_kinds);
    return true;
}

bool muster_catalog_add_kind(MusterCatalog *catalog, const MusterKind *kind, GError **error)
{
    return add_sorted(ensure_family(catalog, kind->family)->kinds, kind, sizeof *kind, error);
}

bool muster_catalog_add_block(MusterCatalog *catalog, const MusterKind *block, GError **error)
{
    Block described = {
        .kind = *block,
        .setting.name = block->id,
        .setting.type = MUSTER_SETTING_STRUCT,
        .setting.label = block->label,
        .setting.help = block->help,
        .setting.fields = block->fields,
    };

    return add_sorted(ensure_family(catalog, block->family)->blocks, &described.kind,
                      sizeof described, error);
}

const MusterSetting *catalog_get_block_setting(const MusterKind *block)
{
    return &((const Block *)block)->setting;
}

const MusterKind *muster_catalog_get_kind(const MusterCatalog *catalog, const char *family,
                                          size_t index)
{
    const Family *found = find_family(catalog, family);

    return found != NULL && index < found->kinds->len ? found->kinds->pdata[index] : NULL;
}

const MusterKind *muster_catalog_get_block(const MusterCatalog *catalog, const char *family,
                                           size_t index)
{
    const Family *found = find_family(catalog, family);

    return found != NULL && index < found->blocks->len ? found->blocks->pdata[index] : NULL;
}

const MusterKind *muster_catalog_find_kind(const MusterCatalog *catalog, const char *family,
                                           const char *id)
{
    const Family *found = find_family(catalog, family);

    return found != NULL ? find_by_id(found->kinds, id) : NULL;
}

const MusterKind *muster_catalog_find_block(const MusterCatalog *catalog, const char *family,
                                            const char *id)
{
    const Family *found = find_family(catalog, family);

    return found != NULL ? find_by_id(found->blocks, id) : NULL;
}

void muster_catalog_add_plugin(MusterCatalog *catalog, const char *id)
{
    if (!muster_catalog_has_plugin(catalog, id))
        g_ptr_array_add(catalog->plugins, g_strdup(id));
}

bool muster_catalog_has_plugin(const MusterCatalog *catalog, const char *id)
{
    return g_ptr_array_find_with_equal_func(catalog->plugins, id, g_str_equal, NULL);
}

const GPtrArray *catalog_get_plugins(const MusterCatalog *catalog)
{
    return catalog->plugins;
}
