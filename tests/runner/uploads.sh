#!/bin/sh
# Work is found however it was handed in, and a doubtful upload gets a note and not a guess.
# shellcheck source=tests/runner/class-support
. "$(dirname "$0")/class-support"

needs unzip && needs python3

# pack ZIP NAME FILE...: a zip that holds each FILE under the NAME before it, whatever that is.
pack() {
    mkdir -p "$(dirname "$1")"
    python3 -W ignore - "$@" <<'END'
import os, sys, zipfile
method = zipfile.ZIP_LZMA if "lzma" in sys.argv[1] else zipfile.ZIP_DEFLATED
with zipfile.ZipFile(sys.argv[1], "w") as archive:
    for name, path in zip(sys.argv[2::2], sys.argv[3::2]):
        entry = zipfile.ZipInfo(name)
        entry.create_system = 0 if "\\" in name else 3
        entry.external_attr = (0o120777 if os.path.islink(path) else 0o100644) << 16
        data = os.readlink(path) if os.path.islink(path) else open(path, "rb").read()
        archive.writestr(entry, data, method)
END
}
right=$top/right wrong=$top/wrong solved=01-sums/twice,solved,2,2,,1,

echo 'Folders at any depth, zips and loose files'
put "$right" "deep/My Work/wakelings-main/Exercises/01-Sums/TWICE.C"
put "$right" "loose/Twice (1).c" && put "$kit/$twice" loose/$twice
put "$right" twice.c.txt
pack 'zip [1].ZIP' 'Übung/twice.c' "$right" __MACOSX/Übung/._twice.c "$wrong"
pack windows.zip 'work\exercises\01-sums\twice.c' "$right"
pack nested/work.zip inner.zip windows.zip
student proper 'return n + n;' && put "$wrong" proper/old/twice.c
marks 0 --only twice deep loose twice.c.txt zip* windows.zip nested proper
for name in deep loose twice.c.txt 'zip [1].ZIP' windows.zip nested proper; do
    echo "$name,$solved"
done | rows_are

echo 'A name among other words, which gives way to the name alone'
uuid=3f2b8c1e-9a4d-4e7f-b6a0-5c1d2e3f4a5b
put "$right" uuid/twice-$uuid.c && put "$right" number/s1234567_twice.c
put "$right" tested/twice.c && put "$wrong" tested/test_twice.c && put "$wrong" tested/twice_old.c
marks 0 --only twice uuid number tested
printf '%s\n' "uuid,$solved" "number,$solved" "tested,$solved" | rows_are
put "$right" other/entwice.c && put "$right" other/twice2.c && put "$right" other/twice_square.c
marks 0 --only 1 other && says 'could also be 01-sums/square' && omits solved
put "$right" stray/twice.c && put "$wrong" stray/sqare.c
marks 0 --only 1 stray && says 'missing,0,2,,0,sqare.c has the name of no exercise'
marks 0 --only twice stray && omits sqare
put "$kit/$square" stray/square.c && marks 0 --only 1 stray && says 'todo,0,2,,0,sqare.c has the name'

echo "A clone's references and suites are not the student's work"
mkdir -p clone/src && cp -R "$kit/chapters" "$kit/tests" clone && cp "$right" clone/src/twice.c
put "$right" clone/book/recipes/twice.c && put "$right" clone/book/games/other.c
marks 0 --only twice clone && says clone,01-sums/twice,missing && warns 'no file has the name'

echo "Moodle's export, with folders and without"
ada='Ada Ng_12_assignsubmission' bo='Bo Li_34_assignsubmission'
pack moodle.zip "${ada}_file/twice.c" "$right" "${ada}_onlinetext/onlinetext.html" "$wrong" \
    "${bo}_file_/work.zip" windows.zip
marks 0 --only twice moodle.zip
printf '%s\n' "moodle.zip/Ada Ng_12,$solved" "moodle.zip/Bo Li_34,$solved" | rows_are
says "$solved,Ada Ng,'12"
unzip -q moodle.zip -d moodle && marks 0 --only twice moodle/*_file*
printf '%s\n' "moodle/${ada}_file,$solved" "moodle/${bo}_file_,$solved" | rows_are
pack again.zip "Lab/${ada}_file/twice.c" "$right" "Lab/${bo}_file_/work.zip" windows.zip
marks 0 --only twice again.zip
printf '%s\n' "again.zip/Ada Ng_12,$solved" "again.zip/Bo Li_34,$solved" | rows_are
put "$right" "flat/${ada}_file_twice.c" && put windows.zip "flat/${bo}_file_work.zip"
marks 0 --only twice flat
printf '%s\n' "flat/Ada Ng_12,$solved" "flat/Bo Li_34,$solved" | rows_are

echo 'In Moodle a name may start with a dot, a group may have no ID, and a file may have any name'
put "$right" "odd/. Ravi_14_assignsubmission_file/twice.c"
put "$wrong" "odd/._Ravi_14_assignsubmission_file_twice.c"
put "$right" 'odd/Default group_assignsubmission_file_twice.c'
put "$wrong" 'odd/Default group_assignsubmission_file_notes.c'
put "$right" "odd/${ada}_file/hw_1_01_twice.c" && put "$wrong" "odd/${ada}_file/hw_2_01_square.c"
marks 0 --only twice odd
printf "odd/%s,$solved\n" '. Ravi_14' 'Ada Ng_12' 'Default group' | rows_are

echo 'A name that unzip may garble costs no mark, and the CSV is still UTF-8'
pack fat.zip 'José_1_assignsubmission_file\twice.c' "$right" '王_2_assignsubmission_file\twice.c' "$right"
marks 0 --only twice fat.zip && iconv -f UTF-8 -t UTF-16 "$top/out" >/dev/null
[ "$(grep -c "_[12],$solved" "$top/out")" -eq 2 ] || die 'a student is missing'
grep -q José "$top/out" || warns garbles
pack pictures.zip twice.c "$right" 1.png "$wrong" 1.png "$wrong"
marks 0 --only twice pictures.zip && says "pictures.zip,$solved"

echo "Canvas's export: late, anonymous, uploaded again, and with several files"
put "$right" canvas/ngada_12_901_twice-$uuid.c && put "$kit/$square" canvas/ngada_12_902_square.c
put windows.zip canvas/libo_LATE_34_903_my_work.zip && put "$right" canvas/anon_x7Q_904_twice.c
put "$wrong" canvas/orcy_56_text.html
put "$right" canvas/LATE_anon_12345_905_twice-1.c && put "$wrong" canvas/notes.txt
marks 0 --summary --only 1 canvas && says ",libo,'34"
rows_are <<'END'
canvas/LATE_anon_12345,1,0,0,1,0.5,
canvas/anon_x7Q,1,0,0,1,0.5,
canvas/libo_LATE_34,1,0,0,1,0.5,
canvas/ngada_12,1,0,1,0,0.5,
canvas/orcy_56,0,0,0,2,0,no file has the name of an exercise
END

echo 'Two paths are never one student'
for name in 20260012_ada 20260013_bo 20260014_cy; do put windows.zip lab/lab_1_$name.zip; done
marks 0 --only twice lab/* && says "$solved,lab_1_20260012_ada,"
printf "%s,$solved\n" lab/* | rows_are
put windows.zip ada/lab_1_20260012_ada.zip && marks 0 --only twice ada && says "ada,$solved,ada,"

# unchecked PATH WORDS: it gets no score, not even 0, and the others are still marked.
unchecked() {
    marks 2 --only twice "$1" deep
    says "$1,01-sums/twice,unchecked,0,2,,," && says "$2" && warns "$2" && says "deep,$solved"
}

echo 'What may be several students gets no mark, until --as says what it is'
unchecked lab "would be one student's" && warns '--as export'
marks 0 --only twice --as student lab && says "lab,$solved"
marks 0 --only twice --as export lab && says "lab/lab_1,$solved"
marks 2 --as export deep && warns 'Moodle or Canvas'
marks 2 --as class deep && warns 'student or export'
put "$right" alike/lab_1_901_twice.c && put "$right" alike/lab_2_902_twice.c
unchecked alike 'every student would be lab'
put "$right" alike/bo_1_903_twice.c && unchecked alike 'have the same ID'
put "$right" dated/twice_2026_01_04.c && put "$wrong" dated/square_2025_12_28.c
unchecked dated 'a student would be called' && marks 0 --as student dated && says "dated,$solved"
put "$right" canvas/twice.c && unchecked canvas 'twice.c names no student'
put moodle.zip buried/moodle.zip && unchecked buried 'look like two students'

echo 'What this machine cannot unpack is no mark either'
pack lzma.zip twice.c "$right" && unchecked lzma.zip 'compression that unzip cannot read (lzma)'
mkdir "$top/bin" && printf '#!/bin/sh\necho "BusyBox: no -Z"; exit 1\n' >"$top/bin/unzip"
chmod +x "$top/bin/unzip"
(PATH=$top/bin:$PATH && marks 2 windows.zip && warns "Info-ZIP's unzip" && omits windows)

# refused PATH WORDS: it gets no mark, and both its note and stderr say why.
refused() {
    marks 0 --only twice "$1" deep
    says "$1,01-sums/twice,missing" && says "$2" && warns "$2" && says "deep,$solved"
}

echo 'Doubtful uploads'
put "$right" two/a/twice.c && put "$wrong" two/b/twice.c
refused two 'a/twice.c and b/twice.c differ'
pack twice.zip twice.c "$right" twice.c "$wrong" && refused twice.zip 'holds twice.c twice'
pack up.zip ../twice.c "$right" && refused up.zip 'leads out'
pack root.zip "$top/planted/twice.c" "$right" && refused root.zip 'leads out'
[ ! -e "$top/planted" ] || die 'a zip wrote outside its folder'
mkdir linked && ln -s "$kit/chapters/01-sums/twice.c" linked/twice.c && refused linked 'a link out'
pack link.zip twice.c linked/twice.c && refused link.zip 'is a link'
mkdir borrowed && ln -s ../proper/exercises borrowed/exercises && refused borrowed 'a link out'
head -c 100 windows.zip >cut.zip && refused cut.zip damaged
put "$right" packed/work.tar.gz && refused packed 'not a zip'
pack packed.zip work.tar.bz2 "$right" && refused packed.zip 'packed.zip/work.tar.bz2 is not a zip'
put "$right" tars/ada_11_901_work.tar.gz && put "$right" tars/bo_12_902_work.tar.gz
marks 0 --only twice tars && says tars/ada_11,01-sums/twice,missing && says tars/bo_12,01-sums
dd if=/dev/zero of="$top/zeros" bs=1048576 count=65 2>/dev/null
pack large.zip twice.c "$top/zeros" && refused large.zip 'more than the limit'

echo 'A hyphen may be typed in other ways'
cd "$kit" && add_exercise 02-more more '4 * n' 12 && cd "$top/class"
for file in chapters/02-more/more.c chapters/02-more/more.md tests/02-more/more.c; do
    mv "$kit/$file" "$kit/${file%/*}/twice-${file##*/}"
done
echo 'write twice-more chapters/02-more/twice-more.c - tiny_more' >>"$kit/chapters/course.list"
put "$kit/chapters/02-more/twice-more.c" typed/Twice_More.c
marks 0 --only twice --only twice-more typed
says typed,01-sums/twice,missing && says typed,02-more/twice-more,solved

echo 'A name that two exercises share needs its chapter, or --only'
cd "$kit" && add_exercise 02-more twice '3 * n' 9 && cd "$top/class"
sed 's/tiny_twice/tiny_again/g' "$kit/chapters/02-more/twice.c" >"$kit/chapters/02-more/again.c"
sed 's/tiny_twice/tiny_again/g' "$kit/tests/02-more/twice.c" >"$top/suite"
mv "$top/suite" "$kit/tests/02-more/twice.c"
echo 'write twice chapters/02-more/again.c - tiny_again' >>"$kit/chapters/course.list"
marks 0 twice.c.txt deep && says 'could also be 02-more/twice' && says "deep,$solved"
says deep,02-more/twice,missing
marks 0 --only 1 twice.c.txt && says "twice.c.txt,$solved"
