#include "brains/fsm/reasons.h"

#include <glib/gi18n-lib.h>

/* One agent's machine, while it is put into words. */
typedef struct Telling {
    const Rows *self;
    const FsmBrain *brain;
    const Activity *states;
    uint32_t state;

    /* In a decision, the transition that is taken. Otherwise NULL. */
    const Transition *taken;
    bool has_fired;
} Telling;

static uint32_t find_state(const BrainColumns *columns, uint32_t row)
{
    return table_machines(columns->table)[columns->brain->machine].states[row] - 1u;
}

static bool is_among(MusterList transitions, const Transition *transition)
{
    for (uint32_t i = 0; i < transitions.count; i++) {
        if (&list_items(Transition, transitions)[i] == transition)
            return true;
    }
    return false;
}

static void add_transition(Telling *telling, MusterNode *group, const Transition *transition,
                           bool is_any)
{
    const char *to = telling->states[transition->to].name;
    float value = transition->when ? formula_evaluate_lane(telling->self, 0, transition->when) : 1;
    MusterNodeInfo info = {node_printf(group, is_any ? _("any state → %s") : "→ %s", to),
                           transition->path, .reason = node_quote(group, transition->when),
                           .measure = MUSTER_MEASURE_TRUTH, .number = formula_is_true(value)};

    if (is_any && transition->to == telling->state) {
        info.status = MUSTER_STATUS_LEFT_OUT;
        info.reason = _("it is in that state already");
    } else if (transition == telling->taken) {
        info.status = MUSTER_STATUS_FIRED;
        telling->has_fired = true;
    } else if (telling->has_fired) {
        info.status = MUSTER_STATUS_NOT_REACHED;
    } else if (formula_is_true(value)) {
        info.status = MUSTER_STATUS_HOLDS;
    }
    node_add_terms(node_add(group, &info), telling->self, transition->when);
}

/* In the order in which they are tried. */
static void add_transitions(Telling *telling, MusterNode *node)
{
    MusterList any = telling->brain->any;
    MusterList own = list_items(State, telling->brain->states)[telling->state].transitions;
    MusterNode *group = any.count + own.count ? node_add_group(node, _("Transitions"), NULL) : NULL;

    for (uint32_t i = 0; i < any.count; i++)
        add_transition(telling, group, &list_items(Transition, any)[i], true);
    for (uint32_t i = 0; i < own.count; i++)
        add_transition(telling, group, &list_items(Transition, own)[i], false);
}

void reasons_keep_transition(Watch *watch, const BrainColumns *columns, const Rows *self,
                             const Transition *transition)
{
    MusterContext context = *self->context;
    Rows looking = *self;
    Telling telling = {&looking, columns->brain->variant.settings, columns->brain->activities,
                       find_state(columns, self->rows[0]), transition};
    MusterNode *node = watch_add_decision(watch, context.world, columns);
    const Activity *from = &telling.states[telling.state];
    const Activity *to = &telling.states[transition->to];
    const char *when = transition->when ? node_quote(node, transition->when) : "true";
    const char *reason =
        is_among(telling.brain->any, transition)
            ? node_printf(node, _("%s held, which leads from any state to %s"), when, to->name)
            : node_printf(node, _("%s held, which leads from %s to %s"), when, from->name,
                          to->name);

    context.is_read_only = true;
    looking.context = &context;
    watch_say_why_it_ends(watch, reason);
    watch_say_why_it_begins(watch, reason);
    node_add(node, &(MusterNodeInfo){to->name, to->path, MUSTER_STATUS_CHOSEN, reason});
    add_transitions(&telling, node);
}

void reasons_keep_start(Watch *watch)
{
    watch_say_why_it_begins(watch, _("it is the initial state"));
}

static bool add_entry(MusterNode *state, MusterList transitions, const char *from, uint32_t to,
                      uint32_t mark)
{
    for (uint32_t i = 0; i < transitions.count; i++) {
        const Transition *transition = &list_items(Transition, transitions)[i];

        if (transition->to == to && transition->mark == mark) {
            const char *label =
                from ? node_printf(state, _("Entered from %s"), from) : _("Entered from any state");

            node_add(state, &(MusterNodeInfo){label, transition->path, MUSTER_STATUS_FIRED,
                                              node_quote(state, transition->when)});
            return true;
        }
    }
    return false;
}

void fsm_explain(const MusterAgents *agents, const void *settings, MusterNode *node)
{
    const BrainColumns *columns = agents_get_columns(agents);
    const FsmBrain *brain = settings;
    Rows self = agents_get_rows(agents);
    uint32_t row = agents->rows[0];
    Telling telling = {&self, brain, columns->brain->activities,
                       brain->states.count ? find_state(columns, row) : MUSTER_NONE};

    if (telling.state == MUSTER_NONE) {
        node_add_remark(node, "%s", _("It is in no state yet."));
        return;
    }

    const Activity *present = &telling.states[telling.state];
    uint32_t mark = table_machines(columns->table)[columns->brain->machine].progress[row].mark;
    MusterNode *state =
        node_add(node, &(MusterNodeInfo){present->name, present->path, MUSTER_STATUS_RUNNING});
    bool is_found = add_entry(state, brain->any, NULL, telling.state, mark);

    for (uint32_t i = 0; !is_found && i < brain->states.count; i++)
        is_found = add_entry(state, list_items(State, brain->states)[i].transitions,
                             telling.states[i].name, telling.state, mark);
    add_transitions(&telling, node);
}
