"""Types to a program once it has spoken: QEMU drops what comes earlier."""
import subprocess
import sys

with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE,
                      stdout=subprocess.PIPE, text=True) as process:
    process.stdout.readline()
    print(process.communicate("30\r10\r\n\r2\n\x04")[0])
