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
    "two_stores": [STORE, STORE],
    "three_stores": [STORE, STORE, STORE],
    "std_between": [STORE, "STDri $o0, 8, $o2_o3", STORE],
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
    + "double buffer[2];\nint main(int rounds, char **) { while (rounds--) {\n"
    + "".join(f'{name}(buffer); __asm__(".rept 30; nop; .endr");\n'
              for name in ["empty", *SEQUENCES]) + "}}\n")

log = run("llc", "-mcpu=leon3", "-mattr=+leon3-tune",
          "-start-before=leon3-schedule", "-perm-debug=leon3-schedule",
          "-filetype=obj", "timed.mir", "-o", "timed.o")
expected = dict(re.findall(r": (\w+), .* in ([\d.]+) cycles", log))
run("clang", "-O2", "-std=c23", "main.c", "timed.o", "-o", "timed")


def cycles(*arguments):
    run("perm-sim", *sys.argv[1:], "--profile-json", "profile.json", "timed",
        *arguments)
    return {function["name"]: function["cycles"] for function in
            json.loads(Path("profile.json").read_text())["functions"]}


# The second round finds the caches warm.
once, twice = cycles(), cycles("again")
measured = {name: twice[name] - once[name] for name in ["empty", *SEQUENCES]}

agreeing = 0
for name in SEQUENCES:
    compiler, model = float(expected[name]), measured[name] - measured["empty"]
    agreeing += compiler == model
    if compiler != model:
        print(f"{name}: the compiler expects {compiler:g},",
              f"the model takes {model:g}")
print(f"{agreeing} of {len(SEQUENCES)} agree")
