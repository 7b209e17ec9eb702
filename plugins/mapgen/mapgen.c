/* Generates a map after a model: one of the project's own, which supplies the tiles, the base, the
 * resources, the regions and the triggers. So the plugin needs to know nothing of the game. */
#include "layout.h"

#include <string.h>

const MusterAuthoring *api;
const MusterMapsTable *maps_api;

static const MusterChoice symmetry_choices[] = {
    {"none", MUSTER_TEXT("None")},
    {"mirror_x", MUSTER_TEXT("Mirror left and right")},
    {"mirror_y", MUSTER_TEXT("Mirror top and bottom")},
    {"mirror_4", MUSTER_TEXT("Mirror four ways")},
    {"rotate_2", MUSTER_TEXT("Rotate two ways")},
    {"rotate_4", MUSTER_TEXT("Rotate four ways")},
    {0},
};

/* In the order of the choices. */
static const struct {
    int count;
    Copy copies[MAX_COPIES];
} symmetries[] = {
    {1, {{0}}},
    {2, {{0}, {.mirrors_x = true}}},
    {2, {{0}, {.mirrors_y = true}}},
    {4, {{0}, {.mirrors_x = true, .mirrors_y = true}, {.mirrors_x = true}, {.mirrors_y = true}}},
    {2, {{0}, {.mirrors_x = true, .mirrors_y = true}}},
    {4,
     {{0},
      {.mirrors_x = true, .mirrors_y = true},
      {.swaps = true, .mirrors_x = true},
      {.swaps = true, .mirrors_y = true}}},
};

#define ROAD_WIDTH_SETTING                                                                         \
    .name = "road_width", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Road width"),        \
    .unit = MUSTER_TEXT("tiles"), .help = MUSTER_TEXT("Of a way that is cut through obstacles"),   \
    .initial = "6", .min = 4, .max = 30

static const MusterSetting road_settings[] = {
    {ROAD_WIDTH_SETTING},
    {0},
};

static const MusterSetting settings_table[] = {
    {.name = "model",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_MAP,
     .label = MUSTER_TEXT("Model"),
     .help = MUSTER_TEXT("The map that supplies the tiles, entities, regions and triggers. Without "
                         "one, it is the default map.")},
    {.name = "width",
     .type = MUSTER_SETTING_INT,
     .label = MUSTER_TEXT("Width"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("At 0, it is the model's"),
     .max = MUSTER_MAX_MAP_SIDE},
    {.name = "height",
     .type = MUSTER_SETTING_INT,
     .label = MUSTER_TEXT("Height"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("At 0, it is the model's"),
     .max = MUSTER_MAX_MAP_SIDE},
    {.name = "symmetry",
     .type = MUSTER_SETTING_ENUM,
     .choices = symmetry_choices,
     .label = MUSTER_TEXT("Symmetry"),
     .help = MUSTER_TEXT("For the ground, the resources and the regions alike")},
    {.name = "obstacles",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Obstacles"),
     .help = MUSTER_TEXT("The share of the ground that is solid, before ways are cut through it"),
     .initial = "0.3",
     .max = 1},
    {.name = "patches",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Patches"),
     .help = MUSTER_TEXT("The share of the open ground that is of another kind than the usual"),
     .initial = "0.35",
     .max = 1},
    {.name = "feature_size",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Feature size"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("About how wide a lake or a patch is"),
     .initial = "26",
     .min = 3,
     .max = 100},
    {ROAD_WIDTH_SETTING},
    {0},
};

static float number_of(const MusterValue *owner, const char *key)
{
    return (float)api->get_number(api->get_member(owner, key), 0);
}

static bool read_model(Plan *plan, const char *id)
{
    const MusterValue *maps = api->get(plan->job, "maps");

    if (!*id)
        id = api->get_string(api->get(plan->job, "project.default_map"), "");
    if (!*id && api->get_count(maps) > 0)
        id = api->get_key(maps, 0);
    if (!*id)
        return api->fail(plan->job, NULL, MUSTER_TEXT("The project has no map to use as a model."));

    plan->model = api->get_member(maps, id);
    if (!plan->model)
        return api->fail(plan->job, NULL, MUSTER_TEXT("There is no map “%s” to use as a model."),
                         id);

    plan->model_size =
        muster_vec2(muster_clamp(number_of(plan->model, "width"), 1, MUSTER_MAX_MAP_SIDE),
                    muster_clamp(number_of(plan->model, "height"), 1, MUSTER_MAX_MAP_SIDE));
    plan->tilesets = api->get(plan->job, "tilesets");
    return true;
}

static int read_side(const MusterValue *settings, const char *key, float model_side)
{
    return (int)(number_of(settings, key) > 0 ? number_of(settings, key) : model_side);
}

static bool read_plan(Plan *plan, const char *model, const MusterValue *settings)
{
    size_t symmetry = 0;

    if (!read_model(plan, model))
        return false;

    for (size_t i = 0; symmetry_choices[i].name; i++) {
        if (strcmp(symmetry_choices[i].name, text_of(settings, "symmetry")) == 0)
            symmetry = i;
    }
    plan->copy_count = symmetries[symmetry].count;
    plan->copies = symmetries[symmetry].copies;
    plan->width = read_side(settings, "width", plan->model_size.x);
    plan->height = read_side(settings, "height", plan->model_size.y);
    plan->obstacles = number_of(settings, "obstacles");
    plan->patches = number_of(settings, "patches");
    plan->feature_size = number_of(settings, "feature_size");
    plan->road_width = number_of(settings, "road_width");

    if (plan->copies[plan->copy_count - 1].swaps && plan->width != plan->height) {
        return api->fail(plan->job, NULL,
                         MUSTER_TEXT("Rotating four ways needs a square map, not %d by %d."),
                         plan->width, plan->height);
    }
    return true;
}

static const MusterValue *finish_unless_empty(MusterJob *job, MusterBuilder *builder)
{
    const MusterValue *value = api->finish(job, builder);
    return api->get_count(value) > 0 ? value : NULL;
}

static const MusterValue *generate(MusterJob *job, const MusterValue *settings, uint64_t seed)
{
    Plan plan = {.job = job, .seed = seed};
    Groups groups = {0};
    Style style = {0};

    if (!read_plan(&plan, text_of(settings, "model"), settings) || !style_read(&plan, &style) ||
        !groups_read(&plan, &groups))
        return NULL;

    style.ground = maps_api->read_ground(job, plan.model);

    Land land = land_raise(&plan, &style);
    MusterBuilder *entities = api->begin_map(job);
    MusterBuilder *shapes = api->begin_map(job);
    bool is_placed = layout_place(&land, &groups, entities, shapes);

    const MusterValue *map = api->with(job, plan.model, "label", NULL);
    map = api->with(job, map, "description", NULL);
    map = api->with(job, map, "width", api->new_number(job, plan.width));
    map = api->with(job, map, "height", api->new_number(job, plan.height));
    map = api->with(job, map, "entities", finish_unless_empty(job, entities));
    map = api->with(job, map, "shapes", finish_unless_empty(job, shapes));
    return is_placed ? api->with(job, map, "layers", land_make_layers(&land)) : NULL;
}

static void cut_road(MusterJob *job, const MusterValue *settings, const MusterStroke *stroke)
{
    Plan plan = {.job = job};
    Style style = {0};

    if (!read_plan(&plan, stroke->map, settings) || !style_read(&plan, &style))
        return;
    if (!api->equal(api->get(job, stroke->layer), style.layers[0])) {
        api->fail(job, NULL, MUSTER_TEXT("Roads are cut in the lowest layer. Choose that one."));
        return;
    }

    Land before = land_read(&plan, &style);
    Land land = land_read(&plan, &style);

    land_cut_road(&land, stroke->from, stroke->to, (int)(stroke->from.x + stroke->from.y));
    api->set(job, api->join(job, stroke->layer, "tiles"), land_repaint(&land, &before));
}

static bool load(const MusterHost *host)
{
    static const MusterGeneratorInfo generator = {
        .size = sizeof generator,
        .id = "mapgen.landscape",
        .label = MUSTER_TEXT("Landscape"),
        .help = MUSTER_TEXT("New ground, with the things of another map laid out afresh on it"),
        .settings = settings_table,
        .run = generate,
    };
    static const MusterToolInfo road = {
        .size = sizeof road,
        .id = "mapgen.road",
        .label = MUSTER_TEXT("Cut a road"),
        .help = MUSTER_TEXT("Drag to clear a winding way through solid ground."),
        .settings = road_settings,
        .everywhere = true,
        .run = cut_road,
    };

    api = host->authoring;
    maps_api = host->get_table(MUSTER_MAPS_TABLE);
    return api->add_generator(host, &generator) && api->add_tool(host, &road);
}

MUSTER_PLUGIN("mapgen", MUSTER_TEXT("Map generator"), load)
