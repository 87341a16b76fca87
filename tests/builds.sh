#!/usr/bin/env bash
# Times the builds and a bot's report in a fresh clone of a commit: tests/builds.sh [COMMIT [PLAY OPTION]]
# The first release was played with --release: tests/builds.sh 3b1bfb0 --release
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$(dirname "$0")/.." "$scratch/clone"
cd "$scratch/clone"
git checkout --quiet "${1:-HEAD}"
cargo fetch --quiet

timed() {
  local name=$1 start=${EPOCHREALTIME/[.,]/}
  shift
  "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && return 1; }
  local tenths=$(((${EPOCHREALTIME/[.,]/} - start) / 100000))
  printf '%-44s%d.%d s\n' "$name" $((tenths / 10)) $((tenths % 10))
}

change_a_rule() {
  grep -rl 'const ELBOW_ROOM' src | xargs sed -i -E 's/const ELBOW_ROOM: f32 = [0-9.]+/& + 0.001/'
}

timed "The tests, from clean" cargo test
rm -r target
timed "The game, from clean" cargo build "${@:2}"
change_a_rule
timed "The game, after a rule change" cargo build "${@:2}"
web/build.sh --quick >/dev/null 2>&1
change_a_rule
timed "A page, after a rule change" web/build.sh --quick
git checkout --quiet src
cargo build --quiet --release
timed "A report on 100 invulnerable runs of 9:05" target/release/threat report --seeds 1..100 --seconds 545 --invulnerable -o "$scratch/report.html"
