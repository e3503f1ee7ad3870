#!/usr/bin/env bash
# Usage: scripts/lint.sh [--fix] [format|shell|actions|python|tidy]...
# Runs those checks, or all of them. --fix reformats the files first.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
cd "$root" || exit

# files PATTERN...: the project's files, whether or not this is a git checkout.
files() {
  local pattern
  for pattern; do find .ci cmake examples include scripts src tasks tests -type f -name "$pattern"; done
}

# clang-format would rewrite launch pragmas, so it is switched off around each.
formatted() {
  awk '/^[ \t]*#[ \t]*pragma[ \t]+kbench/ && !inside { print "/* clang-format off */"; inside = 1 }
       { print }
       inside && !/\\$/ { print "/* clang-format on */"; inside = 0 }' "$1" |
    clang-format --assume-filename="${1%.*}.cpp" | sed '\|^ */\* clang-format o[nf]* \*/$|d'
}

check_format() {
  local file text status=0
  require_packages clang-format
  while read -r file; do
    text=$(formatted "$file") || return 1
    if $fix && [[ $text != "$(<"$file")" ]]; then echo "$text" >"$file"; fi
    diff -u --label "$file" --label "$file, formatted" "$file" - <<<"$text" || status=1
  done < <(files '*.h' '*.cpp' '*.hip' '*.cu')
  return "$status"
}

check_shell() {
  require_packages shellcheck
  files '*.sh' '*.bash' | xargs -d '\n' shellcheck --external-sources .ci/run
}

check_actions() {
  local tool=actionlint
  if ! has actionlint; then
    is_whole actionlint || conda_install actionlint actionlint || die "cannot install actionlint"
    tool=$deps/actionlint/bin/actionlint
  fi
  "$tool" -config-file .github/actionlint.yaml .github/workflows/*.yml
}

check_python() {
  local tools=$deps/lint/bin sources python=() status=0
  is_whole lint || conda_install lint ruff mypy python=3.12 || pip_install lint ruff mypy ||
    die "cannot install ruff and mypy"
  mapfile -t sources < <(files '*.py')
  if $fix; then "$tools/ruff" format --quiet "${sources[@]}"; fi
  "$tools/ruff" format --quiet --diff "${sources[@]}" || status=1
  "$tools/ruff" check --quiet "${sources[@]}" || status=1

  configure || return 1
  [[ -z $(cached KBENCH_PYTHON) ]] || python=(--python-executable "$(cached KBENCH_PYTHON)")
  files '*.py' | grep -v '^tests/' |
    xargs -d '\n' "$tools/mypy" --cache-dir "$deps/mypy-cache" "${python[@]}" || status=1
  return "$status"
}

check_tidy() {
  require_packages clang-tidy
  configure || return 1
  # Each target is one unity file. Embedded sources are not among them.
  sed -n 's|^ *"file": "\(.*/Unity/.*\)",\?$|\1|p' "$build/compile_commands.json" |
    xargs -d '\n' -n 1 -P "$(job_count)" clang-tidy --quiet -p "$build" \
      --config-file=.clang-tidy --extra-arg=-Wno-unknown-warning-option \
      --header-filter="^$root/(src|tests)/|/include/kbench/" 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
}

configured=false
configure() { $configured || { scripts/build.sh --tests --configure-only && configured=true; }; }

fix=false
if [[ ${1:-} == --fix ]]; then
  fix=true
  shift
fi
(($# > 0)) || set -- format shell actions python tidy

failed=()
for check; do
  started=$SECONDS
  case $check in
    format) check_format ;;
    shell) check_shell ;;
    actions) check_actions ;;
    python) check_python ;;
    tidy) check_tidy ;;
    *) die "usage: scripts/lint.sh [--fix] [format|shell|actions|python|tidy]..." ;;
  esac || failed+=("$check")
  note "lint: $check took $((SECONDS - started)) s"
done
if ((${#failed[@]} > 0)); then
  note "lint failed: ${failed[*]}"
  exit 1
fi
