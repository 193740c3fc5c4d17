#!/bin/sh
# usage: with_wine.sh COMMAND...
# Runs the command with a wine of its own, which is set up first and removed afterwards. That takes
# ten seconds; to save them, name a prefix that is set up already in $WINEPREFIX.
#
# Install wine's preloader too. Without it, one start in some thousands fails, because the heap was
# put at random where wine needs a fixed address.
set -eu
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d' LC_ALL=C.UTF-8
# The C tests expect commands quoted for a POSIX shell, whoever started them.
export SHELL=/bin/sh
unset DISPLAY TMPDIR PROMPT
if [ -z "${WINEPREFIX:-}" ]; then
    WINEPREFIX=$(mktemp -d)
    export WINEPREFIX
    trap 'wineserver -k; wineserver -w; rm -rf "$WINEPREFIX"' EXIT
    trap 'exit 2' HUP INT TERM
    # A server that stays spares each program most of its start.
    wineserver -p
    wine wineboot -i >/dev/null 2>&1
fi
"$@"
