# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The speed of our machine passes, as scripts/bench-pass measures it."""
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .. import ROOT
from ..cache import file_digest
from ..evaluate.document import Block, Markup, Table
from ..evaluate.measure import Record
from ..evaluate.tables import MISSING, share
from ..mir.bench import DUKTAPE, GROWTH, INTERPRETER_LOOP, Bench
from .session import Session

COALESCER = "refine"
RUNS = 3
TITLES = {"perm-assign": "assignment", "perm-shuffle": "shuffle pass",
          "perm-slots": "slot filling",
          "perm-follow-values": "variable locations, idle without -g"}


def measure(session: Session) -> Record:
    tools = session.tools
    source, function, steps, runs = (
        (ROOT / "examples" / "sha256.c", "compress", 100, 1) if session.quick
        else (DUKTAPE, INTERPRETER_LOOP, 2000, RUNS))

    def benchmark() -> Record:
        with tempfile.TemporaryDirectory() as folder:
            often, once = (Bench(tools, Path(folder), count, [COALESCER])
                           for count in (runs, 1))
            return {"runs": runs, "share": often.share(source),
                    "loop": once.loop(source, function),
                    "copies": often.copies(steps)}

    return session.timed([list(map(file_digest, (tools.llc, tools.clang,
                                                 source))), runs], benchmark)


def growth(label: str, small: float, large: float) -> list[str]:
    return [label, f"{small:,.1f}", f"{large:,.1f}",
            f"{large / small:.1f}" if small else MISSING]


def describe(figures: Record) -> Iterator[Block]:
    whole, loop = figures["share"], figures["loop"]
    yield Markup(
        "These are the processor times of [our passes](shuffle-pass.md) in the "
        f"default configuration, on `{whole['source']}` at `-O2`. Each is the "
        f"median of {figures['runs']}. They come from LLVM's `-time-passes`, "
        "and include the cost of its timer, which the idle pass shows. Without "
        f"our passes, the back end takes {whole['stock_ms']:,.0f} ms.")
    yield Table(["pass", "ms", "% of the back end"], [
        [TITLES[name], f"{taken:,.1f}", share(taken, whole["stock_ms"])]
        for name, taken in whole["pass_ms"][COALESCER].items()])
    yield Markup(
        f"To show how the time grows, the function `{loop['function']}` is "
        f"inlined into an empty one, once and {GROWTH} times. Each time is "
        "from one run, so the factors are rough.")
    small, large = loop["pass_ms"][COALESCER]
    yield Table(["", "once, ms", f"{GROWTH} times, ms", "factor"], [
        growth("back end without our passes", *loop["stock_ms"]),
        *(growth(TITLES[name], small[name], large[name])
          for name in small if name != "perm-follow-values")])
    yield "The shuffle pass alone takes this long on a function of random movs."
    yield Table(["shape", "movs", "ms"], [
        [shape, f"{movs:,}", f"{taken:,.1f}"]
        for shape, row in figures["copies"].items()
        for movs, taken in zip(row["movs"], row["ms"])])
