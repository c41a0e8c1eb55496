// What the C library asks of an operating system: a heap, and files, of which there are none.
// All is weak, so a program may bring its own, such as a _write that sends printf to a UART.
#include <errno.h>
#include <stddef.h>

#include "cortex_m0.h"

// NOLINTBEGIN(readability-non-const-parameter, readability-redundant-declaration)
#define WEAK(declaration)                                                                          \
    declaration __attribute__((weak));                                                             \
    declaration

// From sections.ld.
extern char pg_heap_start[], pg_heap_end[];

// C++ names it when it registers the destructor of a global.
__attribute__((weak)) void *__dso_handle;

WEAK(void *_sbrk(ptrdiff_t more)) {
    static char *end = pg_heap_start;
    if (more > (ptrdiff_t)((uintptr_t)pg_heap_end - (uintptr_t)end)) {
        errno = ENOMEM;
        return (void *)-1;
    }
    end += more;
    return end - more;
}

WEAK(void _exit(int status)) {
    (void)status;
    pg_halt();
}

WEAK(void _fini(void)) {}

// Output is dropped.
WEAK(int _write(int file, const void *bytes, int count)) {
    (void)file, (void)bytes;
    return count;
}
// NOLINTEND(readability-non-const-parameter, readability-redundant-declaration)

static int refuse(void) {
    errno = ENOSYS;
    return -1;
}

#define REFUSED(name) int name(void) __attribute__((weak, alias("refuse")))
REFUSED(_open);
REFUSED(_close);
REFUSED(_read);
REFUSED(_lseek);
REFUSED(_fstat);
REFUSED(_isatty);
REFUSED(_getpid);
REFUSED(_kill);
REFUSED(_times);
REFUSED(_gettimeofday);
