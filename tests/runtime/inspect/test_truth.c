/* Takes random moments of every sample, with rewinds and edits, and compares what the debugger says
 * with what happens. The witness is a second match that plays the surviving timeline straight
 * through, with no snapshot, and whose events say what was begun. */
#include "games/sample.h"
#include "runtime/inspect/asking.h"

#include <muster/tools/live_debug.h>

enum {
    ROUNDS = 5,
    HEAD_START = 200,
    RAIDERS = 12,
    LONGEST_RUN = 160,
};

typedef struct Edit {
    uint32_t tick;
    MusterContent *content;
} Edit;

typedef struct Trial {
    Game *game;
    MusterLive *live;
    GRand *random;
    MusterMatchOptions options;
    MusterContent *first;
    GArray *edits;         /* those of the surviving timeline */
    MusterContent *latest; /* which a rewound match takes up when it goes on */
    uint32_t compared;     /* prospects with the decisions that followed */
    uint32_t moments;
} Trial;

static uint32_t draw(const Trial *trial, uint32_t count)
{
    return (uint32_t)g_rand_int_range(trial->random, 0, (gint32)count);
}

static void clear_edit(void *data)
{
    muster_content_unref(((Edit *)data)->content);
}

static void collect_numbers(const MusterValue *value, const char *path, GPtrArray *paths)
{
    static const char *const keys[] = {"cost", "priority", "score", "seconds", NULL};

    for (size_t i = 0; i < muster_value_get_count(value); i++) {
        const char *key = muster_value_get_key(value, i);
        g_autofree char *below =
            key ? muster_path_join(path, key) : muster_path_join_index(path, i);

        if (key && g_strv_contains(keys, key))
            g_ptr_array_add(paths, g_strdup(below));
        else
            collect_numbers(muster_value_get_item(value, i), below, paths);
    }
}

/* Scales a number or a formula of some brain. */
static void edit_a_brain(Trial *trial)
{
    const MusterValue *tree = muster_source_get_tree(trial->game->source);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    collect_numbers(muster_value_get(tree, "brains"), "brains", paths);

    const char *path = paths->pdata[draw(trial, paths->len)];
    const MusterValue *old = muster_value_get(tree, path);
    const char *formula = muster_value_get_string(old, NULL);
    double factor = draw(trial, 2) ? 0.5 : 2;
    g_autofree char *assignment =
        formula ? g_strdup_printf("%s=(%s) * %g", path, formula, factor)
                : g_strdup_printf("%s=%g", path, muster_value_get_number(old, 0) * factor);

    g_test_message("%s", assignment);
    game_set(trial->game, assignment);
    muster_content_unref(trial->latest);
    trial->latest = game_dup_content(trial->game);
    muster_live_set_content(trial->live, trial->latest);
}

/* For a match that is rewound, or that has not been edited since it last went on. */
static void go_on(Trial *trial, uint32_t ticks)
{
    uint32_t now = ask(trial->live).tick;
    GArray *edits = trial->edits;
    Edit edit = {now, trial->latest};

    while (edits->len > 0 && g_array_index(edits, Edit, edits->len - 1).tick >= now)
        g_array_set_size(edits, edits->len - 1);
    if (trial->latest !=
        (edits->len > 0 ? g_array_index(edits, Edit, edits->len - 1).content : trial->first)) {
        muster_content_ref(edit.content);
        g_array_append_val(edits, edit);
    }
    step_to(trial->live, now + ticks);
}

static void take_frame(MusterMatch *match, void *frame)
{
    *(MusterFrame **)frame = muster_match_dup_frame(match);
}

/* The archetypes that are at something take turns, so that a horde hides nobody. */
static MusterEntity pick_agent(Trial *trial)
{
    g_autoptr(MusterFrame) frame = NULL;
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(MusterEntity));

    wait_for(trial->live, take_frame, &frame);
    for (uint32_t i = 0; i < frame->entity_count;) {
        uint32_t archetype = frame->entities[i].archetype;
        MusterEntity candidate = {0};

        for (uint32_t busy = 0;
             i < frame->entity_count && frame->entities[i].archetype == archetype; i++) {
            if (frame->entities[i].activity && draw(trial, ++busy) == 0)
                candidate = frame->entities[i].entity;
        }
        if (!muster_entity_is_none(candidate))
            g_array_append_val(candidates, candidate);
    }
    return candidates->len > 0
               ? g_array_index(candidates, MusterEntity, trial->moments++ % candidates->len)
               : (MusterEntity){0};
}

static void assert_begun(const MusterRecord *record, const MusterEvent *event, uint32_t *next)
{
    while (*next < record->span_count && (record->spans[*next].began != event->tick ||
                                          !g_str_equal(record->spans[*next].name, event->name)))
        ++*next;
    if (*next == record->span_count)
        g_error("The record lacks %s at tick %u", event->name, event->tick);
    ++*next;
}

static void assert_same_trees(const MusterNode *found, const MusterNode *wanted)
{
    g_autofree char *first = reasons_dup_text(found);
    g_autofree char *second = reasons_dup_text(wanted);

    g_assert_cmpstr(first, ==, second);
}

static void assert_same_records(const MusterRecord *found, const MusterRecord *wanted)
{
    g_assert_cmpuint(found->span_count, ==, wanted->span_count);
    for (uint32_t i = 0; i < found->span_count; i++) {
        const MusterSpan *span = &found->spans[i];
        const MusterSpan *other = &wanted->spans[i];

        g_assert_cmpstr(span->path, ==, other->path);
        g_assert_cmpuint(span->began, ==, other->began);
        g_assert_cmpuint(span->ended, ==, other->ended);
        g_assert_cmpstr(span->why_it_began, ==, other->why_it_began);
        g_assert_cmpstr(span->why_it_ended, ==, other->why_it_ended);
        g_assert_cmpuint(span->decision.tick, ==, other->decision.tick);
    }
}

static const char *find_activity(MusterMatch *match, MusterEntity entity)
{
    g_autoptr(MusterFrame) frame = muster_match_dup_frame(match);

    for (uint32_t i = 0; i < frame->entity_count; i++) {
        if (muster_entity_equal(frame->entities[i].entity, entity))
            return g_intern_string(frame->entities[i].activity);
    }
    return NULL;
}

/* Compares the record, the present activity and one past decision with the witness. */
static void check_the_past(const Trial *trial, const Answer *answer, MusterDecisionId past)
{
    MusterEntity entity = answer->record->entity;
    g_autoptr(MusterMatch) witness = muster_match_new(trial->first, &trial->options, NULL);
    g_auto(Answer) recalled = inquire(trial->live, (MusterInquiry){entity, past});
    uint32_t next_span = 0;
    guint next_edit = 0;

    muster_match_inspect(witness, entity);
    for (uint32_t tick = 0; tick < answer->explanation->tick; tick++) {
        uint32_t count = 0;

        if (next_edit < trial->edits->len &&
            g_array_index(trial->edits, Edit, next_edit).tick == tick)
            muster_match_set_content(witness,
                                     g_array_index(trial->edits, Edit, next_edit++).content, NULL);
        muster_match_step(witness);

        const MusterEvent *events = muster_match_get_events(witness, &count);

        for (const MusterEvent *event = events; event < events + count; event++) {
            if ((event->kind == MUSTER_EVENT_ACTION || event->kind == MUSTER_EVENT_STATE) &&
                muster_entity_equal(event->entity, entity))
                assert_begun(answer->record, event, &next_span);
        }
        if (tick == past.tick && past.number) {
            g_autoptr(MusterExplanation) then =
                muster_match_answer(witness, &(MusterInquiry){entity, past});

            assert_same_trees(recalled.explanation->decision, then->decision);
        }
    }

    g_autoptr(MusterRecord) record = muster_match_dup_record(witness);
    g_autoptr(MusterExplanation) explanation = muster_match_explain(witness, entity);

    g_assert_cmpuint(ask(trial->live).hash, ==, muster_match_hash(witness));
    g_assert_cmpstr(answer->explanation->doing, ==, find_activity(witness, entity));
    g_assert_cmpuint(answer->explanation->since, ==, explanation->since);
    assert_same_records(answer->record, record);
    assert_same_trees(answer->explanation->decision, explanation->decision);
}

static void list_winners(const MusterNode *node, GString *paths)
{
    if (node->status == MUSTER_STATUS_CHOSEN || node->status == MUSTER_STATUS_FIRED ||
        node->status == MUSTER_STATUS_RUNNING)
        g_string_append_printf(paths, "%s ", node->path ? node->path : node->label);
    for (const MusterNode *child = node->first; child; child = child->next)
        list_winners(child, paths);
}

/* The saved moment passes as one of the project's scenarios, and gives no warning. */
static void check_saved_moment(const Trial *trial, MusterEntity entity)
{
    bool passes = false;
    g_autoptr(MusterValue) scenario = save_moment(trial->live, entity, &passes);
    g_autofree char *json = muster_value_to_json(scenario);
    g_autoptr(MusterValue) read = muster_value_from_json(json, -1, NULL);
    g_autoptr(MusterValue) scenarios = muster_value_with_member(NULL, "moment", read);
    g_autoptr(MusterValue) tree = muster_value_with_member(
        muster_source_get_tree(trial->game->source), "scenarios", scenarios);
    g_autoptr(MusterSource) source = muster_source_with_tree(trial->game->source, tree);
    g_autoptr(MusterDiagnostics) problems = muster_diagnostics_new(source);
    g_autoptr(MusterContent) content =
        muster_content_compile(source, trial->game->registry, problems);

    for (size_t i = 0; i < muster_diagnostics_get_count(problems); i++) {
        const MusterDiagnostic *problem = muster_diagnostics_get(problems, i);

        if (problem->path && g_str_has_prefix(problem->path, "scenarios.moment"))
            g_error("%s", muster_diagnostic_format(problem));
    }

    g_autoptr(MusterScenarioResult) result = muster_scenario_run(content, "moment", NULL);

    g_test_message("saved %s", muster_value_get(scenario, "saved") ? "whole" : "as a cast");
    g_assert_cmpstr(result->failures[0], ==, NULL);
    g_assert_true(passes);
    g_assert_cmpuint(muster_value_get_count(muster_value_get(scenario, "expect")), >, 0);
}

/* Goes back to a tick, maybe edits, and compares the prospect with what follows. */
static void check_the_future(Trial *trial, MusterEntity entity, uint32_t tick)
{
    muster_live_seek(trial->live, tick);
    ask(trial->live);
    if (draw(trial, 2))
        edit_a_brain(trial);

    g_auto(Answer) before = inquire(trial->live, (MusterInquiry){entity, .wants_prospect = true});

    if (before.explanation)
        check_saved_moment(trial, entity);
    go_on(trial, 1);

    g_auto(Answer) after = inquire(trial->live, (MusterInquiry){entity, {tick, 1}});

    if (!before.explanation || !after.explanation || !after.explanation->decision)
        return;

    const MusterNode *made = after.explanation->decision->first;
    g_autoptr(GString) foretold = g_string_new(NULL);
    g_autoptr(GString) decided = g_string_new(NULL);

    list_winners(muster_node_find(before.explanation->prospect, made->path, 0), foretold);
    list_winners(made, decided);
    g_assert_cmpstr(foretold->str, ==, decided->str);
    trial->compared++;
}

static void check_a_moment(Trial *trial, bool is_last)
{
    MusterEntity entity = pick_agent(trial);

    if (muster_entity_is_none(entity))
        return;

    g_auto(Answer) answer = inquire(trial->live, (MusterInquiry){entity});
    MusterDecisionId past = answer.record->spans[draw(trial, answer.record->span_count)].decision;

    g_test_message("%s at tick %u, decided at %u", answer.explanation->name,
                   answer.explanation->tick, past.tick);
    g_assert_cmpuint(past.number, >, 0);
    check_the_past(trial, &answer, past);
    if (!ask(trial->live).has_ended)
        check_saved_moment(trial, entity);

    /* A rewind to a recent decision leaves the match room to get on. */
    uint32_t count = answer.record->span_count;
    MusterDecisionId recent = answer.record->spans[count - 1 - draw(trial, MIN(count, 3))].decision;

    bool is_near = is_last || recent.tick + LONGEST_RUN >= answer.explanation->tick;

    check_the_future(trial, entity, is_near ? recent.tick : answer.explanation->tick - 1);
}

static void check_game(Game *game)
{
    guint32 seed = g_test_thorough() ? g_test_rand_int() : 17;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) edits = g_array_new(false, false, sizeof(Edit));
    g_autoptr(MusterContent) first = game_dup_content(game);
    Trial trial = {game,
                   NULL,
                   random,
                   {.seed = seed, .threads = 1, .bots = true},
                   first,
                   edits,
                   muster_content_ref(first)};

    g_array_set_clear_func(edits, clear_edit);
    game->match = muster_match_new(first, &trial.options, NULL);

    g_autoptr(MusterLive) live = go_live(game, 1 << 26);

    trial.live = live;
    go_on(&trial, HEAD_START);
    for (int left = g_test_thorough() ? 4 * ROUNDS : ROUNDS; left > 0; left--) {
        go_on(&trial, 1 + draw(&trial, LONGEST_RUN));
        check_a_moment(&trial, left == 1);
    }
    g_assert_cmpuint(trial.compared, >, 0);
    muster_content_unref(trial.latest);
}

static void test_sample(const void *folder)
{
    g_autoptr(Game) game = sample_load(folder);

    check_game(game);
}

/* Left alone, its soldiers have nothing to decide until the first wave. */
static void test_galactic_defense(void)
{
    g_autoptr(Game) game = sample_load("../data/projects/galactic-defense");

    for (int i = 0; i < RAIDERS; i++) {
        g_autofree char *raider = g_strdup_printf("maps.outpost.entities.raider%d={'archetype': "
                                                  "'brute', 'team': 'horde', 'at': [%d, %d]}",
                                                  i, 138 + i, 122 + i);

        game_set(game, raider);
    }
    check_game(game);
}

/* On the drill ground, the fight begins at once. */
static void test_squad(void)
{
    g_autoptr(Game) game = sample_load("../data/projects/squad");

    game_set(game, "project.default_map=drill");
    game_set(game, "project.teams.guards.stats.damage=0");
    check_game(game);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/truth/village", "../data/projects/village", test_sample);
    g_test_add_func("/truth/galactic-defense", test_galactic_defense);
    g_test_add_data_func("/truth/redcell", "../data/projects/redcell", test_sample);
    g_test_add_func("/truth/squad", test_squad);
    g_test_add_data_func("/truth/stealth", "games/stealth", test_sample);
    g_test_add_data_func("/truth/workshop", "games/workshop", test_sample);
    return g_test_run();
}
