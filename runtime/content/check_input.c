/* Finds the names of keys and gamepad controls that nothing would ever press. */
#include "content/compiler.h"

#include <glib/gi18n-lib.h>

/* Each key that types a character is named by it, in lower case. */
static bool is_character(const char *name)
{
    return g_utf8_strlen(name, -1) == 1 && g_unichar_isgraph(g_utf8_get_char(name)) &&
           !g_unichar_isupper(g_utf8_get_char(name));
}

static bool check_control(const MusterVisit *visit, void *compiler)
{
    const MusterSetting *setting = visit->setting;
    const char *name = muster_value_get_string(visit->value, "");

    if (!setting || setting->type != MUSTER_SETTING_STRING || !setting->choices || !*name ||
        is_character(name) || muster_setting_find_choice(setting, name) != MUSTER_NONE)
        return true;

    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const MusterChoice *choice = setting->choices; choice->name; choice++)
        g_ptr_array_add(known, (char *)choice->name);

    g_autofree char *lower = g_utf8_strdown(name, -1);
    g_autofree char *hint =
        muster_did_you_mean(name, (const char *const *)known->pdata, known->len);

    if (is_character(lower))
        compiler_warning(compiler, "unknown-control", visit->path,
                         _("Keys are named in lower case: “%s”."), lower);
    else
        compiler_warning(compiler, "unknown-control", visit->path,
                         _("“%s” is not the name of a key or a button.%s"), name, hint);
    return true;
}

void check_input(const Compiler *compiler)
{
    muster_source_walk(compiler->content->source, "project.input", check_control, (void *)compiler);
}
