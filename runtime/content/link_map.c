/* Links maps and tilesets. */
#include "content/compiler.h"
#include "content/settings.h"

#include <stdlib.h>

enum {
    ELLIPSE_CORNERS = 24
};

static int compare_tiles(const void *a, const void *b)
{
    uint32_t first = ((const TileTraits *)a)->number;
    uint32_t second = ((const TileTraits *)b)->number;

    return (first > second) - (first < second);
}

void link_tileset(Scope *scope, Tileset *tileset, const char *id)
{
    const char *path = compiler_path(scope->compiler, "tilesets", id, NULL);

    bind_document(scope, &tileset_setting, path, tileset);

    TileTraits *tiles = list_edit(TileTraits, tileset->tiles);
    for (uint32_t i = 0; i < tileset->tiles.count; i++) {
        const char *key = tileset->tiles.names[i];
        guint64 number = 0;

        if (!g_ascii_string_to_unsigned(key, 10, 0, MUSTER_MAX_TILE_NUMBER, &number, NULL))
            compiler_error(scope->compiler, "bad-tile-number",
                           compiler_path(scope->compiler, path, "tiles", NULL),
                           _("“%s” is not the number of a tile."), key);
        tiles[i].number = (uint32_t)number;
    }

    tileset->tiles.names = NULL;
    if (tiles)
        qsort(tiles, tileset->tiles.count, sizeof *tiles, compare_tiles);
}

static void collect_layers(const MusterValue *layers, GPtrArray *grids)
{
    for (size_t i = 0; i < muster_value_get_count(layers); i++) {
        const MusterValue *layer = muster_value_get_item(layers, i);
        const MusterTiles *tiles = muster_value_get_tiles(muster_value_get_member(layer, "tiles"));

        if (tiles)
            g_ptr_array_add(grids, (void *)tiles);
        collect_layers(muster_value_get_member(layer, "layers"), grids);
    }
}

/* Its outline, before it is turned and moved into place. */
static MusterVec2 *outline_shape(Arena *arena, const Shape *shape, uint32_t *count)
{
    MusterVec2 size = shape->size;

    if (shape->kind == SHAPE_POLYGON || shape->kind == SHAPE_POLYLINE) {
        *count = shape->points.count;
        return arena_copy(arena, shape->points.items, *count * sizeof(MusterVec2));
    }
    if (shape->kind == SHAPE_POINT) {
        *count = 1;
        return arena_array(arena, MusterVec2, 1);
    }
    if (shape->kind != SHAPE_ELLIPSE) {
        MusterVec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};

        *count = G_N_ELEMENTS(corners);
        return arena_copy(arena, corners, sizeof corners);
    }

    MusterVec2 *points = arena_array(arena, MusterVec2, ELLIPSE_CORNERS);
    for (uint32_t i = 0; i < ELLIPSE_CORNERS; i++) {
        MusterVec2 way = muster_direction(2 * MUSTER_PI * (float)i / ELLIPSE_CORNERS);
        points[i] = muster_vec2((1 + way.x) * size.x / 2, (1 + way.y) * size.y / 2);
    }
    *count = ELLIPSE_CORNERS;
    return points;
}

static Place place_of_shape(Arena *arena, const Shape *shape)
{
    Place place = {
        .number = name_number(shape->name),
        .placement = MUSTER_NONE,
        .is_closed = shape->kind != SHAPE_POINT && shape->kind != SHAPE_POLYLINE,
        .low = {INFINITY, INFINITY},
        .high = {-INFINITY, -INFINITY},
    };
    MusterVec2 *points = outline_shape(arena, shape, &place.point_count);
    MusterVec2 turn = muster_direction(muster_radians(shape->rotation));

    for (uint32_t i = 0; i < place.point_count; i++) {
        points[i] = muster_add(shape->at, muster_rotate(points[i], turn));
        place.low =
            muster_vec2(muster_min(place.low.x, points[i].x), muster_min(place.low.y, points[i].y));
        place.high = muster_vec2(muster_max(place.high.x, points[i].x),
                                 muster_max(place.high.y, points[i].y));
    }
    place.points = points;
    return place;
}

static int compare_places(const void *a, const void *b)
{
    uint32_t first = ((const Place *)a)->number;
    uint32_t second = ((const Place *)b)->number;

    return (first > second) - (first < second);
}

static void link_places(Arena *arena, Map *map)
{
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));

    for (uint32_t i = 0; i < map->placements.count; i++) {
        const char *name = list_items(Placement, map->placements)[i].name;
        Place place = {.number = name_number(name), .placement = i};

        if (*name)
            g_array_append_val(places, place);
    }
    for (uint32_t i = 0; i < map->shapes.count; i++) {
        const Shape *shape = &list_items(Shape, map->shapes)[i];
        Place place = *shape->name ? place_of_shape(arena, shape) : (Place){0};

        if (place.point_count > 0)
            g_array_append_val(places, place);
    }

    /* The sort is stable, so places of one name stay in the order of their ids. */
    g_array_sort(places, compare_places);
    map->place_count = places->len;
    map->places = arena_copy(arena, places->data, places->len * sizeof(Place));
}

static void check_overrides(Scope *scope, MusterList overrides, const Names *own, const Names *all,
                            const char *path)
{
    for (uint32_t i = 0; i < overrides.count; i++) {
        const char *name = overrides.names[i];

        if (names_find(own, name) == MUSTER_NONE && names_find(all, name) != MUSTER_NONE)
            compiler_warning(scope->compiler, "unused-override", path,
                             _("Its archetype has no “%s”, so this value is not used."), name);
    }
}

static void link_placement(Scope *scope, const Map *map, Placement *placement, const char *path)
{
    MusterVec2 at = placement->at;

    placement->blocks = bind_blocks(scope, FAMILY_ENTITY, path);
    if (at.x < 0 || at.y < 0 || at.x > (float)map->width || at.y > (float)map->height)
        compiler_warning(scope->compiler, "off-the-map", path,
                         _("The entity is off the map, and starts at its edge."));

    if (placement->archetype != MUSTER_NONE) {
        const Archetype *archetype = &scope->compiler->content->archetypes[placement->archetype];

        check_overrides(scope, placement->stats, &archetype->stat_names, &scope->names.all_stats,
                        path);
        check_overrides(scope, placement->vars, &archetype->var_names, &scope->names.all_vars,
                        path);
    }
}

void link_map(Scope *scope, Map *map, const char *id)
{
    Compiler *compiler = scope->compiler;
    const char *path = compiler_path(compiler, "maps", id, NULL);
    const char *entities = compiler_path(compiler, path, "entities", NULL);
    g_autoptr(GPtrArray) layers = g_ptr_array_new();

    map->id = id;
    bind_document(scope, &map_setting, path, map);
    map->blocks = bind_blocks(scope, FAMILY_MAP, path);
    link_triggers(scope, map->triggers, compiler_path(compiler, path, "triggers", NULL), "map");

    collect_layers(compiler_get(compiler, path, "layers"), layers);
    map->layer_count = layers->len;
    map->layers = arena_copy(compiler->arena, layers->pdata, layers->len * sizeof(void *));

    link_places(compiler->arena, map);
    for (uint32_t i = 0; i < map->placements.count; i++) {
        g_autofree char *placement_path = muster_path_join(entities, map->placements.names[i]);
        link_placement(scope, map, &list_edit(Placement, map->placements)[i], placement_path);
    }
}
