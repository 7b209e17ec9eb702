/* Describes the commands that a plugin's ruleset or system carries out, so that scenarios which
 * give them are checked and follow a rename, and a host that misspells one is told.
 *
 *     const MusterCommandTable *commands = host->get_table(MUSTER_COMMAND_TABLE);
 *
 * A plugin that describes none is taken to understand any command. */
#pragma once

#include <muster/descriptor.h>

#define MUSTER_COMMAND_TABLE "muster.commands"

typedef struct MusterHost MusterHost;

/* The members of a MusterCommand without which it can do nothing. */
typedef enum MusterCommandNeeds {
    MUSTER_COMMAND_NEEDS_SUBJECT = 1 << 0,
    MUSTER_COMMAND_NEEDS_TARGET = 1 << 1,
    MUSTER_COMMAND_NEEDS_ENTITIES = 1 << 2,
} MusterCommandNeeds;

typedef struct MusterCommandInfo {
    uint32_t size;
    const char *id; /* "PLUGIN.NAME", for the command that is called NAME */
    const char *help;

    /* Rows called "subject" and "detail", for those that it reads. They are not compiled. */
    const MusterSetting *settings;

    uint32_t needs; /* MusterCommandNeeds */
} MusterCommandInfo;

/* The members of a row for a "subject" or "detail" that names a thing of this kind. */
#define MUSTER_COMMAND_NAME(member, kind, label_text, help_text)                                   \
    .name = (member), .type = MUSTER_SETTING_REFERENCE, .refers = (kind), .label = (label_text),   \
    .help = (help_text)

typedef struct MusterCommandTable {
    uint32_t size;

    /* During `load`. The host copies the info, and says why when it refuses one. */
    bool (*add)(const MusterHost *host, const MusterCommandInfo *info);
} MusterCommandTable;
