# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Finds our programs in a build, and the machine's own."""
import os
import re
import shutil
from functools import cache, cached_property
from pathlib import Path

from . import ROOT
from .cache import digest_of, file_digest
from .failure import SetupError
from .process import execute, run

STOCK_CLANG = "clang-19"
TARGET = ("--target=sparc-unknown-elf", "-mcpu=leon3")
GCC = "sparc64-linux-gnu-gcc"
#: These make Debian's compiler for 64-bit Linux agree with our runtime.
GCC_TARGET = ("-m32", "-mcpu=leon3", "-fno-pie", "-fno-stack-protector",
              "-mlong-double-64", "-U__linux__", "-U__linux", "-Ulinux",
              "-U__gnu_linux__", "-U__unix__", "-U__unix", "-Uunix")
#: To be followed by the guest.
QEMU = ("qemu-system-sparc", "-M", "leon3_generic", "-display", "none",
        "-monitor", "none", "-serial", "stdio", "-nic", "none", "-no-reboot",
        "-kernel")


def require_program(name: str, package: str | None = None) -> Path:
    """A program on PATH. Its Debian package has its name unless given."""
    found = shutil.which(name)
    if not found:
        raise SetupError(f"{name} is missing (Debian: {package or name})")
    return Path(found).absolute()


def llvm_program(name: str) -> Path:
    """One of stock LLVM's tools, such as opt."""
    return require_program(f"{name}-19", "llvm-19")


@cache
def _library_stamps(program: Path) -> list[tuple[str, int, int]]:
    """LLVM's libraries are too large to hash in every command."""
    names = re.findall(r"=> (.+) \(0x", execute(["ldd", program]).text)
    return [(name, status.st_size, status.st_mtime_ns)
            for name in names for status in [os.stat(name)]]


def program_digest(program: Path) -> str:
    """Stands for a program in a cache's key, with its shared libraries."""
    return digest_of(file_digest(program), _library_stamps(program))


def set_up(*arguments: str) -> Path:
    """Runs scripts/setup, and returns the build folder."""
    finished = execute([ROOT / "scripts" / "setup", *arguments],
                       show_stderr=True)
    if finished.status != 0:
        raise SetupError("scripts/setup failed")
    return Path(finished.text.removesuffix("\n"))


class Tools:
    """A build or an installation. Each tool is looked for on first use."""

    def __init__(self, build: Path, stock_clang: str = STOCK_CLANG) -> None:
        self.build = build.resolve()
        self._stock_clang = stock_clang

    def built(self, name: str) -> Path:
        """A file of the build, such as "bin/perm-stats"."""
        path = self.build / name
        if not path.exists():
            raise SetupError(f"{path} is missing: scripts/setup builds it, and "
                             "--build names another build folder")
        return path

    @cached_property
    def clang(self) -> Path:
        """Our driver. It links every guest, whoever compiled the objects."""
        return self.built("bin/clang")

    @cached_property
    def llc(self) -> Path:
        return self.built("bin/llc")

    @cached_property
    def simulator(self) -> Path:
        return self.built("bin/perm-sim")

    @cached_property
    def sysroot(self) -> Path:
        """The runtime's headers and libraries."""
        return self.built("lib/sparc-perm")

    @cached_property
    def stock(self) -> Path:
        """Stock clang, which compiles for the host unless told otherwise."""
        return require_program(self._stock_clang, STOCK_CLANG).resolve()

    @cached_property
    def gcc(self) -> Path:
        return require_program(GCC, "gcc-sparc64-linux-gnu").resolve()

    @cached_property
    def stock_flags(self) -> list[str]:
        """Make stock clang compile a guest against our runtime's headers."""
        return [*TARGET, "-nostdlibinc",
                "-cxx-isystem", str(self.sysroot / "include/c++/v1"),
                "-idirafter", str(self.sysroot / "include")]

    @cached_property
    def gcc_flags(self) -> list[str]:
        """Make GCC compile a guest against our runtime's headers."""
        own = run([self.gcc, "-print-file-name=include"]).text.rstrip("\n")
        return [*GCC_TARGET, "-nostdinc", "-isystem", own,
                "-isystem", str(self.sysroot / "include")]
