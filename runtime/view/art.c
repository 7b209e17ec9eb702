#include "view/art.h"

#include <muster/vector.h>

#include "shell/settings.h"

#define NEUTRAL_COLOUR 0xc0bfbcffu

enum {
    MAX_SPRITE_TILES = 256,
    MAX_FRAMES = 64,
    MAX_PARTICLES = 64,
    DOT_SAMPLE_SIDE = 8
};

static Image missing_image;

static const MusterValue *get_merged(const MusterSource *source, const char *path)
{
    return source ? muster_value_get(muster_source_get_merged(source), path) : NULL;
}

Image *art_get_image(Art *art, const char *asset)
{
    return *asset ? images_get(art->images, art->source, asset) : NULL;
}

static MusterColour choose_dot(const Art *art, const Look *look, const MusterValue *archetype)
{
    const MusterValue *resource = muster_value_get_member(
        get_merged(art->source, "project.resources"), settings_text(archetype, "resource.kind"));
    g_autoptr(MusterPicture) sample = NULL;

    if (settings_colour(resource, "colour"))
        return settings_colour(resource, "colour");

    sample = look_paint(look, 0, NEUTRAL_COLOUR, DOT_SAMPLE_SIDE, DOT_SAMPLE_SIDE);
    return GUINT32_FROM_BE(picture_get_mean(sample).bits);
}

static Look read_look(Art *art, const char *name)
{
    static const char *const turns[] = {"none", "rotate", "mirror", NULL};
    g_autofree char *path = muster_path_join("archetypes", name);
    g_autoptr(MusterValue) archetype = settings_read(art->source, path);
    const MusterValue *sprite = muster_value_get_member(archetype, "sprite");
    MusterVec2 footprint = settings_point(archetype, "body.footprint", 0, MAX_SPRITE_TILES);
    float width = 2 * settings_number(archetype, "body.radius", 0.01f, MAX_SPRITE_TILES);
    const char *joins = settings_text(sprite, "joins");
    Look look = {
        .image = art_get_image(art, settings_text(sprite, "image")),
        .size = settings_point(sprite, "size", 0.01f, MAX_SPRITE_TILES),
        .offset = settings_point(sprite, "offset", -MAX_SPRITE_TILES, MAX_SPRITE_TILES),
        .turn = settings_choice(sprite, "turn", turns),
        .level = settings_is(sprite, "level", "ground") ? LEVEL_GROUND
                 : settings_is(sprite, "level", "air")  ? LEVEL_AIR
                                                        : LEVEL_STANDING,
        .frames = (int)settings_number(sprite, "frames", 1, MAX_FRAMES),
        .poses = (int)settings_number(sprite, "poses", 1, MAX_FRAMES),
        .frame_seconds = settings_number(sprite, "frame_seconds", 0.01f, 10),
        .joins = *joins ? g_str_hash(joins) | 1 : 0,
        .span = footprint.x > 0 && footprint.y > 0 ? footprint : muster_vec2(1, 1),
        .takes_team_colour = settings_flag(sprite, "team_colour"),
        .always_plays = settings_flag(sprite, "always_plays"),
        .has_life_bar = settings_flag(sprite, "life_bar"),
        .is_static = settings_is(archetype, "body.kind", "static"),
        .is_projectile = settings_is(archetype, "body.kind", "projectile"),
        .death = art_find_visual(art, settings_text(sprite, "death")),
    };

    if (!look.image)
        look.size = footprint.x > 0 && footprint.y > 0 ? footprint : muster_vec2(width, width);
    look.dot = choose_dot(art, &look, archetype);
    return look;
}

static Visual read_visual(Art *art, const MusterValue *settings)
{
    static const char *const kinds[] = {"beam", "blast", "particles", "throw",
                                        "shot", "rise",  "stain",     NULL};

    return (Visual){
        .kind = settings_choice(settings, "kind", kinds),
        .colour = settings_colour(settings, "colour"),
        .image = art_get_image(art, settings_text(settings, "image")),
        .size = settings_number(settings, "size", 0, MAX_SPRITE_TILES),
        .seconds = settings_number(settings, "seconds", 0, G_MAXFLOAT),
        .count = (int)settings_number(settings, "count", 1, MAX_PARTICLES),
        .spread = settings_number(settings, "spread", 0, MAX_SPRITE_TILES),
        .sound = settings_text(settings, "sound"),
        .with = art_find_visual(art, settings_text(settings, "with")),
    };
}

static void clear_tables(Art *art)
{
    g_clear_pointer(&art->teams, muster_value_unref);
    g_clear_pointer(&art->visual_settings, muster_value_unref);
    g_clear_pointer(&art->team_colours, g_free);
    g_clear_pointer(&art->looks, g_free);
    g_clear_pointer(&art->visuals, g_free);
}

static void read_tables(Art *art)
{
    clear_tables(art);
    art->teams = settings_read(art->source, "project.teams");
    art->team_count = (uint32_t)muster_value_get_count(art->teams);
    art->team_colours = g_new(MusterColour, art->team_count);
    for (uint32_t team = 0; team < art->team_count; team++)
        art->team_colours[team] =
            settings_colour(muster_value_get_item(art->teams, team), "colour");

    art->visual_settings = settings_read(art->source, "project.visuals");
    art->visual_count = (uint32_t)muster_value_get_count(art->visual_settings);
    art->visuals = g_new(Visual, art->visual_count);
    for (uint32_t each = 0; each < art->visual_count; each++)
        art->visuals[each] = read_visual(art, muster_value_get_item(art->visual_settings, each));

    art->look_count = (uint32_t)muster_value_get_count(get_merged(art->source, "archetypes"));
    art->looks = g_new(Look, art->look_count + 1);
    for (uint32_t each = 0; each < art->look_count; each++)
        art->looks[each] = read_look(art, art_get_archetype_name(art, each));
    art->looks[art->look_count] = (Look){.image = &missing_image,
                                         .size = {1, 1},
                                         .level = LEVEL_STANDING,
                                         .frames = 1,
                                         .poses = 1,
                                         .death = MUSTER_NONE,
                                         .dot = NEUTRAL_COLOUR};
}

static bool differs(const MusterSource *a, const MusterSource *b, const char *path)
{
    return !a || !muster_value_equal(get_merged(a, path), get_merged(b, path));
}

bool art_set_source(Art *art, const MusterSource *source)
{
    g_autoptr(MusterSource) before = art->source;
    bool has_changed = differs(before, source, "project") || differs(before, source, "archetypes");

    art->source = muster_source_ref(source);
    if (!before) {
        art->images = images_new();
        art->tilesets =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tileset_unref);
    } else if (g_strcmp0(muster_source_get_folder(before), muster_source_get_folder(source)) != 0) {
        has_changed |= art_reload(art);
    }

    if (has_changed)
        read_tables(art);
    return has_changed;
}

bool art_reload(Art *art)
{
    if (!art->source || !images_reload(art->images, art->source))
        return false;

    g_hash_table_remove_all(art->tilesets);
    read_tables(art);
    return true;
}

void art_clear(Art *art)
{
    clear_tables(art);
    g_clear_pointer(&art->tilesets, g_hash_table_unref);
    g_clear_pointer(&art->images, images_free);
    g_clear_pointer(&art->source, muster_source_unref);
}

uint32_t art_find_archetype(const Art *art, const char *name)
{
    return settings_find_key(get_merged(art->source, "archetypes"), name);
}

uint32_t art_find_team(const Art *art, const char *name)
{
    return settings_find_key(art->teams, name);
}

uint32_t art_find_visual(const Art *art, const char *name)
{
    return settings_find_key(art->visual_settings, name);
}

const char *art_get_archetype_name(const Art *art, uint32_t archetype)
{
    return muster_value_get_key(get_merged(art->source, "archetypes"), archetype);
}

MusterColour art_get_team_colour(const Art *art, uint32_t team)
{
    return team < art->team_count ? art->team_colours[team] : NEUTRAL_COLOUR;
}

Tileset *art_get_tileset(Art *art, const char *id)
{
    Tileset *tileset = g_hash_table_lookup(art->tilesets, id);

    if (!tileset || !tileset_is_current(tileset, art->source)) {
        tileset = tileset_new(art->source, art->images, id);
        g_hash_table_insert(art->tilesets, g_strdup(id), tileset);
    }
    return tileset;
}

/* A disc, or for a static body a square, with a darker rim. */
static MusterPicture *paint_token(bool is_square, MusterColour team, int width, int height)
{
    MusterPicture *picture = muster_picture_new(width, height);
    float radius = (float)MIN(width, height) / 2;
    float rim = muster_clamp(radius / 6, 1, 4);

    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            MusterVec2 out = {(float)x + 0.5f - (float)width / 2,
                              (float)y + 0.5f - (float)height / 2};
            float depth = is_square
                              ? (float)(MIN(MIN(x, width - 1 - x), MIN(y, height - 1 - y)) + 1)
                              : radius + 0.5f - muster_length(out);
            MusterColour colour =
                colour_mix(colour_mix(team, 0x000000ff, 0.55f), team, depth - rim);

            picture_row(picture, y)[x] = pixel_from_colour(colour_fade(colour, depth));
        }
    }
    return picture;
}

MusterPicture *look_paint(const Look *look, int frame, MusterColour team, int width, int height)
{
    if (!look->image)
        return paint_token(look->is_static, team, width, height);

    int across = look->image->width / look->frames;
    int down = look->image->height / look->poses;
    Area area = {frame % look->frames * across, frame / look->frames * down, across, down};
    MusterPicture *picture = image_cut(look->image, area, width, height);

    if (look->takes_team_colour)
        picture_dye(picture, team);
    return picture;
}
