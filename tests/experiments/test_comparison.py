from helpers import write_lines

from parapivot.experiments.comparison import write_comparison

CLAIMS = "paper\tclaim\tpublished\tours\tlow\thigh\tverdict"
TAUS = "method\tk\tpairs\ttau\tlow\thigh\tgain\tgain_low\tgain_high"
NEWS_XZ, NEWS_PLAIN = "5bf67bde13664c22", "760858b96d37fa77"


def compared(tmp_path, committed, ours):
    manifests = []
    for folder, (inputs, tables) in {"old": committed, "new": ours}.items():
        (tmp_path / folder).mkdir()
        for name, lines in tables.items():
            write_lines(tmp_path / folder / name, lines)
        listed = [{"file": file, "sha256": checksum} for file, checksum in inputs.items()]
        manifests.append({"inputs": listed, "versions": {"numpy": "2.4", "numba": folder}})
    write_comparison(tuple(manifests), (tmp_path / "old", tmp_path / "new"), list(ours[1]), tmp_path / "out.md")
    summary, *lines = (tmp_path / "out.md").read_text().splitlines()
    return summary, [line for line in lines if line.startswith("| ") and "| committed |" not in line]


def test_only_what_differs_or_left_its_interval_is_listed(tmp_path):
    committed = {
        "claims.tsv": [CLAIMS, "p\tsteady\t1\t0.2\t0.1\t0.3\tholds", "p\tshaky\t\t0.2\t0.01\t0.3\tholds"],
        "taus.tsv": [TAUS, "a\t1\t90\t0.5\t0.4\t0.6\t\t\t", "b\t1\t90\t0.7\t0.6\t0.8\t0.2\t0.1\t0.3"],
        "lists.tsv": ["phrase\tscore", "big\t1"],
    }
    ours = {
        "claims.tsv": [CLAIMS, "p\tshaky\t\t0.1\t-0.1\t0.3\tinconclusive", "p\tsteady\t1\t0.3\t0.2\t0.4\tholds"],
        "taus.tsv": [TAUS, "a\t1\t80\t0.39\t0.3\t0.5\t\t\t", "b\t1\t80\t0.75\t0.7\t0.8\t0.36\t0.3\t0.4"],
        "lists.tsv": ["phrase\tscore", "large\t2"],
        "more.tsv": [TAUS, "c|d\t5\t80\t0.1\t0\t0.2\t\t\t"],
    }
    summary, rows = compared(
        tmp_path,
        ({"news.en.xz": NEWS_XZ, "europarl.en.xz": "aa", "sts": "cc", "unread": "dd"}, committed),
        ({"news.en": NEWS_PLAIN, "europarl.en": "bb", "sts": "cc"}, ours),
    )
    assert "differ: 1. Verdicts that changed: 1 of 2. Figures outside the committed interval: 2 of 5." in summary
    assert rows == [
        "| europarl.en | aa | bb |",
        "| numba | old | new |",
        "| claims | p, shaky | ours | 0.200 [0.010, 0.300], holds | 0.100 [-0.100, 0.300], inconclusive |",
        "| taus | a, 1 | tau | 0.500 [0.400, 0.600] | 0.390 [0.300, 0.500] |",
        "| taus | b, 1 | gain | 0.200 [0.100, 0.300] | 0.360 [0.300, 0.400] |",
        r"| more | c\|d, 5 | tau | none | 0.100 [0.000, 0.200] |",
    ]
