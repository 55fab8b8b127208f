# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What an evaluation prints. It ends on the configuration that matters most."""
from collections.abc import Iterator

from . import comparisons, studies, widths
from .document import Block, Heading, Table
from .results import (CYCLES, INSTRUCTIONS, OWN_INSTRUCTIONS, OWN_SIZE,
                      OWN_SLOTS, Results, mean)
from .tables import BASELINE_NAMES, change, change_table

METRICS = {"all cycles": CYCLES, "all instructions": INSTRUCTIONS,
           "own instructions": OWN_INSTRUCTIONS, "with annulled": OWN_SLOTS,
           "own size": OWN_SIZE}
UNIT = "change in %, and a gain is negative"


def changes(results: Results, others: list[str], last: str) -> Iterator[Block]:
    metrics = {title: metric for title, metric in METRICS.items()
               if metric in results.metrics}
    sample = results.sample
    for baseline in results.measured_baselines * bool(others):
        yield Heading(f"Means against {BASELINE_NAMES[baseline]}: {UNIT}")
        yield Table(["configuration", "programs", *metrics], [
            [name, group,
             *(change(mean(sample.placed(metric, baseline, name), programs))
               for metric in metrics.values())]
            for name in others for group, programs in sample.groups.items()],
            text_columns=2)
    for study in (studies.shares, studies.levels, studies.feedback,
                  widths.bound, widths.gains):
        yield from study(sample, briefly=True)
    for block in comparisons.users(sample):
        if isinstance(block, Heading) and block.level == 3:
            yield Heading(
                f"{block.text} against {results.configurations[0]}: {UNIT}")
        elif isinstance(block, Table):
            yield block
    for baseline in results.measured_baselines:
        yield Heading(f"{last} against {BASELINE_NAMES[baseline]}: {UNIT}")
        yield change_table(results, {
            title: results.placed(metric, baseline, last)
            for title, metric in metrics.items()})


def console(results: Results) -> Iterator[Block]:
    names = results.configurations
    last = "default" if "default" in names else names[0]
    others = [name for name in names if name != last]
    if not results.axes:
        yield from changes(results, others, last)
        return
    sweep = comparisons.Sweep(results)
    metric = sweep.metrics[0]
    for name in (*others, last):
        yield Heading(f"{name}: {metric.title}; {UNIT}")
        yield sweep.table(metric, name, means_only=True)
