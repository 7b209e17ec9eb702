/* Warns of a divisor that can be zero, by working out the span of values that each term can take.
 */
#include "content/compiler.h"

#include <float.h>
#include <glib/gi18n-lib.h>

typedef struct Span {
    double low;
    double high;
} Span;

static const Span anything = {-FLT_MAX, FLT_MAX};
static const Span not_negative = {0, FLT_MAX};

/* The conditions under which a term is evaluated, innermost first. */
typedef struct Guard {
    const MusterFormula *condition;
    const struct Guard *outer;
} Guard;

typedef struct Check {
    const Compiler *compiler;
    const CompiledFormula *compiled;
} Check;

static double bound_or(const MusterFormula *bound, double fallback)
{
    return bound && bound->operation == OP_CONSTANT ? bound->constant : fallback;
}

static Span span_of_stat(const Check *check, uint32_t index)
{
    const Archetype *archetype = check->compiled->archetype;
    const Stat *stat = &archetype->stats[index];
    Span span = {bound_or(stat->range.min, -FLT_MAX), bound_or(stat->range.max, FLT_MAX)};

    /* An entity is dead, and evaluates nothing, once its last vital stat is used up. */
    if (archetype->vital_count > 0 && archetype->vitals[archetype->vital_count - 1] == index)
        return (Span){FLT_MIN, span.high};
    if (!check->compiler->is_written[stat->number] && index != archetype->amount_stat)
        return (Span){stat->initial, stat->initial};
    return span;
}

static Span multiply_spans(Span a, Span b)
{
    double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};

    return (Span){
        fmax(fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])), -FLT_MAX),
        fmin(fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3])), FLT_MAX),
    };
}

static bool holds_zero(Span span)
{
    return span.low <= 0 && span.high >= 0;
}

static Span span_of(const Check *check, const MusterFormula *node)
{
    Span spans[MUSTER_FUNCTION_MAX_PARAMETERS] = {0};

    for (uint32_t i = 0; i < node->operand_count; i++)
        spans[i] = span_of(check, node->operands[i]);

    Span a = spans[0];
    Span b = spans[1];

    switch (node->operation) {
    case OP_CONSTANT:
        return (Span){node->constant, node->constant};
    case OP_STAT:
        return span_of_stat(check, node->index);
    case OP_FACT:
        return a;
    case OP_NEGATE:
        return (Span){-a.high, -a.low};
    case OP_ABS:
        return (Span){holds_zero(a) ? 0 : fmin(fabs(a.low), fabs(a.high)), fmax(-a.low, a.high)};
    case OP_SQRT:
        return (Span){sqrt(fmax(a.low, 0)), sqrt(fmax(a.high, 0))};
    case OP_FLOOR:
        return (Span){floor(a.low), floor(a.high)};
    case OP_ADD:
        return (Span){a.low + b.low, a.high + b.high};
    case OP_SUBTRACT:
        return (Span){a.low - b.high, a.high - b.low};
    case OP_MULTIPLY:
        return multiply_spans(a, b);
    case OP_DIVIDE:
        return holds_zero(b) ? anything : multiply_spans(a, (Span){1 / b.high, 1 / b.low});
    case OP_MIN:
        return (Span){fmin(a.low, b.low), fmin(a.high, b.high)};
    case OP_MAX:
        return (Span){fmax(a.low, b.low), fmax(a.high, b.high)};
    case OP_IF:
        return (Span){fmin(b.low, spans[2].low), fmax(b.high, spans[2].high)};
    case OP_MODULO:
    case OP_STAT_OF:
    case OP_FIELD:
    case OP_TEAM_STAT:
    case OP_INPUT:
    case OP_CALL:
        return anything;
    default:
        return not_negative;
    }
}

static bool mentions(const MusterFormula *condition, const MusterFormula *term)
{
    for (uint32_t i = 0; i < condition->operand_count; i++) {
        if (mentions(condition->operands[i], term))
            return true;
    }
    return condition->length == term->length &&
           memcmp(condition->text, term->text, term->length) == 0;
}

/* A designer who tests the divisor first has thought of zero. */
static bool is_guarded(const Guard *guard, const MusterFormula *divisor)
{
    return guard && (mentions(guard->condition, divisor) || is_guarded(guard->outer, divisor));
}

static void check_node(const Check *check, const MusterFormula *node, const Guard *guard)
{
    Operation operation = node->operation;
    const MusterFormula *divisor = node->operands[1];
    Guard inner = {node->operands[0], guard};
    bool guards = operation == OP_IF || operation == OP_AND || operation == OP_OR;

    /* A fact's formula is checked at its own path. */
    if (operation == OP_FACT)
        return;

    for (uint32_t i = 0; i < node->operand_count; i++)
        check_node(check, node->operands[i], guards && i > 0 ? &inner : guard);

    if ((operation == OP_DIVIDE || operation == OP_MODULO) && holds_zero(span_of(check, divisor)) &&
        !is_guarded(guard, divisor)) {
        g_autofree char *term = g_strndup(divisor->text, divisor->length);

        compiler_warning(check->compiler, "divisor-can-be-zero", check->compiled->path,
                         _("The divisor “%s” can be zero. Write max(%s, 1), or test it with “if”."),
                         term, term);
    }
}

void check_divisors(const Compiler *compiler)
{
    for (guint i = 0; i < compiler->formulas->len; i++) {
        Check check = {compiler, &g_array_index(compiler->formulas, CompiledFormula, i)};

        check_node(&check, check.compiled->formula, NULL);
    }
}
