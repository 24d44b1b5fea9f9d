"""The figures that Chan et al. published. They stand beside ours and enter no computation."""

import math

#: Rows of (meaning, grammar).
TABLE3 = {
    "BiP": (0.14, 0.04),
    "BiP-MonoDS": (0.14, 0.24),
    "SyntBiP": (0.19, 0.08),
    "SyntBiP-MonoDS": (0.15, 0.22),
    "SyntBiP-matched": (0.20, 0.15),
    "SyntBiP-matched-MonoDS": (0.17, 0.16),
    "SyntBiP*": (0.21, 0.09),
    "SyntBiP-MonoDS*": (0.16, 0.22),
}
TABLE3_MARKS = {"grammar": dict.fromkeys(["BiP-MonoDS", "SyntBiP-MonoDS", "SyntBiP-MonoDS*"], "‡")}
_BIP_EDGES = [1, 0.37, 0.14, 0.05, 0.018, 0.0067, 0.0025, 0.00091, 0.00034, 0.00012, 0.000045, -math.inf]
_BIP_MEANING = [3.6, 3.6, 3.4, 3.4, 3.4, 3.2, 3.0, 3.0, 2.6, 2.7, 2.5]
_BIP_GRAMMAR = [3.7, 3.7, 3.6, 3.6, 3.6, 3.7, 3.6, 3.8, 3.6, 3.6, 3.7]
_MONODS_EDGES = [1, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0]
_MONODS_MEANING = [4.0, 3.2, 3.3, 3.3, 3.2, 3.3, 3.1, 3.1, 3.1, 2.9, 3.0, 2.9]
_MONODS_GRAMMAR = [4.4, 4.0, 4.0, 4.0, 3.9, 3.8, 3.7, 3.6, 3.5, 3.4, 3.3, 3.2]
#: By method and the bin's upper and lower edge.
TABLE4 = {
    (method, upper, lower): (meaning, grammar)
    for method, edges, meanings, grammars in [
        ("BiP", _BIP_EDGES, _BIP_MEANING, _BIP_GRAMMAR),
        ("BiP-MonoDS", _MONODS_EDGES, _MONODS_MEANING, _MONODS_GRAMMAR),
    ]
    for upper, lower, meaning, grammar in zip(edges[:-1], edges[1:], meanings, grammars, strict=True)
}
#: By method, its threshold and BiP's.
TABLE5 = {
    ("BiP-MonoDS", monods, bip): ratings
    for monods, row in {
        0.9: [(4.2, 4.4), (4.1, 4.4), (4.0, 4.4)],
        0.8: [(4.0, 4.3), (3.9, 4.3), (3.9, 4.2)],
        0.7: [(3.9, 4.1), (3.8, 4.2), (3.8, 4.1)],
    }.items()
    for bip, ratings in zip([0.05, 0.01, 0.0067], row, strict=True)
}
#: By method and K.
TABLE6 = {
    (method, k): ratings
    for method, row in {
        "BiP": [(3.62, 3.83), (4.13, 4.22), (4.26, 4.38), (4.39, 4.52)],
        "BiP-MonoDS": [(3.67, 4.11), (4.07, 4.45), (4.19, 4.54), (4.30, 4.62)],
        "SyntBiP": [(3.58, 4.04), (4.13, 4.47), (4.20, 4.55), (4.25, 4.63)],
        "SyntBiP-MonoDS": [(3.58, 4.23), (4.01, 4.54), (4.09, 4.62), (4.23, 4.67)],
    }.items()
    for k, ratings in zip([1, 3, 5, 10], row, strict=True)
}

#: Tables 1 and 2: the scores of a phrase's candidates, by method.
LISTS = {
    "huge amount of": {
        "BiP": {
            **{"large number of": 0.33, "in large numbers": 0.11, "great number of": 0.08},
            **{"large numbers of": 0.06, "vast number of": 0.06, "large quantity of": 0.03},
        },
        "SyntBiP": {"large number of": 0.38, "great number of": 0.09, "vast number of": 0.06},
        "BiP-MonoDS": {
            **{"large quantity of": 0.98, "large number of": 0.98, "great number of": 0.97},
            **{"vast number of": 0.94, "in large numbers": 0.10, "large numbers of": 0.08},
        },
    },
    "reluctant": {
        "BiP": {
            **{"not": 0.56, "unwilling": 0.04, "reluctance": 0.03, "reticent": 0.03, "hesitant": 0.02},
            **dict.fromkeys(["reticent about", "reservations", "reticence", "hesitate", "are reluctant"], 0.01),
        },
        "BiP-MonoDS": {
            "willing": 0.99,
            **dict.fromkeys(["loath", "eager", "somewhat reluctant", "unable", "denied access", "disinclined"], 0.98),
            **dict.fromkeys(["very unwilling", "conducive", "linked"], 0.97),
        },
    },
}
#: Phrase, paraphrase, the size of the pool, and the ranks by BiP and BiP-MonoDS.
TABLE7 = [
    ("significantly affected", "known", 20, 1, 17),
    ("considerable changes", "caused quite", 23, 2.5, 23),
    ("always declared", "always been", 20, 2, 13),
    ("hauled", "delivered", 23, 21.5, 5),
    ("fiscal burden", "taxes", 18, 6, 16),
    ("legalise", "legalize", 23, 10, 1),
    ("to deal properly with", "address", 35, 4, 29.5),
    ("you have just stated", "you have just suggested", 31, 4, 30),
]
#: Each of those paraphrases, with the judges' ranks for meaning and grammar. *taxes* was rated in two sentences.
TABLE7_JUDGES = [
    ("known", 19, 18.5),
    ("caused quite", 23, 23),
    ("always been", 20, 20),
    ("delivered", 7, 5.5),
    ("taxes", 13.5, 18),
    ("taxes", 2, 8),
    ("legalize", 1, 1),
    ("address", 4.5, 5.5),
    ("you have just suggested", 13.5, 8.5),
]


def value(table: dict, key: object, aspect: str) -> float:
    return table.get(key, (math.nan, math.nan))[aspect == "grammar"]
