#include "registry/registry.h"
#include "registry/descriptors.h"

#include <glib/gi18n-lib.h>
#include <muster/diagnostic.h>

struct MusterRegistry {
    MusterCatalog *catalog;
    GPtrArray *plugins; /* const MusterPlugin *, sorted by id */
    Arena *arena;
};

typedef struct Family {
    const char *name;
    const char *key;
} Family;

struct Registration {
    MusterHost host;
    MusterRegistry *registry;
    const MusterPlugin *plugin;
    GArray *kinds;    /* MusterKind */
    GArray *blocks;   /* MusterKind */
    GArray *families; /* Family */
    GError *refusal;
};

MusterRegistry *registry_new(MusterCatalog *catalog)
{
    MusterRegistry *registry = g_atomic_rc_box_new0(MusterRegistry);

    registry->catalog = muster_catalog_ref(catalog);
    registry->plugins = g_ptr_array_new();
    registry->arena = arena_new();
    return registry;
}

MusterRegistry *muster_registry_ref(const MusterRegistry *registry)
{
    return g_atomic_rc_box_acquire((MusterRegistry *)registry);
}

static void clear_registry(void *data)
{
    MusterRegistry *registry = data;

    muster_catalog_unref(registry->catalog);
    g_ptr_array_unref(registry->plugins);
    arena_free(registry->arena);
}

void muster_registry_unref(MusterRegistry *registry)
{
    g_atomic_rc_box_release_full(registry, clear_registry);
}

const MusterCatalog *muster_registry_get_catalog(const MusterRegistry *registry)
{
    return registry->catalog;
}

const MusterPlugin *muster_registry_get_plugin(const MusterRegistry *registry, size_t index)
{
    return index < registry->plugins->len ? registry->plugins->pdata[index] : NULL;
}

Registration *registration_new(MusterRegistry *registry, const MusterPlugin *plugin,
                               const MusterHost *tables)
{
    Registration *registration = g_new0(Registration, 1);

    registration->host = *tables;
    registration->registry = registry;
    registration->plugin = plugin;
    registration->kinds = g_array_new(false, false, sizeof(MusterKind));
    registration->blocks = g_array_new(false, false, sizeof(MusterKind));
    registration->families = g_array_new(false, false, sizeof(Family));
    return registration;
}

void registration_free(Registration *registration)
{
    g_array_unref(registration->kinds);
    g_array_unref(registration->blocks);
    g_array_unref(registration->families);
    g_clear_error(&registration->refusal);
    g_free(registration);
}

const MusterHost *registration_get_host(Registration *registration)
{
    return &registration->host;
}

Registration *registration_from_host(const MusterHost *host)
{
    return (Registration *)host;
}

Arena *registration_get_arena(Registration *registration)
{
    return registration->registry->arena;
}

const char *registration_get_plugin(const Registration *registration)
{
    return registration->plugin->id;
}

bool registration_refuse(Registration *registration, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!registration->refusal)
        registration->refusal =
            g_error_new_valist(MUSTER_ERROR, MUSTER_ERROR_INVALID, format, arguments);
    va_end(arguments);
    return false;
}

const void *registration_copy_info(Registration *registration, const void *info, size_t size)
{
    uint32_t given_size = info ? *(const uint32_t *)info : 0;

    if (given_size < 2 * sizeof(uint32_t)) {
        registration_refuse(registration, _("an info struct does not give its size"));
        return NULL;
    }

    return memcpy(arena_alloc(registration->registry->arena, size), info, MIN(size, given_size));
}

bool registration_require(Registration *registration, bool is_present, const char *id,
                          const char *callback)
{
    return is_present ||
           registration_refuse(registration, _("“%s” lacks its “%s”"), id ? id : "", callback);
}

static bool has_pending(const GArray *pending, const MusterKind *kind)
{
    for (guint i = 0; i < pending->len; i++) {
        const MusterKind *other = &g_array_index(pending, MusterKind, i);

        if (g_str_equal(other->family, kind->family) && g_str_equal(other->id, kind->id))
            return true;
    }
    return false;
}

static bool add_pending(Registration *registration, GArray *pending, MusterKind kind)
{
    g_autoptr(GError) error = NULL;

    if (has_pending(pending, &kind) ||
        muster_catalog_find_kind(registration->registry->catalog, kind.family, kind.id))
        return registration_refuse(registration, _("the id “%s” is registered twice"), kind.id);
    if (!descriptors_check(kind.fields, kind.size, &error))
        return registration_refuse(registration, "%s: %s", kind.id, error->message);

    kind.plugin = registration->plugin->id;
    kind.label = kind.label ? kind.label : kind.id;
    g_array_append_val(pending, kind);
    return true;
}

static bool require_prefix(Registration *registration, const char *id)
{
    g_autofree char *prefix = g_strconcat(registration->plugin->id, ".", NULL);

    return g_str_has_prefix(id, prefix) ||
           registration_refuse(registration, _("the id “%s” does not start with “%s”"), id, prefix);
}

bool registration_add_kind(Registration *registration, const MusterKind *kind)
{
    if (!kind->id || !*kind->id)
        return registration_refuse(registration, _("something is registered without an id"));

    bool may_be_bare = g_str_equal(kind->family, FAMILY_FUNCTION) ||
                       g_str_equal(kind->family, FAMILY_BRAIN) || family_is_a_plugins(kind->family);

    return ((may_be_bare && !strchr(kind->id, '.')) || require_prefix(registration, kind->id)) &&
           add_pending(registration, registration->kinds, *kind);
}

bool registration_add_family(Registration *registration, const char *family, const char *key)
{
    if (!family)
        return registration_refuse(registration, _("something is registered without an id"));
    if (!require_prefix(registration, family) ||
        !registration_require(registration, key && *key, family, "key"))
        return false;

    g_array_append_vals(registration->families, &(Family){family, key}, 1);
    return true;
}

const char *system_get_key(const MusterKind *system)
{
    return system->id + strlen(system->plugin) + 1;
}

bool registration_add_block(Registration *registration, const MusterKind *block)
{
    MusterKind named = *block;

    named.id = registration->plugin->id;
    return add_pending(registration, registration->blocks, named);
}

/* The settings of a plugin's systems are one block, which has a struct for each. Each system's
 * are compiled by themselves, so the structs all lie at its start. */
static void describe_systems(Registration *registration)
{
    const MusterPlugin *plugin = registration->plugin;
    MusterSetting *rows = NULL;
    size_t count = 0;
    uint32_t size = 0;

    for (guint i = 0; i < registration->kinds->len; i++) {
        const MusterKind *kind = &g_array_index(registration->kinds, MusterKind, i);

        if (!g_str_equal(kind->family, FAMILY_SYSTEM) || !kind->fields || !kind->fields->name)
            continue;
        if (!rows)
            rows = arena_array(registration->registry->arena, MusterSetting,
                               registration->kinds->len + 1);
        rows[count++] =
            (MusterSetting){system_get_key(kind), MUSTER_SETTING_STRUCT,  kind->label,
                            kind->help,           .fields = kind->fields, .size = kind->size};
        size = MAX(size, kind->size);
    }

    if (rows)
        registration_add_block(registration, &(MusterKind){.family = FAMILY_SYSTEMS,
                                                           .label = plugin->label,
                                                           .fields = rows,
                                                           .size = size});
}

static int compare_plugins(const void *a, const void *b)
{
    return strcmp((*(const MusterPlugin *const *)a)->id, (*(const MusterPlugin *const *)b)->id);
}

bool registration_commit(Registration *registration, GError **error)
{
    MusterRegistry *registry = registration->registry;

    describe_systems(registration);
    if (registration->refusal) {
        g_propagate_error(error, g_steal_pointer(&registration->refusal));
        return false;
    }

    for (guint i = 0; i < registration->families->len; i++) {
        const Family *family = &g_array_index(registration->families, Family, i);

        muster_catalog_set_family_key(registry->catalog, family->name, family->key);
    }
    for (guint i = 0; i < registration->kinds->len; i++)
        muster_catalog_add_kind(registry->catalog,
                                &g_array_index(registration->kinds, MusterKind, i), NULL);
    for (guint i = 0; i < registration->blocks->len; i++)
        muster_catalog_add_block(registry->catalog,
                                 &g_array_index(registration->blocks, MusterKind, i), NULL);

    muster_catalog_add_plugin(registry->catalog, registration->plugin->id);
    g_ptr_array_add(registry->plugins, (void *)registration->plugin);
    g_ptr_array_sort(registry->plugins, compare_plugins);
    return true;
}
