/* The colours of what the plugin draws over the map and in the HUD. */
#pragma once

#include <muster/plugin.h>

#define COLOUR_GOOD 0x57e389ffu
#define COLOUR_BAD 0xff6b6bffu
#define COLOUR_OWN 0x8fd0ffffu
#define COLOUR_WARNING 0xffc14dffu
#define COLOUR_WHITE 0xffffffffu
#define COLOUR_QUIET 0xb4b9ccffu
#define COLOUR_PLATE 0x10101cd8u

static inline MusterColour faded(MusterColour colour, uint8_t alpha)
{
    return (colour & 0xffffff00u) | alpha;
}
