/* A whole game as one object, for any window: it takes input and time, moves the camera, draws the
 * match, its HUD and the menus, and plays their sound.
 *
 *     muster_player_handle(player, &input);              for each event
 *     if (muster_player_advance(player, seconds))        about sixty times a second
 *         muster_player_draw(player, renderer, NULL); */
#pragma once

#include <muster/shell.h>
#include <muster/view/renderer.h>

MUSTER_BEGIN_DECLS

typedef struct MusterPlayer MusterPlayer;

/* Takes over the shell. It needs no GL context until it is drawn. */
MusterPlayer *muster_player_new(MusterShell *shell);
void muster_player_free(MusterPlayer *player);

MusterShell *muster_player_get_shell(MusterPlayer *player);
MusterScene *muster_player_get_scene(MusterPlayer *player);

/* As of the last advance. */
const MusterScreen *muster_player_get_screen(const MusterPlayer *player);

/* The host keeps its size and scale up to date, and may move it. A new match places it. */
MusterCamera *muster_player_get_camera(MusterPlayer *player);

/* Whether the pointer at the view's edge moves the camera. At first it does not. */
void muster_player_set_edge_panning(MusterPlayer *player, bool pans);

/* For debuggers: whether the HUD and the menus over a match are drawn. At first they are. */
void muster_player_show_hud(MusterPlayer *player, bool is_shown);

/* Places are logical pixels. A key that repeats counts once. */
void muster_player_handle(MusterPlayer *player, const MusterInput *input);

/* Returns whether there is anything new to draw. */
bool muster_player_advance(MusterPlayer *player, double seconds);

/* `overlay` may be NULL. It goes over the match and under the HUD. */
void muster_player_draw(MusterPlayer *player, MusterRenderer *renderer,
                        const MusterDrawing *overlay);

/* Whether a menu, or an element of the HUD, was last drawn at this place in logical pixels. */
bool muster_player_has_hud_at(const MusterPlayer *player, MusterVec2 place);

/* Where the button with this text was last drawn, in logical pixels. */
bool muster_player_find_button(const MusterPlayer *player, const char *text, MusterVec2 *centre);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterPlayer, muster_player_free)

MUSTER_END_DECLS
