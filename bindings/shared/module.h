// The names in the module, beside FONT.
#ifndef PICOGAME_MODULE_H
#define PICOGAME_MODULE_H

#include "objects.h"

#define PY_MODULE(FUNCTION, CLASS, INT, TRUE_FLAG)                                                 \
    FUNCTION(rgb565, py_module_rgb565)                                                             \
    FUNCTION(collide, py_module_collide)                                                           \
    FUNCTION(render, py_module_render)                                                             \
    FUNCTION(invert, py_module_invert)                                                             \
    FUNCTION(draw_text8, py_module_draw_text8)                                                     \
    FUNCTION(value2d, py_module_value2d)                                                           \
    FUNCTION(value1d, py_module_value1d)                                                           \
    FUNCTION(fbm2d, py_module_fbm2d)                                                               \
    FUNCTION(fbm1d, py_module_fbm1d)                                                               \
    PY_IF(PG_PSEUDO_3D, FUNCTION(raycast, py_module_raycast))                                      \
    PY_IF(PG_PSEUDO_3D, FUNCTION(project, py_module_project))                                      \
    PY_IF(PG_PSEUDO_3D, FUNCTION(project_mesh, py_module_project_mesh))                            \
    PY_IF(PG_PSEUDO_3D, FUNCTION(tcolumns, py_module_tcolumns))                                    \
    PY_IF(PG_PSEUDO_3D, FUNCTION(road_edges, py_module_road_edges))                                \
    PY_IF(PG_PSEUDO_3D, CLASS(Triangles, py_triangles_type))                                       \
    PY_IF(PG_CROWDS, FUNCTION(collide_pixels, py_module_collide_pixels))                           \
    PY_IF(PG_CROWDS, CLASS(Crowd, py_crowd_type) CLASS(Field, py_field_type))                      \
    PY_IF(PG_CROWDS, INT(BOUNCE, PG_BOUNCE) INT(STOP, PG_STOP))                                    \
    PY_IF(PG_CROWDS, INT(DIE, PG_DIE) INT(WRAP, PG_WRAP))                                          \
    CLASS(Bitmap, py_bitmap_type)                                                                  \
    CLASS(Sprite, py_sprite_type)                                                                  \
    CLASS(Tilemap, py_tilemap_type)                                                                \
    CLASS(Canvas, py_canvas_type)                                                                  \
    CLASS(Particles, py_particles_type)                                                            \
    CLASS(StripDraw, py_stripdraw_type)                                                            \
    PY_IF(PG_BLEND, CLASS(Veil, py_veil_type))                                                     \
    PY_IF(PG_TYPE, CLASS(Text, py_text_type))                                                      \
    CLASS(Scene, py_scene_type)                                                                    \
    PY_IF(PG_ORDER, CLASS(Group, py_group_type))                                                   \
    CLASS(Framebuffer, py_framebuffer_type)                                                        \
    CLASS(Display, py_display_type)                                                                \
    PY_IF(PG_PANEL, CLASS(Panel, py_panel_type))                                                   \
    PY_IF(PG_SOUND, CLASS(Mixer, py_mixer_type))                                                   \
    INT(RGB565, PG_RGB565)                                                                         \
    INT(PAL8, PG_PAL8)                                                                             \
    PY_IF(PG_SMALL_FORMATS, INT(PAL4, PG_PAL4))                                                    \
    PY_IF(PG_SMALL_FORMATS, INT(MONO, PG_MONO))                                                    \
    PY_IF(PG_MAPS, INT(HIT_TOP, PG_HIT_TOP))                                                       \
    PY_IF(PG_MAPS, INT(HIT_BOTTOM, PG_HIT_BOTTOM))                                                 \
    PY_IF(PG_MAPS, INT(HIT_LEFT, PG_HIT_LEFT))                                                     \
    PY_IF(PG_MAPS, INT(HIT_RIGHT, PG_HIT_RIGHT))                                                   \
    PY_IF(PG_TYPE, INT(LEFT, PG_ALIGN_LEFT))                                                       \
    PY_IF(PG_TYPE, INT(CENTER, PG_ALIGN_CENTER))                                                   \
    PY_IF(PG_TYPE, INT(RIGHT, PG_ALIGN_RIGHT))                                                     \
    INT(API_LEVEL, 1)                                                                              \
    INT(STRIP_H, 8)                                                                                \
    INT(FPU, HOST_FPU)                                                                             \
    TRUE_FLAG(RGB444_SUPPORTED)                                                                    \
    TRUE_FLAG(FAST_DISPLAY_SUPPORTED)                                                              \
    TRUE_FLAG(FRAMEBUFFER_SUPPORTED)

PY_MODULE(PY_DECLARE_FUNCTION, PY_SKIP, PY_SKIP, PY_SKIP)

#endif
