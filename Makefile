# The everyday commands. CMake does the work; scripts/need.sh first installs or names what is missing.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SAMPLE ?= /usr/share/assimp/models/BVH/01_01.bvh
BUILD = cmake --build --parallel $(JOBS) --preset
MAKEFLAGS += --no-print-directory

.PHONY: all demo test sanitize lint format docs clean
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
	@scripts/need.sh build test
	cmake --preset release $(CMAKE_OPTIONS)
	$(BUILD) release
	ctest --preset release

sanitize:
	@scripts/need.sh build test sanitize
	cmake --preset sanitize
	$(BUILD) sanitize
	ctest --preset sanitize

lint:
	@scripts/need.sh build test lint
	cmake --preset release $(CMAKE_OPTIONS)
	scripts/lint.sh

format:
	git ls-files -z --cached --others --exclude-standard '*.[ch]' | xargs -0 clang-format -i

docs: all
	build/limber prefs --markdown > docs/preferences.md

clean:
	rm -rf build build-sanitize
