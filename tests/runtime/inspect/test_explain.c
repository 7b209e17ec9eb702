#include "runtime/inspect/asking.h"

#include <muster/tools/live_debug.h>

/* With a foe 6 away, shooting costs (10 - 6) + 100 / 200 = 4.5, and a brawl 8 + 6 = 14. */
static const char project[] =
    "{'project': {'input': {'go': {}}},"
    " 'archetypes': {"
    "  'guard': {'brain': 'guard', 'stats': {'ammo': 200, 'grenades': 0}},"
    "  'foe': {'brain': 'foe', 'stats': {'health': 100}}},"
    " 'brains': {"
    "  'foe': {'kind': 'fsm', 'initial': 'wait', 'any': [{'to': 'hurt', 'when': 'health < 50'}],"
    "   'states': {'wait': {'transitions': [{'to': 'hurt', 'when': 'input.go'}]}, 'hurt': {}}},"
    "  'guard': {'kind': 'goap', 'sensors': {'foes': {'relation': 'enemy'}},"
    "   'facts': {'seen': 'foes.count > 0', 'has_grenade': 'grenades > 0', 'tired': 'false'},"
    "   'goals': {'fight': {'state': {'seen': false}, 'priority': 60}, 'rest': {'state': {'tired': "
    "false}, 'priority': 80}},"
    "   'actions': {"
    "    'shoot': {'effects': {'seen': false}, 'target': 'foes', 'cost': '(10 - target.distance) + "
    "target.health / max(ammo, 1)',"
    "     'do': [{'use': 'combat.shoot', 'damage': 'random(1, 2)', 'interval': 1}]},"
    "    'brawl': {'effects': {'seen': false}, 'target': 'foes', 'cost': '8 + target.distance', "
    "'do': [{'use': 'core.wait'}]},"
    "    'grenade': {'pre': {'has_grenade': true}, 'effects': {'seen': false}},"
    "    'pray': {'effects': {'seen': false}, 'when': 'ammo < 5'},"
    "    'nap': {'effects': {'tired': false}}}}},"
    " 'maps': {'field': {'entities': {"
    "  'me': {'archetype': 'guard', 'team': 'blue', 'at': [10, 10]},"
    "  'foe': {'archetype': 'foe', 'team': 'red', 'at': [16, 10]}}}}}";

static MusterExplanation *explain_after(Game *game, const char *name, uint32_t ticks)
{
    MusterEntity entity = muster_match_find_entity(game->match, name);

    muster_match_inspect(game->match, entity);
    game_step(game, ticks);
    return muster_match_explain(game->match, entity);
}

static const char *get_reason(const MusterNode *tree, const char *label)
{
    return reasons_find(tree, label)->reason;
}

static void test_each_action_that_was_not_chosen_has_its_reason(void)
{
    g_autoptr(Game) game = game_play(project);
    g_autoptr(MusterExplanation) explanation = explain_after(game, "me", 1);
    const MusterNode *decision = explanation->decision;

    g_assert_cmpstr(explanation->doing, ==, "shoot");
    g_assert_cmpstr(explanation->target, ==, "foe");
    g_assert_cmpstr(reasons_find(decision, "Plan for fight")->first->label, ==, "shoot");
    g_assert_cmpstr(get_reason(decision, "rest"), ==, "it is met already");
    g_assert_nonnull(
        muster_node_find(decision, "brains.guard.actions.shoot", MUSTER_STATUS_CHOSEN));
    g_assert_null(get_reason(decision, "shoot"));
    g_assert_cmpstr(get_reason(decision, "brawl"), ==,
                    "the best plan with it costs 14.0, against 4.5");
    g_assert_cmpstr(get_reason(decision, "grenade"), ==,
                    "has_grenade is false, and no action gives it");
    g_assert_cmpstr(get_reason(decision, "pray"), ==, "ammo < 5 does not hold");
    g_assert_nonnull(strstr(get_reason(decision, "nap"), "rest"));
}

static void test_a_cost_is_shown_term_by_term_as_it_was_when_it_counted(void)
{
    g_autoptr(Game) game = game_play(project);
    g_autoptr(MusterExplanation) latest = explain_after(game, "me", 25);
    g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);
    g_autoptr(MusterExplanation) first = muster_match_answer(
        game->match, &(MusterInquiry){latest->entity, record->spans[0].decision});
    const MusterNode *cost = reasons_find(first->decision, "shoot")->first;

    g_assert_cmpuint(record->span_count, ==, 4);
    g_assert_cmpfloat(cost->number, ==, 4.5);
    g_assert_cmpstr(cost->first->label, ==, "10 - target.distance");
    g_assert_cmpfloat(cost->first->number, ==, 4);
    g_assert_cmpstr(cost->last->last->last->label, ==, "ammo");
    g_assert_cmpfloat(cost->last->last->last->number, ==, 200);
    g_assert_cmpfloat(reasons_find(latest->decision, "shoot")->number, !=, 4.5);
}

static void test_a_cost_below_zero_is_said_to_be_clamped(void)
{
    g_autoptr(Game) game = game_play(project);

    game_set(game, "brains.guard.actions.brawl.cost=target.distance - 9");

    g_autoptr(MusterExplanation) explanation = explain_after(game, "me", 1);
    const MusterNode *brawl = reasons_find(explanation->decision, "brawl");

    g_assert_cmpfloat(brawl->number, ==, 0);
    g_assert_cmpstr(brawl->reason, ==, "its cost of -3 is clamped to 0");
}

static void test_it_shows_the_step_the_sensors_the_vars_and_the_stats(void)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game, "archetypes.guard.vars={'post': 'point(1, 2)'}");
    game_set(game, "brains.guard.actions.brawl.cost=1");
    game_set(game, "brains.guard.actions.brawl.do=[{'use': 'core.wait', 'seconds': 9}]");
    game_start(game, NULL);

    g_autoptr(MusterExplanation) explanation = explain_after(game, "me", 30);
    const MusterNode *now = explanation->now;
    const MusterNode *step = reasons_find(now, "brawl")->first;

    g_assert_cmpstr(step->path, ==, "brains.guard.actions.brawl.do.0");
    g_assert_cmpstr(step->text, ==, "foe");
    g_assert_cmpfloat_with_epsilon(step->number, 3, 0.001);
    g_assert_true(reasons_mention(now, "It has been at “brawl” for 3.0 s"));
    g_assert_cmpstr(reasons_find(now, "foes")->first->label, ==, "foe");
    g_assert_cmpstr(reasons_find(now, "post")->text, ==, "(1, 2)");
    g_assert_cmpfloat(reasons_find(now, "ammo")->number, ==, 200);
}

/* Both an own and an any-state transition lead from `wait` to `hurt`. */
static void test_a_state_machine_shows_the_transition_that_really_fired(void)
{
    g_autoptr(Game) game = game_play(project);
    g_autoptr(MusterExplanation) early = explain_after(game, "foe", 1);
    g_autoptr(MusterExplanation) late = explain_after(game, "foe", 450);
    g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);
    const MusterNode *any = reasons_find(early->now, "Transitions")->first;

    g_assert_cmpstr(early->doing, ==, "wait");
    g_assert_cmpstr(any->path, ==, "brains.foe.any.0");
    g_assert_cmpstr(any->first->label, ==, "health < 50");
    g_assert_cmpfloat(any->number, ==, 0);
    g_assert_cmpstr(any->next->path, ==, "brains.foe.states.wait.transitions.0");

    g_assert_cmpuint(record->span_count, ==, 2);
    g_assert_cmpstr(record->spans[0].why_it_ended, ==,
                    "health < 50 held, which leads from any state to hurt");
    g_assert_cmpstr(muster_node_find(late->decision, NULL, MUSTER_STATUS_FIRED)->path, ==,
                    "brains.foe.any.0");

    game_set(game, "brains.foe.any=[{'to': 'hurt', 'when': 'health < -9'},"
                   " {'to': 'hurt', 'when': 'health < 50'}]");

    g_autoptr(MusterCensus) census = muster_match_take_census(game->match, "foe");
    g_assert_cmpstr(muster_node_find(census->latest, NULL, MUSTER_STATUS_FIRED)->path, ==,
                    "brains.foe.any.1");
}

static void test_a_brain_within_a_state_is_shown_there_and_is_counted(void)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game,
             "brains.boss={'kind': 'fsm', 'initial': 'fight', 'states': {'rest': {},"
             " 'fight': {'brain': 'guard', 'transitions': [{'to': 'rest', 'when': 'time > 2'}]}}}");
    game_set(game, "archetypes.guard.brain=boss");
    game_set(game,
             "maps.field.entities.you={'archetype': 'guard', 'team': 'blue', 'at': [16, 16]}");
    game_start(game, NULL);

    g_autoptr(MusterExplanation) explanation = explain_after(game, "me", 3);
    g_autoptr(MusterCensus) inner = muster_match_take_census(game->match, "guard");
    g_autoptr(MusterCensus) outer = muster_match_take_census(game->match, "boss");
    const MusterNode *state = muster_node_find(explanation->now, "brains.boss.states.fight", 0);

    g_assert_cmpstr(state->first->path, ==, "brains.guard");
    g_assert_cmpuint(explanation->decision->first->next->role, ==, MUSTER_NODE_BRAIN);
    g_assert_cmpfloat(muster_node_find(inner->counts, "brains.guard.actions.shoot", 0)->number, ==,
                      2);
    g_assert_cmpfloat(muster_node_find(outer->counts, "brains.boss.states.fight", 0)->number, ==,
                      2);

    game_step(game, 30);

    g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);
    const MusterSpan *last_shot = &record->spans[record->span_count - 2];

    g_assert_cmpuint(last_shot->depth, ==, 1);
    g_assert_cmpuint(last_shot->ended, ==, record->spans[0].ended);
    g_assert_cmpstr(last_shot->why_it_ended, ==, "the brain that ran it moved on");
}

static void test_a_record_says_why_the_agent_stopped_and_how_it_died(void)
{
    g_autoptr(Game) game = game_play(project);
    g_autoptr(Game) twin = game_play(project);
    g_autoptr(MusterExplanation) winner = explain_after(game, "me", 1000);
    g_autoptr(MusterExplanation) loser = explain_after(twin, "foe", 1000);
    g_autoptr(MusterRecord) record = muster_match_dup_record(twin->match);

    g_assert_null(winner->doing);
    g_assert_true(reasons_mention(winner->now, "“shoot” ended"));
    g_assert_cmpstr(get_reason(winner->decision, "fight"), ==, "it is met already");
    g_assert_cmpint(reasons_find(winner->decision, "seen")->status, ==, MUSTER_STATUS_CHANGED);
    g_assert_null(loser);
    g_assert_cmpstr(record->spans[record->span_count - 1].why_it_ended, ==, "it was killed by me");
}

static void test_explaining_drawing_and_timing_never_change_the_hash(void)
{
    g_autoptr(Game) left_alone = game_play(project);
    g_autoptr(Game) game = game_play(project);
    g_autoptr(MusterDrawing) drawing = muster_drawing_new();
    uint32_t marks = 0;

    g_array_unref(muster_match_take_timings(game->match));
    for (int tick = 0; tick < 40; tick++) {
        g_autoptr(MusterExplanation) explanation = explain_after(game, "me", 1);

        muster_explanation_free(muster_match_answer(
            game->match, &(MusterInquiry){explanation->entity, .wants_prospect = true}));
        muster_match_draw_overlays(game->match, ~0u, explanation->entity, (MusterVec2){0, 0},
                                   (MusterVec2){64, 64}, drawing);
    }
    game_step(left_alone, 40);
    g_assert_cmpuint(muster_match_hash(game->match), ==, muster_match_hash(left_alone->match));

    g_autoptr(GArray) timings = muster_match_take_timings(game->match);
    g_assert_cmpstr(g_array_index(timings, MusterTiming, 0).name, ==, "Commands");
    g_assert_cmpstr(g_array_index(timings, MusterTiming, timings->len - 1).name, ==, "combat");
    g_assert_cmpstr(muster_drawing_get_marks(drawing, &marks)[1].text, ==, "foes");
}

static void test_seeking_gives_each_ticks_state_through_commands_and_edits(void)
{
    g_autoptr(Game) game = game_play(project);
    g_autoptr(MusterLive) live = go_live(game, 1 << 24);
    MusterCommand spawn = {sizeof spawn, .name = MUSTER_COMMAND_SPAWN, .subject = "foe",
                           .detail = "red", .point = {12, 12}};
    uint64_t at_50 = step_to(live, 50).hash;

    muster_live_send(live, &spawn);
    uint64_t at_70 = step_to(live, 70).hash;
    edit(game, live, "archetypes.guard.stats.grenades=1");
    uint64_t at_100 = step_to(live, 100).hash;
    uint64_t at_150 = step_to(live, 150).hash;

    muster_live_seek(live, 70);
    g_assert_cmpuint(ask(live).hash, ==, at_70);
    muster_live_seek(live, 50);
    g_assert_cmpuint(ask(live).hash, ==, at_50);
    muster_live_seek(live, 100);
    g_assert_cmpuint(ask(live).hash, ==, at_100);
    muster_live_seek(live, 150);
    g_assert_cmpuint(ask(live).hash, ==, at_150);
    muster_live_seek(live, 100);
    g_assert_cmpuint(step_to(live, 150).hash, ==, at_150);
}

static const char *get_doing(MusterLive *live, MusterEntity entity)
{
    g_auto(Answer) answer = inquire(live, (MusterInquiry){entity});

    return g_intern_string(answer.explanation->doing);
}

static void test_going_on_from_the_past_applies_the_present_project_and_drops_the_future(void)
{
    g_autoptr(Game) game = game_play(project);
    MusterEntity me = muster_match_find_entity(game->match, "me");
    g_autoptr(MusterLive) live = go_live(game, 1 << 24);
    uint32_t first = 0;
    uint32_t last = 0;

    step_to(live, 100);
    muster_live_seek(live, 20);
    g_assert_cmpstr(get_doing(live, me), ==, "shoot");
    edit(game, live, "brains.guard.actions.brawl.cost=1");
    g_assert_cmpstr(get_doing(live, me), ==, "shoot");
    step_to(live, 21);
    g_assert_cmpstr(get_doing(live, me), ==, "brawl");

    g_autoptr(GArray) moments = muster_live_dup_timeline(live, &first, &last);
    g_assert_cmpuint(last, ==, 21);
    g_assert_cmpuint(moments->len, ==, 1);
    g_assert_cmpuint(g_array_index(moments, MusterMoment, 0).tick, ==, 20);
}

/* An hour, with room for a few snapshots. The bell changes its state every minute. */
static void test_a_timeline_that_outgrows_its_memory_still_has_a_whole_life(void)
{
    g_autoptr(Game) game =
        game_play("{'project': {'tick_rate': 5}, 'archetypes': {'bell': {'brain': 'bell'}},"
                  " 'brains': {'bell': {'kind': 'fsm', 'initial': 'ding', 'states': {"
                  "  'ding': {'transitions': [{'to': 'dong', 'when': 'state.time >= 60'}]},"
                  "  'dong': {'transitions': [{'to': 'ding', 'when': 'state.time >= 60'}]}}}},"
                  " 'maps': {'field': {'width': 4, 'height': 4,"
                  "  'entities': {'me': {'archetype': 'bell', 'at': [2, 2]}}}}}");
    MusterEntity me = muster_match_find_entity(game->match, "me");
    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);
    g_autoptr(MusterLive) live = go_live(game, 5 * g_bytes_get_size(snapshot));
    Position early = step_to(live, 1000);

    step_to(live, 18000);

    g_auto(Answer) answer = inquire(live, (MusterInquiry){me});

    g_assert_cmpuint(answer.record->first_tick, ==, 0);
    g_assert_cmpuint(answer.record->span_count, ==, 60);
    for (uint32_t i = 0; i < 60; i++)
        g_assert_cmpuint(answer.record->spans[i].began, ==, (uint64_t)300 * i);
    muster_live_seek(live, 1000);
    g_assert_cmpuint(ask(live).hash, ==, early.hash);
}

static void test_inspecting_recovers_past_decisions_and_leaves_the_state(void)
{
    g_autoptr(Game) game = game_play(project);
    MusterEntity me = muster_match_find_entity(game->match, "me");
    g_autoptr(MusterLive) live = go_live(game, 1 << 24);
    Position before = step_to(live, 35);
    g_auto(Answer) answer = inquire(live, (MusterInquiry){me});

    g_assert_cmpuint(answer.record->span_count, ==, 5);
    g_assert_nonnull(answer.explanation->decision);
    g_assert_cmpuint(ask(live).hash, ==, before.hash);
}

static Game *describe_vigil(void)
{
    Game *game = game_describe(project);

    game_set(game, "brains.guard.actions.brawl.cost=1 + time");
    game_set(game, "brains.guard.actions.brawl.do=[{'use': 'core.wait', 'seconds': 5000}]");
    game_start(game, NULL);
    return game;
}

/* By then brawling would cost far more than shooting. */
static void test_a_decision_of_long_ago_is_shown_as_it_was_made(void)
{
    g_autoptr(Game) game = describe_vigil();
    MusterEntity me = muster_match_find_entity(game->match, "me");
    g_autoptr(MusterLive) live = go_live(game, 1 << 24);

    step_to(live, 4000);
    edit(game, live, "archetypes.foe.stats.health=300");
    step_to(live, 9000);

    g_auto(Answer) answer = inquire(live, (MusterInquiry){me, .wants_prospect = true});
    const MusterExplanation *explanation = answer.explanation;

    g_assert_cmpstr(explanation->doing, ==, "brawl");
    g_assert_cmpuint(explanation->since, ==, 0);
    g_assert_cmpfloat(reasons_find(explanation->decision, "brawl")->number, ==, 1);
    g_assert_cmpfloat(reasons_find(explanation->decision, "shoot")->number, ==, 4.5);
    g_assert_cmpint(reasons_find(explanation->prospect, "shoot")->status, ==, MUSTER_STATUS_CHOSEN);
    g_assert_cmpfloat(reasons_find(explanation->prospect, "shoot")->number, ==, 5.5);
}

static void test_after_a_rewind_and_an_edit_the_prospect_and_the_saved_moment_have_the_edit(void)
{
    g_autoptr(Game) game = game_play(project);
    MusterEntity me = muster_match_find_entity(game->match, "me");
    g_autoptr(MusterLive) live = go_live(game, 1 << 24);
    bool passes = false;

    step_to(live, 100);
    muster_live_seek(live, 25);
    edit(game, live, "brains.guard.goals.fight.priority=99");
    edit(game, live, "brains.guard.actions.brawl.cost=1");

    g_auto(Answer) answer = inquire(live, (MusterInquiry){me, .wants_prospect = true});
    g_autoptr(MusterValue) scenario = save_moment(live, me, &passes);
    const MusterExplanation *explanation = answer.explanation;

    g_assert_cmpfloat(reasons_find(explanation->decision, "fight")->number, ==, 60);
    g_assert_cmpfloat(reasons_find(explanation->now, "fight")->number, ==, 99);
    g_assert_cmpfloat(reasons_find(explanation->prospect, "fight")->number, ==, 99);
    g_assert_cmpint(reasons_find(explanation->prospect, "brawl")->status, ==, MUSTER_STATUS_CHOSEN);
    g_assert_cmpuint(answer.record->last_tick, ==, 100);
    g_assert_cmpstr(muster_value_get_string(muster_value_get(scenario, "expect.0.plan.0"), ""), ==,
                    "brawl");
    g_assert_true(passes);
}

static void test_editing_its_brain_while_paused_leaves_the_agent_explained(void)
{
    g_autoptr(Game) game = describe_vigil();
    MusterEntity me = muster_match_find_entity(game->match, "me");
    g_autoptr(MusterLive) live = go_live(game, 1 << 24);

    step_to(live, 70);
    g_assert_cmpstr(get_doing(live, me), ==, "brawl");
    edit(game, live, "brains.guard.actions={'hide': {'effects': {'seen': false}}}");

    g_auto(Answer) answer = inquire(live, (MusterInquiry){me, .wants_prospect = true});
    const MusterExplanation *explanation = answer.explanation;

    g_assert_true(
        reasons_mention(explanation->now, "“brawl” ended 0.0 s ago: the project was edited"));
    g_assert_cmpfloat(reasons_find(explanation->now, "fight")->number, ==, 60);
    g_assert_cmpint(reasons_find(explanation->decision, "brawl")->status, ==, MUSTER_STATUS_CHOSEN);
    g_assert_cmpint(reasons_find(explanation->prospect, "hide")->status, ==, MUSTER_STATUS_CHOSEN);
    g_assert_cmpuint(answer.record->spans[0].ended, ==, 70);
}

static void check_break(MusterBreakpoint breakpoint, uint32_t tick, const char *sentence)
{
    g_autoptr(Game) game = game_play(project);
    g_autoptr(MusterLive) live = go_live(game, 1 << 24);
    g_autofree char *hit = NULL;
    MusterEntity entity;

    muster_live_set_breakpoints(live, &breakpoint, 1);
    muster_live_set_speed(live, 100);
    muster_live_set_paused(live, false);
    while (!(hit = muster_live_take_break(live, &entity)))
        g_usleep(500);
    g_assert_true(g_pattern_match_simple(sentence, hit));
    g_assert_cmpuint(ask(live).tick, ==, tick);
}

static void test_a_breakpoint_pauses_on_its_tick(void)
{
    check_break((MusterBreakpoint){MUSTER_BREAK_ON_ACTION, "shoot"}, 1, "*“shoot” started*");
    check_break((MusterBreakpoint){MUSTER_BREAK_ON_STATE, "wait"}, 1, "*“wait” was entered*");
    check_break((MusterBreakpoint){MUSTER_BREAK_ON_FORMULA, "me.ammo == 197"}, 21, "*became true*");
    check_break((MusterBreakpoint){MUSTER_BREAK_ON_FORMULA, "me.amo"}, 1, "*“ammo”?");
}

static void test_neighbours_who_do_the_same_share_a_name(void)
{
    g_autoptr(Game) game = game_play(
        "{'archetypes': {'cow': {'brain': 'cow'}},"
        " 'brains': {'cow': {'kind': 'fsm', 'states': {'graze': {}}}},"
        " 'maps': {'field': {'entities': {'a': {'archetype': 'cow', 'at': [2, 2]},"
        "  'b': {'archetype': 'cow', 'at': [3, 2]}, 'c': {'archetype': 'cow', 'at': [30, 2]},"
        "  'unseen': {'archetype': 'cow', 'at': [60, 2]}}}}}");
    g_autoptr(MusterDrawing) drawing = muster_drawing_new();
    uint32_t count = 0;

    game_step(game, 1);
    muster_match_draw_overlays(game->match, MUSTER_OVERLAY_ACTIVITY, (MusterEntity){0},
                               muster_vec2(0, 0), muster_vec2(50, 50), drawing);
    g_assert_cmpstr(muster_drawing_get_marks(drawing, &count)->text, ==, "graze ×2");
    g_assert_cmpuint(count, ==, 2);
}

/* The distance from the middle of a text to the nearest entity, in parts of the text's size as a
 * view of 50 tiles and 700 pixels shows it. Below 1, the text covers that entity. */
static float measure_clearance(const MusterFrame *frame, const MusterMark *text)
{
    MusterVec2 half = muster_vec2((float)g_utf8_strlen(text->text, -1) * 0.25f, 0.5f);
    MusterVec2 side = muster_direction(text->angle);
    MusterVec2 middle = muster_add(text->at, muster_vec2(side.x * half.x, side.y * half.y));
    float least = INFINITY;

    for (uint32_t i = 0; i < frame->entity_count; i++) {
        if (muster_entity_equal(frame->entities[i].entity, text->follows))
            middle = muster_add(middle, frame->entities[i].position);
    }
    for (uint32_t i = 0; i < frame->entity_count; i++) {
        MusterVec2 offset = muster_sub(frame->entities[i].position, middle);

        least = fminf(least, fmaxf(fabsf(offset.x) / (half.x + 0.3f), fabsf(offset.y) / 0.8f));
    }
    return least;
}

/* Four kinds of beast stand in a block of 20 by 20, in the middle of the view. They are mixed, or
 * else the most numerous are surrounded by the others. */
static void check_labels(bool are_mixed)
{
    g_autoptr(GString) json = g_string_new("{'archetypes': {");

    for (int i = 0; i < 4; i++)
        g_string_append_printf(json, "%s'a%d': {'brain': 'b%d'}", i ? ", " : "", i, i);
    g_string_append(json, "}, 'brains': {");
    for (int i = 0; i < 4; i++)
        g_string_append_printf(json, "%s'b%d': {'kind': 'fsm', 'states': {'s%d': {}}}",
                               i ? ", " : "", i, i);
    g_string_append(json, "}, 'maps': {'field': {'entities': {");
    for (int i = 0; i < 400; i++) {
        bool is_inside = i % 20 >= 3 && i % 20 < 17 && i / 20 >= 3 && i / 20 < 17;
        int kind = are_mixed ? (i + i / 20) % 4 : is_inside ? 0 : 1 + i % 3;

        g_string_append_printf(json, "%s'e%d': {'archetype': 'a%d', 'at': [%d, %d]}", i ? ", " : "",
                               i, kind, 15 + i % 20, 15 + i / 20);
    }

    g_autoptr(Game) game = game_play(g_string_append(json, "}}}}")->str);
    g_autoptr(MusterDrawing) drawing = muster_drawing_new();
    uint32_t count = 0;
    uint32_t texts = 0;
    bool names_the_most = false;

    game_step(game, 1);
    muster_match_draw_overlays(game->match, MUSTER_OVERLAY_ACTIVITY, (MusterEntity){0},
                               muster_vec2(0, 0), muster_vec2(50, 50), drawing);

    const MusterMark *marks = muster_drawing_get_marks(drawing, &count);
    g_autoptr(MusterFrame) frame = muster_match_dup_frame(game->match);

    for (const MusterMark *mark = marks; mark < marks + count; mark++) {
        if (mark->kind == MUSTER_MARK_TEXT) {
            texts++;
            names_the_most |= g_str_has_prefix(mark->text, "s0");
            g_assert_cmpfloat(measure_clearance(frame, mark), >=, 1);
        }
    }
    g_assert_cmpuint(texts, >=, 4);
    g_assert_cmpuint(texts, <=, 12);
    g_assert_true(names_the_most);
}

static void test_labels_keep_off_a_crowd(void)
{
    check_labels(true);
    check_labels(false);
}

#define LOST "[{'use': 'core.wait', 'seconds': 0}, {'use': 'core.move', 'target': 'prey'}]"

static Game *play_failing(const char *brain)
{
    Game *game = game_describe(
        "{'archetypes': {'a': {'brain': 'b', 'vars': {'prey': 'none'}, 'stats': {'ammo': 0}},"
        "  'hare': {'stats': {'health': 5}}},"
        " 'brains': {'inner': {'kind': 'utility', 'idle': " LOST "}},"
        " 'maps': {'cave': {'width': 8, 'height': 8, 'layers': [{'name': 'roof'}]}, 'field': "
        "{'entities': {"
        "  'me': {'archetype': 'a', 'at': [5.5, 5.5]},"
        "  'hare': {'archetype': 'hare', 'at': [5.5, 9.5]},"
        "  'far': {'archetype': 'hare', 'at': [12.5, 5.5]}}}}}");
    g_autofree char *assignment = g_strconcat("brains.b=", brain, NULL);

    game_set(game, assignment);
    game_paint(game, 10, 0, 1, 64, 1);
    game_start(game, NULL);
    return game;
}

static void test_a_step_that_fails_is_shown_with_why_in_every_kind_of_brain(void)
{
    static const char *const brains[] = {
        "{'kind': 'fsm', 'states': {'s': {'act': " LOST "}}}",
        "{'kind': 'fsm', 'states': {'s': {'enter': " LOST "}}}",
        "{'kind': 'fsm', 'states': {'s': {}}, 'always': " LOST "}",
        "{'kind': 'fsm', 'states': {'s': {'brain': 'inner'}}}",
        "{'kind': 'goap', 'idle': " LOST "}",
        "{'kind': 'goap', 'goals': {'g': {'state': {'x': true}}},"
        " 'actions': {'a': {'effects': {'x': true}, 'do': " LOST "}}}",
        "{'kind': 'utility', 'idle': " LOST "}",
        "{'kind': 'utility', 'options': {'a': {'score': 1, 'do': " LOST "}}}",
        "{'kind': 'tree', 'root': {'node': 'do', 'do': " LOST "}}",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(brains); i++) {
        g_autoptr(Game) game = play_failing(brains[i]);
        g_autoptr(MusterExplanation) explanation = explain_after(game, "me", 25);
        const MusterNode *step = reasons_find(explanation->now, "core.move");

        g_assert_nonnull(step);
        g_assert_cmpint(step->status, ==, MUSTER_STATUS_FAILED);
        g_assert_cmpstr(step->reason, ==, "it had no target, as “prey” was nothing");
    }
}

static void test_each_cause_of_a_failure_is_named(void)
{
    static const char *const cases[][3] = {
        {"core.show_layer", "'layer': 'roof'", "this map has no layer “roof”"},
        {"core.clear_tile", "'layer': 'roof'", "this map has no layer of tiles “roof”"},
        {"core.move", "'target': 'far'", "it found no way to far"},
        {"combat.shoot", "'target': 'far'", "a wall was between it and far"},
        {"combat.shoot", "'target': 'hare', 'ammo': 'ammo'", "its “ammo” was 0"},
        {"combat.melee", "'target': 'hare'", "it could not be done to hare, 4.0 tiles away"},
        {"combat.shoot", "'ammo': 'health'", "it had no target"},
        {"core.add_stat", "'stat': 'health'", "it has no stat “health”"},
        {"core.run_brain", "'brain': 'inner'", "its brain had failed at its job"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *brain =
            g_strdup_printf("{'kind': 'fsm', 'states': {'s': {'act': [{'use': '%s', %s}]}}}",
                            cases[i][0], cases[i][1]);
        g_autoptr(Game) game = play_failing(brain);
        g_autoptr(MusterExplanation) explanation = explain_after(game, "me", 60);

        g_assert_true(g_str_has_suffix(get_reason(explanation->now, cases[i][0]), cases[i][2]));
    }
}

static void test_a_failure_is_shown_until_the_step_succeeds_and_again_after_a_rewind(void)
{
    g_autoptr(Game) game = play_failing(
        "{'kind': 'fsm', 'states': {'s': {'act': [{'use': 'core.face', 'target': 'prey'}]}},"
        " 'always': [{'use': 'core.wait', 'seconds': 2},"
        "  {'use': 'core.set_var', 'var': 'prey', 'value': 'hare'}]}");
    MusterInquiry inquiry = {muster_match_find_entity(game->match, "me")};
    g_autoptr(MusterLive) live = go_live(game, 1 << 24);

    step_to(live, 40);
    g_auto(Answer) later = inquire(live, inquiry);
    g_assert_false(reasons_mention(later.explanation->now, "was nothing"));

    muster_live_seek(live, 10);
    g_auto(Answer) earlier = inquire(live, inquiry);
    g_assert_true(reasons_mention(earlier.explanation->now, "was nothing"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("explain", each_action_that_was_not_chosen_has_its_reason);
    ADD_TEST("explain", a_cost_is_shown_term_by_term_as_it_was_when_it_counted);
    ADD_TEST("explain", a_cost_below_zero_is_said_to_be_clamped);
    ADD_TEST("explain", it_shows_the_step_the_sensors_the_vars_and_the_stats);
    ADD_TEST("explain", a_state_machine_shows_the_transition_that_really_fired);
    ADD_TEST("explain", a_brain_within_a_state_is_shown_there_and_is_counted);
    ADD_TEST("explain", a_record_says_why_the_agent_stopped_and_how_it_died);
    ADD_TEST("explain", explaining_drawing_and_timing_never_change_the_hash);
    ADD_TEST("explain", seeking_gives_each_ticks_state_through_commands_and_edits);
    ADD_TEST("explain", going_on_from_the_past_applies_the_present_project_and_drops_the_future);
    ADD_TEST("explain", a_timeline_that_outgrows_its_memory_still_has_a_whole_life);
    ADD_TEST("explain", inspecting_recovers_past_decisions_and_leaves_the_state);
    ADD_TEST("explain", a_decision_of_long_ago_is_shown_as_it_was_made);
    ADD_TEST("explain", after_a_rewind_and_an_edit_the_prospect_and_the_saved_moment_have_the_edit);
    ADD_TEST("explain", editing_its_brain_while_paused_leaves_the_agent_explained);
    ADD_TEST("explain", a_breakpoint_pauses_on_its_tick);
    ADD_TEST("explain", neighbours_who_do_the_same_share_a_name);
    ADD_TEST("explain", labels_keep_off_a_crowd);
    ADD_TEST("explain", a_step_that_fails_is_shown_with_why_in_every_kind_of_brain);
    ADD_TEST("explain", each_cause_of_a_failure_is_named);
    ADD_TEST("explain", a_failure_is_shown_until_the_step_succeeds_and_again_after_a_rewind);
    return g_test_run();
}
