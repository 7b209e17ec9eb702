#include "host/po.h"

#include "document/strict.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define CONTEXT_END '\4'
#define FLAG_SEPARATORS ", \t\r\f\v"

enum {
    END = -1,
    MOST_OCTAL_DIGITS = 3
};

typedef enum Token {
    TOKEN_END,
    TOKEN_COMMENT,
    TOKEN_DOMAIN,
    TOKEN_CONTEXT,
    TOKEN_ORIGINAL,
    TOKEN_PLURAL,
    TOKEN_TRANSLATION,
    TOKEN_FORM, /* the [N] of msgstr[N] */
    TOKEN_STRING,
    TOKEN_MISTAKE,
} Token;

typedef struct Reader {
    PoFile *file;
    GHashTable *seen; /* the keys of all entries so far */
    const char *at;
    const char *end;
    uint32_t line;
    bool is_line_obsolete;

    /* The token that comes next. */
    Token token;
    GString *text;
    uint32_t token_line;
    bool is_obsolete;
} Reader;

typedef struct Entry {
    GString *key;
    GString *translation;
    uint32_t line;
    bool has_context;
    bool is_obsolete;
} Entry;

static bool fail(Reader *reader, uint32_t line, const char *message)
{
    if (!reader->file->fault) {
        reader->file->fault = g_strdup(message);
        reader->file->fault_line = line;
    }
    return false;
}

/* A backslash at the end of a line joins the next one to it, anywhere. */
static int peek(Reader *reader)
{
    while (reader->end - reader->at >= 2 && reader->at[0] == '\\' && reader->at[1] == '\n') {
        reader->at += 2;
        reader->line++;
    }
    return reader->at < reader->end ? (unsigned char)*reader->at : END;
}

static int take(Reader *reader)
{
    int letter = peek(reader);

    reader->at += letter != END;
    if (letter == '\n') {
        reader->line++;
        reader->is_line_obsolete = false;
    }
    return letter;
}

static bool take_if(Reader *reader, int letter)
{
    return peek(reader) == letter && take(reader);
}

static bool is_at_line_end(Reader *reader)
{
    return peek(reader) == '\n' || peek(reader) == END;
}

static void skip_space(Reader *reader)
{
    while (g_ascii_isspace(peek(reader)) || peek(reader) == '\v')
        take(reader);
}

/* Returns the byte that what follows a backslash stands for, or END. */
static int take_escape(Reader *reader)
{
    static const char letters[] = "ntbrfva\\\"";
    static const char meanings[] = "\n\t\b\r\f\v\a\\\"";
    const char *letter = peek(reader) > 0 ? strchr(letters, peek(reader)) : NULL;
    int base = take_if(reader, 'x') ? 16 : 8;
    int value = 0;
    int count = 0;

    if (letter) {
        take(reader);
        return meanings[letter - letters];
    }
    for (; base == 16 || count < MOST_OCTAL_DIGITS; count++) {
        int digit = g_ascii_xdigit_value((char)peek(reader));

        if (digit < 0 || digit >= base)
            break;
        value = (value * base + digit) & UINT8_MAX;
        take(reader);
    }
    return count > 0 ? value : END;
}

/* A zero byte ends the string's text. */
static Token take_string(Reader *reader)
{
    bool is_sound = true;

    while (!take_if(reader, '"')) {
        if (is_at_line_end(reader)) {
            fail(reader, reader->token_line, _("This text has no closing quote."));
            return TOKEN_MISTAKE;
        }

        int letter = take_if(reader, '\\') ? take_escape(reader) : take(reader);

        if (letter == END)
            is_sound = fail(reader, reader->line,
                            _("A backslash here stands for nothing. Write two to show one."));
        g_string_append_c(reader->text, (char)letter);
    }
    g_string_truncate(reader->text, strlen(reader->text->str));
    return is_sound ? TOKEN_STRING : TOKEN_MISTAKE;
}

static Token take_form(Reader *reader)
{
    skip_space(reader);
    while (g_ascii_isdigit(peek(reader)))
        g_string_append_c(reader->text, (char)take(reader));
    skip_space(reader);
    return reader->text->len > 0 && take_if(reader, ']') ? TOKEN_FORM : TOKEN_MISTAKE;
}

static Token take_keyword(Reader *reader, int first)
{
    static const char *const keywords[] = {
        [TOKEN_DOMAIN] = "domain",       [TOKEN_CONTEXT] = "msgctxt",    [TOKEN_ORIGINAL] = "msgid",
        [TOKEN_PLURAL] = "msgid_plural", [TOKEN_TRANSLATION] = "msgstr",
    };

    g_string_append_c(reader->text, (char)first);
    while (g_ascii_isalnum(peek(reader)) || peek(reader) == '_')
        g_string_append_c(reader->text, (char)take(reader));
    for (Token token = TOKEN_DOMAIN; token <= TOKEN_TRANSLATION; token++) {
        if (g_str_equal(reader->text->str, keywords[token]))
            return token;
    }
    return TOKEN_MISTAKE;
}

static Token take_comment(Reader *reader)
{
    while (!is_at_line_end(reader))
        g_string_append_c(reader->text, (char)take(reader));
    return TOKEN_COMMENT;
}

/* After #~ the rest of the line is read as usual, but for #~| which is a comment like #|. */
static Token take_token(Reader *reader)
{
    for (;;) {
        skip_space(reader);
        reader->token_line = reader->line;
        reader->is_obsolete = reader->is_line_obsolete;

        int first = take(reader);

        if (first == END)
            return TOKEN_END;
        if (first == '"')
            return take_string(reader);
        if (first == '[')
            return take_form(reader);
        if (first != '#')
            return take_keyword(reader, first);
        if (!take_if(reader, '~') || peek(reader) == '|')
            return take_comment(reader);
        reader->is_line_obsolete = true;
    }
}

static void advance(Reader *reader)
{
    g_string_truncate(reader->text, 0);
    reader->token = take_token(reader);
    if (reader->token == TOKEN_MISTAKE)
        fail(reader, reader->token_line,
             _("This line is not a comment, nor a text within one pair of quotes."));
}

static bool accept(Reader *reader, const Entry *entry, Token token)
{
    if (reader->token != token || reader->is_obsolete != entry->is_obsolete)
        return false;
    advance(reader);
    return true;
}

/* Adds one or more strings to `text`, which may be NULL. */
static bool read_strings(Reader *reader, const Entry *entry, GString *text)
{
    if (reader->token != TOKEN_STRING)
        return fail(reader, reader->token_line, _("A text in quotes is missing before this."));

    while (reader->token == TOKEN_STRING) {
        if (text)
            g_string_append(text, reader->text->str);
        if (!accept(reader, entry, TOKEN_STRING))
            return fail(reader, reader->token_line, _("Only a part of this entry has #~."));
    }
    return true;
}

static bool read_forms(Reader *reader, const Entry *entry)
{
    uint64_t count = 0;

    while (accept(reader, entry, TOKEN_TRANSLATION)) {
        bool is_next = g_ascii_strtoull(reader->text->str, NULL, 10) == count;

        if (!is_next || !accept(reader, entry, TOKEN_FORM)) {
            count = 0;
            break;
        }
        if (!read_strings(reader, entry, count++ == 0 ? entry->translation : NULL))
            return false;
    }
    return count > 0 ||
           fail(reader, entry->line, _("After msgid_plural come msgstr[0], msgstr[1] and so on."));
}

static bool read_parts(Reader *reader, Entry *entry)
{
    entry->has_context = accept(reader, entry, TOKEN_CONTEXT);
    if (entry->has_context) {
        if (!read_strings(reader, entry, entry->key))
            return false;
        g_string_append_c(entry->key, CONTEXT_END);
    }

    if (!accept(reader, entry, TOKEN_ORIGINAL))
        return fail(reader, reader->token_line, _("A msgid is missing before this."));
    if (!read_strings(reader, entry, entry->key))
        return false;
    if (accept(reader, entry, TOKEN_PLURAL))
        return read_strings(reader, entry, NULL) && read_forms(reader, entry);
    if (!accept(reader, entry, TOKEN_TRANSLATION))
        return fail(reader, entry->line, _("This msgid has no msgstr after it."));
    if (reader->token == TOKEN_FORM)
        return fail(reader, reader->token_line, _("A msgid_plural is missing before this."));
    return read_strings(reader, entry, entry->translation);
}

static bool is_text(Reader *reader, const GString *text, uint32_t line)
{
    const char *bad = NULL;

    if (g_utf8_validate(text->str, -1, &bad))
        return true;

    g_autofree char *message = g_strdup_printf(
        _("The byte 0x%02X is not UTF-8 text. Save it as UTF-8."), (unsigned char)*bad);

    return fail(reader, line, message);
}

/* The header counts even if it is fuzzy, and is kept whatever its encoding, since it names that. */
static void keep_entry(Reader *reader, const Entry *entry, bool is_fuzzy)
{
    bool is_header = entry->key->len == 0;
    bool is_sound = is_text(reader, entry->key, entry->line) &&
                    is_text(reader, entry->translation, entry->line);

    if (!g_hash_table_add(reader->seen, g_strdup(entry->key->str)))
        fail(reader, entry->line, _("An earlier entry has the same msgid."));
    if (entry->is_obsolete || g_hash_table_contains(reader->file->texts, entry->key->str))
        return;

    if (is_sound && !is_header && !entry->has_context)
        g_ptr_array_add(reader->file->originals, g_strdup(entry->key->str));
    if (entry->translation->len > 0 && (is_header || (is_sound && !is_fuzzy)))
        g_hash_table_insert(reader->file->texts, g_strdup(entry->key->str),
                            g_utf8_make_valid(entry->translation->str, -1));
}

static bool is_between_entries(Token token)
{
    return token <= TOKEN_ORIGINAL;
}

/* A mistake right after an entry, such as a quote within its text, may be a part of it. */
static void read_entry(Reader *reader, bool is_fuzzy)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GString) translation = g_string_new(NULL);
    Entry entry = {key, translation, reader->token_line, .is_obsolete = reader->is_obsolete};

    if (read_parts(reader, &entry) && reader->token != TOKEN_MISTAKE)
        keep_entry(reader, &entry, is_fuzzy);
    else
        while (!is_between_entries(reader->token))
            advance(reader);
}

static bool lists_fuzzy(const char *flags)
{
    g_auto(GStrv) each = g_strsplit_set(flags, FLAG_SEPARATORS, -1);

    return g_strv_contains((const char *const *)each, "fuzzy");
}

static PoFile read_text(const char *text, size_t size)
{
    PoFile file = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) token_text = g_string_new(NULL);
    Reader reader = {&file,       seen,      text + strict_measure_bom(text, size),
                     text + size, .line = 1, .text = token_text};
    bool is_fuzzy = false;

    for (advance(&reader); reader.token != TOKEN_END;) {
        if (reader.token == TOKEN_COMMENT) {
            if (*token_text->str == ',' || *token_text->str == '!')
                is_fuzzy = lists_fuzzy(token_text->str + 1);
            advance(&reader);
            continue;
        }

        if (reader.token == TOKEN_DOMAIN) {
            advance(&reader);
            read_strings(&reader, &(Entry){0}, NULL);
        } else {
            read_entry(&reader, is_fuzzy);
        }
        is_fuzzy = false;
    }
    return file;
}

/* NULL for UTF-8, and for the placeholder of a template. */
static char *dup_foreign_encoding(const PoFile *file)
{
    g_autofree char *type = po_dup_header(file, "Content-Type");
    const char *name = type ? strstr(type, "charset=") : NULL;

    if (!name)
        return NULL;

    name += strlen("charset=");
    if (g_ascii_strcasecmp(name, "UTF-8") == 0 || g_str_equal(name, "CHARSET"))
        return NULL;
    return g_strndup(name, strcspn(name, " \t"));
}

/* The whole file is converted, since in some encodings half a character can be a backslash. What is
 * not in the encoding that it names is read as UTF-8. */
PoFile po_read(GBytes *bytes)
{
    size_t size = g_bytes_get_size(bytes);
    const char *text = size > 0 ? g_bytes_get_data(bytes, NULL) : "";
    PoFile file = read_text(text, size);
    g_autofree char *encoding = dup_foreign_encoding(&file);
    g_autofree char *converted =
        encoding ? g_convert(text, (gssize)size, "UTF-8", encoding, NULL, &size, NULL) : NULL;

    if (!converted)
        return file;

    po_clear(&file);
    return read_text(converted, size);
}

void po_clear(PoFile *file)
{
    g_clear_pointer(&file->texts, g_hash_table_unref);
    g_clear_pointer(&file->originals, g_ptr_array_unref);
    g_clear_pointer(&file->fault, g_free);
}

char *po_dup_header(const PoFile *file, const char *name)
{
    const char *header = g_hash_table_lookup(file->texts, "");
    g_auto(GStrv) lines = g_strsplit(header ? header : "", "\n", -1);

    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, name) && (*line)[strlen(name)] == ':')
            return g_strstrip(g_strdup(*line + strlen(name) + 1));
    }
    return NULL;
}
