#include <muster/tools/database.h>

#include <glib/gi18n-lib.h>

/* A file's schema is SQL that a stranger wrote. These limits leave room for Muster's own. */
static const struct {
    int id;
    int most;
} limits[] = {
    {SQLITE_LIMIT_SQL_LENGTH, 100000},      {SQLITE_LIMIT_COLUMN, 100},
    {SQLITE_LIMIT_EXPR_DEPTH, 30},          {SQLITE_LIMIT_COMPOUND_SELECT, 10},
    {SQLITE_LIMIT_VDBE_OP, 25000},          {SQLITE_LIMIT_ATTACHED, 1}, /* VACUUM attaches one */
    {SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 50},
};

static const char computed_columns[] =
    "SELECT 1 FROM sqlite_schema AS tables, pragma_table_xinfo(tables.name)"
    " WHERE tables.type = 'table' AND hidden != 0";

static const char damage[] = "SELECT 1 FROM pragma_quick_check(1) WHERE quick_check != 'ok'";

static void restrict_features(sqlite3 *database)
{
    sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_drop_modules(database, NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        sqlite3_limit(database, limits[i].id, limits[i].most);
}

static int note_row(void *has_rows, int count, char **values, char **names)
{
    *(gboolean *)has_rows = TRUE;
    return 0;
}

/* Runs statements that give a row only if the file has the fault. */
static int rule_out(sqlite3 *database, const char *sql, const char *fault, const char **cause)
{
    gboolean has_rows = FALSE;
    int status = sqlite3_exec(database, sql, fault ? note_row : NULL, &has_rows, NULL);

    *cause = has_rows ? fault : sqlite3_errmsg(database);
    return has_rows ? SQLITE_CORRUPT : status;
}

int muster_database_guard(sqlite3 *database, const char **cause)
{
    /* The check would work out the file's own expressions, so those are dealt with before it. */
    const char *const steps[][2] = {
        {"PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; PRAGMA ignore_check_constraints = ON"},
        {computed_columns, _("it has computed columns")},
        {damage, _("it is damaged")},
    };
    int status = SQLITE_OK;

    restrict_features(database);
    for (size_t i = 0; status == SQLITE_OK && i < G_N_ELEMENTS(steps); i++)
        status = rule_out(database, steps[i][0], steps[i][1], cause);
    return status;
}
