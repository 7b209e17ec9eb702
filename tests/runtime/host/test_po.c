/* Compares the reader of .po files with msgfmt. */
#include "host/own_texts.h"
#include "host/po.h"

#include <glib/gstdio.h>
#include <libintl.h>
#include <stdbool.h>
#include <string.h>

#define HEADER "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n"

enum {
    RANDOM_FILES = 150
};

/* Returns the compiled file, or NULL if msgfmt refuses the text. */
static GMappedFile *run_msgfmt(const char *text)
{
    const char *root = g_get_user_data_dir();
    g_autofree char *folder = g_build_filename(root, "xx", "LC_MESSAGES", NULL);
    const char *compile[] = {"msgfmt", "-o", "muster.mo", "in.po", NULL};
    g_autofree char *input = g_build_filename(folder, "in.po", NULL);
    int status = -1;

    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_remove(input);
    g_assert_true(g_file_set_contents_full(input, text, -1, 0, 0600, NULL));
    g_assert_true(g_spawn_sync(folder, (char **)compile, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
                               NULL, &status, NULL));
    bindtextdomain(GETTEXT_PACKAGE, root);
    return status == 0 ? own_texts_open("xx") : NULL;
}

static PoFile read_text(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    return po_read(bytes);
}

/* The third word of a .mo file is its count of entries. Returns whether msgfmt takes the text. */
static bool compare(const char *entries)
{
    g_autofree char *text = g_strconcat(HEADER, entries, NULL);
    g_autoptr(GMappedFile) compiled = run_msgfmt(text);
    g_auto(PoFile) read = read_text(text);
    GHashTableIter each;
    void *original = NULL;
    void *translation = NULL;
    uint32_t count = 0;

    if ((compiled == NULL) != (read.fault != NULL))
        g_error("msgfmt %s this, and we say “%s”:\n%s", compiled ? "takes" : "refuses",
                read.fault ? read.fault : "", entries);
    if (!compiled)
        return false;

    memcpy(&count, g_mapped_file_get_contents(compiled) + 2 * sizeof count, sizeof count);
    if (count != g_hash_table_size(read.texts))
        g_error("msgfmt finds %u entries, and we %u:\n%s", count, g_hash_table_size(read.texts),
                entries);
    g_hash_table_iter_init(&each, read.texts);
    while (g_hash_table_iter_next(&each, &original, &translation))
        g_assert_cmpstr(translation, ==, own_texts_find(compiled, original));
    return true;
}

/* In these ' stands for ", and @ for the entry's number. */
static const char *const SOUND[] = {
    "msgid 'a@'\nmsgstr 'b'\n",
    "msgid 'a@'\r\nmsgstr ''\r\n'b' 'c'\r\n\r\n  'd'\r\n",
    "msgid 'a@'\nmsgstr ''\n",
    "msgctxt 'menu'\nmsgid 'a@'\nmsgstr 'b'\nmsgctxt ''\nmsgid 'a@'\nmsgstr 'c'\n",
    "msgctxt ''\n'long'\nmsgid 'a@'\nmsgstr 'b'\nmsgid 'a@'\nmsgstr 'c'\n",
    "msgid 'a@'\nmsgid_plural 'as'\nmsgstr[0] 'b'\nmsgstr [ 1 ] ''\n'c'\n",
    "msgid 'a@'\nmsgid_plural 'as'\nmsgstr[0] ''\nmsgstr[1] 'c'\n",
    "msgid'a@'msgstr'b' # fuzzy\n",
    "msgid\n'a@'\nmsgstr\n\t'b'\n",
    "msgid 'a@\\t\\'\\\\'\nmsgstr '\\a\\b\\f\\r\\v\\n\\101\\1018\\x41 \\303\\261 #'\n",
    "msgid 'a@'\nmsgstr 'b\\\nc\\0d' 'e'\n",
    "msgid 'añ@'\nmsgstr '日本'\n",
    "#~ msgid 'a@'\n#~ msgstr ''\n#~ 'b'\n",
    "#, fuzzy\n#~| msgid 'z'\n#~ msgctxt 'c'\n#~ msgid 'a@'\n#~ msgstr 'b'\n",
    "#, fuzzy\n#| msgid 'z'\nmsgid 'a@'\nmsgstr 'b'\n",
    "#, fuzzy\n",
    "#, fuzzy\r\n\r\n",
    "#,no-wrap,fuzzy\n",
    "#! fuzzy\n",
    "#, no-wrap\n",
    "#, not-fuzzy\n",
    "# fuzzy\n#: fuzzy.c:1\n#. msgid 'z'\n#\n",
    "\n\f\n",
};

static const char *const FAULTY[] = {
    "msgid 'a@'\n",
    "msgstr 'b'\n",
    "msgid 'a@\nmsgstr 'b'\n",
    "msgid 'a@'\nmsgstr 'b 'c''\n",
    "msgid 'a@'\nmsgstr 'C:\\games'\n",
    "msgid 'a@'\nmsgstr '\\xg'\n",
    "msgid 'a@'\nmsgstr\n",
    "msgid 'a@'\n# note\nmsgstr 'b'\n",
    "msgid 'a@'\nmsgstr[0] 'b'\n",
    "msgid 'a@'\nmsgid_plural 'as'\nmsgstr 'b'\n",
    "msgid 'a@'\nmsgid_plural 'as'\nmsgstr[1] 'b'\n",
    "msgid 'a@'\n#~ msgstr 'b'\n",
    "msgid 'a@'\nmsgstr 'b'\nmsgid 'a@'\nmsgstr 'c'\n",
    "msgid 'a@'\nmsgstr '\xf1'\n",
    "msgctxt 'c'\nmsgstr 'b'\n",
    "<<<<<<< HEAD\n",
};

static void append_piece(GString *text, const char *piece, int number)
{
    for (const char *at = piece; *at; at++) {
        if (*at == '@')
            g_string_append_printf(text, "%d", number);
        else
            g_string_append_c(text, *at == '\'' ? '"' : *at);
    }
}

static void test_sound_files(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(15);

    for (int file = 0; file < RANDOM_FILES; file++) {
        g_autoptr(GString) text = g_string_new(NULL);

        for (int number = 0; number < 8; number++)
            append_piece(text, SOUND[g_rand_int_range(random, 0, G_N_ELEMENTS(SOUND))], number);
        if (!compare(text->str))
            g_error("Both refuse this:\n%s", text->str);
    }
}

static void test_mistakes(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTY); i++) {
        g_autoptr(GString) text = g_string_new(NULL);

        append_piece(text, "msgid 'first'\nmsgstr 'one'\n# then\n", 0);
        append_piece(text, FAULTY[i], 0);
        append_piece(text, "\nmsgid 'last'\nmsgstr 'two'\n", 0);
        g_assert_false(compare(text->str));

        g_auto(PoFile) read = read_text(text->str);

        g_assert_cmpuint(read.fault_line, >=, 4);
        g_assert_cmpstr(g_hash_table_lookup(read.texts, "first"), ==, "one");
        g_assert_cmpstr(g_hash_table_lookup(read.texts, "last"), ==, "two");
    }
}

/* In Shift JIS, the second byte of 表 is a backslash. */
static void test_encodings(void)
{
    g_auto(PoFile) latin = read_text(
        "#, fuzzy\nmsgid \"\"\nmsgstr \"Language-Team: Espa\xf1ol\\n\"\n"
        "\"Content-Type: text/plain; charset=ISO-8859-1\\n\"\nmsgid \"Year\"\nmsgstr \"A\xf1o\"\n");
    g_auto(PoFile) japanese =
        read_text("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=CP932\\n\"\n"
                  "msgid \"Table\"\nmsgstr \"\x95\x5c\"\n");
    g_autofree char *team = po_dup_header(&latin, "Language-Team");

    g_assert_null(latin.fault);
    g_assert_cmpstr(team, ==, "Español");
    g_assert_cmpstr(g_hash_table_lookup(latin.texts, "Year"), ==, "Año");
    g_assert_cmpstr(g_hash_table_lookup(japanese.texts, "Table"), ==, "表");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/po/files-read-as-msgfmt-reads-them", test_sound_files);
    g_test_add_func("/po/what-msgfmt-refuses-is-reported-and-spoils-one-entry", test_mistakes);
    g_test_add_func("/po/the-header-names-the-encoding", test_encodings);
    return g_test_run();
}
