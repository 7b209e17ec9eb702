/* What the tileset editor draws over a tile to show its settings. */
#pragma once

#include <autotile.h>

#include <gtk/gtk.h>
#include <muster/value.h>

/* A red frame for a solid tile, and a short note of its cost, animation and the like. */
void tile_signs_draw_settings(GtkWidget *widget, GtkSnapshot *snapshot, const MusterValue *tile,
                              const graphene_rect_t *area);

/* Its collision shapes in red, on a picture that shows each of its pixels `zoom` times as large. */
void tile_signs_draw_collision(GtkSnapshot *snapshot, const MusterValue *tile, float zoom,
                               const graphene_rect_t *area);

/* The frame of a tile that has the keyboard. */
void tile_signs_draw_focus(GtkSnapshot *snapshot, const graphene_rect_t *area);

/* A patch at each corner or edge that has a terrain. The chosen terrain's are ringed. */
void tile_signs_draw_terrain(GtkSnapshot *snapshot, const MusterValue *tileset, const char *set,
                             uint32_t number, uint8_t chosen, const graphene_rect_t *area);

/* The place of a set's kind that is nearest to a point of a tile, from 0 to 1. */
int tile_signs_pick_place(TerrainKind kind, MusterVec2 within);
