/* The names under which kinds and blocks are kept in the catalog. */
#pragma once

#define FAMILY_BEHAVIOUR "behaviour"
#define FAMILY_BRAIN "brain"
#define FAMILY_EXECUTOR "executor"
#define FAMILY_FUNCTION "function"
#define FAMILY_RULESET "ruleset"
#define FAMILY_SENSOR "sensor"
#define FAMILY_SYSTEM "system"

#define FAMILY_ARCHETYPE "archetype"
#define FAMILY_ENTITY "entity"
#define FAMILY_MAP "map"
#define FAMILY_TEAM "team"
