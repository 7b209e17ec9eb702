/* Sources of points for queries. */
#include "geometry.h"

#include <math.h>

/* In tiles: how far the last choice may lie off a ring or line and still be offered. */
#define PRESENT_SLACK 1.0f

/* In tiles beyond its body: how near the wall must be that shields a point from the threat. */
#define COVER_REACH 1.25f

#define AROUND_SETTING(Type)                                                                       \
    {                                                                                              \
        .name = "around", .type = MUSTER_SETTING_TARGET, .label = MUSTER_TEXT("Around"),           \
        .help = MUSTER_TEXT("What the points lie round, within the sensor's radius"),              \
        .initial = "self", MUSTER_AT(Type, around)                                                 \
    }

#define SPACING_SETTING(Type)                                                                      \
    {                                                                                              \
        .name = "spacing", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Spacing"),          \
        .unit = MUSTER_TEXT("tiles"), .help = MUSTER_TEXT("From one point to the next"),           \
        .initial = "1", .min = 0.25, .max = 32, MUSTER_AT(Type, spacing)                           \
    }

static MusterTarget resolve(const MusterSourceCall *call, const MusterFormula *formula)
{
    MusterTarget target;

    sim->resolve(call->asker, formula, &target);
    return target;
}

/* Its centre, as the asker sees it. False for nothing. */
static bool locate(const MusterSourceCall *call, MusterTarget target, MusterVec2 *point)
{
    *point = centre_of(call->asker, target, call->asker->positions[0]);
    return !isnan(point->x);
}

static bool find_centre(const MusterSourceCall *call, const MusterFormula *around,
                        MusterVec2 *centre)
{
    *centre = call->asker->positions[0];
    if (around && !locate(call, resolve(call, around), centre))
        return false;

    queries->set_centre(call, *centre);
    return true;
}

typedef struct Ring {
    const MusterFormula *around;
    int32_t count;
    int32_t rings;
    const MusterFormula *inner;
} Ring;

static const MusterSetting ring_settings[] = {
    AROUND_SETTING(Ring),
    {.name = "count",
     .type = MUSTER_SETTING_INT,
     .label = MUSTER_TEXT("Points"),
     .help = MUSTER_TEXT("How many each ring has"),
     .initial = "16",
     .min = 1,
     .max = 256,
     MUSTER_AT(Ring, count)},
    {.name = "rings",
     .type = MUSTER_SETTING_INT,
     .label = MUSTER_TEXT("Rings"),
     .help = MUSTER_TEXT("How many there are. The outermost has the sensor's radius."),
     .initial = "1",
     .min = 1,
     .max = 32,
     MUSTER_AT(Ring, rings)},
    {.name = "inner",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Inner radius"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("Of the innermost of several rings. Without it they are evenly spread."),
     .max = 50,
     MUSTER_AT(Ring, inner)},
    {0},
};

/* A ring round the asker moves on as that walks to its point, so the point stays a candidate
 * anywhere inside. */
static bool ring_keeps_present(const MusterSourceCall *call, MusterVec2 centre, float inner)
{
    float distance = muster_distance(centre, call->present.point);

    return call->present.kind == MUSTER_TARGET_POINT && distance <= call->radius + PRESENT_SLACK &&
           (distance >= inner - PRESENT_SLACK ||
            muster_distance(centre, call->asker->positions[0]) == 0);
}

static void make_ring(const MusterSourceCall *call, const void *settings)
{
    const Ring *ring = settings;
    float inner = call->radius / (float)ring->rings;
    MusterVec2 centre;

    if (!find_centre(call, ring->around, &centre))
        return;
    if (ring->inner && ring->rings > 1)
        sim->evaluate(call->asker, ring->inner, &inner);
    inner = muster_clamp(inner, 0, call->radius);

    float gap = ring->rings > 1 ? (call->radius - inner) / (float)(ring->rings - 1) : 0;

    for (int32_t i = 0; i < ring->count; i++) {
        MusterVec2 way = muster_direction(2 * MUSTER_PI * (float)i / (float)ring->count);

        for (int32_t each = 0; each < ring->rings; each++)
            queries->offer(call, muster_add(centre, muster_scale(way, inner + gap * (float)each)));
    }
    if (ring_keeps_present(call, centre, inner))
        queries->offer(call, call->present.point);
}

/* The numbers of the lattice's lines that lie on the map and within the radius of the centre. The
 * lattice is fixed to the map, so that a point is still there when the asker has moved. */
static MusterCellBox find_lattice(const MusterSourceCall *call, MusterVec2 centre, float spacing)
{
    MusterMatchInfo match = sim->match(call->asker->context);
    MusterVec2 low = {muster_clamp(centre.x - call->radius, 0.5f, (float)match.width),
                      muster_clamp(centre.y - call->radius, 0.5f, (float)match.height)};
    MusterVec2 high = {muster_clamp(centre.x + call->radius, 0, (float)match.width - 0.5f),
                       muster_clamp(centre.y + call->radius, 0, (float)match.height - 0.5f)};

    return (MusterCellBox){
        .low_x = (int32_t)ceilf((low.x - 0.5f) / spacing),
        .low_y = (int32_t)ceilf((low.y - 0.5f) / spacing),
        .high_x = (int32_t)floorf((high.x - 0.5f) / spacing) + 1,
        .high_y = (int32_t)floorf((high.y - 0.5f) / spacing) + 1,
    };
}

static bool is_within(const MusterSourceCall *call, MusterVec2 centre, MusterVec2 point)
{
    MusterVec2 offset = muster_sub(point, centre);

    return muster_dot(offset, offset) <= call->radius * call->radius;
}

typedef struct Lattice {
    const MusterFormula *around;
    float spacing;
} Lattice;

static const MusterSetting grid_settings[] = {
    AROUND_SETTING(Lattice),
    SPACING_SETTING(Lattice),
    {0},
};

static void make_grid(const MusterSourceCall *call, const void *settings)
{
    const Lattice *grid = settings;
    MusterVec2 centre;

    if (!find_centre(call, grid->around, &centre))
        return;

    MusterCellBox lines = find_lattice(call, centre, grid->spacing);

    for (int32_t y = lines.low_y; y < lines.high_y; y++) {
        for (int32_t x = lines.low_x; x < lines.high_x; x++) {
            MusterVec2 point = {0.5f + (float)x * grid->spacing, 0.5f + (float)y * grid->spacing};

            if (is_within(call, centre, point) && !queries->offer(call, point))
                return;
        }
    }
}

typedef struct Cover {
    const MusterFormula *around;
    const MusterFormula *from;
    uint32_t behind;
} Cover;

static const uint32_t cover_flags[] = {
    MUSTER_CELL_BLOCKS_MOVING | MUSTER_CELL_BLOCKS_SIGHT,
    MUSTER_CELL_BLOCKS_SIGHT,
    MUSTER_CELL_BLOCKS_MOVING,
};

static const MusterSetting cover_settings[] = {
    AROUND_SETTING(Cover),
    {.name = "from",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Away from"),
     .help = MUSTER_TEXT("A threat. While there is one, only points with the cover between them "
                         "and it count."),
     MUSTER_AT(Cover, from)},
    {.name = "behind",
     .type = MUSTER_SETTING_ENUM,
     .label = MUSTER_TEXT("Cover is"),
     .help = MUSTER_TEXT("Which tiles and static bodies count as cover"),
     .choices = (const MusterChoice[]){{"any", MUSTER_TEXT("Solid or opaque")},
                                       {"opaque", MUSTER_TEXT("Opaque")},
                                       {"solid", MUSTER_TEXT("Solid")},
                                       {0}},
     MUSTER_AT(Cover, behind)},
    {0},
};

typedef struct CoverSearch {
    const MusterSourceCall *call;
    MusterMatchInfo match;
    uint32_t flags;
    float body_radius;
    bool has_threat;
    MusterVec2 threat;
} CoverSearch;

/* Which of a cell and the two above and below it are cover. The map's edge is not. */
enum {
    COVER_ABOVE = 1 << 0,
    COVER_LEVEL = 1 << 1,
    COVER_BELOW = 1 << 2,
};

static uint32_t read_column(const CoverSearch *search, int32_t x, int32_t y)
{
    uint32_t column = 0;

    for (int32_t i = 0; i < 3 && (uint32_t)x < search->match.width; i++) {
        if ((uint32_t)(y - 1 + i) < search->match.height &&
            sim->cell(search->call->asker->context, x, y - 1 + i) & search->flags)
            column |= 1u << i;
    }
    return column;
}

/* Which way leads off the cover that is before or after a cell along one axis. */
static float way_off(uint32_t before, uint32_t after)
{
    return (float)((before != 0) - (after != 0));
}

/* Whether the cell between three columns is beside cover. If so, `point` moves from its middle to
 * where the body stands. A corner alone covers only against a threat beyond it. */
static bool find_shelter(const CoverSearch *search, const uint32_t columns[3], MusterVec2 *point)
{
    bool is_beside = (columns[0] | columns[2]) & COVER_LEVEL || columns[1];

    if (columns[1] & COVER_LEVEL ||
        !(is_beside || (search->has_threat && (columns[0] | columns[2]))))
        return false;

    uint32_t across = is_beside ? COVER_LEVEL : COVER_ABOVE | COVER_BELOW;
    uint32_t down = is_beside ? columns[1] : columns[0] | columns[2];
    MusterVec2 off = {way_off(columns[0] & across, columns[2] & across),
                      way_off(down & COVER_ABOVE, down & COVER_BELOW)};

    *point = muster_add(*point, muster_scale(off, muster_max(search->body_radius - 0.5f, 0)));
    if (!search->has_threat)
        return true;

    MusterVec2 way = muster_sub(search->threat, *point);
    float reach = muster_min(muster_length(way), search->body_radius + COVER_REACH);

    return sim->raycast(search->call->asker->context, *point,
                        muster_add(*point, muster_scale(muster_normalize(way), reach)),
                        search->flags, NULL);
}

static void make_cover(const MusterSourceCall *call, const void *settings)
{
    const Cover *cover = settings;
    MusterContext *context = call->asker->context;
    CoverSearch search = {call, sim->match(context), cover_flags[cover->behind],
                          sim->archetype_body(context, call->asker->archetype).radius};
    MusterVec2 centre;

    if (!find_centre(call, cover->around, &centre))
        return;

    MusterCellBox cells = find_lattice(call, centre, 1);

    search.has_threat = locate(call, resolve(call, cover->from), &search.threat);
    for (int32_t y = cells.low_y; y < cells.high_y; y++) {
        uint32_t columns[3] = {0, read_column(&search, cells.low_x - 1, y),
                               read_column(&search, cells.low_x, y)};

        for (int32_t x = cells.low_x; x < cells.high_x; x++) {
            MusterVec2 point = {(float)x + 0.5f, (float)y + 0.5f};

            columns[0] = columns[1];
            columns[1] = columns[2];
            columns[2] = read_column(&search, x + 1, y);
            if (is_within(call, centre, point) && find_shelter(&search, columns, &point) &&
                !queries->offer(call, point))
                return;
        }
    }
}

typedef struct Along {
    const MusterFormula *route;
    const MusterFormula *around;
    float spacing;
} Along;

static const MusterSetting along_settings[] = {
    {.name = "route",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Route"),
     .help = MUSTER_TEXT("A route, or a region for its edge. To any other target it is the "
                         "straight line."),
     .initial = "ahead(10)",
     MUSTER_AT(Along, route)},
    AROUND_SETTING(Along),
    SPACING_SETTING(Along),
    {0},
};

/* Offers the points at even distances from a line's start. False if there is no room for more. */
static bool offer_along(const MusterSourceCall *call, MusterVec2 centre, float spacing,
                        const MusterVec2 *corners, uint32_t count, bool is_closed)
{
    float first = 0;

    for (uint32_t i = 0; i < count; i++) {
        bool is_end = i + 1 == count && !is_closed;
        MusterVec2 leg = muster_sub(corners[is_end ? i : (i + 1) % count], corners[i]);
        MusterVec2 way = muster_normalize(leg);
        float length = muster_min(muster_length(leg), 4 * MUSTER_MAX_MAP_SIDE);
        int32_t points = is_end ? 1 : (int32_t)ceilf((length - first) / spacing);

        for (int32_t each = 0; each < points; each++) {
            MusterVec2 point =
                muster_add(corners[i], muster_scale(way, first + (float)each * spacing));

            if (is_within(call, centre, point) && !queries->offer(call, point))
                return false;
        }
        first += (float)points * spacing - length;
    }
    return true;
}

/* The line moves with either end, so the last choice stays a candidate while it is near it. */
static void offer_line(const MusterSourceCall *call, MusterVec2 centre, float spacing,
                       MusterVec2 end)
{
    MusterVec2 present = call->present.point;
    float detour = muster_distance(centre, present) + muster_distance(present, end) -
                   muster_distance(centre, end);

    if (offer_along(call, centre, spacing, (const MusterVec2[]){centre, end}, 2, false) &&
        call->present.kind == MUSTER_TARGET_POINT && detour <= PRESENT_SLACK &&
        is_within(call, centre, present))
        queries->offer(call, present);
}

static void make_along(const MusterSourceCall *call, const void *settings)
{
    const Along *along = settings;
    MusterTarget route = resolve(call, along->route);
    const MusterVec2 *corners;
    uint32_t count = 0;
    bool is_closed = false;
    bool has_line = false;
    MusterVec2 centre;
    MusterVec2 end;

    if (!find_centre(call, along->around, &centre))
        return;

    for (uint32_t i = 0; (corners = sim->shape(call->asker->context, route, i, &count, &is_closed));
         i++) {
        has_line |= count > 1;
        if (count > 1 && !offer_along(call, centre, along->spacing, corners, count, is_closed))
            return;
    }
    if (!has_line && locate(call, route, &end))
        offer_line(call, centre, along->spacing, end);
}

static const MusterSensorInfo sources[] = {
    {.size = sizeof(MusterSensorInfo),
     .id = "core.ring",
     .label = MUSTER_TEXT("Points on a ring"),
     .help = MUSTER_TEXT("Points on one or more circles"),
     MUSTER_SETTINGS(Ring, ring_settings),
     .make = make_ring},
    {.size = sizeof(MusterSensorInfo),
     .id = "core.grid",
     .label = MUSTER_TEXT("Points on a grid"),
     .help = MUSTER_TEXT("Evenly spaced points that fill the radius"),
     MUSTER_SETTINGS(Lattice, grid_settings),
     .make = make_grid},
    {.size = sizeof(MusterSensorInfo),
     .id = "core.cover",
     .label = MUSTER_TEXT("Points beside cover"),
     .help = MUSTER_TEXT("The cells beside walls and static bodies"),
     MUSTER_SETTINGS(Cover, cover_settings),
     .make = make_cover},
    {.size = sizeof(MusterSensorInfo),
     .id = "core.along",
     .label = MUSTER_TEXT("Points along a route"),
     .help = MUSTER_TEXT("Evenly spaced points on a route, or on the line to a target"),
     MUSTER_SETTINGS(Along, along_settings),
     .make = make_along},
};

bool core_add_sources(const MusterHost *host)
{
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        if (!sim->add_sensor(host, &sources[i]))
            return false;
    }
    return true;
}
