/* Imports and exports the maps of the Tiled editor, as TMX and TMJ. */
#include "tiled.h"

const MusterAuthoring *api;
const MusterImportTable *importing;

static void export_tmx(MusterJob *job, const char *map, const char *file)
{
    export_map(job, map, file, write_xml);
}

static void export_tmj(MusterJob *job, const char *map, const char *file)
{
    export_map(job, map, file, write_json);
}

static const MusterImporterInfo importer = {
    .size = sizeof importer,
    .id = "tiled.import",
    .label = MUSTER_TEXT("Tiled map"),
    .help = MUSTER_TEXT("An orthogonal map from Tiled, with its tilesets and images"),
    .suffixes = "tmx tmj json xml",
    .run = import_map,
};

static const MusterExporterInfo tmx_exporter = {
    .size = sizeof tmx_exporter,
    .id = "tiled.tmx",
    .label = MUSTER_TEXT("Tiled map (XML)"),
    .help = MUSTER_TEXT("A TMX file, with its images in a folder beside it"),
    .suffix = "tmx",
    .run = export_tmx,
};

static const MusterExporterInfo tmj_exporter = {
    .size = sizeof tmj_exporter,
    .id = "tiled.tmj",
    .label = MUSTER_TEXT("Tiled map (JSON)"),
    .help = MUSTER_TEXT("A TMJ file, with its images in a folder beside it"),
    .suffix = "tmj",
    .run = export_tmj,
};

static bool load(const MusterHost *host)
{
    api = host->authoring;
    importing = host->get_table(MUSTER_IMPORT_TABLE);
    return api->add_importer(host, &importer) && api->add_exporter(host, &tmx_exporter) &&
           api->add_exporter(host, &tmj_exporter);
}

MUSTER_PLUGIN("tiled", MUSTER_TEXT("Tiled maps"), load)
