/* Saved games in which one column, store or memory holds nonsense. They are refused, or play. */
#include "fuzz/fuzz.h"
#include "fuzz/spoil.h"
#include "world/snapshot.h"

typedef struct Damage {
    const char *name; /* of the columns to spoil; NULL only collects the names */
    uint32_t word;    /* that fills them; zero empties them */
    GHashTable *names;
} Damage;

static GVariant *fill(GVariant *old, void *data)
{
    const Damage *damage = data;
    gsize size = damage->word ? g_variant_get_size(old) : 0;
    g_autofree uint8_t *bytes = g_malloc(size + 1);

    for (gsize i = 0; i < size; i++)
        bytes[i] = (uint8_t)(damage->word >> (i % 4 * 8));
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1);
}

static GVariant *spoil_named(GVariant *old, void *data)
{
    const Damage *damage = data;

    if (g_variant_is_of_type(old, G_VARIANT_TYPE(COLUMN_TYPE)) ||
        g_variant_is_of_type(old, G_VARIANT_TYPE_DICT_ENTRY)) {
        g_autofree char *name = NULL;

        g_variant_get_child(old, 0, "s", &name);
        if (g_strcmp0(name, damage->name) == 0)
            return spoil_child(old, g_variant_n_children(old) - 1, fill, data);
        if (!damage->name)
            g_hash_table_add(damage->names, g_steal_pointer(&name));
        return old;
    }
    if (!g_variant_is_container(old))
        return old;

    GVariantBuilder builder;

    g_variant_builder_init(&builder, g_variant_get_type(old));
    for (gsize i = 0; i < g_variant_n_children(old); i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(old, i);

        g_variant_builder_add_value(&builder, spoil_named(child, data));
    }
    return g_variant_builder_end(&builder);
}

static bool attempt(GBytes *seed, const char *name, uint32_t word)
{
    g_autoptr(GBytes) spoiled = spoil_saved_game(seed, spoil_named, &(Damage){name, word});

    return save_fuzzer.attempt(spoiled);
}

/* There are many of these, and one of each stands for the rest. */
static bool is_ordinary(const char *name)
{
    return g_str_has_prefix(name, TALLY_PREFIX) || g_str_has_prefix(name, "team.") ||
           g_str_has_prefix(name, "trigger.") ||
           (g_str_has_prefix(name, "stat.") && !g_str_equal(name, "stat.speed") &&
            !g_str_equal(name, "stat.health"));
}

static GPtrArray *new_seeds(void)
{
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);

    save_fuzzer.add_seeds(seeds);
    return seeds;
}

static void test_nonsense(void)
{
    /* As floats, the last two are not a number and the largest. */
    static const uint32_t words[] = {0, 0x109, 0xffffffff, 0x7f7fffff};
    g_autoptr(GPtrArray) seeds = new_seeds();
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    unsigned played = 0;

    for (guint i = 0; i < seeds->len; i++) {
        g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

        g_bytes_unref(spoil_saved_game(seeds->pdata[i], spoil_named, &(Damage){.names = names}));

        g_autofree const char **each = (const char **)g_hash_table_get_keys_as_array(names, NULL);

        for (const char **name = each; *name; name++) {
            bool is_new = g_hash_table_add(tried, (void *)g_intern_string(*name));

            if (!g_test_thorough() && (!is_new || is_ordinary(*name)))
                continue;
            g_test_message("%s in saved game %u", *name, i);
            for (size_t word = 0; word < G_N_ELEMENTS(words); word++)
                played += attempt(seeds->pdata[i], *name, words[word]);
        }
    }
    g_assert_cmpuint(played, >, 100);
}

static void test_refusals(void)
{
    g_autoptr(GPtrArray) seeds = new_seeds();

    g_assert_true(attempt(seeds->pdata[0], "no such column", 1));
    g_assert_false(attempt(seeds->pdata[0], "entity", 0xffffffff));
    g_assert_false(attempt(seeds->pdata[0], "clock", 0));
    g_assert_false(attempt(seeds->pdata[0], "clock", 0xffffffff));
    g_assert_false(attempt(seeds->pdata[0], "generations", 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/saves/nonsense-in-any-column-does-no-harm", test_nonsense);
    g_test_add_func("/saves/a-state-that-contradicts-itself-is-refused", test_refusals);

    int status = g_test_run();

    fuzz_remove_folder();
    return status;
}
