#!/usr/bin/env bash
# Has the real Tiled write each shipped map again, and checks that it plays the same.
set -euo pipefail
cd "$(dirname "$0")/.."
threat=${THREAT:-target/debug/threat}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

cp -r maps "$scratch/"
for map in maps/*/map.tmx; do
  rm "$scratch/$map"
  QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR="$scratch" tiled --export-map tmx "$map" "$scratch/$map"
done

ending() { "$threat" sim --zone "$1" --bot tour --invulnerable --threat 8:00 --events - | tail -n 1; }

# The Entrance's tour goes through Baggage too.
for zone in maps/entrance maps/maintenance; do
  diff <(ending "$zone") <(ending "$scratch/$zone")
  ending "$scratch/$zone" | grep -q '"reason":"returned"'
  echo "$zone plays the same after Tiled"
done
