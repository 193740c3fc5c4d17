# Ten packets from one capture, held to one set of goldens under two configurations of Xvfb.
. "$ROOT/tests/support/suite.sh"

# x11 SERVER-FLAGS: the manifest. Each server takes a free display, and notes its process number.
x11() {
    cat >golden.conf <<END
# expect: 4
@needs Xvfb
@matrix depth=16,24
@service sh -c 'echo \$\$ >>pids; exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 64x64x{depth} $1 3>"\$0"' {shared}/display
@ready test -s {shared}/display

@kind frames
@command ./capture {shared}/display {out}
@golden goldens/packets
packets-{depth}

@kind bytes
@command ./capture {shared}/display
@stdout
@golden goldens/extensions.hex
extensions-{depth}  @ignore=1:  @verify="grep -q -a MIT-SHM {out}"
END
}

packets_pass_under_two_servers_and_a_real_change_fails() {
    $CC "$ROOT/tests/real/capture.c" -lxcb -o capture
    x11 ''
    exits 0 "$BIN/golden-update" --all
    equal "$(ls goldens/packets | grep -c '\.hex$')" 10
    # The reply to GetAtomName spells STRING.
    has goldens/packets/atom-name.hex '53 54 52 49 4e 47'
    rm pids
    exits 0 "$RUN"
    is_empty err
    ends_with '22 passed, 0 failed'
    equal "$(grep -c . pids)" 2

    x11 '-extension RECORD'
    exits 0 "$RUN"
    x11 '-extension MIT-SHM -s 7'
    exits 1 "$RUN"
    has out 'FAIL  packets-16/screen-saver'
    has out 'FAIL  extensions-24'
    ends_with '18 passed, 4 failed'

    x11 --no-such-flag
    exits 1 "$RUN"
    lacks out PASS
    has out 'no-such-flag'
    all_dead pids
    no_temporaries
}

run packets_pass_under_two_servers_and_a_real_change_fails
finish
