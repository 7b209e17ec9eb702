#include "roles.h"

/* The property that says outright whether a thing has a role. It wins over any other. */
static const struct {
    uint32_t role;
    const char *name;
} flags[] = {
    {MUSTER_ROLE_SOLID, "solid"},
    {MUSTER_ROLE_OPAQUE, "opaque"},
    {MUSTER_ROLE_WALKABLE_AREA, "walkable_area"},
    {MUSTER_ROLE_SORTED, "sorted"},
    {MUSTER_ROLE_ABOVE, "above"},
};

uint32_t roles_of_settings(const MusterValue *thing)
{
    uint32_t roles = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].role & DEPTH_ROLES ? has_text(thing, "depth", flags[i].name)
                                        : flag_of(thing, flags[i].name, false))
            roles |= flags[i].role;
    }
    return roles;
}

static Claim sum_claims(MusterJob *job, const MusterValue *bag)
{
    Claim sum = {0};
    const char *key;

    for (size_t i = 0; (key = api->get_key(bag, i)) != NULL; i++) {
        Claim claim = claim_of_property(job, key, api->get_item(bag, i));

        sum.given |= claim.given;
        sum.denied |= claim.denied;
    }

    /* Where one property gives a role and another denies it, the role is given. */
    sum.denied &= ~sum.given;
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (!flag_of(bag, flags[i].name, true))
            sum.denied |= flags[i].role;
    }
    return sum;
}

static uint32_t guess(MusterJob *job, const MusterValue *bag, uint32_t suggested)
{
    Claim sum = sum_claims(job, bag);

    return (suggested | sum.given) & ~sum.denied;
}

uint32_t roles_guess(MusterJob *job, const MusterValue *thing, uint32_t suggested)
{
    return guess(job, member(thing, "properties"), suggested);
}

uint32_t roles_denied(MusterJob *job, const MusterValue *thing)
{
    return sum_claims(job, member(thing, "properties")).denied;
}

const char *roles_get_class(const MusterValue *thing)
{
    return class_of(member(thing, "extras"));
}

uint32_t roles_suggest(const MusterValue *thing)
{
    return roles_of_label(text_of(thing, "name", "")) | roles_of_label(roles_get_class(thing));
}

uint32_t roles_possible_for_shape(const MusterValue *shape)
{
    if (has_text(shape, "kind", "point") || has_text(shape, "kind", "text"))
        return 0;
    return BLOCKING_ROLES | (has_text(shape, "kind", "tile") ? DEPTH_ROLES : 0);
}

static const MusterValue *with_properties(MusterJob *job, const MusterValue *thing,
                                          const MusterValue *bag)
{
    if (bag == member(thing, "properties"))
        return thing;
    return api->with(job, thing, "properties", api->get_count(bag) > 0 ? bag : NULL);
}

const MusterValue *roles_store(MusterJob *job, const MusterValue *thing, uint32_t roles,
                               uint32_t suggested)
{
    const MusterValue *bag = member(thing, "properties");

    if (roles & MUSTER_ROLE_ABOVE)
        roles &= ~MUSTER_ROLE_SORTED;

    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        bool holds = roles & flags[i].role;

        if (holds && flags[i].role & DEPTH_ROLES)
            thing = api->with(job, thing, "depth", api->new_string(job, flags[i].name));
        else if (holds)
            thing = api->with(job, thing, flags[i].name, api->new_bool(job, true));
        if (flag_of(bag, flags[i].name, !holds) != holds)
            continue;

        const MusterValue *rest = api->with(job, bag, flags[i].name, NULL);

        if ((guess(job, rest, suggested) ^ roles) & flags[i].role)
            bag = rest;
    }
    return with_properties(job, thing, bag);
}

const MusterValue *roles_spell_out(MusterJob *job, const MusterValue *thing, uint32_t suggested,
                                   uint32_t possible)
{
    const MusterValue *bag = member(thing, "properties");
    uint32_t roles = roles_of_settings(thing);
    uint32_t wrong = (guess(job, bag, suggested) ^ roles) & possible;

    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (wrong & flags[i].role)
            bag = api->with(job, bag, flags[i].name, api->new_bool(job, roles & flags[i].role));
    }
    return with_properties(job, thing, bag);
}
