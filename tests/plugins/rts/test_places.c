/* Where orders send units, and where recruits come out. */
#include "camp.h"

typedef struct Field {
    GString *changes;
    uint32_t rocks;
    uint32_t units;
} Field;

static Field field_new(void)
{
    return (Field){
        g_string_new("archetypes.cart={\"extend\": \"guard\", \"body\": {\"radius\": 0.9}}\n"
                     "archetypes.school.rts.offers=[\"guard\", \"cart\"]\n"
                     "archetypes.rock={\"body\": {\"kind\": \"static\", \"footprint\": [1, 1]}}\n"
                     "maps.field.entities.first.archetype=raider\n"
                     "maps.field.entities.second.archetype=raider")};
}

static void add(Field *field, const char *name, const char *archetype, float x, float y)
{
    g_string_append_printf(field->changes,
                           "\nmaps.field.entities.%s={\"name\": \"%s\", \"archetype\": \"%s\", "
                           "\"team\": \"blue\", \"at\": [%g, %g]}",
                           name, name, archetype, (double)x, (double)y);
}

/* Fills the cells from one corner to the other. */
static void add_rocks(Field *field, int left, int top, int right, int bottom)
{
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            g_autofree char *name = g_strdup_printf("rock%u", field->rocks++);

            add(field, name, "rock", (float)x + 0.5f, (float)y + 0.5f);
        }
    }
}

/* They are named u0, u1 and so on, and stand in a column. */
static void add_units(Field *field, const char *archetype, uint32_t count, float x)
{
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("u%u", field->units++);

        add(field, name, archetype, x, 2 + 2 * (float)i);
    }
}

static Camp *field_open(const Field *field)
{
    g_autofree char *changes = g_string_free(field->changes, FALSE);

    return camp_open(changes);
}

static void send_units(Camp *camp, uint32_t first, uint32_t count, float x, float y)
{
    g_autofree MusterEntity *units = g_new(MusterEntity, count);

    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("u%u", first + i);

        units[i] = camp_named(camp, name);
    }
    g_assert_null(camp_command(
        camp, (MusterCommand){
                  .name = "order", .point = {x, y}, .entities = units, .entity_count = count}));
}

static MusterVec2 post_of(Camp *camp, uint32_t unit)
{
    g_autofree char *x = g_strdup_printf("u%u.post.x", unit);
    g_autofree char *y = g_strdup_printf("u%u.post.y", unit);

    return (MusterVec2){camp_value(camp, x), camp_value(camp, y)};
}

static void a_formation_has_room_for_bodies_of_every_size(void)
{
    Field field = field_new();

    add_units(&field, "guard", 10, 2);
    add_units(&field, "cart", 6, 5);
    g_autoptr(Camp) camp = field_open(&field);

    /* The later order leaves the places of the earlier one free. */
    send_units(camp, 4, 12, 38, 20);
    send_units(camp, 0, 4, 38, 20);
    for (uint32_t i = 0; i < 16; i++) {
        g_assert_cmpfloat(muster_distance(post_of(camp, i), (MusterVec2){38, 20}), <, 5);
        for (uint32_t j = 0; j < i; j++) {
            g_assert_cmpfloat(muster_distance(post_of(camp, i), post_of(camp, j)), >,
                              (i < 10 ? 0.4f : 0.9f) + (j < 10 ? 0.4f : 0.9f));
        }
    }
}

static void a_formation_keeps_its_units_in_their_order(void)
{
    Field field = field_new();

    add_units(&field, "guard", 9, 2);
    g_autoptr(Camp) camp = field_open(&field);

    send_units(camp, 0, 9, 38, 20);
    for (uint32_t i = 1; i < 9; i++)
        g_assert_cmpfloat(post_of(camp, i).y, >=, post_of(camp, i - 1).y);
}

static void a_formation_stays_on_the_clicked_side_of_a_short_wall(void)
{
    Field field = field_new();

    add_rocks(&field, 28, 20, 28, 24);
    add_units(&field, "guard", 14, 2);
    g_autoptr(Camp) camp = field_open(&field);

    send_units(camp, 0, 14, 29.6f, 22.5f);
    for (uint32_t i = 0; i < 14; i++)
        g_assert_cmpfloat(post_of(camp, i).x, >=, 29.4f);

    send_units(camp, 0, 14, 27.4f, 22.5f);
    for (uint32_t i = 0; i < 14; i++)
        g_assert_cmpfloat(post_of(camp, i).x, <=, 27.6f);
}

static void each_unit_goes_as_near_as_its_size_lets_it(void)
{
    Field field = field_new();

    /* The only gap is one tile wide. */
    add_rocks(&field, 28, 0, 28, 4);
    add_rocks(&field, 28, 6, 28, 31);
    add_units(&field, "guard", 1, 2);
    add_units(&field, "cart", 1, 5);
    g_autoptr(Camp) camp = field_open(&field);

    send_units(camp, 0, 2, 38, 24);
    g_assert_cmpfloat(muster_distance(post_of(camp, 0), (MusterVec2){38, 24}), ==, 0);
    g_assert_cmpfloat(muster_distance(post_of(camp, 1), (MusterVec2){27, 24}), <, 1.1f);

    send_units(camp, 0, 1, 500, 24.5f);
    g_assert_cmpfloat(muster_distance(post_of(camp, 0), (MusterVec2){47.5f, 24.5f}), <, 0.6f);
}

static void a_wedged_body_gets_a_place_that_fits_it(void)
{
    Field field = field_new();

    /* It stands in a slot of one tile, and is sent along it. */
    add(&field, "u0", "cart", 30.5f, 21.5f);
    add_rocks(&field, 28, 19, 29, 24);
    add_rocks(&field, 31, 19, 32, 24);
    g_autoptr(Camp) camp = field_open(&field);

    send_units(camp, 0, 1, 30.5f, 20.5f);
    MusterVec2 post = post_of(camp, 0);
    g_assert_true(fabsf(post.x - 30.5f) > 3.3f || fabsf(post.y - 22) > 3.8f);
}

static void posts_that_are_built_over_move_aside(void)
{
    Field field = field_new();

    add_units(&field, "guard", 6, 2);
    g_autoptr(Camp) camp = field_open(&field);

    send_units(camp, 0, 6, 24, 22);
    g_assert_null(camp_build(camp, "school", 24, 22));
    for (uint32_t i = 0; i < 6; i++) {
        MusterVec2 offset = muster_sub(post_of(camp, i), (MusterVec2){24, 22});

        g_assert_cmpfloat(MAX(fabsf(offset.x), fabsf(offset.y)), >, 1.2f);
        g_assert_cmpfloat(muster_length(offset), <, 4);
        for (uint32_t j = 0; j < i; j++)
            g_assert_cmpfloat(muster_distance(post_of(camp, i), post_of(camp, j)), >, 0.8f);
    }
}

static void train_at_school(Camp *camp, const char *archetype)
{
    g_assert_null(camp_command(camp, (MusterCommand){.name = "train",
                                                     .subject = archetype,
                                                     .target = camp_named(camp, "hall")}));
    camp_run(camp, 20);
}

static void rally_at(Camp *camp, float x, float y)
{
    camp_command(camp, (MusterCommand){
                           .name = "rally", .target = camp_named(camp, "hall"), .point = {x, y}});
}

static void a_recruit_comes_out_on_the_side_of_its_rally_point(void)
{
    Field field = field_new();

    /* The school is a part of a wall across the map. */
    add(&field, "hall", "school", 29, 21);
    add_rocks(&field, 28, 0, 28, 19);
    add_rocks(&field, 28, 22, 28, 31);
    g_autoptr(Camp) camp = field_open(&field);

    train_at_school(camp, "guard");
    g_assert_cmpfloat(camp_value_of(camp, "guard", "self.x < 28 and post.x < 28"), ==, 1);

    camp_kill(camp, "guard");
    rally_at(camp, 40, 3);
    train_at_school(camp, "guard");
    g_assert_cmpfloat(camp_value_of(camp, "guard", "self.x > 29 and post.x == 40"), ==, 1);
}

static void a_recruit_waits_until_there_is_a_way_out_of_its_size(void)
{
    Field field = field_new();

    /* A ring of rocks, with a gap of one tile to the east and a fence that narrows it. */
    add(&field, "hall", "school", 29, 21);
    add_rocks(&field, 27, 19, 30, 19);
    add_rocks(&field, 27, 22, 30, 22);
    add_rocks(&field, 27, 20, 27, 21);
    add(&field, "bar", "fence", 30.5f, 21.5f);
    g_autoptr(Camp) camp = field_open(&field);

    train_at_school(camp, "guard");
    g_assert_cmpfloat(camp_value_of(camp, "guard", "distance(point(30.5, 20.5))"), <, 0.1f);

    train_at_school(camp, "cart");
    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value(camp, "count(cart)"), ==, 0);

    camp_kill(camp, "fence");
    camp_run(camp, 1);
    g_assert_cmpfloat(camp_value_of(camp, "cart", "distance(point(31, 21))"), <, 0.5f);
}

/* The east of the map, where random walls stand round a structure that trains. */
#define YARD_LEFT 24
#define YARD_WIDTH 24
#define YARD_HEIGHT 32

typedef struct Yard {
    bool is_blocked[YARD_HEIGHT][YARD_WIDTH];

    /* By its top left cell: whether a square of `size` can be walked to from the yard's corner. */
    bool is_outside[YARD_HEIGHT][YARD_WIDTH];
    int size;
} Yard;

static void flood_yard(Yard *yard, int x, int y)
{
    if (x < 0 || y < 0 || x + yard->size > YARD_WIDTH || y + yard->size > YARD_HEIGHT ||
        yard->is_outside[y][x])
        return;
    for (int i = 0; i < yard->size * yard->size; i++) {
        if (yard->is_blocked[y + i / yard->size][x + i % yard->size])
            return;
    }

    yard->is_outside[y][x] = true;
    flood_yard(yard, x + 1, y);
    flood_yard(yard, x - 1, y);
    flood_yard(yard, x, y + 1);
    flood_yard(yard, x, y - 1);
}

/* The outlines of boxes that touch or cross the structure make pockets, some with gaps. */
static void wall_in(Yard *yard, Field *field, GRand *random)
{
    for (int boxes = g_rand_int_range(random, 1, 4); boxes > 0; boxes--) {
        int left = g_rand_int_range(random, 4, 12);
        int top = g_rand_int_range(random, 8, 16);
        int right = g_rand_int_range(random, MAX(left + 3, 10), 20);
        int bottom = g_rand_int_range(random, MAX(top + 3, 14), 24);

        for (int y = top; y <= bottom; y++) {
            for (int x = left; x <= right; x++) {
                if ((x > left && x < right && y > top && y < bottom) || yard->is_blocked[y][x] ||
                    g_rand_double(random) < 0.04)
                    continue;
                yard->is_blocked[y][x] = true;
                add_rocks(field, YARD_LEFT + x, y, YARD_LEFT + x, y);
            }
        }
    }
}

/* Whether a square that is outside shares some of its edge with the structure at 10, 14. */
static bool has_way_out(const Yard *yard, int side)
{
    for (int along = 1 - yard->size; along < side; along++) {
        if (yard->is_outside[14 - yard->size][10 + along] ||
            yard->is_outside[14 + side][10 + along] ||
            yard->is_outside[14 + along][10 - yard->size] ||
            yard->is_outside[14 + along][10 + side])
            return true;
    }
    return false;
}

/* A round body cuts corners that its square cannot, so any of the four round it will do. */
static bool is_outside(const Yard *yard, float x, float y)
{
    int left = MAX((int)(x - YARD_LEFT - (float)yard->size / 2), 0);
    int top = MAX((int)(y - (float)yard->size / 2), 0);

    return yard->is_outside[top][left] || yard->is_outside[top][left + 1] ||
           yard->is_outside[top + 1][left] || yard->is_outside[top + 1][left + 1];
}

/* Returns whether the layout has a way out. */
static bool check_recruits_of_layout(uint32_t seed)
{
    static const float radii[] = {0.3f, 0.5f, 0.7f, 1, 1.3f};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    float radius = radii[seed % G_N_ELEMENTS(radii)];
    int side = g_rand_int_range(random, 1, 5);
    bool is_headquarters = g_rand_boolean(random);
    bool has_rally = g_rand_boolean(random);
    Yard yard = {.size = (int)ceilf(2 * radius)};
    Field field = field_new();

    for (int i = 0; i < side * side; i++)
        yard.is_blocked[14 + i / side][10 + i % side] = true;
    wall_in(&yard, &field, random);
    flood_yard(&yard, 0, 0);
    if (!has_way_out(&yard, side)) {
        g_string_free(field.changes, TRUE);
        return false;
    }

    add(&field, "hall", "school", YARD_LEFT + 10 + (float)side / 2, 14 + (float)side / 2);
    g_string_append_printf(
        field.changes,
        "\narchetypes.school.body.footprint=[%d, %d]\narchetypes.cart.body.radius=%g"
        "\narchetypes.school.rts.headquarters=%s\narchetypes.keep.rts.headquarters=%s"
        "\narchetypes.cart.brain=go\narchetypes.cart.rts={\"build_time\": 0.1}"
        "\nbrains.go={\"kind\": \"fsm\", \"states\": {\"go\": {\"act\": [{\"use\": "
        "\"core.move\", \"target\": \"post\"}]}}}",
        side, side, (double)radius, is_headquarters ? "true" : "false",
        is_headquarters ? "false" : "true");
    g_autoptr(Camp) camp = field_open(&field);

    g_test_message("seed %u", seed);
    if (has_rally)
        rally_at(camp, 44, 3);
    for (int i = 0; i < 4; i++) {
        g_assert_null(camp_command(camp, (MusterCommand){.name = "train",
                                                         .subject = "cart",
                                                         .target = camp_named(camp, "hall")}));
    }
    camp_run(camp, 30);

    g_autoptr(MusterFrame) frame = muster_match_dup_frame(camp->match);
    uint32_t cart = camp_find(camp, "cart").archetype;

    g_assert_cmpfloat(camp_value(camp, "count(cart)"), ==, 4);
    for (uint32_t i = 0; i < frame->entity_count; i++) {
        MusterVec2 at = frame->entities[i].position;

        g_assert_true(frame->entities[i].archetype != cart || is_outside(&yard, at.x, at.y));
    }
    return true;
}

static void recruits_of_any_size_come_out_where_they_can_leave(void)
{
    uint32_t count = 0;

    for (uint32_t seed = 1; seed <= (g_test_thorough() ? 3000 : 200); seed++)
        count += check_recruits_of_layout(seed);
    g_assert_cmpuint(count, >, 50);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rts/places/a-formation-has-room-for-bodies-of-every-size",
                    a_formation_has_room_for_bodies_of_every_size);
    g_test_add_func("/rts/places/a-formation-keeps-its-units-in-their-order",
                    a_formation_keeps_its_units_in_their_order);
    g_test_add_func("/rts/places/a-formation-stays-on-the-clicked-side-of-a-short-wall",
                    a_formation_stays_on_the_clicked_side_of_a_short_wall);
    g_test_add_func("/rts/places/each-unit-goes-as-near-as-its-size-lets-it",
                    each_unit_goes_as_near_as_its_size_lets_it);
    g_test_add_func("/rts/places/a-recruit-comes-out-on-the-side-of-its-rally-point",
                    a_recruit_comes_out_on_the_side_of_its_rally_point);
    g_test_add_func("/rts/places/a-recruit-waits-until-there-is-a-way-out-of-its-size",
                    a_recruit_waits_until_there_is_a_way_out_of_its_size);
    g_test_add_func("/rts/places/posts-that-are-built-over-move-aside",
                    posts_that_are_built_over_move_aside);
    g_test_add_func("/rts/places/a-wedged-body-gets-a-place-that-fits-it",
                    a_wedged_body_gets_a_place_that_fits_it);
    g_test_add_func("/rts/places/recruits-of-any-size-come-out-where-they-can-leave",
                    recruits_of_any_size_come_out_where_they_can_leave);
    return g_test_run();
}
