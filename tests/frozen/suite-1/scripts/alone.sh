test -d "$2" && test "$3" = "{name}"
