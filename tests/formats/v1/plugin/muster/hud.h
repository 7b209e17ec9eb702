/* The elements of a game's HUD and menus. The view lays them out and draws them, so a game looks
 * the same in every program. They come as a flat list, in which a panel holds what follows it up to
 * its END. Zero is the default of every member. Sizes are logical pixels. */
#pragma once

#include <muster/types.h>

/* Elements outside any panel that share an anchor are stacked from the top down. */
typedef enum MusterAnchor {
    MUSTER_ANCHOR_TOP_LEFT,
    MUSTER_ANCHOR_TOP,
    MUSTER_ANCHOR_TOP_RIGHT,
    MUSTER_ANCHOR_LEFT,
    MUSTER_ANCHOR_CENTRE,
    MUSTER_ANCHOR_RIGHT,
    MUSTER_ANCHOR_BOTTOM_LEFT,
    MUSTER_ANCHOR_BOTTOM,
    MUSTER_ANCHOR_BOTTOM_RIGHT,
} MusterAnchor;

/* Each comment names the members that the kind reads, beside `anchor`, `tooltip` and `colour`. */
typedef enum MusterHudKind {
    MUSTER_HUD_PANEL = 1, /* a column or row; at least `width` wide */
    MUSTER_HUD_END,
    MUSTER_HUD_LABEL,   /* `text`, with letters `size` high, wrapped at `width` */
    MUSTER_HUD_ICON,    /* `image` or `archetype`, `size` square */
    MUSTER_HUD_BAR,     /* filled to `value`, `width` by `size`, with `text` on it */
    MUSTER_HUD_BUTTON,  /* an icon, `text` and `detail`; `value` shows progress; `key`, `action` */
    MUSTER_HUD_MINIMAP, /* `size` on its longer side; a click on it moves the camera */
} MusterHudKind;

typedef enum MusterHudFlags {
    MUSTER_HUD_ROW = 1 << 0,      /* a panel whose contents lie side by side */
    MUSTER_HUD_PLAIN = 1 << 1,    /* a panel with no plate or padding */
    MUSTER_HUD_CENTRED = 1 << 2,  /* a label, or a column's contents */
    MUSTER_HUD_BOLD = 1 << 3,     /* a label */
    MUSTER_HUD_DISABLED = 1 << 4, /* a button that is dimmed and cannot be pressed */
    MUSTER_HUD_CHOSEN = 1 << 5,   /* a button that is lit */
    MUSTER_HUD_ROOMY = 1 << 6,    /* a panel with the wide spacing of a menu */
} MusterHudFlags;

typedef struct MusterHudElement {
    MusterHudKind kind;
    uint32_t flags; /* MusterHudFlags */
    MusterAnchor anchor;

    const char *text;
    const char *detail;  /* a smaller second line, such as a price */
    const char *tooltip; /* may have several lines */

    const char *image;     /* an asset */
    const char *archetype; /* or else the sprite of this archetype, in the colour of `team` */
    const char *team;
    uint32_t pose; /* of that sprite */

    MusterColour colour;
    float size;
    float width;
    float value; /* from 0 to 1 */

    /* A key that presses the button, named as in muster/input.h. */
    const char *key;

    /* Handed back when the button is pressed. */
    uint32_t action;
    uint32_t argument;

    const void *reserved[4];
} MusterHudElement;
