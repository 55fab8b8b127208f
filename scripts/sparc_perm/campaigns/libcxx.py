"""The tests of libc++abi, and a sample of those of libc++.

Each is a program that checks itself. It is compiled with -mperm under our
checker, and runs under interrupts. One that starts threads gets several cores.
"""
import random
import re
import shutil
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from ..cache import digest_of
from ..process import Command, run
from .case import Case, Excluded, Fault, Workspace, complaint
from .lit_header import Header
from .options import Options, spread
from .rig import Rig, StageFault, fast

FAILURES = Path(__file__).with_name("libcxx-failures.txt")
FEATURES = frozenset("""
    c++23 clang clang-19 clang-19.1 target=sparc-unknown-elf 32-bit-pointer
    stdlib=libc++ stdlib=llvm-libc++ libcpp-abi-version=1
    libcpp-hardening-mode=none gcc-style-warnings has-fconstexpr-steps
    has-64-bit-atomics has-1024-bit-atomics no-tzdb executor-has-no-bash
    libcpp-has-no-experimental-tzdb libcpp-has-no-experimental-stop_token
    libcpp-has-no-experimental-syncstream libcpp-has-no-incomplete-pstl
    """.split())
FLAGS = ("-std=c++23", "-O1", "-w", "-mperm", "-mllvm", "-perm-verify",
         "-fno-crash-diagnostics")
STARTS_THREAD = re.compile(
    r"make_test_j?thread|std::j?thread(>|( +\w+)? *[({][^)}])|std::async"
    r'|"test_helper\.h"')
CORES = 4
#: What a test may ask for that a guest has not, and how its text shows that.
NEEDS = {
    "needs the experimental library": r"^libcxx/std/experimental/simd/",
    "needs the module std": r"^libcxx/std/modules/",
    "needs links and sockets": r"filesystem_test_helper\.h"}
#: The headers that take longest to read, and that most tests include.
PRECOMPILED = """algorithm array chrono deque format functional iterator list
    locale map memory random ranges regex set sstream string unordered_map
    unordered_set vector""".split()
INSTRUCTION_LIMIT = 40_000_000_000
CPU_SECONDS = 600
#: The tests of libc++ that run by default.
SAMPLE = 150


@dataclass(frozen=True)
class Test:
    library: str
    path: Path
    name: str


@cache
def known_failures() -> dict[str, tuple[str, str]]:
    """The stage at which each test fails, and why."""
    known, reason = {}, ""
    for line in FAILURES.read_text().splitlines():
        if line.startswith("= "):
            reason = line[2:]
        elif line and not line.startswith("#"):
            stage, name = line.split()
            known[name] = stage, reason
    return known


def compiler(rig: Rig) -> Command:
    support = rig.tools.built("llvm-project/suites/libcxx/support")
    return [rig.tools.built("bin/clang++"), *FLAGS, f"-I{support}"]


def precompiled(rig: Rig) -> Path:
    def produce(entry: Path) -> None:
        run([*compiler(rig), "-fpch-instantiate-templates", "-x", "c++-header",
             *(f"-include{header}" for header in PRECOMPILED), "/dev/null",
             "-Xclang", "-fno-pch-timestamp", "-o", entry / "library.pch"])

    return rig.cache.entry("precompiled", rig.digest, produce) / "library.pch"


def build(rig: Rig, space: Workspace, test: Test, flags: list[str],
          in_bulk: bool) -> None:
    if test.library == "libcxxabi":
        source = rig.tools.built("llvm-project/patched")
        flags = [*flags, "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNEXPECTED_FUNCTIONS",
                 f"-I{source}/libcxx/src", f"-I{source}/libcxxabi/src"]
    command = [*compiler(rig), *flags, "-c", test.path, "-o", "test.o"]
    # A test's own macros and names may not get on with the other headers.
    shares = in_bulk and not flags and "#define _" not in test.path.read_text()
    if not shares or space.run(
            [*command, "-include-pch", precompiled(rig)]).status:
        if (finished := space.run(command)).status:
            raise StageFault("compile", "clang++", complaint(finished))
    threads = [flag for flag in flags if flag == "-pthread"]
    rig.link(space, "clang++", "perm", ["test.o", *threads], "test")


def check(rig: Rig, test: Test, in_bulk: bool, space: Workspace) -> None:
    source = test.path.read_text()
    header = Header(source, FEATURES)
    flags = header.flags
    if test.library == "libcxxabi" and not header.applies:
        # Exception specifications, which C++17 has dropped.
        header = Header(source, FEATURES - {"c++23"} | {"c++14"})
        flags = [*header.flags, "-std=c++14"]
    if not header.applies:
        raise Excluded("its own header rules this platform out")
    for need, sign in NEEDS.items():
        if re.search(sign, test.name + source):
            raise Excluded(need)
    for name in header.files:
        shutil.copy(test.path.parent / name, space.folder)

    stage, reason = known_failures().get(test.name, (None, ""))
    period = 101 + int(digest_of(test.name), 16) % 400
    machine = [*fast(INSTRUCTION_LIMIT), "--interrupt-every", str(period)]
    if STARTS_THREAD.search(source):
        flags = [*flags, "-pthread"]
        machine += ["--cores", str(CORES)]
    try:
        build(rig, space, test, flags, in_bulk)
        space.counts.update(rig.simulate(space, "the test", machine, "test",
                                         CPU_SECONDS).counts)
    except StageFault as fault:
        if fault.stage == stage:
            raise Excluded(f"fails: {reason}") from None
        raise
    if stage:
        raise Fault(f"it is in {FAILURES.name}, but passes")
    space.counts[f"tests of {test.library}"] += 1


def find_tests(rig: Rig, library: str, below: str = "") -> list[Test]:
    """Those that run. The others only compile, or need a shell."""
    root = rig.tools.built(f"llvm-project/suites/{library}")
    return [Test(library, path, f"{library}/{path.relative_to(root)}"
                 .removesuffix(".pass.cpp"))
            for path in sorted((root / below).rglob("*.pass.cpp"))
            if not path.name.endswith((".compile.pass.cpp", ".link.pass.cpp"))]


def stratified(tests: list[Test]) -> list[Test]:
    """An order in which each start has its share of every subchapter."""
    strata = defaultdict(list)
    for test in tests:
        strata[tuple(test.name.split("/")[:-1][:4])].append(test)
    draw = random.Random(1).random
    places = []
    for stratum in strata.values():
        offset = draw()
        places += [((rank + offset) / len(stratum), test) for rank, test in
                   enumerate(sorted(stratum, key=lambda _: draw()))]
    return [test for _, test in sorted(places, key=lambda place: place[0])]


def cases(rig: Rig, options: Options) -> list[Case]:
    abi = find_tests(rig, "libcxxabi")
    sample = stratified(find_tests(rig, "libcxx", "std"))[
        :options.size(full=SAMPLE, quick=4)]
    return [Case("libcxx", test.name,
                 partial(check, rig, test, len(sample) > 20))
            for test in (spread(abi, 4) if options.quick else abi) + sample]
