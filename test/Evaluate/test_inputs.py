# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""A second evaluation sees each kind of change to what a build reads."""
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from command import BUILD
from sparc_perm.cache import Cache
from sparc_perm.evaluate import measure
from sparc_perm.evaluate.build import Builder
from sparc_perm.evaluate.configurations import CONFIGURATIONS, shares
from sparc_perm.evaluate.manifest import Manifest
from sparc_perm.evaluate.program import prepare
from sparc_perm.evaluate.timing import Timing, time_file
from sparc_perm.failure import Failure
from sparc_perm.process import run
from sparc_perm.tools import Tools

MAIN = """#include <stdio.h>
%s
int main(void) { printf("%%d", VALUE); }
"""


class InputsTest(unittest.TestCase):
    def setUp(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cache = Cache(scratch / "a cache")
        self.folder = scratch / "my program"
        (self.folder / "include").mkdir(parents=True)
        self.manifest = Manifest(self.folder / "workload.toml", ["main.c"],
                                 flags=["-Iinclude"])

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def output(self, flavour="perm", flags=(), limit=100_000):
        """Of one evaluation. The flavour None is the host."""
        builder = Builder(Tools(BUILD), self.cache)
        program = prepare(self.cache, self.manifest)
        if flavour:
            flags = ["-mperm"] * (flavour == "perm") + list(flags)
            binary = builder.link(
                program, builder.target_objects(program, flavour, flags), flags)
            entry = measure.run_on_model(builder, program, binary, [], limit)
        else:
            entry = measure.run_on_host(builder, program)
        return (entry / "stdout").read_text()

    def outputs(self):
        return set(map(self.output, (None, "gcc", "stock", "perm")))

    def test_a_header_that_shadows_another(self):
        self.write("main.c", MAIN % '#include "value.h"')
        self.write("include/value.h", "#define VALUE 1")
        self.assertEqual(self.outputs(), {"1"})
        self.write("value.h", "#define VALUE 2")
        self.assertEqual(self.outputs(), {"2"})

    def test_a_header_that_is_only_asked_for(self):
        self.write("main.c", MAIN % (
            '#if __has_include("more.h")\n#define VALUE 2\n'
            "#else\n#define VALUE 1\n#endif"))
        self.assertEqual(self.output(), "1")
        self.write("include/more.h", "")
        self.assertEqual(self.output(), "2")

    def test_the_environment(self):
        self.write("main.c", MAIN % "#define VALUE (char)255")
        self.assertEqual(self.output(), "-1")
        with mock.patch.dict(os.environ,
                             CCC_OVERRIDE_OPTIONS="#+-funsigned-char"):
            self.assertEqual(self.output(), "255")

    def test_a_response_file_within_another(self):
        self.write("main.c", MAIN % "#define VALUE (char)255")
        self.manifest.flags = ["@outer"]
        self.write("outer", "@inner")
        for flag, expected in (("-O1", "-1"), ("-funsigned-char", "255")):
            self.write("inner", flag)
            self.assertEqual(self.output(), expected)

    def test_a_file_that_the_assembler_reads(self):
        self.write("main.c", MAIN % (
            r'__asm__(".data\nText: .incbin \"text\"\n.text");' "\n"
            "extern char Text[];\n#define VALUE Text[0]"))
        for letter in "ab":
            self.write("text", letter)
            self.assertEqual(self.outputs(), {str(ord(letter))})

    def test_a_library_that_the_flags_name(self):
        self.write("main.c", MAIN % "extern int VALUE;")
        tools = Tools(BUILD)
        for value in "12":
            self.write("value.c", f"int VALUE = {value};")
            run([tools.clang, "-c", "value.c"], self.folder)
            run([tools.stock.with_name("llvm-ar"), "r", "libvalue.a",
                 "value.o"], self.folder)
            self.assertEqual(
                self.output(flags=["-L.", "-Wl,-uVALUE", "-lvalue"]), value)

    def test_standard_input_from_outside(self):
        self.write("main.c", MAIN % "#define VALUE getchar()")
        self.manifest.stdin = str(self.folder / "text")
        for letter in "ab":
            self.write("text", letter)
            self.assertEqual(self.output(), str(ord(letter)))

    def test_bitcode_is_shared_only_under_equal_flags(self):
        self.write("main.c", MAIN % "#define VALUE 1")
        builder = Builder(Tools(BUILD), self.cache)
        program = prepare(self.cache, self.manifest)
        greedy, naive, slots, layout = (
            builder.bitcode(program, "main.c", "perm", each.flags("perm"))
            for each in (CONFIGURATIONS["greedy"], CONFIGURATIONS["naive"],
                         CONFIGURATIONS["without-slots"],
                         shares(builder.tools.clang)["without-layout"]))
        self.assertEqual(greedy, naive)
        self.assertEqual(len({each.folder for each in (greedy, slots, layout)}),
                         3)

    def test_a_split_build_that_differs_from_a_direct_one(self):
        self.write("main.c", MAIN % (
            "#ifdef __sparc_perm__\n#define VALUE 1\n#else\n#define VALUE 2\n"
            "#endif"))
        builder = Builder(Tools(BUILD), self.cache)
        file = prepare(self.cache, self.manifest), "main.c"
        timing = Timing([CONFIGURATIONS["default"]], (), 1, back_ends=True)
        stock = builder.bitcode(*file, "perm", [])
        with (mock.patch.object(builder, "bitcode", return_value=stock),
              self.assertRaisesRegex(Failure, "use --direct")):
            time_file(builder, timing, [], file)

    def test_a_lower_limit(self):
        self.write("main.c", MAIN % "#define VALUE 1")
        self.assertEqual(self.output(), "1")
        with self.assertRaisesRegex(Failure, "did not end within 10 "):
            self.output(limit=10)

    def test_the_date_is_fixed(self):
        self.write("main.c", MAIN % "#define VALUE puts(__DATE__ __TIME__) * 0")
        self.assertEqual(self.outputs(), {"Jan  1 197000:00:00\n0"})

    def test_a_source_that_changes_during_an_evaluation(self):
        self.write("main.c", MAIN % "#define VALUE 1")
        builder = Builder(Tools(BUILD), self.cache, direct=True)
        program = prepare(self.cache, self.manifest)
        first = builder.target_objects(program, "stock", [])[0]
        first.folder.rename(self.folder / "evicted")
        self.write("main.c", MAIN % "#define VALUE 2")
        with self.assertRaisesRegex(Failure, "changed during the evaluation"):
            builder.target_objects(program, "stock", [])
