#include "view/tileset.h"

#include <muster/vector.h>

#include "base/hash.h"
#include "shell/settings.h"

enum {
    MAX_TILE_SIDE = 16384,
    MAX_STAMP_SIDE = 8192,
    MAX_STAMP_BYTES = 64 << 20,
    MAX_REACH = 256
};

/* What a tileset says about one tile. */
typedef struct Tile {
    Image *image;
    const MusterValue *animation;
    double seconds; /* of the whole animation */
    Depth depth;
} Tile;

typedef struct KeptStamp {
    uint64_t key;
    Stamp stamp;
} KeptStamp;

struct Tileset {
    char *path;
    MusterValue *written;
    MusterValue *document;
    uint64_t hash;

    Image *sheet;
    MusterVec2 tile_size;
    MusterVec2 offset;
    int margin;
    int spacing;
    int longest_side;
    MusterColour key;
    bool fills_cells;
    bool is_animated;
    uint32_t depths;

    GHashTable *tiles;
    GHashTable *stamps;
    size_t stamp_bytes;
};

Depth depth_read(const MusterValue *settings)
{
    static const char *const names[] = {"below", "sorted", "above", NULL};

    return settings_choice(settings, "depth", names);
}

static void free_stamp(void *kept)
{
    muster_picture_free(((KeptStamp *)kept)->stamp.picture);
    g_free(kept);
}

static double get_frame_seconds(const MusterValue *frame)
{
    return MAX(muster_value_get_number(muster_value_get_member(frame, "seconds"), 0), 0);
}

static void read_tile(Tileset *tileset, const MusterSource *source, Images *images, const char *key,
                      const MusterValue *settings)
{
    Tile tile = {.animation = muster_value_get_member(settings, "animation"),
                 .depth = depth_read(settings)};
    guint64 number = 0;

    if (!key || !g_ascii_string_to_unsigned(key, 10, 0, MUSTER_MAX_TILE_NUMBER, &number, NULL))
        return;

    if (*settings_text(settings, "image")) {
        tile.image =
            images_get_keyed(images, source, settings_text(settings, "image"), tileset->key);
        tileset->hash = hash_add(tileset->hash, tile.image->hash);
        tileset->longest_side =
            MAX(tileset->longest_side, MAX(tile.image->width, tile.image->height));
    }
    for (size_t index = 0; index < muster_value_get_count(tile.animation); index++)
        tile.seconds += get_frame_seconds(muster_value_get_item(tile.animation, index));

    tileset->depths |= 1u << tile.depth;
    tileset->is_animated |= tile.seconds > 0;
    g_hash_table_insert(tileset->tiles, GUINT_TO_POINTER(number), g_memdup2(&tile, sizeof tile));
}

Tileset *tileset_new(const MusterSource *source, Images *images, const char *id)
{
    Tileset *tileset = g_rc_box_new0(Tileset);
    const MusterValue *document = NULL;
    const MusterValue *tiles = NULL;

    tileset->path = muster_path_join("tilesets", id);
    tileset->written =
        muster_value_ref(muster_value_get(muster_source_get_merged(source), tileset->path));
    document = tileset->document = settings_read(source, tileset->path);
    tileset->hash = document ? muster_value_hash(document) : 0;
    tileset->tiles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    tileset->stamps = g_hash_table_new_full(g_int64_hash, g_int64_equal, free_stamp, NULL);

    tileset->tile_size = settings_point(document, "tile_size", 1, MAX_TILE_SIDE);
    tileset->offset = settings_point(document, "offset", -MAX_TILE_SIDE, MAX_TILE_SIDE);
    tileset->margin = (int)settings_number(document, "margin", 0, MAX_TILE_SIDE);
    tileset->spacing = (int)settings_number(document, "spacing", 0, MAX_TILE_SIDE);
    tileset->key = settings_colour(document, "colour_key");
    tileset->fills_cells = settings_flag(document, "fill_cells");
    tileset->depths = 1u << DEPTH_BELOW;
    if (*settings_text(document, "image")) {
        tileset->sheet =
            images_get_keyed(images, source, settings_text(document, "image"), tileset->key);
        tileset->hash = hash_add(tileset->hash, tileset->sheet->hash);
        tileset->longest_side = (int)muster_max(tileset->tile_size.x, tileset->tile_size.y);
    }

    tiles = muster_value_get_member(document, "tiles");
    for (size_t index = 0; index < muster_value_get_count(tiles); index++)
        read_tile(tileset, source, images, muster_value_get_key(tiles, index),
                  muster_value_get_item(tiles, index));
    return tileset;
}

Tileset *tileset_ref(Tileset *tileset)
{
    return g_rc_box_acquire(tileset);
}

static void clear_tileset(void *data)
{
    Tileset *tileset = data;

    g_free(tileset->path);
    muster_value_unref(tileset->written);
    muster_value_unref(tileset->document);
    g_hash_table_unref(tileset->tiles);
    g_hash_table_unref(tileset->stamps);
}

void tileset_unref(Tileset *tileset)
{
    g_rc_box_release_full(tileset, clear_tileset);
}

bool tileset_is_current(const Tileset *tileset, const MusterSource *source)
{
    return tileset->written == muster_value_get(muster_source_get_merged(source), tileset->path);
}

uint64_t tileset_get_hash(const Tileset *tileset)
{
    return tileset->hash;
}

bool tileset_is_animated(const Tileset *tileset)
{
    return tileset->is_animated;
}

MusterVec2 tileset_get_sheet_size(const Tileset *tileset)
{
    const Image *sheet = tileset->sheet;

    return sheet ? muster_vec2((float)sheet->width, (float)sheet->height) : muster_vec2(0, 0);
}

static const Tile *find_tile(const Tileset *tileset, uint32_t number)
{
    return g_hash_table_lookup(tileset->tiles, GUINT_TO_POINTER(number));
}

Depth tileset_get_depth(const Tileset *tileset, uint32_t number)
{
    const Tile *tile = find_tile(tileset, number);

    return tile ? tile->depth : DEPTH_BELOW;
}

uint32_t tileset_get_depths(const Tileset *tileset)
{
    return tileset->depths;
}

MusterCell tileset_animate(const Tileset *tileset, MusterCell cell, double time, Period *period)
{
    const Tile *tile = find_tile(tileset, muster_cell_get_number(cell));
    const MusterValue *frame = NULL;
    double start = 0;
    double end = 0;

    if (!tile || !(tile->seconds > 0))
        return cell;

    end = floor(time / tile->seconds) * tile->seconds;
    for (size_t index = 0; index < muster_value_get_count(tile->animation); index++) {
        frame = muster_value_get_item(tile->animation, index);
        start = end;
        end += get_frame_seconds(frame);
        if (time < end)
            break;
    }

    period->start = MAX(period->start, start);
    period->end = MIN(period->end, end);
    return (cell & ~MUSTER_MAX_TILE_NUMBER) |
           (uint32_t)settings_number(frame, "tile", 0, MUSTER_MAX_TILE_NUMBER);
}

/* NULL if the tile is not there. */
static Image *locate(const Tileset *tileset, uint32_t number, Area *part)
{
    const Tile *tile = find_tile(tileset, number);
    int width = (int)tileset->tile_size.x;
    int height = (int)tileset->tile_size.y;

    if (tile && tile->image && tile->image->width > 0) {
        *part = (Area){0, 0, tile->image->width, tile->image->height};
        return tile->image;
    }

    *part = (Area){
        tileset->margin + (int)(number % MUSTER_SHEET_STRIDE) * (width + tileset->spacing),
        tileset->margin + (int)(number / MUSTER_SHEET_STRIDE) * (height + tileset->spacing),
        width,
        height,
    };
    return tileset->sheet;
}

MusterVec2 tileset_get_tile_size(const Tileset *tileset, uint32_t number)
{
    Area part;

    locate(tileset, number, &part);
    return muster_vec2((float)part.width, (float)part.height);
}

MusterPicture *tileset_cut(const Tileset *tileset, uint32_t number, int width, int height)
{
    Area part;
    Image *image = locate(tileset, number, &part);

    return image ? image_cut(image, part, width, height) : picture_new_placeholder(width, height);
}

MusterPicture *tileset_cut_flipped(const Tileset *tileset, MusterCell cell, int width, int height)
{
    bool is_diagonal = cell & MUSTER_CELL_FLIP_D;
    g_autoptr(MusterPicture) upright =
        tileset_cut(tileset, muster_cell_get_number(cell), is_diagonal ? height : width,
                    is_diagonal ? width : height);

    return picture_flip(upright, is_diagonal, cell & MUSTER_CELL_FLIP_H, cell & MUSTER_CELL_FLIP_V);
}

int tileset_get_reach(const Tileset *tileset, MusterVec2 cell_size)
{
    if (tileset->fills_cells)
        cell_size = tileset->tile_size;

    float shift = muster_max(fabsf(tileset->offset.x), fabsf(tileset->offset.y));
    float cells = ((float)tileset->longest_side + shift) / muster_min(cell_size.x, cell_size.y);

    return (int)muster_clamp(ceilf(cells) - 1, 0, MAX_REACH);
}

static int scale_side(float side, float scale)
{
    return (int)muster_clamp(roundf(side * scale), 1, MAX_STAMP_SIDE);
}

static Stamp make_stamp(const Tileset *tileset, MusterCell cell, MusterVec2 cell_size, int pixels)
{
    uint32_t number = muster_cell_get_number(cell);
    Area part;
    MusterVec2 size =
        locate(tileset, number, &part) ? tileset_get_tile_size(tileset, number) : cell_size;
    MusterVec2 flipped = cell & MUSTER_CELL_FLIP_D ? muster_vec2(size.y, size.x) : size;
    MusterVec2 per_cell = tileset->fills_cells ? flipped : cell_size;
    MusterVec2 scale = {(float)pixels / per_cell.x, (float)pixels / per_cell.y};
    MusterPicture *picture = tileset_cut_flipped(tileset, cell, scale_side(flipped.x, scale.x),
                                                 scale_side(flipped.y, scale.y));

    return (Stamp){
        .picture = picture,
        .x = (int)roundf(tileset->offset.x * scale.x),
        .y = (int)roundf(tileset->offset.y * scale.y) + pixels - picture->height,
        .is_opaque = picture_is_opaque(picture),
    };
}

const Stamp *tileset_get_stamp(Tileset *tileset, MusterCell cell, MusterVec2 cell_size, int pixels)
{
    uint64_t key = hash_add(hash_add_bytes(cell, &cell_size, sizeof cell_size), (uint64_t)pixels);
    KeptStamp *kept = g_hash_table_lookup(tileset->stamps, &key);

    if (!kept) {
        kept = g_new(KeptStamp, 1);
        *kept = (KeptStamp){key, make_stamp(tileset, cell, cell_size, pixels)};
        g_hash_table_add(tileset->stamps, kept);
        tileset->stamp_bytes += sizeof *kept + sizeof(Pixel) * (size_t)kept->stamp.picture->width *
                                                   (size_t)kept->stamp.picture->height;
    }
    return &kept->stamp;
}

void tileset_trim(Tileset *tileset)
{
    if (tileset->stamp_bytes > MAX_STAMP_BYTES) {
        g_hash_table_remove_all(tileset->stamps);
        tileset->stamp_bytes = 0;
    }
}
