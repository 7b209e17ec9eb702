#include "host/translation.h"
#include "document/strict.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define FOLDER "po"
#define SUFFIX ".po"
#define NAME_HEADER "Language-Team:"

/* Nothing, a comment, or a string with or without a keyword before it. */
#define LINE_PATTERN                                                                               \
    "^(#.*|(msgctxt|msgid|msgid_plural|msgstr(\\[\\d+\\])?)?\\s*\"([^\"\\\\]++|\\\\.)*+\")?$"

struct Translation {
    char *name;
    GHashTable *texts;
};

/* One entry of the file, while it is read. */
typedef struct Entry {
    GString *original;
    GString *translated;
    GString *continued; /* what a line that is only a string adds to, or NULL */
    bool is_fuzzy;
} Entry;

GStrv translation_list_languages(const MusterSource *source)
{
    g_auto(GStrv) files = muster_source_list_files(source, FOLDER);
    g_autoptr(GStrvBuilder) languages = g_strv_builder_new();

    for (char **file = files; *file; file++) {
        if (g_str_has_suffix(*file, SUFFIX)) {
            (*file)[strlen(*file) - strlen(SUFFIX)] = '\0';
            g_strv_builder_add(languages, *file + strlen(FOLDER "/"));
        }
    }
    return g_strv_builder_end(languages);
}

static void finish_entry(Translation *translation, Entry *entry)
{
    if (entry->translated->len > 0 && !entry->is_fuzzy)
        g_hash_table_insert(translation->texts, g_strdup(entry->original->str),
                            g_utf8_make_valid(entry->translated->str, -1));
    g_string_truncate(entry->original, 0);
    g_string_truncate(entry->translated, 0);
    entry->continued = NULL;
    entry->is_fuzzy = false;
}

static void read_line(Translation *translation, Entry *entry, char *line)
{
    char *opening = strchr(line, '"');
    char *closing = strrchr(line, '"');

    if (*line != '"' && entry->continued && entry->continued == entry->translated)
        finish_entry(translation, entry);

    if (g_str_has_prefix(line, "#,") && strstr(line, "fuzzy"))
        entry->is_fuzzy = true;
    if (g_str_has_prefix(line, "msgid "))
        entry->continued = entry->original;
    else if (g_str_has_prefix(line, "msgstr ") || g_str_has_prefix(line, "msgstr[0] "))
        entry->continued = entry->translated;
    else if (*line != '"')
        entry->continued = NULL;

    if (entry->continued && opening != closing) {
        g_autofree char *quoted = g_strndup(opening + 1, (size_t)(closing - opening - 1));
        g_autofree char *text = g_strcompress(quoted);

        g_string_append(entry->continued, text);
    }
}

static GStrv split_lines(GBytes *bytes)
{
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    return g_strsplit(text ? text + strict_measure_bom(text, strlen(text)) : "", "\n", -1);
}

static void read_file(Translation *translation, GBytes *bytes)
{
    g_auto(GStrv) lines = split_lines(bytes);
    g_autoptr(GString) original = g_string_new(NULL);
    g_autoptr(GString) translated = g_string_new(NULL);
    Entry entry = {original, translated};

    for (char **line = lines; *line; line++)
        read_line(translation, &entry, g_strstrip(*line));
    finish_entry(translation, &entry);
}

static char *dup_fault(const GRegex *pattern, const char *line)
{
    const char *bad = NULL;

    if (!g_utf8_validate(line, -1, &bad))
        return g_strdup_printf(_("The byte 0x%02X is not UTF-8 text. Save it as UTF-8."),
                               (unsigned char)*bad);
    if (!g_regex_match(pattern, line, 0, NULL))
        return g_strdup(_("This line is not a comment, nor a text within one pair of quotes."));
    return NULL;
}

static void check_file(const char *file, GBytes *bytes, MusterDiagnostics *problems)
{
    g_autoptr(GRegex) pattern = g_regex_new(LINE_PATTERN, 0, 0, NULL);
    g_autofree char *name = g_utf8_make_valid(file, -1);
    g_auto(GStrv) lines = split_lines(bytes);

    for (uint32_t i = 0; lines[i]; i++) {
        g_autofree char *fault = dup_fault(pattern, g_strstrip(lines[i]));

        if (fault) {
            muster_diagnostics_add(problems, &(MusterDiagnostic){
                                                 .id = "bad-translation",
                                                 .severity = MUSTER_SEVERITY_WARNING,
                                                 .file = name,
                                                 .line = i + 1,
                                                 .message = fault,
                                             });
            return;
        }
    }
}

void translation_check(const MusterSource *source, MusterDiagnostics *problems)
{
    g_auto(GStrv) files = muster_source_list_files(source, FOLDER);

    for (char **file = files; *file; file++) {
        g_autoptr(GBytes) bytes =
            g_str_has_suffix(*file, SUFFIX) ? muster_source_read_file(source, *file, NULL) : NULL;

        if (bytes)
            check_file(*file, bytes, problems);
    }
}

static char *dup_name(const Translation *translation, const char *language)
{
    const char *headers = g_hash_table_lookup(translation->texts, "");
    const char *name = headers ? strstr(headers, NAME_HEADER) : NULL;

    if (!name)
        return g_strdup(language);

    name += strlen(NAME_HEADER);
    return g_strstrip(g_strndup(name, strcspn(name, "<\n")));
}

Translation *translation_new(const MusterSource *source, const char *language)
{
    const char *const chosen[] = {language, NULL};
    Translation *translation = g_atomic_rc_box_new0(Translation);

    translation->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (const char *const *each = *language ? chosen : g_get_language_names(); *each; each++) {
        g_autofree char *file = g_strconcat(FOLDER "/", *each, SUFFIX, NULL);
        g_autoptr(GBytes) bytes = muster_source_read_file(source, file, NULL);

        if (bytes) {
            read_file(translation, bytes);
            break;
        }
    }
    translation->name = dup_name(translation, language);
    return translation;
}

Translation *translation_ref(Translation *translation)
{
    return g_atomic_rc_box_acquire(translation);
}

static void clear_translation(void *data)
{
    Translation *translation = data;

    g_free(translation->name);
    g_hash_table_unref(translation->texts);
}

void translation_unref(Translation *translation)
{
    g_atomic_rc_box_release_full(translation, clear_translation);
}

/* In both catalogues, the empty text stands for the headers. */
const char *translation_get(const Translation *translation, const char *text)
{
    const char *translated = text && *text ? g_hash_table_lookup(translation->texts, text) : "";

    return translated ? translated : _(text);
}

const char *translation_get_name(const Translation *translation)
{
    return translation->name;
}
