/* Reads any bytes as a package, and then its documents, assets and translations. */
#include "fuzz/fuzz.h"
#include "host/translation.h"

#include <muster/package.h>
#include <sqlite3.h>

#define ANY_ROW " WHERE rowid = 1 + ?1 % (SELECT max(rowid) FROM files)"

/* ?1 and ?2 are random numbers. */
static const char *const changes[] = {
    "DELETE FROM files" ANY_ROW,
    "UPDATE files SET name = '../' || name" ANY_ROW,
    "UPDATE files SET name = 'assets/../../' || ?2" ANY_ROW,
    "UPDATE files SET name = 'maps/' || char(?2 % 256) || '.json'" ANY_ROW,
    "UPDATE files SET name = 'brains/a/' || ?2 || '.json'" ANY_ROW,
    "UPDATE files SET name = substr(name, 1, ?2 % 20)" ANY_ROW,
    "UPDATE files SET name = NULL" ANY_ROW,
    "UPDATE files SET content = ?2" ANY_ROW,
    "UPDATE files SET content = zeroblob(?2 % 9)" ANY_ROW,
    "UPDATE files SET content = substr(content, 1, ?2 % 400)" ANY_ROW,
    "UPDATE files SET content = substr(content, 1, ?2 % 400) || char(?1 % 128) ||"
    " substr(content, ?2 % 400 + 2)" ANY_ROW,
    "UPDATE files SET content = (SELECT content FROM files LIMIT 1 OFFSET ?2 % 8)" ANY_ROW,
    "UPDATE files SET baked = content" ANY_ROW,
    "INSERT INTO files VALUES ('po/es.po', 'msgid \"\"' || char(10) || 'msgstr \"Language-Team:"
    " E\\n\"' || char(10) || 'msgid \"a\\t\"' || char(10) || 'msgstr \"b\" \"c\"', NULL)",
    "ALTER TABLE files ADD COLUMN grown AS (zeroblob(1e9))",
    "ALTER TABLE files DROP COLUMN baked",
    "ALTER TABLE files RENAME TO hidden",
    "CREATE VIEW files AS WITH RECURSIVE t AS (SELECT 1 UNION ALL SELECT * FROM t)"
    " SELECT 'a' name, 'b' content, 'c' baked FROM t",
    "CREATE VIRTUAL TABLE files USING fts5(name, content, baked)",
};

static void add_seeds(GPtrArray *seeds)
{
    fuzz_add_files(seeds, "tests/formats/v1/package", MUSTER_PACKAGE_SUFFIX);
}

static bool attempt(GBytes *input)
{
    const MusterRegistry *registry = fuzz_get_registry();
    g_autoptr(MusterSource) source = muster_source_load_package(
        muster_registry_get_catalog(registry), fuzz_write_file("input.mustergame", input),
        MUSTER_PACKAGE_BAKED_IMAGES, NULL);

    if (!source)
        return false;

    g_autoptr(MusterDiagnostics) problems = muster_diagnostics_new(source);
    g_autoptr(MusterContent) content = muster_content_compile(source, registry, problems);
    g_auto(GStrv) assets = muster_source_list_assets(source);

    for (size_t i = 0; assets[i]; i++)
        g_bytes_unref(muster_source_read_asset(source, assets[i], NULL));
    translation_unref(translation_new(source, "es"));
    return content;
}

static GBytes *mutate(GBytes *input, GRand *random)
{
    const char *file = fuzz_write_file("mutant.mustergame", input);
    sqlite3 *database = NULL;
    sqlite3_stmt *change = NULL;

    sqlite3_open(file, &database);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, 1 << 16);
    sqlite3_exec(database, "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF", NULL, NULL, NULL);
    sqlite3_prepare_v2(database, PICK(random, changes), -1, &change, NULL);
    for (int i = 1; i <= sqlite3_bind_parameter_count(change); i++)
        sqlite3_bind_int(change, i, g_rand_int_range(random, 0, G_MAXINT32));

    bool is_changed = change && sqlite3_step(change) == SQLITE_DONE;

    sqlite3_finalize(change);
    sqlite3_close(database);
    return is_changed ? fuzz_read_file(file) : NULL;
}

const Fuzzer package_fuzzer = {"package", add_seeds, attempt, mutate};
