/* Why an entity moves as it does, for debuggers. */
#pragma once

#include <muster/drawing.h>
#include <muster/match.h>

MUSTER_BEGIN_DECLS

/* What one behaviour adds to its profile's sum. */
typedef struct MusterSteeringForce {
    const char *name; /* it lasts as long as the match's content */
    float weight;     /* zero while the behaviour is off */
    MusterVec2 force;
    MusterColour colour; /* of its marks */
} MusterSteeringForce;

/* A MusterSteeringForce for each behaviour of the entity's profile, as things stand now. `drawing`
 * may be NULL; it gets their arrows, radii, feelers and predicted points. It changes no state. */
GArray *muster_match_explain_steering(MusterMatch *match, MusterEntity entity,
                                      MusterDrawing *drawing);

MUSTER_END_DECLS
