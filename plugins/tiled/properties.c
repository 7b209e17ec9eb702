/* Tiled's typed custom properties, to and from a bag of JSON. */
#include "tiled.h"

#include <math.h>

static const char *infer_type(const MusterValue *value)
{
    double number = api->get_number(value, 0);

    switch (api->get_type(value)) {
    case MUSTER_VALUE_BOOL:
        return "bool";
    case MUSTER_VALUE_NUMBER:
        return number == floor(number) && fabs(number) <= INT32_MAX ? "int" : "float";
    case MUSTER_VALUE_MAP:
        return "class";
    default:
        return "string";
    }
}

static bool is_wrapped(const MusterValue *value)
{
    size_t expected = member(value, "propertytype") != NULL ? 3 : 2;

    return api->get_count(value) == expected && member(value, "value") != NULL &&
           g_strv_contains(
               NAMES("string", "int", "float", "bool", "color", "file", "object", "class", "list"),
               text_of(value, "type", ""));
}

const MusterValue *property_unwrap(const MusterValue *value)
{
    return is_wrapped(value) ? member(value, "value") : value;
}

const MusterValue *properties_to_bag(MusterJob *job, const MusterValue *owner)
{
    const MusterValue *properties = member(owner, "properties");

    /* Before version 1.2, JSON had them as an object. */
    if (api->get_type(properties) == MUSTER_VALUE_MAP)
        return properties;
    if (api->get_count(properties) == 0)
        return NULL;

    MusterBuilder *bag = api->begin_map(job);

    for (size_t i = 0; i < api->get_count(properties); i++) {
        const MusterValue *property = api->get_item(properties, i);
        const MusterValue *value = member(property, "value");
        const char *type = text_of(property, "type", "string");
        const char *custom_type = text_of(property, "propertytype", "");

        value = value != NULL ? value : api->new_string(job, "");
        if (custom_type[0] != '\0' || !g_str_equal(type, infer_type(value)) || is_wrapped(value)) {
            MusterBuilder *wrapper = api->begin_map(job);

            put_text(job, wrapper, "type", type);
            put_text(job, wrapper, "propertytype", custom_type);
            api->put(wrapper, "value", value);
            value = api->finish(job, wrapper);
        }
        api->put(bag, text_of(property, "name", ""), value);
    }
    return api->finish(job, bag);
}

const MusterValue *properties_from_bag(MusterJob *job, const MusterValue *bag)
{
    if (api->get_key(bag, 0) == NULL)
        return NULL;

    MusterBuilder *properties = api->begin_list(job);

    for (size_t i = 0; i < api->get_count(bag); i++) {
        const MusterValue *value = api->get_item(bag, i);
        MusterValueType type = api->get_type(value);
        MusterBuilder *property = api->begin_map(job);

        api->put(property, "name", api->new_string(job, api->get_key(bag, i)));
        if (is_wrapped(value)) {
            put_all(property, value);
        } else {
            bool has_no_tiled_type = type == MUSTER_VALUE_LIST || type == MUSTER_VALUE_NULL;

            put_text(job, property, "type", infer_type(value));
            api->put(property, "value",
                     has_no_tiled_type ? api->new_string(job, api->to_json(job, value)) : value);
        }
        api->add(properties, api->finish(job, property));
    }
    return api->finish(job, properties);
}
