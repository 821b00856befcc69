"""The page that `--html` writes, from real runs, in a browser."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from support import BUILD, ROOT

PROBES = (ROOT / "tests/book/probes.js").read_text(encoding="utf-8")
SCREENS = ((1366, 768), (390, 664), (740, 340))
HOSTILE = "</script><!--<script></div><img src=x onerror=alert(1)>&amp;"
browser = folder = None

RACE = {
    "main.c": """#include <pthread.h>
extern int total;
void *add(void *nothing);
int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, add, NULL);
    total = 5;
    return pthread_join(thread, NULL);
}
""",
    "my parts/main.c": """int total;
void *add(void *nothing) {
    total = 7;
    return nothing;
}
""",
}

STALL = """#include <pthread.h>
#include <stdatomic.h>
static pthread_mutex_t door = PTHREAD_MUTEX_INITIALIZER;
static atomic_int guests;
static void *enter(void *nothing) {
    atomic_store(&guests, 3);
    pthread_mutex_lock(&door);
    return nothing;
}
int main(void) {
    pthread_t thread;
    pthread_mutex_lock(&door);
    pthread_create(&thread, NULL, enter, NULL);
    return pthread_join(thread, NULL);
}
"""

# Fifty threads. The argument says how many steps each takes.
LONG = """#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
static atomic_int count;
static void *work(void *rounds) {
    for (int i = 0; i < atoi(rounds); i++) atomic_fetch_add(&count, 1);
    return NULL;
}
int main(int argc, char **argv) {
    pthread_t threads[50];
    for (int i = 0; i < 50; i++) pthread_create(&threads[i], NULL, work, argv[1]);
    for (int i = 0; i < 50; i++) pthread_join(threads[i], NULL);
    return 0;
}
"""


def setUpModule():
    global browser, folder
    browser = Browser()
    unittest.addModuleCleanup(browser.close)
    scratch = tempfile.TemporaryDirectory(prefix="my runs ")
    unittest.addModuleCleanup(scratch.cleanup)
    folder = Path(scratch.name)
    make_kit(folder / "kit")


def make_kit(kit: Path) -> None:
    """A kit that borrows all but its exercises and its cache from the real one."""
    (kit / "exercises").mkdir(parents=True)
    for path in (BUILD / "out", *(ROOT / name for name in ("book", "chapters", "src", "tests"))):
        (kit / path.name).symlink_to(path)
    settings = (BUILD / "learn.conf").read_text(encoding="utf-8")
    settings = re.sub(r" -I(\.\S*)", lambda flag: f" '-I{BUILD / flag[1]}'", settings)
    write("kit/learn.conf", re.sub(r"(?m)^root =.*", "root = .", settings))


def write(name: str, text: str) -> str:
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(text.encode("utf-8", "surrogateescape"))
    return name


def learn(*words: str) -> subprocess.CompletedProcess:
    settings = os.environ | {"WAKELINGS_BUILD": str(folder / "kit"), "WAKELINGS_NO_MAKE": "1"}
    return subprocess.run(
        [BUILD / "out/learn", *words],
        cwd=folder,
        env=settings,
        capture_output=True,
        errors="replace",
    )


def show(**options) -> None:
    browser.open((folder / "run.html").as_uri(), **options)
    browser.value(PROBES)
    browser.settle()


def marks(kind: str) -> list[list[str]]:
    """The labels of this kind in the open file, each with the code of its line."""
    return browser.value(
        f"all('.mark.{kind}').map(m => [m.textContent, m.parentNode.firstChild.data.trim()])"
    )


class RunPage(unittest.TestCase):
    def open_run(self, status: int, command: str, *words: str) -> subprocess.CompletedProcess:
        (folder / "run.html").unlink(missing_ok=True)
        done = learn(command, "--html", "run.html", *words)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        show()
        self.assertEqual(browser.reported("Runtime.exceptionThrown"), [])
        self.assertEqual(len(browser.reported("Network.requestWillBeSent")), 1)
        return done

    def assert_every_screen_shows_the_step(self):
        for width, height in SCREENS:
            with self.subTest(width=width):
                show(width=width, height=height)
                self.assertEqual(browser.value("faultsOfRun(40)"), [])

    def test_a_wrong_answer_is_stepped_through_beside_its_source(self):
        answer = (ROOT / "chapters/03-waker/sleep.c").read_text(encoding="utf-8")
        wrong = answer.replace("const bool rang = alarm->rang;", "const bool rang = false;")
        self.assertNotEqual(wrong, answer)
        write("kit/exercises/03-waker/sleep.c", wrong)
        self.open_run(1, "check", "03-waker/sleep")
        self.assertRegex(browser.texts("pre")[0], "(?s)Lost wake-up.*Replay:")
        self.assertEqual(browser.texts(".tab"), ["sleep.c"])
        browser.press("Home")
        lines = {}
        while browser.texts(".sentence")[0] != "ToySleep answers Pending.":
            browser.click(".next")
            lines[browser.texts(".sentence")[0]] = marks("current")
            self.assertLess(len(lines), 50)
        ((thread, code),) = lines["ToySleep clones ToySleep's waker."]
        self.assertEqual(thread, "main")
        self.assertIn("wk_waker_update(", code)
        self.assertEqual(len(browser.texts("[data-row='Wakers'] .chip")), 1)
        self.assert_every_screen_shows_the_step()

    def test_both_accesses_of_a_race_are_marked_in_two_files_of_one_name(self):
        files = [write(name, text) for name, text in RACE.items()]
        done = self.open_run(1, "explore", *files)
        self.assertIn("Data race", browser.texts("pre")[0])
        sentences = "all('.step[data-key]').map(step => step.dataset.sentence).sort()"
        self.assertEqual(browser.value(sentences), ["add writes total.", "main writes total."])
        self.assertEqual(browser.texts(".step[data-key] .alarm"), ["writes total"] * 2)
        lines = []
        for _ in files:
            browser.click(".controls .key")
            lines += [code for _, code in marks("key")]
        self.assertEqual(sorted(lines), ["total = 5;", "total = 7;"])

        parts = "h1, pre, .sentence, .count, .controls .next, .bar button, .row, .mark"
        for scheme in ("light", "dark"):
            show(scheme=scheme)
            self.assertGreaterEqual(browser.value(f"leastContrast({parts!r})"), 4.5)
            paper = browser.value("getComputedStyle(document.body).backgroundColor")
            self.assertEqual(paper == "rgb(255, 255, 255)", scheme == "light")

        steps = browser.texts(".step")
        (schedule,) = re.findall(r"--schedule (\S+)", done.stdout)
        self.open_run(1, "explore", *files, "--schedule", schedule)
        self.assertEqual(browser.texts(".step"), steps)

    def test_a_stall_shows_each_threads_line_and_who_holds_the_lock(self):
        self.open_run(1, "run", write("stall.c", STALL))
        self.assertIn("Deadlock", browser.texts("pre")[0])
        self.assertEqual(browser.texts(".chip"), ["main holds door", "guests = 3"])
        self.assertEqual(
            sorted(marks("other") + marks("current")),
            [
                ["enter", "pthread_mutex_lock(&door);"],
                ["main", "return pthread_join(thread, NULL);"],
            ],
        )

    def test_a_crash_ends_at_its_line(self):
        code = '#include <stdio.h>\nint *none;\nint main(void) {\nputs("hi");\nreturn *none;\n}'
        self.open_run(1, "explore", write("crash.c", code))
        self.assertEqual(marks("current"), [["main", "return *none;"]])
        self.assertEqual(browser.texts(".step .ink"), ['"hi"'])

    def test_a_pass_opens_at_its_first_step_and_takes_a_tap_and_a_click(self):
        code = STALL.replace("pthread_mutex_lock(&door);", "", 1)
        self.open_run(0, "explore", write("pass.c", code))
        self.assertRegex(browser.texts("h1")[0], "^✓")
        self.assertEqual(marks("current"), [["main", "pthread_mutex_lock(&door);"]])
        browser.resize(390, 664)
        browser.press("Home")
        browser.settle()
        box = browser.value("all('.next')[0].getBoundingClientRect().toJSON()")
        finger = {"x": box["x"] + 9, "y": box["y"] + 9}
        browser.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[finger])
        browser.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        browser.value("until(() => all('.count')[0].textContent.startsWith('2 of'))")
        browser.click(".step[data-sentence='enter ends.'] text")
        self.assertEqual([thread for thread, _ in marks("other") + marks("current")], ["main"])

    def test_a_compile_error_gives_its_message_and_line_and_no_steps(self):
        for command in ("run", "explore"):
            self.open_run(1, command, write("slip.c", "int main(void) {\n    return none;\n}\n"))
            self.assertIn("none", browser.texts("pre")[0])
            self.assertIn("did not run", browser.texts(".notice")[0])
            self.assertEqual(marks("key"), [["here", "return none;"]])

    def test_source_names_and_output_stay_text(self):
        lines = [
            "#include <stdatomic.h>",
            f"#include <stdio.h> // {HOSTILE} \udce2",
            "int main(void) {",
            f'    puts("{HOSTILE}\\xff");',
            f'    fwrite("\\0\\xe2{HOSTILE}", 1, {len(HOSTILE) + 2}, stderr);',
            '    fwrite("a\\0b\\n", 1, 4, stdout);',
            "    static atomic_int done;",
            "    atomic_store(&done, 1);",
            "    return 7;",
            "}",
        ]
        name = write("<img src=x> \"é&lt;'.c", "\ufeff" + "\r\n".join(lines) + "\r\n")
        self.open_run(7, "run", name)
        self.assertEqual(browser.value("[all('img').length, all('script').length]"), [0, 2])
        self.assertEqual(
            browser.value("all('.row').map(row => row.firstChild.data)"),
            [line.replace("\udce2", "\ufffd") for line in lines],
        )
        self.assertIn(name, browser.texts("h1")[0])
        self.assertIn(HOSTILE, browser.texts("pre")[0])
        self.assertEqual(marks("current"), [["main", "atomic_store(&done, 1);"]])
        browser.press("Home")
        self.assertEqual(browser.texts(".sentence"), [f'main prints "{HOSTILE}?"'])

    def test_a_long_run_of_many_threads_draws_only_what_is_near(self):
        self.open_run(0, "run", write("long.c", LONG), "--", "200")
        browser.open("about:blank")
        browser.call("Performance.enable", timeDomain="threadTicks")
        show()
        spent = {m["name"]: m["value"] for m in browser.call("Performance.getMetrics")["metrics"]}
        print(f"\n10,000 steps open in {spent['TaskDuration']:.2f} s of processor", file=sys.stderr)
        self.assertGreater(int(browser.texts(".count")[0].split()[-1]), 10000)
        self.assertEqual(browser.texts(".notice"), [])
        self.assertLess((folder / "run.html").stat().st_size, 8 << 20)
        for key in ("End", "Home"):
            browser.press(key)
            browser.settle()
            self.assertLess(browser.value("all('.step').length"), 400)
            lanes = browser.value("all('.lanes').map(heads => all('[data-lane]', heads).length)")
            self.assertLessEqual(max(lanes), 6)
        self.assert_every_screen_shows_the_step()

    def test_beyond_the_limit_it_shows_the_end_and_says_so(self):
        code = LONG.replace("return 0;", "abort();")
        for command, status in (("run", 134), ("explore", 1)):
            self.open_run(status, command, write("long.c", code), "--", "400")
            self.assertIn("last 16,000 steps", browser.texts(".notice")[0])
            self.assertEqual(browser.texts(".chip"), ["count = 20000"])

    def test_an_example_has_its_own_source_and_none_of_the_librarys_locks(self):
        self.open_run(0, "run", "04-executor/turns")
        self.assertEqual(browser.texts(".tab"), ["turns.c"])
        self.assertEqual(browser.texts("dt"), ["Run queue", "Tasks"])

    def test_on_a_phone_a_diagnosis_has_its_key_steps_in_bold(self):
        self.open_run(1, "explore", *(write(name, text) for name, text in RACE.items()))
        show(width=390)
        bold = "all('pre .line').filter(line => getComputedStyle(line).fontWeight > 400).length"
        self.assertEqual(browser.value(bold), 2)

    def test_only_a_page_of_ours_is_replaced(self):
        files = [write(name, text) for name, text in RACE.items()]
        (folder / "link.html").symlink_to(files[0])
        (folder / "loose.html").symlink_to(folder / "nowhere.html")
        homework = write("index.html", "<!DOCTYPE html>\n<p>My homework")
        for target in (files[0], "link.html", "loose.html", homework, "my parts", "--full"):
            done = learn("explore", "--html", target, files[1])
            self.assertEqual(done.returncode, 2)
            self.assertIn("such as run.html", done.stderr)
        self.assertEqual((folder / files[0]).read_text(encoding="utf-8"), RACE[files[0]])
