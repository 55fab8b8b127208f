# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The modules that all scripts share: processes, jobs and the cache."""
import operator
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from sparc_perm.cache import Cache, file_digest, folder_digest
from sparc_perm.failure import Failure, SetupError
from sparc_perm.jobs import Jobs
from sparc_perm.process import execute, run
from sparc_perm.tools import program_digest

#: Its one task says when it has started, and would then take an hour.
LONG_COMMAND = """
import sys
from sparc_perm.cli import exit_status
from sparc_perm.jobs import Jobs
from sparc_perm.process import run
def task(item):
    run(["sh", "-c", "echo $$ >&2; exec sleep 3600"], show_stderr=True)
sys.exit(exit_status("long", lambda: Jobs(1).map("", task, [1, 2])))
"""


class ProcessTest(unittest.TestCase):
    def test_streams_and_status(self):
        finished = execute(["sh", "-c", 'cat; echo "$WORD" >&2; exit 3'],
                           stdin=b"\xf6", env={"WORD": "said"})
        self.assertEqual(
            (finished.status, finished.stdout, finished.stderr,
             finished.timed_out), (3, b"\xf6", "said\n", False))

    def test_a_failure_shows_both_ends_of_a_long_message(self):
        with self.assertRaisesRegex(
                Failure, r"(?s)^status 1 from sh -c .*\n  1\n.*\.\.\..*  999$"):
            run(["sh", "-c", "seq 999 >&2; false"])

    def test_a_missing_program(self):
        with self.assertRaisesRegex(SetupError, "cannot run no-such-program"):
            execute(["no-such-program"])

    def test_a_time_limit(self):
        finished = execute(["sleep", "3600"], wall_limit=0.01)
        self.assertEqual((finished.status, finished.timed_out),
                         (-signal.SIGKILL, True))


class JobsTest(unittest.TestCase):
    def test_a_failed_task_stops_no_other(self):
        outcomes = {
            outcome.item: outcome.result for outcome
            in Jobs(2).run("", lambda name: run([name]), ["false", "true"])}
        self.assertIsInstance(outcomes["false"], Failure)
        self.assertEqual(outcomes["true"].status, 0)

    def test_another_executor(self):
        self.assertEqual(
            Jobs(2, ProcessPoolExecutor).map("", operator.neg, range(4)),
            [0, -1, -2, -3])

    def test_an_interrupt_ends_the_children(self):
        with subprocess.Popen(
                [sys.executable, "-c", LONG_COMMAND], stderr=subprocess.PIPE,
                text=True, preexec_fn=lambda: signal.signal(
                    signal.SIGINT, signal.SIG_DFL)) as command:
            child = int(command.stderr.readline())
            command.send_signal(signal.SIGINT)
            self.assertEqual(command.stderr.read(), "\nlong: interrupted\n")
        self.assertEqual(command.returncode, 130)
        self.assertRaises(ProcessLookupError, os.kill, child, 0)


class CacheTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cache = Cache(self.folder)

    def test_work_that_fails_leaves_no_entry(self):
        def fail(entry):
            (entry / "half").touch()
            raise Failure("planted")

        self.assertRaises(Failure, self.cache.entry, "kind", 1, fail)
        entry = self.cache.entry("kind", 1, lambda new: (new / "whole").touch())
        self.assertEqual(os.listdir(entry), ["whole"])
        self.assertEqual(self.cache.entry("kind", 1, fail), entry)

    def test_a_value_is_computed_once_for_each_key(self):
        self.assertEqual([self.cache.value("kind", key, lambda: value)
                          for key, value in ("ax", "ay", "bz")], list("xxz"))

    def test_a_digest_follows_a_file(self):
        path = self.folder / "file"
        digests = {file_digest(path)}
        for text in ("a", "bc"):
            path.write_text(text)
            digests.add(file_digest(path))
        self.assertEqual(len(digests), 3)

    def test_a_program_s_digest_covers_its_shared_libraries(self):
        (self.folder / "a.c").write_text("int main(void) { return 0; }")
        run(["clang-19", "-shared", "a.c", "-o", "liba.so"], self.folder)
        run(["clang-19", "-L.", "-la", "-Wl,-rpath,$ORIGIN", "-o", "first"],
            self.folder)
        before = program_digest(self.folder / "first")
        shutil.copy(self.folder / "first", self.folder / "second")
        self.assertEqual(program_digest(self.folder / "second"), before)
        with (self.folder / "liba.so").open("ab") as library:
            library.write(b"\0")
        shutil.copy(self.folder / "first", self.folder / "third")
        self.assertNotEqual(program_digest(self.folder / "third"), before)

    def test_a_loop_of_links_adds_nothing(self):
        before = folder_digest(self.folder)
        (self.folder / "loop").symlink_to(".")
        self.assertEqual(folder_digest(self.folder), before)
