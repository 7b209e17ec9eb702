/* An importer for NAME.dots files, in which each line is a row of the map and each "o" a point. */
#include <muster/plugin.h>

static const MusterAuthoring *api;

static const MusterValue *new_point_shape(MusterJob *job, uint32_t x, uint32_t y)
{
    MusterBuilder *shape = api->begin_map(job);

    api->put(shape, "kind", api->new_string(job, "point"));
    api->put(shape, "at", api->new_point(job, (MusterVec2){(float)x + 0.5f, (float)y + 0.5f}));
    return api->finish(job, shape);
}

static void import_dots(MusterJob *job, const char *file, const char *id)
{
    size_t size = 0;
    const char *why = NULL;
    const char *text = api->read_file(job, file, &size, &why);
    if (!text) {
        api->fail(job, NULL, "%s", why);
        return;
    }

    MusterBuilder *shapes = api->begin_map(job);
    uint32_t width = 1;
    uint32_t height = 1;

    for (uint32_t i = 0, x = 0, y = 0; i < size; i++) {
        if (text[i] == '\n') {
            x = 0;
            y++;
        } else if (text[i] != '\r') {
            if (text[i] == 'o')
                api->put(shapes, api->new_id(job), new_point_shape(job, x, y));
            x++;
            width = x > width ? x : width;
            height = y + 1;
        }
    }

    MusterBuilder *map = api->begin_map(job);
    api->put(map, "width", api->new_number(job, width));
    api->put(map, "height", api->new_number(job, height));
    api->put(map, "shapes", api->finish(job, shapes));
    api->set(job, api->join(job, "maps", id), api->finish(job, map));
}

static const MusterImporterInfo dots_info = {
    .size = sizeof(MusterImporterInfo),
    .id = "@ID@.dots",
    .label = "Dots",
    .help = "A text picture of where the points are",
    .suffixes = "dots",
    .run = import_dots,
};

static bool load(const MusterHost *host)
{
    api = host->authoring;
    return api->add_importer(host, &dots_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
