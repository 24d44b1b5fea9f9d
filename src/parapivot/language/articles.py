"""Small words whose form depends on the sound that follows them."""

import regex

from parapivot.language.facts import language_facts

_SPELLED_OUT = regex.compile(r"\p{Lu}{2,3}\b")


def indefinite_article(phrase: str, language: str, shouts: bool = False) -> str:
    """`a` or `an`, by the spelling of the first sound. A few capitals are said one by one, unless all shouts."""
    facts, first_sound = language_facts(language), phrase[0] if _SPELLED_OUT.match(phrase) and not shouts else phrase
    return facts.indefinite_articles[bool(regex.match(facts.vowel_sound, first_sound, regex.IGNORECASE))]
