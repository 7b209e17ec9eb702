#include "collision.h"

#define USED_KEYS                                                                                  \
    NAMES("x", "y", "width", "height", "rotation", "ellipse", "polygon", "polyline", "properties")

static const MusterValue *get_objects(const MusterValue *tile)
{
    return api->find(tile, "extras.objectgroup.objects");
}

static const char *get_kind(const MusterValue *object)
{
    if (member(object, "polygon") != NULL || member(object, "polyline") != NULL)
        return member(object, "polygon") != NULL ? "polygon" : "polyline";
    return flag_of(object, "ellipse", false) ? "ellipse" : "rectangle";
}

static bool is_sensor(const char *name)
{
    g_autofree char *word = g_ascii_strdown(name, -1);

    return g_strv_contains(NAMES("sensor", "issensor", "trigger", "istrigger"), word);
}

/* Points mark places on a tile, and sensors only notice what enters them. */
static bool blocks(const MusterValue *object)
{
    const MusterValue *properties = member(object, "properties");

    for (size_t i = 0; i < api->get_count(properties); i++) {
        const MusterValue *property = api->get_item(properties, i);

        if (is_sensor(text_of(property, "name", "")) && flag_of(property, "value", false))
            return false;
    }
    if (is_sensor(class_of(object)) || member(object, "text") != NULL ||
        member(object, "gid") != NULL || flag_of(object, "point", false))
        return false;
    return g_str_has_prefix(get_kind(object), "poly") || number_of(object, "width", 0) != 0 ||
           number_of(object, "height", 0) != 0;
}

bool collision_is_waiting(const MusterValue *tile)
{
    for (size_t i = 0; i < api->get_count(get_objects(tile)); i++) {
        if (blocks(api->get_item(get_objects(tile), i)))
            return true;
    }
    return false;
}

static const MusterValue *pair_of(MusterJob *job, const MusterValue *owner, const char *x,
                                  const char *y)
{
    return point_to_value(job, (Point){number_of(owner, x, 0), number_of(owner, y, 0)});
}

static const MusterValue *shape_of_object(MusterJob *job, const MusterValue *object)
{
    const MusterValue *corners = member(object, get_kind(object));
    MusterBuilder *shape = api->begin_map(job);
    MusterBuilder *points = api->begin_list(job);
    MusterBuilder *extras = api->begin_map(job);
    const char *key;

    for (size_t i = 0; i < api->get_count(corners); i++)
        api->add(points, pair_of(job, api->get_item(corners, i), "x", "y"));
    for (size_t i = 0; (key = api->get_key(object, i)) != NULL; i++) {
        if (!g_strv_contains(USED_KEYS, key) && !is_tiled_default(key, api->get_item(object, i)))
            api->put(extras, key, api->get_item(object, i));
    }

    put_text(job, shape, "kind", get_kind(object));
    api->put(shape, "at", pair_of(job, object, "x", "y"));
    api->put(shape, "size", pair_of(job, object, "width", "height"));
    put_number(job, shape, "rotation", number_of(object, "rotation", 0));
    put_filled(shape, "points", api->finish(job, points));
    put_filled(shape, "properties", properties_to_bag(job, object));
    put_filled(shape, "extras", api->finish(job, extras));
    return api->finish(job, shape);
}

static const MusterValue *with_filled(MusterJob *job, const MusterValue *map, const char *key,
                                      const MusterValue *container)
{
    return api->with(job, map, key, api->get_count(container) > 0 ? container : NULL);
}

const MusterValue *collision_take(MusterJob *job, const MusterValue *tile)
{
    const MusterValue *group = api->find(tile, "extras.objectgroup");
    MusterBuilder *shapes = api->begin_list(job);
    MusterBuilder *others = api->begin_list(job);
    MusterBuilder *rest = api->begin_map(job);
    const char *key;

    for (size_t i = 0; i < api->get_count(get_objects(tile)); i++) {
        const MusterValue *object = api->get_item(get_objects(tile), i);

        if (blocks(object))
            api->add(shapes, shape_of_object(job, object));
        else
            api->add(others, object);
    }

    /* Tiled writes these for every tile's group, and they mean nothing there. */
    for (size_t i = 0; (key = api->get_key(group, i)) != NULL; i++) {
        if (!g_strv_contains(NAMES("objects", "id", "type", "draworder", "opacity", "x", "y"),
                             key) &&
            !is_tiled_default(key, api->get_item(group, i)))
            api->put(rest, key, api->get_item(group, i));
    }
    put_filled(rest, "objects", api->finish(job, others));

    tile = with_filled(
        job, tile, "extras",
        with_filled(job, member(tile, "extras"), "objectgroup", api->finish(job, rest)));
    return api->with(job, tile, "collision", api->finish(job, shapes));
}

static void put_pair(MusterJob *job, MusterBuilder *map, const MusterValue *pair, const char *x,
                     const char *y)
{
    put_number(job, map, x, point_from(pair, (Point){0, 0}).x);
    put_number(job, map, y, point_from(pair, (Point){0, 0}).y);
}

static const MusterValue *object_of_shape(MusterJob *job, const MusterValue *shape)
{
    const char *kind = text_of(shape, "kind", "rectangle");
    const MusterValue *points = member(shape, "points");
    MusterBuilder *object = api->begin_map(job);
    MusterBuilder *corners = api->begin_list(job);

    for (size_t i = 0; i < api->get_count(points); i++) {
        MusterBuilder *corner = api->begin_map(job);

        put_pair(job, corner, api->get_item(points, i), "x", "y");
        api->add(corners, api->finish(job, corner));
    }

    api->put(object, "visible", api->new_bool(job, true));
    put_all(object, member(shape, "extras"));
    api->put(object, "properties", properties_from_bag(job, member(shape, "properties")));
    put_pair(job, object, member(shape, "at"), "x", "y");
    put_pair(job, object, member(shape, "size"), "width", "height");
    put_number(job, object, "rotation", number_of(shape, "rotation", 0));
    if (g_str_has_prefix(kind, "poly"))
        api->put(object, kind, api->finish(job, corners));
    else if (g_str_equal(kind, "ellipse"))
        api->put(object, kind, api->new_bool(job, true));
    return api->finish(job, object);
}

const MusterValue *collision_give_back(MusterJob *job, const MusterValue *tile)
{
    const MusterValue *shapes = member(tile, "collision");

    if (api->get_count(shapes) == 0)
        return tile;

    MusterBuilder *objects = api->begin_list(job);
    MusterBuilder *group = api->begin_map(job);

    for (size_t i = 0; i < api->get_count(shapes); i++)
        api->add(objects, object_of_shape(job, api->get_item(shapes, i)));

    /* The shapes stand in for any blocking objects that an import left among the extras. */
    for (size_t i = 0; i < api->get_count(get_objects(tile)); i++) {
        if (!blocks(api->get_item(get_objects(tile), i)))
            api->add(objects, api->get_item(get_objects(tile), i));
    }

    put_text(job, group, "type", "objectgroup");
    put_text(job, group, "draworder", "index");
    put_number(job, group, "opacity", 1);
    api->put(group, "visible", api->new_bool(job, true));
    put_all(group, api->find(tile, "extras.objectgroup"));
    api->put(group, "objects", api->finish(job, objects));
    return api->with(
        job, tile, "extras",
        api->with(job, member(tile, "extras"), "objectgroup", api->finish(job, group)));
}
