/* Text in any script, laid out by Pango and kept in the atlas. It is never read as markup. */
#pragma once

#include "view/painter.h"

typedef struct Typesetter Typesetter;

typedef struct TextStyle {
    float size; /* in the framebuffer's pixels */
    float wrap; /* the longest line; zero for the most that the atlas takes */
    bool is_bold;
    bool is_centred;
    bool is_outlined; /* in black, to be read over anything */
} TextStyle;

Typesetter *typesetter_new(void);
void typesetter_free(Typesetter *typesetter);

MusterVec2 typesetter_measure(Typesetter *typesetter, const char *text, TextStyle style);
void typesetter_draw(Typesetter *typesetter, Painter *painter, const char *text, TextStyle style,
                     MusterVec2 corner, MusterColour colour);
