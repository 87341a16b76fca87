#!/usr/bin/env bash
# Has the real Tiled write each shipped map again, and checks that it plays the same.
set -euo pipefail
cd "$(dirname "$0")/.."
threat=${THREAT:-target/debug/threat}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

ending() { "$threat" sim --zone "$1" --bot tour --invulnerable --seconds 200 --events - | tail -n 1; }

for zone in maps/*/; do
  cp "$zone/tuning.toml" "$scratch/"
  QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR="$scratch" tiled --export-map tmx "$zone/map.tmx" "$scratch/map.tmx"
  diff <(ending "$zone") <(ending "$scratch")
  ending "$scratch" | grep -q '"reason":"returned"'
  echo "$zone plays the same after Tiled"
done
