# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""A placement moves the functions that it is asked to move."""
import tempfile
import unittest
from pathlib import Path

from command import BUILD, SMALL_PROGRAM
from sparc_perm import placement
from sparc_perm.evaluate.measure import Layout
from sparc_perm.process import run
from sparc_perm.tools import Tools


class Placements(unittest.TestCase):
    def distances(self, files, first, second):
        """Between two functions in the cache, in each of four placements."""
        tools = Tools(BUILD)
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (scratch / "main.c").write_text(SMALL_PROGRAM)
        found, outputs = set(), set()
        for number in range(1, 5):
            (scratch / "placed.ld").write_text(
                placement.linker_script(tools.sysroot, number, files))
            run([tools.clang, "-O2", "-ffunction-sections", "-T", "placed.ld",
                 "main.c", "-o", "main"], scratch)
            outputs.add(run([tools.simulator, "--fast", "main"], scratch).text)
            at = {each.name: each.address
                  for each in Layout(scratch / "main").functions}
            found.add((at[first] - at[second]) % placement.GAP_LIMIT)
        self.assertEqual(len(outputs), 1)
        return found

    def test_the_libraries_move_and_the_program_keeps_its_order(self):
        files = placement.LIBRARIES
        self.assertEqual(len(self.distances(files, "printf", "_malloc_r")), 4)
        self.assertEqual(len(self.distances(files, "main", "turn")), 1)

    def test_all_functions_can_move(self):
        self.assertEqual(
            len(self.distances(placement.ALL_FILES, "main", "turn")), 4)
