/* The preview on the canvas: its marks, and what the pointer does to them. */
#include "editor/query/preview_private.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MARKER_COLOUR 0xff7b63ffu
#define TEXT_COLOUR 0xffffffffu
#define PLATE_COLOUR 0x000000d0u

enum {
    MARKER_PIXELS = 8,
    NOTE_HALF_WIDTH = 130,
};

static bool is_on_map_workspace(EditorQueryPreview *self)
{
    return !editor_state_get_player(self->state) &&
           editor_state_get_workspace(self->state) == EDITOR_WORKSPACE_MAP;
}

/* The candidate nearest to a place, if it is within reach. */
static const MusterVec2 *find_candidate(EditorQueryPreview *self, MusterVec2 place)
{
    const MusterVec2 *nearest = NULL;
    float least = MUSTER_CANDIDATE_REACH;

    for (guint i = 0; self->answer && i < self->answer->places->len; i++) {
        const MusterVec2 *each = &g_array_index(self->answer->places, MusterVec2, i);

        if (muster_distance(*each, place) < least) {
            least = muster_distance(*each, place);
            nearest = each;
        }
    }
    return nearest;
}

/* As in "cover: 0.25 (far 1, south -0.75)". */
static void write_note(GString *note, const MusterNode *group)
{
    const MusterNode *candidate = group->first;
    g_autofree char *total = editor_dup_rounded(candidate->number);
    const char *separator = " (";

    g_string_append_printf(note, "%s%s: %s", note->len ? "\n" : "", group->label,
                           candidate->measure  ? total
                           : candidate->reason ? candidate->reason
                                               : _("it passes"));
    for (const MusterNode *part = candidate->first; part && part->measure; part = part->next) {
        g_autofree char *number = editor_dup_rounded(part->number);

        g_string_append_printf(note, "%s%s %s", separator, part->label, number);
        separator = ", ";
    }
    if (*separator == ',')
        g_string_append_c(note, ')');
}

/* In the Map workspace no report is in view, so the reasons go beside the point. */
static void draw_note(EditorQueryPreview *self, MusterDrawing *picture)
{
    g_autoptr(GString) note = g_string_new(NULL);

    for (const MusterNode *group = self->answer->picked->first; group; group = group->next)
        write_note(note, group);
    if (note->len > 0)
        muster_drawing_add(
            picture, &(MusterMark){MUSTER_MARK_TEXT, MUSTER_MARK_BESIDE,
                                   .at = muster_add(self->point, muster_vec2(0, -0.5f)),
                                   .radius = NOTE_HALF_WIDTH, .angle = -MUSTER_PI / 2,
                                   .text = note->str, .stroke = TEXT_COLOUR, .fill = PLATE_COLOUR});
}

static void on_decorate(EditorQueryPreview *self, MusterDrawing *picture)
{
    uint32_t count = 0;
    const MusterMark *marks =
        self->answer ? muster_drawing_get_marks(self->answer->marks, &count) : NULL;

    for (uint32_t i = 0; i < count; i++)
        muster_drawing_add(picture, &marks[i]);
    if (self->answer && self->has_point && is_on_map_workspace(self))
        draw_note(self, picture);
    if (self->has_marker && preview_is_trying(self))
        muster_drawing_add(picture, &(MusterMark){MUSTER_MARK_HANDLE, .at = self->marker,
                                                  .radius = MARKER_PIXELS, .fill = MARKER_COLOUR,
                                                  .stroke = TEXT_COLOUR, .width = 2});
}

/* Clicks belong to the map's tools there, so pointing is enough. */
static void on_pointer_moved(EditorQueryPreview *self)
{
    MusterVec2 place;

    if (!self->answer || !is_on_map_workspace(self))
        return;

    const MusterVec2 *candidate =
        map_canvas_get_pointed_place(self->canvas, &place) ? find_candidate(self, place) : NULL;

    if (candidate ? !self->has_point || muster_distance(*candidate, self->point) > 0
                  : self->has_point)
        preview_pick(self, candidate);
}

/* In a match, a click on another entity still inspects that, unless it is itself the candidate. */
static gboolean on_clicked(EditorQueryPreview *self, const MusterVec2 *place)
{
    const MusterVec2 *candidate = find_candidate(self, *place);
    MusterSceneEntity found;

    if (editor_state_get_player(self->state) &&
        (editor_state_get_pointer(self->state) == EDITOR_POINTER_DROP ||
         (candidate && map_canvas_find_entity(self->canvas, *place, &found) &&
          muster_distance(found.at, *candidate) > 0)))
        return FALSE;

    if (candidate || self->has_point)
        preview_pick(self, candidate);
    return candidate != NULL;
}

static gboolean on_grab(EditorQueryPreview *self, const MusterVec2 *place)
{
    float pixels =
        muster_distance(*place, self->marker) * map_canvas_get_camera(self->canvas)->zoom;
    MusterSceneEntity found = {.at = self->marker};

    if (!preview_is_trying(self) || !((self->has_marker && pixels <= 2 * MARKER_PIXELS) ||
                                      map_canvas_find_entity(self->canvas, *place, &found)))
        return FALSE;

    editor_replace_text(&self->held, found.id);
    self->grip = muster_sub(found.at, *place);
    return TRUE;
}

static void on_drag(EditorQueryPreview *self, const MusterVec2 *place)
{
    MusterVec2 at = muster_add(*place, self->grip);

    if (self->held)
        g_hash_table_insert(self->moved, g_strdup(self->held), g_memdup2(&at, sizeof at));
    else
        self->marker = at;
    preview_ask(self);
}

void preview_follow_canvas(EditorQueryPreview *self)
{
    static const struct {
        const char *signal;
        GCallback handler;
    } handlers[] = {
        {"decorate", G_CALLBACK(on_decorate)}, {"pointer-moved", G_CALLBACK(on_pointer_moved)},
        {"clicked", G_CALLBACK(on_clicked)},   {"grab", G_CALLBACK(on_grab)},
        {"drag", G_CALLBACK(on_drag)},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
        g_signal_connect_object(self->canvas, handlers[i].signal, handlers[i].handler, self,
                                G_CONNECT_SWAPPED);
}
