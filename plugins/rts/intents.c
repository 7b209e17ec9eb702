#include "intents.h"

#include "fog.h"
#include "orders.h"
#include "palette.h"
#include "wording.h"

#include <string.h>

#define TEXT_PIXELS 13.0f
#define TEXT_WIDTH 420.0f
#define RING_TILES 0.7f

/* Of a plan, and of the different things that a group is doing. An ellipsis stands for the rest. */
#define MOST_NAMED 5

/* With no plan a unit follows its last order, of which only the vars tell. */
static const char *describe_idling(const Seat *seat, MusterEntity entity)
{
    const Order *order = orders_find_standing(&seat->game, entity);

    return order && *order->status ? order->status : MUSTER_TEXT("Waiting");
}

/* NULL for what has no brain. */
static const char *describe_present(const Seat *seat, MusterEntity entity)
{
    MusterIntent intent;

    if (!seats->intent(seat->client, entity, &intent))
        return NULL;
    if (intent.action_count > 0)
        return intent.actions[0];
    return intent.state ? intent.state : describe_idling(seat, entity);
}

static Words describe_one(const Seat *seat, MusterEntity entity)
{
    MusterIntent intent;
    Words plan = {0};

    if (!seats->intent(seat->client, entity, &intent))
        return plan;
    if (intent.action_count == 0)
        return words_fill(seat, "{1}", words_translate(seat, describe_present(seat, entity)), "");

    for (uint32_t i = 0; i < intent.action_count && i <= MOST_NAMED; i++) {
        words_append(&plan, i > 0 ? " → " : "");
        words_append(&plan, i < MOST_NAMED ? words_translate(seat, intent.actions[i]) : "…");
    }
    return words_fill(seat, "{1}: {2}", words_translate(seat, intent.goal), plan.text);
}

static Words describe_group(const Seat *seat)
{
    const char *names[MAX_SELECTED];
    uint32_t counts[MAX_SELECTED];
    uint32_t kinds = 0;
    Words words = {0};

    for (uint32_t i = 0; i < seat->memory->selected_count; i++) {
        const char *name = describe_present(seat, seat->memory->selected[i]);
        uint32_t kind = 0;
        if (!name)
            continue;

        while (kind < kinds && strcmp(names[kind], name) != 0)
            kind++;
        if (kind == kinds) {
            names[kinds] = name;
            counts[kinds++] = 0;
        }
        counts[kind]++;
    }

    for (uint32_t kind = 0; kind < kinds && kind <= MOST_NAMED; kind++) {
        Words part = words_fill(seat, "{1} × {2}", words_number((float)counts[kind]).text,
                                words_translate(seat, names[kind]));

        words_append(&words, kind > 0 ? ", " : "");
        words_append(&words, kind < MOST_NAMED ? part.text : "…");
    }
    return words;
}

void intents_show(const Seat *seat)
{
    Words words = seat->memory->selected_count == 1 ? describe_one(seat, seat->memory->selected[0])
                                                    : describe_group(seat);
    if (!*words.text)
        return;

    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_LABEL,
                        .text = words.text,
                        .size = TEXT_PIXELS,
                        .width = TEXT_WIDTH,
                        .colour = COLOUR_OWN,
                    });
}

static void draw_aim(const Seat *seat, MusterEntity entity)
{
    const Game *game = &seat->game;
    MusterIntent intent;
    MusterBody body;
    MusterBody other;
    MusterVec2 aim;

    if (!game_owns(game, entity, &body) || !seats->intent(seat->client, entity, &intent) ||
        !sim->locate(game->context, intent.target, body.position, &aim) || !fog_is_seen(seat, aim))
        return;

    bool is_hostile = sim->body(game->context, muster_target_get_entity(intent.target), &other) &&
                      sim->relates(game->context, game->team, MUSTER_RELATION_ENEMY, other.team);
    MusterMark mark = {
        .kind = MUSTER_MARK_LINE,
        .flags = MUSTER_MARK_DASHED | MUSTER_MARK_UNDER,
        .at = body.position,
        .to = aim,
        .radius = RING_TILES,
        .stroke = faded(is_hostile ? COLOUR_BAD : COLOUR_OWN, 0xd0),
        .width = 2,
    };

    seat_draw(seat, mark);
    mark.kind = MUSTER_MARK_CIRCLE;
    mark.flags = MUSTER_MARK_UNDER;
    mark.at = aim;
    seat_draw(seat, mark);
}

void intents_draw(const Seat *seat)
{
    for (uint32_t i = 0; i < seat->memory->selected_count; i++)
        draw_aim(seat, seat->memory->selected[i]);
}
