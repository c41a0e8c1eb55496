# picogame as a user C module, for CircuitPython and for MicroPython's ports that use make.
# docs/firmware.md says how to use it. include/picogame/config.h lists the parts to leave out.

PICOGAME_DIR := $(USERMOD_DIR)
PICOGAME_PARTS := $(shell sed -n 's/^.ifndef PG_//p' $(PICOGAME_DIR)/include/picogame/config.h)

SRC_USERMOD_C += $(wildcard $(PICOGAME_DIR)/bindings/shared/*.c)
SRC_USERMOD_C += $(wildcard $(PICOGAME_DIR)/bindings/micropython/*.c)
SRC_USERMOD_C += $(wildcard $(PICOGAME_DIR)/bindings/micropython/builtin/*.c)
# The linker drops the RP2 bus on other chips.
PICOGAME_HOT := $(shell grep '\.c$$' $(PICOGAME_DIR)/src/frame_path.txt)
PICOGAME_HOT := $(addprefix $(PICOGAME_DIR)/,$(PICOGAME_HOT))
SRC_USERMOD_LIB_C += $(PICOGAME_HOT) $(filter-out $(PICOGAME_HOT),$(wildcard $(PICOGAME_DIR)/src/*/*.c))

SRC_USERMOD_LIB_C += $(if $(IDF_TARGET),$(PICOGAME_DIR)/ports/esp32/spi_queue.c)

CFLAGS_USERMOD += $(foreach part,$(PICOGAME_PARTS),$(addprefix -DPG_$(part)=,$(PICOGAME_$(part))))
CFLAGS_USERMOD += $(addprefix -I$(PICOGAME_DIR)/,include ports/rp2040/include ports/esp32/include)
CFLAGS_USERMOD += $(addprefix -I$(PICOGAME_DIR)/bindings/,micropython micropython/builtin)

# See builtin/rp2.c. CircuitPython's port for these chips links with CFLAGS.
ifeq ($(CHIP_FAMILY),rp2)
CFLAGS_USERMOD += -Wl,--wrap=common_hal_displayio_release_displays
PICOGAME_COLD_FLAGS := $(shell grep ^- $(PICOGAME_DIR)/bindings/micropython/cold_flags.txt)
PICOGAME_COLD := $(filter-out $(PICOGAME_HOT),$(filter $(PICOGAME_DIR)/%,$(SRC_USERMOD_C) $(SRC_USERMOD_LIB_C)))
$(PICOGAME_COLD:$(PICOGAME_DIR)/%.c=$(BUILD)/$(notdir $(PICOGAME_DIR))/%.o): CFLAGS += $(PICOGAME_COLD_FLAGS)
$(BUILD)/firmware.elf: PICO_LDFLAGS += -Os -fmerge-all-constants -flto-partition=one
endif

# The engine is tuned for -Os: it runs through a small flash cache, where short code is fast code.
$(BUILD)/$(notdir $(PICOGAME_DIR))/%.o: CFLAGS += -Os
