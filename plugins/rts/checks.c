#include "checks.h"

#include "ways.h"

#include <string.h>

static const char *path_of(const Survey *survey, const char *folder, const char *id)
{
    return authoring->join(survey->job, authoring->join(survey->job, survey->path, folder), id);
}

static bool has_node_near(const Survey *survey, const char *resource, float radius)
{
    for (size_t i = 0; i < survey->piece_count; i++) {
        const Piece *piece = &survey->pieces[i];

        if (piece->kind->resource && strcmp(piece->kind->resource, resource) == 0 &&
            survey_distance(piece, survey->headquarters->at) <= radius)
            return true;
    }
    return false;
}

static bool is_held_by_nodes(const Survey *survey, const char *resource)
{
    for (size_t i = 0; i < survey->kind_count; i++) {
        if (survey->kinds[i].resource && strcmp(survey->kinds[i].resource, resource) == 0)
            return true;
    }
    return false;
}

static void check_resources(const Survey *survey)
{
    MusterJob *job = survey->job;
    const MusterValue *resources = authoring->get(job, "project.resources");
    double radius = authoring->get_number(authoring->get(job, "project.ruleset.start_radius"), 0);

    for (size_t i = 0; i < authoring->get_count(resources); i++) {
        const char *resource = authoring->get_key(resources, i);

        if (is_held_by_nodes(survey, resource) && !has_node_near(survey, resource, (float)radius)) {
            authoring->warn(job, path_of(survey, "entities", survey->headquarters->id),
                            MUSTER_TEXT("No node of %s is within %d tiles of the start."), resource,
                            (int)radius);
        }
    }
}

static bool is_on_solid_ground(const Survey *survey, Cells cells)
{
    for (uint32_t y = cells.top; y < cells.bottom; y++) {
        for (uint32_t x = cells.left; x < cells.right; x++) {
            if (survey->ground[(size_t)y * survey->width + x] & GROUND_SOLID)
                return true;
        }
    }
    return false;
}

static void check_pieces(const Survey *survey)
{
    for (size_t i = 0; i < survey->piece_count; i++) {
        const Piece *piece = &survey->pieces[i];

        if (is_on_solid_ground(survey, survey_cells_of(survey, piece))) {
            authoring->warn(survey->job, path_of(survey, "entities", piece->id),
                            MUSTER_TEXT("The %s at %d, %d stands in solid ground."),
                            piece->kind->id, (int)piece->at.x, (int)piece->at.y);
        }
    }
}

/* The cells of the box around a shape. */
static Cells cells_of_shape(const Survey *survey, const MusterValue *shape)
{
    const MusterVec2 zero = {0};
    const MusterValue *points = authoring->get_member(shape, "points");
    MusterVec2 at = authoring->get_point(authoring->get_member(shape, "at"), zero);
    MusterVec2 size = authoring->get_point(authoring->get_member(shape, "size"), zero);
    MusterVec2 turn = muster_direction(
        muster_radians((float)authoring->get_number(authoring->get_member(shape, "rotation"), 0)));
    const MusterVec2 corners[] = {zero, {size.x, 0}, size, {0, size.y}};
    bool has_points = authoring->get_count(points) > 0;
    size_t count = has_points ? authoring->get_count(points) : sizeof corners / sizeof *corners;
    MusterVec2 low = {INFINITY, INFINITY};
    MusterVec2 high = {-INFINITY, -INFINITY};

    for (size_t i = 0; i < count; i++) {
        MusterVec2 corner =
            has_points ? authoring->get_point(authoring->get_item(points, i), zero) : corners[i];
        MusterVec2 point = muster_add(at, muster_rotate(corner, turn));

        low = muster_vec2(muster_min(low.x, point.x), muster_min(low.y, point.y));
        high = muster_vec2(muster_max(high.x, point.x), muster_max(high.y, point.y));
    }
    return survey_cells(survey, low, high);
}

/* A few cut-off cells do no harm, as what spawns there withdraws in the end. */
static bool is_mostly_cut_off(const Survey *survey, const float *ways, Cells cells)
{
    uint32_t open = 0;
    uint32_t joined = 0;

    for (uint32_t y = cells.top; y < cells.bottom; y++) {
        for (uint32_t x = cells.left; x < cells.right; x++) {
            size_t cell = (size_t)y * survey->width + x;

            open += survey->ground[cell] == 0;
            joined += survey->ground[cell] == 0 && !isinf(ways[cell]);
        }
    }
    return 2 * joined <= open;
}

static void check_spawns(const Survey *survey)
{
    MusterJob *job = survey->job;
    const char *name = authoring->get_string(authoring->get(job, "project.ruleset.spawn"), "");
    const MusterValue *shapes = authoring->get_member(survey->map, "shapes");
    const float *ways = NULL;
    if (!*name)
        return;

    for (size_t i = 0; i < authoring->get_count(shapes); i++) {
        const MusterValue *shape = authoring->get_item(shapes, i);
        if (strcmp(authoring->get_string(authoring->get_member(shape, "name"), ""), name) != 0)
            continue;

        Cells cells = cells_of_shape(survey, shape);
        ways = ways ? ways : ways_measure(survey, false);
        if (is_mostly_cut_off(survey, ways, cells)) {
            authoring->warn(
                job, path_of(survey, "shapes", authoring->get_key(shapes, i)),
                MUSTER_TEXT("A wave cannot reach the base from the spawn region at %u, %u."),
                (cells.left + cells.right) / 2, (cells.top + cells.bottom) / 2);
        }
    }

    if (!ways) {
        authoring->warn(job, survey->path,
                        MUSTER_TEXT("No region is named “%s”, so no wave can come."), name);
    }
}

static void check_maps(MusterJob *job)
{
    const MusterValue *maps = survey_applies(job) ? authoring->get(job, "maps") : NULL;

    for (size_t i = 0; i < authoring->get_count(maps) && !authoring->should_stop(job); i++) {
        Survey survey = survey_open(job, authoring->get_key(maps, i));

        if (!survey.headquarters) {
            authoring->warn(
                job, survey.path,
                MUSTER_TEXT("The first team has no headquarters here, so it loses at once."));
            continue;
        }

        survey_read_ground(&survey);
        check_resources(&survey);
        check_pieces(&survey);
        check_spawns(&survey);
    }
}

static void check_offers(MusterJob *job)
{
    const MusterValue *archetypes = authoring->get(job, "archetypes");

    for (size_t i = 0; i < authoring->get_count(archetypes); i++) {
        const char *maker = authoring->join(job, "archetypes", authoring->get_key(archetypes, i));
        const MusterValue *offers =
            authoring->get(job, authoring->print(job, "%s.rts.offers", maker));

        for (size_t offer = 0; offer < authoring->get_count(offers); offer++) {
            const char *id = authoring->get_string(authoring->get_item(offers, offer), "");

            if (authoring->get_count(survey_setting(job, "archetypes", id, "rts.price")) == 0) {
                authoring->warn(
                    job, authoring->print(job, "%s.rts.offers.%zu", maker, offer),
                    MUSTER_TEXT("“%s” has no price. Give it one, even of 0, to offer it."), id);
            }
        }
    }
}

bool checks_register(const MusterHost *host)
{
    static const MusterCheckInfo maps = {
        .size = sizeof(MusterCheckInfo),
        .id = "rts.playable",
        .label = MUSTER_TEXT("Playable maps"),
        .help = MUSTER_TEXT(
            "Each map has a base, resources near it, and spawn regions that lead to it"),
        .run = check_maps,
    };
    static const MusterCheckInfo offers = {
        .size = sizeof(MusterCheckInfo),
        .id = "rts.offers",
        .label = MUSTER_TEXT("Priced offers"),
        .help = MUSTER_TEXT("All that a structure offers has a price"),
        .run = check_offers,
    };

    return authoring->add_check(host, &maps) && authoring->add_check(host, &offers);
}
