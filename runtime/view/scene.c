#include "view/scene.h"

#include "shell/settings.h"

MusterScene *muster_scene_new(void)
{
    MusterScene *scene = g_new0(MusterScene, 1);

    scene->ground = ground_new(&scene->art, "", NULL);
    scene->placed = g_array_new(FALSE, FALSE, sizeof(Placed));
    scene->placed_entities = g_array_new(FALSE, FALSE, sizeof(MusterFrameEntity));
    scene->by_slot = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    return scene;
}

void muster_scene_free(MusterScene *scene)
{
    ground_unref(scene->ground);
    art_clear(&scene->art);
    effects_clear(&scene->effects);
    g_clear_pointer(&scene->frame, muster_frame_unref);
    muster_value_unref(scene->placements);
    muster_value_unref(scene->changed_map);
    g_array_unref(scene->placed);
    g_array_unref(scene->placed_entities);
    g_array_unref(scene->by_slot);
    g_free(scene->map);
    g_free(scene);
}

static bool have_same_names(const GPtrArray *a, const GPtrArray *b)
{
    for (guint index = 0; a->len == b->len && index < a->len; index++) {
        if (strcmp(a->pdata[index], b->pdata[index]) != 0)
            return false;
    }
    return a->len == b->len;
}

/* Returns whether other layers are hidden now. */
static bool read_ground(MusterScene *scene)
{
    Ground *before = scene->ground;
    bool hides_the_same = false;

    scene->ground = ground_new(&scene->art, scene->map, scene->changed_map);
    hides_the_same = have_same_names(before->hidden, scene->ground->hidden);
    ground_unref(before);
    return !hides_the_same;
}

/* False if the ground has to be read again. */
static bool follow_cells(MusterScene *scene, const MusterValue *before)
{
    Ground *ground = before && scene->changed_map
                         ? ground_new_with_cells(scene->ground, before, scene->changed_map)
                         : NULL;

    if (ground) {
        ground_unref(scene->ground);
        scene->ground = ground;
    }
    return ground;
}

/* Returns whether something has changed that placed entities depend on. */
static bool set_source(MusterScene *scene, const MusterSource *source, const char *map,
                       const MusterValue *changed_map)
{
    g_autoptr(MusterValue) before = scene->changed_map;
    bool has_new_art = false;

    scene->changed_map = muster_value_ref(changed_map);
    if (source == scene->art.source && g_strcmp0(map, scene->map) == 0 &&
        (changed_map == before || follow_cells(scene, before)))
        return false;

    has_new_art = art_set_source(&scene->art, source);
    if (has_new_art || g_strcmp0(map, scene->map) != 0) {
        char *copy = g_strdup(map);

        g_free(scene->map);
        scene->map = copy;
        effects_clear(&scene->effects);
    }
    return read_ground(scene) || has_new_art;
}

static void read_placement(MusterScene *scene, const MusterValue *settings, guint index)
{
    const float limit = 2 * MUSTER_MAX_MAP_SIDE;
    Placed *placed = &g_array_index(scene->placed, Placed, index);
    const char *layer = settings_text(settings, "layer");
    MusterVec2 at = settings_point(settings, "at", -limit, limit);

    placed->archetype = settings_text(settings, "archetype");
    placed->is_hidden =
        *layer && g_ptr_array_find_with_equal_func(scene->ground->hidden, layer, g_str_equal, NULL);
    g_array_index(scene->placed_entities, MusterFrameEntity, index) = (MusterFrameEntity){
        .archetype = art_find_archetype(&scene->art, placed->archetype),
        .team = art_find_team(&scene->art, settings_text(settings, "team")),
        .position = at,
        .previous = at,
        .heading = muster_direction(muster_radians(settings_number(settings, "facing", -720, 720))),
        .life = 1,
    };
}

/* Dragging one entity among a hundred thousand reads only that one. */
static void read_placements(MusterScene *scene, const MusterValue *placements, bool reads_all)
{
    g_autoptr(MusterValue) before = scene->placements;
    bool is_map = muster_value_get_type(placements) == MUSTER_VALUE_MAP;
    guint count = is_map ? (guint)muster_value_get_count(placements) : 0;

    scene->placements = is_map ? muster_value_ref(placements) : NULL;
    g_array_set_size(scene->placed, count);
    g_array_set_size(scene->placed_entities, count);

    for (guint index = 0; index < count && (reads_all || before != placements); index++) {
        const MusterValue *settings = muster_value_get_item(placements, index);

        g_array_index(scene->placed, Placed, index).id = muster_value_get_key(placements, index);
        if (reads_all || settings != muster_value_get_item(before, index))
            read_placement(scene, settings, index);
    }
}

void muster_scene_show_map(MusterScene *scene, const MusterSource *source, const char *map)
{
    const char *id = map ? map : "";
    const MusterValue *maps = muster_value_get(muster_source_get_merged(source), "maps");
    const MusterValue *placements = muster_value_get(muster_value_get_member(maps, id), "entities");

    read_placements(scene, placements, set_source(scene, source, id, NULL) || scene->frame);
    g_clear_pointer(&scene->frame, muster_frame_unref);
    effects_clear(&scene->effects);
    scene->entities = (const MusterFrameEntity *)scene->placed_entities->data;
    scene->entity_count = scene->placed_entities->len;
    scene->blend = 1;
}

void muster_scene_show_frame(MusterScene *scene, const MusterFrame *frame, float blend)
{
    scene->blend = muster_clamp(blend, 0, 1);
    scene->time = MAX(frame->tick - 1.0 + scene->blend, 0) / frame->tick_rate;
    if (frame == scene->frame)
        return;

    if (scene->frame && frame->tick < scene->frame->tick)
        effects_clear(&scene->effects);
    set_source(scene, muster_content_get_source(frame->content), frame->map, frame->changed_map);
    effects_start(&scene->effects, &scene->art, frame);

    g_clear_pointer(&scene->frame, muster_frame_unref);
    scene->frame = muster_frame_ref(frame);
    scene->entities = frame->entities;
    scene->entity_count = frame->entity_count;
    g_array_set_size(scene->by_slot, 0);
}

void muster_scene_set_time(MusterScene *scene, double seconds)
{
    if (!scene->frame)
        scene->time = seconds;
}

bool muster_scene_is_animated(const MusterScene *scene)
{
    return scene->ground->is_animated;
}

bool muster_scene_reload_images(MusterScene *scene)
{
    if (!art_reload(&scene->art))
        return false;
    read_ground(scene);
    return true;
}

MusterVec2 muster_scene_get_size(const MusterScene *scene)
{
    return scene->ground->size;
}

float muster_scene_get_natural_zoom(const MusterScene *scene)
{
    return (float)scene->ground->tile_side;
}
