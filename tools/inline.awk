# Joins C files into one, putting each #include "..." in its place. An operand role=ROLE says what
# to do with the files that follow it:
#
#     print     print them
#     needed    print those from whose folders the printed files include a header
#     skip      print nothing, but take their headers as present
#     keep      leave the first #include of them as it stands
#     include   print an #include of them
#
# The headers that a file includes at its top are put before it, so that it is printed in one piece.
# A header with an include guard is left out where it is sure to be present: after a copy that
# stands in the same branch of an #if, or in one that encloses it. If its first copy is in no branch
# there will be no other, so it loses the guard. A header with no guard is a template, and is copied
# every time.
#
# The environment gives GENERATED, the folder of generated headers, and SWITCHES, the GOLDEN_NO_
# macros whose parts cut.awk is to leave out. A source of which no code is left is not printed, and
# so neither are the headers that only it includes.

function die(message) {
    print "inline.awk: " message | "cat >&2"
    close("cat >&2")
    exit 2
}

# A heading stands wherever the output passes from one file to another.
function emit(line, path) {
    if (skipping || (line == "" && (path != last_path || last_line == "")))
        return
    if (path != last_path)
        print "/* ==== " shown(path) (path in begun ? ", continued" : "") " ==== */"
    begun[last_path = path] = 1
    last_line = line
    print line
}

# Reads a file into text[path, 1..nlines[path]], once. False if there is none.
function load(path,    line, count) {
    if (!(path in nlines)) {
        count = 0
        while ((getline line < path) > 0)
            text[path, ++count] = line
        close(path)
        nlines[path] = count
        if (nswitches && count && cut(path))
            hollow[path] = is_hollow(path)
    }
    return nlines[path] > 0
}

function folder_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

# Searches as the compiler does: beside the file, then along the Makefile's include path.
function resolve(name, from,    i) {
    roots[0] = folder_of(from)
    for (i = 0; i <= nroots; i++)
        if (load(roots[i] "/" name))
            return roots[i] "/" name
    die(from ": cannot find \"" name "\"")
}

# "if", "ifdef", "include" and so on, or "" for a line that is no directive.
function directive(line) {
    if (!sub(/^[ \t]*#[ \t]*/, "", line))
        return ""
    sub(/[^a-z].*/, "", line)
    return line
}

# The line of the #ifndef that guards all of a header's directives, or 0.
function guard_line(path,    first, i, level, word, test, define) {
    for (first = 1; first < nlines[path] && directive(text[path, first]) == ""; first++)
        ;
    split(text[path, first], test)
    split(text[path, first + 1], define)
    if (test[1] != "#ifndef" || define[1] != "#define" || test[2] != define[2])
        return 0
    level = 1
    for (i = first + 1; i <= nlines[path]; i++) {
        word = directive(text[path, i])
        if ((level == 0 && word != "") || (level == 1 && word ~ /^el/))
            return 0
        level += (word ~ /^if/) - (word == "endif")
    }
    return first
}

# What was copied inside a branch cannot be counted on after it.
function leave_branch(    path) {
    for (path in present)
        if (present[path] > depth)
            present[path] = 0
}

# present[path] is 1 + the depth of #if at which the header was copied, or 0.
function include(line, from,    parts, path) {
    split(line, parts, "\"")
    path = resolve(parts[2], from)
    if (!skipping)
        used[folder_of(path)] = 1
    if (present[path])
        return
    if (guard_line(path))
        present[path] = 1 + depth
    if (path in kept)
        emit(line, from)
    else
        copy(path)
}

# The folder of generated headers may be absolute, and the output must not depend on it.
function shown(path) {
    return index(path, generated "/") == 1 ? substr(path, length(generated) + 2) : path
}

# Follows the #include "..." lines that have only the guard and comments above them.
function include_top(path, guard,    i, line) {
    for (i = 1; i <= nlines[path]; i++) {
        line = text[path, i]
        if (line ~ /^#include "/)
            include(line, path)
        else if (line !~ /^(\/\*| \*|$)/ && i > guard + (guard > 0))
            break
    }
    return i
}

function copy(path,    guard, bare, of_guard, top, level, i, line, word) {
    if (!load(path))
        die(path ": cannot read it")
    if (hollow[path] && path ~ /\.c$/)
        return
    if (++nesting > 32)
        die(path ": includes itself")
    # A guard's own #ifndef is no branch: past it the header is present either way.
    guard = path ~ /\.h$/ ? guard_line(path) : 0
    bare = guard && depth == 0 && nesting > 1 && !(path in begun)
    top = include_top(path, guard)
    level = 0
    for (i = 1; i <= nlines[path]; i++) {
        line = text[path, i]
        word = directive(line)
        if (word == "include" && line !~ /include[ \t]*</) {
            if (line !~ /include[ \t]*"/)
                die(path ":" i ": cannot follow an #include of a macro")
            if (i >= top)
                include(line, path)
            continue
        }
        of_guard = i == guard || i == guard + 1 || (word == "endif" && level == 1)
        if (!hollow[path] && !(bare && of_guard))
            emit(line, path)
        if (word ~ /^if/ && ++level > (guard > 0))
            depth++
        if (word ~ /^(el|endif)/ && level > (guard > 0))
            leave_branch()
        if (word == "endif" && level-- > (guard > 0))
            depth--
    }
    nesting--
}

BEGIN {
    generated = ENVIRON["GENERATED"]
    nroots = split("include src tools", roots)
    roots[++nroots] = generated
    depth = 0
    nswitches = split(ENVIRON["SWITCHES"], switches, " ")
    for (n = 1; n <= nswitches; n++)
        value[switches[n]] = 1
    # The macros that follow from the switches must be known before any other file is cut.
    load("src/base/platform.h")
    for (n = 1; n < ARGC; n++) {
        skipping = role == "skip"
        if (ARGV[n] ~ /^role=/)
            role = substr(ARGV[n], length("role=") + 1)
        else if (role == "keep")
            kept[ARGV[n]] = 1
        else if (role == "include")
            print "#include \"" ARGV[n] "\""
        else if (role == "needed")
            waiting[++nwaiting] = ARGV[n]
        else
            copy(ARGV[n])
    }
    # Each file that is printed may need more, so the search starts again after it.
    skipping = 0
    for (n = 1; n <= nwaiting; n++) {
        if (!(n in printed) && folder_of(waiting[n]) in used) {
            printed[n] = 1
            copy(waiting[n])
            n = 0
        }
    }
}
