/* A snapshot is a GVariant: its format version, the tables, and the stores. */
#include "world/snapshot.h"
#include "base/hash.h"
#include "world/entities.h"
#include "world/packing.h"

#include <glib/gi18n-lib.h>
#include <muster/match.h>

/* Version 2 adds the tables of remains, and columns whose initial values are right for a version 1.
 */
#define SNAPSHOT_VERSION 2u

/* Years of play. Far beyond it the tick would wrap round, and steps would be due for ever. */
#define LAST_TICK INT32_MAX

/* A lazy column of zeros counts the same whether or not it has woken. */
static bool holds_state(const Column *column, size_t count)
{
    if (!column->spec.is_lazy)
        return !column->spec.is_scratch;

    size_t size = count * column->spec.size;

    return column->data && size > 0 &&
           (column->data[0] != 0 || memcmp(column->data, column->data + 1, size - 1) != 0);
}

static uint64_t hash_column(uint64_t hash, const Column *column, size_t count)
{
    if (!holds_state(column, count))
        return hash;
    return hash_add_bytes(hash, column->data, count * column->spec.size);
}

uint64_t world_hash(const World *world)
{
    uint64_t hash = 0;

    for (uint32_t i = 0; i < world_count_all_tables(world); i++) {
        const Table *table = &world->tables[i];

        for (guint each = 0; table->count > 0 && each < table->columns->len; each++)
            hash = hash_column(hash, table->columns->pdata[each], table->count);
        hash = hash_add(hash, table->count);
    }
    for (guint i = 0; i < world->stores->len; i++) {
        const Store *store = world->stores->pdata[i];
        hash = hash_column(hash, store->column, store->count);
    }
    return hash;
}

static GVariant *new_bytes(const void *bytes, size_t size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1);
}

static GVariant *save_column(const Column *column, size_t count)
{
    const ColumnSpec *spec = &column->spec;
    g_autoptr(GBytes) packed = spec->is_sparse ? packing_pack(column->data, spec->size) : NULL;

    return g_variant_new("(sut@ay@as@ay)", spec->name, spec->size, (guint64)spec->revision,
                         new_bytes(spec->initial, spec->initial ? spec->size : 0),
                         g_variant_new_strv(spec->names, spec->name_count),
                         packed ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, packed, true)
                                : new_bytes(column->data, count * spec->size));
}

static GVariant *save_table(const World *world, const Table *table)
{
    g_autofree char *id = g_strconcat(table_is_remains(world, table) ? REMAINS_PREFIX : "",
                                      table->archetype->id, NULL);
    GVariantBuilder columns = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" COLUMN_TYPE));

    for (guint i = 0; i < table->columns->len; i++) {
        const Column *column = table->columns->pdata[i];

        if (holds_state(column, table->count))
            g_variant_builder_add_value(&columns, save_column(column, table->count));
    }
    return g_variant_new(TABLE_TYPE, id, table->count, &columns);
}

GBytes *world_dup_snapshot(const World *world)
{
    GVariantBuilder tables = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" TABLE_TYPE));
    GVariantBuilder stores = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" STORE_TYPE));

    for (uint32_t i = 0; i < world_count_all_tables(world); i++) {
        if (world->tables[i].count > 0)
            g_variant_builder_add_value(&tables, save_table(world, &world->tables[i]));
    }
    for (guint i = 0; i < world->stores->len; i++) {
        const Store *store = world->stores->pdata[i];

        if (!store->column->spec.is_scratch)
            g_variant_builder_add(&stores, "(b@" COLUMN_TYPE ")", store->is_dynamic,
                                  save_column(store->column, store->count));
    }

    g_autoptr(GVariant) snapshot =
        g_variant_ref_sink(g_variant_new(SNAPSHOT_TYPE, SNAPSHOT_VERSION, &tables, &stores));
    return g_variant_get_data_as_bytes(snapshot);
}

static bool fits(const Column *column, const SavedColumn *saved)
{
    const ColumnSpec *spec = &column->spec;

    return !spec->is_scratch && spec->revision == saved->revision &&
           (spec->size == saved->size || (spec->grows && spec->size > saved->size));
}

static void renumber(Column *column, const SavedColumn *saved)
{
    Names present = {column->spec.names, column->spec.name_count};
    g_autofree uint16_t *numbers = g_new0(uint16_t, saved->name_count + 1);

    for (gsize i = 0; i < saved->name_count; i++)
        numbers[i + 1] = (uint16_t)(names_find(&present, saved->names[i]) + 1);

    for (size_t i = 0; i < saved->count; i++) {
        uint16_t number = 0;

        memcpy(&number, column->data + i * saved->size, saved->size);
        number = number <= saved->name_count ? numbers[number] : 0;
        memcpy(column->data + i * saved->size, &number, saved->size);
    }
}

static void follow_initial(Column *column, const SavedColumn *saved)
{
    g_autofree uint8_t *zeros = g_malloc0(saved->size);
    const uint8_t *was = saved->initial ? saved->initial : zeros;
    const uint8_t *now = column->spec.initial ? column->spec.initial : zeros;

    if (memcmp(was, now, saved->size) == 0)
        return;

    for (size_t i = 0; i < saved->count; i++) {
        if (memcmp(column->data + i * saved->size, was, saved->size) == 0)
            column_reset(column, i, 1);
    }
}

static void load_column(Column *column, const SavedColumn *saved)
{
    if (saved->count == 0)
        return;

    if (saved->size < column->spec.size) {
        for (size_t i = 0; i < saved->count; i++)
            memcpy(column->data + i * column->spec.size, saved->data + i * saved->size,
                   saved->size);
        return;
    }

    memcpy(column->data, saved->data, saved->count * saved->size);
    if (column->spec.names)
        renumber(column, saved);
    else if (column->spec.initial || saved->initial)
        follow_initial(column, saved);
}

static bool load_table(World *world, GVariant *variant)
{
    g_autoptr(GVariant) columns = NULL;
    const char *id;
    guint32 count;

    g_variant_get(variant, "(&su@a" COLUMN_TYPE ")", &id, &count, &columns);

    bool is_remains = g_str_has_prefix(id, REMAINS_PREFIX);
    const char *archetype = is_remains ? id + strlen(REMAINS_PREFIX) : id;
    uint32_t number = *id ? names_find(&world->content->names[MUSTER_REFERS_ARCHETYPE], archetype)
                          : world->table_count;
    if (number == MUSTER_NONE)
        return true;
    if (count > MUSTER_MAX_ENTITIES || count > g_variant_get_size(columns) / sizeof(MusterEntity) ||
        (!*id && count != 1))
        return false;

    Table *table = is_remains ? world_remains(world, number) : &world->tables[number];

    table_set_count(table, count);
    for (gsize i = 0; i < g_variant_n_children(columns); i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(columns, i);
        g_auto(SavedColumn) saved = saved_column_read(child);

        for (guint each = 0; each < table->columns->len; each++) {
            Column *column = table->columns->pdata[each];

            if (g_str_equal(column->spec.name, saved.name) && fits(column, &saved) &&
                saved.count == count) {
                column_wake(column, table->capacity);
                load_column(column, &saved);
            }
        }
    }
    return true;
}

static bool load_store(World *world, GVariant *variant)
{
    g_autoptr(GVariant) column = NULL;
    gboolean is_dynamic;

    g_variant_get(variant, "(b@" COLUMN_TYPE ")", &is_dynamic, &column);

    g_auto(SavedColumn) saved = saved_column_read(column);
    Store *store = world_find_store(world, saved.name);

    if (!store && is_dynamic)
        store = world_add_dynamic(world, saved.name);
    if (!store || !fits(store->column, &saved))
        return true;
    if (store->column->spec.is_sparse)
        return packing_unpack(saved.data, saved.data_size, store->column->data, saved.size);
    if (!store->is_list && saved.count != 1)
        return false;

    store_set_count(store, saved.count);
    load_column(store->column, &saved);
    return true;
}

static bool load_all(World *world, GVariant *list, bool (*load)(World *world, GVariant *variant))
{
    for (gsize i = 0; i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(list, i);

        if (!load(world, child))
            return false;
    }
    return true;
}

bool world_restore(World *world, GBytes *snapshot, GError **error)
{
    g_autoptr(GVariant) variant = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(SNAPSHOT_TYPE), snapshot, false));
    g_autoptr(GVariant) tables = NULL;
    g_autoptr(GVariant) stores = NULL;
    guint32 version;

    g_variant_get(variant, "(u@a" TABLE_TYPE "@a" STORE_TYPE ")", &version, &tables, &stores);

    bool is_sound = version > 0 && g_variant_n_children(stores) > 0;

    if (is_sound && version > SNAPSHOT_VERSION) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_TOO_NEW,
                    _("The saved state has format version %u, and this Muster reads up to %u."),
                    version, SNAPSHOT_VERSION);
        return false;
    }
    if (is_sound && load_all(world, tables, load_table) && load_all(world, stores, load_store) &&
        world->clock->outcome <= MUSTER_OUTCOME_DRAW && world->clock->tick <= LAST_TICK &&
        world_relink(world))
        return true;

    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, _("The saved state is damaged."));
    return false;
}
