/* The inside of a shell. shell.c takes input, screen.c says what is on the screen, matches.c starts
 * and saves matches, menus.c builds the pages, and choices.c does what their buttons say. */
#pragma once

#include "shell/notices.h"
#include "shell/play.h"

typedef enum Page {
    PAGE_NONE, /* the match has the input */
    PAGE_TITLE,
    PAGE_MODES,
    PAGE_BRIEFING,
    PAGE_PAUSE,
    PAGE_END,
    PAGE_OPTIONS,
    PAGE_CREDITS,
    PAGE_SAVE,
    PAGE_LOAD,
    PAGE_ERROR,
} Page;

/* The `action` of a menu's button. A comment says what its `argument` is. */
typedef enum Choice {
    CHOICE_OPEN = 1, /* a Page */
    CHOICE_BACK,
    CHOICE_PLAY, /* a mode, or MUSTER_NONE */
    CHOICE_RESTART,
    CHOICE_NEXT_MAP,
    CHOICE_SAVE, /* a slot */
    CHOICE_LOAD,
    CHOICE_LEAVE,
    CHOICE_QUIT,
    CHOICE_SOUND, /* 1 for louder, 0 for quieter */
    CHOICE_MUSIC,
    CHOICE_FULL_SCREEN,
    CHOICE_LANGUAGE,
} Choice;

/* What the host was last given, kept as it is until the next advance. */
typedef struct Shown {
    MusterScreen screen;
    MusterContent *content;
    MusterFrame *frame;
    MusterValue *readouts; /* the frame's `hud` setting */
    Presentation *presentation;
    MusterDrawing *speech;
    MusterHud *hud;
    MusterHud *menu;
    char *music;
    GPtrArray *sounds;
} Shown;

struct MusterShell {
    MusterShellOptions options;
    char *folder;
    MusterContent *content; /* before any mode's changes */
    MusterValue *menu_settings;
    MusterPreferences preferences;
    Translation *translation;
    double time;

    Page page;
    bool is_menu_stale;
    char *message; /* of PAGE_ERROR, or a line on the pause menu */
    GPtrArray *sounds;
    bool wants_to_quit;

    Play *play; /* NULL outside a match */
    Notices *notices;
    uint32_t mode;
    char *scenario; /* the last that was started, or NULL */
    bool is_new_match;
    double ended_at; /* negative until the match ends */
    bool is_paused;
    double speed;

    Shown shown;
};

void shown_clear(Shown *shown);

void shell_open(MusterShell *shell, Page page);
void shell_report(MusterShell *shell, const GError *error);

/* Plays the sound that one of the menu's settings names. */
void shell_play_sound(MusterShell *shell, const char *setting);

/* The running mode's settings, or NULL. */
const MusterValue *matches_get_mode(const MusterShell *shell);

/* The content with a mode's changes or, on a scenario's map, with the scenario's. Those also
 * replace the options. */
MusterContent *matches_dup_content(const MusterShell *shell, uint32_t mode,
                                   MusterMatchOptions *options, GError **error);

/* With NULL, the mode's own map. If they fail, the match that was running goes on. */
bool matches_start(MusterShell *shell, uint32_t mode, const char *map, GError **error);
bool matches_next_map(MusterShell *shell, GError **error);
bool matches_load(MusterShell *shell, uint32_t slot, GError **error);

bool matches_save(MusterShell *shell, uint32_t slot, GError **error);

/* NULL for PAGE_NONE. */
MusterHud *menus_build(const MusterShell *shell);

void choices_make(MusterShell *shell, Choice choice, uint32_t argument);
