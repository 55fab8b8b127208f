"""Compiles each case, and has Z3 prove that the code computes its result.

usage: prove.py [--only FAMILY --plant OLD NEW] -- LLC-COMMAND...
--plant replaces OLD by NEW in the assembly first.
"""
import argparse
import collections
import re
import subprocess
import sys

from cases import cases
from symbolic import DECLARATIONS, result_of

parser = argparse.ArgumentParser()
parser.add_argument("--only", default="")
parser.add_argument("--plant", nargs=2, default=["", ""])
parser.add_argument("llc", nargs="+")
options = parser.parse_args()


def output(command, text):
    return subprocess.run(command, input=text, text=True, check=True,
                          stdout=subprocess.PIPE).stdout


chosen = [case for case in cases() if case[0].startswith(options.only)]
assembly = output(options.llc, "@symbol = external global i8\n"
                  + "".join(ir for _, ir, _ in chosen))
bodies = dict(re.findall(r"^(\w+):\n(.*?)^\.Lfunc_end",
                         assembly.replace(*options.plant), re.M | re.S))
claims = "".join(
    f"(push)(assert (distinct {wanted} {result_of(bodies[name])}))"
    "(check-sat-using (then simplify ackermannize_bv bit-blast sat))(pop)\n"
    for name, _, wanted in chosen)
answers = output(["z3", "-in", "-t:20000"], DECLARATIONS + claims).split()
verdicts = [{"unsat": "proved", "sat": "refuted"}.get(answer, "undecided")
            for answer in answers]
assert len(verdicts) == len(chosen)

for (name, ir, _), verdict in zip(chosen, verdicts):
    if verdict != "proved":
        print(f"{verdict}:\n{ir}{bodies[name]}")
        break
print("seen:", *sorted(set(re.findall(r"^\s+([a-z]+)",
                                      "".join(bodies.values()), re.M))))
counts = collections.Counter(verdicts)
print(*(f"{counts[verdict]} {verdict}"
        for verdict in ("proved", "refuted", "undecided")), sep=", ")
sys.exit(counts["proved"] != len(chosen))
