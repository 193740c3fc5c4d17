test "$(cat "$1")" = abc
