/* Links maps and tilesets. */
#include "content/compiler.h"
#include "content/settings.h"

#include <muster/tools/blocking.h>

void check_tileset(Scope *scope, const char *id)
{
    Compiler *compiler = scope->compiler;
    const char *path = compiler_path(compiler, "tilesets", id, NULL);
    const MusterValue *tiles = compiler_get(compiler, path, "tiles");
    const char *key;

    bind_document(scope, &tileset_setting, path, NULL);
    for (size_t i = 0; (key = muster_value_get_key(tiles, i)); i++) {
        if (!g_ascii_string_to_unsigned(key, 10, 0, MUSTER_MAX_TILE_NUMBER, NULL, NULL))
            compiler_error(compiler, "bad-tile-number",
                           compiler_path(compiler, path, "tiles", NULL),
                           _("“%s” is not the number of a tile."), key);
    }
}

static Place place_of_shape(Arena *arena, const MusterValue *shape, const char *name)
{
    const char *kind = muster_value_get_string(muster_value_get_member(shape, "kind"), "");
    g_autoptr(GArray) corners = muster_shape_list_corners(shape);
    Place place = {
        .number = name_number(name),
        .placement = MUSTER_NONE,
        .is_closed = !g_str_equal(kind, "point") && !g_str_equal(kind, "polyline"),
        .point_count = corners->len,
        .points = arena_copy(arena, corners->data, corners->len * sizeof(MusterVec2)),
        .low = {INFINITY, INFINITY},
        .high = {-INFINITY, -INFINITY},
    };

    for (uint32_t i = 0; i < place.point_count; i++) {
        MusterVec2 point = place.points[i];

        place.low = muster_vec2(muster_min(place.low.x, point.x), muster_min(place.low.y, point.y));
        place.high =
            muster_vec2(muster_max(place.high.x, point.x), muster_max(place.high.y, point.y));
    }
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
    const MusterValue *shapes = muster_value_get_member(map->document, "shapes");
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));

    for (uint32_t i = 0; i < map->placements.count; i++) {
        const char *name = list_items(Placement, map->placements)[i].name;
        Place place = {.number = name_number(name), .placement = i};

        if (*name)
            g_array_append_val(places, place);
    }
    for (size_t i = 0; i < muster_value_get_count(shapes); i++) {
        const MusterValue *shape = muster_value_get_item(shapes, i);
        const char *name = muster_value_get_string(muster_value_get_member(shape, "name"), "");
        Place place = *name ? place_of_shape(arena, shape, name) : (Place){0};
        double capacity = muster_value_get_number(muster_value_get_member(shape, "capacity"), 1);

        place.capacity = (uint32_t)CLAMP(capacity, 1, UINT16_MAX);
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

    map->id = id;
    map->document = muster_value_get(compiler->tree, path);
    bind_document(scope, &map_setting, path, map);
    map->blocks = bind_blocks(scope, FAMILY_MAP, path);
    link_triggers(scope, map->triggers, compiler_path(compiler, path, "triggers", NULL), "map");

    link_places(compiler->arena, map);
    for (uint32_t i = 0; i < map->placements.count; i++) {
        g_autofree char *placement_path = muster_path_join(entities, map->placements.names[i]);
        link_placement(scope, map, &list_edit(Placement, map->placements)[i], placement_path);
    }
}
