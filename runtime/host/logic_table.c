#include "host/logic_table.h"
#include "steps/forks.h"
#include "world/stage.h"

static void fork_steps(const MusterRange *range, uint32_t index, const MusterList *steps,
                       MusterTarget target)
{
    if (steps->items && index < range->count)
        forks_add(rows_of_range(range), index, steps->items, target);
}

const MusterLogicTable host_logic = {
    .size = sizeof(MusterLogicTable),
    .fork = fork_steps,
};
