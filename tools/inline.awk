# Joins C files into one, putting each #include "..." in its place. An operand role=ROLE says what
# to do with the files that follow it:
#
#     print     print them
#     needed    print those whose headers the printed files use
#     skip      print nothing, but take their headers as present
#     keep      leave the first #include of them as it stands
#     include   print an #include of them
#
# A header with an include guard is left out where it is sure to be present: after a copy that
# stands in the same branch of an #if, or in one that encloses it. A header with no guard is a
# template, and is copied every time.

function die(message) {
    print "inline.awk: " message | "cat >&2"
    close("cat >&2")
    exit 2
}

function emit(line) {
    if (!skipping)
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
        used[path] = used[folder_of(path)] = 1
    if (present[path])
        return
    if (guard_line(path))
        present[path] = 1 + depth
    if (path in kept) {
        emit(line)
        return
    }
    copy(path)
    emit("/* ==== " shown(from) ", continued ==== */")
}

# The folder of generated headers may be absolute, and the output must not depend on it.
function shown(path) {
    return index(path, generated "/") == 1 ? substr(path, length(generated) + 2) : path
}

function copy(path,    guard, level, i, line, word) {
    if (!load(path))
        die(path ": cannot read it")
    if (++nesting > 32)
        die(path ": includes itself")
    emit("/* ==== " shown(path) " ==== */")
    # A guard's own #ifndef is no branch: past it the header is present either way.
    guard = (path ~ /\.h$/ && guard_line(path) > 0)
    level = 0
    for (i = 1; i <= nlines[path]; i++) {
        line = text[path, i]
        word = directive(line)
        if (word == "include" && line !~ /include[ \t]*</) {
            if (line !~ /include[ \t]*"/)
                die(path ":" i ": cannot follow an #include of a macro")
            include(line, path)
            continue
        }
        emit(line)
        if (word ~ /^if/ && ++level > guard)
            depth++
        if (word ~ /^(el|endif)/ && level > guard)
            leave_branch()
        if (word == "endif" && level-- > guard)
            depth--
    }
    nesting--
}

# A folder of tools/ is needed whole. In src/, a file goes with the header of its name.
function is_needed(path,    header) {
    if (path !~ /^src\//)
        return folder_of(path) in used
    header = path
    sub(/\.c$/, ".h", header)
    return header in used || !load(header)
}

BEGIN {
    generated = ENVIRON["GENERATED"]
    nroots = split("include src tools", roots)
    roots[++nroots] = generated
    depth = 0
    for (n = 1; n < ARGC; n++) {
        skipping = role == "skip"
        if (ARGV[n] ~ /^role=/)
            role = substr(ARGV[n], length("role=") + 1)
        else if (role == "keep")
            kept[ARGV[n]] = 1
        else if (role == "include")
            emit("#include \"" ARGV[n] "\"")
        else if (role == "needed")
            waiting[++nwaiting] = ARGV[n]
        else
            copy(ARGV[n])
    }
    # Each file that is printed may need more, so the search starts again after it.
    skipping = 0
    for (n = 1; n <= nwaiting; n++) {
        if (!(n in printed) && is_needed(waiting[n])) {
            printed[n] = 1
            copy(waiting[n])
            n = 0
        }
    }
}
