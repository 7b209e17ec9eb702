#include "shell/notices.h"

#include <muster/vector.h>

enum {
    MAX_NOTICES = 64,
    MAX_BANNERS = 3,
    BANNER_TEXT_SIZE = 18,
    BANNER_WIDTH = 560
};

/* Speech starts this many tiles above its entity's centre, and drifts up a little more. */
static const float SPEECH_HEIGHT = 1.1f;
static const float SPEECH_DRIFT = 0.3f;

typedef struct Notice {
    char *text;
    MusterEntity entity;
    uint32_t first_tick;
    float ticks;
} Notice;

struct Notices {
    GArray *shown; /* oldest first */
};

static void clear_notice(void *notice)
{
    g_free(((Notice *)notice)->text);
}

Notices *notices_new(void)
{
    Notices *notices = g_new(Notices, 1);

    notices->shown = g_array_new(FALSE, FALSE, sizeof(Notice));
    g_array_set_clear_func(notices->shown, clear_notice);
    return notices;
}

void notices_free(Notices *notices)
{
    g_array_unref(notices->shown);
    g_free(notices);
}

void notices_clear(Notices *notices)
{
    g_array_set_size(notices->shown, 0);
}

/* An entity says one thing at a time, and a banner is not repeated. */
static void add_notice(Notices *notices, Notice notice)
{
    for (guint index = notices->shown->len; index-- > 0;) {
        const Notice *old = &g_array_index(notices->shown, Notice, index);

        if (muster_entity_equal(old->entity, notice.entity) &&
            (!muster_entity_is_none(notice.entity) || g_str_equal(old->text, notice.text)))
            g_array_remove_index(notices->shown, index);
    }
    if (notices->shown->len == MAX_NOTICES)
        g_array_remove_index(notices->shown, 0);
    g_array_append_val(notices->shown, notice);
}

/* From 0 to 1 while it shows. */
static float get_age(const Notice *notice, const MusterFrame *frame)
{
    return (float)((int64_t)frame->tick - notice->first_tick) / notice->ticks;
}

void notices_update(Notices *notices, const MusterFrame *frame, const Translation *translation)
{
    for (uint32_t index = 0; index < frame->event_count; index++) {
        const MusterEvent *event = &frame->events[index];

        if (event->kind == MUSTER_EVENT_TEXT)
            add_notice(notices, (Notice){g_strdup(translation_get(translation, event->name)),
                                         event->entity, event->tick,
                                         muster_max(event->value * (float)frame->tick_rate, 1)});
    }

    for (guint index = notices->shown->len; index-- > 0;) {
        float age = get_age(&g_array_index(notices->shown, Notice, index), frame);

        if (age < 0 || age > 1)
            g_array_remove_index(notices->shown, index);
    }
}

static void show_banner(const Notice *notice, MusterHud *hud)
{
    muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_PANEL, .anchor = MUSTER_ANCHOR_TOP});
    muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_LABEL,
                                            .flags = MUSTER_HUD_CENTRED,
                                            .text = notice->text,
                                            .size = BANNER_TEXT_SIZE,
                                            .width = BANNER_WIDTH});
    muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_END});
}

void notices_show(const Notices *notices, const MusterFrame *frame, MusterDrawing *speech,
                  MusterHud *hud)
{
    int banners = 0;

    for (guint index = notices->shown->len; index-- > 0;) {
        const Notice *notice = &g_array_index(notices->shown, Notice, index);
        float height = SPEECH_HEIGHT + SPEECH_DRIFT * get_age(notice, frame);

        if (!muster_entity_is_none(notice->entity))
            muster_drawing_add(speech, &(MusterMark){.kind = MUSTER_MARK_TEXT,
                                                     .follows = notice->entity,
                                                     .at = {0, -height},
                                                     .text = notice->text,
                                                     .stroke = 0xffffffff});
        else if (banners++ < MAX_BANNERS)
            show_banner(notice, hud);
    }
}
