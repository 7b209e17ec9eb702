/* Exports shapes and entities as objects. */
#include "export.h"
#include "roles.h"

typedef struct Thing {
    const char *key;
    const MusterValue *value;
    const MusterValue *outline; /* the shape, or the one that an entity had in Tiled, or NULL */
    bool is_entity;
    const ExportedTileset *tileset; /* of a tile shape */
    uint32_t id;
} Thing;

static ExportedTileset *find_tileset(Export *export, const char *id)
{
    for (guint i = 0; i < export->tilesets->len; i++) {
        ExportedTileset *tileset = export->tilesets->pdata[i];

        if (g_str_equal(tileset->id, id))
            return tileset;
    }
    return export_add_tileset(export, id);
}

/* An imported object has its Tiled id after the dash in its key. Zero if it has none. */
static uint32_t get_former_id(const char *key)
{
    const char *dash = strchr(key, '-');
    guint64 id = 0;

    if (dash != NULL)
        g_ascii_string_to_unsigned(dash + 1, 10, 0, G_MAXINT32 / 2, &id, NULL);
    return (uint32_t)id;
}

static void gather(Export *export, const MusterValue *things, bool is_entity, GHashTable *ids)
{
    for (size_t i = 0; api->get_key(things, i) != NULL; i++) {
        Thing *thing = api->alloc(export->job, sizeof *thing);
        uint32_t id = get_former_id(api->get_key(things, i));

        thing->key = api->get_key(things, i);
        thing->value = api->get_item(things, i);
        thing->is_entity = is_entity;
        thing->outline = is_entity ? api->find(thing->value, "extras.shape") : thing->value;
        if (id != 0 && g_hash_table_add(ids, GUINT_TO_POINTER(id))) {
            thing->id = id;
            export->next_object_id = MAX(export->next_object_id, id + 1);
        }

        if (has_text(thing->outline, "kind", "tile") && !has_text(thing->outline, "tileset", "")) {
            ExportedTileset *tileset = find_tileset(export, text_of(thing->outline, "tileset", ""));

            export_reserve_tile(export, tileset, count_of(thing->outline, "tile"));
            thing->tileset = tileset;
        }

        const char *layer = text_of(thing->value, "layer", "");

        if (!g_hash_table_contains(export->objects, layer))
            g_hash_table_insert(export->objects, (void *)layer, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(export->objects, layer), thing);
    }
}

void export_gather_objects(Export *export)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);

    gather(export, member(export->map, "shapes"), false, ids);
    gather(export, member(export->map, "entities"), true, ids);
}

static Point in_pixels(const Export *export, const MusterValue *point)
{
    Point tiles = point_from(point, (Point){0, 0});

    return (Point){tiles.x * export->tile_size.x, tiles.y * export->tile_size.y};
}

static void put_place(MusterJob *job, MusterBuilder *map, Point pixels)
{
    put_number(job, map, "x", export_round(pixels.x));
    put_number(job, map, "y", export_round(pixels.y));
}

static const MusterValue *export_points(const Export *export, const MusterValue *points)
{
    MusterBuilder *list = api->begin_list(export->job);

    for (size_t i = 0; i < api->get_count(points); i++) {
        MusterBuilder *point = api->begin_map(export->job);

        put_place(export->job, point, in_pixels(export, api->get_item(points, i)));
        api->add(list, api->finish(export->job, point));
    }
    return api->finish(export->job, list);
}

static uint32_t get_flips(const MusterValue *shape)
{
    const char *letters = text_of(shape, "flips", "");

    return (strchr(letters, 'h') != NULL ? MUSTER_CELL_FLIP_H : 0) |
           (strchr(letters, 'v') != NULL ? MUSTER_CELL_FLIP_V : 0) |
           (strchr(letters, 'd') != NULL ? MUSTER_CELL_FLIP_D : 0);
}

static void put_outline(const Export *export, MusterBuilder *object, const Thing *thing)
{
    MusterJob *job = export->job;
    const MusterValue *shape = thing->outline;
    const char *kind = shape != NULL ? text_of(shape, "kind", "rectangle") : "point";

    if (g_str_has_prefix(kind, "poly")) {
        api->put(object, kind, export_points(export, member(shape, "points")));
    } else if (g_str_equal(kind, "text")) {
        api->put(object, kind,
                 api->with(job, api->find(thing->value, "extras.text"), "text",
                           api->new_string(job, text_of(shape, "text", ""))));
    } else if (thing->tileset != NULL) {
        put_unusual(job, object, "gid",
                    export_gid(thing->tileset, count_of(shape, "tile"), get_flips(shape)), 0);
    } else if (g_str_equal(kind, "ellipse") || g_str_equal(kind, "point")) {
        api->put(object, kind, api->new_bool(job, true));
    }
}

/* An entity's team and stats travel as properties, and its archetype as the object's class. */
static MusterBuilder *begin_entity(const Export *export, const MusterValue *entity)
{
    MusterJob *job = export->job;
    MusterBuilder *bag = api->begin_map(job);
    const MusterValue *extras = api->with(job, member(entity, "extras"), "shape", NULL);

    export_warn_of_losses(job, entity,
                          NAMES("archetype", "at", "team", "facing", "name", "stats", "layer"));
    put_all(bag, member(entity, "properties"));
    put_all(bag, member(entity, "stats"));
    put_text(job, bag, "team", text_of(entity, "team", ""));

    entity = api->with(job, entity, "extras",
                       api->with(job, extras, "type", member(entity, "archetype")));
    return export_begin(export, api->with(job, entity, "properties", api->finish(job, bag)));
}

static MusterBuilder *begin_shape(const Export *export, const MusterValue *shape)
{
    return export_begin(export, roles_spell_out(export->job, shape, roles_suggest(shape),
                                                roles_possible_for_shape(shape)));
}

static const MusterValue *export_object(Export *export, const Thing *thing, Point offset)
{
    MusterJob *job = export->job;
    MusterBuilder *object =
        thing->is_entity ? begin_entity(export, thing->value) : begin_shape(export, thing->value);
    double rotation = number_of(thing->value, thing->is_entity ? "facing" : "rotation", 0);
    Point size = in_pixels(export, member(thing->outline, "size"));
    Point at = in_pixels(export, member(thing->value, "at"));

    /* Muster places a shape by its corner and an entity by its centre. Tiled places both by the
     * corner, unless they are tiles. */
    double own_anchor = thing->is_entity ? 0.5 : 0;
    Point anchor = {0, 0};

    if (thing->tileset != NULL)
        anchor =
            anchor_of(text_of(member(thing->tileset->document, "extras"), "objectalignment", ""));
    at = point_advance(
        at, (Point){(anchor.x - own_anchor) * size.x, (anchor.y - own_anchor) * size.y}, rotation);

    put_number(job, object, "id", thing->id != 0 ? thing->id : export->next_object_id++);
    api->put(object, "name", api->new_string(job, text_of(thing->value, "name", "")));
    put_place(job, object, (Point){at.x - offset.x, at.y - offset.y});
    put_number(job, object, "width", export_round(size.x));
    put_number(job, object, "height", export_round(size.y));
    put_number(job, object, "rotation", rotation);
    api->put(object, "visible",
             api->new_bool(job, flag_of(member(thing->value, "extras"), "visible", true)));
    put_outline(export, object, thing);
    return api->finish(job, object);
}

static int compare_things(const void *a, const void *b)
{
    const Thing *first = *(const Thing *const *)a;
    const Thing *second = *(const Thing *const *)b;
    int order = strcmp(first->key, second->key);

    return order != 0 ? order : first->is_entity - second->is_entity;
}

const MusterValue *export_objects(Export *export, const char *name, Point offset)
{
    g_autoptr(GPtrArray) things = g_ptr_array_new();
    MusterBuilder *objects = api->begin_list(export->job);
    GHashTableIter next;
    void *layer;
    void *on_layer;

    g_hash_table_iter_init(&next, export->objects);
    while (g_hash_table_iter_next(&next, &layer, &on_layer)) {
        if (name == NULL || g_str_equal(name, layer)) {
            g_ptr_array_extend(things, on_layer, NULL, NULL);
            g_hash_table_iter_remove(&next);
        }
    }

    g_ptr_array_sort(things, compare_things);
    for (guint i = 0; i < things->len; i++)
        api->add(objects, export_object(export, things->pdata[i], offset));
    return api->finish(export->job, objects);
}
