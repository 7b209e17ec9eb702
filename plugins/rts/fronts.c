#include "fronts.h"

#include "waves.h"

#define APPROACHES_STORE "rts.approaches"

/* Further fronts are taken to come in a straight line. */
#define MAX_APPROACHES 64

/* In tiles from the headquarters: beyond a base's defences, and within the passes round it. */
#define APPROACH_RADIUS 20.0f

static const MusterVec2 *spawn_outline(const Game *game, uint32_t index, uint32_t *count)
{
    bool is_closed;

    return sim->shape(game->context, muster_target_place(game->rules->spawn), index, count,
                      &is_closed);
}

static uint32_t count_spawn_regions(const Game *game)
{
    uint32_t regions = 0;
    uint32_t points;

    while (spawn_outline(game, regions, &points))
        regions++;
    return regions;
}

uint32_t fronts_count(const Game *game)
{
    const Wave *wave = waves_current(game);
    uint32_t regions = count_spawn_regions(game);

    if (!wave)
        return 0;
    return wave->fronts > 0 && (uint32_t)wave->fronts < regions ? (uint32_t)wave->fronts : regions;
}

Front fronts_get(const Game *game, uint32_t index)
{
    uint32_t regions = count_spawn_regions(game);
    if (regions == 0)
        return (Front){0};

    uint32_t count;
    const MusterVec2 *points =
        spawn_outline(game, (game->progress->first_front + index) % regions, &count);
    Front front = {points[0], points[0]};

    for (uint32_t i = 1; i < count; i++) {
        front.low.x = muster_min(front.low.x, points[i].x);
        front.low.y = muster_min(front.low.y, points[i].y);
        front.high.x = muster_max(front.high.x, points[i].x);
        front.high.y = muster_max(front.high.y, points[i].y);
    }
    return front;
}

static MusterVec2 front_centre(Front front)
{
    return muster_scale(muster_add(front.low, front.high), 0.5f);
}

void fronts_choose(const Game *game)
{
    float chance = sim->random(game->context, (MusterEntity){0}, CHANCE_FRONT);

    game->progress->first_front = (uint32_t)(chance * (float)count_spawn_regions(game));
}

static MusterVec2 *open_approaches(const Game *game)
{
    return sim->store(game->context, APPROACHES_STORE, MAX_APPROACHES * sizeof(MusterVec2));
}

void fronts_find_approaches(const Game *game)
{
    const Wave *wave = waves_current(game);
    MusterVec2 home;
    if (!wave || wave->groups.count == 0 ||
        muster_entity_is_none(game_find_headquarters(game, &home)))
        return;

    const WaveGroup *groups = wave->groups.items;
    for (uint32_t i = 0; i < fronts_count(game) && i < MAX_APPROACHES; i++) {
        MusterVec2 start = game_find_open_ground(game, front_centre(fronts_get(game, i)));
        MusterVec2 point = start;

        travel->find_approach(game->context, groups[0].archetype, start, home, APPROACH_RADIUS,
                              &point);
        open_approaches(game)[i] = muster_normalize(muster_sub(point, home));
    }
}

MusterVec2 fronts_get_approach(const Game *game, uint32_t index, MusterVec2 home)
{
    const MusterVec2 *approaches = open_approaches(game);

    if (approaches && index < MAX_APPROACHES && muster_length(approaches[index]) > 0)
        return approaches[index];
    return muster_normalize(muster_sub(front_centre(fronts_get(game, index)), home));
}
