/* tiled/maps/cave.tmx has one of everything, on cells of 16 x 8 pixels. cave.tmj is the same map as
 * Tiled 1.8 exports it, with its tilesets embedded and its template detached. */
#include "exchange.h"

#define MAP_START "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'"
#define TILESET "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'/>"
#define WITH_DATA(data)                                                                            \
    MAP_START ">" TILESET "<layer name='a' width='2' height='2'>" data "</layer></map>"
#define BASE64(compression, text)                                                                  \
    WITH_DATA("<data encoding='base64' compression='" compression "'>\n " text "\n</data>")
#define JSON_WITH_LAYER(members)                                                                   \
    "{'width': 2, 'height': 2, 'tilewidth': 8, 'tileheight': 8, 'tilesets': [{'firstgid': 1}],\n"  \
    " 'layers': [{'type': 'tilelayer', 'width': 2, 'height': 2, " members "}]}"

static const char *fixture(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "plugins", "tiled", name, NULL);
}

static Game *open_with_cave(void)
{
    Game *game = meadow_open("game");

    g_free(import_file(game, fixture("maps/cave.tmx"), "cave"));
    return game;
}

static void assert_same_maps(const Game *game, const char *first, const char *second)
{
    g_autoptr(MusterSource) saved =
        muster_source_load(muster_source_get_catalog(game->source), game->path, NULL);
    g_autofree char *expected = dup_json_at(muster_source_get_tree(saved), first);

    assert_json(muster_source_get_tree(saved), second, expected);
}

static void test_layers_keep_tiles_and_flips(void)
{
    g_autoptr(Game) game = open_with_cave();

    assert_saved(game, "maps.cave.tilesets", "['rock_mud', 'props']");
    assert_saved(game, "maps.cave.background", "'#10203080'");
    assert_saved(
        game, "maps.cave.layers",
        "[{'name': 'Floor', 'tiles': ['2*0 1 2', '1000 1001h 1002v 0d', '3*- 1:5']},"
        " {'name': 'Upper', 'kind': 'group', 'opacity': 0.5, 'offset': [0.5, 0.5],"
        "  'extras': {'parallaxx': 0.5}, 'layers': ["
        "   {'name': 'Glow', 'kind': 'image', 'image': 'tiles/torch.png', 'visible': false,"
        "    'tint': '#ff8000', 'offset': [1, 0]},"
        "   {'name': 'Things', 'kind': 'objects', 'locked': true}]},"
        " {'name': 'Life', 'kind': 'objects', 'depth': 'sorted'}]");
    assert_saved(game, "maps.cave.properties",
                 "{'depth': {'type': 'float', 'value': 2},"
                 " 'glow': {'type': 'color', 'value': '#ff00ff00'},"
                 " 'story': 'Dark & <damp>.\\n\\'Mind the step.\\''}");

    g_autoptr(MusterDiagnostics) problems = game_check(game);

    g_assert_cmpuint(muster_diagnostics_count_errors(problems), ==, 0);
}

static void test_objects_become_shapes_and_entities(void)
{
    g_autoptr(Game) game = open_with_cave();

    /* "Things" is shifted by one cell each way. The turned tile's bottom left corner is at (1, 2),
     * so its top left one is 8 pixels to the right. The torch stands on its bottom centre. */
    assert_saved(
        game, "maps.cave.shapes",
        "{'0000001-20': {'name': 'door', 'at': [1, 1], 'size': [2, 1], 'rotation': 90,"
        "   'layer': 'Things', 'extras': {'type': 'exit'},"
        "   'properties': {'key': {'type': 'object', 'value': 12}}},"
        " '0000002-11': {'kind': 'ellipse', 'at': [2, 1], 'size': [1, 2], 'layer': 'Things',"
        "   'extras': {'visible': false}},"
        " '0000003-12': {'name': 'key', 'kind': 'point', 'at': [1.5, 1.5], 'layer': 'Things'},"
        " '0000004-13': {'name': 'patrol', 'kind': 'polyline', 'at': [1, 2], 'layer': 'Things',"
        "   'points': [[0, 0], [1, 0], [1, -1]]},"
        " '0000005-14': {'kind': 'polygon', 'at': [1, 1], 'layer': 'Things',"
        "   'points': [[0, 0], [0.5, 0.5], [0, 0.5]]},"
        " '0000006-15': {'kind': 'text', 'at': [1, 1], 'size': [3, 2], 'text': 'Keep out',"
        "   'layer': 'Things', 'extras': {'text': {'color': '#ff0000', 'wrap': true}}},"
        " '0000007-16': {'kind': 'tile', 'at': [1.5, 2], 'size': [1, 1], 'rotation': 90,"
        "   'tileset': 'rock_mud', 'tile': 1, 'flips': 'h', 'layer': 'Life'},"
        " '0000008-17': {'name': 'torch', 'kind': 'tile', 'at': [2, 0], 'size': [1, 3],"
        "   'tileset': 'props', 'tile': 5, 'layer': 'Life', 'properties': {'fuel': 3, 'lit': "
        "true}}}");
    assert_saved(game, "maps.cave.entities",
                 "{'0000009-18': {'archetype': 'sheep', 'name': 'Dolly', 'at': [1.5, 1.5],"
                 " 'team': 'flock', 'stats': {'speed': 1.5}, 'properties': {'mood': 'calm'},"
                 " 'layer': 'Life', 'extras': {'shape': {'kind': 'rectangle', 'size': [1, 1]}}}}");
}

static void test_tilesets_keep_terrain_and_animation(void)
{
    g_autoptr(Game) game = open_with_cave();

    assert_saved(game, "tilesets.rock_mud.tiles.1",
                 "{'solid': true, 'probability': 0.5, 'properties': {'sound': 'thud'}}");
    assert_saved(game, "tilesets.rock_mud.tiles.1001.animation",
                 "[{'tile': 1001, 'seconds': 0.1}, {'tile': 1002, 'seconds': 0.25}]");
    assert_saved(game, "tilesets.rock_mud.terrains",
                 "{'Ground': {'colours': [{'name': 'Mud', 'colour': '#804000'},"
                 "                        {'name': 'Rock', 'colour': '#808080'}],"
                 " 'tiles': {'0': [0, 1, 0, 1, 0, 1, 0, 1], '1000': [0, 1, 0, 2, 0, 2, 0, 1]}}}");
    assert_saved(game, "tilesets.rock_mud.colour_key", "'#ff00ff'");
}

static void test_what_has_no_effect_is_listed(void)
{
    g_autoptr(Game) game = meadow_open("game");
    g_autofree char *cave = import_file(game, fixture("maps/cave.tmx"), "cave");
    g_autofree char *odd = import_text(game, "odd.tmx",
                                       MAP_START "><future/><objectgroup name='a'/>"
                                                 "<objectgroup name='a'/></map>",
                                       "odd");

    assert_mentions(cave, "Parallax");
    assert_mentions(odd, "<future>");
    assert_mentions(odd, "now called “a 2”");
}

static void test_json_gives_the_same_map_and_shares_tilesets(void)
{
    g_autoptr(Game) game = open_with_cave();

    g_free(import_file(game, fixture("maps/cave.tmx"), "again"));
    assert_same_maps(game, "maps.cave", "maps.again");

    g_free(import_file(game, fixture("maps/cave.tmj"), "json"));
    assert_same_maps(game, "maps.cave.layers.0", "maps.json.layers.0");
    assert_same_maps(game, "maps.cave.layers.1.layers.0", "maps.json.layers.1.layers.0");
    assert_same_maps(game, "maps.cave.properties", "maps.json.properties");
    assert_same_maps(game, "maps.cave.entities", "maps.json.entities");
    assert_same_maps(game, "maps.cave.shapes.0000006-15", "maps.json.shapes.0000006-15");
    assert_same_maps(game, "maps.cave.shapes.0000008-17", "maps.json.shapes.0000008-17");
}

static void test_an_export_imports_as_the_same_map(void)
{
    static const char *const formats[] = {"tmx", "tmj"};
    g_autoptr(Game) game = open_with_cave();

    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *file = g_strconcat(scratch_path("salida ñ/a & b."), formats[i], NULL);
        g_autofree char *path = muster_path_join("maps", formats[i]);
        g_autoptr(GError) error = NULL;
        g_auto(GStrv) warnings =
            exchange_export_map(game->source, "cave", formats[i], file, NULL, &error);

        g_assert_no_error(error);
        g_assert_null(warnings[0]);
        g_free(import_file(game, file, formats[i]));
        assert_same_maps(game, "maps.cave", path);
    }
}

static void test_every_encoding_gives_the_same_cells(void)
{
    static const char *const files[][2] = {
        {"csv.tmx", WITH_DATA("<data encoding='csv'>\r\n1,0,\r\n2,2147483649\r\n</data>")},
        {"tiles.tmx", WITH_DATA("<data><tile gid='1'/><tile/><tile gid='2'/>"
                                "<tile gid='2147483649'/></data>")},
        {"base64.tmx", BASE64("", "AQAAAAAAAAACAAAAAQAAgA==")},
        {"zlib.tmx", BASE64("zlib", "eJxjZIAAJiBmZGBoAAAAtACF")},
        {"gzip.tmx", BASE64("gzip", "H4sIAAAAAAACA2NkgAAmIGZkYGgAAPw58lUQAAAA")},
        {"zstd.tmx", "\xef\xbb\xbf" BASE64("zstd", "KLUv/QRYgQAAAQAAAAAAAAACAAAAAQAAgBUTqas=")},
        {"array.tmj", "\xef\xbb\xbf" JSON_WITH_LAYER("'data': [\r\n\t1, 0,\r\n\t2, 2147483649]")},
        {"points.tmj", JSON_WITH_LAYER("'data': [1.0, 0.00, 2.0, 2147483649.0]")},
        {"zlib.json", JSON_WITH_LAYER("'encoding': 'base64', 'compression': 'zlib', "
                                      "'data': 'eJxjZIAAJiBmZGBoAAAAtACF'")},
    };
    g_autoptr(Game) game = meadow_open("game");

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *id = g_strdup_printf("map%zu", i);
        g_autofree char *path = g_strdup_printf("maps.%s.layers.0.tiles", id);

        g_free(import_text(game, files[i][0], files[i][1], id));
        assert_saved(game, path, "['0 -', '1 0h']");
    }
}

static void test_an_infinite_map_starts_at_its_first_chunk(void)
{
    g_autoptr(Game) game = meadow_open("game");

    g_free(import_text(game, "endless.tmx",
                       MAP_START
                       " infinite='1'>" TILESET "<layer name='a'><data encoding='csv'>"
                       "<chunk x='-4' y='-1' width='2' height='1'>1,2</chunk>"
                       "<chunk x='0' y='0' width='2' height='1'>0,3</chunk></data></layer>"
                       "<objectgroup><object id='1' x='-8' y='0'/></objectgroup></map>",
                       "endless"));
    assert_saved(game, "maps.endless.layers.0.tiles", "['0 1 4*-', '5*- 2']");
    assert_saved(game, "maps.endless.shapes.0000001-1.at", "[3, 1]");
}

static void test_old_terrains_and_lost_images_are_carried(void)
{
    g_autoptr(Game) game = meadow_open("game");
    g_autofree char *warnings = import_text(
        game, "old.tmx",
        MAP_START "><tileset firstgid='1' name='old' tilewidth='8' tileheight='8'>"
                  "<image source='lost.png' width='16' height='16'/><terraintypes>"
                  "<terrain name='Sand' tile='-1'/><terrain name='Sea' tile='-1'/></terraintypes>"
                  "<tile id='2' terrain='0,1,,0'/></tileset></map>",
        "old");

    assert_mentions(warnings, "placeholder stands in for the image lost.png");
    g_assert_true(scratch_exists(game->path, "assets/tiles/lost.png"));
    assert_saved(game, "tilesets.old.terrains.Terrains.tiles",
                 "{'1000': [0, 2, 0, 1, 0, 0, 0, 1]}");
}

static void test_old_json_keeps_its_tiles_properties(void)
{
    g_autoptr(Game) game = meadow_open("game");

    g_free(import_text(game, "old.json",
                       "{'tilewidth': 8, 'tileheight': 8, 'tilesets': [{'name': 'old',"
                       " 'tiles': {'1': {'probability': 0.5}, '2': {'probability': 2}},"
                       " 'tileproperties': {'0': {'solid': true}, '1': {'wet': 1}}}]}",
                       "old"));
    assert_saved(game, "tilesets.old.tiles",
                 "{'0': {'solid': true}, '1': {'probability': 0.5, 'properties': {'wet': 1}},"
                 " '2': {'probability': 2}}");
}

static void test_truth_may_have_capitals(void)
{
    g_autoptr(Game) game = meadow_open("game");

    g_free(import_text(game, "script.tmx",
                       MAP_START
                       "><properties><property name='lit' type='bool' value='True'/>"
                       "<property name='wet' type='bool' value='FALSE'/></properties></map>",
                       "script"));
    assert_saved(game, "maps.script.properties", "{'lit': true, 'wet': false}");
}

static void test_a_map_made_in_muster_exports_whole(void)
{
    g_autoptr(Game) game = meadow_open("game");
    const char *const edits[] = {
        "maps.field.shapes={}",
        "maps.field.triggers={}",
        "maps.field.label=Field",
        "maps.field.entities={}",
        "maps.field.entities.k={\"archetype\": \"wolf\", \"at\": [2.5, 1], \"team\": \"pack\"}",
        NULL,
    };

    g_assert_true(game_assign(game, edits, NULL));

    g_auto(GStrv) warnings =
        exchange_export_map(game->source, "field", "tmx", scratch_path("field.tmx"), NULL, NULL);
    g_autofree char *all = g_strjoinv("\n", warnings);

    assert_mentions(all, "“label”");
    g_assert_true(scratch_exists(scratch_path("field-images"), "plain.svg.png"));

    g_free(import_file(game, scratch_path("field.tmx"), "back"));
    assert_same_maps(game, "maps.field.layers.0", "maps.back.layers.0");
    assert_saved(game, "maps.back.entities",
                 "{'0000001-1': {'archetype': 'wolf', 'at': [2.5, 1], 'team': 'pack',"
                 " 'layer': 'Objects'}}");
}

static void test_bad_maps_are_refused_by_name(void)
{
    static const char *const cases[][2] = {
        {"<map orientation='isometric' tilewidth='8' tileheight='8'/>", "is isometric"},
        {"{'orientation': 'hexagonal', 'tilewidth': 8}", "is hexagonal"},
        {"<tileset name='t' tilewidth='8'/>", "a Tiled tileset, not a map"},
        {"{'name': 'something else'}", "not a Tiled map"},
        {"", "Line 1"},
        {"// by hand\n{}", "does not allow a comment"},
        {"\xff\xfe{", "UTF-16"},
        {MAP_START ">\n<<<<<<< HEAD\n</map>", "Line 2: These are the conflict markers"},
        {JSON_WITH_LAYER("'data': [1.05, 0, 0]"), "damaged"},
        {JSON_WITH_LAYER("'offsetx': '12'"), "layers.0.offsetx: Write this value without quotes"},
        {MAP_START ">\n<layer>\n</map>", "Line 3"},
        {MAP_START ">\n<layer opacity='half'/></map>", "Line 2: “half” is not a number"},
        {MAP_START "><layer visible='yes'/></map>", "“yes” is not true or false"},
        {JSON_WITH_LAYER("'data': [1,\n0,\n0,\n0],"), "Line 5"},
        {"<!DOCTYPE map [<!ENTITY a 'aa'>]>" MAP_START "/>", "entity declarations"},
        {MAP_START "><tileset firstgid='1' source='gone.tsx'/></map>", "gone.tsx: No such file"},
        {MAP_START "><objectgroup><object template='gone.tx'/></objectgroup></map>", "gone.tx"},
        {MAP_START "><objectgroup><object gid='3'/></objectgroup></map>", "tile id 3"},
        {WITH_DATA("<data encoding='csv'>1,1,1</data>"), "fewer than its 4 cells"},
        {WITH_DATA("<data encoding='csv'>1,1,1,1,1</data>"), "more than its 4 cells"},
        {WITH_DATA("<data encoding='csv'>1,1,1,4294967296</data>"), "damaged"},
        {WITH_DATA("<data encoding='csv'>1,1,1,2000000</data>"), "limit on tiles"},
        {BASE64("zlib", "AQAAAAAAAAACAAAAAQAAgA=="), "damaged"},
        {BASE64("zlib", "eJztwQENAAAAwqD3T20PBxQAAADwbhAAAAE="), "more than its 4 cells"},
        {BASE64("zstd", "KLUv/QRYVQAAEAAAAQD7fx1gAaQVV/E="), "more than its 4 cells"},
        {BASE64("lzma", "AAAA"), "lzma"},
        {"<map width='4097' height='1' tilewidth='8' tileheight='8'/>", "limit of 4096"},
        {MAP_START " infinite='1'><layer><data><chunk x='-9e9' width='1' height='1'/>"
                   "<chunk width='1' height='1'/></data></layer></map>",
         "limit of 4096"},
        {"<map width='4096' height='4096' tilewidth='8' tileheight='8'><layer/><layer/><layer/>"
         "<layer/><layer/><layer/><layer/><layer/><layer/></map>",
         "limit of 2^27"},
        {MAP_START "><imagelayer><image source='vast.svg'/></imagelayer></map>", "limit of 16384"},
    };
    g_autoptr(Game) game = meadow_open("game");

    scratch_write(scratch_path(""), "vast.svg",
                  "<svg xmlns='http://www.w3.org/2000/svg' width='20000' height='20000'/>");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_import_refused(game, "bad.tmx", cases[i][0], cases[i][1]);
}

int main(int argc, char **argv)
{
    /* gdk-pixbuf finds the MIME database once, through folders that the tests then hide. */
    g_free(g_content_type_guess("a.svg", NULL, 0, NULL));

    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/tiled/layers-keep-tiles-and-flips", test_layers_keep_tiles_and_flips);
    g_test_add_func("/tiled/objects-become-shapes-and-entities",
                    test_objects_become_shapes_and_entities);
    g_test_add_func("/tiled/tilesets-keep-terrain-and-animation",
                    test_tilesets_keep_terrain_and_animation);
    g_test_add_func("/tiled/what-has-no-effect-is-listed", test_what_has_no_effect_is_listed);
    g_test_add_func("/tiled/json-gives-the-same-map-and-shares-tilesets",
                    test_json_gives_the_same_map_and_shares_tilesets);
    g_test_add_func("/tiled/an-export-imports-as-the-same-map",
                    test_an_export_imports_as_the_same_map);
    g_test_add_func("/tiled/every-encoding-gives-the-same-cells",
                    test_every_encoding_gives_the_same_cells);
    g_test_add_func("/tiled/an-infinite-map-starts-at-its-first-chunk",
                    test_an_infinite_map_starts_at_its_first_chunk);
    g_test_add_func("/tiled/old-terrains-and-lost-images-are-carried",
                    test_old_terrains_and_lost_images_are_carried);
    g_test_add_func("/tiled/old-json-keeps-its-tiles-properties",
                    test_old_json_keeps_its_tiles_properties);
    g_test_add_func("/tiled/truth-may-have-capitals", test_truth_may_have_capitals);
    g_test_add_func("/tiled/a-map-made-in-muster-exports-whole",
                    test_a_map_made_in_muster_exports_whole);
    g_test_add_func("/tiled/bad-maps-are-refused-by-name", test_bad_maps_are_refused_by_name);
    return g_test_run();
}
