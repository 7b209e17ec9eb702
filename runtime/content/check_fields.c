/* Looks for fields that cannot work as they are written. */
#include "content/compiler.h"
#include "content/field.h"
#include "content/step_lookup.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/tiles.h>

/* Whether formulas take the name for something else. */
static bool is_hidden(const MusterContent *content, const char *name)
{
    static const MusterReferenceKind earlier[] = {MUSTER_REFERS_STAT, MUSTER_REFERS_VAR,
                                                  MUSTER_REFERS_PLACE};

    for (size_t i = 0; i < G_N_ELEMENTS(earlier); i++) {
        if (names_find(&content->names[earlier[i]], name) != MUSTER_NONE)
            return true;
    }
    for (uint32_t i = 0; i < content->archetype_count; i++) {
        if (names_find(&content->archetypes[i].sensor_names, name) != MUSTER_NONE)
            return true;
    }
    return muster_formula_reserves(MUSTER_REFERS_FIELD, name);
}

static void check_field(const Compiler *compiler, const Field *field, const char *name)
{
    const char *path = compiler_path(compiler, "project.fields", name, NULL);
    FieldKind kind = field_kind(field);

    if (is_hidden(compiler->content, name))
        compiler_warning(compiler, "hidden-field", path,
                         _("In formulas, “%s” already means a stat, var, sensor, place or word of "
                           "their own. Rename the field, so that they can read it."),
                         name);
    if (field->min > 0 || field->max < 0)
        compiler_error(compiler, "field-range",
                       compiler_path(compiler, path, field->min > 0 ? "min" : "max", NULL),
                       _("A field's range must include 0, which an untouched cell holds."));

    if (kind == FIELD_DISTANCE && (field->spread > 0 || field->fade > 0))
        compiler_warning(compiler, "field-does-not-spread", path,
                         _("A walking distance neither spreads nor fades."));
    else if (kind != FIELD_PLAIN && field->spread > 0 && field->fade == 0)
        compiler_warning(compiler, "field-does-not-spread",
                         compiler_path(compiler, path, "spread", NULL),
                         _("A field with a source starts afresh whenever it is renewed, unless it "
                           "fades. Give it a fade, so that it has time to spread."));
}

static void check_painting(const Compiler *compiler, const Map *map, const Painting *painting,
                           const char *path)
{
    MusterCell cells[MUSTER_MAX_MAP_SIDE];
    uint32_t width = painting->cells ? muster_tiles_get_width(painting->cells) : 0;
    uint32_t height = painting->cells ? muster_tiles_get_height(painting->cells) : 0;

    if (height > 0 && (width != (uint32_t)map->width || height != (uint32_t)map->height))
        compiler_warning(compiler, "painting-size", path,
                         _("The field is painted on %u x %u cells, and the map has %d x %d."),
                         width, height, map->width, map->height);
    for (uint32_t y = 0; y < height; y++) {
        muster_tiles_read_row(painting->cells, y, cells);
        for (uint32_t x = 0; x < width; x++) {
            if (cells[x] && muster_cell_get_number(cells[x]) >= painting->values.count) {
                compiler_error(compiler, "no-such-value", path,
                               _("The cell at %u, %u names the value %u, and “values” has only %u. "
                                 "They are counted from 0."),
                               x, y, muster_cell_get_number(cells[x]), painting->values.count);
                return;
            }
        }
    }
}

void check_deposit(const Compiler *compiler, const Step *step)
{
    MusterList fields = compiler->content->project.fields;
    const uint32_t *number = step_find_setting(step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_FIELD);

    if (!number || *number >= fields.count)
        return;

    const Field *field = &list_items(Field, fields)[*number];

    if (field_kind(field) == FIELD_DISTANCE ||
        (field_kind(field) != FIELD_PLAIN && field->fade == 0))
        compiler_warning(
            compiler, "deposit-is-lost", step->path,
            _("The field “%s” is worked out afresh from its source, so it does not keep "
              "what is deposited."),
            fields.names[*number]);
}

void check_fields(const Compiler *compiler)
{
    const MusterContent *content = compiler->content;
    MusterList fields = content->project.fields;

    for (uint32_t i = 0; i < fields.count; i++)
        check_field(compiler, &list_items(Field, fields)[i], fields.names[i]);

    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_MAP].count; i++) {
        const Map *map = &content->maps[i];
        const char *path = compiler_path(compiler, "maps", map->id, "fields");

        for (uint32_t each = 0; each < map->paintings.count; each++)
            check_painting(compiler, map, &list_items(Painting, map->paintings)[each],
                           compiler_path(compiler, path, map->paintings.names[each], "cells"));
    }
}
