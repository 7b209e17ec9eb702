/* A draft is a grid that nobody else has seen. It copies a block or chunk before writing to it,
 * unless it holds the only reference. */
#include "document/tiles.h"

#include <string.h>

struct MusterTilesDraft {
    MusterTiles *tiles;
};

MusterTilesDraft *muster_tiles_draft_new(const MusterTiles *base)
{
    MusterTilesDraft *draft = g_new(MusterTilesDraft, 1);

    draft->tiles = muster_tiles_new(base->width, base->height);
    for (uint32_t i = 0; i < base->block_count; i++) {
        draft->tiles->blocks[i] = base->blocks[i];
        if (base->blocks[i] != NULL)
            ref_count_raise(&base->blocks[i]->references);
    }
    return draft;
}

const MusterTiles *muster_tiles_draft_peek(const MusterTilesDraft *draft)
{
    return draft->tiles;
}

MusterTiles *muster_tiles_draft_finish(MusterTilesDraft *draft)
{
    MusterTiles *tiles = draft->tiles;

    g_free(draft);
    return tiles;
}

void muster_tiles_draft_free(MusterTilesDraft *draft)
{
    if (draft != NULL)
        muster_tiles_unref(muster_tiles_draft_finish(draft));
}

static TileBlock *own_block(TileBlock *shared)
{
    if (shared != NULL && ref_count_is_sole(&shared->references))
        return shared;

    TileBlock *block = g_new0(TileBlock, 1);

    block->references = 1;
    if (shared == NULL)
        return block;

    block->filled = shared->filled;
    for (uint32_t i = 0; i < BLOCK_CHUNKS; i++) {
        block->chunks[i] = shared->chunks[i];
        if (block->chunks[i] != NULL)
            ref_count_raise(&block->chunks[i]->references);
    }
    tile_block_unref(shared);
    return block;
}

static TileChunk *own_chunk(TileChunk *shared)
{
    if (shared != NULL && ref_count_is_sole(&shared->references))
        return shared;

    TileChunk *chunk = g_new0(TileChunk, 1);

    chunk->references = 1;
    if (shared == NULL)
        return chunk;

    chunk->filled = shared->filled;
    memcpy(chunk->cells, shared->cells, sizeof chunk->cells);
    tile_chunk_unref(shared);
    return chunk;
}

static uint32_t count_filled(const MusterCell *cells, uint32_t count)
{
    uint32_t filled = 0;

    for (uint32_t i = 0; i < count; i++)
        filled += cells[i] != MUSTER_CELL_EMPTY;
    return filled;
}

/* The cells lie within one chunk. Writing what is there already copies nothing. */
static void set_span(MusterTiles *tiles, uint32_t x, uint32_t y, const MusterCell *cells,
                     uint32_t count)
{
    const MusterCell *old =
        muster_tiles_get_chunk(tiles, x / MUSTER_CHUNK_SIDE, y / MUSTER_CHUNK_SIDE);
    uint32_t start = tiles_cell_index(x, y);
    uint32_t filled = count_filled(cells, count);

    if (old == NULL ? filled == 0 : memcmp(old + start, cells, count * sizeof *cells) == 0)
        return;

    uint32_t emptied = old != NULL ? count_filled(old + start, count) : 0;
    TileBlock **block = &tiles->blocks[tiles_block_index(tiles, x, y)];

    *block = own_block(*block);
    (*block)->filled += filled - emptied;
    known_hash_set(&(*block)->hash, 0);

    TileChunk **chunk = &(*block)->chunks[tiles_chunk_index(x, y)];

    *chunk = own_chunk(*chunk);
    (*chunk)->filled += filled - emptied;
    known_hash_set(&(*chunk)->hash, 0);
    memcpy((*chunk)->cells + start, cells, count * sizeof *cells);

    if ((*chunk)->filled == 0)
        g_clear_pointer(chunk, tile_chunk_unref);
    if ((*block)->filled == 0)
        g_clear_pointer(block, tile_block_unref);
}

void muster_tiles_draft_set_row(MusterTilesDraft *draft, int32_t x, int32_t y,
                                const MusterCell *cells, uint32_t count)
{
    if ((uint32_t)y >= draft->tiles->height)
        return;

    int64_t end = MIN((int64_t)x + count, (int64_t)draft->tiles->width);

    for (int64_t at = MAX(x, 0); at < end;) {
        uint32_t span = (uint32_t)MIN(end - at, MUSTER_CHUNK_SIDE - at % MUSTER_CHUNK_SIDE);

        set_span(draft->tiles, (uint32_t)at, (uint32_t)y, cells + (at - x), span);
        at += span;
    }
}

void muster_tiles_draft_set(MusterTilesDraft *draft, int32_t x, int32_t y, MusterCell cell)
{
    muster_tiles_draft_set_row(draft, x, y, &cell, 1);
}

MusterCell muster_tiles_draft_get(const MusterTilesDraft *draft, int32_t x, int32_t y)
{
    return muster_tiles_get(draft->tiles, x, y);
}

MusterTiles *muster_tiles_apply(const MusterTiles *tiles, const MusterTileChange *changes,
                                size_t count, bool backwards)
{
    MusterTilesDraft *draft = muster_tiles_draft_new(tiles);

    for (size_t i = 0; i < count; i++) {
        const MusterTileChange *change = &changes[backwards ? count - 1 - i : i];

        muster_tiles_draft_set(draft, change->x, change->y,
                               backwards ? change->before : change->after);
    }
    return muster_tiles_draft_finish(draft);
}

MusterTiles *muster_tiles_resize(const MusterTiles *tiles, uint32_t width, uint32_t height,
                                 int32_t shift_x, int32_t shift_y)
{
    g_autoptr(MusterTiles) blank = muster_tiles_new(width, height);
    MusterTilesDraft *draft = muster_tiles_draft_new(blank);
    MusterCell row[MUSTER_MAX_MAP_SIDE] = {0};

    for (uint32_t y = 0; y < height; y++) {
        int64_t old_y = (int64_t)y - shift_y;

        if (old_y < 0 || old_y >= tiles->height)
            continue;
        muster_tiles_read_row(tiles, (uint32_t)old_y, row);
        muster_tiles_draft_set_row(draft, shift_x, (int32_t)y, row, tiles->width);
    }
    return muster_tiles_draft_finish(draft);
}
