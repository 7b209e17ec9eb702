#include "world/saved_column.h"

SavedColumn saved_column_read(GVariant *variant)
{
    g_autoptr(GVariant) initial = NULL;
    g_autoptr(GVariant) names = NULL;
    g_autoptr(GVariant) data = NULL;
    gsize initial_size = 0;
    SavedColumn saved = {0};

    g_variant_get(variant, "(&sut@ay@as@ay)", &saved.name, &saved.size, &saved.revision, &initial,
                  &names, &data);
    saved.initial = g_variant_get_fixed_array(initial, &initial_size, 1);
    if (initial_size != saved.size)
        saved.initial = NULL;
    saved.names = g_variant_get_strv(names, &saved.name_count);
    saved.data = g_variant_get_fixed_array(data, &saved.data_size, 1);
    saved.count = saved.size > 0 ? saved.data_size / saved.size : 0;
    return saved;
}

void saved_column_clear(SavedColumn *saved)
{
    g_clear_pointer(&saved->names, g_free);
}
