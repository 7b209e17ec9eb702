#include "panel.h"

#include "building.h"
#include "economy.h"
#include "intents.h"
#include "palette.h"
#include "selection.h"
#include "training.h"
#include "wording.h"

#define PORTRAIT_PIXELS 44.0f
#define BUTTON_ICON_PIXELS 32.0f
#define SMALL_ICON_PIXELS 22.0f
#define GAUGE_ICON_PIXELS 16.0f
#define GAUGE_WIDTH 84.0f
#define HINT_PIXELS 12.0f
#define HINT_WIDTH 340.0f

static void begin_row(const Seat *seat)
{
    seat_begin_panel(seat, MUSTER_ANCHOR_BOTTOM, MUSTER_HUD_ROW | MUSTER_HUD_PLAIN);
}

static void show_hint(const Seat *seat, const char *text)
{
    if (!*text)
        return;

    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_LABEL,
                        .flags = MUSTER_HUD_CENTRED,
                        .text = text,
                        .size = HINT_PIXELS,
                        .width = HINT_WIDTH,
                        .colour = COLOUR_QUIET,
                    });
}

static const char *describe(const Seat *seat, uint32_t archetype)
{
    const char *id = game_archetype_name(&seat->game, archetype);

    return words_translate(seat, words_setting(seat, "archetypes", id, "description"));
}

/* Shows one gauge for the sum over all the selected units. */
static void show_gauge(const Seat *seat, const Gauge *gauge)
{
    MusterContext *context = seat->game.context;
    float value = 0;
    float full = 0;

    for (uint32_t i = 0; i < seat->memory->selected_count; i++) {
        value += sim->stat(context, muster_holder_entity(seat->memory->selected[i]), gauge->stat);
        full += sim->stat_full(context, seat->memory->selected[i], gauge->stat);
    }
    if (full <= 0)
        return;

    const char *label = words_translate(seat, gauge->label);
    if (gauge->icon != MUSTER_NONE) {
        seat_show(seat, (MusterHudElement){
                            .kind = MUSTER_HUD_ICON,
                            .image = seat_image(seat, gauge->icon),
                            .tooltip = label,
                            .size = GAUGE_ICON_PIXELS,
                        });
    }
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_BAR,
                        .value = muster_clamp(value / full, 0, 1),
                        .text = words_number(ceilf(value)).text,
                        .tooltip = label,
                        .colour = gauge->colour,
                        .width = GAUGE_WIDTH,
                        .size = GAUGE_ICON_PIXELS,
                    });
}

static Words title(const Seat *seat, const MusterBody *first)
{
    uint32_t count = seat->memory->selected_count;
    uint32_t squad = orders_get_squad(&seat->game, seat->memory->selected[0]);
    bool is_one_kind = selection_count_archetype(seat, first->archetype) == count;
    const char *pattern = count == 1 ? "{2}" : is_one_kind ? "{1} × {2}" : MUSTER_TEXT("{1} units");
    Words name = words_fill(seat, pattern, words_number((float)count).text,
                            words_archetype(seat, first->archetype));

    for (uint32_t i = 1; i < count; i++)
        squad = orders_get_squad(&seat->game, seat->memory->selected[i]) == squad ? squad : 0;
    if (squad == 0)
        return name;
    return words_fill(seat, MUSTER_TEXT("{1}, squad {2}"), name.text,
                      words_number((float)squad).text);
}

static void show_summary(const Seat *seat, const MusterBody *first)
{
    const MusterList *gauges = &seat->game.rules->look.gauges;

    begin_row(seat);
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_ICON,
                        .archetype = game_archetype_name(&seat->game, first->archetype),
                        .team = seat_team_name(seat, first->team),
                        .tooltip = describe(seat, first->archetype),
                        .size = PORTRAIT_PIXELS,
                    });
    seat_begin_panel(seat, MUSTER_ANCHOR_BOTTOM, MUSTER_HUD_PLAIN);
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_LABEL,
                        .flags = MUSTER_HUD_BOLD,
                        .text = title(seat, first).text,
                    });
    begin_row(seat);
    for (uint32_t i = 0; i < gauges->count; i++)
        show_gauge(seat, (const Gauge *)gauges->items + i);
    seat_end_panel(seat);
    intents_show(seat);
    seat_end_panel(seat);
    seat_end_panel(seat);
}

static void show_offer(const Seat *seat, uint32_t archetype)
{
    const Game *game = &seat->game;
    const Role *role = game_role(game, archetype);
    if (!role)
        return;

    Words tooltip =
        words_fill(seat, MUSTER_TEXT("{1}; takes {2} s"), words_price(seat, role->price).text,
                   words_number(role->build_time).text);
    bool is_too_dear = economy_times_affordable(game, role->price) == 0;

    words_append(&tooltip, "\n");
    words_append(&tooltip, describe(seat, archetype));
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_BUTTON,
                        .flags = is_too_dear ? MUSTER_HUD_DISABLED : 0,
                        .archetype = game_archetype_name(game, archetype),
                        .team = seat_team_name(seat, game->team),
                        .text = words_archetype(seat, archetype),
                        .detail = words_short_price(seat, role->price).text,
                        .tooltip = tooltip.text,
                        .size = BUTTON_ICON_PIXELS,
                        .key = *role->key ? role->key : NULL,
                        .action = ACTION_OFFER,
                        .argument = archetype,
                    });
}

static void show_queue(const Seat *seat, const Works *works)
{
    const Game *game = &seat->game;
    bool can_cancel = seat_can_command(seat);
    if (works->queued == 0)
        return;

    begin_row(seat);
    for (uint32_t i = 0; i < works->queued; i++) {
        uint32_t archetype = game_archetype_by_key(game, works->queue[i]);

        seat_show(seat,
                  (MusterHudElement){
                      .kind = can_cancel ? MUSTER_HUD_BUTTON : MUSTER_HUD_ICON,
                      .archetype = game_archetype_name(game, archetype),
                      .team = seat_team_name(seat, game->team),
                      .tooltip =
                          can_cancel
                              ? words_translate(seat, MUSTER_TEXT("Cancel, and get the price back"))
                              : NULL,
                      .value = i == 0 ? training_progress(game, works) : 0,
                      .size = SMALL_ICON_PIXELS,
                      .action = ACTION_CANCEL,
                      .argument = i,
                  });
    }
    seat_end_panel(seat);
}

static Words structure_hint(const Seat *seat, MusterEntity entity, const MusterBody *body,
                            const Role *role)
{
    const Game *game = &seat->game;

    if (game_is_rising(game, entity)) {
        return words_fill(seat, MUSTER_TEXT("Being built: {1}%"),
                          words_number(100 * building_progress(game, entity, role)).text, "");
    }
    if (training_is_blocked(game, entity))
        return words_fill(seat, MUSTER_TEXT("The new unit has no room to come out."), "", "");
    if (role->gathers.resource != MUSTER_NONE) {
        const char *resource =
            sim->name(game->context, MUSTER_REFERS_RESOURCE, role->gathers.resource);

        return words_fill(seat, MUSTER_TEXT("+{1} {2} a second"),
                          words_tenths(economy_yield(game, &role->gathers, body->position)).text,
                          words_resource(seat, resource));
    }
    if (seat_can_command(seat) && training_is_possible(game, body->archetype))
        return words_fill(seat, MUSTER_TEXT("Right-click where new units are to go."), "", "");
    return (Words){0};
}

static void show_structure_buttons(const Seat *seat, MusterEntity entity, const MusterBody *body,
                                   const Role *role)
{
    const uint32_t *offers = role->offers.items;
    bool is_rising = game_is_rising(&seat->game, entity);

    begin_row(seat);
    for (uint32_t i = 0; i < role->offers.count && !is_rising; i++)
        show_offer(seat, offers[i]);

    if (!role->is_headquarters && building_is_offered(&seat->game, body->archetype)) {
        seat_show(seat, (MusterHudElement){
                            .kind = MUSTER_HUD_BUTTON,
                            .text = words_translate(seat, is_rising ? MUSTER_TEXT("Cancel")
                                                                    : MUSTER_TEXT("Demolish")),
                            .tooltip = words_translate(
                                seat, is_rising ? MUSTER_TEXT("Cancel, and get the price back")
                                                : MUSTER_TEXT("Gives back a part of the price")),
                            .key = "delete",
                            .action = ACTION_DEMOLISH,
                        });
    }
    seat_end_panel(seat);
}

static void show_structure(const Seat *seat, const MusterBody *body, const Role *role)
{
    MusterEntity entity = seat->memory->selected[0];

    show_queue(seat, game_works(&seat->game, entity));
    if (seat_can_command(seat))
        show_structure_buttons(seat, entity, body, role);
    show_hint(seat, structure_hint(seat, entity, body, role).text);
}

/* While a structure is on the pointer, the panel shrinks to leave the ground in view. */
static void show_placing(const Seat *seat, uint32_t archetype)
{
    const Role *role = game_role(&seat->game, archetype);

    show_hint(seat,
              words_translate(
                  seat, role->is_dragged
                            ? MUSTER_TEXT("Drag to build a line. Right-click when you are done.")
                            : MUSTER_TEXT("Click to build. Hold Shift to build several.")));
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_BUTTON,
                        .text = words_translate(seat, MUSTER_TEXT("Back")),
                        .key = "escape",
                        .action = ACTION_PUT_DOWN,
                    });
}

static void show_kinds(const Seat *seat)
{
    const Game *game = &seat->game;

    begin_row(seat);
    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        uint32_t count = selection_count_archetype(seat, archetype);
        if (count == 0 || count == seat->memory->selected_count)
            continue;

        seat_show(seat, (MusterHudElement){
                            .kind = MUSTER_HUD_BUTTON,
                            .archetype = game_archetype_name(game, archetype),
                            .team = seat_team_name(seat, game->team),
                            .text = words_number((float)count).text,
                            .tooltip = words_fill(seat, MUSTER_TEXT("Select only: {1}"),
                                                  words_archetype(seat, archetype), "")
                                           .text,
                            .size = SMALL_ICON_PIXELS,
                            .action = ACTION_NARROW,
                            .argument = archetype,
                        });
    }
    seat_end_panel(seat);
}

static void show_orders(const Seat *seat)
{
    const Rules *rules = seat->game.rules;
    const Order *orders = rules->orders.items;

    begin_row(seat);
    for (uint32_t i = 0; i < rules->orders.count; i++) {
        if (!selection_takes(seat, &orders[i]))
            continue;

        seat_show(seat, (MusterHudElement){
                            .kind = MUSTER_HUD_BUTTON,
                            .flags = i == seat->memory->order ? MUSTER_HUD_CHOSEN : 0,
                            .image = seat_image(seat, orders[i].icon),
                            .text = *orders[i].label ? words_translate(seat, orders[i].label)
                                                     : orders[i].name,
                            .tooltip = words_translate(seat, orders[i].description),
                            .size = BUTTON_ICON_PIXELS,
                            .key = *orders[i].key ? orders[i].key : NULL,
                            .action = ACTION_ORDER,
                            .argument = i,
                        });
    }
    if (rules->squad != MUSTER_NONE) {
        seat_show(seat,
                  (MusterHudElement){
                      .kind = MUSTER_HUD_BUTTON,
                      .image = seat_image(seat, rules->look.squad_icon),
                      .text = words_translate(seat, MUSTER_TEXT("New squad")),
                      .tooltip = words_translate(
                          seat, MUSTER_TEXT("A squad that is outnumbered calls the others.\nCtrl "
                                            "and a number adds the selection to that squad.")),
                      .size = BUTTON_ICON_PIXELS,
                      .key = "g",
                      .action = ACTION_NEW_SQUAD,
                  });
    }
    seat_end_panel(seat);

    if (seat->memory->order < rules->orders.count)
        show_hint(seat, words_translate(seat, orders[seat->memory->order].description));
}

void panel_present(const Seat *seat)
{
    MusterBody first;
    if (!selection_get_first(seat, &first))
        return;

    const Role *role = game_role(&seat->game, first.archetype);
    bool is_own = first.team == seat->game.team;

    seat_begin_panel(seat, MUSTER_ANCHOR_BOTTOM, MUSTER_HUD_CENTRED);
    if (seat_placing(seat) != MUSTER_NONE) {
        show_placing(seat, seat_placing(seat));
        seat_end_panel(seat);
        return;
    }

    show_summary(seat, &first);
    if (selection_has_own_units(seat)) {
        show_kinds(seat);
        if (seat_can_command(seat))
            show_orders(seat);
    } else if (is_own && role) {
        show_structure(seat, &first, role);
    } else {
        show_hint(seat, describe(seat, first.archetype));
    }
    seat_end_panel(seat);
}
