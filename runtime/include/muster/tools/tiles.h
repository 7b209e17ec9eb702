/* A grid of tiles: immutable, and shared chunk by chunk between the project, the undo history, a
 * match and the renderer. Changing one copies only the chunks touched. Any thread may read, ref
 * and unref a grid. */
#pragma once

#include <glib.h>
#include <muster/cell.h>
#include <muster/descriptor.h>

MUSTER_BEGIN_DECLS

#define MUSTER_CHUNK_SIDE 32u

/* An empty grid. Neither side may exceed MUSTER_MAX_MAP_SIDE. */
MusterTiles *muster_tiles_new(uint32_t width, uint32_t height);
MusterTiles *muster_tiles_ref(const MusterTiles *tiles);
void muster_tiles_unref(MusterTiles *tiles);

uint32_t muster_tiles_get_width(const MusterTiles *tiles);
uint32_t muster_tiles_get_height(const MusterTiles *tiles);

/* Empty outside the grid. */
MusterCell muster_tiles_get(const MusterTiles *tiles, int32_t x, int32_t y);

/* Fills `cells` with the grid's width of them. */
void muster_tiles_read_row(const MusterTiles *tiles, uint32_t y, MusterCell *cells);

/* MUSTER_CHUNK_SIDE rows of as many cells, or NULL when all are empty or outside. While a grid
 * lives, another grid with the same pointer has the same cells there. */
const MusterCell *muster_tiles_get_chunk(const MusterTiles *tiles, uint32_t chunk_x,
                                         uint32_t chunk_y);

/* The cells that are not empty. */
uint64_t muster_tiles_count(const MusterTiles *tiles);
bool muster_tiles_equal(const MusterTiles *a, const MusterTiles *b);

/* The same on every machine. A chunk is hashed only once. */
uint64_t muster_tiles_hash(const MusterTiles *tiles);

/* A grid of another size, in which the old cell (0, 0) is at (shift_x, shift_y). */
MusterTiles *muster_tiles_resize(const MusterTiles *tiles, uint32_t width, uint32_t height,
                                 int32_t shift_x, int32_t shift_y);

/* A changed copy in the making, for one thread. Cells outside the grid are ignored. */
typedef struct MusterTilesDraft MusterTilesDraft;

MusterTilesDraft *muster_tiles_draft_new(const MusterTiles *base);
MusterCell muster_tiles_draft_get(const MusterTilesDraft *draft, int32_t x, int32_t y);
void muster_tiles_draft_set(MusterTilesDraft *draft, int32_t x, int32_t y, MusterCell cell);

/* Sets `count` cells, from (x, y) to the right. */
void muster_tiles_draft_set_row(MusterTilesDraft *draft, int32_t x, int32_t y,
                                const MusterCell *cells, uint32_t count);

/* The grid as it stands. It changes with the draft, and must not be referenced. */
const MusterTiles *muster_tiles_draft_peek(const MusterTilesDraft *draft);

/* Frees the draft and returns its grid. */
MusterTiles *muster_tiles_draft_finish(MusterTilesDraft *draft);
void muster_tiles_draft_free(MusterTilesDraft *draft);

typedef struct MusterTileChange {
    uint16_t x;
    uint16_t y;
    MusterCell before;
    MusterCell after;
} MusterTileChange;

/* The MusterTileChange of each cell in which two grids of one size differ. Shared chunks are not
 * looked at. */
GArray *muster_tiles_diff(const MusterTiles *before, const MusterTiles *after);

/* Gives each changed cell its `after`, or with `backwards` its `before`. */
MusterTiles *muster_tiles_apply(const MusterTiles *tiles, const MusterTileChange *changes,
                                size_t count, bool backwards);

/* A row as text is `[COUNT*]CELL` tokens between spaces, where CELL is `-` or
 * `[SLOT:]NUMBER[h][v][d]`, as in "12*3 - 2*1:1004hd". */
void muster_tiles_append_row(const MusterTiles *tiles, uint32_t y, GString *text);

/* All rows must be equally long. On failure, `bad_row` (may be NULL) says which one is wrong. */
MusterTiles *muster_tiles_parse_rows(const char *const *rows, size_t count, size_t *bad_row,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterTiles, muster_tiles_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterTilesDraft, muster_tiles_draft_free)

MUSTER_END_DECLS
