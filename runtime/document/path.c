#include <muster/value.h>

#include <string.h>

GStrv muster_path_split(const char *path)
{
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GString) key = g_string_new(NULL);

    for (const char *next = path; path[0] != '\0'; next++) {
        if (*next == '.' || *next == '\0') {
            g_ptr_array_add(keys, g_strdup(key->str));
            g_string_truncate(key, 0);
            if (*next == '\0')
                break;
            continue;
        }

        if (*next == '\\' && next[1] != '\0')
            next++;
        g_string_append_c(key, *next);
    }
    g_ptr_array_add(keys, NULL);
    return (GStrv)g_ptr_array_free(keys, FALSE);
}

void muster_path_append(GString *path, const char *key)
{
    if (path->len > 0)
        g_string_append_c(path, '.');

    for (; *key != '\0'; key++) {
        if (*key == '.' || *key == '\\')
            g_string_append_c(path, '\\');
        g_string_append_c(path, *key);
    }
}

char *muster_path_join(const char *path, const char *key)
{
    GString *joined = g_string_new(path);

    muster_path_append(joined, key);
    return g_string_free(joined, FALSE);
}

char *muster_path_join_index(const char *path, size_t index)
{
    return g_strdup_printf("%s%s%zu", path, path[0] != '\0' ? "." : "", index);
}

char *muster_path_dup_parent(const char *path)
{
    size_t last_dot = 0;

    for (size_t i = 0; path[i] != '\0'; i++) {
        if (path[i] == '\\' && path[i + 1] != '\0')
            i++;
        else if (path[i] == '.')
            last_dot = i;
    }
    return g_strndup(path, last_dot);
}

char *muster_path_dup_key(const char *path)
{
    g_auto(GStrv) keys = muster_path_split(path);
    guint count = g_strv_length(keys);

    return g_strdup(count > 0 ? keys[count - 1] : "");
}

bool muster_path_is_within(const char *path, const char *ancestor)
{
    size_t length = strlen(ancestor);

    return length == 0 ||
           (strncmp(path, ancestor, length) == 0 && (path[length] == '\0' || path[length] == '.'));
}
