// The module `picogame`, as a constant of the firmware.
#include "../../shared/module.h"

#if PG_FONT
static const py_font font = {{&py_font_type}};
#endif

#define INT_ROW(name, value) {MP_ROM_QSTR(MP_QSTR_##name), MP_ROM_INT(value)},
#define TRUE_ROW(name) {MP_ROM_QSTR(MP_QSTR_##name), MP_ROM_TRUE},
static const mp_rom_map_elem_t globals_table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_picogame)},
    PY_MODULE(HOST_ROW, HOST_ROW, INT_ROW, TRUE_ROW) PY_IF(PG_FONT, HOST_ROW(FONT, font))};
static MP_DEFINE_CONST_DICT(globals, globals_table);

const mp_obj_module_t picogame_module = {{&mp_type_module}, (mp_obj_dict_t *)&globals};

MP_REGISTER_MODULE(MP_QSTR_picogame, picogame_module);
