/* The tables for a team's vars and roles, and for formations. */
#pragma once

#include <muster/plugin.h>

extern const MusterTeamsTable host_teams;
extern const MusterFormationsTable host_formations;
