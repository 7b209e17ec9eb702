/* A function for formulas: @ID@_mix(10, 20, 0.5) is 15. */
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

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_function(host, &mix_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
