/* What a game uses its keys for: the project's inputs, the camera, and the HUD's buttons. */
#pragma once

#include "shell/keys.h"

#include <muster/hud_list.h>

typedef struct KeyUse {
    char *text;
    GPtrArray *keys; /* the game's, as interned names; any of them does it */
    bool is_input;
} KeyUse;

/* The buttons with keys that a ruleset has shown so far. It says which it has in no other way. */
typedef struct HotKeys HotKeys;

HotKeys *hot_keys_new(void);
void hot_keys_free(HotKeys *hot_keys);
void hot_keys_note(HotKeys *hot_keys, const MusterHud *hud);

/* Of KeyUse, in the order in which Options lists them. */
GArray *key_uses_list(const MusterSource *source, const HotKeys *hot_keys, const Keys *keys,
                      const Translation *translation);

/* The first use that has a game's key, or NULL. */
const KeyUse *key_uses_find(const GArray *uses, const char *key);
