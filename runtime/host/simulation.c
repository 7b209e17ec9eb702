#include "host/simulation.h"
#include "host/registering.h"
#include "host/steering.h"

#include <pthread.h>

static MusterSimulation simulation = {
    .size = sizeof(MusterSimulation),
    .add_executor = host_add_executor,
    .add_executors = host_add_executors,
    .add_function = host_add_function,
    .add_sensor = host_add_sensor,
    .add_system = host_add_system,
    .add_ruleset = host_add_ruleset,
    .add_block = host_add_block,
    .add_behaviour = host_add_behaviour,
    .flow = host_flow,
};

static void fill_table(void)
{
    host_fill_reading(&simulation);
    host_fill_acting(&simulation);
}

const MusterSimulation *host_get_simulation(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, fill_table);
    return &simulation;
}
