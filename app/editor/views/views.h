/* The middle of the Units, AI and Game workspaces: tabs of the views that suit the selection. */
#pragma once

#include "editor/common/state.h"

#include <adwaita.h>

#define EDITOR_TYPE_VIEWS (editor_views_get_type())
G_DECLARE_FINAL_TYPE(EditorViews, editor_views, EDITOR, VIEWS, AdwBin)

GtkWidget *editor_views_new(EditorState *state);
