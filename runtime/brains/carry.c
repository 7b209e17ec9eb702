/* Lets agents go on with what they were doing through an edit to their brains. The edit has reset
 * the brains' columns, whose numbers may have changed, and this fills them in from the old world.
 */
#include "brains/carry.h"
#include "brains/brains.h"
#include "brains/debts.h"
#include "content/compound.h"
#include "world/reservations.h"

/* One brain of one archetype, as it was and as it is. */
typedef struct Edit {
    World *world;
    const BrainColumns *now;
    MusterContext *old_context;
    const BrainColumns *before;

    const uint32_t *lists; /* by old number: the new one, or MUSTER_NONE if its steps changed */
    const uint32_t *heirs; /* likewise, with the one at the same path for one that changed */
    uint32_t *activities;  /* likewise, by path */
    bool keeps_shape;      /* its activities and its memory are laid out as they were */
} Edit;

static const MusterValue *get_setting(const World *world, const char *path)
{
    return muster_value_get(muster_source_get_merged(world->content->source), path);
}

bool edit_keeps_setting(const World *before, const World *now, const char *path)
{
    return muster_value_equal(get_setting(before, path), get_setting(now, path));
}

/* A list is there several times if its setting is compiled again, as a subtree's is for each call.
 */
static uint32_t count_earlier_copies(const StepList *lists, const StepList *list)
{
    uint32_t count = 0;

    for (const StepList *each = &lists[1]; each < list; each++)
        count += g_str_equal(each->path, list->path);
    return count;
}

/* The list with the same steps: the same copy at the same path, or else the only one that there is.
 */
static uint32_t find_list(const World *world, const Archetype *archetype, const World *old_world,
                          const StepList *old_lists, const StepList *old)
{
    uint32_t copies = count_earlier_copies(old_lists, old);
    const MusterValue *steps = get_setting(old_world, old->path);
    uint32_t found = MUSTER_NONE;
    uint32_t count = 0;

    for (uint32_t i = 1; steps && i < archetype->list_count; i++) {
        const StepList *list = &archetype->lists[i];

        if ((list->flags ^ old->flags) & ~MUSTER_STEPS_LAST ||
            !muster_value_equal(steps, get_setting(world, list->path)) ||
            steps_hash_routines(list->steps) != steps_hash_routines(old->steps))
            continue;
        if (g_str_equal(list->path, old->path) && copies-- == 0)
            return i;
        found = i;
        count++;
    }
    return count == 1 && !get_setting(world, old->path) ? found : MUSTER_NONE;
}

static uint32_t find_heir(const Archetype *archetype, const StepList *old)
{
    for (uint32_t i = 1; i < archetype->list_count; i++) {
        if (g_str_equal(archetype->lists[i].path, old->path))
            return i;
    }
    return MUSTER_NONE;
}

static void match_activities(Edit *edit)
{
    const Brain *old = edit->before->brain;
    const Brain *fresh = edit->now->brain;
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);

    for (uint32_t i = 0; i < fresh->activity_count; i++)
        g_hash_table_insert(numbers, (void *)fresh->activities[i].path, GUINT_TO_POINTER(i + 1));

    edit->keeps_shape = old->activity_count == fresh->activity_count &&
                        old->memory_size == fresh->memory_size &&
                        old->runner_count == fresh->runner_count;
    for (uint32_t i = 0; i < old->activity_count; i++) {
        edit->activities[i] =
            GPOINTER_TO_UINT(g_hash_table_lookup(numbers, old->activities[i].path)) - 1;
        edit->keeps_shape &= edit->activities[i] == i;
    }
}

/* Gives the runner's lists their new numbers. False if the one that it is at has changed, or one
 * that is to follow has gone. */
static bool renumber(const Edit *edit, Runner *runner)
{
    ListNumber *lists[] = {&runner->list, &runner->next[0], &runner->next[1]};

    /* With no second list, the place of the third may hold a failure. */
    for (size_t i = 0, count = runner->next[0] ? G_N_ELEMENTS(lists) : 1; i < count; i++) {
        const uint32_t *numbers = i == 0 ? edit->lists : edit->heirs;

        if (*lists[i] >= edit->before->table->archetype->list_count ||
            numbers[*lists[i]] == MUSTER_NONE)
            return false;
        *lists[i] = (ListNumber)numbers[*lists[i]];
    }
    return true;
}

static bool can_carry_runner(const Edit *edit, uint32_t set, uint32_t row)
{
    Runner runner = edit->before->runners[set]->runners[row];

    return renumber(edit, &runner);
}

static void carry_runner(const Edit *edit, const RunnerSet *from, RunnerSet *to, uint32_t row)
{
    RunnerSlot old = runner_set_get_slot(from, row);
    RunnerSlot fresh = runner_set_get_slot(to, row);

    *fresh.runner = *old.runner;
    *fresh.carry = *old.carry;
    renumber(edit, fresh.runner);
    if (old.memory && fresh.memory)
        memcpy(fresh.memory, old.memory, MIN(from->memory_stride, to->memory_stride));
    if (old.kept_target && fresh.kept_target)
        *fresh.kept_target = *old.kept_target;
    if (from->locals.count > 0 && to->locals.count > 0)
        memcpy(locals_of_row(&to->locals, row), locals_of_row(&from->locals, row),
               MIN(from->locals.count, to->locals.count) * sizeof(MusterTarget));
    if (from->targets && to->targets)
        to->targets[row] = from->targets[row];
    if (to->targets && to->table->archetype->lists[fresh.runner->list].flags & MUSTER_STEPS_RESERVE)
        ticket_carry(edit->world, runner_set_get_ticket(to, row), edit->old_context->world,
                     from->number);
}

static bool carry_memory(const Edit *edit, uint32_t row, bool keeps_steps)
{
    Rows self = world_rows(&edit->world->serial, edit->now->table, &row);
    Rows old_self = world_rows(edit->old_context, edit->before->table, &row);
    MusterAgents agent = agents_of_rows(edit->now, &self);
    MusterAgents old_agent = agents_of_rows(edit->before, &old_self);

    if (edit->now->kind->info.carry)
        return edit->now->kind->info.carry(
            &agent, edit->now->brain->variant.settings,
            &(MusterBrainBefore){&old_agent, edit->before->brain->variant.settings,
                                 edit->activities, keeps_steps});

    if (keeps_steps && edit->keeps_shape && agent.memory)
        memcpy(muster_agent_memory(&agent, row), muster_agent_memory(&old_agent, row),
               agent.memory_stride);
    return edit->keeps_shape;
}

/* Returns whether its runners go on. */
static bool carry_agent(const Edit *edit, uint32_t row)
{
    const BrainColumns *before = edit->before;
    const BrainColumns *now = edit->now;
    uint32_t count = before->brain->runner_count;
    bool keeps_steps = true;

    if (before->is_stopped && now->is_stopped)
        now->is_stopped[row] = before->is_stopped[row];
    if (before->brain->always_list && now->brain->always_list && can_carry_runner(edit, count, row))
        carry_runner(edit, before->runners[count], now->runners[now->brain->runner_count], row);

    for (uint32_t set = 0; set < count; set++)
        keeps_steps &= set < now->brain->runner_count ? can_carry_runner(edit, set, row)
                                                      : !before->runners[set]->runners[row].list;
    if (!carry_memory(edit, row, keeps_steps) || !keeps_steps)
        return false;

    for (uint32_t set = 0; set < MIN(count, now->brain->runner_count); set++)
        carry_runner(edit, before->runners[set], now->runners[set], row);
    return true;
}

/* A plugin that has been built again is another kind, whose memory may mean something else. */
static const BrainColumns *find_now(const Table *table, const BrainColumns *before)
{
    for (uint32_t i = 0; i < table_count_brains(table); i++) {
        const BrainColumns *now = table_get_brain(table, i);

        if (g_str_equal(before->brain->id, now->brain->id) &&
            before->kind->info.decide == now->kind->info.decide)
            return now;
    }
    return NULL;
}

/* A state is kept by its name, also where its steps are not. */
static bool keeps_state(const BrainColumns *now, uint32_t row)
{
    return now && now->brain->state_names.count > 0 &&
           table_machines(now->table)[now->brain->machine].states[row];
}

/* `is_left` says by row whether a brain that runs this one is left, and is brought up to date. What
 * runs within that must leave first. */
static void carry_brain(Edit edit, bool *is_left, GArray *debts)
{
    g_autofree uint32_t *activities = g_new(uint32_t, edit.before->brain->activity_count);

    edit.activities = activities;
    if (edit.now)
        match_activities(&edit);

    for (uint32_t row = 0; row < edit.before->table->count; row++) {
        bool goes_on = edit.now && carry_agent(&edit, row);
        bool starts_afresh = is_left[row] || !(goes_on || keeps_state(edit.now, row));

        if (starts_afresh || !goes_on)
            debts_note(debts, (Debt){edit.before, row, starts_afresh});
        is_left[row] = starts_afresh && (is_left[row] || edit.before->brain->owes_steps);
    }
}

static void carry_table(World *world, const Table *table, World *old_world, const Table *old_table,
                        GArray *debts)
{
    const Archetype *old = old_table->archetype;
    uint32_t count = old_table->count;
    g_autofree uint32_t *lists = g_new0(uint32_t, old->list_count);
    g_autofree uint32_t *heirs = g_new0(uint32_t, old->list_count);
    g_autofree bool *is_left = g_new0(bool, (size_t)old->brain_count *count);

    for (uint32_t i = 1; i < old->list_count; i++) {
        lists[i] = find_list(world, table->archetype, old_world, old->lists, &old->lists[i]);
        heirs[i] = lists[i] != MUSTER_NONE ? lists[i] : find_heir(table->archetype, &old->lists[i]);
    }

    for (uint32_t i = 0; i < table_count_brains(old_table); i++) {
        const BrainColumns *before = table_get_brain(old_table, i);
        bool *own = &is_left[(size_t)before->brain->index * count];

        for (size_t outer = 0; outer < old->brain_count; outer++) {
            for (uint32_t row = 0; before->brain->run_by[outer] && row < count; row++)
                own[row] |= is_left[outer * count + row];
        }
        carry_brain(
            (Edit){world, find_now(table, before), &old_world->serial, before, lists, heirs}, own,
            debts);
    }
}

static const Table *find_old_table(const World *before, const Table *table)
{
    uint32_t number =
        names_find(&before->content->names[MUSTER_REFERS_ARCHETYPE], table->archetype->id);

    return number != MUSTER_NONE && before->tables[number].count == table->count
               ? &before->tables[number]
               : NULL;
}

GArray *brains_carry(World *world, World *before)
{
    bool loses_claims = reservations_differ(world->content, before->content);
    GArray *debts = g_array_new(false, false, sizeof(Debt));

    for (uint32_t i = 0; i < world->table_count; i++) {
        const Table *table = &world->tables[i];
        const Table *old = table->count > 0 ? find_old_table(before, table) : NULL;

        if (old && brain_columns(old) &&
            (loses_claims || old->archetype->brain_hash != table->archetype->brain_hash))
            carry_table(world, table, before, old, debts);
    }
    return debts;
}
