#include "view/effects.h"

#include <muster/vector.h>

#include "base/hash.h"

enum {
    MAX_COMPANIONS = 4
};

static const double FLASH_SECONDS = 0.15;

uint32_t effects_first_visual(const Art *art, const MusterEvent *event)
{
    if (event->kind == MUSTER_EVENT_VISUAL)
        return art_find_visual(art, event->name);
    if (event->kind == MUSTER_EVENT_DEATH)
        return art_get_look(art, art_find_archetype(art, event->name))->death;
    return MUSTER_NONE;
}

uint32_t effects_next_visual(const Art *art, uint32_t visual, int *depth)
{
    return ++*depth <= MAX_COMPANIONS ? art->visuals[visual].with : MUSTER_NONE;
}

static void note_hurt(Effects *effects, MusterEntity entity, double time)
{
    if (!effects->flash_ends)
        effects->flash_ends = g_array_new(FALSE, TRUE, sizeof(double));
    if (entity.slot >= effects->flash_ends->len)
        g_array_set_size(effects->flash_ends, entity.slot + 1);
    g_array_index(effects->flash_ends, double, entity.slot) = time + FLASH_SECONDS;
}

static void start_visuals(Effects *effects, const Art *art, const MusterEvent *event, double time)
{
    bool is_death = event->kind == MUSTER_EVENT_DEATH;
    int depth = 0;

    for (uint32_t visual = effects_first_visual(art, event); visual != MUSTER_NONE;
         visual = effects_next_visual(art, visual, &depth)) {
        EffectRing *ring =
            art->visuals[visual].kind == VISUAL_STAIN ? &effects->stains : &effects->flying;

        ring->effects[ring->started++ % MAX_EFFECTS] = (Effect){
            .visual = visual,
            .seed = (uint32_t)hash_add(hash_add(event->tick, event->entity.slot), visual),
            .start = time,
            .from = event->from,
            .to = is_death ? event->from : event->to,
            .radius = is_death ? 0 : event->value,
        };
    }
}

void effects_start(Effects *effects, const Art *art, const MusterFrame *frame)
{
    for (uint32_t index = 0; index < frame->event_count; index++) {
        const MusterEvent *event = &frame->events[index];
        double time = (double)event->tick / frame->tick_rate;

        if (event->kind == MUSTER_EVENT_DAMAGE)
            note_hurt(effects, event->entity, time);
        else
            start_visuals(effects, art, event, time);
    }
}

void effects_clear(Effects *effects)
{
    effects->stains.started = 0;
    effects->flying.started = 0;
    g_clear_pointer(&effects->flash_ends, g_array_unref);
}

float effects_get_flash(const Effects *effects, MusterEntity entity, double time)
{
    double left = 0;

    if (effects->flash_ends && entity.slot < effects->flash_ends->len)
        left = g_array_index(effects->flash_ends, double, entity.slot) - time;
    return muster_clamp((float)(left / FLASH_SECONDS), 0, 1);
}
