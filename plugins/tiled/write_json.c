/* Writes a map as TMJ. The host's writer is not enough, as Tiled wants tile ids as numbers. */
#include "tiled.h"

static void append_gid(GString *out, uint32_t gid)
{
    if (gid >= 10)
        append_gid(out, gid / 10);
    g_string_append_c(out, (char)('0' + gid % 10));
}

void append_gids(GString *out, const MusterValue *gids, const char *row_start)
{
    uint32_t width = api->get_width(gids);
    uint32_t height = api->get_height(gids);
    uint32_t row[MUSTER_MAX_MAP_SIDE];

    for (uint32_t y = 0; y < height; y++) {
        api->read_row(gids, y, row);
        g_string_append(out, row_start);
        for (uint32_t x = 0; x < width; x++) {
            append_gid(out, row[x]);
            if (x + 1 < width || y + 1 < height)
                g_string_append_c(out, ',');
        }
    }
}

static bool is_flat(const MusterValue *value)
{
    for (size_t i = 0; i < api->get_count(value); i++) {
        if (api->get_type(api->get_item(value, i)) >= MUSTER_VALUE_LIST)
            return false;
    }
    return true;
}

static void append_value(MusterJob *job, GString *out, const MusterValue *value, int depth)
{
    MusterValueType type = api->get_type(value);

    if (type != MUSTER_VALUE_TILES && is_flat(value)) {
        g_string_append(out, api->to_json(job, value));
        return;
    }

    g_autofree char *line_start = g_strdup_printf("\n%*s", depth + 1, "");

    g_string_append_c(out, type == MUSTER_VALUE_MAP ? '{' : '[');
    append_gids(out, value, line_start);
    for (size_t i = 0; i < api->get_count(value); i++) {
        const MusterValue *key = api->new_string(job, api->get_key(value, i));

        g_string_append_printf(out, "%s%s", i > 0 ? "," : "", line_start);
        if (key != NULL)
            g_string_append_printf(out, "%s: ", api->to_json(job, key));
        append_value(job, out, api->get_item(value, i), depth + 1);
    }
    g_string_append_printf(out, "\n%*s%c", depth, "", type == MUSTER_VALUE_MAP ? '}' : ']');
}

GBytes *write_json(MusterJob *job, const MusterValue *map)
{
    GString *out = g_string_new(NULL);

    append_value(job, out, map, 0);
    g_string_append_c(out, '\n');
    return g_string_free_to_bytes(out);
}
