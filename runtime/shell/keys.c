#include "shell/keys.h"

#include <glib/gi18n-lib.h>
#include <muster/input.h>
#include <string.h>

#define US_CHARACTERS "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./"
#define BUTTON "gamepad_"

static const struct {
    const char *name;
    const char *label;
} LABELS[] = {
    {"left", "←"},
    {"right", "→"},
    {"up", "↑"},
    {"down", "↓"},
    {"space", N_("Space")},
    {"enter", N_("Return")},
    {"escape", N_("Esc")},
    {"tab", N_("Tab")},
    {"backspace", N_("Backspace")},
    {"delete", N_("Del")},
    {"shift", N_("Shift")},
    {MUSTER_MOUSE_LEFT, N_("Left click")},
    {MUSTER_MOUSE_MIDDLE, N_("Middle click")},
    {MUSTER_MOUSE_RIGHT, N_("Right click")},
    {BUTTON "a", N_("Pad A")},
    {BUTTON "b", N_("Pad B")},
    {BUTTON "x", N_("Pad X")},
    {BUTTON "y", N_("Pad Y")},
    {BUTTON "back", N_("Pad Back")},
    {BUTTON "leftshoulder", N_("Pad LB")},
    {BUTTON "rightshoulder", N_("Pad RB")},
    {BUTTON "lefttrigger", N_("Pad LT")},
    {BUTTON "righttrigger", N_("Pad RT")},
    {BUTTON "leftstick", N_("Pad L3")},
    {BUTTON "rightstick", N_("Pad R3")},
    {BUTTON "dpup", N_("Pad ↑")},
    {BUTTON "dpdown", N_("Pad ↓")},
    {BUTTON "dpleft", N_("Pad ←")},
    {BUTTON "dpright", N_("Pad →")},
};

/* Each table maps one interned string to another. */
struct Keys {
    GHashTable *legends; /* by place */
    GHashTable *places;  /* of the game's keys that have been moved */
};

Keys *keys_new(void)
{
    Keys *keys = g_new(Keys, 1);

    keys->legends = g_hash_table_new(g_str_hash, g_str_equal);
    keys->places = g_hash_table_new(g_str_hash, g_str_equal);
    return keys;
}

static void copy_pair(void *name, void *value, void *table)
{
    g_hash_table_insert(table, name, value);
}

Keys *keys_copy(const Keys *keys)
{
    Keys *copy = keys_new();

    g_hash_table_foreach(keys->legends, copy_pair, copy->legends);
    g_hash_table_foreach(keys->places, copy_pair, copy->places);
    return copy;
}

void keys_free(Keys *keys)
{
    g_hash_table_unref(keys->legends);
    g_hash_table_unref(keys->places);
    g_free(keys);
}

static void put(GHashTable *table, const char *name, const char *value)
{
    if (g_str_equal(name, value))
        g_hash_table_remove(table, name);
    else
        g_hash_table_insert(table, (char *)g_intern_string(name), (char *)g_intern_string(value));
}

static const char *look_forwards(GHashTable *table, const char *name)
{
    const char *value = g_hash_table_lookup(table, name);

    return value ? value : name;
}

static const char *look_backwards(GHashTable *table, const char *wanted)
{
    GHashTableIter each;
    void *name = NULL;
    void *value = NULL;

    for (g_hash_table_iter_init(&each, table); g_hash_table_iter_next(&each, &name, &value);) {
        if (g_str_equal(value, wanted))
            return name;
    }
    return g_intern_string(wanted);
}

void keys_set_legend(Keys *keys, const char *place, const char *legend)
{
    g_autofree char *lower = g_utf8_strdown(legend, -1);

    put(keys->legends, place, lower);
}

const char *keys_get_name(const Keys *keys, const char *written)
{
    g_autofree char *name = g_utf8_strdown(written, -1);
    bool is_foreign = g_utf8_strlen(name, -1) == 1 && !strchr(US_CHARACTERS, *name);

    return is_foreign ? look_backwards(keys->legends, name) : g_intern_string(name);
}

const char *keys_get_place(const Keys *keys, const char *written)
{
    return look_forwards(keys->places, keys_get_name(keys, written));
}

const char *keys_get_meaning(const Keys *keys, const char *place)
{
    return look_backwards(keys->places, place);
}

void keys_move(Keys *keys, const char *key, const char *place)
{
    put(keys->places, keys_get_meaning(keys, place), look_forwards(keys->places, key));
    put(keys->places, key, place);
}

void keys_reset(Keys *keys)
{
    g_hash_table_remove_all(keys->places);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

GList *keys_list_moved(const Keys *keys)
{
    return g_list_sort(g_hash_table_get_keys(keys->places), compare_names);
}

bool keys_is_pointer(const char *name)
{
    return g_str_has_prefix(name, "mouse_");
}

bool keys_is_button(const char *name)
{
    return g_str_has_prefix(name, BUTTON);
}

const char *keys_get_button(const char *control)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LABELS); i++) {
        if (keys_is_button(LABELS[i].name) && g_str_equal(LABELS[i].name + strlen(BUTTON), control))
            return g_intern_static_string(LABELS[i].name);
    }
    return NULL;
}

const char *keys_get_button_place(const Keys *keys, const char *control)
{
    const char *button = keys_get_button(control);
    const char *place = button ? look_forwards(keys->places, button) : "";

    return keys_is_button(place) ? place + strlen(BUTTON) : control;
}

/* The top row goes by its digits, which some layouts type only with Shift. */
char *keys_dup_label(const Keys *keys, const char *written, const Translation *translation)
{
    const char *place = keys_get_place(keys, written);
    const char *legend = g_ascii_isdigit(*place) ? place : look_forwards(keys->legends, place);
    GString *label = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(LABELS); i++) {
        if (g_str_equal(LABELS[i].name, place))
            return g_strdup(translation_get(translation, LABELS[i].label));
    }
    if (!*legend)
        return g_strdup("");

    label = g_string_new(g_utf8_next_char(legend));
    g_string_prepend_unichar(label, g_unichar_toupper(g_utf8_get_char(legend)));
    return g_string_free(label, FALSE);
}
