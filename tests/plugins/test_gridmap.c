#include "exchange.h"

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

static void test_letters_become_terrain(void)
{
    static const char *const spellings[] = {
        HEADER ".G@O\nTSW.\n",
        "\xef\xbb\xbftype octile\r\nwidth\t4 \r\nheight 2\r\n\r\nmap\r\n.G@O \r\nTSW.\r\n\r\n",
        "type octile\rheight 2\rwidth 4\rmap\r.G@O\rTSW.",
    };
    g_autoptr(Game) game = meadow_open("game");

    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autofree char *id = g_strdup_printf("grid%zu", i);
        g_autofree char *path = muster_path_join("maps", id);
        g_autofree char *warnings = import_text(game, "grid.MAP", spellings[i], id);

        g_assert_cmpstr(warnings, ==, "");
        assert_saved(game, path,
                     "{'width': 4, 'height': 2, 'tilesets': ['gridmap'], 'layers': "
                     "[{'name': 'Terrain', 'tiles': ['2*0 2*1', '2 3 4 0']}]}");
    }

    assert_saved(game, "tilesets.gridmap.tiles",
                 "{'0': {'name': 'Ground'}, '1': {'name': 'Wall', 'solid': true, 'opaque': true},"
                 " '2': {'name': 'Trees', 'solid': true, 'opaque': true}, '3': {'name': 'Swamp'},"
                 " '4': {'name': 'Water', 'solid': true}}");

    g_autoptr(MusterDiagnostics) problems = game_check(game);

    g_assert_cmpuint(muster_diagnostics_count_errors(problems), ==, 0);
}

static void test_mistakes_name_their_line(void)
{
    static const char *const cases[][2] = {
        {"", "starts with the lines"},
        {"type octile\nheight 2\nmap\n", "Line 3"},
        {"type octile\nheight two\n", "Line 2: the size"},
        {"type octile\nheight 2\nwidth 4097\nmap\n", "limit of 4096"},
        {HEADER "....\n...\n", "Line 6: the row has 3 cells"},
        {HEADER "....\n..x.\n", "Line 6, column 3: “x”"},
        {HEADER "....\n", "after 1 of its 2 rows"},
        {HEADER "....\n....\n....\n", "Line 7: there are more rows"},
    };
    g_autoptr(Game) game = meadow_open("game");

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_import_refused(game, "grid.map", cases[i][0], cases[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/gridmap/letters-become-terrain", test_letters_become_terrain);
    g_test_add_func("/gridmap/mistakes-name-their-line", test_mistakes_name_their_line);
    return g_test_run();
}
