/* Compiles a whole project, in the order in which its documents depend on each other. */
#include "content/compiler.h"
#include "content/compound.h"
#include "content/field.h"
#include "content/settings.h"
#include "document/source.h"
#include "registry/registry.h"

#include <glib/gi18n-lib.h>

/* The project's names while they are gathered. */
typedef struct Census {
    Arena *arena;
    GPtrArray *names[REFERENCE_KIND_COUNT];
    GArray *loose_names;
} Census;

static void note_declaration(const char *name, const MusterSetting *setting, void *data)
{
    Census *census = data;
    MusterReferenceKind kind =
        setting->refers == MUSTER_REFERS_ENTITY ? MUSTER_REFERS_PLACE : setting->refers;

    if (reference_is_loose(kind)) {
        LooseName loose = {{kind, setting->family}, arena_strdup(census->arena, name)};
        g_array_append_val(census->loose_names, loose);
    } else if (kind >= MUSTER_REFERS_TEAM && kind < REFERENCE_KIND_COUNT &&
               !muster_reference_is_local(kind)) {
        g_ptr_array_add(census->names[kind], g_strdup(name));
    }
    if (kind == MUSTER_REFERS_RESOURCE)
        g_ptr_array_add(census->names[MUSTER_REFERS_STAT], g_strdup(name));
}

static void collect_names(const Compiler *compiler)
{
    MusterContent *content = compiler->content;
    g_autoptr(GArray) loose = g_array_new(false, false, sizeof(LooseName));
    Census census = {compiler->arena, .loose_names = loose};

    for (MusterReferenceKind kind = 0; kind < G_N_ELEMENTS(census.names); kind++) {
        census.names[kind] = g_ptr_array_new_with_free_func(g_free);
        source_list_given_names(content->source, kind, census.names[kind]);
    }
    source_visit_declarations(content->source, NULL, note_declaration, &census);
    g_ptr_array_add(census.names[MUSTER_REFERS_STAT],
                    g_strdup(compiler_get_project_name(compiler, "amount_stat")));
    g_ptr_array_add(census.names[MUSTER_REFERS_VAR],
                    g_strdup(compiler_get_project_name(compiler, "owner_var")));

    for (MusterReferenceKind kind = 0; kind < G_N_ELEMENTS(census.names); kind++) {
        content->names[kind] = names_new(compiler->arena, census.names[kind]);
        g_ptr_array_unref(census.names[kind]);
    }
    content->loose_names = (MusterList){
        arena_copy(compiler->arena, loose->data, loose->len * sizeof(LooseName)), NULL, loose->len};
}

static void name_everything(Compiler *compiler)
{
    MusterContent *content = compiler->content;
    const MusterValue *teams = compiler_get(compiler, "project", "teams");
    g_autoptr(GPtrArray) team_stats = g_ptr_array_new();
    g_autoptr(GPtrArray) team_vars = g_ptr_array_new();

    collect_names(compiler);
    names_append_to(&content->names[MUSTER_REFERS_RESOURCE], team_stats);
    for (size_t i = 0; i < muster_value_get_count(teams); i++) {
        append_keys(muster_value_get_member(muster_value_get_item(teams, i), "stats"), team_stats);
        append_keys(muster_value_get_member(muster_value_get_item(teams, i), "vars"), team_vars);
    }
    content->team_stats = names_new(compiler->arena, team_stats);
    content->team_vars = names_new(compiler->arena, team_vars);

    compiler->is_written =
        arena_array(compiler->arena, bool, content->names[MUSTER_REFERS_STAT].count);
    compiler->is_made =
        arena_array(compiler->arena, bool, content->names[MUSTER_REFERS_ARCHETYPE].count);
}

static void link_archetypes(Compiler *compiler)
{
    MusterContent *content = compiler->content;
    const Names *ids = &content->names[MUSTER_REFERS_ARCHETYPE];
    const Names *brains = &content->names[MUSTER_REFERS_BRAIN];
    const Names *profiles = &content->names[MUSTER_REFERS_STEERING];
    Archetype *archetypes = arena_array(compiler->arena, Archetype, ids->count + 1);

    content->archetypes = archetypes;
    content->archetype_count = ids->count;
    for (uint32_t i = 0; i < ids->count; i++)
        link_archetype(compiler, &archetypes[i], ids->names[i]);
    link_director(compiler, &archetypes[ids->count]);

    for (uint32_t i = 0; i < brains->count; i++) {
        if (!g_hash_table_contains(compiler->used,
                                   compiler_path(compiler, "brains", brains->names[i], NULL)))
            check_unused(compiler, brains->names[i], NULL);
    }
    for (uint32_t i = 0; i < profiles->count; i++) {
        if (!g_hash_table_contains(compiler->used,
                                   compiler_path(compiler, "steering", profiles->names[i], NULL)))
            check_unused(compiler, NULL, profiles->names[i]);
    }
}

static void link_systems(Scope *scope)
{
    Compiler *compiler = scope->compiler;
    g_autoptr(GArray) systems = g_array_new(false, false, sizeof(MusterVariant));
    const MusterKind *kind;

    for (size_t i = 0; (kind = muster_catalog_get_kind(compiler->catalog, FAMILY_SYSTEM, i)); i++) {
        const char *path =
            compiler_path(compiler, compiler_path(compiler, "project.systems", kind->plugin, NULL),
                          system_get_key(kind), NULL);
        const MusterValue *value = muster_value_get(compiler->tree, path);

        /* Settings for a plugin that the project does not list are an error, which binding gives.
         */
        if (value || content_enables(compiler->content, kind->plugin))
            g_array_append_vals(
                systems, &(MusterVariant){kind->kind, bind_kind(scope, kind, value, path)}, 1);
    }
    compiler->content->systems = (MusterList){
        arena_copy(compiler->arena, systems->data, systems->len * sizeof(MusterVariant)), NULL,
        systems->len};
}

static void link_hud(Compiler *compiler)
{
    static const MusterSetting hud_setting = {
        .type = MUSTER_SETTING_LIST,
        .element = &hud_item_setting,
    };
    MusterContent *content = compiler->content;
    uint32_t followed = MIN(content->project.camera.follow, content->archetype_count);
    Scope scope = scope_of(compiler, &content->archetypes[followed]);

    bind_document(&scope, &hud_setting, "project.hud", &content->project.hud);
}

static void link_team(Scope *scope, Team *team, const char *path)
{
    const Compiler *compiler = scope->compiler;

    team->blocks = bind_blocks(scope, FAMILY_TEAM, path);
    for (uint32_t i = 0; i < team->vars.count; i++) {
        const char *name = team->vars.names[i];

        if (names_find(&compiler->content->team_stats, name) != MUSTER_NONE)
            compiler_error(
                compiler, "name-clash",
                compiler_path(compiler, compiler_path(compiler, path, "vars", NULL), name, NULL),
                _("“%s” is already a stat of teams, so team.%s cannot mean this var."), name, name);
    }
}

static void link_project(Scope *scope)
{
    Compiler *compiler = scope->compiler;
    Project *project = &compiler->content->project;

    bind_document(scope, &project_setting, "project", project);
    link_triggers(scope, project->triggers, "project.triggers", "project");
    link_systems(scope);
    link_hud(compiler);

    if (project->teams.count > MAX_TEAMS)
        compiler_error(compiler, "too-many", "project.teams", _("A project has at most %d teams."),
                       MAX_TEAMS);
    for (uint32_t i = 0; i < project->teams.count; i++)
        link_team(scope, &list_edit(Team, project->teams)[i],
                  compiler_path(compiler, "project.teams", project->teams.names[i], NULL));
}

static void link_maps(Scope *scope)
{
    MusterContent *content = scope->compiler->content;
    const Names *tileset_ids = &content->names[MUSTER_REFERS_TILESET];
    const Names *map_ids = &content->names[MUSTER_REFERS_MAP];
    Map *maps = arena_array(content->arena, Map, map_ids->count);

    content->maps = maps;
    for (uint32_t i = 0; i < tileset_ids->count; i++)
        check_tileset(scope, tileset_ids->names[i]);
    for (uint32_t i = 0; i < map_ids->count; i++)
        link_map(scope, &maps[i], map_ids->names[i]);
}

/* Binds what a scenario has in common with a map, for the checks. */
static void link_stages(Scope *scope)
{
    Compiler *compiler = scope->compiler;
    const Names *ids = &compiler->content->names[MUSTER_REFERS_SCENARIO];

    compiler->stages = arena_array(compiler->arena, ScenarioStage, ids->count);
    for (uint32_t i = 0; i < ids->count; i++) {
        const char *path = compiler_path(compiler, "scenarios", ids->names[i], NULL);

        bind_document(scope, &scenario_setting, path, &compiler->stages[i]);
        link_triggers(scope, compiler->stages[i].triggers,
                      compiler_path(compiler, path, "triggers", NULL), "map");
    }
}

static void complete_brains_of(Compiler *compiler, const Archetype *archetype)
{
    for (uint32_t i = 0; i < archetype->running_brain_count; i++) {
        const Brain *brain = archetype->running_brains[i];
        Scope scope = scope_of(compiler, archetype);

        if (brain_kind(brain)->complete)
            brain_kind(brain)->complete(&scope, brain);
    }
}

static void complete_brains(Compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->content->archetype_count; i++)
        complete_brains_of(compiler, &compiler->content->archetypes[i]);
    for (guint i = 0; i < compiler->stand_ins->len; i++)
        complete_brains_of(compiler, compiler->stand_ins->pdata[i]);
}

/* Looks for what is allowed, and cannot work. */
static void check_everything(Compiler *compiler)
{
    check_divisors(compiler);
    check_fields(compiler);
    check_input(compiler);
    check_modes(compiler);
    check_scenarios(compiler);
    check_steps(compiler);
}

/* The content is whole only if there was no error. `check` may be NULL. */
static MusterContent *compile(const MusterSource *source, const MusterRegistry *registry,
                              Compiler *compiler, void (*check)(Compiler *compiler))
{
    MusterContent *content = content_new(source, registry);
    g_autoptr(GArray) formulas = g_array_new(false, false, sizeof(CompiledFormula));
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) faulty = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) stand_ins = g_ptr_array_new();
    g_autoptr(GHashTable) named_objects =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)muster_value_unref);

    compiler->content = content;
    compiler->arena = content->arena;
    compiler->catalog = muster_registry_get_catalog(registry);
    compiler->tree = muster_source_get_merged(source);
    compiler->formulas = formulas;
    compiler->used = used;
    compiler->faulty = faulty;
    compiler->stand_ins = stand_ins;
    compiler->named_objects = named_objects;

    name_everything(compiler);
    link_archetypes(compiler);

    Scope director = scope_of(compiler, &content->archetypes[content->archetype_count]);
    link_project(&director);
    link_maps(&director);
    link_stages(&director);
    check_uncalled_routines(compiler);
    complete_brains(compiler);
    if (check)
        check(compiler);
    return content;
}

MusterContent *compile_regardless(const MusterSource *source, const MusterRegistry *registry,
                                  MusterDiagnostics *diagnostics)
{
    muster_source_validate(source, "", diagnostics);
    return compile(source, registry, &(Compiler){.diagnostics = diagnostics}, NULL);
}

MusterContent *muster_content_compile(const MusterSource *source, const MusterRegistry *registry,
                                      MusterDiagnostics *diagnostics)
{
    g_autoptr(MusterDiagnostics) found = muster_diagnostics_new(source);
    Compiler compiler = {.diagnostics = found};

    muster_source_validate(source, "", found);

    g_autoptr(MusterContent) content = compile(source, registry, &compiler, check_everything);

    muster_diagnostics_add_all(diagnostics, found);
    return muster_diagnostics_count_errors(found) == 0 ? g_steal_pointer(&content) : NULL;
}

MusterContent *content_compile_or_fail(const MusterSource *source, const MusterRegistry *registry,
                                       GError **error)
{
    g_autoptr(MusterDiagnostics) diagnostics = muster_diagnostics_new(source);
    g_autoptr(MusterContent) content = compile_regardless(source, registry, diagnostics);

    return muster_diagnostics_check(diagnostics, error) ? g_steal_pointer(&content) : NULL;
}

static void clear_formula_name(void *name)
{
    g_free(((MusterFormulaName *)name)->path);
    g_free(((MusterFormulaName *)name)->declaration);
}

static int compare_formula_names(const void *a, const void *b)
{
    const MusterFormulaName *first = a;
    const MusterFormulaName *second = b;
    int order = strcmp(first->path, second->path);

    if (order == 0)
        order = (int)second->is_key - (int)first->is_key;
    if (order == 0)
        order = (int)first->start - (int)second->start;
    return order != 0 ? order : g_strcmp0(first->declaration, second->declaration);
}

GArray *muster_source_list_formula_names(const MusterSource *source, const MusterRegistry *registry)
{
    g_autoptr(MusterDiagnostics) ignored = muster_diagnostics_new(NULL);
    GArray *names = g_array_new(false, false, sizeof(MusterFormulaName));
    Compiler compiler = {.diagnostics = ignored, .formula_names = names};

    g_array_set_clear_func(names, clear_formula_name);
    muster_content_unref(compile(source, registry, &compiler, check_scenarios));

    /* A formula is compiled once for each archetype that uses it. */
    g_array_sort(names, compare_formula_names);
    for (guint i = names->len; i > 1; i--) {
        if (compare_formula_names(&g_array_index(names, MusterFormulaName, i - 1),
                                  &g_array_index(names, MusterFormulaName, i - 2)) == 0)
            g_array_remove_index(names, i - 1);
    }
    return names;
}

GStrv muster_source_list_formula_words(const MusterSource *source, const MusterRegistry *registry,
                                       const char *path)
{
    g_autoptr(MusterDiagnostics) ignored = muster_diagnostics_new(NULL);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    Compiler compiler = {.diagnostics = ignored, .words_path = path, .words = words};
    g_autoptr(MusterContent) content = compile(source, registry, &compiler, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    Names sorted = names_new(content->arena, words);

    for (uint32_t i = 0; i < sorted.count; i++)
        g_strv_builder_add(builder, sorted.names[i]);
    return g_strv_builder_end(builder);
}
