# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""A user's own study: sweeps, files of configurations, and their figures."""
import csv
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from command import BUILD, evaluate, small_program

CONFIGURATION = 'version = 1\n[[configuration]]\nname = "mine"\n'
#: scripts/evaluate without Yosys, which takes long and has tests of its own.
WITHOUT_SYNTHESIS = """
from sparc_perm.evaluate.main import main
from sparc_perm.rtl import synth
synth.record = lambda *design: {"width": design[-1], "luts": 100 * design[-1]}
exit(main())
"""


class StudyTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.cache = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.output = self.scratch / "out"
        self.folder = small_program(self.scratch)

    def evaluate(self, *arguments):
        return evaluate(self.output, self.folder, "--cache", self.cache,
                        "--placements", "0", "--no-compile-time", *arguments)

    def passes(self, *arguments):
        finished, results = self.evaluate(*arguments)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return finished.stdout, results["runs"]

    def refuses(self, message, *arguments):
        """Before it has measured anything."""
        finished, results = self.evaluate(*arguments)
        self.assertEqual((finished.returncode, results), (1, None))
        self.assertRegex(finished.stderr, f"(?s)^evaluate: error: .*{message}")

    def file(self, text):
        path = self.scratch / "study.toml"
        path.write_bytes(text.encode())
        return "--config-file", path

    def test_a_sweep_of_the_machine_and_the_compiler(self):
        _, runs = self.passes("--sweep", "--windows={4,16}", "--sweep",
                              "-O{0,2}", "--flavours", "stock,perm")
        cycles = {(*run["point"].values(), run["flavour"]): run["all"]["cycles"]
                  for run in runs}
        self.assertEqual(len(cycles), 8)
        for flavour in ("stock", "perm"):
            self.assertLess(cycles["16", "2", flavour],
                            cycles["4", "2", flavour])
            self.assertLess(cycles["16", "2", flavour],
                            cycles["16", "0", flavour])
        stem = "cycles-with-the-library"
        with (self.output / "tables" / f"{stem}-default.csv").open() as file:
            *_, last = csv.DictReader(file)
        self.assertEqual(int(last["cycles"]), cycles["16", "2", "perm"])
        self.assertAlmostEqual(
            float(last["against stock"]), delta=0.006, second=100 * (
                cycles["16", "2", "perm"] / cycles["16", "2", "stock"] - 1))
        plot = self.output / "plots" / f"{stem}-against-stock.svg"
        self.assertIn(f"16, O: 2: {last['against stock']}%", plot.read_text())
        self.assertEqual(plot.with_suffix(".pdf").read_bytes()[:5], b"%PDF-")

    def test_widths(self):
        finished = subprocess.run(
            [sys.executable, "-c", WITHOUT_SYNTHESIS, self.folder, "--widths",
             "--configs", "default,naive", "--build", BUILD, "--output",
             self.output], capture_output=True, text=True)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        runs = {(run["configuration"], run["flavour"]): run for run in
                json.loads((self.output / "results.json").read_text())["runs"]
                if run["condition"] == "plain"}
        for base in ("default", "naive"):
            control, swaps, widest = (
                runs[build] for build in ((base, "control"),
                                          (f"{base}-width-2", "perm"),
                                          (f"{base}-width-5", "perm")))
            self.assertGreater(swaps["own"]["instructions"],
                               widest["own"]["instructions"])
            self.assertEqual(len({
                run["all"]["instructions"] - run["own"]["instructions"]
                for run in (control, swaps, widest)}), 1)
        default = runs["default", "perm"]
        self.assertEqual(
            sum(kind["moves"] for kind in default["bound"]["classes"]),
            default["all"]["moves"])
        self.assertRegex(finished.stdout, r"LUTs +200 +300 +400 +500\n")
        self.assertTrue((self.output / "plots" /
                         "cycles-against-luts-for-widths-2-to-5.pdf").exists())

    def test_a_sweep_that_cannot_work(self):
        for pattern, message in [
            ("--widows={4,8}", "perm-sim cannot run with --widows=4"),
            ("--windows={4,99}", "perm-sim cannot run with --windows=99"),
            ("-fno-such-{a,b}", "clang refuses -fno-such-a"),
            ("-mllvm -no-such={1,2}", "clang refuses -mllvm -no-such=1"),
            ("--windows=4", "it needs values in braces"),
            ("--windows={2..8}", "there are no ranges"),
            ("--windows={4,4}", "listed twice"),
            ("--x=" + "{0,1}" * 20, "at most 10,000"),
        ]:
            with self.subTest(pattern):
                self.refuses(message, "--sweep", pattern)

    def test_a_user_s_configuration(self):
        text = CONFIGURATION + 'flags = ["-fno-optimize-sibling-calls"]\n'
        printed, runs = self.passes(
            *self.file("\ufeff" + text.replace("\n", "\r\n")),
            "--flavours", "stock,perm")
        counts = {(run["configuration"], run["flavour"]): run["own"]
                  for run in runs}
        self.assertEqual(counts["mine", "stock"], counts["default", "stock"])
        self.assertGreater(counts["mine", "perm"]["instructions"],
                           counts["default", "perm"]["instructions"])
        headings = [line for line in printed.splitlines() if "against" in line]
        self.assertRegex(headings[-2], "^mine against default")
        self.assertRegex(headings[-1], "^default against stock")

    def test_a_file_that_cannot_work(self):
        for text, message in [
            ("version = 1", r"there is no \[\[configuration"),
            (CONFIGURATION.replace("mine", "naive"), "'naive' is taken"),
            (CONFIGURATION + 'base = "best"', "'base' must be one of"),
            (CONFIGURATION + "flag = []", "did you mean 'flags'"),
            (CONFIGURATION + 'flags = ["-fno-such"]', "refuses the config"),
            (CONFIGURATION + 'plugins = ["none.so"]', "there is no plug-in"),
            (CONFIGURATION + 'plugins = ["study.toml"]', "refuses the config"),
        ]:
            with self.subTest(message):
                self.refuses(message, *self.file(text))
        self.refuses("'without-luck' is not one of .*without-schedule",
                     "--configs", "without-luck")
