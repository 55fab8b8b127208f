"""Prints the constructs of some generated programs, and then the programs."""
from sparc_perm.campaigns.generator.program import generate

programs = [generate(seed) for seed in range(100)]
print(*sorted({name for program in programs for name in program.features}),
      *(program.text() for program in programs), sep="\n")
