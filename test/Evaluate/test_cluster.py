# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""--scheduler, with a Dask scheduler and two workers on loopback."""
import json
import os
import pickle
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from command import BUILD, command, evaluate, small_program
from sparc_perm.campaigns.main import CAMPAIGNS
from sparc_perm.campaigns.options import Options
from sparc_perm.campaigns.rig import Rig
from sparc_perm.tools import Tools

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard",
            "--dashboard-address", "127.0.0.1:0"]
PATIENCE_SECONDS = 300
SWEEP = ["--sweep", "--windows={4,8}", "--flavours", "control,perm",
         "--placements", "0"]
#: It says which worker runs it, and waits for the test.
HELD = """prepare = [
  "echo ${WORKER-} >> started",
  "timeout 300 sh -c 'until test -e go; do sleep 0.1; done'",
]"""


def wait_until(condition):
    end = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError("the cluster makes no progress")
        time.sleep(0.1)


def text_of(path):
    return path.read_text() if path.exists() else ""


class ClusterTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, name, arguments):
        """Its messages go to a file of that name."""
        with (self.scratch / name).open("w") as log:
            process = subprocess.Popen(
                arguments, stdout=log, stderr=log, cwd=self.scratch,
                env=os.environ | {"WORKER": name, "TMPDIR": str(self.scratch)})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def start_cluster(self, *workers):
        """Returns the address, and the processes by name."""
        dask, file = [sys.executable, "-m"], self.scratch / "scheduler.json"
        processes = {"scheduler": self.start("scheduler", [
            *dask, "distributed.cli.dask_scheduler", *LOOPBACK, "--port", "0",
            "--scheduler-file", file])}
        wait_until(lambda: text_of(file).endswith("}"))
        address = json.loads(file.read_text())["address"]
        for name in workers:
            processes[name] = self.start(name, [
                *dask, "distributed.cli.dask_worker", address, *LOOPBACK,
                "--no-nanny", "--nthreads", "1"])
        wait_until(lambda: all("Registered to" in text_of(self.scratch / name)
                               for name in workers))
        return address, processes

    def start_held_sweep(self, address):
        """Returns the process, the program, and the worker that is held."""
        folder = small_program(self.scratch, HELD)
        self.addCleanup((folder / "go").touch)
        client = self.start("client", command(
            "evaluate", folder, *SWEEP, "--output", self.scratch / "remote",
            "--scheduler", address))
        wait_until(lambda: text_of(folder / "started").endswith("\n")
                   or client.poll() is not None)
        self.assertIsNone(client.poll(), text_of(self.scratch / "client"))
        return client, folder, text_of(folder / "started").strip()

    def campaign(self, state, *arguments):
        return subprocess.run(
            command("campaign", "constructs", "--count", "2", "--json",
                    "--state", self.scratch / state, *arguments),
            capture_output=True, text=True)

    def test_the_results_are_those_of_a_local_run(self):
        address, processes = self.start_cluster("one", "two")
        remote = self.campaign("remote state", "--scheduler", address)
        self.assertIn("ran 2 cases", remote.stderr)
        self.assertEqual(json.loads(remote.stdout),
                         json.loads(self.campaign("local state").stdout))

        client, folder, busy = self.start_held_sweep(address)
        processes[busy].kill()
        processes[busy].wait()
        (folder / "go").touch()
        self.assertEqual(client.wait(PATIENCE_SECONDS), 0,
                         text_of(self.scratch / "client"))
        self.assertCountEqual(text_of(folder / "started").split(),
                              ["one", "two"])
        _, local = evaluate(self.scratch / "local", folder, *SWEEP)
        self.assertEqual(len(local["runs"]), 4)
        self.assertEqual(
            json.loads(text_of(self.scratch / "remote" / "results.json")),
            local)

    def test_a_scheduler_that_ends(self):
        address, processes = self.start_cluster("one")
        client, folder, _ = self.start_held_sweep(address)
        processes["scheduler"].kill()
        self.assertEqual(client.wait(PATIENCE_SECONDS), 1)
        self.assertIn(f"lost the scheduler at {address}",
                      text_of(self.scratch / "client"))
        (folder / "go").touch()
        self.assertEqual(evaluate(self.scratch / "remote", folder, *SWEEP)[0]
                         .returncode, 0)

    def test_a_scheduler_without_workers(self):
        address, _ = self.start_cluster()
        self.assertIn("has no worker",
                      self.campaign("state", "--scheduler", address).stderr)

    def test_a_port_that_is_closed(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            address = f"tcp://127.0.0.1:{server.getsockname()[1]}"
        finished, results = evaluate(self.scratch, "--scheduler", address)
        self.assertEqual((finished.returncode, results), (1, None))
        self.assertRegex(finished.stderr, r"\Aevaluate: error: cannot reach a "
                         f"scheduler at '{address}'.*\n\\Z")

    def test_every_campaign_s_cases_can_travel(self):
        rig = Rig(Tools(BUILD), self.scratch)
        for name, campaign in CAMPAIGNS.items():
            with self.subTest(name):
                cases = campaign.cases(
                    rig, Options(False, 2, ["default"], False))
                self.assertEqual(
                    [case.name for case in pickle.loads(pickle.dumps(cases))],
                    [case.name for case in cases])
