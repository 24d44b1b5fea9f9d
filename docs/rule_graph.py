"""The graph in architecture.md: `snakemake --rulegraph --forceall | python docs/rule_graph.py`."""

import re
import sys
from collections import defaultdict

_LEFT_OUT = {"publish", "all"}


def rule_graph(dot: str) -> str:
    """Mermaid for Snakemake's graph, without the arrows that a longer path implies."""
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', dot))
    followers = defaultdict(set)
    for source, target in re.findall(r"(\d+) -> (\d+)", dot):
        if names[target] not in _LEFT_OUT:
            followers[names[source]].add(names[target])

    def reached(start: str, without: str) -> set[str]:
        found, waiting = set(), list(followers[start] - {without})
        while waiting:
            if (rule := waiting.pop()) not in found:
                found.add(rule)
                waiting += followers[rule]
        return found

    lines = ["flowchart TD"]
    for rule in sorted(followers):
        if direct := [follower for follower in sorted(followers[rule]) if follower not in reached(rule, follower)]:
            lines.append(f"    {rule} --> {' & '.join(direct)}")
    return "\n".join(lines)


if __name__ == "__main__":
    print(rule_graph(sys.stdin.read()))
