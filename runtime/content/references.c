/* Resolves names in documents, and reports where something is wrong. */
#include "content/compiler.h"

#include <glib/gi18n-lib.h>

char *compiler_dup_written_path(const Compiler *compiler, const char *path)
{
    const MusterValue *written = muster_source_get_tree(compiler->content->source);
    g_autofree char *document = muster_document_dup_path(compiler->catalog, path);

    if (!document)
        return g_strdup(path);

    const char *rest = path + strlen(document);
    g_autofree char *folder = muster_path_dup_parent(document);

    /* The steps are counted, since `extend` may form a cycle. Validation reports that. */
    for (int step = 0; step < (int)MUSTER_MAX_DOCUMENT_DEPTH; step++) {
        g_autofree char *candidate = g_strconcat(document, rest, NULL);
        const MusterValue *extend =
            muster_value_get_member(muster_value_get(written, document), "extend");

        if (muster_value_get(written, candidate))
            return g_steal_pointer(&candidate);
        if (!muster_value_get_string(extend, NULL))
            break;

        g_free(document);
        document = muster_path_join(folder, muster_value_get_string(extend, NULL));
    }
    return g_strdup(path);
}

G_GNUC_PRINTF(5, 0)
static void report(const Compiler *compiler, MusterSeverity severity, const char *id,
                   const char *path, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *written = compiler_dup_written_path(compiler, path);
    MusterDiagnostic diagnostic = {
        .id = id, .severity = severity, .path = written, .message = message};

    /* A brain is compiled for each archetype that uses it, and one slip is still one error. */
    if (severity != MUSTER_SEVERITY_ERROR ||
        g_hash_table_add(compiler->faulty, g_strconcat(id, " ", written, NULL)))
        muster_diagnostics_add(compiler->diagnostics, &diagnostic);
}

void compiler_error(const Compiler *compiler, const char *id, const char *path, const char *format,
                    ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(compiler, MUSTER_SEVERITY_ERROR, id, path, format, arguments);
    va_end(arguments);
}

void compiler_warning(const Compiler *compiler, const char *id, const char *path,
                      const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(compiler, MUSTER_SEVERITY_WARNING, id, path, format, arguments);
    va_end(arguments);
}

void require_plugin(Compiler *compiler, const char *plugin, const char *what, const char *path)
{
    if (plugin && !content_enables(compiler->content, plugin))
        compiler_error(compiler, "plugin-not-enabled", path,
                       _("“%s” comes from the plugin “%s”. Add that to the project's plugins."),
                       what, plugin);
}

static const char *describe_absence(MusterReferenceKind kind)
{
    static const char *const sentences[] = {
        [MUSTER_REFERS_MAP] = N_("is not a map."),
        [MUSTER_REFERS_TILESET] = N_("is not a tileset."),
        [MUSTER_REFERS_ARCHETYPE] = N_("is not an archetype."),
        [MUSTER_REFERS_BRAIN] = N_("is not a brain."),
        [MUSTER_REFERS_STEERING] = N_("is not a steering profile."),
        [MUSTER_REFERS_SCENARIO] = N_("is not a scenario."),
        [MUSTER_REFERS_IMAGE] = N_("is not an image under assets."),
        [MUSTER_REFERS_SOUND] = N_("is not a sound under assets."),
        [MUSTER_REFERS_PLUGIN] = N_("is not a plugin that is installed, built and trusted."),
        [MUSTER_REFERS_TEAM] = N_("is not a team."),
        [MUSTER_REFERS_RESOURCE] = N_("is not a resource."),
        [MUSTER_REFERS_STAT] = N_("is not a stat of any archetype or team."),
        [MUSTER_REFERS_VAR] = N_("is not a var of any archetype."),
        [MUSTER_REFERS_TAG] = N_("is not a tag or an archetype."),
        [MUSTER_REFERS_MESSAGE] = N_("is not a message that any step sends."),
        [MUSTER_REFERS_INPUT] = N_("is not an input."),
        [MUSTER_REFERS_VISUAL] = N_("is not a visual."),
        [MUSTER_REFERS_FIELD] = N_("is not a field."),
        [MUSTER_REFERS_BEHAVIOUR] = N_("is not a behaviour of any steering profile."),
        [MUSTER_REFERS_PLACE] = N_("is not the name of anything on any map."),
        [MUSTER_REFERS_LAYER] = N_("is not a layer of any map."),
        [MUSTER_REFERS_TILE] =
            N_("is not the name of a tile, nor a tileset and a number, as in walls:1001."),
        [MUSTER_REFERS_TERRAIN] = N_("is not a terrain of any tileset."),
        [MUSTER_REFERS_SENSOR] = N_("is not a sensor here."),
        [MUSTER_REFERS_FACT] = N_("is not a fact here."),
        [MUSTER_REFERS_STATE] = N_("is not a state here."),
        [MUSTER_REFERS_ACTION] = N_("is not an action here."),
        [MUSTER_REFERS_ENTITY] = N_("is not an entity of this scenario."),
        [MUSTER_REFERS_GOAL] = N_("is not a goal."),
        [MUSTER_REFERS_ROLE] = N_("is not a role."),
    };

    return kind < G_N_ELEMENTS(sentences) && sentences[kind] ? _(sentences[kind])
                                                             : _("is unknown.");
}

char *reference_explain_unknown(MusterReferenceKind kind, const char *name, const Names *known)
{
    g_autofree char *hint = muster_did_you_mean(name, known->names, known->count);

    return g_strdup_printf(_("“%s” %s%s"), name, describe_absence(kind), hint);
}

Names reference_list_names(const FormulaScope *scope, MusterNameKind kind, Arena *arena)
{
    switch (kind.refers) {
    case MUSTER_REFERS_SENSOR:
        return scope->sensors;
    case MUSTER_REFERS_FACT:
        return scope->facts;
    case MUSTER_REFERS_STATE:
        return scope->states;
    default:
        return content_list_names(scope->content, kind, arena);
    }
}

/* A game still runs without a picture or a sound, and with a sensor that never hears anything. */
static bool is_dispensable(MusterReferenceKind kind)
{
    return kind == MUSTER_REFERS_IMAGE || kind == MUSTER_REFERS_SOUND ||
           kind == MUSTER_REFERS_MESSAGE;
}

uint32_t bind_reference(Scope *scope, MusterReferenceKind kind, const char *name, const char *path)
{
    Names names =
        reference_list_names(&scope->names, (MusterNameKind){kind}, scope->compiler->arena);
    uint32_t index = kind == MUSTER_REFERS_TILE
                         ? muster_content_find_name(scope->compiler->content, kind, name)
                         : names_find(&names, name);

    if (index == MUSTER_NONE && path) {
        g_autofree char *message = reference_explain_unknown(kind, name, &names);

        if (is_dispensable(kind))
            compiler_warning(scope->compiler, "unknown-name", path, "%s", message);
        else
            compiler_error(scope->compiler, "unknown-name", path, "%s", message);
    }

    if (kind == MUSTER_REFERS_MESSAGE || kind == MUSTER_REFERS_PLACE ||
        kind == MUSTER_REFERS_RESOURCE || kind == MUSTER_REFERS_LAYER ||
        kind == MUSTER_REFERS_TERRAIN)
        return muster_content_find_name(scope->compiler->content, kind, name);
    return index;
}
