#include "overlays.h"

#include "palette.h"
#include "ways.h"

#include <string.h>

/* A larger map gets its arrows further apart. */
#define MOST_ARROWS_ACROSS 84
#define LEAST_ARROW_SPACING 3

/* An arrow follows the way for this many cells, which evens out the eight directions. */
#define ARROW_LOOK_AHEAD 5

#define YIELD_SHADES 7
#define YIELD_ALPHA_STEP 0x20
#define CAPTION_PIXELS 12.0f

typedef enum Buildable {
    BUILDABLE_LATER,
    BUILDABLE_NOW,
    BUILDABLE_NEVER,
    BUILDABLE_KINDS,
} Buildable;

static MusterVec2 middle_of(uint32_t x, uint32_t y)
{
    return muster_vec2((float)x + 0.5f, (float)y + 0.5f);
}

static Cells cells_around(const Survey *survey, const Piece *piece, float reach)
{
    MusterVec2 half = muster_add(piece->kind->half, muster_vec2(reach, reach));

    return survey_cells(survey, muster_sub(piece->at, half), muster_add(piece->at, half));
}

static uint8_t *new_field(const Survey *survey)
{
    return authoring->alloc(survey->job, (size_t)survey->width * survey->height);
}

static void draw_field(const Survey *survey, const uint8_t *values, const MusterColour *palette,
                       uint32_t colours)
{
    MusterMark field = {
        .kind = MUSTER_MARK_FIELD,
        .flags = MUSTER_MARK_UNDER,
        .columns = survey->width,
        .rows = survey->height,
        .values = values,
        .palette = palette,
        .count = colours,
    };

    authoring->draw(survey->job, &field);
}

static void draw_buildable(MusterJob *job, const char *map)
{
    const MusterColour palette[BUILDABLE_KINDS] = {
        [BUILDABLE_LATER] = faded(COLOUR_GOOD, 0x20),
        [BUILDABLE_NOW] = faded(COLOUR_GOOD, 0x70),
        [BUILDABLE_NEVER] = faded(COLOUR_BAD, 0x70),
    };
    float reach =
        (float)authoring->get_number(authoring->get(job, "project.ruleset.build_reach"), 0);
    Survey survey = survey_open(job, map);
    uint8_t *values = new_field(&survey);

    survey_read_ground(&survey);
    for (size_t i = 0; i < survey.piece_count; i++) {
        const Piece *piece = &survey.pieces[i];
        if (!piece->is_own || piece->kind->half.x <= 0)
            continue;

        Cells cells = cells_around(&survey, piece, reach);
        for (uint32_t y = cells.top; y < cells.bottom; y++) {
            for (uint32_t x = cells.left; x < cells.right; x++) {
                if (muster_distance(middle_of(x, y), piece->at) <= reach)
                    values[(size_t)y * survey.width + x] = BUILDABLE_NOW;
            }
        }
    }

    for (size_t cell = 0; cell < (size_t)survey.width * survey.height; cell++)
        values[cell] = survey.ground[cell] ? BUILDABLE_NEVER : values[cell];
    draw_field(&survey, values, palette, BUILDABLE_KINDS);
}

/* Moves to the neighbour that is furthest along the way. */
static void descend(const Survey *survey, const float *ways, uint32_t *x, uint32_t *y)
{
    Cells around = survey_cells(survey, muster_vec2((float)*x - 1, (float)*y - 1),
                                muster_vec2((float)*x + 2, (float)*y + 2));

    for (uint32_t row = around.top; row < around.bottom; row++) {
        for (uint32_t column = around.left; column < around.right; column++) {
            if (ways[(size_t)row * survey->width + column] <
                ways[(size_t)*y * survey->width + *x]) {
                *x = column;
                *y = row;
            }
        }
    }
}

static void draw_arrow(const Survey *survey, const float *ways, uint32_t x, uint32_t y,
                       float length)
{
    MusterVec2 here = middle_of(x, y);
    float way = ways[(size_t)y * survey->width + x];
    if (isinf(way) || way == 0)
        return;

    for (int i = 0; i < ARROW_LOOK_AHEAD; i++)
        descend(survey, ways, &x, &y);

    MusterVec2 half = muster_scale(muster_normalize(muster_sub(middle_of(x, y), here)), length / 2);
    MusterMark arrow = {
        .kind = MUSTER_MARK_ARROW,
        .at = muster_sub(here, half),
        .to = muster_add(here, half),
        .stroke = faded(COLOUR_WARNING, 0xd0),
    };
    authoring->draw(survey->job, &arrow);
}

static void draw_flow(MusterJob *job, const char *map)
{
    const MusterColour palette[] = {0, faded(COLOUR_BAD, 0x70)};
    Survey survey = survey_open(job, map);
    uint8_t *is_cut_off = new_field(&survey);

    survey_read_ground(&survey);

    const float *ways = ways_measure(&survey, true);
    for (size_t cell = 0; cell < (size_t)survey.width * survey.height; cell++)
        is_cut_off[cell] = !survey.ground[cell] && isinf(ways[cell]);
    draw_field(&survey, is_cut_off, palette, sizeof palette / sizeof *palette);

    uint32_t side = survey.width > survey.height ? survey.width : survey.height;
    uint32_t spacing = (uint32_t)muster_max(LEAST_ARROW_SPACING, (float)side / MOST_ARROWS_ACROSS);
    for (uint32_t y = 1; y < survey.height; y += spacing) {
        for (uint32_t x = 1; x < survey.width; x += spacing)
            draw_arrow(&survey, ways, x, y, (float)spacing / 2);
    }
}

/* How many nodes of a resource are in reach of each open cell. */
static uint8_t *count_nodes(const Survey *survey, const char *resource, float reach)
{
    uint8_t *counts = new_field(survey);

    for (size_t i = 0; i < survey->piece_count; i++) {
        const Piece *piece = &survey->pieces[i];
        if (!piece->kind->resource || strcmp(piece->kind->resource, resource) != 0)
            continue;

        Cells cells = cells_around(survey, piece, reach);
        for (uint32_t y = cells.top; y < cells.bottom; y++) {
            for (uint32_t x = cells.left; x < cells.right; x++) {
                size_t cell = (size_t)y * survey->width + x;

                if (!survey->ground[cell] && counts[cell] < UINT8_MAX &&
                    survey_distance(piece, middle_of(x, y)) <= reach)
                    counts[cell]++;
            }
        }
    }
    return counts;
}

static bool is_first_peak(const Survey *survey, const uint8_t *counts, uint32_t x, uint32_t y,
                          float reach)
{
    size_t here = (size_t)y * survey->width + x;
    MusterVec2 half = muster_vec2(2 * reach, 2 * reach);
    Cells cells =
        survey_cells(survey, muster_sub(middle_of(x, y), half), muster_add(middle_of(x, y), half));

    for (uint32_t row = cells.top; row < cells.bottom; row++) {
        for (uint32_t column = cells.left; column < cells.right; column++) {
            size_t cell = (size_t)row * survey->width + column;

            if (counts[cell] > counts[here] || (counts[cell] == counts[here] && cell < here))
                return false;
        }
    }
    return true;
}

static void label_peaks(const Survey *survey, const uint8_t *counts, float reach, double rate,
                        MusterColour colour)
{
    for (uint32_t y = 0; y < survey->height; y++) {
        for (uint32_t x = 0; x < survey->width; x++) {
            uint8_t count = counts[(size_t)y * survey->width + x];
            if (count == 0 || !is_first_peak(survey, counts, x, y, reach))
                continue;

            int tenths = (int)(count * rate * 10 + 0.5);
            MusterMark label = {
                .kind = MUSTER_MARK_TEXT,
                .flags = MUSTER_MARK_BESIDE,
                .at = muster_add(middle_of(x, y), muster_vec2(0, -reach)),
                .angle = -MUSTER_PI / 2,
                .text = authoring->print(survey->job, "+%d.%d/s", tenths / 10, tenths % 10),
                .stroke = colour,
                .fill = COLOUR_PLATE,
                .width = CAPTION_PIXELS,
            };
            MusterMark pointer = {
                .kind = MUSTER_MARK_ARROW,
                .at = label.at,
                .to = middle_of(x, y),
                .stroke = colour,
                .width = 2,
            };

            authoring->draw(survey->job, &pointer);
            authoring->draw(survey->job, &label);
        }
    }
}

static void draw_yield_of(const Survey *survey, const char *gatherer)
{
    MusterJob *job = survey->job;
    const char *resource = authoring->get_string(
        survey_setting(job, "archetypes", gatherer, "rts.gathers.resource"), "");
    if (!*resource)
        return;

    float reach = (float)authoring->get_number(
        survey_setting(job, "archetypes", gatherer, "rts.gathers.reach"), 0);
    double rate =
        authoring->get_number(survey_setting(job, "archetypes", gatherer, "rts.gathers.rate"), 0);
    MusterColour colour = authoring->get_colour(
        survey_setting(job, "project.resources", resource, "colour"), COLOUR_WHITE);
    const uint8_t *counts = count_nodes(survey, resource, reach);
    MusterColour palette[UINT8_MAX + 1];

    for (int count = 0; count <= UINT8_MAX; count++)
        palette[count] = faded(
            colour, (uint8_t)(YIELD_ALPHA_STEP * (count < YIELD_SHADES ? count : YIELD_SHADES)));

    draw_field(survey, counts, palette, UINT8_MAX + 1);
    label_peaks(survey, counts, reach, rate, colour);
}

static void draw_yield(MusterJob *job, const char *map)
{
    Survey survey = survey_open(job, map);

    survey_read_ground(&survey);
    for (size_t i = 0; i < survey.kind_count; i++)
        draw_yield_of(&survey, survey.kinds[i].id);
}

bool overlays_register(const MusterHost *host)
{
    static const MusterOverlayInfo overlays[] = {
        {.size = sizeof(MusterOverlayInfo),
         .id = "rts.buildable",
         .label = MUSTER_TEXT("Buildable"),
         .help = MUSTER_TEXT("Green is in reach from the start, pale green once the base has "
                             "grown, and red is blocked"),
         .run = draw_buildable},
        {.size = sizeof(MusterOverlayInfo),
         .id = "rts.flow",
         .label = MUSTER_TEXT("The horde's flow"),
         .help = MUSTER_TEXT("The cheapest ways to the headquarters. Red ground has none."),
         .run = draw_flow},
        {.size = sizeof(MusterOverlayInfo),
         .id = "rts.yield",
         .label = MUSTER_TEXT("Gatherer yield"),
         .help =
             MUSTER_TEXT("The stronger a resource's colour, the more a gatherer collects there"),
         .run = draw_yield},
    };

    for (size_t i = 0; i < sizeof overlays / sizeof *overlays; i++) {
        if (!authoring->add_overlay(host, &overlays[i]))
            return false;
    }
    return true;
}
