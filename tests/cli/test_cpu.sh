# GOLDEN_CPU caps the code path, and can never raise it.
. "$ROOT/tests/support/test.sh"

chosen() { GOLDEN_CPU=$1 "$BIN/tests/aids/cpu_name"; }

golden_cpu_chooses_a_lower_level_and_no_other() {
    best=$(chosen '')
    case $best in
    avx512) lower='sse2 avx2' ;;
    avx2) lower=sse2 ;;
    neon-crc) lower=neon ;;
    *) lower= ;;
    esac
    for level in scalar sse2 avx2 avx512 neon neon-crc nonsense; do
        case " scalar $lower " in
        *" $level "*) equal "$(chosen $level)" $level ;;
        *) equal "$(chosen $level)" "$best" ;;
        esac
    done
}

run golden_cpu_chooses_a_lower_level_and_no_other
finish
