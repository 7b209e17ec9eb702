/* Compiles any text as a formula, and evaluates it for an agent in a running match. Looking must
 * leave the match as it was. */
#include "fuzz/fuzz.h"
#include "support/game.h"

static const char project[] =
    "{'project': {'resources': {'metal': {}}, 'input': {'fire': {}},"
    "  'teams': {'blue': {'enemies': ['red'], 'stats': {'metal': 30}}, 'red': {}}},"
    " 'brains': {'mind': {'kind': 'goap', 'facts': {'armed': 'ammo > 0'},"
    "  'sensors': {'foes': {'relation': 'enemy', 'radius': 9}}}},"
    " 'archetypes': {"
    "  'unit': {'tags': ['living'], 'brain': 'mind', 'stats': {'ammo': 8, 'health': 50},"
    "   'vars': {'home': 'self.place', 'friend': 'none'}},"
    "  'hut': {'body': {'kind': 'static', 'footprint': [4, 2], 'opaque': true}}},"
    " 'maps': {'field': {"
    "  'shapes': {'s': {'name': 'yard', 'at': [0, 0], 'size': [12, 12]}},"
    "  'entities': {"
    "   'me': {'archetype': 'unit', 'team': 'blue', 'at': [10, 10], 'vars': {'friend': 'you'}},"
    "   'you': {'archetype': 'unit', 'team': 'red', 'at': [13, 14]},"
    "   'hut': {'archetype': 'hut', 'at': [20, 10]}}}}}";

static const MusterEntity no_entity;

static Game *get_game(void)
{
    static Game *game;

    if (!game) {
        game = game_play(project);
        game_step(game, 2);
    }
    return game;
}

static void add_seeds(GPtrArray *seeds)
{
    static const char *const formulas[] = {
        "-(1 + 2e3) * .5 / ammo % 3 - time",
        "if(armed and not input.fire or 1 <= 2, min(1, health), max(team.metal, teams.blue.metal))",
        "clamp(abs(sqrt(floor(round(random())))), 0, 1) != true",
        "foes.count + foes.distance + foes.nearest.health + friend.x + self.y",
        "exists(friend) + visible(foes) + distance(self, home) + inside(self, yard)",
        "distance(random_point(yard), friend.home) == count(living, yard)",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++)
        g_ptr_array_add(seeds, g_bytes_new_static(formulas[i], strlen(formulas[i])));
}

static bool evaluate(MusterMatch *match, MusterEntity entity, const char *formula)
{
    g_autoptr(GError) error = NULL;
    float value = 0;
    bool is_accepted = muster_match_evaluate(match, entity, formula, &value, &error);

    g_assert_true(is_accepted || g_utf8_validate(error->message, -1, NULL));
    return is_accepted;
}

static bool attempt(GBytes *input)
{
    MusterMatch *match = get_game()->match;
    g_autofree char *formula = fuzz_dup_text(input);
    uint64_t hash = muster_match_hash(match);

    evaluate(match, no_entity, formula);

    bool is_accepted = evaluate(match, muster_match_find_entity(match, "me"), formula);

    g_assert_cmpuint(muster_match_hash(match), ==, hash);
    return is_accepted;
}

const Fuzzer formula_fuzzer = {"formula", add_seeds, attempt};
