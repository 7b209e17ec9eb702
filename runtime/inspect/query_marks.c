/* Draws a survey: discs coloured by score, crosses for what is left out, and a ring on the choice.
 */
#include "inspect/query_reasons.h"

#define EDGE_COLOUR 0x000000b0u
#define REACH_COLOUR 0xffffff60u
#define CHOICE_COLOUR 0xffffffffu
#define PICKED_COLOUR 0x4fc3ffffu

/* In tiles. Marks are at most this large, and smaller where candidates lie close together. */
#define LARGEST_MARK 0.3f
#define SMALLEST_MARK 0.08f

static MusterColour mix(MusterColour from, MusterColour to, float share)
{
    MusterColour mixed = 0;

    for (uint32_t shift = 0; shift < 32; shift += 8) {
        float low = (float)(from >> shift & 0xff);
        float high = (float)(to >> shift & 0xff);

        mixed |= (uint32_t)(low + (high - low) * share + 0.5f) << shift;
    }
    return mixed;
}

static MusterColour colour_of_merit(float merit)
{
    return merit < 0.5f ? mix(MUSTER_QUERY_WORST_COLOUR, MUSTER_QUERY_MIDDLE_COLOUR, 2 * merit)
                        : mix(MUSTER_QUERY_MIDDLE_COLOUR, MUSTER_QUERY_BEST_COLOUR, 2 * merit - 1);
}

static MusterColour colour_of_fault(uint32_t fault)
{
    if (fault == FAULT_RESERVED)
        return MUSTER_QUERY_RESERVED_COLOUR;
    return fault < FAULT_RESERVED ? MUSTER_QUERY_UNFIT_COLOUR : MUSTER_QUERY_FAILED_COLOUR;
}

/* A dark line beneath keeps it visible on any ground. */
static void draw_edged(MusterDrawing *drawing, MusterMark mark)
{
    MusterMark edge = mark;

    edge.stroke = EDGE_COLOUR;
    edge.width += 2;
    muster_drawing_add(drawing, &edge);
    muster_drawing_add(drawing, &mark);
}

/* A point's mark lies under whoever stands there, and an entity's on top of it. */
static uint32_t layer_of(const Candidate *candidate)
{
    return candidate->target.kind == MUSTER_TARGET_ENTITY || candidate->fault == FAULT_NO_ROOM
               ? 0
               : MUSTER_MARK_UNDER;
}

static void draw_cross(MusterDrawing *drawing, const Candidate *candidate, float size)
{
    const MusterVec2 at = candidate->place;
    const MusterVec2 points[] = {{at.x - size, at.y - size},
                                 {at.x + size, at.y + size},
                                 at,
                                 {at.x - size, at.y + size},
                                 {at.x + size, at.y - size}};

    draw_edged(drawing, (MusterMark){MUSTER_MARK_POLYLINE, layer_of(candidate),
                                     .stroke = colour_of_fault(candidate->fault), .width = 1.5f,
                                     .points = points, .count = G_N_ELEMENTS(points)});
}

static void draw_ring(MusterDrawing *drawing, MusterVec2 at, float radius, MusterColour colour)
{
    draw_edged(drawing, (MusterMark){MUSTER_MARK_CIRCLE, .at = at, .radius = radius,
                                     .stroke = colour, .width = 2.5f});
}

/* Judged by the middle of the candidates, whose order follows their places. */
static float find_mark_size(const Survey *survey)
{
    uint32_t middle = survey->candidates->len / 2;
    float gap = middle > 0 ? muster_distance(survey_get(survey, middle - 1)->place,
                                             survey_get(survey, middle)->place)
                           : INFINITY;

    return muster_clamp(0.4f * gap, SMALLEST_MARK, LARGEST_MARK);
}

void query_draw(MusterDrawing *drawing, const Survey *survey, uint32_t picked)
{
    float size = find_mark_size(survey);
    float least = INFINITY;
    float most = -INFINITY;

    for (guint i = 0; i < survey->passed->len; i++) {
        float score = survey_get(survey, g_array_index(survey->passed, uint32_t, i))->score;

        least = muster_min(least, score);
        most = muster_max(most, score);
    }

    muster_drawing_add(drawing,
                       &(MusterMark){MUSTER_MARK_CIRCLE, MUSTER_MARK_DASHED, .at = survey->centre,
                                     .radius = survey->radius, .stroke = REACH_COLOUR});
    for (guint i = 0; i < survey->candidates->len; i++) {
        const Candidate *candidate = survey_get(survey, i);
        float merit = most > least ? (candidate->score - least) / (most - least) : 1;

        if (candidate->fault)
            draw_cross(drawing, candidate, size / 2);
        else
            muster_drawing_add(drawing,
                               &(MusterMark){MUSTER_MARK_CIRCLE, layer_of(candidate),
                                             .at = candidate->place, .radius = size,
                                             .stroke = EDGE_COLOUR, .width = 1,
                                             .fill = colour_of_merit(muster_clamp(merit, 0, 1))});
    }

    if (survey->ranked_count > 0) {
        MusterVec2 choice = survey_get(survey, survey->ranked[0])->place;

        draw_edged(drawing, (MusterMark){MUSTER_MARK_LINE, MUSTER_MARK_DASHED,
                                         .at = survey->self.table->positions[survey->self.rows[0]],
                                         .to = choice, .stroke = CHOICE_COLOUR, .width = 1});
        draw_ring(drawing, choice, 2 * LARGEST_MARK, CHOICE_COLOUR);
    }
    if (picked != MUSTER_NONE)
        draw_ring(drawing, survey_get(survey, picked)->place, 1.5f * size, PICKED_COLOUR);
}
