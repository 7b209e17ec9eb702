#include "ui/driver.h"

#include "editor/canvas/canvas.h"
#include "editor/report/report_tree.h"
#include "project/edit/problems.h"

#include <stdatomic.h>

#define ACTIONS "brains.hunter.actions"

static GtkWidget *find_in(const char *panel, const char *name)
{
    return driver_find(driver_find(NULL, panel), name);
}

/* The wolf gets hungry after a second, and then hunts for 2 + 1 rather than scavenge for 5. */
static Driver *open_hunt(void)
{
    Driver *driver = driver_new_meadow();

    driver_set(driver, "project.plugins", "[\"core\"]");
    driver_set(driver, "brains.hunter.facts.hungry", "\"time > 1\"");
    driver_set(driver, ACTIONS,
               "{\"hunt\": {\"effects\": {\"hungry\": false}, \"cost\": \"speed / 1.5 + 1\","
               "  \"do\": [{\"use\": \"core.wait\"}], \"until\": 0},"
               " \"scavenge\": {\"effects\": {\"hungry\": false}, \"cost\": 5,"
               "  \"do\": [{\"use\": \"core.wait\"}], \"until\": 0}}");
    driver_key("F9");
    return driver;
}

static const MusterFrame *get_frame(Driver *driver)
{
    return editor_state_get_frame(driver->state);
}

static const MusterFrameEntity *find_wolf(Driver *driver)
{
    const MusterFrame *frame = get_frame(driver);
    uint32_t wolf = muster_content_find_name(frame->content, MUSTER_REFERS_ARCHETYPE, "wolf");

    for (uint32_t i = 0; i < frame->entity_count; i++) {
        if (frame->entities[i].archetype == wolf)
            return &frame->entities[i];
    }
    g_assert_not_reached();
}

static void break_on(const char *cause)
{
    driver_choose(driver_find(NULL, "Add a Breakpoint"), cause);
}

static bool is_paused(Driver *driver)
{
    return editor_state_get_play_state(driver->state) == EDITOR_PAUSED;
}

static void play_to_break(Driver *driver)
{
    driver_key("F5");
    DRIVER_WAIT(is_paused(driver) && find_wolf(driver)->activity);
}

static void rewind_to_start(Driver *driver)
{
    GtkWidget *slider = driver_find(NULL, "Tick");
    float middle = (float)gtk_widget_get_height(slider) / 2;

    DRIVER_WAIT(gtk_range_get_value(GTK_RANGE(slider)) == get_frame(driver)->tick);
    driver_drag(slider, GRAPHENE_POINT_INIT(100, middle), GRAPHENE_POINT_INIT(-20, middle),
                GDK_BUTTON_PRIMARY);
    DRIVER_WAIT(get_frame(driver)->tick == 0);
}

static void step(Driver *driver)
{
    uint32_t tick = get_frame(driver) ? get_frame(driver)->tick : 0;

    driver_key("F7");
    DRIVER_WAIT(get_frame(driver)->tick == tick + 1);
}

static void click_map(MusterVec2 place)
{
    MapCanvas *canvas = MAP_CANVAS(driver_find(NULL, "Map canvas"));

    map_canvas_fit(canvas);
    driver_settle();

    MusterVec2 at = muster_camera_to_screen(map_canvas_get_camera(canvas), place);
    driver_click_at(GTK_WIDGET(canvas), at.x, at.y, GDK_BUTTON_PRIMARY);
}

static void take_hash(MusterMatch *match, void *hash)
{
    atomic_store((_Atomic(uint64_t) *)hash, muster_match_hash(match));
}

static uint64_t ask_hash(Driver *driver)
{
    _Atomic(uint64_t) hash = 0;
    muster_live_ask(editor_state_get_live(driver->state), take_hash, &hash, NULL);
    DRIVER_WAIT(atomic_load(&hash));
    return atomic_load(&hash);
}

static void test_rewinding_repeats_the_match_unless_a_cost_changes(void)
{
    g_autoptr(Driver) driver = open_hunt();
    break_on("hunt");
    break_on("scavenge");

    play_to_break(driver);
    g_assert_cmpstr(find_wolf(driver)->activity, ==, "hunt");
    uint64_t hash = ask_hash(driver);

    rewind_to_start(driver);
    g_assert_cmpuint(ask_hash(driver), !=, hash);
    play_to_break(driver);
    g_assert_cmpuint(ask_hash(driver), ==, hash);

    rewind_to_start(driver);
    driver_key("<Alt>3");
    driver_click(find_in("Documents", "hunter"));
    driver_retype(find_in("Row of scavenge", "Cost"), "2");
    DRIVER_WAIT(muster_project_is_checked(driver->project));
    play_to_break(driver);
    g_assert_cmpstr(find_wolf(driver)->activity, ==, "scavenge");
}

/* Clicks the arrow at the start of a line of the explanation. */
static void unfold(const char *line)
{
    GtkWidget *row = find_in("Explanation", line);
    g_autofree char *label = g_strndup(line, strcspn(line, ","));
    g_autofree char *arrow = g_strdup_printf("Details of %s", label);

    driver_click(driver_find(row, arrow));
}

static void test_a_clicked_agent_explains_its_decision(void)
{
    g_autoptr(Driver) driver = open_hunt();

    driver_key("F5");
    DRIVER_WAIT(find_wolf(driver)->activity);
    driver_key("F6");

    click_map(find_wolf(driver)->position);
    g_assert_true(gtk_widget_has_css_class(find_in("Explanation", "hunt, , "), "chosen"));
    driver_click_on("Why");
    find_in("Explanation", "the best plan with it costs 5.0, against 3.0");

    g_assert_null(driver_lookup(NULL, "speed / 1.5, 2, "));
    unfold("hunt, 3, chosen");
    find_in("Explanation", "speed / 1.5, 2, ");

    driver_set(driver, ACTIONS ".scavenge.cost", "1");
    muster_project_check_now(driver->project);
    driver_key("F5");
    find_in("Explanation", "the best plan with it costs 3.0, against 1.0");
    driver_click_on("Earlier Decision");
    find_in("Explanation", "the best plan with it costs 5.0, against 3.0");

    driver_click(find_in("Explanation", "the best plan with it costs 5.0, against 3.0"));
    g_assert_cmpstr(editor_state_get_selection(driver->state)[0], ==, ACTIONS ".scavenge");
    find_in("Inspector", "Cost");

    /* The agent is still in view, above its settings. */
    driver_click_on("Rewind to This Decision");
    DRIVER_WAIT(is_paused(driver) && !find_wolf(driver)->activity);
}

static void test_a_long_list_of_facts_says_how_many_are_left_out(void)
{
    g_autoptr(Driver) driver = open_hunt();
    g_autoptr(GString) facts = g_string_new("{\"hungry\": \"time > 1\"");

    for (int i = 0; i < 86; i++)
        g_string_append_printf(facts, ", \"late%d\": \"time > %d\"", i, i);
    driver_set(driver, "brains.hunter.facts", g_string_append_c(facts, '}')->str);
    step(driver);
    click_map(find_wolf(driver)->position);

    driver_click(find_in("Explanation", "7 more, , "));
    DRIVER_WAIT(driver_lookup(NULL, "late9, false, "));
}

static void test_a_fact_is_marked_if_it_changed_since_the_decision_before(void)
{
    g_autoptr(Driver) driver = open_hunt();
    driver_set(driver, "brains.hunter.facts.fresh", "\"time < 1.5\"");
    driver_set(driver, ACTIONS ".hunt.pre", "{\"fresh\": true}");
    break_on("scavenge");
    step(driver);
    click_map(find_wolf(driver)->position);
    find_in("Explanation", "fresh, true, ");

    /* The wolf decides to hunt, and half a second later that it cannot. */
    play_to_break(driver);
    driver_click_on("Why");
    GtkWidget *changed = find_in("Explanation", "fresh, false, changed");
    GtkWidget *steady = find_in("Explanation", "hungry, true, ");
    g_assert_true(gtk_widget_has_css_class(changed, "changed"));
    g_assert_false(gtk_widget_has_css_class(steady, "changed"));
}

static void test_a_state_machine_shows_its_conditions_and_its_last_transition(void)
{
    g_autoptr(Driver) driver = open_hunt();
    driver_set(driver, "brains.hunter",
               "{\"kind\": \"fsm\", \"initial\": \"wake\", \"states\": {"
               " \"sleep\": {\"transitions\": [{\"to\": \"wake\", \"when\": \"hunger > 20\"}]},"
               " \"wake\": {\"transitions\": [{\"to\": \"sleep\", \"when\": \"time > 0.2\"}]}}}");
    editor_state_reveal(driver->state, "brains.hunter");
    break_on("sleep");

    play_to_break(driver);
    GtkWidget *graph = driver_find(NULL, "Diagram of the Brain");
    DRIVER_WAIT(gtk_widget_has_css_class(driver_lookup(graph, "sleep"), "running"));
    g_assert_true(gtk_widget_has_css_class(driver_lookup(graph, "time > 0.2"), "running"));
    g_assert_false(gtk_widget_has_css_class(driver_lookup(graph, "hunger > 20"), "running"));

    unfold("→ wake, false, hunger > 20");
    find_in("Explanation", "hunger, 9, ");

    driver_set(driver, "brains.hunter.states.sleep.transitions.0.when", "\"sqrt(-hunger)\"");
    find_in("Explanation", "→ wake, false, sqrt(-hunger)");
}

static bool has_style(GtkWidget *graph, const char *name, const char *style)
{
    GtkWidget *part = driver_lookup(graph, name);

    return part && gtk_widget_has_css_class(part, style);
}

/* Both transitions lead from "wake" to "prowl", and the one from any state is tried first. In that
 * state the hunter's brain plans to stalk and then to hunt. */
static Driver *open_nested_hunt(void)
{
    Driver *driver = open_hunt();

    driver_set(driver, "brains.day",
               "{\"kind\": \"fsm\", \"initial\": \"wake\","
               " \"any\": [{\"to\": \"prowl\", \"when\": \"time > 0.2\"}], \"states\": {"
               " \"prowl\": {\"brain\": \"hunter\"},"
               " \"wake\": {\"transitions\": [{\"to\": \"prowl\", \"when\": \"time > 9\"}]}}}");
    driver_set(driver, "brains.hunter.facts.hungry", "\"hunger > 7\"");
    driver_set(driver, ACTIONS,
               "{\"stalk\": {\"effects\": {\"close\": true}, \"cost\": \"1 - speed\","
               "  \"do\": [{\"use\": \"core.wait\"}], \"until\": 0},"
               " \"hunt\": {\"pre\": {\"close\": true}, \"effects\": {\"hungry\": false}}}");
    driver_set(driver, "archetypes.wolf.brain", "\"day\"");
    break_on("stalk");
    play_to_break(driver);
    return driver;
}

static void test_diagrams_show_what_fired_and_the_plan_of_an_inner_brain(void)
{
    g_autoptr(Driver) driver = open_nested_hunt();

    editor_state_reveal(driver->state, "brains.day");
    GtkWidget *graph = driver_find(NULL, "Diagram of the Brain");
    DRIVER_WAIT(has_style(graph, "time > 0.2", "running") && has_style(graph, "prowl", "present"));
    g_assert_false(has_style(graph, "time > 9", "running"));

    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Graph");
    graph = driver_find(NULL, "Diagram of the Brain");
    DRIVER_WAIT(has_style(graph, "stalk", "running") && has_style(graph, "stalk", "present"));
    g_assert_true(has_style(graph, "hunt", "to-come"));
    g_assert_false(has_style(graph, "hunt", "running"));

    driver_click_on("Why");
    find_in("Explanation", "stalk, 0, its cost of -2 is clamped to 0");

    /* Dragging an action is an edit of the brain, but the wolf goes on as it was. */
    uint32_t since = editor_state_get_explanation(driver->state)->since;
    GtkWidget *stalk = driver_find(graph, "stalk");

    driver_drag(stalk, GRAPHENE_POINT_INIT(9, 9), GRAPHENE_POINT_INIT(9, 60), GDK_BUTTON_PRIMARY);
    g_assert_nonnull(muster_project_get_value(driver->project, ACTIONS ".stalk.diagram"));
    muster_project_check_now(driver->project);
    step(driver);
    DRIVER_WAIT(editor_state_get_explanation(driver->state)->tick == get_frame(driver)->tick);
    g_assert_cmpuint(editor_state_get_explanation(driver->state)->since, ==, since);
}

static void test_the_panel_stays_as_it_was_left_through_ticks_and_edits(void)
{
    g_autoptr(Driver) driver = open_hunt();
    driver_set(driver, "archetypes.wolf.vars.den", "\"none\"");
    driver_set(driver, "brains.hunter.sensors.near.radius", "99");
    break_on("hunt");
    play_to_break(driver);
    editor_state_reveal(driver->state, ACTIONS ".hunt");

    const MusterNode *near = muster_node_find(editor_state_get_standing(driver->state),
                                              "brains.hunter.sensors.near", MUSTER_STATUS_NONE);
    g_autofree char *held = g_strdup_printf("near, 2, %s", near->first->label);

    unfold("hungry, true, ");
    find_in("Explanation", held);
    find_in("Explanation", "den, none, ");

    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(
        GTK_SCROLLABLE(gtk_widget_get_parent(driver_lookup(NULL, "Explanation"))));
    double top = gtk_adjustment_get_value(scroll);

    g_assert_cmpfloat(top, >, 0);
    step(driver);
    driver_set(driver, "brains.hunter.goals.fed.priority", "6");
    DRIVER_WAIT(driver_lookup(NULL, "fed, 6, "));
    driver_settle();
    g_assert_nonnull(driver_lookup(NULL, "time > 1, true, "));
    g_assert_cmpfloat(gtk_adjustment_get_value(scroll), ==, top);
}

/* At 30 ticks a second, the wolf wakes for ticks 0 to 14 and sleeps for 15 to 29. */
static void test_the_track_goes_back_and_forth_and_says_why_each_span_ended(void)
{
    g_autoptr(Driver) driver = open_hunt();
    driver_set(driver, "brains.hunter",
               "{\"kind\": \"fsm\", \"initial\": \"wake\", \"states\": {\"howl\": {},"
               " \"sleep\": {\"transitions\": [{\"to\": \"howl\", \"when\": \"time > 0.99\"}]},"
               " \"wake\": {\"transitions\": [{\"to\": \"sleep\", \"when\": \"time > 0.49\"}]}}}");
    break_on("howl");
    play_to_break(driver);
    find_in("Explanation", "time > 0.99 held, which leads from sleep to howl");
    DRIVER_WAIT(editor_state_get_record(driver->state)->span_count == 3);

    GtkWidget *track = driver_find(NULL, "Record of the Agent");
    driver_click_at(track, gtk_widget_get_width(track) * 0.25, 8, GDK_BUTTON_PRIMARY);
    DRIVER_WAIT(get_frame(driver)->tick == 1);
    driver_click_at(track, gtk_widget_get_width(track) * 0.75, 8, GDK_BUTTON_PRIMARY);
    DRIVER_WAIT(get_frame(driver)->tick == 16);
    driver_find(NULL, "sleep   ·   Began: time > 0.49 held, which leads from wake to sleep   ·   "
                      "After 0.5 s, done: time > 0.99 held, which leads from sleep to howl");

    driver_key("Right");
    DRIVER_WAIT(get_frame(driver)->tick == 31);
    driver_click_on("Record");
    driver_click(find_in("List of Activities", "tick 0"));
    DRIVER_WAIT(get_frame(driver)->tick == 1);
}

static void click_track(Driver *driver, double share, int lane, uint32_t tick)
{
    GtkWidget *track = driver_find(NULL, "Record of the Agent");

    driver_click_at(track, gtk_widget_get_width(track) * share, 8 + 17 * lane, GDK_BUTTON_PRIMARY);
    DRIVER_WAIT(get_frame(driver)->tick == tick);
}

/* Its one plan is to stalk for a second, to pounce for another, and then to devour. */
static void test_the_track_has_a_lane_of_plans_and_zooms(void)
{
    g_autoptr(Driver) driver = open_hunt();
    driver_set(driver, "brains.hunter.facts.hungry", "1");
    driver_set(driver, ACTIONS,
               "{\"stalk\": {\"effects\": {\"close\": true}, \"do\": [{\"use\": \"core.wait\"}]},"
               " \"pounce\": {\"pre\": {\"close\": true}, \"effects\": {\"caught\": true},"
               "  \"do\": [{\"use\": \"core.wait\"}]},"
               " \"devour\": {\"pre\": {\"caught\": true}, \"effects\": {\"hungry\": false},"
               "  \"do\": [{\"use\": \"core.wait\"}]}}");
    break_on("devour");
    play_to_break(driver);
    DRIVER_WAIT(editor_state_get_record(driver->state) &&
                editor_state_get_record(driver->state)->span_count == 3);

    uint32_t pounced = editor_state_get_record(driver->state)->spans[1].began + 1;
    uint32_t last = editor_state_get_record(driver->state)->last_tick;
    GtkAdjustment *shown = gtk_range_get_adjustment(GTK_RANGE(driver_find(NULL, "Tick")));

    g_assert_cmpuint(pounced, >=, 30);
    DRIVER_WAIT(gtk_adjustment_get_upper(shown) == last);
    click_track(driver, 0.75, 1, pounced);
    click_track(driver, 0.75, 0, 1);
    click_track(driver, 0.75, 1, pounced);

    /* Zoomed in on the middle, the same share of the track is later and nearer. */
    GtkWidget *track = driver_find(NULL, "Record of the Agent");
    driver_click_at(track, 100, 8, DRIVER_WHEEL_UP);
    driver_click_at(track, 100, 8, DRIVER_WHEEL_UP);
    g_assert_cmpfloat(gtk_adjustment_get_upper(shown) - gtk_adjustment_get_lower(shown), ==, 30);
    g_assert_cmpfloat_with_epsilon(gtk_adjustment_get_lower(shown), pounced - 15, 1.1);
    click_track(driver, 0.25, 1, 1);
    DRIVER_WAIT(gtk_adjustment_get_lower(shown) == 0);

    for (int i = 0; i < 3; i++)
        driver_click_at(track, 100, 8, DRIVER_WHEEL_DOWN);
    g_assert_cmpfloat(gtk_adjustment_get_upper(shown), ==, last);
}

static void test_each_branch_has_its_lane_and_says_why_it_stopped(void)
{
    g_autoptr(Driver) driver = open_hunt();
    g_autofree char *tree = g_strdelimit(
        g_strdup("{'kind': 'tree', 'root': {'node': 'parallel', 'until': 'any', 'children': ["
                 " {'node': 'time_limit', 'name': 'sniff', 'seconds': 0.5,"
                 "  'child': {'node': 'do', 'do': [{'use': 'core.wait'}]}},"
                 " {'node': 'guard', 'name': 'listen', 'when': 'time < 0.19',"
                 "  'child': {'node': 'do', 'do': [{'use': 'core.wait'}]}},"
                 " {'node': 'sequence', 'children': [{'node': 'do', 'do': [{'use': 'core.wait'}]},"
                 "  {'node': 'do', 'name': 'howl', 'do': [{'use': 'core.wait'}]}]}]}}"),
        "'", '"');

    driver_set(driver, "brains.hunter", tree);
    break_on("howl");
    play_to_break(driver);
    find_in("Explanation", "the time limit ran out");
    find_in("Explanation", "the guard “time < 0.19” stopped holding");
    click_track(driver, 0.75, 0, 16);
    click_track(driver, 0.75, 1, 7);
    click_track(driver, 0.75, 2, 1);
}

static void test_scores_are_bars_and_terms_are_folded_at_first(void)
{
    MusterNode term = {"thirst", .role = MUSTER_NODE_TERM};
    MusterNode nap = {"nap", .measure = MUSTER_MEASURE_SCORE, .number = 1};
    MusterNode drink = {"drink", .measure = MUSTER_MEASURE_SCORE, .number = 4, .first = &term,
                        .next = &nap};
    g_autoptr(EditorReport) report = g_object_ref_sink(editor_report_new("Scores"));
    GtkListBox *list = GTK_LIST_BOX(adw_bin_get_child(ADW_BIN(report)));

    editor_report_add_tree(report, &(MusterNode){.first = &drink});
    editor_report_finish(report);
    g_assert_null(gtk_list_box_get_row_at_index(list, 2));

    for (int i = 0; i < 2; i++) {
        GObject *bar =
            gtk_widget_get_template_child(GTK_WIDGET(gtk_list_box_get_row_at_index(list, i)),
                                          g_type_from_name("EditorReportRow"), "bar");

        g_assert_true(gtk_widget_get_visible(GTK_WIDGET(bar)));
        g_assert_cmpfloat(gtk_level_bar_get_value(GTK_LEVEL_BAR(bar)), ==, i == 0 ? 1 : 0.25);
    }
}

static void test_breakpoints_pause_on_a_formula_and_on_a_failed_plan(void)
{
    g_autoptr(Driver) driver = open_hunt();
    driver_set(driver, ACTIONS, "{\"hunt\": {\"effects\": {\"hungry\": false}, \"when\": 0}}");
    break_on("time > 0.49");
    break_on("failed plan");

    driver_key("F5");
    DRIVER_WAIT(driver_lookup(NULL, "“time > 0.49” became true."));
    DRIVER_WAIT(get_frame(driver)->tick == 15);
    driver_click_on("Remove the Breakpoint “time > 0.49”");
    g_assert_null(driver_lookup(NULL, "Remove the Breakpoint “time > 0.49”"));

    driver_key("F5");
    DRIVER_WAIT(driver_lookup(NULL, "No plan was found for the goal “fed”."));
    g_assert_true(is_paused(driver));
    g_assert_true(
        muster_entity_equal(editor_state_get_inspected(driver->state), find_wolf(driver)->entity));
}

static void test_the_timeline_goes_to_the_mark_of_an_edit(void)
{
    g_autoptr(Driver) driver = open_hunt();

    step(driver);
    step(driver);
    driver_set(driver, "archetypes.wolf.stats.speed", "4");
    muster_project_check_now(driver->project);
    for (int i = 0; i < 3; i++)
        step(driver);

    driver_key("<Shift>F7");
    DRIVER_WAIT(driver_lookup(NULL, "4 of 5"));
    driver_click_on("Previous Mark");
    DRIVER_WAIT(driver_lookup(NULL, "2 of 5"));
    driver_click_on("Next Mark");
    DRIVER_WAIT(driver_lookup(NULL, "tick 5"));
}

static void test_deleting_the_running_action_brings_another(void)
{
    g_autoptr(Driver) driver = open_hunt();

    driver_key("F5");
    DRIVER_WAIT(g_strcmp0(find_wolf(driver)->activity, "hunt") == 0);
    editor_state_reveal(driver->state, ACTIONS ".hunt");
    driver_click(find_in("Documents", "hunt"));
    driver_key("Delete");
    DRIVER_WAIT(g_strcmp0(find_wolf(driver)->activity, "scavenge") == 0);
}

static void test_dropped_units_join_the_match_and_not_the_project(void)
{
    g_autoptr(Driver) driver = open_hunt();
    step(driver);
    uint64_t project_hash = muster_value_hash(muster_project_get_value(driver->project, "maps"));

    driver_click_on("Drop Units");
    driver_choose(driver_find(NULL, "Archetype to Drop"), "wolf");
    driver_choose(driver_find(NULL, "Team to Drop On"), "pack");
    driver_retype(gtk_widget_get_first_child(driver_find(NULL, "How Many")), "5");
    click_map(muster_vec2(15, 3));
    DRIVER_WAIT(get_frame(driver)->entity_count == 3 + 5);

    const MusterFrameEntity *last = &get_frame(driver)->entities[7];
    g_assert_cmpfloat(muster_distance(last->position, muster_vec2(15, 3)), <, 2);
    g_assert_cmpuint(last->team, ==, find_wolf(driver)->team);
    g_assert_cmpuint(muster_value_hash(muster_project_get_value(driver->project, "maps")), ==,
                     project_hash);

    driver_key("<Shift>F7");
    DRIVER_WAIT(get_frame(driver)->entity_count == 3);
}

static MusterCell get_played_cell(Driver *driver, int x, int y)
{
    const MusterSource *source = muster_content_get_source(get_frame(driver)->content);

    return muster_tiles_get(muster_value_get_tiles(muster_value_get(muster_source_get_tree(source),
                                                                    "maps.field.layers.0.tiles")),
                            x, y);
}

static void test_the_running_map_can_be_painted(void)
{
    g_autoptr(Driver) driver = open_hunt();
    driver_key("e");
    driver_key("F5");

    click_map(muster_vec2(15.5f, 3.5f));
    driver_click_on("Edit the Running Map");
    click_map(muster_vec2(20.5f, 3.5f));
    DRIVER_WAIT(get_played_cell(driver, 20, 3) == MUSTER_CELL_EMPTY);
    g_assert_cmpuint(get_played_cell(driver, 15, 3), !=, MUSTER_CELL_EMPTY);
    g_assert_cmpint(editor_state_get_play_state(driver->state), ==, EDITOR_PLAYING);
}

static void assert_action_changes_picture(Driver *driver, const char *action)
{
    GtkWidget *canvas = driver_find(NULL, "Map canvas");
    guint before = driver_hash_pixels(canvas);

    gtk_widget_activate_action(GTK_WIDGET(driver->window), action, NULL);
    DRIVER_WAIT(driver_hash_pixels(canvas) != before);
}

static void count_marks(MapCanvas *canvas, MusterDrawing *marks, uint32_t *count)
{
    muster_drawing_get_marks(marks, count);
}

static void test_overlays_draw_without_changing_the_match(void)
{
    g_autoptr(Driver) driver = open_hunt();
    uint32_t count = 0;

    g_signal_connect(driver_find(NULL, "Map canvas"), "decorate", G_CALLBACK(count_marks), &count);
    break_on("hunt");
    play_to_break(driver);
    uint64_t hash = ask_hash(driver);

    /* The agent's ring, and its sensor's circle and name. */
    DRIVER_WAIT(count == 3);
    driver_click_on("Match Overlays");
    driver_click_on("Sensor Radii and Rays");
    DRIVER_WAIT(count == 1);
    driver_click_on("Match Overlays");
    driver_click_on("Actions and States");
    DRIVER_WAIT(count > 1);

    g_assert_cmpuint(ask_hash(driver), ==, hash);
    g_signal_handlers_disconnect_by_data(driver_find(NULL, "Map canvas"), &count);
}

static void test_the_fog_can_be_lifted(void)
{
    g_autoptr(Driver) driver = driver_new("galactic-defense");

    step(driver);
    driver_click_on("Inspect Agents");
    map_canvas_fit(MAP_CANVAS(driver_find(NULL, "Map canvas")));
    DRIVER_WAIT(muster_player_get_screen(editor_state_get_player(driver->state))->marks);
    driver_settle();
    assert_action_changes_picture(driver, "win.lift-fog");
}

static void test_a_saved_moment_passes_and_once_it_fails_opens_at_that_tick(void)
{
    g_autoptr(Driver) driver = open_hunt();
    driver_set(driver, "brains.hunter.facts.hungry", "\"hunger > 7\"");
    break_on("hunt");
    play_to_break(driver);

    driver_click_on("Save This Moment as a Scenario");
    driver_find(NULL, "Add");
    driver_type("hunts");
    driver_key("Return");
    driver_assert_setting(driver, "scenarios.hunts.expect",
                          "[{\"entity\": \"wolf_1\", \"plan\": [\"hunt\"]}]");
    driver_key("<Shift>F5");
    driver_click_on("Run");
    DRIVER_WAIT(driver_lookup(NULL, "Passed"));

    driver_set(driver, ACTIONS ".scavenge.cost", "1");
    driver_click_on("Run");
    DRIVER_WAIT(driver_lookup(NULL, "Failed at tick 60"));
    driver_click(find_in("List of Scenarios", "hunts"));
    DRIVER_WAIT(get_frame(driver) && get_frame(driver)->tick == 60);
    g_assert_true(is_paused(driver));
    driver_click_on("Why");
    find_in("Explanation", "the best plan with it costs 3.0, against 1.0");

    driver_set(driver, ACTIONS ".scavenge.cost", "4");
    driver_key("F5");
    DRIVER_WAIT(g_strcmp0(find_wolf(driver)->activity, "hunt") == 0);
}

static void test_the_profile_times_stages_and_plugins(void)
{
    g_autoptr(Driver) driver = open_hunt();

    driver_click_on("Profile");
    driver_key("F5");
    DRIVER_WAIT(driver_lookup(NULL, "Decide") && driver_lookup(NULL, "Plugin core"));
}

static bool inspects_wolf(Driver *driver)
{
    return muster_entity_equal(editor_state_get_inspected(driver->state),
                               find_wolf(driver)->entity);
}

static void test_stall(void)
{
    const char *sentence = "“wolf” dithers between “a” and “b”, and gets nothing done.";
    g_autoptr(Driver) driver = driver_new_meadow();

    driver_set(driver, "brains.hunter",
               "{\"kind\": \"fsm\", \"states\": {\"a\": {\"transitions\": [{\"to\": \"b\"}]},"
               " \"b\": {\"transitions\": [{\"to\": \"a\"}]}}}");
    editor_window_show_panel(driver->window, "problems");
    driver_key("F5");
    DRIVER_WAIT(editor_state_get_live(driver->state));
    muster_live_set_speed(editor_state_get_live(driver->state), 8);

    driver_click(find_in("List of Problems", sentence));
    DRIVER_WAIT(inspects_wolf(driver));
    find_in("Explanation", "Transitions");

    driver_set(driver, "brains.hunter.states.a.transitions", "[]");
    DRIVER_WAIT(!driver_lookup(driver_find(NULL, "List of Problems"), sentence));
}

static void test_new_entries(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();

    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Add to Goals");
    driver_type("rest");
    driver_key("Return");
    driver_assert_setting(driver, "brains.hunter.goals.rest",
                          "{\"commitment\": 0.25, \"stop_when_met\": true}");

    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Add to Actions");
    driver_type("nap");
    driver_key("Return");
    driver_assert_setting(driver, ACTIONS ".nap",
                          "{\"range\": 1, \"repick_every\": 1, \"timeout\": 60}");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);

    g_test_add_func("/ui/debugger/rewinding-repeats-the-match-unless-a-cost-changes",
                    test_rewinding_repeats_the_match_unless_a_cost_changes);
    g_test_add_func("/ui/debugger/a-clicked-agent-explains-its-decision",
                    test_a_clicked_agent_explains_its_decision);
    g_test_add_func("/ui/debugger/a-long-list-of-facts-says-how-many-are-left-out",
                    test_a_long_list_of_facts_says_how_many_are_left_out);
    g_test_add_func("/ui/debugger/a-fact-is-marked-if-it-changed-since-the-decision-before",
                    test_a_fact_is_marked_if_it_changed_since_the_decision_before);
    g_test_add_func("/ui/debugger/a-state-machine-shows-its-conditions-and-its-last-transition",
                    test_a_state_machine_shows_its_conditions_and_its_last_transition);
    g_test_add_func("/ui/debugger/diagrams-show-what-fired-and-the-plan-of-an-inner-brain",
                    test_diagrams_show_what_fired_and_the_plan_of_an_inner_brain);
    g_test_add_func("/ui/debugger/the-panel-stays-as-it-was-left-through-ticks-and-edits",
                    test_the_panel_stays_as_it_was_left_through_ticks_and_edits);
    g_test_add_func("/ui/debugger/the-track-goes-back-and-forth-and-says-why-each-span-ended",
                    test_the_track_goes_back_and_forth_and_says_why_each_span_ended);
    g_test_add_func("/ui/debugger/the-track-has-a-lane-of-plans-and-zooms",
                    test_the_track_has_a_lane_of_plans_and_zooms);
    g_test_add_func("/ui/debugger/each-branch-has-its-lane-and-says-why-it-stopped",
                    test_each_branch_has_its_lane_and_says_why_it_stopped);
    g_test_add_func("/ui/debugger/scores-are-bars-and-terms-are-folded-at-first",
                    test_scores_are_bars_and_terms_are_folded_at_first);
    g_test_add_func("/ui/debugger/breakpoints-pause-on-a-formula-and-on-a-failed-plan",
                    test_breakpoints_pause_on_a_formula_and_on_a_failed_plan);
    g_test_add_func("/ui/debugger/the-timeline-goes-to-the-mark-of-an-edit",
                    test_the_timeline_goes_to_the_mark_of_an_edit);
    g_test_add_func("/ui/debugger/deleting-the-running-action-brings-another",
                    test_deleting_the_running_action_brings_another);
    g_test_add_func("/ui/debugger/dropped-units-join-the-match-and-not-the-project",
                    test_dropped_units_join_the_match_and_not_the_project);
    g_test_add_func("/ui/debugger/the-running-map-can-be-painted",
                    test_the_running_map_can_be_painted);
    g_test_add_func("/ui/debugger/overlays-draw-without-changing-the-match",
                    test_overlays_draw_without_changing_the_match);
    g_test_add_func("/ui/debugger/the-fog-can-be-lifted", test_the_fog_can_be_lifted);
    g_test_add_func("/ui/debugger/a-saved-moment-passes-and-once-it-fails-opens-at-that-tick",
                    test_a_saved_moment_passes_and_once_it_fails_opens_at_that_tick);
    g_test_add_func("/ui/debugger/the-profile-times-stages-and-plugins",
                    test_the_profile_times_stages_and_plugins);

    g_test_add_func("/debugger/a-stall-is-a-problem-until-it-is-mended-and-a-click-inspects-it",
                    test_stall);
    g_test_add_func("/debugger/new-goals-and-actions-start-with-sensible-values", test_new_entries);
    return driver_run();
}
