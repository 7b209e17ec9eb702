#include "project/map/symmetry.h"

MusterCell turn_tile(Turn turn, MusterCell tile)
{
    if (tile == MUSTER_CELL_EMPTY)
        return tile;

    /* Swapping the axes makes a horizontal flip a vertical one, and the reverse. */
    bool has_one_flip = !(tile & MUSTER_CELL_FLIP_H) != !(tile & MUSTER_CELL_FLIP_V);
    if ((turn & MUSTER_CELL_FLIP_D) && has_one_flip)
        tile ^= TURN_HALF;
    return tile ^ turn;
}

MusterVec2 turn_point(Turn turn, MusterVec2 point, CellRect box)
{
    if (turn == TURN_NONE)
        return point;

    MusterVec2 centre =
        muster_vec2((float)box.x + (float)box.width / 2, (float)box.y + (float)box.height / 2);
    return muster_add(centre, turn_vector(turn, muster_sub(point, centre)));
}

Cell turn_cell(Turn turn, Cell cell, CellRect box)
{
    return cell_at(turn_point(turn, cell_centre(cell), box));
}

Turns symmetry_get_turns(Symmetry symmetry)
{
    static const Turns turns[] = {
        [SYMMETRY_NONE] = {1, {TURN_NONE}},
        [SYMMETRY_MIRROR_X] = {2, {TURN_NONE, TURN_MIRROR_X}},
        [SYMMETRY_MIRROR_Y] = {2, {TURN_NONE, TURN_MIRROR_Y}},
        [SYMMETRY_MIRROR_FOUR] = {4, {TURN_NONE, TURN_MIRROR_X, TURN_MIRROR_Y, TURN_HALF}},
        [SYMMETRY_ROTATE_TWO] = {2, {TURN_NONE, TURN_HALF}},
        [SYMMETRY_ROTATE_FOUR] = {4, {TURN_NONE, TURN_RIGHT, TURN_HALF, TURN_LEFT}},
    };
    return turns[symmetry];
}

CellSet *symmetry_spread(Symmetry symmetry, const CellSet *cells, CellRect map)
{
    Turns turns = symmetry_get_turns(symmetry);
    CellSet *spread = cell_set_new();

    cell_set_unite(spread, cells);
    for (int copy = 1; copy < turns.count; copy++) {
        CellIter iter = {cells};

        for (Cell cell; cell_iter_next(&iter, &cell);) {
            Cell turned = turn_cell(turns.turn[copy], cell, map);

            if (cell_rect_has(map, turned))
                cell_set_add(spread, turned);
        }
    }
    return spread;
}
