# The everyday commands. CMake does the work; scripts/need.sh first installs or names what is missing.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SAMPLE ?= /usr/share/assimp/models/BVH/01_01.bvh
CLIPS ?= ../shared/data/mocap/fit
JUDGE = $(if $(wildcard ../shared/judge),judge)
BUILD = cmake --build --parallel $(JOBS) --preset
MAKEFLAGS += --no-print-directory

.PHONY: all demo test sanitize web lint format docs fit clean
.NOTPARALLEL:

all:
	@scripts/need.sh build
	cmake --preset release $(CMAKE_OPTIONS)
	$(BUILD) release --target limber_program limber limber_shared

demo: all
	@test -f "$(SAMPLE)" || scripts/need.sh demo
	build/limber solve "$(SAMPLE)" -o build/demo.glb
	build/limber render build/demo.glb --recording "$(SAMPLE)" -o build/demo.png

test:
	@scripts/need.sh build test $(JUDGE)
	cmake --preset release $(CMAKE_OPTIONS)
	$(BUILD) release
	ctest --preset release

sanitize:
	@scripts/need.sh build test $(JUDGE) sanitize
	cmake --preset sanitize
	$(BUILD) sanitize
	ctest --preset sanitize

web: all tests/web/node_modules
	npm --prefix tests/web test

tests/web/node_modules: tests/web/package-lock.json
	@scripts/need.sh web
	npm --prefix tests/web ci --no-audit --no-fund

lint: tests/web/node_modules
	@scripts/need.sh build test lint
	cmake --preset release $(CMAKE_OPTIONS)
	scripts/lint.sh

format:
	git ls-files -z --cached --others --exclude-standard '*.[ch]' '*.[ch]pp' | xargs -0 clang-format -i

docs: all
	build/limber prefs --markdown > docs/preferences.md

fit: all
	@scripts/need.sh fit
	$(BUILD) release --target limber_fit
	tools/fit/fit.py build/liblimber_fit.so "$(CLIPS)"
	clang-format -i src/body/fitted_*.c

clean:
	rm -rf build build-sanitize
