/* libmuster-view draws maps and matches with OpenGL 3.2 or OpenGL ES 3.0, into any window or none.
 * A scene says what there is, a camera what part of it shows, and a renderer draws it:
 *
 *     muster_scene_show_map(scene, source, "outpost");
 *     muster_camera_fit(&camera, muster_scene_get_size(scene));
 *     muster_renderer_draw(renderer, scene, &camera, overlay);
 *
 * Each object belongs to one thread at a time. */
#pragma once

#include <muster/drawing.h>
#include <muster/view/camera.h>
#include <muster/view/picture.h>
#include <muster/view/player.h>
#include <muster/view/renderer.h>
#include <muster/view/scene.h>
