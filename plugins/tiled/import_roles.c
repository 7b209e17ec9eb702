/* Gives imported layers, shapes and tiles their roles, as guessed or as the user has said. */
#include "import.h"
#include "roles.h"

static uint32_t settle_label(Import *import, MusterPartKind kind, const char *label,
                             uint32_t allowed)
{
    return importing->settle_roles(import->job, kind, label, roles_of_label(label) & allowed);
}

const MusterValue *import_roles(Import *import, const MusterValue *thing, MusterPartKind kind,
                                uint32_t possible)
{
    MusterJob *job = import->job;
    const MusterValue *bag = member(thing, "properties");
    uint32_t allowed = possible & ~roles_denied(job, thing);
    const char *key;

    if (possible == 0)
        return thing;

    uint32_t roles = settle_label(import, kind, roles_get_class(thing), allowed) |
                     settle_label(import, kind, text_of(thing, "name", ""), allowed);

    for (size_t i = 0; (key = api->get_key(bag, i)) != NULL; i++) {
        Claim claim = claim_of_property(job, key, api->get_item(bag, i));

        /* Objects carry all manner of data, of which only the switches are worth offering. */
        if (kind == MUSTER_PART_TILES || claim.given != 0 || flag_of(bag, key, false))
            roles |= importing->settle_roles(job, kind, claim.name, claim.given & allowed);
    }
    return roles_store(job, thing, roles & possible, roles_suggest(thing));
}

/* Whether it has tiles, and all are from tilesets that hold markers. */
static bool has_only_markers(const Import *import, const MusterValue *tiles)
{
    bool is_marker[MUSTER_MAX_TILESETS] = {0};
    MusterCell row[MUSTER_MAX_MAP_SIDE];
    bool has_tile = false;

    for (uint32_t slot = 0; slot < import->tileset_count; slot++)
        is_marker[slot] = name_means_markers(text_of(import->tilesets[slot].original, "name", ""));

    for (uint32_t y = 0; y < api->get_height(tiles); y++) {
        api->read_row(tiles, y, row);
        for (uint32_t x = 0; x < import->width; x++) {
            if (row[x] != MUSTER_CELL_EMPTY && !is_marker[muster_cell_get_slot(row[x])])
                return false;
            has_tile |= row[x] != MUSTER_CELL_EMPTY;
        }
    }
    return has_tile;
}

static const MusterValue *settle_layer(const MusterValue *layer, uint32_t suggested, void *data)
{
    Import *import = data;
    MusterJob *job = import->job;
    const char *name = text_of(layer, "name", "");
    const char *in_tiled =
        has_text(layer, "kind", "objects") ? g_hash_table_lookup(import->layer_names, name) : name;
    uint32_t roles = importing->settle_roles(job, MUSTER_PART_LAYER, in_tiled,
                                             roles_guess(job, layer, suggested));

    if (roles & (MUSTER_ROLE_SOLID | MUSTER_ROLE_WALKABLE_AREA) &&
        flag_of(layer, "visible", true) && has_only_markers(import, member(layer, "tiles"))) {
        api->warn(job, NULL, MUSTER_TEXT("Layer “%s” holds only markers, so it is hidden."), name);
        layer = api->with(job, layer, "visible", api->new_bool(job, false));
    }
    return roles_store(job, layer, roles, suggested);
}

const MusterValue *import_layer_roles(Import *import, const MusterValue *map)
{
    return roles_visit_layers(import->job, map, settle_layer, import);
}
