#!/usr/bin/env bash
# Usage: scripts/fuzz.sh SECONDS [expression|kernel|config|call|record|reference]...
# Fuzzes those parsers, or all of them, at once, with libFuzzer, ASan and UBSan. The corpus, the logs
# and any input that fails stay in build/fuzz.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
cd "$root" || exit
shopt -s extglob

usage="usage: scripts/fuzz.sh SECONDS [expression|kernel|config|call|record|reference]..."
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || die "$usage"
seconds=$1
shift
(($# > 0)) || set -- expression kernel config call record reference

folder=$build/fuzz
flags=(-std=c++20 -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all
  "-fsanitize=fuzzer,address,undefined" -Iinclude -Itests)

# compile NAME INCLUDE-FOLDER SOURCE...: as one unit, unless nothing that it read has changed.
compile() {
  local unit=$folder/$1 include=$2 text inputs
  shift 2
  text=$(printf '#include "%s"\n' "$@")
  [[ -e $unit.cpp && $text == "$(<"$unit.cpp")" ]] || echo "$text" >"$unit.cpp"
  if [[ -e $unit.o ]]; then
    mapfile -t inputs < <(grep -oE '\b(src|include|tests)/[^ ]+' "$unit.d")
    [[ -n $(find "$unit.cpp" scripts/fuzz.sh "${inputs[@]}" -newer "$unit.o" 2>&1) ]] || return 0
  fi
  note "compiling ${unit##*/}"
  clang++ "${flags[@]}" -I. -I"$include" -MMD -c "$unit.cpp" -o "$unit.o"
}

build_fuzzer() {
  local jobs=() job
  # tests/fuzz stands in for files.cpp.
  compile core src/core src/core/expression/*.cpp src/core/!(files).cpp &
  jobs+=($!)
  compile kernel src/kernel src/kernel/*.cpp src/kernel/{pragma,split}/*.cpp &
  jobs+=($!)
  compile split_parse src/kernel src/kernel/split/parse/*.cpp &
  jobs+=($!)
  compile results src/results src/results/result.cpp &
  jobs+=($!)
  compile task src/task src/task/*.cpp src/task/yaml/*.cpp &
  jobs+=($!)
  compile python src/reference src/reference/python/*.cpp &
  jobs+=($!)
  compile limits src/plan src/plan/check/launch_limits.cpp &
  jobs+=($!)
  compile record src/record src/record/steps/*.cpp src/record/sandbox/host_message.cpp \
    tests/fuzz/records.cpp &
  jobs+=($!)
  compile targets src/reference tests/fuzz/!(records).cpp &
  jobs+=($!)
  for job in "${jobs[@]}"; do wait "$job"; done
  # Linked aside, since another run may be using the program.
  clang++ "${flags[@]}" "$folder"/*.o -lfmt -lyaml-cpp -lcrypto -o "$folder/fuzzer.$$"
  mv "$folder/fuzzer.$$" "$folder/fuzzer"
}

# Copies the files that standard input names into the corpus in $1.
copy_seeds() {
  local file
  while read -r file; do cp "$file" "$1/${file//\//-}"; done
}

# seed TARGET CORPUS
seed() {
  case $1 in
    expression)
      find tasks tests -name '*.hip' -exec sed -nE 's/^#pragma kbench (let \w+ =|require) //p' {} + |
        sort -u | split -l 1 - "$2/seed-"
      ;;
    kernel) find tasks tests '(' -name '*.hip' -o -name '*.cu' ')' -size -4096c | copy_seeds "$2" ;;
    config) find configs tasks tests -name '*.yaml' | copy_seeds "$2" ;;
    call) split -l 1 tests/fuzz/calls.txt "$2/seed-" ;;
    record) find tests/fuzz/records -type f | copy_seeds "$2" ;;
    reference) find tasks tests -name reference.py | copy_seeds "$2" ;;
    *) die "$usage" ;;
  esac
}

require_packages clang libclang-rt-dev libboost-dev libfmt-dev libyaml-cpp-dev libssl-dev
for target; do
  mkdir -p "$folder/corpus/$target"
  seed "$target" "$folder/corpus/$target"
done
build_fuzzer

# Short allocation stacks and a small quarantine leave more time for inputs.
export ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1
declare -A fuzzers
trap 'kill "${fuzzers[@]}" 2>/dev/null' INT TERM
for target; do
  KBENCH_FUZZ_TARGET=$target TMPDIR=$folder "$folder/fuzzer" \
    -max_total_time="$seconds" -max_len=4096 -timeout=60 -rss_limit_mb=1024 -print_final_stats=1 \
    -dict=tests/fuzz/words.dict -artifact_prefix="$folder/$target-" "$folder/corpus/$target" \
    &>"$folder/$target.log" &
  fuzzers[$target]=$!
done

status=0
for target; do
  if wait "${fuzzers[$target]}"; then
    note "$target: no finding in $(sed -n 's/^Done //p' "$folder/$target.log")"
  else
    note "$target: failed; see $folder/$target.log"
    status=1
  fi
done
exit "$status"
