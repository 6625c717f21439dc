#!/bin/sh
# What the Mac and Linux starters run, in a checkout or beside the built application.
cd "$(dirname "$0")/.." || exit
[ -x "Pay Cards" ] && exec "./Pay Cards" "$@"

# Any Python will do here: set-up picks a better one, or says which to get.
python=
for each in .venv/bin/python /Library/Frameworks/Python.framework/Versions/Current/bin/python3 /opt/homebrew/bin/python3 python3; do
  "$each" -c "" 2>/dev/null && python=$each && break
done
if [ -z "$python" ]; then
  echo "Pay Cards needs Python, which is free. Get Python 3.13 from https://www.python.org/downloads/ and start again."
elif "$python" scripts/run.py "$@"; then
  exit 0
fi
[ -t 0 ] && printf "Press Enter to close this window." && read -r _
exit 1
