#include "ui/driver.h"

#include "editor/canvas/canvas.h"
#include "project/edit.h"
#include "project/problems.h"

#include <stdatomic.h>

#define ACTIONS "brains.hunter.actions"

static GtkWidget *find_in(const char *panel, const char *name)
{
    return driver_find(driver_find(NULL, panel), name);
}

static void set(Driver *driver, const char *path, const char *json)
{
    g_autoptr(MusterValue) value = parse_json(json);
    g_assert_true(muster_project_set(driver->project, path, value));
}

/* The wolf gets hungry after a second, and then hunts for 2 + 1 rather than scavenge for 5. */
static Driver *open_hunt(void)
{
    Driver *driver = driver_new_meadow();

    set(driver, "project.plugins", "[\"core\"]");
    set(driver, "brains.hunter.facts.hungry", "\"time > 1\"");
    set(driver, ACTIONS,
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

static void break_on(const char *action)
{
    driver_retype(driver_find(NULL, "New Breakpoint"), action);
    driver_key("Return");
}

static void play_to_break(Driver *driver)
{
    driver_key("F5");
    DRIVER_WAIT(editor_state_get_play_state(driver->state) == EDITOR_PAUSED &&
                find_wolf(driver)->activity);
}

static void rewind_to_start(Driver *driver)
{
    GtkWidget *slider = driver_find(NULL, "Tick");

    DRIVER_WAIT(gtk_range_get_value(GTK_RANGE(slider)) == get_frame(driver)->tick);
    driver_drag(slider, GRAPHENE_POINT_INIT(100, 5), GRAPHENE_POINT_INIT(-20, 5),
                GDK_BUTTON_PRIMARY);
    DRIVER_WAIT(get_frame(driver)->tick == 0);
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

static void test_a_clicked_agent_explains_its_decision(void)
{
    g_autoptr(Driver) driver = open_hunt();
    MapCanvas *canvas = MAP_CANVAS(driver_find(NULL, "Map canvas"));

    driver_key("F5");
    DRIVER_WAIT(find_wolf(driver)->activity);
    driver_key("F6");

    map_canvas_centre_on(canvas, find_wolf(driver)->position);
    driver_click(GTK_WIDGET(canvas));
    find_in("Explanation", "scavenge");
    find_in("Explanation", "3");

    driver_click_on("Terms");
    find_in("Explanation", "speed / 1.5");

    driver_click_on("Edit What It Is Doing");
    g_assert_cmpstr(editor_state_get_selection(driver->state)[0], ==, ACTIONS ".hunt");
    find_in("Inspector", "Cost");
}

static void test_the_profile_times_a_running_match(void)
{
    g_autoptr(Driver) driver = open_hunt();

    driver_click_on("Profile");
    driver_key("F5");
    DRIVER_WAIT(driver_lookup(NULL, "Whole tick"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);

    g_test_add_func("/ui/debugger/rewinding-repeats-the-match-unless-a-cost-changes",
                    test_rewinding_repeats_the_match_unless_a_cost_changes);
    g_test_add_func("/ui/debugger/a-clicked-agent-explains-its-decision",
                    test_a_clicked_agent_explains_its_decision);
    g_test_add_func("/ui/debugger/the-profile-times-a-running-match",
                    test_the_profile_times_a_running_match);

    return driver_run();
}
