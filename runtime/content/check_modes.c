/* Finds the changes of the menu's modes that cannot be made, before a player chooses one. */
#include "content/compiler.h"

#include <glib/gi18n-lib.h>

static void check_mode(const Compiler *compiler, const MusterValue *changes, size_t mode)
{
    g_autoptr(MusterSource) source = muster_source_ref(compiler->content->source);

    for (size_t i = 0; source && i < muster_value_get_count(changes); i++) {
        g_autoptr(MusterSource) before = source;
        g_autoptr(GError) error = NULL;
        g_autofree char *path = g_strdup_printf("project.menu.modes.%zu.set.%zu", mode, i);

        source = muster_source_with_assignment(
            before, muster_value_get_string(muster_value_get_item(changes, i), ""), &error);
        if (!source)
            compiler_warning(compiler, "broken-mode", path, _("This mode cannot start: %s"),
                             error->message);
    }
}

void check_modes(const Compiler *compiler)
{
    const MusterValue *modes = muster_value_get(compiler->tree, "project.menu.modes");

    for (size_t i = 0; i < muster_value_get_count(modes); i++)
        check_mode(compiler, muster_value_get_member(muster_value_get_item(modes, i), "set"), i);
}
