// cmocka, with the headers that it needs first, and the engine.
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "picogame/picogame.h"

#define assert_rect(rect, ...)                                                                     \
    assert_memory_equal(&(rect), (&(pg_rect){__VA_ARGS__}), sizeof(pg_rect))

#endif
