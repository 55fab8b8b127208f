# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The benchmarks of the numerical workloads, on the host and on the model."""
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..cache import file_digest
from ..evaluate.document import Block, Heading, Markup, Table
from ..evaluate.manifest import SUITE, Manifest
from ..evaluate.measure import Record
from ..process import Command, run
from .session import Session

NAMES = ("rb-gemm", "spmv", "bilu")
ON_MODEL = Manifest(SUITE / "rb-gemm" / "benchmark.toml",
                    ["*.c", "../numerics/*.c"], exclude=["Main.c"],
                    flags=["-I../numerics"])
SCHEDULES = {"static": "static", "dynamic": "dynamic", "guided": "guided",
             "balanced": "balanced", "mix": "mix", "refitted": "mix, refitted",
             "best": "best for each matrix"}


def tables_of(command: Command) -> Record:
    """Runs a benchmark, and returns the rows of each of its tables."""
    tables: Record = {}
    with tempfile.TemporaryDirectory() as folder:
        run([*command, "--json", "figures"], Path(folder))
        for row in map(json.loads,
                       Path(folder, "figures").read_text().splitlines()):
            tables.setdefault(row.pop("table"), []).append(row)
    return tables


def measure(session: Session) -> Record:
    tools, builder = session.tools, session.builder
    quick = ["--quick"] * session.quick
    host = {name: session.timed(file_digest(path),
                                partial(tables_of, [path, *quick]))
            for name in NAMES
            for path in [tools.built(f"test/bin/{name}-bench")]}
    [program] = session.programs([ON_MODEL])
    guest = builder.link(
        program, builder.target_objects(program, "perm", ["-mperm"]),
        ["-mperm"])
    return host | {
        "busy_cores": max(each["busy_cores"] for each in host.values()),
        "rb-gemm on the model": session.cache.value(
            "tuned", [file_digest(tools.simulator), file_digest(guest), quick],
            lambda: tables_of([tools.simulator, "--dir", ".", guest, *quick]))}


def depths(tables: Record, title: str, other_cost: str) -> Iterator[Block]:
    samples: dict[int, list[str]] = {}
    for row in tables["sample"]:
        samples.setdefault(row["threads"], []).append(
            f"{row['depth']} at size {row['size']:,}")
    yield " ".join(
        f"For {threads} thread{'s' * (threads > 1)}, the tuner chose depth "
        f"{', '.join(found)}." for threads, found in samples.items())
    yield Table(
        ["threads", "size", "tuned depth", "best depth", "% over the best",
         title],
        [[*(f"{row[field]:,}" for field
            in ("threads", "size", "tuned_depth", "best_depth")),
          f"{100 * (row['tuned_cost'] / row['best_cost'] - 1):.1f}",
          f"{row[other_cost] / row['tuned_cost']:.2f}"]
         for row in tables["product"]], text_columns=0)


def describe(figures: Record) -> Iterator[Block]:
    yield Markup(
        "[The numerical workloads](numerics.md) also build for the host. Their "
        "times there are the least wall time of several runs. They can vary by "
        "a third in a virtual machine, and the papers used more cores.")
    yield Heading("rb-gemm", 3)
    yield ("The tuner picks a depth of recursion from a few sampled sizes. The "
           "tables compare that depth with the best one, at sizes that were "
           "not sampled. A speed-up below 1 is a loss. The first table is from "
           "the host.")
    yield from depths(figures["rb-gemm"], "speed-up over OpenBLAS", "blas_cost")
    yield "The second table counts cycles on the model."
    yield from depths(figures["rb-gemm on the model"], "speed-up over depth 0",
                      "depth_0_cost")

    rows = {name: figures["spmv"][name][0]
            for name in ("double", "double-double")}
    yield Heading("spmv", 3)
    yield (f"These are milliseconds for {rows['double']['matrices']} matrices "
           f"together, under each schedule, on {rows['double']['threads']} "
           "threads. The mix schedule picks one of the others for each matrix, "
           "by the published thresholds or by ones refitted on other matrices.")
    yield Table(["vector", *SCHEDULES.values()], [
        [name, *(f"{1e3 * row[field]:.2f}" for field in SCHEDULES)]
        for name, row in rows.items()])

    threads, fill = figures["bilu"]["threads"], figures["bilu"]["fill"]
    yield Heading("bilu", 3)
    yield (f"The first table compares {threads[0]['threads']} threads with "
           f"one. The memory's bandwidth is {threads[0]['bandwidth'] / 1e9:.1f}"
           " GB/s. A speed-up above the number of threads shows the noise.")
    yield Table(
        ["block rows", "levels", "speed-up of the factorisation",
         "speed-up of the solves", "solves' % of the bandwidth"],
        [[f"{row['block_rows']:,}", f"{row['levels']:,}",
          *(f"{row[f'serial_{part}_seconds'] / row[f'{part}_seconds']:.2f}"
            for part in ("factorise", "solve")),
          f"{100 * row['bytes_per_second'] / row['bandwidth']:.0f}"]
         for row in threads], text_columns=0)
    yield ("More fill makes larger factors and fewer iterations. This is the "
           f"default system of {fill[0]['block_rows']:,} block rows, solved to "
           "a relative residual of 10⁻⁸.")
    yield Table(["fill level", "blocks in L and U", "levels", "iterations"], [
        [f"{row[field]:,}" for field in ("fill", "blocks", "levels",
                                         "iterations")]
        for row in fill], text_columns=0)
