"""Where a text is no prose: code, markup, placeholders and paths. Finding them takes time in proportion to it."""

from collections.abc import Iterator

import regex

_ELEMENTS = "code|pre|kbd|samp|tt|var|script|style|textarea"
_PATH_START = r"(?:[~.]{0,2}/|[A-Za-z]:\\|\\\\)"
#: What is opened and never closed reaches to the end, so that no stretch is searched twice.
_CODE = regex.compile(
    rf"""
      (?P<fence>`{{3,}}+|~{{3,}}+) .*? (?:(?P=fence)|\Z)
    | ``[^\n]{{1,500}}?`` | `[^`]++`
    | <(?P<element>{_ELEMENTS})(?=[\s>]) .*? (?:</(?P=element)\s*>|\Z)
    | <!-- .*? (?:-->|\Z)
    | <(?:[^<>"]++|"[^"]*+")++> | <[^<>]++>
    | [%$]\([^()]++\)
      # a quoted path or file
    | (?<!\w)["'“‘] (?: {_PATH_START} [^"'”’\n]{{1,300}}+ | [^"'”’\n]{{1,100}}\.[a-z]\w{{1,3}} ) ["'”’]
      # a bare one, with spaces
    | (?<!\S) {_PATH_START} \S++ (?:(?:[ ]\w++){{0,4}} [ ] [\w-]++ (?:[/\\]|\.[a-z]) \S*+)*+
      # after a prompt
    | (?<![^\n]) (?:\$|>>>) [ ] [^\n]*+
      # around an operator
    | (?<!\S) (?:\S++[ ]){{1,3}} (?:[-+*/:=!<>]?=|=>|&&|\|\|) (?!\S) [^\n]{{0,80}}+
    """,
    regex.VERBOSE | regex.DOTALL | regex.IGNORECASE,
)
_BRACKET = regex.compile(r"[][{}]")
_OPENING = {"]": "[", "}": "{"}
_BLOCK_START = regex.compile(rf"\s*(?:(?P<fence>```+|~~~+)[^`~]*$|<(?P<element>{_ELEMENTS})(?=[\s>]))", regex.I)


def code_ranges(text: str) -> Iterator[tuple[int, int]]:
    """Each with its start and end. They may overlap."""
    yield from (found.span() for found in _CODE.finditer(text))
    opened: dict[str, list[int]] = {"[": [], "{": []}
    for found in _BRACKET.finditer(text):
        if found[0] in opened:
            opened[found[0]].append(found.start())
        elif starts := opened[_OPENING[found[0]]]:
            yield starts.pop(), found.end()


class CodeBlocks:
    """Follows a file's lines through Markdown's fences and HTML's elements of code."""

    def __init__(self) -> None:
        self._closing: str | None = None

    def hold(self, line: str) -> bool:
        """Whether the next line is inside a block that an earlier one opened."""
        if self._closing:
            self._closing = None if self._closing in line.lower() else self._closing
            return True
        if found := _BLOCK_START.match(line):
            closing = found["fence"] or f"</{found['element'].lower()}"
            self._closing = None if closing in line[found.end() :].lower() else closing
        return False
