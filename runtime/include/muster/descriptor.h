/* A descriptor says everything about one setting. Parsing, validation, the JSON Schemas, the
 * inspector's widgets, renaming and the compiled C struct all come from it.
 *
 * A table of descriptors ends with an all-zero row. Zero is the default of every member. Tables and
 * their strings live as long as the program. */
#pragma once

#include <muster/types.h>

/* Marks a label, help text or unit for translation. The host translates it when it shows it. */
#define MUSTER_TEXT(text) (text)

/* Each comment gives the JSON form, and after it the C type that the setting compiles to. */
typedef enum MusterSettingType {
    MUSTER_SETTING_BOOL = 1,  /* true; bool */
    MUSTER_SETTING_INT,       /* 3; int32_t */
    MUSTER_SETTING_FLOAT,     /* 0.5; float */
    MUSTER_SETTING_ENUM,      /* the name of one of `choices`; its index as uint32_t */
    MUSTER_SETTING_STRING,    /* "text"; const char *, never NULL */
    MUSTER_SETTING_COLOUR,    /* "#rrggbb" or "#rrggbbaa"; MusterColour */
    MUSTER_SETTING_POINT,     /* [x, y]; MusterVec2 */
    MUSTER_SETTING_FORMULA,   /* "ammo + 1" or 2; const MusterFormula *, NULL when empty */
    MUSTER_SETTING_TARGET,    /* a formula for an entity or place, "enemies"; as a formula */
    MUSTER_SETTING_REFERENCE, /* the name of a thing of kind `refers`; uint32_t, or MUSTER_NONE */
    MUSTER_SETTING_LIST,      /* [...] of `element`; MusterList */
    MUSTER_SETTING_MAP,       /* {"name": ...} of `element`; MusterList, sorted by name */
    MUSTER_SETTING_STRUCT,    /* {...} of `fields`; the struct itself */
    MUSTER_SETTING_VARIANT,   /* {"use": id, ...}; a struct that starts with a MusterVariant */
    MUSTER_SETTING_TILES,     /* one run-length string a row; const MusterTiles * */
    MUSTER_SETTING_BAG,       /* any JSON object; not compiled */
    MUSTER_SETTING_CONDITION, /* true, 3 or ">= 3"; MusterFactTest */
    MUSTER_SETTING_EFFECT,    /* true, 3 or "+1"; MusterFactChange */
} MusterSettingType;

/* What a name stands for. A reference compiles to that thing's number in the match. */
typedef enum MusterReferenceKind {
    MUSTER_REFERS_NOTHING,
    /* Documents. */
    MUSTER_REFERS_MAP,
    MUSTER_REFERS_TILESET,
    MUSTER_REFERS_ARCHETYPE,
    MUSTER_REFERS_BRAIN,
    MUSTER_REFERS_STEERING,
    MUSTER_REFERS_SCENARIO,
    /* Files, by their path under assets/. */
    MUSTER_REFERS_IMAGE,
    MUSTER_REFERS_SOUND,
    /* Declared anywhere in the project. A resource is a stat that every team has. */
    MUSTER_REFERS_PLUGIN,
    MUSTER_REFERS_TEAM,
    MUSTER_REFERS_RESOURCE,
    MUSTER_REFERS_STAT,
    MUSTER_REFERS_VAR,
    MUSTER_REFERS_TAG, /* an archetype's id counts as one of its tags */
    MUSTER_REFERS_MESSAGE,
    MUSTER_REFERS_INPUT,
    MUSTER_REFERS_VISUAL,
    MUSTER_REFERS_BEHAVIOUR,
    /* The name of a region, route, point or entity on a map. */
    MUSTER_REFERS_PLACE,
    /* Declared in the same brain or archetype. */
    MUSTER_REFERS_SENSOR,
    MUSTER_REFERS_FACT,
    MUSTER_REFERS_GOAL,
    MUSTER_REFERS_ACTION,
    MUSTER_REFERS_STATE,
    /* Declared in a map. */
    MUSTER_REFERS_LAYER,
    /* An entity of the same scenario or of its map, by id or name. Only text refers to one. */
    MUSTER_REFERS_ENTITY,
    /* A sort of name that a plugin has for itself, which the setting's `family` tells from other
     * sorts. Only text, and a command's subject or detail, refer to one. */
    MUSTER_REFERS_CUSTOM,
    /* One of the project's roles. */
    MUSTER_REFERS_ROLE,
    /* One of the project's fields. */
    MUSTER_REFERS_FIELD,
    /* Declared in a tileset. A tile goes by its name, or as TILESET:NUMBER. */
    MUSTER_REFERS_TILE,
    MUSTER_REFERS_TERRAIN,
} MusterReferenceKind;

typedef enum MusterSettingFlags {
    /* Must be given, and is written even when it equals the default. */
    MUSTER_SETTING_REQUIRED = 1 << 0,
    /* The reference, or the map's keys, bring the name into being instead of needing it. */
    MUSTER_SETTING_DECLARES = 1 << 1,
    /* Written on one line, whatever its length. */
    MUSTER_SETTING_ONE_LINE = 1 << 2,
    /* A string of several lines. */
    MUSTER_SETTING_MULTILINE = 1 << 3,
    /* Edited with a tool of its own, so the inspector leaves it out. */
    MUSTER_SETTING_HIDDEN = 1 << 4,
    /* Seldom changed, so the inspector folds it away. */
    MUSTER_SETTING_ADVANCED = 1 << 5,
    /* A string that players read, translated through the project's po/ folder. */
    MUSTER_SETTING_TRANSLATED = 1 << 6,
    /* It is compiled apart from its parent: by the runtime, or by a kind of brain as it links. */
    MUSTER_SETTING_LINKED = 1 << 7,
    /* For renaming: a string that is a formula, though it is compiled only when it is used. */
    MUSTER_SETTING_HOLDS_FORMULA = 1 << 8,
    /* For renaming: a string that starts with a setting path, or a bag whose keys are such. */
    MUSTER_SETTING_HOLDS_PATHS = 1 << 9,
    /* A formula that is true or false, so an entity or a place alone means that it exists. */
    MUSTER_SETTING_YES_OR_NO = 1 << 10,
    /* A struct whose fields are described more exactly by the kind of its family that its key
     * names, if there is one. It is not for plugins. */
    MUSTER_SETTING_REFINED = 1 << 11,
    /* For renaming: a reference of a document's own that, while it is empty, stands for the first
     * of the names. It is not for plugins. */
    MUSTER_SETTING_FIRST_BY_NAME = 1 << 12,
    /* A formula that may give a number or a target, as a parameter's does. */
    MUSTER_SETTING_ANY_TYPE = 1 << 13,
    /* For renaming: a map whose keys are named only where a kind of brain says so as it links. */
    MUSTER_SETTING_SCOPED = 1 << 14,
    /* A layer that may be shown during a match, unless a setting `shown` beside it is false. If its
     * map hides it, it blocks nothing until then. */
    MUSTER_SETTING_SHOWS_LAYER = 1 << 15,
} MusterSettingFlags;

typedef struct MusterChoice {
    const char *name;
    const char *label;
} MusterChoice;

typedef struct MusterSetting MusterSetting;
struct MusterSetting {
    const char *name;
    MusterSettingType type;
    const char *label;
    const char *help;
    const char *unit;

    /* The default, as one would give it to `muster set`: 2.5, enemy, sight * 2, [1, 1]. NULL is
     * false, zero, the first choice, or empty. A released default never changes. */
    const char *initial;

    /* A number's range, which holds when min < max. For a formula it is only the slider's span. */
    double min;
    double max;

    uint32_t flags;               /* MusterSettingFlags */
    MusterReferenceKind refers;   /* of a reference, or of a map's keys */
    const MusterChoice *choices;  /* of an enum, ending with an all-zero row */
    const MusterSetting *element; /* of a list or map */
    const MusterSetting *fields;  /* of a struct, or those that all of a variant's kinds share */

    /* Of a variant: the family that its kinds are registered in, such as "executor". Of a struct:
     * the name under which plugins add blocks to it, such as "archetype". With
     * MUSTER_REFERS_CUSTOM: the sort of name, such as "rts.order". */
    const char *family;

    /* Where the compiled value goes in the parent's C struct: MUSTER_AT(Type, member). A setting
     * without it is checked and not compiled. An element gives only `size`. */
    uint32_t offset;
    uint32_t size;

    /* What a struct that is added in the editor starts with, where the default would serve it
     * badly. It is written as `initial` is. */
    const char *suggested;

    const void *reserved[3];
};

#define MUSTER_AT(Type, member)                                                                    \
    .offset = offsetof(Type, member), .size = sizeof(((Type *)0)->member)

/* A compiled list or map. `names` is NULL for a list. */
typedef struct MusterList {
    const void *items;
    const char *const *names;
    uint32_t count;
} MusterList;

/* A compiled variant: what was registered under its id, and that kind's own compiled settings.
 * Both are NULL when the setting is absent. */
typedef struct MusterVariant {
    const void *kind;
    const void *settings;
} MusterVariant;

/* A compiled condition: it holds for low <= value <= high, or outside that when negated. */
typedef struct MusterFactTest {
    int32_t low;
    int32_t high;
    bool negated;
    bool is_bool;
} MusterFactTest;

/* A compiled effect. */
typedef struct MusterFactChange {
    int32_t value;
    bool adds;
    bool is_bool;
} MusterFactChange;

typedef struct MusterFormula MusterFormula;
typedef struct MusterTiles MusterTiles;
