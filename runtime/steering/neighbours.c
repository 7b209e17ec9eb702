#include "steering/neighbours.h"
#include "steering/steering.h"
#include "world/entities.h"

#include <string.h>

/* Entities further apart than this many radii are faster in separate vectors. */
#define GAP_IN_RADII 4

/* A smaller table fits in the cache in any order. */
#define ROWS_WORTH_TIDYING 2048
#define TICKS_BETWEEN_TIDYING 64

bool neighbours_include(const MusterFilter *filter, const Archetype *archetype)
{
    if (filter->tags.count == 0)
        return archetype->body.kind == BODY_MOBILE;
    return archetype_passes(archetype, filter);
}

/* A structure is not a point: it counts from its edge. */
static float outreach(const Body *body)
{
    if (body->kind != BODY_STATIC)
        return 0;
    return body->footprint.x > 0 ? muster_max(body->footprint.x, body->footprint.y) / 2
                                 : body->radius;
}

static float search_radius(const Table *table)
{
    const Archetype *archetype = table->archetype;
    float flocking = table->steering->filter_count ? archetype->profile->neighbour_radius : 0;

    return muster_max(flocking, 2 * archetype->body.radius);
}

void steering_tidy(World *world)
{
    G_STATIC_ASSERT(sizeof(Motion) >= TABLE_SPARE_BYTES);

    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];

        if (!table_is_mobile(table) || table->count < ROWS_WORTH_TIDYING || table->dead_count > 0 ||
            world->clock->tick % TICKS_BETWEEN_TIDYING != 1)
            continue;

        flocks_sort(&table->steering->flocks, table, search_radius(table));
        world_reorder_rows(world, table, table->steering->flocks.rows, table->steering->motions);
    }
}

void neighbours_sort(World *world)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        const Table *table = &world->tables[i];

        if (table->steering)
            flocks_sort(&table->steering->flocks, table, search_radius(table));
    }
}

/* All of a meeting that is the same for each of the other table's flocks. */
static Meeting plan_meeting(const Table *table, const Table *other, Workspace *workspace)
{
    const Body *body = &table->archetype->body;
    const Body *other_body = &other->archetype->body;
    const Profile *profile = table->archetype->profile;
    Meeting meeting = {
        .flocks = &other->steering->flocks,
        .sums = workspace->passing,
        .contacts = &workspace->contacts,
        .mass_share = other_body->mass / (body->mass + other_body->mass),
    };

    if (body->is_solid && other_body->is_solid && other_body->kind == BODY_MOBILE)
        meeting.contact_distance = body->radius + other_body->radius;
    if (profile) {
        meeting.neighbour_radius = profile->neighbour_radius + outreach(other_body);
        meeting.avoidance_radius =
            profile->neighbour_radius * profile->avoidance_share + outreach(other_body);
    }
    return meeting;
}

static void meet_table(const World *world, const Table *table, uint32_t own_flock,
                       const Table *other, Workspace *workspace)
{
    const SteeringColumns *columns = table->steering;
    Side side = columns->flocks.sides[own_flock];
    Meeting meeting = plan_meeting(table, other, workspace);

    for (meeting.flock = 0; meeting.flock < meeting.flocks->count; meeting.flock++) {
        meeting.is_own = other == table && meeting.flock == own_flock;
        meeting.sum_count = 0;

        for (uint32_t i = 0; i < columns->filter_count; i++) {
            const MusterFilter *filter = columns->filters[i];
            Sides sides = world_sides(world, side, filter->relation);

            if (sides_have(sides, meeting.flocks->sides[meeting.flock]) &&
                neighbours_include(filter, other->archetype))
                workspace->passing[meeting.sum_count++] = &workspace->sums[i];
        }

        if (meeting.sum_count > 0 || meeting.contact_distance > 0)
            world->steering->kernel->meet(&workspace->span, &meeting);
    }
}

void neighbours_sum(const World *world, const Table *table, uint32_t first, uint32_t count,
                    Workspace *workspace)
{
    const Kernel *kernel = world->steering->kernel;
    const SteeringColumns *columns = table->steering;
    const Flocks *flocks = &columns->flocks;

    memset(&workspace->contacts, 0, sizeof workspace->contacts);
    memset(workspace->sums, 0, columns->filter_count * sizeof *workspace->sums);

    for (uint32_t flock = 0; flock < flocks->count; flock++) {
        uint32_t start = MAX(first, *flocks_starts(flocks, flock));
        uint32_t end = MIN(first + count, *flocks_starts(flocks, flock + 1));

        if (start >= end)
            continue;

        workspace->span.first = start - first;
        workspace->span.count = end - start;
        kernel->open_span(&workspace->span, flocks->members + start,
                          GAP_IN_RADII / flocks->cells_per_tile.y);
        for (uint32_t i = 0; i < world->table_count; i++) {
            const Table *other = &world->tables[i];

            if (other->steering && other->steering->flocks.count > 0)
                meet_table(world, table, flock, other, workspace);
        }
    }

    for (uint32_t i = 0; i < columns->filter_count; i++)
        kernel->take_means(&workspace->sums[i], count, &workspace->means[i]);
}
