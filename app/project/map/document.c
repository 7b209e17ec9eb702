#include "project/map/document.h"

#include "project/map/layers.h"
#include "project/map/objects.h"
#include "project/map/paintings.h"

#include <glib/gi18n-lib.h>

const MusterValue *map_find(const MusterSource *source, const char *id)
{
    return source_find_document(source, "maps", id);
}

static int get_side(const MusterValue *map, const char *key)
{
    double side = muster_value_get_number(muster_value_get_member(map, key), 1);
    return (int)CLAMP(side, 1, MUSTER_MAX_MAP_SIDE);
}

CellRect map_get_box(const MusterValue *map)
{
    return (CellRect){0, 0, get_side(map, "width"), get_side(map, "height")};
}

const MusterValue *map_get_tilesets(const MusterValue *map)
{
    return muster_value_get_member(map, "tilesets");
}

const char *map_get_first_team(const MusterSource *source)
{
    const MusterValue *seat = muster_value_get(muster_source_get_tree(source), "project.seats.0");
    return value_get_text(seat, "team", NULL);
}

MusterVec2 map_find_focus(const MusterSource *source, const MusterValue *map)
{
    const MusterValue *entities = muster_value_get_member(map, OBJECTS_ENTITIES);
    const char *team = map_get_first_team(source);
    MusterVec2 sum = {0};
    float total = 0;

    for (size_t i = 0; team && i < muster_value_get_count(entities); i++) {
        const MusterValue *entity = muster_value_get_item(entities, i);
        const MusterValue *archetype = archetype_find(source, entity_get_archetype(entity));

        if (g_strcmp0(value_get_text(entity, "team", value_get_text(archetype, "team", NULL)),
                      team) == 0) {
            CellRect cells = archetype_get_cells(archetype, object_get_centre(entity));
            float area = (float)(cells.width * cells.height);

            sum = muster_add(sum, muster_scale(object_get_centre(entity), area));
            total += area;
        }
    }
    if (total > 0)
        return muster_scale(sum, 1 / total);

    CellRect box = map_get_box(map);
    return muster_vec2((float)box.width / 2, (float)box.height / 2);
}

static void put_size(MusterValue **map, int width, int height)
{
    value_put(map, "width", muster_value_new_number(width));
    value_put(map, "height", muster_value_new_number(height));
}

/* Gives every tile layer the map's size. With no `shift` they are emptied. */
static void refit_layers(MusterValue **map, const Cell *shift)
{
    g_autoptr(MusterValue) before = muster_value_ref(*map);
    g_autoptr(GArray) layers = layers_list(before);
    CellRect box = map_get_box(before);

    for (guint i = 0; i < layers->len; i++) {
        const LayerEntry *entry = &g_array_index(layers, LayerEntry, i);
        const MusterTiles *tiles =
            muster_value_get_tiles(muster_value_get_member(entry->layer, "tiles"));

        if (!tiles)
            continue;

        g_autoptr(MusterTiles) fitted =
            shift ? muster_tiles_resize(tiles, box.width, box.height, shift->x, shift->y)
                  : muster_tiles_new(box.width, box.height);
        g_autofree char *path = muster_path_join(entry->path, "tiles");
        value_put(map, path, muster_value_new_tiles(fitted));
    }
}

MusterValue *map_new(int width, int height, const MusterValue *like)
{
    static const char *const kept[] = {"tilesets", "tile_size", "background", "layers"};
    g_autoptr(MusterValue) map = muster_value_new_map();

    put_size(&map, width, height);
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        value_put(&map, kept[i], muster_value_ref(muster_value_get_member(like, kept[i])));
    refit_layers(&map, NULL);

    g_autofree char *ground = layers_find_ground(map);
    return ground ? g_steal_pointer(&map) : layers_add(map, NULL, _("Ground"), "tiles", NULL);
}

MusterValue *map_resized(const MusterValue *map, int width, int height, Cell shift)
{
    g_autoptr(GPtrArray) paths = objects_list(map);
    ObjectEdit *edit = object_edit_new(map);
    CellRect box = {0, 0, width, height};

    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(MusterValue) moved =
            object_moved(muster_value_get(map, path), muster_vec2((float)shift.x, (float)shift.y));
        bool is_kept =
            !object_is_entity(moved) || cell_rect_has(box, cell_at(object_get_centre(moved)));

        object_edit_set(edit, path, is_kept ? g_steal_pointer(&moved) : NULL);
    }

    MusterValue *resized = object_edit_finish(edit);
    put_size(&resized, width, height);
    refit_layers(&resized, &shift);
    paintings_refit(&resized, shift);
    return resized;
}
