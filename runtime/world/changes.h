/* The only ways to change what other entities can see. A serial context applies a change at once.
 * Any other queues it until its stage is over. */
#pragma once

#include "world/world.h"

void change_set_stat(MusterContext *context, MusterHolder holder, uint32_t stat, float value);
void change_add_stat(MusterContext *context, MusterHolder holder, uint32_t stat, float amount);
void change_transfer(MusterContext *context, MusterHolder giver, uint32_t given, MusterHolder taker,
                     uint32_t taken, float amount);
void change_damage(MusterContext *context, MusterEntity entity, float amount, MusterEntity source);
void change_set_var(MusterContext *context, MusterEntity entity, uint32_t var, MusterTarget value);
void change_set_team(MusterContext *context, MusterEntity entity, uint32_t team);
void change_set_dormant(MusterContext *context, MusterEntity entity, bool is_dormant);
void change_teleport(MusterContext *context, MusterEntity entity, MusterVec2 position);
void change_destroy(MusterContext *context, MusterEntity entity);
MusterEntity change_spawn(MusterContext *context, const MusterSpawn *spawn);
void change_send(MusterContext *context, MusterEntity sender, uint32_t message, MusterVec2 place,
                 float radius, float seconds);
void change_emit(MusterContext *context, const MusterEvent *event);
void change_finish(MusterContext *context, MusterOutcome outcome, uint32_t next_map);

/* Notes that the setting at `path` has met a limit. */
void change_warn(MusterContext *context, Limit limit, const char *path);

/* Has `apply` called with the serial context and a copy of `payload`, in its turn among the other
 * changes. A payload is at most CHANGE_MAX_PAYLOAD bytes. */
#define CHANGE_MAX_PAYLOAD 80
typedef void (*ChangeApply)(MusterContext *context, const void *payload);
void change_submit(MusterContext *context, ChangeApply apply, const void *payload, size_t size);

typedef struct Change {
    ChangeApply apply;
    uint64_t payload[CHANGE_MAX_PAYLOAD / sizeof(uint64_t)];
} Change;
