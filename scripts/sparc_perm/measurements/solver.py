# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The speed of the solver, by shuffle-bench."""
import json
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ..cache import file_digest
from ..evaluate import manifest
from ..evaluate.build import Builder
from ..evaluate.configurations import CONFIGURATIONS
from ..evaluate.document import Block, Markup, Table
from ..evaluate.experiment import file_label, files_of
from ..evaluate.measure import Record
from ..evaluate.program import Program
from ..process import run
from .session import Session

#: The naive coalescer leaves the largest graphs.
SOURCES = ("default", "naive")
GRAPHS = {"Real/solve": "all", "Real/solve_with_forks": "those with a fork"}
SHAPES = {"star": "one fork with many paths",
          "components": "many components with a cycle", "tree": "one tree",
          "cycle_with_trees": "one cycle that carries trees"}
NODES = (32, 64, 128, 256)


def statistics(builder: Builder, configuration: str,
               file: tuple[Program, str]) -> Path:
    return builder.target_object(
        *file, "perm", CONFIGURATIONS[configuration].flags("perm")).statistics


def measure(session: Session) -> Record:
    program = session.tools.built("test/bin/shuffle-bench")
    files = files_of(session.programs(
        manifest.select(["spmv"]) if session.quick else manifest.suite()))
    records = {name: session.jobs.map(
        f"Graphs of {name}", partial(statistics, session.builder, name), files,
        file_label) for name in SOURCES}

    def benchmark(pattern: str, paths: Sequence[Path] = ()) -> Record:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "figures.json")
            run([program, f"--benchmark_filter={pattern}",
                 f"--benchmark_min_time={0.001 if session.quick else 0.25}",
                 f"--benchmark_out={output}", *paths])
            return {each["name"]: each for each
                    in json.loads(output.read_bytes())["benchmarks"]}

    return session.timed(
        [file_digest(program),
         [file_digest(path) for paths in records.values() for path in paths]],
        lambda: {"growth": benchmark("^Growth/"),
                 "real": {name: benchmark("^Real/solve", paths)
                          for name, paths in records.items()}})


def describe(figures: Record) -> Iterator[Block]:
    yield Markup(
        "The [solver](algorithms.md) finds the shortest code for a graph, and "
        "the heuristic finds short code. The first table gives the time for "
        "one graph, over the graphs that the compiler meets in the suite. A "
        "fork is a register that is copied to several others. Only there do "
        "the two methods differ. The `naive` configuration assigns registers "
        "without regard to copies, and so gives larger graphs.")
    yield Table(
        ["configuration", "graphs", "number", "optimum, ns", "heuristic, ns",
         "ratio"],
        [[name, GRAPHS[kind], f"{row['graphs']:,.0f}",
          f"{row['optimal_ns']:,.0f}", f"{row['heuristic_ns']:,.0f}",
          f"{row['ratio']:.2f}"]
         for name, rows in figures["real"].items()
         for kind, row in rows.items() if kind in GRAPHS], text_columns=2)
    yield ("The next table gives microseconds for the optimum, on shapes that "
           "are built to make its tables large. The exponent is that of a "
           "power law fitted to the four sizes.")
    rows = {title: [figures["growth"][f"Growth/{shape}/{size}"]
                    for size in NODES] for shape, title in SHAPES.items()}
    yield Table(
        ["shape", *(f"{size} nodes" for size in NODES), "exponent"],
        [[title, *(f"{each['cpu_time']:,.1f}" for each in row),
          f"{row[-1]['exponent']:.1f}"] for title, row in rows.items()])
