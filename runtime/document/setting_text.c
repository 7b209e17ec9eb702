/* Reads the text that people type for a setting. */
#include "document/setting.h"

#include "document/value.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A decimal number, or NULL. strtod alone would also take "0x1p3" and "nan". */
static MusterValue *read_number(const char *text)
{
    char *end;
    double number = g_ascii_strtod(text, &end);

    if (end == text || *end != '\0' || text[strspn(text, "0123456789+-.eE")] != '\0' ||
        !isfinite(number))
        return NULL;
    return muster_value_new_number(number);
}

static MusterValue *read_bool(const char *text)
{
    if (g_str_equal(text, "true") || g_str_equal(text, "false"))
        return muster_value_new_bool(text[0] == 't');
    return NULL;
}

/* Quotes are allowed, so that what `muster get` prints can be given to `muster set`. */
static MusterValue *read_string(const char *text)
{
    MusterValue *quoted = text[0] == '"' ? muster_value_from_json(text, -1, NULL) : NULL;

    return quoted != NULL ? quoted : muster_value_new_string(text);
}

/* What is not of the setting's type stays a string, for the check to refuse by name. */
static MusterValue *read_scalar(MusterSettingType type, const char *text)
{
    MusterValue *value = NULL;

    switch (type) {
    case MUSTER_SETTING_BOOL:
        value = read_bool(text);
        break;
    case MUSTER_SETTING_INT:
    case MUSTER_SETTING_FLOAT:
    case MUSTER_SETTING_FORMULA:
    case MUSTER_SETTING_TARGET:
        value = read_number(text);
        break;
    case MUSTER_SETTING_CONDITION:
    case MUSTER_SETTING_EFFECT:
        value = read_bool(text);
        /* An effect with a sign adds, and one without sets. */
        if (value == NULL && (type == MUSTER_SETTING_CONDITION || g_ascii_isdigit(text[0])))
            value = read_number(text);
        break;
    default:
        break;
    }
    return value != NULL ? value : read_string(text);
}

MusterValue *setting_read_text(const MusterSetting *setting, const char *text, GError **error)
{
    if (!g_utf8_validate(text, -1, NULL)) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, _("The value is not UTF-8 text."));
        return NULL;
    }

    g_autofree char *bare = g_strstrip(g_strdup(text));
    g_autofree char *bracketed = NULL;

    switch (setting->type) {
    case MUSTER_SETTING_STRING:
        return muster_value_new_string(text);
    case MUSTER_SETTING_POINT:
        if (bare[0] != '[')
            text = bracketed = g_strdup_printf("[%s]", bare);
        return muster_value_from_json(text, -1, error);
    case MUSTER_SETTING_LIST:
    case MUSTER_SETTING_MAP:
    case MUSTER_SETTING_STRUCT:
    case MUSTER_SETTING_VARIANT:
    case MUSTER_SETTING_TILES:
    case MUSTER_SETTING_BAG:
        return muster_value_from_json(text, -1, error);
    default:
        return read_scalar(setting->type, bare);
    }
}

MusterValue *muster_setting_parse(const MusterSetting *setting, const char *text, GError **error)
{
    g_autoptr(MusterValue) value = setting_read_text(setting, text, error);

    if (value == NULL || !muster_setting_check(setting, value, error))
        return NULL;
    return g_steal_pointer(&value);
}

char *muster_value_to_text(const MusterValue *value)
{
    const char *text = muster_value_get_string(value, NULL);

    return text != NULL ? g_strdup(text) : muster_value_to_json(value);
}
