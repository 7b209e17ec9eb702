#include "editor/state/state_private.h"

#include "editor/state/settings.h"
#include "editor/state/workspaces.h"
#include "game/plugins.h"
#include "project/edit/edit.h"
#include "project/edit/references.h"
#include "project/edit/thing.h"
#include "project/edit/values.h"

G_DEFINE_FINAL_TYPE(EditorState, editor_state, G_TYPE_OBJECT)

enum {
    PROP_WORKSPACE = 1,
    PROP_MAP,
    PROP_SELECTION,
    PROP_PLAY_STATE,
    PROP_SPEED,
    PROP_POINTER,
    PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];

static const MusterValue *get_maps(EditorState *self)
{
    return muster_value_get(muster_source_get_tree(editor_state_get_source(self)), "maps");
}

static void keep_a_map_open(EditorState *self)
{
    const MusterValue *maps = get_maps(self);
    if (self->map && muster_value_get_member(maps, self->map))
        return;

    const char *usual =
        muster_value_get_string(muster_project_get_value(self->project, "project.default_map"), "");
    if (muster_value_get_member(maps, usual))
        editor_state_set_map(self, usual);
    else
        editor_state_set_map(self,
                             muster_value_get_count(maps) ? muster_value_get_key(maps, 0) : NULL);
}

static void select_in(EditorState *self, EditorWorkspace workspace, const char *const *paths)
{
    if (g_strv_equal(paths, (const char *const *)self->selections[workspace]))
        return;

    g_auto(GStrv) previous = self->selections[workspace];
    self->selections[workspace] = g_strdupv((char **)paths);
    if (workspace == self->workspace)
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SELECTION]);
}

/* Drops what has been deleted from a selection. If nothing is left, a workspace other than the
 * map's selects the document that held it, or else its first document. */
static void mend_selection(EditorState *self, EditorWorkspace workspace)
{
    const MusterSource *source = editor_state_get_source(self);
    GStrv selection = self->selections[workspace];
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();

    for (char **path = selection; *path; path++) {
        if (source_has_path(source, *path))
            g_strv_builder_add(kept, *path);
    }

    g_auto(GStrv) paths = g_strv_builder_end(kept);
    if (paths[0] || workspace == EDITOR_WORKSPACE_MAP) {
        select_in(self, workspace, (const char *const *)paths);
        return;
    }

    g_autofree char *next = selection[0] ? workspace_dup_subject(source, selection[0]) : NULL;
    if (!next)
        next = workspace_dup_first_subject(source, workspace);
    select_in(self, workspace, (const char *const[]){next, NULL});
}

static void announce_edits(EditorState *self)
{
    g_clear_handle_id(&self->edited_source, g_source_remove);

    for (EditorWorkspace workspace = 0; workspace < EDITOR_WORKSPACE_COUNT; workspace++)
        mend_selection(self, workspace);
    g_signal_emit_by_name(self, "edited");
}

static gboolean on_edits_settled(void *data)
{
    EditorState *self = data;
    self->edited_source = 0;
    announce_edits(self);
    return G_SOURCE_REMOVE;
}

static void on_project_changed(EditorState *self)
{
    keep_a_map_open(self);
    if (!self->edited_source)
        self->edited_source = g_idle_add_full(G_PRIORITY_HIGH, on_edits_settled, self, NULL);
}

static void on_project_failed(EditorState *self, const GError *error)
{
    editor_state_tell(self, "%s", error->message);
}

static void editor_state_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    EditorState *self = EDITOR_STATE(object);

    switch (id) {
    case PROP_WORKSPACE:
        g_value_set_uint(value, self->workspace);
        break;
    case PROP_MAP:
        g_value_set_string(value, self->map);
        break;
    case PROP_SELECTION:
        g_value_set_boxed(value, editor_state_get_selection(self));
        break;
    case PROP_PLAY_STATE:
        g_value_set_uint(value, self->play_state);
        break;
    case PROP_SPEED:
        g_value_set_double(value, self->speed);
        break;
    case PROP_POINTER:
        g_value_set_uint(value, self->pointer);
        break;
    default:
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
    }
}

static void editor_state_set_property(GObject *object, guint id, const GValue *value,
                                      GParamSpec *spec)
{
    if (id == PROP_WORKSPACE)
        editor_state_set_workspace(EDITOR_STATE(object), g_value_get_uint(value));
    else if (id == PROP_SPEED)
        editor_state_set_speed(EDITOR_STATE(object), g_value_get_double(value));
    else if (id == PROP_POINTER)
        editor_state_set_pointer(EDITOR_STATE(object), g_value_get_uint(value));
    else
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
}

static void editor_state_dispose(GObject *object)
{
    EditorState *self = EDITOR_STATE(object);

    editor_state_stop(self);
    g_clear_handle_id(&self->edited_source, g_source_remove);

    G_OBJECT_CLASS(editor_state_parent_class)->dispose(object);
}

static void editor_state_finalize(GObject *object)
{
    EditorState *self = EDITOR_STATE(object);

    g_object_unref(self->project);
    g_free(self->map);
    for (size_t i = 0; i < EDITOR_WORKSPACE_COUNT; i++)
        g_strfreev(self->selections[i]);
    g_clear_pointer(&self->explanation, muster_explanation_free);
    g_clear_pointer(&self->record, muster_record_free);

    G_OBJECT_CLASS(editor_state_parent_class)->finalize(object);
}

static void add_signal(const char *name, guint string_count)
{
    g_signal_new(name, EDITOR_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 string_count, G_TYPE_STRING);
}

static void editor_state_class_init(EditorStateClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

    object_class->get_property = editor_state_get_property;
    object_class->set_property = editor_state_set_property;
    object_class->dispose = editor_state_dispose;
    object_class->finalize = editor_state_finalize;

    properties[PROP_WORKSPACE] =
        g_param_spec_uint("workspace", NULL, NULL, 0, EDITOR_WORKSPACE_COUNT - 1, 0, writable);
    properties[PROP_MAP] = g_param_spec_string("map", NULL, NULL, NULL, readable);
    properties[PROP_SELECTION] = g_param_spec_boxed("selection", NULL, NULL, G_TYPE_STRV, readable);
    properties[PROP_PLAY_STATE] =
        g_param_spec_uint("play-state", NULL, NULL, 0, EDITOR_PAUSED, 0, readable);
    properties[PROP_SPEED] = g_param_spec_double("speed", NULL, NULL, 0, G_MAXDOUBLE, 1, writable);
    properties[PROP_POINTER] =
        g_param_spec_uint("pointer", NULL, NULL, 0, EDITOR_POINTER_EDIT, 0, writable);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);

    add_signal("edited", 0);
    add_signal("reveal", 1);
    add_signal("frame", 0);
    add_signal("picture", 0);
    add_signal("inspected", 0);
    add_signal("explained", 0);
    add_signal("message", 1);
    g_signal_new("open-file", EDITOR_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_UINT, G_TYPE_UINT);
}

static void editor_state_init(EditorState *self)
{
    self->speed = 1;
    for (size_t i = 0; i < EDITOR_WORKSPACE_COUNT; i++)
        self->selections[i] = g_new0(char *, 1);
}

EditorState *editor_state_new(MusterProject *project)
{
    EditorState *self = g_object_new(EDITOR_TYPE_STATE, NULL);
    self->project = g_object_ref(project);

    g_signal_connect_object(project, "changed", G_CALLBACK(on_project_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(project, "failed", G_CALLBACK(on_project_failed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(project, "checked", G_CALLBACK(editor_state_update_match), self,
                            G_CONNECT_SWAPPED);

    keep_a_map_open(self);
    announce_edits(self);
    return self;
}

MusterProject *editor_state_get_project(EditorState *self)
{
    return self->project;
}

const MusterSource *editor_state_get_source(EditorState *self)
{
    return muster_project_get_source(self->project);
}

EditorWorkspace editor_state_get_workspace(EditorState *self)
{
    return self->workspace;
}

void editor_state_set_workspace(EditorState *self, EditorWorkspace workspace)
{
    if (workspace == self->workspace)
        return;

    if (self->pointer == EDITOR_POINTER_EDIT)
        editor_state_set_pointer(self, EDITOR_POINTER_INSPECT);
    self->workspace = workspace;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_WORKSPACE]);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SELECTION]);
}

const char *editor_state_get_map(EditorState *self)
{
    return self->map;
}

void editor_state_set_map(EditorState *self, const char *id)
{
    if (g_strcmp0(id, self->map) == 0)
        return;

    if (self->pointer == EDITOR_POINTER_EDIT)
        editor_state_set_pointer(self, EDITOR_POINTER_INSPECT);
    g_free(self->map);
    self->map = g_strdup(id);
    select_in(self, EDITOR_WORKSPACE_MAP, (const char *const[]){NULL});
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MAP]);
}

const char *const *editor_state_get_selection(EditorState *self)
{
    return (const char *const *)self->selections[self->workspace];
}

void editor_state_set_selection(EditorState *self, const char *const *paths)
{
    select_in(self, self->workspace, paths);
}

void editor_state_select(EditorState *self, const char *path)
{
    editor_state_set_selection(self, (const char *const[]){path, NULL});
}

void editor_state_reveal(EditorState *self, const char *path)
{
    /* The caller's string may belong to a widget that is about to go. */
    g_autofree char *target = g_strdup(path);
    g_autofree char *subject = workspace_dup_subject(editor_state_get_source(self), target);
    if (!subject)
        return;

    g_auto(GStrv) keys = muster_path_split(subject);
    EditorWorkspace workspace = workspace_of_path(subject);
    if (g_str_equal(keys[0], "maps"))
        editor_state_set_map(self, keys[1]);

    select_in(self, workspace, (const char *const[]){subject, NULL});
    editor_state_set_workspace(self, workspace);
    editor_state_point_at(self, target);
}

void editor_state_point_at(EditorState *self, const char *path)
{
    if (self->edited_source)
        announce_edits(self);
    g_signal_emit_by_name(self, "reveal", path);
}

void editor_state_open_file(EditorState *self, const char *file, guint line, guint column)
{
    g_autofree char *target = g_strdup(file);

    editor_state_reveal(self, "project.plugins");
    g_signal_emit_by_name(self, "open-file", target, line, column);
}

/* `path` as it is after `from` has become `to`. */
static char *dup_moved(const char *path, const char *from, const char *to)
{
    return muster_path_is_within(path, from) ? g_strconcat(to, path + strlen(from), NULL)
                                             : g_strdup(path);
}

bool editor_state_rename(EditorState *self, const char *path, const char *name, GError **error)
{
    g_autofree char *open_map = self->map ? muster_path_join("maps", self->map) : NULL;
    g_autofree char *parent = muster_path_dup_parent(path);
    g_autofree char *renamed = muster_path_join(parent, name);
    g_auto(Thing) thing = {0};

    if (thing_find(editor_state_get_source(self), path, &thing, NULL) && !thing.is_key)
        return muster_project_rename(self->project, path, name, error);
    if (g_str_equal(path, renamed))
        return true;

    g_auto(GStrv) selection = g_strdupv(self->selections[self->workspace]);
    if (!muster_project_rename(self->project, path, name, error))
        return false;

    if (g_strcmp0(path, open_map) == 0)
        editor_state_set_map(self, name);

    for (char **each = selection; *each; each++) {
        g_autofree char *before = *each;
        *each = dup_moved(before, path, renamed);
    }
    editor_state_set_selection(self, (const char *const *)selection);
    return true;
}

static void add_removal(GPtrArray *writes, const MusterSource *source, const char *path)
{
    g_autofree char *parent = muster_path_dup_parent(path);
    g_autofree char *key = muster_path_dup_key(path);
    g_autoptr(MusterValue) holder = muster_source_dup_effective(source, parent, NULL);

    if (muster_value_get_type(holder) == MUSTER_VALUE_LIST) {
        /* The list may be inherited or a default, so all that remains of it is written. */
        g_autoptr(MusterValue) rest = muster_value_remove(holder, key);
        writes_add(writes, parent, rest);
    } else {
        g_autoptr(MusterValue) null =
            source_inherits_path(source, path) ? muster_value_new_null() : NULL;
        writes_add(writes, path, null);
    }
}

/* A field takes its paint with it, which no tool could reach afterwards. */
static void add_paint_removals(GPtrArray *writes, const MusterSource *source, const char *path)
{
    const MusterValue *maps = muster_value_get(muster_source_get_tree(source), "maps");
    const char *id;

    for (size_t i = 0;
         g_str_has_prefix(path, "project.fields") && (id = muster_value_get_key(maps, i)); i++) {
        g_autofree char *map = muster_path_join("maps", id);
        g_autofree char *painting = g_strconcat(map, path + strlen("project"), NULL);

        if (muster_value_get(muster_source_get_tree(source), painting))
            writes_add(writes, painting, NULL);
    }
}

void editor_state_remove_all(EditorState *self, const char *const *paths)
{
    const MusterSource *source = editor_state_get_source(self);
    g_autoptr(GPtrArray) writes = writes_new();

    for (size_t i = 0; paths[i]; i++)
        add_removal(writes, source, paths[i]);
    for (size_t i = 0; paths[i]; i++)
        add_paint_removals(writes, source, paths[i]);

    g_autoptr(MusterValue) tree = writes_apply(writes, source);
    muster_project_replace(self->project, tree);
}

void editor_state_remove(EditorState *self, const char *path)
{
    if (muster_source_is_unreadable(editor_state_get_source(self), path))
        muster_project_remove(self->project, path); /* It says why it cannot. */
    else
        editor_state_remove_all(self, (const char *const[]){path, NULL});
}

void editor_state_use_kind(EditorState *self, const MusterKind *kind)
{
    if (!kind || !kind->plugin || plugins_is_listed(editor_state_get_source(self), kind->plugin))
        return;

    g_autoptr(MusterValue) id = muster_value_new_string(kind->plugin);
    muster_project_insert(self->project, "project.plugins", MUSTER_NONE, id);
}

void editor_state_tell(EditorState *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_signal_emit_by_name(self, "message", text);
}
