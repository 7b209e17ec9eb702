#include "easel.h"

#include "project/map/document.h"
#include "project/map/layers.h"
#include "project/map/raster.h"

#define EMPTY_5 "..... ..... ..... ..... ....."

static MusterCell get_cell(Easel *easel, int x, int y)
{
    g_autoptr(MusterTiles) tiles = layer_dup_tiles(easel_get_map(easel), "layers.0");
    return muster_tiles_get(tiles, x, y);
}

static void test_stroke(void)
{
    g_autoptr(Easel) easel = easel_new("..... ..... .....");

    easel_choose(easel, "1");
    easel_press(easel, 0.5f, 0.5f);
    easel_move(easel, 2.5f, 2.5f);
    easel_move(easel, 9.5f, 2.5f);
    g_assert_cmpint(easel->edit_count, ==, 0);
    map_tools_release(easel->tools);

    assert_ground(easel, "1.... .1... ..111");
    g_assert_cmpint(easel->edit_count, ==, 1);
}

static void test_preview(void)
{
    g_autoptr(Easel) easel = easel_new("... ...");

    easel_choose(easel, "1");
    easel_move(easel, 0.5f, 0.5f);
    easel_move(easel, 1.5f, 1.5f);

    g_autoptr(MusterSource) preview = map_tools_dup_preview(easel->tools);
    assert_text(dup_layer_picture(map_find(preview, "field"), "layers.0"), "... .1.");

    easel_press(easel, 0.5f, 0.5f);
    map_tools_cancel(easel->tools);
    map_tools_release(easel->tools);
    g_assert_cmpint(easel->edit_count, ==, 0);
}

static void test_tips(void)
{
    g_autoptr(Easel) easel = easel_new(EMPTY_5);

    easel_choose(easel, "1");
    g_object_set(easel->tools, "size", 5, NULL);
    easel_click(easel, 2.5f, 2.5f);
    assert_ground(easel, ".111. 11111 11111 11111 .111.");

    easel_take(easel, TOOL_ERASER);
    g_object_set(easel->tools, "size", 3, NULL);
    easel_click(easel, 2.5f, 2.5f);
    assert_ground(easel, ".111. 11.11 1...1 11.11 .111.");

    g_object_set(easel->tools, "round", FALSE, NULL);
    easel_click(easel, 2.5f, 2.5f);
    assert_ground(easel, ".111. 1...1 1...1 1...1 .111.");
}

static void test_shift_line(void)
{
    g_autoptr(Easel) easel = easel_new("...... ...... ......");

    easel_choose(easel, "1");
    easel_click(easel, 0.5f, 0.5f);
    easel->keys = TOOL_KEY_SHIFT;
    easel_click(easel, 5.5f, 2.5f);
    assert_ground(easel, "11.... ..11.. ....11");
}

static void test_stamp_repeats(void)
{
    g_autoptr(Easel) easel = easel_new("555555 555555");

    easel_choose(easel, "12 3.");
    easel_drag(easel, 1.5f, 1.5f, 3.5f, 1.5f);
    assert_ground(easel, "121255 353555");
}

static void test_stamp_turns(void)
{
    g_autoptr(Easel) easel = easel_new("... ... ...");

    easel_choose(easel, "123 456");
    map_tools_turn_stamp(easel->tools, TURN_RIGHT);
    easel_click(easel, 1.5f, 1.5f);
    assert_ground(easel, "41. 52. 63.");
    g_assert_cmphex(get_cell(easel, 0, 0) & MUSTER_CELL_FLIPS, ==,
                    MUSTER_CELL_FLIP_D | MUSTER_CELL_FLIP_H);

    map_tools_turn_stamp(easel->tools, TURN_MIRROR_X);
    easel_click(easel, 1.5f, 1.5f);
    assert_ground(easel, "14. 25. 36.");
    g_assert_cmphex(get_cell(easel, 0, 0) & MUSTER_CELL_FLIPS, ==, MUSTER_CELL_FLIP_D);
}

static void test_turns_compose(void)
{
    const MusterVec2 probe = {1, 2};

    for (Turn first = 0; first < 8; first++) {
        for (Turn second = 0; second < 8; second++) {
            MusterCell both = turn_tile(second << 29, muster_cell_make(0, 0) | first << 29);
            MusterVec2 stepwise = turn_vector(second << 29, turn_vector(first << 29, probe));

            g_assert_cmpfloat(muster_distance(turn_vector(both, probe), stepwise), ==, 0);
        }
    }
}

static void test_shapes(void)
{
    g_autoptr(Easel) easel = easel_new("....... ....... ....... ....... .......");

    easel_choose(easel, "1");
    g_object_set(easel->tools, "tool", TOOL_SHAPE, "figure", FIGURE_ELLIPSE, NULL);
    easel_drag(easel, 6.5f, 4.5f, 0.5f, 0.5f);
    assert_ground(easel, "..111.. 1111111 1111111 1111111 ..111..");

    easel_choose(easel, "2");
    g_object_set(easel->tools, "figure", FIGURE_BOX, "filled", FALSE, NULL);
    easel_drag(easel, 1.5f, 1.5f, 5.5f, 3.5f);
    assert_ground(easel, "..111.. 1222221 1211121 1222221 ..111..");

    easel_choose(easel, "3");
    g_object_set(easel->tools, "figure", FIGURE_LINE, NULL);
    easel->keys = TOOL_KEY_SHIFT;
    easel_drag(easel, 0.5f, 0.5f, 6.5f, 1.5f);
    assert_ground(easel, "3333333 1222221 1211121 1222221 ..111..");
}

static void test_fill(void)
{
    g_autoptr(Easel) easel = easel_new("..9.. .9... 9..9. ...9.");

    easel_choose(easel, "12");
    easel_take(easel, TOOL_FILL);
    easel_click(easel, 4.5f, 3.5f);
    assert_ground(easel, "..921 .9121 92191 12191");
}

enum {
    MAZE_SIDE = 70
};

static bool is_open(Cell cell, gconstpointer seed)
{
    return cell_random(cell, GPOINTER_TO_UINT(seed)) < 0.62;
}

static void flood_slowly(CellSet *found, Cell cell, gconstpointer seed)
{
    if (!cell_rect_has((CellRect){0, 0, MAZE_SIDE, MAZE_SIDE}, cell) || !is_open(cell, seed) ||
        !cell_set_add(found, cell))
        return;

    flood_slowly(found, cell_offset(cell, 1, 0), seed);
    flood_slowly(found, cell_offset(cell, -1, 0), seed);
    flood_slowly(found, cell_offset(cell, 0, 1), seed);
    flood_slowly(found, cell_offset(cell, 0, -1), seed);
}

static void test_flood(void)
{
    size_t total = 0;

    for (guint seed = 0; seed < 30; seed++) {
        Cell start = {MAZE_SIDE / 2, MAZE_SIDE / 2};
        g_autoptr(CellSet) slow = cell_set_new();
        g_autoptr(CellSet) quick = raster_flood(start, is_open, GUINT_TO_POINTER(seed),
                                                (CellRect){0, 0, MAZE_SIDE, MAZE_SIDE});

        flood_slowly(slow, start, GUINT_TO_POINTER(seed));
        g_autofree char *expected = dup_cell_picture(slow, MAZE_SIDE, MAZE_SIDE);
        assert_text(dup_cell_picture(quick, MAZE_SIDE, MAZE_SIDE), expected);
        total += cell_set_count(slow);
    }
    g_assert_cmpuint(total, >, 10000);
}

static void test_scatter(void)
{
    g_autoptr(Easel) easel = easel_new(".");
    int counts[4] = {0};

    easel_set(easel, "maps.field", "{'width': 100, 'height': 100, 'layers': [{}]}");
    easel_set(easel, "tilesets.plain.tiles", "{'2': {'probability': 3}, '3': {'probability': 0}}");
    easel_choose(easel, "123");
    g_object_set(easel->tools, "tool", TOOL_FILL, "random", TRUE, "density", 40, NULL);
    easel_click(easel, 0.5f, 0.5f);

    for (int i = 0; i < 100 * 100; i++)
        counts[muster_cell_get_number(get_cell(easel, i % 100, i / 100))]++;
    g_assert_cmpfloat_with_epsilon(counts[1], 1000, 120);
    g_assert_cmpfloat_with_epsilon(counts[2], 3000, 180);
    g_assert_cmpint(counts[3], ==, 0);
}

static void test_symmetries(void)
{
    static const char *const expected[] = {
        [SYMMETRY_NONE] = ".1... ..... ..... ..... .....",
        [SYMMETRY_MIRROR_X] = ".1.1. ..... ..... ..... .....",
        [SYMMETRY_MIRROR_Y] = ".1... ..... ..... ..... .1...",
        [SYMMETRY_MIRROR_FOUR] = ".1.1. ..... ..... ..... .1.1.",
        [SYMMETRY_ROTATE_TWO] = ".1... ..... ..... ..... ...1.",
        [SYMMETRY_ROTATE_FOUR] = ".1... ....1 ..... 1.... ...1.",
    };

    for (Symmetry symmetry = 0; symmetry < G_N_ELEMENTS(expected); symmetry++) {
        g_autoptr(Easel) easel = easel_new(EMPTY_5);

        easel_choose(easel, "1");
        g_object_set(easel->tools, "symmetry", symmetry, NULL);
        easel_click(easel, 1.5f, 0.5f);
        assert_ground(easel, expected[symmetry]);
    }
}

static void test_picker(void)
{
    g_autoptr(Easel) easel = easel_new("12.. 34..");

    map_tools_press_secondary(easel->tools, (ToolPointer){{0.5f, 0.5f}, 0, 0.1f});
    easel_move(easel, 1.5f, 1.5f);
    map_tools_release(easel->tools);
    easel_click(easel, 3.5f, 1.5f);
    assert_ground(easel, "1212 3434");
}

#define assert_selected(easel, picture)                                                            \
    assert_text(dup_cell_picture(map_tools_get_cells((easel)->tools), 4, 3), picture)

static void test_selections(void)
{
    g_autoptr(Easel) easel = easel_new("1121 2121 2221");

    easel_take(easel, TOOL_WAND);
    easel_click(easel, 0.5f, 0.5f);
    assert_selected(easel, "##.. .#.. ....");

    easel_take(easel, TOOL_SAME);
    easel_click(easel, 0.5f, 0.5f);
    assert_selected(easel, "##.# .#.# ...#");

    easel_take(easel, TOOL_SELECT);
    easel->keys = TOOL_KEY_CONTROL;
    easel_drag(easel, 1.5f, 1.5f, 3.5f, 1.5f);
    easel->keys = TOOL_KEY_SHIFT;
    easel_drag(easel, 0.5f, 2.5f, 1.5f, 2.5f);
    assert_selected(easel, "##.# .... ##.#");

    easel_choose(easel, "7");
    g_object_set(easel->tools, "size", 9, NULL);
    easel_click(easel, 1.5f, 1.5f);
    assert_ground(easel, "7727 2121 7727");

    map_tools_cancel(easel->tools);
    assert_selected(easel, ".... .... ....");
}

static void test_move(void)
{
    g_autoptr(Easel) easel = easel_new("12.5 3..5 5555");

    easel_take(easel, TOOL_SELECT);
    easel_drag(easel, 0.5f, 0.5f, 1.5f, 1.5f);
    easel_drag(easel, 0.5f, 0.5f, 1.5f, 1.5f);
    assert_ground(easel, "...5 .125 5355");
    assert_selected(easel, ".... .##. .##.");

    map_tools_nudge(easel->tools, 1, 0);
    assert_ground(easel, "...5 ..12 5.35");
    g_assert_cmpint(easel->edit_count, ==, 2);
}

static void test_paste_across_maps(void)
{
    g_autoptr(Easel) easel = easel_new("12 34");

    easel_set(easel, "maps.cave",
              "{'width': 3, 'height': 2, 'tilesets': ['other'], 'layers': [{}]}");
    map_tools_select_all(easel->tools);
    map_tools_copy(easel->tools);
    map_tools_delete(easel->tools);
    assert_ground(easel, ".. ..");

    easel_open(easel, "cave");
    map_tools_paste(easel->tools);
    easel_click(easel, 2.5f, 1.5f);
    assert_ground(easel, ".12 .34");
    assert_json(easel_get_map(easel), "tilesets", "[\"other\", \"plain\"]");
    g_assert_cmpuint(muster_cell_get_slot(get_cell(easel, 1, 0)), ==, 1);
}

static void test_all_layers(void)
{
    g_autoptr(Easel) easel = easel_new("12.. ....");

    easel_set(easel, "maps.field.layers.1", "{'name': 'Top'}");
    g_object_set(easel->tools, "layer", "layers.1", "all-layers", TRUE, NULL);
    easel_choose(easel, "7");
    easel_click(easel, 1.5f, 0.5f);

    easel_take(easel, TOOL_SELECT);
    easel_drag(easel, 0.5f, 0.5f, 1.5f, 0.5f);
    map_tools_nudge(easel->tools, 0, 1);
    map_tools_copy(easel->tools);
    map_tools_paste(easel->tools);
    map_tools_turn_stamp(easel->tools, TURN_MIRROR_X);
    easel_click(easel, 3.5f, 0.5f);

    assert_ground(easel, "..21 12..");
    assert_text(dup_layer_picture(easel_get_map(easel), "layers.1"), "..7. .7..");
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"[{'locked': true}]", "locked"},
        {"[{'kind': 'group', 'visible': false, 'layers': [{}]}]", "hidden"},
        {"[{'tiles': ['not rows']}]", "mistake"},
        {"[]", "no layer"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Easel) easel = easel_new("..");

        easel_set(easel, "maps.cave", "{'width': 2, 'height': 2}");
        easel_set(easel, "maps.cave.layers", cases[i][0]);
        easel_open(easel, "cave");
        easel_choose(easel, "1");
        easel_click(easel, 0.5f, 0.5f);
        g_assert_cmpint(easel->edit_count, ==, 0);
        assert_mentions(easel->refusal, cases[i][1]);
    }
}

static void test_cell_size(void)
{
    g_autoptr(Easel) blank = easel_new("..");
    g_autoptr(Easel) painted = easel_new("0.");
    g_autoptr(Easel) stretched = easel_new("00");
    g_autoptr(Stamp) stamp = stamp_new_from_tileset("small", 1, 1, &(uint32_t){0});
    Easel *const easels[] = {blank, painted, stretched};

    easel_set(stretched, "tilesets.plain.fill_cells", "true");
    for (size_t i = 0; i < G_N_ELEMENTS(easels); i++) {
        easel_set(easels[i], "tilesets.small", "{'image': 'small.png', 'tile_size': [16, 16]}");
        map_tools_choose_stamp(easels[i]->tools, stamp);
        easel_click(easels[i], 1.5f, 0.5f);
        g_assert_cmpint(easels[i]->edit_count, ==, 1);
    }

    assert_json(easel_get_map(blank), "tile_size", "[16, 16]");
    assert_json(easel_get_map(painted), "tile_size", NULL);
    assert_json(easel_get_map(stretched), "tile_size", "[16, 16]");
}

static void test_field_brush(void)
{
    g_autoptr(Easel) easel = easel_new("..... ..... .....");
    double value = 0;

    easel_set(easel, "project.fields.mud", "{}");
    easel_take(easel, TOOL_FIELD);
    easel_click(easel, 0.5f, 0.5f);
    g_assert_cmpint(easel->edit_count, ==, 0);

    g_object_set(easel->tools, "field", "mud", "size", 1, "value", 2.5, NULL);
    easel_drag(easel, 0.5f, 0.5f, 4.5f, 0.5f);
    g_object_set(easel->tools, "value", -1.0, "symmetry", SYMMETRY_MIRROR_X, NULL);
    easel_click(easel, 0.5f, 2.5f);
    easel->keys = TOOL_KEY_CONTROL;
    easel_click(easel, 1.5f, 0.5f);
    g_assert_cmpint(easel->edit_count, ==, 3);
    assert_json(easel_get_map(easel), "fields.mud",
                "{\"cells\": [\"0 - 0 - 0\", \"5*-\", \"1 3*- 1\"], \"values\": [2.5, -1]}");

    map_tools_press_secondary(easel->tools, (ToolPointer){{2.5f, 0.5f}});
    map_tools_release(easel->tools);
    g_object_get(easel->tools, "value", &value, NULL);
    g_assert_cmpfloat(value, ==, 2.5);

    g_autoptr(MusterValue) resized = map_resized(easel_get_map(easel), 3, 4, (Cell){-2, 1});
    assert_json(resized, "fields.mud.cells", "[\"3*-\", \"0 - 0\", \"3*-\", \"2*- 1\"]");

    g_object_set(easel->tools, "size", 20, NULL);
    easel_click(easel, 2.5f, 1.5f);
    assert_json(easel_get_map(easel), "fields", NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/map/a-stroke-has-no-gaps-and-is-one-edit", test_stroke);
    g_test_add_func("/map/hovering-and-cancelling-change-only-the-preview", test_preview);
    g_test_add_func("/map/tips-are-round-or-square", test_tips);
    g_test_add_func("/map/shift-click-draws-a-line-from-the-last-point", test_shift_line);
    g_test_add_func("/map/a-dragged-stamp-repeats-whole-and-skips-its-holes", test_stamp_repeats);
    g_test_add_func("/map/turning-a-stamp-turns-its-tiles", test_stamp_turns);
    g_test_add_func("/map/any-two-flips-compose-as-vectors-do", test_turns_compose);
    g_test_add_func("/map/shapes-are-ellipses-boxes-and-lines", test_shapes);
    g_test_add_func("/map/a-fill-repeats-its-stamp-and-stops-at-diagonals", test_fill);
    g_test_add_func("/map/a-flood-finds-what-recursion-finds", test_flood);
    g_test_add_func("/map/a-scatter-follows-density-and-probability", test_scatter);
    g_test_add_func("/map/each-symmetry-copies-a-stroke", test_symmetries);
    g_test_add_func("/map/a-right-drag-picks-a-stamp", test_picker);
    g_test_add_func("/map/selections-combine-and-confine-painting", test_selections);
    g_test_add_func("/map/a-selection-moves-with-its-tiles", test_move);
    g_test_add_func("/map/a-paste-into-another-map-brings-its-tileset", test_paste_across_maps);
    g_test_add_func("/map/a-layer-that-cannot-be-painted-says-why", test_refusals);
    g_test_add_func("/map/all-layers-move-and-paste-together", test_all_layers);
    g_test_add_func("/map/the-first-tileset-painted-sets-the-cell-size", test_cell_size);
    g_test_add_func("/map/a-field-is-painted-picked-resized-and-erased", test_field_brush);
    return g_test_run();
}
