"""Where things are: the root of the project, its pages, and the course list."""

from dataclasses import dataclass
from pathlib import Path


class BookError(Exception):
    """A mistake in a page or in what it names. The message is for the page's author."""


def read(path: Path) -> str:
    """A file's text, the same whatever its line endings and byte-order mark."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise BookError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


@dataclass(frozen=True)
class Exercise:
    name: str  # 03-waker/sleep
    kind: str  # write or repair


@dataclass(frozen=True)
class Project:
    root: Path

    def read(self, relative: str) -> str:
        return read(self.root / relative)

    def files(self, *patterns: str) -> list[str]:
        found = (path for pattern in patterns for path in sorted(self.root.glob(pattern)))
        return [path.relative_to(self.root).as_posix() for path in found if path.is_file()]

    def pages(self) -> list[str]:
        return self.files("README.md", "CONTRIBUTING.md", "book/*.md")

    def course(self) -> list[tuple[str, list[str]]]:
        """Each line of the course list as (its chapter, its words)."""
        chapter, entries = "", []
        for line in self.read("chapters/course.list").splitlines():
            words = line.partition("#")[0].split()
            if words:
                chapter = words[1] if words[0] == "chapter" else chapter
                entries.append((chapter, words))
        return entries

    def exercises(self) -> list[Exercise]:
        return [
            Exercise(f"{chapter}/{words[1]}", words[0])
            for chapter, words in self.course()
            if words[0] in ("write", "repair")
        ]

    def example_mode(self, example: str) -> str:
        """`real`, `manual`, or `lab` for an example that runs on the virtual clock."""
        for chapter, words in self.course():
            if words[0] == "example" and f"{chapter}/{words[1]}" == example:
                return words[2]
        return "lab"
