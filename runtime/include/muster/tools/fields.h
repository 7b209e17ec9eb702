/* Copies of a field's values, for showing them. */
#pragma once

#include <muster/match.h>
#include <muster/plugin/maps.h>

MUSTER_BEGIN_DECLS

typedef struct MusterFieldCopy {
    MusterCellBox box;
    float blank;    /* what a cell holds that the field does not reach */
    float values[]; /* row after row */
} MusterFieldCopy;

/* Holds zeros. Free it, and those below, with g_free. */
MusterFieldCopy *muster_field_copy_new(MusterCellBox box);

/* The part of `box` that is on the map. NULL if the match has no such field. */
MusterFieldCopy *muster_match_dup_field(const MusterMatch *match, const char *field,
                                        MusterCellBox box);

/* All of it, as it is once a map's entities stand there, before any rule or trigger has run. */
MusterFieldCopy *muster_content_dup_field(const MusterContent *content, const char *map,
                                          const char *field);

MUSTER_END_DECLS
