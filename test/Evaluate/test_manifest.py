# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Manifests as users write them, good and bad."""
import tempfile
import unittest
from pathlib import Path

from sparc_perm.cache import Cache
from sparc_perm.evaluate import manifest, program
from sparc_perm.failure import Failure

MINIMAL = 'version = 1\nsources = ["*.c"]\n'


class ManifestTest(unittest.TestCase):
    def setUp(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cache = Cache(scratch / "a [cache]")
        self.folder = scratch / "my [program]"
        self.folder.mkdir()
        self.path = self.folder / "workload.toml"
        for name in ("b.c", "a.c", "notes.txt"):
            (self.folder / name).touch()

    def prepare(self, text):
        self.path.write_bytes(text.encode() if isinstance(text, str) else text)
        return program.prepare(self.cache, *manifest.select([str(self.folder)]))

    def test_defaults(self):
        found = self.prepare(MINIMAL)
        self.assertEqual((found.name, found.manifest.group, found.sources),
                         ("my [program]", "user", ["a.c", "b.c"]))

    def test_saved_on_windows(self):
        found = self.prepare("\ufeff" + MINIMAL.replace("\n", "\r\n\r\n"))
        self.assertEqual(found.sources, ["a.c", "b.c"])

    def test_exclude_matches_another_spelling(self):
        found = self.prepare(MINIMAL + 'exclude = ["./a.c"]')
        self.assertEqual(found.sources, ["b.c"])

    def test_generated_source_and_input(self):
        found = self.prepare(
            'version = 1\nsources = ["{build}/*.c"]\nstdin = "in"\n'
            'prepare = ["touch {build}/made.c", "echo {x} > {input}/in"]')
        self.assertEqual([Path(each).name for each in found.sources],
                         ["made.c"])
        self.assertEqual((found.input / "in").read_text(), "{x}\n")

    def test_prepare_runs_again_when_its_folder_changes(self):
        text = MINIMAL + 'prepare = ["cat *.txt > {input}/in"]'
        self.assertEqual((self.prepare(text).input / "in").read_text(), "")
        (self.folder / "more.txt").write_text("new")
        self.assertEqual((self.prepare(text).input / "in").read_text(), "new")

    def test_prepare_sees_a_change_that_its_lines_do_not_name(self):
        text = MINIMAL + 'prepare = ["cat ../*.txt > {input}/in"]'
        (self.folder.parent / "outside.txt").write_text("old")
        first = self.prepare(text).input
        self.assertEqual(self.prepare(text).input, first)
        (self.folder.parent / "outside.txt").write_text("new")
        self.assertEqual((self.prepare(text).input / "in").read_text(), "new")

    def test_an_empty_folder_and_a_linked_one_are_input(self):
        (self.folder / "input").mkdir()
        self.prepare(MINIMAL)
        (self.folder / "input" / "empty").mkdir()
        self.assertTrue((self.prepare(MINIMAL).input / "empty").is_dir())
        (self.folder / "data").mkdir()
        (self.folder / "input" / "link").symlink_to("../data")
        for text in ("old", "new"):
            (self.folder / "data" / "in").write_text(text)
            self.assertEqual(
                (self.prepare(MINIMAL).input / "link/in").read_text(), text)

    def test_a_source_is_not_taken_for_an_option(self):
        for name in ("-o.c", "@.c"):
            (self.folder / name).touch()
        self.assertEqual(self.prepare(MINIMAL).sources[:2], ["./-o.c", "./@.c"])

    def test_mistakes_name_their_cause(self):
        for text, message in [
            ("", "version = 1"),
            (MINIMAL.replace("1", "2"), "version = 1"),
            ("version = 1", "'sources' must name"),
            (MINIMAL + "args = [", "workload.toml: Invalid"),
            (MINIMAL + "Flags = []", "did you mean 'flags'"),
            (MINIMAL + 'flags = "-O3"', "'flags' must be a list of strings"),
            (MINIMAL + "args = [3]", "'args' must be a list of strings"),
            (MINIMAL + "status = true", "'status' must be an integer"),
            (MINIMAL + "status = 256", "from 0 to 255"),
            (MINIMAL + r'args = ["a\u0000"]', "'args' holds a NUL"),
            (MINIMAL + r'stdin = "\u0000"', "'stdin' holds a NUL"),
            (MINIMAL + "args = " + "[" * 5000, "workload.toml: "),
            (MINIMAL + "#" * (1 << 20), "at most 1 MiB"),
            (MINIMAL + 'stdin = "absent"', "not in input/"),
            (MINIMAL + 'train_stdin = "absent"', "train_stdin names 'absent'"),
            (MINIMAL + "train_args = []", "training input must differ"),
            (MINIMAL + "train_args = 3", "'train_args' must be a list"),
            (MINIMAL + 'exclude = ["*.c"]', "every source is excluded"),
            (MINIMAL + 'prepare = ["false | cat"]', "status 1 from bash"),
            (MINIMAL.replace("*.c", "c.c"), "'c.c' matches no file"),
            (MINIMAL.replace("*.c", "*.txt"), "notes.txt is not a C or C"),
            (MINIMAL.encode("utf-16"), "saved as UTF-8"),
        ]:
            with (self.subTest(message),
                  self.assertRaisesRegex(Failure, message)):
                self.prepare(text)

    def test_selection(self):
        names = [each.name for each in manifest.select(["lua", "integer"])]
        self.assertEqual(names[0], "lua")
        self.assertEqual(len(names), len(set(names)))
        self.assertGreaterEqual(len(names), 8)
        with self.assertRaisesRegex(Failure, "the suite has only .*lua"):
            manifest.select(["lau"])
        (self.folder / "lua.toml").write_text(MINIMAL)
        with self.assertRaisesRegex(Failure, "both named 'lua'"):
            manifest.select(["lua", str(self.folder / "lua.toml")])

    def test_the_held_out_programs_are_a_group_outside_the_suite(self):
        names = [each.name for each in manifest.select(["held-out"])]
        self.assertEqual(names, ["cmark", "lz4", "mujs"])
        self.assertFalse({each.name for each in manifest.suite()} & set(names))
