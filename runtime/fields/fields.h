/* The project's fields in a match: a number for each cell of the map. */
#pragma once

#include "world/world.h"

/* Adds their stores to a world that has no entities yet, holding what its map paints. */
void fields_attach(World *world);

/* Works out those that have a source, once the map's entities are there. */
void fields_start(World *world);

/* At the end of a tick: spreads, fades and renews those that are due. */
void fields_run(World *world);

/* After a live edit: takes in what has been painted, and renews those whose settings changed. */
void fields_carry(World *world, const World *old);

/* See MusterFieldTable for these three. */
float field_read(const World *world, uint32_t field, MusterTarget target, MusterVec2 from);
void field_sample(const World *world, uint32_t field, const MusterVec2 *points, uint32_t count,
                  float *values);
void change_deposit(MusterContext *context, uint32_t field, MusterTarget target, float radius,
                    float amount, MusterDepositMode mode);
