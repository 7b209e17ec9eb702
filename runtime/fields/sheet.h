/* What a world holds for its fields. */
#pragma once

#include "content/field.h"
#include "world/world.h"

/* A strip is this many rows, and is one job for a thread. It is cut into patches. */
#define STRIP_HEIGHT 32

typedef struct FieldProgress {
    uint64_t changes; /* grows whenever a value may have changed */
    uint64_t inputs;  /* the hash of what a walking distance is measured from; 0 starts afresh */
} FieldProgress;

/* One field's values in a match. */
typedef struct FieldSheet {
    const Field *field;
    uint32_t name_number;
    const Painting *painting; /* or NULL */
    uint8_t walls;            /* MusterCellFlags */
    uint32_t period;          /* the ticks from one update to the next */

    /* An update spreads and fades in this many passes, which may be none. */
    uint32_t passes;
    float share; /* see FieldLoops */
    float kept;

    /* State. The rows are `stride` long, and hold zero beyond the map. */
    float *values;
    FieldProgress *progress;

    /* State too, of a walking distance alone: the measuring that is under way. */
    float *draft;
    Store *queues[2];

    /* By strip, then by patch. One that is not live holds only zeros. */
    uint8_t *is_live;
    bool is_at_rest; /* none is live */
} FieldSheet;

/* One thread's working memory. */
typedef struct FieldScratch {
    float *fresh;     /* a strip's rows */
    uint8_t *open[3]; /* single rows, with a margin at either end */
} FieldScratch;

typedef struct Fields {
    uint32_t count;
    FieldSheet *sheets;
    uint32_t stride;
    uint32_t patch_count; /* across */
    uint32_t strip_count;

    /* Working memory. */
    FieldScratch *scratch; /* by worker */
    float *halos;          /* by strip: the rows above and below it, as they were */
    uint8_t *is_due;       /* like `is_live` */
    GArray *sources;       /* Source; see sources.h */
} Fields;

extern uint32_t fields_slot;

/* NULL in a project without fields. */
static inline Fields *fields_of(const World *world)
{
    return world->attached[fields_slot];
}

/* NULL for a number that is no field's. */
static inline FieldSheet *field_sheet(const World *world, uint32_t field)
{
    const Fields *fields = fields_of(world);

    return fields && field < fields->count ? &fields->sheets[field] : NULL;
}

static inline float *field_row(const World *world, const FieldSheet *sheet, int32_t y)
{
    return sheet->values + (size_t)y * fields_of(world)->stride;
}

/* What a field holds where it does not reach. */
static inline float field_get_blank(const FieldSheet *sheet)
{
    return field_kind(sheet->field) == FIELD_DISTANCE ? sheet->field->max : 0;
}

/* Notes that the cells of a box on the map may have ceased to be zero. */
void field_wake(const World *world, FieldSheet *sheet, MusterCellBox box);

/* Fills in the map's width of painted values, with zero where nothing is painted. */
void field_read_paint(const World *world, const FieldSheet *sheet, int32_t y, float *values);

/* Runs a job for each strip, on all threads if about so many cells are worth waking them for. */
void fields_run_strips(World *world, uint64_t cells, PoolJob job, void *data);

/* spread.c: one pass of spreading and fading. */
void field_spread(World *world, FieldSheet *sheet);

/* derive.c: renews an influence, or what is seen. */
void field_derive(World *world, FieldSheet *sheet);

/* distance.c. The first begins to measure if the inputs have changed, and it is not measuring. The
 * second goes on for at most so many cells. */
void field_begin_distances(World *world, FieldSheet *sheet);
void field_advance_distances(const World *world, FieldSheet *sheet, uint32_t budget);
