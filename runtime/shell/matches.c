#include "content/content.h"
#include "shell/settings.h"
#include "shell/shell.h"

#include <glib/gi18n-lib.h>
#include <muster/scenario.h>

static const MusterValue *find_mode(const MusterShell *shell, uint32_t mode)
{
    return muster_value_get_item(muster_value_get(shell->menu_settings, "modes"), mode);
}

const MusterValue *matches_get_mode(const MusterShell *shell)
{
    return find_mode(shell, shell->mode);
}

MusterContent *matches_dup_content(const MusterShell *shell, uint32_t mode,
                                   MusterMatchOptions *options, GError **error)
{
    const MusterValue *changes = muster_value_get(find_mode(shell, mode), "set");
    g_autoptr(MusterSource) source = muster_source_ref(muster_content_get_source(shell->content));

    if (shell->scenario && g_strcmp0(options->map, MUSTER_SCENARIO_MAP) == 0)
        return muster_scenario_stage(shell->content, shell->scenario, options, error);
    if (muster_value_get_count(changes) == 0)
        return muster_content_ref(shell->content);

    for (size_t index = 0; index < muster_value_get_count(changes); index++) {
        g_autoptr(MusterSource) before = source;

        source = muster_source_with_assignment(
            before, muster_value_get_string(muster_value_get_item(changes, index), ""), error);
        if (!source) {
            g_prefix_error(error, "project.menu.modes.%u.set.%zu: ", mode, index);
            return NULL;
        }
    }

    return content_compile_or_fail(source, muster_content_get_registry(shell->content), error);
}

static bool begin(MusterShell *shell, uint32_t mode, const char *map, const SavedGame *saved,
                  GError **error)
{
    MusterMatchOptions options = {
        .map = map && *map ? map : NULL,
        .seed = shell->options.has_seed ? shell->options.seed : g_random_int(),
        .bots = shell->options.is_watched,
    };
    g_autoptr(MusterContent) content = matches_dup_content(shell, mode, &options, error);
    Play *play = content ? play_new(content, &options, saved, error) : NULL;
    bool is_briefed = false;

    if (!play)
        return false;

    g_clear_pointer(&shell->play, play_free);
    shell->play = play;
    shell->mode = mode;
    shell->is_new_match = true;
    shell->ended_at = -1;
    muster_live_set_speed(play->live, shell->speed);

    is_briefed = settings_flag(matches_get_mode(shell), "briefings") && play->frame->tick == 0;
    shell_open(shell, is_briefed ? PAGE_BRIEFING : PAGE_NONE);
    return true;
}

bool matches_start(MusterShell *shell, uint32_t mode, const char *map, GError **error)
{
    return begin(shell, mode, map ? map : settings_text(find_mode(shell, mode), "map"), NULL,
                 error);
}

/* A story is saved at the start of each map, so that Continue takes it up from there. */
bool matches_next_map(MusterShell *shell, GError **error)
{
    g_autofree char *map = g_strdup(shell->play->frame->next_map);

    return matches_start(shell, shell->mode, map, error) &&
           (shell->page != PAGE_BRIEFING || matches_save(shell, SLOT_AUTOMATIC, error));
}

bool matches_load(MusterShell *shell, uint32_t slot, GError **error)
{
    g_auto(SavedGame) saved = {0};

    return saves_read(shell->folder, slot, &saved, error) &&
           begin(shell, saved.mode, saved.map, &saved, error);
}

bool matches_save(MusterShell *shell, uint32_t slot, GError **error)
{
    g_auto(SavedGame) saved = {.mode = shell->mode};

    return play_save(shell->play, &saved, error) && saves_write(shell->folder, slot, &saved, error);
}

bool muster_shell_start(MusterShell *shell, const char *map, GError **error)
{
    return matches_start(shell, MUSTER_NONE, map, error);
}

bool muster_shell_start_scenario(MusterShell *shell, const char *id, GError **error)
{
    g_autofree char *before = shell->scenario;

    shell->scenario = g_strdup(id);
    if (matches_start(shell, MUSTER_NONE, MUSTER_SCENARIO_MAP, error))
        return true;

    g_free(shell->scenario);
    shell->scenario = g_steal_pointer(&before);
    return false;
}

bool muster_shell_suspend(MusterShell *shell, GError **error)
{
    if (!shell->play || shell->play->frame->outcome != MUSTER_OUTCOME_RUNNING ||
        shell->play->frame->tick == 0)
        return true;
    return matches_save(shell, SLOT_AUTOMATIC, error);
}
