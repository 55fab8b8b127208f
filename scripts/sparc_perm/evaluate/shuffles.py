# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Sums up a build's -mperm-stats records, weighted by a run's profile."""
import json
import os
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

from .build import Object
from .measure import Layout, Record


def placed_records(objects: Sequence[Object],
                   layout: Layout) -> Iterator[tuple[Record, int | None]]:
    """Each function's record and address, or None if the linker dropped it.

    Static functions may share a name. They lie in the order of their objects.
    """
    addresses: dict[tuple[str, int], deque[int]] = defaultdict(deque)
    for symbol in layout.functions:
        if symbol.address in layout.own:
            addresses[symbol.name, symbol.size].append(symbol.address)
    for each in objects:
        for line in each.statistics.read_bytes().splitlines():
            record = json.loads(os.fsdecode(line))
            left = addresses[record["function"], record["size"]]
            yield record, left.popleft() if left else None


def summarise(objects: Sequence[Object], layout: Layout,
              profile: Record) -> Record:
    executions = {pc: count for pc, count, _ in profile["counts"]}
    outcomes: Counter[str] = Counter()
    executed_in: Counter[str] = Counter()
    origins: Counter[str] = Counter()
    instructions = {function["address"]: function["instructions"]
                    for function in profile["functions"]}
    sums = dict.fromkeys([
        "graphs", "optimal_length", "executed_length", "heuristic_misses",
        "heuristic_excess", "heuristic_worst", "heuristic_executed_excess",
        "unweighted_graphs"], 0)
    for record, address in placed_records(objects, layout):
        outcomes[record["regalloc_outcome"]] += 1
        executed_in[record["regalloc_outcome"]] += instructions.get(address, 0)
        for graph in record["graph_details"]:
            length = graph["length"]
            excess = length["heuristic"] - length["optimal"]
            counts = []
            if not record["exact_offsets"]:
                sums["unweighted_graphs"] += 1
            elif address:
                counts = [executions.get(address + offset, 0)
                          for offset in graph["offsets"]]
            origins[graph["origin"]] += sum(counts)
            sums["graphs"] += 1
            sums["optimal_length"] += length["optimal"]
            sums["executed_length"] += sum(counts)
            sums["heuristic_misses"] += excess > 0
            sums["heuristic_excess"] += excess
            sums["heuristic_worst"] = max(sums["heuristic_worst"], excess)
            sums["heuristic_executed_excess"] += excess * max(counts, default=0)
    return sums | {"outcomes": dict(sorted(outcomes.items())),
                   "executed_by_outcome": dict(sorted(executed_in.items())),
                   "executed_by_origin": dict(sorted(origins.items()))}
