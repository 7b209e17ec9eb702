#include <muster/hud_list.h>

#include "base/arena.h"

/* Layout recurses into panels. Deeper ones are left out, and their contents join the one around. */
enum {
    MAX_DEPTH = 16
};

struct MusterHud {
    GArray *elements;
    Arena *arena;
    uint32_t depth;
};

MusterHud *muster_hud_new(void)
{
    MusterHud *hud = g_new0(MusterHud, 1);

    hud->elements = g_array_new(FALSE, FALSE, sizeof(MusterHudElement));
    hud->arena = arena_new();
    return hud;
}

void muster_hud_free(MusterHud *hud)
{
    g_array_unref(hud->elements);
    arena_free(hud->arena);
    g_free(hud);
}

static const char *keep(MusterHud *hud, const char *text)
{
    return text && *text ? arena_strdup(hud->arena, text) : NULL;
}

void muster_hud_add(MusterHud *hud, const MusterHudElement *element)
{
    MusterHudElement copy = *element;

    if (element->kind == MUSTER_HUD_PANEL && ++hud->depth > MAX_DEPTH)
        return;
    if (element->kind == MUSTER_HUD_END && (hud->depth == 0 || hud->depth-- > MAX_DEPTH))
        return;

    copy.text = keep(hud, element->text);
    copy.detail = keep(hud, element->detail);
    copy.tooltip = keep(hud, element->tooltip);
    copy.image = keep(hud, element->image);
    copy.archetype = keep(hud, element->archetype);
    copy.team = keep(hud, element->team);
    copy.key = keep(hud, element->key);
    g_array_append_val(hud->elements, copy);
}

void muster_hud_append(MusterHud *hud, const MusterHud *other)
{
    uint32_t depth = hud->depth;

    for (guint index = 0; index < other->elements->len; index++)
        muster_hud_add(hud, &g_array_index(other->elements, MusterHudElement, index));
    while (hud->depth > depth)
        muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_END});
}

const MusterHudElement *muster_hud_get_elements(const MusterHud *hud, uint32_t *count)
{
    *count = hud->elements->len;
    return (const MusterHudElement *)hud->elements->data;
}
