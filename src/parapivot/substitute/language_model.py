"""What a masked language model says of a span: which words it expects there, and how alike they are in the sentence.

The model reads the sentence beside a copy with the span masked (Qiang et al. 2020).
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, offsets_of, row_numbers
from parapivot.core.matrices import unit
from parapivot.substitute.spans import Span
from parapivot.substitute.transformer import Memory, Pieces, Transformer

#: The layers whose states are compared, as shares of the model's depth.
_DEPTHS = (0, 2 / 12, 4 / 12, 6 / 12, 8 / 12, 10 / 12, 1)
LIKENESS = [f"likeness.layer_{round(depth * 12)}" for depth in _DEPTHS]
LIKENESS += ["likeness.belongs", "likeness.fits", "likeness.fits_gain"]
_LEFT_PIECES, _RIGHT_PIECES = 16, 12
_MOST_PIECES = 64  # of a phrase
_NEAR_CHARACTERS = 200
_LOOKED_AT = 40  # of the likeliest pieces, for whole words
_WORD_START = "Ġ"
#: Undoes the spaces of tokenised text, which the model was not trained on.
_TOKENISED_SPACE = re.compile(r" (?=[,.;:!?%)](?: |$)|'s\b|n't\b)|(?<=\() ")


class Gap(NamedTuple):
    """A sentence that the model has read."""

    phrase: list[int]
    start: int  # of the phrase among the pieces
    mask: int
    memory: Memory
    log_probabilities: Floats  # of each piece, at the mask
    space: str  # what precedes a word there
    capital: bool


class LanguageModel:
    def __init__(self, tokenizer: Any, transformer: Transformer) -> None:
        self._tokenizer, self._transformer = tokenizer, transformer
        self._start, self._end, self._mask = map(tokenizer.token_to_id, ("<s>", "</s>", "<mask>"))

    @classmethod
    def load(cls, files: dict[str, Path]) -> "LanguageModel":
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer

        return cls(Tokenizer.from_file(str(files["pieces"])).compile(), Transformer(load_file(files["weights"])))

    def read(self, spans: Sequence[Span]) -> list[Gap]:
        sequences, places = [], []
        for span in spans:
            before, after = _tidy(span.left[-_NEAR_CHARACTERS:]), _tidy(span.right[:_NEAR_CHARACTERS])
            space = " " if before.endswith(" ") or not before else ""
            left, right = self._pieces(before.rstrip())[-_LEFT_PIECES:], self._pieces(after)[:_RIGHT_PIECES]
            phrase = self._pieces(space + span.phrase)[:_MOST_PIECES]
            ids = [self._start, *left, *phrase, *right, self._end, self._end, *left, self._mask, *right, self._end]
            sequences.append(Pieces(np.array(ids), np.arange(len(ids))))
            places.append((phrase, 1 + len(left), len(ids) - len(right) - 2, space, span.phrase[0].isupper()))
        readings = self._transformer.read(sequences)
        at_masks = np.array([reading.states[-1, place[2]] for reading, place in zip(readings, places, strict=True)])
        expected = self._transformer.log_probabilities(at_masks)
        return [
            Gap(phrase, start, mask, reading.memory, row, space, capital)
            for (phrase, start, mask, space, capital), reading, row in zip(places, readings, expected, strict=True)
        ]

    def proposals(self, gap: Gap) -> list[str]:
        """The likeliest words, in lower case."""
        likeliest = np.argpartition(-gap.log_probabilities, _LOOKED_AT)[:_LOOKED_AT]
        ordered = likeliest[np.argsort(-gap.log_probabilities[likeliest])]
        words = (self._tokenizer.id_to_token(int(piece)).removeprefix(_WORD_START).lower() for piece in ordered)
        return list(dict.fromkeys(word for word in words if word.isascii() and word.isalpha()))

    def expectations(self, gap: Gap, forms: Sequence[str]) -> dict[str, Floats]:
        """The log probability of each form's first piece, alone and beside the phrase's, and its number of pieces."""
        pieces = [self._form_pieces(gap, form) for form in forms]
        first = gap.log_probabilities[np.array([each[0] for each in pieces], int)]
        others = np.delete(gap.log_probabilities, gap.phrase[0])
        return {
            "expected.alone": first,
            "expected.of_others": first - np.log(np.exp(others).sum()),
            "expected.gain": first - gap.log_probabilities[gap.phrase[0]],
            "expected.pieces": np.array([len(each) for each in pieces], np.float32),
        }

    def likenesses(self, gaps: Sequence[Gap], forms: Sequence[Sequence[str]]) -> list[Floats]:
        """For each gap, a row of `LIKENESS` for each form.

        A form takes the phrase's positions, and attends to itself and to the sentence around the phrase. Its
        states are compared with those that the phrase gets in the same way. `belongs` is how readily the model
        leaves the form standing, and `fits` how much it expects it at a mask that cannot see the phrase.
        """
        tried = [
            [[self._mask], gap.phrase, *(self._form_pieces(gap, form) for form in each)]
            for gap, each in zip(gaps, forms, strict=True)
        ]
        offsets = [offsets_of(np.array([len(pieces) for pieces in each])) for each in tried]
        sequences = [_in_place(*each) for each in zip(gaps, tried, offsets, strict=True)]
        readings = self._transformer.read(sequences)
        at_masks = self._transformer.log_probabilities(np.array([reading.states[-1, 0] for reading in readings]))
        rows = []
        for sequence, reading, bounds, at_mask in zip(sequences, readings, offsets, at_masks, strict=True):
            starts, layers = bounds[1:-1], [round(depth * (len(reading.states) - 1)) for depth in _DEPTHS]
            states = unit(np.add.reduceat(reading.states[layers], starts, axis=1))
            belongs = np.minimum.reduceat(self._transformer.logits_of(reading.states[-1], sequence.ids), starts)
            fits, cosines = at_mask[sequence.ids[starts]], np.einsum("lfd,ld->fl", states, states[:, 0])
            rows.append(np.column_stack([cosines, belongs - belongs[0], fits, fits - fits[0]])[1:])
        return rows

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """Out of context: the mean embedding of each word's pieces."""
        return np.array([self._transformer.embeddings[self._pieces(f" {word}")].mean(axis=0) for word in words])

    def _form_pieces(self, gap: Gap, form: str) -> list[int]:
        return self._pieces(gap.space + (form[:1].upper() + form[1:] if gap.capital else form))[:_MOST_PIECES] or [
            self._mask
        ]

    def _pieces(self, text: str) -> list[int]:
        """A user's `<mask>` stays text."""
        return list(self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids)


def _tidy(text: str) -> str:
    return _TOKENISED_SPACE.sub("", re.sub(r"\s+", " ", text))


def _in_place(gap: Gap, forms: list[list[int]], offsets: Ints) -> Pieces:
    owners = row_numbers(offsets)
    around = np.ones((len(owners), gap.memory.keys[0].shape[1]), bool)
    around[:, [gap.mask, *range(gap.start, gap.start + len(gap.phrase))]] = False
    positions = gap.start + np.arange(len(owners)) - offsets[owners]
    return Pieces(np.concatenate(forms), positions, gap.memory, np.hstack([around, owners[:, None] == owners]))
