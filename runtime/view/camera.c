#include <muster/vector.h>
#include <muster/view/camera.h>

static float limit_zoom(float zoom)
{
    return muster_clamp(zoom, MUSTER_CAMERA_MIN_ZOOM, MUSTER_CAMERA_MAX_ZOOM);
}

MusterVec2 muster_camera_to_map(const MusterCamera *camera, MusterVec2 on_screen)
{
    MusterVec2 from_middle = muster_sub(on_screen, muster_scale(camera->size, 0.5f));

    return muster_add(camera->centre, muster_scale(from_middle, 1 / camera->zoom));
}

MusterVec2 muster_camera_to_screen(const MusterCamera *camera, MusterVec2 on_map)
{
    MusterVec2 from_centre = muster_sub(on_map, camera->centre);

    return muster_add(muster_scale(camera->size, 0.5f), muster_scale(from_centre, camera->zoom));
}

void muster_camera_pan(MusterCamera *camera, MusterVec2 pixels)
{
    camera->centre = muster_sub(camera->centre, muster_scale(pixels, 1 / camera->zoom));
}

void muster_camera_zoom_at(MusterCamera *camera, float zoom, MusterVec2 on_screen)
{
    MusterVec2 anchor = muster_camera_to_map(camera, on_screen);

    camera->zoom = limit_zoom(zoom);
    muster_camera_pan(camera, muster_sub(on_screen, muster_camera_to_screen(camera, anchor)));
}

void muster_camera_fit(MusterCamera *camera, MusterVec2 map_size)
{
    camera->centre = muster_scale(map_size, 0.5f);
    camera->zoom = limit_zoom(muster_min(camera->size.x / muster_max(map_size.x, 1),
                                         camera->size.y / muster_max(map_size.y, 1)));
}

static float confine(float centre, float shown, float length)
{
    return shown >= length ? length / 2 : muster_clamp(centre, shown / 2, length - shown / 2);
}

void muster_camera_confine(MusterCamera *camera, MusterVec2 map_size)
{
    camera->centre.x = confine(camera->centre.x, camera->size.x / camera->zoom, map_size.x);
    camera->centre.y = confine(camera->centre.y, camera->size.y / camera->zoom, map_size.y);
}
