#!/bin/sh
# Keeps a folder of Debian unstable, for tests in real hosts that Debian 12 lacks: Godot, Monado and Blender.
# Usage: scripts/unstable.sh install PACKAGE...   Exits with 75 if unstable cannot be installed today.
#        scripts/unstable.sh run COMMAND...       Sees the checkout, ../shared, /tmp and the network as they are outside.
# Every checkout uses the same folder. Delete it to start afresh. It needs root, or sudo.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd -P)
folder=${LIMBER_UNSTABLE:-/var/cache/limber-unstable}
export PATH="$PATH:/usr/sbin:/sbin"

usage() {
    sed -n '3,4s/^# //p' "$0" >&2
    exit 2
}

# The namespace is private, so the mounts go when the command ends. The command takes over this process and its id.
enter() {
    # shellcheck disable=SC2016 # The inner shell expands them.
    exec unshare --mount sh -euc '
        folder=$1 checkout=$2 user=$3
        shift 3
        for path in /dev /proc /sys /tmp "$checkout" "${checkout%/*}/shared"; do
            [ -d "$path" ] || continue
            path=$(realpath "$path")
            mkdir -p "$folder$path"
            mount --rbind "$path" "$folder$path"
        done
        shared=${checkout%/*}/shared
        [ ! -L "$shared" ] || [ -e "$folder$shared" ] || ln -sfn "$(realpath "$shared")" "$folder$shared"
        exec chroot --userspec="$user" "$folder" /usr/bin/env PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 "$@"
    ' sh "$folder" "$checkout" "$@"
}

apt_get() (
    enter 0:0 DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 -o Dpkg::Use-Pty=0 \
        -o Dpkg::Options::=--force-unsafe-io "$@"
)

not_today() {
    tail -n 25 "$folder.log" >&2
    printf '\n%s\n' "!!!!!!!! DEBIAN UNSTABLE CANNOT BE INSTALLED TODAY: $1. See $folder.log. !!!!!!!!" >&2
    exit 75
}

bootstrap() {
    if ! command -v debootstrap >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq debootstrap
    fi
    [ -n "$(mirror)" ] || apt-get update -qq
    mirror=$(mirror)
    [ -n "$mirror" ] || {
        echo "None of this machine's apt sources is Debian's, so there is nowhere to get unstable from." >&2
        exit 1
    }
    echo "Installing Debian unstable into $folder"
    rm -rf --one-file-system "$folder"
    unshare --mount debootstrap --variant=minbase unstable "$folder" "$mirror" >>"$folder.log" 2>&1 ||
        not_today "debootstrap failed"
    printf '#!/bin/sh\nexit 101\n' >"$folder/usr/sbin/policy-rc.d" # No package may start a service.
    chmod +x "$folder/usr/sbin/policy-rc.d"
    touch "$folder/.limber-ready"
}

mirror() {
    # shellcheck disable=SC2016 # apt expands it.
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1
}

has() {
    for package; do
        [ "$(dpkg-query --admindir="$folder/var/lib/dpkg" -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            return 1
    done
}

install() {
    if [ -f "$folder/.limber-ready" ] && has "$@"; then return; fi
    mkdir -p "$(dirname "$folder")"
    exec 9>"$folder.lock"
    flock 9
    if [ ! -f "$folder/.limber-ready" ]; then
        # Only a folder that this script began is ever deleted, and that has its log beside it.
        if [ -n "$(ls -A "$folder" 2>/dev/null)" ] && [ ! -f "$folder.log" ]; then
            echo "$folder holds something else. Name an empty folder in LIMBER_UNSTABLE." >&2
            exit 1
        fi
        bootstrap
    fi
    if has "$@"; then return; fi
    (enter 0:0 true) # If the folder cannot be entered, the fault is this machine's and not unstable's.
    echo "Installing from Debian unstable: $*"
    # It uses this machine's mirror, so it follows this machine's rule on how old that mirror's index may be.
    apt-config dump Acquire::Check-Valid-Until Acquire::Check-Date >"$folder/etc/apt/apt.conf.d/50host"
    {
        (enter 0:0 DEBIAN_FRONTEND=noninteractive dpkg --configure -a) && apt_get update &&
            apt_get install -y --no-install-recommends "$@" && apt_get clean
    } >>"$folder.log" 2>&1 || not_today "apt-get could not install $*"
}

[ $# -ge 2 ] || usage
[ "$(id -u)" -eq 0 ] || exec sudo --preserve-env "$0" "$@"
verb=$1
shift
case $verb in
install) install "$@" ;;
run)
    [ -f "$folder/.limber-ready" ] || {
        echo "Debian unstable is not in $folder yet. Run scripts/unstable.sh install PACKAGE... first." >&2
        exit 1
    }
    enter "${SUDO_UID:-0}:${SUDO_GID:-0}" env --chdir="$(pwd -P)" "$@"
    ;;
*) usage ;;
esac
