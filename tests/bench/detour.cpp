#include "bench/detour.h"

#include <glib.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

static const float AGENT_RADIUS = 0.35f;
static const float AGENT_HEIGHT = 2;

struct Detour {
    dtNavMesh mesh;
    dtCrowd crowd;
};

static void build_square(dtNavMesh *mesh, uint16_t side)
{
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, 0xffff, 0xffff, 0xffff, 0xffff};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams square = {};
    unsigned char *data = nullptr;
    int size = 0;

    square.verts = corners;
    square.vertCount = 4;
    square.polys = polygon;
    square.polyFlags = &flags;
    square.polyAreas = &area;
    square.polyCount = 1;
    square.nvp = 4;
    square.bmax[0] = square.bmax[2] = side;
    square.bmax[1] = square.walkableHeight = AGENT_HEIGHT;
    square.cs = square.ch = 1;

    if (!dtCreateNavMeshData(&square, &data, &size) ||
        dtStatusFailed(mesh->init(data, size, DT_TILE_FREE_DATA)))
        g_error("Detour refused the mesh");
}

Detour *detour_new(const MusterVec2 *positions, const MusterVec2 *velocities, uint32_t count,
                   uint16_t side, float neighbour_radius)
{
    Detour *detour = new Detour;
    dtCrowdAgentParams agent = {};

    build_square(&detour->mesh, side);

    /* Its grid's cells are three of this radius wide, and it is fastest with one search radius. */
    detour->crowd.init((int)count, neighbour_radius / 3, &detour->mesh);

    agent.radius = AGENT_RADIUS;
    agent.height = AGENT_HEIGHT;
    agent.maxAcceleration = 8;
    agent.maxSpeed = 3;
    agent.collisionQueryRange = neighbour_radius;
    agent.separationWeight = 1;
    agent.updateFlags = DT_CROWD_SEPARATION;

    for (uint32_t i = 0; i < count; i++) {
        const float position[] = {positions[i].x, 0, positions[i].y};
        const float velocity[] = {velocities[i].x, 0, velocities[i].y};
        int index = detour->crowd.addAgent(position, &agent);

        if (index < 0 || detour->crowd.getAgent(index)->state != DT_CROWDAGENT_STATE_WALKING)
            g_error("Detour refused an agent");
        detour->crowd.requestMoveVelocity(index, velocity);
    }
    return detour;
}

void detour_free(Detour *detour)
{
    delete detour;
}

void detour_step(Detour *detour, float seconds)
{
    detour->crowd.update(seconds, nullptr);
}
