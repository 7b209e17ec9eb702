/* Writes the JSON Schemas and the reference page of the runtime and the shipped plugins. */
#include "reference.h"

#include <muster/registry.h>

#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        g_printerr("Usage: %s SCHEMA-FOLDER REFERENCE-FILE\n", argv[0]);
        return EXIT_FAILURE;
    }

    g_autoptr(MusterRegistry) registry = muster_registry_new();
    const MusterCatalog *catalog = muster_registry_get_catalog(registry);
    g_autofree char *reference = reference_write(catalog);
    g_autoptr(GError) error = NULL;

    if (!muster_catalog_save_schemas(catalog, argv[1], &error) ||
        !g_file_set_contents(argv[2], reference, -1, &error)) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
