"""Checks that the counts of the cores and of the profile add up."""
import json
import sys
from pathlib import Path

stats, profile = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
cores = [core for tile in stats["tiles"] for core in tile["cores"]]
assert sum(core["instructions"] > 0 for core in cores) > 1
for field in ("instructions", "cycles", "loads", "dcache_misses"):
    assert sum(core[field] for core in cores) == stats[field], field
    assert sum(row[field] for row in profile["functions"]) == stats[field]
assert sum(cycles for _, _, cycles in profile["counts"]) == stats["cycles"]
assert stats["elapsed_cycles"] in [core["cycles"] for core in cores]
