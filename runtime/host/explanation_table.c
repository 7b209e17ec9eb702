#include "host/explanation_table.h"
#include "host/translation.h"
#include "inspect/watch.h"

static uint32_t translation_slot;
ATTACHMENT_SLOT(translation_slot)

static Translation *translation_of(const World *world)
{
    return world->attached[translation_slot];
}

static float add_terms(MusterNode *parent, const MusterAgents *agents, uint32_t row,
                       MusterTarget target, const MusterFormula *formula)
{
    if (!parent)
        return 0;

    Found found = world_find_any(agents->context->world, agents->entities[row]);
    Rows self = world_rows(agents->context, found.table, &found.row);

    self.targets = &target;
    return node_add_terms(parent, &self, formula);
}

/* A format's conversions, one after another. */
static char *dup_conversions(const char *format)
{
    GString *conversions = g_string_new(NULL);

    for (const char *at = strchr(format, '%'); at; at = strchr(at, '%')) {
        size_t length = 1 + strspn(at + 1, "0123456789$*.#+- 'hljzt");

        length += at[length] != '\0';
        g_string_append_len(conversions, at, (gssize)length);
        at += length;
    }
    return g_string_free(conversions, FALSE);
}

static const char *look_up(World *world, const char *text)
{
    if (!translation_of(world)) {
        world->attached[translation_slot] = translation_new(world->content->source, "");
        world_add_cleanup(world, (GDestroyNotify)translation_unref, translation_of(world));
    }
    return translation_get(translation_of(world), text);
}

static const char *translate_text(MusterNode *node, const char *text)
{
    return node && text ? arena_strdup(node_get_arena(node), look_up(node_get_world(node), text))
                        : NULL;
}

/* A translation that would read other arguments is passed over. */
static const char *translate(World *world, const char *format)
{
    const char *translated = look_up(world, format);
    g_autofree char *wanted = dup_conversions(format);
    g_autofree char *found = dup_conversions(translated);

    return g_str_equal(wanted, found) ? translated : format;
}

G_GNUC_PRINTF(2, 0)
static const char *say_with(MusterNode *node, const char *format, va_list arguments)
{
    if (!node)
        return NULL;

    g_autofree char *text = g_strdup_vprintf(translate(node_get_world(node), format), arguments);
    return arena_strdup(node_get_arena(node), text);
}

G_GNUC_PRINTF(2, 3)
static const char *say(MusterNode *node, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = say_with(node, format, arguments);
    va_end(arguments);
    return text;
}

/* A reason is shown within other sentences, so one that is a whole sentence becomes a clause. */
G_GNUC_PRINTF(2, 0)
static const char *say_clause(MusterNode *node, const char *format, va_list arguments)
{
    const char *text = say_with(node, format, arguments);
    if (!g_str_has_suffix(text, ".") || !text[1] || !g_utf8_validate(text, -1, NULL))
        return text;

    const char *rest = g_utf8_next_char(text);
    g_autofree char *first = g_utf8_strdown(text, rest - text);

    return arena_printf(node_get_arena(node), "%s%.*s", first, (int)strlen(rest) - 1, rest);
}

G_GNUC_PRINTF(3, 4)
static void begins_because(const MusterAgents *agents, uint32_t row, const char *format, ...)
{
    MusterNode *scratch = watch_get_scratch(agents, row);
    va_list arguments;

    va_start(arguments, format);
    if (scratch)
        watch_say_why_it_begins(present_watch_of(agents->context->world),
                                say_clause(scratch, format, arguments));
    va_end(arguments);
}

G_GNUC_PRINTF(3, 4)
static void ends_because(const MusterAgents *agents, uint32_t row, const char *format, ...)
{
    MusterNode *scratch = watch_get_scratch(agents, row);
    va_list arguments;

    va_start(arguments, format);
    if (scratch)
        watch_say_why_it_ends(present_watch_of(agents->context->world),
                              say_clause(scratch, format, arguments));
    va_end(arguments);
}

const MusterExplanationTable host_explaining = {
    .size = sizeof(MusterExplanationTable),
    .add = node_add,
    .add_terms = add_terms,
    .say = say,
    .quote = node_quote,
    .name_target = node_name_target,
    .find_watched = watch_find_row,
    .begins_because = begins_because,
    .ends_because = ends_because,
    .scratch = watch_get_scratch,
    .decision = watch_get_decision,
    .translate = translate_text,
    .note_work = watch_note_work,
    .note_ending = watch_note_ending,
};
