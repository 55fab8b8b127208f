# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Describes the host, on which times depend."""
import os
import resource
import time
from pathlib import Path


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next((line.partition(":")[2].strip() for line in lines
                 if line.startswith("model name")), "an unnamed processor")


def cores() -> int:
    return len(os.sched_getaffinity(0))


def _seconds_of_others() -> float:
    """Processor time since the boot, less ours and our finished children's."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    own = map(resource.getrusage,
              (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return ((user + nice + system) / os.sysconf("SC_CLK_TCK")
            - sum(usage.ru_utime + usage.ru_stime for usage in own))


class Load:
    """How busy other processes have kept the machine since its creation."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._others = _seconds_of_others()

    def busy_cores(self) -> float:
        return max(0, _seconds_of_others() - self._others) / (
            time.monotonic() - self._started)
