/* Printing a project's errors and warnings. */
#pragma once

#include <muster/diagnostic.h>
#include <muster/value.h>

/* One a line on standard error, as a compiler prints them. */
void diagnostics_print(const MusterDiagnostics *problems);

/* Adds the lists `errors` and `warnings` to a JSON result. */
void diagnostics_put(MusterBuilder *result, const MusterDiagnostics *problems);
