"""What an inflection says."""

from typing import NamedTuple

NOUN, VERB, ADJECTIVE, OTHER = "noun", "verb", "adjective", "other"


class Tag(NamedTuple):
    """A field that does not apply is empty."""

    part: str
    form: str = ""  # a tense, a case, or another slot that the language's file names
    person: str = ""
    gender: str = ""  # m, f or n
    number: str = ""  # s or p
    pronoun: str = ""  # that is written onto a verb

    @classmethod
    def of(cls, part: str, slot: str, gender: str = "") -> "Tag":
        """A slot is a form, a number, or both: dat.p."""
        *form, last = slot.split(".")
        return cls(part, "".join(form), "", gender, last) if last in ("s", "p") else cls(part, slot)

    @property
    def is_modifier(self) -> bool:
        return self.part == ADJECTIVE or self.form.startswith("participle") or self.form.startswith("gerund_")

    @property
    def is_attributive(self) -> bool:
        """A German adjective is so only with an ending."""
        return (
            self.is_modifier and self.form not in ("plain", "comparative", "adverb") and self != Tag(VERB, "participle")
        )

    @property
    def is_plain(self) -> bool:
        """Whether a dictionary would list the form, as far as its case, tense and gender go."""
        return self.form in ("", "nom", "plain", "infinitive") and self.gender != "f"

    @property
    def kind(self) -> str:
        """As much of it as the words beside it can tell."""
        if self.form == "adverb":
            return OTHER
        if self.part == NOUN or (self.person and self.form != "imperative"):
            return f"{self.part} {self.person}{self.gender}{self.number}"
        return f"{self.part} {self.form}{self.gender}{self.number}".strip()


INFINITIVE, INVARIABLE = Tag(VERB, "infinitive"), Tag(OTHER)
