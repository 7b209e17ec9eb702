/* The members and defaults of a setting. */
#include "document/setting.h"

#include "document/catalog.h"
#include "document/value.h"

#include <glib/gi18n-lib.h>
#include <muster/tiles.h>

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

static MusterValue *new_empty_tiles(void)
{
    g_autoptr(MusterTiles) tiles = muster_tiles_new(0, 0);

    return muster_value_new_tiles(tiles);
}

static MusterValue *new_zero(const MusterSetting *setting)
{
    switch (setting->type) {
    case MUSTER_SETTING_BOOL:
    case MUSTER_SETTING_CONDITION:
    case MUSTER_SETTING_EFFECT:
        return muster_value_new_bool(false);
    case MUSTER_SETTING_INT:
    case MUSTER_SETTING_FLOAT:
        return muster_value_new_number(0);
    case MUSTER_SETTING_ENUM:
        return muster_value_new_string(setting->choices != NULL && setting->choices->name != NULL
                                           ? setting->choices->name
                                           : "");
    case MUSTER_SETTING_COLOUR:
        return muster_value_new_colour(0);
    case MUSTER_SETTING_POINT:
        return muster_value_new_point((MusterVec2){0, 0});
    case MUSTER_SETTING_LIST:
        return muster_value_new_list();
    case MUSTER_SETTING_MAP:
    case MUSTER_SETTING_STRUCT:
    case MUSTER_SETTING_BAG:
        return muster_value_new_map();
    case MUSTER_SETTING_VARIANT:
        /* An empty map has the usual kind. */
        return setting->initial != NULL ? muster_value_new_map() : muster_value_new_null();
    case MUSTER_SETTING_TILES:
        return new_empty_tiles();
    default:
        return muster_value_new_string("");
    }
}

MusterValue *muster_setting_dup_default(const MusterSetting *setting)
{
    MusterValue *value = NULL;

    if (setting->initial != NULL && setting_get_usual_kind(setting) == NULL)
        value = setting_read_text(setting, setting->initial, NULL);
    return value != NULL ? value : new_zero(setting);
}

typedef struct Filling {
    const MusterCatalog *catalog;
    const MusterSetting *setting;
    const MusterValue *value;
} Filling;

static MusterValue *fill_member(const char *key, const MusterValue *member, void *data)
{
    const Filling *parent = data;

    return muster_setting_fill_defaults(
        parent->catalog,
        muster_setting_get_member(parent->catalog, parent->setting, parent->value, key), member);
}

MusterValue *muster_setting_fill_defaults(const MusterCatalog *catalog,
                                          const MusterSetting *setting, const MusterValue *value)
{
    g_autoptr(MusterValue) initial = NULL;

    if (value == NULL && setting != NULL)
        value = initial = muster_setting_dup_default(setting);
    if (!setting_describes_members(setting, value))
        return muster_value_ref(value);

    MusterValue *filled = value_rewrite(value, fill_member, &(Filling){catalog, setting, value});

    if (!setting_has_fields(setting))
        return filled;

    g_autoptr(GPtrArray) fields = muster_setting_list_fields(catalog, setting, value);
    const char *usual_kind = setting_get_usual_kind(setting);

    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];

        if (muster_value_get_member(filled, field->name) != NULL)
            continue;

        g_autoptr(MusterValue) member = i == 0 && usual_kind != NULL
                                            ? muster_value_new_string(usual_kind)
                                            : muster_setting_fill_defaults(catalog, field, NULL);

        /* An absent variant stays absent, since null is not a value of any setting. */
        if (muster_value_get_type(member) != MUSTER_VALUE_NULL)
            value_replace(&filled, muster_value_with_member(filled, field->name, member));
    }
    return filled;
}
