#include "garrisons.h"

#include "sites.h"

typedef struct Outline {
    const MusterVec2 *points;
    uint32_t count;
    bool is_closed;
} Outline;

static uint32_t count_sides(const Outline *outline)
{
    return outline->is_closed ? outline->count : outline->count - 1;
}

static MusterVec2 get_side(const Outline *outline, uint32_t side)
{
    return muster_sub(outline->points[(side + 1) % outline->count], outline->points[side]);
}

static MusterVec2 walk_along(const Outline *outline, float distance)
{
    for (uint32_t i = 0; i < count_sides(outline); i++) {
        MusterVec2 side = get_side(outline, i);

        if (distance < muster_length(side))
            return muster_add(outline->points[i], muster_scale(muster_normalize(side), distance));
        distance -= muster_length(side);
    }
    return outline->points[outline->count - 1];
}

static void place_one(const Game *game, uint32_t archetype, MusterVec2 point)
{
    if (!game_is_structure(game, archetype)) {
        game_spawn(game, archetype, game_find_open_ground(game, point));
        return;
    }

    MusterVec2 site = site_snap(game, archetype, point);
    if (site_judge_ground(game, archetype, site) == VERDICT_ALLOWED)
        game_spawn(game, archetype, site);
}

static void place_along(const Game *game, const Garrison *garrison, const Outline *outline)
{
    float length = 0;

    for (uint32_t i = 0; i < count_sides(outline); i++)
        length += muster_length(get_side(outline, i));

    float spacing = length / (float)garrison->count;
    for (int32_t i = 0; i < garrison->count; i++)
        place_one(game, garrison->archetype, walk_along(outline, (float)i * spacing));
}

void garrisons_place(const Game *game)
{
    const Garrison *garrisons = game->mission->garrisons.items;

    for (uint32_t i = 0; i < game->mission->garrisons.count; i++) {
        Outline outline;

        outline.points = sim->shape(game->context, muster_target_place(garrisons[i].along), 0,
                                    &outline.count, &outline.is_closed);
        if (outline.points && outline.count > 0)
            place_along(game, &garrisons[i], &outline);
    }
}
