/* Lines and filled shapes with smooth edges, in the framebuffer's pixels. */
#pragma once

#include "view/painter.h"

typedef struct Pen {
    Pixel pixel;
    float width;
    bool is_dashed;
} Pen;

void shape_line(Painter *painter, MusterVec2 from, MusterVec2 to, Pen pen);
void shape_polyline(Painter *painter, const MusterVec2 *points, uint32_t count, bool is_closed,
                    Pen pen);

/* By the even-odd rule. */
void shape_polygon(Painter *painter, const MusterVec2 *points, uint32_t count, Pixel pixel);

void shape_box(Painter *painter, Box box, MusterColour colour);

/* An outline just inside the box, on whole pixels. */
void shape_frame(Painter *painter, Box box, float width, MusterColour colour);

/* With a `border` of zero it is filled. */
void shape_rounded(Painter *painter, Box box, float radius, float border, MusterColour colour);

/* An arc of the ellipse that fills the box, in radians. A partial arc is closed as a sector. */
void shape_ellipse(Painter *painter, Box box, float start, float arc, Pixel fill, Pen pen);

/* A disc that fills the box. A soft one fades from the middle outwards. */
void shape_disc(Painter *painter, Box box, bool is_soft, Pixel pixel);
