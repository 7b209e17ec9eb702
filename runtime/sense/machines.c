#include "sense/machines.h"

uint32_t machines_slot;
ATTACHMENT_SLOT(machines_slot)

/* The first machine's columns go by "state" alone. */
static void add_machine_columns(World *world, Table *table, uint32_t index)
{
    const Brain *brain = table->archetype->machines[index];
    const char *name = index == 0 ? "state" : arena_printf(world->arena, "state:%s", brain->id);
    ColumnSpec states = {name, sizeof(uint16_t), .names = brain->state_names.names,
                         .name_count = brain->state_names.count};
    ColumnSpec progress = {arena_printf(world->arena, "%s.progress", name), sizeof(StateProgress)};

    table_add_column(table, &states, &table_machines(table)[index].states);
    table_add_column(table, &progress, &table_machines(table)[index].progress);
}

void machines_attach(World *world)
{
    for (uint32_t i = 0; i < world_count_all_tables(world); i++) {
        Table *table = &world->tables[i];
        uint32_t count = table->archetype->machine_count;

        table->attached[machines_slot] = arena_array(world->arena, Machine, count);
        for (uint32_t each = 0; each < count; each++)
            add_machine_columns(world, table, each);
    }
}
