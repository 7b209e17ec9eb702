/* Paths over a map as it was authored, with no match: its tiles, and the static bodies placed on
 * it. They are the paths that entities take: in eight directions, and never across a corner.
 *
 * A body wider than a tile covers a square of cells, and is said to be in its top left one. One
 * thread at a time may use a navigator. */
#pragma once

#include <muster/content.h>

MUSTER_BEGIN_DECLS

typedef struct MusterNavigator MusterNavigator;

typedef struct MusterRoute {
    const MusterGridCell *cells; /* from start to end; valid until the next search */
    uint32_t count;
    double length; /* in tiles */
    double cost;   /* the length, with each step weighted by its ground */
} MusterRoute;

/* For bodies of the given radius. It fails if there is no such map. */
MusterNavigator *muster_navigator_new(const MusterContent *content, const char *map, float radius,
                                      GError **error);
void muster_navigator_free(MusterNavigator *navigator);

int32_t muster_navigator_get_width(const MusterNavigator *navigator);
int32_t muster_navigator_get_height(const MusterNavigator *navigator);

/* 1 for plain ground, more for slow ground, and infinite where the body cannot stand. */
float muster_navigator_get_cost(const MusterNavigator *navigator, MusterGridCell cell);

/* Equal for cells that a path joins, and 0 where the body cannot stand. */
uint32_t muster_navigator_get_region(const MusterNavigator *navigator, MusterGridCell cell);

/* Finds the cheapest path. False if there is none. */
bool muster_navigator_find(MusterNavigator *navigator, MusterGridCell start, MusterGridCell end,
                           MusterRoute *route);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterNavigator, muster_navigator_free)

MUSTER_END_DECLS
