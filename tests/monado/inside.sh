#!/bin/sh
# Runs a command in Debian unstable, where Monado is the OpenXR runtime. Monado's remote driver listens on every
# interface, so the command gets a network of its own, which has only a loopback.
# Usage: tests/monado/inside.sh COMMAND...   Exits with 75 if unstable cannot be installed today.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd -P)
unstable=$checkout/scripts/unstable.sh
export PATH="$PATH:/usr/sbin:/sbin"
[ "$(id -u)" -eq 0 ] || exec sudo --preserve-env "$0" "$@"
"$unstable" install monado-service libopenxr1-monado libopenxr-loader1 mesa-vulkan-drivers iproute2 liblo-tools

home=$(mktemp -d /tmp/limber-monado-XXXXXX)
trap 'rm -rf "$home"' EXIT
chown "${SUDO_UID:-0}" "$home"
export XDG_RUNTIME_DIR="$home" XDG_CONFIG_HOME="$home" XDG_CACHE_HOME="$home"
export XR_RUNTIME_JSON=/usr/share/openxr/1/openxr_monado.json

# Programs that were built outside bring the libraries that unstable lacks.
there=$("$unstable" run ldconfig --print-cache)
for program in "$1" "$checkout/build/limber"; do
    ldd "$program" 2>/dev/null | while read -r name arrow path _; do
        case $arrow:$there in "=>:"*"	$name "*) ;; "=>:"*) cp "$path" "$home/$name" ;; esac
    done
done

# shellcheck disable=SC2016 # The inner shell expands them.
unshare --net sh -euc 'SUDO_UID=0 "$0" run ip link set lo up && exec "$0" run "$@"' \
    "$unstable" env LD_LIBRARY_PATH="$home" "$@"
