/* Goes through a value together with its descriptors. */
#include "document/setting.h"
#include "document/source.h"
#include "document/value.h"

typedef struct Walk {
    const MusterCatalog *catalog;
    const MusterSource *source; /* may be NULL */
    MusterVisitor visitor;
    void *data;
} Walk;

static void walk_visit(const Walk *walk, const MusterVisit *visit)
{
    if (!walk->visitor(visit, walk->data) ||
        !setting_describes_members(visit->setting, visit->value))
        return;

    g_autoptr(GString) path = g_string_new(visit->path);
    size_t length = path->len;

    for (size_t i = 0; i < visit->value->count; i++) {
        char buffer[VALUE_INDEX_SIZE];
        const char *key = value_get_step(visit->value, i, buffer);
        const MusterValue *member = visit->value->items[i];
        const MusterValue *merged =
            visit->merged != visit->value ? muster_value_get_member(visit->merged, key) : NULL;

        muster_path_append(g_string_truncate(path, length), key);

        MusterVisit next = {
            .parent = visit,
            .path = path->str,
            .key = key,
            .setting =
                walk->source != NULL
                    ? source_get_member(walk->source, visit->setting, visit->merged, key)
                    : muster_setting_get_member(walk->catalog, visit->setting, visit->merged, key),
            .value = member,
            .merged = merged != NULL ? merged : member,
        };
        walk_visit(walk, &next);
    }
}

void setting_walk_from(const MusterCatalog *catalog, const MusterSource *source,
                       const MusterVisit *first, MusterVisitor visitor, void *data)
{
    if (first->value == NULL)
        return;

    g_autofree char *key = muster_path_dup_key(first->path);
    MusterVisit visit = *first;

    visit.key = key;
    visit.merged = visit.merged != NULL ? visit.merged : visit.value;
    walk_visit(&(Walk){catalog, source, visitor, data}, &visit);
}

void muster_setting_walk(const MusterCatalog *catalog, const MusterSetting *setting,
                         const MusterValue *value, const char *path, MusterVisitor visitor,
                         void *data)
{
    setting_walk_from(catalog, NULL,
                      &(MusterVisit){.path = path, .setting = setting, .value = value}, visitor,
                      data);
}
