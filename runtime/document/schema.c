/* Turns descriptors into JSON Schemas (draft 7), for text editors and other tools.
 *
 * Each struct and variant is a definition, because descriptors may be recursive. A document that
 * extends another is held to a second, partial set of definitions, in which nothing is required
 * and null is allowed. */
#include "document/document.h"
#include "document/setting.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct Generator {
    const MusterCatalog *catalog;
    MusterBuilder *definitions;
    GHashTable *names; /* by what a definition describes */
    GHashTable *taken;
} Generator;

static MusterValue *describe(Generator *generator, const MusterSetting *setting, bool is_partial);

static void put_text(MusterBuilder *schema, const char *key, const char *text)
{
    if (text != NULL)
        muster_builder_put(schema, key, muster_value_new_string(text));
}

static void put_json(MusterBuilder *schema, const char *key, const char *json)
{
    muster_builder_put(schema, key, muster_value_from_json(json, -1, NULL));
}

/* A map of one member, which it takes over. */
static MusterValue *single(const char *key, MusterValue *member)
{
    MusterBuilder *map = muster_builder_new_map();

    muster_builder_put(map, key, member);
    return muster_builder_finish(map);
}

/* A list of one or two items, which it takes over. */
static MusterValue *list_of(MusterValue *first, MusterValue *second)
{
    MusterBuilder *list = muster_builder_new_list();

    muster_builder_add(list, first);
    muster_builder_add(list, second);
    return muster_builder_finish(list);
}

static MusterValue *describe_member(Generator *generator, const MusterSetting *setting,
                                    bool is_partial)
{
    MusterValue *schema = describe(generator, setting, is_partial);

    if (!is_partial)
        return schema;
    return single("anyOf", list_of(schema, single("type", muster_value_new_string("null"))));
}

static void put_fields(Generator *generator, MusterBuilder *schema, const GPtrArray *fields,
                       bool is_partial)
{
    MusterBuilder *properties = muster_builder_new_map();
    MusterBuilder *required = muster_builder_new_list();

    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];

        muster_builder_put(properties, field->name, describe_member(generator, field, is_partial));
        if (!is_partial && (field->flags & MUSTER_SETTING_REQUIRED) != 0)
            muster_builder_add(required, muster_value_new_string(field->name));
    }

    g_autoptr(MusterValue) names = muster_builder_finish(required);

    muster_builder_put(schema, "properties", muster_builder_finish(properties));
    if (muster_value_get_count(names) > 0)
        muster_builder_put(schema, "required", g_steal_pointer(&names));
}

static MusterValue *define_struct(Generator *generator, const MusterSetting *setting,
                                  bool is_partial, bool is_document)
{
    g_autoptr(GPtrArray) fields = muster_setting_list_fields(generator->catalog, setting, NULL);
    MusterBuilder *schema = muster_builder_new_map();

    put_text(schema, "type", "object");
    put_fields(generator, schema, fields, is_partial);
    put_json(schema, "additionalProperties", "false");
    if (is_document)
        put_json(schema, "patternProperties", "{\"^[$]schema$\": {\"type\": \"string\"}}");
    return muster_builder_finish(schema);
}

/* "If it has this kind, then it has these fields and no other." */
static MusterValue *define_kind(Generator *generator, const MusterSetting *setting,
                                const MusterKind *kind, bool is_partial, bool is_document)
{
    const char *key = muster_catalog_get_family_key(generator->catalog, setting->family);
    bool is_usual = !is_partial && g_strcmp0(setting_get_usual_kind(setting), kind->id) == 0;
    MusterBuilder *condition = muster_builder_new_map();

    muster_builder_put(condition, "properties",
                       single(key, single("const", muster_value_new_string(kind->id))));
    if (!is_usual)
        muster_builder_put(condition, "required", list_of(muster_value_new_string(key), NULL));

    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    MusterBuilder *outcome = muster_builder_new_map();

    for (const MusterSetting *field = kind->fields; field != NULL && field->name != NULL; field++)
        g_ptr_array_add(fields, (void *)field);
    put_text(outcome, "title", kind->label);
    put_text(outcome, "description", kind->help);
    put_fields(generator, outcome, fields, is_partial);

    g_autoptr(MusterValue) chosen = single(key, muster_value_new_string(kind->id));
    g_autoptr(GPtrArray) all = muster_setting_list_fields(generator->catalog, setting, chosen);
    MusterBuilder *keys = muster_builder_new_list();

    muster_builder_add(keys, is_document ? muster_value_new_string("$schema") : NULL);
    for (guint i = 0; i < all->len; i++)
        muster_builder_add(keys, muster_value_new_string(((MusterSetting *)all->pdata[i])->name));
    muster_builder_put(outcome, "propertyNames", single("enum", muster_builder_finish(keys)));

    MusterBuilder *rule = muster_builder_new_map();

    muster_builder_put(rule, "if", muster_builder_finish(condition));
    muster_builder_put(rule, "then", muster_builder_finish(outcome));
    return muster_builder_finish(rule);
}

static MusterValue *define_variant(Generator *generator, const MusterSetting *setting,
                                   bool is_partial, bool is_document)
{
    const MusterCatalog *catalog = generator->catalog;
    const char *key = muster_catalog_get_family_key(catalog, setting->family);
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    MusterBuilder *ids = muster_builder_new_list();
    MusterBuilder *rules = muster_builder_new_list();
    const MusterKind *kind;

    for (size_t i = 0; (kind = muster_catalog_get_kind(catalog, setting->family, i)) != NULL; i++) {
        muster_builder_add(ids, muster_value_new_string(kind->id));
        muster_builder_add(rules, define_kind(generator, setting, kind, is_partial, is_document));
    }
    muster_builder_add(
        rules, single("properties", single(key, single("enum", muster_builder_finish(ids)))));
    if (!is_partial && setting_get_usual_kind(setting) == NULL)
        muster_builder_add(rules, single("required", list_of(muster_value_new_string(key), NULL)));

    MusterBuilder *schema = muster_builder_new_map();

    for (const MusterSetting *field = setting->fields; field != NULL && field->name; field++)
        g_ptr_array_add(shared, (void *)field);
    put_text(schema, "type", "object");
    put_fields(generator, schema, shared, is_partial);
    muster_builder_put(schema, "allOf", muster_builder_finish(rules));
    return muster_builder_finish(schema);
}

static MusterValue *define(Generator *generator, const MusterSetting *setting, bool is_partial,
                           bool is_document)
{
    if (setting->type == MUSTER_SETTING_VARIANT)
        return define_variant(generator, setting, is_partial, is_document);
    return define_struct(generator, setting, is_partial, is_document);
}

static char *choose_name(Generator *generator, const MusterSetting *setting, bool is_partial)
{
    const char *stem = setting->family != NULL ? setting->family : setting->name;
    const char *suffix = is_partial ? "-partial" : "";

    stem = stem != NULL ? stem : "item";

    char *name = g_strconcat(stem, suffix, NULL);

    for (unsigned number = 2; g_hash_table_contains(generator->taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%u%s", stem, number, suffix);
    }
    g_hash_table_add(generator->taken, name);
    return name;
}

/* Each kind of a family that holds its own family has a copy of the shared fields. */
static char *dup_identity_of_fields(const MusterSetting *setting)
{
    if (setting->type != MUSTER_SETTING_VARIANT)
        return g_strdup_printf("%p", (const void *)setting->fields);

    GString *names = g_string_new(NULL);

    for (const MusterSetting *field = setting->fields; field != NULL && field->name; field++)
        g_string_append_printf(names, "%s:%d,", field->name, field->type);
    return g_string_free(names, FALSE);
}

/* Refers to the definition of a struct or variant, and writes it if this is its first use. */
static MusterValue *refer(Generator *generator, const MusterSetting *setting, bool is_partial)
{
    const char *usual_kind = setting_get_usual_kind(setting);
    g_autofree char *fields = dup_identity_of_fields(setting);
    g_autofree char *identity = g_strdup_printf("%d %d %s %s %s", is_partial, setting->type, fields,
                                                setting->family != NULL ? setting->family : "",
                                                usual_kind != NULL ? usual_kind : "");
    char *name = g_hash_table_lookup(generator->names, identity);

    if (name == NULL) {
        name = choose_name(generator, setting, is_partial);
        g_hash_table_insert(generator->names, g_steal_pointer(&identity), name);
        muster_builder_put(generator->definitions, name,
                           define(generator, setting, is_partial, false));
    }

    g_autofree char *address = g_strconcat("#/definitions/", name, NULL);

    return single("$ref", muster_value_new_string(address));
}

static void put_number(MusterBuilder *schema, const MusterSetting *setting)
{
    put_text(schema, "type", setting->type == MUSTER_SETTING_INT ? "integer" : "number");
    if (setting->min < setting->max && isfinite(setting->min))
        muster_builder_put(schema, "minimum", muster_value_new_number(setting->min));
    if (setting->min < setting->max && isfinite(setting->max))
        muster_builder_put(schema, "maximum", muster_value_new_number(setting->max));
}

static void put_choices(MusterBuilder *schema, const MusterSetting *setting)
{
    MusterBuilder *names = muster_builder_new_list();

    for (const MusterChoice *each = setting->choices; each != NULL && each->name != NULL; each++)
        muster_builder_add(names, muster_value_new_string(each->name));
    muster_builder_put(schema, "enum", muster_builder_finish(names));
}

static void put_type(Generator *generator, MusterBuilder *schema, const MusterSetting *setting,
                     bool is_partial)
{
    switch (setting->type) {
    case MUSTER_SETTING_BOOL:
        put_text(schema, "type", "boolean");
        break;
    case MUSTER_SETTING_INT:
    case MUSTER_SETTING_FLOAT:
        put_number(schema, setting);
        break;
    case MUSTER_SETTING_ENUM:
        put_choices(schema, setting);
        break;
    case MUSTER_SETTING_COLOUR:
        put_text(schema, "type", "string");
        put_text(schema, "pattern", "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$");
        break;
    case MUSTER_SETTING_POINT:
        put_text(schema, "type", "array");
        put_json(schema, "items", "{\"type\": \"number\"}");
        put_json(schema, "minItems", "2");
        put_json(schema, "maxItems", "2");
        break;
    case MUSTER_SETTING_FORMULA:
        put_json(schema, "type",
                 setting->flags & MUSTER_SETTING_YES_OR_NO ? "[\"string\", \"number\", \"boolean\"]"
                                                           : "[\"string\", \"number\"]");
        break;
    case MUSTER_SETTING_LIST:
        /* A list replaces the inherited one, so its items cannot leave out required settings. */
        put_text(schema, "type", "array");
        muster_builder_put(schema, "items", describe(generator, setting->element, false));
        break;
    case MUSTER_SETTING_MAP:
        put_text(schema, "type", "object");
        muster_builder_put(schema, "additionalProperties",
                           describe_member(generator, setting->element, is_partial));
        break;
    case MUSTER_SETTING_STRUCT:
    case MUSTER_SETTING_VARIANT:
        muster_builder_put(schema, "allOf", list_of(refer(generator, setting, is_partial), NULL));
        break;
    case MUSTER_SETTING_TILES:
        put_text(schema, "type", "array");
        put_json(schema, "items", "{\"type\": \"string\", \"pattern\": \"^[-0-9*:hvd ]*$\"}");
        break;
    case MUSTER_SETTING_BAG:
        put_text(schema, "type", "object");
        break;
    case MUSTER_SETTING_CONDITION:
        put_json(schema, "type", "[\"boolean\", \"integer\", \"string\"]");
        put_text(schema, "pattern", "^ *([<>]=?|[=!]=) *[-+]?[0-9]+ *$");
        break;
    case MUSTER_SETTING_EFFECT:
        put_json(schema, "type", "[\"boolean\", \"integer\", \"string\"]");
        put_text(schema, "pattern", "^ *[-+=] *[-+]?[0-9]+ *$");
        break;
    default:
        put_text(schema, "type", "string");
    }
}

static MusterValue *describe(Generator *generator, const MusterSetting *setting, bool is_partial)
{
    MusterBuilder *schema = muster_builder_new_map();

    put_type(generator, schema, setting, is_partial);
    put_text(schema, "title", setting->label);
    put_text(schema, "description", setting->help);
    if (setting->initial != NULL && !is_partial)
        muster_builder_put(schema, "default", muster_setting_dup_default(setting));
    return muster_builder_finish(schema);
}

char *muster_catalog_write_schema(const MusterCatalog *catalog, const MusterDocumentKind *kind)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Generator generator = {catalog, muster_builder_new_map(), names, taken};
    MusterBuilder *schema = muster_builder_new_map();
    MusterValue *whole = define(&generator, kind->setting, false, true);

    put_text(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    put_text(schema, "$comment", "Generated from Muster's descriptors.");
    put_text(schema, "title", kind->setting->label);
    put_text(schema, "description", kind->setting->help);
    if (document_kind_extends(catalog, kind)) {
        put_json(schema, "if", "{\"required\": [\"" EXTEND_KEY "\"]}");
        muster_builder_put(schema, "then", define(&generator, kind->setting, true, true));
        muster_builder_put(schema, "else", whole);
    } else {
        muster_builder_put(schema, "allOf", list_of(whole, NULL));
    }
    muster_builder_put(schema, "definitions", muster_builder_finish(generator.definitions));

    g_autoptr(MusterValue) value = muster_builder_finish(schema);
    g_autofree char *json = muster_value_to_pretty_json(value);

    return g_strconcat(json, "\n", NULL);
}

bool muster_catalog_save_schemas(const MusterCatalog *catalog, const char *folder, GError **error)
{
    const MusterDocumentKind *kind;

    if (g_mkdir_with_parents(folder, 0777) != 0) {
        int cause = errno;

        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
                    _("Cannot make the folder %s: %s."), folder, g_strerror(cause));
        return false;
    }

    for (size_t i = 0; (kind = muster_catalog_get_document(catalog, i)) != NULL; i++) {
        g_autofree char *file = g_strconcat(folder, "/", kind->setting->name, SCHEMA_SUFFIX, NULL);
        g_autofree char *schema = muster_catalog_write_schema(catalog, kind);
        g_autofree char *present = NULL;

        if (g_file_test(file, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(file, &present, NULL, NULL) && g_str_equal(present, schema))
            continue;
        if (!g_file_set_contents_full(file, schema, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
                                      error))
            return false;
    }
    return true;
}
