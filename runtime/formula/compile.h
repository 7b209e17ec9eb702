/* Turns a formula's text into a tree, with every name resolved. */
#pragma once

#include "base/names.h"
#include "formula/formula.h"

#include <muster/content.h>
#include <muster/tools/catalog.h>

/* The names that a formula can use. */
typedef struct FormulaScope {
    /* Of the entity that it is about. */
    Names stats;
    Names vars;
    Names sensors;
    Names facts;
    Names states;
    uint32_t machine; /* among the archetype's, whose states those are */

    /* They hide the others. */
    const MusterParameter *parameters;
    uint32_t parameter_count;

    /* Of the project. */
    Names all_stats;
    Names all_vars;
    Names team_stats;
    Names team_vars;
    Names teams;
    Names inputs;
    Names tags;
    Names places;
    Names fields;
    const MusterCatalog *catalog; /* has the plugins' functions */

    /* For the names that functions take. `list_names` is NULL where there is no project. */
    const MusterContent *content;
    Names (*list_names)(const struct FormulaScope *scope, MusterNameKind kind, Arena *arena);
    char *(*explain_unknown)(MusterReferenceKind kind, const char *name, const Names *known);

    /* A fact's own formula, which may be NULL. False if the fact depends on itself. */
    bool (*get_fact)(void *data, uint32_t fact, const MusterFormula **formula);
    void *data;
} FormulaScope;

/* A name in the text, or a call to a plugin's function. */
typedef struct FormulaName {
    uint32_t start;
    uint32_t length;
    MusterReferenceKind kind;
    const char *plugin;      /* of a function; otherwise NULL */
    const char *declaration; /* the path of a parameter; otherwise NULL */
    const char *family;      /* of a custom name; otherwise NULL */
} FormulaName;

typedef struct FormulaRequest {
    const char *text;
    FormulaType type;
    const FormulaScope *scope;
    uint32_t site; /* tells its random numbers from those of other formulas */
    Arena *arena;
    GArray *names; /* gets each FormulaName; may be NULL */
} FormulaRequest;

#define FORMULA_ERROR (formula_error_quark())
GQuark formula_error_quark(void);

typedef enum FormulaError {
    FORMULA_ERROR_SYNTAX,
    FORMULA_ERROR_NAME,
    FORMULA_ERROR_TYPE,
    FORMULA_ERROR_LIMIT,
} FormulaError;

/* A blank text gives NULL and no error. An error's message starts with the column. */
const MusterFormula *formula_compile(const FormulaRequest *request, GError **error);

/* Adds new strings for all that a formula in this scope can say. */
void formula_list_words(const FormulaScope *scope, GPtrArray *words);

/* Whether formulas could call a plugin's function of this name. */
bool formula_can_call(const char *name);

/* Whether the formula, or a fact in it, draws a random number. */
bool formula_is_random(const MusterFormula *formula);

/* Whether two are written alike. Either may be NULL. */
bool formula_is_same(const MusterFormula *a, const MusterFormula *b);

/* Whether any of its terms is of this kind. */
bool formula_has(const MusterFormula *formula, Operation operation);
