/* Moving a game's keys under Options, and what they are called. */
#include "runtime/view/sitting.h"

#include <muster/vector.h>

static MusterShell *get_shell(Sitting *sitting)
{
    return muster_player_get_shell(sitting->player);
}

static void open_keys(Sitting *sitting)
{
    click(sitting, "Options");
    click(sitting, "Keys");
}

static void close_keys(Sitting *sitting)
{
    click(sitting, "Back");
    click(sitting, "Back");
}

static void move_key(Sitting *sitting, const char *label, const char *pressed)
{
    click(sitting, label);
    g_assert_true(shows(sitting, "Press the new key*"));
    tap(sitting, pressed);
}

static void expect_lean(Sitting *sitting, const char *key, const char *lean)
{
    give(sitting, MUSTER_INPUT_PRESS, key, muster_vec2(300, 300));
    wait_until(sitting, shows(sitting, lean));
    give(sitting, MUSTER_INPUT_RELEASE, key, muster_vec2(300, 300));
    wait_until(sitting, shows(sitting, "0"));
}

static void test_inputs(Sitting *sitting, const void *data)
{
    sit_down(sitting);
    open_keys(sitting);
    g_assert_true(shows(sitting, "Lean −"));
    move_key(sitting, "D", "enter");
    move_key(sitting, "A", MUSTER_MOUSE_RIGHT);
    move_key(sitting, "V", "escape");
    g_assert_true(shows(sitting, "V"));

    sit_down(sitting);
    click(sitting, "Play");
    give(sitting, MUSTER_INPUT_PRESS, "d", muster_vec2(0, 0));
    expect_lean(sitting, MUSTER_MOUSE_RIGHT, "-1");
    expect_lean(sitting, "enter", "1");
}

static void test_taken_key(Sitting *sitting, const void *data)
{
    sit_down(sitting);
    open_keys(sitting);
    move_key(sitting, "D", "a");
    g_assert_true(shows(sitting, "“Lean −” has moved to D"));
    close_keys(sitting);
    click(sitting, "Play");
    expect_lean(sitting, "a", "1");
    expect_lean(sitting, "d", "-1");

    tap(sitting, "escape");
    open_keys(sitting);
    click(sitting, "Reset the keys");
    sit_down(sitting);
    click(sitting, "Play");
    expect_lean(sitting, "a", "-1");
}

static void test_camera_and_buttons(Sitting *sitting, const void *data)
{
    use_ruleset(sitting);
    sit_down(sitting);
    click(sitting, "Play");
    wait_until(sitting, shows(sitting, "Recruit"));
    tap(sitting, "escape");
    open_keys(sitting);
    move_key(sitting, "W", "i");
    click(sitting, "›");
    move_key(sitting, "R", MUSTER_MOUSE_LEFT);
    move_key(sitting, "R", "f3");
    close_keys(sitting);
    click(sitting, "Resume");

    tap(sitting, "r");
    tap(sitting, "f3");
    give(sitting, MUSTER_INPUT_PRESS, "i", muster_vec2(0, 0));
    wait_until(sitting, muster_player_get_camera(sitting->player)->centre.y == 7.5f);
    click_at(sitting, MUSTER_MOUSE_LEFT, muster_vec2(300, 200));
    wait_until(sitting, shows(sitting, "1 clicks") && sitting->screen->frame->entity_count > 1);
    g_assert_cmpuint(sitting->screen->frame->entity_count, ==, 2);
}

/* A project may also name a key by a character that only the person's layout has. */
static void test_legends(Sitting *sitting, const void *data)
{
    studio_set(sitting->studio, "project.input.lean.keys", "['ж']");
    studio_set(sitting->studio, "project.hud.1", "{'text': '{key:a}, {key:space} or {key:'}");
    sit_down(sitting);
    muster_shell_set_key_legend(get_shell(sitting), "a", "ф");
    muster_shell_set_key_legend(get_shell(sitting), ";", "ж");
    click(sitting, "Play");
    wait_until(sitting, shows(sitting, "Ф, Space or {key:"));
    expect_lean(sitting, ";", "1");

    tap(sitting, "escape");
    open_keys(sitting);
    move_key(sitting, "Ф", "left");
    move_key(sitting, "Ж", "k");
    close_keys(sitting);
    click(sitting, "Resume");
    wait_until(sitting, shows(sitting, "←, Space or {key:"));
    expect_lean(sitting, "k", "1");
}

int main(int argc, char **argv)
{
    sitting_init(&argc, &argv);
    sitting_add("/keys/an-input-moves-to-another-key-and-stays-there", test_inputs);
    sitting_add("/keys/a-key-that-is-taken-changes-places-until-a-reset", test_taken_key);
    sitting_add("/keys/the-camera-and-a-rulesets-buttons-move-too", test_camera_and_buttons);
    sitting_add("/keys/texts-name-keys-as-the-layout-does", test_legends);
    return g_test_run();
}
