# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""usage: peak-memory.py MIB COMMAND...

Runs a command, which must succeed and never hold more memory than that.
"""
import resource
import subprocess
import sys

subprocess.run(sys.argv[2:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
if peak > int(sys.argv[1]):
    sys.exit(f"the peak was {peak} MiB")
