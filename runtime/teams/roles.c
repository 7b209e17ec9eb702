#include "teams/roles.h"
#include "base/hash.h"
#include "world/changes.h"
#include "world/sorted.h"
#include "world/team_vars.h"

#include <muster/match.h>

/* One role of one team. */
typedef struct Post {
    Store *holders; /* of Holding, sorted by entity */
    Store *claims;  /* of Holding; empty between two ticks */
    uint32_t *limit;
} Post;

typedef struct Roles {
    Post *posts;       /* by side * role count + role */
    Column **refusals; /* of Refusal, by archetype. They are lazy. */
    Lookup claimants;  /* by post and entity: 1 + the index of its claim, or 0 */
} Roles;

typedef struct Claim {
    uint32_t role;
    Holding holding;
} Claim;

static uint32_t roles_slot;
ATTACHMENT_SLOT(roles_slot)

static Roles *roles_of(const World *world)
{
    return world->attached[roles_slot];
}

static Post add_post(World *world, const char *team, const char *role)
{
    const char *name = arena_printf(world->arena, "team.%s.role.%s", team, role);

    return (Post){
        world_add_list(
            world, &(ColumnSpec){arena_printf(world->arena, "%s.holders", name), sizeof(Holding)}),
        world_add_list(world, &(ColumnSpec){arena_printf(world->arena, "%s.claims", name),
                                            sizeof(Holding), .is_scratch = true}),
        world_add_value(
            world, &(ColumnSpec){arena_printf(world->arena, "%s.limit", name), sizeof(uint32_t)}),
    };
}

void roles_attach(World *world)
{
    const Project *project = &world->content->project;
    uint32_t post_count = (project->teams.count + 1) * project->roles.count;

    if (post_count == 0)
        return;

    Roles *roles = arena_array(world->arena, Roles, 1);

    roles->posts = arena_array(world->arena, Post, post_count);
    for (uint32_t i = 0; i < post_count; i++) {
        uint32_t team = team_of_side((Side)(i / project->roles.count));

        roles->posts[i] = add_post(world, team == MUSTER_NONE ? "" : project->teams.names[team],
                                   project->roles.names[i % project->roles.count]);
    }

    roles->refusals = arena_array(world->arena, Column *, world->table_count);
    for (uint32_t i = 0; i < world->table_count; i++)
        roles->refusals[i] = table_add_column(
            &world->tables[i], &(ColumnSpec){"role.refusal", sizeof(Refusal), .is_lazy = true},
            arena_array(world->arena, void *, 1));
    world->attached[roles_slot] = roles;
    world_add_cleanup(world, (GDestroyNotify)lookup_clear, &roles->claimants);
}

static const Post *find_post(const World *world, uint32_t team, uint32_t role)
{
    const Project *project = &world->content->project;

    if (role >= project->roles.count || (team != MUSTER_NONE && team >= project->teams.count))
        return NULL;
    return &roles_of(world)->posts[side_of_team(team) * project->roles.count + role];
}

static const Post *find_own_post(const World *world, MusterEntity entity, uint32_t role)
{
    Found found = world_find(world, entity);

    return found.table ? find_post(world, team_of_side(found.table->sides[found.row]), role) : NULL;
}

static Found find_member(const World *world, MusterEntity entity, uint32_t team)
{
    Found found = world_find(world, entity);

    return found.table && found.table->sides[found.row] == side_of_team(team) ? found : (Found){0};
}

static Holding *find_holding(const Post *post, MusterEntity entity)
{
    return post ? sorted_find(post->holders, &entity, sizeof entity) : NULL;
}

const Holding *roles_find_holding(const World *world, MusterEntity entity, uint32_t role)
{
    return find_holding(find_own_post(world, entity, role), entity);
}

static Refusal *find_refusal(const World *world, Found entity)
{
    Column *column = roles_of(world)->refusals[entity.table->number];

    return column->data ? &((Refusal *)(void *)column->data)[entity.row] : NULL;
}

const Refusal *roles_find_refusal(const World *world, Found entity, uint32_t role)
{
    const Refusal *refusal = find_refusal(world, entity);

    return refusal && refusal->role == name_number(world->content->project.roles.names[role])
               ? refusal
               : NULL;
}

uint32_t roles_get_limit(const World *world, uint32_t team, uint32_t role)
{
    const Post *post = find_post(world, team, role);

    return post ? *post->limit : 0;
}

uint32_t roles_visit_holders(const World *world, uint32_t team, uint32_t role, MusterVec2 from,
                             MusterEntityVisitor visit, void *data)
{
    const Post *post = find_post(world, team, role);
    uint32_t count = 0;

    for (size_t i = 0; post && i < post->holders->count; i++) {
        MusterEntity entity = store_items(Holding, post->holders)[i].entity;
        Found found = find_member(world, entity, team);

        count += found.table != NULL;
        if (found.table && visit &&
            !visit(entity, muster_distance(from, found.table->positions[found.row]), data))
            visit = NULL;
    }
    return count;
}

/* The entity's one claim that waits to be settled. It names nobody until it is filled in. */
static Holding *ensure_claim(const World *world, const Post *post, MusterEntity entity)
{
    Roles *roles = roles_of(world);
    uint32_t *number =
        lookup_at(&roles->claimants, hash_add((uint64_t)(post - roles->posts) << 32, entity.slot));

    if (*number == 0) {
        store_append(post->claims);
        *number = (uint32_t)post->claims->count;
    }
    return &store_items(Holding, post->claims)[*number - 1];
}

static void apply_claim(MusterContext *context, const void *payload)
{
    const Claim *claim = payload;
    const Post *post = find_own_post(context->world, claim->holding.entity, claim->role);
    Holding *held = find_holding(post, claim->holding.entity);

    if (held) {
        held->suitability = claim->holding.suitability;
        held->tenure = claim->holding.tenure;
    } else if (post) {
        *ensure_claim(context->world, post, claim->holding.entity) = claim->holding;
    }
}

void roles_claim(MusterContext *context, MusterEntity entity, uint32_t role, float suitability,
                 MusterTenure tenure)
{
    const World *world = context->world;
    Found found = world_find(world, entity);

    if (!found.table)
        return;

    Claim claim = {role,
                   {entity, world->clock->tick, isnan(suitability) ? -INFINITY : suitability,
                    tenure_begin(context, found, tenure)}};

    change_submit(context, apply_claim, &claim, sizeof claim);
}

static void apply_release(MusterContext *context, const void *payload)
{
    const Claim *claim = payload;
    const Post *post = find_own_post(context->world, claim->holding.entity, claim->role);
    const Holding *held = find_holding(post, claim->holding.entity);

    if (held)
        sorted_remove(post->holders, held);
    else if (post && post->claims->count > 0)
        *ensure_claim(context->world, post, claim->holding.entity) = (Holding){0};
}

void roles_release(MusterContext *context, MusterEntity entity, uint32_t role)
{
    change_submit(context, apply_release, &(Claim){role, {entity}}, sizeof(Claim));
}

/* Among equals, whoever has held it longer, and then the entity that has the lower slot. */
static bool outdoes(const Holding *a, const Holding *b)
{
    if (a->suitability != b->suitability)
        return a->suitability > b->suitability;
    return a->since != b->since ? a->since < b->since : a->entity.slot < b->entity.slot;
}

static void sink(Holding *heap, size_t count, size_t place)
{
    Holding sinking = heap[place];

    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && outdoes(&heap[child + 1], &heap[child]);
        if (!outdoes(&heap[child], &sinking))
            break;
        heap[place] = heap[child];
    }
    heap[place] = sinking;
}

static void drop_leavers(World *world, Store *list, uint32_t team)
{
    Holding *holdings = store_items(Holding, list);
    size_t kept = 0;

    for (size_t i = 0; i < list->count; i++) {
        Found found = find_member(world, holdings[i].entity, team);

        if (found.table && tenure_lasts(world, found, &holdings[i].tenure))
            holdings[kept++] = holdings[i];
    }
    store_set_count(list, kept);
}

/* Gives the free places to the best of the claims, and leaves the others. Returns the last to get
 * one, or all zero. */
static Holding grant(const Post *post)
{
    Holding *claims = store_items(Holding, post->claims);
    size_t count = post->claims->count;
    Holding last = {0};

    for (size_t i = post->holders->count < *post->limit ? count / 2 : 0; i-- > 0;)
        sink(claims, count, i);

    while (count > 0 && post->holders->count < *post->limit) {
        last = claims[0];
        *(Holding *)sorted_ensure(post->holders, &last.entity, sizeof last.entity) = last;
        claims[0] = claims[--count];
        sink(claims, count, 0);
    }
    store_set_count(post->claims, count);
    return last;
}

static void refuse_the_rest(World *world, const Post *post, Refusal refusal)
{
    for (size_t i = 0; i < post->claims->count; i++) {
        const Holding *claim = &store_items(Holding, post->claims)[i];
        Found found = world_find(world, claim->entity);

        g_assert(found.table);
        column_wake(roles_of(world)->refusals[found.table->number], found.table->capacity);
        refusal.suitability = claim->suitability;
        *find_refusal(world, found) = refusal;
    }
    store_set_count(post->claims, 0);
}

static void settle_post(World *world, uint32_t team, uint32_t role)
{
    MusterList roles = world->content->project.roles;
    const Post *post = find_post(world, team, role);
    float limit = team_evaluate(world, team, list_items(Role, roles)[role].limit);

    *post->limit = limit >= 1 ? (uint32_t)muster_min(limit, MUSTER_MAX_ENTITIES) : 0;
    drop_leavers(world, post->holders, team);
    drop_leavers(world, post->claims, team);

    /* With too many holders, they compete for the places afresh, and nobody else is heard. */
    Refusal refusal = {*post->limit > 0 ? REFUSAL_ALL_HELD : REFUSAL_NO_PLACES,
                       name_number(roles.names[role]), world->clock->tick, *post->limit};

    if (post->holders->count > 0)
        refusal.rival = store_items(Holding, post->holders)[0].entity;
    if (post->holders->count > *post->limit) {
        refuse_the_rest(world, post, refusal);
        for (size_t i = 0; i < post->holders->count; i++)
            *(Holding *)store_append(post->claims) = store_items(Holding, post->holders)[i];
        store_set_count(post->holders, 0);
        refusal.cause = REFUSAL_LIMIT_FELL;
    }

    Holding last = grant(post);

    if (!muster_entity_is_none(last.entity)) {
        refusal.cause = refusal.cause == REFUSAL_LIMIT_FELL ? refusal.cause : REFUSAL_OUTDONE;
        refusal.rival = last.entity;
        refusal.rival_suitability = last.suitability;
    }
    refuse_the_rest(world, post, refusal);
}

void roles_settle(World *world)
{
    const Project *project = &world->content->project;

    for (uint32_t role = 0; role < project->roles.count; role++) {
        for (uint32_t side = 0; side <= project->teams.count; side++)
            settle_post(world, team_of_side((Side)side), role);
    }
    if (roles_of(world))
        lookup_empty(&roles_of(world)->claimants);
}
