/* A field as the project declares it, and as a map paints it. */
#pragma once

#include "content/step.h"

#include <muster/tools/catalog.h>

typedef enum FieldKind {
    FIELD_PLAIN,
    FIELD_INFLUENCE,
    FIELD_SEEN,
    FIELD_DISTANCE,
} FieldKind;

typedef enum FieldWalls {
    FIELD_WALLS_AUTO,
    FIELD_WALLS_SOLID,
    FIELD_WALLS_OPAQUE,
    FIELD_WALLS_NONE,
} FieldWalls;

typedef enum FieldFalloff {
    FALLOFF_LINEAR,
    FALLOFF_NONE,
} FieldFalloff;

/* The settings of every kind of source, of which each has some. Its formulas are the director's,
 * with the entity as the target. */
typedef struct FieldSource {
    MusterFilter filter;
    MusterList teams;  /* of team numbers */
    MusterList places; /* of place numbers */
    const MusterFormula *condition;
    const MusterFormula *value;
    const MusterFormula *radius;
    const MusterFormula *arc;
    uint32_t falloff; /* FieldFalloff */
    float every;
} FieldSource;

typedef struct Field {
    MusterVariant source; /* a FieldKind with its FieldSource, or none */
    float spread;
    float fade;
    uint32_t walls; /* FieldWalls */
    float min;
    float max;
    MusterColour colour;
} Field;

/* The number in a cell is the index of its value. */
typedef struct Painting {
    MusterList values; /* of float */
    const MusterTiles *cells;
} Painting;

static inline FieldKind field_kind(const Field *field)
{
    return field->source.kind ? *(const FieldKind *)field->source.kind : FIELD_PLAIN;
}

/* field_settings.c */

extern const MusterSetting field_setting;
extern const MusterSetting painting_setting;

void fields_fill_catalog(MusterCatalog *catalog);

/* check_fields.c */

struct Compiler;
void check_fields(const struct Compiler *compiler);

/* For a step with MUSTER_EXECUTOR_CHANGES_FIELD. */
void check_deposit(const struct Compiler *compiler, const Step *step);
