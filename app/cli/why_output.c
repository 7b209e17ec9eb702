#include "cli/why_output.h"

#include <glib/gi18n-lib.h>

enum {
    INDENT = 2,
    SHOWN_SPANS = 12,
    PART_COUNT = 3,
};

typedef struct Part {
    const char *key;
    const char *label;
    const MusterNode *root; /* or NULL */
} Part;

static Part get_part(const MusterExplanation *explanation, int index)
{
    const Part parts[PART_COUNT] = {
        {"now", _("At Present"), explanation->now},
        {"decision", _("Last Decision"), explanation->decision},
        {"prospect", _("If it planned now"), explanation->prospect},
    };

    return parts[index];
}

static MusterValue *new_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

    return valid ? muster_value_new_string(valid) : muster_value_new_null();
}

static MusterValue *new_span(const MusterSpan *span)
{
    MusterBuilder *object = muster_builder_new_map();

    muster_builder_put(object, "doing", new_text(span->name));
    muster_builder_put(object, "path", new_text(span->path));
    muster_builder_put(object, "goal", new_text(span->goal));
    muster_builder_put(object, "target", new_text(span->target));
    muster_builder_put(object, "depth", muster_value_new_number(span->depth));
    muster_builder_put(object, "branch", muster_value_new_number(span->branch));
    muster_builder_put(object, "began", muster_value_new_number(span->began));
    muster_builder_put(object, "ended",
                       span->ended == MUSTER_NONE ? muster_value_new_null()
                                                  : muster_value_new_number(span->ended));
    muster_builder_put(object, "status", new_text(muster_status_name(span->status)));
    muster_builder_put(object, "why_it_began", new_text(span->why_it_began));
    muster_builder_put(object, "why_it_ended", new_text(span->why_it_ended));
    return muster_builder_finish(object);
}

static void add_part(MusterBuilder *parts, Part part)
{
    if (!part.root)
        return;

    MusterNode labelled = *part.root;

    labelled.label = part.label;

    g_autoptr(MusterValue) node = muster_node_dup_json(&labelled);
    g_autoptr(MusterValue) key = muster_value_new_string(part.key);

    muster_builder_add(parts, muster_value_with_member(node, "part", key));
}

static const MusterNode *get_asked(const MusterQueryAnswer *queries)
{
    return queries->picked->first ? queries->picked : queries->root;
}

static MusterValue *new_tree(const MusterExplanation *explanation, const MusterQueryAnswer *queries)
{
    MusterBuilder *root = muster_builder_new_map();
    MusterBuilder *children = muster_builder_new_list();

    for (int i = 0; i < PART_COUNT; i++)
        add_part(children, get_part(explanation, i));
    if (queries)
        add_part(children, (Part){"query", _("Query"), get_asked(queries)});
    muster_builder_put(root, "label", new_text(explanation->name));
    muster_builder_put(root, "children", muster_builder_finish(children));
    return muster_builder_finish(root);
}

char *why_dup_json(const MusterExplanation *explanation, const MusterRecord *record,
                   const MusterQueryAnswer *queries)
{
    MusterBuilder *object = muster_builder_new_map();
    MusterBuilder *spans = muster_builder_new_list();

    for (uint32_t i = 0; i < record->span_count; i++)
        muster_builder_add(spans, new_span(&record->spans[i]));

    muster_builder_put(object, "entity", new_text(explanation->name));
    muster_builder_put(object, "archetype", new_text(explanation->archetype));
    muster_builder_put(object, "team", new_text(explanation->team));
    muster_builder_put(object, "tick", muster_value_new_number(explanation->tick));
    muster_builder_put(object, "doing", new_text(explanation->doing));
    muster_builder_put(object, "path", new_text(explanation->path));
    muster_builder_put(object, "target", new_text(explanation->target));
    muster_builder_put(object, "since", muster_value_new_number(explanation->since));
    muster_builder_put(object, "explanation", new_tree(explanation, queries));
    muster_builder_put(object, "record", muster_builder_finish(spans));

    g_autoptr(MusterValue) result = muster_builder_finish(object);
    return muster_value_to_json(result);
}

static void write_children(GString *text, const MusterNode *parent, int depth, bool shows_terms);

static void write_node(GString *text, const MusterNode *node, const MusterNode *parent, int depth,
                       bool shows_terms)
{
    g_autofree char *value = muster_node_dup_value(node);
    bool is_heading = node->role == MUSTER_NODE_GROUP || node->role == MUSTER_NODE_BRAIN;

    g_string_append_printf(text, "%*s", depth * INDENT, "");
    g_string_append_printf(text, node->role == MUSTER_NODE_BRAIN ? _("Brain %s") : "%s",
                           node->label);
    if (value)
        g_string_append_printf(text, is_heading ? " (%s)" : " = %s", value);
    if (node->status)
        g_string_append_printf(text, " [%s]", muster_status_label(node->status));
    if (node->reason && g_strcmp0(node->reason, parent->reason) != 0)
        g_string_append_printf(text, ": %s", node->reason);
    g_string_append_c(text, '\n');

    write_children(text, node, depth + 1,
                   shows_terms || (!is_heading && (node->status == MUSTER_STATUS_CHOSEN ||
                                                   node->status == MUSTER_STATUS_FIRED)));
}

static void write_children(GString *text, const MusterNode *parent, int depth, bool shows_terms)
{
    for (const MusterNode *child = parent->first; child; child = child->next) {
        if (shows_terms || child->role != MUSTER_NODE_TERM)
            write_node(text, child, parent, depth, shows_terms);
    }
}

static void write_span(GString *text, const MusterSpan *span, int digits)
{
    int margin = 2 * digits + INDENT * ((int)span->depth + 2) + 1;
    g_autofree char *ended = span->ended == MUSTER_NONE ? NULL : g_strdup_printf("%u", span->ended);

    g_string_append_printf(text, "%*u-%-*s%*s%s", INDENT + digits, span->began, digits,
                           ended ? ended : "", INDENT * ((int)span->depth + 1), "", span->name);
    if (span->target)
        g_string_append_printf(text, " = %s", span->target);
    if (span->status)
        g_string_append_printf(text, " [%s]", muster_status_label(span->status));
    g_string_append_c(text, '\n');

    if (span->why_it_began)
        g_string_append_printf(text, "%*s%s %s\n", margin + INDENT, "", _("began:"),
                               span->why_it_began);
    if (span->why_it_ended)
        g_string_append_printf(text, "%*s%s %s\n", margin + INDENT, "", _("ended:"),
                               span->why_it_ended);
}

static void write_record(GString *text, const MusterRecord *record, bool is_whole)
{
    uint32_t hidden = is_whole ? 0 : record->span_count - MIN(record->span_count, SHOWN_SPANS);
    g_autofree char *last = g_strdup_printf("%u", record->last_tick);

    if (record->span_count > 0)
        g_string_append_printf(text, "\n%s\n", C_("of an agent's life", "Record"));
    if (hidden > 0) {
        g_string_append_printf(text, "%*s", INDENT, "");
        g_string_append_printf(text, _("Earlier entries, which --all shows: %u"), hidden);
        g_string_append_c(text, '\n');
    }
    for (uint32_t i = hidden; i < record->span_count; i++)
        write_span(text, &record->spans[i], (int)strlen(last));
}

char *why_dup_text(const MusterExplanation *explanation, const MusterRecord *record, bool is_whole)
{
    GString *text = g_string_new(NULL);

    g_string_append_printf(text, _("%s (%s) at tick %u"), explanation->name, explanation->archetype,
                           explanation->tick);
    g_string_append(text, ": ");
    if (explanation->doing)
        g_string_append_printf(text, _("%s, since tick %u"), explanation->doing,
                               explanation->since);
    else
        g_string_append_printf(text, _("at nothing, since tick %u"), explanation->since);
    g_string_append_c(text, '\n');

    for (int i = 0; i < PART_COUNT; i++) {
        Part part = get_part(explanation, i);

        if (part.root && part.root->first) {
            g_string_append_printf(text, "\n%s\n", part.label);
            write_children(text, part.root, 1, is_whole);
        }
    }
    write_record(text, record, is_whole);
    return g_strchomp(g_string_free(text, FALSE));
}

char *why_dup_queries(const MusterQueryAnswer *queries, bool is_whole)
{
    GString *text = g_string_new(NULL);

    write_children(text, get_asked(queries), 0, is_whole || queries->picked->first);
    return g_strchomp(g_string_free(text, FALSE));
}
