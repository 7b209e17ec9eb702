#include "easel.h"

#include "project/map/layers.h"
#include "project/map/tileset.h"

/* Adds a tile for each way to lay two terrains on four corners, or four edges. Bit 0 of a tile's
 * number past `first` is its top right corner or top edge, and the other bits follow clockwise. */
static void add_pair(Easel *easel, const char *kind, int first, int low, int high)
{
    bool has_corners = g_str_equal(kind, "corner");
    g_autofree char *quoted = g_strdup_printf("'%s'", kind);

    easel_set(easel, "tilesets.plain.terrains.land.kind", quoted);
    for (int bits = 0; bits < 16; bits++) {
        int at[4];

        for (int i = 0; i < 4; i++)
            at[i] = bits >> i & 1 ? high : low;

        g_autofree char *path =
            g_strdup_printf("tilesets.plain.terrains.land.tiles.%d", first + bits);
        g_autofree char *json =
            has_corners ? g_strdup_printf("[0,%d,0,%d,0,%d,0,%d]", at[0], at[1], at[2], at[3])
                        : g_strdup_printf("[%d,0,%d,0,%d,0,%d,0]", at[0], at[1], at[2], at[3]);
        easel_set(easel, path, json);
    }
}

static void choose(Easel *easel, uint8_t terrain)
{
    map_tools_choose_terrain(easel->tools, "plain", "land", terrain);
}

static TerrainTile get_tile(Easel *easel, int x, int y)
{
    g_autoptr(MusterTiles) tiles = layer_dup_tiles(easel_get_map(easel), "layers.0");

    return tileset_get_terrain_tile(tileset_find(easel->source, "plain"), "land",
                                    muster_cell_get_number(muster_tiles_get(tiles, x, y)));
}

static void test_corners(void)
{
    g_autoptr(Easel) easel = easel_new("00000 00000 00000 00000");

    add_pair(easel, "corner", 0, 1, 2);
    choose(easel, 2);
    easel_click(easel, 1.5f, 1.5f);
    assert_ground(easel, "26400 3fc00 19800 00000");

    choose(easel, 1);
    easel_click(easel, 1.5f, 1.5f);
    assert_ground(easel, "00000 00000 00000 00000");
}

static void test_over_nothing(void)
{
    g_autoptr(Easel) easel = easel_new("..... ..... ..... .....");

    add_pair(easel, "corner", 0, 0, 1);
    choose(easel, 1);
    easel_drag(easel, 1.5f, 1.5f, 2.5f, 1.5f);
    assert_ground(easel, "2664. 3ffc. 1998. .....");
}

static void test_edges(void)
{
    g_autoptr(Easel) easel = easel_new("0000 0000 0000");

    add_pair(easel, "edge", 0, 1, 2);
    choose(easel, 2);
    easel_press(easel, 0.5f, 0.2f);
    easel_move(easel, 2.5f, 0.5f);
    easel_move(easel, 2.5f, 2.5f);
    map_tools_release(easel->tools);
    assert_ground(easel, "2ac0 0050 0010");

    easel_click(easel, 2.9f, 1.5f);
    assert_ground(easel, "2ac0 0078 0010");
}

static void test_between(void)
{
    static const int expected[] = {1, 2, 3, 3, 2, 1, 1};
    g_autoptr(Easel) easel = easel_new("0000000 0000000 0000000 0000000 0000000");

    add_pair(easel, "corner", 0, 1, 2);
    add_pair(easel, "corner", 16, 2, 3);
    choose(easel, 3);
    easel_click(easel, 2.5f, 2.5f);

    for (int x = 0; x < 7; x++)
        g_assert_cmpint(get_tile(easel, x, 2).terrain[7], ==, expected[x]);
}

static void test_flipped(void)
{
    g_autoptr(Easel) easel = easel_new("000 000");

    /* Tile 9 has the second terrain along its top. Upside down it reads as tile 6. */
    add_pair(easel, "corner", 0, 1, 2);
    easel_choose(easel, "9");
    map_tools_turn_stamp(easel->tools, TURN_MIRROR_Y);
    easel_click(easel, 1.5f, 0.5f);

    choose(easel, 2);
    easel_click(easel, 0.5f, 0.5f);
    g_assert_cmpuint(get_tile(easel, 1, 0).number, ==, 14);
}

static void assert_seamless(Easel *easel, int side)
{
    for (int y = 0; y + 1 < side; y++) {
        for (int x = 0; x + 1 < side; x++) {
            uint8_t corner = get_tile(easel, x, y).terrain[3];

            g_assert_cmpint(corner, >, 0);
            g_assert_cmpint(get_tile(easel, x + 1, y).terrain[5], ==, corner);
            g_assert_cmpint(get_tile(easel, x, y + 1).terrain[1], ==, corner);
            g_assert_cmpint(get_tile(easel, x + 1, y + 1).terrain[7], ==, corner);
        }
    }
}

static void test_random_strokes(void)
{
    enum {
        SIDE = 24
    };
    g_autoptr(Easel) easel = easel_new(".");
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    easel_set(easel, "maps.field", "{'width': 24, 'height': 24, 'layers': [{}]}");
    add_pair(easel, "corner", 0, 1, 2);
    add_pair(easel, "corner", 16, 1, 3);
    add_pair(easel, "corner", 32, 3, 4);
    choose(easel, 1);
    easel_take(easel, TOOL_FILL);
    easel_click(easel, 0.5f, 0.5f);
    easel_take(easel, TOOL_TERRAIN);

    for (int stroke = 0; stroke < 150; stroke++) {
        uint8_t terrain = (uint8_t)g_rand_int_range(random, 1, 5);
        float at[4];

        for (int i = 0; i < 4; i++)
            at[i] = (float)g_rand_double_range(random, 0, SIDE - 1);
        choose(easel, terrain);
        g_object_set(easel->tools, "size", g_rand_int_range(random, 1, 5), "symmetry",
                     g_rand_int_range(random, 0, SYMMETRY_ROTATE_FOUR + 1), NULL);
        easel_drag(easel, at[0], at[1], at[2], at[3]);

        g_assert_cmpint(get_tile(easel, (int)at[2], (int)at[3]).terrain[1], ==, terrain);
        assert_seamless(easel, SIDE);
    }
}

static void test_variants(void)
{
    /* The letter is tile 55. */
    g_autoptr(Easel) easel = easel_new("0g0 g0g");

    add_pair(easel, "corner", 0, 1, 2);
    easel_set(easel, "tilesets.plain.terrains.land.tiles.55", "[0,1,0,1,0,1,0,1]");
    easel_take(easel, TOOL_WAND);
    easel_click(easel, 0.5f, 0.5f);
    g_assert_cmpuint(cell_set_count(map_tools_get_cells(easel->tools)), ==, 6);

    choose(easel, 1);
    easel_drag(easel, 0.5f, 0.5f, 2.5f, 0.5f);
    g_assert_cmpint(easel->edit_count, ==, 0);
}

static void test_removal(void)
{
    g_autoptr(MusterValue) tileset =
        parse_json("{\"terrains\": {\"land\": {\"colours\": [{\"name\": \"a\"}, {\"name\": \"b\"}],"
                   " \"tiles\": {\"4\": [0,1,0,1,0,1,0,1], \"5\": [0,1,0,2,0,2,0,1]}}}}");
    g_autoptr(MusterValue) without = tileset_without_terrain(tileset, "land", 1);

    assert_json(without, "terrains.land",
                "{\"colours\": [{\"name\": \"b\"}], \"tiles\": {\"5\": [0,0,0,1,0,1,0,0]}}");
}

static void test_sheet(void)
{
    g_autoptr(MusterValue) tileset =
        parse_json("{\"tile_size\": [16, 8], \"margin\": 2, \"spacing\": 1}");
    Cell count = tileset_count_tiles(tileset, 2 + 16 + 1 + 16 + 1 + 16, 2 + 8 + 1 + 7);

    g_assert_cmpint(count.x, ==, 3);
    g_assert_cmpint(count.y, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terrain/a-cell-gets-its-eight-borders-and-loses-them", test_corners);
    g_test_add_func("/terrain/a-set-may-fade-into-empty-cells", test_over_nothing);
    g_test_add_func("/terrain/an-edge-set-joins-a-road", test_edges);
    g_test_add_func("/terrain/terrains-that-never-meet-get-one-between", test_between);
    g_test_add_func("/terrain/a-flipped-tile-counts-as-it-looks", test_flipped);
    g_test_add_func("/terrain/random-strokes-leave-no-seam", test_random_strokes);
    g_test_add_func("/terrain/variants-count-as-one-ground", test_variants);
    g_test_add_func("/terrain/deleting-one-renumbers-the-rest", test_removal);
    g_test_add_func("/terrain/a-sheet-counts-whole-tiles-within-margin-and-spacing", test_sheet);
    return g_test_run();
}
