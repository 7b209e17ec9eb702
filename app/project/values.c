#include "project/values.h"

const MusterValue *source_find_document(const MusterSource *source, const char *folder,
                                        const char *id)
{
    const MusterValue *all = muster_value_get_member(muster_source_get_merged(source), folder);

    return id ? muster_value_get_member(all, id) : NULL;
}

void value_put(MusterValue **root, const char *path, MusterValue *value)
{
    MusterValue *changed = muster_value_set(*root, path, value, NULL);

    muster_value_unref(value);
    if (changed) {
        muster_value_unref(*root);
        *root = changed;
    }
}

const char *value_get_text(const MusterValue *value, const char *key, const char *fallback)
{
    const char *text = muster_value_get_string(muster_value_get_member(value, key), "");
    return *text ? text : fallback;
}
