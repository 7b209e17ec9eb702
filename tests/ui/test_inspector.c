#include "ui/driver.h"

#include "project/edit/edit.h"
#include "project/edit/problems.h"

#define GRAZE "brains.grazer.actions.graze"

static Driver *open_at(const char *path)
{
    Driver *driver = driver_new_meadow();
    editor_state_reveal(driver->state, path);
    return driver;
}

static GtkWidget *find_in_inspector(const char *name)
{
    return driver_find(driver_find(NULL, "Inspector"), name);
}

static void choose_from_menu(const char *entry, const char *choice)
{
    g_autofree char *name = g_strconcat("Menu of ", entry, NULL);
    GtkWidget *button = find_in_inspector(name);

    driver_click(button);
    driver_click(driver_find(button, choice));
}

static void test_typing_is_one_step_and_undo_keeps_the_focus(void)
{
    g_autoptr(Driver) driver = open_at("archetypes.sheep");
    GtkWidget *entry = find_in_inspector("hunger");

    driver_retype(entry, "12.5");
    driver_assert_setting(driver, "archetypes.sheep.stats.hunger", "12.5");

    driver_key("<Control>z");
    driver_assert_setting(driver, "archetypes.sheep.stats.hunger", "5");
    g_assert_false(muster_project_is_modified(driver->project));
    g_assert_true(find_in_inspector("hunger") == entry);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(entry)), ==, "5");
    g_assert_true(gtk_widget_is_ancestor(gtk_root_get_focus(GTK_ROOT(driver->window)), entry));
}

static void drag_slider(GtkWidget *slider, float from, float to)
{
    float width = (float)gtk_widget_get_width(slider);
    float middle = (float)gtk_widget_get_height(slider) / 2;

    driver_drag(slider, GRAPHENE_POINT_INIT(from * width, middle),
                GRAPHENE_POINT_INIT(to * width, middle), GDK_BUTTON_PRIMARY);
}

static void test_each_slider_drag_is_one_step(void)
{
    g_autoptr(Driver) driver = open_at("project");
    GtkWidget *slider = find_in_inspector("Tick rate slider");

    drag_slider(slider, 0.5f, 1.1f);
    driver_assert_setting(driver, "project.tick_rate", "240");
    drag_slider(slider, 0.5f, -0.1f);
    driver_assert_setting(driver, "project.tick_rate", "1");

    driver_key("<Control>z");
    driver_assert_setting(driver, "project.tick_rate", "240");
    driver_key("<Control>z");
    driver_assert_setting(driver, "project.tick_rate", NULL);
    g_assert_cmpfloat(gtk_range_get_value(GTK_RANGE(slider)), ==, 30);
}

static void test_text_that_is_no_number_changes_nothing(void)
{
    g_autoptr(Driver) driver = open_at("project");
    GtkWidget *entry = find_in_inspector("Tick rate");

    driver_retype(entry, "fast");
    g_assert_false(muster_project_is_modified(driver->project));

    driver_key("Tab");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(entry)), ==, "30");
}

static void test_a_wrong_formula_shows_its_error_in_place(void)
{
    g_autoptr(Driver) driver = open_at(GRAZE);

    driver_retype(find_in_inspector("Cost"), "hungr * 2");
    driver_assert_setting(driver, GRAZE ".cost", "\"hungr * 2\"");
    DRIVER_WAIT(muster_project_is_checked(driver->project));

    const MusterDiagnostic *problem =
        muster_diagnostics_get(muster_project_get_problems(driver->project), 0);
    g_autofree char *message = g_strdup(problem->message);
    assert_mentions(message, "hungr");
    find_in_inspector(message);

    driver_key("<Control>z");
    DRIVER_WAIT(!driver_lookup(NULL, message));
}

static void test_a_name_in_a_formula_is_completed(void)
{
    g_autoptr(Driver) driver = open_at(GRAZE);
    GtkWidget *formula = find_in_inspector("Cost");

    driver_retype(formula, "2 * near.dis");
    driver_find(formula, "near.distance");
    driver_key("Return");
    driver_assert_setting(driver, GRAZE ".cost", "\"2 * near.distance\"");
}

static void test_inherited_values_are_overridden_reset_and_deleted(void)
{
    g_autoptr(Driver) driver = open_at("archetypes.lamb");
    GtkWidget *hunger = find_in_inspector("hunger");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(hunger)), ==, "5");

    driver_retype(hunger, "8");
    driver_assert_setting(driver, "archetypes.lamb.stats", "{\"hunger\": 8, \"speed\": 1}");
    driver_assert_setting(driver, "archetypes.sheep.stats.hunger", "5");

    choose_from_menu("hunger", "Reset to Inherited");
    driver_assert_setting(driver, "archetypes.lamb.stats.hunger", NULL);

    driver_choose(find_in_inspector("Brain"), "hunter");
    driver_assert_setting(driver, "archetypes.lamb.brain", "\"hunter\"");
    driver_click(find_in_inspector("Reset Brain"));
    driver_assert_setting(driver, "archetypes.lamb.brain", NULL);

    editor_state_remove(driver->state, "archetypes.lamb.stats.hunger");
    driver_assert_setting(driver, "archetypes.lamb.stats.hunger", "null");
    DRIVER_WAIT(!driver_lookup(driver_lookup(NULL, "Inspector"), "Menu of hunger"));
}

static void test_items_are_added_moved_repeated_and_deleted(void)
{
    g_autoptr(Driver) driver = open_at("archetypes.wolf");

    driver_choose(find_in_inspector("Add to Tags"), "fierce");
    driver_choose(find_in_inspector("Add to Tags"), "grey");
    driver_assert_setting(driver, "archetypes.wolf.tags", "[\"fierce\", \"grey\"]");

    choose_from_menu("Tag 2", "Move Up");
    driver_assert_setting(driver, "archetypes.wolf.tags", "[\"grey\", \"fierce\"]");
    choose_from_menu("Tag 2", "Duplicate");
    choose_from_menu("Tag 1", "Delete");
    driver_assert_setting(driver, "archetypes.wolf.tags", "[\"fierce\", \"fierce\"]");
}

static void test_another_kind_keeps_the_shared_settings(void)
{
    g_autoptr(Driver) driver = open_at(GRAZE);
    g_autoptr(MusterValue) steps =
        parse_json("[{\"use\": \"core.wait\", \"when\": \"hungry\", \"seconds\": 3}]");

    muster_project_set(driver->project, GRAZE ".do", steps);
    editor_state_reveal(driver->state, GRAZE ".do.0");

    driver_choose(find_in_inspector("Kind"), "core.move");
    driver_assert_setting(driver, GRAZE ".do", "[{\"use\": \"core.move\", \"when\": \"hungry\"}]");
    driver_assert_setting(driver, "project.plugins", "[\"core\"]");
}

static void test_a_condition_on_a_counter_has_a_comparison(void)
{
    g_autoptr(Driver) driver = open_at(GRAZE);
    GtkWidget *form = find_in_inspector("hungry");

    driver_click(form);
    driver_click(driver_find(form, "≥"));
    driver_retype(find_in_inspector("hungry number"), "3");
    driver_assert_setting(driver, GRAZE ".pre.hungry", "\">= 3\"");

    driver_key("<Control>z");
    driver_key("<Control>z");
    driver_assert_setting(driver, GRAZE ".pre.hungry", "true");
    g_assert_null(driver_lookup(NULL, "hungry number"));
}

static void test_several_entities_are_edited_together(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    editor_state_set_selection(
        driver->state,
        (const char *const[]){"maps.field.entities.e1", "maps.field.entities.e2", NULL});

    driver_choose(find_in_inspector("Team"), "pack");
    driver_assert_setting(driver, "maps.field.entities.e1.team", "\"pack\"");
    driver_assert_setting(driver, "maps.field.entities.e2.team", "\"pack\"");

    driver_key("<Control>z");
    g_assert_false(muster_project_is_modified(driver->project));
}

/* Two of them share the name that the trigger uses, so neither alone would be missed. */
static void test_deleting_several_lists_their_uses(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    const char *const selection[] = {"maps.field.shapes.a", "maps.field.shapes.b",
                                     "maps.field.shapes.c", "maps.field.entities.e1", NULL};

    driver_set(driver, "maps.field.shapes",
               "{\"a\": {\"name\": \"pond\", \"at\": [1, 1], \"size\": [2, 2]},"
               " \"b\": {\"name\": \"pond\", \"at\": [5, 1], \"size\": [2, 2]},"
               " \"c\": {\"name\": \"well\", \"at\": [9, 1], \"size\": [2, 2]}}");
    driver_set(driver, "maps.field.triggers",
               "{\"swim\": {\"on\": \"enter\", \"region\": \"pond\"},"
               " \"drink\": {\"on\": \"enter\", \"region\": \"well\"}}");
    gtk_widget_grab_focus(driver_find(NULL, "Map canvas"));
    driver_key("v");
    editor_state_set_selection(driver->state, selection);

    driver_key("Delete");
    driver_find(NULL, "They are used in 2 places.");
    g_assert_nonnull(muster_project_get_value(driver->project, selection[0]));
    driver_click_on("Delete");
    for (size_t i = 0; selection[i]; i++)
        driver_assert_setting(driver, selection[i], NULL);

    g_assert_true(muster_project_undo(driver->project));
    for (size_t i = 0; selection[i]; i++)
        g_assert_nonnull(muster_project_get_value(driver->project, selection[i]));
}

static void test_deleting_an_entry_of_several_lists_its_uses(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();

    driver_set(driver, "archetypes.sheep.stats.luck", "1");
    driver_set(driver, "archetypes.wolf.stats.luck", "1");
    driver_set(driver, GRAZE ".when", "\"luck > 0\"");
    editor_state_set_selection(driver->state,
                               (const char *const[]){"archetypes.sheep", "archetypes.wolf", NULL});

    choose_from_menu("luck", "Delete");
    driver_find(NULL, "They are used in 1 place.");
    driver_assert_setting(driver, "archetypes.wolf.stats.luck", "1");
    driver_click_on("Delete");
    driver_assert_setting(driver, "archetypes.sheep.stats.luck", NULL);
    driver_assert_setting(driver, "archetypes.wolf.stats.luck", NULL);
}

static void test_a_message_is_renamed_where_it_is_heard(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();

    driver_set(driver, "archetypes.wolf.triggers.howl",
               "{\"on\": \"spawn\", \"do\": [{\"use\": \"core.send\", \"message\": \"howl\"}]}");
    driver_set(driver, "archetypes.sheep.triggers.hear",
               "{\"on\": \"message\", \"message\": \"howl\"}");
    editor_state_reveal(driver->state, "archetypes.sheep.triggers.hear.message");
    driver_click(find_in_inspector("Rename Message…"));
    driver_find(NULL, "Rename “howl”");
    driver_type("message");
    driver_key("Return");

    driver_assert_setting(driver, "archetypes.sheep.triggers.hear.message", "\"message\"");
    driver_assert_setting(driver, "archetypes.wolf.triggers.howl.do.0.message", "\"message\"");
}

static void test_a_misspelt_key_is_shown_and_renamed(void)
{
    g_autoptr(Driver) driver = open_at("archetypes.wolf");
    g_autoptr(MusterValue) label = muster_value_new_string("<Wolf & cubs>");

    muster_project_set(driver->project, "archetypes.wolf.lable", label);
    choose_from_menu("lable", "Rename…");
    driver_find(NULL, "Rename");
    driver_type("label");
    driver_key("Return");

    driver_assert_setting(driver, "archetypes.wolf.lable", NULL);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(find_in_inspector("Label"))), ==,
                    "<Wolf & cubs>");
}

static void test_a_tile_is_chosen_by_its_picture(void)
{
    g_autoptr(Driver) driver = driver_new("empty");

    driver_set(driver, "project.triggers.t",
               "{\"on\": \"death\", \"do\": [{\"use\": \"core.set_tile\", \"tile\": \"Mud\", "
               "\"layer\": \"Ground\"}]}");
    editor_state_reveal(driver->state, "project.triggers.t.do.0.tile");

    GtkWidget *button = find_in_inspector("Only on tile");

    driver_click(button);
    driver_click_at(driver_find(button, "Tiles of the tileset"), 54, 54, GDK_BUTTON_PRIMARY);
    driver_assert_setting(driver, "project.triggers.t.do.0.only_tile", "\"Wall\"");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);

    g_test_add_func("/ui/inspector/typing-is-one-step-and-undo-keeps-the-focus",
                    test_typing_is_one_step_and_undo_keeps_the_focus);
    g_test_add_func("/ui/inspector/each-slider-drag-is-one-step",
                    test_each_slider_drag_is_one_step);
    g_test_add_func("/ui/inspector/text-that-is-no-number-changes-nothing",
                    test_text_that_is_no_number_changes_nothing);
    g_test_add_func("/ui/inspector/a-wrong-formula-shows-its-error-in-place",
                    test_a_wrong_formula_shows_its_error_in_place);
    g_test_add_func("/ui/inspector/a-name-in-a-formula-is-completed",
                    test_a_name_in_a_formula_is_completed);
    g_test_add_func("/ui/inspector/inherited-values-are-overridden-reset-and-deleted",
                    test_inherited_values_are_overridden_reset_and_deleted);
    g_test_add_func("/ui/inspector/items-are-added-moved-repeated-and-deleted",
                    test_items_are_added_moved_repeated_and_deleted);
    g_test_add_func("/ui/inspector/another-kind-keeps-the-shared-settings",
                    test_another_kind_keeps_the_shared_settings);
    g_test_add_func("/ui/inspector/a-condition-on-a-counter-has-a-comparison",
                    test_a_condition_on_a_counter_has_a_comparison);
    g_test_add_func("/ui/inspector/several-entities-are-edited-together",
                    test_several_entities_are_edited_together);
    g_test_add_func("/ui/inspector/a-misspelt-key-is-shown-and-renamed",
                    test_a_misspelt_key_is_shown_and_renamed);

    g_test_add_func("/inspector/deleting-several-things-lists-their-uses",
                    test_deleting_several_lists_their_uses);
    g_test_add_func("/inspector/deleting-an-entry-of-several-things-lists-its-uses",
                    test_deleting_an_entry_of_several_lists_its_uses);
    g_test_add_func("/inspector/a-message-is-renamed-where-it-is-heard",
                    test_a_message_is_renamed_where_it_is_heard);
    g_test_add_func("/inspector/a-tile-is-chosen-by-its-picture",
                    test_a_tile_is_chosen_by_its_picture);
    return driver_run();
}
