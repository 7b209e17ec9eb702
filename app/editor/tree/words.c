#include "editor/tree/words.h"

#include "editor/state/settings.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/document.h>

static char *dup_settings(const MusterCatalog *catalog, const MusterSetting *setting,
                          const MusterValue *value);

static void append_part(GString *words, const char *separator, char *part)
{
    if (*part)
        g_string_append_printf(words, "%s%s", words->len ? separator : "", part);
    g_free(part);
}

static const char *get_kind_label(const MusterCatalog *catalog, const MusterSetting *setting,
                                  const MusterValue *value)
{
    const MusterKind *kind = muster_setting_get_kind(catalog, setting, value);
    const char *key = muster_catalog_get_family_key(catalog, setting->family);

    return kind ? kind_get_label(kind)
                : muster_value_get_string(muster_value_get_member(value, key), _("Unknown"));
}

static char *dup_step(const char *label, const char *settings)
{
    bool is_plain = !*settings || g_ascii_isdigit(*settings) || g_str_has_prefix(settings, "→");

    return is_plain ? g_strchomp(g_strjoin(" ", label, settings, NULL))
                    : g_strdup_printf("%s (%s)", label, settings);
}

static char *dup_items(const MusterCatalog *catalog, const MusterSetting *element,
                       const MusterValue *items)
{
    GString *words = g_string_new(NULL);

    for (size_t i = 0; i < muster_value_get_count(items); i++) {
        const MusterValue *item = muster_value_get_item(items, i);
        const char *key = muster_value_get_key(items, i);
        bool is_variant = element->type == MUSTER_SETTING_VARIANT;
        g_autofree char *text = is_variant ? dup_settings(catalog, element, item)
                                           : setting_dup_summary(catalog, element, item);

        if (is_variant)
            append_part(words, " · ", dup_step(get_kind_label(catalog, element, item), text));
        else
            append_part(words, ", ", key ? g_strjoin(" = ", key, text, NULL) : g_strdup(text));
    }
    return g_string_free(words, FALSE);
}

static char *dup_value(const MusterCatalog *catalog, const MusterSetting *field,
                       const MusterValue *value)
{
    if (setting_is_collection(field))
        return dup_items(catalog, setting_get_element(field), value);

    uint32_t choice = field->type == MUSTER_SETTING_ENUM
                          ? muster_setting_find_choice(field, muster_value_get_string(value, ""))
                          : MUSTER_NONE;
    if (choice != MUSTER_NONE && field->choices[choice].label)
        return g_utf8_strdown(_(field->choices[choice].label), -1);

    g_autofree char *text = setting_dup_summary(catalog, field, value);

    g_strdelimit(text, "\n", ' ');
    return *text && field->unit ? g_strjoin(" ", text, _(field->unit), NULL) : g_strdup(text);
}

/* Whether its value says enough as the first of a kind's settings. */
static bool speaks_for_itself(const MusterSetting *field)
{
    if (field->type == MUSTER_SETTING_FORMULA)
        return field->flags & MUSTER_SETTING_YES_OR_NO || g_str_equal(field->name, "seconds");
    return field->type == MUSTER_SETTING_TARGET || field->type == MUSTER_SETTING_REFERENCE ||
           field->type == MUSTER_SETTING_STRING || field->type == MUSTER_SETTING_LIST;
}

static char *dup_setting(const MusterCatalog *catalog, const MusterSetting *field,
                         const MusterValue *written, bool is_first)
{
    bool is_bare = is_first && speaks_for_itself(field);
    g_autoptr(MusterValue) usual = muster_setting_dup_default(field);
    const MusterValue *value = written ? written : usual;
    g_autofree char *label = g_utf8_strdown(setting_get_label(field), -1);

    if (muster_value_equal(value, usual) && !is_bare &&
        !(is_first && field->type == MUSTER_SETTING_ENUM))
        return g_strdup("");
    if (field->type == MUSTER_SETTING_BOOL)
        return muster_value_get_bool(value, false) ? g_steal_pointer(&label)
                                                   : g_strdup_printf(_("%s: no"), label);

    g_autofree char *text = dup_value(catalog, field, value);

    if (is_bare || !*text)
        return g_steal_pointer(&text);
    return g_strjoin(field->type == MUSTER_SETTING_LIST ? ": " : " ", label, text, NULL);
}

/* A step's target comes first, and a node's name is its title. */
static char *dup_settings(const MusterCatalog *catalog, const MusterSetting *setting,
                          const MusterValue *value)
{
    const MusterKind *kind = muster_setting_get_kind(catalog, setting, value);
    GString *words = g_string_new(NULL);

    for (const MusterSetting *field = kind ? kind->fields : NULL; field && field->name; field++) {
        if (!setting_holds_nodes(field) && !(field->flags & MUSTER_SETTING_HIDDEN))
            append_part(words, ", ",
                        dup_setting(catalog, field, muster_value_get_member(value, field->name),
                                    field == kind->fields));
    }
    for (const MusterSetting *field = setting->fields; field && field->name; field++) {
        const MusterValue *member = muster_value_get_member(value, field->name);

        if (field->type == MUSTER_SETTING_TARGET && *muster_value_get_string(member, "")) {
            g_autofree char *target = g_strdup_printf("→ %s%s", muster_value_get_string(member, ""),
                                                      words->len ? ", " : "");
            g_string_prepend(words, target);
        } else if (setting_is_node(setting) && g_str_equal(field->name, ENABLED_KEY)) {
            append_part(words, ", ", g_strdup(node_is_enabled(value) ? "" : _("switched off")));
        } else if (field->type != MUSTER_SETTING_STRING) {
            append_part(words, ", ", dup_setting(catalog, field, member, false));
        }
    }
    return g_string_free(words, FALSE);
}

static const char *get_name(const Line *line)
{
    return muster_value_get_string(muster_value_get_member(line->value, "name"), "");
}

char *line_dup_title(const MusterCatalog *catalog, const Line *line)
{
    if (line->role == LINE_HEADING)
        return muster_path_dup_key(line->path);
    return g_strdup(*get_name(line) ? get_name(line)
                                    : get_kind_label(catalog, line->setting, line->value));
}

char *line_dup_words(const MusterCatalog *catalog, const Line *line)
{
    GString *words = g_string_new(NULL);

    if (line->role == LINE_NODE) {
        if (*get_name(line))
            g_string_append(words, get_kind_label(catalog, line->setting, line->value));
        append_part(words, ": ", dup_settings(catalog, line->setting, line->value));
    } else if (line->setting->type == MUSTER_SETTING_STRUCT) {
        const MusterSetting *parameters =
            muster_setting_get_member(catalog, line->setting, line->value, "parameters");

        g_string_append(words, setting_get_label(line->setting));
        append_part(
            words, ": ",
            dup_value(catalog, parameters, muster_value_get_member(line->value, "parameters")));
    } else {
        g_string_append(words, get_kind_label(catalog, line->setting, line->value));
    }
    return g_string_free(words, FALSE);
}
