#include "content/tile_traits.h"

#include "content/defaults.h"

static const MusterValue *get_shapes(const MusterValue *tile)
{
    const MusterValue *shapes = muster_value_get_member(tile, "collision");

    return muster_value_get_count(shapes) > 0 ? shapes : NULL;
}

uint32_t muster_tile_get_flags(const MusterValue *tile)
{
    bool is_solid = muster_value_get_bool(muster_value_get_member(tile, "solid"), false);
    bool is_opaque = muster_value_get_bool(muster_value_get_member(tile, "opaque"), false);

    return (is_solid || get_shapes(tile) ? MUSTER_CELL_SOLID : 0) |
           (is_opaque ? MUSTER_CELL_OPAQUE : 0);
}

static TileTraits read_tile(const MusterValue *tile, MusterVec2 usual_size)
{
    const double dearest = UINT8_MAX / (double)MUSTER_PLAIN_COST;
    double cost = muster_value_get_number(muster_value_get_member(tile, "cost"), 1);
    MusterVec2 size = muster_value_get_point(muster_value_get_member(tile, "size"), usual_size);

    return (TileTraits){
        .flags = (uint8_t)muster_tile_get_flags(tile),
        .cost = (uint8_t)((float)CLAMP(cost, 1, dearest) * MUSTER_PLAIN_COST + 0.5f),
        .is_bridge = muster_value_get_bool(muster_value_get_member(tile, "bridge"), false),
        .size = size.x >= 1 && size.y >= 1 ? size : usual_size,
        .shapes = get_shapes(tile),
    };
}

/* How far a tile's shapes may lie from the bottom left corner of its picture, under any flip. */
static float measure_reach(const TileTraits *tile)
{
    float side = muster_max(tile->size.x, tile->size.y);
    float reach = 0;

    for (size_t i = 0; i < muster_value_get_count(tile->shapes); i++) {
        g_autoptr(GArray) corners =
            muster_shape_list_corners(muster_value_get_item(tile->shapes, i));

        for (guint j = 0; j < corners->len; j++) {
            MusterVec2 corner = g_array_index(corners, MusterVec2, j);

            reach = muster_max(reach, side + muster_max(fabsf(corner.x), fabsf(corner.y)));
        }
    }
    return reach;
}

TilesetTraits *tileset_traits_new(const MusterValue *tileset)
{
    const MusterValue *tiles = muster_value_get_member(tileset, "tiles");
    MusterVec2 tile_size = settings_get_tile_size(&tileset_setting, tileset);
    TilesetTraits *traits = g_new0(TilesetTraits, 1);

    traits->tiles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    traits->fills_cells =
        muster_value_get_bool(muster_value_get_member(tileset, "fill_cells"), false);
    traits->offset =
        muster_value_get_point(muster_value_get_member(tileset, "offset"), muster_vec2(0, 0));

    for (size_t i = 0; muster_value_get_key(tiles, i); i++) {
        TileTraits tile = read_tile(muster_value_get_item(tiles, i), tile_size);
        guint64 number = 0;

        if (!g_ascii_string_to_unsigned(muster_value_get_key(tiles, i), 10, 0,
                                        MUSTER_MAX_TILE_NUMBER, &number, NULL))
            continue;
        g_hash_table_insert(traits->tiles, GUINT_TO_POINTER(number), g_memdup2(&tile, sizeof tile));
        if (tile.shapes)
            traits->reach =
                muster_max(traits->reach, measure_reach(&tile) + muster_length(traits->offset));
    }
    return traits;
}

void tileset_traits_free(void *traits)
{
    g_hash_table_unref(((TilesetTraits *)traits)->tiles);
    g_free(traits);
}

const TileTraits *tileset_traits_get(const TilesetTraits *traits, uint32_t number)
{
    static const TileTraits plain = {.cost = MUSTER_PLAIN_COST};
    const TileTraits *tile = g_hash_table_lookup(traits->tiles, GUINT_TO_POINTER(number));

    return tile ? tile : &plain;
}

/* A pixel of a tile, as shares of the flipped picture's width and height. */
static MusterVec2 flip_pixel(const TileTraits *tile, uint32_t flips, MusterVec2 pixel)
{
    MusterVec2 share = {pixel.x / tile->size.x, pixel.y / tile->size.y};

    if (flips & MUSTER_CELL_FLIP_D)
        share = muster_vec2(share.y, share.x);
    return muster_vec2(flips & MUSTER_CELL_FLIP_H ? 1 - share.x : share.x,
                       flips & MUSTER_CELL_FLIP_V ? 1 - share.y : share.y);
}

/* Draws a line along the picture's far edge just inside it, where it blocks the tile's own cell. */
static float keep_off_edge(float share, float side)
{
    const float inset = 1.0f / 64;
    float place = share * side;

    return fabsf(place - side) < inset ? side - inset : place;
}

void tile_append_figures(const TileTraits *tile, uint32_t flips, MusterVec2 corner, MusterVec2 size,
                         MusterVec2 turn, GArray *figures)
{
    for (size_t i = 0; i < muster_value_get_count(tile->shapes); i++) {
        Figure figure = figure_of_shape(muster_value_get_item(tile->shapes, i));

        for (guint j = 0; j < figure.corners->len; j++) {
            MusterVec2 *point = &g_array_index(figure.corners, MusterVec2, j);
            MusterVec2 share = flip_pixel(tile, flips, *point);
            MusterVec2 within = {keep_off_edge(share.x, size.x), keep_off_edge(share.y, size.y)};

            *point = muster_add(corner, muster_rotate(within, turn));
        }
        g_array_append_val(figures, figure);
    }
}
