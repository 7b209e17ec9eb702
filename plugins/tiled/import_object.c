/* Imports objects, as shapes or, if their class names an archetype, as entities. */
#include "import.h"
#include "roles.h"
#include "sheet.h"

#include <math.h>

#define OBJECT_KEYS                                                                                \
    NAMES("id", "name", "type", "class", "x", "y", "width", "height", "rotation", "gid",           \
          "template", "ellipse", "point", "polygon", "polyline", "text")

#define OUTLINE_KEYS NAMES("ellipse", "point", "capsule", "polygon", "polyline", "text")

typedef struct Template {
    const MusterValue *object;
    MusterCell tile;
} Template;

/* An object with its template applied. */
typedef struct Object {
    const MusterValue *members;
    const MusterValue *properties; /* a bag */
    MusterCell tile;
    const char *class_name; /* its own, without its tile's */
    Point corner;           /* the top left one, in pixels of the new map */
    Point size;             /* in pixels */
    double rotation;
} Object;

static const Template *load_template(Import *import, const char *name)
{
    MusterJob *job = import->job;
    const char *file = resolve_path(job, import->file, name);
    Template *template = g_hash_table_lookup(import->templates, file);

    if (template != NULL)
        return template;

    const MusterValue *original = read_tiled_file(job, file, name);
    const MusterValue *entry = member(original, "tileset");

    template = api->alloc(job, sizeof *template);
    template->object = member(original, "object");
    g_hash_table_insert(import->templates, (void *)file, template);
    if (original != NULL && template->object == NULL)
        api->fail(job, NULL, MUSTER_TEXT("%s is not a Tiled template."), name);

    /* A template counts its tile from a first id of its own. */
    uint32_t gid = count_of(template->object, "gid");
    const ImportedTileset *tileset =
        gid != 0 && entry != NULL ? import_tileset(import, entry, file) : NULL;

    if (tileset != NULL &&
        import_tile_id(import, tileset, (gid & GID_MASK) - MAX(count_of(entry, "firstgid"), 1),
                       &template->tile))
        template->tile |= gid &MUSTER_CELL_FLIPS;
    return template;
}

static bool has_outline(const MusterValue *object)
{
    for (const char *const *key = OUTLINE_KEYS; *key != NULL; key++) {
        if (member(object, *key) != NULL && flag_of(object, *key, true))
            return true;
    }
    return false;
}

/* The instance's members over the template's. As in Tiled, empty text overrides nothing. */
static const MusterValue *overlay(MusterJob *job, const MusterValue *template,
                                  const MusterValue *instance)
{
    MusterBuilder *merged = api->begin_map(job);
    const char *key;

    for (size_t i = 0; (key = api->get_key(template, i)) != NULL; i++) {
        if (!g_strv_contains(NAMES("id", "x", "y"), key) &&
            !(g_strv_contains(OUTLINE_KEYS, key) && has_outline(instance)))
            api->put(merged, key, api->get_item(template, i));
    }
    for (size_t i = 0; (key = api->get_key(instance, i)) != NULL; i++) {
        if (api->get_string(api->get_item(instance, i), "?")[0] != '\0')
            api->put(merged, key, api->get_item(instance, i));
    }
    return api->finish(job, merged);
}

static const ImportedTileset *get_tileset(const Import *import, MusterCell tile)
{
    return tile != MUSTER_CELL_EMPTY ? &import->tilesets[muster_cell_get_slot(tile)] : NULL;
}

/* What Tiled's tileset says about a tile, or NULL. */
static const MusterValue *find_tile(const Import *import, MusterCell cell)
{
    const ImportedTileset *tileset = get_tileset(import, cell);
    const MusterValue *tiles = tileset != NULL ? member(tileset->original, "tiles") : NULL;

    for (size_t i = 0; i < api->get_count(tiles); i++) {
        const MusterValue *tile = api->get_item(tiles, i);

        if (sheet_number_of_id(tileset->columns, count_of(tile, "id")) ==
            muster_cell_get_number(cell))
            return tile;
    }
    return NULL;
}

/* A tile object is placed by its tileset's anchor, and without a size has its tile's. */
static void place_tile(const Import *import, Object *object)
{
    const MusterValue *tileset = get_tileset(import, object->tile)->original;
    const MusterValue *tile = find_tile(import, object->tile);
    Point anchor = anchor_of(text_of(tileset, "objectalignment", ""));

    if (object->size.x == 0)
        object->size.x = number_of(tile, "imagewidth", number_of(tileset, "tilewidth", 0));
    if (object->size.y == 0)
        object->size.y = number_of(tile, "imageheight", number_of(tileset, "tileheight", 0));
    object->corner = point_advance(object->corner,
                                   (Point){-anchor.x * object->size.x, -anchor.y * object->size.y},
                                   object->rotation);
}

static Object resolve(Import *import, const MusterValue *instance, Point offset)
{
    MusterJob *job = import->job;
    const char *template_name = text_of(instance, "template", "");
    Object object = {.members = instance, .properties = properties_to_bag(job, instance)};

    if (template_name[0] != '\0') {
        const Template *template = load_template(import, template_name);
        MusterBuilder *properties = api->begin_map(job);

        put_all(properties, properties_to_bag(job, template->object));
        put_all(properties, object.properties);
        object.properties = api->finish(job, properties);
        object.members = overlay(job, template->object, instance);
        object.tile = template->tile;
    }
    if (count_of(instance, "gid") != 0)
        import_gid(import, count_of(instance, "gid"), &object.tile);

    object.class_name = class_of(object.members);
    object.rotation = number_of(object.members, "rotation", 0);
    object.size =
        (Point){number_of(object.members, "width", 0), number_of(object.members, "height", 0)};
    object.corner = (Point){
        number_of(instance, "x", 0) + offset.x - (double)import->left * import->tile_size.x,
        number_of(instance, "y", 0) + offset.y - (double)import->top * import->tile_size.y,
    };
    if (object.tile != MUSTER_CELL_EMPTY)
        place_tile(import, &object);
    return object;
}

static const MusterValue *in_tiles(const Import *import, Point pixels)
{
    return point_to_value(import->job,
                          (Point){pixels.x / import->tile_size.x, pixels.y / import->tile_size.y});
}

static const MusterValue *import_points(const Import *import, const MusterValue *originals)
{
    MusterBuilder *points = api->begin_list(import->job);

    for (size_t i = 0; i < api->get_count(originals); i++) {
        const MusterValue *point = api->get_item(originals, i);

        api->add(points,
                 in_tiles(import, (Point){number_of(point, "x", 0), number_of(point, "y", 0)}));
    }
    return api->finish(import->job, points);
}

static const char *get_kind(const Object *object)
{
    for (const char *const *kind = NAMES("polygon", "polyline", "text", "ellipse", "point");
         *kind != NULL && object->tile == MUSTER_CELL_EMPTY; kind++) {
        if (member(object->members, *kind) != NULL && flag_of(object->members, *kind, true))
            return *kind;
    }
    return object->tile != MUSTER_CELL_EMPTY ? "tile" : "rectangle";
}

/* The settings of a shape that say what it looks like, wherever it is. */
static const MusterValue *import_outline(const Import *import, const Object *object)
{
    MusterJob *job = import->job;
    const char *kind = get_kind(object);
    MusterBuilder *shape = api->begin_map(job);
    MusterCell tile = object->tile;

    put_text(job, shape, "kind", kind);
    api->put(shape, "size", in_tiles(import, object->size));
    if (g_str_has_prefix(kind, "poly"))
        api->put(shape, "points", import_points(import, member(object->members, kind)));
    put_text(job, shape, "text", text_of(member(object->members, "text"), "text", ""));

    if (tile != MUSTER_CELL_EMPTY) {
        put_text(job, shape, "tileset", get_tileset(import, tile)->id);
        put_number(job, shape, "tile", muster_cell_get_number(tile));
        put_text(job, shape, "flips",
                 api->print(job, "%s%s%s", tile & MUSTER_CELL_FLIP_H ? "h" : "",
                            tile & MUSTER_CELL_FLIP_V ? "v" : "",
                            tile & MUSTER_CELL_FLIP_D ? "d" : ""));
    }
    return api->finish(job, shape);
}

static const MusterValue *import_object_extras(Import *import, const Object *object)
{
    MusterJob *job = import->job;
    MusterBuilder *extras = api->begin_map(job);

    put_all(extras, import_extras(import, object->members, OBJECT_KEYS));
    put_filled(extras, "text", api->with(job, member(object->members, "text"), "text", NULL));
    return api->finish(job, extras);
}

static void describe_shape(Import *import, const Object *object, MusterBuilder *shape)
{
    MusterJob *job = import->job;
    const MusterValue *extras = import_object_extras(import, object);

    if (object->class_name[0] != '\0')
        extras = api->with(job, extras, "type", api->new_string(job, object->class_name));

    put_all(shape, import_outline(import, object));
    api->put(shape, "at", in_tiles(import, object->corner));
    put_number(job, shape, "rotation", object->rotation);
    put_filled(shape, "properties", object->properties);
    put_filled(shape, "extras", extras);
}

/* A property called "team", or after one of the archetype's stats, is that setting. */
static void describe_entity(Import *import, const Object *object, const char *archetype,
                            MusterBuilder *entity)
{
    const double full_turn = 360;
    MusterJob *job = import->job;
    const MusterValue *teams = api->get(job, "project.teams");
    const MusterValue *known_stats =
        member(api->get(job, api->join(job, "archetypes", archetype)), "stats");
    MusterBuilder *stats = api->begin_map(job);
    MusterBuilder *properties = api->begin_map(job);
    const char *key;

    for (size_t i = 0; (key = api->get_key(object->properties, i)) != NULL; i++) {
        const MusterValue *value = property_unwrap(member(object->properties, key));

        if (g_str_equal(key, "team") && member(teams, api->get_string(value, "")) != NULL)
            api->put(entity, key, value);
        else if (member(known_stats, key) != NULL && api->get_type(value) == MUSTER_VALUE_NUMBER)
            api->put(stats, key, value);
        else
            api->put(properties, key, member(object->properties, key));
    }

    Point half = {object->size.x / 2, object->size.y / 2};
    const MusterValue *extras = import_object_extras(import, object);

    if (!g_str_equal(get_kind(object), "point"))
        extras = api->with(job, extras, "shape", import_outline(import, object));

    put_text(job, entity, "archetype", archetype);
    api->put(entity, "at", in_tiles(import, point_advance(object->corner, half, object->rotation)));
    put_number(job, entity, "facing", fmod(object->rotation, full_turn));
    put_filled(entity, "stats", api->finish(job, stats));
    put_filled(entity, "properties", api->finish(job, properties));
    put_filled(entity, "extras", extras);
}

void import_objects(Import *import, const MusterValue *layer, const char *name, Point offset)
{
    MusterJob *job = import->job;
    const MusterValue *originals = member(layer, "objects");
    const MusterValue *archetypes = api->get(job, "archetypes");

    for (size_t i = 0; i < api->get_count(originals) && !api->should_stop(job); i++) {
        const MusterValue *original = api->get_item(originals, i);
        Object object = resolve(import, original, offset);
        const char *class_name = object.class_name[0] != '\0'
                                     ? object.class_name
                                     : class_of(find_tile(import, object.tile));
        bool is_entity = member(archetypes, class_name) != NULL;
        MusterBuilder *thing = api->begin_map(job);

        if (is_entity)
            describe_entity(import, &object, class_name, thing);
        else
            describe_shape(import, &object, thing);
        put_text(job, thing, "name", text_of(object.members, "name", ""));
        put_text(job, thing, "layer", name);

        const MusterValue *made = api->finish(job, thing);

        if (!is_entity)
            made = import_roles(import, made, MUSTER_PART_OBJECTS, roles_possible_for_shape(made));

        /* The key keeps the objects' order, and Tiled's id, which properties may refer to. */
        api->put(is_entity ? import->entities : import->shapes,
                 api->print(job, "%07u-%u", ++import->object_count, count_of(original, "id")),
                 made);
    }
}
