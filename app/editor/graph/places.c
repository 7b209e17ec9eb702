/* The file has a group for each brain, and in it a key for each node: its centre while it is not
 * pinned, whether it was there the last time, a hash of its settings, and where it was shown then.
 * One that was not keeps its place, in case its
 * deletion is undone. */
#include "editor/graph/places.h"

#include <string.h>

typedef struct Place {
    int x;
    int y;
    bool was_shown;
    int hash;
    int shown_x;
    int shown_y;
} Place;

/* One brain's part of the file. */
typedef struct Places {
    char *file;
    GKeyFile *keys;
    char *group;
    GPtrArray *node_keys; /* by node */
} Places;

static void places_clear(Places *places)
{
    g_free(places->file);
    g_key_file_unref(places->keys);
    g_free(places->group);
    g_ptr_array_unref(places->node_keys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Places, places_clear)

/* A file that is missing or damaged remembers nothing. `diagram` may be NULL. */
static Places load(MusterProject *project, const char *brain, const Diagram *diagram)
{
    Places places = {
        g_build_filename(muster_project_get_folder(project), ".muster", "diagrams.ini", NULL),
        g_key_file_new(),
        g_uri_escape_string(brain, NULL, FALSE),
        g_ptr_array_new_with_free_func(g_free),
    };

    g_key_file_load_from_file(places.keys, places.file, G_KEY_FILE_NONE, NULL);
    for (guint i = 0; diagram && i < diagram->nodes->len; i++) {
        const DiagramNode *node = diagram_get_node(diagram, i);
        g_autofree char *name = g_strconcat(node->path + strlen(brain), ".", node->title, NULL);

        g_ptr_array_add(places.node_keys, g_uri_escape_string(name, NULL, FALSE));
    }
    return places;
}

/* Nothing but the places is lost if it fails. */
static void save(const Places *places)
{
    gsize length;
    g_autofree char *text = g_key_file_to_data(places->keys, &length, NULL);

    g_file_set_contents_full(places->file, text, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT,
                             0666, NULL);
}

static bool read_place(const Places *places, const char *key, Place *place)
{
    gsize count = 0;
    g_autofree int *numbers =
        g_key_file_get_integer_list(places->keys, places->group, key, &count, NULL);

    if (numbers && count == 6)
        *place = (Place){numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
    return numbers && count == 6;
}

static void write_place(const Places *places, const char *key, Place place)
{
    g_key_file_set_integer_list(
        places->keys, places->group, key,
        (int[]){place.x, place.y, place.was_shown, place.hash, place.shown_x, place.shown_y}, 6);
}

static bool is_in_diagram(const Places *places, const char *key)
{
    return g_ptr_array_find_with_equal_func(places->node_keys, key, g_str_equal, NULL);
}

/* A brain that has been renamed finds most of its nodes under a name that no document has. */
static void adopt_group(Places *places, MusterProject *project)
{
    g_auto(GStrv) groups = g_key_file_get_groups(places->keys, NULL);

    for (char **group = groups; *group; group++) {
        g_autofree char *brain = g_uri_unescape_string(*group, NULL);
        guint known = 0;
        if (!brain || muster_project_get_value(project, brain))
            continue;

        for (guint i = 0; i < places->node_keys->len; i++)
            known += g_key_file_has_key(places->keys, *group, places->node_keys->pdata[i], NULL);
        if (2 * known > places->node_keys->len) {
            g_free(places->group);
            places->group = g_strdup(*group);
            return;
        }
    }
}

static int hash_node(MusterProject *project, const DiagramNode *node)
{
    const MusterValue *value = muster_project_get_value(project, node->path);

    return value ? (int)(muster_value_hash(value) & G_MAXINT) : 0;
}

/* A key starts with its section between two dots, as in ".states.". With a `hash`, only the place
 * of a node that had those very settings will do. */
static bool take_vacancy(const Places *places, const char *key, const int *hash, Place *place)
{
    g_auto(GStrv) others = g_key_file_get_keys(places->keys, places->group, NULL, NULL);
    size_t section_length = strcspn(key + 1, ".") + 2;

    for (char **other = others; other && *other; other++) {
        if (strncmp(*other, key, section_length) == 0 && !is_in_diagram(places, *other) &&
            read_place(places, *other, place) && place->was_shown &&
            (!hash || place->hash == *hash)) {
            place->x = place->shown_x;
            place->y = place->shown_y;
            return g_key_file_remove_key(places->keys, places->group, *other, NULL);
        }
    }
    return false;
}

void places_recall(MusterProject *project, const char *brain, Diagram *diagram)
{
    g_auto(Places) places = load(project, brain, diagram);

    if (!g_key_file_has_group(places.keys, places.group))
        adopt_group(&places, project);

    /* There are two rounds, so that a node that was only renamed gets its old place first. */
    for (guint i = 0; i < 2 * diagram->nodes->len; i++) {
        DiagramNode *node = diagram_get_node(diagram, i % diagram->nodes->len);
        const char *key = places.node_keys->pdata[i % diagram->nodes->len];
        int hash = hash_node(project, node);
        Place place;

        if (!node->is_placed &&
            (read_place(&places, key, &place) ||
             take_vacancy(&places, key, i < diagram->nodes->len ? &hash : NULL, &place))) {
            node->centre = GRAPHENE_POINT_INIT((float)place.x, (float)place.y);
            node->is_placed = true;
        }
    }
}

void places_keep(MusterProject *project, const char *brain, const Diagram *diagram)
{
    g_auto(Places) places = load(project, brain, diagram);
    g_auto(GStrv) keys = g_key_file_get_keys(places.keys, places.group, NULL, NULL);
    g_autofree char *before = g_key_file_to_data(places.keys, NULL, NULL);
    Place place;

    for (char **key = keys; key && *key; key++) {
        if (read_place(&places, *key, &place)) {
            place.was_shown = false;
            write_place(&places, *key, place);
        }
    }

    /* A pinned node keeps its earlier place here, and goes back there if the pin is undone. */
    for (guint i = 0; i < diagram->nodes->len; i++) {
        const DiagramNode *node = diagram_get_node(diagram, i);
        const char *key = places.node_keys->pdata[i];
        int x = (int)node->centre.x;
        int y = (int)node->centre.y;

        if (!node->is_pinned || !read_place(&places, key, &place))
            place = (Place){x, y};
        write_place(&places, key, (Place){place.x, place.y, true, hash_node(project, node), x, y});
    }

    g_autofree char *after = g_key_file_to_data(places.keys, NULL, NULL);
    if (!g_str_equal(before, after))
        save(&places);
}

/* The group stays, though empty, so that it does not adopt another. */
void places_forget(MusterProject *project, const char *brain)
{
    g_auto(Places) places = load(project, brain, NULL);
    g_auto(GStrv) keys = g_key_file_get_keys(places.keys, places.group, NULL, NULL);

    for (char **key = keys; key && *key; key++)
        g_key_file_remove_key(places.keys, places.group, *key, NULL);
    save(&places);
}
