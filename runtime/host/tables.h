/* The small tables of functions that a plugin asks the host for by name. */
#pragma once

const void *host_get_table(const char *name);
