#!/bin/sh
# Checks `limber devices`, `record` and `live` on a real Monado, through a restart. `make test-monado` runs it.
# Usage: tests/monado/inside.sh tests/monado/run.sh
# shellcheck source=tests/project/common.sh
. "$(dirname "$0")/../project/common.sh"
set +x
build=$source/build
limber=$build/limber
monado='' live='' receiver=''

clean_up() {
    status=$?
    # shellcheck disable=SC2086 # Some are empty.
    kill $live $monado $receiver 2>/dev/null || true
    [ "$status" -eq 0 ] || tail -n 15 ./*.log said >&2 || true
    rm -rf "$work"
}
trap clean_up EXIT

# wait_for COMMAND...: until it succeeds. Only a failing test waits a minute.
wait_for() {
    for _ in $(seq 600); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.1
    done
    echo "This never came true: $*" >&2
    exit 1
}

start_monado() {
    : >ready
    "$build/tests/monado/monado_play" "$@" >ready 2>monado.log &
    monado=$!
    wait_for grep ready ready
}

stop_monado() {
    kill "$monado"
    wait "$monado" 2>/dev/null || true
}

# write_take FRAMES: the head goes round a circle of 0.3 m in 2 s and turns as it goes. The hands go with it.
write_take() {
    awk -v frames="$1" 'BEGIN {
        print "time,device,px,py,pz,qx,qy,qz,qw"
        for (i = 0; i < frames; i++) {
            t = i / 60; a = 3.14159265 * t; x = 0.3 * cos(a); z = 0.3 * sin(a)
            printf "%f,head,%f,1.6,%f,0,%f,0,%f\n", t, x, z, sin(z), cos(z)
            printf "%f,left_hand,%f,1.1,%f,0.6,0,0,0.8\n", t, x - 0.3, z - 0.2
            printf "%f,right_hand,%f,1.2,%f,0,0,0.6,0.8\n", t, x + 0.3, z - 0.2
        }
    }'
}
write_take 1 >pose.csv
write_take 120 >circle.csv

echo "devices"
refuses 'runtime is not running' "$limber" devices >/dev/null
start_monado pose.csv
"$limber" devices >said 2>devices.log
grep 'openxr shows 3 devices' said
grep -E 'head +tracked +0.300 +1.600 +-?0.000' said
grep -E 'left_hand +tracked +-?0.000 +1.100 +-0.200 .*with fingers' said
grep -E 'right_hand +tracked +0.600 +1.200 +-0.200 .*with fingers' said
[ ! -s devices.log ]

echo "A host that Limber joins"
"$build/tests/monado/monado_host" 2>host.log
stop_monado

echo "record"
start_monado circle.csv grip loop
"$limber" record --seconds 3 -o taken.csv >said
# Every pose is on the path, and the take goes all the way round.
awk -F, 'function off(a, b) { return a - b > 0.001 || b - a > 0.001 }
    NR == 1 { next }
    { shift = $2 == "head" ? 0 : $2 == "left_hand" ? -0.3 : 0.3; x = $3 - shift; z = $5 + (shift ? 0.2 : 0) }
    off(sqrt(x * x + z * z), 0.3) || $10 != 1 { print "Off the path: " $0; bad = 1 }
    $2 == "head" && (off($4, 1.6) || off($7, sin(z))) || $2 == "left_hand" && (off($4, 1.1) || off($6, 0.6)) ||
        $2 == "right_hand" && (off($4, 1.2) || off($8, 0.6)) { print "Wrong height or rotation: " $0; bad = 1 }
    { seen[$2 (x > 0) (z > 0)] = 1 }
    END { for (quarter in seen) count++; exit bad || count != 12 }' taken.csv
"$limber" solve taken.csv -o me.glb

echo "live"
oscdump -L 39539 >received &
receiver=$!
"$limber" live --avatar me.glb --rate 30 >live.log 2>&1 &
live=$!
# The last number of the status is whether the head is tracked.
is_tracked() { grep /VMC/Ext/OK received | tail -n 1 | grep " $1\$"; }
hips_reach() { tail -n 300 received | awk -v side="$1" '/"Hips"/ && side * $5 > 0.15 { found = 1 } END { exit !found }'; }
for run in first second; do
    wait_for is_tracked 1
    wait_for hips_reach 1
    wait_for hips_reach -1
    [ $run = first ] || break
    stop_monado
    wait_for is_tracked 0
    wait_for grep 'waiting for the runtime' live.log
    start_monado circle.csv grip loop
done
kill "$live"
wait "$live"
cat live.log
grep -q 'and sent [0-9]* to 127.0.0.1:39539' live.log
echo "Monado's tests passed."
