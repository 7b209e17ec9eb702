#include "fuzz/spoil.h"

#include "fuzz/fuzz.h"
#include "shell/saves.h"
#include "world/snapshot.h"

#include <glib/gstdio.h>

GVariant *spoil_child(GVariant *container, gsize index, Spoiler spoil, void *data)
{
    GVariantBuilder builder;

    g_variant_builder_init(&builder, g_variant_get_type(container));
    for (gsize i = 0; i < g_variant_n_children(container); i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(container, i);

        g_variant_builder_add_value(&builder, i == index ? spoil(child, data) : child);
    }
    return g_variant_builder_end(&builder);
}

GBytes *spoil_saved_game(GBytes *input, Spoiler spoil, void *data)
{
    const char *file = fuzz_write_file(FUZZ_SAVE_FILE, input);
    g_auto(SavedGame) game = {0};

    if (!saves_read(fuzz_get_folder(), SAVE_AUTOMATIC, &game, NULL) || !game.snapshot)
        return NULL;

    g_autoptr(GVariant) state = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(SNAPSHOT_TYPE), game.snapshot, FALSE));
    g_autoptr(GVariant) new_state = g_variant_ref_sink(spoil(state, data));
    g_auto(SavedGame) changed = {
        .map = g_strdup(game.map),
        .snapshot = g_variant_get_data_as_bytes(new_state),
        .memories = g_variant_ref_sink(spoil(game.memories, data)),
    };

    g_unlink(file);
    g_assert_true(saves_write(fuzz_get_folder(), SAVE_AUTOMATIC, &changed, NULL));
    return fuzz_read_file(file);
}
