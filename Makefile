# Each target sets up what it needs in .venv and build/. `make help` lists them.

PYTHON ?= python3
WERROR ?= OFF
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CONFIGURE := $(BIN)/cmake -S . -G Ninja --log-level=WARNING -DPICOGAME_WERROR=$(WERROR)
BUILD := $(BIN)/cmake --build

LINTERS := clang-format==14.0.6 clang-tidy==14.0.6 ruff==0.17.8 mypy==2.5.0
FUZZ_SECONDS ?= 60
FUZZ_SEED ?= 1

found = $(shell command -v $(1) 2>/dev/null)

# Both are empty when something is missing. `make test` then says what to install.
DEVICE_TOOLS := $(and $(call found,arm-none-eabi-gcc),$(call found,npm),$(call found,mtools))
C_TEST_TOOLS = $(shell mkdir -p build && printf 'int main(void) { return 0; }' | \
	$(CC) -x c - -fsanitize=address,undefined -lcmocka -o build/probe 2>/dev/null && echo yes)
GET_DEVICE_TOOLS := sudo apt install gcc-arm-none-eabi libstdc++-arm-none-eabi-newlib nodejs npm mtools
WEB_TEST_TOOLS := $(and $(or $(CHROMIUM),$(call found,chromium)),$(call found,npm))
GET_WEB_TEST_TOOLS := sudo apt install chromium nodejs npm
GET_C_TEST_TOOLS := sudo apt install libcmocka-dev

MODULE_SOURCES := pyproject.toml CMakeLists.txt \
	$(wildcard include/*/* src/*/* ports/virtual/*.* bindings/shared/* bindings/cpython/*)

.PHONY: help run test test-c test-python test-playing test-the-rest test-device test-loadable \
	test-install test-web web check-web lint lint-c lint-python lint-web tidy format fuzz loadable loadable-images check-loadable \
	device size record fit bench-device bench-calls bench-desktop bench-web pictures clean

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{printf "%-15s%s\n", $$1, $$2}'

.venv/tools:
	@echo "Setting picogame up in .venv. This takes a minute or two, once."
	$(PYTHON) -m venv .venv
	$(PIP) cmake ninja scikit-build-core
	@touch $@

.venv/module: .venv/tools $(MODULE_SOURCES)
	$(PIP) --no-build-isolation --config-settings=build-dir=build/module --editable '.[dev]'
	@touch $@

.venv/linters: .venv/tools Makefile
	$(PIP) $(LINTERS)
	@touch $@

# A system's own MicroPython is often too old to load the engine.
.venv/micropython: | .venv/tools
ifneq ($(call found,micromamba),)
	micromamba create --quiet --yes --prefix $(CURDIR)/$@ --channel conda-forge micropython=1.29
	ln -sf ../micropython/bin/micropython $(BIN)/micropython
else
	@micropython -c '' 2>/dev/null || \
		echo "Some tests need MicroPython 1.24 or later: install it, or micromamba to fetch it"
endif

.venv/playwright: | .venv/tools
	$(PIP) playwright
	@touch $@

# Only its own two commands go on PATH, as it comes with another Python, Node and Clang.
.venv/emscripten: | .venv/tools
ifeq ($(call found,emcc),)
	@[ "$(call found,micromamba)" ] || { echo "This needs emscripten, or micromamba to fetch it"; false; }
	micromamba create --quiet --yes --prefix $(CURDIR)/$@ --channel conda-forge emscripten=4.0.9
	for tool in emcc emcmake; do \
		printf '#!/bin/sh\nPATH="%s:$$PATH" exec %s "$$@"\n' $(CURDIR)/$@/bin $$tool >$(BIN)/$$tool; \
		chmod +x $(BIN)/$$tool; done
endif

bench/referee/node_modules web/node_modules: %/node_modules: %/package.json
	cd $* && npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

run: .venv/module ## play a game
	@if $(BIN)/python -c 'import pygame; pygame.display.init(); \
		exit(pygame.display.get_driver() in ("dummy", "offscreen"))' >/dev/null 2>&1; then \
		$(BIN)/picogame run examples/submarine; \
	else \
		$(BIN)/picogame run examples/submarine --headless --frames 120 \
			--screenshot build/submarine.png && \
		echo "There is no display, so a picture of the game is in build/submarine.png"; \
	fi

test: test-playing test-the-rest test-web test-c test-device test-loadable ## run every test that this machine has the tools for

# The two halves of test-python, so that `make -j2 test` can run them side by side.
PLAYING := tests/examples tests/sim
PYTEST := $(BIN)/pytest -ra $(addprefix --ignore=tests/,device loadable install web)

test-playing: .venv/module .venv/micropython
	$(PYTEST) $(PLAYING)

test-the-rest: .venv/module .venv/micropython
	$(PYTEST) $(addprefix --ignore=,$(PLAYING))

test-c: .venv/tools ## test the C library, under ASan and UBSan
	@if [ "$(C_TEST_TOOLS)" ]; then \
		$(CONFIGURE) -B build/tests -DPICOGAME_TESTS=ON -DCMAKE_BUILD_TYPE=Debug \
			-DCMAKE_C_FLAGS_DEBUG=-O1 && $(BUILD) build/tests && \
		$(BIN)/ctest --test-dir build/tests --output-on-failure --no-tests=error --parallel 2; \
	else echo "The C tests need cmocka and sanitizers: $(GET_C_TEST_TOOLS)"; fi

test-python: .venv/module .venv/micropython ## test the module, the libraries and the tools; ARGS go to pytest
	$(PYTEST) $(ARGS)

test-install: .venv/module .venv/micropython ## install the wheel and the C package afresh, and use them from outside
	$(BIN)/pytest tests/install

ifdef WEB_TEST_TOOLS
test-web: .venv/module .venv/playwright web/node_modules build/playground-packages ## test the pages in Chromium; ARGS go to pytest
	$(BIN)/pytest -ra tests/web $(ARGS)
else
test-web:
	@echo "The tests of the pages need Chromium and Node 20: $(GET_WEB_TEST_TOOLS)"
endif

ifdef DEVICE_TOOLS
test-device: device .venv/module ## test the bare-metal images on the emulated PicoPad
	$(BIN)/pytest tests/device

test-loadable: .venv/micropython bench/referee/node_modules loadable-images ## test the engine that stock firmware loads
	$(BIN)/pytest -ra tests/loadable

device: .venv/module bench/referee/node_modules ## build the bare-metal images in build/device
	@[ -f build/device/build.ninja ] || $(CONFIGURE) -B build/device --toolchain cmake/cortex-m0plus.cmake
	@$(BUILD) build/device $(if $(IMAGE),--target $(IMAGE))
else
test-device test-loadable:
	@echo "The device tests need a cross compiler and Node 20: $(GET_DEVICE_TOOLS)"

device:
	@echo "This needs a cross compiler and Node 20: $(GET_DEVICE_TOOLS)"; false
endif

LOADABLE := bindings/micropython/loadable
SHIPPED := python/picogame/loadable/images
BUILD_IMAGE := $(MAKE) --no-print-directory -j2 -f $(LOADABLE)/images.mk PYTHON=$(BIN)/python WERROR=$(WERROR)
LOADABLE_DIGEST = cat $(sort $(wildcard include/*/* src/*.txt src/*/* ports/rp2040/*.[ch] \
	ports/rp2040/include/*/* bindings/shared/* bindings/micropython/*.* $(LOADABLE)/*.* \
	python/picogame/loadable/*.py)) | cksum
IMAGES ?= $(foreach size,whole medium lean,micropython-$(size) circuitpython-$(size))

loadable-images: .venv/module
	@for image in $(IMAGES) x64-whole x64-lean; do $(BUILD_IMAGE) IMAGE=$$image || exit; done

loadable: .venv/module ## refresh the images that `picogame deploy` copies, after changing C
	@for image in $(IMAGES); do $(BUILD_IMAGE) IMAGE=$$image || exit; \
		cp build/loadable/$$image/code.bin $(SHIPPED)/$$image.bin; \
		cp build/loadable/$$image/module.mpy $(SHIPPED)/$$image.mpy; done
	@$(LOADABLE_DIGEST) >$(SHIPPED)/sources.cksum

check-loadable: ## fail if those images were built from other sources
	@$(LOADABLE_DIGEST) | cmp -s - $(SHIPPED)/sources.cksum || \
		{ echo "$(SHIPPED) is stale: run make loadable"; false; }

WEB_BUILT := python/picogame/web/built
WEB_DIGEST = cat $(sort $(wildcard include/*/* src/*/* ports/virtual/*.* ports/virtual/include/*/* \
	bindings/shared/* bindings/cpython/*.[ch] web/bundle.js web/engine/* web/page/* web/player/*.* \
	web/player/worker/* python/picogame/web/pyodide.json)) | cksum

web: .venv/emscripten web/node_modules ## refresh the engine and the player that `picogame export` copies
	@$(MAKE) --no-print-directory -j2 -f web/engine/engine.mk PYTHON=$(BIN)/python
	cat build/web/engine.wasm >$(WEB_BUILT)/engine.wasm
	node web/bundle.js $(WEB_BUILT) web/page/page.ts
	@$(WEB_DIGEST) >$(WEB_BUILT)/sources.cksum

check-web: ## fail if those were built from other sources
	@$(WEB_DIGEST) | cmp -s - $(WEB_BUILT)/sources.cksum || \
		{ echo "$(WEB_BUILT) is stale: run make web"; false; }

bench-device record: IMAGE := bench

bench-device: device ## time the scenes on the emulated PicoPad; try ARGS=--help
	@$(BIN)/python bench/device/report.py $(ARGS)

bench-calls: IMAGE := calls
bench-calls: device ## time single drawing calls on the emulated PicoPad
	@$(BIN)/python bench/device/calls.py

record: device ## record the emulated times and the flash size that CI holds us to
	@$(BIN)/python bench/device/report.py --record

size: .venv/module ## show the Python module's flash by file; ARGS may name builds, such as lean
	@$(BIN)/python bench/size.py $(ARGS)

fit: device .venv/module ## refit the simulator's predicted times; ARGS=--check only judges them
	$(BIN)/python bench/desktop/fit.py $(ARGS)

bench-desktop: .venv/module ## time the simulator
	$(BIN)/python bench/desktop/run.py $(ARGS)

bench-web: .venv/module .venv/playwright web/node_modules ## time an exported page in Chromium
	$(BIN)/python bench/page.py $(ARGS)

pictures: .venv/module ## make the pictures in docs/images afresh
	$(BIN)/python docs/make_pictures.py

fuzz: .venv/tools ## fuzz the C API with Clang for FUZZ_SECONDS; ARGS go to CMake
	$(CONFIGURE) -B build/fuzz -DPICOGAME_TESTS=ON -DPICOGAME_FUZZ=ON -DCMAKE_BUILD_TYPE=Debug \
		-DCMAKE_C_FLAGS_DEBUG=-O1 -DCMAKE_C_COMPILER=$(or $(call found,clang),clang-14) $(ARGS)
	$(BUILD) build/fuzz --target fuzz
	@mkdir -p build/fuzz/corpus
	cd build/fuzz && tests/c/fuzz corpus -len_control=0 -max_len=800 \
		-seed=$(FUZZ_SEED) -max_total_time=$(FUZZ_SECONDS) -verbosity=0

# The built-in module needs an interpreter's headers, so only its own builds compile it.
TIDY_SOURCES = $(shell git ls-files '*.c' ':!bindings/micropython' ':!python')
TIDY_FOLDERS := include src tests/c tests/c/esp_idf examples/marble bindings/shared bindings/cpython \
	ports/cortex_m0 ports/picopad $(wildcard ports/*/include) build/facts build/marble_art
# The linter comes without stddef.h and the like, and cannot read GCC's intrinsics, which SDL wants.
TIDY_FLAGS = -std=gnu11 -Wall -Wextra $(addprefix -I,$(TIDY_FOLDERS)) \
	-isystem $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))') \
	-idirafter $(shell $(CC) -print-file-name=include) \
	$(patsubst -I%,-isystem %,$(shell sdl2-config --cflags)) -DSDL_cpuinfo_h_

lint: lint-c lint-python lint-web ## check the format, style and types of all code

lint-c: tidy
	$(BIN)/clang-format --dry-run --Werror $$(git ls-files '*.c' '*.h')

tidy: .venv/linters .venv/module
	@$(BIN)/cmake -DFACTS_FOLDER=build/facts -P cmake/board_facts.cmake
	@$(BIN)/picogame assets examples/marble examples/marble/main.c --headers build/marble_art
	@for image in micropython circuitpython; do $(BUILD_IMAGE) IMAGE=$$image-whole tidy || exit; done
	@echo clang-tidy; echo $(TIDY_SOURCES) | tr ' ' '\n' | \
		xargs -P 2 -I {} $(BIN)/clang-tidy --quiet {} -- $(TIDY_FLAGS) -fno-caret-diagnostics

lint-python: .venv/linters .venv/module .venv/playwright
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/mypy --strict cmake/uf2.py $(LOADABLE)/pack.py docs bench/firmware.py bench/size.py bench/games.py bench/pilots.py bench/run_game.py bench/page.py
	$(BIN)/mypy --strict bench/desktop bench/device bench/baselines.py
	MYPYPATH=bench $(BIN)/mypy --strict $(wildcard bench/heap*.py) bench/timing/fit.py bench/timing/measure.py \
		bench/library_time.py bench/run_libraries.py bench/library_game.py
	$(BIN)/mypy --strict web/playground/*.py bench/playground.py
	MYPYPATH=web/playground/python/standins $(BIN)/mypy --strict --follow-imports=silent \
		web/playground/python/playground web/playground/python/standins
	for folder in examples $(dir $(wildcard examples/*/main.py)); do \
		$(BIN)/picogame assets $$folder --stubs build/stubs/$$folder > /dev/null && \
		MYPYPATH=build/stubs/$$folder $(BIN)/mypy --strict $$folder/*.py || exit; done

lint-web: web/node_modules
	cd web && npm run --silent lint

format: .venv/linters ## format all code
	$(BIN)/clang-format -i $$(git ls-files '*.c' '*.h')
	$(BIN)/ruff format

clean: ## remove all that was built and installed
	rm -rf build .venv bench/referee/node_modules web/node_modules

.PHONY: playground

build/playground-packages: web/playground/requirements.txt | .venv/module
	rm -rf $@
	$(PIP) --target $@ --platform pyemscripten_2026_0_wasm32 --python-version 3.14 \
		--only-binary :all: --no-deps --no-compile --ignore-requires-python --requirement $<

playground: .venv/module web/node_modules build/playground-packages ## make the playground and serve it; try ARGS=--help
	$(BIN)/python web/playground/build.py $(ARGS)
