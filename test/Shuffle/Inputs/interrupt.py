# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs a command, and presses Ctrl-C a second after it first prints."""
import signal
import subprocess
import sys
import time

# A background job would pass on an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE,
                      text=True) as command:
    assert command.stdout
    print(command.stdout.readline(), end="")
    time.sleep(1)
    command.send_signal(signal.SIGINT)
    print(command.stdout.read(), end="")
print("status", command.returncode)
