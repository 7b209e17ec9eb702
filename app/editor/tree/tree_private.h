/* What the parts of the tree view share. */
#pragma once

#include "editor/tree/draft.h"
#include "editor/tree/tree_view.h"

struct _EditorTreeView {
    AdwBin parent_instance;

    GtkBox *bar;
    GtkScrolledWindow *scroller;
    GtkListBox *list;
    GtkLabel *remark;
    GMenuModel *menu;
    GtkWidget *context_menu;
    GtkMenuButton *add_button;
    GtkMenuButton *wrap_button;

    EditorState *state;
    char *brain;
    MusterSource *source; /* that the lines are of */
    GArray *lines;        /* one for each row */
    guint running;        /* the last line of the brain's own tree that ran, or zero */
    bool is_showing;
    bool has_lent_focus; /* to a setting in the inspector, from which Escape leads back */

    /* Whether the chooser is about to be opened for a sibling, and whether it was. */
    bool is_asked_to_add_after;
    bool adds_after;

    /* The drag in progress. */
    char *pressed;    /* the path of the row at which it began */
    GStrv held;       /* the nodes that it moves, once it does */
    double pointer_x; /* within the scroller */
    double pointer_y;
    GtkWidget *marked; /* the row that shows where it would land, or NULL */
    Where landing;
};

/* tree_view.c */

const Line *tree_view_get_line(EditorTreeView *self, GtkListBoxRow *row);

/* The first that is selected, or else the brain's own heading. NULL only if the brain has gone. */
const Line *tree_view_get_selected(EditorTreeView *self);

/* The lines of the selected nodes in their order, less those that are within another. */
GPtrArray *tree_view_list_picked(EditorTreeView *self);

/* Their paths. */
GStrv tree_view_dup_picked(EditorTreeView *self);

/* Gives the focus to the first selected row. Returns whether there is one. */
bool tree_view_focus(EditorTreeView *self);

/* NULL for a heading. */
const Line *tree_view_get_parent(EditorTreeView *self, const Line *line);

bool tree_view_is_folded(EditorTreeView *self, const Line *line);
void tree_view_fold(EditorTreeView *self, const Line *line, bool is_folded);

/* Writes the draft, and selects the line at `path` with the focus on it. */
bool tree_view_commit(EditorTreeView *self, const Draft *draft, const char *label,
                      const char *path);

/* The same for several lines. */
bool tree_view_commit_all(EditorTreeView *self, const Draft *draft, const char *label,
                          const char *const *paths);

/* commands.c */

void tree_commands_install(GtkWidgetClass *class);
void tree_commands_add_keys(EditorTreeView *self);
void tree_commands_update(EditorTreeView *self);

/* Where a node goes that is added or pasted at a line. */
Where tree_find_usual_place(EditorTreeView *self, const Line *line);

/* adding.c */

void tree_add_buttons(EditorTreeView *self);

/* drag.c */

void tree_allow_dragging(EditorTreeView *self);
