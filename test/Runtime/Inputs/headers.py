"""Compiles each header of the given folders alone, as C and as C++."""
import subprocess
import sys
from pathlib import Path

# varargs.h is one #error by design. The names with __ are parts of others,
# and tiles.h and its parts need -mtiles.
headers = sorted({str(path.relative_to(folder))
                  for folder in map(Path, sys.argv[1:])
                  for path in folder.rglob("*.h")
                  if not path.name.startswith(("__", "varargs", "tiles."))
                  and not {"c++", "tiles"} & {*path.relative_to(folder).parts}})
failed = 0
for language in ("c", "c++"):
    for header in headers:
        failed += subprocess.run(
            ["clang", "-fsyntax-only", "-x", language, "-"], text=True,
            input=f"#include <{header}>\n", check=False).returncode != 0
print(f"{len(headers)} headers, {failed} failures")
sys.exit(failed != 0)
