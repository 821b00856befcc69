#!/usr/bin/env python3
"""Measures the exercises' suites by breaking the references mechanically.

In the parts that a learner writes, each statement is deleted and each condition negated, one at a
time. A mutant that compiles and still passes is a survivor: either the suite has a gap, or the
change makes no difference. Run it through `make mutants`.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, namedtuple
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GOAL = 0.95

TOKEN = re.compile(
    r"""(?P<skip> \s+ | //[^\n]* | /\*.*?\*/ | \#(?:\\\n|[^\n])* )
      | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \w+ | [=!<>]= | .""",
    re.VERBOSE | re.DOTALL,
)
OPENERS, CLOSERS = set("([{"), set(")]}")
BARE = {"{", "}", ";", "else", "do", "END_ASYNC", "END_SELECT"}
HEADS = {"if", "while", "for", "switch", "SELECT", "SELECT_BIASED"}
TESTS = {"if", "while", "IF", "MATCH"}

Token = namedtuple("Token", "text start end")
Mutant = namedtuple("Mutant", "exercise place change source")


class Function:
    """The tokens of one function, and the (first, last) ranges of its statements and conditions."""

    def __init__(self, source, start, end):
        matches = TOKEN.finditer(source, start, end)
        self.tokens = [Token(m[0], m.start(), m.end()) for m in matches if not m["skip"]]
        self.words = [token.text for token in self.tokens]

    def find(self, wanted, start, step=1):
        """The nearest of `wanted` that is outside brackets, or the bracket that encloses `start`."""
        enter, leave = (OPENERS, CLOSERS) if step == 1 else (CLOSERS, OPENERS)
        depth, at = 0, start
        while 0 <= at < len(self.words):
            word = self.words[at]
            if depth == 0 and (word in wanted or word in leave):
                break
            depth += (word in enter) - (word in leave)
            at += step
        return at

    def only_silences_a_warning(self, first, last):
        return self.words[first : last - 1] == ["(", "void", ")"]

    def statements(self):
        at = self.words.index("{")
        while at < len(self.words):
            word, following = self.words[at], self.words[at + 1 : at + 2]
            after_call = self.find((), at + 2) + 1 if following == ["("] else None
            if word in BARE:
                at += 1
            elif word == "case" or following == [":"]:
                at = self.find({":"}, at) + 1
            elif after_call and word != "return" and (word in HEADS or self.words[after_call] == "{"):
                at = after_call
            else:
                last = self.find({";"}, at)
                if not self.only_silences_a_warning(at, last):
                    yield at, last
                at = last + 1

    def conditions(self):
        for at, word in enumerate(self.words):
            if word in TESTS:
                yield at + 2, self.find((), at + 2) - 1
            elif word == "for":
                first = self.find({";"}, at + 2) + 1
                if self.words[first] != ";":
                    yield first, self.find({";"}, first) - 1
            elif word == "?":
                yield self.find({";", ",", "=", ":", "?", "return"}, at - 1, -1) + 1, at - 1


def dev(*arguments, allowed=(0,)):
    """Runs one of the runner's commands for maintainers, and returns what it prints."""
    done = subprocess.run(
        ["out/learn", "dev", *arguments],
        env={**os.environ, "WAKELINGS_NO_MAKE": "1"},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode not in allowed:
        sys.exit(f"learn dev {' '.join(arguments)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def read_references():
    references = {}
    for line in (ROOT / "chapters/course.list").read_text().splitlines():
        kind, *fields = line.split() or [""]
        if kind == "chapter":
            chapter = fields[0]
        elif kind in ("write", "repair"):
            references[f"{chapter}/{fields[0]}"] = fields[1]
    return references


def mutants_of(exercise, path):
    source = (ROOT / path).read_text()
    line_starts = [0] + [m.end() for m in re.finditer("\n", source)]
    for span in dev("spans", exercise).splitlines():
        first_line, last_line = map(int, span.split()[-2:])
        function = Function(source, line_starts[first_line - 1], line_starts[last_line])
        for verb, ranges in ("delete", function.statements()), ("negate", function.conditions()):
            for first, last in ranges:
                start, end = function.tokens[first].start, function.tokens[last].end
                old = source[start:end]
                new = f"!({old})" if verb == "negate" else ";" + "\n" * old.count("\n")
                line = source.count("\n", 0, start) + 1
                change = f"{verb} {' '.join(old.split())}"
                yield Mutant(exercise, f"{path}:{line}", change, source[:start] + new + source[end:])


def verdict(exercise, source):
    """solved, failing, or broken if it does not compile."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / f"{Path(exercise).name}.c"
        file.write_text(source)
        return dev("check", exercise, str(file), "--porcelain", allowed=(0, 1)).split("\t")[1]


def report(name, counts):
    caught, compiling = counts["failing"], counts["failing"] + counts["solved"]
    share = caught / compiling if compiling else 1
    print(f"{name}: {caught} of {compiling} caught ({share:.1%}), {counts['broken']} do not compile")
    sys.stdout.flush()
    return share


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("exercises", nargs="+", metavar="NN-chapter/exercise")
    options = parser.parse_args()
    references, total = read_references(), Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for exercise in options.exercises:
            if exercise not in references:
                parser.error(f"{exercise} is not in chapters/course.list")
            if verdict(exercise, (ROOT / references[exercise]).read_text()) != "solved":
                sys.exit(f"{exercise}: the reference itself does not pass")
            mutants = list(mutants_of(exercise, references[exercise]))
            verdicts = list(pool.map(lambda m: verdict(m.exercise, m.source), mutants))
            total.update(verdicts)
            report(exercise, Counter(verdicts))
            for mutant, state in zip(mutants, verdicts):
                if state == "solved":
                    print(f"    survivor  {mutant.place}  {mutant.change}")
    return 0 if report("All", total) >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
