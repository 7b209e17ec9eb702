/* Runs brains of every kind. */
#pragma once

#include "world/world.h"

#include <muster/tools/catalog.h>

/* Registers the runtime's own kinds. */
void brains_fill_catalog(MusterCatalog *catalog);

/* Adds the brains' columns to a world that has no entities yet. */
void brains_attach(World *world);

/* Each brain that is running decides, outer ones first. */
void brains_decide(World *world);

/* Takes the brains' steps, and lets the brains go on between them. */
void brains_act(World *world);

/* For a world that has just been restored from a snapshot of `before`, with edited content. Returns
 * a new array of the debts that agents leave behind in `before`. */
GArray *brains_carry(World *world, World *before);

/* Between two ticks: runs the steps that are owed, after which the world can be carried with no
 * debts. No step is waited for, so one that takes time is begun and cut short. */
void brains_pay(World *world, const GArray *debts);
