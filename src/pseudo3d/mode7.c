#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/blit.h"
#include "../raster/fixed.h"

// The way of one row through the texture. Each coordinate counts in 1/2^32 of the texture's side,
// so that it repeats by wrapping. The assembly below loads these members in order.
typedef struct floor_row {
    uint32_t at[2], step[2];
    uint32_t key;
    const pg_color *end;
    pg_color *to;
    uint32_t shift[2]; // from a coordinate to a texel
    uint32_t pitch;
    const uint8_t *data;
    const pg_color *palette; // NULL for PG_RGB565
} floor_row;

// `pixel_bytes` is the painter's, or 0 to suit any texture.
PG_INLINE void paint_row(const floor_row *row, const pg_painter *painter, int32_t pixel_bytes) {
    uint32_t u = row->at[0];
    uint32_t v = row->at[1];
    for (pg_color *to = row->to; to != row->end; to++, u += row->step[0], v += row->step[1]) {
        uint32_t x = u >> row->shift[0];
        uint32_t y = v >> row->shift[1];
        const void *line = row->data + (size_t)y * row->pitch;
        uint32_t value = pixel_bytes == 1   ? ((const uint8_t *)line)[x]
                         : pixel_bytes == 2 ? ((const pg_color *)line)[x]
                                            : pg_painter_texel(painter, x, y);
        if (value != row->key) {
            *to = row->palette ? row->palette[value] : (pg_color)value;
        }
    }
}

#if PG_THUMB_KERNELS
// Compiled for size, this loop would leave most of its twelve values on the stack.
#define ROW_LOOP(fetch, look_up)                                                                   \
    "0: mov r0, r9; lsrs r0, r4; muls r0, r5\n"                                                    \
    "   mov r1, r8; lsrs r1, r3\n" fetch "   cmp r0, r12; beq 1f\n" look_up "   strh r0, [r2]\n"   \
    "1: add r8, r10; add r9, r11\n"                                                                \
    "   adds r2, #2; cmp r2, lr; bne 0b\n"

// clang-format off
PG_KERNEL static void paint_aligned_row(PG_IN_REGISTER const floor_row *row) {
    __asm__(".syntax unified\n"
            "   push {r4-r7, lr}\n"
            "   mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11\n"
            "   push {r4-r7}\n"
            "   ldmia r0!, {r2-r7}\n"
            "   mov r8, r2; mov r9, r3; mov r10, r4; mov r11, r5; mov r12, r6; mov lr, r7\n"
            "   ldmia r0!, {r2-r7}\n"
            "   cmp r7, #0; beq 2f\n"
            ROW_LOOP("adds r0, r1; ldrb r0, [r6, r0]\n", "lsls r0, #1; ldrh r0, [r7, r0]\n")
            "   b 3f\n"
            "2: lsrs r5, #1\n"
            ROW_LOOP("adds r0, r1; lsls r0, #1; ldrh r0, [r6, r0]\n", "")
            "3: pop {r4-r7}\n"
            "   mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7\n"
            "   pop {r4-r7, pc}\n");
}
// clang-format on
#else
static void paint_aligned_row(const floor_row *row) {
    paint_row(row, NULL, row->palette ? 1 : 2);
}
#endif

pg_result pg_mode7(pg_surface *surface, const pg_mode7_desc *desc) {
    const pg_bitmap *texture = desc->texture;
    pg_result result = pg_bitmap_check(texture);
    if (result != PG_OK) {
        return result;
    }
    floor_row row;
    uint32_t scales[2];
    for (int axis = 0; axis < 2; axis++) {
        uint32_t side = axis ? texture->height : texture->width;
        if (side & (side - 1)) {
            return PG_ERR_RANGE;
        }
        // A side of one texel would need a shift by 32, so its coordinate stays at zero instead.
        scales[axis] = side > 1 ? PG_Q16_ONE : 0;
        for (row.shift[axis] = 31; side > 2; side >>= 1) {
            row.shift[axis]--;
        }
    }
    int32_t horizon = pg_clamp_coord(desc->horizon) - pg_clamp_coord(desc->first_row);
    pg_rect area = {0, horizon + 1, surface->width, surface->height};
    if (!pg_surface_claim(surface, &area)) {
        return PG_OK;
    }
    pg_painter painter;
    pg_painter_init(&painter);
    pg_painter_reload(&painter, texture, 0);
    row.key = painter.key;
    row.pitch = painter.pitch;
    row.data = painter.data;
    row.palette = texture->format == PG_RGB565 ? NULL : painter.palette;
    for (int32_t y = area.y0; y < area.y1; y++) {
        int32_t distance = desc->height / (y - horizon);
        row.at[0] =
            ((uint32_t)desc->camera.x + (uint32_t)pg_mul_q16(distance, desc->ray.x)) * scales[0];
        row.at[1] =
            ((uint32_t)desc->camera.y + (uint32_t)pg_mul_q16(distance, desc->ray.y)) * scales[1];
        row.step[0] = (uint32_t)pg_mul_q16(distance, desc->ray_step.x) * scales[0];
        row.step[1] = (uint32_t)pg_mul_q16(distance, desc->ray_step.y) * scales[1];
        row.to = surface->pixels + y * surface->stride;
        row.end = row.to + surface->width;
        if (painter.pixel_bytes) {
            paint_aligned_row(&row);
        } else {
            paint_row(&row, &painter, 0);
        }
    }
    return PG_OK;
}
#endif
