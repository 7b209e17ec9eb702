/* Whether one value has the type, form and range that its descriptor asks for. */
#include "document/setting.h"

#include "document/value.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <muster/tools/number.h>

static const char *const expectations[] = {
    [MUSTER_SETTING_BOOL] = N_("true or false"),
    [MUSTER_SETTING_INT] = N_("a whole number"),
    [MUSTER_SETTING_FLOAT] = N_("a number"),
    [MUSTER_SETTING_ENUM] = N_("the name of a choice"),
    [MUSTER_SETTING_STRING] = N_("text"),
    [MUSTER_SETTING_COLOUR] = N_("a colour such as #ff8800"),
    [MUSTER_SETTING_POINT] = N_("a point such as [3, 4.5]"),
    [MUSTER_SETTING_FORMULA] = N_("a number or a formula"),
    [MUSTER_SETTING_TARGET] = N_("a formula for an entity or a place"),
    [MUSTER_SETTING_REFERENCE] = N_("a name"),
    [MUSTER_SETTING_LIST] = N_("a list"),
    [MUSTER_SETTING_MAP] = N_("an object"),
    [MUSTER_SETTING_STRUCT] = N_("an object"),
    [MUSTER_SETTING_VARIANT] = N_("an object"),
    [MUSTER_SETTING_TILES] = N_("a list of tile rows"),
    [MUSTER_SETTING_BAG] = N_("an object"),
    [MUSTER_SETTING_CONDITION] = N_("true, false, a whole number or a comparison such as \">= 3\""),
    [MUSTER_SETTING_EFFECT] = N_("true, false, a whole number or a change such as \"+1\""),
};

static bool is_rows(const MusterValue *value)
{
    for (size_t i = 0; i < muster_value_get_count(value); i++) {
        if (muster_value_get_type(muster_value_get_item(value, i)) != MUSTER_VALUE_STRING)
            return false;
    }
    return muster_value_get_type(value) == MUSTER_VALUE_LIST;
}

static bool has_form(const MusterSetting *setting, const MusterValue *value)
{
    MusterValueType type = muster_value_get_type(value);

    switch (setting->type) {
    case MUSTER_SETTING_BOOL:
        return type == MUSTER_VALUE_BOOL;
    case MUSTER_SETTING_INT:
        return type == MUSTER_VALUE_NUMBER && value->number == floor(value->number);
    case MUSTER_SETTING_FLOAT:
        return type == MUSTER_VALUE_NUMBER;
    case MUSTER_SETTING_COLOUR:
        return colour_parse(muster_value_get_string(value, ""), &(MusterColour){0});
    case MUSTER_SETTING_POINT:
        return !isnan(muster_value_get_point(value, (MusterVec2){NAN, NAN}).x);
    case MUSTER_SETTING_FORMULA:
        return type == MUSTER_VALUE_STRING || type == MUSTER_VALUE_NUMBER ||
               (type == MUSTER_VALUE_BOOL && setting->flags & MUSTER_SETTING_YES_OR_NO);
    case MUSTER_SETTING_LIST:
        return type == MUSTER_VALUE_LIST;
    case MUSTER_SETTING_MAP:
    case MUSTER_SETTING_STRUCT:
    case MUSTER_SETTING_VARIANT:
    case MUSTER_SETTING_BAG:
        return type == MUSTER_VALUE_MAP;
    case MUSTER_SETTING_TILES:
        return type == MUSTER_VALUE_TILES || is_rows(value);
    case MUSTER_SETTING_CONDITION:
        return muster_value_get_condition(value, &(MusterFactTest){0});
    case MUSTER_SETTING_EFFECT:
        return muster_value_get_effect(value, &(MusterFactChange){0});
    default:
        return type == MUSTER_VALUE_STRING;
    }
}

static char *summarise(const MusterValue *value)
{
    enum {
        LONGEST = 40
    };
    g_autofree char *json = muster_value_to_json(value);

    if (g_utf8_strlen(json, -1) <= LONGEST)
        return g_steal_pointer(&json);

    *g_utf8_offset_to_pointer(json, LONGEST) = '\0';
    return g_strconcat(json, "…", NULL);
}

static bool check_range(const MusterSetting *setting, double number, GError **error)
{
    double largest = setting->type == MUSTER_SETTING_INT ? INT32_MAX : (double)FLT_MAX;
    bool has_range = setting->min < setting->max;
    double min = has_range ? MAX(setting->min, -largest) : -largest;
    double max = has_range ? MIN(setting->max, largest) : largest;

    if (number >= min && number <= max)
        return true;

    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID,
                _("%s is out of range: the limits are %s and %s."),
                muster_number_text(number, DBL_DIG).text, muster_number_text(min, DBL_DIG).text,
                muster_number_text(max, DBL_DIG).text);
    return false;
}

static bool check_choice(const MusterSetting *setting, const char *name, GError **error)
{
    if (muster_setting_find_choice(setting, name) != MUSTER_NONE)
        return true;

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (const MusterChoice *each = setting->choices; each != NULL && each->name != NULL; each++)
        g_strv_builder_add(builder, each->name);

    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *all = g_strjoinv(", ", names);
    g_autofree char *hint = muster_did_you_mean(name, (const char *const *)names, -1);

    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, _("“%s” is not one of: %s.%s"), name,
                all, hint);
    return false;
}

const char *setting_find_fault(const MusterSetting *setting, const MusterValue *value,
                               GError **error)
{
    if (!has_form(setting, value)) {
        g_autofree char *found = summarise(value);

        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, _("This must be %s, not %s."),
                    _(expectations[setting->type]), found);
        return "wrong-type";
    }

    if (setting->type == MUSTER_SETTING_INT || setting->type == MUSTER_SETTING_FLOAT)
        return check_range(setting, value->number, error) ? NULL : "out-of-range";
    if (setting->type == MUSTER_SETTING_ENUM)
        return check_choice(setting, value->text, error) ? NULL : "unknown-choice";
    return NULL;
}

bool muster_setting_check(const MusterSetting *setting, const MusterValue *value, GError **error)
{
    return setting_find_fault(setting, value, error) == NULL;
}
