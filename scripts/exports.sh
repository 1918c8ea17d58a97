#!/bin/sh
# Prints the names that a shared library exports, sorted. NM or OBJDUMP may name a cross toolchain's program.
# Usage: scripts/exports.sh LIBRARY
set -eu
case $1 in
*.dll) "${OBJDUMP:-objdump}" -p "$1" | sed -n '/Ordinal\/Name Pointer/,/^$/s/^[[:space:]]*\[.*[] ]//p' | grep -v '^Table$' ;;
*) "${NM:-nm}" -D --defined-only "$1" | awk '$3 !~ /^_/ { print $3 }' ;; # Those with _ are the toolchain's.
esac | LC_ALL=C sort
