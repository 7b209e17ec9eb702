#include "steps/forks.h"
#include "world/changes.h"

static uint32_t forks_slot;
ATTACHMENT_SLOT(forks_slot)

void forks_attach(World *world)
{
    world->attached[forks_slot] =
        world_add_list(world, &(ColumnSpec){"forks", sizeof(Fork), .is_scratch = true});
}

Store *forks_get_list(const World *world)
{
    return world->attached[forks_slot];
}

/* The locals are too many for a change, and stay as they are until the runner's next step. */
typedef struct Request {
    MusterEntity self;
    MusterTarget target;
    uint32_t index;
    uint32_t row;
    const Locals *locals;
} Request;

static void apply_request(MusterContext *context, const void *payload)
{
    const Request *request = payload;
    Fork *fork = store_append(forks_get_list(context->world));

    *fork = (Fork){request->self, request->target, request->index};
    if (request->locals)
        memcpy(fork->locals, locals_of_row(request->locals, request->row),
               request->locals->count * sizeof *fork->locals);
}

void forks_add(const Rows *rows, uint32_t lane, const Branch *branch, MusterTarget target)
{
    uint32_t row = rows->rows[lane];
    Request request = {rows->table->entities[row], target, branch->index, row, rows->locals};

    if (branch->index != MUSTER_NONE)
        change_submit(rows->context, apply_request, &request, sizeof request);
}
