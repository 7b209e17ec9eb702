/* A match made from a few lines of JSON, for tests of the simulation. */
#pragma once

#include <muster/match.h>

/* The project is written as one object: {"project": ..., "maps": ..., "archetypes": ...}. In the
 * text, a single quote stands for a double one. Unless it says otherwise, the project uses the
 * core, combat and steering plugins, has the hostile teams blue and red, with blue first, and runs
 * at 10 ticks a second. Its map is `field`, of 64 x 64, and each entity there is named after its
 * id. The tileset `walls` is in slot 0: tile 1 is solid and opaque, 2 only solid, and 3 costs 4. */
typedef struct Game {
    MusterRegistry *registry;
    MusterSource *source;
    MusterMatch *match; /* NULL until it starts */
} Game;

/* Loads the project, and does not compile it. */
Game *game_describe(const char *json);

/* Compiles it and starts a match, or fails the test. `options` may be NULL. */
void game_start(Game *game, const MusterMatchOptions *options);

/* Both of those. */
Game *game_play(const char *json);
void game_free(Game *game);

/* Compiles it, and returns what is wrong. */
MusterDiagnostics *game_diagnose(const Game *game);
MusterContent *game_dup_content(const Game *game);

/* "PATH=VALUE", with quotes as above. After the start it is a live edit. */
void game_set(Game *game, const char *assignment);

/* Before the start: fills a box of cells with a tile of `walls`. */
void game_paint(Game *game, int x, int y, int width, int height, uint32_t tile);

void game_step(Game *game, uint32_t ticks);

/* Steps until a formula holds, for at most `ticks`. Returns whether it came to. */
bool game_step_until(Game *game, const char *entity, const char *formula, uint32_t ticks);

/* A formula's value for a named entity, or with NULL for the project. */
float game_ask(const Game *game, const char *entity, const char *formula);

/* One of muster_match_dup_counts, such as "actions.attack". */
uint32_t game_count(const Game *game, const char *path);

/* The named entity's GOAP action or FSM state, or "" for neither. */
const char *game_activity(const Game *game, const char *entity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* Registers the function test_SENTENCE under the name /GROUP/SENTENCE. */
#define ADD_TEST(group, sentence) g_test_add_func("/" group "/" #sentence, test_##sentence)
