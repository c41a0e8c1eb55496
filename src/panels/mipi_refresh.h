// What a MIPI panel does during a refresh: the functions of its pg_target_ops.
#ifndef PICOGAME_MIPI_REFRESH_H
#define PICOGAME_MIPI_REFRESH_H

#include "picogame/mipi.h"

#define PG_SCROLL_LINES 320

pg_result pg_mipi_begin(pg_target *target, bool whole);
void pg_mipi_write(pg_target *target, const pg_rect *area, pg_color *pixels);
pg_result pg_mipi_end(pg_target *target);
void pg_mipi_wait(pg_target *target);
void pg_mipi_scroll(pg_target *target, int32_t dx);

#endif
