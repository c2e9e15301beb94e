# Measuring whole processes, and printing rows of Markdown tables, for scripts/bench to source.
# A missed target leaves the file `missed` in the current folder.

need() { provide "$1" >&2 || { echo "scripts/bench needs $1" >&2; exit 2; }; }

# run EXIT_CODE COMMAND...: sets `microseconds` and `kilobytes`.
run() {
  local wanted=$1 code=0 seconds
  shift
  command time --quiet --format '%e %M' --output usage "$@" >/dev/null 2>log || code=$?
  if ((code != wanted)); then
    cat log >&2
    echo "scripts/bench: \`$*\` ended with exit code $code, not $wanted" >&2
    exit 1
  fi
  read -r seconds kilobytes <usage
  kilobytes=$((kilobytes * 1024 / 1000))
  microseconds=$(jq --null-input "$seconds * 1e6 | round")
  if ((microseconds < 2000000)); then
    # A run of a millisecond varies by half, so it takes many for a steady median.
    hyperfine --shell none --ignore-failure \
      --runs $((microseconds < 20000 ? 400 : microseconds < 100000 ? 50 : 3)) \
      --export-json time.json "$*" >log 2>&1 || { cat log >&2; exit 1; }
    microseconds=$(jq '.results[0].median * 1e6 | round' time.json)
  fi
}

columns() { printf '%s\n' '| Command | Median time | Peak memory | Target |' '|---|--:|--:|---|'; }

# measure EXIT_CODE MILLISECONDS MEGABYTES COMMAND...: one row. The targets are `-` where there are none.
measure() {
  local time_target=$2 memory_target=$3 target=none
  run "$1" "${@:4}"
  if [[ $time_target != - ]]; then
    target=$(duration $((time_target * 1000)))
    target=${target/.0 / }
    if [[ $memory_target == - ]]; then memory_target=$kilobytes; else target+=", $memory_target MB"; fi
    if ((microseconds > time_target * 1000 || kilobytes > memory_target * 1000)); then
      target+=" (missed)"
      touch missed
    fi
  fi
  echo "| \`${*:4}\` | $(duration "$microseconds") | $(thousands "$kilobytes") MB | $target |"
}

ratio_columns() { printf '%s\n' '| Command | Median time | Peak memory | Loop | Ratio | Target |' '|---|--:|--:|--:|--:|---|'; }

# race TIMES BASELINE COMMAND...: one row, beside the loop with these arguments. TIMES is the target ratio, or `-`.
race() {
  local loop target=none
  # shellcheck disable=SC2086  # The loop's arguments are separate words.
  run 0 ./baseline $2
  loop=$microseconds
  run 0 "${@:3}"
  if [[ $1 != - ]]; then
    target="$1 ×"
    if ((microseconds > $1 * loop)); then
      target+=" (missed)"
      touch missed
    fi
  fi
  echo "| \`${*:3}\` | $(duration "$microseconds") | $(thousands "$kilobytes") MB | $(duration "$loop")" \
    "| $(thousands $((1000 * microseconds / loop))) | $target |"
}

# grow SMALL LARGE COMMAND...: one row, with each size in turn for the word or the words' part `@`.
grow() {
  local command=("${@:3}") time memory
  run 0 "${command[@]//@/$1}"
  time=$microseconds memory=$kilobytes
  run 0 "${command[@]//@/$2}"
  echo "| \`${command[*]//@/N}\` | $1 → $2 | $(duration "$time") → $(duration "$microseconds")" \
    "| $(thousands $((1000 * microseconds / time))) | $(thousands "$memory") → $(thousands "$kilobytes") MB |"
}

thousands() { echo "$((($1 + 50) / 1000)).$((($1 + 50) % 1000 / 100))"; }

# duration MICROSECONDS
duration() {
  if (($1 < 1000000)); then echo "$(thousands "$1") ms"; else echo "$(thousands $(($1 / 1000))) s"; fi
}
