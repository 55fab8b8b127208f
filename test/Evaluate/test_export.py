# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The tables and plots that go into a paper, from counts that are made up."""
import csv
import re
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from sparc_perm.evaluate import document, export, plots, results
from sparc_perm.evaluate.console import console
from sparc_perm.evaluate.report import report
from sparc_perm.jobs import Jobs
from test_report import COUNTS, made_up, with_gcc

AWKWARD = '=1+$x_2 & 50% \\input{a} <b> "c,d" --e'


class ExportTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def export(self, data):
        found = results.Results(data)
        blocks = report(found)
        export.export(found, blocks, self.folder, Jobs(1))
        return blocks

    def files(self, suffix):
        return sorted(self.folder.glob(f"*/*.{suffix}"))

    def test_each_table_and_plot_has_its_files(self):
        blocks = self.export(with_gcc(COUNTS, 2))
        for kind, suffixes in ((document.Table, ("csv", "tex")),
                               (plots.Plot, ("svg", "pdf"))):
            for suffix in suffixes:
                self.assertEqual(
                    len(self.files(suffix)),
                    sum(isinstance(block, kind) for block in blocks))

    def test_a_cell_holds_one_number(self):
        for table in report(results.Results(with_gcc(COUNTS, 2))):
            if isinstance(table, document.Table):
                for row in table.rows:
                    self.assertEqual(len(row), len(table.header))
                    for cell in row[table.text_columns:]:
                        self.assertRegex(export.csv_number(cell),
                                         r"\A(-?\d+(\.\d+)?)?\Z")

    def test_a_gain_is_negative_in_tables_and_plots(self):
        self.export(made_up())
        table = "tables/the-default-configuration-against-stock.csv"
        with (self.folder / table).open() as file:
            self.assertEqual(
                next(csv.DictReader(file))["Cycles, with the library"],
                "-30.00")
        self.assertIn(
            "fast, against stock: -30.00%",
            (self.folder / "plots/cycles-with-the-library.svg").read_text())

    def test_names_stay_text(self):
        self.export(made_up({AWKWARD: (3, 2, 1)}))
        for path in self.files("svg"):
            ElementTree.parse(path)
        stem = self.folder / "tables" / "the-programs"
        with stem.with_suffix(".csv").open() as file:
            self.assertEqual(next(csv.DictReader(file))["program"],
                             "'" + AWKWARD)
        self.assertIn(
            r"=1+\$x\_2 \& 50\% \textbackslash{}input\{a\} \textless{}b",
            stem.with_suffix(".tex").read_text())

    def test_an_export_replaces_the_last_and_keeps_the_user_s_files(self):
        self.export(with_gcc(COUNTS, 1))
        (self.folder / "tables" / "mine.csv").touch()
        self.export(made_up())
        names = [path.name for path in self.files("csv")]
        self.assertIn("mine.csv", names)
        self.assertNotIn("gcc", "".join(names))

    def test_the_console_ends_on_the_default(self):
        data = made_up()
        data["configurations"].reverse()
        text = document.plain(console(results.Results(data)))
        self.assertEqual(re.findall(r"(?m)^\S+", text)[-1], "default")
