#include "project/map/room.h"

#include "project/map/document.h"
#include "project/map/layers.h"
#include "project/map/objects.h"
#include "project/map/raster.h"
#include "project/map/tileset.h"

#include <glib/gi18n-lib.h>

struct Room {
    const MusterSource *source;
    const MusterValue *map;
    GArray *layers;
    CellSet *occupied;
    CellSet *reserved;
};

Room *room_new(const MusterSource *source, const MusterValue *map)
{
    const MusterValue *entities = muster_value_get_member(map, OBJECTS_ENTITIES);
    Room *room = g_new(Room, 1);

    *room = (Room){source, map, layers_list(map), cell_set_new(), cell_set_new()};
    for (size_t i = 0; i < muster_value_get_count(entities); i++) {
        const MusterValue *entity = muster_value_get_item(entities, i);
        CellBox cells = archetype_get_cells(archetype_find(source, entity_get_archetype(entity)),
                                            object_get_centre(entity));

        raster_box(room->occupied, cells, RASTER_FILLED, map_get_box(map));
    }
    return room;
}

void room_free(Room *room)
{
    g_array_unref(room->layers);
    cell_set_free(room->occupied);
    cell_set_free(room->reserved);
    g_free(room);
}

static bool is_solid(const Room *room, Cell cell)
{
    for (guint i = 0; i < room->layers->len; i++) {
        const MusterValue *layer = g_array_index(room->layers, LayerEntry, i).layer;
        const MusterTiles *tiles = muster_value_get_tiles(muster_value_get_member(layer, "tiles"));
        MusterCell content = tiles ? muster_tiles_get(tiles, cell.x, cell.y) : MUSTER_CELL_EMPTY;
        const MusterValue *tile = tileset_get_tile(
            tileset_find_for_cell(room->source, map_get_tilesets(room->map), content),
            muster_cell_get_number(content));

        if (muster_value_get_bool(muster_value_get_member(tile, "solid"), false))
            return true;
        if (muster_value_get_bool(muster_value_get_member(tile, "bridge"), false))
            return false;
    }
    return false;
}

const char *room_find_fault(const Room *room, CellBox cells)
{
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            Cell cell = {x, y};

            if (!cell_box_has(map_get_box(room->map), cell))
                return _("Off the map");
            if (cell_set_has(room->occupied, cell) || cell_set_has(room->reserved, cell))
                return _("Something stands here");
            if (is_solid(room, cell))
                return _("The ground is solid");
        }
    }
    return NULL;
}

void room_reserve(Room *room, CellBox cells)
{
    raster_box(room->reserved, cells, RASTER_FILLED, cells);
}

void room_release(Room *room)
{
    cell_set_free(room->reserved);
    room->reserved = cell_set_new();
}
