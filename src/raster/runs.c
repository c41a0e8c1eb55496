#include "runs.h"

// The assembly below loads these members in order.
typedef struct job {
    pg_color *row; // column 0 of the first row
    uint32_t color;
    int32_t stride;
    int32_t rows; // from 1
    int32_t first_column;
    const pg_run *runs;
    int32_t last_column;
} job;

#if PG_THUMB_KERNELS
// Compiled code spends more on getting to each row than on its pixels. This keeps everything in
// registers, and jumps into an unrolled row of stores.
PG_KERNEL static void paint(PG_IN_REGISTER const job *work) {
    __asm__(".syntax unified\n"
            "   push {r4-r7, lr}\n"
            "   mov r4, r8; mov r5, r9; mov r6, r10\n"
            "   push {r4-r6}\n"
            "   ldmia r0!, {r1-r7}\n"
            "   mov r8, r1\n"                           // the row
            "   lsls r3, #1; mov r9, r3\n"              // bytes to the next
            "   muls r4, r3; add r4, r8; mov r12, r4\n" // the row after the last
            "   mov lr, r5; mov r10, r7\n"              // the first and the last column
            "   lsls r3, r2, #16; orrs r2, r3\n"
            "   movs r3, r2; movs r4, r2; movs r5, r2\n" // eight pixels

            "1: ldmia r6!, {r0, r1}\n"
            "   cmp r0, r1; bgt 7f\n"
            "2: cmp r0, lr; blt 8f\n"
            "3: cmp r1, r10; bgt 9f\n"
            "4: subs r7, r1, r0\n"
            "   lsls r0, #1; add r0, r8\n"
            "   cmp r7, #11; blt 10f\n"
            // A long run: both end pixels, then blocks of eight. The last overlaps the others.
            "   lsls r1, #1; add r1, r8\n"
            "   strh r2, [r0]; strh r2, [r1]\n"
            "   adds r0, #2; lsrs r0, #2; lsls r0, #2\n"
            "   subs r1, #14; lsrs r1, #2; lsls r1, #2\n"
            "   subs r7, r0, r1; lsls r7, #24; lsrs r7, #28; lsls r7, #1\n"
            "   add pc, r7; nop\n"
            "5: .rept 16; stmia r0!, {r2-r5}; .endr\n"
            "   cmp r0, r1; blo 5b\n"
            "   stmia r1!, {r2-r5}\n"
            "6: add r8, r9; cmp r8, r12; bne 1b\n"
            "   pop {r4-r6}\n"
            "   mov r8, r4; mov r9, r5; mov r10, r6\n"
            "   pop {r4-r7, pc}\n"

            "7: movs r7, r0; movs r0, r1; movs r1, r7; b 2b\n"
            "8: mov r0, lr; b 3b\n"
            "9: mov r1, r10; b 4b\n"
            // A short run, or one that is clipped away.
            "10: mvns r7, r7; bpl 6b\n"
            "   adds r7, #11; lsls r7, #1\n"
            "   add pc, r7; nop\n"
            "   .irp at, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0; strh r2, [r0, #\\at]; .endr\n"
            "   b 6b\n");
}
#else
static void paint(const job *work) {
    for (ptrdiff_t i = 0; i < work->rows; i++) {
        const int32_t *ends = work->runs[i].ends;
        int32_t first = pg_max(pg_min(ends[0], ends[1]), work->first_column);
        int32_t last = pg_min(pg_max(ends[0], ends[1]), work->last_column);
        if (first <= last) {
            pg_fill_span(work->row + i * work->stride + first, last - first + 1,
                         (pg_color)work->color);
        }
    }
}
#endif

void pg_pen_runs(const pg_pen *pen, const pg_run *runs, int32_t count, int32_t y,
                 int32_t direction) {
    const pg_rect *area = &pen->area;
    int32_t skip = direction > 0 ? area->y0 - y : y + 1 - area->y1;
    count = pg_min(count, skip + area->y1 - area->y0);
    skip = pg_max(skip, 0);
    if (skip < count) {
        int32_t stride = pen->surface->stride;
        int32_t start = (y + skip * direction) * stride;
        paint(&(job){pen->surface->pixels + start, pen->color, stride * direction, count - skip,
                     area->x0, runs + skip, area->x1 - 1});
    }
}
