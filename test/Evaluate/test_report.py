# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The report's arithmetic and escaping, on counts that are made up here."""
import json
import re
import tempfile
import unittest
from pathlib import Path
from statistics import fmean

from sparc_perm.evaluate import document, manifest, plots, results, slides
from sparc_perm.evaluate.measure import COUNTERS
from sparc_perm.evaluate.plan import SAMPLE
from sparc_perm.evaluate.report import report
from sparc_perm.evaluate.summary import summary
from sparc_perm.failure import Failure

#: Own instructions as stock, control and -mperm. The library adds 1,000.
COUNTS = {"fast": (1000, 800, 400), "slow": (1000, 1000, 1600)}


def made_up_run(program, configuration, flavour, count):
    def scope(instructions):
        return dict.fromkeys(COUNTERS, 0) | {
            "instructions": instructions, "cycles": 2 * instructions,
            "annulled": 200 * (flavour == "perm"), "icache_stalls": 0,
            "size": 4096, "moves": instructions // 10, "reversal_cycles": 3}

    return {"program": program, "configuration": configuration,
            "flavour": flavour, "condition": "plain", "own": scope(count),
            "all": scope(count + 1000),
            "shuffles": {
                "graphs": 50, "optimal_length": 100, "executed_length": 40,
                "heuristic_misses": 1, "heuristic_excess": 2,
                "heuristic_worst": 2, "heuristic_executed_excess": 10,
                "unweighted_graphs": 0, "executed_by_origin": {"call": 40},
                "executed_by_outcome": {"optimal": 160,
                                        "assigned": count - 160},
                "outcomes": {"optimal": 6, "assigned": 3,
                             "unsupported:setjmp": 1}}}


def made_up(counts=COUNTS):
    names = ("default", "ilp")
    return {
        "version": 1, "command": "scripts/evaluate", "engine": "pipeline",
        "interrupt_cycles": 80000, "processor": "a processor",
        "stock_compiler": "clang", "failures": [], "placements": 0,
        "simulator_flags": [], "standard": False,
        "programs": [{
            "name": name, "group": "integer", "description": "",
            "package_version": "",
            "compile_seconds": {"whole": {"stock": 10, "default": 12},
                                "back_end": {"stock": 4, "default": 5}},
        } for name in counts],
        "configurations": [{"name": name, "description": "", "flags": []}
                           for name in names],
        "runs": [made_up_run(program, name, flavour, count)
                 for program, row in counts.items() for name in names
                 for flavour, count in zip(("stock", "control", "perm"), row)]}


def markdown(data):
    return document.markdown(report(results.Results(data)))


class ReportTest(unittest.TestCase):
    def test_figures(self):
        text = markdown(made_up())
        for line in [
            # Cycles in three ways, instructions in three, and sizes.
            "| fast | −30.00 | −30.00 | −60.00 | −30.00 | −60.00 | −40.00 | 0",
            "| fast | −22.22 | −22.22 | −50.00 | −22.22 | −50.00 | −25.00 | 0",
            # The square roots of 0.7 * 1.3 and of 0.4 * 1.6.
            "| **integer mean** | **−4.61** | **−4.61** | **−20.00** |",
            "| Instructions, own code | the control | slow | +60.00 |",
            "| **slides, mean** | **−0.66** |",
            "| ilp | 100 | 2 | 2 | 2.000 | 25.000 | 1.0000 |",
            # Optimal functions execute 160 of 400 and 160 of 1,600.
            "| ilp | optimal | 12 | 60.0 | 25.0 |",
            "setjmp (2)",
            # 40 of 400 instructions are movs, and the other 360 the bound.
            "| fast | 10.00 | 0.00 | 0.00 | 0.00 | −64.00 |",
            "| default | off | fast | 0 | 0 | 750.00 | 1071.43 |",
            "| fast | 10.0 | +20.00 | 4.0 | +25.00 |",
        ]:
            with self.subTest(line):
                self.assertIn(line, text)

    def test_the_summary_counts_annulled_slots(self):
        text = " ".join(markdown(made_up()).split())
        # The square roots of 0.6 * 1.8 and of 0.7 * 1.3.
        self.assertIn("by −20.00% against stock, or by +3.92% if annulled",
                      text)
        self.assertIn("with the library, by −4.61% against stock", text)
        self.assertIn("instructions change by −10.56%.", text)

    def test_cycles_are_averaged_over_placements(self):
        data = made_up({"fast": (1000, 1000, 600)}) | {"placements": 1}
        data["runs"] += [
            made_up_run("fast", "default", flavour, count)
            | {"condition": "placement 1"}
            for flavour, count in (("stock", 600), ("perm", 2200))]
        text = markdown(data)
        # The square root of 0.8 * 2. The control lacks a run.
        self.assertIn("| fast | +26.49 | 60.00 | −20.00 | +100.00 |", text)
        self.assertIn("| fast | – | – | – | – |", text)
        self.assertIn("| Cycles, with the library | stock | fast | +26.49 |",
                      text)

    def test_targets(self):
        data = of_the_suite(with_gcc(
            {"fast": (2000, 1000, 200), "slow": (1000, 1000, 700)}, 1))
        self.assertNotIn("Targets", markdown(data))
        text = markdown(data | {"standard": True})
        for line in [
            # The square root of 1,200 / 1,600 * 1,700 / 1,600.
            "| cycles against GCC, mean | met | −5.00 | −10.73 |",
            "| cycles against GCC, worst program | MISSED | +3.00 | +6.25 |",
            "| compile time against stock | MISSED | +15.00 | +20.00 |",
        ]:
            with self.subTest(line):
                self.assertIn(line, text)

    def test_a_failed_run_is_shown_and_voids_the_mean(self):
        data = made_up()
        data["runs"] = [run for run in data["runs"] if (
            run["program"], run["flavour"]) != ("slow", "perm")]
        data["failures"] = ["slow default perm: stdout differs"]
        text = markdown(data)
        self.assertIn("| **integer mean** | **–** |", text)
        self.assertIn("slow default perm: stdout differs", text)
        self.assertNotIn("gave the output", text)

    def test_names_stay_text(self):
        name = '<script>"a|b"</script>'
        blocks = report(results.Results(made_up({name: (3, 2, 1)})))
        page = document.html(blocks)
        self.assertIn("<svg", page)
        self.assertIn("&lt;script&gt;&quot;a|b", page)
        self.assertNotIn("<script", page)
        self.assertIn(r'| \<script\>"a\|b"\</script\> |',
                      document.markdown(blocks))

    def test_a_released_results_file(self):
        found = results.load(Path(__file__).parent / "Inputs"
                             / "results-0.1.0.json")
        text = document.markdown(report(found))
        self.assertIn("| swap | −27.10 |", text)
        self.assertNotIn("GCC", text)
        self.assertIn("<svg", document.html(report(found)))
        self.assertRegex(document.markdown(summary(found)),
                         r"\| swap \| −27.10 \| 0.00 \| −27.02 \|")

    def test_the_slides_means(self):
        self.assertEqual(
            [round(100 * (1 - fmean(slides.ratios(name))), 2)
             for name in slides.COALESCERS], [0.65, 0.75, 2.53, 10.19])

    def test_ticks_span_the_values_and_zero(self):
        self.assertEqual(plots.ticks([-1.5, 7]), [-2, 0, 2, 4, 6, 8])
        self.assertEqual(len(plots.ticks([0])), 2)

    def test_other_files_are_refused(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "r.json")
        for text, message in [("[]", "not a results file"),
                              ('{"version": 1', "not a results file"),
                              (json.dumps(made_up() | {"version": 2}),
                               "has version 2")]:
            path.write_text(text)
            with self.subTest(text), self.assertRaisesRegex(Failure, message):
                results.load(path)


def with_gcc(counts, second):
    """`second` scales the perm flavour's count in the second placement."""
    data = made_up(counts) | {"placements": 1, "gcc_compiler": "gcc 12"}
    data["runs"] += [made_up_run(name, "default", "gcc", 600)
                     for name in counts]
    data["runs"] += [
        made_up_run(run["program"], "default", run["flavour"],
                    run["own"]["instructions"]
                    * (second if run["flavour"] == "perm" else 1))
        | {"condition": "placement 1"}
        for run in data["runs"] if run["configuration"] == "default"]
    return data


def of_the_suite(data):
    for program in data["programs"]:
        program |= {"in_suite": True, "flavours": ["gcc"]}
    return data


def add_study(data, name, study, counts, **settings):
    """`counts` has the own instructions of each program, by flavour."""
    data["configurations"].append({
        "name": name, "description": "what this part does", "flags": [],
        "study": study, **settings})
    data["runs"] += [
        made_up_run(program["name"], name, flavour, count)
        for program in data["programs"] if program.get("in_sample", True)
        for flavour, count in counts.items()]


def add_widths(data, counts):
    """`counts` has each coalescer's control, and then its four widths."""
    data["synthesis"] = [{"width": width, "luts": 300 * width}
                         for width in range(2, 6)]
    for base, (control, *row) in counts.items():
        if base != "default":
            add_study(data, base, "",
                      {"stock": 1000, "control": control, "perm": row[-1]})
        for width, count in enumerate(row, 2):
            add_study(data, f"{base}-width-{width}", "width", {"perm": count},
                      base=base, width=width)
    for run in data["runs"]:
        run["bound"] = {
            "cycles": 1000, "moves": 30,
            "classes": [{"name": name, "description": "", "moves": moves}
                        for name, moves in (("lone_copy", 9), ("twice", 21))],
            "bounds": {"every_copy": 40, "any_permutation": 3, "two_movs": 7},
            "width_estimates": [{"width": width, "saved": 2}
                                for width in (6, 8, 16, 32)]}


def summary_of(data):
    return " ".join(document.markdown(summary(results.Results(data))).split())


class SummaryTest(unittest.TestCase):
    def test_cycles_come_first_against_each_baseline(self):
        text = summary_of(with_gcc(COUNTS, 1))
        # 1,400 against 1,600, 2,000 and 1,800.
        self.assertIn(
            "| fast | −12.50 | 0.00 | −30.00 | 0.00 | −22.22 | 0.00 |",
            text.partition("## Programs that got slower")[0])
        self.assertIn("Against GCC, the cycles rise in 1 of the 2 programs: "
                      "slow. Against stock", text)
        self.assertIn("to compile all programs changes by +20.00%", text)

    def test_a_loss_is_listed_even_if_it_may_be_chance(self):
        text = summary_of(with_gcc({"fast": (1000, 3000, 900)}, 2))
        # The square root of 0.95 * 1.4.
        self.assertIn("| +15.33 | 22.50 |", text)
        self.assertIn("programs: fast. For fast, the rise is less than twice "
                      "its error. No program takes more cycles than with the "
                      "control.", text)

    def test_the_full_report_has_gcc_too(self):
        self.assertIn("| Cycles, with the library | GCC | slow | +62.50 |",
                      markdown(with_gcc(COUNTS, 1)))

    def test_it_is_short_for_all_of_our_programs(self):
        ours = manifest.suite() + manifest.held_out()
        data = with_gcc({each.name: (1000, 1000, 1001) for each in ours}, 2)
        for program, each in zip(of_the_suite(data)["programs"], ours):
            program |= {"group": each.group, "in_sample": each.name in SAMPLE,
                        "in_suite": each in manifest.suite()}
        for part in range(20):
            add_study(data, f"without-{part}", "share", {"perm": 1100})
        for level in ("O3", "Os"):
            add_study(data, level, "level", {"perm": 900, "gcc": 900},
                      level=f"-{level}")
        add_study(data, "profile", "profile", {"perm": 900})
        data["configurations"].pop(1)
        add_widths(data, dict.fromkeys(["default", *slides.COALESCERS],
                                       (2000, 1900, 1800, 1700, 1600))
                   | {"naive": (9000, 2000, 2000, 2000, 2000)})
        text = summary_of(data)
        self.assertIn("a sample of the suite: byacc", text)
        self.assertLess(len(re.findall(r"\S*\w\S*", text)), 2000)
        self.assertNotRegex(text, r"\d / |±")

    def test_an_outlier_shows(self):
        data = of_the_suite(with_gcc({
            "a": (1000, 1000, 600), "b": (1000, 1000, 760),
            "odd": (1000, 1000, 8), "apart": (1000, 1000, 9000),
            "classes": (1000, 1000, 9000)}, 1))
        _, _, odd, apart, classes = data["programs"]
        odd["group"] = "numerical"
        apart |= {"group": "held-out", "in_suite": False}
        classes |= {"group": "c++", "flavours": []}
        data["runs"] = [run for run in data["runs"] if (
            run["program"], run["flavour"]) != ("classes", "gcc")]
        text = summary_of(data)
        # Of 1, 1.1 and 0.63.
        self.assertIn("| **suite mean** | **−11.51** |", text)
        self.assertIn("| **suite median** | **0.00** |", text)
        self.assertIn("best on odd. Without it, the mean of −11.51% would be "
                      "+4.88%.", text)
        self.assertIn("| classes | – | – | +400.00 |", text)
        self.assertIn("Against GCC, the cycles rise in 2 of the 4 programs",
                      text)

    def test_when_the_hardware_pays(self):
        data = made_up({"fast": (1000, 1000, 980)})
        add_widths(data, {"default": (1000, 990, 980, 980, 980),
                          "naive": (3000, 2880, 2600, 2600, 2640)})
        text = summary_of(data)
        for line in [
            "| % more LUTs | 4.0 | 6.0 | 8.0 | 10.0 |",
            "| cycles, naive | −3.00 | −10.00 | −10.00 | −9.00 |",
            "It pays under naive at width 3 and 4. At no width does it pay "
            "under default. The default compiler does best at width 3, where "
            "6.0% more LUTs change the cycles by −1.00%",
            "takes 80.0% more cycles than the default compiler takes without",
            "| a permi of width 6, estimated | −0.20 |",
            "take 3.00% of the cycles. The largest kinds are twice (2.10%)",
        ]:
            with self.subTest(line):
                self.assertIn(line, text)

    def test_studies(self):
        data = with_gcc({"fast": (1000, 800, 600)}, 1)
        add_study(data, "without-x", "share", {"perm": 1500})
        add_study(data, "O3", "level", {"gcc": 280}, level="-O3")
        add_study(data, "profile", "profile", {"perm": 200})
        text = summary_of(data)
        # With the library, the default has 1,600.
        for line in ["| x | what this part does | −36.00 |",
                     "| **permi** | **the new hardware** | **−11.11** |",
                     "our -O2 against GCC's -O3 | +25.00 |",
                     "cycles, against no profile | −25.00 |"]:
            with self.subTest(line):
                self.assertIn(line, text)

    def test_names_stay_text(self):
        self.assertNotIn("[a]", summary_of(with_gcc({"[a](b)": (3, 2, 4)}, 1)))

    def test_it_refuses_to_hide_a_failure(self):
        for change in ({"failures": ["slow: wrong"]}, {"engine": "fast"}):
            with self.subTest(change), self.assertRaises(Failure):
                summary_of(made_up() | change)
