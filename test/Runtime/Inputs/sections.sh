#!/bin/sh
# usage: sections.sh LAST-SEED CLANG-OPTION...
# Builds and runs the programs of sections.py in the current folder.
set -e
inputs=$(dirname "$0")
last=$1
shift
for seed in $(seq "$last"); do
  echo "seed $seed"
  python3 "$inputs/sections.py" "$seed" >sections.c
  clang -I "$inputs" -Wl,--fatal-warnings "$@" sections.c -o sections
  perm-sim --fast sections | grep -x right
done
