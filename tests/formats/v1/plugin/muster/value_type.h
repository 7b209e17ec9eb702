/* The types of document values, which hosts (value.h) and plugins (plugin/authoring.h) share. */
#pragma once

typedef struct MusterValue MusterValue;
typedef struct MusterBuilder MusterBuilder;

typedef enum MusterValueType {
    MUSTER_VALUE_ABSENT, /* the type of a NULL pointer */
    MUSTER_VALUE_NULL,
    MUSTER_VALUE_BOOL,
    MUSTER_VALUE_NUMBER,
    MUSTER_VALUE_STRING,
    MUSTER_VALUE_LIST,
    MUSTER_VALUE_MAP, /* sorted by key, as strcmp orders them */
    MUSTER_VALUE_TILES,
} MusterValueType;
