/* Finds the changes of the menu's modes that cannot work, before a player chooses one. */
#include "content/variation.h"

#include <glib/gi18n-lib.h>

static void check_mode(Compiler *compiler, const MusterValue *changes, size_t mode)
{
    g_autoptr(Variation) variation =
        variation_new(compiler, "broken-mode", _("This mode cannot start:"));

    for (size_t i = 0; i < muster_value_get_count(changes); i++) {
        g_autofree char *path = g_strdup_printf("project.menu.modes.%zu.set.%zu", mode, i);

        variation_change(variation, muster_value_get_string(muster_value_get_item(changes, i), ""),
                         path);
    }
    variation_compile(variation);
}

void check_modes(Compiler *compiler)
{
    const MusterValue *modes = muster_value_get(compiler->tree, "project.menu.modes");

    for (size_t i = 0; i < muster_value_get_count(modes); i++)
        check_mode(compiler, muster_value_get_member(muster_value_get_item(modes, i), "set"), i);
}
