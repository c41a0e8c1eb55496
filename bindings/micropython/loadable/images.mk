# Builds one image of the loadable engine in build/loadable/IMAGE. Run from the top of the checkout,
# with IMAGE set to an interpreter and a size, such as micropython-lean, or to x64-whole for the
# tests. Add -fixed for code that cannot move, which `make size` measures and nothing runs.

HERE := bindings/micropython/loadable
OUT := build/loadable/$(IMAGE)
is = $(filter $(1),$(subst -, ,$(IMAGE)))
CIRCUITPYTHON := $(if $(call is,circuitpython),1,0)
PARTS := $(shell $(PYTHON) -m picogame.loadable \
	$(if $(call is,circuitpython),CircuitPython,MicroPython) $(word 2,$(subst -, ,$(IMAGE))))

SHIM := $(wildcard bindings/shared/*.c bindings/micropython/*.c) \
	$(addprefix $(HERE)/,module.c probe.c runtime.c libc.c)
CORE := $(wildcard src/*/*.c)
FLAGS := -Os -std=gnu11 -DNDEBUG -DHOST_CIRCUITPYTHON=$(CIRCUITPYTHON) -Wall -Wextra \
	$(if $(filter ON,$(WERROR)),-Werror) $(PARTS) -ffunction-sections -fdata-sections \
	-fno-strict-aliasing -fno-asynchronous-unwind-tables \
	$(addprefix -I,include ports/rp2040/include bindings/shared bindings/micropython $(HERE))

ifneq ($(call is,x64),)
COMPILER := $(CC)
SCRIPT := $(HERE)/x64.ld
ENTRY := host_start
FLAGS += -fpie -fvisibility=hidden -fno-stack-protector -fcf-protection=none -U_FORTIFY_SOURCE
SOURCES := $(SHIM) $(CORE)
else
COMPILER := arm-none-eabi-gcc -mcpu=cortex-m0plus -mthumb
SCRIPT := $(HERE)/thumb.ld
ENTRY := host_entry
MOVABLE := -fpic -msingle-pic-base -mpic-register=r9 -mno-pic-data-is-text-relative
SHIM += $(addprefix $(HERE)/,entry.c chip.c machine_spi.c displayio.c fourwire.c fontio.c)
FRAME_PATH := $(addprefix $(HERE)/,helpers.S integers.c libc.c) \
	$(wildcard $(filter %.c,$(file <src/frame_path.txt)))
SOURCES := $(FRAME_PATH) $(filter-out $(FRAME_PATH),$(SHIM) $(CORE)) $(HERE)/floats.c rp2350 \
	ports/rp2040/pwm_dma.c
endif

# The one image that is meant to run from flash.
ifeq ($(IMAGE),circuitpython-whole)
RAM_CODE := -DPG_RAM_CODE=1
endif

# As the code is when it is built into firmware.
ifneq ($(call is,fixed),)
MOVABLE :=
FLAGS += -DHOST_FUNCTIONS_IN_RAM=0 -DHOST_PYTHON_FONTS=!HOST_CIRCUITPYTHON \
	-DHOST_MESSAGES_APART=HOST_CIRCUITPYTHON '-DPG_MORE_KERNELS=(PG_LEAN || !HOST_CIRCUITPYTHON)'
.DEFAULT_GOAL := $(OUT)/engine.elf
endif

# This folder is not optimised at the link, as the compiler calls its helpers only after that. Add
# -apart to do without for all.
COLD_FLAGS := bindings/micropython/cold_flags.txt
ifeq ($(call is,x64 apart),)
$(patsubst %,$(OUT)/%.o,$(filter-out $(FRAME_PATH) $(HERE)/% rp2350,$(SOURCES))): FLAGS += \
	$(shell grep ^- $(COLD_FLAGS))
endif

OBJECTS := $(SOURCES:%=$(OUT)/%.o)

$(OUT)/module.mpy: $(OUT)/engine.elf $(HERE)/pack.py
	$(PYTHON) $(HERE)/pack.py pack $(OUT) --circuitpython $(CIRCUITPYTHON)

# No library is linked: the images hold no code but ours. The optimiser warns, wrongly, that the code
# cannot move; pack.py checks that it can.
$(OUT)/engine.elf: $(OBJECTS) $(SCRIPT)
	$(COMPILER) -w -Os -fmerge-all-constants -flto-partition=one -nostdlib -static -T $(SCRIPT) -e $(ENTRY) $(OBJECTS) -o $@ \
		-Wl,--gc-sections,--emit-relocs,--build-id=none,--no-warn-rwx-segments,-Map=$(OUT)/engine.map

# The sources are read with a stand-in for the header that is made from them.
$(OUT)/names.h: $(SHIM) python/picogame/loadable/__init__.py include/picogame/config.h \
		$(wildcard bindings/shared/*.h bindings/micropython/*.h $(HERE)/*.h)
	mkdir -p $(OUT)/scan && : >$(OUT)/scan/names.h
	$(COMPILER) $(FLAGS) -I$(OUT)/scan -E $(SHIM) >$(OUT)/scan/all.i
	$(PYTHON) $(HERE)/pack.py names $(OUT) <$(OUT)/scan/all.i

COMPILE = mkdir -p $(@D) && $(COMPILER) $(FLAGS) $(MOVABLE) $(RAM_CODE) -I$(OUT) -MMD -MP -c $< -o $@

$(OUT)/%.o: % $(HERE)/images.mk $(COLD_FLAGS) python/picogame/loadable/__init__.py | $(OUT)/names.h
	$(COMPILE)

$(OUT)/rp2350.o: ports/rp2040/spi_dma.c $(HERE)/images.mk
	$(COMPILE) -DPICO_RP2350=1 -Dpg_rp2040_bus_init=pg_rp2350_bus_init

$(OUT)/rp2350.o: RAM_CODE :=
$(OUT)/$(HERE)/entry.c.o: MOVABLE := -ffixed-r9
# Or the compiler would make these loops call the very functions that they are.
$(OUT)/$(HERE)/libc.c.o: FLAGS += -ffreestanding

TIDIED := $(addprefix tidy/,$(filter bindings/micropython/%.c,$(SOURCES)))
.PHONY: tidy $(TIDIED)
tidy: $(TIDIED)
$(TIDIED): tidy/%: $(OUT)/names.h
	clang-tidy --quiet $* -- --target=armv6m-none-eabi $(FLAGS) -I$(OUT) -fno-caret-diagnostics \
		$(addprefix -isystem ,$(shell echo | $(COMPILER) -E -Wp,-v - 2>&1 | grep '^ /'))

.SILENT:
.DELETE_ON_ERROR:
-include $(OBJECTS:.o=.d)
