/* The members of a setting. */
#include "document/setting.h"

#include "document/catalog.h"

#include <glib/gi18n-lib.h>

bool setting_has_fields(const MusterSetting *setting)
{
    return setting->type == MUSTER_SETTING_STRUCT || setting->type == MUSTER_SETTING_VARIANT;
}

bool setting_describes_members(const MusterSetting *setting, const MusterValue *value)
{
    if (setting == NULL)
        return false;
    if (setting->type == MUSTER_SETTING_LIST)
        return muster_value_get_type(value) == MUSTER_VALUE_LIST;
    return (setting->type == MUSTER_SETTING_MAP || setting_has_fields(setting)) &&
           muster_value_get_type(value) == MUSTER_VALUE_MAP;
}

const char *setting_get_usual_kind(const MusterSetting *setting)
{
    bool is_id = setting->initial != NULL && setting->initial[0] != '{';

    return setting->type == MUSTER_SETTING_VARIANT && is_id ? setting->initial : NULL;
}

const char *setting_get_kind_id(const MusterCatalog *catalog, const MusterSetting *setting,
                                const MusterValue *value)
{
    if (setting->type != MUSTER_SETTING_VARIANT)
        return NULL;

    const char *key = muster_catalog_get_family_key(catalog, setting->family);

    return muster_value_get_string(muster_value_get_member(value, key),
                                   setting_get_usual_kind(setting));
}

const MusterKind *muster_setting_get_kind(const MusterCatalog *catalog,
                                          const MusterSetting *setting, const MusterValue *value)
{
    return muster_catalog_find_kind(catalog, setting->family,
                                    setting_get_kind_id(catalog, setting, value));
}

static void add_fields(GPtrArray *list, const MusterSetting *fields)
{
    for (; fields != NULL && fields->name != NULL; fields++)
        g_ptr_array_add(list, (void *)fields);
}

GPtrArray *setting_list_own_fields(const MusterCatalog *catalog, const MusterSetting *setting,
                                   const MusterValue *value)
{
    const MusterKind *kind = muster_setting_get_kind(catalog, setting, value);
    GPtrArray *fields = g_ptr_array_new();

    if (setting->type == MUSTER_SETTING_VARIANT)
        g_ptr_array_add(fields, (void *)catalog_get_key_setting(catalog, setting->family));
    add_fields(fields, setting->fields);
    if (kind != NULL && kind->plugin == NULL)
        add_fields(fields, kind->fields);
    return fields;
}

GPtrArray *muster_setting_list_fields(const MusterCatalog *catalog, const MusterSetting *setting,
                                      const MusterValue *value)
{
    const MusterKind *kind = muster_setting_get_kind(catalog, setting, value);
    GPtrArray *fields = setting_list_own_fields(catalog, setting, value);

    if (kind != NULL && kind->plugin != NULL)
        add_fields(fields, kind->fields);

    for (size_t i = 0; setting->type == MUSTER_SETTING_STRUCT; i++) {
        const MusterKind *block = muster_catalog_get_block(catalog, setting->family, i);

        if (block == NULL)
            break;
        g_ptr_array_add(fields, (void *)catalog_get_block_setting(block));
    }
    return fields;
}

static const MusterSetting *find_field(const MusterSetting *fields, const char *name)
{
    for (; fields != NULL && fields->name != NULL; fields++) {
        if (g_str_equal(fields->name, name))
            return fields;
    }
    return NULL;
}

const MusterSetting *muster_setting_get_member(const MusterCatalog *catalog,
                                               const MusterSetting *setting,
                                               const MusterValue *value, const char *key)
{
    if (setting == NULL)
        return NULL;
    if (!setting_has_fields(setting))
        return setting->element;

    const MusterSetting *field = find_field(setting->fields, key);

    if (field != NULL)
        return field;

    if (setting->type == MUSTER_SETTING_STRUCT) {
        const MusterKind *block = muster_catalog_find_block(catalog, setting->family, key);

        return block != NULL ? catalog_get_block_setting(block) : NULL;
    }

    const MusterSetting *chooser = catalog_get_key_setting(catalog, setting->family);
    const MusterKind *kind = muster_setting_get_kind(catalog, setting, value);

    if (g_str_equal(chooser->name, key))
        return chooser;
    return kind != NULL ? find_field(kind->fields, key) : NULL;
}

char *setting_explain_unknown_key(const MusterCatalog *catalog, const MusterSetting *setting,
                                  const MusterValue *value, const char *key)
{
    g_autoptr(GPtrArray) fields = muster_setting_list_fields(catalog, setting, value);
    g_autofree const char **names = g_new(const char *, fields->len);

    for (guint i = 0; i < fields->len; i++)
        names[i] = ((const MusterSetting *)fields->pdata[i])->name;

    g_autofree char *hint = muster_did_you_mean(key, names, fields->len);

    return g_strdup_printf(_("Unknown key “%s”.%s"), key, hint);
}

uint32_t muster_setting_find_choice(const MusterSetting *setting, const char *name)
{
    for (uint32_t i = 0; setting->choices != NULL && setting->choices[i].name != NULL; i++) {
        if (g_strcmp0(setting->choices[i].name, name) == 0)
            return i;
    }
    return MUSTER_NONE;
}
