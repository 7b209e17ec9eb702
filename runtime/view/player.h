/* The inside of a player. player.c advances and draws it, controls.c takes its input, and
 * player_camera.c moves its camera. */
#pragma once

#include <muster/view/player.h>

#include "view/hud_drawing.h"
#include "view/sound.h"

enum {
    MAX_GAMEPADS = 8
};

/* The HUD or menu that has the pointer, as it was last drawn. Input goes by what the person saw. */
typedef struct Panel {
    MusterHud *hud;
    GArray *boxes; /* in the framebuffer's pixels */
    float scale;   /* of the framebuffer */
    uint32_t page;
} Panel;

/* What the pointer's button began, until it is released. */
typedef enum Drag {
    DRAG_NONE,
    DRAG_BUTTON,
    DRAG_MINIMAP,
    DRAG_CAMERA
} Drag;

struct MusterPlayer {
    MusterShell *shell;
    const MusterScreen *screen;
    MusterScene *scene;
    Speaker *speaker;
    Overview minimap;
    bool is_stale;

    MusterContent *content; /* that the settings below are of */
    MusterValue *project;

    MusterCamera camera;
    MusterCamera drawn_camera;
    bool pans_at_edges;
    bool hides_hud;

    Panel panel;
    uint32_t focus; /* the menu's button that Enter presses, or MUSTER_NONE for the first */
    MusterVec2 pointer;
    bool has_pointer;
    Drag drag;
    uint32_t held_action;
    uint32_t held_argument;
    GHashTable *held;      /* a control's name -> whether the shell had its press */
    const char *hammered;  /* the last key or button of the match's that also presses in a menu */
    double hammering_left; /* in seconds, until a press of that is meant for a menu */
    int stick_sides[MAX_GAMEPADS];
};

/* The element of the panel under the pointer, or MUSTER_NONE. */
uint32_t controls_find_pointed(const MusterPlayer *player);

/* The menu's focused button, or MUSTER_NONE. */
uint32_t controls_find_focused(const MusterPlayer *player);

/* Of a game's key, wherever the person has moved it. */
bool controls_is_held(const MusterPlayer *player, const char *key);

void player_camera_advance(MusterPlayer *player, float seconds);
void player_camera_zoom(MusterPlayer *player, float notches);
MusterViewpoint player_camera_get_viewpoint(const MusterPlayer *player);
