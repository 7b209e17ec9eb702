/* For Muster's own programs: what every SQLite file goes through, since any may be a stranger's. */
#pragma once

#include <sqlite3.h>

/* Takes the precautions of https://www.sqlite.org/security.html on a database that has just been
 * opened, and checks the whole file. Returns an SQLite result code. Unless that is SQLITE_OK,
 * `cause` says why, and lasts until the database is next used. */
int muster_database_guard(sqlite3 *database, const char **cause);
