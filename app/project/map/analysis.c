#include "project/map/analysis.h"

#include "project/map/document.h"
#include "project/map/extensions.h"
#include "project/map/layers.h"

#include <glib/gi18n-lib.h>
#include <muster/navigator.h>
#include <muster/tools/blocking.h>

/* Any body that fits one cell walks the same ways. */
#define BODY_RADIUS 0.4f

typedef enum Shade {
    SHADE_GOOD,
    SHADE_DOUBTFUL,
    SHADE_BLOCKED,
    SHADE_COUNT,
} Shade;

static const MusterColour WALKING_PALETTE[SHADE_COUNT] = {0x33d17a50, 0xf6d32d78, 0xe01b2470};
static const MusterColour SIGHT_PALETTE[SHADE_COUNT] = {[SHADE_BLOCKED] = 0x140a28c0};

struct Analysis {
    const char *legend;
    MusterDrawing *marks;

    CellRect box;
    uint32_t *regions; /* for each cell, of the reachable overlay; else NULL */
    uint32_t reached;
};

static size_t count_cells(const Analysis *analysis)
{
    return (size_t)analysis->box.width * (size_t)analysis->box.height;
}

static void set_shades(Analysis *analysis, const uint8_t *shades, const MusterColour *palette)
{
    MusterMark field = {
        MUSTER_MARK_FIELD,
        MUSTER_MARK_UNDER,
        .columns = analysis->box.width,
        .rows = analysis->box.height,
        .values = shades,
        .palette = palette,
        .count = SHADE_COUNT,
    };

    muster_drawing_clear(analysis->marks);
    muster_drawing_add(analysis->marks, &field);
}

static void shade_regions(Analysis *analysis)
{
    g_autofree uint8_t *shades = g_new(uint8_t, count_cells(analysis));

    for (size_t i = 0; i < count_cells(analysis); i++) {
        uint32_t region = analysis->regions[i];

        shades[i] = region == 0                   ? SHADE_BLOCKED
                    : region == analysis->reached ? SHADE_GOOD
                                                  : SHADE_DOUBTFUL;
    }
    set_shades(analysis, shades, WALKING_PALETTE);
}

static MusterGridCell get_cell(const Analysis *analysis, size_t index)
{
    return (MusterGridCell){(int32_t)(index % analysis->box.width),
                            (int32_t)(index / analysis->box.width)};
}

static void survey_regions(Analysis *analysis, const MusterNavigator *navigator)
{
    analysis->legend =
        _("Green can be reached from the pointer, yellow is cut off from it, and red is blocked.");
    analysis->regions = g_new(uint32_t, count_cells(analysis));
    for (size_t i = 0; i < count_cells(analysis); i++)
        analysis->regions[i] = muster_navigator_get_region(navigator, get_cell(analysis, i));
    shade_regions(analysis);
}

static void survey_costs(Analysis *analysis, const MusterNavigator *navigator)
{
    g_autofree uint8_t *shades = g_new(uint8_t, count_cells(analysis));

    analysis->legend = _("Green is open ground, yellow is slow, and red is blocked.");
    for (size_t i = 0; i < count_cells(analysis); i++) {
        float cost = muster_navigator_get_cost(navigator, get_cell(analysis, i));
        shades[i] = isinf(cost) ? SHADE_BLOCKED : cost > 1 ? SHADE_DOUBTFUL : SHADE_GOOD;
    }
    set_shades(analysis, shades, WALKING_PALETTE);
}

static void survey_sight(Analysis *analysis, const MusterSource *source, const MusterValue *map)
{
    g_autoptr(MusterGround) ground = muster_ground_new(source, map);
    MusterCellBox box = muster_ground_get_box(ground);

    analysis->box = (CellRect){0, 0, box.high_x, box.high_y};
    analysis->legend = _("The darkened cells block sight and projectiles.");

    g_autofree uint8_t *shades = g_new(uint8_t, count_cells(analysis) + 1);

    muster_ground_read(ground, box, shades, NULL);
    for (size_t i = 0; i < count_cells(analysis); i++)
        shades[i] = shades[i] & MUSTER_CELL_OPAQUE ? SHADE_BLOCKED : SHADE_GOOD;
    set_shades(analysis, shades, SIGHT_PALETTE);
}

static bool is_visible(const MusterValue *map, const char *layer)
{
    return muster_value_get_bool(muster_value_get_member(muster_value_get(map, layer), "visible"),
                                 true);
}

/* In a document a hidden layer still blocks, so one that the match has hidden is emptied. */
static MusterValue *dup_without_hidden(const MusterValue *map, const MusterValue *authored)
{
    static const char *const blocking[] = {"tiles", "solid", "opaque"};
    g_autoptr(GArray) layers = layers_list(map);
    MusterValue *emptied = muster_value_ref(map);
    const char *hidden = NULL;

    for (guint i = 0; i < layers->len; i++) {
        const char *path = g_array_index(layers, LayerEntry, i).path;

        if (!hidden || !muster_path_is_within(path, hidden))
            hidden = !is_visible(map, path) && is_visible(authored, path) ? path : NULL;
        for (size_t each = 0; hidden && each < G_N_ELEMENTS(blocking); each++) {
            g_autofree char *setting = muster_path_join(path, blocking[each]);

            value_put(&emptied, setting, NULL);
        }
    }
    return emptied;
}

MusterContent *analysis_dup_changed_content(const MusterFrame *frame)
{
    const MusterSource *source = muster_content_get_source(frame->content);
    g_autofree char *path = muster_path_join("maps", frame->map);
    g_autoptr(MusterValue) tree = muster_value_ref(muster_source_get_tree(source));

    value_put(&tree, path, dup_without_hidden(frame->changed_map, map_find(source, frame->map)));

    g_autoptr(MusterSource) changed = muster_source_with_tree(source, tree);
    g_autoptr(MusterDiagnostics) ignored = muster_diagnostics_new(NULL);

    return muster_content_compile(changed, muster_content_get_registry(frame->content), ignored);
}

Analysis *analysis_new(const MusterContent *content, const char *map, const char *overlay,
                       GCancellable *cancellable, GError **error)
{
    const MusterSource *source = muster_content_get_source(content);
    g_autoptr(Analysis) analysis = g_new0(Analysis, 1);

    analysis->marks = muster_drawing_new();
    if (g_str_equal(overlay, ANALYSIS_OPAQUE)) {
        survey_sight(analysis, source, map_find(source, map));
        return g_steal_pointer(&analysis);
    }
    if (!g_str_equal(overlay, ANALYSIS_WALKABLE) && !g_str_equal(overlay, ANALYSIS_REACHABLE)) {
        const MusterKind *kind = extension_find(source, MUSTER_EXTENSION_OVERLAY, overlay, error);

        if (!kind || !muster_authoring_draw(source, kind, map, analysis->marks, cancellable, error))
            return NULL;
        analysis->legend = kind->help ? _(kind->help) : kind->id;
        return g_steal_pointer(&analysis);
    }

    g_autoptr(MusterNavigator) navigator = muster_navigator_new(content, map, BODY_RADIUS, error);
    if (!navigator)
        return NULL;

    analysis->box.width = muster_navigator_get_width(navigator);
    analysis->box.height = muster_navigator_get_height(navigator);
    if (g_str_equal(overlay, ANALYSIS_WALKABLE))
        survey_costs(analysis, navigator);
    else
        survey_regions(analysis, navigator);
    return g_steal_pointer(&analysis);
}

void analysis_free(Analysis *analysis)
{
    muster_drawing_free(analysis->marks);
    g_free(analysis->regions);
    g_free(analysis);
}

const char *analysis_get_legend(const Analysis *analysis)
{
    return analysis->legend;
}

/* On blocked ground the last answer stands. Without one, the first open cell to the right counts,
 * so that a start inside a structure shows the ground around it. */
static uint32_t find_region(const Analysis *analysis, Cell cell)
{
    for (; cell_rect_has(analysis->box, cell); cell.x++) {
        uint32_t region = analysis->regions[cell.y * analysis->box.width + cell.x];

        if (region != 0 || analysis->reached != 0)
            return region;
    }
    return 0;
}

bool analysis_reach_from(Analysis *analysis, Cell cell)
{
    uint32_t region = analysis->regions ? find_region(analysis, cell) : 0;

    if (region == 0 || region == analysis->reached)
        return false;

    analysis->reached = region;
    shade_regions(analysis);
    return true;
}

void analysis_draw(const Analysis *analysis, MusterDrawing *drawing)
{
    uint32_t count = 0;
    const MusterMark *marks = muster_drawing_get_marks(analysis->marks, &count);

    for (uint32_t i = 0; i < count; i++)
        muster_drawing_add(drawing, &marks[i]);
}
