#include "client.h"

#include "controls.h"
#include "fog.h"
#include "ghost.h"
#include "hud.h"
#include "intents.h"
#include "markers.h"
#include "pace.h"
#include "panel.h"
#include "report.h"
#include "selection.h"

static void take_input(MusterClient *client, const MusterInput *input)
{
    Seat seat = seat_open(client);

    if (!seat.game.progress)
        return;

    selection_prune(&seat);
    controls_handle(&seat, input);
}

static void choose_music(const Seat *seat)
{
    uint32_t music = seat->game.rules->look.defence_music;
    bool is_battle = !seat_can_command(seat) && music != MUSTER_NONE;

    ui->set_music(seat->client,
                  is_battle ? sim->name(seat->game.context, MUSTER_REFERS_SOUND, music) : NULL);
}

static void present(MusterClient *client)
{
    Seat seat = seat_open(client);

    if (!seat.game.progress)
        return;

    if (!seat.memory->has_started)
        controls_go_home(&seat);
    seat.memory->has_started = true;

    if (!seat_can_command(&seat))
        seat.memory->placing = 0;
    selection_prune(&seat);
    choose_music(&seat);

    markers_present_on_ground(&seat);
    fog_present(&seat);
    intents_draw(&seat);
    markers_present_on_top(&seat);
    ghost_present(&seat);

    hud_present(&seat);
    pace_present(&seat);
    report_present(&seat);
    panel_present(&seat);
}

bool client_register(const MusterHost *host)
{
    static const MusterClientInfo info = {
        .size = sizeof(MusterClientInfo),
        .ruleset = RTS_RULESET,
        .input = take_input,
        .present = present,
    };

    seats = host->get_table(MUSTER_SEAT_TABLE);
    return ui->add_client(host, &info);
}
