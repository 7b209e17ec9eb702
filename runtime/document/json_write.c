#include "document/json_write.h"

#include "document/setting.h"
#include "document/value.h"

#include <muster/tools/tiles.h>

enum {
    LINE_WIDTH = 100,
    INDENT = 2
};

typedef struct Writer {
    GString *out;
    const MusterCatalog *catalog;
} Writer;

typedef struct Entry {
    const char *key;              /* NULL in a list */
    const MusterSetting *setting; /* NULL where the layout must not depend on a descriptor */
    const MusterValue *value;
    bool is_of_a_kind; /* it is within a variant, such as a brain or a step */
} Entry;

const char *muster_format_number(char buffer[G_ASCII_DTOSTR_BUF_SIZE], double number)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};

    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(buffer, G_ASCII_DTOSTR_BUF_SIZE, formats[i], number);
        if (g_ascii_strtod(buffer, NULL) == number)
            break;
    }
    return buffer;
}

static void write_string(GString *out, const char *text)
{
    static const char special[] = "\"\\\n\r\t";
    static const char escapes[] = "\"\\nrt";

    g_string_append_c(out, '"');
    for (; *text != '\0'; text++) {
        const char *found = strchr(special, *text);

        if (found != NULL)
            g_string_append_printf(out, "\\%c", escapes[found - special]);
        else if ((unsigned char)*text < ' ')
            g_string_append_printf(out, "\\u%04x", (unsigned)*text);
        else
            g_string_append_c(out, *text);
    }
    g_string_append_c(out, '"');
}

static void write_key(GString *out, const char *key)
{
    if (key == NULL)
        return;

    write_string(out, key);
    g_string_append(out, ": ");
}

static void write_scalar(GString *out, const MusterValue *value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    switch (muster_value_get_type(value)) {
    case MUSTER_VALUE_BOOL:
        g_string_append(out, value->truth ? "true" : "false");
        break;
    case MUSTER_VALUE_NUMBER:
        g_string_append(out, muster_format_number(number, value->number));
        break;
    case MUSTER_VALUE_STRING:
        write_string(out, value->text);
        break;
    default:
        g_string_append(out, "null");
    }
}

static void start_line(GString *out, size_t depth)
{
    g_string_append_c(out, '\n');
    for (size_t i = 0; i < depth * INDENT; i++)
        g_string_append_c(out, ' ');
}

static void write_row(GString *out, const MusterTiles *tiles, uint32_t y)
{
    g_string_append_c(out, '"');
    muster_tiles_append_row(tiles, y, out);
    g_string_append_c(out, '"');
}

/* Within a plugin's kind of brain or step, a step or a tree's node is known by its key alone. It is
 * written with what it is first, and with its children last. */
static int rank_key(const char *key)
{
    static const char *const leading[] = {"use", "node", "name", "when", "target"};

    for (int i = 0; i < (int)G_N_ELEMENTS(leading); i++) {
        if (g_str_equal(key, leading[i]))
            return i;
    }
    return (int)G_N_ELEMENTS(leading) + g_str_has_prefix(key, "child");
}

static int compare_entries(const void *a, const void *b)
{
    const char *first = ((const Entry *)a)->key;
    const char *second = ((const Entry *)b)->key;
    int order = rank_key(first) - rank_key(second);

    return order != 0 ? order : strcmp(first, second);
}

static bool is_step_or_node(const MusterValue *value)
{
    return muster_value_get_string(muster_value_get_member(value, "use"), NULL) != NULL ||
           muster_value_get_string(muster_value_get_member(value, "node"), NULL) != NULL;
}

/* By name, a step's `else` would come before its `then`. */
static void put_else_last(GArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        Entry entry = g_array_index(entries, Entry, i);

        if (g_strcmp0(entry.key, "else") == 0 && entry.value->type == MUSTER_VALUE_LIST) {
            g_array_append_val(g_array_remove_index(entries, i), entry);
            return;
        }
    }
}

/* Members that the runtime describes come first, in its order. The rest follow by name, so that a
 * document has the same bytes whether or not its plugins are loaded. */
static GArray *list_entries(const Writer *writer, const Entry *parent)
{
    const MusterValue *value = parent->value;
    const MusterSetting *setting = parent->setting;
    GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(Entry), (guint)value->count);
    bool is_of_a_kind =
        parent->is_of_a_kind || (setting != NULL && setting->type == MUSTER_SETTING_VARIANT);
    g_autofree bool *is_listed = g_new0(bool, value->count);

    if (setting != NULL && setting_has_fields(setting) && value->type == MUSTER_VALUE_MAP) {
        g_autoptr(GPtrArray) fields = setting_list_own_fields(writer->catalog, setting, value);

        for (guint i = 0; i < fields->len; i++) {
            const MusterSetting *field = fields->pdata[i];
            size_t index;

            if (!value_find(value, field->name, &index) || is_listed[index])
                continue;

            Entry entry = {field->name, field, value->items[index], is_of_a_kind};

            is_listed[index] = true;
            g_array_append_val(entries, entry);
        }
    }

    for (size_t i = 0; i < value->count; i++) {
        Entry entry = {muster_value_get_key(value, i), setting != NULL ? setting->element : NULL,
                       value->items[i], is_of_a_kind};

        if (!is_listed[i])
            g_array_append_val(entries, entry);
    }
    if (parent->is_of_a_kind && setting == NULL && is_step_or_node(value))
        g_array_sort(entries, compare_entries);
    if (is_of_a_kind)
        put_else_last(entries);
    return entries;
}

/* Rows, and the entries of a map such as a map's entities, get a line each, so that changes to
 * different ones merge. */
static bool needs_lines(const Entry *entry)
{
    const MusterTiles *tiles = muster_value_get_tiles(entry->value);
    const MusterSetting *element = entry->setting != NULL ? entry->setting->element : NULL;

    if (tiles != NULL)
        return muster_tiles_get_height(tiles) > 0;
    return muster_value_get_count(entry->value) > 0 && element != NULL &&
           (element->flags & MUSTER_SETTING_ONE_LINE) != 0;
}

/* Gives up once the text is longer than `limit`, unless that is SIZE_MAX. */
static bool write_on_one_line(const Writer *writer, const Entry *entry, size_t limit)
{
    GString *out = writer->out;
    const MusterTiles *tiles = muster_value_get_tiles(entry->value);

    if (limit != SIZE_MAX &&
        (needs_lines(entry) || out->len + muster_value_get_count(entry->value) > limit))
        return false;

    if (tiles != NULL) {
        g_string_append_c(out, '[');
        for (uint32_t y = 0; y < muster_tiles_get_height(tiles); y++) {
            g_string_append(out, y > 0 ? ", " : "");
            write_row(out, tiles, y);
        }
        g_string_append_c(out, ']');
    } else if (value_is_container(entry->value)) {
        g_autoptr(GArray) entries = list_entries(writer, entry);
        bool is_map = entry->value->type == MUSTER_VALUE_MAP;

        g_string_append_c(out, is_map ? '{' : '[');
        for (guint i = 0; i < entries->len; i++) {
            const Entry *member = &g_array_index(entries, Entry, i);

            g_string_append(out, i > 0 ? ", " : "");
            write_key(out, member->key);
            if (!write_on_one_line(writer, member, limit))
                return false;
        }
        g_string_append_c(out, is_map ? '}' : ']');
    } else {
        write_scalar(out, entry->value);
    }
    return out->len <= limit;
}

static void write_rows(GString *out, const MusterTiles *tiles, size_t depth)
{
    g_string_append_c(out, '[');
    for (uint32_t y = 0; y < muster_tiles_get_height(tiles); y++) {
        g_string_append(out, y > 0 ? "," : "");
        start_line(out, depth + 1);
        write_row(out, tiles, y);
    }
    start_line(out, depth);
    g_string_append_c(out, ']');
}

static void write_entry(const Writer *writer, const Entry *entry, size_t depth);

static void write_lines(const Writer *writer, const GArray *entries, bool is_map, size_t depth)
{
    g_string_append_c(writer->out, is_map ? '{' : '[');
    for (guint i = 0; i < entries->len; i++) {
        g_string_append(writer->out, i > 0 ? "," : "");
        start_line(writer->out, depth + 1);
        write_entry(writer, &g_array_index(entries, Entry, i), depth + 1);
    }
    start_line(writer->out, depth);
    g_string_append_c(writer->out, is_map ? '}' : ']');
}

static void write_entry(const Writer *writer, const Entry *entry, size_t depth)
{
    GString *out = writer->out;
    const MusterTiles *tiles = muster_value_get_tiles(entry->value);
    size_t limit = out->len - depth * INDENT + LINE_WIDTH - strlen(",");

    write_key(out, entry->key);
    if (tiles != NULL && needs_lines(entry)) {
        write_rows(out, tiles, depth);
        return;
    }

    size_t start = out->len;

    if (muster_value_get_count(entry->value) == 0 ||
        (entry->setting != NULL && (entry->setting->flags & MUSTER_SETTING_ONE_LINE) != 0))
        limit = SIZE_MAX;
    if (write_on_one_line(writer, entry, limit))
        return;

    g_autoptr(GArray) entries = list_entries(writer, entry);

    g_string_truncate(out, start);
    write_lines(writer, entries, entry->value->type == MUSTER_VALUE_MAP, depth);
}

void json_write_document(GString *out, const MusterCatalog *catalog, const MusterSetting *setting,
                         const MusterValue *document, const char *schema)
{
    Writer writer = {out, catalog};
    g_autoptr(MusterValue) address = muster_value_new_string(schema);
    g_autoptr(GArray) entries = list_entries(&writer, &(Entry){NULL, setting, document});
    Entry first = {"$schema", NULL, address};

    g_array_prepend_val(entries, first);
    write_lines(&writer, entries, true, 0);
    g_string_append_c(out, '\n');
}

char *muster_value_to_json(const MusterValue *value)
{
    Writer writer = {g_string_new(NULL), NULL};

    write_on_one_line(&writer, &(Entry){.value = value}, SIZE_MAX);
    return g_string_free(writer.out, FALSE);
}

char *muster_value_to_pretty_json(const MusterValue *value)
{
    Writer writer = {g_string_new(NULL), NULL};

    write_entry(&writer, &(Entry){.value = value}, 0);
    return g_string_free(writer.out, FALSE);
}
