#include "cli/command.h"

#include <stdio.h>

bool command_misused(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
    return false;
}

bool command_check_range(const char *option, int64_t value, int64_t low, int64_t high,
                         GError **error)
{
    if (value >= low && value <= high)
        return true;
    return command_misused(error, _("%s must be from %lld to %lld."), option, (long long)low,
                           (long long)high);
}

bool command_check_assignments(const char *const *assignments, GError **error)
{
    for (size_t i = 0; assignments && assignments[i]; i++) {
        if (!strchr(assignments[i], '='))
            return command_misused(error, _("“%s” is not of the form PATH=VALUE."), assignments[i]);
    }
    return true;
}

void command_put_text(MusterBuilder *result, const char *key, const char *text)
{
    muster_builder_put(result, key, muster_value_new_string(text));
}

void command_put_number(MusterBuilder *result, const char *key, double number)
{
    muster_builder_put(result, key, muster_value_new_number(number));
}

void command_print_json(MusterBuilder *builder)
{
    g_autoptr(MusterValue) value = muster_builder_finish(builder);
    g_autofree char *text = muster_value_to_json(value);

    puts(text);
}

MusterValue *command_new_string_list(const char *const *strings)
{
    MusterBuilder *list = muster_builder_new_list();

    for (size_t i = 0; strings[i]; i++)
        muster_builder_add(list, muster_value_new_string(strings[i]));
    return muster_builder_finish(list);
}

void command_report_made(const Invocation *call, const char *key, const char *made,
                         const char *const *warnings)
{
    if (call->json) {
        MusterBuilder *result = muster_builder_new_map();
        command_put_text(result, key, made);
        muster_builder_put(result, "warnings",
                           warnings ? command_new_string_list(warnings) : muster_value_new_list());
        command_print_json(result);
        return;
    }

    for (size_t i = 0; warnings && warnings[i]; i++)
        fprintf(stderr, _("Warning: %s\n"), warnings[i]);
}
