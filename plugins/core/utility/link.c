/* Links a utility brain, finds what cannot work in it, and carries its agents through an edit. */
#include "utility.h"

#include <string.h>

/* Two points at one place keep their order, and make a step. */
static void sort_by_x(MusterVec2 *points, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        MusterVec2 point = points[i];
        uint32_t place = i;

        for (; place > 0 && points[place - 1].x > point.x; place--)
            points[place] = points[place - 1];
        points[place] = point;
    }
}

static void link_consideration(MusterLinker *linker, Consideration *consideration, const char *path)
{
    MusterVec2 *points = (MusterVec2 *)consideration->curve.items;
    uint32_t count = consideration->curve.count;

    consideration->path = path;
    consideration->input_path = brains->join(linker, path, "input");
    sort_by_x(points, count);
    if (count > 0 && (points[0].x < 0 || points[count - 1].x > 1))
        brains->report(linker, false, "curve-out-of-reach", brains->join(linker, path, "curve"),
                       MUSTER_TEXT("A curve's points lie between 0 and 1 across, which stand for "
                                   "“from” and “to”. Some of these are never reached."));
}

static void check_targetless(MusterLinker *linker, const Option *option)
{
    const Consideration *considerations = option->considerations.items;

    brains->expect_no_target(linker, option->score, option->score_path);
    brains->expect_no_target(linker, option->inertia,
                             brains->join(linker, option->path, "inertia"));
    brains->expect_no_target(linker, option->cooldown,
                             brains->join(linker, option->path, "cooldown"));
    for (uint32_t i = 0; i < option->considerations.count; i++)
        brains->expect_no_target(linker, considerations[i].input, considerations[i].input_path);
}

static void link_option(MusterLinker *linker, Utility *brain, uint32_t index, const char *path)
{
    Option *option = (Option *)utility_get_option(brain, index);
    const char *considerations = brains->join(linker, path, "considerations");

    option->reserves |=
        queries->reserves(linker, option->target, brains->join(linker, path, "target"));

    uint32_t claiming = option->queues     ? MUSTER_STEPS_RESERVE | MUSTER_STEPS_QUEUE
                        : option->reserves ? MUSTER_STEPS_RESERVE
                                           : 0;
    uint32_t flags = MUSTER_STEPS_REPEAT | (option->target ? claiming : 0);
    float score;

    option->path = path;
    option->score_path = brains->join(linker, path, "score");
    option->notes = option->target || option->cooldown ? brain->notes_count++ : MUSTER_NONE;
    option->list = brains->add_steps(linker, option->steps, brains->join(linker, path, "do"),
                                     option->target, flags);
    brains->add_activity(linker, &(MusterActivity){path, brain->options.names[index], option->label,
                                                   MUSTER_REFERS_ACTION});
    for (uint32_t i = 0; i < option->considerations.count; i++)
        link_consideration(linker, &((Consideration *)option->considerations.items)[i],
                           brains->join(linker, considerations, option->considerations.names[i]));

    if (!option->target)
        check_targetless(linker, option);
    if (option->reserves && !option->queues && option->target) {
        option->place_list = brains->add_steps(
            linker, (MusterList){0}, brains->join(linker, path, "target"), option->target,
            MUSTER_STEPS_RESERVE | MUSTER_STEPS_HOLD | MUSTER_STEPS_QUEUE);
        brain->keeps_places = true;
        linker->runner_count = PLACE_RUNNER + 1;
    }
    if (claiming && !option->target)
        brains->report(linker, false, "reserve-needs-target",
                       brains->join(linker, path, option->queues ? "queue" : "reserve"),
                       MUSTER_TEXT("The option has no target to reserve."));
    if (!option->score || (brains->is_constant(option->score, &score) && !(score > 0)))
        brains->report(
            linker, false, "option-never-chosen", option->score_path,
            MUSTER_TEXT("The option is never chosen, as its score is never above zero."));
}

void utility_link(MusterLinker *linker, void *settings)
{
    Utility *brain = settings;
    const char *options = brains->join(linker, linker->path, "options");

    for (uint32_t i = 0; i < brain->options.count; i++)
        link_option(linker, brain, i, brains->join(linker, options, brain->options.names[i]));

    brain->idle_path = brains->join(linker, linker->path, "idle");
    brain->idle_list =
        brains->add_steps(linker, brain->idle, brain->idle_path, NULL, MUSTER_STEPS_REPEAT);
    brains->add_activity(linker, &(MusterActivity){brain->idle_path, "idle"});
    linker->memory_size = (uint32_t)(sizeof(Mind) + brain->notes_count * sizeof(Notes));
}

static void carry_cooldowns(Mind *mind, const Utility *brain, const MusterBrainBefore *before)
{
    const Utility *old_brain = before->settings;
    const Mind *old = mind_of(before->agent, before->agent->rows[0]);

    for (uint32_t i = 0; i < old_brain->options.count; i++) {
        const Option *old_option = utility_get_option(old_brain, i);
        const Option *option = before->activities[i] == MUSTER_NONE
                                   ? NULL
                                   : utility_get_option(brain, before->activities[i]);

        if (option && option->cooldown && old_option->cooldown)
            mind->notes[option->notes] = old->notes[old_option->notes];
    }
}

bool utility_carry(const MusterAgents *agent, const void *settings, const MusterBrainBefore *before)
{
    const Utility *brain = settings;
    const Utility *old_brain = before->settings;
    const Mind *old = mind_of(before->agent, agent->rows[0]);
    Mind *mind = mind_of(agent, agent->rows[0]);
    uint32_t old_index = mind_get_option(old, old_brain);
    uint32_t index = old_index == MUSTER_NONE ? MUSTER_NONE : before->activities[old_index];

    carry_cooldowns(mind, brain, before);
    if (old->activity == old_brain->options.count + 1 && before->keeps_steps &&
        !old_brain->idle_list == !brain->idle_list) {
        mind->activity = (uint16_t)(brain->options.count + 1);
        return true;
    }
    if (index == MUSTER_NONE || !before->keeps_steps)
        return false;

    const Option *old_option = utility_get_option(old_brain, old_index);
    const Option *option = utility_get_option(brain, index);

    if (!old_option->list != !option->list || !old_option->target != !option->target)
        return false;

    memcpy(mind, old, sizeof *mind);
    mind->activity = mind->before = (uint16_t)(index + 1);
    mind->has_looked = false;

    /* A pass that was not waited for is noted again, in case the option now has a cooldown. */
    mind->has_passed &= mind->is_between;
    return true;
}
