#include "view/painter.h"

#include <epoxy/gl.h>
#include <glib/gi18n-lib.h>

#include "view/atlas.h"

enum {
    FIRST_ATLAS_SIDE = 2048,
    LAST_ATLAS_SIDE = 4096,
    CORNERS = 4,
    INDICES_PER_QUAD = 6
};

static const uint64_t WHITE_KEY = 1;

typedef struct Vertex {
    MusterVec2 at;
    MusterVec2 from;
    Pixel pixel;
} Vertex;

struct Painter {
    GLuint program;
    GLuint layout;
    GLuint vertex_buffer;
    GLuint index_buffer;
    GLint scales;
    GLint max_side;
    uint32_t indexed_quads;

    Texture atlas_texture;
    Atlas *atlas;

    MusterVec2 size;
    Vertex *vertices;
    uint32_t quads;
    uint32_t room;
    MusterRenderCounts counts;
};

/* A quad has four free corners and is no instance, so sprites, shapes and text share one batch. */
static const char VERTEX_SHADER[] =
    "in vec2 at;\n"
    "in vec2 from;\n"
    "in vec4 colour;\n"
    "uniform vec4 scales;\n"
    "out vec2 place;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    gl_Position = vec4(at * scales.xy + vec2(-1.0, 1.0), 0.0, 1.0);\n"
    "    place = from * scales.zw;\n"
    "    tint = colour;\n"
    "}\n";

static const char FRAGMENT_SHADER[] = "uniform sampler2D picture;\n"
                                      "in vec2 place;\n"
                                      "in vec4 tint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() {\n"
                                      "    pixel = texture(picture, place) * tint;\n"
                                      "}\n";

static void attach_shader(GLuint program, GLenum type, const char *body)
{
    const char *parts[] = {
        epoxy_is_desktop_gl() ? "#version 150 core\n" : "#version 300 es\nprecision highp float;\n",
        body,
    };
    GLuint shader = glCreateShader(type);

    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_program(GError **error)
{
    static const char *const attributes[] = {"at", "from", "colour"};
    GLuint program = glCreateProgram();
    GLint is_linked = GL_FALSE;
    char log[512] = "";

    attach_shader(program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach_shader(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    for (GLuint index = 0; index < G_N_ELEMENTS(attributes); index++)
        glBindAttribLocation(program, index, attributes[index]);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked)
        return program;

    glGetProgramInfoLog(program, sizeof log, NULL, log);
    glDeleteProgram(program);
    g_set_error(error, MUSTER_VIEW_ERROR, MUSTER_VIEW_ERROR_GRAPHICS,
                _("The graphics driver refuses Muster's shader: %s"), log);
    return 0;
}

static void describe_vertices(Painter *painter)
{
    glGenVertexArrays(1, &painter->layout);
    glGenBuffers(1, &painter->vertex_buffer);
    glGenBuffers(1, &painter->index_buffer);

    glBindVertexArray(painter->layout);
    glBindBuffer(GL_ARRAY_BUFFER, painter->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, painter->index_buffer);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, at));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, from));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          (void *)offsetof(Vertex, pixel));
    for (GLuint attribute = 0; attribute < 3; attribute++)
        glEnableVertexAttribArray(attribute);
    glBindVertexArray(0);
}

static void start_atlas(Painter *painter, int side)
{
    g_clear_pointer(&painter->atlas, atlas_free);
    painter->atlas = atlas_new(side);
    painter_prepare_texture(painter, &painter->atlas_texture, side, side, TEXTURE_SMOOTH);
}

Painter *painter_new(GError **error)
{
    int version = epoxy_gl_version();
    Painter *painter = NULL;
    GLuint program = 0;

    if (version < (epoxy_is_desktop_gl() ? 32 : 30)) {
        g_set_error(error, MUSTER_VIEW_ERROR, MUSTER_VIEW_ERROR_GRAPHICS,
                    _("Muster needs OpenGL 3.2 or OpenGL ES 3.0, and the driver offers %d.%d"),
                    version / 10, version % 10);
        return NULL;
    }
    program = link_program(error);
    if (!program)
        return NULL;

    painter = g_new0(Painter, 1);
    painter->program = program;
    painter->scales = glGetUniformLocation(program, "scales");
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &painter->max_side);
    describe_vertices(painter);
    start_atlas(painter, FIRST_ATLAS_SIDE);
    return painter;
}

void painter_free(Painter *painter)
{
    glDeleteProgram(painter->program);
    glDeleteVertexArrays(1, &painter->layout);
    glDeleteBuffers(1, &painter->vertex_buffer);
    glDeleteBuffers(1, &painter->index_buffer);
    texture_clear(&painter->atlas_texture);
    atlas_free(painter->atlas);
    g_free(painter->vertices);
    g_free(painter);
}

static void index_quads(Painter *painter)
{
    static const uint32_t corners[INDICES_PER_QUAD] = {0, 1, 2, 0, 2, 3};
    size_t count = (size_t)painter->room * INDICES_PER_QUAD;
    g_autofree uint32_t *indices = g_new(uint32_t, count);

    for (uint32_t index = 0; index < count; index++)
        indices[index] = index / INDICES_PER_QUAD * CORNERS + corners[index % INDICES_PER_QUAD];
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    painter->indexed_quads = painter->room;
}

static void flush(Painter *painter, const Texture *texture)
{
    size_t bytes = sizeof(Vertex) * CORNERS * painter->quads;

    if (painter->quads == 0)
        return;
    if (painter->quads > painter->indexed_quads)
        index_quads(painter);

    glBindTexture(GL_TEXTURE_2D, texture->name);
    glUniform4f(painter->scales, 2 / painter->size.x, -2 / painter->size.y,
                1 / (float)texture->width, 1 / (float)texture->height);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, painter->vertices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)painter->quads * INDICES_PER_QUAD, GL_UNSIGNED_INT, NULL);

    painter->counts.draw_calls++;
    painter->counts.bytes += bytes;
    painter->quads = 0;
}

/* The host's toolkit shares the context, so no state is assumed. */
void painter_begin(Painter *painter, int width, int height, MusterColour backdrop)
{
    Pixel clear = pixel_from_colour(backdrop);

    painter->size = muster_vec2((float)width, (float)height);
    painter->counts = (MusterRenderCounts){0};

    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DITHER);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glActiveTexture(GL_TEXTURE0);
    glUseProgram(painter->program);
    glBindVertexArray(painter->layout);
    glBindBuffer(GL_ARRAY_BUFFER, painter->vertex_buffer);

    glClearColor(clear.channel[RED] / 255.0f, clear.channel[GREEN] / 255.0f,
                 clear.channel[BLUE] / 255.0f, clear.channel[ALPHA] / 255.0f);
    glClear(GL_COLOR_BUFFER_BIT);
}

void painter_end(Painter *painter)
{
    flush(painter, &painter->atlas_texture);
    glBindVertexArray(0);
    glUseProgram(0);
}

Box painter_get_screen(const Painter *painter)
{
    return (Box){.high = painter->size};
}

int painter_get_max_side(const Painter *painter)
{
    return painter->max_side;
}

MusterRenderCounts *painter_get_counts(Painter *painter)
{
    return &painter->counts;
}

static Patch inside_border(Area area)
{
    return (Patch){{(float)area.x + 1, (float)area.y + 1},
                   {(float)(area.x + area.width - 1), (float)(area.y + area.height - 1)}};
}

bool painter_find(Painter *painter, uint64_t key, Patch *patch)
{
    const Area *area = atlas_find(painter->atlas, key);

    if (area)
        *patch = inside_border(*area);
    return area != NULL;
}

/* The edge is repeated all round, so that filtering never reads a neighbour. */
static MusterPicture *add_border(const MusterPicture *picture)
{
    int width = MIN(picture->width, PATCH_MAX_SIDE);
    int height = MIN(picture->height, PATCH_MAX_SIDE);
    MusterPicture *bordered = muster_picture_new(width + 2, height + 2);

    for (int y = 0; y < bordered->height; y++) {
        const Pixel *row = picture_row(picture, CLAMP(y - 1, 0, height - 1));

        for (int x = 0; x < bordered->width; x++)
            picture_row(bordered, y)[x] = row[CLAMP(x - 1, 0, width - 1)];
    }
    return bordered;
}

Patch painter_store(Painter *painter, uint64_t key, const MusterPicture *picture)
{
    g_autoptr(MusterPicture) bordered = add_border(picture);
    const Area *area = atlas_add(painter->atlas, key, bordered->width, bordered->height);

    if (!area) {
        flush(painter, &painter->atlas_texture);
        start_atlas(painter, MIN(LAST_ATLAS_SIDE, painter->max_side));
        area = atlas_add(painter->atlas, key, bordered->width, bordered->height);
    }

    painter_upload(painter, &painter->atlas_texture, area->x, area->y, bordered,
                   (Area){0, 0, bordered->width, bordered->height});
    return inside_border(*area);
}

Patch painter_get_white(Painter *painter)
{
    Pixel white = {OPAQUE_WHITE};
    Patch patch;

    if (painter_find(painter, WHITE_KEY, &patch))
        return patch;
    return painter_store(painter, WHITE_KEY, &(MusterPicture){1, 1, white.channel});
}

void painter_quad(Painter *painter, const MusterVec2 corners[4], Patch patch, Pixel pixel)
{
    Vertex *vertices = NULL;

    if (painter->quads == painter->room) {
        painter->room = MAX(painter->room * 2, 1024);
        painter->vertices = g_renew(Vertex, painter->vertices, (size_t)painter->room * CORNERS);
    }

    vertices = painter->vertices + (size_t)painter->quads++ * CORNERS;
    vertices[0] = (Vertex){corners[0], patch.low, pixel};
    vertices[1] = (Vertex){corners[1], {patch.high.x, patch.low.y}, pixel};
    vertices[2] = (Vertex){corners[2], patch.high, pixel};
    vertices[3] = (Vertex){corners[3], {patch.low.x, patch.high.y}, pixel};
}

void painter_box(Painter *painter, Box box, Patch patch, Pixel pixel)
{
    MusterVec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};

    painter_quad(painter, corners, patch, pixel);
}

void painter_gradient(Painter *painter, Box box, MusterColour top, MusterColour bottom)
{
    Vertex *end = NULL;

    painter_box(painter, box, painter_get_white(painter), pixel_from_colour(top));
    end = painter->vertices + (size_t)painter->quads * CORNERS;
    end[-1].pixel = pixel_from_colour(bottom);
    end[-2].pixel = end[-1].pixel;
}

bool painter_prepare_texture(Painter *painter, Texture *texture, int width, int height,
                             TextureStyle style)
{
    GLint filter = style == TEXTURE_SHARP ? GL_NEAREST : GL_LINEAR;
    GLint wrap = style == TEXTURE_REPEATING ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    bool is_new = texture->width != width || texture->height != height;

    if (!texture->name)
        glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);

    if (is_new)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    texture->width = width;
    texture->height = height;
    return is_new;
}

void painter_upload(Painter *painter, const Texture *texture, int x, int y,
                    const MusterPicture *picture, Area part)
{
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glPixelStorei(GL_UNPACK_ALIGNMENT, sizeof(Pixel));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, picture->width);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    picture_row(picture, part.y) + part.x);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    painter->counts.bytes += sizeof(Pixel) * (size_t)part.width * (size_t)part.height;
}

void painter_draw_texture(Painter *painter, const Texture *texture, Box box, Box part, bool blends)
{
    flush(painter, &painter->atlas_texture);
    if (!blends)
        glDisable(GL_BLEND);
    painter_box(painter, box, part, (Pixel){OPAQUE_WHITE});
    flush(painter, texture);
    glEnable(GL_BLEND);
}

void texture_clear(Texture *texture)
{
    glDeleteTextures(1, &texture->name);
    *texture = (Texture){0};
}
