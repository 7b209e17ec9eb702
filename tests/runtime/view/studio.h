/* A project in a temporary folder, and an offscreen view of it. In the JSON that these functions
 * take, ' stands for ". */
#pragma once

#include <muster/content.h>
#include <muster/view.h>

#define RED_TILE 0xff0000ffu
#define GREEN_TILE 0x00ff00ffu
#define BLUE_TILE 0x0000ffffu
#define WHITE 0xffffffffu
#define BLACK 0x000000ffu

/* The side of a tile in the sheet that every studio has: tileset `paint`, whose tiles 0 to 2 are
 * red, green and blue. The quarters of tile 3 are red and green over blue and white. */
enum {
    TILE_SIDE = 8
};

typedef struct Studio {
    char *folder;
    MusterRegistry *registry;
    MusterSource *source;
    MusterScene *scene;
    MusterOffscreen *offscreen;
    MusterCamera camera;
    MusterDrawing *overlay;
    MusterPicture *picture; /* what was drawn last */
    MusterRenderCounts counts;
} Studio;

/* The camera starts with the map's corner in the view's, at a tile's own size. */
Studio *studio_new(int width, int height);
Studio *studio_new_with_api(MusterGraphicsApi api, int width, int height);
void studio_free(Studio *studio);

void studio_write(Studio *studio, const char *file, const char *text);

/* A PNG asset of square cells, `columns` to a row. */
void studio_write_image(Studio *studio, const char *asset, int side, int columns, int rows,
                        const MusterColour *cells);

void studio_set(Studio *studio, const char *path, const char *json);
void studio_set_value(Studio *studio, const char *path, MusterValue *taken);

/* Makes the map `field`, with a black background and these further members. */
void studio_set_map(Studio *studio, int width, int height, const char *members);

/* Puts this place on the map in the view's top left corner. */
void studio_aim(Studio *studio, float x, float y, float zoom);

/* Shows the map `field` and draws it, or draws whatever the scene has. */
void studio_draw_map(Studio *studio);
void studio_draw(Studio *studio);

MusterContent *studio_compile(Studio *studio);

MusterColour picture_get(const MusterPicture *picture, int x, int y);
bool pictures_are_equal(const MusterPicture *a, const MusterPicture *b);

/* The pixel drawn at a place on the map. */
MusterColour studio_get(const Studio *studio, float x, float y);
int studio_count(const Studio *studio, MusterColour colour);

/* To within 2 in each channel, which allows for rounding. */
bool colours_are_close(MusterColour a, MusterColour b);

#define assert_colour(actual, expected)                                                            \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!colours_are_close((actual), (expected)))                                              \
            g_assert_cmphex((actual), ==, (expected));                                             \
    }                                                                                              \
    G_STMT_END

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Studio, studio_free)
