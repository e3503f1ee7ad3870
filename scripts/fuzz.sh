#!/usr/bin/env bash
# Usage: scripts/fuzz.sh SECONDS [expression|kernel|config|call|record|reference|object|instruction]...
# Fuzzes those parsers, or all of them, at once, with libFuzzer, ASan and UBSan. The corpus, the logs
# and any input that fails stay in build/fuzz.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/rocm7.sh
source "$root/scripts/lib/rocm7.sh"
cd "$root" || exit
shopt -s extglob

targets=(expression kernel config call record reference object instruction)
usage="usage: scripts/fuzz.sh SECONDS [$(IFS='|' && echo "${targets[*]}")]..."
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || die "$usage"
seconds=$1
shift
(($# > 0)) || set -- "${targets[@]}"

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
  compile kernel src/kernel src/kernel/*.cpp src/kernel/{pasted,pragma,split}/*.cpp &
  jobs+=($!)
  compile split_parse src/kernel src/kernel/split/parse/*.cpp &
  jobs+=($!)
  compile results src/results src/results/result.cpp &
  jobs+=($!)
  compile task src/task src/task/*.cpp src/task/yaml/*.cpp &
  jobs+=($!)
  compile python src/reference src/reference/python/*.cpp &
  jobs+=($!)
  compile plan src/plan src/plan/check/launch_limits.cpp src/plan/layouts.cpp &
  jobs+=($!)
  compile record src/record src/record/steps/*.cpp src/record/sandbox/host_message.cpp \
    tests/fuzz/records.cpp &
  jobs+=($!)
  # tests/fuzz stands in for comgr.cpp too.
  compile emulator src/emulator src/emulator/{.,launch,memory,wave}/*.cpp \
    src/emulator/code/!(comgr).cpp src/compiler/object/elf_file.cpp tests/fuzz/machine_code.cpp &
  jobs+=($!)
  compile profile src/emulator src/emulator/profile/*.cpp &
  jobs+=($!)
  compile arithmetic src/emulator src/emulator/instructions/alu/*.cpp &
  jobs+=($!)
  compile instructions src/emulator src/emulator/instructions/{.,!(alu)}/*.cpp &
  jobs+=($!)
  compile targets src/reference tests/fuzz/!(records|machine_code).cpp &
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

# Makes the seeds of both of the emulator's targets, and those for gfx950 if ROCm 7 is unpacked.
seed_machine_code() {
  [[ ! -s $folder/instruction.dict ]] || return 0
  [[ -e $build/CMakeCache.txt ]] || die "the seeds of $1 need a build. Run scripts/build.sh first."
  cmake --build "$build" --target fuzz_seeds >&2
  "$build/tests/fuzz_seeds" "$folder" gfx90a gfx942 gfx1100 gfx1201
  if is_whole rocm7; then (exec_with_rocm7 "$build/tests/fuzz_seeds" "$folder" gfx950); fi
  # Each mnemonic and modifier, without its numbers.
  grep -rhoE '^[a-z]+_\w+ | [a-z]\w*[a-z]{2}\w*:?[A-Z_]*' "$folder/corpus/instruction" |
    sort -u | sed 's/.*/"&"/' >"$folder/instruction.dict"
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
    object | instruction) seed_machine_code "$1" ;;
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
  case $target in
    object) inputs=(-max_len=16384) ;;
    instruction) inputs=(-max_len=1024 -dict="$folder/instruction.dict") ;;
    *) inputs=(-max_len=4096 -dict=tests/fuzz/words.dict) ;;
  esac
  KBENCH_FUZZ_TARGET=$target KBENCH_FUZZ_OBJECTS=$folder/objects TMPDIR=$folder "$folder/fuzzer" \
    -max_total_time="$seconds" -timeout=60 -rss_limit_mb=1024 -print_final_stats=1 \
    "${inputs[@]}" -artifact_prefix="$folder/$target-" "$folder/corpus/$target" \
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
