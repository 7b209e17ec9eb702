/* What a person has selected: some of their own units, or any one other thing that they can see. */
#pragma once

#include "orders.h"
#include "seat.h"

/* What the pointer is on at `point`, or none. */
MusterEntity selection_pick(const Seat *seat, MusterVec2 point);

void selection_clear(const Seat *seat);
void selection_set(const Seat *seat, MusterEntity entity);

/* With Shift these add to the selection. With Ctrl, a click takes all of that kind in view. */
void selection_click(const Seat *seat, MusterVec2 point);
void selection_box(const Seat *seat, MusterVec2 corner, MusterVec2 opposite);

void selection_take_squad(const Seat *seat, uint32_t squad);
void selection_narrow(const Seat *seat, uint32_t archetype);

/* Forgets what has died or gone out of sight. */
void selection_prune(const Seat *seat);

/* The body of the first selected entity. False if there is none. */
bool selection_get_first(const Seat *seat, MusterBody *body);
bool selection_has_own_units(const Seat *seat);
bool selection_takes(const Seat *seat, const Order *order);
uint32_t selection_count_archetype(const Seat *seat, uint32_t archetype);

/* How many of the team's units each squad has. Index 0 counts those of none. */
void selection_count_squads(const Seat *seat, uint32_t sizes[MAX_SQUADS + 1]);
