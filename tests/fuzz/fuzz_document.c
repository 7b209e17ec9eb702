/* Reads any bytes as each kind of document, tile rows included. What reads must validate without
 * harm, and have a canonical form that does not change when it is read again. */
#include <muster/registry.h>
#include <muster/source.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static GBytes *reformat(const MusterSource *empty, const char *path, GBytes *bytes)
{
    g_autoptr(MusterSource) source = muster_source_with_file(empty, path, bytes);
    g_autoptr(MusterDiagnostics) problems = muster_diagnostics_new(source);
    const MusterValue *document = muster_value_get(muster_source_get_tree(source), path);

    muster_source_validate(source, path, problems);
    return document ? muster_document_write(muster_source_get_catalog(source), path, document)
                    : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"project", "maps.a", "tilesets.a", "archetypes.a",
                                        "brains.a"};
    static MusterRegistry *registry;
    static MusterSource *empty;
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);

    if (registry == NULL) {
        registry = muster_registry_new();
        empty = muster_source_new(muster_registry_get_catalog(registry), NULL);
    }

    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GBytes) once = reformat(empty, paths[i], bytes);

        if (once == NULL)
            break;

        g_autoptr(GBytes) twice = reformat(empty, paths[i], once);

        g_assert(twice != NULL && g_bytes_equal(once, twice));
    }
    return 0;
}
