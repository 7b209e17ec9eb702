#include "content/compiler.h"
#include "content/tile_book.h"

#include <glib/gi18n-lib.h>
#include <muster/planner.h>

MusterContent *content_new(const MusterSource *source, const MusterRegistry *registry)
{
    MusterContent *content = g_atomic_rc_box_new0(MusterContent);

    content->arena = arena_new();
    content->source = muster_source_ref(source);
    content->registry = muster_registry_ref(registry);
    content->domains = g_ptr_array_new_with_free_func((GDestroyNotify)muster_plan_domain_free);
    return content;
}

MusterContent *muster_content_ref(const MusterContent *content)
{
    return g_atomic_rc_box_acquire((MusterContent *)content);
}

static void clear_content(void *data)
{
    MusterContent *content = data;

    g_ptr_array_unref(content->domains);
    muster_registry_unref(content->registry);
    muster_source_unref(content->source);
    arena_free(content->arena);
}

void muster_content_unref(MusterContent *content)
{
    g_atomic_rc_box_release_full(content, clear_content);
}

const MusterSource *muster_content_get_source(const MusterContent *content)
{
    return content->source;
}

const MusterRegistry *muster_content_get_registry(const MusterContent *content)
{
    return content->registry;
}

const char *muster_content_get_default_map(const MusterContent *content)
{
    uint32_t chosen = content->project.default_map;

    return muster_content_get_name(content, MUSTER_REFERS_MAP, chosen == MUSTER_NONE ? 0 : chosen);
}

static bool goes_by_name_number(MusterReferenceKind kind)
{
    return kind == MUSTER_REFERS_PLACE || kind == MUSTER_REFERS_MESSAGE ||
           kind == MUSTER_REFERS_LAYER || kind == MUSTER_REFERS_TERRAIN;
}

const char *muster_content_get_name(const MusterContent *content, MusterReferenceKind kind,
                                    uint32_t number)
{
    if (kind >= REFERENCE_KIND_COUNT)
        return NULL;

    const Names *names =
        &content->names[kind == MUSTER_REFERS_RESOURCE ? MUSTER_REFERS_STAT : kind];

    if (kind == MUSTER_REFERS_TILE)
        return number - 1 < names->count ? names->names[number - 1] : NULL;
    if (!goes_by_name_number(kind))
        return number < names->count ? names->names[number] : NULL;

    for (uint32_t i = 0; i < names->count; i++) {
        if (name_number(names->names[i]) == number)
            return names->names[i];
    }
    return NULL;
}

uint32_t muster_content_find_name(const MusterContent *content, MusterReferenceKind kind,
                                  const char *name)
{
    if (kind >= REFERENCE_KIND_COUNT || !name)
        return MUSTER_NONE;
    if (goes_by_name_number(kind))
        return name_number(name);
    if (kind == MUSTER_REFERS_TILE)
        return content_find_tile(content, name);

    uint32_t index = names_find(&content->names[kind], name);

    if (kind == MUSTER_REFERS_RESOURCE && index != MUSTER_NONE)
        return names_find(&content->names[MUSTER_REFERS_STAT], name);
    return index;
}

Names content_list_names(const MusterContent *content, MusterNameKind kind, Arena *arena)
{
    MusterReferenceKind refers =
        kind.refers == MUSTER_REFERS_ENTITY ? MUSTER_REFERS_PLACE : kind.refers;

    if (!reference_is_loose(refers))
        return content->names[refers < REFERENCE_KIND_COUNT ? refers : 0];

    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (uint32_t i = 0; i < content->loose_names.count; i++) {
        const LooseName *loose = &list_items(LooseName, content->loose_names)[i];

        if (loose->kind.refers == refers &&
            (refers != MUSTER_REFERS_CUSTOM || g_strcmp0(loose->kind.family, kind.family) == 0))
            g_ptr_array_add(names, (char *)loose->name);
    }
    return names_new(arena, names);
}

const Map *content_find_map(const MusterContent *content, const char *id, GError **error)
{
    const Names *maps = &content->names[MUSTER_REFERS_MAP];
    uint32_t number = names_find(maps, id);

    if (number != MUSTER_NONE)
        return &content->maps[number];

    if (id) {
        g_autofree char *hint = muster_did_you_mean(id, maps->names, maps->count);
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND, _("There is no map “%s”.%s"), id,
                    hint);
    } else {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND, _("The project has no map."));
    }
    return NULL;
}

bool content_enables(const MusterContent *content, const char *plugin)
{
    const MusterValue *plugins =
        muster_value_get(muster_source_get_tree(content->source), "project.plugins");

    for (size_t i = 0; i < muster_value_get_count(plugins); i++) {
        if (g_str_equal(muster_value_get_string(muster_value_get_item(plugins, i), ""), plugin))
            return true;
    }
    return false;
}

uint32_t content_ticks(const MusterContent *content, float seconds)
{
    /* This many ticks are over a year at 30 a second, and can still be added to a tick's number. */
    const float most = 1e9f;

    if (!(seconds > 0))
        return 0;
    return (uint32_t)muster_clamp(seconds * (float)content->project.tick_rate + 0.5f, 1, most);
}

uint32_t content_first_team(const MusterContent *content)
{
    return content_seat_team(content, 0);
}

uint32_t content_seat_team(const MusterContent *content, uint32_t seat)
{
    const Project *project = &content->project;

    if (seat < project->seats.count)
        return list_items(Seat, project->seats)[seat].team;
    return seat == 0 && project->teams.count > 0 ? 0 : MUSTER_NONE;
}

const Block *blocks_find(MusterList blocks, const char *plugin)
{
    for (uint32_t i = 0; i < blocks.count; i++) {
        if (g_str_equal(list_items(Block, blocks)[i].plugin, plugin))
            return &list_items(Block, blocks)[i];
    }
    return NULL;
}

bool archetype_passes(const Archetype *archetype, const MusterFilter *filter)
{
    for (uint32_t i = 0; i < filter->tags.count; i++) {
        uint32_t tag = list_items(uint32_t, filter->tags)[i];

        if (tag != MUSTER_NONE && archetype->has_tag[tag])
            return true;
    }
    return filter->tags.count == 0;
}

const MusterFormula *content_compile_formula(const MusterContent *content, uint32_t archetype,
                                             const char *text, Arena *arena, GError **error)
{
    FormulaScope scope = scope_names_of(content, &content->archetypes[archetype]);
    FormulaRequest request = {text, FORMULA_CONDITION, &scope, name_number(text), arena};

    return formula_compile(&request, error);
}
