#include "camp.h"

static void change(Camp *camp, const char *changes)
{
    g_auto(GStrv) lines = g_strsplit(changes ? changes : "", "\n", -1);
    g_autoptr(GError) error = NULL;

    for (char **line = lines; *line; line++) {
        g_autoptr(MusterSource) earlier = camp->source;

        camp->source = muster_source_with_assignment(earlier, *line, &error);
        g_assert_no_error(error);
    }

    g_autoptr(MusterDiagnostics) problems = muster_diagnostics_new(camp->source);
    g_clear_pointer(&camp->content, muster_content_unref);
    camp->content = muster_content_compile(camp->source, camp->registry, problems);
    muster_diagnostics_check(problems, &error);
    g_assert_no_error(error);
}

static Camp *open_camp(const char *changes, bool bots)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "plugins", "rts", "camp", NULL);
    g_autoptr(GError) error = NULL;
    Camp *camp = g_new0(Camp, 1);

    camp->registry = muster_registry_new();
    camp->source = muster_source_load(muster_registry_get_catalog(camp->registry), folder, &error);
    g_assert_no_error(error);
    change(camp, changes);

    MusterMatchOptions options = {.seed = 1, .threads = 1, .bots = bots};
    camp->match = muster_match_new(camp->content, &options, &error);
    g_assert_no_error(error);
    return camp;
}

Camp *camp_open(const char *changes)
{
    return open_camp(changes, false);
}

Camp *camp_open_with_bot(const char *changes)
{
    return open_camp(changes, true);
}

void camp_free(Camp *camp)
{
    muster_match_free(camp->match);
    muster_content_unref(camp->content);
    muster_source_unref(camp->source);
    muster_registry_unref(camp->registry);
    g_free(camp);
}

void camp_edit(Camp *camp, const char *changes)
{
    change(camp, changes);
    g_assert_true(muster_match_set_content(camp->match, camp->content, NULL));
}

void camp_run(Camp *camp, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++)
        muster_match_step(camp->match);
}

const char *camp_command(Camp *camp, MusterCommand command)
{
    command.size = sizeof command;
    muster_match_send(camp->match, &command);
    muster_match_step(camp->match);

    uint32_t count;
    const MusterEvent *events = muster_match_get_events(camp->match, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == MUSTER_EVENT_TEXT)
            return events[i].name;
    }
    return NULL;
}

const char *camp_build(Camp *camp, const char *archetype, float x, float y)
{
    return camp_command(camp,
                        (MusterCommand){.name = "build", .subject = archetype, .point = {x, y}});
}

static float evaluate(Camp *camp, MusterEntity entity, const char *formula)
{
    g_autoptr(GError) error = NULL;
    float value;

    muster_match_evaluate(camp->match, entity, formula, &value, &error);
    g_assert_no_error(error);
    return value;
}

float camp_value(Camp *camp, const char *formula)
{
    return evaluate(camp, (MusterEntity){0}, formula);
}

MusterEntity camp_named(Camp *camp, const char *name)
{
    return muster_match_find_entity(camp->match, name);
}

static GArray *list_entities(Camp *camp, const char *archetype)
{
    g_autoptr(MusterFrame) frame = muster_match_dup_frame(camp->match);
    uint32_t number = muster_content_find_name(camp->content, MUSTER_REFERS_ARCHETYPE, archetype);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(MusterFrameEntity));

    for (uint32_t i = 0; i < frame->entity_count; i++) {
        if (frame->entities[i].archetype == number)
            g_array_append_val(found, frame->entities[i]);
    }
    return found;
}

MusterFrameEntity camp_find(Camp *camp, const char *archetype)
{
    g_autoptr(GArray) found = list_entities(camp, archetype);

    g_assert_cmpuint(found->len, >, 0);
    return g_array_index(found, MusterFrameEntity, found->len - 1);
}

float camp_value_of(Camp *camp, const char *archetype, const char *formula)
{
    return evaluate(camp, camp_find(camp, archetype).entity, formula);
}

void camp_kill(Camp *camp, const char *archetype)
{
    g_autoptr(GArray) found = list_entities(camp, archetype);

    for (guint i = 0; i < found->len; i++) {
        MusterCommand command = {
            .size = sizeof command,
            .name = MUSTER_COMMAND_SET,
            .subject = "health",
            .entities = &g_array_index(found, MusterFrameEntity, i).entity,
            .entity_count = 1,
        };

        muster_match_send(camp->match, &command);
    }
    muster_match_step(camp->match);
}
