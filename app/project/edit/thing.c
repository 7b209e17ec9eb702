#include "project/edit/thing.h"

#include "game/error.h"

#include <glib/gi18n-lib.h>

static bool declares(const MusterSetting *setting)
{
    return setting && (setting->flags & MUSTER_SETTING_DECLARES);
}

/* A message has no entry of its own, so those who listen for it name it as its senders do. */
bool setting_gives_a_name(const MusterSetting *setting)
{
    return declares(setting) || (setting && setting->refers == MUSTER_REFERS_MESSAGE);
}

/* The kind of thing that the keys of the map at `path` name. */
static MusterReferenceKind get_key_kind(const MusterSource *source, const char *path,
                                        const MusterSetting *map)
{
    const MusterDocumentKind *folder =
        muster_catalog_find_document(muster_source_get_catalog(source), path);

    if (folder)
        return folder->refers;
    if (map && map->element && g_strcmp0(map->element->family, "entity") == 0)
        return MUSTER_REFERS_ENTITY;
    return declares(map) ? map->refers : MUSTER_REFERS_NOTHING;
}

bool thing_find(const MusterSource *source, const char *path, Thing *thing, GError **error)
{
    g_autoptr(MusterValue) value =
        muster_value_ref(muster_value_get(muster_source_get_merged(source), path));
    if (!value && !(value = muster_source_dup_effective(source, path, error)))
        return false;

    g_autofree char *parent = muster_path_dup_parent(path);
    const MusterSetting *own = muster_source_find_setting(source, path, NULL);
    const MusterSetting *outer = muster_source_find_setting(source, parent, NULL);
    const MusterValue *holder = muster_value_get(muster_source_get_merged(source), parent);

    thing->is_key = *path && muster_value_get_type(holder) == MUSTER_VALUE_MAP &&
                    (!own || !outer || outer->type == MUSTER_SETTING_MAP);
    if (thing->is_key) {
        thing->is_scoped = outer && outer->flags & MUSTER_SETTING_SCOPED;
        thing->kind =
            thing->is_scoped ? MUSTER_REFERS_NOTHING : get_key_kind(source, parent, outer);
        thing->family = outer ? outer->family : NULL;
        thing->name = muster_path_dup_key(path);
    } else if (setting_gives_a_name(own) && muster_value_get_string(value, NULL)) {
        thing->kind = own->refers;
        thing->family = own->family;
        thing->name = g_strdup(muster_value_get_string(value, NULL));
    } else {
        g_set_error(error, PROJECT_ERROR, PROJECT_ERROR_INVALID,
                    _("%s is not something that has a name."), path);
        return false;
    }

    thing->path = g_strdup(path);
    return true;
}

void thing_clear(Thing *thing)
{
    g_clear_pointer(&thing->name, g_free);
    g_clear_pointer(&thing->path, g_free);
}

/* A resource is also a stat, an archetype's id a tag, and an entity a place. */
static MusterReferenceKind widen(MusterReferenceKind kind)
{
    switch (kind) {
    case MUSTER_REFERS_RESOURCE:
        return MUSTER_REFERS_STAT;
    case MUSTER_REFERS_ARCHETYPE:
        return MUSTER_REFERS_TAG;
    case MUSTER_REFERS_ENTITY:
        return MUSTER_REFERS_PLACE;
    default:
        return kind;
    }
}

bool thing_has_kind(const Thing *thing, MusterReferenceKind kind)
{
    return kind != MUSTER_REFERS_NOTHING && widen(kind) == widen(thing->kind);
}

bool thing_fits_setting(const Thing *thing, const MusterSetting *setting)
{
    return setting && thing_has_kind(thing, setting->refers) &&
           (thing->kind != MUSTER_REFERS_CUSTOM || g_strcmp0(thing->family, setting->family) == 0);
}

bool thing_can_be_in_formulas(const Thing *thing)
{
    switch (widen(thing->kind)) {
    case MUSTER_REFERS_TAG:
    case MUSTER_REFERS_TEAM:
    case MUSTER_REFERS_STAT:
    case MUSTER_REFERS_VAR:
    case MUSTER_REFERS_INPUT:
    case MUSTER_REFERS_FIELD:
    case MUSTER_REFERS_PLACE:
    case MUSTER_REFERS_LAYER:
    case MUSTER_REFERS_TILESET:
    case MUSTER_REFERS_TILE:
    case MUSTER_REFERS_TERRAIN:
    case MUSTER_REFERS_SENSOR:
    case MUSTER_REFERS_FACT:
    case MUSTER_REFERS_STATE:
    case MUSTER_REFERS_ROLE:
        return true;
    default:
        return false;
    }
}

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (guchar)byte >= 0x80;
}

const char *thing_find_word(const Thing *thing, const char *text, const char *from)
{
    size_t length = strlen(thing->name);

    for (const char *word = from; length > 0 && (word = strstr(word, thing->name)); word++) {
        if (!(word > text && is_word_byte(word[-1])) && !is_word_byte(word[length]))
            return word;
    }
    return NULL;
}

static void use_clear(void *data)
{
    Use *use = data;

    g_free(use->path);
    g_free(use->changed);
}

GArray *uses_new(void)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(Use));

    g_array_set_clear_func(uses, use_clear);
    return uses;
}

char *use_dup_document(const Use *use, const MusterCatalog *catalog)
{
    char *document = muster_document_dup_path(catalog, use->changed ? use->changed : use->path);

    return document ? document : g_strdup("");
}
