"""A synchronous grammar: each rule writes an English tree and its French translation together."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeVar

from parapivot.corpus.datasets.example import english, french
from parapivot.corpus.datasets.example.english import node
from parapivot.corpus.datasets.example.vocabulary import CONCEPTS, Concept

Option = TypeVar("Option")

_LOOSE_SHARE = 0.07
_LITERAL_SHARE = 0.3  # of translations that take the French wording of the same rank
_MODALS = (  # English, then French in the singular and the plural
    ("(MD must)", "doit", "doivent"),
    ("(MD should)", "devrait", "devraient"),
    ("(MD could)", "pourrait", "pourraient"),
    ("(MD will)", "va", "vont"),
    ("(MD will) (RB not)", "ne va pas", "ne vont pas"),
)
_COPULAS = (  # English, then French, each in the singular and the plural
    ("(VBZ is)", "(VBP are)", "est", "sont"),
    ("(VBZ seems)", "(VBP seem)", "semble", "semblent"),
    ("(VBZ remains)", "(VBP remain)", "reste", "restent"),
    ("(VBD was)", "(VBD were)", "était", "étaient"),
)
_REPORTS = (
    ("(PRP we)", "(VBP know)", "nous savons"),
    ("(PRP I)", "(VBP think)", "je pense"),
    ("(DT the) (NN press)", "(VBZ says)", "la presse dit"),
)


class Sentence(NamedTuple):
    english: str
    french: str
    tree: str
    concepts: frozenset[str]
    wordings: tuple[str, ...]  # the planted phrases that it uses, uninflected


class Pair(NamedTuple):
    tree: str
    french: str


class Subject(NamedTuple):
    tree: str
    french: str
    plural: bool  # in English; `head` has the French number
    head: french.Noun


@cache
def _concepts(kind: str, going_with: str | None = None) -> list[Concept]:
    of_kind = [concept for concept in CONCEPTS.values() if concept.kind == kind]
    return [concept for concept in of_kind if going_with is None or going_with in concept.nouns]


@cache
def _zipf(ranks: int) -> list[float]:
    return list(accumulate(1 / rank for rank in range(1, ranks + 1)))


class Writer:
    """Writes one sentence. What it says comes from `meaning` alone, and how it is put from `style`."""

    def __init__(self, meaning: Callable[[], float], style: Random) -> None:
        self.meaning, self.style = meaning, style
        self.concepts: set[str] = set()
        self.wordings: list[str] = []

    def sentence(self) -> Sentence:
        clauses = [self.obligation, self.report, self.attitude, self.attitude, self.condition]
        tree, translation = self.pick([*clauses, self.verdict, self.description, self.fate])()
        frame = self.meaning()
        if frame < 0.25:
            opener = self.adverbial("opener")
            tree, translation = f"{opener.tree} (, ,) {tree}", f"{opener.french}, {translation}"
        elif frame < 0.4:
            speaker, verb, report = self.pick(_REPORTS)
            tree = f"(NP {speaker}) (VP {verb} (SBAR (IN that) (S {tree})))"
            translation = f"{report} que {translation}"
        tree, text = english.finish(f"(ROOT (S {tree} (. .)))")
        return Sentence(text, french.finish(translation), tree, frozenset(self.concepts), tuple(self.wordings))

    def obligation(self) -> Pair:
        """The government must cut prices quickly."""
        actor, (modal, *modals), action = (self.subject("actor"), self.pick(_MODALS), self.action(when="future"))
        return Pair(
            f"{actor.tree} (VP {modal} {action.tree})", f"{actor.french} {modals[actor.head.plural]} {action.french}"
        )

    def report(self) -> Pair:
        """The firm has bought the hardware."""
        actor, action = self.subject("actor"), self.action("VBN")
        return Pair(
            f"{actor.tree} (VP {'(VBP have)' if actor.plural else '(VBZ has)'} {action.tree})",
            f"{actor.french} {'ont' if actor.head.plural else 'a'} {action.french}",
        )

    def attitude(self) -> Pair:
        """The committee is reluctant to accept the plan."""
        actor, action = self.subject("actor"), self.action()
        adjective, translation = self.word(self.pick(_concepts("attitude")))
        predicate = f"(ADJP (JJ {adjective}) (S (VP (TO to) {action.tree})))"
        return self.copula(actor, predicate, f"{french.agree(translation, actor.head)} {action.french}")

    def condition(self) -> Pair:
        """The country could fight poverty without raising prices."""
        actor, (modal, *modals), means = self.subject("actor"), self.pick(_MODALS), self.action("VBG")
        preposition, link = self.pick((("without", "sans"), ("before", "avant de")))
        action = self.action(tail=Pair(f"(PP (IN {preposition}) (S {means.tree}))", f"{link} {means.french}"))
        return Pair(
            f"{actor.tree} (VP {modal} {action.tree})", f"{actor.french} {modals[actor.head.plural]} {action.french}"
        )

    def verdict(self) -> Pair:
        """It is essential to protect this heritage."""
        adjective, translation = self.word(self.pick(_concepts("verdict")))
        action = self.action(when="future")
        return Pair(
            f"(NP (PRP it)) (VP (VBZ is) (ADJP (JJ {adjective})) (S (VP (TO to) {action.tree})))",
            f"il est {translation} de {action.french}",
        )

    def description(self) -> Pair:
        """The new rules seem unfair."""
        quality = self.pick(_concepts("quality"))
        subject = self.noun_phrase(CONCEPTS[self.pick(quality.nouns)], adjective_kinds=("topic",))
        adjective, translation = self.word(quality)
        return self.copula(subject, f"(ADJP (JJ {adjective}))", french.agree(translation, subject.head))

    def fate(self) -> Pair:
        """The journalist was thrown into jail after the elections."""
        person = self.subject("person")
        fate, translation = self.word(self.pick(_concepts("fate")))
        when = self.adverbial("past") if self.meaning() < 0.7 else Pair("", "")
        passive = english.verb_phrase(fate, "VBN", "", when.tree)
        auxiliary = "ont été" if person.head.plural else "a été"
        return Pair(
            f"{person.tree} (VP (VBD {'were' if person.plural else 'was'}) {passive})",
            f"{person.french} {auxiliary} {french.agree(translation, person.head)} {when.french}",
        )

    def copula(self, subject: Subject, predicate: str, translation: str) -> Pair:
        forms = self.pick(_COPULAS)
        return Pair(
            f"{subject.tree} (VP {forms[subject.plural]} {predicate})",
            f"{subject.french} {forms[2 + subject.head.plural]} {translation}",
        )

    def action(self, tag: str = "VB", when: str | None = None, tail: Pair | None = None) -> Pair:
        """A verb with one of its typical objects."""
        concept = self.pick(_concepts("verb"))
        verb, translation = self.word(concept, uninflected=tag == "VB")
        noun = CONCEPTS[self.pick(concept.nouns)]
        measured = concept.name in ("buy", "sell", "provide", "waste") and _concepts("quantity", noun.name)
        thing = self.quantity(noun) if measured and self.meaning() < 0.7 else self.noun_phrase(noun)
        tail = tail or (self.adverbial(when) if when and self.meaning() < 0.5 else Pair("", ""))
        return Pair(
            english.verb_phrase(english.inflect_verb(verb, tag), tag, thing.tree, tail.tree),
            f"{french.participle(translation) if tag == 'VBN' else translation} {thing.french} {tail.french}",
        )

    def quantity(self, concept: Concept) -> Pair:
        amount, french_amount = self.word(self.pick(_concepts("quantity", concept.name)))
        noun, translation = self.word(concept)
        tree = english.branches(["a", *amount.split()], node("NP", english.noun(noun, concept.is_plural)))
        return Pair(node("NP", tree), f"{french_amount} {french.noun(translation).text}")

    def subject(self, kind: str) -> Subject:
        return self.noun_phrase(self.pick(_concepts(kind)))

    def noun_phrase(self, concept: Concept, adjective_kinds: Sequence[str] = ("topic", "quality")) -> Subject:
        noun, translation = self.word(concept)
        head = french.noun(translation)
        fitting = [adjective for kind in adjective_kinds for adjective in _concepts(kind, concept.name)]
        adjective, french_adjective = None, None
        if fitting and self.meaning() < 0.55:
            adjective, french_adjective = self.word(self.pick(fitting))
        demonstrative = not concept.bare and self.meaning() < 0.25
        determiner = ("these" if concept.is_plural else "this") if demonstrative else "the"
        tree = node(
            "NP",
            "" if concept.bare else f"(DT {determiner})",
            f"(JJ {adjective})" if adjective else "",
            english.noun(noun, concept.is_plural),
        )
        return Subject(tree, french.noun_phrase(head, french_adjective, demonstrative), concept.is_plural, head)

    def adverbial(self, kind: str) -> Pair:
        wording, translation = self.word(self.pick(_concepts(kind)))
        return Pair(english.adverbial(wording), translation)

    def word(self, concept: Concept, uninflected: bool = True) -> tuple[str, str]:
        """An English and a French wording of a concept."""
        self.concepts.add(concept.name)
        rank = self.rank(concept.english)
        literal = rank < len(concept.french) and self.style.random() < _LITERAL_SHARE
        translation = concept.french[rank if literal else self.rank(concept.french)]
        if concept.loose and self.style.random() < _LOOSE_SHARE:
            return self.style.choice(concept.loose), translation
        if uninflected:
            self.wordings.append(concept.english[rank])
        return concept.english[rank], translation

    def rank(self, wordings: Sequence[str]) -> int:
        return self.style.choices(range(len(wordings)), cum_weights=_zipf(len(wordings)))[0]

    def pick(self, options: Sequence[Option]) -> Option:
        return options[int(self.meaning() * len(options))]
