#include "editor/state/settings.h"

#include "game/plugins.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <muster/tools/source.h>

enum {
    MOST_SUMMARISED = 8,
};

bool setting_is_collection(const MusterSetting *setting)
{
    return setting->type == MUSTER_SETTING_LIST || setting->type == MUSTER_SETTING_MAP ||
           setting->type == MUSTER_SETTING_BAG;
}

/* Whether it is a map whose keys the user chooses, unlike the random ids of placed entities. */
static bool has_named_entries(const MusterSetting *setting)
{
    return setting->type == MUSTER_SETTING_BAG ||
           (setting->type == MUSTER_SETTING_MAP && !(setting->flags & MUSTER_SETTING_HIDDEN));
}

bool setting_declares_entries(const MusterSetting *setting)
{
    return setting->type == MUSTER_SETTING_MAP && (setting->flags & MUSTER_SETTING_DECLARES);
}

bool setting_is_chosen_apart(const MusterSetting *setting)
{
    return setting->type == MUSTER_SETTING_VARIANT && (setting->flags & MUSTER_SETTING_HIDDEN);
}

bool setting_has_members(const MusterSetting *setting)
{
    return setting_is_collection(setting) || setting->type == MUSTER_SETTING_STRUCT ||
           setting->type == MUSTER_SETTING_VARIANT;
}

const MusterSetting *setting_get_untyped(void)
{
    static const MusterSetting untyped = {
        .name = "value",
        .type = MUSTER_SETTING_STRING,
        .label = N_("Value"),
        .help = N_("A number, true, false or any text."),
    };
    return &untyped;
}

const MusterSetting *setting_get_element(const MusterSetting *setting)
{
    return setting->element ? setting->element : setting_get_untyped();
}

const char *setting_get_label(const MusterSetting *setting)
{
    if (setting->label)
        return _(setting->label);
    return setting->name ? setting->name : _("Item");
}

const char *kind_get_label(const MusterKind *kind)
{
    return kind->label ? _(kind->label) : kind->id;
}

char *setting_dup_entry_summary(const char *key, const MusterValue *value)
{
    if (muster_value_get_type(value) == MUSTER_VALUE_BOOL)
        return muster_value_get_bool(value, false) ? g_strdup(key) : g_strconcat("not ", key, NULL);

    g_autofree char *text = muster_value_to_text(value);
    return g_strconcat(key, " ", text, NULL);
}

static char *dup_item_summary(const MusterCatalog *catalog, const MusterSetting *element,
                              const char *key, const MusterValue *item)
{
    if (!key)
        return setting_dup_summary(catalog, element, item);
    if (setting_has_members(element) || element->type == MUSTER_SETTING_FORMULA)
        return g_strdup(key);
    return setting_dup_entry_summary(key, item);
}

/* A struct goes by the first name or text in it, such as a transition's target. */
static char *dup_struct_summary(const MusterSetting *setting, const MusterValue *value)
{
    for (const MusterSetting *field = setting->fields; field && field->name; field++) {
        const char *text = muster_value_get_string(muster_value_get_member(value, field->name), "");
        if (*text)
            return g_strndup(text, strcspn(text, "\n"));
    }
    return g_strdup("");
}

char *setting_dup_summary(const MusterCatalog *catalog, const MusterSetting *setting,
                          const MusterValue *value)
{
    if (!value)
        return g_strdup("");
    if (setting->type == MUSTER_SETTING_VARIANT) {
        const MusterKind *kind = muster_setting_get_kind(catalog, setting, value);
        return g_strdup(kind ? kind_get_label(kind) : "");
    }
    if (setting->type == MUSTER_SETTING_STRUCT)
        return dup_struct_summary(setting, value);
    if (!setting_is_collection(setting))
        return muster_value_to_text(value);

    const MusterSetting *element = setting_get_element(setting);
    GString *summary = g_string_new(NULL);

    for (size_t i = 0; i < MIN(muster_value_get_count(value), MOST_SUMMARISED); i++) {
        g_autofree char *part = dup_item_summary(catalog, element, muster_value_get_key(value, i),
                                                 muster_value_get_item(value, i));
        g_string_append_printf(summary, "%s%s", i ? ", " : "",
                               *part ? part : setting_get_label(element));
    }
    return g_string_free(summary, FALSE);
}

double setting_get_plain_number(const MusterValue *value)
{
    const char *text = muster_value_get_string(value, "");
    g_autoptr(MusterValue) parsed = *text ? muster_value_from_json(text, -1, NULL) : NULL;

    return muster_value_get_number(parsed ? parsed : value, NAN);
}

static MusterValue *dup_initial_scalar(const MusterSetting *setting)
{
    if (setting->type == MUSTER_SETTING_CONDITION || setting->type == MUSTER_SETTING_EFFECT)
        return muster_value_new_bool(true);
    return muster_setting_dup_default(setting);
}

MusterValue *setting_dup_initial(const MusterCatalog *catalog, const MusterSetting *setting,
                                 const char *kind)
{
    if (setting->type != MUSTER_SETTING_STRUCT && setting->type != MUSTER_SETTING_VARIANT)
        return dup_initial_scalar(setting);

    g_autoptr(MusterValue) chosen = kind ? muster_value_new_string(kind) : NULL;
    const char *key = kind ? muster_catalog_get_family_key(catalog, setting->family) : NULL;
    g_autoptr(MusterValue) start = kind ? muster_value_with_member(NULL, key, chosen) : NULL;
    g_autoptr(GPtrArray) fields = muster_setting_list_fields(catalog, setting, start);
    MusterBuilder *builder = muster_builder_new_map();

    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];
        if (field->suggested)
            muster_builder_put(builder, field->name,
                               muster_setting_parse(field, field->suggested, NULL));
        else if (field->flags & MUSTER_SETTING_REQUIRED)
            muster_builder_put(builder, field->name, setting_dup_initial(catalog, field, NULL));
    }

    if (kind)
        muster_builder_put(builder, key, g_steal_pointer(&chosen));
    return muster_builder_finish(builder);
}

bool source_is_folder(const MusterSource *source, const char *path)
{
    const MusterDocumentKind *kind =
        muster_catalog_find_document(muster_source_get_catalog(source), path);
    return kind && kind->refers != MUSTER_REFERS_NOTHING;
}

bool source_has_path(const MusterSource *source, const char *path)
{
    if (muster_value_get(muster_source_get_merged(source), path))
        return true;

    g_autoptr(MusterValue) value = muster_source_dup_effective(source, path, NULL);
    return value != NULL;
}

bool source_hides_field(const MusterSource *source, const char *path, const MusterSetting *field)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    const MusterKind *block;

    if (field->flags & MUSTER_SETTING_HIDDEN)
        return true;
    if (field->type != MUSTER_SETTING_STRUCT || field->fields || !field->family ||
        muster_value_get_member(muster_value_get(muster_source_get_tree(source), path),
                                field->name))
        return false;

    for (size_t i = 0; (block = muster_catalog_get_block(catalog, field->family, i)); i++) {
        if (plugins_is_listed(source, block->id))
            return false;
    }
    return true;
}

GPtrArray *source_list_fields(const MusterSource *source, const char *path)
{
    const MusterSetting *setting = muster_source_find_setting(source, path, NULL);
    if (!setting || !setting_has_members(setting) || setting_is_collection(setting))
        return g_ptr_array_new();

    return muster_setting_list_fields(muster_source_get_catalog(source), setting,
                                      muster_value_get(muster_source_get_merged(source), path));
}

bool source_inherits_path(const MusterSource *source, const char *path)
{
    g_autofree char *document = muster_document_dup_path(muster_source_get_catalog(source), path);
    if (!document || g_str_equal(document, path))
        return false;

    const MusterValue *written = muster_value_get(muster_source_get_tree(source), document);
    const char *base = muster_value_get_string(muster_value_get_member(written, "extend"), NULL);
    const char *within = path + strlen(document) + 1;
    if (!base || g_str_equal(within, "extend"))
        return false;

    g_autofree char *folder = muster_path_dup_parent(document);
    const MusterValue *documents = muster_value_get(muster_source_get_merged(source), folder);
    return muster_value_get(muster_value_get_member(documents, base), within) != NULL;
}

static const char *find_folder_title(const char *path)
{
    static const MusterChoice folders[] = {
        {"maps", N_("Maps")},     {"tilesets", N_("Tilesets")}, {"archetypes", N_("Archetypes")},
        {"brains", N_("Brains")}, {"steering", N_("Steering")}, {"scenarios", N_("Scenarios")},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        if (g_str_equal(path, folders[i].name))
            return _(folders[i].label);
    }
    return NULL;
}

char *source_dup_title(const MusterSource *source, const char *path)
{
    const char *folder_title = find_folder_title(path);
    if (folder_title)
        return g_strdup(folder_title);

    g_autofree char *key = muster_path_dup_key(path);
    g_autofree char *parent_path = muster_path_dup_parent(path);
    const MusterSetting *parent = muster_source_find_setting(source, parent_path, NULL);
    const MusterSetting *setting = muster_source_find_setting(source, path, NULL);
    if (!setting || (parent && has_named_entries(parent)))
        return g_steal_pointer(&key);

    const MusterValue *item = muster_value_get(muster_source_get_merged(source), path);
    bool is_apart = item && setting_is_chosen_apart(setting);
    if (!is_apart && (!parent || !setting_is_collection(parent)))
        return g_strdup(setting_get_label(setting));

    const char *name = muster_value_get_string(muster_value_get_member(item, "name"), "");
    if (*name)
        return g_strdup(name);
    if (is_apart)
        return setting_dup_summary(muster_source_get_catalog(source), setting, item);
    if (parent->type == MUSTER_SETTING_MAP)
        return g_strdup(muster_value_get_string(muster_value_get_member(item, "archetype"),
                                                setting_get_label(setting)));

    guint64 number = g_ascii_strtoull(key, NULL, 10) + 1;
    const MusterKind *kind =
        setting->type == MUSTER_SETTING_VARIANT
            ? muster_setting_get_kind(muster_source_get_catalog(source), setting, item)
            : NULL;
    if (kind)
        return g_strdup_printf("%" G_GUINT64_FORMAT ". %s", number, kind_get_label(kind));
    return g_strdup_printf("%s %" G_GUINT64_FORMAT, setting_get_label(setting), number);
}

char *source_dup_trail(const MusterSource *source, const char *path)
{
    g_auto(GStrv) keys = muster_path_split(path);
    g_autoptr(GString) walked = g_string_new(NULL);
    GString *trail = g_string_new(NULL);

    for (char **key = keys; *key; key++) {
        muster_path_append(walked, *key);

        const MusterSetting *setting = muster_source_find_setting(source, walked->str, NULL);
        if (setting && setting->element && setting_is_chosen_apart(setting->element))
            continue;

        g_autofree char *title = source_dup_title(source, walked->str);
        g_string_append_printf(trail, "%s%s", trail->len ? " › " : "", title);
    }
    return g_string_free(trail, FALSE);
}

/* The map, among the fields at `path`, whose keys declare names of this kind. */
static char *dup_declaring_map(const MusterSource *source, const char *path,
                               MusterReferenceKind kind)
{
    g_autoptr(GPtrArray) fields = source_list_fields(source, path);

    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];
        if (setting_declares_entries(field) && field->refers == kind)
            return muster_path_join(path, field->name);
    }
    return NULL;
}

char *source_dup_declaration(const MusterSource *source, MusterReferenceKind kind, const char *name,
                             const char *from)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    const MusterDocumentKind *document_kind;
    g_autofree char *map = NULL;

    for (size_t i = 0; (document_kind = muster_catalog_get_document(catalog, i)) && !map; i++) {
        if (document_kind->refers == kind)
            map = g_strdup(document_kind->folder);
    }

    g_autofree char *document = muster_document_dup_path(catalog, from);
    if (!map && document)
        map = dup_declaring_map(source, document, kind);
    if (!map)
        map = dup_declaring_map(source, "project", kind);
    if (!map)
        return NULL;

    g_autofree char *path = muster_path_join(map, name);
    return muster_value_get(muster_source_get_merged(source), path) ? g_steal_pointer(&path) : NULL;
}
