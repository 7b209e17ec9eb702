#include "elements.h"

const ListElement list_elements[] = {
    {"tilesets", NULL, "tileset"},
    {"terrains", "terraintypes", "terrain"},
    {"tiles", NULL, "tile"},
    {"animation", "animation", "frame"},
    {"wangsets", "wangsets", "wangset"},
    {"colors", NULL, "wangcolor"},
    {"wangtiles", NULL, "wangtile"},
    {"layers", NULL, "layer", "tilelayer"},
    {"layers", NULL, "objectgroup", "objectgroup"},
    {"layers", NULL, "imagelayer", "imagelayer"},
    {"layers", NULL, "group", "group"},
    {"objects", NULL, "object"},
    {0},
};
