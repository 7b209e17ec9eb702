#include "fields/sources.h"
#include "world/stage.h"

typedef struct Listing {
    const FieldSheet *sheet;
    uint64_t cells;
} Listing;

static bool is_on_a_team(MusterList teams, Side side)
{
    for (uint32_t i = 0; i < teams.count; i++) {
        if (side_of_team(list_items(uint32_t, teams)[i]) == side)
            return true;
    }
    return teams.count == 0;
}

static void list_range(const Rows *rows, void *data)
{
    static const uint32_t director_rows[MUSTER_RANGE_MAX];
    Listing *listing = data;
    World *world = rows->context->world;
    const FieldSource *settings = listing->sheet->field->source.settings;
    MusterTarget targets[MUSTER_RANGE_MAX];
    MusterVec2 headings[MUSTER_RANGE_MAX];
    Rows asking = {rows->context, world_director(world), rows->reader, 0, director_rows, targets};

    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t row = rows->rows[i];

        targets[asking.count] = muster_target_entity(rows->table->entities[row]);
        headings[asking.count] = rows->table->headings[row];
        asking.count += is_on_a_team(settings->teams, rows->table->sides[row]) &&
                        !(rows->table->flags[row] & ENTITY_DORMANT);
    }
    if (asking.count == 0)
        return;

    float passes[MUSTER_RANGE_MAX];
    float values[MUSTER_RANGE_MAX];
    float radii[MUSTER_RANGE_MAX];
    float arcs[MUSTER_RANGE_MAX];

    formula_evaluate(&asking, settings->condition, passes);
    formula_evaluate(&asking, settings->value, values);
    formula_evaluate(&asking, settings->radius, radii);
    formula_evaluate(&asking, settings->arc, arcs);
    for (uint32_t i = 0; i < asking.count; i++) {
        Source source = {.value = values[i]};
        const MusterCellBox *box = &source.area.box;

        if ((settings->condition && !formula_is_true(passes[i])) ||
            (settings->radius && !(radii[i] > 0)) ||
            !area_open(world, targets[i], radii[i], listing->sheet->walls, &source.area))
            continue;
        if (settings->arc && arcs[i] < 360) {
            source.area.heading = headings[i];
            source.area.cosine = muster_direction(muster_radians(muster_max(arcs[i], 0) / 2)).x;
        }
        listing->cells +=
            (uint64_t)(box->high_x - box->low_x) * (uint64_t)(box->high_y - box->low_y);
        g_array_append_val(fields_of(world)->sources, source);
    }
}

uint64_t field_list_sources(World *world, const FieldSheet *sheet)
{
    const FieldSource *settings = sheet->field->source.settings;
    bool has_tags = settings->filter.tags.count > 0;
    Listing listing = {sheet};

    g_array_set_size(fields_of(world)->sources, 0);

    /* A walk leads to entities only if it says to which. */
    if (field_kind(sheet->field) == FIELD_DISTANCE && !has_tags && settings->teams.count == 0 &&
        !settings->condition)
        return 0;

    for (uint32_t i = 0; i < world->table_count; i++) {
        const Archetype *archetype = world->tables[i].archetype;

        if (has_tags ? archetype_passes(archetype, &settings->filter)
                     : archetype->body.kind != BODY_PROJECTILE)
            world_visit(&world->serial, &world->tables[i], list_range, &listing);
    }
    return listing.cells;
}
