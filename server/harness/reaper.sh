# Cleans up after the runner, even if the runner is killed. Usage: reaper.sh MARK FOLDER
#
# Every process of a skill inherits a mark in its environment, so it can be found after it has left its process group.
# Each line of input names a mark whose processes must end. When the input closes, all of them end and FOLDER goes.

marked() {
  if [ -e /proc/self/environ ]; then
    grep -lsF -- "$1" /proc/[0-9]*/environ | cut -d/ -f3
  else
    ps -axEww -o pid=,command= | while read -r pid command; do
      case $command in *reaper.sh*) ;; *"$1"*) echo "$pid" ;; esac
    done
  fi
}

# A process may start another while the list is being made, hence the passes.
end_marked() {
  for _ in 1 2 3 4 5; do
    pids=$(marked "$1")
    [ -n "$pids" ] || break
    for pid in $pids; do
      kill -s KILL -- "-$pid" || kill -s KILL "$pid"
    done
  done
}

trap '' PIPE
while read -r mark; do
  end_marked "$mark"
  echo
done
end_marked "$1"
rm -rf -- "$2" || { find "$2" -type d -exec chmod u+rwx {} \; && rm -rf -- "$2"; }
