"""The articles and adjectives that go with a noun, and how they change with its gender and its first sound."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from parapivot.language.facts import conjunctions
from parapivot.language.grammar.rules import Spellings
from parapivot.language.grammar.tags import NOUN, VERB, Tag
from parapivot.substitute.agreement.sentence import Sentence
from parapivot.substitute.spans import Edit

_FIXED_ADJECTIVE_CASES = ("dat", "gen")  # after an article, a German adjective then ends alike in every gender


class _Determiner(NamedTuple):
    first: int  # this and the next are words of the sentence
    last: int
    text: str
    rows: list[dict[Tag, Spellings]]  # of the grammar, that have it

    def tags(self) -> set[Tag]:
        return {tag for row in self.rows for tag, spellings in row.items() if self.text in spellings.values()}


class NounPhrase:
    """Around the span's word, which is its noun or an adjective before that."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._forms, self._grammar = sentence, sentence.forms, sentence.forms.grammar
        self._joining = set(conjunctions(self._forms.facts.code))
        self._before: list[_Determiner | int] = []  # the nearest first
        at = sentence.at - 1
        while found := self._determiner(at) or self._is_within(at):
            self._before.append(found if isinstance(found, _Determiner) else at)
            at = found.first - 1 if isinstance(found, _Determiner) else at - 1
        self._start = at + 1

    @property
    def has_determiner(self) -> bool:
        return any(isinstance(each, _Determiner) for each in self._before)

    @property
    def follows_noun(self) -> bool:
        return self.has_determiner and self._sentence.is_noun(self._start - 1)

    def allows(self, tag: Tag) -> bool:
        """Whether the determiners and the preposition go with a noun of that gender, number and case."""
        noun = Tag(NOUN, tag.form if tag.part == NOUN else "", "", tag.gender, tag.number)
        nearest = next((each for each in self._before if isinstance(each, _Determiner)), None)
        cases = self._grammar.cases.get(self._sentence.text(self._start - 1), [tag.form])
        return (nearest is None or noun in nearest.tags()) and tag.form in cases

    @cached_property
    def cases(self) -> set[str]:
        """Of the singular, that the determiners and the preposition allow for a noun of any gender."""
        tags = (tag for each in self._before if isinstance(each, _Determiner) for tag in each.tags())
        return {tag.form for tag in tags if tag.number == "s" and self.allows(tag)}

    def edits(self, old: Tag, new: Tag, text: str) -> list[Edit] | None:
        """For the words around a substitute. None if some word cannot be made to agree."""
        is_regendered = new.gender != old.gender and not (old.form and old.number == "p")
        after = list(self._adjectives_after(old)) if is_regendered else []
        if is_regendered and self._may_agree_elsewhere(old, {*range(self._start, self._sentence.at + 1), *after}):
            return None
        changes, following = [(at, at, self._adjective(at, old, new)) for at in after], text
        for each in self._before:
            if isinstance(each, _Determiner):
                first, last, own = each.first, each.last, self._respelled(each, old, new, following)
            else:
                first, last = each, each
                own = self._adjective(each, old, new, following) if is_regendered else self._sentence.text(each)
            changes.append((first, last, own))
            following = own or ""
        changes.append((self._start - 1, self._start - 1, elided(self._sentence, self._start - 1, following)))
        if any(own is None for _, _, own in changes):
            return None
        return [edit for first, last, own in changes for edit in replacing(self._sentence, first, last, own or "")]

    def _determiner(self, last: int) -> _Determiner | None:
        if self._sentence.is_small(last) and not any(self._is_article(each) for each in self._before):
            for first in (last - 1, last):
                text = " ".join(map(self._sentence.text, range(first, last + 1)))
                if rows := self._forms.determiners.get(text):
                    return _Determiner(first, last, text, rows)
        return None

    def _is_article(self, found: _Determiner | int) -> bool:
        """Nothing of the phrase stands before one that has taken in a preposition, nor before a German one."""
        return isinstance(found, _Determiner) and (found.first < found.last or bool(self._grammar.cases))

    def _is_within(self, at: int) -> bool:
        """An adjective or a number between the determiners and the noun."""
        sentence = self._sentence
        if self.has_determiner or not sentence.text(at):
            return False
        is_degree = sentence.text(at) in self._grammar.degrees and bool(self._before)
        is_adjective = any(each.tag.is_attributive for each in sentence.likely(at)) and not sentence.is_noun(at)
        is_number = sentence.text(at)[0].isdigit() or self._forms.facts.is_number(sentence.text(at))
        return is_degree or is_number or (is_adjective and not sentence.is_noun(at - 1))

    def _adjectives_after(self, old: Tag) -> Iterator[int]:
        """Those of a subject go on after a copula: la meta es clara."""
        sentence, has_adjective = self._sentence, False
        is_subject = not any(map(sentence.is_preposition, (self._start - 1, self._start)))
        for at in range(sentence.at + 1, len(sentence.words)):
            if self._agrees(at, old):
                has_adjective = True
                yield at
            elif is_subject and self._is_copula(at):
                has_adjective = False
            elif sentence.text(at) not in self._grammar.degrees | (self._joining if has_adjective else set()):
                return

    def _is_copula(self, at: int) -> bool:
        """Or the auxiliary of a passive. A noun after it may have an adjective of its own."""
        sentence = self._sentence
        verbs = sentence.lemmas(at) & self._grammar.auxiliaries
        is_verb = sentence.is_small(at) or not sentence.is_noun(at)
        return bool(verbs) and is_verb and self._grammar.have not in verbs and not sentence.is_noun(at + 2)

    def _agrees(self, at: int, noun: Tag) -> bool:
        tags = (each.tag for each in self._sentence.readings(at) if each.weight > 0.02)
        return any(tag.is_modifier and (tag.gender, tag.number) == (noun.gender, noun.number) for tag in tags)

    def _adjective(self, at: int, old: Tag, new: Tag, following: str = "") -> str | None:
        word = self._sentence.text(at)
        if not word[0].isalpha() or self._sentence.is_small(at):
            return word
        if old.form:
            return word if self.has_determiner and old.form in _FIXED_ADJECTIVE_CASES else None
        changed, numbers = self._forms.agreeing(word, old, new), self._forms.facts.numbers
        if word in numbers and (not changed or changed[:3] != word[:3]):
            return word
        return changed and self._forms.before_noun(changed, new, following) if following else changed

    def _respelled(self, found: _Determiner, old: Tag, new: Tag, following: str) -> str | None:
        old, new = (Tag(NOUN, tag.form if tag.part == NOUN else "", "", tag.gender, tag.number) for tag in (old, new))
        rows = [row for row in found.rows if found.text in row.get(old, {}).values()]
        if not rows:  # the word is something else here, or the table is wrong
            is_same = new == old and (following != self._sentence.text(found.last + 1))
            return elided(self._sentence, found.last, following) if is_same and found.first == found.last else None
        options = [self._grammar.spelled(row[new], following) for row in rows if new in row]
        return found.text if found.text in options else next(iter(options), None)

    def _may_agree_elsewhere(self, noun: Tag, own: set[int]) -> bool:
        """Whether any other word of the sentence may have taken its gender from the noun."""
        sentence, beside = self._sentence, (min(own) - 1, max(own) + 1)
        is_cut_off = not self.has_determiner and sentence.text(beside[0] - 1) in self._forms.determiners
        if any(map(sentence.is_unknown, beside)) or (is_cut_off and not self._is_small_or_verb(beside[0])):
            return True
        if sentence.is_noun(beside[1]) and not noun.form:  # it may be an adjective that the table lacks
            return True
        for at in set(range(len(sentence.words))) - own:
            word = sentence.text(at)
            if word in self._grammar.pronouns.get(noun.gender, ()) and at > sentence.at:
                return True
            tags = _Determiner(at, at, word, self._forms.determiners.get(word, [])).tags()
            if {tag.gender for tag in tags if tag.number in (noun.number, "s")} == {noun.gender} or (
                noun.form and tags
            ):
                if self._is_pronoun(at) and (at > sentence.at or not noun.form):
                    return True
            elif self._agrees(at, noun) and not sentence.is_noun(at) and self._is_unclaimed(at, noun):
                return True
        return False

    def _is_small_or_verb(self, at: int) -> bool:
        """Any other word may belong to the phrase: un gran disordine, le moustique tigre."""
        return all(each.tag.part == VERB for each in self._sentence.readings(at)[:1])

    def _is_pronoun(self, at: int) -> bool:
        """A determiner with no noun, as in `una de las` and `la cual`; or a German relative pronoun."""
        sentence = self._sentence
        if self._grammar.cases:
            return "," in (sentence.text(at - 1), sentence.text(at - 2))
        is_verb = any(each.tag.part == VERB and not each.tag.is_modifier for each in sentence.readings(at + 1)[:1])
        return is_verb or (sentence.is_small(at + 1) and sentence.text(at + 1) not in self._forms.determiners)

    def _is_unclaimed(self, at: int, noun: Tag) -> bool:
        """A modifier that shows its gender, and has no noun of its own beside it, nor the perfect's auxiliary."""
        sentence, other = self._sentence, noun._replace(gender="f" if noun.gender == "m" else "m")
        if self._forms.agreeing(sentence.text(at), noun, other) == sentence.text(at):
            return False
        previous = at - 1 - (sentence.text(at - 1) in self._grammar.degrees)
        is_perfect = noun.number == "s" and self._grammar.have in sentence.lemmas(previous)
        has_noun = sentence.is_noun(at + 1) or (sentence.is_noun(previous) and not self._is_complement(previous))
        return not is_perfect and not has_noun

    def _is_complement(self, at: int) -> bool:
        """Of the span's noun, whose adjective may come after it: una tarjeta de crédito nueva."""
        return 0 < at - self._sentence.at <= 2


def elided(sentence: Sentence, at: int, following: str) -> str | None:
    """A word as it is spelled before another sound. None if that cannot be told, as for the pronoun l'."""
    word, grammar = sentence.text(at), sentence.forms.grammar
    options = {grammar.spelled(row, following) for row in grammar.elided if word in row.values()} or {word}
    return word if word in options else options.pop() if len(options) == 1 else None


def replacing(sentence: Sentence, first: int, last: int, text: str) -> list[Edit]:
    """Of some words, if they change. An apostrophe is written as the sentence does, with no space after it."""
    if " ".join(map(sentence.text, range(first, last + 1))) == text:
        return []
    whole, start, end = "".join(sentence.span), sentence.words[first].start, sentence.words[last].end
    if text.endswith("'") or sentence.text(last).endswith("'"):
        end, text = end + (whole[end] == " "), text.replace("'", "’" if "’" in whole else "'") + " " * (text[-1] != "'")
    if sentence.span.is_shouted:
        text = text.upper()
    return [Edit(start, end, text[0].upper() + text[1:] if whole[start].isupper() else text)]
