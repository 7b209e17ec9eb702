#include "brains/pursuit.h"
#include "brains/setbacks.h"
#include "sense/look.h"
#include "world/standings.h"
#include "world/targets.h"

/* With this many failed targets, looking through them all for a new one is dear. */
enum {
    MANY_SETBACKS = 32
};

/* The least is the best, by these in their order. */
typedef struct Rank {
    uint32_t failed; /* 1 + the tick of a failure for which it is passed over, or 0 */
    uint32_t wait;   /* see measure_wait */
    float score;
    float distance;
} Rank;

typedef struct Search {
    const Pursuit *pursuit;
    MusterRater rate; /* or NULL */
    void *data;
    const Sensor *sensor; /* or NULL */
    Setbacks setbacks;
    bool takes_reserved;

    MusterTarget best;
    Rank best_rank;
    Rank rank; /* of the candidate that was offered last */
} Search;

static bool ranks_before(Rank a, Rank b)
{
    if (a.failed != b.failed)
        return a.failed < b.failed;
    if (a.wait != b.wait)
        return a.wait < b.wait;
    return a.score != b.score ? a.score < b.score : a.distance < b.distance;
}

static bool is_best_yet(const Search *search)
{
    return search->rank.score < INFINITY && (search->best.kind == MUSTER_TARGET_NONE ||
                                             ranks_before(search->rank, search->best_rank));
}

/* Zero for a free target. Of two lines that are as long, the one that it is in counts less. */
static uint32_t measure_wait(const Rows *self, MusterTarget target)
{
    MusterEntity agent = self->table->entities[self->rows[0]];
    uint32_t ahead = target_count_ahead(self->context->world, target, agent);
    Ticket spare;
    Line line = ahead > 0 ? target_get_line(self->context->world, target, &spare) : (Line){0};

    return 2 * ahead - line_find_standing(self->context->world, line, agent).has_ticket;
}

static bool is_better(MusterTarget candidate, float distance, void *data)
{
    Search *search = data;
    uint32_t wait = search->pursuit->queues ? measure_wait(&search->pursuit->self, candidate) : 0;

    if (wait > 0 && !search->takes_reserved)
        return false;

    float score = search->rate ? search->rate(candidate, search->data) : 0;

    /* A failure only lowers a rank, so it is looked up only for one that would win otherwise. */
    search->rank = (Rank){0, wait, score, distance};
    if (!is_best_yet(search))
        return false;

    const Setback *setback = setbacks_get(search->setbacks, candidate);

    if (setback && setback_holds(search->pursuit, setback))
        search->rank.failed = setback->tick + 1;
    return is_best_yet(search);
}

static void take(MusterTarget candidate, void *data)
{
    Search *search = data;

    search->best = candidate;
    search->best_rank = search->rank;
}

/* For a candidate that may have changed since it was sensed. */
static void offer_known(Search *search, MusterTarget candidate, float distance)
{
    const Rows *self = &search->pursuit->self;
    const World *world = self->context->world;
    const Sensor *sensor = search->sensor;
    Found entity = {self->table, self->rows[0]};

    if (target_exists(world, candidate) &&
        !(search->pursuit->reserves && !search->pursuit->queues &&
          target_is_reserved(world, candidate, entity.table->entities[entity.row])) &&
        (!sensor || (sensor_relation_holds(world, entity, sensor, candidate) &&
                     sensor_condition_holds(self, sensor, candidate))) &&
        is_better(candidate, distance, search))
        take(candidate, search);
}

/* A reading keeps only the nearest members. The others are looked for when one of them may win. */
static void offer_members(Search *search)
{
    const Rows *self = &search->pursuit->self;
    Reading reading;

    sensor_read(self, 0, search->pursuit->target->index, &reading);

    /* A query has made its own choice. */
    if (search->sensor->is_query) {
        offer_known(search, reading.members[0], 0);
        return;
    }

    uint32_t kept = reading_kept(&reading, search->sensor);
    bool has_more = reading.count > kept;

    /* While it seems to have failed at them all, one of them is enough to show that it must wait.
     */
    bool seems_exhausted =
        search->setbacks.count >= MAX(reading.count, MANY_SETBACKS) &&
        setbacks_retry_tick(search->pursuit, search->setbacks) > self->context->world->clock->tick;

    if (!has_more || !search->rate || seems_exhausted) {
        for (uint32_t i = 0; i < kept; i++)
            offer_known(search, reading.members[i], (float)i);

        bool is_settled =
            search->best_rank.failed ? seems_exhausted : !search->rate && !search->takes_reserved;

        if (!has_more || (search->best.kind != MUSTER_TARGET_NONE && is_settled))
            return;
        search->best = muster_target_none();
        search->best_rank = (Rank){0};
    }
    sensor_offer(self, search->sensor, &(Chooser){is_better, take, search});
}

/* A reading leaves out what is reserved, if another activity reserves without queueing. */
static void offer_reserved_members(Search *search)
{
    Sensor whole = *search->sensor;

    search->takes_reserved = true;
    whole.skips_reserved = false;
    if (search->sensor->skips_reserved && !search->sensor->delay && !search->sensor->is_query)
        sensor_offer(&search->pursuit->self, &whole, &(Chooser){is_better, take, search});
    else
        offer_members(search);
}

Pick pursuit_pick(const Pursuit *pursuit, MusterRater rate, void *data)
{
    if (!pursuit->target)
        return (Pick){0};

    Search search = {pursuit, rate, data, pursuit_get_sensor(pursuit), setbacks_find(pursuit)};

    if (search.sensor) {
        offer_members(&search);
        if (pursuit->queues && (search.best.kind == MUSTER_TARGET_NONE || search.best_rank.failed))
            offer_reserved_members(&search);
    } else {
        MusterTarget target;

        search.takes_reserved = true;
        formula_resolve(&pursuit->self, pursuit->target, &target);
        offer_known(&search, target, 0);
    }

    uint32_t retry_tick =
        search.best_rank.failed ? setbacks_retry_tick(pursuit, search.setbacks) : 0;

    if (retry_tick > pursuit->self.context->world->clock->tick)
        return (Pick){.retry_tick = retry_tick};
    return (Pick){search.best};
}
