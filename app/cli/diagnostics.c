#include "cli/diagnostics.h"

#include "cli/command.h"

#include <stdio.h>

void diagnostics_print(const MusterDiagnostics *problems)
{
    for (size_t i = 0; i < muster_diagnostics_get_count(problems); i++) {
        const MusterDiagnostic *problem = muster_diagnostics_get(problems, i);
        g_autofree char *text = muster_diagnostic_format(problem);

        fprintf(stderr, "%s: %s\n",
                problem->severity == MUSTER_SEVERITY_ERROR ? _("error") : _("warning"), text);
    }
}

static MusterValue *new_list(const MusterDiagnostics *problems, MusterSeverity severity)
{
    MusterBuilder *list = muster_builder_new_list();

    for (size_t i = 0; i < muster_diagnostics_get_count(problems); i++) {
        const MusterDiagnostic *problem = muster_diagnostics_get(problems, i);
        if (problem->severity != severity)
            continue;

        MusterBuilder *entry = muster_builder_new_map();
        command_put_text(entry, "id", problem->id);
        command_put_text(entry, "file", problem->file);
        command_put_number(entry, "line", problem->line);
        command_put_number(entry, "column", problem->column);
        command_put_text(entry, "path", problem->path);
        command_put_text(entry, "message", problem->message);
        muster_builder_add(list, muster_builder_finish(entry));
    }
    return muster_builder_finish(list);
}

void diagnostics_put(MusterBuilder *result, const MusterDiagnostics *problems)
{
    muster_builder_put(result, "errors", new_list(problems, MUSTER_SEVERITY_ERROR));
    muster_builder_put(result, "warnings", new_list(problems, MUSTER_SEVERITY_WARNING));
}
