#include "formula/terms.h"

static void add_terms(const Rows *self, const MusterFormula *node, uint32_t depth, Arena *arena,
                      GArray *terms)
{
    if (node->type != FORMULA_NUMBER || (node->operation == OP_CONSTANT && depth > 0))
        return;

    MusterTerm term = {arena_printf(arena, "%.*s", (int)node->length, node->text), depth,
                       formula_evaluate_lane(self, 0, node)};
    const MusterTerm *previous =
        terms->len > 0 ? &g_array_index(terms, MusterTerm, terms->len - 1) : NULL;

    /* A call such as clamp(...) is several nodes that share one text. */
    bool is_repeat =
        previous && previous->depth + 1 == depth && g_str_equal(previous->text, term.text);

    if (!is_repeat)
        g_array_append_val(terms, term);
    for (uint32_t i = 0; i < node->operand_count && depth < FORMULA_MAX_DEPTH; i++)
        add_terms(self, node->operands[i], is_repeat ? depth : depth + 1, arena, terms);
}

MusterTerms formula_list_terms(const Rows *self, const MusterFormula *formula, Arena *arena)
{
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(MusterTerm));

    if (formula)
        add_terms(self, formula, 0, arena, terms);
    return (MusterTerms){arena_copy(arena, terms->data, terms->len * sizeof(MusterTerm)),
                         terms->len};
}
