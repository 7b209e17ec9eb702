#include "ui/trees.h"

#include "project/edit/edit.h"
#include "ui/driver.h"

#define ROOT "brains.mind.root"

/* A tree in short, as in "selector(a guard(b))". A node goes by its name, or else by its kind. */
static void append_shape(GString *shape, const MusterValue *node)
{
    const MusterValue *children = muster_value_get_member(node, "children");
    const MusterValue *child = muster_value_get_member(node, "child");
    const MusterValue *name = muster_value_get_member(node, "name");
    size_t count = child ? 1 : muster_value_get_count(children);

    g_string_append(
        shape, muster_value_get_string(name ? name : muster_value_get_member(node, "node"), ""));
    for (size_t i = 0; i < count; i++) {
        g_string_append(shape, i == 0 ? "(" : " ");
        append_shape(shape, child ? child : muster_value_get_item(children, i));
    }
    g_string_append(shape, count > 0 ? ")" : "");
}

static const char *shape_at(Driver *driver, const char *path)
{
    static char text[200];
    g_autoptr(GString) shape = g_string_new(NULL);

    append_shape(
        shape,
        muster_value_get(muster_source_get_merged(editor_state_get_source(driver->state)), path));
    g_strlcpy(text, shape->str, sizeof text);
    return text;
}

#define assert_shape(driver, shape) g_assert_cmpstr(shape_at(driver, ROOT), ==, shape)

static void set(Driver *driver, const char *path, const char *json)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(json), "'", '"');

    driver_set(driver, path, quoted);
}

static void add_brain(Driver *driver, const char *id, const char *json)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(json), "'", '"');
    g_autofree char *path = muster_path_join("brains", id);
    g_autoptr(MusterValue) brain = parse_json(quoted);

    set(driver, "project.plugins", "['core']");
    g_assert_true(muster_project_create_document(driver->project, "brains", id, brain, NULL));
    editor_state_reveal(driver->state, path);
}

static GtkWidget *find_row(const char *name)
{
    return driver_find(driver_find(NULL, "Nodes"), name);
}

static void choose(const char *key, const char *text)
{
    driver_key(key);
    driver_find(NULL, "Search");
    driver_type(text);
    driver_key("Return");
}

static void test_a_tree_is_built_from_nothing_by_keyboard(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();

    add_brain(driver, "mind", "{'kind': 'tree'}");
    driver_find(find_row("mind, Behaviour tree"), "The tree has no node, so it does nothing.");
    driver_click(find_row("mind, Behaviour tree"));
    choose("Insert", "wait");
    choose("Insert", "condition");
    assert_shape(driver, "sequence(do condition)");

    driver_type("hungr");
    driver_key("Escape");
    driver_assert_setting(driver, ROOT ".children.1.when", "\"hungr\"");
    DRIVER_WAIT(gtk_widget_has_focus(find_row("Condition, hungr")));
    driver_key("<Alt>Up");
    choose("<Control>g", "invert");
    assert_shape(driver, "sequence(invert(condition) do)");
    driver_key("<Control>z");
    assert_shape(driver, "sequence(condition do)");

    choose("<Control>g", "random");
    driver_click(find_row("Do, Wait 1 s"));
    driver_key("<Alt>Right");
    assert_shape(driver, "sequence(random(condition do))");
    driver_retype(driver_find(NULL, "Weight"), "3");
    driver_click(find_row("Do, Wait 1 s, weight 3"));
    driver_key("<Alt>Left");
    assert_shape(driver, "sequence(random(condition) do)");
    driver_assert_setting(driver, ROOT ".children.1.weight", NULL);

    driver_key("<Control>e");
    driver_find(NULL, "Make a Subtree");
    driver_type("rest");
    driver_key("Return");
    assert_shape(driver, "sequence(random(condition) subtree)");
    g_assert_cmpstr(shape_at(driver, "brains.mind.subtrees.rest.root"), ==, "do");

    driver_click(find_row("Random"));
    driver_key("<Control><Shift>g");
    assert_shape(driver, "sequence(condition subtree)");
    driver_key("Delete");
    assert_shape(driver, "sequence(subtree)");
}

/* `share` is how far down the other row it is dropped. */
static void drag(const char *name, const char *onto, float share)
{
    GtkWidget *row = find_row(name);
    graphene_rect_t other;

    driver_settle();
    g_assert_true(gtk_widget_compute_bounds(find_row(onto), row, &other));
    driver_drag(row, GRAPHENE_POINT_INIT(200, 12),
                GRAPHENE_POINT_INIT(220, other.origin.y + other.size.height * share),
                GDK_BUTTON_PRIMARY);
}

static void test_nodes_are_dragged_and_pasted_into_another_brain(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();

    add_brain(driver, "base",
              "{'kind': 'tree', 'sensors': {'foe': {}, 'unused': {}}, 'root': {'node': 'selector',"
              " 'children': [{'node': 'do', 'name': 'a'}, {'node': 'do', 'name': 'b'},"
              "  {'node': 'guard', 'when': 'foe', 'child': {'node': 'do', 'name': 'c'}}]}}");
    add_brain(driver, "mind", "{'extend': 'base'}");

    drag("a, Do", "b, Do", 0.9f);
    assert_shape(driver, "selector(b a guard(c))");
    drag("b, Do", "Guard, foe", 0.5f);
    assert_shape(driver, "selector(a guard(sequence(c b)))");
    drag("Guard, foe", "c, Do", 0.1f);
    assert_shape(driver, "selector(a guard(sequence(c b)))");
    driver_key("<Control>z");
    assert_shape(driver, "selector(b a guard(c))");
    g_assert_cmpstr(shape_at(driver, "brains.base.root"), ==, "selector(a b guard(c))");

    driver_click(find_row("Selector"));
    driver_choose(driver_find(NULL, "Kind"), "repeat");
    assert_shape(driver, "repeat(sequence(b a guard(c)))");

    driver_click(find_row("Guard, foe"));
    driver_key("Left");
    g_assert_null(driver_lookup(NULL, "c, Do"));
    driver_key("<Alt>Up");
    g_assert_null(driver_lookup(NULL, "c, Do"));
    driver_key("<Control>x");
    assert_shape(driver, "repeat(sequence(b a))");

    add_brain(driver, "other", "{'kind': 'tree'}");
    driver_click(find_row("other, Behaviour tree"));
    driver_key("<Control>v");
    DRIVER_WAIT(g_str_equal(shape_at(driver, "brains.other.root"), "guard(c)"));
    driver_assert_setting(driver, "brains.other.sensors", "{\"foe\": {}}");
    driver_key("<Control>z");
    driver_assert_setting(driver, "brains.other", "{\"kind\": \"tree\"}");

    set(driver, "brains.base.root.children.2.when", "'fo'");
    editor_state_reveal(driver->state, "brains.base.root.children.2.when");
    g_assert_cmpstr(editor_state_get_selection(driver->state)[0], ==,
                    "brains.base.root.children.2");
    g_assert_true(gtk_list_box_row_is_selected(GTK_LIST_BOX_ROW(find_row("Guard, fo"))));
}

static void click_with(guint key, const char *row)
{
    driver_hold(key, TRUE);
    driver_click(find_row(row));
    driver_hold(key, FALSE);
}

static void test_several_nodes_are_moved_copied_switched_and_deleted_together(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();

    add_brain(
        driver, "mind",
        "{'kind': 'tree', 'root': {'node': 'selector', 'children': ["
        " {'node': 'do', 'name': 'a'}, {'node': 'do', 'name': 'b'}, {'node': 'do', 'name': 'c'},"
        " {'node': 'invert', 'child': {'node': 'do', 'name': 'd'}}, {'node': 'repeat'}]}}");
    driver_click(find_row("a, Do"));
    driver_key("<Shift>Down");
    driver_key("<Alt>Down");
    assert_shape(driver, "selector(c a b invert(d) repeat)");

    click_with(GDK_KEY_Control_L, "d, Do");
    drag("a, Do", "Repeat", 0.5f);
    assert_shape(driver, "selector(c invert repeat(sequence(a b d)))");
    driver_key("<Control>z");
    assert_shape(driver, "selector(c a b invert(d) repeat)");

    driver_click(find_row("b, Do"));
    click_with(GDK_KEY_Shift_L, "d, Do");
    g_assert_nonnull(driver_lookup(NULL, "b and 1 other"));
    driver_key("<Control>slash");
    driver_assert_setting(driver, ROOT ".children.3.enabled", "false");
    g_assert_true(gtk_widget_has_css_class(find_row("b, Do: switched off"), "off"));
    g_assert_true(gtk_widget_has_css_class(find_row("d, Do"), "off"));
    driver_key("<Control>slash");
    driver_assert_setting(driver, ROOT ".children.2", "{\"node\": \"do\", \"name\": \"b\"}");

    driver_key("<Control>c");
    driver_key("Delete");
    assert_shape(driver, "selector(c a repeat)");
    driver_key("<Control>v");
    DRIVER_WAIT(g_str_equal(shape_at(driver, ROOT), "selector(c a repeat(sequence(b invert(d))))"));
    driver_key("<Alt>Left");
    assert_shape(driver, "selector(c a repeat(sequence) b invert(d))");
}

static void test_the_running_path_and_last_results_light_up(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();

    add_brain(driver, "mind",
              "{'kind': 'tree', 'root': {'node': 'selector', 'children': ["
              " {'node': 'guard', 'when': 'hunger > 20',"
              "  'child': {'node': 'do', 'do': [{'use': 'core.wait', 'seconds': 900}]}},"
              " {'node': 'repeat', 'child': {'node': 'do', 'do': [{'use': 'core.wait'}]}}]}}");
    set(driver, "archetypes.wolf.brain", "'mind'");
    set(driver, "archetypes.sheep.brain", "''");
    set(driver, "archetypes.lamb.brain", "''");
    driver_key("F5");
    DRIVER_WAIT(editor_state_get_frame(driver->state) != NULL);
    driver_key("<Control>i");
    editor_state_reveal(driver->state, "brains.mind");

    driver_find(find_row("Guard, hunger > 20"), "Failed: “hunger > 20” did not hold.");
    DRIVER_WAIT(gtk_widget_has_css_class(find_row("Repeat"), "running"));

    set(driver, "archetypes.wolf.stats.hunger", "30");
    DRIVER_WAIT(gtk_widget_has_css_class(find_row("Do, Wait 900 s"), "running"));
    driver_find(find_row("Do, Wait 1 s"),
                "Broken off: The branch of the guard “hunger > 20” interrupted it.");

    editor_state_stop(driver->state);
    DRIVER_WAIT(!gtk_widget_has_css_class(find_row("Selector"), "running"));
}

void add_tree_view_tests(void)
{
    g_test_add_func("/ui/trees/several-nodes-are-moved-copied-switched-and-deleted-together",
                    test_several_nodes_are_moved_copied_switched_and_deleted_together);
    g_test_add_func("/ui/trees/the-running-path-and-last-results-light-up",
                    test_the_running_path_and_last_results_light_up);
    g_test_add_func("/ui/trees/a-tree-is-built-from-nothing-by-keyboard",
                    test_a_tree_is_built_from_nothing_by_keyboard);
    g_test_add_func("/ui/trees/nodes-are-dragged-and-pasted-into-another-brain",
                    test_nodes_are_dragged_and_pasted_into_another_brain);
}
