/* Plays small games through the player, as a person would. */
#include "runtime/view/sitting.h"

#include <muster/tools/live_debug.h>
#include <muster/vector.h>
#include <string.h>

static void test_round_trip(Sitting *sitting, const void *data)
{
    sit_down(sitting);
    g_assert_true(shows(sitting, "Trial"));
    click(sitting, "Play");
    wait_until(sitting, sitting->screen->frame->tick > 2);

    tap(sitting, "v");
    wait_until(sitting, shows(sitting, "Victory"));
    click(sitting, "Play again");
    g_assert_cmpint(sitting->screen->frame->outcome, ==, MUSTER_OUTCOME_RUNNING);

    tap(sitting, "escape");
    click(sitting, "Main menu");
    g_assert_null(sitting->screen->frame);
    click(sitting, "Quit");
    g_assert_true(sitting->screen->wants_to_quit);
}

static void tilt(Sitting *sitting, uint32_t device, const char *control, float value)
{
    muster_player_handle(sitting->player, &(MusterInput){MUSTER_INPUT_GAMEPAD, control,
                                                         .value = value, .device = device});
    draw(sitting);
}

/* With nothing saved, Continue and Load game are skipped. */
static void test_menu_without_pointer(Sitting *sitting, const void *data)
{
    studio_set(sitting->studio, "project.credits", "Nobody in particular");
    sit_down(sitting);
    tap(sitting, "down");
    tap(sitting, "enter");
    g_assert_true(shows(sitting, "Sound 80%"));

    tilt(sitting, 0, "b", 1);
    tilt(sitting, 0, "dpup", 1);
    tilt(sitting, 0, "lefty", -0.9f);
    tilt(sitting, 0, "lefty", -1);
    tilt(sitting, 0, "a", 1);
    g_assert_true(shows(sitting, "Nobody in particular"));
}

static void hammer(Sitting *sitting, bool has_gamepad)
{
    if (has_gamepad) {
        tilt(sitting, 0, "a", 1);
        tilt(sitting, 0, "a", 0);
    } else {
        tap(sitting, "space");
    }
    muster_player_advance(sitting->player, 0.3);
    draw(sitting);
}

static void test_hammered_key(Sitting *sitting, const void *data)
{
    sit_down(sitting);
    click(sitting, "Play");
    for (int has_gamepad = 0; has_gamepad < 2; has_gamepad++) {
        wait_until(sitting, sitting->screen->frame->tick > 2);
        tap(sitting, "v");
        wait_until(sitting, sitting->screen->frame->outcome == MUSTER_OUTCOME_VICTORY);
        for (int i = 0; i < 8; i++)
            hammer(sitting, has_gamepad);
        g_assert_true(shows(sitting, "Victory"));

        muster_player_advance(sitting->player, 0.5);
        draw(sitting);
        hammer(sitting, has_gamepad);
        g_assert_cmpint(sitting->screen->frame->outcome, ==, MUSTER_OUTCOME_RUNNING);
    }
}

static void test_named_inputs(Sitting *sitting, const void *data)
{
    float place = 0;

    studio_set(sitting->studio, "project.seats",
               "[{'team': 'blue'}, {'team': 'red', 'input': {'lean': {'keys': ['l']}}}]");
    sit_down(sitting);
    click(sitting, "Play");
    place = muster_player_get_camera(sitting->player)->centre.x;

    give(sitting, MUSTER_INPUT_PRESS, "a", muster_vec2(0, 0));
    give(sitting, MUSTER_INPUT_PRESS, "l", muster_vec2(0, 0));
    tilt(sitting, 1, "leftx", 1);
    wait_until(sitting, shows(sitting, "-1"));
    g_assert_cmpfloat(muster_player_get_camera(sitting->player)->centre.x, ==, place);

    give(sitting, MUSTER_INPUT_BLUR, NULL, muster_vec2(0, 0));
    wait_until(sitting, shows(sitting, "0"));

    /* The dead zone is 0.2, so 0.6 is half of the rest. */
    tilt(sitting, 0, "leftx", 0.6f);
    wait_until(sitting, shows(sitting, "0.5"));
}

static void test_camera(Sitting *sitting, const void *data)
{
    const MusterCamera *camera = NULL;

    use_ruleset(sitting);
    sit_down(sitting);
    click(sitting, "Play");
    camera = muster_player_get_camera(sitting->player);
    g_assert_cmpfloat(muster_distance(camera->centre, muster_vec2(30, 40)), <, 0.01f);

    /* It stops when the view's top, 7.5 tiles from its centre, is the map's. */
    give(sitting, MUSTER_INPUT_PRESS, "w", muster_vec2(0, 0));
    wait_until(sitting, camera->centre.y == 7.5f);
    give(sitting, MUSTER_INPUT_RELEASE, "w", muster_vec2(0, 0));

    click_at(sitting, MUSTER_MOUSE_RIGHT, muster_vec2(WIDTH / 2.0f + 64, HEIGHT / 2.0f));
    wait_until(sitting, camera->centre.x == 32);

    /* At this size the HUD is at three quarters, so the minimap's middle is 7 + 38 pixels in. */
    draw(sitting);
    click_at(sitting, MUSTER_MOUSE_LEFT, muster_vec2(44.5f, 44.5f));
    g_assert_cmpfloat(muster_distance(camera->centre, muster_vec2(50, 50)), <, 1);
}

/* The minimap is 75 pixels wide, and starts 7 pixels in. */
static void test_minimap_follows(Sitting *sitting, const void *data)
{
    use_ruleset(sitting);
    studio_set(sitting->studio, "maps.field.layers", "[{'name': 'Ground'}]");
    studio_set(
        sitting->studio, "project.triggers",
        "{'first': {'on': 'start', 'do': [{'use': 'core.set_tile', 'target': 'point(20, 80)', "
        "'radius': 9, 'tile': 'paint:0', 'layer': 'Ground'}]},"
        " 'later': {'when': 'input.win > 0', 'do': [{'use': 'core.set_tile', 'target': "
        "'point(92, 92)', 'radius': 9, 'tile': 'paint:1', 'layer': 'Ground'}]}}");
    sit_down(sitting);
    click(sitting, "Play");
    draw(sitting);

    const MusterValue *first = sitting->screen->frame->changed_map;

    give(sitting, MUSTER_INPUT_PRESS, "v", muster_vec2(0, 0));
    wait_until(sitting, sitting->screen->frame->changed_map != first);
    draw(sitting);

    g_autoptr(MusterPicture) picture = muster_offscreen_read(sitting->studio->offscreen);

    assert_colour(picture_get(picture, 7 + 15, 7 + 60), RED_TILE);
    assert_colour(picture_get(picture, 7 + 69, 7 + 69), GREEN_TILE);
}

static void test_following(Sitting *sitting, const void *data)
{
    studio_set(sitting->studio, "archetypes.pawn.body",
               "{'kind': 'projectile', 'speed': 30, 'lifetime': 600}");
    studio_set(sitting->studio, "project.camera", "{'follow': 'pawn', 'zoom': 20}");
    sit_down(sitting);
    muster_shell_set_paused(muster_player_get_shell(sitting->player), true);
    click(sitting, "Play");
    for (int tick = 0; tick < 40; tick++)
        muster_live_step(muster_shell_get_live(muster_player_get_shell(sitting->player)));

    wait_until(sitting, sitting->screen->frame->tick >= 40 &&
                            muster_distance(muster_player_get_camera(sitting->player)->centre,
                                            sitting->screen->frame->followed->position) < 0.01f);
    g_assert_cmpfloat(muster_player_get_camera(sitting->player)->centre.x, >, 34);
}

static void test_client_half(Sitting *sitting, const void *data)
{
    use_ruleset(sitting);
    sit_down(sitting);
    click(sitting, "Play");
    wait_until(sitting, shows(sitting, "0 clicks"));

    click(sitting, "Recruit");
    tap(sitting, "r");
    click_at(sitting, MUSTER_MOUSE_LEFT, muster_vec2(300, 200));
    wait_until(sitting, sitting->screen->frame->entity_count == 3 && !shows(sitting, "0 clicks"));
    g_assert_true(shows(sitting, "1 clicks"));
}

static void test_saved_games(Sitting *sitting, const void *data)
{
    use_ruleset(sitting);
    sit_down(sitting);
    click(sitting, "Play");
    wait_until(sitting, shows(sitting, "0 clicks"));
    click(sitting, "Recruit");
    click_at(sitting, MUSTER_MOUSE_LEFT, muster_vec2(300, 200));
    wait_until(sitting, sitting->screen->frame->entity_count == 2 && shows(sitting, "1 clicks"));
    tap(sitting, "escape");
    click(sitting, "Save game");
    click(sitting, "Slot 2");

    sit_down(sitting);
    click(sitting, "Continue");
    g_assert_cmpuint(sitting->screen->frame->entity_count, ==, 2);
    wait_until(sitting, shows(sitting, "1 clicks"));

    studio_write(sitting->studio, "person/1.save", "spoilt");
    tap(sitting, "escape");
    click(sitting, "Load game");
    click(sitting, "Slot 1");
    g_assert_true(shows(sitting, "*1.save is damaged*"));
    click(sitting, "Back");
    click(sitting, "Resume");
    g_assert_cmpuint(sitting->screen->frame->entity_count, ==, 2);
}

static void test_story(Sitting *sitting, const void *data)
{
    Studio *studio = sitting->studio;

    studio_set(studio, "maps.hills", "{'width': 9, 'height': 9, 'description': 'Climb them.'}");
    studio_set(studio, "project.triggers.won.do", "[{'use': 'core.next_map', 'map': 'hills'}]");
    studio_set(studio, "project.menu.modes",
               "[{'label': 'Broken', 'set': ['project.tick_rat=1']},"
               " {'label': 'Story', 'briefings': true, 'set': ['project.tick_rate=120']}]");
    sit_down(sitting);
    click(sitting, "Play");
    click(sitting, "Broken");
    g_assert_true(shows(sitting, "project.menu.modes.0.set.0: *tick_rate*"));
    click(sitting, "Back");

    click(sitting, "Play");
    click(sitting, "Story");
    g_assert_true(shows(sitting, "Cross it."));
    g_assert_cmpuint(sitting->screen->frame->tick, ==, 0);
    click(sitting, "Begin");
    tap(sitting, "v");
    wait_until(sitting, shows(sitting, "Victory"));
    click(sitting, "Continue");
    g_assert_true(shows(sitting, "Climb them."));

    sit_down(sitting);
    click(sitting, "Continue");
    g_assert_true(shows(sitting, "Climb them."));
    g_assert_cmpuint(sitting->screen->frame->tick_rate, ==, 120);
}

static void test_options(Sitting *sitting, const void *data)
{
    use_ruleset(sitting);
    studio_write(sitting->studio, "po/es.po",
                 "msgid ''\r\nmsgstr 'Language-Team: Español <>\\n'\r\n\r\n"
                 "#: somewhere\r\nmsgid 'Recruit'\r\nmsgstr ''\r\n'Re'\r\n'clutar'\r\n\r\n"
                 "#, fuzzy\r\nmsgid 'Lean'\r\nmsgstr 'Magro'\r\n");
    sit_down(sitting);
    click(sitting, "Options");
    click(sitting, "−");
    click(sitting, "Language: as the system");
    click(sitting, "Language: original");

    sit_down(sitting);
    click(sitting, "Opciones");
    g_assert_true(shows(sitting, "Sonido 70%"));
    click(sitting, "Volver");
    click(sitting, "Jugar");
    wait_until(sitting, shows(sitting, "Reclutar"));
    g_assert_true(shows(sitting, "Lean"));
    tap(sitting, "escape");
    click(sitting, "Opciones");
    g_assert_true(shows(sitting, "Idioma: Español"));
}

/* The tests run in the C locale. The file has mistakes where printf would take a number. */
static void test_menu_texts(Sitting *sitting, const void *data)
{
    studio_write(sitting->studio, "po/eo.po",
                 "msgctxt 'theatre'\nmsgid 'Play'\nmsgstr 'Teatraĵo'\n\n"
                 "#, fuzzy\n#~ msgid 'Old'\n#~ msgstr 'Malnova'\n\n"
                 "msgid 'Play'\nmsgstr 'Ludi'\n\nmsgid 'Save game'\nmsgstr 'Konservi'\n\n"
                 "msgid 'Slot %u'\nmsgstr 'Loko %s %n'\n");
    studio_write(sitting->studio, "person/options.ini", "[Options]\nlanguage=eo\n");
    sit_down(sitting);
    click(sitting, "Ludi");
    tap(sitting, "escape");
    g_assert_true(shows(sitting, "Paused"));
    click(sitting, "Konservi");
    g_assert_true(shows(sitting, "Loko 2 %n"));
}

static void test_texts(Sitting *sitting, const void *data)
{
    studio_set(sitting->studio, "project.triggers.won.do",
               "[{'use': 'core.text', 'text': 'Not <yet>', 'seconds': 0.1}]");
    sit_down(sitting);
    muster_shell_set_paused(muster_player_get_shell(sitting->player), true);
    click(sitting, "Play");
    give(sitting, MUSTER_INPUT_PRESS, "v", muster_vec2(0, 0));
    advance(sitting);
    muster_live_step(muster_shell_get_live(muster_player_get_shell(sitting->player)));
    wait_until(sitting, shows(sitting, "Not <yet>"));

    muster_shell_set_paused(muster_player_get_shell(sitting->player), false);
    wait_until(sitting, !shows(sitting, "Not <yet>"));
}

static const MusterMark *find_speech(const Sitting *sitting)
{
    uint32_t count = 0;
    const MusterMark *marks = muster_drawing_get_marks(sitting->screen->speech, &count);

    return count > 0 ? marks : NULL;
}

static void test_last_words(Sitting *sitting, const void *data)
{
    studio_set(sitting->studio, "project.triggers", "{}");
    studio_set(sitting->studio, "archetypes.pawn.triggers",
               "{'end': {'when': 'input.win > 0', 'do': [{'use': 'core.destroy'}]},"
               " 'greet': {'on': 'spawn', 'do': [{'use': 'core.text', 'text': 'Farewell',"
               "   'overhead': true, 'seconds': 600}]}}");
    sit_down(sitting);
    click(sitting, "Play");
    wait_until(sitting, find_speech(sitting));
    g_assert_false(muster_entity_is_none(find_speech(sitting)->follows));

    give(sitting, MUSTER_INPUT_PRESS, "v", muster_vec2(0, 0));
    wait_until(sitting, sitting->screen->frame->entity_count == 0);

    const MusterMark *words = find_speech(sitting);

    g_assert_cmpstr(words->text, ==, "Farewell");
    g_assert_true(muster_entity_is_none(words->follows));
    g_assert_cmpfloat(muster_distance(words->at, muster_vec2(30, 39)), <, 0.3f);
    g_assert_cmpfloat(words->radius, >, 0);
}

static void test_no_seats(Sitting *sitting, const void *data)
{
    studio_set(sitting->studio, "project.seats", "[]");
    use_ruleset(sitting);
    sit_down(sitting);
    click(sitting, "Play");
    wait_until(sitting, shows(sitting, "0 clicks"));

    g_assert_false(shows(sitting, "No team"));
    g_assert_cmpstr(muster_content_get_name(sitting->screen->content, MUSTER_REFERS_TEAM,
                                            sitting->screen->team),
                    ==, "blue");
}

static void test_rewound_keys(Sitting *sitting, const void *data)
{
    sit_down(sitting);
    click(sitting, "Play");

    MusterLive *live = muster_shell_get_live(muster_player_get_shell(sitting->player));

    muster_live_keep_timeline(live, 1 << 24);
    give(sitting, MUSTER_INPUT_PRESS, "d", muster_vec2(0, 0));
    wait_until(sitting, shows(sitting, "1"));

    uint32_t held_at = sitting->screen->frame->tick;

    give(sitting, MUSTER_INPUT_RELEASE, "d", muster_vec2(0, 0));
    wait_until(sitting, shows(sitting, "0"));
    muster_live_seek(live, held_at);
    wait_until(sitting, shows(sitting, "1"));

    muster_live_set_paused(live, false);
    wait_until(sitting, sitting->screen->frame->tick > held_at);
    g_assert_true(shows(sitting, "0"));
}

int main(int argc, char **argv)
{
    sitting_init(&argc, &argv);
    sitting_add("/player/a-game-goes-from-the-menu-to-victory-and-back", test_round_trip);
    sitting_add("/player/menus-work-by-keyboard-and-gamepad", test_menu_without_pointer);
    sitting_add("/player/a-key-that-is-being-hammered-leaves-the-end-page-open", test_hammered_key);
    sitting_add("/player/each-seat-has-its-own-keys-and-gamepad", test_named_inputs);
    sitting_add("/player/keys-the-client-and-the-minimap-move-the-camera", test_camera);
    sitting_add("/player/the-minimap-follows-changed-tiles", test_minimap_follows);
    sitting_add("/player/the-camera-follows-its-entity", test_following);
    sitting_add("/player/the-client-half-gets-what-the-hud-does-not-take", test_client_half);
    sitting_add("/player/a-saved-game-keeps-the-world-and-the-client", test_saved_games);
    sitting_add("/player/a-story-briefs-each-map-and-continues-where-it-was", test_story);
    sitting_add("/player/options-are-kept-and-translate-the-project", test_options);
    sitting_add("/player/a-games-own-file-translates-the-menus", test_menu_texts);
    sitting_add("/player/a-triggers-text-shows-for-its-time", test_texts);
    sitting_add("/player/overhead-text-outlives-its-entity", test_last_words);
    sitting_add("/player/without-seats-the-person-plays-the-first-team", test_no_seats);
    sitting_add("/player/a-key-that-was-held-in-the-past-is-not-held-on-resuming",
                test_rewound_keys);
    return g_test_run();
}
