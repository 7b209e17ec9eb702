#include "seat.h"

const MusterClientApi *ui;
const MusterSeatTable *seats;

Seat seat_open(MusterClient *client)
{
    return (Seat){
        .client = client,
        .game = game_open(client->context, client->settings, client->seat),
        .memory = ui->memory(client, "rts.seat", sizeof(SeatMemory)),
    };
}

bool seat_can_command(const Seat *seat)
{
    return seat->game.progress->phase == PHASE_PLANNING;
}

void seat_send(const Seat *seat, MusterCommand command)
{
    command.size = sizeof command;
    ui->send(seat->client, &command);
}

uint32_t seat_placing(const Seat *seat)
{
    uint32_t archetype = game_archetype_by_key(&seat->game, seat->memory->placing);
    bool is_buildable =
        game_role(&seat->game, archetype) && game_is_structure(&seat->game, archetype);

    return is_buildable && seat_can_command(seat) ? archetype : MUSTER_NONE;
}

const char *seat_image(const Seat *seat, uint32_t image)
{
    return image == MUSTER_NONE ? NULL : sim->name(seat->game.context, MUSTER_REFERS_IMAGE, image);
}

const char *seat_team_name(const Seat *seat, uint32_t team)
{
    return team == MUSTER_NONE ? NULL : sim->name(seat->game.context, MUSTER_REFERS_TEAM, team);
}

void seat_draw(const Seat *seat, MusterMark mark)
{
    ui->draw(seat->client, &mark);
}

void seat_show(const Seat *seat, MusterHudElement element)
{
    ui->show(seat->client, &element);
}

void seat_begin_panel(const Seat *seat, MusterAnchor anchor, uint32_t flags)
{
    seat_show(seat, (MusterHudElement){.kind = MUSTER_HUD_PANEL, .anchor = anchor, .flags = flags});
}

void seat_end_panel(const Seat *seat)
{
    seat_show(seat, (MusterHudElement){.kind = MUSTER_HUD_END});
}
