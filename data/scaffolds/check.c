/* A project check, whose warnings appear under Problems and in `muster check`. */
#include <muster/plugin.h>

static const MusterAuthoring *api;

static void check_labels(MusterJob *job)
{
    const MusterValue *archetypes = api->get(job, "archetypes");

    for (size_t i = 0; i < api->get_count(archetypes); i++) {
        const char *id = api->get_key(archetypes, i);

        if (!api->get_member(api->get_item(archetypes, i), "label"))
            api->warn(job, api->join(job, "archetypes", id), "%s has no label for players.", id);
    }
}

static const MusterCheckInfo labels_info = {
    .size = sizeof(MusterCheckInfo),
    .id = "@ID@.labels",
    .label = "Labels",
    .help = "Every archetype has a label",
    .run = check_labels,
};

static bool load(const MusterHost *host)
{
    api = host->authoring;
    return api->add_check(host, &labels_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
