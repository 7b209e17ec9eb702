/* A snapshot of a whole project: one immutable tree of all its documents, the documents that could
 * not be read, and the way to its assets.
 *
 *     {"project": {...}, "maps": {ID: {...}}, "archetypes": {ID: {...}}, ...}
 *
 * Setting paths lead into that tree. Any thread may use a source. Const results are borrowed. */
#pragma once

#include <muster/document.h>

MUSTER_BEGIN_DECLS

/* The `format_version` of project.json that this release writes. It reads earlier ones too. */
#define MUSTER_FORMAT_VERSION 2

/* Where a project's files are kept, such as a folder or a package. Names are relative to the
 * project, with slashes. Any thread may call these. */
typedef struct MusterStore {
    /* Fails with MUSTER_ERROR_NOT_FOUND if there is no such file. */
    GBytes *(*read)(void *data, const char *file, GError **error);

    /* The files under a folder at any depth, each starting with "FOLDER/", in any order. */
    GStrv (*list)(void *data, const char *folder);

    GDestroyNotify free; /* may be NULL */
    const void *reserved[4];
} MusterStore;

/* Reads every document, and writes nothing. It fails only if there is no project.json or its
 * format is too new. A document that cannot be read is left out of the tree. */
MusterSource *muster_source_load(const MusterCatalog *catalog, const char *folder, GError **error);

/* The same from any store. It takes over `data`, also when it fails. */
MusterSource *muster_source_load_store(const MusterCatalog *catalog, const MusterStore *store,
                                       void *data, GError **error);

/* A project that exists only in memory, and has no assets. `tree` is decoded and upgraded. */
MusterSource *muster_source_new(const MusterCatalog *catalog, const MusterValue *tree);

/* The same project with another tree, at a cost that does not depend on the documents' size. Its
 * tile rows must be decoded already. An unreadable document that the tree now has is readable. */
MusterSource *muster_source_with_tree(const MusterSource *source, const MusterValue *tree);

/* The same project with the document at `path` read from `bytes`, or gone if they are NULL. */
MusterSource *muster_source_with_file(const MusterSource *source, const char *path, GBytes *bytes);

/* The same project under another catalog, as after plugins have been loaded. */
MusterSource *muster_source_with_catalog(const MusterSource *source, const MusterCatalog *catalog);

MusterSource *muster_source_ref(const MusterSource *source);
void muster_source_unref(MusterSource *source);

const MusterCatalog *muster_source_get_catalog(const MusterSource *source);

/* Absolute. NULL unless it was loaded from a folder. */
const char *muster_source_get_folder(const MusterSource *source);

/* The tree as written. It has a map for every folder, even an empty one. */
const MusterValue *muster_source_get_tree(const MusterSource *source);

/* The tree with each `extend` resolved. A document whose parent is missing, or that is part of a
 * cycle, inherits nothing. A document that has not changed keeps its pointer between sources. */
const MusterValue *muster_source_get_merged(const MusterSource *source);

/* The paths of the documents in the tree, and of those that could not be read. */
GStrv muster_source_list_documents(const MusterSource *source);
GStrv muster_source_list_unreadable(const MusterSource *source);

/* Whether `path` lies in a document that could not be read, which must not be overwritten. */
bool muster_source_is_unreadable(const MusterSource *source, const char *path);

/* The bytes that the document at `path` was last read from, or NULL. */
GBytes *muster_source_get_bytes(const MusterSource *source, const char *path);

/* The line of a setting, or else of its nearest ancestor that is written. Zero if the document has
 * changed since it was read. */
uint32_t muster_source_find_line(const MusterSource *source, const char *path);

/* The descriptor at a path, whether or not a value is written there. The error suggests a name.
 * Within a bag, a point or tiles there is none. */
const MusterSetting *muster_source_find_setting(const MusterSource *source, const char *path,
                                                GError **error);

/* What holds at a path: the value written, or else inherited, or else the default. A struct has
 * only its written and inherited fields; see muster_setting_fill_defaults. It fails if the path
 * names a document, map entry or list item that does not exist, or no setting. */
MusterValue *muster_source_dup_effective(const MusterSource *source, const char *path,
                                         GError **error);

/* Reads what a person typed for the setting at `path`, and decodes it. Within a bag or an absent
 * plugin's settings, it is JSON or else a string. */
MusterValue *muster_source_parse(const MusterSource *source, const char *path, const char *text,
                                 GError **error);

/* The tree with a value written at `path`, or removed by NULL. Unlike muster_value_set, it first
 * writes out an inherited or default list that the path runs through, and refuses a path into a
 * document that does not exist or is unreadable. A whole new document may be set. */
MusterValue *muster_source_dup_tree_with(const MusterSource *source, const char *path,
                                         const MusterValue *value, GError **error);

/* The project with "PATH=VALUE" applied: the two functions above, then muster_source_with_tree. */
MusterSource *muster_source_with_assignment(const MusterSource *source, const char *assignment,
                                            GError **error);

/* Walks what is written at and under `path`, which is "" for the whole project. It knows the kind
 * of a variant that inherits its key. To walk what is inherited too, give the merged tree to
 * muster_setting_walk. */
void muster_source_walk(const MusterSource *source, const char *path, MusterVisitor visitor,
                        void *data);

/* Reports unreadable documents, wrong types and ranges, unknown keys and kinds, missing required
 * settings, bad `extend`s and passed limits, in the document at `path` or with "" in all. It does
 * not look at references or inside formulas. */
void muster_source_validate(const MusterSource *source, const char *path,
                            MusterDiagnostics *diagnostics);

/* Whether such names belong to one document: sensors, facts, goals, actions and states, and a
 * scenario's entities. */
bool muster_reference_is_local(MusterReferenceKind kind);

/* The sorted names that a reference of this kind may take. `from` is the path of the reference,
 * which matters for a local or custom kind. It walks the project, so keep the result. */
GStrv muster_source_list_names(const MusterSource *source, MusterReferenceKind kind,
                               const char *from);

/* An asset, by its path under assets/. A path that leads out of there is refused. */
GBytes *muster_source_read_asset(const MusterSource *source, const char *asset, GError **error);

/* All assets, sorted. */
GStrv muster_source_list_assets(const MusterSource *source);

/* The same for any file of the project, such as "po/es.po", and any of its folders. */
GBytes *muster_source_read_file(const MusterSource *source, const char *file, GError **error);
GStrv muster_source_list_files(const MusterSource *source, const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterSource, muster_source_unref)

MUSTER_END_DECLS
