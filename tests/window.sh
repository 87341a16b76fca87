#!/usr/bin/env bash
# Plays the native window under Xvfb, by its keys.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${XVFB_SCRATCH:-}" ]; then
  XVFB_SCRATCH=$(mktemp -d)
  export XVFB_SCRATCH
  exec xvfb-run --auto-servernum --server-args="-noreset -screen 0 1280x720x24 -fbdir $XVFB_SCRATCH" tests/window.sh
fi
threat=${THREAT:-target/debug/threat}
scratch=$XVFB_SCRATCH
export THREAT_DATA_DIR="$scratch/data"
game='' compositor=''
trap 'kill $game $compositor 2>/dev/null; rm -rf "$scratch"' EXIT

# Repeats a check until it holds, since software rendering may be slow.
eventually() {
  for _ in $(seq 240); do
    "$@" 2>/dev/null && return
    sleep 0.25
  done
  echo "never held: $*" >&2
  return 1
}

open_window() {
  "$threat" "$@" &
  game=$!
  eventually xdotool search --onlyvisible --name '^Threat$' windowfocus --sync
}

close_window() {
  kill "$game"
  wait "$game" || true
  game=
}

saved() { "$threat" sim --load "$THREAT_DATA_DIR/save.json" --seconds 0 | grep -E "$1" >/dev/null; }
walk_out() { xdotool keydown Right && saved '^kills +[1-9]'; }

open_window
eventually walk_out
xdotool keyup Right
close_window
"$threat" replay "$THREAT_DATA_DIR"/*-departure.threatrec --verify
echo "the player's game fights, saves and records"

cp "$THREAT_DATA_DIR/save.json" "$scratch/before.json"
"$threat" export "$scratch/zone" >/dev/null
open_window play --zone "$scratch/zone" --at 30,14 --invulnerable
sed -i 's/^cap = 120/cap = oops/' "$scratch/zone/tuning.toml"
sleep 1
sed -i 's/^cap = oops/cap = 77/' "$scratch/zone/tuning.toml"
recorded_cap() {
  rm -rf "$scratch/recorded"
  "$threat" export "$scratch/recorded" --from "$THREAT_DATA_DIR"/*trial.threatrec >/dev/null && grep -q '^cap = 77' "$scratch/recorded/tuning.toml"
}
eventually recorded_cap
close_window
cmp "$scratch/before.json" "$THREAT_DATA_DIR/save.json"
echo "a trial survives a bad edit, reloads a good one, and leaves the save alone"

open_window play --seed 1
recorded_note() { "$threat" replay --list "$1" | grep -q 'Great: so it is bad and  worse$'; }
any_recorded_note() { for file in "$THREAT_DATA_DIR"/*trial.threatrec; do recorded_note "$file" && return; done; }
sleep 2
xdotool key n sleep 1 type "it is bad"
xdotool key Up type "so "
xdotool key Down type " and"
xdotool key Return type " worse"
xdotool key Tab sleep 1 key Return
eventually any_recorded_note
close_window
echo "in a note, Up, Down and Enter only move the caret"

# The screen's pixels are blue, green, red and one spare byte. This counts those of one colour.
shows() { [ "$(od -An -v -w4 -tx1 "$scratch/Xvfb_screen0" | grep -c "^ $1")" -gt 200 ]; }
THREAT_SKETCH=1 open_window play --seed 1
eventually shows "ff 00 ff"
eventually shows "00 ff 00"
close_window
echo "macroquad's own circle and text show"

# On these keyboards the key in D's place types d and в, and the one in A's types q and ф.
for layout in fr ru; do
  rm -r "$THREAT_DATA_DIR"
  setxkbmap "$layout"
  open_window
  walk_out() { xdotool keydown 40 && saved '^kills +[1-9]'; }
  eventually walk_out
  xdotool keyup 40 keydown 38
  is_home() { grep -q '"at":\[[0-9]\.' <(grep -o '"astronaut":{[^}]*' "$THREAT_DATA_DIR/save.json"); }
  eventually is_home
  xdotool keyup 38
  close_window
done
setxkbmap us
echo "the keys in WASD's place walk on French and Russian keyboards"

export XDG_RUNTIME_DIR=$scratch
weston --backend=x11-backend.so --use-pixman --socket=threat-test >/dev/null 2>&1 &
compositor=$!
eventually test -S "$scratch/threat-test"
rm -r "$THREAT_DATA_DIR"
env -u DISPLAY WAYLAND_DISPLAY=threat-test "$threat" play --bot kite &
game=$!
has_played() { "$threat" replay "$THREAT_DATA_DIR"/*trial.threatrec --verify | grep -qE 'all [0-9]{3,} ticks'; }
eventually has_played
close_window
echo "it plays under Wayland with no X server"

if message=$(env -u DISPLAY -u WAYLAND_DISPLAY "$threat" 2>&1); then exit 1; fi
[[ $message == "threat: no window could be opened"* && $message != *$'\n'* ]] || {
  echo "unexpected with no display: $message" >&2
  exit 1
}
echo "with no display it says so in one line"
