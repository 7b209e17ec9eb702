/* From JSON text to a value, by way of the strict pass and json-glib. */
#include "document/strict.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <muster/diagnostic.h>

static MusterValue *convert(JsonNode *node);

static void convert_member(JsonObject *object, const char *key, JsonNode *node, void *builder)
{
    muster_builder_put(builder, key, convert(node));
}

static void convert_element(JsonArray *array, guint index, JsonNode *node, void *builder)
{
    muster_builder_add(builder, convert(node));
}

static MusterValue *convert(JsonNode *node)
{
    MusterBuilder *builder;

    switch (json_node_get_node_type(node)) {
    case JSON_NODE_OBJECT:
        builder = muster_builder_new_map();
        json_object_foreach_member(json_node_get_object(node), convert_member, builder);
        return muster_builder_finish(builder);
    case JSON_NODE_ARRAY:
        builder = muster_builder_new_list();
        json_array_foreach_element(json_node_get_array(node), convert_element, builder);
        return muster_builder_finish(builder);
    case JSON_NODE_NULL:
        return muster_value_new_null();
    case JSON_NODE_VALUE:
        break;
    }

    if (json_node_get_value_type(node) == G_TYPE_STRING)
        return muster_value_new_string(json_node_get_string(node));
    if (json_node_get_value_type(node) == G_TYPE_BOOLEAN)
        return muster_value_new_bool(json_node_get_boolean(node));
    return muster_value_new_number(json_node_get_double(node));
}

MusterValue *strict_read(const char *text, size_t length, JsonProblem *problem)
{
    if (!strict_check(text, length, problem))
        return NULL;

    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) error = NULL;
    size_t mark = strict_measure_bom(text, length);

    if (!json_parser_load_from_data(parser, text + mark, (gssize)(length - mark), &error)) {
        problem->id = "syntax";
        problem->message = g_strdup(error->message);
        return NULL;
    }
    return convert(json_parser_get_root(parser));
}

MusterValue *muster_value_from_json(const char *text, gssize length, GError **error)
{
    g_auto(JsonProblem) problem = {0};
    size_t size = length < 0 ? strlen(text) : (size_t)length;
    MusterValue *value = strict_read(size > 0 ? text : "", size, &problem);

    if (value != NULL)
        return value;

    g_set_error_literal(error, MUSTER_ERROR,
                        problem.is_limit ? MUSTER_ERROR_LIMIT : MUSTER_ERROR_INVALID,
                        problem.message);
    if (problem.line > 0)
        g_prefix_error(error, _("Line %u, column %u: "), problem.line, problem.column);
    return NULL;
}
