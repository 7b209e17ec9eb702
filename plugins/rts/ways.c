#include "ways.h"

#define DIAGONAL 1.41421356f

/* The cells whose neighbours may have a cheaper way through them. None is in it twice. */
typedef struct Frontier {
    uint32_t *ring;
    bool *holds;
    size_t size;
    size_t first;
    size_t count;
} Frontier;

typedef struct Search {
    const Survey *survey;
    float *tolls; /* for entering a cell, beside the length of the step */
    float *ways;
    Frontier frontier;
} Search;

static void push(Frontier *frontier, size_t cell)
{
    if (frontier->holds[cell])
        return;

    size_t place = frontier->first + frontier->count++;
    frontier->ring[place < frontier->size ? place : place - frontier->size] = (uint32_t)cell;
    frontier->holds[cell] = true;
}

static uint32_t pop(Frontier *frontier)
{
    uint32_t cell = frontier->ring[frontier->first];

    frontier->first = frontier->first + 1 < frontier->size ? frontier->first + 1 : 0;
    frontier->count--;
    frontier->holds[cell] = false;
    return cell;
}

static void stamp(Search *search, const Piece *piece)
{
    const Survey *survey = search->survey;
    Cells cells = survey_cells_of(survey, piece);

    for (uint32_t y = cells.top; y < cells.bottom; y++) {
        for (uint32_t x = cells.left; x < cells.right; x++) {
            size_t cell = (size_t)y * survey->width + x;

            if (piece == survey->headquarters) {
                search->ways[cell] = 0;
                push(&search->frontier, cell);
            } else {
                search->tolls[cell] += piece->kind->break_cost;
            }
        }
    }
}

static void relax(Search *search, uint32_t from_x, uint32_t from_y, int step_x, int step_y)
{
    uint32_t width = search->survey->width;
    uint32_t x = from_x + (uint32_t)step_x;
    uint32_t y = from_y + (uint32_t)step_y;
    if (x >= width || y >= search->survey->height)
        return;

    bool is_diagonal = step_x != 0 && step_y != 0;
    if (is_diagonal && (search->tolls[(size_t)from_y * width + x] > 0 ||
                        search->tolls[(size_t)y * width + from_x] > 0))
        return;

    size_t cell = (size_t)y * width + x;
    float way = search->ways[(size_t)from_y * width + from_x] + (is_diagonal ? DIAGONAL : 1) +
                search->tolls[cell];
    if (way < search->ways[cell]) {
        search->ways[cell] = way;
        push(&search->frontier, cell);
    }
}

const float *ways_measure(const Survey *survey, bool diagonals)
{
    static const int steps[][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                   {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    size_t step_count = sizeof steps / sizeof *steps / (diagonals ? 1 : 2);
    size_t size = (size_t)survey->width * survey->height;
    Search search = {
        .survey = survey,
        .tolls = authoring->alloc(survey->job, size * sizeof(float)),
        .ways = authoring->alloc(survey->job, size * sizeof(float)),
        .frontier =
            {
                .ring = authoring->alloc(survey->job, size * sizeof(uint32_t)),
                .holds = authoring->alloc(survey->job, size * sizeof(bool)),
                .size = size,
            },
    };

    for (size_t cell = 0; cell < size; cell++) {
        search.tolls[cell] = survey->ground[cell] & GROUND_SOLID ? INFINITY : 0;
        search.ways[cell] = INFINITY;
    }
    for (size_t i = 0; i < survey->piece_count; i++) {
        if (survey->pieces[i].kind->half.x > 0 || &survey->pieces[i] == survey->headquarters)
            stamp(&search, &survey->pieces[i]);
    }

    while (search.frontier.count > 0) {
        uint32_t cell = pop(&search.frontier);

        for (size_t i = 0; i < step_count; i++)
            relax(&search, cell % survey->width, cell / survey->width, steps[i][0], steps[i][1]);
    }
    return search.ways;
}
