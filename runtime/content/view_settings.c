/* The settings that are about showing and controlling a game. The view reads them from the source.
 */
#include "content/project.h"
#include "content/settings.h"

static const MusterChoice sprite_turns[] = {
    {"none", N_("Never turns")},
    {"rotate", N_("Rotates, seen from above")},
    {"mirror", N_("Mirrors, seen from the side")},
    {0},
};

const MusterSetting sprite_fields[] = {
    {.name = "image",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_IMAGE,
     .label = N_("Image"),
     .help = N_("A PNG or SVG that faces right. Its magenta becomes the team's colour.")},
    {.name = "size",
     .type = MUSTER_SETTING_POINT,
     .label = N_("Size"),
     .unit = N_("tiles"),
     .help = N_("The width and height that it is drawn at"),
     .initial = "[1, 1]"},
    {.name = "offset",
     .type = MUSTER_SETTING_POINT,
     .label = N_("Offset"),
     .unit = N_("tiles"),
     .help = N_("From the body's centre to the image's"),
     .flags = MUSTER_SETTING_ADVANCED},
    {.name = "turn",
     .type = MUSTER_SETTING_ENUM,
     .choices = sprite_turns,
     .label = N_("Facing"),
     .help = N_("How the image follows the way it faces")},
    {.name = "frames",
     .type = MUSTER_SETTING_INT,
     .label = N_("Frames"),
     .help = N_("The image is this many pictures side by side, which play while it moves"),
     .initial = "1",
     .min = 1,
     .max = 64,
     .flags = MUSTER_SETTING_ADVANCED},
    {0},
};

static const MusterChoice visual_kinds[] = {
    {"beam", N_("Beam")},
    {"blast", N_("Blast")},
    {"particles", N_("Particles")},
    {"throw", N_("Thrown object")},
    {0},
};

static const MusterSetting visual_fields[] = {
    {.name = "kind",
     .type = MUSTER_SETTING_ENUM,
     .choices = visual_kinds,
     .label = N_("Kind"),
     .help = N_("How it is drawn")},
    {.name = "colour",
     .type = MUSTER_SETTING_COLOUR,
     .label = N_("Colour"),
     .help = N_("Its colour, or its image's tint"),
     .initial = "#ffffff"},
    {.name = "image",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_IMAGE,
     .label = N_("Image"),
     .help = N_("Drawn in place of a plain shape")},
    {.name = "size",
     .type = MUSTER_SETTING_FLOAT,
     .label = N_("Size"),
     .unit = N_("tiles"),
     .help = N_("A beam's width, or the size of a blast or particle"),
     .initial = "0.2",
     .max = 32},
    {.name = "seconds",
     .type = MUSTER_SETTING_FLOAT,
     .label = N_("Lasts"),
     .unit = N_("s"),
     .help = N_("How long it shows"),
     .initial = "0.3",
     .max = 30},
    {.name = "sound",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_SOUND,
     .label = N_("Sound"),
     .help = N_("Plays with it")},
    {0},
};

const MusterSetting visual_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("Visual"),
    .fields = visual_fields,
};

static const MusterSetting key_setting = {
    .type = MUSTER_SETTING_STRING,
    .label = N_("Key"),
    .help = N_("A key's name, such as w, space or left"),
};

static const MusterSetting input_fields[] = {
    {.name = "keys",
     .type = MUSTER_SETTING_LIST,
     .element = &key_setting,
     .label = N_("Keys"),
     .help = N_("While one is held, the input is 1")},
    {.name = "negative_keys",
     .type = MUSTER_SETTING_LIST,
     .element = &key_setting,
     .label = N_("Opposite keys"),
     .help = N_("While one is held, an axis is -1")},
    {.name = "gamepad",
     .type = MUSTER_SETTING_STRING,
     .label = N_("Gamepad"),
     .help = N_("A stick or button, such as leftx, lefty, a or rightshoulder")},
    {0},
};

const MusterSetting input_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("Input"),
    .fields = input_fields,
};

const MusterSetting camera_fields[] = {
    {.name = "follow",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_ARCHETYPE,
     .label = N_("Follows"),
     .help = N_("The camera stays on the first entity of this archetype"),
     MUSTER_AT(Camera, follow)},
    {.name = "zoom",
     .type = MUSTER_SETTING_FLOAT,
     .label = N_("Zoom"),
     .unit = N_("pixels a tile"),
     .help = N_("How near the camera starts"),
     .initial = "32",
     .min = 1,
     .max = 256},
    {0},
};

static const MusterChoice hud_kinds[] = {
    {"label", N_("Label")},
    {"bar", N_("Bar")},
    {0},
};

static const MusterChoice hud_anchors[] = {
    {"top_left", N_("Top left")},
    {"top", N_("Top")},
    {"top_right", N_("Top right")},
    {"bottom_left", N_("Bottom left")},
    {"bottom", N_("Bottom")},
    {"bottom_right", N_("Bottom right")},
    {0},
};

static const MusterSetting hud_item_fields[] = {
    {.name = "kind",
     .type = MUSTER_SETTING_ENUM,
     .choices = hud_kinds,
     .label = N_("Kind"),
     .help = N_("Shows the value as a number or as a bar")},
    {.name = "text",
     .type = MUSTER_SETTING_STRING,
     .label = N_("Text"),
     .help = N_("Stands before the value"),
     .flags = MUSTER_SETTING_TRANSLATED},
    {.name = "icon",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_IMAGE,
     .label = N_("Icon"),
     .help = N_("Stands before the text")},
    {.name = "value",
     .type = MUSTER_SETTING_FORMULA,
     .label = N_("Value"),
     .help = N_("What it shows, such as team.wood"),
     MUSTER_AT(HudItem, value)},
    {.name = "maximum",
     .type = MUSTER_SETTING_FORMULA,
     .label = N_("Out of"),
     .help = N_("The value of a full bar"),
     MUSTER_AT(HudItem, maximum)},
    {.name = "when",
     .type = MUSTER_SETTING_FORMULA,
     .label = N_("Only when"),
     .help = N_("It is hidden unless this holds"),
     MUSTER_AT(HudItem, when)},
    {.name = "anchor",
     .type = MUSTER_SETTING_ENUM,
     .choices = hud_anchors,
     .label = N_("Place"),
     .help = N_("Where on the screen it is")},
    {.name = "colour",
     .type = MUSTER_SETTING_COLOUR,
     .label = N_("Colour"),
     .help = N_("Of the text or the bar"),
     .initial = "#ffffff"},
    {0},
};

const MusterSetting hud_item_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("HUD item"),
    .fields = hud_item_fields,
    .size = sizeof(HudItem),
};
