// For a call of the core that cannot fail, as the signature has already refused bad arguments, and
// by their names. The compiler then drops the core's own checks of them.
#ifndef PICOGAME_SURELY_H
#define PICOGAME_SURELY_H

#include "picogame/base.h"

#if defined(__GNUC__) && defined(NDEBUG)
#define PY_SURELY(call) (pg_is_ok(call) ? (void)0 : __builtin_unreachable())
#else
#define PY_SURELY(call) PG_CHECK(call)
#endif

#endif
