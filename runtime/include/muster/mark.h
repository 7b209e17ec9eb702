/* A mark is one thing drawn over a map: by a tool, a debugger or a ruleset's client half. Zero is
 * the default of every member, and a colour of zero draws nothing:
 *
 *     MusterMark range = {.kind = MUSTER_MARK_CIRCLE, .at = at, .radius = 10, .stroke =
 * 0xffffff80};
 */
#pragma once

#include <muster/types.h>

/* Each comment names the members that the kind reads. Outlines also read `stroke` and `width`, and
 * closed shapes `fill`. */
typedef enum MusterMarkKind {
    MUSTER_MARK_LINE = 1,  /* from `at` to `to` */
    MUSTER_MARK_ARROW,     /* the same, with a head at `to` */
    MUSTER_MARK_RECTANGLE, /* between the corners `at` and `to` */
    MUSTER_MARK_ELLIPSE,   /* inside that rectangle */
    MUSTER_MARK_CIRCLE,    /* `at`, `radius` */
    MUSTER_MARK_SECTOR,    /* `at`, `radius`; `arc` wide, centred on `angle` */
    MUSTER_MARK_HANDLE,    /* a disc at `at` whose `radius` is in pixels at any zoom */
    MUSTER_MARK_POLYLINE,  /* `points`, `count` */
    MUSTER_MARK_POLYGON,   /* `points`, `count`; it may be concave */
    MUSTER_MARK_TEXT,      /* `text` centred on `at`, in `stroke`, on a plate of `fill` */
    MUSTER_MARK_GRID,      /* the cells' edges from `at` to `to`; it fades away when far */
    MUSTER_MARK_TILES,     /* `cells` of the shown map, `columns` by `rows` from `at` */
    MUSTER_MARK_SPRITE,    /* the archetype named `text`, centred on `at`; `angle`, `team` */
    MUSTER_MARK_IMAGE,     /* the asset `text`, between the corners `at` and `to` */
    MUSTER_MARK_FIELD,     /* `values`, `columns` by `rows` from `at`, through `palette` */
} MusterMarkKind;

typedef enum MusterMarkFlags {
    /* Lies on the ground, under the entities. */
    MUSTER_MARK_UNDER = 1 << 0,
    /* Its places and lengths are pixels from the view's top left corner, not tiles. */
    MUSTER_MARK_ON_SCREEN = 1 << 1,
    MUSTER_MARK_DASHED = 1 << 2,
    /* A field whose colours blend from cell to cell. */
    MUSTER_MARK_SMOOTH = 1 << 3,
    /* A field of fog: moving entities and visuals show only on cells whose value is zero. It covers
     * the minimap too. */
    MUSTER_MARK_CONCEALS = 1 << 4,
    /* Text that leaves `at` in view: its plate starts there, and lies in the direction `angle`. */
    MUSTER_MARK_BESIDE = 1 << 5,
} MusterMarkFlags;

typedef struct MusterMark {
    MusterMarkKind kind;
    uint32_t flags; /* MusterMarkFlags */

    /* In a match: its places count from this entity, wherever that is drawn between two ticks. */
    MusterEntity follows;

    MusterVec2 at;
    MusterVec2 to;
    float radius; /* text with one wraps at twice that many pixels, and stays in view with `at` */
    float angle;  /* radians */
    float arc;

    MusterColour stroke;
    MusterColour fill; /* tints tiles, sprites and images; there, zero leaves them as they are */
    float width;       /* of the outline or, for text, the letters' height, in pixels */

    const char *text;
    const char *team; /* its name, or NULL */

    const MusterVec2 *points;
    uint32_t count; /* of the points, or of the palette's colours */

    /* Row after row. A value beyond the palette is transparent. */
    uint32_t columns;
    uint32_t rows;
    const uint32_t *cells;
    const uint8_t *values;
    const MusterColour *palette;

    const void *reserved[4];
} MusterMark;
