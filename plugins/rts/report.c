#include "report.h"

#include "palette.h"
#include "records.h"
#include "wording.h"

#define ICON_PIXELS 20.0f
#define TEXT_PIXELS 13.0f
#define NAME_WIDTH 132.0f
#define FIGURE_WIDTH 58.0f
#define NOTE_WIDTH 240.0f

#define CROSS_TILES 0.3f

static void show_text(const Seat *seat, const char *text, MusterColour colour)
{
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_LABEL,
                        .text = text,
                        .size = TEXT_PIXELS,
                        .width = NOTE_WIDTH,
                        .colour = colour,
                    });
}

static void begin_cell(const Seat *seat, uint32_t flags, float width)
{
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_PANEL,
                        .flags = MUSTER_HUD_PLAIN | flags,
                        .width = width,
                    });
}

static void show_figure(const Seat *seat, const char *text, MusterColour colour)
{
    begin_cell(seat, MUSTER_HUD_CENTRED, FIGURE_WIDTH);
    show_text(seat, text, colour);
    seat_end_panel(seat);
}

static void show_count(const Seat *seat, uint32_t count, MusterColour colour)
{
    show_figure(seat, count > 0 ? words_number((float)count).text : "–",
                count > 0 ? colour : COLOUR_QUIET);
}

static void show_icon(const Seat *seat, uint32_t archetype, uint32_t team)
{
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_ICON,
                        .archetype = game_archetype_name(&seat->game, archetype),
                        .team = seat_team_name(seat, team),
                        .tooltip = words_archetype(seat, archetype),
                        .size = ICON_PIXELS,
                    });
}

static Toll sum_tolls(const Game *game, Span span)
{
    Toll sum = {0};

    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        Toll toll = records_get_toll(game, archetype, span);

        sum.kills += toll.kills;
        sum.lost += toll.lost;
        sum.destroyed += toll.destroyed;
    }
    return sum;
}

static void show_attackers(const Seat *seat)
{
    const Game *game = &seat->game;

    begin_cell(seat, MUSTER_HUD_ROW, 0);
    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        uint32_t count = records_get_toll(game, archetype, SPAN_WAVE).destroyed;
        if (count == 0)
            continue;

        show_icon(seat, archetype, game->rules->horde);
        show_text(seat, words_number((float)count).text, COLOUR_WARNING);
    }
    seat_end_panel(seat);
}

static void show_defenders(const Seat *seat)
{
    const Game *game = &seat->game;

    begin_cell(seat, MUSTER_HUD_ROW, 0);
    begin_cell(seat, 0, NAME_WIDTH);
    seat_end_panel(seat);
    show_figure(seat, words_translate(seat, MUSTER_TEXT("Kills")), COLOUR_QUIET);
    show_figure(seat, words_translate(seat, MUSTER_TEXT("Fallen")), COLOUR_QUIET);
    seat_end_panel(seat);

    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        Toll toll = records_get_toll(game, archetype, SPAN_WAVE);
        if (toll.kills + toll.lost == 0)
            continue;

        begin_cell(seat, MUSTER_HUD_ROW, 0);
        begin_cell(seat, MUSTER_HUD_ROW, NAME_WIDTH);
        show_icon(seat, archetype, game->team);
        show_text(seat, words_archetype(seat, archetype), COLOUR_WHITE);
        seat_end_panel(seat);
        show_count(seat, toll.kills, COLOUR_GOOD);
        show_count(seat, toll.lost, COLOUR_BAD);
        seat_end_panel(seat);
    }
}

static void draw_losses(const Seat *seat, const Records *records)
{
    for (uint32_t i = 0; i < 2 * records->place_count && i < 2 * RECORD_PLACES; i++) {
        MusterVec2 arm = {CROSS_TILES, i % 2 ? CROSS_TILES : -CROSS_TILES};

        seat_draw(seat, (MusterMark){
                            .kind = MUSTER_MARK_LINE,
                            .flags = MUSTER_MARK_UNDER,
                            .at = muster_sub(records->places[i / 2], arm),
                            .to = muster_add(records->places[i / 2], arm),
                            .stroke = COLOUR_BAD,
                            .width = 3,
                        });
    }
}

static void show_toggle(const Seat *seat, const char *text)
{
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_BUTTON,
                        .anchor = MUSTER_ANCHOR_TOP_RIGHT,
                        .text = words_translate(seat, text),
                        .size = TEXT_PIXELS,
                        .key = "i",
                        .action = ACTION_REPORT,
                    });
}

static void show_wave(const Seat *seat, const Records *records)
{
    const Game *game = &seat->game;
    Toll sum = sum_tolls(game, SPAN_WAVE);
    Words length = words_clock((float)records->ticks / (float)game->match.tick_rate);

    seat_begin_panel(seat, MUSTER_ANCHOR_TOP_RIGHT, 0);
    seat_show(seat, (MusterHudElement){
                        .kind = MUSTER_HUD_LABEL,
                        .flags = MUSTER_HUD_BOLD,
                        .text = words_fill(seat, MUSTER_TEXT("Wave {1} outlasted in {2}"),
                                           words_number((float)records->wave).text, length.text)
                                    .text,
                    });
    if (sum.destroyed > 0)
        show_attackers(seat);
    if (sum.kills + sum.lost > 0)
        show_defenders(seat);
    if (records->harm > 0) {
        show_text(seat,
                  words_fill(seat, MUSTER_TEXT("The headquarters took {1} damage."),
                             words_number(ceilf(records->harm)).text, "")
                      .text,
                  COLOUR_WARNING);
    }
    show_text(seat,
              words_translate(seat, sum.lost > 0 ? MUSTER_TEXT("Crosses mark where they fell.")
                                                 : MUSTER_TEXT("Nothing was lost.")),
              COLOUR_QUIET);
    show_toggle(seat, MUSTER_TEXT("Hide the report"));
    seat_end_panel(seat);
    draw_losses(seat, records);
}

static void add_line(const Seat *seat, Words *words, const char *pattern, uint32_t count,
                     const char *name)
{
    words_append(words, *words->text ? "\n" : "");
    words_append(words, words_fill(seat, pattern, words_number((float)count).text, name).text);
}

static void summarise_match(const Seat *seat)
{
    const Game *game = &seat->game;
    uint32_t lost[2] = {0}; /* units, and structures */
    uint32_t best = MUSTER_NONE;
    uint32_t most_kills = 0;
    Words words = {0};

    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        Toll toll = records_get_toll(game, archetype, SPAN_MATCH);

        lost[game_is_structure(game, archetype)] += toll.lost;
        if (toll.kills > most_kills) {
            most_kills = toll.kills;
            best = archetype;
        }
    }

    if (game->match.outcome == MUSTER_OUTCOME_DEFEAT)
        add_line(seat, &words, MUSTER_TEXT("You reached wave {1}"), game->progress->survived + 1,
                 "");
    else
        add_line(seat, &words, MUSTER_TEXT("Waves outlasted: {1}"), game->progress->survived, "");
    add_line(seat, &words, MUSTER_TEXT("Enemies destroyed: {1}"),
             sum_tolls(game, SPAN_MATCH).destroyed, "");
    if (best != MUSTER_NONE)
        add_line(seat, &words, MUSTER_TEXT("Most kills: {2}, with {1}"), most_kills,
                 words_archetype(seat, best));
    add_line(seat, &words, MUSTER_TEXT("Units lost: {1}"), lost[false], "");
    add_line(seat, &words, MUSTER_TEXT("Structures lost: {1}"), lost[true], "");
    ui->summarise(seat->client, words.text);
}

void report_present(const Seat *seat)
{
    const Records *records = records_read(&seat->game);

    if (seat->game.match.outcome != MUSTER_OUTCOME_RUNNING)
        summarise_match(seat);
    else if (records->wave == 0 || !seat_can_command(seat))
        return;
    else if (seat->memory->folded_report == records->wave)
        show_toggle(seat, MUSTER_TEXT("Show the report"));
    else
        show_wave(seat, records);
}

void report_toggle(const Seat *seat)
{
    uint32_t wave = records_read(&seat->game)->wave;

    seat->memory->folded_report = seat->memory->folded_report == wave ? 0 : wave;
}
