#include "project/map/ranges.h"

#include "project/map/document.h"
#include "project/map/objects.h"

/* A smaller circle would lie on the entity's own sprite. */
#define SMALLEST_RADIUS 2.0f

static double get_stat(const MusterValue *owner, const char *name, double fallback)
{
    const MusterValue *stats = muster_value_get_member(owner, "stats");
    return muster_value_get_number(muster_value_get_member(stats, name), fallback);
}

static bool has_radius(const GArray *ranges, float radius)
{
    for (guint i = 0; i < ranges->len; i++) {
        if (g_array_index(ranges, Range, i).radius == radius)
            return true;
    }
    return false;
}

static void add_ranges(GArray *ranges, const MusterValue *items, const char *key,
                       const MusterValue *archetype, const MusterValue *entity)
{
    for (size_t i = 0; muster_value_get_key(items, i); i++) {
        const MusterValue *item = muster_value_get_item(items, i);
        const MusterValue *formula = muster_value_get_member(item, key);
        const char *stat = muster_value_get_string(formula, NULL);
        Range range = {muster_value_get_key(items, i), (float)muster_value_get_number(formula, 0)};

        if (stat)
            range = (Range){stat, (float)get_stat(entity, stat, get_stat(archetype, stat, 0))};
        if (range.radius >= SMALLEST_RADIUS && !has_radius(ranges, range.radius) &&
            !muster_value_get_member(item, "message"))
            g_array_append_val(ranges, range);
    }
}

GArray *ranges_list(const MusterSource *source, const MusterValue *entity)
{
    const MusterValue *archetype = archetype_find(source, entity_get_archetype(entity));
    const MusterValue *brains = muster_value_get_member(muster_source_get_merged(source), "brains");
    const MusterValue *brain =
        muster_value_get_member(brains, value_get_text(archetype, "brain", ""));
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(Range));

    add_ranges(ranges, muster_value_get_member(brain, "sensors"), "radius", archetype, entity);
    add_ranges(ranges, muster_value_get_member(brain, "actions"), "range", archetype, entity);
    return ranges;
}
