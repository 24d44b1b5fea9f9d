"""RoBERTa (Liu et al. 2019; MIT licence) in NumPy.

Its layers are written out so that a sentence can be read once, and many words then be tried in one of its places
at the cost of those words alone. An exported graph would read the whole sentence again for each.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Bools, Floats, Ints, offsets_of

_HEAD_SIZE = 64
_FIRST_POSITION = 2


class Memory(NamedTuple):
    """What later pieces can attend to: keys and values, by layer, head and piece."""

    keys: list[Floats]
    values: list[Floats]


class Pieces(NamedTuple):
    ids: Ints
    positions: Ints
    memory: Memory | None = None
    #: For each piece, which of the memory's pieces and then of these it attends to. None is all.
    sees: Bools | None = None


class Reading(NamedTuple):
    states: Floats  # by layer, from the embeddings on; then by piece
    memory: Memory


class Transformer:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self._weights = {name.removeprefix("roberta."): array for name, array in weights.items()}
        self.embeddings = self._weights["embeddings.word_embeddings.weight"]
        self._layers = sum(name.endswith("query.bias") for name in self._weights)

    def read(self, sequences: Sequence[Pieces]) -> list[Reading]:
        """The sequences lie end to end in every product with the weights, so nothing is padded."""
        offsets = offsets_of(np.array([len(sequence.ids) for sequence in sequences]))
        rows = list(map(slice, offsets[:-1], offsets[1:]))
        positions = np.concatenate([sequence.positions for sequence in sequences]) + _FIRST_POSITION
        state = self.embeddings[np.concatenate([sequence.ids for sequence in sequences])]
        state += self._weights["embeddings.position_embeddings.weight"][positions]
        state += self._weights["embeddings.token_type_embeddings.weight"][0]
        states, memories = [self._normalised(state, "embeddings.LayerNorm")], [Memory([], []) for _ in sequences]
        for layer in range(self._layers):
            name, state = f"encoder.layer.{layer}", states[-1]
            queries, keys, values = (
                self._linear(state, f"{name}.attention.self.{part}").reshape(len(state), -1, _HEAD_SIZE).swapaxes(0, 1)
                for part in ("query", "key", "value")
            )
            attended = np.empty_like(state)
            for sequence, own, memory in zip(sequences, rows, memories, strict=True):
                memory.keys.append(keys[:, own])
                memory.values.append(values[:, own])
                attended[own] = _attention(queries[:, own], keys[:, own], values[:, own], sequence, layer)
            state = state + self._linear(attended, f"{name}.attention.output.dense")
            state = self._normalised(state, f"{name}.attention.output.LayerNorm")
            state += self._linear(_gelu(self._linear(state, f"{name}.intermediate.dense")), f"{name}.output.dense")
            states.append(self._normalised(state, f"{name}.output.LayerNorm"))
        stacked = np.stack(states)
        return [Reading(stacked[:, own], memory) for own, memory in zip(rows, memories, strict=True)]

    def log_probabilities(self, last_states: Floats) -> Floats:
        """Of every piece of the vocabulary, for each state of the last layer."""
        logits = self._predictions(last_states) @ self.embeddings.T + self._weights["lm_head.bias"]
        logits -= logits.max(axis=1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

    def logits_of(self, last_states: Floats, ids: Ints) -> Floats:
        """Of one piece for each state."""
        return np.einsum("pd,pd->p", self._predictions(last_states), self.embeddings[ids])

    def _predictions(self, states: Floats) -> Floats:
        return self._normalised(_gelu(self._linear(states, "lm_head.dense")), "lm_head.layer_norm")

    def _linear(self, inputs: Floats, name: str) -> Floats:
        outputs = inputs @ self._weights[f"{name}.weight"].T
        outputs += self._weights[f"{name}.bias"]
        return outputs

    def _normalised(self, states: Floats, name: str) -> Floats:
        states = states - states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.einsum("pd,pd->p", states, states) / states.shape[1] + 1e-5)[:, None]
        states *= self._weights[f"{name}.weight"]
        states += self._weights[f"{name}.bias"]
        return states


def _attention(queries: Floats, keys: Floats, values: Floats, sequence: Pieces, layer: int) -> Floats:
    if sequence.memory:
        keys = np.concatenate([sequence.memory.keys[layer], keys], axis=1)
        values = np.concatenate([sequence.memory.values[layer], values], axis=1)
    scores = queries @ keys.swapaxes(1, 2) / _HEAD_SIZE**0.5
    if sequence.sees is not None:
        scores = np.where(sequence.sees, scores, -np.inf)
    weights = np.exp(scores - scores.max(axis=2, keepdims=True))
    weights /= weights.sum(axis=2, keepdims=True)
    return (weights @ values).swapaxes(0, 1).reshape(len(sequence.ids), -1)


def _gelu(inputs: Floats) -> Floats:
    """By its approximation with tanh (Hendrycks & Gimpel 2016), in one array."""
    outputs = inputs * inputs
    outputs *= 0.0356774
    outputs += 0.7978846
    outputs *= inputs
    np.tanh(outputs, out=outputs)
    outputs += 1
    outputs *= inputs
    outputs *= 0.5
    return outputs
