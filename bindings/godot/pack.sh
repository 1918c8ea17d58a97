#!/bin/sh
# Packs the add-on as build/godot/limber-godot-VERSION.zip. Makes the demo project in build/godot/demo, and a zip of it.
# Usage: bindings/godot/pack.sh PLATFORM=BUILD_FOLDER...   The platforms are those of limber.gdextension.
set -eu
cd "$(dirname "$0")/../.."
name=limber-godot-$(sed -n 's/^#define LIMBER_VERSION "\(.*\)"/\1/p' include/limber/base.h)
out=build/godot
addon=$out/demo/addons/limber
rm -rf $out/demo "$out/$name.zip" "$out/$name-demo.zip"
cp -R bindings/godot/demo $out/demo
cp -R bindings/godot/addons $out/demo
cp LICENSE $addon
sed '/^!\[/,+1d; s/\[\([^]]*\)\]([^)]*)/\1/g' docs/godot.md >$addon/README.md # The pages that it links to are not there.
mkdir $addon/bin
for pair; do
    library=$(sed -n "s/^${pair%%=*} = \"\(.*\)\"/\1/p" $addon/limber.gdextension)
    cp "${pair#*=}/bindings/godot/limber_godot.${library##*.}" "$addon/$library"
done

# The demo's avatar is Limber's mannequin, and its recording is made up.
bindings/godot/godot.sh --headless --quiet --script bindings/godot/make_recording.gd -- "$PWD/$out/demo/demo/recording.csv"
build/limber solve $out/demo/demo/recording.csv --output $out/demo/demo/avatar.glb >/dev/null

cd $out/demo
zip -q -r -X "../$name.zip" addons
zip -q -r -X "../$name-demo.zip" .
echo "Made $out/$name.zip and $out/$name-demo.zip"
