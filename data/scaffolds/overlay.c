/* A map overlay that rings the entities which are on no team. */
#include <muster/plugin.h>

static const MusterAuthoring *api;

static void ring_neutrals(MusterJob *job, const char *map)
{
    const MusterValue *entities = api->find(api->get(job, api->join(job, "maps", map)), "entities");

    for (size_t i = 0; i < api->get_count(entities); i++) {
        const MusterValue *entity = api->get_item(entities, i);
        MusterMark ring = {
            .kind = MUSTER_MARK_CIRCLE,
            .at = api->get_point(api->get_member(entity, "at"), (MusterVec2){0, 0}),
            .radius = 1,
            .stroke = 0xffd700ff,
        };

        if (!api->get_member(entity, "team"))
            api->draw(job, &ring);
    }
}

static const MusterOverlayInfo neutrals_info = {
    .size = sizeof(MusterOverlayInfo),
    .id = "@ID@.neutrals",
    .label = "Neutrals",
    .help = "Rings the entities that are on no team",
    .run = ring_neutrals,
};

static bool load(const MusterHost *host)
{
    api = host->authoring;
    return api->add_overlay(host, &neutrals_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
