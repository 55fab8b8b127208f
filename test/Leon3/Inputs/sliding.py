"""Measures the manual's loop with the options of each row of its table."""
import json
import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text()
loop = re.search(r"```c\n(.*?)```", page, re.S)[1]
Path("a.c").write_text(
    "__attribute__((weak)) unsigned slide(const unsigned *v, int n) {"
    f" unsigned sum = 0; {loop} return sum; }}\n"
    "unsigned words[200];\nint main(void) { return slide(words, 200); }\n")
rows = re.findall(r"^\| `(-O.*)`.* \| (\d+) \| (\d+) \|$", page, re.M)
right = 0
for options, *stated in rows:
    subprocess.run(["clang", *options.split(), "a.c"], check=True)
    subprocess.run(["perm-sim", "--ideal-memory", "--profile-json", "p.json",
                    "a.out"], check=True)
    found, = (function for function in json.loads(Path("p.json").read_text())[
        "functions"] if function["name"] == "slide")
    print(options, found["cycles"], found["size"])
    right += stated == [str(found["cycles"]), str(found["size"])]
print(f"{right} of {len(rows)} rows are right")
