#include "autotile.h"

#include <string.h>

enum {
    FAR_APART = 255,
    /* More than any sum of distances, so that a settled place gives way last. */
    BROKEN_PLACE_COST = TERRAIN_PLACES * FAR_APART + 1,
};

const Cell terrain_directions[TERRAIN_PLACES] = {
    {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1},
};

struct TerrainSet {
    TerrainKind kind;
    GArray *tiles;
    GHashTable *by_number;

    /* Whether "none" meets the terrains, as in a set that lies over another layer. An empty cell
     * then counts as one of its tiles. */
    bool has_none;

    /* How many transitions lead from one terrain to another. */
    int terrain_count;
    uint8_t *distances;
};

bool terrain_kind_has_place(TerrainKind kind, int place)
{
    return kind == TERRAIN_MIXED || (place % 2 == 1) == (kind == TERRAIN_CORNERS);
}

static const TerrainTile *get_tile(const TerrainSet *set, guint index)
{
    return &g_array_index(set->tiles, TerrainTile, index);
}

static uint8_t *distance(const TerrainSet *set, int from, int to)
{
    return &set->distances[from * set->terrain_count + to];
}

static void measure_distances(TerrainSet *set)
{
    int count = set->terrain_count;

    set->distances = g_malloc((size_t)count * (size_t)count);
    memset(set->distances, FAR_APART, (size_t)count * (size_t)count);

    for (guint i = 0; i < set->tiles->len; i++) {
        const uint8_t *terrain = get_tile(set, i)->terrain;

        for (int a = 0; a < TERRAIN_PLACES; a++) {
            for (int b = 0; b < TERRAIN_PLACES; b++) {
                if (terrain_kind_has_place(set->kind, a) && terrain_kind_has_place(set->kind, b))
                    *distance(set, terrain[a], terrain[b]) = terrain[a] != terrain[b];
            }
        }
    }

    for (int via = 0; via < count; via++) {
        for (int from = 0; from < count; from++) {
            for (int to = 0; to < count; to++) {
                int through = *distance(set, from, via) + *distance(set, via, to);
                *distance(set, from, to) = (uint8_t)MIN(*distance(set, from, to), through);
            }
        }
    }
}

static void add_tile(TerrainSet *set, TerrainTile tile)
{
    bool has_none = false;
    uint8_t highest = 0;

    for (int place = 0; place < TERRAIN_PLACES; place++) {
        if (!terrain_kind_has_place(set->kind, place))
            tile.terrain[place] = 0;
        else if (tile.terrain[place] == 0)
            has_none = true;
        highest = MAX(highest, tile.terrain[place]);
    }
    if (highest == 0)
        return;

    set->has_none |= has_none;
    set->terrain_count = MAX(set->terrain_count, highest + 1);
    g_array_append_val(set->tiles, tile);
}

TerrainSet *terrain_set_new(TerrainKind kind, const TerrainTile *tiles, size_t count)
{
    TerrainSet *set = g_new0(TerrainSet, 1);

    set->kind = kind;
    set->terrain_count = 1;
    set->tiles = g_array_new(FALSE, FALSE, sizeof(TerrainTile));
    for (size_t i = 0; i < count; i++)
        add_tile(set, tiles[i]);
    if (set->has_none) {
        TerrainTile empty = {.number = MUSTER_NONE, .weight = 1};
        g_array_append_val(set->tiles, empty);
    }

    set->by_number = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; i < set->tiles->len; i++)
        g_hash_table_add(set->by_number, (gpointer)get_tile(set, i));
    measure_distances(set);
    return set;
}

void terrain_set_free(TerrainSet *set)
{
    g_hash_table_unref(set->by_number);
    g_array_unref(set->tiles);
    g_free(set->distances);
    g_free(set);
}

TerrainKind terrain_set_get_kind(const TerrainSet *set)
{
    return set->kind;
}

const TerrainTile *terrain_set_find_tile(const TerrainSet *set, uint32_t number)
{
    return g_hash_table_lookup(set->by_number, &number);
}

static int count_places(const TerrainTile *tile, uint8_t terrain)
{
    int count = 0;

    for (int place = 0; place < TERRAIN_PLACES; place++)
        count += terrain != 0 && tile->terrain[place] == terrain;
    return count;
}

uint32_t terrain_set_find_sample(const TerrainSet *set, uint8_t terrain)
{
    const TerrainTile *best = NULL;
    int most = 0;

    for (guint i = 0; i < set->tiles->len; i++) {
        const TerrainTile *tile = get_tile(set, i);
        int count = count_places(tile, terrain);

        if (count > most || (best && count == most && tile->weight > best->weight)) {
            best = tile;
            most = count;
        }
    }
    return best ? best->number : MUSTER_NONE;
}

uint8_t terrain_tile_get_main(const TerrainTile *tile)
{
    uint8_t best = 0;

    for (int place = 0; place < TERRAIN_PLACES; place++) {
        if (count_places(tile, tile->terrain[place]) > count_places(tile, best))
            best = tile->terrain[place];
    }
    return best;
}

struct TerrainPainter {
    CellSet *settled;
    CellSet *queued;
    GArray *queue;
};

TerrainPainter *terrain_painter_new(void)
{
    TerrainPainter painter = {cell_set_new(), cell_set_new(),
                              g_array_new(FALSE, FALSE, sizeof(Cell))};

    return g_memdup2(&painter, sizeof painter);
}

void terrain_painter_free(TerrainPainter *painter)
{
    cell_set_free(painter->settled);
    cell_set_free(painter->queued);
    g_array_unref(painter->queue);
    g_free(painter);
}

typedef struct Fitting {
    const TerrainBrush *brush;
    const CellSet *painted;
    const TerrainCanvas *canvas;
    CellSet *settled;
    CellSet *queued;
    GArray *queue;
} Fitting;

/* What a cell should have at each place, and at which places that is not open to change. */
typedef struct Wish {
    uint8_t terrain[TERRAIN_PLACES];
    bool is_fixed[TERRAIN_PLACES];
} Wish;

static int place_towards(Cell direction)
{
    static const int places[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};
    return places[direction.y + 1][direction.x + 1];
}

/* Returns false, and gives no terrain, for a cell that holds no tile of the set. */
static bool read_cell(const Fitting *fitting, Cell cell, uint8_t terrain[TERRAIN_PLACES])
{
    MusterCell content = fitting->canvas->get(fitting->canvas->layer, cell);
    const TerrainTile *tile =
        terrain_set_find_tile(fitting->brush->set, muster_cell_get_number(content));

    memset(terrain, 0, TERRAIN_PLACES);
    if (!tile || muster_cell_get_slot(content) != fitting->brush->slot)
        return false;

    for (int place = 0; place < TERRAIN_PLACES; place++) {
        Cell way = terrain_directions[place];
        MusterVec2 turned = turn_vector(content, muster_vec2((float)way.x, (float)way.y));
        terrain[place_towards((Cell){(int)turned.x, (int)turned.y})] = tile->terrain[place];
    }
    return true;
}

/* Another cell that touches a place, and that place's number in it. */
typedef struct Sharer {
    Cell cell;
    int place;
} Sharer;

enum {
    MAX_SHARERS = 3
};

static int list_sharers(Cell cell, int place, Sharer sharers[MAX_SHARERS])
{
    Cell way = terrain_directions[place];

    sharers[0] = (Sharer){cell_offset(cell, way.x, way.y), place_towards((Cell){-way.x, -way.y})};
    if (way.x == 0 || way.y == 0)
        return 1;

    sharers[1] = (Sharer){cell_offset(cell, way.x, 0), place_towards((Cell){-way.x, way.y})};
    sharers[2] = (Sharer){cell_offset(cell, 0, way.y), place_towards((Cell){way.x, -way.y})};
    return MAX_SHARERS;
}

static void wish_at_place(const Fitting *fitting, Cell cell, int place, Wish *wish)
{
    Sharer sharers[MAX_SHARERS];
    int count = list_sharers(cell, place, sharers);
    int painted = cell_set_has(fitting->painted, cell);

    for (int i = 0; i < count; i++)
        painted += cell_set_has(fitting->painted, sharers[i].cell);
    if (painted >= (fitting->brush->set->kind == TERRAIN_EDGES ? 2 : 1)) {
        wish->terrain[place] = fitting->brush->terrain;
        wish->is_fixed[place] = true;
        return;
    }

    for (int i = 0; i < count && !wish->is_fixed[place]; i++) {
        uint8_t theirs[TERRAIN_PLACES];

        if (cell_set_has(fitting->settled, sharers[i].cell)) {
            read_cell(fitting, sharers[i].cell, theirs);
            wish->terrain[place] = theirs[sharers[i].place];
            wish->is_fixed[place] = true;
        }
    }
}

static int misfit(const TerrainSet *set, const Wish *wish, const uint8_t *terrain)
{
    int cost = 0;

    for (int place = 0; place < TERRAIN_PLACES; place++) {
        if (terrain[place] != wish->terrain[place]) {
            cost += *distance(set, wish->terrain[place], terrain[place]);
            cost += wish->is_fixed[place] ? BROKEN_PLACE_COST : 0;
        }
    }
    return cost;
}

static const TerrainTile *find_best_fit(const TerrainSet *set, const Wish *wish)
{
    const TerrainTile *best = NULL;
    int least = G_MAXINT;

    for (guint i = 0; i < set->tiles->len && least > 0; i++) {
        int cost = misfit(set, wish, get_tile(set, i)->terrain);

        if (cost < least) {
            least = cost;
            best = get_tile(set, i);
        }
    }
    return best;
}

/* One of the tiles that have the same terrains as `first`, by their weights. */
static uint32_t choose_variant(const TerrainSet *set, const TerrainTile *first, double chance)
{
    const TerrainTile *end = get_tile(set, 0) + set->tiles->len;
    double total = 0;

    for (const TerrainTile *tile = first; tile < end; tile++) {
        if (memcmp(tile->terrain, first->terrain, TERRAIN_PLACES) == 0)
            total += tile->weight;
    }

    double rest = chance * total;
    for (const TerrainTile *tile = first; tile < end; tile++) {
        if (memcmp(tile->terrain, first->terrain, TERRAIN_PLACES) == 0)
            rest -= tile->weight;
        if (rest < 0)
            return tile->number;
    }
    return first->number;
}

static void enqueue_sharers(Fitting *fitting, Cell cell, int place)
{
    Sharer sharers[MAX_SHARERS];
    int count = list_sharers(cell, place, sharers);

    for (int i = 0; i < count; i++) {
        Cell other = sharers[i].cell;

        if (cell_rect_has(fitting->canvas->map, other) && !cell_set_has(fitting->painted, other) &&
            cell_set_add(fitting->queued, other))
            g_array_append_val(fitting->queue, other);
    }
}

static void fit_cell(Fitting *fitting, Cell cell)
{
    const TerrainBrush *brush = fitting->brush;
    uint8_t present[TERRAIN_PLACES];
    Wish wish = {0};

    /* A set that cannot fade into nothing leaves the tiles of other sets as they are. */
    bool is_ours = read_cell(fitting, cell, present);
    if (!is_ours && !brush->set->has_none && !cell_set_has(fitting->painted, cell))
        return;

    memcpy(wish.terrain, present, TERRAIN_PLACES);
    for (int place = 0; place < TERRAIN_PLACES; place++) {
        if (terrain_kind_has_place(brush->set->kind, place))
            wish_at_place(fitting, cell, place, &wish);
    }
    cell_set_add(fitting->settled, cell);

    const TerrainTile *best = find_best_fit(brush->set, &wish);
    if (!best || misfit(brush->set, &wish, present) <= misfit(brush->set, &wish, best->terrain))
        return;

    uint32_t number = choose_variant(brush->set, best, cell_random(cell, brush->seed));
    fitting->canvas->set(fitting->canvas->layer, cell,
                         number == MUSTER_NONE ? MUSTER_CELL_EMPTY
                                               : muster_cell_make(brush->slot, number));
    for (int place = 0; place < TERRAIN_PLACES; place++) {
        if (best->terrain[place] != present[place])
            enqueue_sharers(fitting, cell, place);
    }
}

void terrain_paint(TerrainPainter *painter, const TerrainBrush *brush, const CellSet *cells,
                   const TerrainCanvas *canvas)
{
    if (brush->terrain >= brush->set->terrain_count)
        return;

    GArray *queue = g_array_set_size(painter->queue, 0);
    Fitting fitting = {brush, cells, canvas, painter->settled, painter->queued, queue};
    CellIter iter = {cells};

    cell_set_empty(painter->settled);
    cell_set_empty(painter->queued);
    for (Cell cell; cell_iter_next(&iter, &cell);)
        fit_cell(&fitting, cell);
    for (guint next = 0; next < queue->len; next++)
        fit_cell(&fitting, g_array_index(queue, Cell, next));
}
