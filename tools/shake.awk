# Prints a joined golden.c without the definitions that nothing public needs. Once a part has been
# cut, those are the helpers that only it called, and all that only the programs call.
#
# usage: awk -f shake.awk golden.h golden.c
#
# The text is split into units: a declaration, a definition, a directive, a comment or a blank line.
# A unit with a name stays if golden.h, or a unit that stays, mentions that name. This leans on the
# layout that clang-format gives, and on the prefix that every name has.

# The line without its comments, strings and characters.
function code_of(line,    code) {
    for (code = ""; line != ""; line = substr(line, RSTART + RLENGTH)) {
        if (in_comment) {
            if (!match(line, /\*\//))
                return code
            in_comment = 0
        } else if (match(line, /\/\*|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/)) {
            code = code substr(line, 1, RSTART - 1) " "
            in_comment = substr(line, RSTART, 1) == "/"
        } else {
            break
        }
    }
    return code line
}

# The names that a unit declares, or "" for one that always stays, such as an #if. An enum stays if
# any word of it is mentioned, and so does an assertion.
function names_of(code) {
    if (code ~ /^(enum|typedef enum|_Static_assert)/) {
        gsub(/[^A-Za-z0-9_]+/, " ", code)
        return code
    }
    if (code ~ /^#define GOLDEN_/ && code !~ /^#define [A-Z0-9_]*_H *$/)
        match(code, /GOLDEN_[A-Z0-9_]*/)
    else if (code ~ /^#/)
        return ""
    else if (code ~ /^(typedef )?(struct|union) golden_[a-z0-9_]* [{]/)
        match(code, /golden_[a-z0-9_]*/)
    else if (match(code, /golden_[a-z0-9_]*( =|[[(;])/))
        RLENGTH -= substr(code, RSTART + RLENGTH - 1, 1) == "=" ? 2 : 1
    else
        return ""
    return substr(code, RSTART, RLENGTH)
}

# A macro may paste an ending onto a name, as GOLDEN_VECTOR_PART does.
function mention(code,    words, count, i, ending) {
    count = split(code, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) {
        if (words[i] !~ /^(golden|GOLDEN)_/ || words[i] in wanted)
            continue
        wanted[queue[++nqueued] = words[i]] = 1
        for (ending in endings)
            wanted[queue[++nqueued] = words[i] ending] = 1
    }
}

FNR == NR {
    public = public " " code_of($0)
    next
}

{
    if (!unfinished) {
        n++
        kind[n] = $0 == "" ? "blank" : /^\/\* ==== / ? "heading" : /^\/\*/ ? "comment" : \
            /^#/ ? "directive" : "code"
        depth = 0
    }
    text[n] = text[n] $0 "\n"
    line = code_of($0)
    codes[n] = codes[n] line " "
    for (rest = line; match(rest, /##_[a-z0-9_]+/); rest = substr(rest, RSTART + RLENGTH))
        endings[substr(rest, RSTART + 2, RLENGTH - 2)] = 1
    depth = /^[}]/ ? 0 : depth + gsub(/[{]/, "{", line) - gsub(/[}]/, "}", line)
    unfinished = in_comment || /\\$/ || (kind[n] == "code" && (depth > 0 || line !~ /[;}] *$/))
}

function find_what_stays(    u, done, count, names, units, i) {
    mention(public)
    for (u = 1; u <= n; u++) {
        count = split(name[u] = names_of(codes[u]), names, " ")
        stays[u] = count == 0
        if (stays[u])
            mention(codes[u])
        for (i = 1; i <= count; i++)
            units_named[names[i]] = units_named[names[i]] " " u
    }
    for (done = 1; done <= nqueued; done++) {
        count = split(units_named[queue[done]], units, " ")
        for (i = 1; i <= count; i++) {
            stays[units[i]] = 1
            mention(codes[units[i]])
        }
    }
}

# A comment tells of the units right below it, and a rule of dashes of all down to the next rule.
function drop_orphaned_comments(    u, below, section) {
    for (u = n; u >= 1; u--) {
        if (kind[u] == "comment" && text[u] ~ /^\/\* ---- /) {
            stays[u] = section
            section = 0
        } else if (kind[u] == "comment" && kind[u + 1] ~ /code|directive/) {
            stays[u] = below
        } else if (kind[u] == "heading") {
            section = 0
        }
        section = section || (stays[u] && kind[u] == "code")
        below = kind[u] ~ /code|directive/ && (below || stays[u])
    }
}

# A file with nothing left goes whole. Only a header's directives stay, since they may bring in a
# system header for a file that includes it.
function drop_empty_files(    u, file, files, has_code) {
    for (u = 1; u <= n; u++) {
        if (kind[u] == "heading") {
            file = substr(text[u], length("/* ==== ") + 1)
            sub(/[, ].*/, "", file)
        }
        files[u] = file
        if (stays[u] && (kind[u] == "code" || name[u] != "" || file == ""))
            has_code[file] = 1
    }
    for (u = 1; u < n; u++)
        if (!(files[u] in has_code))
            stays[u] = files[u] ~ /\.h$/ && stays[u] && kind[u] == "directive"
}

END {
    find_what_stays()
    drop_orphaned_comments()
    drop_empty_files()
    # Blank lines come singly, and an #if with nothing left in it goes.
    for (u = 1; u <= n; u++) {
        if (!stays[u] || (kind[u] == "blank" && kind[out[count]] ~ /blank|heading/))
            continue
        last = count - (kind[out[count]] == "blank")
        if (codes[u] ~ /^#endif/ && codes[out[last]] ~ /^#if/)
            count = last - 1
        else
            out[++count] = u
    }
    for (i = 1; i <= count; i++)
        printf "%s", text[out[i]]
}
