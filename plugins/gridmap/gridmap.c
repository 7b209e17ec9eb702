/* Imports the grid maps of the Moving AI pathfinding benchmarks: a header of "KEY VALUE" lines, the
 * word "map", and then one letter for each cell. */
#include <muster/plugin.h>

#include <stdlib.h>
#include <string.h>

#define TILESET_ID "gridmap"
#define SPACE " \t\r\n"

static const MusterAuthoring *api;

/* In the order of the sheet's columns. The benchmarks' paths keep to ground and swamp. */
static const struct {
    const char *letters;
    const char *name;
    bool is_solid;
    bool is_opaque;
} terrains[] = {
    {".G", "Ground", false, false}, {"@O", "Wall", true, true},  {"T", "Trees", true, true},
    {"S", "Swamp", false, false},   {"W", "Water", true, false},
};

#define TERRAIN_COUNT (sizeof terrains / sizeof *terrains)

static const char sheet[] =
    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"160\" height=\"32\">\n"
    "  <path fill=\"#d9d2bd\" d=\"M0 0h32v32H0z\"/>\n"
    "  <path fill=\"#2b2d35\" d=\"M32 0h32v32H32z\"/>\n"
    "  <path fill=\"#2f5d3a\" d=\"M64 0h32v32H64z\"/>\n"
    "  <circle fill=\"#3f7a4a\" cx=\"80\" cy=\"16\" r=\"12\"/>\n"
    "  <path fill=\"#9aa877\" d=\"M96 0h32v32H96z\"/>\n"
    "  <path fill=\"#4a7fb5\" d=\"M128 0h32v32h-32z\"/>\n"
    "</svg>\n";

typedef struct Reader {
    MusterJob *job;
    const char *next;
    unsigned line; /* of the text that was read last */
    uint32_t width;
    uint32_t height;
} Reader;

/* Returns the next line, without the space around it, or NULL at the end of the text. */
static const char *read_line(Reader *reader, size_t *length)
{
    const char *line = reader->next + strspn(reader->next, " \t");

    if (*line == '\0')
        return NULL;

    *length = strcspn(line, "\r\n");
    reader->next = line + *length;
    reader->next += *reader->next == '\r';
    reader->next += *reader->next == '\n';
    reader->line++;

    while (*length > 0 && strchr(SPACE, line[*length - 1]) != NULL)
        --*length;
    return line;
}

static bool starts_with(const char *line, const char *word)
{
    return strncmp(line, word, strlen(word)) == 0 && strchr(SPACE, line[strlen(word)]) != NULL;
}

static bool read_side(const Reader *reader, const char *line, size_t length, uint32_t *side)
{
    char *end;
    long long number = strtoll(line + strcspn(line, SPACE), &end, 10);

    if (end != line + length || number < 1) {
        return api->fail(reader->job, NULL,
                         MUSTER_TEXT("Line %u: the size is not a number above 0."), reader->line);
    }
    if (number > MUSTER_MAX_MAP_SIDE) {
        return api->fail(reader->job, NULL,
                         MUSTER_TEXT("Line %u: %lld cells are past the limit of %u a side."),
                         reader->line, number, MUSTER_MAX_MAP_SIDE);
    }
    *side = (uint32_t)number;
    return true;
}

static bool read_header(Reader *reader)
{
    const char *line;
    size_t length;

    while ((line = read_line(reader, &length)) != NULL && !starts_with(line, "map")) {
        if (starts_with(line, "width") || starts_with(line, "height")) {
            if (!read_side(reader, line, length, line[0] == 'w' ? &reader->width : &reader->height))
                return false;
        } else if (length > 0 && !starts_with(line, "type")) {
            break;
        }
    }

    if (line != NULL && starts_with(line, "map") && reader->width > 0 && reader->height > 0)
        return true;
    return api->fail(reader->job, NULL,
                     MUSTER_TEXT("Line %u: a Moving AI map starts with the lines “type”, "
                                 "“height”, “width” and “map”."),
                     reader->line > 0 ? reader->line : 1);
}

static bool read_row(Reader *reader, uint32_t y, MusterCell *cells)
{
    size_t length;
    const char *line = read_line(reader, &length);

    if (line == NULL) {
        return api->fail(reader->job, NULL, MUSTER_TEXT("The map ends after %u of its %u rows."), y,
                         reader->height);
    }
    if (length != reader->width) {
        return api->fail(reader->job, NULL,
                         MUSTER_TEXT("Line %u: the row has %zu cells, but the width is %u."),
                         reader->line, length, reader->width);
    }

    for (uint32_t x = 0; x < reader->width; x++) {
        uint32_t terrain = 0;

        while (terrain < TERRAIN_COUNT && strchr(terrains[terrain].letters, line[x]) == NULL)
            terrain++;
        if (terrain == TERRAIN_COUNT) {
            return api->fail(reader->job, NULL,
                             MUSTER_TEXT("Line %u, column %u: “%c” is none of . G @ O T S W."),
                             reader->line, x + 1, line[x]);
        }
        cells[x] = muster_cell_make(0, terrain);
    }
    return true;
}

static const MusterValue *read_cells(Reader *reader)
{
    MusterCell *cells = api->alloc(reader->job, sizeof *cells * reader->width * reader->height);

    for (uint32_t y = 0; y < reader->height; y++) {
        if (!read_row(reader, y, cells + (size_t)y * reader->width))
            return NULL;
    }
    if (reader->next[strspn(reader->next, SPACE)] != '\0') {
        api->fail(reader->job, NULL,
                  MUSTER_TEXT("Line %u: there are more rows than the height, %u."),
                  reader->line + 1, reader->height);
        return NULL;
    }
    return api->new_tiles(reader->job, reader->width, reader->height, cells);
}

/* Every grid map of a project shares one tileset, which its designer may have repainted. */
static void ensure_tileset(MusterJob *job)
{
    if (api->get(job, "tilesets." TILESET_ID) != NULL)
        return;

    MusterBuilder *tiles = api->begin_map(job);

    for (size_t i = 0; i < TERRAIN_COUNT; i++) {
        MusterBuilder *tile = api->begin_map(job);

        api->put(tile, "name", api->new_string(job, terrains[i].name));
        api->put(tile, "solid", api->new_bool(job, terrains[i].is_solid));
        api->put(tile, "opaque", api->new_bool(job, terrains[i].is_opaque));
        api->put(tiles, api->print(job, "%zu", i), api->finish(job, tile));
    }

    const char *image = api->add_asset(job, "tiles/" TILESET_ID ".svg", sheet, strlen(sheet));
    MusterBuilder *tileset = api->begin_map(job);

    api->put(tileset, "image", api->new_string(job, image));
    api->put(tileset, "tiles", api->finish(job, tiles));
    api->set(job, "tilesets." TILESET_ID, api->finish(job, tileset));
}

static const MusterValue *list_of(MusterJob *job, const MusterValue *item)
{
    MusterBuilder *list = api->begin_list(job);

    api->add(list, item);
    return api->finish(job, list);
}

static void import(MusterJob *job, const char *file, const char *id)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *why;
    size_t size;
    Reader reader = {.job = job, .next = api->read_file(job, file, &size, &why)};

    if (reader.next == NULL) {
        api->fail(job, NULL, "%s.", why);
        return;
    }
    if (strlen(reader.next) != size) {
        api->fail(job, NULL, MUSTER_TEXT("The file is not plain text. Save it as UTF-8."));
        return;
    }
    if (strncmp(reader.next, byte_order_mark, strlen(byte_order_mark)) == 0)
        reader.next += strlen(byte_order_mark);

    const MusterValue *cells = read_header(&reader) ? read_cells(&reader) : NULL;

    if (cells == NULL)
        return;

    MusterBuilder *layer = api->begin_map(job);
    MusterBuilder *map = api->begin_map(job);

    api->put(layer, "name", api->new_string(job, "Terrain"));
    api->put(layer, "tiles", cells);
    api->put(map, "width", api->new_number(job, reader.width));
    api->put(map, "height", api->new_number(job, reader.height));
    api->put(map, "tilesets", list_of(job, api->new_string(job, TILESET_ID)));
    api->put(map, "layers", list_of(job, api->finish(job, layer)));
    ensure_tileset(job);
    api->set(job, api->join(job, "maps", id), api->finish(job, map));
}

static const MusterImporterInfo importer = {
    .size = sizeof importer,
    .id = "gridmap.import",
    .label = MUSTER_TEXT("Moving AI map"),
    .help = MUSTER_TEXT("A grid of the Moving AI pathfinding benchmarks"),
    .suffixes = "map",
    .run = import,
};

static bool load(const MusterHost *host)
{
    api = host->authoring;
    return api->add_importer(host, &importer);
}

MUSTER_PLUGIN("gridmap", MUSTER_TEXT("Moving AI maps"), load)
