/* What the editor and the commands ask of a source: its files, its descriptors, its names and
 * checks. */
#pragma once

#include <muster/registry.h>
#include <muster/source.h>
#include <muster/tools/document.h>

MUSTER_BEGIN_DECLS

/* The same project with the document at `path` read from `bytes`, or gone if they are NULL. */
MusterSource *muster_source_with_file(const MusterSource *source, const char *path, GBytes *bytes);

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

/* Reads what a person typed for the setting at `path`, and decodes it. Within a bag or an absent
 * plugin's settings, it is JSON or else a string. */
MusterValue *muster_source_parse(const MusterSource *source, const char *path, const char *text,
                                 GError **error);

/* The tree with a value written at `path`, or removed by NULL. Unlike muster_value_set, it first
 * writes out an inherited or default list that the path runs through, and refuses a path into a
 * document that does not exist or is unreadable. A whole new document may be set. */
MusterValue *muster_source_dup_tree_with(const MusterSource *source, const char *path,
                                         const MusterValue *value, GError **error);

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

/* A name within a formula, and what it stands for there. */
typedef struct MusterFormulaName {
    char *path;     /* of the formula */
    uint32_t start; /* bytes into its text */
    uint32_t length;
    MusterReferenceKind kind;

    /* For a key of a map that has MUSTER_SETTING_SCOPED, its path, and otherwise NULL. Such a name
     * may also be the whole of a text, or with `is_key` the last key of `path`. */
    char *declaration;
    bool is_key;

    const char *family; /* of a custom name that a function takes; it lasts with the registry */
} MusterFormulaName;

/* Every MusterFormulaName that could be resolved in the project, even if it has errors. A formula
 * that is inherited is listed at the path where it is written. For renaming and listing uses. */
GArray *muster_source_list_formula_names(const MusterSource *source,
                                         const MusterRegistry *registry);

/* Whether formulas give the word a meaning of their own where a name of this kind would stand. */
bool muster_formula_reserves(MusterReferenceKind kind, const char *word);

/* The sorted words that the formula at `path` may use, such as "ammo", "enemies.count" and "min(".
 * A name that a function takes comes after the call's start, with a comma for each argument before
 * it: "count(wolf". */
GStrv muster_source_list_formula_words(const MusterSource *source, const MusterRegistry *registry,
                                       const char *path);

MUSTER_END_DECLS
