#include "editor/inspector/completion.h"

#include <muster/content.h>

G_DECLARE_FINAL_TYPE(EditorProposal, editor_proposal, EDITOR, PROPOSAL, GObject)
G_DECLARE_FINAL_TYPE(EditorCompleter, editor_completer, EDITOR, COMPLETER, GObject)

struct _EditorProposal {
    GObject parent_instance;
    char *word;
};

struct _EditorCompleter {
    GObject parent_instance;
    EditorField *field;
    GStrv words;
};

static void editor_completer_provider_init(GtkSourceCompletionProviderInterface *provider);

G_DEFINE_FINAL_TYPE_WITH_CODE(EditorProposal, editor_proposal, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))
G_DEFINE_FINAL_TYPE_WITH_CODE(EditorCompleter, editor_completer, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                    editor_completer_provider_init))

static void editor_proposal_finalize(GObject *object)
{
    g_free(EDITOR_PROPOSAL(object)->word);
    G_OBJECT_CLASS(editor_proposal_parent_class)->finalize(object);
}

static void editor_proposal_class_init(EditorProposalClass *class)
{
    G_OBJECT_CLASS(class)->finalize = editor_proposal_finalize;
}

static void editor_proposal_init(EditorProposal *self)
{
}

static gboolean ends_name(gunichar character, void *data)
{
    return !g_unichar_isalnum(character) && character != '_' && character != '.';
}

/* The name before the cursor, with its dots. */
static void get_name_bounds(GtkSourceCompletionContext *context, GtkTextIter *start,
                            GtkTextIter *end)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context));

    gtk_text_buffer_get_iter_at_mark(buffer, end, gtk_text_buffer_get_insert(buffer));
    *start = *end;
    if (gtk_text_iter_backward_find_char(start, ends_name, NULL, NULL))
        gtk_text_iter_forward_char(start);
}

/* If `start` is among the leading names of a call, that call's start as the words have it, such as
 * "count(". Otherwise "". */
static char *dup_call(const GtkTextIter *start)
{
    GtkTextIter first = *start;
    gtk_text_iter_set_offset(&first, 0);

    g_autofree char *before = gtk_text_iter_get_slice(&first, start);
    g_autoptr(GRegex) call = g_regex_new("[\\w.]+\\([^()]*(?<=[(,\\s])$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(call, before, 0, &match))
        return g_strdup("");

    char *text = g_match_info_fetch(match, 0);
    char *end = strchr(text, '(') + 1;

    for (const char *byte = end; *byte; byte++) {
        if (*byte == ',')
            *end++ = ',';
    }
    *end = '\0';
    return text;
}

/* What the word offers within `call`, or NULL. With "", that is any word that is no argument. */
static const char *get_offer(const char *word, const char *call)
{
    const char *bracket = strchr(word, '(');

    if (!*call)
        return bracket && bracket[1] ? NULL : word;
    if (!g_str_has_prefix(word, call))
        return NULL;

    word += strlen(call);
    return *word && *word != ',' ? word : NULL;
}

static bool takes_a_name(GStrv words, const char *call)
{
    while (*call && *words && !get_offer(*words, call))
        words++;
    return *call && *words;
}

/* A name that is typed out in full is not offered, so that Enter and Tab do their usual work. */
static void refilter(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GListModel *model)
{
    GtkTextIter start;
    GtkTextIter end;
    get_name_bounds(context, &start, &end);

    g_autofree char *typed = gtk_text_iter_get_slice(&start, &end);
    g_autofree char *call = dup_call(&start);
    GStrv words = EDITOR_COMPLETER(provider)->words;

    g_list_store_remove_all(G_LIST_STORE(model));
    if (!takes_a_name(words, call)) {
        if (!*typed && gtk_source_completion_context_get_activation(context) !=
                           GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED)
            return;
        *call = '\0';
    }

    for (char **word = words; *word; word++) {
        const char *offer = get_offer(*word, call);

        if (g_strcmp0(offer, typed) == 0) {
            g_list_store_remove_all(G_LIST_STORE(model));
            return;
        }
        if (!offer || !g_str_has_prefix(offer + (*offer == '\''), typed))
            continue;

        g_autoptr(EditorProposal) proposal = g_object_new(editor_proposal_get_type(), NULL);
        proposal->word = g_strdup(offer);
        g_list_store_append(G_LIST_STORE(model), proposal);
    }
}

static GListModel *populate(GtkSourceCompletionProvider *provider,
                            GtkSourceCompletionContext *context, GError **error)
{
    EditorCompleter *self = EDITOR_COMPLETER(provider);
    MusterProject *project = editor_state_get_project(editor_field_get_state(self->field));
    GListModel *model = G_LIST_MODEL(g_list_store_new(editor_proposal_get_type()));

    g_strfreev(self->words);
    self->words = muster_source_list_formula_words(muster_project_get_source(project),
                                                   muster_project_get_registry(project),
                                                   editor_field_get_path(self->field));
    refilter(provider, context, model);
    return model;
}

static gboolean is_trigger(GtkSourceCompletionProvider *provider, const GtkTextIter *place,
                           gunichar character)
{
    return character == '.' || character == '(';
}

static void display(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                    GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell)
{
    bool is_word =
        gtk_source_completion_cell_get_column(cell) == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT;
    gtk_source_completion_cell_set_text(cell, is_word ? EDITOR_PROPOSAL(proposal)->word : NULL);
}

static void activate(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GtkSourceCompletionProposal *proposal)
{
    GtkTextIter start;
    GtkTextIter end;
    get_name_bounds(context, &start, &end);

    g_autofree char *word = g_strdup(EDITOR_PROPOSAL(proposal)->word);
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(&start);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, word, -1);
}

static void editor_completer_provider_init(GtkSourceCompletionProviderInterface *provider)
{
    provider->populate = populate;
    provider->refilter = refilter;
    provider->is_trigger = is_trigger;
    provider->display = display;
    provider->activate = activate;
}

static void editor_completer_finalize(GObject *object)
{
    EditorCompleter *self = EDITOR_COMPLETER(object);
    g_object_unref(self->field);
    g_strfreev(self->words);

    G_OBJECT_CLASS(editor_completer_parent_class)->finalize(object);
}

static void editor_completer_class_init(EditorCompleterClass *class)
{
    G_OBJECT_CLASS(class)->finalize = editor_completer_finalize;
}

static void editor_completer_init(EditorCompleter *self)
{
}

static void on_first_focus(GtkEventController *focus, EditorField *field)
{
    GtkSourceView *view = GTK_SOURCE_VIEW(gtk_event_controller_get_widget(focus));
    GtkSourceCompletion *completion = gtk_source_view_get_completion(view);
    g_autoptr(EditorCompleter) completer = g_object_new(editor_completer_get_type(), NULL);

    completer->field = g_object_ref(field);
    g_object_set(completion, "select-on-show", TRUE, "show-icons", FALSE, NULL);
    gtk_source_completion_add_provider(completion, GTK_SOURCE_COMPLETION_PROVIDER(completer));
    g_signal_handlers_disconnect_by_func(focus, on_first_focus, field);
}

/* Completion is set up on the first focus, since a panel has many formulas and few are ever typed
 * into. */
void formula_completion_attach(GtkSourceView *view, EditorField *field)
{
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_object(focus, "enter", G_CALLBACK(on_first_focus), field, 0);
    gtk_widget_add_controller(GTK_WIDGET(view), focus);
}
