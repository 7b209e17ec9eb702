/* What the parts of the content compiler share.
 *
 * Binding turns a document's value into its C struct, by the descriptors alone. Linking then fills
 * in what follows from several settings together. Brains, profiles and triggers are compiled once
 * for each archetype that uses them, since their names mean that archetype's stats. */
#pragma once

#include "content/content.h"
#include "formula/compile.h"

typedef struct Compiler {
    MusterContent *content;
    Arena *arena;
    const MusterCatalog *catalog;
    const MusterValue *tree; /* with inheritance resolved */
    MusterDiagnostics *diagnostics;

    GArray *formula_names; /* gets each MusterFormulaName; may be NULL */

    /* For completion: `words` gets what the formulas of the document at `words_path` may say. */
    const char *words_path;
    GPtrArray *words;

    GArray *formulas;   /* CompiledFormula, for the checks */
    bool *is_written;   /* by stat: whether any step or plugin setting names it */
    GHashTable *used;   /* the paths of the brains, profiles and routines that are used */
    GHashTable *faulty; /* the id and path of each error so far */

    bool *is_made;         /* by archetype: whether a step, a plugin or a command may make one */
    GPtrArray *stand_ins;  /* the Archetypes of the brains and profiles that none uses */
    ScenarioStage *stages; /* by scenario */
    GHashTable *named_objects; /* from a map's entities or shapes to those that have a name */
} Compiler;

typedef struct CompiledFormula {
    const char *path;
    const MusterFormula *formula;
    const Archetype *archetype;
} CompiledFormula;

typedef struct Calling Calling;

/* The archetype that things are being compiled for. */
typedef struct Scope {
    Compiler *compiler;
    Archetype *archetype;
    FormulaScope names;
    Brain *brain;        /* that is being linked, or NULL */
    Facts *facts;        /* may be NULL */
    GArray *lists;       /* StepList; NULL where brains have no place */
    bool is_stand_in;    /* for a brain or profile that no archetype uses */
    uint32_t kind_depth; /* how many kinds and blocks the setting being bound is within */

    /* For steps within steps; see compound.h. */
    GArray *held_lists;     /* HeldList; NULL unless a step's settings are being bound */
    const Calling *calling; /* the routine that is being written out, or NULL */
    uint32_t call_site;     /* tells its random numbers from those of its other calls */
    uint32_t local_count;
} Scope;

/* compile.c */

/* Validates and compiles, without the checks that only warn. The content is whole only if there
 * was no error. */
MusterContent *compile_regardless(const MusterSource *source, const MusterRegistry *registry,
                                  MusterDiagnostics *diagnostics);

/* content.c */

MusterContent *content_new(const MusterSource *source, const MusterRegistry *registry);

/* bind.c */

/* Fills `out`, which is zeroed and has the setting's compiled size. With `out` NULL it only checks.
 */
void bind_setting(Scope *scope, const MusterSetting *setting, const MusterValue *value,
                  const char *path, void *out);

/* The same for the document at `path`, or with NULL for one that has only defaults. */
void bind_document(Scope *scope, const MusterSetting *setting, const char *path, void *out);

/* The same into new memory. */
void *bind_path(Scope *scope, const MusterSetting *setting, const char *path);

/* The settings of a plugin's kind, in new memory. `value` may be NULL. */
void *bind_kind(Scope *scope, const MusterKind *kind, const MusterValue *value, const char *path);

/* The plugins' blocks in a struct's value, as a list of Block. */
MusterList bind_blocks(Scope *scope, const char *family, const char *path);

const MusterFormula *bind_formula(Scope *scope, const MusterValue *value, FormulaType type,
                                  const char *path);

/* Adds FormulaNames to the compiler's `formula_names`. */
void compiler_list_formula_names(const Compiler *compiler, const GArray *names, const char *path);

/* references.c */

/* Says that `name` is not of that kind, and suggests one that is. */
char *reference_explain_unknown(MusterReferenceKind kind, const char *name, const Names *known);

/* The names of a kind that can be used where the scope is. See content_list_names. */
Names reference_list_names(const FormulaScope *scope, MusterNameKind kind, Arena *arena);

/* The number of the thing named, or MUSTER_NONE. That is an error at `path`, unless it is NULL. */
uint32_t bind_reference(Scope *scope, MusterReferenceKind kind, const char *name, const char *path);

/* An error unless the project lists the plugin (NULL is the runtime). */
void require_plugin(Compiler *compiler, const char *plugin, const char *what, const char *path);

/* The path at which a setting is written, which for an inherited one is in another document. */
char *compiler_dup_written_path(const Compiler *compiler, const char *path);

/* These report at the written path. */
void compiler_error(const Compiler *compiler, const char *id, const char *path, const char *format,
                    ...) G_GNUC_PRINTF(4, 5);
void compiler_warning(const Compiler *compiler, const char *id, const char *path,
                      const char *format, ...) G_GNUC_PRINTF(4, 5);

/* scope.c */

/* A path that lives in the arena. `key` is escaped, and `rest` (it may be NULL) is not. */
const char *compiler_path(const Compiler *compiler, const char *path, const char *key,
                          const char *rest);
const MusterValue *compiler_get(const Compiler *compiler, const char *path, const char *rest);
void append_keys(const MusterValue *map, GPtrArray *list);

/* The name that a setting of the project gives, or if that is empty its default. */
const char *compiler_get_project_name(const Compiler *compiler, const char *key);

/* The names of a linked archetype and of the project. */
FormulaScope scope_names_of(const MusterContent *content, const Archetype *archetype);

/* A scope for further formulas about an archetype that is linked. */
Scope scope_of(Compiler *compiler, const Archetype *archetype);

Facts *facts_new(Compiler *compiler, const char *brain_path);

/* Formulas then see the facts and states of this brain, or again those of the archetype's own. */
void scope_enter_brain(Scope *scope, Brain *brain);
void scope_leave_brain(Scope *scope);

bool scope_get_fact(void *data, uint32_t fact, const MusterFormula **formula);

/* link_parameters.c */

/* Refuses the parameters whose names are reserved. */
void check_parameters(const Compiler *compiler, const MusterParameter *parameters, uint32_t count);

/* MusterBrainTable's `find_key`. */
uint32_t compiler_find_key(Compiler *compiler, const char *map, const char *use, bool is_key,
                           const char *complaint);

/* link_steps.c */

void link_steps(Scope *scope, MusterList steps);

/* Links a brain's steps and gives them their number. An empty list has none. */
ListNumber link_step_list(Scope *scope, StepList list);

/* Notes that what this formula gives may be reserved. It may be NULL. */
void link_reserving(Scope *scope, const MusterFormula *target);

/* Marks the sensors to whose nearest member a brain's steps walk. */
void link_walks(Scope *scope, MusterList steps);

/* The brain goes on from `walks` to `blows`, when the formula holds or with NULL when the walks are
 * over. If that is for being near their target, the blows go round walls to it themselves. */
void link_pursuit(MusterList walks, MusterList blows, const MusterFormula *when);

/* `prefix` tells their names from those of other triggers of the same entity. */
void link_triggers(Scope *scope, MusterList triggers, const char *path, const char *prefix);

/* link_archetype.c */

void link_archetype(Compiler *compiler, Archetype *archetype, const char *id);
void link_director(Compiler *compiler, Archetype *director);

/* Checks a brain or profile that no archetype uses, as if its user had every stat and var. */
void check_unused(Compiler *compiler, const char *brain, const char *profile);

/* link_brain.c */

/* Gives the archetype its brains and machines, which have only their names so far. */
void list_brains(Compiler *compiler, Archetype *archetype, const char *id);
void link_brains(Scope *scope);

/* link_map.c */

void check_tileset(Scope *scope, const char *id);
void link_map(Scope *scope, Map *map, const char *id);

/* check_sensors.c */

void check_sensors(Scope *scope);

/* check_input.c */

void check_input(const Compiler *compiler);

/* check_modes.c */

void check_modes(Compiler *compiler);

/* check_scenarios.c */

void check_scenarios(Compiler *compiler);

/* check_steps.c */

void check_steps(const Compiler *compiler);

/* Warns if a formula that is evaluated with no target reads one. It may be NULL. */
void check_targetless(const Compiler *compiler, const MusterFormula *formula, const char *path);

/* check_divisors.c */

void check_divisors(const Compiler *compiler);

#define list_edit(Type, list) ((Type *)(list).items)
