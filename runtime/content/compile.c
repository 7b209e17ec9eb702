/* Compiles a whole project, in the order in which its documents depend on each other. */
#include "content/compiler.h"
#include "content/settings.h"

static Names collect_names(const Compiler *compiler, MusterReferenceKind kind)
{
    const MusterValue *scenarios = muster_value_get_member(compiler->tree, "scenarios");
    g_auto(GStrv) declared = muster_source_list_names(compiler->content->source, kind, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (char **name = declared; *name; name++)
        g_ptr_array_add(names, *name);

    if (kind == MUSTER_REFERS_STAT)
        g_ptr_array_add(names, (void *)compiler_get_project_name(compiler, "amount_stat"));
    if (kind == MUSTER_REFERS_VAR)
        g_ptr_array_add(names, (void *)compiler_get_project_name(compiler, "owner_var"));
    for (size_t i = 0; kind == MUSTER_REFERS_PLACE && i < muster_value_get_count(scenarios); i++)
        append_keys(muster_value_get_member(muster_value_get_item(scenarios, i), "entities"),
                    names);
    return names_new(compiler->arena, names);
}

static void name_everything(Compiler *compiler)
{
    MusterContent *content = compiler->content;
    const MusterValue *teams = compiler_get(compiler, "project", "teams");
    g_autoptr(GPtrArray) team_stats = g_ptr_array_new();

    for (MusterReferenceKind kind = MUSTER_REFERS_MAP; kind <= MUSTER_REFERS_PLACE; kind++)
        content->names[kind] = collect_names(compiler, kind);

    names_append_to(&content->names[MUSTER_REFERS_RESOURCE], team_stats);
    for (size_t i = 0; i < muster_value_get_count(teams); i++)
        append_keys(muster_value_get_member(muster_value_get_item(teams, i), "stats"), team_stats);
    content->team_stats = names_new(compiler->arena, team_stats);

    compiler->is_written =
        arena_array(compiler->arena, bool, content->names[MUSTER_REFERS_STAT].count);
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

static void link_systems(Compiler *compiler)
{
    g_autoptr(GPtrArray) systems = g_ptr_array_new();
    const MusterKind *kind;

    for (size_t i = 0; (kind = muster_catalog_get_kind(compiler->catalog, FAMILY_SYSTEM, i)); i++) {
        if (content_enables(compiler->content, kind->plugin))
            g_ptr_array_add(systems, (void *)kind->kind);
    }
    compiler->content->systems =
        (MusterList){arena_copy(compiler->arena, systems->pdata, systems->len * sizeof(void *)),
                     NULL, systems->len};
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

static void link_project(Scope *scope)
{
    Compiler *compiler = scope->compiler;
    Project *project = &compiler->content->project;

    bind_document(scope, &project_setting, "project", project);
    link_triggers(scope, project->triggers, "project.triggers", "project");
    link_systems(compiler);
    link_hud(compiler);

    if (project->teams.count > MAX_TEAMS)
        compiler_error(compiler, "too-many", "project.teams", _("A project has at most %d teams."),
                       MAX_TEAMS);
    for (uint32_t i = 0; i < project->teams.count; i++)
        list_edit(Team, project->teams)[i].blocks =
            bind_blocks(scope, FAMILY_TEAM,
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

static void check_scenarios(Scope *scope)
{
    const Names *ids = &scope->compiler->content->names[MUSTER_REFERS_SCENARIO];

    for (uint32_t i = 0; i < ids->count; i++)
        bind_document(scope, &scenario_setting,
                      compiler_path(scope->compiler, "scenarios", ids->names[i], NULL), NULL);
}

/* The content is whole only if there was no error. */
static MusterContent *compile(const MusterSource *source, const MusterRegistry *registry,
                              Compiler *compiler)
{
    MusterContent *content = content_new(source, registry);
    g_autoptr(GArray) formulas = g_array_new(false, false, sizeof(CompiledFormula));
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) faulty = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    compiler->content = content;
    compiler->arena = content->arena;
    compiler->catalog = muster_registry_get_catalog(registry);
    compiler->tree = muster_source_get_merged(source);
    compiler->formulas = formulas;
    compiler->used = used;
    compiler->faulty = faulty;

    name_everything(compiler);
    link_archetypes(compiler);

    Scope director = scope_of(compiler, &content->archetypes[content->archetype_count]);
    link_project(&director);
    link_maps(&director);
    check_scenarios(&director);
    check_divisors(compiler);
    check_input(compiler);
    check_modes(compiler);
    return content;
}

MusterContent *muster_content_compile(const MusterSource *source, const MusterRegistry *registry,
                                      MusterDiagnostics *diagnostics)
{
    g_autoptr(MusterDiagnostics) found = muster_diagnostics_new(source);
    Compiler compiler = {.diagnostics = found};

    muster_source_validate(source, "", found);

    g_autoptr(MusterContent) content = compile(source, registry, &compiler);

    muster_diagnostics_add_all(diagnostics, found);
    return muster_diagnostics_count_errors(found) == 0 ? g_steal_pointer(&content) : NULL;
}

MusterContent *content_compile_or_fail(const MusterSource *source, const MusterRegistry *registry,
                                       GError **error)
{
    g_autoptr(MusterDiagnostics) diagnostics = muster_diagnostics_new(source);
    MusterContent *content = muster_content_compile(source, registry, diagnostics);

    muster_diagnostics_check(diagnostics, error);
    return content;
}

static void clear_formula_name(void *name)
{
    g_free(((MusterFormulaName *)name)->path);
}

static int compare_formula_names(const void *a, const void *b)
{
    const MusterFormulaName *first = a;
    const MusterFormulaName *second = b;
    int order = strcmp(first->path, second->path);

    return order != 0 ? order : (int)first->start - (int)second->start;
}

GArray *muster_source_list_formula_names(const MusterSource *source, const MusterRegistry *registry)
{
    g_autoptr(MusterDiagnostics) ignored = muster_diagnostics_new(NULL);
    GArray *names = g_array_new(false, false, sizeof(MusterFormulaName));
    Compiler compiler = {.diagnostics = ignored, .formula_names = names};

    g_array_set_clear_func(names, clear_formula_name);
    muster_content_unref(compile(source, registry, &compiler));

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
    g_autoptr(MusterContent) content = compile(source, registry, &compiler);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    Names sorted = names_new(content->arena, words);

    for (uint32_t i = 0; i < sorted.count; i++)
        g_strv_builder_add(builder, sorted.names[i]);
    return g_strv_builder_end(builder);
}
