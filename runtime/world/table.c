#include "world/table.h"

enum {
    FIRST_CAPACITY = 64
};

void table_add_column(Table *table, const ColumnSpec *spec, void *pointer)
{
    Column *column = column_new(spec, pointer);

    column_set_capacity(column, table->capacity);
    column_reset(column, 0, table->count);
    g_ptr_array_add(table->columns, column);
}

void table_set_count(Table *table, uint32_t count)
{
    bool grows = count > table->capacity;

    if (grows) {
        uint32_t roomy = MAX(table->capacity + table->capacity / 2, FIRST_CAPACITY);
        table->capacity = MAX(count, roomy);
    }

    for (guint i = 0; i < table->columns->len; i++) {
        if (grows)
            column_set_capacity(table->columns->pdata[i], table->capacity);
        if (count > table->count)
            column_reset(table->columns->pdata[i], table->count, count - table->count);
    }
    table->count = count;
    table->is_grid_stale = true;
}

void table_remove_row(Table *table, uint32_t row)
{
    table->count--;
    table->is_grid_stale = true;

    for (guint i = 0; i < table->columns->len; i++) {
        Column *column = table->columns->pdata[i];
        size_t size = column->spec.size;

        memmove(column->data + row * size, column->data + table->count * size, size);
    }
}
