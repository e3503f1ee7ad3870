#!/usr/bin/env bash
# Judges a folder of candidates, and writes the reports. See docs/guide/ci.md.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

usage() {
  cat <<'END'
Usage: scripts/sweep.sh CANDIDATES RESULTS [TASK]... [RUN-OPTION]...
  CANDIDATES  Holds <task id>.hip or <task id>/*.hip; for one TASK, just its .hip files.
  RESULTS     Gets each result, then report.html, report.md and report.xml.
  TASK        A path or an id, such as level1. By default, every task that has a candidate.
Run the same command again to resume. KBENCH names an executable to use in place of build/kbench.
END
}

case ${1:-} in -h | --help) usage && exit ;; esac
if (($# < 2)) || [[ $1 == -* || $2 == -* ]]; then
  usage >&2
  exit 2
fi
candidates=$1 results=$2
shift 2
[[ -d $candidates ]] || die "$candidates: no such folder"

kbench=${KBENCH:-$build/kbench}
[[ -n ${KBENCH:-} || -x $kbench ]] || "$root/scripts/build.sh"
export KBENCH_TASKS=${KBENCH_TASKS:-$root/tasks}

tasks=() kernels=(--kernel "$candidates")
if [[ ${1:--} == -* ]]; then
  while IFS= read -r -d '' id; do
    if [[ -e $candidates/$id.hip || -d $candidates/$id ]]; then tasks+=("$id"); fi
  done < <(find -L "$KBENCH_TASKS" -name config.yaml -printf '%P\0' | sed -z 's|/[^/]*$||' | sort -z)
  ((${#tasks[@]} > 0)) || die "$candidates holds no <task id>.hip or <task id>/; name the task"
  # For one task, --kernel takes the files and not the layout by id.
  if ((${#tasks[@]} == 1)); then
    kernels=()
    for path in "$candidates/${tasks[0]}"{.hip,}; do
      if [[ -e $path ]]; then kernels+=(--kernel "$path"); fi
    done
  fi
  tasks=("${tasks[@]/#/"$KBENCH_TASKS"/}")
fi

status=0
"$kbench" run "${tasks[@]}" "$@" "${kernels[@]}" --output "$results" --resume || status=$?
if ((status > 2)) || ! compgen -G "$(printf %q "$results")/shard-*.json" >/dev/null; then
  exit "$status"
fi

reported=0
"$kbench" report "$results" --html "$results/report.html" --markdown "$results/report.md" \
  --junit "$results/report.xml" || reported=$?
exit $((reported > status ? reported : status))
