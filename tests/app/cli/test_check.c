/* What `muster check` finds in a project's files, and `muster rename`. */
#include "support/program.h"

#define SVG(body)                                                                                  \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "          \
    "width='64' height='32'>" body "</svg>"

static const char *make_game(void)
{
    const char *game = scratch_path("game");

    expect_muster(0, "new", game);
    return game;
}

/* `words` is NULL if there is to be no warning. */
static void expect_warning(const char *game, const char *words)
{
    g_autoptr(Outcome) outcome = run_muster(0, "check", game);

    assert_mentions(outcome->out, words ? "0 errors, 1 warning\n" : "0 errors, 0 warnings");
    if (words) {
        g_autofree char *all = g_strconcat(outcome->out, outcome->err, NULL);
        assert_mentions(all, words);
    }
}

static void test_sounds(void)
{
    const char *game = make_game();

    scratch_write(game, "assets/a.ogg", "version https://git-lfs.github.com/spec/v1\nsize 9\n");
    expect_warning(game, "git lfs pull");
    scratch_remove(game, "assets/a.ogg");
    scratch_write(game, "assets/b.mp3", "<html>Not found</html>");
    expect_warning(game, "assets/b.mp3");
}

static void test_drawings(void)
{
    static const struct {
        const char *drawing;
        const char *link;
    } cases[] = {
        {SVG("<image width='8' height='8' xlink:href='../fur.png'/>"), "“../fur.png”"},
        {SVG("<use href = \"parts.svg#leg\"/>"), "“parts.svg#leg”"},
        {SVG("<rect fill=\"url('inks.svg#red')\"/>"), "“inks.svg#red”"},
        {SVG("<style>@import \"look.css\";</style>"), "“look.css”"},
        {SVG("<g id='a'/><use xlink:href='#a'/><rect fill=\"url( '#a')\" mask='url(#a)'/>")},
        {SVG("<image href='data:image/png;base64,AAAA'/><a href='about.html'/>")},
        {SVG("<!-- <image href='old.png'/> -->")},
    };
    const char *game = make_game();

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_write(game, "assets/a.svg", cases[i].drawing);
        expect_warning(game, cases[i].link);
    }
}

static void write_map(const char *game, const char *members)
{
    g_autofree char *text =
        g_strdup_printf("{\"width\": 3, \"height\": 1, \"tilesets\": [\"t\"], %s}", members);

    scratch_write(game, "maps/strip.json", text);
}

static void test_tiles(void)
{
    const char *game = make_game();

    scratch_write(game, "assets/sheet.svg", SVG(""));
    scratch_write(game, "tilesets/t.json", "{\"image\": \"sheet.svg\"}");
    write_map(
        game,
        "\"layers\": [{\"tiles\": [\"0 1h -\"]}, {\"visible\": false, \"tiles\": [\"3*9\"]}]");
    expect_warning(game, NULL);

    write_map(game,
              "\"layers\": [{\"kind\": \"group\", \"layers\": [{\"tiles\": [\"0 1 1000\"]}]}]");
    expect_warning(game, "Tile 1000 is outside the sheet of “t”, which is 2 by 1 tiles. A "
                         "placeholder shows at 2, 0.");

    write_map(game, "\"shapes\": {\"s\": {\"kind\": \"tile\", \"tileset\": \"t\", \"tile\": 2}}");
    expect_warning(game, "maps.strip.shapes.s");

    write_map(game,
              "\"layers\": [{\"name\": \"Ground\"}], \"triggers\": {\"lay\": {\"on\": \"start\", "
              "\"do\": [{\"use\": \"core.set_tile\", \"target\": \"point(1, 0)\", "
              "\"layer\": \"Ground\", \"tile\": \"t:7\"}]}}");
    expect_warning(game, "maps.strip.triggers.lay.do.0.tile: Tile 7 is outside");

    /* 1 + 31 + 1 + 31 pixels just fit, and with a wider gap they do not. */
    write_map(game, "\"layers\": [{\"tiles\": [\"0 1 -\"]}]");
    scratch_write(
        game, "tilesets/t.json",
        "{\"image\": \"sheet.svg\", \"tile_size\": [31, 31], \"margin\": 1, \"spacing\": 1}");
    expect_warning(game, NULL);
    scratch_replace(game, "tilesets/t.json", "\"spacing\": 1", "\"spacing\": 2");
    expect_warning(game, "Tile 1 ");

    scratch_write(game, "tilesets/t.json", "{\"tiles\": {\"0\": {\"image\": \"sheet.svg\"}}}");
    expect_warning(game, "has no tile 1.");
    scratch_write(
        game, "tilesets/t.json",
        "{\"image\": \"sheet.svg\", \"tiles\": {\"0\": {\"animation\": [{\"tile\": 7}]}}}");
    expect_warning(game, "tilesets.t.tiles.0.animation.0");
}

static void test_rename(void)
{
    const char *game = scratch_copy_meadow("game");
    g_autoptr(MusterValue) result = ask_muster(0, "rename", game, "brains.hunter", "stalker");

    assert_json(result, "changed", "[\"archetypes/wolf.json\", \"brains/hunter.json\"]");
    g_assert_false(scratch_exists(game, "brains/hunter.json"));
    g_assert_true(scratch_exists(game, "brains/stalker.json"));
    expect_muster(0, "check", game);

    scratch_write(game, "archetypes/cub.json", "{\"brain\": \"stalker\",");

    g_autofree char *before = scratch_dump(game);
    expect_refusal("taken", "rename", game, "archetypes.sheep", "wolf");
    expect_refusal("taken", "rename", game, "archetypes.sheep", "cub");
    expect_refusal("reserve", "rename", game, "archetypes.sheep.stats.speed", "self");
    expect_refusal("archetypes.cub", "rename", game, "brains.stalker", "hunter");
    expect_refusal("“sheep”?", "rename", game, "archetypes.shep", "ewe");
    expect_muster(1, "rename", game, "archetypes.sheep", "../ewe");
    expect_muster(1, "rename", game, "project", "other");
    expect_muster(2, "rename", game, "archetypes.sheep");

    g_autofree char *after = scratch_dump(game);
    g_assert_cmpstr(after, ==, before);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/check/a-sound-that-cannot-be-played-is-reported", test_sounds);
    g_test_add_func("/check/a-drawing-that-links-another-file-is-reported", test_drawings);
    g_test_add_func("/check/a-tile-without-a-picture-is-reported", test_tiles);
    g_test_add_func("/rename/files-change-whole-or-not-at-all", test_rename);
    return g_test_run();
}
