#include "world/column.h"

/* A list whose values have this many bytes or more grows by one value at a time, and not by
 * doubling. */
enum {
    LARGE_VALUE = 4096,
    FIRST_CAPACITY = 64,
    CACHE_LINE = 64,
};

Column *column_new(const ColumnSpec *spec, void *pointer)
{
    Column *column = g_new0(Column, 1);

    column->spec = *spec;
    column->spec.name = g_strdup(spec->name);
    column->pointer = pointer;
    return column;
}

void column_free(Column *column)
{
    g_free((char *)column->spec.name);
    (column->spec.is_sparse ? g_aligned_free : g_free)(column->data);
    g_free(column);
}

static void publish(const Column *column)
{
    if (column->pointer)
        memcpy(column->pointer, &column->data, sizeof column->data);
}

void column_set_capacity(Column *column, size_t capacity)
{
    if (column->spec.is_lazy && !column->data)
        return;

    /* A sparse column's one large value is worked on in vectors, which should not straddle lines.
     */
    if (!column->spec.is_sparse)
        column->data = g_realloc_n(column->data, MAX(capacity, 1), MAX(column->spec.size, 1));
    else if (!column->data)
        column->data = g_aligned_alloc(1, column->spec.size, CACHE_LINE);
    publish(column);
}

void column_wake(Column *column, size_t capacity)
{
    if (column->data)
        return;

    column->data = g_malloc0_n(capacity, column->spec.size);
    publish(column);
}

void column_reset(Column *column, size_t first, size_t count)
{
    size_t size = column->spec.size;

    if (!column->data)
        return;
    if (!column->spec.initial) {
        memset(column->data + first * size, 0, count * size);
        return;
    }
    for (size_t i = first; i < first + count; i++)
        memcpy(column->data + i * size, column->spec.initial, size);
}

void store_reserve(Store *store, size_t capacity)
{
    if (capacity > store->capacity) {
        store->capacity = capacity;
        column_set_capacity(store->column, capacity);
    }
}

void store_shrink(Store *store, size_t capacity)
{
    store->capacity = MIN(store->capacity, MAX(store->count, capacity));
    column_set_capacity(store->column, store->capacity);
}

void store_set_count(Store *store, size_t count)
{
    if (count > store->capacity) {
        bool is_exact = !store->is_list || store->column->spec.size >= LARGE_VALUE;
        size_t roomy = MAX(2 * store->capacity, FIRST_CAPACITY);

        store_reserve(store, is_exact ? count : MAX(count, roomy));
    }
    if (count > store->count)
        column_reset(store->column, store->count, count - store->count);
    store->count = count;
}

void *store_append(Store *store)
{
    store_set_count(store, store->count + 1);
    return store->column->data + (store->count - 1) * store->column->spec.size;
}
