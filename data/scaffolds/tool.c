/* A map tool: dragging with it makes a straight route. */
#include <muster/plugin.h>

static const MusterAuthoring *api;

static void draw_route(MusterJob *job, const MusterValue *settings, const MusterStroke *stroke)
{
    const char *shapes = api->join(job, api->join(job, "maps", stroke->map), "shapes");
    MusterBuilder *points = api->begin_list(job);
    MusterBuilder *route = api->begin_map(job);

    api->add(points, api->new_point(job, stroke->from));
    api->add(points, api->new_point(job, stroke->to));
    api->put(route, "kind", api->new_string(job, "polyline"));
    api->put(route, "points", api->finish(job, points));
    api->set(job, api->join(job, shapes, api->new_id(job)), api->finish(job, route));
}

static const MusterToolInfo route_info = {
    .size = sizeof(MusterToolInfo),
    .id = "@ID@.route",
    .label = "Straight route",
    .help = "Drag from its start to its end",
    .run = draw_route,
};

static bool load(const MusterHost *host)
{
    api = host->authoring;
    return api->add_tool(host, &route_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
