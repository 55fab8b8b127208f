# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What the command lines of all scripts share."""
import argparse
import io
import os
import re
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from . import ROOT
from .failure import Failure, Interrupted
from .machine import cores


def add_version(parser: argparse.ArgumentParser) -> None:
    project = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
    number = re.findall(r"project\(\S+ VERSION ([\d.]+)", project)[0]
    parser.add_argument("--version", action="version",
                        version=f"{Path(parser.prog).name} {number}")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=at_least(1, 999_999), metavar="N",
                        default=cores(),
                        help="parallel jobs (default: one for each core)")


def at_least(least: int, most: int | None = None) -> Callable[[str], int]:
    """The type of an integer argument."""
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(
                f"'{text}' is not an integer of at least {least}")
        if most is not None and int(text) > most:
            raise argparse.ArgumentTypeError(f"'{text}' is more than {most}")
        return int(text)
    return parse


def exit_status(name: str, work: Callable[[], int], on_failure: int = 1,
                resumes: bool = False) -> int:
    """Does a command's work, and turns a failure into a message and status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file's name need not be UTF-8.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = work()
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python would flush the stream again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (Failure, OSError) as error:
        print(f"{name}: error: {error}", file=sys.stderr)
        return isinstance(error, Failure) and error.status or on_failure
    except (KeyboardInterrupt, Interrupted):
        print(f"\n{name}: interrupted" + "; the same command resumes" * resumes,
              file=sys.stderr)
        return 128 + signal.SIGINT
