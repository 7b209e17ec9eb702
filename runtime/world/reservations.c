#include "world/reservations.h"
#include "world/changes.h"
#include "world/deadlock.h"
#include "world/places.h"
#include "world/sorted.h"
#include "world/standings.h"
#include "world/targets.h"

/* A line is searched for a deadlock once in this many ticks. */
enum {
    DEADLOCK_PERIOD = 8
};

uint32_t reservations_slot;
ATTACHMENT_SLOT(reservations_slot)

static bool can_reserve(const Archetype *archetype)
{
    for (uint32_t i = 0; i < archetype->brain_count; i++) {
        if (archetype->brains[i]->has_targets)
            return true;
    }
    return false;
}

/* An edit to a brain ends every ticket. Agents that go on through it carry theirs over. */
static uint64_t hash_all_brains(const MusterContent *content)
{
    uint64_t hash = 0;

    for (uint32_t i = 0; i < content->archetype_count; i++)
        hash += can_reserve(&content->archetypes[i]) ? content->archetypes[i].brain_hash : 0;
    return hash;
}

bool reservations_differ(const MusterContent *a, const MusterContent *b)
{
    return hash_all_brains(a) != hash_all_brains(b);
}

void reservations_attach(World *world)
{
    if (!world->content->has_reservations)
        return;

    uint64_t revision = hash_all_brains(world->content);
    const ColumnSpec column = {"reserved_by", sizeof(Holder), .revision = revision, .grows = true,
                               .is_lazy = true};
    const ColumnSpec list = {"reserved_places", sizeof(Ticket), .revision = revision,
                             .grows = true};

    for (uint32_t i = 0; i < world->table_count; i++) {
        struct Holders *holders = arena_array(world->arena, struct Holders, 1);

        holders->column = table_add_column(&world->tables[i], &column, &holders->each);
        world->tables[i].attached[reservations_slot] = holders;
    }
    world->attached[reservations_slot] = world_add_list(world, &list);
    deadlock_attach(world);
    standings_attach(world);
}

/* NULL if nothing reserves. */
static Store *get_store(const World *world)
{
    return world->attached[reservations_slot];
}

Line reservations_list(const World *world)
{
    const Store *store = get_store(world);

    return store ? (Line){store_items(Ticket, store), store->count} : (Line){0};
}

/* NULL unless the target is an entity whose table has had a ticket, or `wakes`. */
static Holder *find_holder(const World *world, MusterTarget target, bool wakes)
{
    Found found = world_find_any(world, muster_target_get_entity(target));
    struct Holders *holders = found.table ? found.table->attached[reservations_slot] : NULL;

    if (holders && wakes)
        column_wake(holders->column, found.table->capacity);
    return holders && holders->each ? &holders->each[found.row] : NULL;
}

static bool is_for(const Ticket *ticket, const void *target)
{
    return memcmp((const void *)ticket, target, sizeof(MusterTarget)) == 0;
}

/* The line that starts at this index of the list. */
static Line cut_line(Line all, size_t first)
{
    Line line = {all.tickets + first, 1};

    /* Each who waits asks for the line on every tick, so a long one is crossed in long strides. */
    for (size_t stride = 1; stride > 0;) {
        size_t last = line.count + stride - 1;
        bool fits = first + last < all.count && is_for(&line.tickets[last], &line.tickets->target);

        line.count += fits ? stride : 0;
        stride = fits ? 2 * stride : stride / 2;
    }
    return line;
}

static Line find_listed(const World *world, MusterTarget target)
{
    Line all = reservations_list(world);
    size_t first = all.count > 0 ? sorted_search(get_store(world), &target, sizeof target) : 0;

    return first < all.count && is_for(&all.tickets[first], &target) ? cut_line(all, first)
                                                                     : (Line){0};
}

Line target_get_line(const World *world, MusterTarget target, Ticket *spare)
{
    const Holder *holder = find_holder(world, target, false);

    if (target.kind != MUSTER_TARGET_ENTITY || (holder && holder->owner == HOLDER_IS_LISTED))
        return find_listed(world, target);
    if (!holder || !world_find(world, holder->agent).table)
        return (Line){0};

    *spare = (Ticket){target, holder->agent, holder->owner};
    return (Line){spare, 1};
}

uint32_t target_get_capacity(const World *world, MusterTarget target)
{
    Found found = world_find_any(world, muster_target_get_entity(target));
    const Place *shape =
        target.kind == MUSTER_TARGET_PLACE ? place_get_shape(world, target.place, 0) : NULL;

    if (!found.table || !found.table->archetype->capacity)
        return shape ? shape->capacity : 1;

    /* The formula reads only stats, so it needs nothing of a worker's. */
    const MusterContext looking = {(World *)world, .is_read_only = true};
    float capacity = world_evaluate(&looking, found, found.table->archetype->capacity);

    return capacity > 1 ? (uint32_t)muster_min(capacity, UINT16_MAX) : 1;
}

static uint32_t count_ahead(const World *world, Line line, MusterEntity asker)
{
    uint32_t count = line.count > 0 ? line_find_standing(world, line, asker).rivals : 0;
    uint32_t capacity = count > 0 ? target_get_capacity(world, line.tickets[0].target) : 1;

    return count >= capacity ? count - capacity + 1 : 0;
}

uint32_t target_count_ahead(const World *world, MusterTarget target, MusterEntity asker)
{
    Ticket spare;

    return count_ahead(world, target_get_line(world, target, &spare), asker);
}

static Ticket *find_in_state(Line line, MusterEntity agent, TicketState state)
{
    for (size_t i = 0; i < line.count; i++) {
        if (line.tickets[i].state == state && muster_entity_equal(line.tickets[i].agent, agent))
            return &line.tickets[i];
    }
    return NULL;
}

TicketState ticket_get_state(const World *world, Ticket ticket)
{
    Ticket spare;
    const Ticket *found =
        line_find_ticket(world, target_get_line(world, ticket.target, &spare), ticket);

    return found ? MIN(found->state, TICKET_NONE) : TICKET_NONE;
}

uint32_t ticket_count_waiting_before(const World *world, Ticket ticket)
{
    Ticket spare;

    return line_find_standing(world, target_get_line(world, ticket.target, &spare), ticket.agent)
        .waiting;
}

static void list_ticket(World *world, Ticket ticket)
{
    Store *store = get_store(world);
    size_t index = sorted_search(store, &ticket.target, sizeof ticket.target);
    Line line = find_listed(world, ticket.target);

    for (size_t i = 0; i < line.count; i++)
        index += line.tickets[i].number <= ticket.number;
    store_append(store);

    Ticket *place = &store_items(Ticket, store)[index];

    memmove(place + 1, place, (store->count - 1 - index) * sizeof *place);
    *place = ticket;
}

/* Moves an entity's line from its row to the list, if it is not there. */
static void list_line(World *world, MusterTarget target)
{
    Holder *holder = find_holder(world, target, true);
    Ticket spare;

    if (target_get_line(world, target, &spare).tickets == &spare)
        list_ticket(world, spare);
    if (holder)
        *holder = (Holder){.owner = HOLDER_IS_LISTED};
}

static void add_ticket(World *world, Line line, Ticket ticket)
{
    Holder *holder = find_holder(world, ticket.target, true);

    if (holder && line.count == 0 && ticket.state == TICKET_HOLDS && ticket.number == 0) {
        *holder = (Holder){ticket.agent, ticket.owner};
    } else if (ticket.target.kind != MUSTER_TARGET_NONE) {
        list_line(world, ticket.target);
        list_ticket(world, ticket);
    }
}

static TicketState choose_holding(Line line, MusterEntity agent)
{
    return find_in_state(line, agent, TICKET_HOLDS) ? TICKET_SHARES : TICKET_HOLDS;
}

TicketState ticket_take(World *world, Ticket ticket, bool queues)
{
    Ticket spare;
    Line line = target_get_line(world, ticket.target, &spare);
    Ticket *own = line_find_ticket(world, line, ticket);
    bool has_room = count_ahead(world, line, ticket.agent) == 0;

    if (own && ticket_state_holds(own->state))
        return own->state;
    if (!has_room && !queues)
        return TICKET_NONE;

    ticket.state = has_room ? choose_holding(line, ticket.agent) : TICKET_WAITS;
    ticket.number = line.count > 0 ? line.tickets[line.count - 1].number + 1 : 0;
    if (own)
        own->state = ticket.state;
    else
        add_ticket(world, line, ticket);
    return ticket.state;
}

/* The agent keeps its place for as long as any of its tickets has it. */
static void let_go(Line line, Ticket *ticket, TicketState state)
{
    Ticket *heir =
        ticket->state == TICKET_HOLDS ? find_in_state(line, ticket->agent, TICKET_SHARES) : NULL;

    if (heir)
        heir->state = TICKET_HOLDS;
    ticket->state = state;
}

static void apply_stepping_aside(MusterContext *context, const void *payload)
{
    const Ticket *ticket = payload;

    if (ticket_get_state(context->world, *ticket) == TICKET_NONE)
        return;

    list_line(context->world, ticket->target);

    Line line = find_listed(context->world, ticket->target);
    Ticket *own = line_find_ticket(context->world, line, *ticket);

    if (own)
        let_go(line, own, TICKET_AWAY);
}

void ticket_step_aside(MusterContext *context, Ticket ticket)
{
    change_submit(context, apply_stepping_aside, &ticket, sizeof ticket);
}

static void empty_row(const World *world, MusterTarget target)
{
    Holder *holder = find_holder(world, target, false);

    if (holder)
        *holder = (Holder){0};
}

static void apply_return(MusterContext *context, const void *payload)
{
    const Ticket *ticket = payload;
    World *world = context->world;
    Ticket spare;
    Line line = target_get_line(world, ticket->target, &spare);
    Ticket *own = line_find_ticket(world, line, *ticket);

    if (!own)
        return;

    let_go(line, own, TICKET_NONE);
    if (own != &spare)
        sorted_remove(get_store(world), own);
    if (line.count == 1)
        empty_row(world, ticket->target);
}

void ticket_return(MusterContext *context, Ticket ticket)
{
    change_submit(context, apply_return, &ticket, sizeof ticket);
}

void ticket_carry(World *world, Ticket ticket, const World *before, uint32_t old_owner)
{
    Ticket old_spare;
    Ticket spare;
    Line line = target_get_line(world, ticket.target, &spare);
    const Ticket *old = line_find_ticket(before, target_get_line(before, ticket.target, &old_spare),
                                         (Ticket){ticket.target, ticket.agent, old_owner});

    if (!old || !get_store(world) || line_find_ticket(world, line, ticket))
        return;

    ticket.number = old->number;
    ticket.state = ticket_state_holds(old->state) ? choose_holding(line, ticket.agent) : old->state;
    add_ticket(world, line, ticket);
}

static void turn_away(World *world, Ticket *ticket, TicketNews tell)
{
    bool has_waited = !ticket_state_holds(ticket->state);

    ticket->state = TICKET_NONE;
    if (has_waited)
        tell(world, ticket, false);
}

/* Returns whether somebody still waits. */
static bool serve_line(World *world, Line line, TicketNews tell)
{
    bool is_gone = !target_exists(world, line.tickets[0].target);
    uint32_t holders = 0;
    bool is_awaited = false;

    /* The dead return nothing themselves. */
    for (size_t i = 0; i < line.count; i++) {
        Ticket *ticket = &line.tickets[i];

        if (!world_find(world, ticket->agent).table)
            ticket->state = TICKET_NONE;
        else if (is_gone)
            turn_away(world, ticket, tell);
        holders += ticket->state == TICKET_HOLDS;
        is_awaited |= ticket->state == TICKET_WAITS;
    }
    if (!is_awaited)
        return false;

    uint32_t capacity = target_get_capacity(world, line.tickets[0].target);

    for (size_t i = 0; i < line.count; i++) {
        Ticket *ticket = &line.tickets[i];

        if (ticket->state != TICKET_WAITS || !ticket_takes_up_room(world, ticket))
            continue;
        if (holders >= capacity)
            return true;

        ticket->state = choose_holding(line, ticket->agent);
        holders += ticket->state == TICKET_HOLDS;
        tell(world, ticket, true);
    }
    return false;
}

static void drop_ended(World *world)
{
    Line all = reservations_list(world);
    size_t kept = 0;

    for (size_t first = 0; first < all.count;) {
        MusterTarget target = all.tickets[first].target;
        Line line = cut_line(all, first);
        size_t kept_before = kept;

        for (size_t i = 0; i < line.count; i++) {
            if (line.tickets[i].state < TICKET_NONE)
                all.tickets[kept++] = line.tickets[i];
        }
        if (kept == kept_before)
            empty_row(world, target);
        first += line.count;
    }
    store_set_count(get_store(world), kept);
}

void reservations_serve(World *world, TicketNews tell)
{
    Line all = reservations_list(world);

    if (all.count == 0)
        return;

    deadlock_prepare(world);
    for (size_t first = 0; first < all.count;) {
        MusterTarget target = all.tickets[first].target;
        Line line = cut_line(all, first);
        bool is_turn = world_is_turn(world, muster_target_get_entity(target), DEADLOCK_PERIOD);
        const Ticket *closer =
            serve_line(world, line, tell) && is_turn ? deadlock_find(world, target) : NULL;

        if (closer)
            turn_away(world, &all.tickets[closer - all.tickets], tell);
        first += line.count;
    }
    drop_ended(world);
}
