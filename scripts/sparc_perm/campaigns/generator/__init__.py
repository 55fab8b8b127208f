"""Seeded C programs of the constructs that Csmith lacks.

A program is a few independent *scenes*. A scene is a handful of functions that
call each other in one way (calls.py, tails.py, jumps.py, registers.py). Their
bodies are filled with *pieces* (pieces.py), so that a tail call meets a large
frame, or inline assembly meets register pressure. The scenes of tuning.py make
programs of their own, for the passes of the LEON3 tuning.

The program is one file that is compiled twice, as part 0 and as part 1. Calls
cross from one part to the other, so two compilers can have one each.

Each function has a running hash `h`, from which all of its values derive, and
logs values with SEE (guest/Constructs.h). No address is logged, and nothing is
undefined, so every right translation prints the same.

To add a construct, write a function that returns a Piece, and give it a weight
in pieces.py. A new way of calling is a scene, with a weight in program.py.
"""
