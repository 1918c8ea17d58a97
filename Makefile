# The everyday commands. CMake does the work; scripts/need.sh first installs or names what is missing.
export JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SAMPLE ?= /usr/share/assimp/models/BVH/01_01.bvh
CLIPS ?= ../shared/data/mocap/fit ../shared/data/mocap/more
JUDGE = $(if $(wildcard ../shared/judge),judge)
PLATFORMS = clang mingw arm64 wasm
CONFIGURE = cmake $(CMAKE_OPTIONS) --preset
BUILD = cmake --build --parallel $(JOBS) --preset
TEST = ctest --parallel $(JOBS) --preset
MAKEFLAGS += --no-print-directory

.PHONY: all demo test sanitize fuzz sanitize-threads $(PLATFORMS) platforms dist test-dist hashes exports js test-js test-web
.PHONY: test-blender test-monado test-csharp bindings web play test-playground lint format docs picture fit fit-trackers clean
.PHONY: godot test-godot
.NOTPARALLEL:

all:
	@scripts/need.sh build
	$(CONFIGURE) release
	$(BUILD) release --target products

demo: all
	@test -f "$(SAMPLE)" || scripts/need.sh demo
	build/limber solve "$(SAMPLE)" -o build/demo.glb
	build/limber render build/demo.glb --recording "$(SAMPLE)" -o build/demo.png

test:
	@scripts/need.sh build test $(JUDGE)
	@scripts/jolt.sh
	$(CONFIGURE) release
	$(BUILD) release
	$(TEST) release

sanitize:
	@scripts/need.sh build test $(JUDGE) sanitize
	@scripts/jolt.sh
	$(CONFIGURE) sanitize
	$(BUILD) sanitize
	$(TEST) sanitize

# FUZZ_SECONDS=600 gives each target that long, in place of a few seeded runs.
fuzz:
	@scripts/need.sh build test sanitize
	scripts/fuzz.sh $(FUZZ_SECONDS)

sanitize-threads:
	@scripts/need.sh build sanitize
	$(CONFIGURE) threads
	$(BUILD) threads
	$(TEST) threads

# Monado comes from Debian unstable. On a day when that cannot be installed, this says so loudly and passes.
test-monado: all
	$(BUILD) release --target monado_play monado_host
	tests/monado/inside.sh tests/monado/run.sh || { test $$? -eq 75 && echo "!!!!!!!! MONADO WAS NOT TESTED !!!!!!!!"; }

# ---- Other platforms, each in build-NAME ----

$(PLATFORMS):
	@scripts/need.sh build $@
	@test $@ != mingw || scripts/cairo-windows.sh
	$(CONFIGURE) $@
	$(BUILD) $@

platforms: all $(PLATFORMS)
	for platform in $(PLATFORMS); do $(TEST) $$platform || exit; done

dist: $(PLATFORMS)
	@scripts/need.sh dist
	scripts/dist.sh linux-x86_64=build-clang linux-arm64=build-arm64 windows-x86_64=build-mingw wasm32=build-wasm

test-dist: dist
	tests/project/dist_test.sh

# The test fails if they have changed, and leaves the new ones. It needs ../shared, for the lines of real files.
hashes: all
	test -d ../shared/data
	$(BUILD) release --target hash
	$(TEST) release -R '^hash$$' || cp build/hashes.txt tests/platforms/hashes.txt

exports: all
	scripts/exports.sh build/liblimber.so > tests/platforms/exports.txt

test-blender: all
	@scripts/need.sh demo blender
	tests/blender/run.sh build/limber

# ---- Bindings and the web ----

bindings:
	@scripts/need.sh csharp
	node bindings/csharp/generator/generate.mjs

%/node_modules: %/package-lock.json
	@scripts/need.sh web
	npm --prefix $* ci --no-audit --no-fund
	@touch $@

test-web: all tests/web/node_modules
	npm --prefix tests/web test

js: bindings/js/node_modules
	@scripts/need.sh build wasm
	npm --prefix bindings/js run build

# Its linter needs the types that the build generates, so it runs here.
test-js: all js
	@scripts/need.sh browser
	npm --prefix bindings/js test
	npm --prefix bindings/js run lint

test-csharp: all
	@scripts/need.sh test csharp
	bindings/csharp/test.sh

# The extension is built against the header that Godot itself dumps.
build/godot/gdextension_interface.h:
	mkdir -p $(@D)
	cd $(@D) && ../../bindings/godot/godot.sh --headless --quiet --dump-gdextension-interface

# The add-on and its demo, as zips in build/godot.
godot: all build/godot/gdextension_interface.h
	@scripts/need.sh dist arm64 mingw
	@scripts/cairo-windows.sh
	for preset in release arm64 mingw; do $(CONFIGURE) $$preset && $(BUILD) $$preset --target limber_godot || exit; done
	bindings/godot/pack.sh linux.single.x86_64=build linux.single.arm64=build-arm64 windows.single.x86_64=build-mingw

test-godot: godot
	$(BUILD) release --target monado_play
	tests/godot/run.sh

# The playground, as a static site in build/web.
web: js playground/node_modules
	@test -n "$$OPENING_CAPTURE" || scripts/need.sh demo
	npm --prefix playground run build

play: web
	npm --prefix playground run serve

test-playground: all web
	@scripts/need.sh browser
	npm --prefix playground test
	npm --prefix playground run lint

# ---- Upkeep ----

lint: tests/web/node_modules
	@scripts/need.sh build test lint
	@scripts/jolt.sh
	$(CONFIGURE) release
	scripts/lint.sh

format:
	git ls-files -z --cached --others --exclude-standard '*.[ch]' '*.[ch]pp' ':!tests/compat/v[0-9]*' | \
		xargs -0 clang-format -i

docs: all
	build/limber prefs --markdown > docs/preferences.md

# The README's moving picture. The motion is from the CMU Graphics Lab Motion Capture Database.
picture: all
	@test -f "$(SAMPLE)" || scripts/need.sh demo
	build/limber render "$(SAMPLE)" --solve --from 6 --to 11.5 --fps 20 --size 240 -o docs/mannequin.gif

# Debian's PyTorch is too old, so it comes from conda-forge.
build/fit-env:
	@command -v micromamba >/dev/null || { echo "make fit needs micromamba, or FIT_PYTHON with PyTorch 2.9 and SciPy." >&2; exit 1; }
	micromamba create -y -q -p ./$@ -c conda-forge 'pytorch-cpu>=2.9' scipy

fit: all $(if $(FIT_PYTHON),,build/fit-env)
	$(BUILD) release --target limber_fit
	$(or $(FIT_PYTHON),build/fit-env/bin/python) tools/fit/fit.py build/liblimber_fit.so $(CLIPS) $(FIT_OPTIONS)

fit-trackers: all $(if $(FIT_PYTHON),,build/fit-env)
	$(BUILD) release --target limber_fit
	PYTHONPATH=tools/fit $(or $(FIT_PYTHON),build/fit-env/bin/python) tools/trackers/fit_guess.py build/liblimber_fit.so $(CLIPS)

clean:
	rm -rf build build-sanitize build-lint $(PLATFORMS:%=build-%)
