# Puts each diagram's SVG into its figure. As part of the page it follows the reader's theme, and
# the stepper can reach it even from a file:// address, where a script may fetch nothing.

match($0, /<figure class="diagram" data-file="[^"]*">/) {
    print substr($0, 1, RSTART + RLENGTH - 1)
    split(substr($0, RSTART, RLENGTH), quoted, "\"")
    file = ENVIRON["BOOK"] "/" quoted[4]
    while ((status = getline line < file) > 0) print line
    if (status < 0) {
        print "cannot read " file "; run `make refresh`" > "/dev/stderr"
        exit 1
    }
    close(file)
    $0 = substr($0, RSTART + RLENGTH)
}

{ print }
