/* Steps that change the map's tiles, its layers and the bodies on it, and functions that read them.
 */
#include "geometry.h"

static const MusterTerrainTable *terrain;

typedef struct Tiling {
    uint32_t what; /* a tile or a terrain */
    uint32_t layer;
    const MusterFormula *radius;
    uint32_t only_tile;
    uint32_t only_terrain;
} Tiling;

#define LAYER_ROW                                                                                  \
    .name = "layer", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_LAYER,              \
    .label = MUSTER_TEXT("Layer")

#define AREA_SETTINGS                                                                              \
    {.name = "radius",                                                                             \
     .type = MUSTER_SETTING_FORMULA,                                                               \
     .label = MUSTER_TEXT("Radius"),                                                               \
     .unit = MUSTER_TEXT("tiles"),                                                                 \
     .help = MUSTER_TEXT("The cells this near to the target change too"),                          \
     .initial = "0",                                                                               \
     .max = 20,                                                                                    \
     MUSTER_AT(Tiling, radius)},                                                                   \
        {.name = "only_tile",                                                                      \
         .type = MUSTER_SETTING_REFERENCE,                                                         \
         .refers = MUSTER_REFERS_TILE,                                                             \
         .label = MUSTER_TEXT("Only on tile"),                                                     \
         .help = MUSTER_TEXT("Only the cells that have this tile, on any layer, change"),          \
         MUSTER_AT(Tiling, only_tile)},                                                            \
    {                                                                                              \
        .name = "only_terrain", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_TERRAIN, \
        .label = MUSTER_TEXT("Only on terrain"),                                                   \
        .help = MUSTER_TEXT("Only the cells that have this terrain, on any layer, change"),        \
        MUSTER_AT(Tiling, only_terrain)                                                            \
    }

static const MusterSetting set_tile_settings[] = {
    {.name = "tile",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_TILE,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Tile"),
     .help = MUSTER_TEXT("A tile's name, or its tileset and number, as in walls:1001"),
     MUSTER_AT(Tiling, what)},
    {LAYER_ROW, .flags = MUSTER_SETTING_REQUIRED, .help = MUSTER_TEXT("Where the tile is laid"),
     MUSTER_AT(Tiling, layer)},
    AREA_SETTINGS,
    {0},
};

static const MusterSetting clear_tile_settings[] = {
    {LAYER_ROW, .help = MUSTER_TEXT("Without it, whatever tiles block there are cleared"),
     MUSTER_AT(Tiling, layer)},
    AREA_SETTINGS,
    {0},
};

static const MusterSetting paint_terrain_settings[] = {
    {.name = "terrain",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_TERRAIN,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Terrain"),
     .help = MUSTER_TEXT("One of a tileset's terrains"),
     MUSTER_AT(Tiling, what)},
    {LAYER_ROW, .help = MUSTER_TEXT("Without it, the layer that has this terrain's set there"),
     MUSTER_AT(Tiling, layer)},
    AREA_SETTINGS,
    {0},
};

/* With no target a step acts where its entity is, unless it was aimed at one that is missing. */
static MusterTarget find_site(const MusterRange *range, uint32_t i)
{
    if (range->targets[i].kind != MUSTER_TARGET_NONE || range->is_aimed)
        return range->targets[i];
    return muster_target_entity(range->entities[i]);
}

static void change_tiles(const MusterRange *range, const Tiling *tiling, MusterStep *steps,
                         bool (*change)(MusterContext *, const MusterTileArea *, uint32_t))
{
    float radii[MUSTER_RANGE_MAX];

    sim->evaluate(range, tiling->radius, radii);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterTileArea area = {find_site(range, i), radii[i], tiling->layer, tiling->only_tile,
                               tiling->only_terrain};

        if (!change(range->context, &area, tiling->what))
            steps[i].status = MUSTER_STEP_FAILED;
    }
}

static void run_set_tile(const MusterRange *range, const void *settings, MusterStep *steps)
{
    change_tiles(range, settings, steps, terrain->set_tile);
}

static bool clear_tile(MusterContext *context, const MusterTileArea *area, uint32_t nothing)
{
    return terrain->clear_tile(context, area);
}

static void run_clear_tile(const MusterRange *range, const void *settings, MusterStep *steps)
{
    change_tiles(range, settings, steps, clear_tile);
}

static void run_paint_terrain(const MusterRange *range, const void *settings, MusterStep *steps)
{
    change_tiles(range, settings, steps, terrain->paint_terrain);
}

typedef struct Showing {
    uint32_t layer;
    const MusterFormula *shown;
} Showing;

static const MusterSetting show_layer_settings[] = {
    {LAYER_ROW, .flags = MUSTER_SETTING_REQUIRED | MUSTER_SETTING_SHOWS_LAYER,
     .help = MUSTER_TEXT("A layer or a group. If the map hides it, it blocks nothing until it is "
                         "shown."),
     MUSTER_AT(Showing, layer)},
    {.name = "shown",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO,
     .label = MUSTER_TEXT("Shown"),
     .help = MUSTER_TEXT("If this is false, the layer is not drawn and blocks nothing"),
     .initial = "true",
     MUSTER_AT(Showing, shown)},
    {0},
};

static void run_show_layer(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Showing *showing = settings;
    float shown[MUSTER_RANGE_MAX];

    sim->evaluate(range, showing->shown, shown);
    for (uint32_t i = 0; i < range->count; i++) {
        if (!terrain->show_layer(range->context, showing->layer, shown[i] != 0))
            steps[i].status = MUSTER_STEP_FAILED;
    }
}

typedef struct Reshaping {
    uint32_t party;
    const MusterFormula *solid;
    const MusterFormula *opaque;
} Reshaping;

static const MusterSetting set_body_settings[] = {
    {.name = "who",
     .type = MUSTER_SETTING_ENUM,
     .choices = entity_parties,
     .label = MUSTER_TEXT("Who"),
     .help = MUSTER_TEXT("The entity that it happens to. Automatic is the step's own target, or "
                         "else the entity itself."),
     MUSTER_AT(Reshaping, party)},
    {.name = "solid",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO,
     .label = MUSTER_TEXT("Solid"),
     .help = MUSTER_TEXT("Whether it blocks the way. If this is empty, that stays as it is."),
     MUSTER_AT(Reshaping, solid)},
    {.name = "opaque",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO,
     .label = MUSTER_TEXT("Opaque"),
     .help = MUSTER_TEXT("Whether it blocks sight and projectiles. If this is empty, that stays "
                         "as it is."),
     MUSTER_AT(Reshaping, opaque)},
    {0},
};

static void run_set_body(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Reshaping *reshaping = settings;
    uint32_t mask =
        (reshaping->solid ? MUSTER_CELL_SOLID : 0) | (reshaping->opaque ? MUSTER_CELL_OPAQUE : 0);
    float solid[MUSTER_RANGE_MAX];
    float opaque[MUSTER_RANGE_MAX];

    sim->evaluate(range, reshaping->solid, solid);
    sim->evaluate(range, reshaping->opaque, opaque);
    for (uint32_t i = 0; i < range->count; i++) {
        uint32_t flags =
            (solid[i] != 0 ? MUSTER_CELL_SOLID : 0) | (opaque[i] != 0 ? MUSTER_CELL_OPAQUE : 0);

        if (!terrain->set_body(range->context, party_entity(range, i, reshaping->party), mask,
                               flags))
            steps[i].status = MUSTER_STEP_FAILED;
    }
}

static uint32_t set_body_target_flags(const void *settings)
{
    return party_entity_flags(((const Reshaping *)settings)->party);
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.set_tile",
     .label = MUSTER_TEXT("Set tile"),
     .help = MUSTER_TEXT("Lays a tile at the target, or all over it if it is a region"),
     MUSTER_SETTINGS(Tiling, set_tile_settings),
     .flags = MUSTER_EXECUTOR_CHANGES_TILES,
     .run = run_set_tile},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.clear_tile",
     .label = MUSTER_TEXT("Clear tile"),
     .help = MUSTER_TEXT("Takes away the tile at the target, or all those of a region"),
     MUSTER_SETTINGS(Tiling, clear_tile_settings),
     .flags = MUSTER_EXECUTOR_CHANGES_TILES,
     .run = run_clear_tile},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.paint_terrain",
     .label = MUSTER_TEXT("Paint terrain"),
     .help = MUSTER_TEXT("Paints a terrain at the target, and fits the edges round it"),
     MUSTER_SETTINGS(Tiling, paint_terrain_settings),
     .flags = MUSTER_EXECUTOR_CHANGES_TILES,
     .run = run_paint_terrain},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.show_layer",
     .label = MUSTER_TEXT("Show or hide layer"),
     .help = MUSTER_TEXT("Brings a layer of the map into the match, or takes it out"),
     MUSTER_SETTINGS(Showing, show_layer_settings),
     .run = run_show_layer},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.set_body",
     .label = MUSTER_TEXT("Set body"),
     .help = MUSTER_TEXT("Makes a static body, such as a door, solid or opaque or not"),
     MUSTER_SETTINGS(Reshaping, set_body_settings),
     .flags = MUSTER_EXECUTOR_NEEDS_STATIC,
     .run = run_set_body,
     .target_flags = set_body_target_flags},
};

/* A function's answer about one cell. `name` is the number of the name that it takes. */
typedef float (*CellReader)(MusterContext *context, int32_t x, int32_t y, uint32_t name);

static void read_cells(const MusterRange *range, const MusterTarget *targets, CellReader read,
                       float missing, float *results)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 centre = centre_of(range, targets[i], range->positions[i]);

        results[i] = missing;
        if (isnan(centre.x))
            continue;

        MusterCellBox cell = muster_footprint_get_cells(muster_vec2(0, 0), centre);

        results[i] = read(range->context, cell.low_x, cell.low_y,
                          range->names ? range->names[0].number : MUSTER_NONE);
    }
}

static float read_solid(MusterContext *context, int32_t x, int32_t y, uint32_t name)
{
    return (sim->cell(context, x, y) & MUSTER_CELL_BLOCKS_MOVING) != 0;
}

static float read_opaque(MusterContext *context, int32_t x, int32_t y, uint32_t name)
{
    return (sim->cell(context, x, y) & MUSTER_CELL_BLOCKS_SIGHT) != 0;
}

static float read_has_tile(MusterContext *context, int32_t x, int32_t y, uint32_t tile)
{
    return terrain->has_tile(context, x, y, tile);
}

static float read_has_terrain(MusterContext *context, int32_t x, int32_t y, uint32_t name)
{
    return terrain->has_terrain(context, x, y, name);
}

static float read_tile(MusterContext *context, int32_t x, int32_t y, uint32_t layer)
{
    uint32_t tile = terrain->get_tile(context, x, y, layer);

    return tile == MUSTER_NONE ? -1 : (float)muster_cell_get_number(tile);
}

static void call_is_solid(const MusterRange *range, const MusterValues *arguments,
                          MusterValues result)
{
    read_cells(range, arguments[0].targets, read_solid, 0, result.numbers);
}

static void call_is_opaque(const MusterRange *range, const MusterValues *arguments,
                           MusterValues result)
{
    read_cells(range, arguments[0].targets, read_opaque, 0, result.numbers);
}

static void call_has_tile(const MusterRange *range, const MusterValues *arguments,
                          MusterValues result)
{
    read_cells(range, arguments[1].targets, read_has_tile, 0, result.numbers);
}

static void call_has_terrain(const MusterRange *range, const MusterValues *arguments,
                             MusterValues result)
{
    read_cells(range, arguments[1].targets, read_has_terrain, 0, result.numbers);
}

static void call_tile(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    read_cells(range, arguments[1].targets, read_tile, -1, result.numbers);
}

static void call_is_shown(const MusterRange *range, const MusterValues *arguments,
                          MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = terrain->is_shown(range->context, range->names[0].number);
}

static const MusterFunctionInfo functions[] = {
    {sizeof(MusterFunctionInfo), "core.is_solid",
     MUSTER_TEXT("Whether tiles or a static body block the way at something"), "s", false,
     call_is_solid},
    {sizeof(MusterFunctionInfo), "core.is_opaque",
     MUSTER_TEXT("Whether tiles or a static body block sight at something"), "s", false,
     call_is_opaque},
    {sizeof(MusterFunctionInfo), "core.has_tile",
     MUSTER_TEXT("Whether any layer has this tile at something"), "rs", false, call_has_tile,
     .names[0].refers = MUSTER_REFERS_TILE},
    {sizeof(MusterFunctionInfo), "core.has_terrain",
     MUSTER_TEXT("Whether any layer has this terrain at something"), "rs", false, call_has_terrain,
     .names[0].refers = MUSTER_REFERS_TERRAIN},
    {sizeof(MusterFunctionInfo), "core.tile",
     MUSTER_TEXT("The number of the tile on this layer at something, or -1"), "rs", false,
     call_tile, .names[0].refers = MUSTER_REFERS_LAYER},
    {sizeof(MusterFunctionInfo), "core.is_shown", MUSTER_TEXT("Whether this layer is drawn"), "r",
     false, call_is_shown, .names[0].refers = MUSTER_REFERS_LAYER},
};

bool core_add_terrain(const MusterHost *host)
{
    terrain = host->get_table(MUSTER_TERRAIN_TABLE);
    return core_add_each_function(host, functions, sizeof functions / sizeof *functions) &&
           sim->add_executors(host, executors, sizeof executors / sizeof *executors);
}
