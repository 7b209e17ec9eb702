#include "match/match.h"
#include "steering/steering.h"

GArray *muster_match_explain_steering(MusterMatch *match, MusterEntity entity,
                                      MusterDrawing *drawing)
{
    return steering_explain(match->world, entity, drawing);
}
