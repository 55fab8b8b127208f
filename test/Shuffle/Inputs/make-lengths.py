# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Makes lengths.txt from the graphs on standard input, one a line.

It tries every copy set, and shares nothing with the solver. Comments in the
input are ignored, so lengths.txt can be the input, with new graphs added.
"""
import itertools
import sys
from collections import Counter, defaultdict

HEADER = """\
# Register transfer graphs, each with the length of its shortest code as
# make-lengths.py finds it by trying every copy set."""


def chain_sizes(kept: dict[str, str]) -> list[int]:
    """Of the paths and cycles that the edges form."""
    left = dict(kept)
    heads = [source for source in kept if source not in kept.values()]
    sizes = []
    for register in [*heads, *kept]:
        chain = {register}
        while register in left:
            register = left.pop(register)
            chain.add(register)
        sizes.append(len(chain))
    return sizes


def permis(sizes: list[int]) -> int:
    a = Counter(size % 4 for size in sizes)
    if a[2] >= a[3]:
        rest = (a[2] + a[3] + 1) // 2
    else:
        rest = (a[2] + 2 * a[3] + 2) // 3
    return sum(size // 4 for size in sizes) + rest


def shortest(edges: list[str]) -> int:
    targets = defaultdict(list)
    for edge in edges:
        source, target = edge.split("->")
        targets[source].append(target)
    movs = len(edges) - len(targets)
    return movs + min(permis(chain_sizes(dict(zip(targets, choice))))
                      for choice in itertools.product(*targets.values()))


def main() -> None:
    print(HEADER)
    for line in sys.stdin:
        if edges := line.partition("#")[0].split():
            print(*edges, f" # {shortest(edges)}")


if __name__ == "__main__":
    main()
