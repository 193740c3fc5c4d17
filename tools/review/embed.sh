#!/bin/sh
# Prints review_page.h: web/page.html as two C arrays, the parts before and after its "@data" line.
# A line "@include FILE" stands for that file of web/.
#
# They are arrays of numbers, since ISO C promises only 4,095 bytes in a string literal.
set -eu
LC_ALL=C
export LC_ALL
web=$(dirname "$0")/web

expand() {
    while IFS= read -r line; do
        case $line in
        '@include '*) cat "$web/${line#@include }" || exit 1 ;;
        *) printf '%s\n' "$line" ;;
        esac
    done <"$web/page.html"
}

# array NAME SED_SCRIPT
array() {
    echo "static const unsigned char $1[] = {"
    printf '%s\n' "$page" | sed "$2" | od -A n -v -t u1 | sed 's/\([0-9]\)  */\1,/g; s/[0-9]$/&,/'
    echo '};'
}

page=$(expand)
echo '/* Generated from tools/review/web by tools/review/embed.sh. */'
array page_before_data '/^@data$/,$d'
array page_after_data '1,/^@data$/d'
