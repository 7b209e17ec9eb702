/* An exporter that writes a map's entities as JSON: muster export PROJECT --format roster -o FILE.
 */
#include <muster/plugin.h>
#include <string.h>

static const MusterAuthoring *api;

static void export_roster(MusterJob *job, const char *map, const char *file)
{
    const char *path = api->join(job, api->join(job, "maps", map), "entities");
    const char *json = api->to_json(job, api->get(job, path));

    api->write_file(job, file, json, strlen(json));
}

static const MusterExporterInfo roster_info = {
    .size = sizeof(MusterExporterInfo),
    .id = "@ID@.roster",
    .label = "Roster",
    .help = "The entities of a map, as JSON",
    .suffix = "roster",
    .run = export_roster,
};

static bool load(const MusterHost *host)
{
    api = host->authoring;
    return api->add_exporter(host, &roster_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
