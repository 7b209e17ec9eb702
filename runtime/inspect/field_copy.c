#include "fields/fields.h"
#include "fields/sheet.h"
#include "match/match.h"
#include "world/placements.h"

#include <muster/tools/fields.h>

MusterFieldCopy *muster_field_copy_new(MusterCellBox box)
{
    box.high_x = MAX(box.high_x, box.low_x);
    box.high_y = MAX(box.high_y, box.low_y);

    size_t count = (size_t)(box.high_x - box.low_x) * (size_t)(box.high_y - box.low_y);
    MusterFieldCopy *copy = g_malloc0(sizeof *copy + count * sizeof *copy->values);

    copy->box = box;
    return copy;
}

MusterFieldCopy *muster_match_dup_field(const MusterMatch *match, const char *field,
                                        MusterCellBox box)
{
    const World *world = match->world;
    const FieldSheet *sheet =
        field_sheet(world, muster_content_find_name(world->content, MUSTER_REFERS_FIELD, field));

    if (!sheet)
        return NULL;

    MusterFieldCopy *copy = muster_field_copy_new(
        (MusterCellBox){MAX(box.low_x, 0), MAX(box.low_y, 0), MIN(box.high_x, world->terrain.width),
                        MIN(box.high_y, world->terrain.height)});
    size_t width = (size_t)(copy->box.high_x - copy->box.low_x);

    copy->blank = field_get_blank(sheet);
    for (int32_t y = copy->box.low_y; width > 0 && y < copy->box.high_y; y++)
        memcpy(copy->values + (size_t)(y - copy->box.low_y) * width,
               field_row(world, sheet, y) + copy->box.low_x, width * sizeof *copy->values);
    return copy;
}

MusterFieldCopy *muster_content_dup_field(const MusterContent *content, const char *map,
                                          const char *field)
{
    g_autoptr(MusterMatch) match =
        match_prepare(content, &(MusterMatchOptions){.map = map, .threads = 1}, NULL);

    if (!match)
        return NULL;

    world_populate(match->world);
    fields_start(match->world);
    return muster_match_dup_field(match, field, (MusterCellBox){0, 0, INT32_MAX, INT32_MAX});
}
