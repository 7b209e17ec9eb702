#include "project/plugins.h"

const MusterValue *plugins_get_listed(const MusterSource *source)
{
    return muster_value_get(muster_source_get_tree(source), "project.plugins");
}

MusterRegistry *plugins_load(const MusterSource *source, const char *origin,
                             MusterDiagnostics *problems)
{
    return muster_registry_new();
}
