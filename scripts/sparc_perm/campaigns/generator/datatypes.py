"""Random C types, with a way to make a value of each and to observe one."""
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from .scene import Scene


@dataclass(frozen=True)
class Type(ABC):
    name: str

    @abstractmethod
    def initialiser(self, scene: Scene, constant: bool = False) -> str:
        """A value that derives from `h`, unless it is to be constant."""

    @abstractmethod
    def digest(self, value: str) -> str:
        """An unsigned expression that depends on `value`, not on padding."""

    @property
    def promoted(self) -> str:
        """The type as which it passes through an ellipsis."""
        return self.name

    def variable(self, scene: Scene, name: str) -> str:
        value = self.initialiser(scene, constant=scene.chance(0.15))
        return f"{self.name} {name} = {value};"

    def see(self, value: str) -> str:
        return f"SEE({self.digest(value)});"


def combine(digests: Sequence[str]) -> str:
    """The weights differ, so that exchanged values show."""
    terms = [f"{2 * index + 1} * {digest}" if index else digest
             for index, digest in enumerate(digests)]
    return f"({' + '.join(terms) or '0'})"


@dataclass(frozen=True)
class Scalar(Type):
    size: int
    # Formats: a value from two unsigned words, and the digest of a value.
    make: str = "{0}"
    fold: str = "(unsigned){0}"

    def initialiser(self, scene: Scene, constant: bool = False) -> str:
        word = scene.constant if constant else scene.word
        return f"({self.name})({self.make.format(word(), word())})"

    def digest(self, value: str) -> str:
        return self.fold.format(value)

    @property
    def promoted(self) -> str:
        if self.name == "float":
            return "double"
        return "int" if self.size < 4 else self.name


BOOL = Scalar("_Bool", 1, "{0} & 4")
CHAR, UCHAR = Scalar("signed char", 1), Scalar("unsigned char", 1)
SHORT, USHORT = Scalar("short", 2), Scalar("unsigned short", 2)
INT, UNSIGNED = Scalar("int", 4), Scalar("unsigned", 4)
LLONG = Scalar("long long", 8, "JOIN({0}, {1})", "fold({0})")
ULLONG = Scalar("unsigned long long", 8, "JOIN({0}, {1})", "fold({0})")
FLOAT = Scalar("float", 4, "(short){0} * 0.3f", "floatBits({0})")
DOUBLE = Scalar("double", 8, "(int){0} * 0.3", "doubleBits({0})")
LDOUBLE = Scalar("long double", 8, "(int){0} * 0.3", "doubleBits({0})")
POINTER = Scalar("Pointer", 4, "Bytes + {0} % 256", "offset({0})")
INTEGERS = (CHAR, UCHAR, SHORT, USHORT, INT, UNSIGNED, LLONG, ULLONG)
FLOATS = (FLOAT, DOUBLE, LDOUBLE)
SCALARS = (*INTEGERS, *FLOATS, BOOL, POINTER, INT, LLONG, FLOAT, DOUBLE)


@dataclass(frozen=True)
class Complex(Type):
    element: Scalar

    def initialiser(self, scene: Scene, constant: bool = False) -> str:
        real, imaginary = (self.element.initialiser(scene, constant)
                           for _ in range(2))
        if self.element in FLOATS:
            return f"__builtin_complex({real}, {imaginary})"
        return f"{real} + {imaginary} * 1i"

    def digest(self, value: str) -> str:
        return combine([self.element.digest(f"__{half}__ {value}")
                        for half in ("real", "imag")])


@dataclass(frozen=True)
class Vector(Type):
    element: Scalar
    length: int

    @property
    def lanes(self) -> list[int]:
        """Those observed. All of a long vector would be slow to compile."""
        last = self.length - 1
        return sorted({0, min(1, last), self.length // 2, last})

    def initialiser(self, scene: Scene, constant: bool = False) -> str:
        values = [self.element.initialiser(scene, constant)
                  if lane in self.lanes else str(lane)
                  for lane in range(self.length)]
        return f"{{{', '.join(values)}}}"

    def digest(self, value: str) -> str:
        return combine([self.element.digest(f"{value}[{lane}]")
                        for lane in self.lanes])


@dataclass(frozen=True)
class Record(Type):
    """A struct or union. `observed` has designators, such as ".m1[6]"."""

    observed: Sequence[tuple[str, Type]]
    empty: bool

    def initialiser(self, scene: Scene, constant: bool = False) -> str:
        values = [f"{path} = {member.initialiser(scene, constant)}"
                  for path, member in self.observed]
        return f"{{{', '.join(values)}}}"

    def digest(self, value: str) -> str:
        return combine([member.digest(value + path)
                        for path, member in self.observed])


def complex_type(scene: Scene) -> Complex:
    element = scene.pick([*FLOATS, *FLOATS, CHAR, SHORT, INT, LLONG])
    scene.features.add("complex numbers")
    return Complex(f"_Complex {element.name}", element)


def vector_of(scene: Scene, element: Scalar, length: int) -> Vector:
    name = scene.symbol("Vector")
    scene.declarations.append(
        f"typedef {element.name} {name} "
        f"__attribute__((vector_size({element.size * length})));")
    scene.features.add("vectors")
    return Vector(name, element, length)


def vector_type(scene: Scene) -> Vector:
    return vector_of(scene, scene.pick([*INTEGERS, FLOAT, FLOAT, DOUBLE]),
                     scene.pick([1, 2, 2, 2, 4, 4, 8, 16]))


def member(scene: Scene, name: str,
           nested: bool) -> tuple[str, list[tuple[str, Type]]]:
    """A member's declaration, and what to observe of it."""
    kind = scene.pick(["scalar"] * 5 + ["array"] * 3 + ["bits", "other"])
    if kind == "bits":
        base = scene.pick(INTEGERS)
        width = scene.between(1, 8 * base.size)
        return f"{base.name} {name} : {width};", [(f".{name}", base)]
    element: Type = scene.pick(SCALARS)
    if kind == "array":
        element = scene.pick([element, CHAR])
        # A struct's size is the operand of an unimp, which has 12 bits for it.
        length = scene.pick([1, 2, 3, 3, 5, 7, 9, 17, 33, 130, 1024, 4099])
        return (f"{element.name} {name}[{length}];",
                [(f".{name}[{index}]", element)
                 for index in sorted({0, length - 1})])
    if kind == "other" and not nested:
        element = (record_type(scene, nested=True) if scene.chance(0.6)
                   else scene.pick([complex_type, vector_type])(scene))
    return f"{element.name} {name};", [(f".{name}", element)]


def record_type(scene: Scene, nested: bool = False) -> Record:
    keyword = scene.pick(["struct"] * 4 + ["union"])
    members = [member(scene, f"m{index}", nested)
               for index in range(scene.pick([0, 1, 1, 1, 2, 2, 2, 3, 3, 4]))]
    attribute = scene.pick(
        [""] * 8 + [" __attribute__((packed))"] * 2
        + [f" __attribute__((aligned{scene.pick(['', '(16)', '(64)'])}))"])
    name = f"{keyword} {scene.symbol('Record')}"
    text = " ".join(declaration for declaration, _ in members)
    scene.declarations.append(f"{name} {{ {text} }}{attribute};")
    empty = all(isinstance(inner, Record) and inner.empty
                for _, observed in members for _, inner in observed)
    scene.features.add("empty structs" if empty else f"{keyword}s")
    live = scene.some(members, 1, 1) if keyword == "union" else members
    return Record(name, [path for _, paths in live for path in paths], empty)


def any_type(scene: Scene, scalars: float = 0.6) -> Type:
    if scene.chance(scalars):
        return scene.pick(SCALARS)
    return scene.pick([record_type] * 4 + [complex_type, vector_type])(scene)
