#include "ui/driver.h"

#include "editor/query/preview.h"
#include "editor/steering/flock_area.h"
#include "project/edit/problems.h"
#include "project/lab/flock.h"

typedef struct Shape {
    MusterVec2 centre;
    float spread; /* the mean distance from it */
} Shape;

static bool is_member(const MusterFrame *frame, const MusterFrameEntity *entity)
{
    return entity->archetype ==
           muster_content_find_name(frame->content, MUSTER_REFERS_ARCHETYPE, FLOCK_MEMBER);
}

static void assert_outside_walls(MusterVec2 at)
{
    for (const FlockWall *wall = flock_walls; wall->width; wall++) {
        g_assert_false(at.x > wall->x && at.x < wall->x + wall->width && at.y > wall->y &&
                       at.y < wall->y + wall->height);
    }
}

static Shape measure(const MusterFrame *frame)
{
    Shape shape = {0};
    float share = 1 / (float)(frame->entity_count - 1);

    for (const MusterFrameEntity *each = frame->entities;
         each < frame->entities + frame->entity_count; each++) {
        if (is_member(frame, each)) {
            assert_outside_walls(each->position);
            shape.centre = muster_add(shape.centre, muster_scale(each->position, share));
        }
    }

    for (const MusterFrameEntity *each = frame->entities;
         each < frame->entities + frame->entity_count; each++) {
        if (is_member(frame, each))
            shape.spread += share * muster_distance(each->position, shape.centre);
    }
    return shape;
}

static void test_the_flock_chases_the_pointer_and_follows_a_weight(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();
    driver_set(driver, "project.plugins", "[\"steering\"]");
    driver_set(driver, "steering.herd",
               "{\"top_speed\": 12, \"neighbour_radius\": 6, \"behaviours\": {"
               " \"apart\": {\"use\": \"steering.separation\", \"weight\": 0}}}");
    editor_state_reveal(driver->state, "steering.herd");

    GtkWidget *widget = driver_find(NULL, "Preview Flock");
    EditorFlockArea *area = EDITOR_FLOCK_AREA(widget);
    DRIVER_WAIT(editor_flock_area_get_frame(area));

    driver_move(widget, 0.85 * gtk_widget_get_width(widget), 0.5 * gtk_widget_get_height(widget));
    DRIVER_WAIT(measure(editor_flock_area_get_frame(area)).centre.x > 34 &&
                measure(editor_flock_area_get_frame(area)).spread < 3.5f);

    driver_set(driver, "steering.herd.behaviours.apart.weight", "5");
    DRIVER_WAIT(measure(editor_flock_area_get_frame(area)).spread > 7);

    driver_key("F5");
    g_assert_null(driver_lookup(NULL, "Preview Flock"));
    driver_find(driver_find(NULL, "Row of apart"), "Weight");
}

/* How far to the right the flock gets. The lure sways, since pursuit alone finds no way round a
 * wall that is dead ahead. */
static float approach(MusterProject *project, const char *profile)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterContent) content =
        flock_compile(muster_project_get_content(project), &(FlockSetup){profile}, &error);
    g_assert_no_error(error);

    g_autoptr(MusterMatch) match = flock_start(content, NULL);
    float furthest = 0;

    for (int tick = 0; tick < 1800; tick++) {
        flock_lure(match, muster_vec2(38, 9 + 8 * sinf((float)tick / 60)));
        muster_match_step(match);

        g_autoptr(MusterFrame) frame = muster_match_dup_frame(match);
        furthest = fmaxf(furthest, measure(frame).centre.x);
    }
    return furthest;
}

static void test_every_profile_of_the_samples_has_a_flock_that_crosses_the_field(void)
{
    static const char *const templates[] = {"galactic-defense", "redcell", "village"};

    for (size_t i = 0; i < G_N_ELEMENTS(templates); i++) {
        g_autofree char *folder = driver_create_project(templates[i]);
        g_autoptr(MusterProject) project = muster_project_open(folder, NULL);
        const MusterValue *profiles = muster_project_get_value(project, "steering");

        g_assert_true(muster_project_check_now(project));
        for (size_t j = 0; j < muster_value_get_count(profiles); j++) {
            const char *profile = muster_value_get_key(profiles, j);

            g_test_message("%s", profile);
            g_assert_cmpfloat(approach(project, profile), >, 28);
        }
    }
}

static const MusterQueryAnswer *get_answer(Driver *driver)
{
    return editor_query_preview_get_answer(editor_query_preview_of(driver->state));
}

static bool has_passing(Driver *driver, float count)
{
    return get_answer(driver) && get_answer(driver)->root->first &&
           get_answer(driver)->root->first->number == count;
}

static graphene_point_t to_canvas(float x, float y)
{
    MapCanvas *canvas = MAP_CANVAS(driver_find(NULL, "Map canvas"));
    MusterVec2 at = muster_camera_to_screen(map_canvas_get_camera(canvas), muster_vec2(x, y));

    return GRAPHENE_POINT_INIT(at.x, at.y);
}

static void click_on_map(float x, float y)
{
    graphene_point_t at = to_canvas(x, y);

    driver_click_at(driver_find(NULL, "Map canvas"), at.x, at.y, GDK_BUTTON_PRIMARY);
}

/* The wolf stands at (30.5, 2.5), on an open map that is 6 high. */
static void test_a_query_follows_its_settings_and_its_asker_and_explains_a_point(void)
{
    g_autoptr(Driver) driver = driver_new_meadow();

    driver_set(driver, "project.plugins", "[\"core\"]");
    editor_state_reveal(driver->state, "brains.hunter");
    driver_click_on("Queries");
    driver_choose(driver_find(NULL, "Add a Query"), "grid");
    DRIVER_WAIT(has_passing(driver, 13 + 2 * 11 + 2 * 11 + 11));

    driver_set(driver, "brains.hunter.sensors.spot.radius", "2");
    driver_set(driver, "brains.hunter.sensors.spot.filters", "{\"east\": \"target.x > 30\"}");
    DRIVER_WAIT(has_passing(driver, 9));
    click_on_map(28.5f, 2.5f);
    driver_find(driver_find(NULL, "Reasons"), "it fails the filter “east”");

    driver_drag(driver_find(NULL, "Map canvas"), to_canvas(30.5f, 2.5f), to_canvas(33.5f, 2.5f),
                GDK_BUTTON_PRIMARY);
    DRIVER_WAIT(get_answer(driver)->low.x > 31);
    g_assert_true(muster_node_find(get_answer(driver)->root, NULL, MUSTER_STATUS_CHOSEN));
    g_assert_null(muster_node_find(
        get_answer(driver)->root, "brains.hunter.sensors.spot.filters.east", MUSTER_STATUS_FAILED));
    driver_assert_setting(driver, "maps.field.entities.e3.at", "[30.5, 2.5]");
    driver_click_on("Put the Dragged Entities Back");
    DRIVER_WAIT(has_passing(driver, 9));

    editor_state_reveal(driver->state, "maps.field.entities.e3");
    driver_set(driver, "maps.field.entities.e3.at", "[29.5, 2.5]");
    DRIVER_WAIT(has_passing(driver, 4));

    editor_state_step(driver->state);
    DRIVER_WAIT(editor_state_get_frame(driver->state));

    const MusterFrame *frame = editor_state_get_frame(driver->state);

    for (uint32_t i = 0; i < frame->entity_count; i++) {
        if (frame->entities[i].position.x > 20)
            editor_state_inspect(driver->state, frame->entities[i].entity);
    }
    editor_state_set_pointer(driver->state, EDITOR_POINTER_INSPECT);
    DRIVER_WAIT(has_passing(driver, 4));
    g_assert_cmpfloat(map_canvas_get_camera(MAP_CANVAS(driver_find(NULL, "Map canvas")))->zoom, >,
                      10);
    click_on_map(31.5f, 2.5f);
    driver_find(driver_find(NULL, "Explanation"), "Picked from spot");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);

    g_test_add_func("/ui/steering/the-flock-chases-the-pointer-and-follows-a-weight",
                    test_the_flock_chases_the_pointer_and_follows_a_weight);
    g_test_add_func("/ui/steering/every-profile-of-the-samples-has-a-flock-that-crosses-the-field",
                    test_every_profile_of_the_samples_has_a_flock_that_crosses_the_field);
    g_test_add_func("/ui/queries/a-query-follows-its-settings-and-its-asker-and-explains-a-point",
                    test_a_query_follows_its_settings_and_its_asker_and_explains_a_point);

    return driver_run();
}
