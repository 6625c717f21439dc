#!/bin/sh
# Double-click this, or choose "Run as a Program", to start Pay Cards.
start="$(cd "$(dirname "$0")" && pwd)/scripts/start.sh"

# It runs in a window of its own, which shows what it is doing and stops it when closed.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "ptyxis --" "gnome-terminal --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "$start" "$@"
  done
fi
exec sh "$start" "$@"
