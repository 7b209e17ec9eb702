/* Documents as files: their names, and their bytes in both directions. */
#include "document/document.h"

#include "document/json_write.h"
#include "document/setting.h"
#include "document/strict.h"
#include "document/value.h"

#include <glib/gi18n-lib.h>

bool document_kind_has_folder(const MusterDocumentKind *kind)
{
    return kind->refers != MUSTER_REFERS_NOTHING;
}

bool document_kind_extends(const MusterCatalog *catalog, const MusterDocumentKind *kind)
{
    return muster_setting_get_member(catalog, kind->setting, NULL, EXTEND_KEY) != NULL;
}

const char *document_get_parent(const MusterValue *document)
{
    const char *id = muster_value_get_string(muster_value_get_member(document, EXTEND_KEY), "");

    return id[0] != '\0' ? id : NULL;
}

const MusterDocumentKind *document_find_kind(const MusterCatalog *catalog, const char *path)
{
    size_t length = strcspn(path, ".");
    g_autofree char *folder = g_strndup(path, length);
    const MusterDocumentKind *kind = muster_catalog_find_document(catalog, folder);

    return kind != NULL && (!document_kind_has_folder(kind) || path[length] == '.') ? kind : NULL;
}

char *muster_document_dup_path(const MusterCatalog *catalog, const char *path)
{
    const MusterDocumentKind *kind = document_find_kind(catalog, path);
    g_auto(GStrv) keys = muster_path_split(path);

    if (kind == NULL)
        return NULL;
    return document_kind_has_folder(kind) ? muster_path_join(keys[0], keys[1]) : g_strdup(keys[0]);
}

char *muster_document_dup_file(const MusterCatalog *catalog, const char *path)
{
    const MusterDocumentKind *kind = document_find_kind(catalog, path);
    g_auto(GStrv) keys = muster_path_split(path);

    if (kind == NULL)
        return NULL;
    if (!document_kind_has_folder(kind))
        return g_strconcat(keys[0], DOCUMENT_SUFFIX, NULL);

    /* No path, whatever it came from, names a file outside its folder. */
    if (strchr(keys[1], '/') != NULL)
        return NULL;
    return g_strconcat(keys[0], "/", keys[1], DOCUMENT_SUFFIX, NULL);
}

char *muster_document_dup_path_of_file(const MusterCatalog *catalog, const char *file)
{
    if (!g_str_has_suffix(file, DOCUMENT_SUFFIX) || !g_utf8_validate(file, -1, NULL))
        return NULL;

    g_autofree char *stem = g_strndup(file, strlen(file) - strlen(DOCUMENT_SUFFIX));
    g_auto(GStrv) parts = g_strsplit(stem, "/", -1);
    const MusterDocumentKind *kind = muster_catalog_find_document(catalog, parts[0]);

    if (kind == NULL || g_strv_length(parts) != (document_kind_has_folder(kind) ? 2 : 1))
        return NULL;
    if (!document_kind_has_folder(kind))
        return g_strdup(parts[0]);

    /* Hidden files are other programs' locks and backups. */
    return parts[1][0] != '.' && parts[1][0] != '\0' ? muster_path_join(parts[0], parts[1]) : NULL;
}

bool muster_document_check_id(const char *id, GError **error)
{
    enum {
        LONGEST_ID = 200
    };
    bool is_sound = id[0] != '\0' && strlen(id) <= LONGEST_ID && g_utf8_validate(id, -1, NULL);

    for (const char *next = id; is_sound && *next != '\0'; next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);
        bool is_inner = next != id && next[1] != '\0';

        is_sound = g_unichar_isalnum(c) || g_unichar_ismark(c) || c == '_' || c == '-' ||
                   (is_inner && (c == ' ' || c == '.'));
    }

    if (!is_sound) {
        g_autofree char *shown = g_utf8_make_valid(id, -1);

        g_set_error(
            error, MUSTER_ERROR, MUSTER_ERROR_INVALID,
            _("“%s” cannot be an id. Use letters, digits, “_” and “-”, in at most %d bytes."),
            shown, LONGEST_ID);
    }
    return is_sound;
}

typedef struct Trimming {
    const MusterCatalog *catalog;
    GHashTable *defaults; /* by descriptor, since a map may hold many thousands of entities */
    const MusterSetting *setting;
    const MusterValue *value;
} Trimming;

static MusterValue *trim_defaults(const Trimming *trimming);

static bool is_default(const Trimming *trimming, const MusterSetting *setting,
                       const MusterValue *value)
{
    MusterValue *initial = g_hash_table_lookup(trimming->defaults, setting);

    if (initial == NULL) {
        initial = muster_setting_dup_default(setting);
        g_hash_table_insert(trimming->defaults, (void *)setting, initial);
    }
    return muster_value_equal(initial, value);
}

static MusterValue *trim_member(const char *key, const MusterValue *member, void *data)
{
    const Trimming *parent = data;
    const MusterSetting *setting =
        muster_setting_get_member(parent->catalog, parent->setting, parent->value, key);
    g_autoptr(MusterValue) trimmed =
        trim_defaults(&(Trimming){parent->catalog, parent->defaults, setting, member});

    if (setting == NULL || !setting_has_fields(parent->setting) ||
        (setting->flags & MUSTER_SETTING_REQUIRED) != 0)
        return g_steal_pointer(&trimmed);

    /* An empty block still tells its plugin that this thing takes part. */
    bool is_block =
        muster_catalog_find_block(parent->catalog, parent->setting->family, key) != NULL;

    if (!is_block && (is_default(parent, setting, member) || is_default(parent, setting, trimmed)))
        return NULL;
    return g_steal_pointer(&trimmed);
}

static MusterValue *trim_defaults(const Trimming *trimming)
{
    if (!setting_describes_members(trimming->setting, trimming->value))
        return muster_value_ref(trimming->value);
    return value_rewrite(trimming->value, trim_member, (void *)trimming);
}

GBytes *muster_document_write(const MusterCatalog *catalog, const char *path,
                              const MusterValue *document)
{
    const MusterDocumentKind *kind = document_find_kind(catalog, path);

    g_return_val_if_fail(kind != NULL, NULL);
    g_return_val_if_fail(muster_value_get_type(document) == MUSTER_VALUE_MAP, NULL);

    g_autoptr(GHashTable) defaults =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)muster_value_unref);
    g_autoptr(MusterValue) written = muster_value_with_member(document, "$schema", NULL);

    /* In a document that inherits, a default overrides the parent's value. */
    if (document_get_parent(written) == NULL)
        value_replace(&written,
                      trim_defaults(&(Trimming){catalog, defaults, kind->setting, written}));

    g_autofree char *schema =
        g_strconcat(document_kind_has_folder(kind) ? "../" : "./", MUSTER_SCHEMA_FOLDER "/",
                    kind->setting->name, SCHEMA_SUFFIX, NULL);
    GString *out = g_string_new(NULL);

    json_write_document(out, catalog, kind->setting, written, schema);
    return g_string_free_to_bytes(out);
}

MusterValue *muster_document_read(const MusterCatalog *catalog, const char *path, GBytes *bytes,
                                  MusterDiagnostics *diagnostics)
{
    const MusterDocumentKind *kind = document_find_kind(catalog, path);

    g_return_val_if_fail(kind != NULL, NULL);

    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    g_auto(JsonProblem) problem = {0};
    g_autoptr(MusterValue) value = strict_read(size > 0 ? text : "", size, &problem);

    if (muster_value_get_type(value) == MUSTER_VALUE_MAP) {
        value_replace(&value, muster_value_with_member(value, "$schema", NULL));
        return muster_setting_decode(catalog, kind->setting, value);
    }

    g_autofree char *file = muster_document_dup_file(catalog, path);
    MusterDiagnostic diagnostic = {
        .id = value == NULL ? problem.id : "not-an-object",
        .file = file,
        .line = value == NULL ? problem.line : 1,
        .column = problem.column,
        .path = path,
        .message = value == NULL ? problem.message : _("A document must be one JSON object."),
    };

    muster_diagnostics_add(diagnostics, &diagnostic);
    return NULL;
}
