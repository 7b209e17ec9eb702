#include "host/registering.h"
#include "content/brain.h"
#include "content/content.h"
#include "content/settings.h"
#include "formula/compile.h"
#include "registry/descriptors.h"
#include "registry/registry.h"

#include <glib/gi18n-lib.h>

bool host_add_executor(const MusterHost *host, const MusterExecutorInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterExecutorInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    if (copy && copy->memory_size > MUSTER_STEP_MAX_MEMORY)
        return registration_refuse(registration, _("an executor has at most %d bytes of memory"),
                                   MUSTER_STEP_MAX_MEMORY);
    if (!copy || !registration_require(registration, copy->run, copy->id, "run"))
        return false;

    MusterKind kind = *KIND_OF(FAMILY_EXECUTOR, copy);

    if (copy->flags & EXECUTOR_HOLDS_STEPS)
        kind.fields = descriptors_with_steps(copy->settings, &step_setting,
                                             registration_get_arena(registration));
    return registration_add_kind(registration, &kind);
}

bool host_add_executors(const MusterHost *host, const MusterExecutorInfo *infos, size_t count)
{
    /* The plugin's structs may be shorter than ours. */
    for (size_t i = 0; i < count; i++) {
        if (!host_add_executor(host, (const void *)((const char *)infos + i * infos->size)))
            return false;
    }
    return true;
}

static bool are_parameters(const char *letters)
{
    return letters && strlen(letters) <= MUSTER_FUNCTION_MAX_PARAMETERS &&
           g_regex_match_simple("^r*[nt]*s?[nt]*$", letters, 0, 0);
}

static bool says_what_it_names(const MusterFunctionInfo *function)
{
    for (size_t i = 0; function->parameters[i] == 'r'; i++) {
        MusterNameKind kind = function->names[i];

        if (kind.refers == MUSTER_REFERS_NOTHING || kind.refers >= REFERENCE_KIND_COUNT ||
            (kind.refers == MUSTER_REFERS_CUSTOM && !kind.family))
            return false;
    }
    return true;
}

bool host_add_function(const MusterHost *host, const MusterFunctionInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterFunctionInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    if (!copy || !registration_require(registration, copy->call, copy->id, "call") ||
        !registration_require(registration, are_parameters(copy->parameters), copy->id,
                              "parameters") ||
        !registration_require(registration, says_what_it_names(copy), copy->id, "names"))
        return false;
    if (copy->id && !formula_can_call(copy->id))
        return registration_refuse(
            registration,
            _("the function “%s” needs a name of its own, of letters, digits and “_”"), copy->id);

    MusterKind kind = {.family = FAMILY_FUNCTION, .id = copy->id, .help = copy->help, .kind = copy};
    return registration_add_kind(registration, &kind);
}

bool host_add_sensor(const MusterHost *host, const MusterSensorInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterSensorInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    return copy && registration_require(registration, copy->find || copy->make, copy->id, "find") &&
           registration_add_kind(registration, KIND_OF(FAMILY_SENSOR, copy));
}

static bool add_rules(const MusterHost *host, const char *family, const MusterSystemInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterSystemInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    return copy && registration_add_kind(registration, KIND_OF(family, copy));
}

bool host_add_system(const MusterHost *host, const MusterSystemInfo *info)
{
    return add_rules(host, FAMILY_SYSTEM, info);
}

bool host_add_ruleset(const MusterHost *host, const MusterSystemInfo *info)
{
    return add_rules(host, FAMILY_RULESET, info);
}

bool host_add_block(const MusterHost *host, const MusterBlockInfo *info)
{
    static const char *const families[] = {
        [MUSTER_BLOCK_ARCHETYPE] = FAMILY_ARCHETYPE,
        [MUSTER_BLOCK_ENTITY] = FAMILY_ENTITY,
        [MUSTER_BLOCK_MAP] = FAMILY_MAP,
        [MUSTER_BLOCK_TEAM] = FAMILY_TEAM,
    };
    Registration *registration = registration_from_host(host);
    const MusterBlockInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    if (!copy ||
        !registration_require(registration, copy->host < G_N_ELEMENTS(families), "block", "host"))
        return false;

    MusterKind block = {
        .family = families[copy->host],
        .label = copy->label,
        .help = copy->help,
        .fields = copy->settings,
        .size = copy->settings_size,
        .kind = copy,
    };
    return registration_add_block(registration, &block);
}

bool host_add_behaviour(const MusterHost *host, const MusterBehaviourInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterBehaviourInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    if (!copy || !registration_require(registration, copy->steer, copy->id, "steer"))
        return false;
    if (copy->memory_size > MUSTER_BEHAVIOUR_MAX_MEMORY)
        return registration_refuse(registration, _("“%s” asks for more than %d bytes of memory"),
                                   copy->id, MUSTER_BEHAVIOUR_MAX_MEMORY);
    return registration_add_kind(registration, KIND_OF(FAMILY_BEHAVIOUR, copy));
}

bool host_add_command(const MusterHost *host, const MusterCommandInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterCommandInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    if (!copy)
        return false;

    MusterKind kind = {.family = FAMILY_COMMAND,
                       .id = copy->id,
                       .help = copy->help,
                       .fields = copy->settings,
                       .kind = copy};
    return registration_add_kind(registration, &kind);
}

bool host_add_brain(const MusterHost *host, const MusterBrainInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterBrainInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    if (!copy || !registration_require(registration, copy->decide, copy->id, "decide"))
        return false;

    BrainKind *kind = arena_array(registration_get_arena(registration), BrainKind, 1);

    kind->info = *copy;
    kind->info.settings =
        descriptors_with_steps(copy->settings, &step_setting, registration_get_arena(registration));
    kind->plugin = registration_get_plugin(registration);
    return registration_add_kind(registration, KIND_OF(FAMILY_BRAIN, &kind->info));
}

bool host_add_family(const MusterHost *host, const char *family, const char *key)
{
    return registration_add_family(registration_from_host(host), family, key);
}

bool host_add_variant(const MusterHost *host, const MusterVariantInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterVariantInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    if (!copy ||
        !registration_require(registration, family_is_a_plugins(copy->family), copy->id,
                              "family") ||
        !registration_require(registration, copy->kind, copy->id, "kind"))
        return false;

    MusterKind kind = *KIND_OF(copy->family, copy);

    kind.kind = copy->kind;
    kind.fields =
        descriptors_with_steps(copy->settings, &step_setting, registration_get_arena(registration));
    return registration_add_kind(registration, &kind);
}
