# What the tests of manifests share. It sources suite.sh.
. "$ROOT/tests/support/suite.sh"

# The SHA-256 of "abc", from FIPS 180-4.
ABC=ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad

# refused TEXT [OPTION...]: exit 2 with that message, and nothing has run or been written.
refused() {
    message=$1
    shift
    before=$(find . | sort)
    exits 2 "$RUN" --junit junit.xml --events events.jsonl "$@"
    has err "$message"
    is_empty out
    equal "$(find . | sort)" "$before"
    no_temporaries
}

# bad LINE TEXT: after a sound row that would leave a mark, the line is refused as line 4.
bad() {
    suite 2 '@command touch ran' first "$1"
    refused 'golden.conf:4: '
    has err "$2"
}

# Each row writes the words that it was given to NAME.words, in brackets.
ECHO='@command sh -c '\''printf "[%s]" "$@" >"$GOLDEN_ROW.words"'\'' sh'

listed() { "$RUN" --list "$@" | tr '\n' ' '; }
