#include "content/field.h"
#include "content/settings.h"

/* No value is further from zero than this, so sums of them stay finite. */
#define LARGEST_VALUE 1e9

#define WHOSE_ROWS                                                                                 \
    {.name = "teams",                                                                              \
     .type = MUSTER_SETTING_LIST,                                                                  \
     .element = REFERENCE_TO(MUSTER_REFERS_TEAM),                                                  \
     .label = N_("Teams"),                                                                         \
     .help = N_("Only entities of these teams count"),                                             \
     MUSTER_AT(FieldSource, teams)},                                                               \
        {.name = "tags",                                                                           \
         .type = MUSTER_SETTING_LIST,                                                              \
         .element = REFERENCE_TO(MUSTER_REFERS_TAG),                                               \
         .label = N_("Tags"),                                                                      \
         .help = N_("Only entities with one of these tags or archetypes count"),                   \
         MUSTER_AT(FieldSource, filter.tags)},                                                     \
    {                                                                                              \
        .name = "filter", .type = MUSTER_SETTING_FORMULA, .flags = MUSTER_SETTING_YES_OR_NO,       \
        .label = N_("Filter"),                                                                     \
        .help = N_("An entity counts only if this holds with it as the target"),                   \
        MUSTER_AT(FieldSource, condition)                                                          \
    }

#define RADIUS_ROW                                                                                 \
    .name = "radius", .type = MUSTER_SETTING_FORMULA, .label = N_("Radius"), .unit = N_("tiles"),  \
    .help = N_("How far it reaches round each entity, which is the target"), .initial = "10",      \
    .max = 50, MUSTER_AT(FieldSource, radius)

#define EVERY_ROW                                                                                  \
    .name = "every", .type = MUSTER_SETTING_FLOAT, .label = N_("Renew every"), .unit = N_("s"),    \
    .help = N_("How old its values may get"), .initial = "0.2", .max = 60,                         \
    .flags = MUSTER_SETTING_ADVANCED, MUSTER_AT(FieldSource, every)

static const MusterChoice falloffs[] = {
    [FALLOFF_LINEAR] = {"linear", N_("Evenly to zero")},
    [FALLOFF_NONE] = {"none", N_("Not at all")},
    {0},
};

static const MusterSetting influence_fields[] = {
    WHOSE_ROWS,
    {.name = "value",
     .type = MUSTER_SETTING_FORMULA,
     .label = N_("Value"),
     .help = N_("What each entity adds where it stands. It is the target."),
     .initial = "1",
     .max = 10,
     MUSTER_AT(FieldSource, value)},
    {RADIUS_ROW},
    {.name = "falloff",
     .type = MUSTER_SETTING_ENUM,
     .choices = falloffs,
     .label = N_("Falls off"),
     .help = N_("How the value shrinks from the entity to the radius"),
     MUSTER_AT(FieldSource, falloff)},
    {EVERY_ROW},
    {0},
};

static const MusterSetting seen_fields[] = {
    WHOSE_ROWS,
    {RADIUS_ROW},
    {.name = "arc",
     .type = MUSTER_SETTING_FORMULA,
     .label = N_("Arc"),
     .unit = N_("degrees"),
     .help = N_("The width of the cone ahead that it sees"),
     .initial = "360",
     .max = 360,
     MUSTER_AT(FieldSource, arc)},
    {EVERY_ROW},
    {0},
};

static const MusterSetting distance_fields[] = {
    {.name = "places",
     .type = MUSTER_SETTING_LIST,
     .element = REFERENCE_TO(MUSTER_REFERS_PLACE),
     .label = N_("Places"),
     .help = N_("The regions, routes, points and named entities that it measures to"),
     MUSTER_AT(FieldSource, places)},
    WHOSE_ROWS,
    {EVERY_ROW},
    {0},
};

static const MusterChoice wall_choices[] = {
    [FIELD_WALLS_AUTO] = {"auto", N_("Automatic")},
    [FIELD_WALLS_SOLID] = {"solid", N_("What is solid")},
    [FIELD_WALLS_OPAQUE] = {"opaque", N_("What is opaque")},
    [FIELD_WALLS_NONE] = {"none", N_("Nothing")},
    {0},
};

#define VALUE_RANGE .type = MUSTER_SETTING_FLOAT, .min = -LARGEST_VALUE, .max = LARGEST_VALUE

static const MusterSetting field_fields[] = {
    {DESCRIPTION_ROW(FOR_DESIGNERS)},
    {.name = "colour",
     .type = MUSTER_SETTING_COLOUR,
     .label = N_("Colour"),
     .help = N_("Of its overlay in the editor"),
     .initial = "#ff7800",
     MUSTER_AT(Field, colour)},
    {.name = "source",
     .type = MUSTER_SETTING_VARIANT,
     .family = FAMILY_FIELD,
     .label = N_("Source"),
     .help = N_("What it is worked out from. Without one, it holds what is painted and deposited."),
     MUSTER_AT(Field, source)},
    {.name = "spread",
     .type = MUSTER_SETTING_FLOAT,
     .label = N_("Spread"),
     .unit = N_("a second"),
     .help = N_("How fast a cell's value flows to each of its four neighbours, as a share of it"),
     .max = 20,
     MUSTER_AT(Field, spread)},
    {.name = "fade",
     .type = MUSTER_SETTING_FLOAT,
     .label = N_("Fade"),
     .unit = N_("a second"),
     .help = N_("The share of its value that a cell loses in a second"),
     .max = 1,
     MUSTER_AT(Field, fade)},
    {.name = "walls",
     .type = MUSTER_SETTING_ENUM,
     .choices = wall_choices,
     .label = N_("Stopped by"),
     .help =
         N_("What stops its spreading, its deposits and its source. Automatic is what is opaque "
            "for sight, and otherwise what is solid."),
     MUSTER_AT(Field, walls)},
    {.name = "min",
     VALUE_RANGE,
     .label = N_("Lowest value"),
     .help = N_("No cell holds less"),
     .initial = "-1000000",
     .flags = MUSTER_SETTING_ADVANCED,
     MUSTER_AT(Field, min)},
    {.name = "max",
     VALUE_RANGE,
     .label = N_("Highest value"),
     .help = N_("No cell holds more. It is also the walking distance where there is no way."),
     .initial = "1000000",
     .flags = MUSTER_SETTING_ADVANCED,
     MUSTER_AT(Field, max)},
    {0},
};

const MusterSetting field_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("Field"),
    .fields = field_fields,
    .size = sizeof(Field),
};

static const MusterSetting painting_fields[] = {
    {.name = "values",
     .type = MUSTER_SETTING_LIST,
     .element = &(const MusterSetting){VALUE_RANGE, .label = N_("Value"), .size = sizeof(float)},
     .label = N_("Values"),
     .help = N_("A cell names its value by its place in this list"),
     MUSTER_AT(Painting, values)},
    {.name = "cells",
     .type = MUSTER_SETTING_TILES,
     .label = N_("Painted cells"),
     .help = N_("One run-length string for each row"),
     MUSTER_AT(Painting, cells)},
    {0},
};

const MusterSetting painting_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("Painted field"),
    .fields = painting_fields,
    .size = sizeof(Painting),
};

static const MusterKind sources[] = {
    {FAMILY_FIELD, "influence", N_("Influence"), N_("The sum of a value round each entity"),
     influence_fields, sizeof(FieldSource), &(const FieldKind){FIELD_INFLUENCE}},
    {FAMILY_FIELD, "seen", N_("Seen"), N_("1 where one of the entities sees the cell's centre"),
     seen_fields, sizeof(FieldSource), &(const FieldKind){FIELD_SEEN}},
    {FAMILY_FIELD, "distance", N_("Walking distance"),
     N_("The walk to the nearest of the places, the entities and the painted cells"),
     distance_fields, sizeof(FieldSource), &(const FieldKind){FIELD_DISTANCE}},
};

void fields_fill_catalog(MusterCatalog *catalog)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        muster_catalog_add_kind(catalog, &sources[i], NULL);
}
