#include "nav/tolls.h"
#include "base/hash.h"
#include "fields/sheet.h"

/* A cell beside a dearer one costs up to this many tiles more. A way then keeps a cell's distance
 * where that is cheap, since a body does not keep to the centres of cells. */
#define MARGIN_TOLL 0.5f

/* A discount makes plain ground at most this many times cheaper. */
#define BEST_BARGAIN 4.0f

#define HIGHEST_TOLL ((float)NAV_BLOCKED / NAV_PLAIN)

/* Two prices count as equal within this many tiles, and this share. */
#define ROUNDING 0.02f

/* A traveller thinks again at once when the rest of its way has become this many tiles dearer. */
#define ALARMING_RISE 1.0f

/* Looking for a cheaper way takes one traveller no more than this much work for each tick. */
#define BARGAIN_WORK 1000

/* Ground costs clearly more when it costs this many tiles more, which no margin alone does. */
#define CLEAR_RISE (1.5f * MARGIN_TOLL)

/* In tiles. */
#define FEELING_STEP 0.5f

void tolls_evaluate(const Rows *rows, MusterList path_costs, Tolls *tolls)
{
    const Names *fields = &rows->context->world->content->names[MUSTER_REFERS_FIELD];
    float weights[MUSTER_RANGE_MAX];

    memset(tolls, 0, rows->count * sizeof *tolls);
    for (uint32_t each = 0; each < MIN(path_costs.count, MUSTER_MAX_PATH_COSTS); each++) {
        uint32_t field = names_find(fields, path_costs.names[each]);

        formula_evaluate(rows, ((const MusterFormula *const *)path_costs.items)[each], weights);
        for (uint32_t i = 0; i < rows->count; i++) {
            if (formula_is_true(weights[i])) {
                tolls[i].fields[tolls[i].count] = field;
                tolls[i].weights[tolls[i].count++] = muster_clamp(weights[i], -1e9f, 1e9f);
            }
        }
    }
}

bool tolls_equal(const Tolls *a, const Tolls *b)
{
    bool is_equal = a->count == b->count;

    for (uint32_t i = 0; i < MUSTER_MAX_PATH_COSTS; i++)
        is_equal &= a->fields[i] == b->fields[i] && a->weights[i] == b->weights[i];
    return is_equal;
}

void tolls_round(Tolls *tolls)
{
    for (uint32_t i = 0; i < tolls->count; i++) {
        int exponent;
        float digits = frexpf(tolls->weights[i], &exponent);

        tolls->weights[i] = ldexpf(floorf(16 * digits + 0.5f) / 16, exponent);
    }
}

Tariff tariff_open(const World *world, const Tolls *tolls, const NavGrid *grid)
{
    Tariff tariff = {grid};
    uint64_t kinds = 0;
    uint64_t prices = 0;

    for (uint32_t i = 0; i < MIN(tolls->count, MUSTER_MAX_PATH_COSTS); i++) {
        const FieldSheet *sheet = field_sheet(world, tolls->fields[i]);
        if (!sheet)
            continue;

        tariff.values[tariff.count] = sheet->values;
        tariff.weights[tariff.count++] = tolls->weights[i];
        tariff.stride = fields_of(world)->stride;
        tariff.has_discount |= tolls->weights[i] < 0;
        kinds = hash_add(kinds, sheet->name_number) | 1;
        prices = hash_add_bytes(hash_add(prices + kinds, sheet->progress->changes),
                                &tolls->weights[i], sizeof(float));
    }
    tariff.kinds = (uint32_t)kinds;
    tariff.prices = (uint32_t)prices;
    return tariff;
}

/* The highest of the map's cells from `low` to `high`, both included. */
static float find_dearest(const Tariff *tariff, NavCell low, NavCell high)
{
    float dearest = tariff->has_discount ? 1 / BEST_BARGAIN - 1 : 0;

    for (int32_t y = MAX(low.y, 0); y <= MIN(high.y, tariff->grid->height - 1); y++) {
        for (int32_t x = MAX(low.x, 0); x <= MIN(high.x, tariff->grid->width - 1); x++) {
            float toll = 0;

            for (uint32_t i = 0; i < tariff->count; i++)
                toll +=
                    tariff->weights[i] * tariff->values[i][(size_t)y * tariff->stride + (size_t)x];
            dearest = toll > dearest ? toll : dearest;
        }
    }
    return muster_min(dearest, HIGHEST_TOLL);
}

/* In tiles, for each tile walked. */
static float get_toll(const Tariff *tariff, NavCell cell)
{
    int32_t size = tariff->grid->size;
    float own = find_dearest(tariff, cell, (NavCell){cell.x + size - 1, cell.y + size - 1});
    float beside = find_dearest(tariff, (NavCell){cell.x - 1, cell.y - 1},
                                (NavCell){cell.x + size, cell.y + size});

    return own + MARGIN_TOLL * muster_clamp(beside - muster_max(own, 0), 0, 1);
}

NavCost tariff_get_cost(const Tariff *tariff, NavCell cell)
{
    float factor = (float)nav_grid_cost(tariff->grid, cell) / NAV_PLAIN + get_toll(tariff, cell);

    return nav_cost_from_factor(tariff->has_discount ? BEST_BARGAIN * factor : factor);
}

/* The share of a line that lies before it leaves a cell along one axis. */
static float find_exit(float from, float span, int32_t cell)
{
    return span == 0 ? INFINITY : ((float)(cell + (span > 0)) - from) / span;
}

float tariff_measure_line(const Tariff *tariff, MusterVec2 from, MusterVec2 to)
{
    const NavGrid *grid = tariff->grid;
    float shift = (float)(grid->size - 1) / 2;
    MusterVec2 span = muster_sub(to, from);
    NavCell cell = nav_grid_locate(grid, from);
    float done = 0;
    float toll = 0;

    while (done < 1 && nav_rect_contains(nav_grid_bounds(grid), cell)) {
        float across = find_exit(from.x - shift, span.x, cell.x);
        float down = find_exit(from.y - shift, span.y, cell.y);
        float leaves = muster_clamp(muster_min(across, down), done, 1);

        toll += leaves > done ? (leaves - done) * get_toll(tariff, cell) : 0;
        done = leaves;
        if (across <= down)
            cell.x += span.x > 0 ? 1 : -1;
        else
            cell.y += span.y > 0 ? 1 : -1;
    }
    return toll * muster_length(span);
}

bool tariff_is_free(const Tariff *tariff, MusterVec2 from, MusterVec2 to)
{
    return !tariff->has_discount && tariff_measure_line(tariff, from, to) == 0;
}

bool tariff_allows_line(const Tariff *tariff, MusterVec2 from, MusterVec2 to, float length,
                        float toll)
{
    float own = tariff_measure_line(tariff, from, to) - ROUNDING * (1 + fabsf(toll));

    return own <= muster_max(toll, 0) && muster_distance(from, to) + own <= length + toll;
}

float tariff_measure_room(const Tariff *tariff, MusterVec2 base, MusterVec2 from, MusterVec2 way,
                          float reach)
{
    float limit = get_toll(tariff, nav_grid_locate(tariff->grid, base)) + CLEAR_RISE;

    for (int step = 0; (float)step * FEELING_STEP < reach; step++) {
        float distance = (float)step * FEELING_STEP;
        NavCell cell = nav_grid_locate(tariff->grid, muster_add(from, muster_scale(way, distance)));

        if (get_toll(tariff, cell) > limit)
            return muster_max(distance - FEELING_STEP, 0);
    }
    return reach;
}

Fare fare_open(const Tariff *tariff, uint32_t tick, uint32_t work, float left)
{
    return (Fare){tariff->kinds, tariff->prices, tick + work / BARGAIN_WORK, left};
}

bool fare_review(Fare *fare, const Tariff *tariff, uint32_t tick, float left, bool is_old)
{
    float was = fare->left;

    fare->left = left;
    return fare->prices != tariff->prices &&
           (left > was + ALARMING_RISE || (is_old && tick >= fare->rests_until));
}
