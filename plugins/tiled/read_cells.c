/* Decodes a layer's tile ids. Nothing is inflated beyond the layer's size, whatever the data says.
 */
#include "tiled.h"

#include <gio/gio.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef enum Outcome {
    OUTCOME_EXACT,
    OUTCOME_TOO_FEW,
    OUTCOME_TOO_MANY,
    OUTCOME_DAMAGED,
    OUTCOME_UNKNOWN_FORMAT,
} Outcome;

static Outcome compare_sizes(size_t found, size_t wanted)
{
    if (found == wanted)
        return OUTCOME_EXACT;
    return found < wanted ? OUTCOME_TOO_FEW : OUTCOME_TOO_MANY;
}

static const char *skip_space(const char *text)
{
    while (g_ascii_isspace(*text))
        text++;
    return text;
}

static Outcome read_csv(const char *text, uint32_t *gids, size_t count)
{
    size_t found = 0;

    for (text = skip_space(text); *text != '\0'; text = skip_space(text)) {
        uint64_t gid = 0;

        if (!g_ascii_isdigit(*text))
            return OUTCOME_DAMAGED;
        for (; g_ascii_isdigit(*text) && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (uint64_t)(*text - '0');
        if (gid > UINT32_MAX)
            return OUTCOME_DAMAGED;
        if (found == count)
            return OUTCOME_TOO_MANY;

        /* A script may write a whole number as 7.0. */
        if (g_str_has_prefix(text, ".0"))
            text += 1 + strspn(text + 1, "0");
        if (*text != ',' && *text != '\0' && !g_ascii_isspace(*text))
            return OUTCOME_DAMAGED;

        gids[found++] = (uint32_t)gid;
        text = skip_space(text);
        text += *text == ',';
    }
    return compare_sizes(found, count);
}

static Outcome inflate_zlib(GZlibCompressorFormat format, const uint8_t *in, size_t in_size,
                            uint8_t *out, size_t size)
{
    g_autoptr(GZlibDecompressor) inflater = g_zlib_decompressor_new(format);
    GConverterResult result = G_CONVERTER_CONVERTED;
    size_t found = 0;

    while (result == G_CONVERTER_CONVERTED && found <= size) {
        uint8_t surplus;
        gsize read = 0;
        gsize written = 0;

        result = g_converter_convert(G_CONVERTER(inflater), in, in_size,
                                     found < size ? out + found : &surplus, MAX(size - found, 1),
                                     G_CONVERTER_INPUT_AT_END, &read, &written, NULL);
        in += read;
        in_size -= read;
        found += written;
    }
    return result == G_CONVERTER_ERROR ? OUTCOME_DAMAGED : compare_sizes(found, size);
}

static Outcome inflate_zstd(const uint8_t *in, size_t in_size, uint8_t *out, size_t size)
{
    size_t found = ZSTD_decompress(out, size, in, in_size);

    if (!ZSTD_isError(found))
        return compare_sizes(found, size);
    return ZSTD_getErrorCode(found) == ZSTD_error_dstSize_tooSmall ? OUTCOME_TOO_MANY
                                                                   : OUTCOME_DAMAGED;
}

static Outcome unpack(const char *compression, const uint8_t *in, size_t in_size, uint8_t *out,
                      size_t size)
{
    if (g_str_equal(compression, "zlib"))
        return inflate_zlib(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, in, in_size, out, size);
    if (g_str_equal(compression, "gzip"))
        return inflate_zlib(G_ZLIB_COMPRESSOR_FORMAT_GZIP, in, in_size, out, size);
    if (g_str_equal(compression, "zstd"))
        return inflate_zstd(in, in_size, out, size);
    if (compression[0] != '\0')
        return OUTCOME_UNKNOWN_FORMAT;

    memcpy(out, in, MIN(in_size, size));
    return compare_sizes(in_size, size);
}

static Outcome read_base64(const char *text, const char *compression, uint32_t *gids, size_t count)
{
    gsize size;
    g_autofree uint8_t *bytes = g_base64_decode(text, &size);
    Outcome outcome = unpack(compression, bytes, size, (uint8_t *)gids, count * sizeof *gids);

    for (size_t i = 0; i < count && outcome == OUTCOME_EXACT; i++)
        gids[i] = GUINT32_FROM_LE(gids[i]);
    return outcome;
}

bool read_cells(MusterJob *job, const MusterValue *layer, const MusterValue *block, uint32_t *gids,
                size_t count)
{
    const char *name = text_of(layer, "name", "");
    const char *encoding = text_of(layer, "encoding", "csv");
    const char *compression = text_of(layer, "compression", "");
    const char *text = text_of(block, "data", NULL);
    Outcome outcome = OUTCOME_UNKNOWN_FORMAT;

    if (text == NULL)
        outcome = OUTCOME_DAMAGED;
    else if (g_str_equal(encoding, "csv") || encoding[0] == '\0')
        outcome = read_csv(text, gids, count);
    else if (g_str_equal(encoding, "base64"))
        outcome = read_base64(text, compression, gids, count);

    switch (outcome) {
    case OUTCOME_EXACT:
        return true;
    case OUTCOME_TOO_FEW:
        return api->fail(job, NULL,
                         MUSTER_TEXT("Layer “%s” has data for fewer than its %zu cells."), name,
                         count);
    case OUTCOME_TOO_MANY:
        return api->fail(job, NULL, MUSTER_TEXT("Layer “%s” has data for more than its %zu cells."),
                         name, count);
    case OUTCOME_DAMAGED:
        return api->fail(job, NULL, MUSTER_TEXT("The tile data of layer “%s” is damaged."), name);
    default:
        return api->fail(job, NULL,
                         MUSTER_TEXT("Layer “%s” has an unknown encoding or compression: %s %s."),
                         name, encoding, compression);
    }
}
