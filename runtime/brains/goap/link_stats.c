/* Turns recipes, and conditions on stats, into integer facts that nobody has to declare. */
#include "brains/goap/linker.h"

#include <glib/gi18n-lib.h>

/* So wide that no plan meets them. */
#define STAT_BOUND (1 << 30)

static uint32_t count_entries(const StatMaps *maps)
{
    return maps->own.count + maps->team.count;
}

uint32_t count_stat_facts(const GoapBrain *brain)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < brain->actions.count; i++) {
        const Action *action = &list_items(Action, brain->actions)[i];

        count += count_entries(&action->stats) + count_entries(&action->changes);
    }
    for (uint32_t i = 0; i < brain->goals.count; i++)
        count += count_entries(&list_items(Goal, brain->goals)[i].stats);
    return count;
}

/* One entry of a map whose keys are stats. */
typedef struct Entry {
    FactOrigin origin;
    const char *path;
    const void *value;
    const MusterFormula *read; /* NULL if its holder has no such stat, which has been reported */
} Entry;

static const MusterFormula *read_stat(Scope *scope, const char *name, bool is_teams,
                                      const char *path)
{
    const FormulaScope *names = &scope->names;
    uint32_t number = names_find(&names->all_stats, name);
    uint32_t own = names_find(&names->stats, name);
    bool teams_have_it = names_find(&names->team_stats, name) != MUSTER_NONE;

    if (is_teams ? teams_have_it : own != MUSTER_NONE) {
        const char *text = arena_printf(scope->compiler->arena, is_teams ? "team.%s" : "%s", name);
        MusterFormula read = {is_teams ? OP_TEAM_STAT : OP_STAT,
                              FORMULA_NUMBER,
                              .index = is_teams ? number : own,
                              .second = MUSTER_NONE,
                              .text = text,
                              .length = (uint32_t)strlen(text)};

        return arena_copy(scope->compiler->arena, &read, sizeof read);
    }

    if (number != MUSTER_NONE && is_teams)
        compiler_error(scope->compiler, "missing-stat", path, _("Teams have no stat “%s”."), name);
    else if (teams_have_it)
        compiler_error(scope->compiler, "missing-stat", path,
                       _("“%s” is a stat of teams, and the archetype “%s” has none of its own. "
                         "Put it with the team's."),
                       name, scope->archetype->id);
    else if (number != MUSTER_NONE)
        compiler_error(scope->compiler, "missing-stat", path,
                       _("The archetype “%s” has no stat “%s”."), scope->archetype->id, name);
    return NULL;
}

/* The entity's own come first. `key` is that of their map, and the team's has "team_" before it. */
static Entry open_entry(Scope *scope, const StatMaps *maps, uint32_t index, size_t size,
                        const char *path, const char *key)
{
    bool is_teams = index >= maps->own.count;
    const MusterList *map = is_teams ? &maps->team : &maps->own;
    uint32_t place = is_teams ? index - maps->own.count : index;
    g_autofree char *holder = g_strconcat(path, is_teams ? ".team_" : ".", key, NULL);
    const char *name = map->names[place];
    const char *entry_path = compiler_path(scope->compiler, holder, name, NULL);

    return (Entry){
        {FACT_STAT, names_find(&scope->names.all_stats, name), is_teams},
        entry_path,
        (const char *)map->items + place * size,
        read_stat(scope, name, is_teams, entry_path),
    };
}

static uint32_t add_stat_fact(GoapBrain *brain, const char *name, FactOrigin origin,
                              const MusterFormula *formula)
{
    return brain_add_fact(brain, (MusterPlanFact){name, true, -STAT_BOUND, STAT_BOUND}, origin,
                          formula);
}

static bool is_about(const FactOrigin *origin, uint32_t stat, bool is_teams)
{
    return origin->kind != FACT_NAMED && origin->kind != FACT_PROMISE && origin->stat == stat &&
           origin->is_teams == is_teams;
}

static uint32_t ensure_fact(GoapBrain *brain, const char *name, FactOrigin origin,
                            const MusterFormula *formula)
{
    for (uint32_t i = brain->named_fact_count; i < brain->fact_count; i++) {
        if (brain->origins[i].kind == origin.kind &&
            is_about(&brain->origins[i], origin.stat, origin.is_teams))
            return i;
    }
    return add_stat_fact(brain, name, origin, formula);
}

static MusterPlanCondition link_test(Scope *scope, const Entry *entry, uint32_t fact)
{
    const MusterFactTest *test = entry->value;

    if (test->is_bool)
        compiler_error(scope->compiler, "fact-type", entry->path,
                       _("A stat is compared with a number, as in “>= 1”."));
    return (MusterPlanCondition){fact, test->low, test->high, test->negated};
}

void link_goal_stats(Scope *scope, GoapBrain *brain, uint32_t number, const char *path)
{
    Goal *goal = &list_edit(Goal, brain->goals)[number];

    for (uint32_t i = 0; i < count_entries(&goal->stats); i++) {
        Entry entry = open_entry(scope, &goal->stats, i, sizeof(MusterFactTest), path, "stats");

        if (!entry.read)
            continue;

        const char *name = arena_printf(scope->compiler->arena, _("%s (for %s)"), entry.read->text,
                                        brain->goals.names[number]);

        entry.origin.kind = FACT_AIM;
        entry.origin.path = entry.path;
        goal->conditions[goal->condition_count++] =
            link_test(scope, &entry, add_stat_fact(brain, name, entry.origin, entry.read));
        brain->has_aims = true;
    }
}

static uint32_t ensure_room(Scope *scope, GoapBrain *brain, const Entry *entry,
                            const MusterFormula *most)
{
    Arena *arena = scope->compiler->arena;
    const char *text =
        arena_printf(arena, "(%.*s) - %s", (int)most->length, most->text, entry->read->text);
    MusterFormula room = {OP_SUBTRACT,        FORMULA_NUMBER,
                          .operand_count = 2, .operands = {most, entry->read},
                          .text = text,       .length = (uint32_t)strlen(text)};

    return ensure_fact(brain, arena_printf(arena, _("room for %s"), entry->read->text),
                       (FactOrigin){FACT_ROOM, entry->origin.stat},
                       arena_copy(arena, &room, sizeof room));
}

/* What is taken must be there, and what is given must fit. */
static void link_change(Scope *scope, GoapBrain *brain, Action *action, const Entry *entry)
{
    int32_t amount = CLAMP(*(const int32_t *)entry->value, -MOST_CHANGE, MOST_CHANGE);
    StatRange range =
        entry->origin.is_teams ? (StatRange){0} : scope->archetype->stats[entry->read->index].range;
    float least = range.min && range.min->operation == OP_CONSTANT ? range.min->constant : 0;
    MusterPlanCondition *condition = &action->conditions[action->condition_count];

    action->recipe[action->recipe_count++] =
        (Ingredient){entry->read->text, entry->origin.stat, entry->origin.is_teams, amount};
    scope->compiler->is_written[entry->origin.stat] = true;
    action->takes_from_team |= entry->origin.is_teams && amount < 0;
    brain->takes_from_team |= action->takes_from_team;

    if (range.max && range.max->operation == OP_CONSTANT &&
        (!range.min || range.min->operation == OP_CONSTANT) &&
        fabsf((float)amount) > range.max->constant - least)
        compiler_warning(scope->compiler, "recipe-never-fits", entry->path,
                         _("This changes “%s” by more than its range in the archetype “%s” allows, "
                           "so the action is never chosen."),
                         entry->read->text, scope->archetype->id);

    if (amount < 0)
        *condition = (MusterPlanCondition){
            ensure_fact(brain, entry->read->text, entry->origin, entry->read),
            (int32_t)muster_clamp(ceilf(least), -STAT_BOUND, STAT_BOUND) - amount, INT32_MAX};
    else if (range.max)
        *condition =
            (MusterPlanCondition){ensure_room(scope, brain, entry, range.max), amount, INT32_MAX};
    action->condition_count += amount < 0 || range.max;
}

void link_action_stats(Scope *scope, GoapBrain *brain, Action *action, const char *path)
{
    for (uint32_t i = 0; i < count_entries(&action->stats); i++) {
        Entry entry = open_entry(scope, &action->stats, i, sizeof(MusterFactTest), path, "stats");

        if (entry.read)
            action->conditions[action->condition_count++] = link_test(
                scope, &entry, ensure_fact(brain, entry.read->text, entry.origin, entry.read));
    }

    action->recipe =
        arena_array(scope->compiler->arena, Ingredient, count_entries(&action->changes));
    for (uint32_t i = 0; i < count_entries(&action->changes); i++) {
        Entry entry = open_entry(scope, &action->changes, i, sizeof(int32_t), path, "changes");

        if (entry.read && *(const int32_t *)entry.value != 0)
            link_change(scope, brain, action, &entry);
    }
    brain->has_recipes |= action->recipe_count > 0;
}

void link_recipe_effects(Arena *arena, GoapBrain *brain)
{
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        Action *action = &list_edit(Action, brain->actions)[i];

        for (uint32_t each = 0; each < action->recipe_count; each++) {
            const Ingredient *ingredient = &action->recipe[each];

            for (uint32_t fact = brain->named_fact_count; fact < brain->fact_count; fact++) {
                FactOrigin *origin = &brain->origins[fact];
                int32_t added =
                    origin->kind == FACT_ROOM ? -ingredient->amount : ingredient->amount;

                if (!is_about(origin, ingredient->stat, ingredient->is_teams))
                    continue;

                action_add_effect(arena, action, (MusterPlanEffect){fact, added, true});
                origin->stride = MAX(origin->stride, (uint32_t)ABS(added));
            }
        }
    }
}
