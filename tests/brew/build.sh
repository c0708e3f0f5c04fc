#!/bin/sh
# Builds the pebble in both forms of .mod, and the drills, into the folder given or else this one.
set -eu
here=$(dirname "$0")
out=${1:-$here}
kit=$here/../../crates/aee-tools/brew

clang "@$kit/compile.flags" "@$kit/link.flags" -I"$kit/include" -T "$kit/module.ld" "$kit"/src/*.[cS] \
  "$here/pebble.c" -o "$out/converted.mod"
clang "@$kit/compile.flags" -fropi -nostdlib -Wl,--gc-sections,--oformat=binary -I"$kit/include" -T "$here/plain.ld" \
  "$here/plain.c" "$here/pebble.c" -o "$out/plain.mod"
clang "@$kit/compile.flags" "@$kit/link.flags" -I"$kit/include" -T "$kit/module.ld" "$kit"/src/*.[cS] \
  "$here"/drills/*.c -o "$out/drills.mod"
chmod a-x "$out"/*.mod
