#include "host/client.h"

#include "registry/registry.h"

static bool add_client(const MusterHost *host, const MusterClientInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterClientInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    return copy && registration_add_kind(
                       registration,
                       &(MusterKind){.family = FAMILY_CLIENT, .id = copy->ruleset, .kind = copy});
}

const MusterClientApi host_client = {
    .size = sizeof(MusterClientApi),
    .add_client = add_client,
};
