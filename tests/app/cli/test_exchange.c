/* muster import and muster export, for maps. */
#include "support/program.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

static const char *get_cave(void)
{
    return g_test_get_filename(G_TEST_DIST, "plugins", "tiled", "maps", "cave.tmx", NULL);
}

static void test_an_import_takes_its_id_from_the_file(void)
{
    const char *game = scratch_copy_meadow("mein Spiel ñ");
    g_autoptr(MusterValue) first = ask_muster(0, "import", get_cave(), game);
    g_autoptr(Outcome) second = run_muster(0, "import", get_cave(), game);
    g_autoptr(MusterValue) info = ask_muster(0, "info", game, "--map", "cave_2");

    assert_json(first, "map", "\"cave\"");
    g_assert_cmpuint(muster_value_get_count(muster_value_get(first, "warnings")), ==, 1);
    assert_mentions(second->out, "cave_2");
    assert_mentions(second->err, "Parallax");
    assert_json(info, "cells", "9");
    assert_json(info, "objects", "9");
    expect_muster(0, "check", game);
}

static void test_a_refused_import_changes_nothing(void)
{
    const char *game = scratch_copy_meadow("game");
    g_autofree char *before = scratch_dump(game);

    /* Its tileset is sound, and is read before the layer that is not. */
    scratch_write(
        scratch_path(""), "torn.tmx",
        "<map width='2' height='1' tilewidth='8' tileheight='8'>"
        "<tileset name='t' tilewidth='8' tileheight='8'><image source='t.png'/></tileset>"
        "<layer name='a' width='2' height='1'><data encoding='csv'>1</data></layer></map>");
    expect_refusal("Layer “a”", "import", "torn.tmx", game);
    expect_refusal("No such file", "import", "absent.tmx", game);
    expect_refusal("tmx, tmj", "import", "picture.png", game);
    expect_refusal("already has a map", "import", get_cave(), game, "--as", "field");
    expect_refusal("cannot be an id", "import", get_cave(), game, "--as", "../cave");

    g_autofree char *after = scratch_dump(game);

    g_assert_cmpstr(after, ==, before);
}

static void test_a_refused_export_keeps_the_old_file(void)
{
    const char *game = scratch_copy_meadow("game");

    expect_muster(0, "export", game, "--format", "tmj", "-o", "out/field.tmj");

    g_autofree char *before = scratch_read(scratch_path("out"), "field.tmj");

    scratch_remove(game, "assets/plain.svg");
    expect_refusal("plain.svg", "export", game, "--format", "tmj", "-o", "out/field.tmj");
    expect_refusal("Did you mean “field”?", "export", game, "--format", "tmj", "--map", "feild",
                   "-o", "out/field.tmj");
    expect_muster(2, "export", game, "--format", "gif", "-o", "out/field.tmj");
    expect_muster(2, "export", game, "--format", "tmj");

    g_autofree char *after = scratch_read(scratch_path("out"), "field.tmj");

    g_assert_cmpstr(after, ==, before);
}

/* The map is 4 cells of 16 pixels wide. Its first cell is the sheet's brown tile. */
static void test_a_picture_shows_the_map(void)
{
    const char *game = scratch_copy_meadow("game");

    expect_muster(0, "import", get_cave(), game);
    expect_muster(0, "export", game, "--map", "cave", "--format", "png", "-o", "cave.png");

    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_file(scratch_path("cave.png"), NULL);
    const guint8 *pixel = gdk_pixbuf_read_pixels(picture) + 3 * gdk_pixbuf_get_rowstride(picture) +
                          3 * gdk_pixbuf_get_n_channels(picture);

    g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, 64);
    g_assert_cmpmem(pixel, 3, "\x88\x66\x44", 3);
}

static void test_a_first_tileset_sets_the_cell_size(void)
{
    const char *game = scratch_copy_meadow("game");

    expect_muster(0, "import", get_cave(), game);
    expect_muster(0, "set", game, "maps.new={\"width\": 4, \"height\": 4}");
    expect_muster(0, "set", game, "maps.new.tilesets=[\"rock_mud\"]");

    g_autofree char *map = scratch_read(game, "maps/new.json");
    assert_mentions(map, "\"tile_size\": [16, 8]");
}

int main(int argc, char **argv)
{
    scratch_learn_image_types();
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/exchange/an-import-takes-its-id-from-the-file",
                    test_an_import_takes_its_id_from_the_file);
    g_test_add_func("/exchange/a-refused-import-changes-nothing",
                    test_a_refused_import_changes_nothing);
    g_test_add_func("/exchange/a-refused-export-keeps-the-old-file",
                    test_a_refused_export_keeps_the_old_file);
    g_test_add_func("/exchange/a-picture-shows-the-map", test_a_picture_shows_the_map);
    g_test_add_func("/exchange/a-first-tileset-sets-the-cell-size",
                    test_a_first_tileset_sets_the_cell_size);
    return g_test_run();
}
