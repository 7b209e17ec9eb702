#include "brains/goap/recipe.h"
#include "brains/goap/round.h"
#include "world/changes.h"
#include "world/stage.h"
#include "world/stats.h"

#include <glib/gi18n-lib.h>

typedef struct RecipeStep {
    uint32_t brain;
    const Action *action;
} RecipeStep;

static uint32_t get_team(const Agent *agent)
{
    return team_of_side(agent->found.table->sides[agent->found.row]);
}

/* NULL for an agent that has no team, and in a match in which nothing is earmarked. */
static int32_t *find_earmarked(const Agent *agent, uint32_t stat)
{
    size_t stat_count = agent->world->content->names[MUSTER_REFERS_STAT].count;
    int32_t *all = planning_of(agent->world)->earmarked;

    return all && get_team(agent) != MUSTER_NONE ? &all[get_team(agent) * stat_count + stat] : NULL;
}

static bool is_earmarked(const Ingredient *ingredient)
{
    return ingredient->is_teams && ingredient->amount < 0;
}

static void add_earmarks(const Agent *agent, const Action *action, int32_t sign)
{
    for (uint32_t i = 0; i < action->recipe_count; i++) {
        int32_t *sum = find_earmarked(agent, action->recipe[i].stat);

        if (sum && is_earmarked(&action->recipe[i]))
            *sum = (int32_t)CLAMP(*sum - (int64_t)sign * action->recipe[i].amount, 0, INT32_MAX);
    }
}

int32_t recipe_count_earmarked(const Agent *agent, uint32_t stat)
{
    const int32_t *sum = find_earmarked(agent, stat);
    const Action *action = agent->state->flags & AGENT_EARMARKS ? agent_get_action(agent) : NULL;
    int32_t count = sum ? MAX(*sum, 0) : 0;

    for (uint32_t i = 0; action && i < action->recipe_count; i++) {
        if (is_earmarked(&action->recipe[i]) && action->recipe[i].stat == stat)
            count += action->recipe[i].amount;
    }
    return MAX(count, 0);
}

static StatCell find_cell(const Agent *agent, const Ingredient *ingredient)
{
    return stat_find(agent->world,
                     ingredient->is_teams ? muster_holder_team(get_team(agent))
                                          : muster_holder_entity(agent->entity),
                     ingredient->stat);
}

/* Without a range, a stat is not taken below zero. */
static bool can_change(const Agent *agent, const Ingredient *ingredient)
{
    StatCell cell = find_cell(agent, ingredient);

    if (!cell.value)
        return false;

    double after = (double)*cell.value + ingredient->amount;

    if (!ingredient->is_teams && cell.entity.table->archetype->stats[cell.index].range.min)
        return stat_confine(agent->world, cell, after) == after;
    return ingredient->amount > 0 ||
           after >= (ingredient->is_teams ? recipe_count_earmarked(agent, ingredient->stat) : 0);
}

bool recipe_earmark(const Agent *agent, const Action *action)
{
    for (uint32_t i = 0; i < action->recipe_count; i++) {
        if (is_earmarked(&action->recipe[i]) && !can_change(agent, &action->recipe[i]))
            return false;
    }
    add_earmarks(agent, action, 1);
    agent->state->flags |= AGENT_EARMARKS;
    return true;
}

void recipes_recount(World *world)
{
    const struct Planning *planning = planning_of(world);

    if (!planning->earmarked)
        return;

    memset(planning->earmarked, 0, world_count_team_stats(world) * sizeof *planning->earmarked);
    for (uint32_t i = 0; i < planning->brain_count; i++) {
        const GoapColumns *columns = planning->brains[i];
        Table *table = columns->host->table;

        for (uint32_t row = 0; columns->brain->takes_from_team && row < table->count; row++) {
            if (!(columns->states[row].flags & AGENT_EARMARKS) || table->flags[row] & ENTITY_DEAD)
                continue;

            Agent agent = agent_open(columns, world_rows(&world->serial, table, &row));

            if (agent_get_action(&agent))
                add_earmarks(&agent, agent_get_action(&agent), 1);
        }
    }
}

typedef struct Cooking {
    const RecipeStep *step;
    Found cook;
} Cooking;

static void apply_recipe(MusterContext *context, const void *payload)
{
    const Cooking *cooking = payload;
    const Action *action = cooking->step->action;
    Table *table = cooking->cook.table;
    Agent agent = agent_open(brain_columns(table)->each[cooking->step->brain].own,
                             world_rows(context, table, &cooking->cook.row));

    for (uint32_t i = 0; i < action->recipe_count; i++) {
        if (!can_change(&agent, &action->recipe[i])) {
            runner_start(agent.runner, 0, 0, 0, false);
            agent.runner->flags |= RUNNER_FAILED;
            agent.state->flags |= AGENT_LACKS;
            return;
        }
    }

    if (agent.state->flags & AGENT_EARMARKS)
        add_earmarks(&agent, action, -1);
    agent.state->flags &= (uint16_t)~AGENT_EARMARKS;
    for (uint32_t i = 0; i < action->recipe_count; i++)
        stat_add(agent.world, find_cell(&agent, &action->recipe[i]), action->recipe[i].amount,
                 (MusterEntity){0});
}

static void run_recipe(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Rows *rows = rows_of_range(range);

    for (uint32_t i = 0; i < rows->count; i++)
        change_submit(rows->context, apply_recipe,
                      &(Cooking){settings, {rows->table, rows->rows[i]}}, sizeof(Cooking));
}

Step recipe_new_step(Arena *arena, uint32_t brain, const Action *action, const char *path)
{
    static const MusterExecutorInfo executor = {
        .size = sizeof executor, .id = "goap.recipe", .label = N_("Recipe"), .run = run_recipe};

    return (Step){{&executor, arena_copy(arena, &(RecipeStep){brain, action}, sizeof(RecipeStep))},
                  .path = path};
}
