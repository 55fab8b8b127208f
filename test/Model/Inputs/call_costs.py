"""Prints a Callgrind profile as callgrind_annotate reads it.

usage: call_costs.py CALLGRIND PROFILE_JSON [--balanced]

With --balanced, the cost of each function that is in no cycle of calls must be
its own plus that of its calls.
"""
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

ROW = re.compile(r"\s*([\d,.]+) (?:\(.*?%\))?\s*([*>])\s+[^:]*:(.*?)"
                 r"(?: \(([\d,]+)x\))?(?: \[.*\])?$")


def read(event: str, inclusive: bool) -> tuple[
        Counter[str], dict[str, dict[str, tuple[int, int]]]]:
    """Each function's cost, and the count and cost of its calls by callee."""
    done = subprocess.run(
        ["callgrind_annotate", "--threshold=100", "--auto=no", "--tree=calling",
         f"--show={event}", f"--inclusive={'yes' if inclusive else 'no'}",
         sys.argv[1]], capture_output=True, text=True, check=True)
    assert not done.stderr, done.stderr
    costs: Counter[str] = Counter()
    calls: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    caller = ""
    for row in filter(None, map(ROW.match, done.stdout.splitlines())):
        cost, name = int(row[1].replace(",", "").replace(".", "0")), row[3]
        if row[2] == "*":
            caller = name
            costs[name] = max(costs[name], cost)
        else:
            calls[caller][name] = int(row[4].replace(",", "")), cost
    return costs, calls


def reach(name: str, calls: dict[str, dict[str, tuple[int, int]]]) -> set[str]:
    found: set[str] = set()
    waiting = list(calls[name])
    while waiting:
        if (callee := waiting.pop()) not in found:
            found.add(callee)
            waiting += calls[callee]
    return found


profile = json.loads(Path(sys.argv[2]).read_text())
events = ["cycles"] * (profile["engine"] == "pipeline") + ["instructions"]
for event in events:
    own, calls = read(event, inclusive=False)
    total, _ = read(event, inclusive=True)
    expected = {each["name"].replace("_Z3fibi", "fib(int)"): each[event]
                for each in profile["functions"] if each[event]}
    assert +own == expected, event
    assert max(total.values()) <= sum(own.values()), f"{event} does not add up"
    for name in own if "--balanced" in sys.argv else ():
        if name not in reach(name, calls):
            below = sum(cost for _, cost in calls[name].values())
            assert total[name] == own[name] + below, f"{name} does not add up"

for name in sorted(+own):
    print(f"{name}: {own[name]} own, {total[name]} in all")
    for callee, (count, _) in sorted(calls[name].items()):
        print(f"  {count} x {callee}")
