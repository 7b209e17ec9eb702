#include "fuzz/fuzz.h"

static const char *const awkward_values[] = {
    "0",          "1",
    "-1",         "2",
    "0.0001",     "1e-30",
    "0.5",        "63",
    "64",         "255",
    "256",        "1000",
    "4096",       "65535",
    "65536",      "1e6",
    "2147483647", "4294967295",
    "1e20",       "3e38",
    "-3e38",      "1e300",
    "true",       "false",
    "null",       "[]",
    "{}",         "\"\"",
    "\"0 / 0\"",  "\"1 / 0\"",
    "\"-1 / 0\"", "\"1e30\"",
    "\"-1\"",     "\"self\"",
    "\"target\"", "\"none\"",
    "[0, 0]",     "[1e30, -1e30]",
};

static bool is_container(const MusterValue *value)
{
    return muster_value_get_count(value) > 0;
}

static size_t count_values(const MusterValue *value)
{
    size_t count = 1;

    for (size_t i = 0; i < muster_value_get_count(value); i++)
        count += count_values(muster_value_get_item(value, i));
    return count;
}

/* The value with this number in reading order, and its path. */
static const MusterValue *find_value(const MusterValue *value, size_t number, GString *path)
{
    for (size_t i = 0; number > 0; i++) {
        const MusterValue *item = muster_value_get_item(value, i);
        size_t count = count_values(item);

        if (number <= count) {
            const char *key = muster_value_get_key(value, i);
            g_autofree char *index = g_strdup_printf("%zu", i);

            muster_path_append(path, key ? key : index);
            return find_value(item, number - 1, path);
        }
        number -= count;
    }
    return value;
}

static const MusterValue *pick_value(const MusterValue *root, GRand *random, GString *path)
{
    return find_value(root, (size_t)g_rand_int_range(random, 1, (gint32)count_values(root)), path);
}

/* An awkward value, or another of the text's own that has the same type, or NULL. */
static MusterValue *dup_replacement(const MusterValue *root, const MusterValue *old, GRand *random)
{
    for (int tries = 0; tries < 8; tries++) {
        g_autoptr(GString) unused = g_string_new(NULL);
        g_autoptr(MusterValue) value =
            g_rand_boolean(random) ? muster_value_ref(pick_value(root, random, unused))
                                   : muster_value_from_json(PICK(random, awkward_values), -1, NULL);

        if (muster_value_get_type(value) == muster_value_get_type(old) ||
            g_rand_int_range(random, 0, 16) == 0)
            return g_steal_pointer(&value);
    }
    return NULL;
}

GBytes *fuzz_mutate_json(GBytes *input, GRand *random)
{
    g_autoptr(MusterValue) root = muster_value_from_json(g_bytes_get_data(input, NULL),
                                                         (gssize)g_bytes_get_size(input), NULL);

    if (!is_container(root))
        return NULL;

    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(MusterValue) value = dup_replacement(root, pick_value(root, random, path), random);
    g_autoptr(MusterValue) changed = muster_value_set(root, path->str, value, NULL);
    char *text = changed ? muster_value_to_json(changed) : NULL;

    return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}
