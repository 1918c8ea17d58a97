#!/usr/bin/env bash
# Builds, lints and tests the C# binding and the Unity package, on Mono and on .NET.
# Usage: bindings/csharp/test.sh [mono | dotnet] [PART_OF_A_TEST_NAME]
#
# Needs what builds the library's tests, and node, clang and Debian's mono-mcs and libmono-system-numerics4.0-cil. If there is no
# dotnet, micromamba installs it under build/. A runtime that is missing is skipped, or with CI=true fails.
set -euo pipefail
cd "$(dirname "$0")"
here=$PWD root=$(cd ../.. && pwd)
runtimes=${1:-mono dotnet}
filter=("${@:2}")
facts=$here/build/facts
export LIMBER_FAKE_RECORDING=$here/tests/standing.csv XR_RUNTIME_JSON=$root/build/tests/openxr/libfake_openxr.so.json

missing() {
    echo "$1" >&2
    [[ ${CI:-} != true ]]
}

# What the C side says of itself, for the tests to compare with.
gather_facts() {
    local data=$root/../shared/data files=() avatars=()
    [[ -f $root/build/CMakeCache.txt ]] || (cd "$root" && cmake --preset release >/dev/null)
    cmake --build "$root/build" --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" \
        --target limber_runtimes hash fake_openvr fake_openxr >/dev/null
    if [[ -d $data ]]; then
        files=("$data/avatars/vrm0_godette.vrm" "$data/recordings/beatsaber_expert.bsor" "$data/bvh/cmu_daz.bvh")
        avatars=("$data"/avatars/{vrm[01]_*.vrm,ue_{female,male,sintel}.glb,valid_f_cm.glb,mannequiny.glb})
    else
        missing "$data is missing, so real files are skipped."
    fi
    mkdir -p "$facts"
    cp ../unity/package.json "$root/build/tests/openvr/libfake_openvr.so" "$facts"
    printf '%s\n' "${files[@]}" >"$facts/files.txt"
    printf '%s\n' "${avatars[@]}" >"$facts/avatars.txt"
    "$root/build/tests/platforms/hash" "${files[@]}" >"$facts/hashes.txt"
    nm -D --defined-only "$root"/build/liblimber{,_runtimes}.so | awk '$3 ~ /^limber_/ { print $3 }' >"$facts/symbols.txt"
    node generator/generate.mjs --probe | "${CC:-cc}" -I"$root/include" -x c -o "$facts/probe" -
    "$facts/probe" >"$facts/layouts.txt"
}

# Each assembly of the Unity package is built as its .asmdef says, so the core cannot lean on the engine.
test_mono() {
    command -v mcs >/dev/null || { missing "Mono is missing: install mono-mcs and libmono-system-numerics4.0-cil."; return; }
    local package=build/package out=build/mono
    local mcs=(mcs -langversion:7.2 -unsafe -optimize -warnaserror -r:System.Numerics "-lib:$out")
    rm -rf "$package" && mkdir -p "$out"
    ../unity/pack.sh "$package" "$root/build/liblimber.so" >/dev/null
    "${mcs[@]}" -t:library "-out:$out/LimberSharp.dll" "-recurse:$package/Runtime/Binding/*.cs"
    "${mcs[@]}" -t:library "-out:$out/Limber.Unity.Core.dll" -r:LimberSharp "$package"/Runtime/Core/*.cs
    "${mcs[@]}" "-out:$out/LimberTests.exe" -r:LimberSharp -r:Limber.Unity.Core \
        "$package"/Runtime/Engine/*.cs "$package"/Samples~/*/*.cs ../unity/Tests~/*.cs tests/*.cs
    mono --version | sed -n 1p
    cp "$package"/Runtime/Plugins/x86_64/*.so "$out"
    mono "$out/LimberTests.exe" "$facts" "${filter[@]}"

    # The manual's first example.
    awk '/^```/ && found { exit } found; /^```csharp/ { found = 1 }' "$root/docs/csharp.md" >"$out/FirstPose.cs"
    "${mcs[@]}" -r:LimberSharp "$out/FirstPose.cs"
    mono "$out/FirstPose.exe"
}

test_dotnet() {
    local sdk=$here/build/sdk out=build/dotnet/bin/LimberTests/release
    if ! dotnet --list-sdks 2>/dev/null | grep -q '^10\.'; then
        if [[ ! -x $sdk/lib/dotnet/dotnet ]]; then
            command -v micromamba >/dev/null || { missing "The .NET 10 SDK is missing, and so is micromamba."; return; }
            micromamba create --yes --quiet --prefix "$sdk" --override-channels --channel conda-forge dotnet-sdk=10
        fi
        export DOTNET_ROOT=$sdk/lib/dotnet PATH=$sdk/lib/dotnet:$PATH
    fi
    export DOTNET_CLI_HOME=$here/build DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    dotnet build tests --configuration Release --disable-build-servers --verbosity quiet -consoleLoggerParameters:NoSummary
    echo ".NET $(dotnet --version)"
    cp "$root"/build/liblimber{,_runtimes}.so "$out"
    dotnet "$out/LimberTests.dll" "$facts" "${filter[@]}"
    dotnet format whitespace .. --folder --verify-no-changes --include csharp/src/ csharp/tests/ unity/
}

node generator/generate.mjs --check
if grep -rnE --include='*.cs' --exclude-dir=Generated '^.{121}' src tests ../unity; then
    echo "Those lines are over 120 characters." >&2
    exit 1
fi
gather_facts
for runtime in $runtimes; do "test_$runtime"; done
