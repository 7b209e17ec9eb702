#include "host/own_texts.h"

#include <libintl.h>
#include <stdint.h>
#include <string.h>

#define MO_MAGIC 0x950412deu

/* Places in the file, in bytes. Each of its two tables has a length and a place for each text, in
 * the order of the originals. */
enum {
    AT_MAGIC = 0,
    AT_COUNT = 8,
    AT_ORIGINALS = 12,
    AT_TRANSLATIONS = 16,
    ROW_SIZE = 8
};

/* The 32-bit number at that byte of the file, or zero beyond its end. */
static size_t read_number(GMappedFile *file, size_t place)
{
    uint32_t number = 0;

    if (place + sizeof number <= g_mapped_file_get_length(file))
        memcpy(&number, g_mapped_file_get_contents(file) + place, sizeof number);
    return number;
}

static const char *read_text(GMappedFile *file, size_t table, size_t index)
{
    size_t row = read_number(file, table) + index * ROW_SIZE;
    size_t start = read_number(file, row + sizeof(uint32_t));
    size_t end = start + read_number(file, row);
    const char *contents = g_mapped_file_get_contents(file);

    return end < g_mapped_file_get_length(file) && !contents[end] ? contents + start : "";
}

GMappedFile *own_texts_open(const char *language)
{
    g_autofree char *path = g_build_filename(bindtextdomain(GETTEXT_PACKAGE, NULL), language,
                                             "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    return file && read_number(file, AT_MAGIC) == MO_MAGIC ? g_steal_pointer(&file) : NULL;
}

const char *own_texts_find(GMappedFile *file, const char *text)
{
    size_t low = 0;
    size_t high = read_number(file, AT_COUNT);

    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = strcmp(text, read_text(file, AT_ORIGINALS, middle));

        if (order == 0)
            return read_text(file, AT_TRANSLATIONS, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
