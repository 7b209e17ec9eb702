/* Writes the JSON Schemas of the runtime and the shipped plugins into a folder. */
#include <muster/registry.h>

#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 2) {
        g_printerr("Usage: %s FOLDER\n", argv[0]);
        return EXIT_FAILURE;
    }

    g_autoptr(MusterRegistry) registry = muster_registry_new();
    g_autoptr(GError) error = NULL;

    if (!muster_catalog_save_schemas(muster_registry_get_catalog(registry), argv[1], &error)) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
