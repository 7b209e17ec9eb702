#include "host/parts.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_NAMES_LISTED = 40
};

struct Parts {
    MusterImportOptions options;
    bool *is_used; /* for each choice */
    GPtrArray *list;
    GHashTable *by_key; /* Found */
};

/* A part, and what the choices that name it come to. */
typedef struct Found {
    MusterMapPart *part;
    uint32_t added;
    uint32_t removed;
} Found;

static void free_part(void *part)
{
    g_free(((MusterMapPart *)part)->name);
    g_free(part);
}

Parts *parts_new(const MusterImportOptions *options)
{
    Parts *parts = g_new0(Parts, 1);

    if (options)
        parts->options = *options;
    parts->is_used = g_new0(bool, parts->options.choice_count);
    parts->list = g_ptr_array_new_with_free_func(free_part);
    parts->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return parts;
}

void parts_free(Parts *parts)
{
    g_free(parts->is_used);
    g_ptr_array_unref(parts->list);
    g_hash_table_unref(parts->by_key);
    g_free(parts);
}

static bool names_part(const MusterRoleChoice *choice, const MusterMapPart *part)
{
    if (choice->kind != MUSTER_NONE)
        return choice->kind == part->kind && g_str_equal(choice->name, part->name);

    /* A tileset may well be called what a layer is, so its shapes go only by their kind. */
    if (part->kind == MUSTER_PART_TILE_SHAPES ||
        (choice->added & MUSTER_ROLE_WALKABLE_AREA && part->kind != MUSTER_PART_LAYER))
        return false;

    g_autofree char *valid = g_utf8_make_valid(choice->name, -1);
    g_autofree char *wanted = g_utf8_casefold(valid, -1);
    g_autofree char *name = g_utf8_casefold(part->name, -1);

    return g_str_equal(wanted, name);
}

static Found *add_part(Parts *parts, MusterPartKind kind, const char *name)
{
    Found *found = g_new0(Found, 1);

    found->part = g_new(MusterMapPart, 1);
    *found->part = (MusterMapPart){.kind = kind, .name = g_utf8_make_valid(name, -1)};
    g_ptr_array_add(parts->list, found->part);

    for (size_t i = 0; i < parts->options.choice_count; i++) {
        const MusterRoleChoice *choice = &parts->options.choices[i];

        if (names_part(choice, found->part)) {
            parts->is_used[i] = true;
            found->added |= choice->added;
            found->removed |= choice->removed;
        }
    }
    return found;
}

/* A thing is drawn at one depth, and a layer marks either where to walk or where not to. */
static uint32_t get_rivals(uint32_t roles)
{
    return (roles & MUSTER_ROLE_SOLID ? MUSTER_ROLE_WALKABLE_AREA : 0) |
           (roles & MUSTER_ROLE_WALKABLE_AREA ? MUSTER_ROLE_SOLID : 0) |
           (roles & MUSTER_ROLE_SORTED ? MUSTER_ROLE_ABOVE : 0) |
           (roles & MUSTER_ROLE_ABOVE ? MUSTER_ROLE_SORTED : 0);
}

uint32_t parts_settle(Parts *parts, MusterPartKind kind, const char *name, uint32_t guess)
{
    g_autofree char *key = g_strdup_printf("%u %s", kind, name);
    Found *found = g_hash_table_lookup(parts->by_key, key);

    if (!found) {
        found = add_part(parts, kind, name);
        g_hash_table_insert(parts->by_key, g_steal_pointer(&key), found);
    }

    uint32_t kept = parts->options.never_guesses ? 0 : guess;
    uint32_t roles = (kept & ~(found->removed | get_rivals(found->added))) | found->added;

    found->part->roles |= roles;
    return roles;
}

static char *list_names(const Parts *parts, bool has_only_layers)
{
    g_autoptr(GPtrArray) list = parts_dup_list(parts);
    GString *names = g_string_new(NULL);
    guint count = 0;

    for (guint i = 0; i < list->len && count <= MOST_NAMES_LISTED; i++) {
        const MusterMapPart *part = list->pdata[i];

        if (part->kind == MUSTER_PART_TILE_SHAPES ||
            (has_only_layers && part->kind != MUSTER_PART_LAYER))
            continue;
        g_string_append(names, count > 0 ? ", " : "");
        g_string_append(names, count++ < MOST_NAMES_LISTED ? part->name : "…");
    }
    return g_string_free(names, false);
}

bool parts_check(const Parts *parts, GError **error)
{
    for (size_t i = 0; i < parts->options.choice_count; i++) {
        const MusterRoleChoice *choice = &parts->options.choices[i];
        bool needs_layer = choice->added & MUSTER_ROLE_WALKABLE_AREA;

        if (parts->is_used[i])
            continue;

        g_autofree char *name = g_utf8_make_valid(choice->name, -1);
        g_autofree char *names = list_names(parts, needs_layer);
        g_autofree char *known = *names ? g_strdup_printf(_("The map has: %s."), names)
                                        : g_strdup(_("The map has none to choose from."));

        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                    needs_layer ? _("No layer is called “%s”. %s")
                                : _("No layer, object, class or tile property is called “%s”. %s"),
                    name, known);
        return false;
    }
    return true;
}

static int compare_kinds(const void *a, const void *b)
{
    return (int)(*(MusterMapPart *const *)a)->kind - (int)(*(MusterMapPart *const *)b)->kind;
}

GPtrArray *parts_dup_list(const Parts *parts)
{
    g_ptr_array_sort(parts->list, compare_kinds);
    return g_ptr_array_ref(parts->list);
}
