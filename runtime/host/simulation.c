#include "host/simulation.h"
#include "host/registering.h"
#include "host/steering.h"

const MusterSimulation host_simulation = {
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
