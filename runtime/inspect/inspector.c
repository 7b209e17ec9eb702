#include "inspect/inspector.h"
#include "inspect/recall.h"

/* In microseconds. */
enum {
    ANSWER_INTERVAL =
        200000, /* while the match runs or the past is replayed; nobody reads faster */
    TURN_LENGTH = 5000,

    /* A match that has no time to spare still gives it a turn, after this many times as long. */
    REST_PER_TURN = 3,
};

struct Inspector {
    /* Only the match's thread touches these. */
    MusterInquiry inquiry;
    char *brain;    /* of the census, or NULL */
    Recall *recall; /* or NULL */
    bool is_stale;
    bool is_recalling;
    gint64 answered_at;
    gint64 rested_at;

    /* Under the live match's lock, until they are taken. */
    bool has_answer;
    MusterExplanation *explanation;
    MusterRecord *record;
    MusterCensus *census;
};

Inspector *inspector_new(void)
{
    return g_new0(Inspector, 1);
}

void inspector_free(Inspector *inspector)
{
    inspector_forget_timeline(inspector);
    g_clear_pointer(&inspector->explanation, muster_explanation_free);
    g_clear_pointer(&inspector->record, muster_record_free);
    g_clear_pointer(&inspector->census, muster_census_free);
    g_free(inspector->brain);
    g_free(inspector);
}

void inspector_note_change(Inspector *inspector)
{
    inspector->is_stale |= inspector->brain || !muster_entity_is_none(inspector->inquiry.entity);
}

void inspector_forget_timeline(Inspector *inspector)
{
    g_clear_pointer(&inspector->recall, recall_free);
    inspector->is_recalling = false;
}

static bool is_answer_due(const Inspector *inspector, bool is_running)
{
    return inspector->is_stale &&
           (!is_running || g_get_monotonic_time() - inspector->answered_at >= ANSWER_INTERVAL);
}

bool inspector_wants_turn(MusterLive *live, bool is_running, bool has_time)
{
    const Inspector *inspector = live->inspector;

    return is_answer_due(inspector, is_running) ||
           (inspector->is_recalling &&
            (has_time || g_get_monotonic_time() >= inspector->rested_at));
}

static bool has_past_to_recall(MusterLive *live)
{
    Inspector *inspector = live->inspector;

    if (!live->timeline || !live->match->probes.history)
        return false;
    if (!inspector->recall)
        inspector->recall = recall_new(live->match, live->timeline);
    return recall_has_work(inspector->recall, inspector->inquiry.decision);
}

static void answer(MusterLive *live)
{
    Inspector *inspector = live->inspector;
    MusterMatch *match = live->match;
    g_autoptr(MusterExplanation) explanation = muster_match_answer(match, &inspector->inquiry);
    g_autoptr(MusterRecord) record = muster_match_dup_record(match);
    g_autoptr(MusterCensus) census =
        inspector->brain ? muster_match_take_census(match, inspector->brain) : NULL;

    inspector->is_stale = false;
    inspector->is_recalling = has_past_to_recall(live);
    inspector->answered_at = g_get_monotonic_time();
    if (explanation)
        explanation->is_pending = inspector->is_recalling;
    if (record)
        record->is_pending = inspector->is_recalling;

    pthread_mutex_lock(&live->lock);
    MusterExplanation *untaken_explanation = inspector->explanation;
    MusterRecord *untaken_record = inspector->record;
    MusterCensus *untaken_census = inspector->census;

    inspector->has_answer = true;
    inspector->explanation = explanation;
    inspector->record = record;
    inspector->census = census;
    pthread_mutex_unlock(&live->lock);

    explanation = untaken_explanation;
    record = untaken_record;
    census = untaken_census;
}

void inspector_take_turn(MusterLive *live, bool is_running)
{
    Inspector *inspector = live->inspector;
    gint64 started = g_get_monotonic_time();
    gint64 now = started;

    if (is_answer_due(inspector, is_running)) {
        answer(live);
        return;
    }

    while ((inspector->is_recalling = has_past_to_recall(live)) && now - started < TURN_LENGTH) {
        recall_advance(inspector->recall, inspector->inquiry.decision);
        now = g_get_monotonic_time();
    }
    inspector->rested_at = now + REST_PER_TURN * (now - started);
    inspector->is_stale |=
        !inspector->is_recalling || now - inspector->answered_at >= ANSWER_INTERVAL;
}

/* The arguments of a request to the thread. */
typedef struct Question {
    MusterLive *live;
    MusterInquiry inquiry;
    char brain[];
} Question;

static void ask(MusterLive *live, MusterQuestion put, MusterInquiry inquiry, const char *brain)
{
    Question *question = g_malloc(sizeof *question + strlen(brain) + 1);

    *question = (Question){live, inquiry};
    g_stpcpy(question->brain, brain);
    muster_live_ask(live, put, question, g_free);
}

static void answer_soon(Inspector *inspector)
{
    inspector->is_stale = true;
    inspector->answered_at = 0;
}

static void put_inquiry(MusterMatch *match, void *data)
{
    const Question *question = data;
    const MusterLive *live = question->live;

    if (!muster_entity_equal(question->inquiry.entity, live->inspector->inquiry.entity))
        probes_inspect(&match->probes, match->world, question->inquiry.entity,
                       live->timeline ? timeline_get_last_tick(live->timeline)
                                      : muster_match_get_tick(match));
    live->inspector->inquiry = question->inquiry;
    answer_soon(live->inspector);
}

void muster_live_inquire(MusterLive *live, const MusterInquiry *inquiry)
{
    ask(live, put_inquiry, *inquiry, "");
}

bool muster_live_take_answer(MusterLive *live, MusterExplanation **explanation,
                             MusterRecord **record)
{
    Inspector *inspector = live->inspector;

    pthread_mutex_lock(&live->lock);
    bool has_answer = inspector->has_answer;

    inspector->has_answer = false;
    *explanation = g_steal_pointer(&inspector->explanation);
    *record = g_steal_pointer(&inspector->record);
    pthread_mutex_unlock(&live->lock);
    return has_answer;
}

static void put_census(MusterMatch *match, void *data)
{
    const Question *question = data;
    Inspector *inspector = question->live->inspector;

    g_free(inspector->brain);
    inspector->brain = *question->brain ? g_strdup(question->brain) : NULL;
    answer_soon(inspector);
}

void muster_live_want_census(MusterLive *live, const char *brain)
{
    ask(live, put_census, (MusterInquiry){0}, brain ? brain : "");
}

MusterCensus *muster_live_take_census(MusterLive *live)
{
    pthread_mutex_lock(&live->lock);
    MusterCensus *census = g_steal_pointer(&live->inspector->census);
    pthread_mutex_unlock(&live->lock);
    return census;
}
