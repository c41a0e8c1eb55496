#include "fill.h"

#if PG_THUMB_KERNELS
// Every row has the same shape, so the way into the unrolled stores is worked out once. `pitch` is
// in bytes, and a multiple of four if the rows are 12 pixels or more.
PG_KERNEL static void fill_rows(PG_IN_REGISTER pg_color *first, PG_IN_REGISTER int32_t width,
                                PG_IN_REGISTER uint32_t rows_and_color,
                                PG_IN_REGISTER int32_t pitch) {
    __asm__(".syntax unified\n"
            "   mov r12, r3\n"
            "   cmp r1, #12; bge 2f\n"
            "   lsrs r3, r2, #16\n"
            "   negs r1, r1; adds r1, #11; lsls r1, #1\n"
            "1: add pc, r1; nop\n"
            "   .irp at, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0; strh r2, [r0, #\\at]; .endr\n"
            "   add r0, r12; subs r3, #1; bne 1b\n"
            "   bx lr\n"

            "2: push {r4-r7, lr}; mov r4, r8; push {r4}\n"
            "   lsrs r4, r2, #16; muls r4, r3; adds r4, r0; mov lr, r4\n" // the row after the last
            "   lsls r3, r2, #16; uxth r2, r2; orrs r2, r3\n"
            "   subs r1, #1; lsls r1, #1; adds r1, r0\n" // the last pixel
            "   adds r6, r0, #2; lsrs r6, #2\n"
            "   adds r7, r1, #2; lsrs r7, #2\n"
            "   subs r7, r6, r7\n"                                         // minus the whole words
            "   lsls r3, r7, #30; lsrs r3, #28; negs r3, r3; mov r8, r3\n" // minus the overlap
            "   adds r7, #4; lsls r7, #26; lsrs r7, #28; lsls r7, #1\n"
            "   movs r3, r2; movs r4, r2; movs r5, r2\n"
            // Both end pixels, then blocks of eight. The first overlaps the second.
            "3: strh r2, [r0]; strh r2, [r1]\n"
            "   adds r6, r0, #2; lsrs r6, #2; lsls r6, #2\n"
            "   stmia r6!, {r2-r5}; add r6, r8\n"
            "   add pc, r7; nop\n"
            "4: .rept 16; stmia r6!, {r2-r5}; .endr\n"
            "   cmp r6, r1; blo 4b\n"
            "   add r0, r12; add r1, r12; cmp r0, lr; bne 3b\n"
            "   pop {r4}; mov r8, r4; pop {r4-r7, pc}\n");
}
#else
static void fill_rows(pg_color *first, int32_t width, uint32_t rows_and_color, int32_t pitch) {
    for (ptrdiff_t y = 0; y < (ptrdiff_t)(rows_and_color >> 16); y++) {
        pg_fill_span(first + y * (pitch / 2), width, (pg_color)rows_and_color);
    }
}
#endif

void pg_fill_area(const pg_surface *surface, const pg_rect *area, pg_color color) {
    int32_t stride = surface->stride;
    int32_t width = area->x1 - area->x0;
    uint32_t rows = (uint32_t)(area->y1 - area->y0);
    pg_color *first = surface->pixels + area->y0 * stride + area->x0;
    if (width == stride) {
        width *= (int32_t)rows;
        rows = 1;
    }
    if (stride & 1 && rows > 1) {
        // Only every second row has the same alignment.
        fill_rows(first + stride, width, rows >> 1 << 16 | color, 4 * stride);
        rows -= rows >> 1;
        stride *= 2;
    }
    fill_rows(first, width, rows << 16 | color, 2 * stride);
}
