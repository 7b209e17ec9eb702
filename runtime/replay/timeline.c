#include "replay/timeline.h"
#include "match/rules.h"

#include <muster/tools/live_debug.h>

enum {
    /* Ticks between the snapshots as they are taken. */
    FIRST_SPACING = 60,
    WIDEST_SPACING = 960,
};

/* The state when `tick` ticks have run, before that tick's inputs. */
typedef struct Keyframe {
    uint32_t tick;
    GBytes *snapshot;
    MusterContent *content;
} Keyframe;

/* A command for the tick of this number, or an edit just before it. */
typedef struct Input {
    uint32_t tick;
    MusterCommand *command;
    MusterContent *content;
} Input;

struct Timeline {
    MusterMatch *match;
    size_t memory;
    size_t size; /* of the snapshots */
    uint32_t spacing;
    uint32_t last_tick;
    GArray *keyframes;
    GArray *inputs;
    GArray *moments;
    guint next_input; /* those before it have reached the match */
};

static void clear_keyframe(void *data)
{
    Keyframe *keyframe = data;

    g_bytes_unref(keyframe->snapshot);
    muster_content_unref(keyframe->content);
}

static void clear_input(void *data)
{
    Input *input = data;

    g_free(input->command);
    g_clear_pointer(&input->content, muster_content_unref);
}

static const Keyframe *get_keyframe(const Timeline *timeline, guint index)
{
    return &g_array_index(timeline->keyframes, Keyframe, index);
}

static void remove_keyframe(Timeline *timeline, guint index)
{
    timeline->size -= g_bytes_get_size(get_keyframe(timeline, index)->snapshot);
    g_array_remove_index(timeline->keyframes, index);
}

static guint count_inputs_before(const Timeline *timeline, uint32_t tick)
{
    guint low = 0;

    for (guint high = timeline->inputs->len; low < high;) {
        guint middle = (low + high) / 2;

        if (g_array_index(timeline->inputs, Input, middle).tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Removes the snapshot that is least missed, and never the first or the last. A gap counts for less
 * the longer ago it is, so that the recent past stays quick to reach. */
static void thin_out(Timeline *timeline)
{
    guint least_missed = 1;
    double least = G_MAXDOUBLE;

    for (guint i = 1; i + 1 < timeline->keyframes->len; i++) {
        double gap = get_keyframe(timeline, i + 1)->tick - get_keyframe(timeline, i - 1)->tick;
        double loss = gap * gap / (timeline->last_tick - get_keyframe(timeline, i)->tick);

        if (loss < least) {
            least = loss;
            least_missed = i;
        }
    }
    remove_keyframe(timeline, least_missed);
}

static void widen_spacing(Timeline *timeline)
{
    timeline->spacing *= 2;
    for (guint i = timeline->keyframes->len - 1; i > 0; i--) {
        if (get_keyframe(timeline, i)->tick % timeline->spacing != 0)
            remove_keyframe(timeline, i);
    }
}

static void add_keyframe(Timeline *timeline)
{
    MusterMatch *match = timeline->match;
    Keyframe keyframe = {muster_match_get_tick(match), muster_match_dup_snapshot(match),
                         muster_content_ref(match->content)};

    g_array_append_val(timeline->keyframes, keyframe);
    timeline->size += g_bytes_get_size(keyframe.snapshot);

    while (timeline->size > timeline->memory && timeline->keyframes->len > 2) {
        if (timeline->spacing < WIDEST_SPACING)
            widen_spacing(timeline);
        else
            thin_out(timeline);
    }
}

Timeline *timeline_new(MusterMatch *match, size_t memory)
{
    Timeline *timeline = g_new0(Timeline, 1);

    timeline->match = match;
    timeline->memory = memory;
    timeline->spacing = FIRST_SPACING;
    timeline->last_tick = muster_match_get_tick(match);
    timeline->keyframes = g_array_new(false, false, sizeof(Keyframe));
    timeline->inputs = g_array_new(false, false, sizeof(Input));
    timeline->moments = g_array_new(false, false, sizeof(MusterMoment));
    g_array_set_clear_func(timeline->keyframes, clear_keyframe);
    g_array_set_clear_func(timeline->inputs, clear_input);
    add_keyframe(timeline);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    g_array_unref(timeline->keyframes);
    g_array_unref(timeline->inputs);
    g_array_unref(timeline->moments);
    g_free(timeline);
}

uint32_t timeline_get_first_tick(const Timeline *timeline)
{
    return get_keyframe(timeline, 0)->tick;
}

uint32_t timeline_get_last_tick(const Timeline *timeline)
{
    return timeline->last_tick;
}

const GArray *timeline_get_moments(const Timeline *timeline)
{
    return timeline->moments;
}

static void drop_future(Timeline *timeline)
{
    uint32_t now = muster_match_get_tick(timeline->match);
    GArray *moments = timeline->moments;

    if (now == timeline->last_tick && timeline->next_input == timeline->inputs->len)
        return;

    timeline->last_tick = now;
    g_array_set_size(timeline->inputs, timeline->next_input);
    while (get_keyframe(timeline, timeline->keyframes->len - 1)->tick > now)
        remove_keyframe(timeline, timeline->keyframes->len - 1);
    while (moments->len > 0 && g_array_index(moments, MusterMoment, moments->len - 1).tick >= now)
        g_array_set_size(moments, moments->len - 1);
}

static void add_input(Timeline *timeline, Input input)
{
    input.tick = timeline->last_tick;
    g_array_append_val(timeline->inputs, input);
    timeline->next_input = timeline->inputs->len;
}

/* Deaths within one second of each other count as one moment, and so do edits. */
static void add_moment(Timeline *timeline, MusterMomentKind kind, const char *name)
{
    MusterMoment moment = {kind, timeline->last_tick, g_intern_string(name)};
    uint32_t second = (uint32_t)timeline->match->content->project.tick_rate;

    for (guint i = timeline->moments->len; kind != MUSTER_MOMENT_MARK && i > 0; i--) {
        const MusterMoment *earlier = &g_array_index(timeline->moments, MusterMoment, i - 1);

        if (earlier->tick + second <= moment.tick)
            break;
        if (earlier->kind == kind)
            return;
    }
    g_array_append_val(timeline->moments, moment);
}

static void note_events(Timeline *timeline)
{
    const World *world = timeline->match->world;

    for (guint i = 0; i < world->events->len; i++) {
        const MusterEvent *event = &g_array_index(world->events, MusterEvent, i);

        if (event->kind == MUSTER_EVENT_MARK)
            add_moment(timeline, MUSTER_MOMENT_MARK, event->name);
        if (event->kind != MUSTER_EVENT_DEATH || event->team != content_first_team(world->content))
            continue;

        uint32_t archetype =
            muster_content_find_name(world->content, MUSTER_REFERS_ARCHETYPE, event->name);
        if (archetype != MUSTER_NONE && world->content->archetypes[archetype].vital_count > 0)
            add_moment(timeline, MUSTER_MOMENT_DEATH, event->name);
    }
}

void timeline_step(Timeline *timeline)
{
    MusterMatch *match = timeline->match;

    if (muster_match_get_outcome(match) != MUSTER_OUTCOME_RUNNING)
        return;

    drop_future(timeline);
    for (guint i = 0; i < match->commands->len; i++)
        add_input(timeline, (Input){.command = command_copy(match->commands->pdata[i])});

    muster_match_step(match);
    note_events(timeline);
    timeline->last_tick++;
    if (timeline->last_tick % timeline->spacing == 0)
        add_keyframe(timeline);
}

bool timeline_set_content(Timeline *timeline, const MusterContent *content)
{
    if (!muster_match_set_content(timeline->match, content, NULL))
        return false;

    drop_future(timeline);
    add_input(timeline, (Input){.content = muster_content_ref(content)});
    add_moment(timeline, MUSTER_MOMENT_EDIT, "");
    return true;
}

/* Gives a match its present tick's inputs from number `next` on, or only its edits. Returns the
 * number of the first that it leaves. */
static guint replay_inputs(const Timeline *timeline, MusterMatch *match, guint next,
                           bool takes_commands)
{
    for (; next < timeline->inputs->len; next++) {
        const Input *input = &g_array_index(timeline->inputs, Input, next);

        if (input->tick > muster_match_get_tick(match) || (input->command && !takes_commands))
            break;
        if (input->command)
            match_queue_command(match, input->command);
        else
            muster_match_set_content(match, input->content, NULL);
    }
    return next;
}

static const Keyframe *find_keyframe(const Timeline *timeline, uint32_t tick)
{
    guint index = timeline->keyframes->len - 1;

    while (index > 0 && get_keyframe(timeline, index)->tick > tick)
        index--;
    return get_keyframe(timeline, index);
}

void timeline_seek(Timeline *timeline, uint32_t tick)
{
    MusterMatch *match = timeline->match;
    uint32_t now = muster_match_get_tick(match);

    tick = CLAMP(tick, timeline_get_first_tick(timeline), timeline->last_tick);

    const Keyframe *keyframe = find_keyframe(timeline, tick);

    g_ptr_array_set_size(match->commands, 0);
    match->probes.is_seeking = true;
    if (now > tick || now < keyframe->tick) {
        match_restore_with(match, keyframe->content, keyframe->snapshot, NULL);
        timeline->next_input = count_inputs_before(timeline, keyframe->tick);
    }

    /* The loop counts for itself, because a plugin that keeps state outside the world may end the
     * match sooner, and its tick then stands still. */
    for (now = muster_match_get_tick(match); now < tick; now++) {
        timeline->next_input = replay_inputs(timeline, match, timeline->next_input, true);
        muster_match_step(match);
    }
    if (tick == timeline->last_tick)
        timeline->next_input = replay_inputs(timeline, match, timeline->next_input, false);
    match->probes.is_seeking = false;
}

MusterMatch *timeline_fork(const Timeline *timeline, uint32_t tick)
{
    const Keyframe *keyframe = find_keyframe(timeline, tick);

    return match_fork(timeline->match, keyframe->content, keyframe->snapshot);
}

bool timeline_give_inputs(const Timeline *timeline, MusterMatch *fork)
{
    guint first = count_inputs_before(timeline, muster_match_get_tick(fork));

    return replay_inputs(timeline, fork, first, true) > first;
}
