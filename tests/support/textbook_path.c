#include "support/textbook_path.h"

#include <math.h>

typedef struct Visit {
    double cost;
    uint32_t search;
    bool is_closed;
} Visit;

typedef struct Open {
    double total;
    NavCell cell;
} Open;

struct Textbook {
    const NavGrid *grid;
    Visit *visits;
    Open *heap;
    size_t count;
    uint32_t search;
};

Textbook *textbook_new(const NavGrid *grid)
{
    Textbook *textbook = g_new0(Textbook, 1);
    size_t cells = nav_grid_count(grid->width, grid->height);

    textbook->grid = grid;
    textbook->visits = g_new0(Visit, cells);
    textbook->heap = g_new(Open, cells * NAV_DIRECTIONS);
    return textbook;
}

void textbook_free(Textbook *textbook)
{
    g_free(textbook->visits);
    g_free(textbook->heap);
    g_free(textbook);
}

static void push(Textbook *textbook, Open open)
{
    Open *heap = textbook->heap;
    size_t place = textbook->count++;

    for (; place > 0 && open.total < heap[(place - 1) / 2].total; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = open;
}

static NavCell pop(Textbook *textbook)
{
    Open *heap = textbook->heap;
    NavCell first = heap[0].cell;
    Open last = heap[--textbook->count];
    size_t place = 0;

    for (size_t child = 1; child < textbook->count; child = 2 * place + 1) {
        child += heap[child + 1].total < heap[child].total;
        if (heap[child].total >= last.total)
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return first;
}

static void relax(Textbook *textbook, NavCell cell, double cost, NavCell goal)
{
    Visit *visit = &textbook->visits[nav_grid_index(textbook->grid, cell)];
    int32_t across = abs(goal.x - cell.x);
    int32_t down = abs(goal.y - cell.y);

    if (visit->search == textbook->search && (visit->is_closed || visit->cost <= cost))
        return;
    *visit = (Visit){cost, textbook->search, false};
    push(textbook, (Open){cost + MAX(across, down) + (G_SQRT2 - 1) * MIN(across, down), cell});
}

double textbook_cost(Textbook *textbook, NavCell start, NavCell goal)
{
    const NavGrid *grid = textbook->grid;

    textbook->search++;
    textbook->count = 0;
    if (nav_grid_cost(grid, start) != NAV_BLOCKED)
        relax(textbook, start, 0, goal);

    while (textbook->count > 0) {
        NavCell cell = pop(textbook);
        Visit *visit = &textbook->visits[nav_grid_index(grid, cell)];
        if (cell.x == goal.x && cell.y == goal.y)
            return visit->cost;
        if (visit->is_closed)
            continue;
        visit->is_closed = true;

        for (int i = 0; i < NAV_DIRECTIONS; i++) {
            NavCell next = {cell.x + nav_offsets[i].x, cell.y + nav_offsets[i].y};
            if (nav_grid_cost(grid, next) == NAV_BLOCKED ||
                nav_grid_cost(grid, (NavCell){next.x, cell.y}) == NAV_BLOCKED ||
                nav_grid_cost(grid, (NavCell){cell.x, next.y}) == NAV_BLOCKED)
                continue;

            double mean = (nav_grid_cost(grid, cell) + nav_grid_cost(grid, next)) / 2.0 / NAV_PLAIN;
            relax(textbook, next, visit->cost + mean * (i % 2 ? G_SQRT2 : 1), goal);
        }
    }
    return INFINITY;
}
