#include "brains/doing.h"
#include "match/match.h"
#include "sense/look.h"
#include "world/tiles.h"

#include <muster/tools/limits.h>

/* Outlining a sensor costs dozens of rays a frame, which a horde cannot afford. */
enum {
    MAX_SHOWN_SENSORS = 1024
};

static float measure_life(MusterContext *context, Found entity)
{
    const Archetype *archetype = entity.table->archetype;

    if (archetype->vital_count == 0)
        return 1;

    uint32_t life = archetype->vitals[archetype->vital_count - 1];
    return muster_clamp(
        entity.table->stats[life][entity.row] / world_stat_full(context, entity, life), 0, 1);
}

static void fill_entities(MusterFrame *frame, MusterContext *context)
{
    const World *world = context->world;
    MusterFrameEntity *entities = g_new(MusterFrameEntity, world->entity_count);

    frame->entities = entities;
    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];
        const MusterFormula *pose = table->archetype->pose;

        if (i == world->content->project.camera.follow && table->count > 0)
            frame->followed = &entities[frame->entity_count];

        for (uint32_t row = 0; row < table->count; row++) {
            entities[frame->entity_count++] = (MusterFrameEntity){
                .entity = table->entities[row],
                .archetype = i,
                .team = team_of_side(table->sides[row]),
                .position = table->positions[row],
                .previous = table->previous[row],
                .heading = table->headings[row],
                .life = measure_life(context, (Found){table, row}),
                .pose = pose ? world_evaluate(context, (Found){table, row}, pose) : 0,
                .activity = entity_name_activity(context, (Found){table, row}),
            };
        }
    }
}

static void outline_sensor(MusterContext *context, Table *table, const Sensor *sensor,
                           GArray *shown)
{
    for (uint32_t row = 0; row < table->count && shown->len < MAX_SHOWN_SENSORS; row++) {
        MusterFrameSensor each = {.entity = table->entities[row], .colour = sensor->colour};

        sensor_outline(context, (Found){table, row}, sensor, each.outline,
                       G_N_ELEMENTS(each.outline));
        g_array_append_val(shown, each);
    }
}

static void fill_sensors(MusterFrame *frame, MusterContext *context)
{
    const World *world = context->world;
    GArray *shown = g_array_new(false, false, sizeof(MusterFrameSensor));

    for (uint32_t i = 0; i < world->table_count; i++) {
        const Archetype *archetype = world->tables[i].archetype;

        for (uint32_t each = 0; each < archetype->sensor_count; each++) {
            if (archetype->sensors[each].colour != 0)
                outline_sensor(context, &world->tables[i], &archetype->sensors[each], shown);
        }
    }
    frame->sensor_count = shown->len;
    frame->sensors = (void *)g_array_free(shown, false);
}

/* Without the entity that its formulas are about, the HUD shows nothing. */
static void fill_hud(MusterFrame *frame, MusterContext *context)
{
    const World *world = context->world;
    const Project *project = &world->content->project;
    Found subject = {&world->tables[MIN(project->camera.follow, world->table_count)], 0};
    MusterFrameHudItem *items = (MusterFrameHudItem *)frame->hud;

    for (uint32_t i = 0; i < project->hud.count && subject.table->count > 0; i++) {
        const HudItem *item = &list_items(HudItem, project->hud)[i];

        items[i].shown =
            !item->when || formula_is_true(world_evaluate(context, subject, item->when));
        items[i].value = world_evaluate(context, subject, item->value);
        items[i].maximum = world_evaluate(context, subject, item->maximum);
    }
}

static const char *find_next_map(const World *world)
{
    const Names *maps = &world->content->names[MUSTER_REFERS_MAP];

    for (uint32_t i = 0; i < maps->count && world->clock->outcome == MUSTER_OUTCOME_VICTORY; i++) {
        if (name_number(maps->names[i]) == world->clock->next_map)
            return maps->names[i];
    }
    return NULL;
}

MusterFrame *match_dup_blank_frame(const MusterMatch *match)
{
    const World *world = match->world;
    MusterFrame *frame = g_atomic_rc_box_new0(MusterFrame);

    frame->content = muster_content_ref(match->content);
    frame->map = world->map->id;
    frame->changed_map = tiles_dup_map(world);
    frame->tick = world->clock->tick;
    frame->tick_rate = (uint32_t)match->content->project.tick_rate;
    frame->outcome = world->clock->outcome;
    frame->next_map = find_next_map(world);
    frame->hud_count = match->content->project.hud.count;
    frame->hud = g_new0(MusterFrameHudItem, frame->hud_count);
    return frame;
}

MusterFrame *match_dup_frame_with(MusterMatch *match, const GArray *events)
{
    MusterContext context = match_looking_context(match);
    MusterFrame *frame = match_dup_blank_frame(match);

    frame->events = g_memdup2(events->data, events->len * sizeof(MusterEvent));
    frame->event_count = events->len;
    frame->warnings = muster_match_dup_warnings(match);
    fill_entities(frame, &context);
    fill_sensors(frame, &context);
    fill_hud(frame, &context);
    return frame;
}

MusterFrame *muster_match_dup_frame(MusterMatch *match)
{
    return match_dup_frame_with(match, match->world->events);
}

MusterFrame *muster_frame_ref(const MusterFrame *frame)
{
    return g_atomic_rc_box_acquire((MusterFrame *)frame);
}

static void clear_frame(void *data)
{
    MusterFrame *frame = data;

    g_free((void *)frame->entities);
    g_free((void *)frame->events);
    g_free((void *)frame->hud);
    if (frame->warnings)
        muster_diagnostics_unref((MusterDiagnostics *)frame->warnings);
    g_free((void *)frame->sensors);
    muster_value_unref((MusterValue *)frame->changed_map);
    muster_content_unref((MusterContent *)frame->content);
}

void muster_frame_unref(MusterFrame *frame)
{
    g_atomic_rc_box_release_full(frame, clear_frame);
}
