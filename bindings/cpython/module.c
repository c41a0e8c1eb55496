// The extension picogame._engine: builds CPython types and functions from the shared tables.
#include "../shared/module.h"

#include <structmember.h>

#define LIST_CLASS(name, type) &(type),
static const host_type *const classes[] = {&py_font_type, &py_glyph_type,
                                           PY_MODULE(PY_SKIP, LIST_CLASS, PY_SKIP, PY_SKIP)};
enum { CLASS_COUNT = sizeof classes / sizeof(const host_type *), FIRST_PUBLIC_CLASS = 2 };

py_name host_param_name(const py_function *function, size_t index) {
    return function->params[index].name;
}

py_name host_keyword(const py_function *function, py_obj key) {
    (void)function;
    return PyUnicode_AsUTF8AndSize(key, NULL);
}

// The arguments of a call, as py_call takes them.
typedef struct call {
    py_obj given[PY_GIVEN_MAX];
    size_t length;
} call;

static void append(call *list, py_obj value) {
    if (list->length < PY_GIVEN_MAX) {
        list->given[list->length++] = value;
    } else {
        py_raise_too_many();
    }
}

// `count` of them are positional.
static py_obj finish(const call *list, const py_function *function, size_t count) {
    RETURN_IF_FAILED(NULL);
    return py_call((py_obj)function, count, (list->length - count) / 2, list->given);
}

// `self` goes in front, unless it is NULL.
PyObject *host_dispatch(const py_function *function, PyObject *self, PyObject *const *arguments,
                        Py_ssize_t count, PyObject *keywords) {
    call list;
    list.given[0] = self;
    list.length = self != NULL;
    for (Py_ssize_t i = 0; i < count; i++) {
        append(&list, arguments[i]);
    }
    size_t positional = list.length;
    for (Py_ssize_t i = 0; keywords && i < PyTuple_Size(keywords); i++) {
        append(&list, PyTuple_GetItem(keywords, i));
        append(&list, arguments[count + i]);
    }
    return finish(&list, function, positional);
}

// Also for an instance of a subclass, and for one that is not constructed.
static const host_type *class_of(PyObject *self) {
    const host_type *type = host_type_of(self);
    for (size_t i = 0; !type; i++) {
        type = PyObject_TypeCheck(self, *classes[i]->python) ? classes[i] : NULL;
    }
    return type;
}

static int construct(PyObject *self, PyObject *arguments, PyObject *keywords) {
    host_head *head = (host_head *)self;
    if (head->started) {
        host_raise(PY_RUNTIME_ERROR, "__init__ was called before");
        return -1;
    }
    head->started = true;
    const host_type *type = class_of(self);
    call list = {{self}, 1};
    for (Py_ssize_t i = 0; i < PyTuple_Size(arguments); i++) {
        append(&list, PyTuple_GetItem(arguments, i));
    }
    size_t positional = list.length;
    PyObject *name;
    PyObject *value;
    for (Py_ssize_t at = 0; keywords && PyDict_Next(keywords, &at, &name, &value);) {
        append(&list, name);
        append(&list, value);
    }
    host_drop(finish(&list, type->traits->constructor, positional));
    RETURN_IF_FAILED(-1);
    head->type = type;
    host_grew(self);
    return host_failed() ? -1 : 0;
}

static const host_type *constructed(PyObject *self) {
    const host_type *type = host_type_of(self);
    return type ? type : host_raise(PY_RUNTIME_ERROR, "__init__ has not run");
}

static PyObject *get_property(PyObject *self, void *member) {
    const host_type *type = constructed(self);
    return type ? type->get(self, (size_t)((host_member *)member - type->members)) : NULL;
}

static int set_property(PyObject *self, PyObject *value, void *member) {
    const host_type *type = constructed(self);
    if (!value) {
        PyErr_SetString(PyExc_AttributeError, "a property cannot be deleted");
    } else if (type) {
        type->set(self, (size_t)((host_member *)member - type->members), value);
    }
    return host_failed() ? -1 : 0;
}

static PyObject **slot_at(PyObject *self, size_t offset) {
    return (PyObject **)(void *)((char *)self + offset);
}

static int traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(self));
    const host_type *type = class_of(self);
    for (size_t at = type->traits->held; at < type->traits->size; at += sizeof(py_obj)) {
        Py_VISIT(*slot_at(self, at));
    }
    const pg_scene *scene = type == &py_scene_type ? &((py_scene *)self)->core : NULL;
    for (size_t i = 0; scene && i < scene->count; i++) {
        Py_VISIT(scene->desc.entries[i].user);
        Py_VISIT(scene->desc.orders ? scene->desc.orders[i].user : NULL);
    }
    return 0;
}

static int clear(PyObject *self) {
    const host_type *type = class_of(self);
    ((host_head *)self)->type = NULL;
    for (size_t at = type->traits->held; at < type->traits->size; at += sizeof(py_obj)) {
        Py_CLEAR(*slot_at(self, at));
    }
    if (type == &py_scene_type) {
        py_scene_empty((py_scene *)self);
    }
    return 0;
}

// Objects that die while another is being freed wait in a list, so that a long chain through
// `Sprite.data` cannot overflow the stack.
static void deallocate(PyObject *self) {
    static _Thread_local host_head *waiting;
    static _Thread_local bool freeing;
    host_head *head = (host_head *)self;
    PyObject_GC_UnTrack(self);
    if (head->weak_references) {
        PyObject_ClearWeakRefs(self);
    }
    head->next_to_free = waiting;
    waiting = head;
    if (freeing) {
        return;
    }
    freeing = true;
    while (waiting) {
        PyObject *next = &waiting->base;
        PyTypeObject *type = Py_TYPE(next);
        waiting = waiting->next_to_free;
        clear(next);
        PyObject_GC_Del(next);
        host_drop(type);
    }
    freeing = false;
}

// The text lives as long as the process, as the types that point at it do.
static const char *lasting_text(PyObject *text) {
    return text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
}

// A docstring that gives `inspect` the signature. `first` is 1 to leave out a constructor's `self`.
static const char *signature(const char *name, const py_function *function, size_t first) {
    const py_signature *own = py_signature_of(function);
    PyObject *text = PyUnicode_FromFormat("%s(", name);
    for (size_t i = first; i < own->count && text; i++) {
        const host_param *param = &function->params[i];
        bool optional = i >= own->required;
        const char *mark = i == own->positional ? "*, " : "";
        PyObject *longer =
            PyUnicode_FromFormat("%U%s%s%s%s%s", text, i > first ? ", " : "",
                                 host_same_name(param->name, "self") ? "$" : mark, param->name,
                                 optional ? "=" : "", optional ? param->preset : "");
        host_drop(text);
        text = longer;
    }
    PyObject *whole = text ? PyUnicode_FromFormat("%U)\n--\n\n", text) : NULL;
    host_drop(text);
    return lasting_text(whole);
}

static PyMethodDef method_def(const host_member *member) {
    return (PyMethodDef){member->name, (PyCFunction)(void (*)(void))member->call,
                         METH_FASTCALL | METH_KEYWORDS,
                         signature(member->name, member->function, 0)};
}

static bool make_class(const host_type *type) {
    enum { MEMBERS_MAX = 32 };
    struct {
        PyMethodDef methods[MEMBERS_MAX];
        PyGetSetDef properties[MEMBERS_MAX];
    } *tables = PyMem_Calloc(1, sizeof *tables);
    if (!tables) {
        return PyErr_NoMemory();
    }
    PyMethodDef *method = tables->methods;
    PyGetSetDef *property = tables->properties;
    for (const host_member *member = type->members; member->name; member++) {
        if (member->function) {
            *method++ = method_def(member);
        } else {
            *property++ =
                (PyGetSetDef){member->name, get_property, member->writable ? set_property : NULL,
                              NULL, (void *)member};
        }
    }

    static PyMemberDef weak[] = {
        {"__weaklistoffset__", T_PYSSIZET, offsetof(host_head, weak_references), READONLY, NULL},
        {0}};
    const py_traits *traits = type->traits;
    PyType_Slot slots[10] = {{Py_tp_dealloc, deallocate},
                             {Py_tp_traverse, traverse},
                             {Py_tp_clear, clear},
                             {Py_tp_members, weak},
                             {Py_tp_methods, tables->methods},
                             {Py_tp_getset, tables->properties}};
    PyType_Slot *slot = slots + 6;
    unsigned flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_IMMUTABLETYPE |
                     (traits->subclassable ? Py_TPFLAGS_BASETYPE : 0) |
                     (traits->constructor ? 0 : Py_TPFLAGS_DISALLOW_INSTANTIATION);
    if (traits->constructor) {
        *slot++ = (PyType_Slot){Py_tp_init, construct};
        *slot++ = (PyType_Slot){Py_tp_doc, (void *)signature(type->name, traits->constructor, 1)};
    }
    if (type == &py_glyph_type) {
        *slot = (PyType_Slot){Py_mp_subscript, py_glyph_pixel};
    }
    const char *name = lasting_text(PyUnicode_FromFormat("picogame.%s", type->name));
    RETURN_IF_FAILED(false);
    *type->python =
        (PyTypeObject *)PyType_FromSpec(&(PyType_Spec){name, traits->size, 0, flags, slots});
    return *type->python != NULL;
}

#define FUNCTION_CALLER(name, function) HOST_CALLER(function, NULL)
PY_MODULE(FUNCTION_CALLER, PY_SKIP, PY_SKIP, PY_SKIP)

static bool add_functions(PyObject *module) {
    static const host_member functions[] = {PY_MODULE(HOST_METHOD_ROW, PY_SKIP, PY_SKIP, PY_SKIP)};
    enum { COUNT = sizeof functions / sizeof *functions };
    static PyMethodDef defs[COUNT + 1];
    for (size_t i = 0; i < COUNT; i++) {
        defs[i] = method_def(&functions[i]);
    }
    return !host_failed() && PyModule_AddFunctions(module, defs) == 0;
}

// Takes over the reference.
static bool add(PyObject *module, const char *name, py_obj value) {
    bool added = PyModule_AddObjectRef(module, name, value) == 0;
    host_drop(value);
    return added;
}

// `picogame` takes over these, and not the simulator's that follow.
static bool list_public_names(PyObject *module) {
#define FORMAT(...) "s"
#define TEXT(name, ...) #name,
#define FLAG_TEXT(name) #name,
    return add(module, "__all__",
               Py_BuildValue("[" PY_MODULE(FORMAT, FORMAT, FORMAT, FORMAT) "s]",
                             PY_MODULE(TEXT, TEXT, TEXT, FLAG_TEXT) "FONT"));
}

static bool fill(PyObject *module) {
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        const host_type *type = classes[i];
        if ((!*type->python && !make_class(type)) ||
            (i >= FIRST_PUBLIC_CLASS && !add(module, type->name, host_keep(*type->python)))) {
            return false;
        }
    }
#define ADD_INT(name, value) add(module, #name, host_new_int(value)) &&
#define ADD_TRUE(name) add(module, #name, host_bool(true)) &&
    return PY_MODULE(PY_SKIP, PY_SKIP, ADD_INT, ADD_TRUE) add_functions(module) &&
           add(module, "FONT", host_new(&py_font_type)) && list_public_names(module) &&
           host_add_virtual_display(module) && host_add_meter(module);
}

// NOLINTNEXTLINE(readability-identifier-naming): CPython chooses the name
PyMODINIT_FUNC PyInit__engine(void);
PyMODINIT_FUNC PyInit__engine(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "picogame._engine",
                                     .m_size = -1};
    PyObject *module = PyModule_Create(&definition);
    if (module && !fill(module)) {
        Py_CLEAR(module);
    }
    return module;
}
