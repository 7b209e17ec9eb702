/* What a person does with a pointer, keyboard or gamepad, whichever toolkit reports it. */
#pragma once

#include <muster/types.h>

/* A control has a name in lower case:
 *
 *     keys      a to z, 0 to 9, f1 to f12, space, enter, escape, tab, backspace, delete, home, end,
 *               up, down, left, right, shift, ctrl, alt, and other characters as themselves. A
 *               character names the place that it has on a US keyboard, whatever the layout.
 *     pointer   the three below
 *     gamepads  a, b, x, y, start, back, leftshoulder, rightshoulder, leftstick, rightstick, dpup,
 *               dpdown, dpleft, dpright, leftx, lefty, rightx, righty, lefttrigger, righttrigger */
#define MUSTER_MOUSE_LEFT "mouse_left"
#define MUSTER_MOUSE_MIDDLE "mouse_middle"
#define MUSTER_MOUSE_RIGHT "mouse_right"

typedef enum MusterInputKind {
    MUSTER_INPUT_PRESS = 1, /* the key or pointer button `control` goes down */
    MUSTER_INPUT_RELEASE,
    MUSTER_INPUT_MOVE,    /* the pointer is now `at` */
    MUSTER_INPUT_LEAVE,   /* the pointer has left the view */
    MUSTER_INPUT_SCROLL,  /* the wheel turns `value` notches away from the person */
    MUSTER_INPUT_GAMEPAD, /* `control` of gamepad number `device` now has `value`, -1 to 1 */
    MUSTER_INPUT_BLUR,    /* the view has lost the focus, so nothing is held any more */
    MUSTER_INPUT_ACTION,  /* the HUD button with `action` and `argument` is pressed */
} MusterInputKind;

typedef struct MusterInput {
    MusterInputKind kind;
    const char *control;

    /* The pointer. A host gives it in logical pixels, and a client half gets it in tiles. */
    MusterVec2 at;

    float value;
    uint32_t device;
    uint32_t action;
    uint32_t argument;
    uint64_t reserved[2];
} MusterInput;
