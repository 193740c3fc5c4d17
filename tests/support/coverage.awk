# Adds up gcov's listings for src/. A line that is in several objects counts once, and is covered if
# any of them ran it. Variables: least, the percentage to reach; missed, the file for uncovered lines.
BEGIN { FS = ":"; sorted = "sort -k 4"; listed = "sort -t : -k 1,1 -k 2,2n >'" missed "'" }
$2 + 0 == 0 && $3 == "Source" { file = $4; next }
file !~ /^src\// || $1 !~ /^ *([0-9]+\*?|#####|=====)$/ { next }
{
    line = file ":" ($2 + 0)
    if (!(line in text)) {
        text[line] = substr($0, length($1 $2) + 3)
        nlines[file]++
    }
    if ($1 + 0 > 0 && !(line in ran)) {
        ran[line] = 1
        nran[file]++
    }
}
function row(covered, all, name) {
    return sprintf("%5.1f%% %6d %6d  %s", int(1000 * covered / all) / 10, covered, all, name)
}
END {
    printf "" | listed
    for (line in text) if (!(line in ran)) print line ":" text[line] | listed
    close(listed)
    for (file in nlines) {
        print row(nran[file], nlines[file], file) | sorted
        covered += nran[file]
        all += nlines[file]
    }
    close(sorted)
    if (all == 0) { print "gcov listed nothing"; exit 1 }
    print row(covered, all, "lines of src/; " least "% are needed")
    exit 100 * covered < least * all
}
