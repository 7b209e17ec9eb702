/* Reads TMX, TSX and TX into the shape of Tiled's JSON. */
#include "elements.h"

#include <libxml/parser.h>
#include <math.h>

enum {
    MAX_DEPTH = 64
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)

typedef struct Reader {
    MusterJob *job;
    const char *why; /* the first thing that was wrong */
    unsigned depth;
} Reader;

static const MusterValue *read_element(Reader *reader, const xmlNode *element);

static bool is_named(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && g_strcmp0((const char *)node->name, name) == 0;
}

static void refuse(Reader *reader, long line, const char *cause)
{
    if (reader->why == NULL)
        reader->why =
            api->print(reader->job, api->translate(MUSTER_TEXT("Line %ld: %s")), line, cause);
}

static void refuse_depth(Reader *reader, long line)
{
    refuse(reader, line,
           api->translate(MUSTER_TEXT("This is nested deeper than the limit of 64 levels.")));
}

/* The text of an element or attribute. Nearly always it is one node, which is not copied. */
static const char *get_text(Reader *reader, const xmlNode *children)
{
    if (children != NULL && children->next == NULL && children->type == XML_TEXT_NODE)
        return (const char *)children->content;

    g_autoptr(GString) text = g_string_new(NULL);

    for (; children != NULL; children = children->next) {
        if (children->type == XML_TEXT_NODE || children->type == XML_CDATA_SECTION_NODE)
            g_string_append(text, (const char *)children->content);
    }
    return api->print(reader->job, "%s", text->str);
}

static const char *get_attribute(Reader *reader, const xmlNode *element, const char *name,
                                 const char *fallback)
{
    for (const xmlAttr *each = element->properties; each != NULL; each = each->next) {
        if (g_str_equal(each->name, name))
            return get_text(reader, each->children);
    }
    return fallback;
}

static const MusterValue *read_number(Reader *reader, const xmlNode *element, const char *text)
{
    char *end;
    double number = g_ascii_strtod(text, &end);

    if (end[strspn(end, " ")] != '\0' || !isfinite(number)) {
        refuse(reader, xmlGetLineNo(element),
               api->print(reader->job, api->translate(MUSTER_TEXT("“%s” is not a number.")), text));
        number = 0;
    }
    return api->new_number(reader->job, number);
}

/* A script may spell it as its language does: True. */
static const MusterValue *read_bool(Reader *reader, const xmlNode *element, const char *text)
{
    g_autofree char *word = g_strstrip(g_ascii_strdown(text, -1));
    bool truth = g_strv_contains(NAMES("1", "true"), word);

    if (!truth && !g_strv_contains(NAMES("0", "false", ""), word)) {
        refuse(reader, xmlGetLineNo(element),
               api->print(reader->job, api->translate(MUSTER_TEXT("“%s” is not true or false.")),
                          text));
    }
    return api->new_bool(reader->job, truth);
}

/* "0,2,,1" is a list, in which nothing means -1. */
static const MusterValue *read_numbers(Reader *reader, const xmlNode *element, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    MusterBuilder *list = api->begin_list(reader->job);

    for (char **part = parts; *part != NULL; part++)
        api->add(list, read_number(reader, element, (*part)[0] != '\0' ? *part : "-1"));
    return api->finish(reader->job, list);
}

static void read_attributes(Reader *reader, const xmlNode *element, MusterBuilder *map)
{
    for (const xmlAttr *each = element->properties; each != NULL; each = each->next) {
        const char *name = (const char *)each->name;
        const char *text = get_text(reader, each->children);

        if (each->ns != NULL)
            continue;

        if (g_strv_contains(number_attributes, name))
            api->put(map, name, read_number(reader, element, text));
        else if (g_strv_contains(bool_attributes, name))
            api->put(map, name, read_bool(reader, element, text));
        else if (g_strv_contains(NAMES("wangid", "terrain"), name))
            api->put(map, name, read_numbers(reader, element, text));
        else
            api->put(map, name, api->new_string(reader->job, text));
    }
}

static const MusterValue *read_points(Reader *reader, const xmlNode *element)
{
    g_auto(GStrv) pairs = g_strsplit_set(get_attribute(reader, element, "points", ""), " \n\t", -1);
    MusterBuilder *points = api->begin_list(reader->job);

    for (char **pair = pairs; *pair != NULL; pair++) {
        if ((*pair)[0] == '\0')
            continue;

        const MusterValue *numbers = read_numbers(reader, element, *pair);
        MusterBuilder *point = api->begin_map(reader->job);

        api->put(point, "x", api->get_item(numbers, 0));
        api->put(point, "y", api->get_item(numbers, 1));
        api->add(points, api->finish(reader->job, point));
    }
    return api->finish(reader->job, points);
}

/* The members of a class are a plain object in JSON. */
static const MusterValue *read_class(Reader *reader, const MusterValue *properties)
{
    MusterBuilder *members = api->begin_map(reader->job);

    for (size_t i = 0; i < api->get_count(properties); i++) {
        const MusterValue *property = api->get_item(properties, i);

        api->put(members, text_of(property, "name", ""), member(property, "value"));
    }
    return api->finish(reader->job, members);
}

static const MusterValue *read_property(Reader *reader, const xmlNode *element)
{
    const MusterValue *property = read_element(reader, element);
    const char *type = text_of(property, "type", "string");
    const char *text = get_attribute(reader, element, "value", NULL);
    const MusterValue *value;

    text = text != NULL ? text : get_text(reader, element->children);
    if (g_str_equal(type, "class"))
        value = read_class(reader, member(property, "properties"));
    else if (g_strv_contains(NAMES("int", "float", "object"), type))
        value = read_number(reader, element, text);
    else if (g_str_equal(type, "bool"))
        value = read_bool(reader, element, text);
    else
        value = api->new_string(reader->job, text);
    return api->with(reader->job, property, "value", value);
}

/* The children called `name`, or NULL if there are none. */
static const MusterValue *read_list(Reader *reader, const xmlNode *parent, const char *name,
                                    const MusterValue *(*read)(Reader *, const xmlNode *))
{
    MusterBuilder *list = NULL;

    for (const xmlNode *child = parent->children; child != NULL; child = child->next) {
        if (!is_named(child, name))
            continue;
        list = list != NULL ? list : api->begin_list(reader->job);
        api->add(list, read(reader, child));
    }
    return list != NULL ? api->finish(reader->job, list) : NULL;
}

/* The text of <data> or <chunk>. Without an encoding it has <tile> elements, which become CSV. */
static const MusterValue *read_data_text(Reader *reader, const xmlNode *element)
{
    g_autoptr(GString) gids = g_string_new(NULL);

    for (const xmlNode *child = element->children; child != NULL; child = child->next) {
        if (is_named(child, "tile")) {
            g_string_append(gids, get_attribute(reader, child, "gid", "0"));
            g_string_append_c(gids, ',');
        }
    }
    return api->new_string(reader->job,
                           gids->len > 0 ? gids->str : get_text(reader, element->children));
}

static const MusterValue *read_chunk(Reader *reader, const xmlNode *element)
{
    MusterBuilder *chunk = api->begin_map(reader->job);

    read_attributes(reader, element, chunk);
    api->put(chunk, "data", read_data_text(reader, element));
    return api->finish(reader->job, chunk);
}

static void read_data(Reader *reader, const xmlNode *element, MusterBuilder *layer)
{
    const MusterValue *chunks = read_list(reader, element, "chunk", read_chunk);

    read_attributes(reader, element, layer);
    api->put(layer, "chunks", chunks);
    if (chunks == NULL)
        api->put(layer, "data", read_data_text(reader, element));
}

static void read_image(Reader *reader, const xmlNode *element, MusterBuilder *owner)
{
    const MusterValue *image = read_element(reader, element);

    if (member(image, "data") != NULL)
        api->warn(reader->job, NULL, MUSTER_TEXT("An image embedded in the file is left out."));

    api->put(owner, "image", member(image, "source"));
    api->put(owner, "imagewidth", member(image, "width"));
    api->put(owner, "imageheight", member(image, "height"));
    api->put(owner, "transparentcolor", member(image, "trans"));
}

/* Reads a child that is not an item of a list in `list_elements`. */
static void read_child(Reader *reader, const xmlNode *child, MusterBuilder *parent)
{
    const char *name = (const char *)child->name;
    MusterJob *job = reader->job;

    if (is_named(child, "properties")) {
        api->put(parent, name, read_list(reader, child, "property", read_property));
    } else if (is_named(child, "data")) {
        read_data(reader, child, parent);
    } else if (is_named(child, "image")) {
        read_image(reader, child, parent);
    } else if (is_named(child, "text")) {
        api->put(parent, name,
                 api->with(job, read_element(reader, child), name,
                           api->new_string(job, get_text(reader, child->children))));
    } else if (g_strv_contains(FLAG_ELEMENTS, name)) {
        api->put(parent, name, api->new_bool(job, true));
    } else if (g_strv_contains(POINT_ELEMENTS, name)) {
        api->put(parent, name, read_points(reader, child));
    } else if (g_strv_contains(SINGLE_ELEMENTS, name) ||
               g_strv_contains(NAMES("objectgroup", "tileset", "object"), name)) {
        api->put(parent, name, read_element(reader, child));
    } else {
        api->warn(job, NULL, MUSTER_TEXT("The element <%s> is left out."), name);
    }
}

static const ListElement *find_list(const xmlNode *child)
{
    /* A tile has one group of collision shapes, and a template one tileset and one object. */
    if (is_named(child->parent, "template") ||
        (is_named(child->parent, "tile") && is_named(child, "objectgroup")))
        return NULL;

    for (const ListElement *list = list_elements; list->key != NULL; list++) {
        if (is_named(child, list->wrapper != NULL ? list->wrapper : list->name))
            return list;
    }
    return NULL;
}

static void read_children(Reader *reader, const xmlNode *element, MusterBuilder *map)
{
    g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter next;
    void *key;
    void *items;

    for (const xmlNode *child = element->children; child != NULL; child = child->next) {
        if (child->type != XML_ELEMENT_NODE)
            continue;

        const ListElement *list = find_list(child);

        if (list == NULL) {
            read_child(reader, child, map);
        } else if (list->wrapper != NULL) {
            api->put(map, list->key, read_list(reader, child, list->name, read_element));
        } else {
            if (!g_hash_table_contains(lists, list->key))
                g_hash_table_insert(lists, (void *)list->key, api->begin_list(reader->job));
            api->add(g_hash_table_lookup(lists, list->key), read_element(reader, child));
        }
    }

    g_hash_table_iter_init(&next, lists);
    while (g_hash_table_iter_next(&next, &key, &items))
        api->put(map, key, api->finish(reader->job, items));
}

static const MusterValue *read_element(Reader *reader, const xmlNode *element)
{
    if (reader->depth == MAX_DEPTH)
        refuse_depth(reader, xmlGetLineNo(element));
    if (reader->why != NULL)
        return NULL;

    MusterBuilder *map = api->begin_map(reader->job);

    reader->depth++;
    read_attributes(reader, element, map);
    if (element->children != NULL)
        read_children(reader, element, map);
    reader->depth--;

    for (const ListElement *list = list_elements; list->key != NULL; list++) {
        if (is_named(element, list->name))
            put_text(reader->job, map, "type", list->layer_type);
    }
    if (element->parent->type != XML_ELEMENT_NODE)
        put_text(reader->job, map, "type", (const char *)element->name);
    return api->finish(reader->job, map);
}

/* Large layers need libxml2's limits lifted, and with them goes its guard against entities that
 * expand without end. Tiled declares none. */
static void refuse_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                          const xmlChar *system_id, xmlChar *content)
{
    xmlParserCtxt *parser = context;

    refuse(parser->_private, parser->input->line,
           api->translate(MUSTER_TEXT("XML entity declarations are not allowed.")));
    xmlStopParser(parser);
}

/* The first error is the cause, and the later ones follow from it. */
static void note_error(void *reader, xmlError *error)
{
    g_autofree char *message = g_strstrip(g_strdelimit(g_strdup(error->message), "\n", ' '));

    /* Later releases of libxml2 have a higher limit of their own, and advise a programmer. */
    if (g_str_has_prefix(message, "Excessive depth"))
        refuse_depth(reader, error->line);
    else if (error->level == XML_ERR_FATAL)
        refuse(reader, MAX(error->line, 1), message);
}

const MusterValue *read_xml(MusterJob *job, const char *text, size_t size, const char **why)
{
    Reader reader = {.job = job};
    g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();

    parser->_private = &reader;
    parser->sax->entityDecl = refuse_entity;

    /* The handler belongs to this thread. Without it, libxml2 prints some errors itself. */
    xmlSetStructuredErrorFunc(&reader, (xmlStructuredErrorFunc)note_error);

    g_autoptr(xmlDoc) document =
        xmlCtxtReadMemory(parser, text, (int)size, NULL, NULL,
                          XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_BIG_LINES);
    const xmlNode *root = document != NULL ? xmlDocGetRootElement(document) : NULL;

    xmlSetStructuredErrorFunc(NULL, NULL);
    if (root == NULL)
        refuse(&reader, 1, api->translate(MUSTER_TEXT("The file is neither XML nor JSON.")));

    const MusterValue *value = root != NULL ? read_element(&reader, root) : NULL;

    *why = reader.why;
    return reader.why == NULL ? value : NULL;
}
