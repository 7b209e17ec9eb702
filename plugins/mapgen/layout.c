#include "layout.h"

#include <string.h>

#define CLEARING 3.5f
#define BASE_CLEARING 9.0f
#define SPACING 2.0f

/* A group that finds no room moves by degrees to this distance, where it is clear of the base and
 * still near it. */
#define ROOMY_DISTANCE 20.0f

enum {
    ATTEMPTS = 600
};

typedef struct Layout {
    const Plan *plan;
    Land *land;
    const Groups *groups;
    MusterVec2 origin;
    MusterVec2 first_base;
    MusterBuilder *entities;
    MusterBuilder *shapes;

    Box *taken;
    size_t taken_count;
} Layout;

static Box move_box(const Layout *layout, Box box, MusterVec2 shift, int copy)
{
    return box_between(plan_copy_place(layout->plan, copy, muster_add(box.low, shift)),
                       plan_copy_place(layout->plan, copy, muster_add(box.high, shift)));
}

/* Bases are not copied: each seat has one. */
static int count_copies(const Layout *layout, const Group *group)
{
    return group->seat == NO_SEAT ? layout->plan->copy_count : 1;
}

static bool is_free(const Layout *layout, Box box)
{
    if (box.low.x < 0 || box.low.y < 0 || box.high.x > (float)layout->plan->width ||
        box.high.y > (float)layout->plan->height)
        return false;

    for (size_t i = 0; i < layout->taken_count; i++) {
        if (boxes_are_near(box, layout->taken[i], SPACING))
            return false;
    }
    return true;
}

/* Takes the room for a group and its copies, if all of it is free. */
static bool take_room(Layout *layout, const Group *group, MusterVec2 shift)
{
    size_t before = layout->taken_count;

    for (int copy = 0; copy < count_copies(layout, group); copy++) {
        for (size_t i = 0; i < group->count; i++) {
            if (!is_free(layout, move_box(layout, group->things[i]->box, shift, copy))) {
                layout->taken_count = before;
                return false;
            }
        }
        for (size_t i = 0; i < group->count; i++) {
            layout->taken[layout->taken_count++] =
                move_box(layout, group->things[i]->box, shift, copy);
        }
    }
    return true;
}

/* The shift is in whole cells, so that structures stay on the grid. */
static MusterVec2 shift_towards(const Group *group, MusterVec2 place)
{
    MusterVec2 shift = muster_sub(place, group->anchor);
    return muster_vec2(floorf(shift.x + 0.5f), floorf(shift.y + 0.5f));
}

static MusterVec2 propose_place(const Layout *layout, size_t index, int attempt)
{
    const Group *group = &layout->groups->groups[index];
    const Plan *plan = layout->plan;

    if (attempt == 0 && group->seat > 0 && group->seat < plan->copy_count && index > 0)
        return plan_copy_place(plan, group->seat, layout->first_base);

    /* The distance is a tile less than the model's, which makes up for rounding to whole cells. */
    float reach = muster_length(muster_vec2((float)plan->width, (float)plan->height));
    float wanted = muster_clamp(group->distance - 1, 0, reach);
    float distance = wanted + (ROOMY_DISTANCE - wanted) * (float)attempt / ATTEMPTS;
    float bearing = 2 * MUSTER_PI * plan_chance(plan, PURPOSE_BEARING, (int32_t)index, attempt);

    return muster_add(layout->origin, muster_scale(muster_direction(bearing), distance));
}

static const MusterValue *new_point(const Layout *layout, MusterVec2 point)
{
    const float steps = 100;

    return api->new_point(layout->plan->job, muster_vec2(floorf(point.x * steps + 0.5f) / steps,
                                                         floorf(point.y * steps + 0.5f) / steps));
}

static const MusterValue *copy_points(const Layout *layout, const MusterValue *points, int copy)
{
    MusterVec2 zero = plan_copy_place(layout->plan, copy, muster_vec2(0, 0));
    MusterBuilder *list = api->begin_list(layout->plan->job);

    for (size_t i = 0; i < api->get_count(points); i++) {
        MusterVec2 point = api->get_point(api->get_item(points, i), zero);
        api->add(list,
                 new_point(layout, muster_sub(plan_copy_place(layout->plan, copy, point), zero)));
    }
    return api->finish(layout->plan->job, list);
}

static void add_thing(Layout *layout, const Thing *thing, MusterVec2 shift, int copy)
{
    MusterJob *job = layout->plan->job;
    const MusterValue *value = thing->value;
    const MusterValue *points = api->get_member(value, "points");
    MusterVec2 at = plan_copy_place(layout->plan, copy, muster_add(point_of(value, "at"), shift));

    if (thing->is_entity) {
        value = copy > 0 ? api->with(job, value, "name", NULL) : value;
    } else if (api->get_count(points) > 0) {
        value = api->with(job, value, "points", copy_points(layout, points, copy));
    } else if (api->get_number(api->get_member(value, "rotation"), 0) == 0) {
        Box box = move_box(layout, thing->box, shift, copy);

        at = box.low;
        value = api->with(job, value, "size", new_point(layout, muster_sub(box.high, box.low)));
    }

    api->put(thing->is_entity ? layout->entities : layout->shapes, api->new_id(job),
             api->with(job, value, "at", new_point(layout, at)));
}

static void settle(Layout *layout, size_t index, MusterVec2 shift)
{
    const Group *group = &layout->groups->groups[index];
    MusterVec2 anchor = muster_add(group->anchor, shift);

    for (size_t i = 0; i < group->count; i++) {
        for (int copy = 0; copy < count_copies(layout, group); copy++)
            add_thing(layout, group->things[i], shift, copy);
        land_clear(layout->land, move_box(layout, group->things[i]->box, shift, 0),
                   group->seat == NO_SEAT ? CLEARING : BASE_CLEARING);
    }

    land_cut_road(layout->land, anchor, layout->origin, (int)index);
    if (index == 0)
        layout->first_base = anchor;
}

static bool place(Layout *layout, size_t index)
{
    const Group *group = &layout->groups->groups[index];
    bool is_central = layout->groups->has_central_base && index == 0;

    for (int attempt = 0; attempt < (is_central ? 1 : ATTEMPTS); attempt++) {
        MusterVec2 shift = shift_towards(group, is_central ? layout->origin
                                                           : propose_place(layout, index, attempt));

        if (take_room(layout, group, shift)) {
            if (is_central)
                layout->origin = muster_add(group->anchor, shift);
            settle(layout, index, shift);
            return true;
        }
    }
    return false;
}

static size_t count_earlier_of_kind(const Groups *groups, size_t index)
{
    size_t count = 0;

    for (size_t i = 0; i < index; i++) {
        count += groups->groups[i].seat == NO_SEAT &&
                 strcmp(groups->groups[i].kind, groups->groups[index].kind) == 0;
    }
    return count;
}

/* Whether formulas or triggers may name something of the group that no earlier group has. */
static bool has_new_name(const Groups *groups, size_t index)
{
    const Group *group = &groups->groups[index];

    for (size_t i = 0; i < group->count; i++) {
        const char *name = text_of(group->things[i]->value, "name");

        if (*name && strcmp(name, group->kind) != 0)
            return true;
    }
    return false;
}

/* Without symmetry the origin keeps its place on the map, as far as the base fits there. */
static MusterVec2 find_origin(const Plan *plan, const Groups *groups)
{
    MusterVec2 size = {(float)plan->width, (float)plan->height};

    if (plan->copy_count > 1 || !groups->has_central_base)
        return muster_scale(size, 0.5f);

    Box base = groups->groups[0].box;
    MusterVec2 before = muster_sub(groups->origin, base.low);
    MusterVec2 after = muster_sub(base.high, groups->origin);
    return muster_vec2(muster_clamp(groups->origin.x * size.x / plan->model_size.x, before.x + 1,
                                    size.x - after.x - 1),
                       muster_clamp(groups->origin.y * size.y / plan->model_size.y, before.y + 1,
                                    size.y - after.y - 1));
}

bool layout_place(Land *land, const Groups *groups, MusterBuilder *entities, MusterBuilder *shapes)
{
    const Plan *plan = land->plan;
    Layout layout = {
        plan, land, groups, find_origin(plan, groups), .entities = entities, .shapes = shapes};
    size_t things = 1;

    for (size_t i = 0; i < groups->count; i++)
        things += groups->groups[i].count;
    layout.taken = api->alloc(plan->job, things * MAX_COPIES * sizeof(Box));

    for (size_t i = 0; i < groups->count && !api->should_stop(plan->job); i++) {
        size_t earlier = count_earlier_of_kind(groups, i);
        bool is_needed =
            earlier == 0 || groups->groups[i].seat != NO_SEAT || has_new_name(groups, i);

        /* A symmetry copies each group that is placed, so only one in that many is placed. */
        if (!is_needed && earlier % plan->copy_count != 0)
            continue;
        if (!place(&layout, i) && is_needed) {
            return api->fail(plan->job, NULL,
                             MUSTER_TEXT("There is no room for “%s”. Make the map larger, or "
                                         "choose less symmetry."),
                             groups->groups[i].kind);
        }
    }
    return true;
}
