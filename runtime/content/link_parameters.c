/* Lets a kind of brain compile a setting for itself, with parameters, and look up names that only
 * it can place. */
#include "content/link_brain.h"

#include <glib/gi18n-lib.h>

void check_parameters(const Compiler *compiler, const MusterParameter *parameters, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (muster_formula_reserves(MUSTER_REFERS_SENSOR, parameters[i].name))
            compiler_error(compiler, "reserved-name", parameters[i].path,
                           _("“%s” is a word that formulas reserve. Choose another name."),
                           parameters[i].name);
    }
}

bool brain_linker_compile(BrainLinker *linker, const MusterSetting *setting, const char *path,
                          const MusterScope *given, void *out)
{
    Compiler *compiler = linker->scope->compiler;
    guint formula_count = compiler->formulas->len;
    Scope scope = *linker->scope;

    if (muster_value_get_type(muster_value_get(compiler->tree, path)) <= MUSTER_VALUE_NULL)
        return false;

    if (given) {
        check_parameters(compiler, given->parameters, given->parameter_count);
        scope.names.parameters = given->parameters;
        scope.names.parameter_count = given->parameter_count;
    }
    if (given && given->is_trial) {
        scope.names.stats = scope.names.all_stats;
        scope.names.vars = scope.names.all_vars;
        scope.is_stand_in = true;
    }
    if (setting)
        bind_document(&scope, setting, path, out);

    /* The later checks would take its stats for the archetype's. */
    if (given && given->is_trial)
        g_array_set_size(compiler->formulas, formula_count);
    return true;
}

uint32_t compiler_find_key(Compiler *compiler, const char *map, const char *use, bool is_key,
                           const char *complaint)
{
    g_autofree char *name =
        is_key ? muster_path_dup_key(use)
               : g_strdup(muster_value_get_string(muster_value_get(compiler->tree, use), ""));
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    guint index = 0;

    append_keys(muster_value_get(compiler->tree, map), keys);
    if (!g_ptr_array_find_with_equal_func(keys, name, g_str_equal, &index)) {
        g_autofree char *hint =
            muster_did_you_mean(name, (const char *const *)keys->pdata, keys->len);

        compiler_error(compiler, "unknown-name", use, _("“%s” %s%s"), name, _(complaint), hint);
        return MUSTER_NONE;
    }

    if (compiler->formula_names) {
        MusterFormulaName found = {compiler_dup_written_path(compiler, use),
                                   0,
                                   (uint32_t)strlen(name),
                                   MUSTER_REFERS_CUSTOM,
                                   muster_path_join(map, name),
                                   is_key};
        g_array_append_val(compiler->formula_names, found);
    }
    return index;
}
