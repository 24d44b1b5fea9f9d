"""The English of the example: verb forms, and Penn Treebank trees from which the text is read off."""

import re
from functools import cache

_IRREGULAR = {
    "begin": ("begun", "beginning"),
    "bring": ("brought", "bringing"),
    "build": ("built", "building"),
    "buy": ("bought", "buying"),
    "cut": ("cut", "cutting"),
    "do": ("done", "doing"),
    "fight": ("fought", "fighting"),
    "lose": ("lost", "losing"),
    "put": ("put", "putting"),
    "sell": ("sold", "selling"),
    "set": ("set", "setting"),
    "supply": ("supplied", "supplying"),
    "win": ("won", "winning"),
    "wrap": ("wrapped", "wrapping"),
}
#: The tags of the words within longer wordings. Any other is a noun, unless it is the head.
_TAGGED = {
    "DT": "a an the no",
    "PRP$": "my",
    "IN": "after at before by following for in into of with without",
    "TO": "to",
    "RP": "down off up",
    "RB": "ago ahead away even free long not once right so",
    "JJ": "electrical enormous fair great huge large little small tiny vast",
    "NNS": "elections",
}
_TAGS = {word: tag for tag, words in _TAGGED.items() for word in words.split()}
_NOMINAL = ("DT", "PRP$", "JJ", "NN", "NNS")
_LEAF = re.compile(r" ([^\s()]+)\)")
_A_BEFORE_VOWEL = re.compile(r"\(DT a\)(?= \(JJ [aeiou])")


@cache
def inflect_verb(wording: str, tag: str) -> str:
    """The base form (VB), past participle (VBN) or gerund (VBG) of a verb with its particles."""
    verb, *rest = wording.split()
    stem = verb.removesuffix("e")
    regular = (f"{stem}ed", f"{verb if verb.endswith('ee') else stem}ing")
    participle, gerund = _IRREGULAR.get(verb, regular)
    return " ".join([{"VB": verb, "VBN": participle, "VBG": gerund}[tag], *rest])


def noun(wording: str, plural: bool) -> str:
    *modifiers, head = wording.split()
    leaves = [f"({_TAGS.get(word, 'NN')} {word})" for word in modifiers]
    return " ".join([*leaves, f"({'NNS' if plural else 'NN'} {head})"])


def verb_phrase(wording: str, tag: str, *complements: str) -> str:
    """The first complement is the object of the verb, or of the preposition that ends the wording."""
    verb, *rest = wording.split()
    return node("VP", f"({tag} {verb})", branches(rest, *complements[:1]), *complements[1:])


def adverbial(wording: str) -> str:
    words = wording.split()
    if len(words) == 1:
        return f"(ADVP (RB {wording}))"
    return branches(words) if _TAGS.get(words[0]) in ("IN", "TO") else node("ADVP", branches(words))


def branches(words: list[str], complement: str = "") -> str:
    """Right-branching constituents: a run of nominal words is an NP, and a preposition takes the rest."""
    if not words:
        return complement
    tags = [_TAGS.get(word, "NN") for word in words]
    leaves = [f"({tag} {word})" for tag, word in zip(tags, words, strict=True)]
    if tags[0] in ("IN", "TO"):
        return node("PP", leaves[0], branches(words[1:], complement))
    run = next((place for place, tag in enumerate(tags) if tag not in _NOMINAL), len(tags))
    first = node("NP", *leaves[:run]) if run else node("PRT", leaves[0]) if tags[0] == "RP" else leaves[0]
    return f"{first} {branches(words[max(run, 1) :], complement)}".rstrip()


def node(label: str, *children: str) -> str:
    return f"({label} {' '.join(filter(None, children))})"


def finish(tree: str) -> tuple[str, str]:
    """The tree with `an` where it is due and a capital letter, and its text."""
    tree = _A_BEFORE_VOWEL.sub("(DT an)", tree)
    tree = _LEAF.sub(lambda leaf: f" {leaf[1].capitalize()})", tree, count=1)
    return tree, " ".join(_LEAF.findall(tree)).replace(" ,", ",").replace(" .", ".")
