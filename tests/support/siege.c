#include "support/siege.h"

MusterContent *siege_compile(const char *const *assignments)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterRegistry) registry = muster_registry_new();
    g_autoptr(MusterSource) source =
        muster_source_load(muster_registry_get_catalog(registry), SAMPLE_FOLDER, &error);

    for (; !error && *assignments; assignments++) {
        g_autoptr(MusterSource) before = source;

        source = muster_source_with_assignment(before, *assignments, &error);
    }
    g_assert_no_error(error);

    g_autoptr(MusterDiagnostics) diagnostics = muster_diagnostics_new(source);
    MusterContent *content = muster_content_compile(source, registry, diagnostics);

    muster_diagnostics_check(diagnostics, &error);
    g_assert_no_error(error);
    return content;
}

MusterMatch *siege_new(const MusterContent *content, const char *map, const char *width,
                       uint32_t threads)
{
    const MusterMatchOptions options = {.map = map, .seed = 1, .threads = threads};
    g_autoptr(GError) error = NULL;

    g_setenv("MUSTER_ISA", width ? width : "", true);
    MusterMatch *match = muster_match_new(content, &options, &error);

    g_assert_no_error(error);
    return match;
}
