// Checks that the firmware is as interpreter.h has it. Each check makes a value by public means and
// looks for it where we would, and follows no pointer that an earlier check has not vouched for.
#include "loadable.h"

bool host_values_are_known(void) {
    return host_table[0] == mp_const_none && host_table[1] == mp_const_false &&
           host_table[2] == mp_const_true && mp_obj_new_int(-7) == host_new_small(-7) &&
           mp_obj_new_str("array", 5) == MP_OBJ_NEW_QSTR(QSTR(array));
}

static bool floats_are_known(void) {
    typedef union {
        py_real real;
        uintptr_t bits;
    } both;
    const both wanted = {1.5F};
    py_obj parsed = host_call_1(host_builtins[BUILTIN_float], mp_obj_new_str("1.5", 3));
    return host_is_float(parsed) && (both){host_float_value(parsed)}.bits == wanted.bits &&
           mp_binary_op(MP_BINARY_OP_EQUAL, parsed, host_new_float(wanted.real)) == mp_const_true;
}

static bool types_are_known(void) {
    const host_type *type = HOST_TYPE(type);
    const host_type *list = HOST_TYPE(list);
    const host_type *function = mp_obj_get_type(host_builtins[BUILTIN_repr]);
    unsigned built_in = MP_TYPE_FLAG_BINDS_SELF | MP_TYPE_FLAG_BUILTIN_FUN;
    bool head = list->base.type == type && list->name == QSTR(list) &&
                (function->flags & built_in) == built_in && function->call && !function->make_new &&
                type->attr && !type->subscr && list->make_new && list->subscr && list->iter &&
                !list->call && !list->buffer && list->members && HOST_TYPE(bytes)->buffer;
    if (!head || mp_obj_get_type((py_obj)list->slots[list->members - 1]) != HOST_TYPE(dict)) {
        return false;
    }
    const mp_map_t *methods = &((const mp_obj_dict_t *)list->slots[list->members - 1])->map;
    return methods->all_keys_are_qstrs && methods->is_fixed && methods->is_ordered &&
           methods->used == methods->alloc;
}

static bool holds(py_obj obj, const void *data, size_t size) {
    mp_buffer_info_t info;
    return mp_get_buffer(obj, &info, MP_BUFFER_READ) && info.buf == data && info.len == size;
}

static bool sequences_are_known(void) {
    py_obj items[] = {host_new_small(5), host_new_small(6), host_new_small(7)};
    mp_obj_tuple_t *tuple = mp_obj_new_tuple(3, items);
    mp_obj_list_t *list = mp_obj_new_list(3, items);
    mp_obj_str_t *bytes = host_call_1(host_builtins[BUILTIN_bytes], tuple);
    mp_obj_array_t *block = host_call_1(host_builtins[BUILTIN_bytearray], tuple);
    mp_obj_array_t *array = mp_call_function_n_kw(host_builtins[BUILTIN_array], 2, 0,
                                                  ((py_obj[]){mp_obj_new_str("H", 1), tuple}));
    return tuple->len == 3 && tuple->items[2] == items[2] && bytes->len == 3 &&
           holds(bytes, bytes->data, 3) && block->len == 3 && holds(block, block->items, 3) &&
           array->typecode == 'H' && array->len == 3 && holds(array, array->items, 6) &&
           list->len == 3 && list->alloc >= 3 && list->items[2] == items[2];
}

// A subclass of int shows where an instance keeps its native part.
static bool instances_are_known(void) {
    py_obj recipe[] = {MP_OBJ_NEW_QSTR(QSTR(int)), mp_obj_new_tuple(1, &host_builtins[BUILTIN_int]),
                       mp_obj_new_dict(0)};
    host_type *subclass = mp_call_function_n_kw(host_builtins[BUILTIN_type], 3, 0, recipe);
    mp_obj_instance_t *instance = host_call_1(subclass, host_new_small(7));
    return subclass->flags & ~HOST_TYPE(int)->flags & MP_TYPE_FLAG_INSTANCE_TYPE &&
           instance->native == host_new_small(7);
}

bool host_objects_are_known(void) {
    return types_are_known() && floats_are_known() && sequences_are_known() &&
           instances_are_known();
}
