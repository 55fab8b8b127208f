"""Asks Z3 about a few consecutive cycles of an and-inverter graph.

Z3 gets clauses rather than Yosys's SMT-LIB: Z3 4.8 needs longer to expand that
file's nested definitions than to solve the same question as clauses. A query
holds only the gates that its signals depend on.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import enum

from ..failure import Failure
from ..process import execute
from ..tools import require_program

TRUE = 1
FALSE = -1


class Answer(enum.Enum):
    POSSIBLE = enum.auto()
    IMPOSSIBLE = enum.auto()
    TIMED_OUT = enum.auto()


class Circuit:
    """An ASCII AIGER file with symbols.

    A literal is twice a node's number, plus one if it is inverted. Node 0 is
    false. Initial values are ignored: the first cycle's state is arbitrary.
    """

    def __init__(self, text: str) -> None:
        lines = iter(text.splitlines())
        counts = [int(word) for word in next(lines).split()[2:6]]
        inputs, latches, outputs, gates = (
            [[int(word) for word in next(lines).split()] for _ in range(count)]
            for count in counts)
        self.latches = {row[0] // 2: row[1] for row in latches}
        self.gates = {row[0] // 2: (row[1], row[2]) for row in gates}
        self._ports: dict[str, int] = {}
        for line in lines:
            if line == "c":
                break
            position, *names = line.split()
            rows = {"i": inputs, "o": outputs}.get(position[0])
            if rows is not None:
                for name in names:
                    self._ports[name] = rows[int(position[1:])][0]

    def bits(self, port: str) -> list[str]:
        """The names of a port's bits, lowest first. A bit is a port too."""
        if port in self._ports:
            return [port]
        width = sum(name.startswith(f"{port}[") for name in self._ports)
        if width == 0:
            raise Failure(f"the design has no port '{port}'")
        return [f"{port}[{bit}]" for bit in range(width)]

    def literals(self, port: str) -> list[int]:
        return [self._ports[bit] for bit in self.bits(port)]


class Query:
    """Can the ports take the required values in the given cycles?"""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._variables = 1
        self._clauses = [f"{TRUE} 0"]
        # Both map to DIMACS literals: (cycle, node), and a gate's two inputs.
        self._nodes: dict[tuple[int, int], int] = {}
        self._conjunctions: dict[tuple[int, int], int] = {}
        self._true: set[int] = set()

    def drive(self, cycle: int, port: str, value: bool) -> None:
        """Ties an input that no requirement has used yet to a constant."""
        for literal in self._circuit.literals(port):
            assert (cycle, literal // 2) not in self._nodes
            self._nodes[cycle, literal // 2] = TRUE if value else FALSE

    def cut(self, cycle: int, port: str) -> None:
        """Forgets how an output is computed. That only adds possibilities."""
        for literal in self._circuit.literals(port):
            if literal // 2 in self._circuit.gates:
                self._nodes[cycle, literal // 2] = self._new_variable()

    def require(self, cycle: int, *ports: str) -> None:
        """All bits of the ports must be true."""
        for port in ports:
            for literal in self._circuit.literals(port):
                self._clauses.append(f"{self._encode(cycle, literal)} 0")

    def deny(self, cycle: int, port: str) -> None:
        """Some bit of the port must be false."""
        clause = [-self._encode(cycle, literal)
                  for literal in self._circuit.literals(port)]
        self._clauses.append(" ".join(map(str, [*clause, 0])))

    def solve(self, time_limit: float) -> Answer:
        header = f"p cnf {self._variables} {len(self._clauses)}"
        result = execute(
            [require_program("z3"), "-dimacs", "-in"], wall_limit=time_limit,
            stdin="\n".join([header, *self._clauses, ""]).encode())
        if result.timed_out:
            return Answer.TIMED_OUT
        words = result.text.split()
        if words[:2] == ["s", "UNSATISFIABLE"]:
            return Answer.IMPOSSIBLE
        if words[:2] != ["s", "SATISFIABLE"]:
            raise Failure(f"Z3 failed:\n{result.text}{result.stderr}")
        self._true = {int(word) for word in words[2:] if word != "v"}
        return Answer.POSSIBLE

    def value(self, cycle: int, port: str) -> int:
        """An input's value in Z3's solution; 0 in bits that do not matter."""
        literals = self._circuit.literals(port)
        return sum(1 << bit for bit, literal in enumerate(literals)
                   if self._nodes.get((cycle, literal // 2)) in self._true)

    def _encode(self, cycle: int, literal: int) -> int:
        key = (cycle, literal // 2)
        if key not in self._nodes:
            self._nodes[key] = self._encode_node(*key)
        return -self._nodes[key] if literal % 2 else self._nodes[key]

    def _encode_node(self, cycle: int, node: int) -> int:
        if node == 0:
            return FALSE
        if node in self._circuit.gates:
            left, right = self._circuit.gates[node]
            return self._conjoin(self._encode(cycle, left),
                                 self._encode(cycle, right))
        if node in self._circuit.latches and cycle > 0:
            return self._encode(cycle - 1, self._circuit.latches[node])
        return self._new_variable()

    def _conjoin(self, left: int, right: int) -> int:
        if FALSE in (left, right) or left == -right:
            return FALSE
        if left in (TRUE, right):
            return right
        if right == TRUE:
            return left
        key = (min(left, right), max(left, right))
        if key not in self._conjunctions:
            both = self._conjunctions[key] = self._new_variable()
            self._clauses += [f"{-both} {left} 0", f"{-both} {right} 0",
                              f"{both} {-left} {-right} 0"]
        return self._conjunctions[key]

    def _new_variable(self) -> int:
        self._variables += 1
        return self._variables
