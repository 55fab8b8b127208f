# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""scripts/evaluate on small programs of a user, some with a planted fault."""
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from command import BUILD, evaluate, run_of

#: Each round calls a function with its two arguments exchanged.
MAIN = r"""
#include <stdio.h>
#include <stdlib.h>
#include "rounds.h"
unsigned other(unsigned, unsigned);
unsigned subtract(unsigned, unsigned);
static __attribute__((noinline)) unsigned flip(unsigned A, unsigned B) {
  return subtract(B, A);
}
int main(int Count, char **Words) {
  unsigned Sum = atoi(Words[1]) + getchar();
  for (int I = 0; I < ROUNDS; ++I)
    Sum = flip(Sum, I) * 3;
  Sum = other(Sum, 5);
  FILE *File = fopen("result", "w");
  int Status = 0;
  FAULT;
  fprintf(File, "%u\n", Sum);
  printf("%u\n", Sum);
  return Status;
}
"""
#: It has a static function of the same name, which runs once.
OTHER = """
unsigned subtract(unsigned, unsigned);
static __attribute__((noinline)) unsigned flip(unsigned A, unsigned B) {
  return subtract(B, A);
}
unsigned other(unsigned A, unsigned B) { return flip(A, B) + 1; }
"""
SUBTRACT = "unsigned subtract(unsigned A, unsigned B) { return A - B; }\n"
MANIFEST = """version = 1
sources = ["*.c"]
args = ["7"]
train_args = ["8"]
stdin = "letter"
outputs = ["result"]
"""
COUNTS = ["--configs", "default", "--counts-only"]


class CommandTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.cache = Path(cls.enterClassContext(
            tempfile.TemporaryDirectory(suffix=" a cache")))

    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.scratch / "my program"
        (self.folder / "input").mkdir(parents=True)
        for name, text in {"main.c": MAIN, "other.c": OTHER,
                           "subtract.c": SUBTRACT, "workload.toml": MANIFEST,
                           "input/letter": "x"}.items():
            (self.folder / name).write_text(text)
        self.plant()

    def plant(self, fault="", when="__sparc__", rounds=1000):
        (self.folder / "rounds.h").write_text(
            f"#define ROUNDS {rounds}\n#ifdef {when}\n#define FAULT {fault}\n"
            "#else\n#define FAULT\n#endif\n")

    def evaluate(self, *arguments):
        return evaluate(self.scratch / "out put", self.folder, "--cache",
                        self.cache, *arguments)

    def passes(self, *arguments):
        finished, results = self.evaluate(*arguments)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return results

    def fails(self, message, *arguments):
        finished, results = self.evaluate(*arguments)
        self.assertEqual(finished.returncode, 1, finished.stderr)
        self.assertIn(message, finished.stderr)
        self.assertIn(message, results["failures"][0])
        self.assertIn("FAILED",
                      (self.scratch / "out put" / "report.html").read_text())
        return results

    def entries(self):
        return {kind: len(list((self.cache / kind).glob("*/")))
                for kind in ("compiled", "linked", "run")}

    def test_every_configuration(self):
        """Measuring compile time also compares split and direct builds."""
        page = self.scratch / "page.md"
        results = self.passes("--page", page, "--placements", "2")
        plain = [run for run in results["runs"] if run["condition"] == "plain"]
        self.assertEqual(
            {(run["configuration"], run["flavour"]) for run in plain},
            {(each["name"], flavour) for each in results["configurations"]
             for flavour in (["perm"] if each["study"]
                             else ["stock", "control", "perm"])})
        self.assertIn("without-schedule",
                      [run["configuration"] for run in plain])
        for run in plain:
            self.assertLess(run["own"]["instructions"],
                            run["all"]["instructions"])
            self.assertEqual(
                run["all"]["instructions"] + sum(run["all"]["stalls"].values()),
                run["all"]["cycles"])
        self.assertGreater(
            results["programs"][0]["compile_seconds"]["whole"]["default"], 0)
        self.assertFalse(results["standard"])
        placed = [run_of(results, "my program", "perm", condition)["all"]
                  for condition in ("plain", "placement 1", "placement 2")]
        self.assertEqual(len({each["instructions"] for each in placed}), 1)
        self.assertGreater(len({each["cycles"] for each in placed}), 1)
        rendered, _ = self.evaluate(
            "--render", self.scratch / "out put" / "results.json")
        self.assertEqual(rendered.stdout, page.read_text())

    def test_simulator_flags_reach_every_run(self):
        arguments = ["--configs", "default", "--flavours", "perm",
                     "--placements", "0", "--no-compile-time"]
        checked = "--sim-flags=--check --interrupt-every 53"
        self.passes(*arguments, checked)
        finished, results = self.evaluate(*arguments,
                                          checked + " --no-reversal")
        self.assertEqual((finished.returncode, results["runs"]), (1, []))
        self.fails("use --counts-only", *arguments, "--sim-flags=--fast")

    def test_graphs_are_weighted_by_their_own_function(self):
        few, many = [], []
        for found, rounds in ((few, 1000), (many, 3000)):
            self.plant(rounds=rounds)
            run = run_of(self.passes(*COUNTS), "my program", "perm")
            self.assertEqual(
                sum(run["shuffles"]["executed_by_outcome"].values()),
                run["own"]["instructions"])
            found += [run["shuffles"]["executed_length"], sum(
                run["own"][kind] for kind in ("moves", "permi5", "permi23"))]
        self.assertGreaterEqual(many[0] - few[0], 2000)
        self.assertEqual(many[0] - few[0], many[1] - few[1])

    def test_only_what_changed_is_redone(self):
        first = self.passes(*COUNTS)
        before = self.entries()
        self.assertEqual(self.passes(*COUNTS), first)
        self.assertEqual(self.entries(), before)

        # Another compiler that makes the same code: three files are compiled
        # in two flavours, and nothing is run.
        other = self.scratch / "other build"
        (other / "bin").mkdir(parents=True)
        (other / "lib").symlink_to(BUILD / "lib")
        (other / "bin" / "perm-sim").symlink_to(BUILD / "bin" / "perm-sim")
        shutil.copy(BUILD / "bin" / "clang", other / "bin")
        with (other / "bin" / "clang").open("ab") as file:
            file.write(b"\0")
        self.assertEqual(self.passes(*COUNTS, "--build", other)["runs"],
                         first["runs"])
        after = self.entries()
        self.assertEqual(after["compiled"], before["compiled"] + 6)
        self.assertEqual(after["run"], before["run"])

        (self.folder / "input" / "letter").write_text("y")
        self.passes(*COUNTS)
        self.assertEqual(self.entries()["compiled"], after["compiled"])
        self.assertGreater(self.entries()["run"], after["run"])

    def test_gcc(self):
        page = self.scratch / "summary.md"
        results = self.passes(
            "--flavours", "gcc,stock,perm", "--configs", "default,greedy",
            "--placements", "1", "--no-compile-time", "--summary", page)
        self.assertEqual(
            [(run["configuration"], run["condition"])
             for run in results["runs"] if run["flavour"] == "gcc"],
            [("default", "plain"), ("default", "placement 1")])
        gcc, stock = (run_of(results, "my program", flavour)
                      for flavour in ("gcc", "stock"))
        self.assertNotEqual(gcc["own"], stock["own"])
        control = run_of(self.passes(*COUNTS), "my program", "control")
        self.assertEqual(*(run["all"]["size"] - run["own"]["size"]
                           for run in (gcc, control)))
        self.assertIn("| against GCC | error | against stock | error |\n",
                      page.read_text())

        self.plant("++Sum", when="__sparc__")
        self.fails("stdout differs", *COUNTS, "--flavours", "gcc")

    def test_names_in_latin_1(self):
        name = os.fsdecode("größe".encode("latin-1"))
        (self.folder / "other.c").rename(self.folder / f"{name}.c")
        (self.folder / "input" / name).touch()
        self.folder = self.folder.rename(self.scratch / name)
        results = self.passes(*COUNTS, "--flavours", "stock,perm")
        self.assertEqual(results["programs"][0]["name"], r"gr\xf6\xdfe")
        self.plant("undeclared")
        self.fails(r"gr\xf6\xdfe main.c", *COUNTS, "--flavours", "stock")

    def test_planted_faults(self):
        for fault, message in [
            ("putchar(' ')", "stdout differs from the host's"),
            ("fputc(' ', File)", "result differs from the host's"),
            ('remove("result")', "did not write 'result'"),
            ("Status = 3", "ended with status 3, not 0"),
            ("*(volatile int *)4 = 0", "ended with status 126"),
            ("for (;;)", "did not end within 1,000,000 instructions"),
            ('__asm__(".word 0x1404a529, 0x1404a529")',
             "a baseline executed 2 permis"),
        ]:
            with self.subTest(fault):
                self.plant(fault)
                self.fails(message, *COUNTS, "--flavours", "control",
                           "--max-instructions", "1000000")

    def test_a_wrong_output_fails_again_and_spares_the_other_runs(self):
        self.plant("++Sum", when="__sparc_perm__")
        page = self.scratch / "page.md"
        for _ in range(2):
            results = self.fails("stdout differs", *COUNTS, "--direct",
                                 "--page", page)
            self.assertFalse(page.exists())
            self.assertEqual({run["flavour"] for run in results["runs"]},
                             {"stock"})

    def test_a_profile_comes_from_the_training_input(self):
        arguments = ["--configs", "default,profile", "--flavours", "perm",
                     "--counts-only"]
        self.plant("Status = *Words[1] == '9'")
        self.assertEqual(len(self.passes(*arguments)["runs"]), 2)
        manifest = self.folder / "workload.toml"
        manifest.write_text(MANIFEST.replace('"8"', '"9"'))
        results = self.fails("profile perm: ", *arguments)
        self.assertIn("ended with status 1", results["failures"][0])
        manifest.write_text(MANIFEST.replace('train_args = ["8"]', ""))
        self.assertIn("needs 'train_args'", self.evaluate(*arguments)[0].stderr)

    def test_the_paper_s_configurations_have_no_tuning(self):
        """So greedy's control is as fast as stock."""
        results = self.passes("--configs", "greedy", "--counts-only")
        stock, control = (run_of(results, "my program", flavour)["own"]
                          for flavour in ("stock", "control"))
        self.assertEqual(stock["instructions"], control["instructions"])

    def test_a_program_without_output(self):
        (self.folder / "main.c").write_text("int main(void) { return 0; }")
        (self.folder / "workload.toml").write_text(
            MANIFEST.replace('"result"', ""))
        self.fails("no output to check", *COUNTS)

    def test_a_compile_error(self):
        self.plant("undeclared")
        self.fails("undeclared identifier", *COUNTS)

    def test_a_binary_without_symbols(self):
        self.fails("lacks the symbol __perm_program_start", *COUNTS,
                   "--flavours", "perm", "--flags=-Wl,-s")

    def test_a_missing_build(self):
        finished, results = self.evaluate("--build", self.scratch)
        self.assertEqual((finished.returncode, results), (1, None))
        self.assertIn("bin/clang is missing", finished.stderr)
