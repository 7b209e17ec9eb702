/* muster why: plays a match up to a tick, and explains one entity there. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/why_output.h"
#include "game/game.h"

#include <math.h>
#include <muster/tools/replay.h>
#include <muster/tools/scenario.h>
#include <stdio.h>

#define NOT_GIVEN G_MININT64

enum {
    /* How long Ctrl+C waits for the tick that is running. */
    LONGEST_TICK_SECONDS = 3,
    MOST_EXAMPLES = 5,
};

static struct {
    char *entity;
    int64_t tick;
    char *map;
    int64_t seed;
    char **assignments;
    char *scenario;
    char *replay;
    gboolean next;
    gboolean all;
    char *query;
    char *point;
} given = {.tick = NOT_GIVEN, .seed = NOT_GIVEN};

static const GOptionEntry options[] = {
    {"entity", 'e', 0, G_OPTION_ARG_FILENAME, &given.entity,
     N_("Explain the entity of this name or id, or a spawned one such as wolf#12"), N_("NAME")},
    {"tick", 't', 0, G_OPTION_ARG_INT64, &given.tick, N_("When N ticks have run"), "N"},
    {"map", 'm', 0, G_OPTION_ARG_FILENAME, &given.map,
     N_("Play this map (default: the project's default map)"), N_("ID")},
    {"seed", 's', 0, G_OPTION_ARG_INT64, &given.seed, N_("Seed the random numbers (default: 0)"),
     "N"},
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.assignments,
     N_("Change a setting for this match only"), N_("PATH=VALUE")},
    {"scenario", 0, 0, G_OPTION_ARG_FILENAME, &given.scenario, N_("Play this scenario"), N_("ID")},
    {"replay", 0, 0, G_OPTION_ARG_FILENAME, &given.replay, N_("Play this replay"), N_("FILE")},
    {"next", 0, 0, G_OPTION_ARG_NONE, &given.next,
     N_("Also show what it would decide if it planned now"), NULL},
    {"all", 0, 0, G_OPTION_ARG_NONE, &given.all,
     N_("Print every formula's terms, and the whole record"), NULL},
    {"query", 0, 0, G_OPTION_ARG_FILENAME, &given.query, N_("List every candidate of this query"),
     N_("NAME")},
    {"point", 0, 0, G_OPTION_ARG_FILENAME, &given.point,
     N_("Explain a query's candidate at this place"), "X,Y"},
    G_OPTION_ENTRY_NULL,
};

static bool parse_point(const char *text, MusterVec2 *point)
{
    char *comma;
    char *end;

    point->x = (float)g_ascii_strtod(text, &comma);
    if (comma == text || *comma != ',')
        return false;

    point->y = (float)g_ascii_strtod(comma + 1, &end);
    return end > comma + 1 && !*end && isfinite(point->x + point->y);
}

static bool check_options(GError **error)
{
    bool has_match = given.map || given.seed != NOT_GIVEN;

    if (!given.entity || given.tick == NOT_GIVEN)
        return command_misused(error, _("It needs --entity and --tick."));
    if (!g_utf8_validate(given.entity, -1, NULL))
        return command_misused(error, _("The entity's name is not valid UTF-8."));
    if (given.query && !g_utf8_validate(given.query, -1, NULL))
        return command_misused(error, _("The query's name is not valid UTF-8."));
    if (given.point && !parse_point(given.point, &(MusterVec2){0}))
        return command_misused(error, _("--point takes two numbers, as in 12.5,7."));
    if (given.replay && (has_match || given.assignments || given.scenario))
        return command_misused(error, _("A replay brings its own map, seed and settings, so "
                                        "--map, --seed, --set and --scenario do not go with it."));
    if (given.scenario && has_match)
        return command_misused(
            error,
            _("A scenario brings its own map and seed, so --map and --seed do not go with it."));

    return command_check_range("--tick", given.tick, 0, G_MAXINT32, error) &&
           (given.seed == NOT_GIVEN ||
            command_check_range("--seed", given.seed, 0, G_MAXINT64, error)) &&
           command_check_assignments((const char *const *)given.assignments, error);
}

/* The entity that has the name, or that had it last. */
typedef struct Subject {
    MusterEntity entity;
    uint32_t last_seen;
} Subject;

static void follow(Subject *subject, MusterMatch *match)
{
    MusterEntity living = muster_match_find_living(match, given.entity);

    if (!muster_entity_is_none(living)) {
        *subject = (Subject){living, muster_match_get_tick(match)};
        muster_match_inspect(match, living);
    }
}

static bool play(MusterMatch *match, MusterReplay *replay, Subject *subject, GError **error)
{
    uint32_t start = muster_match_get_tick(match);

    if (given.tick < start) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID,
                    _("The scenario starts from a state that was saved at tick %u."), start);
        return false;
    }

    progress_catch_interrupt_within(LONGEST_TICK_SECONDS);
    for (follow(subject, match); muster_match_get_tick(match) < given.tick;
         follow(subject, match)) {
        progress_show(_("Tick %u"), muster_match_get_tick(match));
        if (progress_is_interrupted())
            return false;
        if (replay && !muster_replay_step(replay, error))
            return false;
        if (replay)
            continue;

        if (muster_match_get_outcome(match) != MUSTER_OUTCOME_RUNNING) {
            g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, _("The match ends at tick %u."),
                        muster_match_get_tick(match));
            return false;
        }
        muster_match_step(match);
    }
    return true;
}

static bool refuse_dead(const MusterMatch *match, const Subject *subject, GError **error)
{
    g_autoptr(MusterRecord) record = muster_match_dup_record(match);
    const MusterSpan *last = record->span_count ? &record->spans[record->span_count - 1] : NULL;
    g_autofree char *end =
        last && last->why_it_ended
            ? g_strdup_printf(_("\nIts last activity was “%s”: %s"), last->name, last->why_it_ended)
            : g_strdup("");

    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                _("“%s” is dead at tick %u. The last tick at which it is there is %u.%s"),
                given.entity, muster_match_get_tick(match), subject->last_seen, end);
    return false;
}

static bool refuse_unknown(MusterMatch *match, GError **error)
{
    const MusterContent *content = muster_match_get_content(match);
    g_autofree char *archetype = g_strndup(given.entity, strcspn(given.entity, "#"));
    bool is_archetype =
        muster_content_find_name(content, MUSTER_REFERS_ARCHETYPE, archetype) != MUSTER_NONE;
    g_auto(GStrv) names = muster_match_list_names(match, is_archetype ? archetype : NULL,
                                                  is_archetype ? MOST_EXAMPLES : G_MAXUINT32);
    uint32_t tick = muster_match_get_tick(match);

    if (is_archetype && !*names) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                    _("There is no “%s” at tick %u. It may be yet to spawn."), given.entity, tick);
    } else if (is_archetype) {
        g_autofree char *examples = g_strjoinv(", ", names);

        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                    _("No entity has the name “%s” at tick %u. Of the archetype “%s” there are, "
                      "for example: %s."),
                    given.entity, tick, archetype, examples);
    } else {
        g_autofree char *hint =
            muster_did_you_mean(given.entity, (const char *const *)names, g_strv_length(names));

        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND, _("There is no entity “%s”.%s"),
                    given.entity, hint);
    }
    return false;
}

static MusterQueryAnswer *ask_queries(MusterMatch *match, MusterEntity entity, GError **error)
{
    g_auto(GStrv) names = muster_match_list_queries(match, entity);
    MusterQueryFocus focus = {given.query, .lists_all = !given.point};

    if (!*names) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND, _("“%s” has no query."),
                    given.entity);
        return NULL;
    }
    if (given.query && !g_strv_contains((const char *const *)names, given.query)) {
        g_autofree char *known = g_strjoinv(", ", names);

        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                    _("“%s” has no query “%s”. It has: %s."), given.entity, given.query, known);
        return NULL;
    }

    focus.has_point = given.point && parse_point(given.point, &focus.point);

    g_autoptr(MusterQueryAnswer) answer = muster_match_explain_queries(match, entity, &focus, NULL);

    if (focus.has_point && !answer->picked->first) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                    _("No candidate lies at %s. --query without --point lists them."), given.point);
        return NULL;
    }
    return g_steal_pointer(&answer);
}

static bool explain(MusterMatch *match, MusterReplay *replay, bool as_json, GError **error)
{
    Subject subject = {0};

    if (!play(match, replay, &subject, error))
        return false;
    if (muster_entity_is_none(subject.entity))
        return refuse_unknown(match, error);

    g_autoptr(MusterExplanation) explanation =
        muster_match_answer(match, &(MusterInquiry){subject.entity, .wants_prospect = given.next});
    if (!explanation)
        return refuse_dead(match, &subject, error);

    /* An archetype's id ceases to be a name when there is a second one. */
    if (subject.last_seen < explanation->tick)
        return refuse_unknown(match, error);

    g_autoptr(MusterQueryAnswer) queries = NULL;

    if ((given.query || given.point) && !(queries = ask_queries(match, subject.entity, error)))
        return false;

    g_autoptr(MusterRecord) record = muster_match_dup_record(match);
    g_autofree char *text = as_json   ? why_dup_json(explanation, record, queries)
                            : queries ? why_dup_queries(queries, given.all)
                                      : why_dup_text(explanation, record, given.all);

    progress_clear();
    if (replay && muster_replay_get_warning(replay))
        fprintf(stderr, "%s\n", muster_replay_get_warning(replay));
    puts(text);
    return true;
}

static MusterMatch *start_match(Game *game, GError **error)
{
    MusterMatchOptions match_options = {
        .map = given.map,
        .seed = given.seed == NOT_GIVEN ? 0 : (uint64_t)given.seed,
        .bots = true,
    };
    g_autoptr(MusterContent) content =
        game_assign(game, (const char *const *)given.assignments, error) ? game_compile(game, error)
                                                                         : NULL;
    if (!content)
        return NULL;

    g_autoptr(MusterContent) staged =
        given.scenario ? muster_scenario_stage(content, given.scenario, &match_options, error)
                       : muster_content_ref(content);
    return staged ? muster_match_new(staged, &match_options, error) : NULL;
}

static bool run(const Invocation *call, GError **error)
{
    g_autoptr(Game) game =
        check_options(error) ? game_open(call->arguments[0], GAME_READ, error) : NULL;
    if (!game)
        return false;

    if (!given.replay) {
        g_autoptr(MusterMatch) match = start_match(game, error);

        return match && explain(match, NULL, call->json, error);
    }

    g_autoptr(MusterReplay) replay =
        muster_diagnostics_check(game->plugin_problems, error)
            ? muster_replay_open(given.replay, game->source, game->registry, 0, error)
            : NULL;
    return replay && explain(muster_replay_get_match(replay), replay, call->json, error);
}

const Command command_why = {
    .name = "why",
    .usage = N_("PROJECT|PACKAGE --entity NAME --tick N"),
    .summary = N_("Explain what an entity is doing at a tick, and why"),
    .example = "muster why my-game --scenario carries-wood-home --entity cutter --tick 300",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = options,
    .run = run,
};
