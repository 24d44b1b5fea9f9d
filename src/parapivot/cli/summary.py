"""What `build` says when it is done."""

import shlex
from pathlib import Path

import pyarrow.compute as pc

from parapivot.core.errors import escape_controls
from parapivot.core.languages import base_language
from parapivot.core.storage import user_path
from parapivot.corpus.left_out import left_out_lines, short_name
from parapivot.language.facts import function_words
from parapivot.lexicon.description import Description
from parapivot.lexicon.lookup import Paraphrase, Selection, look_up
from parapivot.lexicon.stored import StoredLexicon

_SAMPLES = 5
_PARAPHRASES = 3
_WORDS_TRIED = 300
_ENTRIES_TRIED = 10
_FEWEST_BYTES = 5  # passes over most function words, but not over two Chinese characters


def summary(out: Path) -> str:
    return escape_controls(_summary(StoredLexicon.open(out), user_path(out)))


def _summary(stored: StoredLexicon, out: Path) -> str:
    whole = stored.whole or stored
    lines = [*_corpus_lines(whole.description), "", _privacy_line(stored, whole, out), _size_line(stored)]
    if not stored.pair_count:
        return "\n".join([*lines, "No two phrases share a translation: the corpus is too small.\n"])
    samples = _samples(stored)
    if samples:
        lines.append("Among the surest for common words:")
    lines += [f"  {word}: {', '.join(paraphrases)}" for word, paraphrases in samples.items()]
    word, place = next(iter(samples), stored.phrases["phrase"][0].as_py()), f"--lexicon {shlex.quote(str(out))}"
    lines.append(f"\nNext:\n  parapivot lookup {shlex.quote(word)} {place} --why")
    return "\n".join([*lines, f"  parapivot export --format solr {place} --out synonyms.txt\n"])


def _corpus_lines(description: Description) -> list[str]:
    lines = []
    for corpus, language in zip(description.corpora, description.pivot_languages, strict=True):
        pairs = f"pairs with {language}" if language else "pairs"
        lines.append(f"Read {corpus.read:,} {pairs}, and used {corpus.used:,}.")
        lines += [f"  skipped {count:,}: {reason}" for reason, count in corpus.skipped.items()]
        lines += [f"  warning: {warning}" for warning in corpus.warnings]
    if terms := description.dictionary:
        languages = f" with {', '.join(terms.languages)}" if terms.languages else ""
        lines.append(f"Read {terms.read:,} rows of dictionaries{languages}, and used {terms.used:,}.")
        lines += [f"  skipped {count:,}: {reason}" for reason, count in terms.skipped.items()]
    lines += left_out_lines(description.unread)
    english_only = () if base_language(description.language) == "en" else ("learned", "syntbip")
    for reason, is_wanted in (("are for English only", True), ("need sentences", False)):
        if names := [name for name in description.left_out if (name in english_only) == is_wanted]:
            lines.append(f"Left out, as they {reason}: {', '.join(names)}.")
    return lines


def _privacy_line(stored: StoredLexicon, whole: StoredLexicon, out: Path) -> str:
    if whole is stored:
        return f"{out} holds all of your text, so share it only with those who may read that."
    return (
        f"{out} holds words and phrases, but none of your sentences. Those are in {short_name(whole.root)}, "
        "which only you can read.\n`score`, the examples of --why and the next build use that folder."
    )


def _size_line(stored: StoredLexicon) -> str:
    ranking = stored.description.ranking
    if ranking == "learned":
        ranking += f" (the {stored.description.learned_model} model)"
    return f"The lexicon has {stored.pair_count:,} paraphrases of {len(stored.phrases):,} phrases, ranked by {ranking}."


def _samples(stored: StoredLexicon) -> dict[str, list[str]]:
    """Of the commonest content words, those with the surest paraphrases. No word stands in two lines."""
    words, ranking = _commonest_words(stored), stored.description.ranking
    lists = look_up(stored, words, Selection.of(stored, None, _ENTRIES_TRIED))
    telling = {word: _telling(word, found, ranking) for word, found in zip(words, lists, strict=True)}
    answered = [word for word in words if telling[word]]
    samples: dict[str, list[str]] = {}
    shown: set[str] = set()
    for word in sorted(answered, key=lambda word: -(telling[word][0].scores[ranking] or 0)):
        paraphrases = [entry.paraphrase for entry in telling[word]]
        if len(samples) < _SAMPLES and shown.isdisjoint([word, *paraphrases]):
            samples[word] = paraphrases
            shown.update([word, *paraphrases])
    return samples


def _commonest_words(stored: StoredLexicon) -> list[str]:
    phrases = stored.phrases["phrase"]
    is_word = pc.match_substring_regex(phrases, r"^[\pL\pM]+$")
    words = stored.phrases.filter(pc.and_(is_word, pc.greater_equal(pc.binary_length(phrases), _FEWEST_BYTES)))
    commonest = words.sort_by([("occurrences", "descending")])["phrase"][:_WORDS_TRIED].to_pylist()
    return [word for word in commonest if word not in function_words(stored.description.language)]


def _telling(word: str, found: list[Paraphrase], ranking: str) -> list[Paraphrase]:
    """Another spelling or a longer phrase around the word shows nothing, and nor does a far less likely choice."""
    others = [
        entry
        for entry in found
        if entry.relation != "spelling" and word not in entry.paraphrase and entry.paraphrase not in word
    ]
    if ranking == "swap" and others:
        least = (others[0].scores["swap"] or 0) / 2
        others = [entry for entry in others if (entry.scores["swap"] or 0) >= least]
    return others[:_PARAPHRASES]
