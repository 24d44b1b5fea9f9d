"""The second test of a phrase that the trees took for an expression, once its paraphrases are known."""

import pandas as pd

from parapivot.language.facts import conjunctions, function_words, language_facts

_SURE_SWAP = 0.35


def unconfirmed(shown: pd.DataFrame, is_listed: pd.Series, language: str) -> set[str]:
    """`shown` has the pairs that a look-up would show. `is_listed` says of each expression whether a dictionary has it.

    Any other needs a sure paraphrase. If it has small words, it may be a piece of a sentence: none of them may be a
    pronoun or a conjunction, and some paraphrase must be a word or an expression in its turn.
    """
    doubted = is_listed.index[~is_listed]
    shown = shown[shown["phrase"].isin(doubted)]
    is_term = ~shown["paraphrase"].str.contains(" ") | shown["paraphrase"].isin(is_listed.index)
    sure, replaced = set(shown["phrase"][shown["swap"] >= _SURE_SWAP]), set(shown["phrase"][is_term])
    small, joining = function_words(language), {*language_facts(language).pronouns, *conjunctions(language)}

    def is_confirmed(phrase: str) -> bool:
        words = phrase.split(" ")
        return phrase in sure and (small.isdisjoint(words) or (phrase in replaced and joining.isdisjoint(words)))

    return {phrase for phrase in doubted if not is_confirmed(phrase)}
