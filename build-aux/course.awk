# Turns chapters/course.list into make variables.
{ sub(/\r$/, "") }

$1 == "chapter" {
    chapter = $2
    print "all_chapters +=", chapter
    if ($4 == "epoll") print "epoll_chapters +=", chapter
}
$1 == "write" || $1 == "repair" { print "all_exercises +=", chapter "/" $2 }
$1 == "example" { print $3 "_examples +=", chapter "/" $2 }
