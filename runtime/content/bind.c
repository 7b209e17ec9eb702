/* Turns values into C structs, by their descriptors. A value of the wrong type, which validation
 * reports, counts as absent. */
#include "content/compound.h"
#include "content/settings.h"

#include <glib/gi18n-lib.h>

void compiler_list_formula_names(const Compiler *compiler, const GArray *names, const char *path)
{
    if (!compiler->formula_names || names->len == 0)
        return;

    g_autofree char *written = compiler_dup_written_path(compiler, path);

    for (guint i = 0; i < names->len; i++) {
        const FormulaName *name = &g_array_index(names, FormulaName, i);

        if (!name->plugin) {
            MusterFormulaName use = {
                g_strdup(written),           name->start,           name->length, name->kind,
                g_strdup(name->declaration), .family = name->family};
            g_array_append_val(compiler->formula_names, use);
        }
    }
}

static void note_names(Scope *scope, const char *text, const GArray *names, const char *path)
{
    compiler_list_formula_names(scope->compiler, names, path);
    for (guint i = 0; i < names->len; i++) {
        const FormulaName *name = &g_array_index(names, FormulaName, i);

        if (name->plugin) {
            g_autofree char *function = g_strndup(text + name->start, name->length);

            require_plugin(scope->compiler, name->plugin, function, path);
        }
    }
}

static void report_formula(Scope *scope, const GError *error, const char *path)
{
    static const char *const ids[] = {
        [FORMULA_ERROR_SYNTAX] = "formula-syntax",
        [FORMULA_ERROR_NAME] = "formula-name",
        [FORMULA_ERROR_TYPE] = "formula-type",
        [FORMULA_ERROR_LIMIT] = "formula-limit",
    };
    const char *user = scope->archetype->id;
    bool is_shared = muster_path_is_within(path, "brains") ||
                     muster_path_is_within(path, "steering") || (scope->calling && *user);

    if (error->code == FORMULA_ERROR_NAME && is_shared && !scope->is_stand_in)
        compiler_error(scope->compiler, ids[error->code], path, _("%s (For the archetype “%s”.)"),
                       error->message, user);
    else
        compiler_error(scope->compiler, ids[error->code], path, "%s", error->message);
}

const MusterFormula *bind_formula(Scope *scope, const MusterValue *value, FormulaType type,
                                  const char *path)
{
    Compiler *compiler = scope->compiler;
    MusterValueType written = muster_value_get_type(value);

    if (written != MUSTER_VALUE_STRING && written != MUSTER_VALUE_NUMBER &&
        written != MUSTER_VALUE_BOOL)
        return NULL;

    g_autofree char *text = muster_value_to_text(value);
    g_autoptr(GArray) names = g_array_new(false, false, sizeof(FormulaName));
    g_autoptr(GError) error = NULL;
    FormulaRequest request = {
        text, type, &scope->names, name_number(path) ^ scope->call_site, compiler->arena, names};
    const MusterFormula *formula = formula_compile(&request, &error);

    note_names(scope, text, names, path);
    if (error)
        report_formula(scope, error, path);

    if (formula_has(formula, OP_INPUT))
        scope->archetype->reads_input = true;
    if (formula && formula->operand_count > 0) {
        CompiledFormula compiled = {arena_strdup(compiler->arena, path), formula, scope->archetype};
        g_array_append_val(compiler->formulas, compiled);
    }
    return formula;
}

/* Whether it, or anything in it, can be wrong in a way that validation does not see. */
static bool needs_checking(const MusterSetting *setting)
{
    MusterSettingType type = setting->type;

    return type == MUSTER_SETTING_FORMULA || type == MUSTER_SETTING_TARGET ||
           type == MUSTER_SETTING_REFERENCE || type == MUSTER_SETTING_LIST ||
           type == MUSTER_SETTING_MAP || type == MUSTER_SETTING_STRUCT ||
           type == MUSTER_SETTING_VARIANT;
}

static void bind_fields(Scope *scope, const MusterSetting *fields, const MusterValue *value,
                        const char *path, void *out)
{
    for (const MusterSetting *field = fields; field && field->name; field++) {
        const MusterValue *member = muster_value_get_member(value, field->name);
        void *place = out && field->size > 0 ? (char *)out + field->offset : NULL;

        if (!place && !(member && needs_checking(field)))
            continue;
        if (field->flags & MUSTER_SETTING_LINKED)
            continue;

        g_autofree char *member_path = muster_path_join(path, field->name);
        bind_setting(scope, field, member, member_path, place);
    }
}

void *bind_kind(Scope *scope, const MusterKind *kind, const MusterValue *value, const char *path)
{
    void *settings = arena_alloc(scope->compiler->arena, kind->size);

    require_plugin(scope->compiler, kind->plugin, kind->id, path);
    scope->kind_depth++;
    bind_fields(scope, kind->fields, value, path, settings);
    scope->kind_depth--;
    return settings;
}

static void bind_variant(Scope *scope, const MusterSetting *setting, const MusterValue *value,
                         const char *path, MusterVariant *out)
{
    const MusterKind *kind = muster_setting_get_kind(scope->compiler->catalog, setting, value);

    bind_fields(scope, setting->fields, value, path, out);
    if (!kind)
        return;

    MusterVariant variant = {kind->kind, bind_kind(scope, kind, value, path)};
    if (out)
        *out = variant;
}

/* Facts are checked with their brain, and a map that declares its keys cannot have a wrong one. */
static void check_key(Scope *scope, const MusterSetting *setting, const char *key, const char *path)
{
    if (setting->refers != MUSTER_REFERS_NOTHING && setting->refers != MUSTER_REFERS_FACT &&
        !(setting->flags & MUSTER_SETTING_DECLARES))
        bind_reference(scope, setting->refers, key, path);
}

static void bind_items(Scope *scope, const MusterSetting *setting, const MusterValue *value,
                       const char *path, MusterList *out)
{
    Arena *arena = scope->compiler->arena;
    const MusterSetting *element = setting->element;
    bool is_map = setting->type == MUSTER_SETTING_MAP;
    bool fits = muster_value_get_type(value) == (is_map ? MUSTER_VALUE_MAP : MUSTER_VALUE_LIST);
    uint32_t count = fits ? (uint32_t)muster_value_get_count(value) : 0;

    if (count == 0)
        return;
    if (setting->refers == MUSTER_REFERS_FIELD && element->type == MUSTER_SETTING_FORMULA &&
        count > MUSTER_MAX_PATH_COSTS)
        compiler_error(scope->compiler, "too-many", path, _("A way pays for at most %d fields."),
                       MUSTER_MAX_PATH_COSTS);

    char *items =
        out && element->size > 0 ? arena_alloc(arena, (size_t)count * element->size) : NULL;
    const char **names = out && is_map ? arena_array(arena, const char *, count) : NULL;

    for (uint32_t i = 0; i < count; i++) {
        const char *key = muster_value_get_key(value, i);
        g_autofree char *item_path =
            is_map ? muster_path_join(path, key) : muster_path_join_index(path, i);

        if (is_map)
            check_key(scope, setting, key, item_path);
        if (names)
            names[i] = arena_strdup(arena, key);
        bind_setting(scope, element, muster_value_get_item(value, i), item_path,
                     items ? items + (size_t)i * element->size : NULL);
    }
    if (out)
        *out = (MusterList){items, names, count};
}

/* A default that names nothing in this project is no mistake of the designer's. */
static uint32_t bind_name(Scope *scope, const MusterSetting *setting, const MusterValue *value,
                          const char *path, bool is_default)
{
    const char *name = muster_value_get_string(value, "");

    if (!*name) {
        if (!is_default && setting->flags & MUSTER_SETTING_REQUIRED)
            compiler_error(scope->compiler, "unknown-name", path, _("A name must be chosen here."));
        return MUSTER_NONE;
    }

    uint32_t number = bind_reference(scope, setting->refers, name, is_default ? NULL : path);
    if (setting->refers == MUSTER_REFERS_STAT && number != MUSTER_NONE)
        scope->compiler->is_written[number] = true;
    if (setting->refers == MUSTER_REFERS_ARCHETYPE && number != MUSTER_NONE &&
        scope->kind_depth > 0)
        scope->compiler->is_made[number] = true;
    return number;
}

static void bind_plain(Scope *scope, const MusterSetting *setting, const MusterValue *value,
                       void *out)
{
    double number = muster_value_get_number(value, 0);

    switch (setting->type) {
    case MUSTER_SETTING_BOOL:
        *(bool *)out = muster_value_get_bool(value, false);
        break;
    case MUSTER_SETTING_INT:
        *(int32_t *)out = (int32_t)CLAMP(number, INT32_MIN, INT32_MAX);
        break;
    case MUSTER_SETTING_FLOAT:
        *(float *)out = (float)CLAMP(number, -G_MAXFLOAT, G_MAXFLOAT);
        break;
    case MUSTER_SETTING_ENUM:
        *(uint32_t *)out = muster_setting_find_choice(setting, muster_value_get_string(value, ""));
        break;
    case MUSTER_SETTING_STRING:
        *(const char **)out =
            arena_strdup(scope->compiler->arena, muster_value_get_string(value, ""));
        break;
    case MUSTER_SETTING_COLOUR:
        *(MusterColour *)out = muster_value_get_colour(value, 0);
        break;
    case MUSTER_SETTING_POINT:
        *(MusterVec2 *)out = muster_value_get_point(value, muster_vec2(0, 0));
        break;
    case MUSTER_SETTING_TILES:
        *(const MusterTiles **)out = muster_value_get_tiles(value);
        break;
    case MUSTER_SETTING_CONDITION:
        muster_value_get_condition(value, out);
        break;
    case MUSTER_SETTING_EFFECT:
        muster_value_get_effect(value, out);
        break;
    default:
        break;
    }
}

static FormulaType formula_type_of(const MusterSetting *setting)
{
    if (setting->type == MUSTER_SETTING_TARGET)
        return FORMULA_TARGET;
    if (setting->flags & MUSTER_SETTING_ANY_TYPE)
        return FORMULA_ANY;
    return setting->flags & MUSTER_SETTING_YES_OR_NO ? FORMULA_CONDITION : FORMULA_NUMBER;
}

void bind_setting(Scope *scope, const MusterSetting *setting, const MusterValue *value,
                  const char *path, void *out)
{
    bool is_default = !value || !muster_setting_check(setting, value, NULL);
    g_autoptr(MusterValue) initial = is_default ? muster_setting_dup_default(setting) : NULL;
    MusterSettingType type = setting->type;

    value = is_default ? initial : value;
    if (type == MUSTER_SETTING_STRUCT) {
        bind_fields(scope, setting->fields, value, path, out);
    } else if (type == MUSTER_SETTING_VARIANT) {
        bind_variant(scope, setting, value, path, out);
    } else if (type == MUSTER_SETTING_LIST && setting->element == &step_setting) {
        bind_steps(scope, value, path, out);
    } else if (type == MUSTER_SETTING_LIST || type == MUSTER_SETTING_MAP) {
        bind_items(scope, setting, value, path, out);
    } else if (type == MUSTER_SETTING_FORMULA || type == MUSTER_SETTING_TARGET) {
        const MusterFormula *formula = bind_formula(scope, value, formula_type_of(setting), path);
        if (out)
            *(const MusterFormula **)out = formula;
    } else if (type == MUSTER_SETTING_REFERENCE) {
        uint32_t number = bind_name(scope, setting, value, path, is_default);
        if (out)
            *(uint32_t *)out = number;
    } else if (out) {
        /* Tiles are borrowed from the document, and a default's would not outlive this call. */
        bind_plain(scope, setting, is_default && type == MUSTER_SETTING_TILES ? NULL : value, out);
    }
}

void bind_document(Scope *scope, const MusterSetting *setting, const char *path, void *out)
{
    Compiler *compiler = scope->compiler;

    if (path && compiler->words_path && muster_path_is_within(compiler->words_path, path))
        formula_list_words(&scope->names, compiler->words);
    bind_setting(scope, setting, path ? muster_value_get(compiler->tree, path) : NULL,
                 path ? path : "", out);
}

void *bind_path(Scope *scope, const MusterSetting *setting, const char *path)
{
    void *out = arena_alloc(scope->compiler->arena, setting->size);

    bind_document(scope, setting, path, out);
    return out;
}

MusterList bind_blocks(Scope *scope, const char *family, const char *path)
{
    Compiler *compiler = scope->compiler;
    const MusterValue *host = muster_value_get(compiler->tree, path);
    g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(Block));
    const MusterKind *kind;

    for (size_t i = 0; (kind = muster_catalog_get_block(compiler->catalog, family, i)); i++) {
        const MusterValue *value = muster_value_get_member(host, kind->id);
        g_autofree char *block_path = value ? muster_path_join(path, kind->id) : NULL;

        if (value) {
            Block block = {kind->id, kind->kind, bind_kind(scope, kind, value, block_path)};
            g_array_append_val(blocks, block);
        }
    }

    if (blocks->len == 0)
        return (MusterList){0};
    return (MusterList){arena_copy(compiler->arena, blocks->data, blocks->len * sizeof(Block)),
                        NULL, blocks->len};
}
