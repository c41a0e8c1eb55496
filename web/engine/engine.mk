# The module picogame._engine for Pyodide. Run from the top folder, with emcc on PATH and with
# PYTHON a CPython of 3.11 or later.
OUT := build/web
SOURCES := $(wildcard src/*/*.c ports/virtual/*.c bindings/shared/*.c bindings/cpython/*.c)
HEADERS := $(wildcard include/*/*.h src/*/*.h ports/virtual/*.h ports/virtual/include/*/*.h \
	bindings/shared/*.h bindings/cpython/*.h)
FLAGS := -std=gnu11 -O2 -DNDEBUG -fPIC -fvisibility=hidden -DPy_LIMITED_API=0x030B0000 \
	-Wall -Wextra -Iinclude -Iports/virtual/include -Ibindings/cpython -isystem $(OUT)/python

# Linking does not optimise, as conda-forge's emscripten comes with too old a wasm-opt.
$(OUT)/engine.wasm: $(SOURCES:%.c=$(OUT)/%.o)
	@emcc -O0 -g0 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit__engine -o $@ $^

$(OUT)/%.o: %.c $(HEADERS) web/engine/engine.mk $(OUT)/python/pyconfig.h
	@mkdir -p $(@D)
	@emcc $(FLAGS) -c $< -o $@

$(OUT)/python/pyconfig.h: web/engine/pyconfig.h
	@rm -rf $(@D) && mkdir -p $(OUT)
	@cp -R "$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')" $(@D)
	@cp $< $@
