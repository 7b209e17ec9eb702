#include "zoo.h"

#include <math.h>
#include <muster/tools/document.h>

static void test_set_copies_only_the_path(void)
{
    g_autoptr(MusterValue) before = parse_json(quoted("{'a': {'x': 1}, 'b': {'y': [1, 2]}}"));
    g_autoptr(MusterValue) nine = muster_value_new_number(9);
    g_autoptr(MusterValue) after = muster_value_set(before, "b.y.1", nine, NULL);

    assert_json(after, "", quoted("{'a': {'x': 1}, 'b': {'y': [1, 9]}}"));
    assert_json(before, "b.y", "[1, 2]");
    g_assert_true(muster_value_get(before, "a") == muster_value_get(after, "a"));
}

static void test_lists_grow_and_shrink(void)
{
    g_autoptr(MusterValue) root = parse_json(quoted("{'list': [1, 2]}"));
    g_autoptr(MusterValue) nine = muster_value_new_number(9);
    g_autoptr(MusterValue) appended = muster_value_set(root, "list.2", nine, NULL);
    g_autoptr(MusterValue) inserted = muster_value_insert(root, "list.0", nine, NULL);
    g_autoptr(MusterValue) removed = muster_value_remove(root, "list.0");
    g_autoptr(MusterValue) untouched = muster_value_remove(root, "list.5.x");
    g_autoptr(MusterValue) deepened = muster_value_set(root, "new.inner", nine, NULL);

    assert_json(appended, "list", "[1, 2, 9]");
    assert_json(inserted, "list", "[9, 1, 2]");
    assert_json(removed, "list", "[2]");
    assert_json(deepened, "new.inner", "9");
    g_assert_true(untouched == root);
}

static void test_impossible_paths_are_refused(void)
{
    g_autoptr(MusterValue) root = parse_json(quoted("{'list': [1, 2], 'number': 3}"));
    static const char *const paths[] = {"list.3", "list.first", "list.-1", "number.x"};

    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_null(muster_value_set(root, paths[i], root, &error));
        assert_mentions(error->message, paths[i]);
    }
}

static void test_keys_may_hold_dots(void)
{
    g_autofree char *path = muster_path_join("maps", "v1.2\\b");
    g_autofree char *key = muster_path_dup_key(path);
    g_autofree char *parent = muster_path_dup_parent(path);
    g_autoptr(MusterValue) root = parse_json(quoted("{'maps': {'v1.2\\\\b': 7}}"));

    g_assert_cmpstr(path, ==, "maps.v1\\.2\\\\b");
    g_assert_cmpstr(key, ==, "v1.2\\b");
    g_assert_cmpstr(parent, ==, "maps");
    assert_json(root, path, "7");
    g_assert_true(muster_path_is_within(path, "maps"));
    g_assert_false(muster_path_is_within(path, "maps.v1"));
    g_assert_false(muster_path_is_within("mapsets", "maps"));
}

static void test_hash_follows_equality(void)
{
    static const char *const distinct[] = {
        "null",
        "false",
        "0",
        "''",
        "[]",
        "{}",
        "[0]",
        "[[]]",
        "[1, 2]",
        "[2, 1]",
        "{'a': 'b'}",
        "['a', 'b']",
        "{'a': 1, 'b': 2}",
        "{'a': 2, 'b': 1}",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(distinct); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(distinct); j++) {
            g_autoptr(MusterValue) a = parse_json(quoted(distinct[i]));
            g_autoptr(MusterValue) b = parse_json(quoted(distinct[j]));

            g_assert_cmpint(muster_value_equal(a, b), ==, i == j);
            g_assert_cmpint(muster_value_hash(a) == muster_value_hash(b), ==, i == j);
        }
    }

    g_autoptr(MusterValue) plain = parse_json(quoted("{'a': 0, 'b': 10}"));
    g_autoptr(MusterValue) respelt = parse_json(quoted("{'b': 1e1, 'a': -0.0}"));

    g_assert_cmpuint(muster_value_hash(plain), ==, muster_value_hash(respelt));
}

static void test_builder_keeps_the_last_of_a_key(void)
{
    MusterBuilder *map = muster_builder_new_map();

    muster_builder_put(map, "b", muster_value_new_number(1));
    muster_builder_put(map, "a", muster_value_new_float(0.1f));
    muster_builder_put(map, "b", muster_value_new_colour(0xff800040));
    muster_builder_put(map, "c", NULL);

    g_autoptr(MusterValue) value = muster_builder_finish(map);
    g_autofree char *json = muster_value_to_json(value);

    g_assert_cmpstr(json, ==, quoted("{'a': 0.1, 'b': '#ff800040'}"));
}

static void test_numbers_are_short_and_exact(void)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    g_assert_cmpstr(muster_format_number(text, 0.1), ==, "0.1");
    g_assert_cmpstr(muster_format_number(text, 0.1 + 0.2), ==, "0.30000000000000004");
    g_assert_cmpstr(muster_format_number(text, 1e17), ==, "1e+17");
    g_assert_cmpstr(muster_format_number(text, -250), ==, "-250");

    for (int i = 0; i < 5000; i++) {
        int exponent = i % 2 == 0 ? g_rand_int_range(random, -1070, 1020) : i % 70;
        double number = ldexp(g_rand_double_range(random, -1, 1), exponent);
        g_autoptr(MusterValue) read = parse_json(muster_format_number(text, number));

        g_assert_cmpfloat(muster_value_get_number(read, NAN), ==, number);
    }
}

static void test_any_text_survives_json(void)
{
    const char *text = "\"quotes\" \\ \n\t\x01\x7f </b> ñ 🐑";
    g_autoptr(MusterValue) string = muster_value_new_string(text);
    g_autoptr(MusterValue) map = muster_value_with_member(NULL, text, string);
    g_autofree char *json = muster_value_to_json(map);
    g_autoptr(MusterValue) read = parse_json(json);

    g_assert_cmpstr(muster_value_get_string(muster_value_get_member(read, text), NULL), ==, text);
}

static void test_slips_get_a_suggestion(void)
{
    static const char *const names[] = {"ammo", "max_ammo", "speed", "health", "core.grid", NULL};
    static const char *const cases[][2] = {
        {"amo", " Did you mean “ammo”?"},
        {"haelth", " Did you mean “health”?"},
        {"SPEED", " Did you mean “speed”?"},
        {"maxAmmo", " Did you mean “max_ammo”?"},
        {"grid", " Did you mean “core.grid”?"},
        {"colour", ""},
        {"x", ""},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *hint = muster_did_you_mean(cases[i][0], names, -1);

        g_assert_cmpstr(hint, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/values/set-copies-only-the-path", test_set_copies_only_the_path);
    g_test_add_func("/values/lists-grow-and-shrink", test_lists_grow_and_shrink);
    g_test_add_func("/values/impossible-paths-are-refused", test_impossible_paths_are_refused);
    g_test_add_func("/values/keys-may-hold-dots", test_keys_may_hold_dots);
    g_test_add_func("/values/hash-follows-equality", test_hash_follows_equality);
    g_test_add_func("/values/builder-keeps-the-last-of-a-key",
                    test_builder_keeps_the_last_of_a_key);
    g_test_add_func("/values/numbers-are-short-and-exact", test_numbers_are_short_and_exact);
    g_test_add_func("/values/any-text-survives-json", test_any_text_survives_json);
    g_test_add_func("/values/slips-get-a-suggestion", test_slips_get_a_suggestion);
    return g_test_run();
}
