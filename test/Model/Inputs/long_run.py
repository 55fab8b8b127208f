"""Watches perm-sim run a program that never ends."""
import os
import pty
import signal
import subprocess
import sys


def progress(command):
    """Prints what a terminal gets, up to the second progress line."""
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        try:
            seen = b""
            while seen.count(b"MHz") < 2:
                seen += os.read(ours, 4096)
        finally:
            process.kill()
    print(seen.decode().replace("\r\x1b[K", "\n<erase>").replace("\r", ""))


def interrupt(command):
    """Sends each signal that ends a process, once the program has spoken."""
    for name in "SIGHUP SIGINT SIGQUIT SIGALRM SIGTERM SIGXCPU".split():
        number = getattr(signal, name)
        # A shell ignores some of them in its background jobs.
        signal.signal(number, signal.SIG_DFL)
        with subprocess.Popen(["prlimit", "--core=0", *command],
                              stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.send_signal(number)
        print(name, "ended it" if process.returncode == -number else "did not")


def peak_kib(command, instructions):
    """Of the simulator alone: a child's own figure would start at Python's."""
    report = subprocess.run(
        ["/usr/bin/time", "-f", "%M", command[0],
         f"--max-instructions={instructions}", *command[1:]],
        stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True).stderr
    assert f"stopped after {instructions} instructions" in report, report
    assert "MHz" not in report, "a progress line, though at no terminal"
    return int(report.split()[-1])


def memory(command):
    """A leak of one byte an instruction, or 100 a trap, would show."""
    short, long = peak_kib(command, 100_000), peak_kib(command, 3_000_000)
    assert long < short + 1024, f"{short} KiB grew to {long} KiB"


globals()[sys.argv[1]](sys.argv[2:])
