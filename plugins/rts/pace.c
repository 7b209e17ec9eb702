#include "pace.h"

#include "palette.h"
#include "wording.h"

/* The speed is 2 to the power of the seat's pace. */
#define SLOWEST (-1)
#define FASTEST 3

#define FIGURE_WIDTH 34.0f
#define BUTTON_WIDTH 44.0f

static int32_t limit(int64_t pace)
{
    return pace < SLOWEST ? SLOWEST : pace > FASTEST ? FASTEST : (int32_t)pace;
}

static int32_t *find_pace(const Seat *seat)
{
    return seat_can_command(seat) ? &seat->memory->planning_pace : &seat->memory->defence_pace;
}

static void show_button(const Seat *seat, bool is_faster)
{
    bool is_at_limit = limit(*find_pace(seat)) == (is_faster ? FASTEST : SLOWEST);

    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_BUTTON,
                        .flags = is_at_limit ? MUSTER_HUD_DISABLED : 0,
                        .text = is_faster ? "+" : "−",
                        .tooltip = words_translate(seat, is_faster ? MUSTER_TEXT("Play faster")
                                                                   : MUSTER_TEXT("Play slower")),
                        .width = BUTTON_WIDTH,
                        .key = is_faster ? "." : ",",
                        .action = ACTION_PACE,
                        .argument = is_faster,
                    });
}

void pace_present(const Seat *seat)
{
    float speed = ldexpf(1, limit(*find_pace(seat)));
    Words figure = words_fill(seat, "{1}×", speed < 1 ? "½" : words_number(speed).text, "");

    /* Each planning starts at the usual speed, or its clock would run out unnoticed. */
    if (!seat_can_command(seat))
        seat->memory->planning_pace = 0;

    seats->set_speed(seat->client, speed);
    seat_begin_panel(seat, MUSTER_ANCHOR_TOP_RIGHT, MUSTER_HUD_ROW);
    show_button(seat, false);
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_PANEL,
                        .flags = MUSTER_HUD_PLAIN | MUSTER_HUD_CENTRED,
                        .width = FIGURE_WIDTH,
                    });
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_LABEL,
                        .flags = MUSTER_HUD_BOLD,
                        .text = figure.text,
                        .tooltip = words_translate(seat, MUSTER_TEXT("The speed of the game")),
                        .colour = speed == 1 ? COLOUR_WHITE : COLOUR_WARNING,
                    });
    seat_end_panel(seat);
    show_button(seat, true);
    seat_end_panel(seat);
}

void pace_change(const Seat *seat, bool is_faster)
{
    *find_pace(seat) = limit((int64_t)*find_pace(seat) + (is_faster ? 1 : -1));
}
