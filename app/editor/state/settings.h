/* What the editor's panels need to know about a setting, worked out from its descriptor. */
#pragma once

#include <muster/source.h>
#include <muster/tools/catalog.h>

/* Whether it holds other settings: a struct, variant, list, map or bag. */
bool setting_has_members(const MusterSetting *setting);

/* Whether the user adds and removes its members: a list, map or bag. */
bool setting_is_collection(const MusterSetting *setting);

/* Whether it is a map whose keys bring names into being, as those of actions and teams do. */
bool setting_declares_entries(const MusterSetting *setting);

/* Whether it is a variant that the inspector leaves out of its holder, as it does a tree's nodes.
 */
bool setting_is_chosen_apart(const MusterSetting *setting);

/* The descriptor of a collection's members. */
const MusterSetting *setting_get_element(const MusterSetting *setting);

/* Stands for the descriptor of a value that has none: one in a bag, or under an unknown key. */
const MusterSetting *setting_get_untyped(void);

/* Translated. */
const char *setting_get_label(const MusterSetting *setting);
const char *kind_get_label(const MusterKind *kind);

/* A few words on what a value holds, such as "armed, not hurt". May be empty. */
char *setting_dup_summary(const MusterCatalog *catalog, const MusterSetting *setting,
                          const MusterValue *value);

/* The same for a condition, an effect or a number under its name. */
char *setting_dup_entry_summary(const char *key, const MusterValue *value);

/* The number that a value is, or that a formula spells. Otherwise NAN. */
double setting_get_plain_number(const MusterValue *value);

/* The least that a new value needs. `kind` is the id that a variant takes, and otherwise NULL. */
MusterValue *setting_dup_initial(const MusterCatalog *catalog, const MusterSetting *setting,
                                 const char *kind);

/* Whether the path is a folder of documents, such as "brains". */
bool source_is_folder(const MusterSource *source, const char *path);

/* Whether a setting is written or inherited, or is a field of something that is. */
bool source_has_path(const MusterSource *source, const char *path);

/* The descriptors of the fields of the struct or variant at a path; none for anything else. */
GPtrArray *source_list_fields(const MusterSource *source, const char *path);

/* Whether panels leave out this field of the struct at `path`: it has a tool of its own, or it is
 * only there for plugins' blocks and no listed plugin has one. */
bool source_hides_field(const MusterSource *source, const char *path, const MusterSetting *field);

/* Whether the document that the path's own extends has a value there. */
bool source_inherits_path(const MusterSource *source, const char *path);

/* What to call the thing at a path: an entry's name, or a setting's label. */
char *source_dup_title(const MusterSource *source, const char *path);

/* The titles that lead to a path, as in "Brains › guard › Actions". */
char *source_dup_trail(const MusterSource *source, const char *path);

/* The path of the document or entry that declares a name, or NULL. `from` is the reference's. */
char *source_dup_declaration(const MusterSource *source, MusterReferenceKind kind, const char *name,
                             const char *from);
