# Prepares a page for mdBook.

{ sub(/\r$/, "") }
/^```/ { in_code = !in_code }
in_code { print; next }

# A diagram becomes an empty figure, which site_after.awk fills. That keeps it out of the search.
/^!\[.*\]\(diagrams\/.*\.svg\)$/ {
    sub(/.*\(/, "")
    sub(/\)$/, "")
    print "<figure class=\"diagram\" data-file=\"" $0 "\"></figure>"
    next
}

# The site has no source files, so a link to one becomes its text.
{
    while (match($0, /\[[^][]*\]\(\.\.\/[^)]*\)/)) {
        text = substr($0, RSTART + 1)
        $0 = substr($0, 1, RSTART - 1) substr(text, 1, index(text, "](") - 1) \
            substr($0, RSTART + RLENGTH)
    }
    print
}
