# Cuts out of a C file what the preprocessor would skip under some switches. inline.awk calls
# cut() on each file that it loads, and sets value[NAME] for each macro whose value is known.
#
# A condition is YES, NO or MAYBE. One that is MAYBE, such as a test for a system, stays as it is.
# The three are 2, 0 and 1, so that "and" is the lesser of two, and "or" the greater.

# The functions of this parser take what they have read off the front of `rest`.
function take(token) {
    if (index(rest, token) != 1)
        return 0
    rest = substr(rest, length(token) + 1)
    return 1
}

function parse_term(    truth, name) {
    if (take("!"))
        return 2 - parse_term()
    if (take("(")) {
        truth = parse_or()
        take(")")
        return truth
    }
    if (match(rest, /^defined\([A-Za-z0-9_]+\)/)) {
        name = substr(rest, 9, RLENGTH - 9)
        truth = name in value ? 2 : 1
    } else {
        match(rest, /^[A-Za-z0-9_]*/)
        name = substr(rest, 1, RLENGTH)
        truth = name in value ? 2 * (value[name] != 0) : 1
    }
    rest = substr(rest, RLENGTH + 1)
    return truth
}

# Anything but && and || after a term, such as a comparison, makes it a MAYBE.
function parse_operand(    truth, open, c) {
    truth = parse_term()
    while (rest != "" && (open || rest !~ /^(&&|\|\||\))/)) {
        c = substr(rest, 1, 1)
        open += (c == "(") - (c == ")")
        rest = substr(rest, 2)
        truth = 1
    }
    return truth
}

function parse_and(    truth, other) {
    for (truth = parse_operand(); take("&&"); truth = other < truth ? other : truth)
        other = parse_operand()
    return truth
}

function parse_or(    truth, other) {
    for (truth = parse_and(); take("||"); truth = other > truth ? other : truth)
        other = parse_and()
    return truth
}

# `line` is a whole #if, #ifdef, #ifndef, #elif or #else, and `word` says which.
function truth_of(word, line) {
    if (word == "else")
        return 2
    rest = substr(line, index(line, word) + length(word))
    sub(/\/[*\/].*/, "", rest)
    gsub(/[ \t\\\n]/, "", rest)
    if (word ~ /def$/)
        rest = (word == "ifndef" ? "!" : "") "defined(" rest ")"
    return parse_or()
}

# Rewrites text[path, ...], and returns whether it lost anything. For each open #if:
#
#     live[level]      its present branch is kept
#     settled[level]   a branch was a YES, so no later one is kept
#     stays[level]     a branch was a MAYBE, so the #if and its #endif are kept
function cut(path,    live, settled, stays, level, nstaying, count, i, line, word, truth, parts) {
    live[level = 0] = 1
    for (i = 1; i <= nlines[path]; i++) {
        line = text[path, i]
        word = directive(line)
        while (word ~ /^(el)?if/ && line ~ /\\$/)
            line = line "\n" text[path, ++i]
        if (word ~ /^if/) {
            level++
            settled[level] = !live[level - 1]
            stays[level] = 0
        }
        if (word ~ /^(if|el)/) {
            truth = settled[level] ? 0 : truth_of(word, line)
            live[level] = truth > 0
            settled[level] += truth == 2
            if (truth == 0 || (truth == 2 && !stays[level]))
                continue
            if (truth == 2 && word != "else")
                line = "#else"
            if (!stays[level]++) {
                sub(/elif/, "if", line)
                nstaying++
            }
        } else if (word == "endif") {
            if (!stays[level--])
                continue
            nstaying--
        } else if (!live[level] || (line == "" && text[path, count] == "" && count + 1 < i)) {
            continue
        }
        # A macro that a switch has forced to 0, as GOLDEN_NO_SIMD does GOLDEN_X86, is known too.
        # The one #if that may still stand round it is the include guard.
        if (line ~ /^#define [A-Z0-9_]+ 0$/ && level > nstaying && nstaying <= 1) {
            split(line, parts, " ")
            value[parts[2]] = 0
        }
        text[path, ++count] = line
    }
    i = nlines[path]
    nlines[path] = count
    return count < i
}

# Whether a file has only comments, #include lines and #if lines round nothing.
function is_hollow(path,    i, line, in_comment) {
    for (i = 1; i <= nlines[path]; i++) {
        line = text[path, i]
        if (in_comment || line ~ /^\/\*/)
            in_comment = line !~ /\*\//
        else if (line != "" && directive(line) !~ /^(include|if|el|endif)/ &&
                 line !~ /^#define [A-Z0-9_]+_H$/)
            return 0
    }
    return 1
}
