// The import: checks the firmware, finishes our types, and fills the module.
#include "module.h"

#include "loadable.h"

// The interpreter's loader fills in these three. The last is a word that the collector searches.
#define FILLED_IN __attribute__((section(".data.filled_in")))
FILLED_IN void *const *host_table;
FILLED_IN const uint16_t *host_qstrs;
FILLED_IN py_obj *host_root;

mp_obj_t host_builtins[BUILTIN_COUNT], host_idle;

extern char host_image[];
extern host_type *const host_types_start[], *const host_types_end[];

void *host_keep_alive(void *block) {
    mp_obj_list_append(*host_root, block);
    return block;
}

static void require(bool known) {
    if (!known) {
        static const char text[] =
            "picogame does not know this firmware: update picogame, or use an earlier firmware";
        host_rethrow(
            host_call_1(mp_load_global(QSTR(ImportError)), mp_obj_new_str(text, sizeof text - 1)));
    }
}

static void find_builtins(void) {
#define BUILTIN_NAME(name) NAME_##name,
    static const uint16_t names[] = {HOST_BUILTINS(BUILTIN_NAME)};
    for (size_t i = 0; i < MP_ARRAY_SIZE(names); i++) {
        host_builtins[i] = mp_load_global(HOST_QSTR(names[i]));
    }
    host_builtins[BUILTIN_array] = host_get(host_import(NAME_array), NAME_array);
}

static void finish(host_type *type) {
    type->base.type = HOST_TYPE(type);
    type->name = HOST_QSTR(type->name);
    if (type->members) {
        mp_obj_dict_t *methods = (mp_obj_dict_t *)type->slots[0];
        methods->base.type = HOST_TYPE(dict);
        for (size_t i = 0; i < methods->map.used; i++) {
            mp_obj_t *key = &methods->map.table[i].key;
            *key = MP_OBJ_NEW_QSTR(HOST_QSTR((uintptr_t)*key));
        }
    }
}

static PG_NOINLINE void publish(py_name name, const void *value) {
    mp_store_global(HOST_QSTR(name), (py_obj)value);
}

#define PUBLISH(name, target) publish(NAME_##name, &(target));
#define PUBLISH_INT(name, value) publish(NAME_##name, host_new_small(value));
#define PUBLISH_TRUE(name) publish(NAME_##name, mp_const_true);

py_obj host_start(py_obj code) {
    require(host_values_are_known());
    *host_root = mp_obj_new_list(3, (py_obj[]){code, host_image, (void *)host_qstrs});
    find_builtins();
    require(host_objects_are_known());
    for (host_type *const *type = host_types_start; type < host_types_end; type++) {
        finish(*type);
    }
    host_idle = host_call_1(mp_load_global(QSTR(eval)), mp_obj_new_str("lambda:0", 8));
    host_keep_alive(host_idle);
#if HOST_THUMB
    host_find_chip();
#endif
#if HOST_CIRCUITPYTHON
    host_start_displays();
    host_start_fourwire();
#endif
    PY_MODULE(PUBLISH, PUBLISH, PUBLISH_INT, PUBLISH_TRUE)
#if PG_FONT
    static const py_font font = {{&py_font_type}};
    PUBLISH(FONT, font)
#endif
    publish(NAME___name__, MP_OBJ_NEW_QSTR(HOST_QSTR(0)));
    return mp_const_none;
}
