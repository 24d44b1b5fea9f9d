"""Words that Wiktionary lacks in one language, with the meanings of their cognates in related ones.

Portuguese `postergar` is missing, but Spanish has it; and `estagnação` is `stagnation`.
"""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.corpus.dictionary.foreign_terms import foreign_terms
from parapivot.language.facts import language_facts
from parapivot.language.frequency import frequency
from parapivot.language.morphology import forms_by_lemma

_SHORTEST_KEY = 5  # letters; shorter words are alike by chance
_FEWEST_VERB_FORMS = 8
_INTERNATIONAL = 0.15  # a word that English uses so often, beside its own language, is a name or a loan
_RAREST = 3e-8  # share of running text, over all forms


def borrowed_terms(entries: dict[str, pa.Table], own: pd.DataFrame, language: str) -> pd.DataFrame:
    """With the columns of `foreign_terms`, whose rows `own` are. A gender is not borrowed."""
    relatives = [_terms(entries, code) for code in language_facts(language).relatives]
    if not any(map(len, relatives)):
        return own.iloc[:0]
    forms = forms_by_lemma(language)
    words = pd.DataFrame({"term": _missing_words(forms, set(own["term"].str.lower()), language)}, dtype=str)
    is_verb = words["term"].map(lambda word: len(forms[word]) >= _FEWEST_VERB_FORMS and word.islower())
    words = words.assign(key=_keys(words["term"], is_verb, language))
    found = words[words["key"].str.len() >= _SHORTEST_KEY].merge(pd.concat(relatives))
    if language_facts(language).capitalises_nouns:
        found = found[found["term"].str.istitle() == (found["part"] == "noun")]
    return found.assign(gender="")[own.columns].drop_duplicates()


def _missing_words(forms: dict[str, set[str]], listed: set[str], language: str) -> list[str]:
    """simplemma's lemmas include inflections, which differ from a listed word in their last letter, and names."""
    beginnings, has_capitals = listed | {word[:-1] for word in listed}, language_facts(language).capitalises_nouns

    def is_missing(word: str) -> bool:
        if word.lower()[:-1] in beginnings or not (word.islower() or (word.istitle() and has_capitals)):
            return False
        share = sum(frequency(form, language) for form in sorted(forms[word]))
        return share > _RAREST and frequency(word, "en") < _INTERNATIONAL * frequency(word, language) + _RAREST

    return sorted(filter(is_missing, forms))


def _keys(words: pd.Series, may_be_verb: pd.Series, language: str) -> pd.Series:
    """Equal for ação, acción, azione and action. A verb's key ends in a hyphen."""
    facts, texts = language_facts(language), pc.utf8_lower(pa.array(words, pa.large_string()))
    texts = pc.if_else(may_be_verb.to_numpy(bool), pc.replace_substring_regex(texts, facts.verb_ending, r"\1-"), texts)
    for pattern, replacement in facts.cognate_spellings:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
        texts = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFD"), r"\p{Mn}", "")
    return pd.Series(texts.to_pylist(), words.index, str)


def _terms(entries: dict[str, pa.Table], language: str) -> pd.DataFrame:
    """An English headword means itself."""
    if language == "en":
        headwords = (own.select(["headword", "part"]) for name, own in entries.items() if name.startswith("en-"))
        terms = pd.concat([pd.DataFrame(columns=["headword", "part"], dtype=str), *map(pa.Table.to_pandas, headwords)])
        terms = terms[terms["headword"].str.islower()].drop_duplicates().reset_index(drop=True)
        terms = terms.assign(term=terms["headword"], sense="")
    else:
        terms = foreign_terms(entries, language)
    keys = _keys(terms["term"], terms["part"] == "verb", language)
    return terms[["headword", "part", "sense"]].assign(key=keys)
