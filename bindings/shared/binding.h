// How a function or a class of the Python module is declared, once for every interpreter.
#ifndef PICOGAME_BINDING_H
#define PICOGAME_BINDING_H

#include "each.h"
#include "shim.h"

#define RETURN_IF_FAILED(value)                                                                    \
    do {                                                                                           \
        if (host_failed()) {                                                                       \
            return value;                                                                          \
        }                                                                                          \
    } while (0)

// The rest of the arguments if `part` is 1, and nothing if it is 0. For the rows of tables.
#define PY_IF(part, ...) PY_IF_EXPANDED(part, __VA_ARGS__)
#define PY_IF_EXPANDED(part, ...) PY_IF_##part(__VA_ARGS__)
#define PY_IF_0(...)
#define PY_IF_1(...) __VA_ARGS__

// Classes whose instances can be arguments. The layers come first.
#define PY_CLASS_KINDS(X)                                                                          \
    X(SPRITE, sprite)                                                                              \
    X(TILEMAP, tilemap)                                                                            \
    X(CANVAS, canvas)                                                                              \
    X(PARTICLES, particles)                                                                        \
    X(STRIPDRAW, stripdraw)                                                                        \
    PY_IF(PG_PSEUDO_3D, X(TRIANGLES, triangles))                                                   \
    PY_IF(PG_BLEND, X(VEIL, veil))                                                                 \
    PY_IF(PG_TYPE, X(TEXT, text))                                                                  \
    X(BITMAP, bitmap)                                                                              \
    PY_IF(PG_ORDER, X(GROUP, group))                                                               \
    PY_IF(PG_CROWDS, X(CROWD, crowd) X(FIELD, field))                                              \
    PY_IF(PG_SOUND, X(MIXER, mixer))                                                               \
    X(SCENE, scene)

// Ints with limits.
#define PY_RANGE_KINDS(X)                                                                          \
    X(BYTE, 0, UINT8_MAX)                                                                          \
    X(BYTE_FROM_1, 1, UINT8_MAX)                                                                   \
    X(WORD, 0, UINT16_MAX)                                                                         \
    X(WORD_FROM_1, 1, UINT16_MAX)                                                                  \
    PY_IF(PG_TYPE, X(ALIGN, PG_ALIGN_LEFT, PG_ALIGN_RIGHT))                                        \
    PY_IF(PG_CROWDS, X(EDGE, PG_BOUNCE, PG_WRAP) X(WALL, PG_BOUNCE, PG_DIE))                       \
    X(COUNT, 0, INT32_MAX)                                                                         \
    X(LAYER_SIDE, 1, PG_CANVAS_MAX)                                                                \
    X(TARGET_SIDE, 1, PG_TARGET_MAX)                                                               \
    PY_IF(PG_SOUND, X(VOICE, 0, PG_VOICES))                                                        \
    X(TILE, -1, UINT8_MAX)                                                                         \
    PY_IF(PG_ORDER, X(DEPTH, INT16_MIN, INT16_MAX))                                                \
    X(RADIUS, INT32_MIN, PG_RADIUS_MAX)                                                            \
    X(CAPACITY, 1, PG_PARTICLES_MAX)                                                               \
    X(PARTICLE_SIZE, 1, PG_PARTICLE_SIZE_MAX)                                                      \
    PY_IF(PG_BLEND, X(STRETCH, 0, PG_PARTICLE_STRETCH_MAX))                                        \
    X(SPEED, 0, PG_PARTICLE_SPEED_MAX)                                                             \
    X(OCTAVES, INT32_MIN, PG_OCTAVES_MAX)

// What a parameter takes, and what the function gets for it.
#define PY_KIND(name, ...) PY_##name,
typedef enum py_kind {
    PY_CLASS_KINDS(PY_KIND) //
    PY_SURFACE,             // for SELF: a Canvas that can be drawn on now; gives its pg_surface
    PY_OBJECT,              // anything
    PY_FLAG,                // anything; gives its truth
    PY_FINE,                // a number; gives 1/256ths, rounded and saturated
    PY_GRAVITY,             // a number; gives 1/256ths, truncated and saturated
    PY_Q16,                 // a number; gives 1/65536ths, truncated and wrapped
    PY_DEGREES,             // a number; gives its rounded remainder by 360
    PY_INT,
    PY_COLOR,               // an int; gives its low 16 bits
    PY_RANGE_KINDS(PY_KIND) //
    PY_SELF = 0x40,         // added to any of these
    PY_OR_NONE = 0x80,      // likewise
} py_kind;
#undef PY_KIND

#define PY_DECLARE_TYPE(name, id) extern const host_type py_##id##_type;
PY_CLASS_KINDS(PY_DECLARE_TYPE)
#undef PY_DECLARE_TYPE

#define PY_TYPE(name, id) &py_##id##_type,
static const host_type *const py_kind_types[] = {PY_CLASS_KINDS(PY_TYPE) & py_canvas_type};
#undef PY_TYPE

// Defaults are written as in Python. One of None also lets the caller pass None, which arrives as a
// NULL object or as the int `None`. A default must fit in a byte. For any other, take an OBJECT,
// which is NULL when it is left out.
enum { False, True, None = INT8_MIN };

typedef union py_arg {
    int32_t i;
    void *object; // borrowed
} py_arg;

#define PY_PARAMS_MAX PY_EACH_MAX

// The table holds each parameter's kind, then the defaults of those that are not required, and then
// what the host needs to name all but `self`.
#define PY_SIGNATURE(length)                                                                       \
    struct {                                                                                       \
        uint8_t required, positional, count;                                                       \
        uint8_t table[length];                                                                     \
    }
typedef PY_SIGNATURE() py_signature;

// How a function starts. Its signature follows. Where functions must lie in RAM, a pointer to it
// does.
typedef struct py_function {
    HOST_FUNCTION_HEAD
    py_obj (*body)(const py_arg *args);
} py_function;

#if HOST_FUNCTIONS_IN_RAM
#define PY_KEPT(type) const type *
#define PY_KEEP(type) &(const type)
#else
#define PY_KEPT(type) type
#define PY_KEEP(type)
#endif

PG_INLINE const void *py_kept_at(const void *place) {
    return HOST_FUNCTIONS_IN_RAM ? *(const void *const *)place : place;
}

PG_INLINE const py_signature *py_signature_of(const py_function *function) {
    return py_kept_at(function + 1);
}

// Tells the compiler what conversion has made sure of, so that it drops the core's own checks. A
// default may lie outside its kind's range, and then nothing is promised.
PG_INLINE void py_promise(int32_t value, unsigned kind, bool required, int32_t preset) {
#ifdef __GNUC__
#define PY_PROMISE_RANGE(name, low, high)                                                          \
    if (kind == PY_##name &&                                                                       \
        (required || (preset != None && preset == pg_clamp(preset, low, high))) &&                 \
        (value < (low) || value > (high))) {                                                       \
        __builtin_unreachable();                                                                   \
    }
    PY_RANGE_KINDS(PY_PROMISE_RANGE)
    PY_PROMISE_RANGE(FLAG, False, True)
#undef PY_PROMISE_RANGE
#else
    (void)value, (void)kind, (void)required, (void)preset;
#endif
}

// PY_FUNCTION(name, SELF(SCENE), ARG(x, INT), OPT(life, INT, 30), KEY(fade, FLAG, False)) { ... }
//
// The body reads `a->self.object`, `a->x.i` and so on. ARG is required, OPT is optional and KEY is
// passed by keyword only. A constructor's SELF is the new object. The result is ignored while an
// error is pending.
#define SELF(kind) (self, PY_##kind | PY_SELF, 0, PY_RECEIVER)
#define ARG(name, kind) (name, PY_##kind, 0, PY_REQUIRED)
#define OPT(name, kind, preset) (name, PY_##kind, preset, PY_OPTIONAL)
#define KEY(name, kind, preset) (name, PY_##kind, preset, PY_KEYWORD_ONLY)
enum { PY_RECEIVER, PY_REQUIRED, PY_OPTIONAL, PY_KEYWORD_ONLY };

// A host may have a short way to the methods that take required INTs and nothing else.
#define PY_FUNCTION(name, ...)                                                                     \
    PY_DEFINE(name, name##_is_method &&name##_ints == name##_count - 1, HOST_PLAIN, __VA_ARGS__)

// Such a method that has more parameters, of which the first defaults to None. If that one is None,
// the body must not read the rest.
#define PY_INTS_FUNCTION(name, ...) PY_DEFINE(name, true, HOST_PLAIN, __VA_ARGS__)

// For other functions that games call many times a frame. Their parameters are all required, and
// none is a FLAG. A host may spend some code on reaching each sooner.
#define PY_QUICK_FUNCTION(name, ...) PY_DEFINE(name, false, HOST_QUICK, __VA_ARGS__)

// What a signature's parameters become: fields of the body's struct, bytes of a table, and counts.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PY_FIELD(name, kind, preset, passing)                                                      \
    py_arg name;                                                                                   \
    _Static_assert((kind) == PY_OBJECT || (int32_t)(preset) == (int8_t)(int32_t)(preset),          \
                   "the default of " #name " does not fit in a byte");
#define PY_KIND_BYTE(name, kind, preset, passing)                                                  \
    (kind) | ((int32_t)(preset) == None ? PY_OR_NONE : 0),
#define PY_PRESET_BYTE(name, kind, preset, passing)                                                \
    PY_IF(passing##_HAS_PRESET, (kind) == PY_OBJECT ? 0 : (uint8_t)(int32_t)(preset), )
#define PY_NAME_BYTES(name, kind, preset, passing) PY_IF(passing##_HAS_NAME, HOST_NAME_BYTES(name))
#define PY_PROMISE(name, kind, preset, passing)                                                    \
    py_promise(a->name.i, kind, (passing) <= PY_REQUIRED, (int32_t)(preset));
#define PY_COUNT_REQUIRED(name, kind, preset, passing) +((passing) <= PY_REQUIRED)
#define PY_COUNT_POSITIONAL(name, kind, preset, passing) +((passing) != PY_KEYWORD_ONLY)
#define PY_COUNT_SELF(name, kind, preset, passing) +((kind)-PY_SELF + 0U <= PY_SURFACE)
#define PY_COUNT_INTS(name, kind, preset, passing) +((kind) == PY_INT && (passing) == PY_REQUIRED)
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(readability-identifier-naming)
#define PY_RECEIVER_HAS_PRESET 0
#define PY_REQUIRED_HAS_PRESET 0
#define PY_OPTIONAL_HAS_PRESET 1
#define PY_KEYWORD_ONLY_HAS_PRESET 1
#define PY_RECEIVER_HAS_NAME 0
#define PY_REQUIRED_HAS_NAME 1
#define PY_OPTIONAL_HAS_NAME 1
#define PY_KEYWORD_ONLY_HAS_NAME 1
// NOLINTEND(readability-identifier-naming)

#define PY_TABLE(...)                                                                              \
    {                                                                                              \
        PY_EACH(PY_KIND_BYTE, __VA_ARGS__)                                                         \
        PY_EACH(PY_PRESET_BYTE, __VA_ARGS__) PY_EACH(PY_NAME_BYTES, __VA_ARGS__)                   \
    }

#define PY_DEFINE(name, takes_ints, CALLER, ...)                                                   \
    typedef struct {                                                                               \
        PY_EACH(PY_FIELD, __VA_ARGS__)                                                             \
    } name##_args;                                                                                 \
    enum {                                                                                         \
        name##_required = 0 PY_EACH(PY_COUNT_REQUIRED, __VA_ARGS__),                               \
        name##_positional = 0 PY_EACH(PY_COUNT_POSITIONAL, __VA_ARGS__),                           \
        name##_count = sizeof(name##_args) / sizeof(py_arg),                                       \
        name##_is_method = 0 PY_EACH(PY_COUNT_SELF, __VA_ARGS__),                                  \
        name##_ints = 0 PY_EACH(PY_COUNT_INTS, __VA_ARGS__)                                        \
    };                                                                                             \
    PG_INLINE py_obj name##_body(const name##_args *a);                                            \
    static py_obj name##_entry(const py_arg *restrict args) {                                      \
        const name##_args *a = (const name##_args *)args;                                          \
        if (!(takes_ints)) {                                                                       \
            PY_EACH(PY_PROMISE, __VA_ARGS__)                                                       \
        }                                                                                          \
        return name##_body(a);                                                                     \
    }                                                                                              \
    CALLER##_BEFORE(name, __VA_ARGS__);                                                            \
    typedef PY_SIGNATURE(sizeof(uint8_t[]) PY_TABLE(__VA_ARGS__)) name##_signature;                \
    const struct name##_function {                                                                 \
        py_function head;                                                                          \
        PY_KEPT(name##_signature) signature;                                                       \
    } name = {{CALLER##_INIT(name, takes_ints)},                                                   \
              PY_KEEP(name##_signature){name##_required, name##_positional, name##_count,          \
                                        PY_TABLE(__VA_ARGS__)}};                                   \
    PG_INLINE py_obj name##_body(const name##_args *a)

// PY_OBJECT unless it is one of the classes.
py_kind py_class_of(py_obj value);

// `name` is for messages.
py_arg py_convert(py_obj value, py_name name, unsigned kind);
#define PY_CONVERT(value, name, kind) py_convert(value, HOST_NAME(name), PY_##kind)

// For the kinds that take any number.
int32_t py_convert_number(py_obj value, py_name name, unsigned kind);

// py_convert with the commonest values in line, for a kind that is a constant.
PG_INLINE py_arg py_convert_quickly(py_obj value, py_name name, unsigned kind) {
    py_arg arg = {.object = value};
    kind &= ~(unsigned)PY_SELF;
    if (kind == PY_FINE) {
        arg.i = (int32_t)((uint32_t)host_small_value(value) * PG_UNIT);
        if (!host_is_small(value) || arg.i >> 8 != host_small_value(value)) {
            arg.i = py_convert_number(value, name, kind);
        }
    } else if (kind == PY_FLAG) {
        arg.i = host_truth(value);
    } else if (kind == PY_INT && host_is_small(value)) {
        arg.i = host_small_value(value);
    } else if (kind != PY_OBJECT && !(kind < PY_SURFACE && host_is(value, py_kind_types[kind]))) {
        arg = py_convert(value, name, kind);
    }
    return arg;
}

// Calls a py_function. `given` holds `count` positional arguments, and then a key and a value for
// each keyword.
py_obj py_call(py_obj callable, size_t count, size_t keywords, const py_obj *given);

// Its first step, which puts them in the order of the parameters, with NULL for those left out.
void py_gather(const py_function *function, size_t count, size_t keywords, const py_obj *given,
               py_obj *ordered);

// More than this in `given` is too many for any function.
enum { PY_GIVEN_MAX = 1 + 2 * PY_PARAMS_MAX };
HOST_RAISES void py_raise_too_many(void);

// Raises unless the Canvas can be drawn on.
pg_surface *py_canvas_surface(py_obj self);

// Converts the items of a tuple or list of `count`, and returns whether it is one.
bool py_convert_items(py_obj sequence, py_name name, unsigned kind, int32_t *values,
                      ptrdiff_t count);
#define PY_CONVERT_ITEMS(sequence, name, kind, values, count)                                      \
    py_convert_items(sequence, HOST_NAME(name), PY_##kind, values, count)

HOST_RAISES void py_raise_wrong_type(py_name name, const char *wanted);
HOST_RAISES void py_raise_missing(py_name name);

// Puts `value` in a slot of an object, in place of what was there.
PG_INLINE void py_hold(py_obj *slot, py_obj value) {
    py_obj old = *slot;
    *slot = host_keep(value);
    host_drop(old);
}

// Raises what an error stands for.
HOST_RAISES void py_raise(pg_result result);

// The same, but returns None for PG_OK.
py_obj py_check(pg_result result);

// HOST_CLASS(id, Name, MEMBERS, traits...) defines py_ID_type for the struct py_ID. MEMBERS(GET,
// SET, METHOD) is the table of its members, with expressions in `self` and the py_arg `value`:
//
//     GET(name, result)   SET(name, result, kind, statement)   METHOD(name, py_function)
//
// HOST_QUICK_CLASS(id, Name, QUICK, MEMBERS, traits...) has one more table, for the few that games
// use many times a frame: SETs, and METHODs that MEMBERS lists too. A host may spend some code on
// reaching them without a search. HOST_FONT_CLASS is for FONT and its glyphs, which programs cannot
// make.
typedef struct py_traits {
    const void *constructor; // a py_function
    uint16_t size;
    uint16_t held : 15; // from this offset on, the struct holds references and nothing else
    uint16_t subclassable : 1;
} py_traits;

#define PY_SKIP(...)
#define PY_DECLARE_FUNCTION(name, function) extern const struct function##_function function;

// Buffers can move and shrink whenever Python code runs, so a pointer into one is good only until
// then. The access is an alignment in bytes, plus PY_WRITABLE.
enum { PY_WRITABLE = 8 };

// NULL unless it holds `size` bytes. Never raises.
void *py_buffer_find(py_obj obj, unsigned access, size_t size);

// Raises instead. `*found`, unless that is NULL, gets its whole size.
void *py_buffer(py_obj obj, unsigned access, size_t size, size_t *found);

HOST_RAISES void py_raise_short(size_t size, size_t needed);

// Cuts `*count` to the records that it holds.
void *py_array(py_obj obj, unsigned access, size_t record_size, int32_t *count);

#endif
