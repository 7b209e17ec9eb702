/* RedCell: the rules of the arena plugin, and the rivals. */
#include "games/sample.h"
#include "support/allocations.h"

#include <muster/vector.h>

#define REDCELL "../data/projects/redcell"

enum {
    SECOND = 60,
    LONGEST_MATCH = 300 * SECOND
};

/* The arena with no cells, power-ups or computers but these entities, and nothing drifting. */
static Game *stage(const char *entities)
{
    Game *game = sample_load(REDCELL);
    g_autofree char *placed = g_strdup_printf("maps.arena.entities={%s}", entities);

    game_set(game, "project.ruleset.cells=0");
    game_set(game, "project.ruleset.countdown=0");
    game_set(game, "project.ruleset.most_power_ups=0");
    game_set(game, "project.seats.1.player=person");
    game_set(game, "archetypes.cell.body.speed=0");
    game_set(game, placed);
    return game;
}

#define PIECE(name, archetype, team, x, y)                                                         \
    "'" name "': {'name': '" name "', 'archetype': '" archetype "', 'team': '" team                \
    "', 'at': [" #x ", " #y "]}"
#define NEUTRAL(name, archetype, x, y)                                                             \
    "'" name "': {'name': '" name "', 'archetype': '" archetype "', 'at': [" #x ", " #y "]}"
#define BLUE PIECE("one", "pilot", "blue", 10, 10)
#define AMBER PIECE("two", "pilot", "amber", 18, 10)

static void start(Game *game)
{
    game_start(game, &(MusterMatchOptions){.threads = 1});
}

static void hold(Game *game, uint32_t seat, const char *input, float value)
{
    muster_match_send(game->match, &(MusterCommand){sizeof(MusterCommand), .seat = seat,
                                                    .name = MUSTER_COMMAND_INPUT, .subject = input,
                                                    .value = value});
}

static void test_a_cell_is_taken_by_a_touch_and_then_kept(void)
{
    g_autoptr(Game) game =
        stage(BLUE "," AMBER "," NEUTRAL("near", "cell", 12, 10) "," NEUTRAL("far", "cell", 30, 4));

    start(game);
    hold(game, 0, "across", 1);
    g_assert_true(game_step_until(game, "one", "own_cells() == 1", SECOND));

    hold(game, 0, "across", -1);
    hold(game, 1, "across", -1);
    g_assert_true(game_step_until(game, "two", "self.x < 11", 3 * SECOND));
    g_assert_cmpfloat(game_ask(game, "two", "own_cells()"), ==, 0);
    g_assert_cmpfloat(game_ask(game, NULL, "fighting()"), ==, 0);
}

static void test_a_pilot_reaches_top_speed_and_stops(void)
{
    g_autoptr(Game) game = stage(BLUE);

    start(game);
    hold(game, 0, "across", 1);
    game_step(game, 2 * SECOND);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "one", "speed_of(self)"), 6, 0.05);

    hold(game, 0, "across", 0);
    g_assert_true(game_step_until(game, "one", "speed_of(self) < 0.1", SECOND));
}

static void test_shots_hurt_only_in_the_fight(void)
{
    g_autoptr(Game) calm = stage(BLUE "," AMBER "," NEUTRAL("far", "cell", 30, 4));
    g_autoptr(Game) fight = stage(BLUE "," AMBER);

    start(calm);
    hold(calm, 0, "fire", 1);
    g_assert_false(game_step_until(calm, NULL, "not exists(two)", 2 * SECOND));

    start(fight);
    hold(fight, 0, "fire", 1);
    game_step(fight, 2 * SECOND);
    g_assert_cmpint(muster_match_get_outcome(fight->match), ==, MUSTER_OUTCOME_VICTORY);
}

static void test_the_last_two_falling_on_one_tick_is_a_draw(void)
{
    g_autoptr(Game) game = stage(BLUE "," AMBER "," PIECE("a", "shot", "amber", 6, 10) "," PIECE(
        "b", "shot", "blue", 14, 10));

    start(game);
    game_step(game, SECOND);
    g_assert_cmpint(muster_match_get_outcome(game->match), ==, MUSTER_OUTCOME_DRAW);
}

/* Blue starts on the power-up, and uses it after a second. */
static Game *use_power_up(const char *entities, const char *held)
{
    Game *game = stage(entities);

    start(game);
    game_step(game, SECOND);
    g_assert_cmpfloat(game_ask(game, "one", held), ==, 1);
    g_assert_cmpfloat(game_ask(game, "one", "count(power_up) + haste + shield + spread"), ==, 0);

    hold(game, 0, "power", 1);
    game_step(game, 2);
    g_assert_cmpfloat(game_ask(game, "one", held), ==, 0);
    return game;
}

static void test_speed_lasts_its_seconds(void)
{
    g_autoptr(Game) game =
        use_power_up(BLUE "," NEUTRAL("prize", "speed_power", 10.5, 10), "has_speed");

    hold(game, 0, "across", 1);
    game_step(game, 2 * SECOND);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "one", "speed_of(self)"), 6 * 1.4, 0.05);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "one", "haste"), 6 - 2, 0.05);
    game_step(game, 5 * SECOND);
    g_assert_cmpfloat(game_ask(game, "one", "haste"), ==, 0);
}

static void test_a_shield_stops_shots_until_it_wears_off(void)
{
    g_autoptr(Game) game = use_power_up(BLUE "," PIECE("two", "pilot", "amber", 4, 10) "," NEUTRAL(
                                            "prize", "shield_power", 10.5, 10),
                                        "has_shield");

    hold(game, 1, "fire", 1);
    g_assert_false(game_step_until(game, NULL, "not exists(one)", 4 * SECOND - 5));
    g_assert_true(game_step_until(game, NULL, "not exists(one)", SECOND));
}

static void test_spread_fires_three_at_once(void)
{
    g_autoptr(Game) game =
        use_power_up(BLUE "," NEUTRAL("prize", "spread_power", 10.5, 10), "has_spread");

    hold(game, 0, "fire", 1);
    game_step(game, 5);
    g_assert_cmpfloat(game_ask(game, NULL, "count(shot)"), ==, 3);
}

static void test_four_seats_play_until_one_is_left(void)
{
    g_autoptr(Game) game = sample_load(REDCELL);

    game_set(game, "project.seats.2={'team': 'green', 'player': 'ai'}");
    game_set(game, "project.seats.3={'team': 'violet', 'player': 'ai'}");
    g_assert_cmpint(sample_play(game, 1, LONGEST_MATCH), !=, MUSTER_OUTCOME_RUNNING);
    g_assert_cmpuint(game_count(game, "peak.rival_normal"), ==, 3);
    g_assert_cmpfloat(game_ask(game, NULL, "count(fighter)"), <=, 1);
}

static void test_nothing_moves_or_fires_during_the_countdown(void)
{
    g_autoptr(Game) game = sample_load(REDCELL);

    start(game);
    hold(game, 0, "across", 1);
    hold(game, 0, "fire", 1);

    g_autoptr(MusterFrame) first = muster_match_dup_frame(game->match);
    game_step(game, 3 * SECOND);
    g_autoptr(MusterFrame) last = muster_match_dup_frame(game->match);

    g_assert_cmpuint(last->entity_count, ==, 15 + 2);
    for (uint32_t i = 0; i < last->entity_count; i++) {
        for (uint32_t j = 0; j < first->entity_count; j++) {
            if (muster_entity_equal(first->entities[j].entity, last->entities[i].entity))
                g_assert_cmpfloat(
                    muster_distance(first->entities[j].position, last->entities[i].position), ==,
                    0);
        }
    }
    g_assert_true(game_step_until(game, NULL, "count(shot) > 0", 3));
}

/* The sum of the distances from a fighter to every cell, and their least. */
static MusterVec2 measure_prospects(const MusterFrame *frame, MusterVec2 from)
{
    uint32_t cell = muster_content_find_name(frame->content, MUSTER_REFERS_ARCHETYPE, "cell");
    MusterVec2 prospects = {0, INFINITY};

    for (uint32_t i = 0; i < frame->entity_count; i++) {
        float distance = muster_distance(from, frame->entities[i].position);

        if (frame->entities[i].archetype == cell)
            prospects = muster_vec2(prospects.x + distance, muster_min(prospects.y, distance));
    }
    return prospects;
}

static void test_the_cells_lie_alike_for_every_corner(void)
{
    for (unsigned count = 1; count <= 16; count++) {
        g_autoptr(Game) game = sample_load(REDCELL);
        g_autofree char *cells = g_strdup_printf("project.ruleset.cells=%u", count);
        MusterVec2 first = {0};

        game_set(game, cells);
        game_set(game, "project.seats.2={'team': 'green', 'player': 'ai'}");
        game_set(game, "project.seats.3={'team': 'violet', 'player': 'ai'}");
        game_start(game, &(MusterMatchOptions){.seed = count, .threads = 1});

        g_autoptr(MusterFrame) frame = muster_match_dup_frame(game->match);

        g_assert_cmpuint(frame->entity_count, ==, count + 4);
        for (uint32_t i = 0; i < frame->entity_count; i++) {
            if (frame->entities[i].team == MUSTER_NONE)
                continue;

            MusterVec2 own = measure_prospects(frame, frame->entities[i].position);

            first = first.x > 0 ? first : own;
            g_assert_cmpfloat(muster_distance(own, first), <, 0.01f);
        }
    }
}

static void test_a_rival_dodges_before_the_fight_too(void)
{
    g_autoptr(Game) game = stage(PIECE("one", "rival_normal", "blue", 6, 10) "," PIECE(
        "two", "pilot", "amber", 20, 10) "," NEUTRAL("far", "cell", 33, 10));

    game_set(game, "maps.arena.entities.two.facing=180");
    game_set(game, "brains.rival.always=[]");
    start(game);
    hold(game, 1, "fire", 1);
    g_assert_true(game_step_until(game, "one", "abs(self.y - 10) > 0.5", SECOND));
    g_assert_cmpfloat(game_ask(game, NULL, "fighting()"), ==, 0);
}

static MusterOutcome duel(const char *blue, const char *amber, uint64_t seed, Game **played)
{
    g_autoptr(Game) game = sample_load(REDCELL);
    g_autofree char *first = g_strconcat("project.teams.blue.arena.computer=", blue, NULL);
    g_autofree char *second = g_strconcat("project.teams.amber.arena.computer=", amber, NULL);

    game_set(game, first);
    game_set(game, second);

    MusterOutcome outcome = sample_play(game, seed, LONGEST_MATCH);

    g_assert_cmpint(outcome, !=, MUSTER_OUTCOME_RUNNING);
    if (played)
        *played = g_steal_pointer(&game);
    return outcome;
}

/* The manual's rates come from 200 matches. This is the first 20 of them. */
static void assert_mostly_beats(const char *stronger, const char *weaker)
{
    unsigned wins = 0;

    for (uint64_t seed = 1; seed <= 10; seed++) {
        wins += duel(stronger, weaker, seed, NULL) == MUSTER_OUTCOME_VICTORY;
        wins += duel(weaker, stronger, seed, NULL) == MUSTER_OUTCOME_DEFEAT;
    }
    g_assert_cmpuint(wins, >=, 12);
}

static void test_each_difficulty_beats_the_one_below(void)
{
    assert_mostly_beats("tactician", "rival_hard");
    assert_mostly_beats("rival_hard", "rival_normal");
    assert_mostly_beats("rival_normal", "rival_easy");
}

static void test_two_slow_rivals_do_not_circle_for_ever(void)
{
    for (uint64_t seed = 1; seed <= 6; seed++)
        g_assert_cmpint(duel("rival_easy", "rival_easy", seed, NULL), !=, MUSTER_OUTCOME_RUNNING);
}

static void test_the_tactician_fetches_and_uses_power_ups(void)
{
    static const char *const actions[] = {"actions.fetch_power_up", "actions.use_power_up",
                                          "actions.press_advantage"};
    uint32_t counts[G_N_ELEMENTS(actions)] = {0};

    for (uint64_t seed = 1; seed <= 6; seed++) {
        g_autoptr(Game) game = NULL;

        duel("tactician", "rival_hard", seed, &game);
        for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
            counts[i] += game_count(game, actions[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        g_assert_cmpuint(counts[i], >, 0);
}

static void assert_sensors_are_delayed(const MusterValue *documents)
{
    for (size_t i = 0; i < muster_value_get_count(documents); i++) {
        const MusterValue *sensors =
            muster_value_get(muster_value_get_item(documents, i), "sensors");

        for (size_t j = 0; j < muster_value_get_count(sensors); j++) {
            const MusterValue *delay = muster_value_get(muster_value_get_item(sensors, j), "delay");

            g_assert_cmpstr(muster_value_get_string(delay, NULL), ==, "reaction");
        }
    }
}

static void test_no_rival_is_quicker_than_a_person(void)
{
    static const char *const rivals[] = {"easy", "normal", "hard", "planner"};
    g_autoptr(Game) game = stage(BLUE "," PIECE("easy", "rival_easy", "amber", 5, 5) "," PIECE(
        "normal", "rival_normal", "amber", 8, 5) "," PIECE("hard", "rival_hard", "amber", 11,
                                                           5) "," PIECE("planner", "tactician",
                                                                        "amber", 14, 5));
    const MusterValue *project = muster_source_get_merged(game->source);

    start(game);
    for (size_t i = 0; i < G_N_ELEMENTS(rivals); i++) {
        g_assert_cmpfloat(game_ask(game, rivals[i], "speed == one.speed and reload == one.reload"),
                          ==, 1);
        g_assert_cmpfloat(game_ask(game, rivals[i], "reaction"), >=, 0.2f);
    }
    assert_sensors_are_delayed(muster_value_get(project, "brains"));
    assert_sensors_are_delayed(muster_value_get(project, "steering"));
}

/* The opponent stands to the east, and then is found to the south. A rival that knew where it is
 * now would turn at once. */
static void test_a_rival_steers_by_what_it_saw(void)
{
    g_autoptr(Game) game =
        stage(PIECE("one", "rival_easy", "blue", 6, 6) "," PIECE("two", "pilot", "amber", 30, 6));

    game_set(game, "brains.rival.always=[]");
    start(game);
    game_step(game, SECOND);
    hold(game, 1, "down", 1);
    game_step(game, (uint32_t)(0.35 * SECOND));
    g_assert_cmpfloat(game_ask(game, "two", "self.y"), >, 6.5);
    g_assert_cmpfloat(game_ask(game, "one", "self.y"), ==, 6);
    g_assert_true(game_step_until(game, "one", "self.y > 6.2", SECOND));
}

static void test_a_thousand_shots_allocate_nothing(void)
{
    g_autoptr(Game) game = stage(BLUE "," AMBER "," NEUTRAL("far", "cell", 30, 4));
    unsigned shots = 0;

    game_set(game, "archetypes.fighter.stats.reload=0.05");
    start(game);
    hold(game, 0, "fire", 1);
    hold(game, 1, "fire", 1);
    game_step(game, 3 * SECOND);

    size_t when_warm = allocations_count();

    for (unsigned tick = 0; tick < 30 * SECOND; tick++) {
        uint32_t count = 0;

        muster_match_step(game->match);

        const MusterEvent *events = muster_match_get_events(game->match, &count);

        for (uint32_t i = 0; i < count; i++)
            shots += events[i].kind == MUSTER_EVENT_VISUAL && g_str_equal(events[i].name, "spit");
    }
    g_assert_cmpuint(allocations_count(), ==, when_warm);
    g_assert_cmpuint(shots, >=, 1000);
}

static void test_scenarios_catch_a_spoilt_design(void)
{
    static const char *const cases[][2] = {
        {"archetypes.rival.stats.look_ahead=0", "pursuit-leads-target"},
        {"steering.rival.behaviours.walls.weight=0", "keeps-off-walls"},
        {"steering.rival.behaviours.dodge.weight=0", "dodges-a-shot"},
        {"brains.rival.always.1.when=cell_ahead or opponent_ahead", "fires-on-sight"},
        {"brains.rival.any.0.when=fighting() and time > 1.1", "switches-to-fight"},
        {"project.ruleset.revive_after=5", "revives-at-own-cell"},
        {"brains.tactician.actions.fetch_power_up.cost=50", "fetches-a-power-up"},
        {"brains.tactician.goals.survive.priority=0", "backs-off-from-a-shield"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        sample_assert_scenario_notices(REDCELL, cases[i][0], cases[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/redcell/has_no_warning", REDCELL, sample_has_no_warning);
    g_test_add_data_func("/redcell/scenarios_pass", REDCELL, sample_scenarios_pass);
    ADD_TEST("redcell", a_cell_is_taken_by_a_touch_and_then_kept);
    ADD_TEST("redcell", a_pilot_reaches_top_speed_and_stops);
    ADD_TEST("redcell", shots_hurt_only_in_the_fight);
    ADD_TEST("redcell", the_last_two_falling_on_one_tick_is_a_draw);
    ADD_TEST("redcell", speed_lasts_its_seconds);
    ADD_TEST("redcell", a_shield_stops_shots_until_it_wears_off);
    ADD_TEST("redcell", spread_fires_three_at_once);
    ADD_TEST("redcell", four_seats_play_until_one_is_left);
    ADD_TEST("redcell", nothing_moves_or_fires_during_the_countdown);
    ADD_TEST("redcell", the_cells_lie_alike_for_every_corner);
    ADD_TEST("redcell", a_rival_dodges_before_the_fight_too);
    ADD_TEST("redcell", each_difficulty_beats_the_one_below);
    ADD_TEST("redcell", two_slow_rivals_do_not_circle_for_ever);
    ADD_TEST("redcell", the_tactician_fetches_and_uses_power_ups);
    ADD_TEST("redcell", no_rival_is_quicker_than_a_person);
    ADD_TEST("redcell", a_rival_steers_by_what_it_saw);
    ADD_TEST("redcell", a_thousand_shots_allocate_nothing);
    ADD_TEST("redcell", scenarios_catch_a_spoilt_design);
    return g_test_run();
}
