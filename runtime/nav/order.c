#include "nav/order.h"

uint32_t orders_slot;
ATTACHMENT_SLOT(orders_slot)

void orders_attach(World *world)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];

        if (table->archetype->takes_orders)
            table_add_column(table, &(ColumnSpec){"order", sizeof(Order), .is_scratch = true},
                             &table->attached[orders_slot]);
    }
}

void orders_clear(World *world)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        const Table *table = &world->tables[i];

        if (table_orders(table))
            memset(table_orders(table), 0, table->count * sizeof(Order));
    }
}
