#include "project/map/extensions.h"

#include "project/map/document.h"

#include <glib/gi18n-lib.h>

const MusterKind *extension_find(const MusterSource *source, MusterExtension extension,
                                 const char *id, GError **error)
{
    g_autoptr(GPtrArray) kinds = muster_authoring_list(source, extension);
    g_autoptr(GString) others = g_string_new(NULL);

    for (guint i = 0; i < kinds->len; i++) {
        const MusterKind *kind = kinds->pdata[i];

        if (g_str_equal(kind->id, id))
            return kind;
        g_string_append_printf(others, "%s%s", i > 0 ? ", " : "", kind->id);
    }

    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                _("No plugin offers “%s”. There are: %s."), id, others->str);
    return NULL;
}

static const MusterSetting *find_setting(const MusterKind *kind, const char *name, GError **error)
{
    g_autoptr(GString) others = g_string_new(NULL);

    for (const MusterSetting *setting = kind->fields; setting && setting->name; setting++) {
        if (g_str_equal(setting->name, name))
            return setting;
        g_string_append_printf(others, "%s%s", others->len > 0 ? ", " : "", setting->name);
    }

    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                _("%s has no setting “%s”. It has: %s."), kind->id, name, others->str);
    return NULL;
}

MusterValue *extension_parse_settings(const MusterKind *kind, const char *const *assignments,
                                      GError **error)
{
    g_autoptr(MusterValue) settings = muster_value_new_map();

    for (; assignments && *assignments; assignments++) {
        g_auto(GStrv) parts = g_strsplit(*assignments, "=", 2);
        const MusterSetting *setting = find_setting(kind, parts[0] ? parts[0] : "", error);

        if (!setting)
            return NULL;

        MusterValue *value = muster_setting_parse(setting, parts[1] ? parts[1] : "", error);
        if (!value) {
            g_prefix_error(error, "%s: ", setting->name);
            return NULL;
        }
        value_put(&settings, setting->name, value);
    }
    return g_steal_pointer(&settings);
}
