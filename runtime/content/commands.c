#include "content/commands.h"
#include "content/compiler.h"
#include "content/settings.h"
#include "document/source.h"

static const MusterSetting input_names[] = {
    {MUSTER_COMMAND_NAME("subject", MUSTER_REFERS_INPUT, N_("Input"),
                         N_("The axis or button that is held at the value"))},
    {0},
};

static const MusterSetting spawn_names[] = {
    {MUSTER_COMMAND_NAME("subject", MUSTER_REFERS_ARCHETYPE, N_("Archetype"), N_("What appears"))},
    {MUSTER_COMMAND_NAME("detail", MUSTER_REFERS_TEAM, N_("Team"), N_("The team that it is on"))},
    {0},
};

static const MusterSetting set_names[] = {
    {MUSTER_COMMAND_NAME("subject", MUSTER_REFERS_STAT, N_("Stat"), N_("The stat to change"))},
    {0},
};

static const MusterCommandInfo own_commands[] = {
    {.id = MUSTER_COMMAND_INPUT, .settings = input_names, .needs = MUSTER_COMMAND_NEEDS_SUBJECT},
    {.id = MUSTER_COMMAND_SPAWN, .settings = spawn_names, .needs = MUSTER_COMMAND_NEEDS_SUBJECT},
    {.id = MUSTER_COMMAND_SET,
     .settings = set_names,
     .needs = MUSTER_COMMAND_NEEDS_SUBJECT | MUSTER_COMMAND_NEEDS_ENTITIES},
};

void commands_fill_catalog(MusterCatalog *catalog)
{
    muster_catalog_set_family_key(catalog, FAMILY_COMMAND, "name");
    for (size_t i = 0; i < G_N_ELEMENTS(own_commands); i++) {
        const MusterCommandInfo *info = &own_commands[i];
        MusterKind kind = {FAMILY_COMMAND, info->id, .fields = info->settings, .kind = info};

        muster_catalog_add_kind(catalog, &kind, NULL);
    }
}

void command_fault_clear(CommandFault *fault)
{
    g_clear_pointer(&fault->message, g_free);
}

static bool takes_commands_of(const MusterSystemInfo *rules, const char *plugin)
{
    return rules && rules->command && muster_path_is_within(rules->id, plugin);
}

/* Whether a system or the ruleset that belongs to the plugin runs, and takes commands. */
static bool listens(const MusterContent *content, const char *plugin, bool has_ruleset)
{
    for (uint32_t i = 0; i < content->systems.count; i++) {
        if (takes_commands_of(list_items(MusterVariant, content->systems)[i].kind, plugin))
            return true;
    }
    return has_ruleset && takes_commands_of(content->project.ruleset.kind, plugin);
}

/* Adds the names of the commands that a plugin describes, or with NULL of the runtime's. Returns
 * whether there are any. */
static bool list_commands(const MusterCatalog *catalog, const char *plugin, GPtrArray *names)
{
    guint before = names->len;
    const MusterKind *kind;

    for (size_t i = 0; (kind = muster_catalog_get_kind(catalog, FAMILY_COMMAND, i)); i++) {
        if (g_strcmp0(kind->plugin, plugin) == 0)
            g_ptr_array_add(names, (char *)kind->id + (plugin ? strlen(plugin) + 1 : 0));
    }
    return names->len > before;
}

/* Lists the commands that are described. Returns whether some plugin may understand others. */
static bool list_understood(const MusterContent *content, bool has_ruleset, GPtrArray *names)
{
    const MusterCatalog *catalog = muster_registry_get_catalog(content->registry);
    const MusterPlugin *plugin;
    bool is_open = false;

    list_commands(catalog, NULL, names);
    for (size_t i = 0; (plugin = muster_registry_get_plugin(content->registry, i)); i++) {
        if (listens(content, plugin->id, has_ruleset))
            is_open |= !list_commands(catalog, plugin->id, names);
    }
    return is_open;
}

static char *explain_unknown(const MusterContent *content, const char *name, GPtrArray *known)
{
    g_autoptr(GPtrArray) with_rules = g_ptr_array_new();
    g_autofree char *hint =
        muster_did_you_mean(name, (const char *const *)known->pdata, known->len);
    bool is_open = list_understood(content, true, with_rules);

    if ((is_open && !*hint) ||
        g_ptr_array_find_with_equal_func(with_rules, name, g_str_equal, NULL))
        return g_strdup_printf(
            _("“%s” is left to the ruleset, which runs only in a scenario with “rules”."), name);
    return g_strdup_printf(_("“%s” is not a command of this game.%s"), name, hint);
}

/* Says why `row` cannot take the name, or gives NULL. */
static char *explain_name(const MusterContent *content, const MusterSetting *row, const char *name)
{
    g_autoptr(Arena) arena = arena_new();

    if (!*name || row->refers == MUSTER_REFERS_NOTHING || muster_reference_is_local(row->refers))
        return NULL;

    Names known = content_list_names(content, (MusterNameKind){row->refers, row->family}, arena);
    return names_find(&known, name) == MUSTER_NONE
               ? reference_explain_unknown(row->refers, name, &known)
               : NULL;
}

static const char *find_lacking_member(const MusterCommandInfo *info, const MusterCommand *command)
{
    if (info->needs & MUSTER_COMMAND_NEEDS_SUBJECT && !*command->subject)
        return "subject";
    if (info->needs & MUSTER_COMMAND_NEEDS_TARGET && muster_entity_is_none(command->target))
        return "target";
    if (info->needs & MUSTER_COMMAND_NEEDS_ENTITIES && command->entity_count == 0)
        return "entities";
    return NULL;
}

static CommandFault check_members(const MusterContent *content, const MusterCommandInfo *info,
                                  const MusterCommand *command)
{
    const char *lacking = find_lacking_member(info, command);

    for (const MusterSetting *row = info->settings; row && row->name; row++) {
        const char *name = g_str_equal(row->name, "subject")  ? command->subject
                           : g_str_equal(row->name, "detail") ? command->detail
                                                              : "";
        char *message = explain_name(content, row, name);

        if (message)
            return (CommandFault){row->name, message};
    }
    if (lacking)
        return (CommandFault){lacking, g_strdup_printf(_("The command “%s” needs its “%s”."),
                                                       command->name, lacking)};
    if (g_str_equal(info->id, MUSTER_COMMAND_INPUT) &&
        command->seat >= MAX(content->project.seats.count, 1))
        return (CommandFault){
            "seat", g_strdup_printf(_("There is no seat %u. They count from 0."), command->seat)};
    return (CommandFault){0};
}

CommandFault command_find_fault(const MusterContent *content, const MusterCommand *command,
                                bool has_ruleset)
{
    const MusterKind *kind = source_find_bare_kind(content->source, FAMILY_COMMAND, command->name);

    if (kind && (!kind->plugin || listens(content, kind->plugin, has_ruleset)))
        return check_members(content, kind->kind, command);

    g_autoptr(GPtrArray) known = g_ptr_array_new();
    if (list_understood(content, has_ruleset, known) ||
        g_ptr_array_find_with_equal_func(known, command->name, g_str_equal, NULL))
        return (CommandFault){0};
    return (CommandFault){"name", explain_unknown(content, command->name, known)};
}
