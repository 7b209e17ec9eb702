#include "sense/candidates.h"
#include "base/hash.h"

float candidate_luck(const Rows *self, MusterTarget candidate, uint32_t draw, uint32_t site)
{
    MusterEntity asker = self->table->entities[self->rows[0]];
    uint64_t hash = hash_add(self->context->world->clock->seed, (uint64_t)draw << 32 | site);

    hash = hash_add(hash, (uint64_t)asker.generation << 32 | asker.slot);
    return hash_to_unit(
        hash_add(hash, (uint64_t)candidate.entity.generation << 32 | candidate.entity.slot));
}

static Rows asker_of(const Rows *rows)
{
    return world_rows(rows->context, rows->table, rows->rows);
}

static void read_numbers(const Rows *rows, const MusterFormula *node, float *numbers)
{
    const FormulaReader *plain = rows->context->world->reader;
    Rows asker = asker_of(rows);

    if (node->operation == OP_RANDOM) {
        uint32_t draw = ((const CandidateReader *)rows->reader)->draw;

        for (uint32_t i = 0; i < rows->count; i++)
            numbers[i] = candidate_luck(&asker, rows_target(rows, i), draw, node->index);
    } else if (formula_varies_by_candidate(node)) {
        plain->read_numbers(rows, node, numbers);
    } else {
        plain->read_numbers(&asker, node, numbers);
        for (uint32_t i = 1; i < rows->count; i++)
            numbers[i] = numbers[0];
    }
}

static void read_targets(const Rows *rows, const MusterFormula *node, MusterTarget *targets)
{
    const FormulaReader *plain = rows->context->world->reader;
    Rows asker = asker_of(rows);

    if (formula_varies_by_candidate(node)) {
        plain->read_targets(rows, node, targets);
        return;
    }

    plain->read_targets(&asker, node, targets);
    for (uint32_t i = 1; i < rows->count; i++)
        targets[i] = targets[0];
}

CandidateReader candidate_reader(uint32_t draw)
{
    return (CandidateReader){{read_numbers, read_targets}, draw};
}

void candidates_evaluate(const Rows *self, const MusterFormula *formula, uint32_t draw,
                         const MusterTarget *candidates, uint32_t count, float *numbers)
{
    const CandidateReader reader = candidate_reader(draw);
    uint32_t rows[MUSTER_RANGE_MAX];

    for (uint32_t i = 0; i < count; i++)
        rows[i] = self->rows[0];
    formula_evaluate(&(Rows){self->context, self->table, &reader.reader, count, rows, candidates},
                     formula, numbers);
}
