#include "inspect/labels.h"
#include "brains/doing.h"
#include "world/targets.h"

#define ACTIVITY_COLOUR 0xffffffffu
#define LEADER_COLOUR 0xffffffb0u
#define PLATE_COLOUR 0x000000a0u

/* Tiles between a body and its label, since a sprite is larger than its body. */
#define GAP 0.7f

enum {
    /* In pixels, on the narrowest canvas that the editor is laid out for. */
    VIEW_WIDTH = 700,
    TEXT_HEIGHT = 11,
    LINE_HEIGHT = 20,
    LETTER_WIDTH = 7,

    /* The view is cut into patches, and into fewer while that makes too many groups. */
    MOST_PATCHES_ACROSS = 8,
    MOST_GROUPS = 12,
    /* So many of the largest groups are named further off, with a line, if they are surrounded. */
    SURE_GROUPS = 3,
    MOST_LINES_OFF = 16,

    SIDE_COUNT = 4,
};

/* In the order in which they are tried. */
static const MusterVec2 sides[SIDE_COUNT] = {{0, -1}, {1, 0}, {-1, 0}, {0, 1}};

/* Agents who do the same in one patch. */
typedef struct Group {
    const char *activity;
    int32_t patch;
    uint32_t count;
    Found outermost[SIDE_COUNT];
} Group;

static bool is_in_view(const Labels *labels, MusterVec2 at)
{
    return at.x >= labels->low.x && at.y >= labels->low.y && at.x <= labels->high.x &&
           at.y <= labels->high.y;
}

static MusterVec2 locate(Found entity)
{
    return entity.table->positions[entity.row];
}

/* Half of a label's size, on the map. */
static MusterVec2 measure(const Labels *labels, const char *text)
{
    float pixel = (labels->high.x - labels->low.x) / VIEW_WIDTH;

    return muster_scale(
        muster_vec2((float)(g_utf8_strlen(text, -1) + 1) * LETTER_WIDTH, LINE_HEIGHT), pixel / 2);
}

/* The middle of a label that stands on one side of a place. */
static MusterVec2 step_aside(MusterVec2 place, MusterVec2 side, MusterVec2 half)
{
    return muster_add(place, muster_vec2(side.x * half.x, side.y * half.y));
}

static int32_t find_cell(const Labels *labels, float offset)
{
    return (int32_t)CLAMP(offset / labels->cell_side, 0, LABEL_CELLS_ACROSS);
}

/* Returns whether any cell that the box touches was taken, and with `takes` takes them all. */
static bool touch_cells(Labels *labels, MusterVec2 centre, MusterVec2 half, bool takes)
{
    MusterVec2 low = muster_sub(muster_sub(centre, half), labels->low);
    MusterVec2 high = muster_sub(muster_add(centre, half), labels->low);
    bool was_taken = false;

    for (int32_t y = find_cell(labels, low.y); y <= find_cell(labels, high.y); y++) {
        for (int32_t x = find_cell(labels, low.x); x <= find_cell(labels, high.x); x++) {
            was_taken |= labels->is_taken[y][x];
            labels->is_taken[y][x] |= takes;
        }
    }
    return was_taken;
}

static MusterVec2 measure_body(const Table *table)
{
    Extent body = body_extent(&table->archetype->body, muster_vec2(0, 0));

    return muster_add(body.half_size, muster_vec2(body.radius, body.radius));
}

/* Returns whether the view has a size. */
static bool survey(Labels *labels)
{
    MusterVec2 size = muster_sub(labels->high, labels->low);
    float side = muster_max(size.x, size.y) / LABEL_CELLS_ACROSS;

    if (labels->cell_side > 0 || !(side > 0 && side < INFINITY))
        return labels->cell_side > 0;

    labels->cell_side = side;
    for (uint32_t i = 0; i < labels->world->table_count; i++) {
        const Table *table = &labels->world->tables[i];
        bool are_agents = table_count_brains(table) > 0 || table->archetype->profile;

        for (uint32_t row = 0; are_agents && row < table->count; row++) {
            if (is_in_view(labels, table->positions[row]))
                touch_cells(labels, table->positions[row], measure_body(table), true);
        }
    }
    return true;
}

static bool try_label(Labels *labels, MusterEntity follows, MusterVec2 at, MusterVec2 side,
                      const char *text, MusterColour colour)
{
    Found found = world_find(labels->world, follows);
    MusterVec2 half = measure(labels, text);
    MusterVec2 centre = step_aside(found.table ? muster_add(locate(found), at) : at, side, half);

    if (labels->count == MOST_LABELS || !survey(labels) ||
        !is_in_view(labels, muster_sub(centre, half)) ||
        !is_in_view(labels, muster_add(centre, half)) || touch_cells(labels, centre, half, false))
        return false;
    for (uint32_t i = 0; i < labels->count; i++) {
        if (fabsf(labels->centres[i].x - centre.x) < labels->half_widths[i] + half.x &&
            fabsf(labels->centres[i].y - centre.y) < 2 * half.y)
            return false;
    }

    labels->centres[labels->count] = centre;
    labels->half_widths[labels->count++] = half.x;
    muster_drawing_add(labels->drawing,
                       &(MusterMark){MUSTER_MARK_TEXT, MUSTER_MARK_BESIDE, .follows = follows,
                                     .at = at, .angle = atan2f(side.y, side.x), .stroke = colour,
                                     .fill = PLATE_COLOUR, .width = TEXT_HEIGHT, .text = text});
    return true;
}

void labels_add(Labels *labels, MusterEntity follows, MusterVec2 at, const char *text,
                MusterColour colour)
{
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        if (try_label(labels, follows, at, sides[side], text, colour))
            return;
    }
}

static void join(GArray *groups, const char *activity, int32_t patch, Found agent)
{
    for (guint i = 0; i < groups->len; i++) {
        Group *group = &g_array_index(groups, Group, i);

        if (group->patch == patch && g_str_equal(group->activity, activity)) {
            group->count++;
            for (size_t side = 0; side < SIDE_COUNT; side++) {
                if (muster_dot(muster_sub(locate(agent), locate(group->outermost[side])),
                               sides[side]) > 0)
                    group->outermost[side] = agent;
            }
            return;
        }
    }
    g_array_append_vals(groups, &(Group){activity, patch, 1, {agent, agent, agent, agent}}, 1);
}

/* Gives up as soon as there are too many groups, unless the whole view is one patch. */
static bool gather(const Labels *labels, MusterContext *context, int32_t across, GArray *groups)
{
    MusterVec2 size = muster_sub(labels->high, labels->low);
    float side = muster_max(size.x, size.y) / (float)across;

    g_array_set_size(groups, 0);
    for (uint32_t i = 0; i < labels->world->table_count; i++) {
        Table *table = &labels->world->tables[i];

        for (uint32_t row = 0; row < table->count; row++) {
            MusterVec2 offset = muster_sub(table->positions[row], labels->low);
            const char *activity = is_in_view(labels, table->positions[row])
                                       ? entity_name_activity(context, (Found){table, row})
                                       : NULL;

            if (activity)
                join(groups, activity,
                     (int32_t)(offset.y / side) * (across + 1) + (int32_t)(offset.x / side),
                     (Found){table, row});
            if (groups->len > MOST_GROUPS && across > 1)
                return false;
        }
    }
    return true;
}

static int compare_counts(const void *a, const void *b)
{
    uint32_t first = ((const Group *)a)->count;
    uint32_t second = ((const Group *)b)->count;

    return (first < second) - (first > second);
}

/* Beside the first outermost member where there is room, so many lines of text further off. */
static bool name_group(Labels *labels, const Group *group, const char *text, uint32_t lines_off)
{
    float gap =
        muster_max(GAP, labels->cell_side * 1.01f) + (float)lines_off * 2 * measure(labels, text).y;

    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Found member = group->outermost[side];
        MusterEntity entity = member.table->entities[member.row];
        float edge = fabsf(muster_dot(measure_body(member.table), sides[side]));
        MusterVec2 at = muster_scale(sides[side], edge + gap);

        if (!try_label(labels, entity, at, sides[side], text, ACTIVITY_COLOUR))
            continue;
        if (lines_off > 0)
            muster_drawing_add(labels->drawing,
                               &(MusterMark){MUSTER_MARK_LINE, .follows = entity,
                                             .at = muster_scale(sides[side], edge), .to = at,
                                             .stroke = LEADER_COLOUR, .width = 1});
        return true;
    }
    return false;
}

void labels_add_activities(Labels *labels, MusterContext *context)
{
    g_autoptr(GArray) groups = g_array_new(false, false, sizeof(Group));
    int32_t across = MOST_PATCHES_ACROSS;

    if (!survey(labels))
        return;

    while (!gather(labels, context, across, groups))
        across /= 2;
    g_array_sort(groups, compare_counts);

    for (guint i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        g_autofree char *text = group->count > 1
                                    ? g_strdup_printf("%s ×%u", group->activity, group->count)
                                    : g_strdup(group->activity);

        for (uint32_t lines_off = 0; lines_off <= (i < SURE_GROUPS ? MOST_LINES_OFF : 0);
             lines_off++) {
            if (name_group(labels, group, text, lines_off))
                break;
        }
    }
}
