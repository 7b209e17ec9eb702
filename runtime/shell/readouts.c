#include "shell/readouts.h"

#include "shell/settings.h"

#include <math.h>

enum {
    TEXT_SIZE = 16
};

/* In the order of MusterAnchor. */
static const char *const ANCHORS[] = {"top_left",     "top",   "top_right",   "left",
                                      "centre",       "right", "bottom_left", "bottom",
                                      "bottom_right", NULL};

/* Small amounts keep a decimal. */
static char *format_amount(float amount)
{
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = fabsf(amount) < 10 ? round(amount * 10.0) / 10 : round((double)amount);

    return g_strdup(isfinite(rounded) ? muster_format_number(buffer, rounded + 0) : "–");
}

static char *format_value(const MusterValue *item, const MusterFrameHudItem *values)
{
    g_autofree char *value = format_amount(values->value);
    g_autofree char *maximum = format_amount(values->maximum);
    const MusterValue *formula = muster_value_get(item, "value");

    if (muster_value_get_type(formula) != MUSTER_VALUE_NUMBER && !*settings_text(item, "value"))
        return NULL;
    return values->maximum > 0 ? g_strdup_printf("%s / %s", value, maximum)
                               : g_steal_pointer(&value);
}

static void show_item(const MusterValue *item, const MusterFrameHudItem *values,
                      const Translation *translation, MusterHud *hud)
{
    g_autofree char *value = format_value(item, values);
    const char *text = translation_get(translation, settings_text(item, "text"));
    MusterColour colour = settings_colour(item, "colour");

    muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_PANEL,
                                            .flags = MUSTER_HUD_ROW | MUSTER_HUD_PLAIN});
    if (*settings_text(item, "icon"))
        muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_ICON,
                                                .image = settings_text(item, "icon")});
    if (*text)
        muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_LABEL,
                                                .text = text,
                                                .size = TEXT_SIZE,
                                                .colour = value ? 0 : colour});

    if (settings_is(item, "kind", "bar"))
        muster_hud_add(hud,
                       &(MusterHudElement){.kind = MUSTER_HUD_BAR,
                                           .text = value,
                                           .value = values->value /
                                                    (values->maximum > 0 ? values->maximum : 1),
                                           .colour = colour == 0xffffffff ? 0 : colour});
    else if (value)
        muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_LABEL,
                                                .flags = MUSTER_HUD_BOLD,
                                                .text = value,
                                                .size = TEXT_SIZE,
                                                .colour = colour});
    muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_END});
}

void readouts_show(const MusterValue *items, const MusterFrame *frame,
                   const Translation *translation, MusterHud *hud)
{
    for (int anchor = 0; ANCHORS[anchor]; anchor++) {
        bool has_panel = false;

        for (uint32_t index = 0; index < frame->hud_count; index++) {
            const MusterValue *item = muster_value_get_item(items, index);

            if (!frame->hud[index].shown || !settings_is(item, "anchor", ANCHORS[anchor]))
                continue;
            if (!has_panel)
                muster_hud_add(hud,
                               &(MusterHudElement){.kind = MUSTER_HUD_PANEL, .anchor = anchor});
            has_panel = true;
            show_item(item, &frame->hud[index], translation, hud);
        }
        if (has_panel)
            muster_hud_add(hud, &(MusterHudElement){.kind = MUSTER_HUD_END});
    }
}
