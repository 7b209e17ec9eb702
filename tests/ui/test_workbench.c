#include "ui/driver.h"

#include "editor/dialogs/entries.h"
#include "editor/graph/graph.h"
#include "project/edit/problems.h"

static GtkWidget *find_in(const char *panel, const char *name)
{
    return driver_find(driver_find(NULL, panel), name);
}

static void add_named(const char *button, const char *name)
{
    driver_click(find_in("Documents", button));
    driver_find(NULL, "Add");
    driver_type(name);
    driver_key("Return");
}

static bool is_anyone_doing(Driver *driver, const char *activity)
{
    const MusterFrame *frame = editor_state_get_frame(driver->state);

    for (uint32_t i = 0; frame && i < frame->entity_count; i++) {
        if (g_strcmp0(frame->entities[i].activity, activity) == 0)
            return true;
    }
    return false;
}

static void add_lasting_action(const char *name)
{
    add_named("Add to Actions", name);
    driver_choose(find_in("Inspector", "Add to Effects"), "rested");
    driver_retype(find_in("Inspector", "Until"), "0");
    driver_choose(find_in("Inspector", "Add to Do"), "core.wait");
}

static void test_a_brain_built_from_nothing_acts_and_follows_its_costs(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    driver_key("<Alt>3");

    add_named("Add to Brains", "sleeper");
    add_lasting_action("doze");
    add_lasting_action("nap");
    driver_retype(find_in("Inspector", "Cost"), "5");
    add_named("Add to Goals", "rest");
    driver_choose(find_in("Inspector", "Add to Wants"), "rested");

    driver_key("<Alt>2");
    driver_click(find_in("Documents", "wolf"));
    driver_choose(find_in("Inspector", "Brain"), "sleeper");

    driver_key("F5");
    DRIVER_WAIT(is_anyone_doing(driver, "doze"));
    g_assert_nonnull(driver_lookup(NULL, "Map canvas"));

    driver_key("<Alt>3");
    driver_click(find_in("Documents", "Actions"));
    driver_retype(find_in("Row of doze", "Cost"), "9");
    DRIVER_WAIT(is_anyone_doing(driver, "nap"));

    driver_click_on("Graph");
    GtkWidget *nap = find_in("Diagram of the Brain", "nap");
    DRIVER_WAIT(gtk_widget_has_css_class(nap, "running"));
}

static char *dup_edges(const Diagram *diagram)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(diagram, i);
        g_string_append_printf(text, "%s > %s; ", diagram_get_node(diagram, edge->from)->title,
                               diagram_get_node(diagram, edge->to)->title);
    }
    return g_string_free(text, FALSE);
}

static void test_the_graph_leads_from_effects_to_what_needs_them(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    driver_set(driver, "brains.hunter.actions",
               "{\"eat\": {\"pre\": {\"meat\": \">= 2\"}, \"effects\": {\"hungry\": false}},"
               " \"hunt\": {\"effects\": {\"meat\": \"+1\", \"hungry\": true}},"
               " \"share\": {\"effects\": {\"meat\": \"-1\"}}}");
    editor_state_reveal(driver->state, "brains.hunter");

    driver_click_on("Graph");
    GtkWidget *graph = driver_find(NULL, "Diagram of the Brain");
    const Diagram *diagram = editor_graph_get_diagram(EDITOR_GRAPH(graph));
    g_autofree char *edges = dup_edges(diagram);
    g_assert_cmpstr(edges, ==,
                    "hunt > meat >= 2; meat >= 2 > eat; eat > not hungry; not hungry > fed; ");

    for (guint i = 0; i < diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(diagram, i);
        g_assert_cmpfloat(diagram_get_node(diagram, edge->from)->centre.x, <,
                          diagram_get_node(diagram, edge->to)->centre.x);
    }

    driver_click(driver_find(graph, "eat"));
    g_assert_cmpstr(editor_state_get_selection(driver->state)[0], ==, "brains.hunter.actions.eat");
}

static DiagramNode get_node(GtkWidget *graph, guint index)
{
    return *diagram_get_node(editor_graph_get_diagram(EDITOR_GRAPH(graph)), index);
}

static void test_states_are_dragged_and_transitions_drawn(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    driver_set(driver, "brains.hunter",
               "{\"kind\": \"fsm\", \"states\": {\"chase\": {}, \"sleep\": {}}}");
    editor_state_reveal(driver->state, "brains.hunter");
    GtkWidget *graph = driver_find(NULL, "Diagram of the Brain");

    graphene_point_t still = get_node(graph, 0).centre;
    graphene_point_t from = get_node(graph, 1).centre;
    driver_drag(graph, from, GRAPHENE_POINT_INIT(from.x + 120, from.y + 160), GDK_BUTTON_PRIMARY);
    g_assert_cmpfloat_with_epsilon(get_node(graph, 1).centre.x, from.x + 120, 1);
    g_assert_cmpfloat_with_epsilon(get_node(graph, 1).centre.y, from.y + 160, 1);
    g_assert_cmpfloat_with_epsilon(get_node(graph, 0).centre.x, still.x, 1);

    graphene_point_t port = {still.x + get_node(graph, 0).size.width / 2 - 16, still.y};
    driver_drag(graph, port, get_node(graph, 1).centre, GDK_BUTTON_PRIMARY);
    driver_type("hunger < 1");
    driver_assert_setting(driver, "brains.hunter.states.chase.transitions",
                          "[{\"to\": \"sleep\", \"when\": \"hunger < 1\"}]");
    driver_find(graph, "hunger < 1");

    DiagramNode target = get_node(graph, 1);
    graphene_rect_t rim = diagram_get_box(target.centre, target.size);

    graphene_rect_inset(&rim, -1, -1);
    g_assert_true(graphene_rect_contains_point(
        &rim, &diagram_get_edge(editor_graph_get_diagram(EDITOR_GRAPH(graph)), 0)->tip));

    driver_click_on("Arrange");
    driver_assert_setting(driver, "brains.hunter.states.sleep", "{}");
}

/* The middle of a node, in the window. */
static graphene_point_t locate(Driver *driver, const char *name)
{
    graphene_rect_t bounds;
    graphene_point_t centre;

    DRIVER_WAIT(driver_lookup(NULL, "Diagram of the Brain"));
    driver_settle();
    driver_settle();
    g_assert_true(
        gtk_widget_compute_bounds(driver_lookup(driver_lookup(NULL, "Diagram of the Brain"), name),
                                  GTK_WIDGET(driver->window), &bounds));
    graphene_rect_get_center(&bounds, &centre);
    return centre;
}

static void assert_at(Driver *driver, const char *name, graphene_point_t expected)
{
    graphene_point_t found = locate(driver, name);

    g_assert_cmpfloat_with_epsilon(found.x, expected.x, 1.1);
    g_assert_cmpfloat_with_epsilon(found.y, expected.y, 1.1);
}

static void test_edits_move_no_other_node_even_after_reopening(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    driver_set(driver, "brains.prey",
               "{\"kind\": \"fsm\", \"states\": {\"graze\": {\"label\": \"Eat\"}, \"hide\": {}, "
               "\"run\": {}}}");
    editor_state_reveal(driver->state, "brains.prey");
    graphene_point_t hide = locate(driver, "hide");
    graphene_point_t run = locate(driver, "run");

    driver_set(driver, "brains.prey.states.bask", "{\"transitions\": [{\"to\": \"run\"}]}");
    g_assert_true(editor_state_rename(driver->state, "brains.prey.states.hide", "a_hole", NULL));
    editor_state_remove(driver->state, "brains.prey.states.graze");
    assert_at(driver, "a_hole", hide);
    assert_at(driver, "run", run);
    driver_assert_setting(driver, "brains.prey.states.run", "{}");

    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Graph");
    graphene_point_t hunt = locate(driver, "hunt");
    graphene_point_t fed = locate(driver, "fed");

    driver_set(driver, "brains.hunter.actions.hunt.pre", "{\"rested\": true}");
    driver_set(driver, "brains.hunter.actions.doze", "{\"effects\": {\"rested\": true}}");
    assert_at(driver, "hunt", hunt);

    /* These two happen while the diagram is closed. */
    g_assert_true(editor_state_rename(driver->state, "brains.prey", "hare", NULL));
    driver_set(driver, "brains.hare.states.amble", "{}");

    g_autofree char *folder = g_strdup(driver->folder);
    driver_free(driver);
    driver = driver_open(folder);
    editor_state_reveal(driver->state, "brains.hare");
    assert_at(driver, "a_hole", hide);
    assert_at(driver, "run", run);
    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Graph");
    assert_at(driver, "fed", fed);
}

static DiagramNode find_node(const char *title)
{
    GtkWidget *graph = driver_find(NULL, "Diagram of the Brain");
    guint index = 0;

    driver_find(graph, title);
    while (!g_str_equal(get_node(graph, index).title, title))
        index++;
    return get_node(graph, index);
}

static void assert_centre(const char *title, graphene_point_t expected)
{
    driver_settle();
    g_assert_cmpfloat_with_epsilon(find_node(title).centre.x, expected.x, 1.1);
    g_assert_cmpfloat_with_epsilon(find_node(title).centre.y, expected.y, 1.1);
}

/* Returns where it ends up. */
static graphene_point_t drag_undo_and_redo(const char *title)
{
    graphene_point_t from = find_node(title).centre;
    graphene_point_t to = {from.x + 40, from.y + 120};

    driver_settle();
    driver_drag(driver_find(NULL, "Diagram of the Brain"), from, to, GDK_BUTTON_PRIMARY);
    assert_centre(title, to);
    driver_key("<Control>z");
    assert_centre(title, from);
    driver_key("<Control><Shift>z");
    assert_centre(title, to);
    return to;
}

static void test_any_drag_can_be_undone_and_a_duplicate_gets_its_own_place(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    driver_set(driver, "brains.prey",
               "{\"kind\": \"fsm\", \"any\": [{\"to\": \"run\"}], \"states\": {\"run\": {}}}");
    editor_state_reveal(driver->state, "brains.prey");
    graphene_point_t any = drag_undo_and_redo("Any state");
    graphene_point_t run = find_node("run").centre;

    editor_entry_duplicate(driver->state, "brains.prey.states.run");
    find_node("run_2");
    g_assert_true(editor_state_rename(driver->state, "brains.prey.states.run_2", "amble", NULL));
    assert_centre("run", run);
    assert_centre("Any state", any);

    DiagramNode copy = find_node("amble");
    DiagramNode original = find_node("run");
    graphene_rect_t boxes[] = {diagram_get_box(copy.centre, copy.size),
                               diagram_get_box(original.centre, original.size)};
    g_assert_false(graphene_rect_intersection(&boxes[0], &boxes[1], NULL));

    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Graph");
    graphene_point_t condition = drag_undo_and_redo("not hungry");

    g_assert_true(editor_state_rename(driver->state, "brains.hunter.facts.hungry", "empty", NULL));
    assert_centre("not empty", condition);
    driver_click_on("Arrange");
    driver_assert_setting(driver, "brains.hunter.diagram", NULL);
}

static bool is_in_view(const char *name)
{
    GtkWidget *graph = driver_lookup(NULL, "Diagram of the Brain");
    GtkWidget *viewport = gtk_widget_get_ancestor(graph, GTK_TYPE_VIEWPORT);
    graphene_rect_t bounds;

    return gtk_widget_compute_bounds(driver_lookup(graph, name), viewport, &bounds) &&
           graphene_rect_contains_rect(&GRAPHENE_RECT_INIT(0, 0,
                                                           (float)gtk_widget_get_width(viewport),
                                                           (float)gtk_widget_get_height(viewport)),
                                       &bounds);
}

static void test_the_first_state_and_the_goal_are_in_view(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    driver_set(driver, "brains.prey",
               "{\"kind\": \"fsm\", \"initial\": \"far\", \"states\": {"
               " \"near\": {\"diagram\": [60, 60]}, \"far\": {\"diagram\": [2000, 1500]}}}");
    editor_state_reveal(driver->state, "brains.prey");
    DRIVER_WAIT(driver_lookup(NULL, "Diagram of the Brain") && is_in_view("far"));
    g_assert_false(is_in_view("near"));

    driver_set(driver, "brains.hunter.actions.hunt.pre", "{\"ready0\": true}");
    for (int i = 0; i < 8; i++) {
        g_autofree char *path = g_strdup_printf("brains.hunter.actions.prepare%d", i);
        g_autofree char *action = g_strdup_printf(
            "{\"effects\": {\"ready%d\": true}, \"pre\": {\"ready%d\": true}}", i, i + 1);

        driver_set(driver, path, action);
    }
    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Graph");
    DRIVER_WAIT(is_in_view("fed"));
    g_assert_false(is_in_view("prepare7"));
}

static void test_five_states_fit_between_a_match_and_the_timeline(void)
{
    static const char *const states[] = {"chase", "feed", "flee", "prowl", "rest"};
    g_autoptr(Driver) driver = driver_new("village");

    editor_state_reveal(driver->state, "brains.wolf");
    driver_key("F9");
    driver_key("F7");
    DRIVER_WAIT(editor_state_get_frame(driver->state));
    editor_state_inspect(driver->state, editor_state_get_frame(driver->state)->entities[0].entity);
    driver_find(NULL, "Record of the Agent");

    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        DRIVER_WAIT(is_in_view(states[i]));
    g_assert_cmpint(gtk_widget_get_height(driver_lookup(NULL, "Map canvas")), >, 200);
}

/* The wolf is hungry above 7, and hunting costs 1 more than the distance. */
static void test_the_sandbox_follows_its_inputs_without_a_match(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Sandbox");

    driver_retype(find_in("Assumptions", "near.distance"), "2.25");
    find_in("Decision", "3.25");

    driver_retype(find_in("Assumptions", "hunger"), "7");
    find_in("Decision", "it is met already");

    driver_click(find_in("Assumptions", "hungry"));
    find_in("Decision", "chosen");

    driver_set(driver, "brains.hunter.actions.hunt.cost", "\"2 * near.distance\"");
    find_in("Decision", "4.5");
    g_assert_null(editor_state_get_live(driver->state));

    g_autofree char *file = g_build_filename(driver->folder, "puzzle.json", NULL);
    driver_click_on("Save as Problem…");
    driver_save_as(file);
    DRIVER_WAIT(g_file_test(file, G_FILE_TEST_EXISTS));

    g_autofree char *text = scratch_read(driver->folder, "puzzle.json");
    g_autoptr(MusterValue) problem = parse_json(text);
    assert_json(problem, "format", "\"goap-problem\"");
    assert_json(problem, "actions.0.cost", "4.5");

    /* Agreeing to the chooser's question does not make it right. */
    g_autofree char *own = g_build_filename(driver->folder, "project.json", NULL);
    g_autofree char *before = scratch_read(driver->folder, "project.json");

    driver_click_on("Save as Problem…");
    driver_save_as(own);
    driver_click_on("Replace");
    driver_find(NULL, "The Problem Cannot Be Saved");

    g_autofree char *after = scratch_read(driver->folder, "project.json");
    g_assert_cmpstr(after, ==, before);
}

static void test_the_plot_follows_the_cost(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    editor_state_reveal(driver->state, "brains.hunter.actions.hunt");
    driver_click_on("Cost Plot");
    driver_find(driver_find(NULL, "against"), "near.distance");

    GtkWidget *plot = driver_find(NULL, "Plot of Costs");
    guint rising = driver_hash_pixels(plot);

    driver_set(driver, "brains.hunter.actions.hunt.cost", "\"20 - near.distance\"");
    DRIVER_WAIT(driver_hash_pixels(plot) != rising);
    driver_key("<Control>z");
    DRIVER_WAIT(driver_hash_pixels(plot) == rising);
}

static void test_a_scenario_runs_and_says_what_failed(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    driver_set(driver, "scenarios.peckish",
               "{\"entities\": {\"w\": {\"archetype\": \"wolf\", \"name\": \"w\", \"at\": [5, 5]}},"
               " \"expect\": [{\"entity\": \"w\", \"formula\": \"hunger == 9\", \"within\": 1}]}");
    editor_state_reveal(driver->state, "scenarios.peckish");

    driver_click_on("Run");
    DRIVER_WAIT(driver_lookup(NULL, "Passed"));

    driver_set(driver, "archetypes.wolf.stats.hunger", "8");
    driver_click_on("Run");
    DRIVER_WAIT(driver_lookup(NULL, "Failed at tick 30"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);

    g_test_add_func("/ui/workbench/a-brain-built-from-nothing-acts-and-follows-its-costs",
                    test_a_brain_built_from_nothing_acts_and_follows_its_costs);
    g_test_add_func("/ui/workbench/the-graph-leads-from-effects-to-what-needs-them",
                    test_the_graph_leads_from_effects_to_what_needs_them);
    g_test_add_func("/ui/workbench/states-are-dragged-and-transitions-drawn",
                    test_states_are_dragged_and_transitions_drawn);
    g_test_add_func("/ui/workbench/edits-move-no-other-node-even-after-reopening",
                    test_edits_move_no_other_node_even_after_reopening);
    g_test_add_func("/ui/workbench/any-drag-can-be-undone-and-a-duplicate-gets-its-own-place",
                    test_any_drag_can_be_undone_and_a_duplicate_gets_its_own_place);
    g_test_add_func("/ui/workbench/the-first-state-and-the-goal-are-in-view",
                    test_the_first_state_and_the_goal_are_in_view);
    g_test_add_func("/ui/workbench/five-states-fit-between-a-match-and-the-timeline",
                    test_five_states_fit_between_a_match_and_the_timeline);
    g_test_add_func("/ui/workbench/the-sandbox-follows-its-inputs-without-a-match",
                    test_the_sandbox_follows_its_inputs_without_a_match);
    g_test_add_func("/ui/workbench/the-plot-follows-the-cost", test_the_plot_follows_the_cost);
    g_test_add_func("/ui/workbench/a-scenario-runs-and-says-what-failed",
                    test_a_scenario_runs_and_says_what_failed);

    return driver_run();
}
