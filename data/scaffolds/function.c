/* Functions for formulas: @ID@_mix(10, 20, 0.5) is 15, and @ID@_share(health) is 1 for an entity
 * that is unhurt. */
#include <muster/plugin.h>

static const MusterSimulation *sim;

static void mix(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    const float *from = arguments[0].numbers;
    const float *to = arguments[1].numbers;
    const float *shares = arguments[2].numbers;

    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = from[i] + (to[i] - from[i]) * shares[i];
}

static const MusterFunctionInfo mix_info = {
    .size = sizeof(MusterFunctionInfo),
    .id = "@ID@_mix",
    .help = "@ID@_mix(a, b, share): the number that is that share of the way from a to b",
    .parameters = "nnn",
    .call = mix,
};

static void share(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    uint32_t stat = range->names[0].number;

    for (uint32_t i = 0; i < range->count; i++) {
        MusterEntity entity = muster_target_get_entity(arguments[1].targets[i]);
        float full = sim->stat_full(range->context, entity, stat);

        if (full > 0)
            result.numbers[i] =
                sim->stat(range->context, muster_holder_entity(entity), stat) / full;
    }
}

/* An r is a name, and an s is an entity that the formula may leave out to mean its own. */
static const MusterFunctionInfo share_info = {
    .size = sizeof(MusterFunctionInfo),
    .id = "@ID@_share",
    .help = "@ID@_share(stat), @ID@_share(stat, entity): how full the stat is, from 0 to 1",
    .parameters = "rs",
    .names = {{MUSTER_REFERS_STAT}},
    .call = share,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_function(host, &mix_info) && sim->add_function(host, &share_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
