"""The parts of scripts/rtl, on circuits small enough to check by eye."""
import contextlib
import io
import sys
import unittest
from unittest import mock

from sparc_perm.failure import Failure
from sparc_perm.rtl import design, main, prove, synth
from sparc_perm.rtl.circuit import Answer, Circuit, Query

# both = a & b; last is both, a cycle later.
DELAY = Circuit("""aag 4 2 1 2 1
2
4
6 8
8
6
8 2 4
i0 a
i1 b
o0 both
o1 last
""")


def cell(kind, **pins):
    return {"type": kind, "connections": pins}


class QueryTest(unittest.TestCase):
    def test_a_latch_carries_a_value_into_the_next_cycle(self):
        query = Query(DELAY)
        query.require(0, "a", "b")
        query.deny(1, "last")
        self.assertIs(query.solve(60), Answer.IMPOSSIBLE)

    def test_the_first_state_is_arbitrary(self):
        for constrain in Query.require, Query.deny:
            query = Query(DELAY)
            constrain(query, 0, "last")
            self.assertIs(query.solve(60), Answer.POSSIBLE)

    def test_a_solution_gives_the_inputs(self):
        query = Query(DELAY)
        query.drive(0, "a", True)
        query.deny(1, "last")
        self.assertIs(query.solve(60), Answer.POSSIBLE)
        self.assertEqual([query.value(0, port) for port in "ab"], [1, 0])

    def test_a_cut_output_is_free(self):
        query = Query(DELAY)
        query.cut(0, "both")
        query.require(0, "a", "b")
        query.deny(1, "last")
        self.assertIs(query.solve(60), Answer.POSSIBLE)

    def test_a_misspelt_premise_is_an_error(self):
        with self.assertRaisesRegex(Failure, "no port 'c'"):
            Query(DELAY).require(0, "c")


class VerdictTest(unittest.TestCase):
    def run_on_delay(self, *arguments):
        """Runs the command line with one obligation, which is true."""
        query = Query(DELAY)
        query.require(0, "both")
        query.deny(0, "a")
        output = io.StringIO()
        with (mock.patch.multiple(
                prove, elaborate=lambda *_: DELAY, search=lambda *_: None,
                obligations=lambda *_: [prove.Obligation("it", query)]),
              mock.patch.object(sys, "argv", ["rtl", *arguments]),
              contextlib.redirect_stdout(output)):
            return main.main(), output.getvalue()

    def test_a_time_out_is_no_proof(self):
        self.assertEqual(self.run_on_delay("prove")[0], 0)
        status, output = self.run_on_delay("prove", "--time-limit", "1e-9")
        self.assertEqual(status, 1)
        self.assertIn("timed out at: it", output)
        self.assertNotIn("proved", output)

    def test_a_fault_that_is_proved_is_not_caught(self):
        status, output = self.run_on_delay("refute")
        self.assertEqual(status, 1)
        self.assertIn("NOT caught", output)

    def test_a_fault_must_fit_the_source(self):
        fault = design.read_faults()["lost-move"]
        with self.assertRaisesRegex(Failure, "exactly once"):
            fault.plant({fault.file: ""})


class MeasureTest(unittest.TestCase):
    PORTS = {"rs1_phys": {"bits": [4]}, "rs2_phys": {"bits": ["0"]}}

    def test_luts_and_depth(self):
        cells = [
            cell("INV", I=[2], O=[3]),
            cell("RAM32M", ADDRA=[2, 3], DOA=[4], ADDRD=[2], DOD=[5], DIA=[6]),
            cell("LUT2", I0=[4], I1=[5], O=[6]),
            cell("FDRE", D=[6], Q=[7]),
            cell("LUT1", I0=[7], O=[8]),
        ]
        figures = synth.measure({"ports": self.PORTS,
                                 "cells": dict(enumerate(cells))})
        self.assertEqual(figures, synth.Figures(
            flip_flops=1, logic_luts=3, memory_luts=4, look_up_depth=2,
            depth=3))
        self.assertEqual(figures.luts, 7)

    def test_no_cell_goes_uncounted(self):
        with self.assertRaisesRegex(Failure, "SRL16E"):
            synth.measure({"ports": self.PORTS, "cells": {0: cell("SRL16E")}})


unittest.main()
