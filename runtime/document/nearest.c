/* Finds the name that a misspelt one was meant to be. */
#include <glib/gi18n-lib.h>
#include <muster/diagnostic.h>
#include <muster/tools/document.h>

/* Longer names are not compared, which bounds the work. */
enum {
    LONGEST_NAME = 63
};

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* How many letters must be added, dropped, changed or swapped with a neighbour, ignoring case. */
static size_t count_slips(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t slips[LONGEST_NAME + 1][LONGEST_NAME + 1];

    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = (uint8_t)(i + j);
                continue;
            }

            int fewest = slips[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);

            fewest = MIN(fewest, MIN(slips[i - 1][j], slips[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                fewest = MIN(fewest, slips[i - 2][j - 2] + 1);
            slips[i][j] = (uint8_t)fewest;
        }
    }
    return slips[a_length][b_length];
}

/* SIZE_MAX unless the two are close. */
static size_t measure_gap(const char *name, const char *other)
{
    size_t length = strlen(name);
    size_t other_length = strlen(other);

    if (MAX(length, other_length) > LONGEST_NAME)
        return SIZE_MAX;

    size_t slips = count_slips(name, length, other, other_length);

    return slips <= (MAX(length, other_length) + 1) / 3 ? slips : SIZE_MAX;
}

/* NULL if none is close. Leaving out a plugin's prefix, as in “grid” for “core.grid”, is no slip.
 */
static const char *find_nearest(const char *name, const char *const *names, gssize count)
{
    size_t total = count >= 0 ? (size_t)count : g_strv_length((GStrv)names);
    size_t fewest = SIZE_MAX;
    const char *nearest = NULL;

    for (size_t i = 0; i < total; i++) {
        const char *dot = strchr(names[i], '.');
        size_t slips = dot && g_str_equal(dot + 1, name) ? 0 : measure_gap(name, names[i]);

        if (slips < fewest) {
            fewest = slips;
            nearest = names[i];
        }
    }
    return nearest;
}

char *muster_did_you_mean(const char *name, const char *const *names, gssize count)
{
    const char *nearest = find_nearest(name, names, count);

    return nearest != NULL ? g_strdup_printf(_(" Did you mean “%s”?"), nearest) : g_strdup("");
}
