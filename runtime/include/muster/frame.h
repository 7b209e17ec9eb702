/* What a match looks like after a tick. A frame is immutable and owes nothing to the match, so any
 * thread may keep and read it. */
#pragma once

#include <muster/content.h>
#include <muster/event.h>
#include <muster/value.h>

MUSTER_BEGIN_DECLS

typedef struct MusterFrameEntity {
    MusterEntity entity;
    uint32_t archetype; /* see muster_content_get_name */
    uint32_t team;      /* or MUSTER_NONE */
    MusterVec2 position;
    MusterVec2 previous; /* a tick earlier, for interpolating */
    MusterVec2 heading;
    float life;           /* from 0 to 1: what is left of its last vital stat; 1 if it has none */
    float pose;           /* the value of its sprite's `pose` formula */
    const char *activity; /* what its innermost brain is at, or NULL */
} MusterFrameEntity;

/* The values of one item of the project's `hud`. */
typedef struct MusterFrameHudItem {
    bool shown;
    float value;
    float maximum;
} MusterFrameHudItem;

#define MUSTER_FRAME_OUTLINE_POINTS 48

/* The ground that one entity's sensor covers, for a sensor that has a colour. */
typedef struct MusterFrameSensor {
    MusterEntity entity;
    MusterColour colour;
    MusterVec2 outline[MUSTER_FRAME_OUTLINE_POINTS]; /* counted from the entity's centre */
} MusterFrameSensor;

typedef struct MusterFrame {
    const MusterContent *content; /* its source has the tiles and sprites */
    const char *map;
    uint32_t tick; /* how many have run */
    uint32_t tick_rate;
    MusterOutcome outcome;
    const char *next_map; /* set when the match ended by moving on to another; else NULL */

    const MusterFrameEntity *entities; /* grouped by archetype */
    uint32_t entity_count;

    /* Of a match: the last tick's. Of a live match: those since the frame taken before. */
    const MusterEvent *events;
    uint32_t event_count;

    const MusterFrameHudItem *hud; /* in the order of the project's `hud` */
    uint32_t hud_count;

    const MusterFrameEntity *followed; /* by the project's camera, or NULL */

    const MusterFrameSensor *sensors; /* at most 1,024 */
    uint32_t sensor_count;

    const MusterDiagnostics *warnings; /* see muster_match_dup_warnings; may be NULL */

    /* The map's document with the tiles and layers as the match has changed them, or NULL if it has
     * changed none. Frames share it for as long as nothing more changes. */
    const MusterValue *changed_map;
} MusterFrame;

MusterFrame *muster_frame_ref(const MusterFrame *frame);
void muster_frame_unref(MusterFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterFrame, muster_frame_unref)

MUSTER_END_DECLS
