/* Reads any bytes as a package, and then its documents and assets. */
#include <muster/package.h>
#include <muster/registry.h>

#include <glib/gstdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_everything(const MusterSource *source)
{
    g_autoptr(MusterDiagnostics) problems = muster_diagnostics_new(source);
    g_auto(GStrv) assets = muster_source_list_assets(source);

    muster_source_validate(source, "", problems);
    for (size_t i = 0; assets[i]; i++)
        g_bytes_unref(muster_source_read_asset(source, assets[i], NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static MusterRegistry *registry;
    g_autofree char *file = NULL;

    if (!registry)
        registry = muster_registry_new();

    /* SQLite resolves links, so it cannot open a file in memory by its /proc name. */
    g_close(g_file_open_tmp(NULL, &file, NULL), NULL);
    g_file_set_contents_full(file, (const char *)data, (gssize)size, 0, 0600, NULL);

    g_autoptr(MusterSource) source = muster_source_load_package(
        muster_registry_get_catalog(registry), file, MUSTER_PACKAGE_BAKED_IMAGES, NULL);
    if (source)
        read_everything(source);

    g_unlink(file);
    return 0;
}
