#include "host/queue_table.h"
#include "brains/columns.h"
#include "host/brain_table.h"

static uint32_t capacity(const MusterAgents *agents, MusterTarget target)
{
    return target_get_capacity(agents->context->world, target);
}

static uint32_t count_ahead(const MusterAgents *agents, uint32_t row, MusterTarget target)
{
    return target_count_ahead(agents->context->world, target, agents->entities[row]);
}

/* NULL unless the runner is in a line. */
static const RunnerSet *find_waiting(const MusterAgents *agents, uint32_t row, uint32_t runner)
{
    const BrainColumns *columns = agents_get_columns(agents);

    return runner < columns->brain->runner_count && row < columns->table->count &&
                   runner_set_is_waiting(columns->runners[runner], row)
               ? columns->runners[runner]
               : NULL;
}

static MusterTarget awaited(const MusterAgents *agents, uint32_t row, uint32_t runner)
{
    const RunnerSet *set = find_waiting(agents, row, runner);

    return set ? set->targets[row] : muster_target_none();
}

static MusterTarget pick(const MusterAgents *agents, uint32_t row, const MusterPursuit *pursuit,
                         MusterRater rate, void *data)
{
    return host_pick_target(agents, row, pursuit, true, rate, data);
}

static void set_away(const MusterAgents *agents, uint32_t row, uint32_t runner, bool is_away)
{
    const RunnerSet *set = find_waiting(agents, row, runner);

    if (set && is_away)
        ticket_step_aside(agents->context, runner_set_get_ticket(set, row));
    else if (set)
        runner_set_claim(agents->context, set, row);
}

const MusterQueueTable host_queues = {
    .size = sizeof(MusterQueueTable),
    .capacity = capacity,
    .count_ahead = count_ahead,
    .awaited = awaited,
    .pick = pick,
    .set_away = set_away,
};
