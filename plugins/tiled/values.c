/* Small conversions between Tiled's values and Muster's. */
#include "tiled.h"

#include <math.h>

uint32_t count_of(const MusterValue *map, const char *key)
{
    double number = number_of(map, key, 0);

    return (uint32_t)CLAMP(number, 0, UINT32_MAX);
}

/* Tiled 1.9 alone spelt it "class". */
const char *class_of(const MusterValue *thing)
{
    const char *type = text_of(thing, "type", "");

    return type[0] != '\0' ? type : text_of(thing, "class", "");
}

bool is_tiled_default(const char *key, const MusterValue *value)
{
    const char *text = api->get_string(value, NULL);

    if (g_str_equal(key, "visible"))
        return api->get_bool(value, true);
    if (g_strv_contains(NAMES("parallaxx", "parallaxy", "probability"), key))
        return api->get_number(value, 1) == 1;
    if (g_str_equal(key, "tile"))
        return api->get_number(value, -1) == -1;
    return text != NULL && g_strv_contains(NAMES("", "topdown", "right-down"), text);
}

Point point_from(const MusterValue *list, Point fallback)
{
    return (Point){api->get_number(api->get_item(list, 0), fallback.x),
                   api->get_number(api->get_item(list, 1), fallback.y)};
}

Point point_of(const MusterValue *map, const char *key, Point fallback)
{
    return point_from(member(map, key), fallback);
}

double round_off(double number)
{
    const double steps = 1e6;

    return round(number * steps) / steps;
}

const MusterValue *point_to_value(MusterJob *job, Point point)
{
    MusterBuilder *list = api->begin_list(job);

    api->add(list, api->new_number(job, round_off(point.x)));
    api->add(list, api->new_number(job, round_off(point.y)));
    return api->finish(job, list);
}

Point point_advance(Point start, Point step, double degrees)
{
    double cosine = cos(degrees * G_PI / 180);
    double sine = sin(degrees * G_PI / 180);

    return (Point){start.x + step.x * cosine - step.y * sine,
                   start.y + step.x * sine + step.y * cosine};
}

void put_text(MusterJob *job, MusterBuilder *map, const char *key, const char *text)
{
    if (text != NULL && text[0] != '\0')
        api->put(map, key, api->new_string(job, text));
}

void put_number(MusterJob *job, MusterBuilder *map, const char *key, double number)
{
    api->put(map, key, api->new_number(job, number));
}

void put_unusual(MusterJob *job, MusterBuilder *map, const char *key, double number, double usual)
{
    if (number != usual)
        put_number(job, map, key, number);
}

void put_filled(MusterBuilder *map, const char *key, const MusterValue *container)
{
    if (api->get_count(container) > 0)
        api->put(map, key, container);
}

void put_all(MusterBuilder *map, const MusterValue *members)
{
    for (size_t i = 0; api->get_key(members, i) != NULL; i++)
        api->put(map, api->get_key(members, i), api->get_item(members, i));
}

const MusterValue *colour_from_tiled(MusterJob *job, const char *text)
{
    enum {
        OPAQUE_DIGITS = 6,
        ALL_DIGITS = 8
    };
    const char *digits = text + (text[0] == '#');
    size_t length = strlen(digits);
    guint64 number;

    if ((length != OPAQUE_DIGITS && length != ALL_DIGITS) ||
        !g_ascii_string_to_unsigned(digits, 16, 0, UINT32_MAX, &number, NULL))
        return NULL;
    return api->new_colour(
        job, (MusterColour)(number << 8 | (length == ALL_DIGITS ? number >> 24 : 0xff)));
}

const MusterValue *colour_to_tiled(MusterJob *job, const MusterValue *colour)
{
    MusterColour rgba = api->get_colour(colour, 0);

    if (api->get_type(colour) != MUSTER_VALUE_STRING)
        return NULL;
    if ((rgba & 0xff) == 0xff)
        return api->new_string(job, api->print(job, "#%06x", rgba >> 8));
    return api->new_string(job, api->print(job, "#%02x%06x", rgba & 0xff, rgba >> 8));
}

Point anchor_of(const char *alignment)
{
    Point anchor = {0.5, 0.5};

    if (alignment[0] == '\0' || g_str_equal(alignment, "unspecified"))
        alignment = "bottomleft";

    if (g_str_has_suffix(alignment, "left") || g_str_has_suffix(alignment, "right"))
        anchor.x = g_str_has_suffix(alignment, "right");
    if (g_str_has_prefix(alignment, "top") || g_str_has_prefix(alignment, "bottom"))
        anchor.y = g_str_has_prefix(alignment, "bottom");
    return anchor;
}

const char *resolve_path(MusterJob *job, const char *from, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(from);

    /* Other tools on Windows write their own separator. */
    g_autofree char *portable = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(portable, folder);

    return api->print(job, "%s", path);
}
