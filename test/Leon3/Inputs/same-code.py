"""Compiles generated programs with and without -g, and compares the code."""
import subprocess
import sys

from sparc_perm.campaigns.generator.program import generate_for_tuning


def code(seed, *flags):
    subprocess.run(["clang", "-mperm", "-w", f"-DPART={seed % 2}", "-xc", "-",
                    f"-I{sys.argv[1]}", *flags, "-c", "-o", "a.o"],
                   input=generate_for_tuning(seed).text(), text=True,
                   check=True)
    return subprocess.check_output(["llvm-objdump", "-d", "a.o"])


LEVELS = ["-O2"] * 5 + ["-O3"] * 2 + ["-Os"]
same = sum(code(seed, level) == code(seed, level, "-g")
           for seed, level in enumerate(LEVELS))
print(f"{same} of {len(LEVELS)} are the same")
