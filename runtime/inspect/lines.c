#include "inspect/lines.h"
#include "world/reservations.h"

#include <glib/gi18n-lib.h>

/* Of a longer line, the rest are only counted. */
enum {
    MOST_SHOWN = 12
};

static void add_ticket(MusterNode *group, const Ticket *ticket)
{
    MusterNodeInfo info = {node_name_target(group, muster_target_entity(ticket->agent)),
                           .status = MUSTER_STATUS_TO_COME, .reason = _("it waits its turn")};

    if (ticket->state == TICKET_AWAY)
        info.reason = _("it keeps its place, and is busy elsewhere");
    if (ticket->state == TICKET_HOLDS) {
        info.status = MUSTER_STATUS_RUNNING;
        info.reason = _("it has reserved it");
    }
    node_add(group, &info);
}

/* The holders come first, and `viewer` is shown however far back it is. */
static void add_line(MusterNode *root, const World *world, MusterTarget target, MusterEntity viewer)
{
    Ticket spare;
    Line line = target_get_line(world, target, &spare);
    uint32_t shown = 0;
    uint32_t hidden = 0;

    if (line.count == 0)
        return;

    const char *heading =
        node_printf(root, _("Queue for %s, which takes %u"), node_name_target(root, target),
                    target_get_capacity(world, target));
    MusterNode *group = node_add_group(root, heading, NULL);

    for (size_t i = 0; i < 2 * line.count; i++) {
        const Ticket *ticket = &line.tickets[i % line.count];

        if (ticket->state == TICKET_SHARES || (ticket->state == TICKET_HOLDS) != (i < line.count) ||
            !world_find(world, ticket->agent).table)
            continue;
        if (shown++ < MOST_SHOWN || muster_entity_equal(ticket->agent, viewer))
            add_ticket(group, ticket);
        else
            hidden++;
    }
    if (hidden > 0)
        node_add_remark(group, _("Others in the queue: %u."), hidden);
}

void lines_explain(MusterNode *root, const World *world, Found entity)
{
    MusterEntity self = entity.table->entities[entity.row];
    Line all = reservations_list(world);

    add_line(root, world, muster_target_entity(self), self);
    for (size_t i = 0; i < all.count; i++) {
        if (!ticket_state_holds(all.tickets[i].state) &&
            muster_entity_equal(all.tickets[i].agent, self))
            add_line(root, world, all.tickets[i].target, self);
    }
}
