"""Boosted trees as plain arrays, and their file format. Every ranker stores and applies its trees here."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from parapivot.core.arrays import Floats, Ints, kernel
from parapivot.core.errors import ParapivotError

FORMAT_VERSION = 1
_UNDEFINED = -1000.0  # below every real value, so that one comparison also separates the undefined
_ROWS_A_BLOCK = 512


class Table(Protocol):
    """Columns by name."""

    def __getitem__(self, name: str, /) -> Any: ...


class Forest(NamedTuple):
    """Complete binary trees, one a row. Node n's children are 2n + 1 and, above its threshold, 2n + 2."""

    names: list[str]
    features: Ints
    thresholds: Floats
    leaves: Floats

    def sums(self, features: Table) -> Floats:
        return self.sums_by_class(features, 1)[0]

    def sums_by_class(self, features: Table, classes: int) -> Floats:
        """The trees serve the classes in turn."""
        matrix = feature_matrix(features, self.names)
        turns = ([part[number::classes].copy() for part in self[1:]] for number in range(classes))
        return np.array([_predict(matrix, *trees) for trees in turns])


class Model(NamedTuple):
    forest: Forest
    #: Weights over the encoders' vectors, whose sums are features of the forest. Empty if corpus-only.
    heads: dict[str, Floats]

    def save(self, path: Path) -> None:
        def numbers(array: np.ndarray) -> list:
            return np.vectorize(lambda value: float(str(value)))(array.astype(np.float32)).tolist()  # fewest digits

        forest = self.forest
        content = {"format_version": FORMAT_VERSION, "names": forest.names, "features": forest.features.tolist()}
        content |= {"thresholds": numbers(forest.thresholds), "leaves": numbers(forest.leaves)}
        content["heads"] = {name: numbers(weights) for name, weights in self.heads.items()}
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(content, separators=(",", ":")) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Model":
        content = json.loads(path.read_bytes())
        if content["format_version"] > FORMAT_VERSION:
            raise ParapivotError("was written by a newer parapivot.", "Upgrade parapivot.", path=path)
        thresholds, leaves = (np.array(content[name], np.float32) for name in ("thresholds", "leaves"))
        forest = Forest(content["names"], np.array(content["features"], np.uint32), thresholds, leaves)
        return cls(forest, {name: np.array(weights, np.float32) for name, weights in content["heads"].items()})


@cache
def load_model(folder: Path, name: str) -> Model:
    return Model.load(folder / f"{name}.json")


def feature_matrix(features: Table, names: list[str]) -> Floats:
    """One row a feature."""
    try:
        matrix = np.array([features[name] for name in names], np.float32)
    except KeyError as error:
        cause = f"A ranker's trees ask for the feature {error}, which this parapivot does not compute."
        raise ParapivotError(cause, "Train the rankers again, or build the lexicon again.") from None
    matrix[~np.isfinite(matrix)] = _UNDEFINED
    return matrix


@kernel
def _predict(matrix: Floats, features: Ints, thresholds: Floats, leaves: Floats) -> Floats:
    """A block of rows descends each tree in step, so that no row waits for its own last comparison."""
    names, rows = matrix.shape
    sums, inner_nodes = np.zeros(rows, np.float64), features.shape[1]
    block, nodes = np.zeros((_ROWS_A_BLOCK, names), np.float32), np.empty(_ROWS_A_BLOCK, np.uint32)
    for start in range(0, rows, _ROWS_A_BLOCK):
        size = min(_ROWS_A_BLOCK, rows - start)
        for name in range(names):
            for row in range(size):
                block[row, name] = matrix[name, start + row]
        for tree in range(len(features)):
            tested, limits, values = features[tree], thresholds[tree], leaves[tree]
            nodes[:] = 0
            while nodes[0] < inner_nodes:
                for row in range(np.uint64(size)):
                    node = nodes[row]
                    nodes[row] = 2 * node + 1 + (block[row, tested[node]] > limits[node])
            for row in range(size):
                sums[start + row] += values[np.uint32(nodes[row] - inner_nodes)]
    return sums
