#include "brains/goap/sites.h"
#include "brains/goap/targeting.h"
#include "sense/sensors.h"
#include "world/targets.h"

/* Of a sensor's many members, those are kept that lie nearest to other actions' sites. */
typedef struct Survey {
    const Agent *agent;
    Setbacks setbacks;

    uint32_t anchor_count;
    MusterPlanPoint anchors[MOST_SITES - 1];
    MusterPlanPoint nearest[MOST_SITES - 1];
    float distances[MOST_SITES - 1];

    uint32_t count;
    MusterPlanPoint first[MOST_SITES];
} Survey;

static MusterPlanPoint locate(const Agent *agent, MusterTarget target)
{
    MusterVec2 point = agent_locate(agent, target);

    return (MusterPlanPoint){point.x, point.y};
}

static void add_point(MusterPlanPoint *points, uint32_t *count, uint32_t most,
                      MusterPlanPoint point)
{
    for (uint32_t i = 0; i < *count; i++) {
        if (points[i].x == point.x && points[i].y == point.y)
            return;
    }
    if (*count < most)
        points[(*count)++] = point;
}

static float survey_member(MusterTarget member, void *data)
{
    Survey *survey = data;
    MusterPlanPoint point = locate(survey->agent, member);

    if (setbacks_get(survey->setbacks, member))
        return INFINITY;

    if (survey->count < MOST_SITES)
        survey->first[survey->count] = point;
    survey->count++;
    for (uint32_t i = 0; i < survey->anchor_count; i++) {
        float distance = muster_distance(muster_vec2(point.x, point.y),
                                         muster_vec2(survey->anchors[i].x, survey->anchors[i].y));

        if (distance < survey->distances[i]) {
            survey->distances[i] = distance;
            survey->nearest[i] = point;
        }
    }
    return INFINITY;
}

static bool has_choice(const Agent *agent, const Action *action, const Assessment *assessment)
{
    Found target = world_find(agent->world, muster_target_get_entity(assessment->target));
    Reading reading;

    if (!action->takes_any_member || assessment->verdict != VERDICT_OPEN ||
        (target.table && target.table->archetype->body.kind != BODY_STATIC &&
         target.table->archetype->takes_orders))
        return false;

    sensor_read(&agent->self, 0, action->target_sensor, &reading);
    return reading.count > 1;
}

/* The anchors are the sites of the actions that give what this one needs, or need what it gives. */
static void find_anchors(Survey *survey, const Round *round, uint32_t number)
{
    const GoapBrain *brain = survey->agent->brain;
    const Action *action = &list_items(Action, brain->actions)[number];

    for (int is_close = 1; is_close >= 0; is_close--) {
        for (uint32_t i = 0; i < brain->actions.count; i++) {
            const Action *other = &list_items(Action, brain->actions)[i];

            if (i != number && round->sites[i].count > 0 &&
                (!is_close || action_prepares(action, other) || action_prepares(other, action)))
                add_point(survey->anchors, &survey->anchor_count, MOST_SITES - 1,
                          round->sites[i].points[0]);
        }
    }
    for (uint32_t i = 0; i < survey->anchor_count; i++)
        survey->distances[i] = INFINITY;
}

static void add_other_members(const Agent *agent, const Round *round, uint32_t number)
{
    Pursuit pursuit = agent_get_pursuit(agent, &list_items(Action, agent->brain->actions)[number]);
    Survey survey = {agent, setbacks_find(&pursuit)};

    find_anchors(&survey, round, number);
    pursuit.queues = false;
    pursuit_pick(&pursuit, survey_member, &survey);

    bool takes_all = survey.count <= MOST_SITES;

    for (uint32_t i = 0; i < (takes_all ? survey.count : survey.anchor_count); i++)
        add_point(&round->points[(size_t)number * MOST_SITES], &round->sites[number].count,
                  MOST_SITES, takes_all ? survey.first[i] : survey.nearest[i]);
}

void sites_find(const Agent *agent, Round *round)
{
    const GoapBrain *brain = agent->brain;
    float cost = formula_evaluate_lane(&agent->self, 0, brain->travel_cost);

    round->travel = (MusterPlanTravel){locate(agent, muster_target_none()),
                                       isfinite(cost) ? muster_max(cost, 0) : 0, round->sites};
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        MusterPlanPoint *points = &round->points[(size_t)i * MOST_SITES];
        bool has_site =
            action_travels(&list_items(Action, brain->actions)[i]) && isfinite(round->costs[i]);

        points[0] = locate(agent, round->assessments[i].target);
        round->sites[i] = (MusterPlanSites){points, has_site};
    }
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        if (round->sites[i].count > 0 &&
            has_choice(agent, &list_items(Action, brain->actions)[i], &round->assessments[i]))
            add_other_members(agent, round, i);
    }
}
