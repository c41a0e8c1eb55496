// The slots that the module's functions and classes share.
#include <string.h>

#include "../../src/raster/fill.h"
#include "../shared/objects.h"

typedef HOST_RECORD class_record;

PG_INLINE const class_record *record_of(const mp_obj_type_t *type) {
    return type->slots[0];
}

PG_INLINE const host_properties *properties_of(const class_record *record) {
    return py_kept_at(record + 1);
}

PG_INLINE py_name name_at(const uint8_t bytes[2]) {
    return bytes[0] + 256U * bytes[1];
}

py_name host_param_name(const py_function *function, size_t index) {
    const py_signature *signature = py_signature_of(function);
    if (signature->table[0] & PY_SELF && index-- == 0) {
        return HOST_NAME(self);
    }
    return name_at(&signature->table[2 * (signature->count + index) - signature->required]);
}

// Most of what games call are methods that take only ints, so all of them share these few lines of
// the flash cache.
static PG_USUAL mp_obj_t call_with_ints(mp_obj_t callable, size_t count, size_t keywords,
                                        const mp_obj_t *given) {
    const py_function *function = callable;
    const py_signature *signature = py_signature_of(function);
    size_t kind = signature->table[0] - (size_t)PY_SELF;
    if (keywords == 0 && count == signature->required && host_is(given[0], py_kind_types[kind])) {
        py_arg args[PY_PARAMS_MAX + 1];
        args[0].object = kind == PY_SURFACE ? py_canvas_surface(given[0]) : given[0];
        args[count].i = None;
        // `self` ends this at the latest.
        size_t i = count;
        while (host_is_small(given[--i])) {
            args[i].i = host_small_value(given[i]);
        }
        if (i == 0) {
            return function->body(args);
        }
    }
    return py_call(callable, count, keywords, given);
}

HOST_FUNCTION_TYPE(host_function_type, py_call);
HOST_FUNCTION_TYPE(host_ints_function_type, call_with_ints);

py_obj host_new(const host_type *type) {
    size_t size = record_of(type)->traits.size;
    mp_obj_base_t *self = memset(host_allocate(size, type), 0, size);
    self->type = type;
    return self;
}

mp_obj_t host_make_new(const mp_obj_type_t *type, size_t count, size_t keywords,
                       const mp_obj_t *arguments) {
    const py_function *constructor = record_of(type)->traits.constructor;
    py_obj all[PY_GIVEN_MAX];
    size_t words = count + 2 * keywords;
    if (words >= PY_GIVEN_MAX) {
        py_raise_too_many();
    }
    all[0] = host_new(type);
    for (size_t i = 0; i < words; i++) {
        all[1 + i] = arguments[i];
    }
    py_call((mp_obj_t)constructor, 1 + count, keywords, all);
    return all[0];
}

mp_obj_t host_subscr(mp_obj_t self, mp_obj_t index, mp_obj_t value) {
    if (PG_FONT && value == MP_OBJ_SENTINEL && host_is(self, &py_glyph_type)) {
        return py_glyph_pixel(self, index);
    }
    return MP_OBJ_NULL;
}

// Where a name was last found in a class, by a hash of the two: the number of a method, or minus
// the row of a property. Another pair may have the same hash, so it is only a hint.
static int8_t hints[256];

PG_INLINE int8_t *hint_for(const class_record *record, qstr attribute) {
    return &hints[(uint8_t)((uintptr_t)record + attribute)];
}

// Returns false unless the member at this place has that name.
PG_INLINE bool use_member(mp_obj_t self, qstr attribute, mp_obj_t *dest, int at) {
    const class_record *record = record_of(host_type_of(self));
    if ((size_t)at < record->methods.map.alloc) {
        const mp_map_elem_t *method = &record->methods.map.table[at];
        if (method->key != MP_OBJ_NEW_QSTR(attribute)) {
            return false;
        }
        if (dest[0] == MP_OBJ_NULL) {
            dest[0] = method->value;
            dest[1] = self;
        }
        return true;
    }
    if ((size_t)~at >= properties_of(record)->count) {
        return false;
    }
    const host_property *property = &properties_of(record)->rows[~at];
    py_name name = name_at(property->name);
    if (HOST_QSTR(name) != attribute) {
        return false;
    }
    if (dest[0] == MP_OBJ_NULL) {
        dest[0] = record->use(self, -at, (py_arg){0});
    } else if (dest[1] != MP_OBJ_NULL && property->kind != HOST_READ_ONLY) {
        py_arg value = {.object = dest[1]};
        if (property->kind != PY_OBJECT) {
            value = py_convert(dest[1], name, property->kind);
        }
        dest[0] = record->use(self, at, value);
    }
    return true;
}

// Tries the hint, and then each place in turn.
PG_USUAL void host_attr(mp_obj_t self, qstr attribute, mp_obj_t *dest) {
    for (int tried = 0;; tried++) {
        // Or the compiler would prepare for more turns, when one is nearly always enough.
        PG_FORGET(self);
        PG_FORGET(attribute);
        const class_record *record = record_of(host_type_of(self));
        int8_t *hint = hint_for(record, attribute);
        int next = tried - properties_of(record)->count;
        if (use_member(self, attribute, dest, *hint) || next == (int)record->methods.map.alloc) {
            return;
        }
        *hint = (int8_t)next;
    }
}
