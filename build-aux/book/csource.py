"""Finds the top-level items of a formatted C file, and picks them by name or by text."""

import re
import textwrap
from dataclasses import dataclass

from project import BookError

LITERAL_OR_COMMENT = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.S)
MACRO_CALL = re.compile(r"(?:static )?([A-Z][A-Z0-9_]+)\(\s*(\w+)")
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)|\b_Atomic\(\w+\)")
GENERIC_TYPE = re.compile(r"\bWk[A-Z]\w*\([\w, ]*\)")


@dataclass(frozen=True)
class Item:
    """Lines [start, end) of a file, of which those before `code` are its comment."""

    start: int
    code: int
    end: int
    names: tuple[str, ...]  # none for a comment that stands alone, or an #include
    is_definition: bool


def mask(text: str) -> str:
    """The text with comments and literals blanked, so that brackets can be counted."""
    return LITERAL_OR_COMMENT.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)


def outside_braces(code: str) -> str:
    while (shorter := re.sub(r"\{[^{}]*\}", "@", code)) != code:
        code = shorter
    return code


def names_of(code: str) -> tuple[str, ...]:
    """What masked code declares. A macro call goes by `MACRO(FirstArgument)`."""
    if code.startswith("#"):
        return tuple(re.findall(r"^# *define +(\w+)", code))
    head = outside_braces(GENERIC_TYPE.sub("T", ATTRIBUTE.sub("", code))).strip()
    if call := MACRO_CALL.match(head):
        return (f"{call[1]}({call[2]})",)
    names = re.findall(r"^(?:typedef )?(?:struct|union|enum) (\w+)\s*@", head)
    if declarator := re.search(r"\(\*(\w+)\)\s*\(|(\w+)\s*[(\[=;](?!\*\w+\))", head):
        names.insert(0, declarator[1] or declarator[2])
    if enumerators := re.match(r"(?:typedef )?enum\b[^{(]*\{(.*)\}", code, re.S):
        names += re.findall(r"(?:^|,)\s*(\w+)", enumerators[1])
    return tuple(dict.fromkeys(names))


def end_of_code(lines: list[str], masked: list[str], first: int) -> int:
    """The line after the declaration, definition or directive that starts at `first`."""
    is_directive, depth = masked[first].startswith("#"), 0
    for index in range(first, len(masked)):
        line, following = masked[index].rstrip(), "".join(masked[index + 1 : index + 2])
        depth += sum(map(line.count, "({")) - sum(map(line.count, ")}"))
        if is_directive:
            if not lines[index].endswith("\\"):
                return index + 1
        elif depth <= 0 and not following.startswith(("END_", "{", " ")):
            is_whole_macro = MACRO_CALL.match(masked[first]) and line.endswith(")")
            if re.search(r"([;}]|\bEND_\w+)$", line) or is_whole_macro or not following.strip():
                return index + 1
        elif depth <= 0 and not following.strip():
            return index + 1
    return len(masked)


def items(text: str) -> list[Item]:
    lines, masked = text.split("\n"), mask(text).split("\n")
    found, start = [], 0
    while start < len(lines):
        code = start
        while code < len(lines) and lines[code].strip() and not masked[code].strip():
            code += 1
        has_code = code < len(lines) and masked[code].strip()
        end = end_of_code(lines, masked, code) if has_code else code
        if end > start:
            body = "\n".join(masked[code:end])
            found.append(Item(start, code, end, names_of(body), "{" in body or "=" in body))
        start = max(end, start + 1)
    return found


def find(text: str, symbol: str) -> Item:
    everything = items(text)
    matches = [item for item in everything if symbol in item.names]
    if not matches:
        known = ", ".join(dict.fromkeys(item.names[0] for item in everything if item.names))
        raise BookError(f"there is no {symbol} in the file, which has: {known}")
    return next((item for item in matches if item.is_definition), matches[0])


def pick_symbols(text: str, symbols: list[str], comments: bool) -> list[str]:
    """The symbols' lines, with a blank line between two that are not neighbours in the file."""
    lines, picked, previous_end = text.split("\n"), [], None
    for item in (find(text, symbol) for symbol in symbols):
        if picked and item.start != previous_end:
            picked.append("")
        picked += lines[item.start if comments else item.code : item.end]
        previous_end = item.end
    return [line for line in picked if not re.match(r" *// (clang-format o|NOLINT)", line)]


def pick_range(lines: list[str], first: str, last: str | None, inclusive: bool) -> list[str]:
    starts = [index for index, line in enumerate(lines) if first in line]
    if len(starts) != 1:
        raise BookError(f'from="{first}" must match one line, and matches {len(starts)}')
    start = end = starts[0]
    if last is not None:
        end = next((i for i in range(start + 1, len(lines)) if last in lines[i]), None)
        if end is None:
            raise BookError(f'no line after "{first}" holds "{last}"')
    chosen = lines[start : end + 1 if inclusive else end]
    return textwrap.dedent("\n".join(chosen)).rstrip().split("\n")
