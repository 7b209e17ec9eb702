/* Writing a plugin in the editor, its faults, trust, and exporting the game. */
#include "ui/painter.h"

#include "game/files.h"
#include "game/game.h"
#include "game/trust.h"
#include "project/edit/own_plugins.h"
#include "project/edit/problems.h"

#define SOURCE "plugins/legs/legs.c"

static GtkTextBuffer *get_buffer(void)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(driver_find(NULL, "Plugin Source")));
}

static bool has_text(GtkTextBuffer *buffer, const char *part)
{
    g_autofree char *text = NULL;

    g_object_get(buffer, "text", &text, NULL);
    return strstr(text, part) != NULL;
}

/* Selects the text and types over it. Returns its line, from 0. */
static int type_over(const char *old, const char *text)
{
    GtkTextBuffer *buffer = get_buffer();
    GtkTextIter start;
    GtkTextIter end;

    gtk_widget_grab_focus(driver_find(NULL, "Plugin Source"));
    gtk_text_buffer_get_start_iter(buffer, &start);
    g_assert_true(gtk_text_iter_forward_search(&start, old, 0, &start, &end, NULL));
    gtk_text_buffer_select_range(buffer, &start, &end);

    int line = gtk_text_iter_get_line(&start);
    driver_type(text);
    return line;
}

static int get_cursor_line(void)
{
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(get_buffer(), &cursor,
                                     gtk_text_buffer_get_insert(get_buffer()));
    return gtk_text_iter_get_line(&cursor);
}

static MusterVec2 find_wolf(Driver *driver)
{
    const MusterFrame *frame = editor_state_get_frame(driver->state);
    return frame->entities[frame->entity_count - 1].position;
}

/* How far the wolf gets in one tick. */
static float measure_step(Driver *driver)
{
    uint32_t tick = editor_state_get_frame(driver->state)->tick;
    float before = find_wolf(driver).x;

    driver_key("F7");
    DRIVER_WAIT(editor_state_get_frame(driver->state)->tick == tick + 1);
    return find_wolf(driver).x - before;
}

static const MusterDiagnostic *find_problem(Driver *driver, const char *id)
{
    return muster_diagnostics_find(muster_project_get_problems(driver->project), id);
}

static bool is_loaded(Driver *driver)
{
    return muster_catalog_has_plugin(muster_project_get_catalog(driver->project), "legs");
}

static void test_a_plugin_is_written_mended_and_reloaded_into_a_match(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    editor_state_reveal(driver->state, "project.plugins");

    driver_click_on("New Plugin…");
    driver_find(NULL, "Kind");
    driver_type("legs");
    driver_key("Return");
    DRIVER_WAIT(driver_lookup(NULL, "The plugins are built and loaded"));

    driver_set(driver, "brains.hunter",
               "{\"kind\": \"fsm\", \"states\": {\"hop\": {\"act\": [{\"use\": \"legs.hop\"}]}}}");
    driver_key("F7");
    DRIVER_WAIT(editor_state_get_frame(driver->state)->tick == 1);
    g_assert_cmpfloat(measure_step(driver), ==, 1);

    int line = type_over("distances[i]", "-2 * distanses[i]");
    driver_key("<Control>s");
    DRIVER_WAIT(find_problem(driver, "compiler"));
    g_assert_cmpfloat(measure_step(driver), ==, 1);

    driver_set(driver, "brains.hunter.states.hop.act.0.distance", "0.5");
    DRIVER_WAIT(muster_project_is_checked(driver->project));
    g_assert_cmpfloat(measure_step(driver), ==, 0.5);
    driver_set(driver, "brains.hunter.states.hop.act.0.distance", "1");
    DRIVER_WAIT(muster_project_is_checked(driver->project));

    g_autofree char *message = g_strdup(find_problem(driver, "compiler")->message);
    driver_key("<Alt>2");
    driver_click(driver_find(driver_find(NULL, "List of Problems"), message));
    g_assert_cmpint(get_cursor_line(), ==, line);

    float before = find_wolf(driver).x;
    type_over("distanses", "distances");
    driver_click_on("Save and Build");
    DRIVER_WAIT(driver_lookup(NULL, "The plugins are built and loaded"));
    g_assert_cmpfloat(find_wolf(driver).x, ==, before);
    g_assert_cmpfloat(measure_step(driver), ==, -2);

    type_over("return sim->add_executor", "__builtin_trap(); return sim->add_executor");
    driver_key("<Control>s");
    DRIVER_WAIT(find_problem(driver, "plugin-refused"));
    g_assert_cmpfloat(measure_step(driver), ==, -2);
}

/* The window is there before the plugin, which is the scaffold of that kind. */
static Driver *add_plugin(Driver *driver, const char *kind)
{
    g_assert_true(muster_project_add_plugin(driver->project, "own", kind, NULL));
    DRIVER_WAIT(driver_lookup(NULL, "The plugins are built and loaded"));
    return driver;
}

static void use_palette(const char *command)
{
    driver_key("<Control><Shift>p");
    driver_find(NULL, "Type a command or a name");
    driver_type(command);
    driver_key("Return");
}

static void test_a_plugins_map_tool_appears_and_draws(void)
{
    g_autoptr(Driver) driver = add_plugin(painter_new_empty(), "tool");

    painter_choose_from_menu("Plugins' tools", "Straight route");
    painter_drag(driver, (Cell){3, 4}, (Cell){9, 6}, GDK_BUTTON_PRIMARY);
    g_assert_cmpuint(painter_count(driver, MAP ".shapes"), ==, 1);

    const MusterValue *route = muster_value_get_item(painter_get(driver, MAP ".shapes"), 0);
    assert_json(route, "kind", "\"polyline\"");
    assert_json(route, "points", "[[3.5, 4.5], [9.5, 6.5]]");

    driver_key("<Control>z");
    g_assert_cmpuint(painter_count(driver, MAP ".shapes"), ==, 0);

    driver_set(driver, MAP ".layers", "[]");
    painter_drag(driver, (Cell){3, 4}, (Cell){9, 6}, GDK_BUTTON_PRIMARY);
    g_assert_cmpuint(painter_count(driver, MAP ".shapes"), ==, 1);
}

static void test_a_plugins_generator_makes_a_map_from_its_own_settings(void)
{
    g_autoptr(Driver) driver = add_plugin(driver_new_meadow(), "generator");

    use_palette("generate");
    driver_click_on("Generator");
    driver_key("End");
    driver_key("Return");
    driver_find(driver_find(NULL, "Generator"), "Scatter");

    driver_retype(driver_find(NULL, "Side"), "12");
    driver_key("Tab");
    DRIVER_WAIT(gtk_widget_is_sensitive(driver_lookup(NULL, "Add")));
    driver_click_on("Add");
    driver_assert_setting(driver, "maps.generated.width", "12");
    g_assert_cmpstr(editor_state_get_map(driver->state), ==, "generated");
}

/* GtkFileDialog, which replaces this dialog, needs GTK 4.10. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static bool dialog_offers(const char *name, const char *file)
{
    DRIVER_WAIT(GTK_IS_FILE_CHOOSER(driver_get_top_window()));

    g_autoptr(GListModel) filters =
        gtk_file_chooser_get_filters(GTK_FILE_CHOOSER(driver_get_top_window()));
    g_autoptr(GFileInfo) info = g_file_info_new();

    g_file_info_set_display_name(info, file);
    for (guint i = 0; i < g_list_model_get_n_items(filters); i++) {
        g_autoptr(GtkFileFilter) filter = g_list_model_get_item(filters, i);

        if (g_str_equal(gtk_file_filter_get_name(filter), name))
            return gtk_filter_match(GTK_FILTER(filter), info);
    }
    return false;
}

G_GNUC_END_IGNORE_DEPRECATIONS

static void test_a_plugins_importer_is_offered_and_reads_its_files(void)
{
    g_autoptr(Driver) driver = add_plugin(driver_new_meadow(), "importer");
    g_autofree char *file = g_build_filename(g_get_home_dir(), "camp.dots", NULL);

    scratch_write(g_get_home_dir(), "camp.dots", "o..\n....o\n");
    use_palette("import map");
    g_assert_true(dialog_offers("Supported files", "camp.dots"));
    g_assert_true(dialog_offers("Supported files", "CAVE.TMX"));
    g_assert_true(dialog_offers("Dots", "camp.dots"));
    g_assert_false(dialog_offers("Dots", "cave.tmx"));

    driver_open_file(file);
    DRIVER_WAIT(driver_lookup(GTK_WIDGET(driver->window), "Imported as “camp”"));
    driver_assert_setting(driver, "maps.camp.width", "5");
    driver_assert_setting(driver, "maps.camp.height", "2");
    g_assert_cmpstr(editor_state_get_map(driver->state), ==, "camp");
}

static void test_a_plugins_node_is_added_to_a_tree_and_lights_up(void)
{
    static const char code[] =
        "#include <muster/plugin.h>\n"
        "static void run(const MusterTreeCall *call, MusterTreeTurn *turns) {}\n"
        "static const MusterTreeNodeInfo doze = {sizeof doze, \"own.doze\", \"Doze\", .run = "
        "run};\n"
        "static bool load(const MusterHost *host)\n"
        "{ return muster_tree_add_node(host, host->get_table(MUSTER_BRAIN_TABLE), &doze); }\n"
        "MUSTER_PLUGIN(\"own\", \"own\", load)\n";
    g_autoptr(Driver) driver = driver_new_meadow();
    g_autofree char *file = g_build_filename(driver->folder, "plugins", "own", "own.c", NULL);

    g_assert_true(muster_project_add_plugin(driver->project, "own", "executor", NULL));
    g_assert_true(g_file_set_contents(file, code, -1, NULL));
    DRIVER_WAIT(muster_catalog_find_kind(muster_project_get_catalog(driver->project), "core.node",
                                         "own.doze"));

    driver_set(driver, "project.plugins", "[\"core\", \"own\"]");
    driver_set(driver, "brains.hunter", "{\"kind\": \"tree\"}");
    driver_set(driver, "archetypes.sheep.brain", "\"hunter\"");
    editor_state_reveal(driver->state, "brains.hunter");
    driver_choose(driver_find(NULL, "Add Node"), "doze");
    driver_assert_setting(driver, "brains.hunter.root", "{\"node\": \"own.doze\"}");

    DRIVER_WAIT(muster_project_is_checked(driver->project));
    driver_key("F5");
    DRIVER_WAIT(editor_state_get_frame(driver->state) != NULL);
    driver_key("<Control>i");
    DRIVER_WAIT(
        gtk_widget_has_css_class(driver_find(driver_find(NULL, "Nodes"), "Doze"), "running"));
}

static void test_a_plugins_check_warns_under_problems_until_it_is_heeded(void)
{
    static const char warning[] = "wolf has no label for players.";
    g_autoptr(Driver) driver = add_plugin(driver_new_meadow(), "check");

    driver_click_on("Problems");

    /* The toast covers the middle of the row. */
    GtkWidget *row = driver_find(driver_find(NULL, "List of Problems"), warning);
    driver_click_at(row, 10, 10, GDK_BUTTON_PRIMARY);
    g_assert_cmpstr(editor_state_get_selection(driver->state)[0], ==, "archetypes.wolf");

    driver_retype(driver_find(driver_find(NULL, "Inspector"), "Label"), "Wolf");
    DRIVER_WAIT(!driver_lookup(NULL, warning));
    driver_find(NULL, "sheep has no label for players.");
}

/* Built, saved and closed. */
static const char *create_project_with_plugin(void)
{
    g_autofree char *name = g_uuid_string_random();
    const char *folder = scratch_copy_meadow(name);
    g_autoptr(MusterProject) project = muster_project_open(folder, NULL);

    g_assert_true(muster_project_add_plugin(project, "legs", "executor", NULL));
    g_assert_true(muster_project_save(project, NULL));
    DRIVER_WAIT(!muster_project_is_building(project));
    return folder;
}

static void test_foreign_code_waits_for_trust_and_a_crash_brings_safe_mode(void)
{
    const char *folder = create_project_with_plugin();
    g_assert_true(trust_set(folder, false, NULL));
    Driver *driver = driver_open(folder);

    DRIVER_WAIT(find_problem(driver, "untrusted"));
    g_assert_false(is_loaded(driver));
    driver_click_on("Trust This Project");
    DRIVER_WAIT(is_loaded(driver));
    driver_free(driver);

    g_autofree char *note =
        g_build_filename(g_get_user_state_dir(), "muster", "crashed-plugin", NULL);
    g_autoptr(GBytes) id = g_bytes_new_static("legs", strlen("legs"));
    g_assert_true(files_write_new(note, id, NULL));

    driver = driver_open(folder);
    driver_find(NULL, "Safe mode: the plugin “legs” crashed the editor last time, and is left out "
                      "until it changes.");
    g_assert_false(is_loaded(driver));
    driver_click_on("Load It Anyway");
    DRIVER_WAIT(is_loaded(driver));
    driver_free(driver);
}

/* The project is not trusted, so nothing here is built. */
static void test_unsaved_code_outlasts_the_window_and_other_writers(void)
{
    const char *folder = scratch_copy_meadow("drafts");
    scratch_write(folder, SOURCE, "int first;\n");

    Driver *driver = driver_open(folder);
    editor_state_reveal(driver->state, "project.plugins");
    driver_click_on("Edit legs");
    scratch_write(folder, SOURCE, "int second;\n");
    DRIVER_WAIT(has_text(get_buffer(), "second"));
    type_over("second", "mine");
    driver_free(driver);

    driver = driver_open(folder);
    editor_state_open_file(driver->state, SOURCE, 0, 0);
    g_assert_true(has_text(get_buffer(), "int mine;"));

    scratch_write(folder, SOURCE, "int third;\n");
    driver_find(NULL,
                "It has changed on disk too. Revert takes that version, and Save keeps yours.");
    g_assert_true(has_text(get_buffer(), "int mine;"));
    driver_click_on("Revert");
    g_assert_true(has_text(get_buffer(), "int third;"));

    driver_click(driver_find(NULL, "Plugin Source"));
    driver_key("<Control>z");
    g_assert_true(has_text(get_buffer(), "int mine;"));
    driver_free(driver);
}

/* GTK may hold on to a buffer, as this test does, after its window has gone. */
static void test_a_closed_window_keeps_its_last_draft_and_then_leaves_the_drafts_alone(void)
{
    const char *folder = scratch_copy_meadow("lingering");
    scratch_write(folder, SOURCE, "int first;\n");

    Driver *driver = driver_open(folder);
    editor_state_open_file(driver->state, SOURCE, 0, 0);
    g_autoptr(GtkTextBuffer) unchanged = g_object_ref(get_buffer());
    driver_free(driver);

    driver = driver_open(folder);
    editor_state_open_file(driver->state, SOURCE, 0, 0);
    g_autoptr(GtkTextBuffer) edited = g_object_ref(get_buffer());
    type_over("first", "mine");
    scratch_write(folder, SOURCE, "int theirs;\n");
    driver_find(NULL,
                "It has changed on disk too. Revert takes that version, and Save keeps yours.");
    g_assert_false(has_text(unchanged, "theirs"));

    gtk_text_buffer_insert_at_cursor(edited, "_at_last", -1);
    gtk_window_destroy(GTK_WINDOW(driver->window));
    g_autofree char *draft = scratch_read(folder, ".muster/drafts/" SOURCE);
    g_assert_cmpstr(draft, ==, "int mine_at_last;\n");
    driver_free(driver);
}

static void test_a_draft_does_not_overwrite_what_was_written_while_the_editor_was_closed(void)
{
    const char *folder = scratch_copy_meadow("overtaken");
    scratch_write(folder, SOURCE, "int first;\n");

    Driver *driver = driver_open(folder);
    editor_state_open_file(driver->state, SOURCE, 0, 0);
    type_over("first", "mine");
    driver_free(driver);

    scratch_write(folder, SOURCE, "int theirs;\n");
    driver_free(driver_open(folder));
    driver = driver_open(folder);
    driver_key("<Control>s");
    driver_find(NULL, "The Project Cannot Be Saved");
    driver_click_on("Close");

    g_autofree char *text = scratch_read(folder, SOURCE);
    g_assert_cmpstr(text, ==, "int theirs;\n");
    editor_state_open_file(driver->state, SOURCE, 0, 0);
    g_assert_true(has_text(get_buffer(), "int mine;"));
    driver_free(driver);
}

static void test_the_game_is_checked_and_exported_with_its_unsaved_edits(void)
{
    g_autoptr(Driver) driver = driver_new("empty");
    g_autofree char *package = g_build_filename(g_get_home_dir(), "out.mustergame", NULL);

    driver_set(driver, "project.default_map", "\"nowhere\"");
    driver_key("<Alt>4");
    driver_click_on("Export");
    driver_click_on("Export as a Package");
    driver_find(NULL, "The Game Cannot Be Exported");
    driver_click_on("Close");

    driver_key("<Control>z");
    driver_set(driver, "project.name", "\"Shipped\"");

    /* A new file in a folder of documents would be read as one. */
    g_autofree char *document = g_build_filename(driver->folder, "maps", "new.json", NULL);

    driver_click_on("Export as a Package");
    driver_save_as(document);
    driver_find(NULL, "The Game Cannot Be Exported");
    driver_click_on("Close");
    g_assert_false(g_file_test(document, G_FILE_TEST_EXISTS));

    driver_click_on("Export as a Package");
    driver_save_as(package);
    DRIVER_WAIT(driver_lookup(GTK_WIDGET(driver->window), "Exported “out.mustergame”"));

    g_autoptr(Game) game = game_open(package, GAME_READ, NULL);
    assert_json(muster_source_get_tree(game->source), "project.name", "\"Shipped\"");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);

    g_test_add_func("/ui/plugins/a-plugin-is-written-mended-and-reloaded-into-a-match",
                    test_a_plugin_is_written_mended_and_reloaded_into_a_match);
    g_test_add_func("/ui/plugins/a-plugins-node-is-added-to-a-tree-and-lights-up",
                    test_a_plugins_node_is_added_to_a_tree_and_lights_up);
    g_test_add_func("/ui/plugins/foreign-code-waits-for-trust-and-a-crash-brings-safe-mode",
                    test_foreign_code_waits_for_trust_and_a_crash_brings_safe_mode);
    g_test_add_func("/ui/plugins/unsaved-code-outlasts-the-window-and-other-writers",
                    test_unsaved_code_outlasts_the_window_and_other_writers);
    g_test_add_func(
        "/ui/plugins/a-closed-window-keeps-its-last-draft-and-then-leaves-the-drafts-alone",
        test_a_closed_window_keeps_its_last_draft_and_then_leaves_the_drafts_alone);
    g_test_add_func(
        "/ui/plugins/a-draft-does-not-overwrite-what-was-written-while-the-editor-was-closed",
        test_a_draft_does_not_overwrite_what_was_written_while_the_editor_was_closed);
    g_test_add_func("/ui/plugins/the-game-is-checked-and-exported-with-its-unsaved-edits",
                    test_the_game_is_checked_and_exported_with_its_unsaved_edits);
    g_test_add_func("/ui/plugins/a-plugins-map-tool-appears-and-draws",
                    test_a_plugins_map_tool_appears_and_draws);
    g_test_add_func("/ui/plugins/a-plugins-generator-makes-a-map-from-its-own-settings",
                    test_a_plugins_generator_makes_a_map_from_its_own_settings);
    g_test_add_func("/ui/plugins/a-plugins-importer-is-offered-and-reads-its-files",
                    test_a_plugins_importer_is_offered_and_reads_its_files);
    g_test_add_func("/ui/plugins/a-plugins-check-warns-under-problems-until-it-is-heeded",
                    test_a_plugins_check_warns_under_problems_until_it_is_heeded);

    return driver_run();
}
