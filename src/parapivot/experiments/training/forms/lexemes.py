"""The words of a language, each in one part of speech and with all its forms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from parapivot.corpus.tokenise.rules import normalise
from parapivot.experiments.training.forms.paradigms import Inflector, Paradigm
from parapivot.language.frequency import frequency
from parapivot.language.grammar.rules import Grammar
from parapivot.language.grammar.tags import ADJECTIVE, INVARIABLE, NOUN, OTHER, VERB

_SECOND_GENDER = 0.4  # of the marks of the first, for a noun to have both
_ENDING, _ODD_FOR_ENDING = 4, 0.1  # letters; and a share of the marks of the nouns that end in them
_FEMININE_SHARE = 0.02
_SAME_MEANING = 0.33  # of a feminine's glosses are its masculine's


class Lexeme(NamedTuple):
    lemma: str
    forms: Paradigm
    rows: int  # that Wiktionary has for it


def lexemes_of(terms: pd.DataFrame, grammar: Grammar, language: str) -> list[Lexeme]:
    """From `foreign_terms`. Expressions are inflected word by word, and are left out."""
    inflector, glosses = Inflector(grammar, language), defaultdict[tuple[str, str], list[str]](list)
    marks = defaultdict[str, Counter[str]](Counter)
    terms = terms.assign(gender=_genders(terms, grammar))
    terms = terms.assign(gender=terms["gender"].mask(_are_slips(terms), ""))
    for term, headword, part, gender in terms[["term", "headword", "part", "gender"]].itertuples(index=False):
        plain = part == VERB and grammar.plain_verb(normalise(term, language))
        if (word := plain or term).lower() == normalise(word, language) and " " not in word:
            glosses[word, part].append(headword)
            marks[word].update(gender if part == NOUN else "")
    for verb in grammar.irregular:
        glosses[verb, VERB].append(verb)

    def nouns(word: str) -> Iterator[Paradigm]:
        genders = Counter({mark: count for mark, count in marks[word].items() if mark != "p"})
        most = max(genders.values(), default=0)
        least = max(_SECOND_GENDER * most, min(most, 2))  # a single mark against several is a slip
        usual = [gender for gender, count in sorted(genders.items()) if count >= least]
        for gender in usual:
            forms = inflector.noun(word, gender)
            if 2 * marks[word]["p"] > genders.total():
                forms = {tag._replace(number="p"): word.lower() for tag in forms}
            yield forms
        if usual == ["m"] and (feminine := feminine_of(word)):
            yield inflector.noun(feminine, "f")

    def feminine_of(word: str) -> str | None:
        """One that is glossed alike; or else a word in use, that is nothing else."""
        for form in inflector.possible_feminines(word):
            if own := glosses.get((form.capitalize() if word.istitle() else form, NOUN)):
                if sum(map(glosses[word, NOUN].__contains__, own)) >= _SAME_MEANING * len(own):
                    return form.capitalize() if word.istitle() else form
            elif form not in others and frequency(form, language) > _FEMININE_SHARE * frequency(word, language) > 0:
                return form.capitalize() if word.istitle() else form
        return None

    def paradigm(word: str, part: str) -> Paradigm:
        if part == NOUN:
            return {tag: form for forms in nouns(word) for tag, form in forms.items()}
        if part == OTHER or word != word.lower():
            return {INVARIABLE: word.lower()} if part == OTHER else {}
        return inflector.adjective(word) if part == ADJECTIVE else inflector.verb(word)

    def of_parts(*parts: str) -> list[Lexeme]:
        listed = (key for key in sorted(glosses) if key[1] in parts)
        return [Lexeme(word.lower(), paradigm(word, part), len(glosses[word, part])) for word, part in listed]

    found = of_parts(VERB, ADJECTIVE, OTHER)
    others = {form for lexeme in found for form in lexeme.forms.values()}
    found += of_parts(NOUN)
    return _without_forms([lexeme for lexeme in found if lexeme.forms], grammar)


def _genders(terms: pd.DataFrame, grammar: Grammar) -> pd.Series:
    """A word's own entry overrules the translations. But the Spanish ones mark a noun that has a feminine as one."""
    is_gloss = terms["sense"] == ""
    if not grammar.masculine:
        has_entry = terms["term"].isin(terms["term"][is_gloss & (terms["gender"] != "")])
        return terms["gender"].mask(has_entry & ~is_gloss & ~terms["gender"].str.contains("p"), "")
    confirmed = terms["term"][~is_gloss & (terms["gender"] == "f")]
    is_doubtful = (terms["gender"] == "f") & terms["term"].str.fullmatch(grammar.masculine)
    return terms["gender"].mask(is_doubtful & ~terms["term"].isin(confirmed), "m")


def _are_slips(terms: pd.DataFrame) -> pd.Series:
    """A gender that one row alone gives, against both the noun's other rows and its ending: le clôture."""
    rows = terms[terms["gender"].isin(["m", "f", "n"])].assign(ending=terms["term"].str[-_ENDING:])

    def count(*keys: str) -> pd.Series:
        return rows.groupby(list(keys))["gender"].transform("size")

    is_alone = (count("term", "gender") == 1) & (count("term") > 1)
    is_odd = count("ending", "gender") - 1 < _ODD_FOR_ENDING * (count("ending") - count("term"))
    return (is_alone & is_odd).reindex(terms.index, fill_value=False)


def _without_forms(lexemes: list[Lexeme], grammar: Grammar) -> list[Lexeme]:
    """Wiktionary also lists plurals, feminines and participles as translations."""
    inflected = {(form, tag.part): own for own in lexemes for tag, form in own.forms.items() if form != own.lemma}

    def is_lemma(own: Lexeme) -> bool:
        part = next(iter(own.forms)).part
        if part == VERB:
            return own.lemma.endswith(grammar.infinitives) and len(own.forms) > 1
        other = inflected.get((own.lemma, part))
        return other is None or own.rows > 2 * other.rows

    return list(filter(is_lemma, lexemes))
