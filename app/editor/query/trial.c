/* Who asks the query in a trial, and where everybody stands. */
#include "editor/query/preview_private.h"
#include "editor/widgets/widgets.h"
#include "project/edit/problems.h"
#include "project/map/document.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_PLACED_ASKERS = 100
};

/* In tiles: a marker starts this far from the asker, towards the middle of the map. */
#define MARKER_DISTANCE 4.0f

static void asker_free(void *data)
{
    QueryAsker *asker = data;

    g_free(asker->id);
    g_free(asker->title);
    g_free(asker->archetype);
    g_free(asker->team);
    g_free(asker);
}

/* Takes the id and the title. */
static void add_asker(GPtrArray *askers, char *id, char *title, const char *archetype,
                      const char *team)
{
    QueryAsker asker = {id, title, g_strdup(archetype), g_strdup(team)};

    g_ptr_array_add(askers, g_memdup2(&asker, sizeof asker));
}

static const MusterValue *get_map(EditorQueryPreview *self)
{
    return map_find(editor_state_get_source(self->state), editor_state_get_map(self->state));
}

static const char *get_text(const MusterValue *holder, const char *key)
{
    return muster_value_get_string(muster_value_get_member(holder, key), "");
}

static MusterVec2 get_place(const MusterValue *placement)
{
    return muster_value_get_point(muster_value_get_member(placement, "at"), (MusterVec2){0});
}

static void add_placed_askers(EditorQueryPreview *self, GStrv archetypes)
{
    const MusterValue *entities = muster_value_get_member(get_map(self), "entities");

    for (size_t i = 0; i < muster_value_get_count(entities); i++) {
        const MusterValue *placement = muster_value_get_item(entities, i);
        const char *archetype = get_text(placement, "archetype");
        const char *name = get_text(placement, "name");
        MusterVec2 at = get_place(placement);

        if (self->askers->len < MOST_PLACED_ASKERS &&
            g_strv_contains((const char *const *)archetypes, archetype))
            add_asker(self->askers, g_strdup(muster_value_get_key(entities, i)),
                      *name ? g_strdup(name)
                            : g_strdup_printf(_("%s at %d, %d"), archetype, (int)at.x, (int)at.y),
                      archetype, NULL);
    }
}

static void add_new_askers(EditorQueryPreview *self, const char *archetype)
{
    g_auto(GStrv) teams = muster_source_list_names(editor_state_get_source(self->state),
                                                   MUSTER_REFERS_TEAM, self->path);

    for (char **team = teams; *team; team++)
        add_asker(self->askers, g_strjoin(" ", "new", archetype, *team, NULL),
                  g_strdup_printf(_("A new %s of %s"), archetype, *team), archetype, *team);
    if (!*teams)
        add_asker(self->askers, g_strjoin(" ", "new", archetype, NULL),
                  g_strdup_printf(_("A new %s"), archetype), archetype, NULL);
}

void preview_list_askers(EditorQueryPreview *self)
{
    const MusterContent *content =
        muster_project_get_content(editor_state_get_project(self->state));
    g_auto(GStrv) archetypes =
        content && self->path ? muster_content_list_askers(content, self->path) : NULL;

    g_clear_pointer(&self->askers, g_ptr_array_unref);
    self->askers = g_ptr_array_new_with_free_func(asker_free);
    if (!archetypes || !get_map(self))
        return;

    add_placed_askers(self, archetypes);
    for (char **archetype = archetypes; *archetype; archetype++)
        add_new_askers(self, *archetype);
}

const GPtrArray *editor_query_preview_get_askers(EditorQueryPreview *self)
{
    return self->askers;
}

const QueryAsker *editor_query_preview_get_asker(EditorQueryPreview *self)
{
    for (guint i = 0; i < self->askers->len; i++) {
        if (g_strcmp0(((const QueryAsker *)self->askers->pdata[i])->id, self->asker) == 0)
            return self->askers->pdata[i];
    }
    return self->askers->len > 0 ? self->askers->pdata[0] : NULL;
}

void editor_query_preview_set_asker(EditorQueryPreview *self, const char *id)
{
    editor_replace_text(&self->asker, id);
    self->wants_frame = true;
    preview_pick(self, NULL);
}

/* Takes the value. */
static void set_within(MusterValue **tree, const char *holder, const char *key, MusterValue *value)
{
    g_autoptr(MusterValue) taken = value;
    g_autoptr(MusterValue) before = *tree;
    g_autofree char *path = muster_path_join(holder, key);

    *tree = muster_value_set(before, path, value, NULL);
    if (!*tree)
        *tree = g_steal_pointer(&before);
}

MusterSource *preview_dup_trial_source(EditorQueryPreview *self)
{
    const MusterSource *source = editor_state_get_source(self->state);
    const QueryAsker *asker = editor_query_preview_get_asker(self);
    if (!asker)
        return muster_source_ref(source);

    const MusterValue *placed = muster_value_get_member(get_map(self), "entities");
    g_autoptr(MusterValue) tree = muster_value_ref(muster_source_get_tree(source));
    g_autofree char *map = muster_path_join("maps", editor_state_get_map(self->state));
    g_autofree char *entities = muster_path_join(map, "entities");
    GHashTableIter iterator;
    void *id;
    void *at;

    if (!muster_value_get_member(placed, asker->id)) {
        g_autofree char *path = muster_path_join(entities, asker->id);
        MusterVec2 focus = map_find_focus(source, get_map(self));

        set_within(&tree, path, "archetype", muster_value_new_string(asker->archetype));
        set_within(&tree, path, "at", muster_value_new_point(cell_centre(cell_at(focus))));
        if (asker->team)
            set_within(&tree, path, "team", muster_value_new_string(asker->team));
    }

    g_hash_table_iter_init(&iterator, self->moved);
    while (g_hash_table_iter_next(&iterator, &id, &at)) {
        g_autofree char *path = muster_path_join(entities, id);

        if (muster_value_get_member(placed, id) || g_str_equal(id, asker->id))
            set_within(&tree, path, "at", muster_value_new_point(*(const MusterVec2 *)at));
    }
    return muster_source_with_tree(source, tree);
}

bool editor_query_preview_has_marker(EditorQueryPreview *self)
{
    return self->has_marker;
}

void editor_query_preview_show_marker(EditorQueryPreview *self, bool is_shown)
{
    const QueryAsker *asker = editor_query_preview_get_asker(self);

    if (is_shown == self->has_marker || !asker)
        return;

    g_autoptr(MusterSource) shown = preview_dup_trial_source(self);
    const MusterValue *entities =
        muster_value_get_member(map_find(shown, editor_state_get_map(self->state)), "entities");
    MusterVec2 at = get_place(muster_value_get_member(entities, asker->id));
    float way = 2 * at.x < (float)map_get_box(get_map(self)).width ? 1 : -1;

    self->has_marker = is_shown;
    self->marker = muster_vec2(at.x + way * MARKER_DISTANCE, at.y);
    preview_ask(self);
}

bool editor_query_preview_has_moved_any(EditorQueryPreview *self)
{
    return g_hash_table_size(self->moved) > 0;
}

void editor_query_preview_put_back(EditorQueryPreview *self)
{
    g_hash_table_remove_all(self->moved);
    self->wants_frame = true;
    preview_ask(self);
}
