/* A map generator that scatters the first few tiles of the project's first tileset. */
#include <muster/plugin.h>

static const MusterAuthoring *api;

static const MusterSetting scatter_settings[] = {
    {.name = "side",
     .type = MUSTER_SETTING_INT,
     .label = "Side",
     .unit = "tiles",
     .help = "The width and the height of the map",
     .initial = "32",
     .min = 1,
     .max = 1024},
    {0},
};

static const MusterValue *new_list_of(MusterJob *job, const MusterValue *item)
{
    MusterBuilder *list = api->begin_list(job);

    api->add(list, item);
    return api->finish(job, list);
}

static const MusterValue *scatter(MusterJob *job, const MusterValue *settings, uint64_t seed)
{
    const char *tileset = api->get_key(api->get(job, "tilesets"), 0);
    if (!tileset) {
        api->fail(job, NULL, "The project needs a tileset.");
        return NULL;
    }

    uint32_t side = (uint32_t)api->get_number(api->get_member(settings, "side"), 1);
    MusterCell *cells = api->alloc(job, sizeof(MusterCell) * side * side);

    /* Its own random numbers, so that one seed gives one map everywhere. */
    for (uint32_t i = 0; i < side * side; i++) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        cells[i] = muster_cell_make(0, (uint32_t)(seed >> 33) % 2);
    }

    const MusterValue *layer =
        api->with(job, NULL, "tiles", api->new_tiles(job, side, side, cells));
    MusterBuilder *map = api->begin_map(job);

    api->put(map, "width", api->new_number(job, side));
    api->put(map, "height", api->new_number(job, side));
    api->put(map, "tilesets", new_list_of(job, api->new_string(job, tileset)));
    api->put(map, "layers", new_list_of(job, layer));
    return api->finish(job, map);
}

static const MusterGeneratorInfo scatter_info = {
    .size = sizeof(MusterGeneratorInfo),
    .id = "@ID@.scatter",
    .label = "Scatter",
    .help = "Two tiles at random",
    .settings = scatter_settings,
    .run = scatter,
};

static bool load(const MusterHost *host)
{
    api = host->authoring;
    return api->add_generator(host, &scatter_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
