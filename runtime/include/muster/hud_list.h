/* A list of HUD elements that owns their text. */
#pragma once

#include <glib.h>
#include <muster/hud.h>

MUSTER_BEGIN_DECLS

typedef struct MusterHud MusterHud;

MusterHud *muster_hud_new(void);
void muster_hud_free(MusterHud *hud);

/* Copies the element. Its empty strings become NULL. */
void muster_hud_add(MusterHud *hud, const MusterHudElement *element);

/* Adds a copy of each element of another list, and an END for each panel that it leaves open. */
void muster_hud_append(MusterHud *hud, const MusterHud *other);

const MusterHudElement *muster_hud_get_elements(const MusterHud *hud, uint32_t *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterHud, muster_hud_free)

MUSTER_END_DECLS
