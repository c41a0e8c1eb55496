// The only code that the interpreter loads itself. The rest runs wherever it lies, in flash or in
// RAM, and finds its variables through r9. The gates here set that register and put it back.
#include "loadable.h"

// How the file of code starts.
typedef struct code_header {
    uint32_t stamp;
    uint32_t fix_ups; // where it lists the words of this image that point into it, up to a 0
} code_header;

enum { FLASH_START = 0x10000000, FLASH_SIZE = 0x1000000 };

extern char host_image[];
volatile const uint32_t host_wanted_stamp = 1; // pack.py fills it in

typedef py_obj slot(const void *, size_t, size_t, const void *);
static void *volatile const targets[] = {host_start, host_make_new, host_subscr};

register void *variables __asm__("r9");

#define GATE(name, target)                                                                         \
    slot name##_body __asm__(#name);                                                               \
    py_obj name##_body(const void *a, size_t b, size_t c, const void *d) {                         \
        void *outer = variables;                                                                   \
        variables = host_image;                                                                    \
        py_obj result = ((slot *)(target))(a, b, c, d);                                            \
        variables = outer;                                                                         \
        return result;                                                                             \
    }

GATE(host_call_gate, host_type_of(a)->slots[HOST_CALLER_SLOT])
GATE(host_attr_gate, host_type_of(a)->slots[HOST_ACCESSOR_SLOT])
GATE(host_start_gate, targets[0])
GATE(host_make_new_gate, targets[1])
GATE(host_subscr_gate, targets[2])

// The interpreter calls the first byte of the image. picogame_engine.find_code() checks the code,
// and is given the flash to look for it in.
py_obj host_entry(void);
__attribute__((section(".entry"))) py_obj host_entry(void) {
    py_obj loader = mp_import_name(QSTR(picogame_engine), host_table[0], host_new_small(0));
    py_obj flash = mp_obj_new_bytearray_by_ref(FLASH_SIZE, (void *)FLASH_START);
    py_obj code = mp_call_function_n_kw(mp_load_attr(loader, QSTR(find_code)), 1, 0, &flash);
    mp_buffer_info_t found;
    if (!mp_get_buffer(code, &found, MP_BUFFER_READ) || found.len < sizeof(code_header) ||
        (uintptr_t)found.buf % 4 || ((code_header *)found.buf)->stamp != host_wanted_stamp) {
        static const char text[] = "picogame's files do not match: deploy again";
        py_obj message = mp_obj_new_str(text, sizeof text - 1);
        nlr_raise(mp_call_function_n_kw(mp_load_global(QSTR(ImportError)), 1, 0, &message));
    }
    const char *start = found.buf;
    for (const uint16_t *at = (void *)(start + ((code_header *)start)->fix_ups); *at; at++) {
        *(uintptr_t *)(host_image + *at) += (uintptr_t)start;
    }
    return host_start_gate_body(code, 0, 0, NULL);
}
