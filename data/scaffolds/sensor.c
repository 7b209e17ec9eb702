/* A kind of sensor, whose members are the solid cells next to the entity:
 * {"radius": 2, "source": {"use": "@ID@.walls"}}. */
#include <muster/plugin.h>

static const MusterSimulation *sim;

static uint32_t find_walls(MusterContext *context, const void *settings, MusterEntity entity,
                           MusterTarget *found)
{
    MusterBody body;
    uint32_t count = 0;

    if (!sim->body(context, entity, &body))
        return 0;

    for (int32_t i = 0; i < 9; i++) {
        int32_t x = (int32_t)body.position.x + i % 3 - 1;
        int32_t y = (int32_t)body.position.y + i / 3 - 1;

        if (sim->cell(context, x, y) & MUSTER_CELL_SOLID)
            found[count++] = muster_target_point((MusterVec2){(float)x + 0.5f, (float)y + 0.5f});
    }
    return count;
}

static const MusterSensorInfo walls_info = {
    .size = sizeof(MusterSensorInfo),
    .id = "@ID@.walls",
    .label = "Walls",
    .help = "The solid cells next to it",
    .find = find_walls,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_sensor(host, &walls_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
