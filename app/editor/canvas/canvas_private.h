/* What the files of the canvas share. */
#pragma once

#include "editor/canvas/canvas.h"

#define TOUCHPAD_PIXELS_A_NOTCH 30.0f

struct _MapCanvas {
    GtkGLArea parent_instance;

    EditorState *state;
    MapTools *tools;

    MusterScene *scene;
    bool is_scene_stale;
    MusterRenderer *renderer;
    MusterDrawing *marks;
    bool has_grid;
    bool lifts_fog;
    guint animation_source;

    MusterCamera camera;
    char *map;           /* the one that the camera is on */
    GHashTable *cameras; /* where each other map was left, by id */
    bool has_game;
    MusterCamera camera_before_game;
    MusterSource *instead; /* shown in place of the project, or NULL */
    MusterCamera camera_before_instead;
    MusterVec2 framed; /* the size of what is kept in view, or zero */

    bool has_pointer;
    MusterVec2 pointer; /* in pixels */
    MusterVec2 mouse;   /* the same, unless the arrow keys have moved the pointer since */
    bool is_keyed;
    ToolKeys keys;
    bool is_space_held;
    bool is_panning;
    bool is_grabbing;
    guint button; /* the one that began the drag, or zero */
    float pinch_zoom;

    guint key_layout;   /* that the last key of a game was in */
    guint game_keycode; /* the last key that went down, while the game has it; or zero */
    bool is_pointed_since_focus;
};

/* canvas.c */
void canvas_camera_moved(MapCanvas *self);
void canvas_zoom_at(MapCanvas *self, float pixels_a_tile, MusterVec2 on_screen);

/* canvas_game.c */
void canvas_follow_game(MapCanvas *self);
void canvas_pick(MapCanvas *self, MusterVec2 on_screen);
void canvas_draw_draft(MapCanvas *self);
bool canvas_game_has_input(MapCanvas *self);
void canvas_give(MapCanvas *self, MusterInputKind kind, const char *control, float value);

/* canvas_keys.c */
void canvas_take_keys(MapCanvas *self, GtkWidget *window);
void canvas_name_keys(MapCanvas *self);

/* canvas_input.c */
void canvas_add_controllers(MapCanvas *self);
