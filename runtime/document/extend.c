#include "document/extend.h"

#include "document/document.h"
#include "document/setting.h"
#include "document/value.h"

static const MusterValue *find_parent(const MusterValue *folder, const MusterValue *document)
{
    const char *id = document_get_parent(document);

    return id != NULL ? muster_value_get_member(folder, id) : NULL;
}

Ancestry extend_check(const MusterValue *folder, const MusterValue *document)
{
    if (document_get_parent(document) != NULL && find_parent(folder, document) == NULL)
        return ANCESTRY_NO_PARENT;

    const MusterValue *ancestor = document;

    for (uint32_t i = 0; i <= MAX_ANCESTORS; i++) {
        ancestor = find_parent(folder, ancestor);
        if (ancestor == NULL)
            return ANCESTRY_SOUND;
        if (ancestor == document)
            return ANCESTRY_CYCLE;
    }
    return ANCESTRY_TOO_LONG;
}

static bool changes_kind(const MusterCatalog *catalog, const MusterSetting *setting,
                         const MusterValue *parent, const MusterValue *child)
{
    if (setting == NULL || setting->type != MUSTER_SETTING_VARIANT)
        return false;

    const char *key = muster_catalog_get_family_key(catalog, setting->family);
    const char *id = muster_value_get_string(muster_value_get_member(child, key), NULL);

    return id != NULL && g_strcmp0(id, setting_get_kind_id(catalog, setting, parent)) != 0;
}

/* Returns NULL where the child removes the key. */
static MusterValue *merge(const MusterCatalog *catalog, const MusterSetting *setting,
                          const MusterValue *parent, const MusterValue *child)
{
    if (child->type == MUSTER_VALUE_NULL)
        return NULL;
    if (child->type != MUSTER_VALUE_MAP)
        return muster_value_ref(child);
    if (muster_value_get_type(parent) != MUSTER_VALUE_MAP ||
        changes_kind(catalog, setting, parent, child))
        parent = NULL;

    MusterBuilder *merged = muster_builder_new_map();

    for (size_t i = 0; i < muster_value_get_count(parent); i++) {
        const char *key = muster_value_get_key(parent, i);

        if (muster_value_get_member(child, key) == NULL)
            muster_builder_put(merged, key, muster_value_ref(muster_value_get_item(parent, i)));
    }

    for (size_t i = 0; i < child->count; i++) {
        const char *key = muster_value_get_key(child, i);
        const MusterSetting *member =
            muster_setting_get_member(catalog, setting, parent != NULL ? parent : child, key);

        muster_builder_put(
            merged, key,
            merge(catalog, member, muster_value_get_member(parent, key), child->items[i]));
    }
    return muster_builder_finish(merged);
}

typedef struct Folder {
    const MusterCatalog *catalog;
    const MusterSetting *setting;
    const MusterValue *documents;
    const MusterValue *earlier_merged;
} Folder;

static MusterValue *inherit(const Folder *folder, const MusterValue *document)
{
    if (document_get_parent(document) == NULL)
        return muster_value_ref(document);

    g_autoptr(MusterValue) parent = NULL;

    if (extend_check(folder->documents, document) == ANCESTRY_SOUND)
        parent = inherit(folder, find_parent(folder->documents, document));
    return merge(folder->catalog, folder->setting, parent, document);
}

static MusterValue *merge_document(const char *id, const MusterValue *document, void *data)
{
    const Folder *folder = data;
    const MusterValue *earlier = muster_value_get_member(folder->earlier_merged, id);
    g_autoptr(MusterValue) merged = inherit(folder, document);

    return muster_value_ref(merged != document && muster_value_equal(merged, earlier) ? earlier
                                                                                      : merged);
}

MusterValue *extend_merge_tree(const MusterCatalog *catalog, const MusterValue *tree,
                               const MusterValue *earlier_tree, const MusterValue *earlier_merged)
{
    MusterValue *merged = muster_value_ref(tree);
    const MusterDocumentKind *kind;

    for (size_t i = 0; (kind = muster_catalog_get_document(catalog, i)) != NULL; i++) {
        if (!document_kind_has_folder(kind) || !document_kind_extends(catalog, kind))
            continue;

        Folder folder = {
            .catalog = catalog,
            .setting = kind->setting,
            .documents = muster_value_get_member(tree, kind->folder),
            .earlier_merged = muster_value_get_member(earlier_merged, kind->folder),
        };
        g_autoptr(MusterValue) documents =
            folder.documents == muster_value_get_member(earlier_tree, kind->folder)
                ? muster_value_ref(folder.earlier_merged)
                : value_rewrite(folder.documents, merge_document, &folder);

        value_replace(&merged, muster_value_with_member(merged, kind->folder, documents));
    }
    return merged;
}
