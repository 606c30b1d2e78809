# Commands side by side. The script that sources this has `set -e`, and a folder $scratch.

# One more than the cores, since tests also wait.
slots=$(($(getconf _NPROCESSORS_ONLN) + 1))

step() {
  printf '\n== %s\n' "$*"
  "$@"
}

# Starts a command when a slot is free. Its output is printed in one piece, at its end.
job() {
  while (($(jobs -rp | wc -l) >= slots)); do wait -n || true; done
  (
    log=$(mktemp "$scratch/log.XXXXXX") started=$SECONDS
    set +e  # `||` would turn it off inside the command too
    (set -e; "$@") >"$log" 2>&1
    status=$?
    ((status == 0)) || echo "$*" >>"$scratch/failed"
    printf '\n==== %s: status %d, from %d to %d s\n%s\n' "$*" "$status" "$started" "$SECONDS" "$(<"$log")"
  ) &
}

# Waits for all the jobs, and exits if one has failed.
finish() {
  wait
  if [[ -e $scratch/failed ]]; then
    printf '\n==== FAILED:\n%s\n' "$(<"$scratch/failed")"
    exit 1
  fi
}
