#include "ruleset.h"

#include "bot.h"
#include "building.h"
#include "commands.h"
#include "economy.h"
#include "garrisons.h"
#include "records.h"
#include "training.h"
#include "waves.h"

static void start(MusterContext *context, const void *settings)
{
    Game game = game_open(context, settings, 0);

    economy_set(&game, game.mission->resources);
    garrisons_place(&game);
    waves_start(&game);
}

static void command(MusterContext *context, const void *settings, const MusterCommand *given)
{
    Game game = game_open(context, settings, given->seat);

    commands_carry_out(&game, given);
}

static void bot(MusterContext *context, const void *settings, uint32_t seat)
{
    Game game = game_open(context, settings, seat);

    bot_play(&game, seat);
}

static void tick(MusterContext *context, const void *settings)
{
    Game game = game_open(context, settings, 0);

    /* Each structure that is still rising adds itself to this count again below. */
    bool is_building = game.progress->rising > 0;
    game.progress->rising = 0;

    for (uint32_t team = 0; team < sim->count(context, MUSTER_REFERS_TEAM); team++) {
        Game owner = game;

        owner.team = team;
        if (is_building)
            building_tick(&owner);
        training_tick(&owner);
        economy_tick(&owner);
    }
    waves_tick(&game);
}

static void review(MusterContext *context, const void *settings)
{
    Game game = game_open(context, settings, 0);

    records_take_events(&game);
}

static void fill(const MusterRange *range, MusterValues result, float value)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = value;
}

static void call_wave(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    fill(range, result, (float)(game_read_progress(range->context)->survived + 1));
}

static void call_wave_time(const MusterRange *range, const MusterValues *arguments,
                           MusterValues result)
{
    const Progress *progress = game_read_progress(range->context);
    float seconds = (float)progress->phase_ticks / (float)sim->match(range->context).tick_rate;

    fill(range, result, progress->phase == PHASE_DEFENCE ? seconds : 0);
}

static void call_headquarters(const MusterRange *range, const MusterValues *arguments,
                              MusterValues result)
{
    MusterTarget target = muster_target_entity(game_read_progress(range->context)->headquarters);

    for (uint32_t i = 0; i < range->count; i++)
        result.targets[i] = target;
}

static void call_open_way(const MusterRange *range, const MusterValues *arguments,
                          MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 point;

        result.numbers[i] =
            range->archetype != MUSTER_NONE &&
            travel->can_go_straight(range, i, arguments[0].targets[i], false, &point);
    }
}

static const MusterFunctionInfo open_way_function = {
    .size = sizeof(MusterFunctionInfo),
    .id = "rts.open_way",
    .help = MUSTER_TEXT("Whether it can walk straight to something, with no wall or water between"),
    .parameters = "t",
    .call = call_open_way,
};

static const MusterFunctionInfo headquarters_function = {
    .size = sizeof(MusterFunctionInfo),
    .id = "headquarters",
    .help = MUSTER_TEXT("The headquarters of the first team"),
    .parameters = "",
    .returns_target = true,
    .call = call_headquarters,
};

static const MusterFunctionInfo wave_function = {
    .size = sizeof(MusterFunctionInfo),
    .id = "wave",
    .help = MUSTER_TEXT("The number of the coming or present wave, from 1"),
    .parameters = "",
    .call = call_wave,
};

static const MusterFunctionInfo wave_time_function = {
    .size = sizeof(MusterFunctionInfo),
    .id = "wave_time",
    .help = MUSTER_TEXT("The seconds since the present wave began, or 0 during planning"),
    .parameters = "",
    .call = call_wave_time,
};

static const MusterBlockInfo role_block = {
    .size = sizeof(MusterBlockInfo),
    .host = MUSTER_BLOCK_ARCHETYPE,
    .label = MUSTER_TEXT("Strategy"),
    .help = MUSTER_TEXT("Its price, and what it builds, trains or gathers"),
    .settings = role_fields,
    .settings_size = sizeof(Role),
    .state_size = sizeof(Works),
};

static const MusterBlockInfo mission_block = {
    .size = sizeof(MusterBlockInfo),
    .host = MUSTER_BLOCK_MAP,
    .label = MUSTER_TEXT("Strategy"),
    .help = MUSTER_TEXT("How this map is played"),
    .settings = mission_fields,
    .settings_size = sizeof(Mission),
};

static const MusterSystemInfo ruleset = {
    .size = sizeof(MusterSystemInfo),
    .id = RTS_RULESET,
    .label = MUSTER_TEXT("Base defence"),
    .help = MUSTER_TEXT("The player builds against the clock, then watches the base meet a wave"),
    .settings = rules_fields,
    .settings_size = sizeof(Rules),
    .start = start,
    .command = command,
    .bot = bot,
    .tick = tick,
    .review = review,
};

bool ruleset_register(const MusterHost *host)
{
    travel = host->get_table(MUSTER_TRAVEL_TABLE);
    formations = host->get_table(MUSTER_FORMATIONS_TABLE);
    return sim->add_function(host, &open_way_function) &&
           sim->add_function(host, &headquarters_function) &&
           sim->add_function(host, &wave_function) &&
           sim->add_function(host, &wave_time_function) && sim->add_block(host, &role_block) &&
           sim->add_block(host, &mission_block) && sim->add_ruleset(host, &ruleset);
}
