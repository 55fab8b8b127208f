"""Reads what the comments of a test in lit's format ask of a platform."""
import re
import shlex
from collections.abc import Collection

NAME = r"(?:[-+=._a-zA-Z0-9]+|\{\{.+?\}\})+"


def _is_present(name: str, features: Collection[str]) -> bool:
    """Between {{ and }}, a name has a regular expression."""
    pattern = "".join(f"(?:{part})" if index % 2 else re.escape(part)
                      for index, part in
                      enumerate(re.split(r"\{\{(.+?)\}\}", name)))
    return name == "true" or any(re.fullmatch(pattern, feature)
                                 for feature in features)


def conditions(text: str, features: Collection[str]) -> list[bool]:
    """The values of a list of expressions with !, &&, || and brackets."""
    rest = re.sub(NAME, lambda name: str(int(_is_present(name[0], features))),
                  text.replace("*", "true") if text.strip() == "*" else text)
    rest = re.sub(r"\s", "", rest)
    # In order of precedence. An "or" waits until no "and" is beside it.
    rules = {r"\(0\)|!1": "0", r"\(1\)|!0": "1",
             r"(?<!!)1&&1": "1", r"(?<!!)(0&&[01]|1&&0)": "0",
             r"(?<![!&])0\|\|0(?!&)": "0",
             r"(?<![!&])(1\|\|[01]|0\|\|1)(?!&)": "1"}
    while rule := next((rule for rule in rules if re.search(rule, rest)), None):
        rest = re.sub(rule, rules[rule], rest, count=1)
    values = [value for value in rest.split(",") if value]
    if not set(values) <= {"0", "1"}:
        raise ValueError(f"cannot read the condition {text!r}")
    return [value == "1" for value in values]


class Header:
    def __init__(self, source: str, features: Collection[str]) -> None:
        self._source = re.sub(r"\\\n// *[A-Z_]+:", " ", source)
        self._features = features

    def _values(self, keyword: str) -> list[str]:
        return re.findall(rf"(?m)^ *// *{keyword}:(.*)$", self._source)

    def _conditions(self, keyword: str) -> list[bool]:
        return [value for text in self._values(keyword)
                for value in conditions(text, self._features)]

    @property
    def applies(self) -> bool:
        """Whether its authors expect it to pass here."""
        return all(self._conditions("REQUIRES")) and not any(
            self._conditions("UNSUPPORTED") + self._conditions("XFAIL"))

    @property
    def flags(self) -> list[str]:
        found = re.findall(
            r"(?m)^ *// *ADDITIONAL_COMPILE_FLAGS(?:\((.*)\))?:(.*)$",
            self._source)
        return [flag for condition, flags in found
                if all(conditions(condition, self._features))
                for flag in shlex.split(flags)]

    @property
    def files(self) -> list[str]:
        """Those that it reads, beside its source."""
        return [name.strip() for names in self._values("FILE_DEPENDENCIES")
                for name in names.split(",")]
