#include "project/edit/namesakes.h"

#include "game/folder.h"

/* The documents whose sensors, facts and states one entity sees together. */
typedef struct Circle {
    const MusterSource *source;
    GHashTable *documents;
    bool is_cast; /* it is a scenario's, and has the circles of all its archetypes */
} Circle;

static const MusterValue *get(const MusterSource *source, const char *path)
{
    return muster_value_get(muster_source_get_merged(source), path);
}

/* The path of the document in `folder` that a member of `holder` names, or NULL. */
static char *dup_named_document(const MusterValue *holder, const char *key, const char *folder)
{
    const char *id = muster_value_get_string(muster_value_get(holder, key), "");

    return *id ? muster_path_join(folder, id) : NULL;
}

char *document_dup_lender(const MusterSource *source, const char *document)
{
    return muster_path_is_within(document, "scenarios")
               ? dup_named_document(get(source, document), "map", "maps")
               : NULL;
}

/* The same setting in the furthest of its document's ancestors that has it. */
static char *dup_origin(const MusterSource *source, const char *path)
{
    g_autofree char *document = muster_document_dup_path(muster_source_get_catalog(source), path);
    const char *rest = document ? path + strlen(document) : "";
    g_autofree char *folder = *rest ? muster_path_dup_parent(document) : NULL;
    char *origin = g_strdup(path);

    /* The steps are counted, since `extend` may form a cycle. */
    for (unsigned step = 0; folder && step < MUSTER_MAX_DOCUMENT_DEPTH; step++) {
        char *parent = dup_named_document(get(source, document), "extend", folder);
        g_autofree char *inherited = parent ? g_strconcat(parent, rest, NULL) : NULL;

        g_free(document);
        document = parent;
        if (!inherited || !get(source, inherited))
            break;

        g_free(origin);
        origin = g_steal_pointer(&inherited);
    }
    return origin;
}

bool settings_are_kin(const MusterSource *source, const char *path, const char *other)
{
    g_autofree char *origin = dup_origin(source, path);
    g_autofree char *other_origin = dup_origin(source, other);

    return strcmp(origin, other_origin) == 0;
}

static void widen_circle(Circle *circle, const char *document);

static bool visit_links(const MusterVisit *visit, void *data)
{
    Circle *circle = data;
    MusterReferenceKind kind = visit->setting ? visit->setting->refers : MUSTER_REFERS_NOTHING;
    const char *folder = kind == MUSTER_REFERS_BRAIN      ? "brains"
                         : kind == MUSTER_REFERS_STEERING ? "steering"
                                                          : NULL;

    if (kind == MUSTER_REFERS_ARCHETYPE && (circle->is_cast || g_str_equal(visit->key, "extend")))
        folder = "archetypes";

    g_autofree char *linked = folder ? dup_named_document(visit->value, "", folder) : NULL;
    if (linked)
        widen_circle(circle, linked);
    return true;
}

static void widen_circle(Circle *circle, const char *document)
{
    if (g_hash_table_insert(circle->documents, g_strdup(document), NULL))
        muster_source_walk(circle->source, document, visit_links, circle);
}

static bool have_any_in_common(GHashTable *some, GHashTable *others)
{
    GHashTableIter each;
    void *key;

    for (g_hash_table_iter_init(&each, some); g_hash_table_iter_next(&each, &key, NULL);) {
        if (g_hash_table_contains(others, key))
            return true;
    }
    return false;
}

/* Adds those of `candidates` that are also in `filter`, which may be NULL. */
static void add_all(GHashTable *set, GHashTable *candidates, GHashTable *filter)
{
    GHashTableIter each;
    void *key;

    for (g_hash_table_iter_init(&each, candidates); g_hash_table_iter_next(&each, &key, NULL);) {
        if (!filter || g_hash_table_contains(filter, key))
            g_hash_table_insert(set, g_strdup(key), NULL);
    }
}

/* A scenario that is about nobody in particular, and brings nobody who has the name, may mean any
 * of the `declarers`. */
static GHashTable *list_circle(const MusterSource *source, const char *document,
                               GHashTable *declarers)
{
    const MusterValue *value = get(source, document);
    Circle circle = {source, string_table_new(), muster_path_is_within(document, "scenarios")};

    widen_circle(&circle, document);
    if (circle.is_cast &&
        (!have_any_in_common(circle.documents, declarers) ||
         muster_value_get_bool(muster_value_get_member(value, "rules"), false) ||
         muster_value_get_bool(muster_value_get_member(value, "map_entities"), false)))
        add_all(circle.documents, declarers, NULL);
    return circle.documents;
}

static char *dup_archetype_among(const MusterSource *source, const char *document, const char *name)
{
    const MusterValue *entities = muster_value_get_member(get(source, document), "entities");
    const MusterValue *found = muster_value_get_member(entities, name);

    for (size_t i = 0; !found && i < muster_value_get_count(entities); i++) {
        const MusterValue *entity = muster_value_get_item(entities, i);

        if (g_strcmp0(muster_value_get_string(muster_value_get_member(entity, "name"), NULL),
                      name) == 0)
            found = entity;
    }
    return dup_named_document(found, "archetype", "archetypes");
}

/* The archetype of the entity that the setting at `path` in a scenario is about, or NULL. */
static char *dup_subject(const MusterSource *source, const char *scenario, const char *path)
{
    if (strcmp(path, scenario) == 0)
        return NULL;

    const char *name =
        muster_value_get_string(muster_value_get_member(get(source, path), "entity"), "");
    g_autofree char *parent = muster_path_dup_parent(path);
    if (!*name)
        return dup_subject(source, scenario, parent);

    g_autofree char *lender = document_dup_lender(source, scenario);
    char *archetype = dup_archetype_among(source, scenario, name);
    return archetype || !lender ? archetype : dup_archetype_among(source, lender, name);
}

/* The document through whose eyes a local name is seen. */
static char *dup_viewpoint(const MusterSource *source, const Use *use)
{
    g_autofree char *document = use_dup_document(use, muster_source_get_catalog(source));
    char *archetype = NULL;

    if (g_str_equal(document, "project"))
        archetype = dup_named_document(get(source, document), "camera.follow", "archetypes");
    else if (!use->changed && muster_path_is_within(document, "scenarios"))
        archetype = dup_subject(source, document, use->path);
    return archetype ? archetype : g_steal_pointer(&document);
}

/* `owners` has a document for each use. */
static void keep_uses_of(GArray *uses, const GPtrArray *owners, GHashTable *kept)
{
    for (unsigned i = uses->len; i-- > 0;) {
        if (!g_hash_table_contains(kept, owners->pdata[i]))
            g_array_remove_index_fast(uses, i);
    }
}

/* Two documents that have a local name mean the same thing if some entity sees them together. */
static void drop_local_namesakes(const MusterSource *source, const char *home, GArray *uses)
{
    g_autoptr(GPtrArray) viewpoints = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) circles =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) users = string_table_new();
    g_autoptr(GHashTable) declarers = string_table_new();
    g_autoptr(GHashTable) kept = string_table_new();
    g_auto(GStrv) documents = muster_source_list_documents(source);

    for (unsigned i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);

        g_ptr_array_add(viewpoints, dup_viewpoint(source, use));
        g_hash_table_insert(users, g_strdup(viewpoints->pdata[i]), NULL);
        if (use->declares)
            g_hash_table_insert(declarers, g_strdup(viewpoints->pdata[i]), NULL);
    }
    for (char **document = documents; *document; document++) {
        if (muster_path_is_within(*document, "archetypes") ||
            muster_path_is_within(*document, "brains") || strcmp(*document, home) == 0 ||
            g_hash_table_contains(users, *document))
            g_ptr_array_add(circles, list_circle(source, *document, declarers));
    }

    g_hash_table_insert(kept, g_strdup(home), NULL);
    for (unsigned count = 0; count < g_hash_table_size(kept);) {
        count = g_hash_table_size(kept);
        for (unsigned i = 0; i < circles->len; i++) {
            if (have_any_in_common(circles->pdata[i], kept))
                add_all(kept, circles->pdata[i], users);
        }
    }
    keep_uses_of(uses, viewpoints, kept);
}

/* The map or scenario on which a document finds the place: a scenario's map, if that has it. */
static char *dup_stage(const MusterSource *source, const char *document, GHashTable *declarers)
{
    g_autofree char *lender = document_dup_lender(source, document);

    return g_strdup(lender && g_hash_table_contains(declarers, lender) ? lender : document);
}

/* Each map and scenario has places and layers of its own. But a name that is used from elsewhere,
 * as by a brain, means the place on whichever of them is played, so those are all one thing. */
static void drop_other_places(const MusterSource *source, const char *home, GArray *uses)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    g_autoptr(GPtrArray) stages = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) declarers = string_table_new();
    g_autoptr(GHashTable) kept = string_table_new();

    for (unsigned i = 0; i < uses->len; i++) {
        if (g_array_index(uses, Use, i).declares)
            g_hash_table_insert(declarers, use_dup_document(&g_array_index(uses, Use, i), catalog),
                                NULL);
    }
    for (unsigned i = 0; i < uses->len; i++) {
        g_autofree char *document = use_dup_document(&g_array_index(uses, Use, i), catalog);

        g_ptr_array_add(stages, dup_stage(source, document, declarers));
        if (!g_hash_table_contains(declarers, stages->pdata[i]))
            return;
    }

    g_hash_table_insert(kept, dup_stage(source, home, declarers), NULL);
    keep_uses_of(uses, stages, kept);
}

void namesakes_drop(const MusterSource *source, const Thing *thing, GArray *uses)
{
    g_autofree char *home =
        muster_document_dup_path(muster_source_get_catalog(source), thing->path);

    if (thing_has_kind(thing, MUSTER_REFERS_PLACE) || thing->kind == MUSTER_REFERS_LAYER)
        drop_other_places(source, home, uses);
    else if (muster_reference_is_local(thing->kind))
        drop_local_namesakes(source, home, uses);
}
