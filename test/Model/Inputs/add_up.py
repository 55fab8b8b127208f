"""Checks a --profile-json file against the run's --stats-json file."""
import json
import sys
from pathlib import Path

stats, profile = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
functions = profile["functions"]
for name in functions[0].keys() - {"name", "aliases", "address", "size",
                                   "stalls"}:
    assert sum(each[name] for each in functions) == stats[name], name
for cause, cycles in stats["stalls"].items():
    assert sum(each["stalls"][cause] for each in functions) == cycles, cause
assert stats["cycles"] == stats["instructions"] + sum(stats["stalls"].values())

_, executions, cycles = map(sum, zip(*profile["counts"]))
assert (executions, cycles) == (stats["instructions"], stats["cycles"])
stalls = dict(profile["stalls"])
for address, executions, cycles in profile["counts"]:
    assert sum(stalls.get(address, {}).values()) == cycles - executions, address
for cause, cycles in stats["stalls"].items():
    assert sum(each.get(cause, 0) for each in stalls.values()) == cycles, cause
for name in ("interrupts", "icache_misses", "dcache_misses", "permi5"):
    assert stats[name] > 0, name
