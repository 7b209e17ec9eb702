#include "shell/saves.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <muster/diagnostic.h>
#include <string.h>

/* A file is a GVariant: this text, the version, and a body whose type depends on the version. */
#define MAGIC "Muster saved game"
#define FILE_TYPE "(suv)"
#define BODY_TYPE "(usxuaya{say})"

enum {
    MAX_FOLDER_CHARACTERS = 60
};

void saved_game_clear(SavedGame *game)
{
    g_clear_pointer(&game->map, g_free);
    g_clear_pointer(&game->snapshot, g_bytes_unref);
    g_clear_pointer(&game->memories, g_variant_unref);
}

char *saves_dup_usual_folder(const char *title)
{
    g_autoptr(GString) name = g_string_new(NULL);

    for (int count = 0; *title && count < MAX_FOLDER_CHARACTERS; count++) {
        gunichar letter = g_utf8_get_char(title);

        g_string_append_unichar(name, g_unichar_isalnum(letter) ? g_unichar_tolower(letter) : '-');
        title = g_utf8_next_char(title);
    }
    return g_build_filename(g_get_user_data_dir(), "muster", "games",
                            name->len > 0 ? name->str : "untitled", NULL);
}

static char *dup_slot_name(uint32_t slot)
{
    return slot == SLOT_AUTOMATIC ? g_strdup("automatic.save") : g_strdup_printf("%u.save", slot);
}

/* It is mapped, so that listing the slots does not read their snapshots. */
static GVariant *read_body(const char *path, GError **error)
{
    g_autoptr(GMappedFile) mapping = g_mapped_file_new(path, FALSE, error);
    g_autoptr(GBytes) bytes = mapping ? g_mapped_file_get_bytes(mapping) : NULL;
    g_autoptr(GVariant) file = NULL;
    g_autoptr(GVariant) body = NULL;
    g_autofree char *magic = NULL;
    uint32_t version = 0;

    if (!bytes)
        return NULL;

    file = g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(FILE_TYPE), bytes, FALSE));
    g_variant_get(file, FILE_TYPE, &magic, &version, &body);
    if (g_str_equal(magic, MAGIC) && version > SAVED_GAME_VERSION)
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_TOO_NEW,
                    _("%s is a saved game of version %u, and this Muster reads version %d"), path,
                    version, SAVED_GAME_VERSION);
    else if (!g_str_equal(magic, MAGIC) || !g_variant_is_of_type(body, G_VARIANT_TYPE(BODY_TYPE)))
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID,
                    _("%s is damaged, or is not a saved game"), path);
    else
        return g_steal_pointer(&body);
    return NULL;
}

bool saves_read(const char *folder, uint32_t slot, SavedGame *game, GError **error)
{
    g_autofree char *name = dup_slot_name(slot);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GVariant) body = read_body(path, error);
    g_autoptr(GVariant) snapshot = NULL;

    if (!body)
        return false;

    g_variant_get(body, "(usxu@ay@a{say})", &game->mode, &game->map, &game->saved_at,
                  &game->seconds, &snapshot, &game->memories);
    game->snapshot = g_variant_get_data_as_bytes(snapshot);
    return true;
}

bool saves_write(const char *folder, uint32_t slot, const SavedGame *game, GError **error)
{
    g_autofree char *name = dup_slot_name(slot);
    GVariant *body = g_variant_new(
        "(usxu@ay@a{say})", game->mode, game->map, game->saved_at, game->seconds,
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, game->snapshot, TRUE), game->memories);
    g_autoptr(GVariant) file =
        g_variant_ref_sink(g_variant_new(FILE_TYPE, MAGIC, SAVED_GAME_VERSION, body));

    return saves_write_file(folder, name, g_variant_get_data(file), g_variant_get_size(file),
                            error);
}

uint32_t saves_find_latest(const char *folder)
{
    uint32_t latest = MUSTER_NONE;
    int64_t latest_time = INT64_MIN;

    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        g_auto(SavedGame) game = {0};

        if (saves_read(folder, slot, &game, NULL) && game.saved_at > latest_time) {
            latest = slot;
            latest_time = game.saved_at;
        }
    }
    return latest;
}

bool saves_write_file(const char *folder, const char *name, const void *bytes, size_t size,
                      GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    if (g_mkdir_with_parents(folder, 0700) != 0) {
        int cause = errno;

        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
                    _("The folder %s cannot be made: %s"), folder, g_strerror(cause));
        return false;
    }
    return g_file_set_contents(path, bytes, (gssize)size, error);
}
