#include "host/job.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static void new_file_free(void *data)
{
    MusterNewFile *file = data;

    g_free(file->name);
    g_bytes_unref(file->bytes);
    g_free(file);
}

MusterJob *job_new(const MusterSource *source, const MusterKind *extension,
                   GCancellable *cancellable)
{
    MusterJob *job = g_new0(MusterJob, 1);

    job->extension = extension;
    job->source = muster_source_ref(source);
    job->diagnostics = muster_diagnostics_new(NULL);
    job->cancellable = cancellable;
    job->id_state = (uint64_t)g_random_int() << 32 | g_random_int();
    job->files = g_ptr_array_new_with_free_func(new_file_free);
    job->arena = arena_new();
    job->values = g_ptr_array_new_with_free_func((GDestroyNotify)muster_value_unref);
    job->buffers = g_ptr_array_new_with_free_func(g_free);
    job->builders = g_ptr_array_new_with_free_func((GDestroyNotify)muster_builder_free);
    return job;
}

void job_free(MusterJob *job)
{
    muster_source_unref(job->source);
    muster_diagnostics_unref(job->diagnostics);
    g_ptr_array_unref(job->files);
    arena_free(job->arena);
    g_ptr_array_unref(job->values);
    g_ptr_array_unref(job->buffers);
    g_ptr_array_unref(job->builders);
    g_free(job);
}

const MusterValue *job_keep(MusterJob *job, MusterValue *value)
{
    g_ptr_array_add(job->values, value);
    return value;
}

const char *job_keep_buffer(MusterJob *job, char *buffer)
{
    g_ptr_array_add(job->buffers, buffer);
    return buffer;
}

static void G_GNUC_PRINTF(4, 0) report(MusterJob *job, MusterSeverity severity, const char *path,
                                       const char *format, va_list arguments)
{
    g_autofree char *raw = g_strdup_vprintf(_(format), arguments);
    g_autofree char *message = g_utf8_make_valid(raw, -1);
    MusterDiagnostic diagnostic = {
        .id = job->extension->id, .severity = severity, .path = path, .message = message};

    muster_diagnostics_add(job->diagnostics, &diagnostic);
}

void job_warn(MusterJob *job, const char *path, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(job, MUSTER_SEVERITY_WARNING, path, format, arguments);
    va_end(arguments);
}

bool job_fail(MusterJob *job, const char *path, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(job, MUSTER_SEVERITY_ERROR, path, format, arguments);
    va_end(arguments);
    job->has_failed = true;
    return false;
}

bool job_should_stop(const MusterJob *job)
{
    return job->has_failed || g_cancellable_is_cancelled(job->cancellable);
}

bool job_check(const MusterJob *job, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(job->cancellable, error) &&
           muster_diagnostics_check(job->diagnostics, error);
}

MusterJobResult *job_dup_result(MusterJob *job, GError **error)
{
    if (!job_check(job, error))
        return NULL;

    MusterJobResult *result = g_new(MusterJobResult, 1);
    size_t count = muster_diagnostics_get_count(job->diagnostics);

    result->tree = muster_value_ref(muster_source_get_tree(job->source));
    result->files = g_ptr_array_ref(job->files);
    result->parts = job->parts ? parts_dup_list(job->parts) : NULL;
    result->warnings = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++)
        result->warnings[i] = muster_diagnostic_format(muster_diagnostics_get(job->diagnostics, i));
    return result;
}

void muster_job_result_free(MusterJobResult *result)
{
    if (result == NULL)
        return;

    muster_value_unref(result->tree);
    g_ptr_array_unref(result->files);
    g_strfreev(result->warnings);
    g_clear_pointer(&result->parts, g_ptr_array_unref);
    g_free(result);
}

static const char *explain(MusterJob *job, const char **why, const char *cause)
{
    if (why != NULL)
        *why = arena_strdup(job->arena, cause);
    return NULL;
}

const char *job_read_file(MusterJob *job, const char *file, size_t *size, const char **why)
{
    g_autoptr(GError) error = NULL;
    GStatBuf status;
    char *contents;

    if (g_stat(file, &status) != 0)
        return explain(job, why, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return explain(job, why, _("It is not an ordinary file"));
    if (status.st_size > MUSTER_MAX_DOCUMENT_SIZE) {
        return explain(job, why,
                       arena_printf(job->arena, _("It is larger than the limit of %u MiB"),
                                    MUSTER_MAX_DOCUMENT_SIZE >> 20));
    }
    if (!g_file_get_contents(file, &contents, size, &error))
        return explain(job, why, error->message);
    return job_keep_buffer(job, contents);
}

static const MusterNewFile *find_file(const MusterJob *job, const char *name)
{
    for (guint i = 0; i < job->files->len; i++) {
        const MusterNewFile *file = job->files->pdata[i];

        if (g_str_equal(file->name, name))
            return file;
    }
    return NULL;
}

static GBytes *dup_asset(const MusterJob *job, const char *asset, GError **error)
{
    const MusterNewFile *added = find_file(job, asset);

    return added != NULL ? g_bytes_ref(added->bytes)
                         : muster_source_read_asset(job->source, asset, error);
}

const char *job_read_asset(MusterJob *job, const char *asset, size_t *size, const char **why)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = dup_asset(job, asset, &error);

    if (error != NULL)
        return explain(job, why, error->message);

    char *contents = g_bytes_unref_to_data(bytes, size);

    contents = g_realloc(contents, *size + 1);
    contents[*size] = '\0';
    return job_keep_buffer(job, contents);
}

static bool check_name(MusterJob *job, const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    bool is_sound = parts[0] != NULL;

    for (char **part = parts; *part != NULL; part++)
        is_sound = is_sound && (*part)[0] != '\0' && (*part)[0] != '.';
    return is_sound || job_fail(job, NULL, N_("“%s” is hidden, or leads out of its folder."), name);
}

static void add_file(MusterJob *job, const char *name, GBytes *bytes)
{
    MusterNewFile *file = g_new(MusterNewFile, 1);

    *file = (MusterNewFile){g_strdup(name), g_bytes_ref(bytes)};
    g_ptr_array_add(job->files, file);
}

const char *job_add_asset(MusterJob *job, const char *name, const void *bytes, size_t size)
{
    if (!check_name(job, name))
        return NULL;

    g_autoptr(GBytes) content = g_bytes_new(bytes, size);
    const char *dot = strrchr(name, '.');
    int stem = (int)(dot != NULL && strchr(dot, '/') == NULL ? (size_t)(dot - name) : strlen(name));
    const char *candidate = arena_strdup(job->arena, name);

    for (unsigned number = 2;; number++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) present = dup_asset(job, candidate, &error);

        if (present != NULL && g_bytes_equal(present, content))
            return candidate;
        if (g_error_matches(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND)) {
            add_file(job, candidate, content);
            return candidate;
        }
        if (error != NULL) {
            job_fail(job, NULL, "%s", error->message);
            return NULL;
        }
        candidate = arena_printf(job->arena, "%.*s-%u%s", stem, name, number, name + stem);
    }
}

bool job_write_file(MusterJob *job, const char *name, const void *bytes, size_t size)
{
    if (!check_name(job, name))
        return false;
    if (find_file(job, name) != NULL)
        return job_fail(job, NULL, N_("“%s” would be written twice."), name);

    g_autoptr(GBytes) content = g_bytes_new(bytes, size);

    add_file(job, name, content);
    return true;
}
