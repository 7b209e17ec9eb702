/* Imports any bytes as a Tiled map and as a Moving AI map, and exports what comes of them. */
#include <muster/authoring.h>
#include <muster/registry.h>

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void import_and_export(const MusterSource *empty, const char *suffix, const char *file)
{
    static const char *const formats[] = {"tmx", "tmj"};
    g_autoptr(MusterJobResult) result = muster_authoring_import(
        empty, muster_authoring_find_importer(empty, suffix, NULL), file, "map", NULL, NULL);

    for (size_t i = 0; result != NULL && i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(MusterSource) source = muster_source_with_tree(empty, result->tree);
        const MusterKind *exporter = muster_authoring_find_exporter(source, formats[i], NULL);

        muster_job_result_free(muster_authoring_export(source, exporter, "map", "out", NULL, NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static MusterRegistry *registry;
    static MusterSource *empty;
    int descriptor = memfd_create("input", 0);
    g_autofree char *file = g_strdup_printf("/proc/self/fd/%d", descriptor);

    if (registry == NULL) {
        registry = muster_registry_new();
        empty = muster_source_new(muster_registry_get_catalog(registry), NULL);
    }

    g_assert(write(descriptor, data, size) == (ssize_t)size);
    import_and_export(empty, ".tmx", file);
    import_and_export(empty, ".map", file);
    close(descriptor);
    return 0;
}
