"""Placeholders and tags in the strings of software. Each becomes a boundary, which no phrase crosses."""

import html

import regex

from parapivot.corpus.tokenise.rules import BOUNDARY, composed, undrawn

#: Stands for a tag that only changes how text looks, and so may be in the middle of a word.
FORMATTING = "\ufff9"
_BREAK = f" {BOUNDARY} "

_FORMATTING_TAG = regex.compile(
    r"""
      </?(?i:b|i|u|s|em|strong|span|su[bp]|font|small|big|mark|tt|code|cf)(?:\s[^<>]{0,300})?>
    | </?[a-z]?\d{1,3}>                                  # OmegaT, i18next
    | \{(?:\d{1,3}|[biu^_]{1,4})> | <(?:\d{1,3}|[biu^_]{1,4})\}    # Memsource
    """,
    regex.VERBOSE,
)
# A capital after a small letter starts another word, whose space the tags hid.
_WITHIN_WORD = regex.compile(rf"(?<=\w[-'’]?){FORMATTING}++(?=[-'’]?\w)(?!(?<=\p{{Ll}}{FORMATTING}+)\p{{Lu}})")
_PLACEHOLDER = regex.compile(
    r"""
      %%                                                 # a per cent sign, matched so that %%s is not %s
    | (?<=\d)%(?=\p{Ll}{2})                              # another: 100%ig
    | %[A-Z][A-Z_]{2,}+%?                                # %PRODUCTNAME
    | %[a-zA-Z_][\w.-]{1,60}+%(?![\w%(]|[-.]\d) | %[a-zA-Z_][\w.-]{3,60}+%(?=%\w)      # %name%, but not %dx%d
    | %\#@\w++@ | %<\w++>[-+\d.]{0,9}[a-z]               # Apple, Ruby
    | %L\d+                                              # Qt
    | %(?:\d++\$|\(\w++\))? [-+\#0'_^]*+ (?:\d++|\*(?:\d++\$)?)? (?:\.(?:\d++|\*(?:\d++\$)?))?
        (?:(?:hh?|ll?|[jztLI])[diouxXfeg] | q[A-Zds] | <PRI\w++> | [a-zA-Z@])   # printf and strftime
    | %\d++(?:\$|%(?![\da-zA-Z]))?                       # Qt and Boost
    | \{\{\{[^{}]{0,80}\}\}\} | \{\{[^{}]{0,80}\}\} | \{%[^{}]{0,200}%\}
    | [$%\#]?\{\s?[-$]?[\w.\[\]-]*+(?:\([^{}()]{0,100}\)|\s?[:!,][^{}]{0,40})?\s?\}     # also Fluent's { $name }
    | \$\(\w++\) | \$[A-Z][A-Z_\d]++\$?
    | </?\p{L}[^<>]{0,300}>
    """,
    regex.VERBOSE,
)
_ENTITY = regex.compile(r"&#?\w{1,32};")
_BOUNDARIES = regex.compile(rf"{BOUNDARY}(?: {BOUNDARY})+")

_ICU_CHOICE = r"\{\s*+[\w.]++\s*+,\s*+(?:plural|selectordinal|select)\s*+,"
_ICU_START = regex.compile(_ICU_CHOICE)
_ICU_SYNTAX = regex.compile(rf"({_ICU_CHOICE}|[{{}}#])")
_FLUENT_CHOICE = regex.compile(r"\{\s*+[-$]?[\w.-]++(?:\([^{}()]{0,100}\))?\s*+->")
_FLUENT_VARIANT = regex.compile(r"\*?\[\s?[\w.-]++\s?\]")


def without_markup(text: str) -> str:
    """On one line, with a boundary for each run of placeholders and tags."""
    text = text if text.isascii() else undrawn(composed(text))
    if "{" in text and _ICU_START.search(text):
        text = _icu_branches(text)
    has_variants = "->" in text and _FLUENT_CHOICE.search(text)
    if has_variants:
        text = _FLUENT_VARIANT.sub(_BREAK, _FLUENT_CHOICE.sub(_BREAK, text))
    if "<" in text or ">" in text:
        text = _FORMATTING_TAG.sub(FORMATTING, text)
    if FORMATTING in text:
        text = _WITHIN_WORD.sub("", text).replace(FORMATTING, _BREAK)
    text = _PLACEHOLDER.sub(_replacement, text)
    if has_variants:
        text = text.replace("}", _BREAK)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _BOUNDARIES.sub(BOUNDARY, " ".join(text.split()))


def _replacement(placeholder: regex.Match) -> str:
    return "%" if placeholder[0] in ("%", "%%") else _BREAK


def _icu_branches(text: str) -> str:
    """`{n, plural, one {# seat} other {# seats}}` keeps only `seat` and `seats`, between boundaries."""
    kept = []
    inside = ["text"]
    for piece in _ICU_SYNTAX.split(text):
        if piece == "{":
            inside.append("text" if inside[-1] == "choice" else "argument")
        elif piece.startswith("{"):
            inside.append("choice")
        elif piece == "}" and len(inside) > 1:
            inside.pop()
        elif piece != "#" or len(inside) == 1:
            kept.append(piece if inside[-1] == "text" else "")
            continue
        kept.append(_BREAK)
    return "".join(kept)
