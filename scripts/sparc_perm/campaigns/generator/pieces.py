"""Fills a function's body with pieces of any kind."""
from collections.abc import Callable, Sequence

from . import assembly, frames, operations, storage
from .pressure import pressure
from .scene import Piece, Scene

# Each takes the scene and the part that the function is in.
WEIGHTS: dict[Callable[[Scene, int], Piece], int] = {
    pressure: 5,
    frames.large_local: 3,
    frames.aligned_local: 4,
    frames.variable_array: 3,
    frames.allocation: 3,
    storage.thread_local: 4,
    storage.register_variable: 1,
    assembly.condition_codes: 3,
    assembly.memory_operands: 3,
    assembly.register_pairs: 2,
    assembly.constant_operand: 1,
    assembly.typed_operands: 1,
    assembly.named_registers: 1,
    assembly.clobbered_registers: 2,
    assembly.jump: 1,
    operations.vector_operation: 2,
    operations.conversion: 1,
    operations.checked_arithmetic: 1,
    operations.wide_arithmetic: 1,
    operations.atomic_operation: 1,
    operations.table_jump: 1,
}


def surround(scene: Scene, part: int, inner: Sequence[str],
             counts: Sequence[int] = (0, 0, 1, 1, 2)) -> list[str]:
    """Nests pieces around `inner`, so that their values live across it."""
    lines = list(inner)
    for make in scene.random.choices(list(WEIGHTS), list(WEIGHTS.values()),
                                     k=scene.pick(counts)):
        lines = make(scene, part).around(lines)
    return lines
