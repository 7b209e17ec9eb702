/* The editor during a match that is too heavy for the machine. */
#include "ui/driver.h"

#include <stdatomic.h>

/* It stands for a tick that takes as long as the test likes. */
typedef struct Stall {
    atomic_bool has_begun;
    atomic_bool may_end;
} Stall;

static void stall_match(MusterMatch *match, void *data)
{
    Stall *stall = data;

    atomic_store(&stall->has_begun, true);
    while (!atomic_load(&stall->may_end))
        g_usleep(1000);
}

static uint32_t count_entities(Driver *driver)
{
    const MusterFrame *frame = editor_state_get_frame(driver->state);

    return frame ? frame->entity_count : 0;
}

static void test_interface_does_not_wait(void)
{
    static Stall stall;
    g_autoptr(Driver) driver = driver_new("galactic-defense");

    editor_state_set_map(driver->state, "siege-100k");
    driver_key("F5");
    DRIVER_WAIT(count_entities(driver) > 90000);
    muster_live_ask(editor_state_get_live(driver->state), stall_match, &stall, NULL);
    DRIVER_WAIT(atomic_load(&stall.has_begun));

    GtkWidget *canvas = driver_find(NULL, "Map canvas");
    guint close_up = driver_hash_pixels(canvas);

    driver_key("<Control>slash");
    DRIVER_WAIT(driver_hash_pixels(canvas) != close_up);
    driver_key("<Alt>2");
    g_assert_cmpint(editor_state_get_workspace(driver->state), ==, EDITOR_WORKSPACE_UNITS);
    driver_click_on("Pause");
    g_assert_cmpint(editor_state_get_play_state(driver->state), ==, EDITOR_PAUSED);

    atomic_store(&stall.may_end, true);
    driver_click_on("Stop");
    g_assert_null(editor_state_get_player(driver->state));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/horde/the-interface-never-waits-for-a-tick", test_interface_does_not_wait);
    return driver_run();
}
