"""Signs, in a sample of a bitext, that it is not what the user takes it for."""

from math import log
from pathlib import Path
from statistics import correlation, median, pstdev

import numpy as np
import regex
from numpy.typing import NDArray

from parapivot.core.errors import ParapivotError
from parapivot.core.language_labels import language_code
from parapivot.core.stop_words import stop_words
from parapivot.corpus.bitext.languages import evident_language

_SAMPLED_PAIRS = 5_000
_WINDOW_PAIRS = 50
_FEWEST_PAIRS = 30
_MIN_LENGTH_SPREAD = 0.2
_FEWEST_WORDS = 4  # in the median pair; the lengths of terms and their translations have little to do with each other
_MIN_CORRELATION = 0.4  # translations give 0.8 or more, and unrelated sentences about 0

#: Scripts written without spaces, each with a mean run of letters that words alone do not reach.
_UNSPACED = [
    (regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+"), 3.2),
    (regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"), 9),
]
_LETTER = regex.compile(r"[\p{L}\p{M}]")
_KATAKANA_WORD = regex.compile(r"[\p{Katakana}ー]{3,}")


def sampled_rows(pairs: int) -> NDArray[np.int64]:
    return np.arange(0, pairs, pairs // _SAMPLED_PAIRS + 1)


def check_sample(
    target: list[str], pivot: list[str], path: Path | str, language: str, tokenized: bool, can_slip: bool = True
) -> list[str]:
    """Warnings about the corpus at `path`; or an error, if it is of no use."""
    if not any(sentence.strip() and translation.strip() for sentence, translation in zip(target, pivot, strict=True)):
        raise ParapivotError(
            "holds no sentence with its translation.",
            "Check that it is the right file, and that --language names one of its languages.",
            path=path,
        )
    if not tokenized:
        require_spaces(target, "target")
        require_spaces(pivot, "pivot")
    return warnings(target, pivot, language, can_slip)


def warnings(target: list[str], pivot: list[str], language: str, can_slip: bool = True) -> list[str]:
    """What looks wrong with an evenly spaced sample of pairs, given in corpus order."""
    found = _wrong_language(target, pivot, language_code(language)), _misalignment(target, pivot) if can_slip else None
    return [warning for warning in found if warning]


def _wrong_language(target: list[str], pivot: list[str], language: str) -> str | None:
    in_target, in_pivot = evident_language(target), evident_language(pivot)
    if in_pivot == language and in_target == language:
        return f"Both sides look like {language}. The pivot side should be a translation into another language."
    if in_pivot == language:
        return (
            f"The sides look swapped: the pivot side is in {language}, the language to paraphrase. "
            "Exchange --target and --pivot, or the two --columns, or set --language."
        )
    # A language without a list of function words can pass for a neighbour, but not for English.
    if in_target not in (None, language) and (stop_words(language) or in_target == "en"):
        return (
            f"The target side looks like {in_target}, not {language}. "
            f"Check that the sides are not swapped, or set --language {in_target}."
        )
    return None


def _misalignment(target: list[str], pivot: list[str]) -> str | None:
    """Long sentences have long translations (Gale and Church 1993), until the lines slip."""
    lengths = [
        (
            place / len(target),
            log(10 + len(sentence)),
            log(10 + len(translation)),
            min(len(sentence.split()), len(translation.split())),
        )
        for place, (sentence, translation) in enumerate(zip(target, pivot, strict=True))
        if sentence.strip() and translation.strip()
    ]
    if len(lengths) < _FEWEST_PAIRS:
        return None
    count = max(1, len(lengths) // _WINDOW_PAIRS)
    windows: list[tuple[float, bool]] = []  # where each starts, and whether its lengths are unrelated
    for index in range(count):
        window = lengths[index * len(lengths) // count : (index + 1) * len(lengths) // count]
        places, target_lengths, pivot_lengths, words = zip(*window, strict=True)
        # Where all are about as long, as in a corpus sorted by length, lengths say nothing.
        if min(pstdev(target_lengths), pstdev(pivot_lengths)) >= _MIN_LENGTH_SPREAD and median(words) >= _FEWEST_WORDS:
            windows.append((places[0], correlation(target_lengths, pivot_lengths) < _MIN_CORRELATION))
    run = 1 if count <= 3 else 2  # among many windows, a single odd one is chance
    for index in range(len(windows) - run + 1):
        if all(unrelated for _, unrelated in windows[index : index + run]):
            where = f" from about {windows[index][0]:.0%} of the way through" if index else ""
            return (
                f"The sides look misaligned{where}: the lengths of paired sentences are unrelated. "
                "Look for a line that was lost, split or added on one side."
            )
    return None


def is_unspaced(sentences: list[str]) -> bool:
    """Whether words are not set apart, so that each clause would become one token."""
    text = _KATAKANA_WORD.sub("カナ", " ".join(sentences))  # loan words are long even when segmented
    for script, longest_mean_run in _UNSPACED:
        runs = script.findall(text)
        size = sum(map(len, runs))
        if size > longest_mean_run * len(runs) and size > 0.3 * len(_LETTER.findall(text)):
            return True
    return False


def require_spaces(sentences: list[str], side: str) -> None:
    if is_unspaced(sentences):
        raise ParapivotError(
            f"The {side} side has no spaces between its words, as in Chinese, Japanese or Thai.",
            "Segment it into words first, with a tool such as jieba, MeCab or PyThaiNLP, and pass --tokenized.",
        )
