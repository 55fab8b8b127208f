"""Compares the scheduler's cycles for short sequences with the model's.

usage: timing.py PERM-SIM-OPTION...
"""
import json
import re
import subprocess
import sys
from pathlib import Path

STORE = "STri $o0, 8, $o1"
SEQUENCES = {
    "plain": ["$o1 = ADDri $o1, 1", "$o1 = ADDri $o1, 1"],
    "load_use": ["$o1 = LDri $o0, 0", "$o1 = ADDri $o1, 1"],
    "load_store": ["$o1 = LDri $o0, 0", STORE],
    "ldd_use": ["$o2_o3 = LDDri $o0, 0", "$o1 = ADDri $o3, 1"],
    "multiply_use": ["$o1 = SMULri $o1, 3, implicit-def $y",
                     "$o1 = ADDri $o1, 1"],
    "store_store": [STORE, STORE],
    "std_store": ["STDri $o0, 8, $o2_o3", STORE],
    "float_load_use": ["$d0 = LDDFri $o0, 0", "$d0 = FADDD $d0, $d0"],
    "float_store": ["$d0 = FADDD $d0, $d0", "STDFri $o0, 8, $d0"],
    **{operation.split()[0].lower(): [f"$d0 = {operation}",
                                      "$d0 = FADDD $d0, $d0"]
       for operation in ["FADDD $d0, $d0", "FMULD $d0, $d0", "FDIVD $d0, $d0",
                         "FSQRTD $d0", "FSTOD $f0"]},
    **{operation.split()[0].lower(): [f"$f0 = {operation}",
                                      "$f0 = FADDS $f0, $f0"]
       for operation in ["FDIVS $f0, $f0", "FSQRTS $f0", "L3_FMOVS $f1"]},
}
CALLS = 4


def run(*command):
    return subprocess.run(command, text=True, check=True,
                          stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT).stdout


# The nop ends the sequence, and keeps it out of the return's delay slot.
Path("timed.mir").write_text("".join(
    f"---\nname: {name}\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
    "    liveins: $o0, $o1, $o2_o3, $d0\n"
    + "".join(f"    {line}\n" for line in [*lines, "NOP", "RETL 8"]) + "...\n"
    for name, lines in ({"empty": []} | SEQUENCES).items()))
Path("main.c").write_text(
    "".join(f"void {name}(void *);\n" for name in ["empty", *SEQUENCES])
    + "double buffer[2];\nint main(void) {\n"
    + "".join(f'{name}(buffer); __asm__(".rept 30; nop; .endr");\n' * CALLS
              for name in ["empty", *SEQUENCES]) + "}\n")

log = run("llc", "-mcpu=leon3", "-mattr=+leon3-tune",
          "-start-before=leon3-schedule", "-perm-debug=leon3-schedule",
          "-filetype=obj", "timed.mir", "-o", "timed.o")
expected = dict(re.findall(r": (\w+), .* in ([\d.]+) cycles", log))
run("clang", "-O2", "main.c", "timed.o", "-o", "timed")
run("perm-sim", *sys.argv[1:], "--profile-json", "profile.json", "timed")
measured = {
    function["name"]: (function["cycles"] - function["stalls"]["icache"]
                       - function["stalls"]["dcache"]) / CALLS
    for function in json.loads(Path("profile.json").read_text())["functions"]}

wrong = {name: (float(expected[name]), measured[name] - measured["empty"])
         for name in SEQUENCES
         if float(expected[name]) != measured[name] - measured["empty"]}
for name, (compiler, model) in wrong.items():
    print(f"{name}: the compiler expects {compiler:g},",
          f"the model takes {model:g}")
print(f"{len(SEQUENCES) - len(wrong)} of {len(SEQUENCES)} agree")
