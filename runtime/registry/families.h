/* The names under which kinds and blocks are kept in the catalog. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* The name of a family that a plugin has added starts with the plugin's id and a dot. */
static inline bool family_is_a_plugins(const char *family)
{
    return family && strchr(family, '.');
}

#define FAMILY_BEHAVIOUR "behaviour"
#define FAMILY_BRAIN "brain"
#define FAMILY_CLIENT "client"
#define FAMILY_COMMAND "command"
#define FAMILY_EXECUTOR "executor"
#define FAMILY_FIELD "field"
#define FAMILY_FUNCTION "function"
#define FAMILY_RULESET "ruleset"
#define FAMILY_SENSOR "sensor"
#define FAMILY_SYSTEM "system"

#define FAMILY_CHECK "check"
#define FAMILY_EXPORTER "exporter"
#define FAMILY_GENERATOR "generator"
#define FAMILY_IMPORTER "importer"
#define FAMILY_OVERLAY "overlay"
#define FAMILY_TOOL "tool"

#define FAMILY_ARCHETYPE "archetype"
#define FAMILY_ENTITY "entity"
#define FAMILY_MAP "map"
#define FAMILY_SYSTEMS "systems"
#define FAMILY_TEAM "team"
