/* The function table through which plugins reach the simulation. */
#pragma once

#include <muster/plugin.h>

const MusterSimulation *host_get_simulation(void);

/* Each fills in its part of the table. */
void host_fill_reading(MusterSimulation *table);
void host_fill_acting(MusterSimulation *table);
