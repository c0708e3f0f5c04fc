#!/bin/sh
# Builds the test applet in both forms of .mod, into the folder given or else this one.
set -eu
here=$(dirname "$0")
out=${1:-$here}
kit=$here/../../crates/aee-tools/brew

clang "@$kit/compile.flags" "@$kit/link.flags" -I"$kit/include" -T "$kit/module.ld" "$kit"/src/*.[cS] \
  "$here/pebble.c" -o "$out/converted.mod"
clang "@$kit/compile.flags" -fropi -nostdlib -Wl,--gc-sections,--oformat=binary -I"$kit/include" -T "$here/plain.ld" \
  "$here/plain.c" "$here/pebble.c" -o "$out/plain.mod"
chmod a-x "$out/converted.mod" "$out/plain.mod"
