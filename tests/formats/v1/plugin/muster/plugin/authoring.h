/* Extending the editor and the command line: importers, exporters, checks, map generators, map
 * tools and overlays.
 *
 * Each call of an extension is a job. It reads one snapshot of the project and collects edits,
 * which the host applies as one undo step if the job succeeds. A job may run on any thread, beside
 * other jobs. Every value, string and byte that the host returns belongs to the job and is freed
 * with it, so a plugin frees nothing and keeps nothing.
 *
 *     static void check_teams(MusterJob *job)
 *     {
 *         if (api->get_count(api->get(job, "project.teams")) < 2)
 *             api->warn(job, "project.teams", MUSTER_TEXT("A match needs two teams."));
 *     }
 */
#pragma once

#include <muster/cell.h>
#include <muster/descriptor.h>
#include <muster/mark.h>
#include <muster/value_type.h>

#define MUSTER_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct MusterHost MusterHost;
typedef struct MusterJob MusterJob;

/* In every info, `size` is its sizeof, and `id` is the plugin's id, a dot and a name. A callback's
 * `settings` is a map with a value for each descriptor, defaults included; those descriptors need
 * no MUSTER_AT. */

/* Importers, exporters and generators are offered in every project. */
typedef struct MusterImporterInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const char *suffixes; /* of the files that it reads, in lower case: "tmx tmj" */

    /* Reads `file`, an absolute path, and sets the new map "maps.`map`" and whatever that needs. */
    void (*run)(MusterJob *job, const char *file, const char *map);
} MusterImporterInfo;

typedef struct MusterExporterInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const char *suffix; /* of the file that it writes, and its name for `--format` */

    /* Calls write_file for `file`, a name without a folder, and for any that go with it. */
    void (*run)(MusterJob *job, const char *map, const char *file);
} MusterExporterInfo;

typedef struct MusterGeneratorInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const MusterSetting *settings; /* may be NULL */

    /* Returns a map document, or fails. One project, settings and seed give one map. */
    const MusterValue *(*run)(MusterJob *job, const MusterValue *settings, uint64_t seed);
} MusterGeneratorInfo;

/* Checks, tools and overlays are offered in projects that list their plugin, or with `everywhere`
 * in all. */
typedef struct MusterCheckInfo {
    uint32_t size;
    const char *id; /* also the id of the problems that it reports */
    const char *label;
    const char *help;
    bool everywhere;

    /* Calls warn and fail, after each change to a project that has no other error. */
    void (*run)(MusterJob *job);
} MusterCheckInfo;

/* A click or a drag on a map. */
typedef struct MusterStroke {
    uint32_t size;
    const char *map;   /* its id */
    const char *layer; /* the path of the chosen layer; empty if there is none */
    MusterVec2 from;
    MusterVec2 to;
} MusterStroke;

typedef struct MusterToolInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const MusterSetting *settings; /* may be NULL */
    bool everywhere;

    /* Makes the stroke's edits. The host also calls it for previews, and drops those edits. */
    void (*run)(MusterJob *job, const MusterValue *settings, const MusterStroke *stroke);
} MusterToolInfo;

typedef struct MusterOverlayInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    bool everywhere;

    /* Calls draw, whenever the project changes while the overlay is on. */
    void (*run)(MusterJob *job, const char *map);
} MusterOverlayInfo;

typedef struct MusterAuthoring {
    uint32_t size;

    /* ---- Registering, within `load`. The host copies the struct, but not what it points to. */
    bool (*add_importer)(const MusterHost *host, const MusterImporterInfo *info);
    bool (*add_exporter)(const MusterHost *host, const MusterExporterInfo *info);
    bool (*add_generator)(const MusterHost *host, const MusterGeneratorInfo *info);
    bool (*add_check)(const MusterHost *host, const MusterCheckInfo *info);
    bool (*add_tool)(const MusterHost *host, const MusterToolInfo *info);
    bool (*add_overlay)(const MusterHost *host, const MusterOverlayInfo *info);

    /* ---- Reporting. `path` is a setting path, or NULL. The host translates `format`. A failure
     * drops the job's edits; in a check it is an error under Problems. `fail` returns false. */
    void (*warn)(MusterJob *job, const char *path, const char *format, ...) MUSTER_PRINTF(3);
    bool (*fail)(MusterJob *job, const char *path, const char *format, ...) MUSTER_PRINTF(3);

    /* For text that is not a format, such as a mark's. */
    const char *(*translate)(const char *text) __attribute__((format_arg(1)));

    /* Whether the job has failed or the user has cancelled it. Long loops should ask. */
    bool (*should_stop)(const MusterJob *job);

    /* ---- Memory and text. Numbers that `print` writes follow the user's locale. */
    void *(*alloc)(MusterJob *job, size_t size); /* zeroed */
    const char *(*print)(MusterJob *job, const char *format, ...)MUSTER_PRINTF(2);
    const char *(*join)(MusterJob *job, const char *path, const char *key); /* escapes the key */

    /* ---- The project, with the job's own edits. `get` gives what is written, inherited or else
     * the default, and NULL if the path names nothing. `get_filled` fills in the absent fields
     * within the value too, at a cost that grows with its size. */
    const MusterValue *(*get)(MusterJob *job, const char *path);
    const MusterValue *(*get_filled)(MusterJob *job, const char *path);

    /* Writes a setting or a whole document, or with NULL removes it. It fails on a bad path. */
    bool (*set)(MusterJob *job, const char *path, const MusterValue *value);

    /* A key for a new entity or shape of a map. A generator gets the same ones for one seed. */
    const char *(*new_id)(MusterJob *job);

    /* ---- Reading values. Each accepts NULL, and a value of another type. */
    MusterValueType (*get_type)(const MusterValue *value);
    bool (*get_bool)(const MusterValue *value, bool fallback);
    double (*get_number)(const MusterValue *value, double fallback);
    const char *(*get_string)(const MusterValue *value, const char *fallback);
    MusterVec2 (*get_point)(const MusterValue *value, MusterVec2 fallback);
    MusterColour (*get_colour)(const MusterValue *value, MusterColour fallback);
    size_t (*get_count)(const MusterValue *value); /* of a list or map */
    const MusterValue *(*get_item)(const MusterValue *value, size_t index);
    const char *(*get_key)(const MusterValue *value, size_t index);
    const MusterValue *(*get_member)(const MusterValue *value, const char *key);
    const MusterValue *(*find)(const MusterValue *value, const char *path);
    bool (*equal)(const MusterValue *a, const MusterValue *b);

    /* A tile grid. A cell outside it is empty, and a row is as long as the grid is wide. */
    uint32_t (*get_width)(const MusterValue *tiles);
    uint32_t (*get_height)(const MusterValue *tiles);
    MusterCell (*get_cell)(const MusterValue *tiles, int32_t x, int32_t y);
    void (*read_row)(const MusterValue *tiles, uint32_t y, MusterCell *cells);

    /* ---- Making values. */
    const MusterValue *(*new_bool)(MusterJob *job, bool truth);
    const MusterValue *(*new_number)(MusterJob *job, double number);
    const MusterValue *(*new_string)(MusterJob *job, const char *text);
    const MusterValue *(*new_point)(MusterJob *job, MusterVec2 point);
    const MusterValue *(*new_colour)(MusterJob *job, MusterColour colour);

    /* `cells` go row after row, or are NULL for an empty grid. It fails past the size limit. */
    const MusterValue *(*new_tiles)(MusterJob *job, uint32_t width, uint32_t height,
                                    const MusterCell *cells);

    /* A copy of a grid with a block of cells put at (x, y). */
    const MusterValue *(*paint)(MusterJob *job, const MusterValue *tiles, int32_t x, int32_t y,
                                uint32_t width, uint32_t height, const MusterCell *cells);

    /* A copy of a map (NULL is an empty one) with one member set or, by NULL, removed. */
    const MusterValue *(*with)(MusterJob *job, const MusterValue *map, const char *key,
                               const MusterValue *member);

    /* Lists and maps of any length. `add` and `put` skip NULL. `finish` ends the builder. */
    MusterBuilder *(*begin_list)(MusterJob *job);
    MusterBuilder *(*begin_map)(MusterJob *job);
    void (*add)(MusterBuilder *list, const MusterValue *item);
    void (*put)(MusterBuilder *map, const char *key, const MusterValue *member);
    const MusterValue *(*finish)(MusterJob *job, MusterBuilder *builder);

    /* Strict JSON. If it does not parse, the result is NULL, and `why` (may be NULL) the cause. */
    const MusterValue *(*from_json)(MusterJob *job, const char *text, const char **why);
    const char *(*to_json)(MusterJob *job, const MusterValue *value);

    /* ---- Files. What is read has a zero byte after its `size`, or is NULL with the cause in `why`
     * (may be NULL). read_file is for importers. */
    const char *(*read_file)(MusterJob *job, const char *file, size_t *size, const char **why);
    const char *(*read_asset)(MusterJob *job, const char *asset, size_t *size, const char **why);

    /* Adds an asset, such as "tiles/cave.png", and returns the name by which to refer to it. That
     * has a number if the name is taken by other bytes. NULL, and a failure, for a bad name. */
    const char *(*add_asset)(MusterJob *job, const char *name, const void *bytes, size_t size);

    /* For exporters: `name` is relative to the output's folder, and may not lead out of it. */
    bool (*write_file)(MusterJob *job, const char *name, const void *bytes, size_t size);

    /* ---- For overlays. It copies the mark and what that points to. */
    void (*draw)(MusterJob *job, const MusterMark *mark);
} MusterAuthoring;
