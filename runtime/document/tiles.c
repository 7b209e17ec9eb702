#include "document/tiles.h"

#include "base/hash.h"

static const MusterCell empty_cells[CHUNK_CELLS];

static uint32_t blocks_for(uint32_t cells)
{
    return (cells + BLOCK_SPAN - 1) / BLOCK_SPAN;
}

MusterTiles *muster_tiles_new(uint32_t width, uint32_t height)
{
    g_return_val_if_fail(width <= MUSTER_MAX_MAP_SIDE && height <= MUSTER_MAX_MAP_SIDE, NULL);

    uint32_t block_count = blocks_for(width) * blocks_for(height);
    MusterTiles *tiles = g_malloc0(sizeof *tiles + block_count * sizeof(TileBlock *));

    tiles->references = 1;
    tiles->width = width;
    tiles->height = height;
    tiles->blocks_across = blocks_for(width);
    tiles->block_count = block_count;
    return tiles;
}

MusterTiles *muster_tiles_ref(const MusterTiles *tiles)
{
    if (tiles != NULL)
        ref_count_raise(&tiles->references);
    return (MusterTiles *)tiles;
}

void tile_chunk_unref(TileChunk *chunk)
{
    if (chunk != NULL && ref_count_drop(&chunk->references))
        g_free(chunk);
}

void tile_block_unref(TileBlock *block)
{
    if (block == NULL || !ref_count_drop(&block->references))
        return;

    for (uint32_t i = 0; i < BLOCK_CHUNKS; i++)
        tile_chunk_unref(block->chunks[i]);
    g_free(block);
}

void muster_tiles_unref(MusterTiles *tiles)
{
    if (tiles == NULL || !ref_count_drop(&tiles->references))
        return;

    for (uint32_t i = 0; i < tiles->block_count; i++)
        tile_block_unref(tiles->blocks[i]);
    g_free(tiles);
}

uint32_t muster_tiles_get_width(const MusterTiles *tiles)
{
    return tiles->width;
}

uint32_t muster_tiles_get_height(const MusterTiles *tiles)
{
    return tiles->height;
}

static const MusterCell *chunk_cells(const TileBlock *block, uint32_t index)
{
    return block != NULL && block->chunks[index] != NULL ? block->chunks[index]->cells : NULL;
}

static const MusterCell *chunk_around(const MusterTiles *tiles, uint32_t x, uint32_t y)
{
    if (x >= tiles->width || y >= tiles->height)
        return NULL;
    return chunk_cells(tiles->blocks[tiles_block_index(tiles, x, y)], tiles_chunk_index(x, y));
}

const MusterCell *muster_tiles_get_chunk(const MusterTiles *tiles, uint32_t chunk_x,
                                         uint32_t chunk_y)
{
    if (chunk_x >= MUSTER_MAX_MAP_SIDE || chunk_y >= MUSTER_MAX_MAP_SIDE)
        return NULL;
    return chunk_around(tiles, chunk_x * MUSTER_CHUNK_SIDE, chunk_y * MUSTER_CHUNK_SIDE);
}

MusterCell muster_tiles_get(const MusterTiles *tiles, int32_t x, int32_t y)
{
    const MusterCell *cells = chunk_around(tiles, (uint32_t)x, (uint32_t)y);

    return cells != NULL ? cells[tiles_cell_index((uint32_t)x, (uint32_t)y)] : MUSTER_CELL_EMPTY;
}

void muster_tiles_read_row(const MusterTiles *tiles, uint32_t y, MusterCell *cells)
{
    for (uint32_t x = 0; x < tiles->width; x += MUSTER_CHUNK_SIDE) {
        const MusterCell *chunk = chunk_around(tiles, x, y);

        memcpy(cells + x, chunk != NULL ? chunk + tiles_cell_index(0, y) : empty_cells,
               MIN(MUSTER_CHUNK_SIDE, tiles->width - x) * sizeof *cells);
    }
}

uint64_t muster_tiles_count(const MusterTiles *tiles)
{
    uint64_t count = 0;

    for (uint32_t i = 0; i < tiles->block_count; i++)
        count += tiles->blocks[i] != NULL ? tiles->blocks[i]->filled : 0;
    return count;
}

static bool blocks_equal(const TileBlock *a, const TileBlock *b)
{
    if (a == b)
        return true;
    if (a == NULL || b == NULL || a->filled != b->filled)
        return false;

    for (uint32_t i = 0; i < BLOCK_CHUNKS; i++) {
        const MusterCell *first = chunk_cells(a, i);
        const MusterCell *second = chunk_cells(b, i);

        if (first == second)
            continue;
        if (first == NULL || second == NULL || memcmp(first, second, sizeof empty_cells) != 0)
            return false;
    }
    return true;
}

bool muster_tiles_equal(const MusterTiles *a, const MusterTiles *b)
{
    if (a->width != b->width || a->height != b->height)
        return false;

    for (uint32_t i = 0; i < a->block_count; i++) {
        if (!blocks_equal(a->blocks[i], b->blocks[i]))
            return false;
    }
    return true;
}

static uint64_t chunk_hash(const TileChunk *chunk)
{
    uint64_t hash = known_hash_get(&chunk->hash);

    if (hash != 0)
        return hash;
    for (uint32_t i = 0; i < CHUNK_CELLS; i += 2)
        hash = hash_add(hash, (uint64_t)chunk->cells[i] << 32 | chunk->cells[i + 1]);
    return known_hash_set(&chunk->hash, hash);
}

static uint64_t block_hash(const TileBlock *block)
{
    uint64_t hash = known_hash_get(&block->hash);

    if (hash != 0)
        return hash;
    for (uint32_t i = 0; i < BLOCK_CHUNKS; i++)
        hash = hash_add(hash, block->chunks[i] != NULL ? chunk_hash(block->chunks[i]) : 0);
    return known_hash_set(&block->hash, hash);
}

uint64_t muster_tiles_hash(const MusterTiles *tiles)
{
    uint64_t hash = hash_add(hash_add(0, tiles->width), tiles->height);

    for (uint32_t i = 0; i < tiles->block_count; i++)
        hash = hash_add(hash, tiles->blocks[i] != NULL ? block_hash(tiles->blocks[i]) : 0);
    return hash;
}

static void diff_chunk(const MusterCell *before, const MusterCell *after, uint32_t left,
                       uint32_t top, GArray *changes)
{
    if (before == after)
        return;
    before = before != NULL ? before : empty_cells;
    after = after != NULL ? after : empty_cells;

    for (uint32_t i = 0; i < CHUNK_CELLS; i++) {
        if (before[i] == after[i])
            continue;

        MusterTileChange change = {
            .x = (uint16_t)(left + i % MUSTER_CHUNK_SIDE),
            .y = (uint16_t)(top + i / MUSTER_CHUNK_SIDE),
            .before = before[i],
            .after = after[i],
        };
        g_array_append_val(changes, change);
    }
}

GArray *muster_tiles_diff(const MusterTiles *before, const MusterTiles *after)
{
    g_return_val_if_fail(before->width == after->width && before->height == after->height, NULL);

    GArray *changes = g_array_new(FALSE, FALSE, sizeof(MusterTileChange));

    for (uint32_t block = 0; block < before->block_count; block++) {
        if (before->blocks[block] == after->blocks[block])
            continue;

        uint32_t left = block % before->blocks_across * BLOCK_SPAN;
        uint32_t top = block / before->blocks_across * BLOCK_SPAN;

        for (uint32_t i = 0; i < BLOCK_CHUNKS; i++) {
            diff_chunk(chunk_cells(before->blocks[block], i), chunk_cells(after->blocks[block], i),
                       left + i % BLOCK_SIDE * MUSTER_CHUNK_SIDE,
                       top + i / BLOCK_SIDE * MUSTER_CHUNK_SIDE, changes);
        }
    }
    return changes;
}
