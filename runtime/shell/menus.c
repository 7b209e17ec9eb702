#include "shell/settings.h"
#include "shell/shell.h"

#include <glib/gi18n-lib.h>

#define VICTORY_COLOUR 0x8ff0a4ffu
#define DEFEAT_COLOUR 0xff7b63ffu
#define QUIET_COLOUR 0xb4bccdffu

/* Logical pixels. */
enum {
    TITLE_SIZE = 60,
    BANNER_SIZE = 48,
    HEADING_SIZE = 26,
    TEXT_SIZE = 16,
    BUTTON_SIZE = 18,
    TITLE_WIDTH = 900,
    PROSE_WIDTH = 560,
    BUTTON_WIDTH = 280,
    WIDE_BUTTON_WIDTH = 420,
    VOLUME_WIDTH = 200,
};

/* A page in the making. */
typedef struct Sheet {
    const MusterShell *shell;
    MusterHud *hud;
} Sheet;

static const char *translate(const Sheet *sheet, const MusterValue *settings, const char *key)
{
    return translation_get(sheet->shell->translation, settings_text(settings, key));
}

static const MusterValue *get_setting(const Sheet *sheet, const char *path)
{
    return muster_value_get(
        muster_source_get_merged(muster_content_get_source(sheet->shell->content)), path);
}

static const char *get_map_label(const Sheet *sheet, const char *map)
{
    const char *label =
        translate(sheet, muster_value_get_member(get_setting(sheet, "maps"), map), "label");

    return *label ? label : map;
}

static void open_panel(const Sheet *sheet, uint32_t flags)
{
    muster_hud_add(sheet->hud, &(MusterHudElement){.kind = MUSTER_HUD_PANEL,
                                                   .flags = flags,
                                                   .anchor = MUSTER_ANCHOR_CENTRE});
}

static void close_panel(const Sheet *sheet)
{
    muster_hud_add(sheet->hud, &(MusterHudElement){.kind = MUSTER_HUD_END});
}

static void add_heading(const Sheet *sheet, const char *text, float size, MusterColour colour)
{
    muster_hud_add(sheet->hud, &(MusterHudElement){.kind = MUSTER_HUD_LABEL,
                                                   .flags = MUSTER_HUD_BOLD | MUSTER_HUD_CENTRED,
                                                   .anchor = MUSTER_ANCHOR_CENTRE,
                                                   .text = text,
                                                   .size = size,
                                                   .width = TITLE_WIDTH,
                                                   .colour = colour});
}

static void open_page(const Sheet *sheet, const char *heading)
{
    open_panel(sheet, MUSTER_HUD_ROOMY);
    add_heading(sheet, heading, HEADING_SIZE, 0);
}

static void add_prose(const Sheet *sheet, const char *text, uint32_t flags, MusterColour colour)
{
    if (text && *text)
        muster_hud_add(sheet->hud, &(MusterHudElement){.kind = MUSTER_HUD_LABEL,
                                                       .flags = flags,
                                                       .text = text,
                                                       .size = TEXT_SIZE,
                                                       .width = PROSE_WIDTH,
                                                       .colour = colour});
}

static void add_wide_button(const Sheet *sheet, const char *text, const char *detail, Choice choice,
                            uint32_t argument)
{
    muster_hud_add(sheet->hud,
                   &(MusterHudElement){.kind = MUSTER_HUD_BUTTON,
                                       .flags = choice ? 0 : MUSTER_HUD_DISABLED,
                                       .text = text,
                                       .detail = detail,
                                       .size = BUTTON_SIZE,
                                       .width = detail ? WIDE_BUTTON_WIDTH : BUTTON_WIDTH,
                                       .action = choice,
                                       .argument = argument});
}

static void add_button(const Sheet *sheet, const char *text, Choice choice, uint32_t argument)
{
    add_wide_button(sheet, text, NULL, choice, argument);
}

static void build_title(const Sheet *sheet)
{
    const MusterShell *shell = sheet->shell;
    const MusterValue *project = get_setting(sheet, "project");
    size_t modes = muster_value_get_count(muster_value_get(shell->menu_settings, "modes"));
    uint32_t latest = saves_find_latest(shell->folder);

    add_heading(sheet, translate(sheet, project, "name"), TITLE_SIZE, 0);
    open_panel(sheet, MUSTER_HUD_ROOMY);
    if (modes > 1)
        add_button(sheet, _("Play"), CHOICE_OPEN, PAGE_MODES);
    else
        add_button(sheet, _("Play"), CHOICE_PLAY, modes == 1 ? 0 : MUSTER_NONE);

    add_button(sheet, _("Continue"), latest != MUSTER_NONE ? CHOICE_LOAD : 0, latest);
    add_button(sheet, _("Load game"), latest != MUSTER_NONE ? CHOICE_OPEN : 0, PAGE_LOAD);
    add_button(sheet, _("Options"), CHOICE_OPEN, PAGE_OPTIONS);
    add_button(sheet, _("Credits"), CHOICE_OPEN, PAGE_CREDITS);
    if (shell->options.has_window)
        add_button(sheet, _("Quit"), CHOICE_QUIT, 0);
}

static void build_modes(const Sheet *sheet)
{
    const MusterValue *modes = muster_value_get(sheet->shell->menu_settings, "modes");

    open_page(sheet, _("Play"));
    for (uint32_t index = 0; index < muster_value_get_count(modes); index++) {
        const MusterValue *mode = muster_value_get_item(modes, index);
        const char *label = translate(sheet, mode, "label");

        add_wide_button(sheet, *label ? label : get_map_label(sheet, settings_text(mode, "map")),
                        translate(sheet, mode, "description"), CHOICE_PLAY, index);
    }
    add_button(sheet, _("Back"), CHOICE_BACK, 0);
}

static void build_briefing(const Sheet *sheet)
{
    const char *map = sheet->shell->play->frame->map;
    const MusterValue *settings = muster_value_get_member(get_setting(sheet, "maps"), map);

    open_page(sheet, get_map_label(sheet, map));
    add_prose(sheet, translate(sheet, settings, "description"), 0, 0);
    add_button(sheet, _("Begin"), CHOICE_BACK, 0);
    add_button(sheet, _("Main menu"), CHOICE_LEAVE, 0);
}

static void build_pause(const Sheet *sheet)
{
    bool has_saves = saves_find_latest(sheet->shell->folder) != MUSTER_NONE;

    open_page(sheet, _("Paused"));
    add_prose(sheet, sheet->shell->message, MUSTER_HUD_CENTRED, VICTORY_COLOUR);
    add_button(sheet, _("Resume"), CHOICE_BACK, 0);
    add_button(sheet, _("Save game"), CHOICE_OPEN, PAGE_SAVE);
    add_button(sheet, _("Load game"), has_saves ? CHOICE_OPEN : 0, PAGE_LOAD);
    add_button(sheet, _("Options"), CHOICE_OPEN, PAGE_OPTIONS);
    add_button(sheet, _("Restart"), CHOICE_RESTART, 0);
    add_button(sheet, _("Main menu"), CHOICE_LEAVE, 0);
}

static char *format_duration(uint32_t seconds)
{
    return g_strdup_printf("%u:%02u", seconds / 60, seconds % 60);
}

static void build_end(const Sheet *sheet)
{
    const MusterFrame *frame = sheet->shell->play->frame;
    const Presentation *presentation = sheet->shell->shown.presentation;
    g_autofree char *duration = format_duration(frame->tick / frame->tick_rate);
    g_autofree char *summary =
        g_strdup_printf("%s · %s", get_map_label(sheet, frame->map), duration);

    open_panel(sheet, MUSTER_HUD_ROOMY);
    if (frame->outcome == MUSTER_OUTCOME_VICTORY)
        add_heading(sheet, _("Victory"), BANNER_SIZE, VICTORY_COLOUR);
    else if (frame->outcome == MUSTER_OUTCOME_DEFEAT)
        add_heading(sheet, _("Defeat"), BANNER_SIZE, DEFEAT_COLOUR);
    else
        add_heading(sheet, _("Draw"), BANNER_SIZE, 0);

    if (presentation && presentation->summary)
        add_prose(sheet, presentation->summary, MUSTER_HUD_CENTRED | MUSTER_HUD_BOLD, 0);
    add_prose(sheet, summary, MUSTER_HUD_CENTRED, QUIET_COLOUR);
    if (frame->next_map)
        add_button(sheet, _("Continue"), CHOICE_NEXT_MAP, 0);
    add_button(sheet, _("Play again"), CHOICE_RESTART, 0);
    add_button(sheet, _("Main menu"), CHOICE_LEAVE, 0);
}

static void add_volume(const Sheet *sheet, const char *label, float volume, Choice choice)
{
    g_autofree char *text = g_strdup_printf("%s %d%%", label, (int)roundf(volume * 100));
    MusterHudElement step = {
        .kind = MUSTER_HUD_BUTTON, .text = "−", .size = BUTTON_SIZE, .action = choice};

    open_panel(sheet, MUSTER_HUD_ROW | MUSTER_HUD_PLAIN);
    muster_hud_add(sheet->hud, &step);
    muster_hud_add(sheet->hud, &(MusterHudElement){.kind = MUSTER_HUD_BAR,
                                                   .text = text,
                                                   .value = volume,
                                                   .width = VOLUME_WIDTH,
                                                   .size = 2 * TEXT_SIZE});
    step.text = "+";
    step.argument = 1;
    muster_hud_add(sheet->hud, &step);
    close_panel(sheet);
}

static const char *get_language_name(const MusterShell *shell)
{
    if (!*shell->preferences.language)
        return _("as the system");
    if (g_str_equal(shell->preferences.language, ORIGINAL_LANGUAGE))
        return _("original");
    return translation_get_name(shell->translation);
}

static void build_options(const Sheet *sheet)
{
    const MusterShell *shell = sheet->shell;
    g_auto(GStrv) languages = translation_list_languages(muster_content_get_source(shell->content));
    g_autofree char *language = g_strdup_printf(_("Language: %s"), get_language_name(shell));

    open_page(sheet, _("Options"));
    add_volume(sheet, _("Sound"), shell->preferences.sound_volume, CHOICE_SOUND);
    add_volume(sheet, _("Music"), shell->preferences.music_volume, CHOICE_MUSIC);
    if (shell->options.has_window)
        add_button(sheet,
                   shell->preferences.is_full_screen ? _("Full screen: on") : _("Full screen: off"),
                   CHOICE_FULL_SCREEN, 0);
    if (languages[0])
        add_button(sheet, language, CHOICE_LANGUAGE, 0);
    add_button(sheet, _("Back"), CHOICE_BACK, 0);
}

static void build_credits(const Sheet *sheet)
{
    open_page(sheet, _("Credits"));
    add_prose(sheet, translate(sheet, get_setting(sheet, "project"), "credits"), MUSTER_HUD_CENTRED,
              0);
    add_prose(sheet, _("Made with Muster"), MUSTER_HUD_CENTRED, QUIET_COLOUR);
    add_button(sheet, _("Back"), CHOICE_BACK, 0);
}

static char *describe_saved_game(const Sheet *sheet, const SavedGame *game)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(game->saved_at / G_USEC_PER_SEC);
    g_autofree char *date = time ? g_date_time_format(time, "%F %R") : NULL;
    g_autofree char *duration = format_duration(game->seconds);

    return g_strjoin(" · ", get_map_label(sheet, game->map), duration, date, NULL);
}

/* A slot that cannot be read can still be chosen for loading, which then says what is wrong. */
static void build_slots(const Sheet *sheet, Choice choice)
{
    open_page(sheet, choice == CHOICE_SAVE ? _("Save game") : _("Load game"));
    for (uint32_t slot = choice == CHOICE_SAVE ? SLOT_AUTOMATIC + 1 : 0; slot < SLOT_COUNT;
         slot++) {
        g_auto(SavedGame) game = {0};
        g_autoptr(GError) error = NULL;
        bool is_read = saves_read(sheet->shell->folder, slot, &game, &error);
        bool is_empty = g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
        g_autofree char *name =
            slot == SLOT_AUTOMATIC ? g_strdup(_("Automatic")) : g_strdup_printf(_("Slot %u"), slot);
        g_autofree char *detail = is_read    ? describe_saved_game(sheet, &game)
                                  : is_empty ? g_strdup(_("Empty"))
                                             : g_strdup(_("Cannot be read"));

        add_wide_button(sheet, name, detail, is_empty && choice == CHOICE_LOAD ? 0 : choice, slot);
    }
    add_button(sheet, _("Back"), CHOICE_BACK, 0);
}

static void build_save(const Sheet *sheet)
{
    build_slots(sheet, CHOICE_SAVE);
}

static void build_load(const Sheet *sheet)
{
    build_slots(sheet, CHOICE_LOAD);
}

static void build_error(const Sheet *sheet)
{
    open_page(sheet, _("That did not work"));
    add_prose(sheet, sheet->shell->message, 0, 0);
    add_button(sheet, _("Back"), CHOICE_BACK, 0);
}

MusterHud *menus_build(const MusterShell *shell)
{
    static void (*const builders[])(const Sheet *sheet) = {
        [PAGE_TITLE] = build_title,       [PAGE_MODES] = build_modes,
        [PAGE_BRIEFING] = build_briefing, [PAGE_PAUSE] = build_pause,
        [PAGE_END] = build_end,           [PAGE_OPTIONS] = build_options,
        [PAGE_CREDITS] = build_credits,   [PAGE_SAVE] = build_save,
        [PAGE_LOAD] = build_load,         [PAGE_ERROR] = build_error,
    };
    Sheet sheet = {shell};

    if (shell->page == PAGE_NONE)
        return NULL;

    sheet.hud = muster_hud_new();
    builders[shell->page](&sheet);
    close_panel(&sheet);
    return sheet.hud;
}
