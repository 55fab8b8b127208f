# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Prints the input of an integer workload: inputs.py KIND SIZE [SEED]."""
import json
import random
import sys
from collections.abc import Sequence

# Python promises the same sequence in every version only for random().
GENERATOR = random.Random(int(sys.argv[3]) if sys.argv[3:] else 1)


def below(limit: int) -> int:
    return int(GENERATOR.random() * limit)


def pick(choices: Sequence[str]) -> str:
    return choices[below(len(choices))]


def word() -> str:
    return "".join(pick("tnshrdlcmwfgpbv") + pick("eeaaoiu")
                   + pick(["", "", "n", "r", "s", "t"])
                   for _ in range(1 + below(3)))


VOCABULARY = [word() for _ in range(1500)]


def sentence() -> str:
    """Words follow Zipf's law, as in prose."""
    ranks = (int(len(VOCABULARY) ** GENERATOR.random())
             for _ in range(4 + below(12)))
    return " ".join(VOCABULARY[rank] for rank in ranks).capitalize() + "."


def text(sentences: int) -> None:
    for _ in range(sentences):
        print(sentence(), end=pick("   \n"))


def formula(variables: int) -> None:
    """Random 3-SAT at the ratio of clauses to variables that is hardest."""
    clauses = variables * 426 // 100
    print("p cnf", variables, clauses)
    for _ in range(clauses):
        print(*(pick(["", "-"]) + str(1 + below(variables))
                for _ in range(3)), 0)


def grammar(statements: int) -> None:
    """An LALR(1) language with ten precedence levels and optional clauses."""
    levels = 10
    print("%token NAME NUMBER STRING",
          *(f"OP{i}" for i in range(3 * levels)),
          *(f"VERB{i} WITH{i}" for i in range(statements)))
    print("%%\nblock: | block statement ';' | block error ';' ;")
    for i in range(levels):
        print(f"e{i}: e{i + 1}", *(
            f"| e{i} OP{3 * i + j} e{i + 1} {{ $$ = binary({j}, $1, $3); }}"
            for j in range(3)), ";")
    print(f"e{levels}: NAME | NUMBER | STRING | '(' e0 ')'",
          "| NAME '(' list ')' | NAME '[' e0 ']' ;")
    print("list: e0 | list ',' e0 { $$ = append($1, $3); } ;")
    parts = ["e0", "list", "NAME", "NAME '=' e0", "'{' block '}'"]
    for i in range(statements):
        print(f"statement: VERB{i} {pick(parts)} clause{i} ':' {pick(parts)}",
              f"{{ $$ = statement({i}, $2); }} ;")
        print(f"clause{i}: | clause{i} WITH{below(statements)} {pick(parts)};")


def expression(routines: int, depth: int = 3) -> str:
    if depth == 0 or below(4) == 0:
        return pick(["a", "b", "c", "score", str(1 + below(500))])
    left, right = (expression(routines, depth - 1) for _ in range(2))
    return pick([f"({left} {pick('+-*&|')} {right})",
                 f"({left} {pick('+-')} {right})",
                 f"(cells-->({left} & 63))",
                 f"Step{below(routines)}({left}, {right})"])


def statement(routines: int, depth: int = 2) -> str:
    value = expression(routines)
    if depth == 0 or below(2) == 0:
        return pick([f"{pick('abc')} = {value};", f"score = {value};",
                     f'print "{sentence()}^";',
                     f"Thing{below(routines)}.weight = {value};"])
    first, second = (statement(routines, depth - 1) for _ in range(2))
    return pick([
        f"if (a < {value} && b ~= 0) {{ {first} }} else {{ {second} }}",
        f"for (c = 0 : c < {value} : c++) {{ {first} {second} }}",
        f"switch (b + {value}) {{ 1 to 4: {first} default: {second} }}"])


def story(routines: int) -> None:
    """A program in Inform 6, with as many objects as routines."""
    print('Serial "000101"; Global score; Array cells --> 64;')
    print("Attribute heavy; Property weight; Property description;")
    for i in range(routines):
        print(f'Object Thing{i} "{word()}" with name \'{word()}\',',
              f'weight {below(99)}, description "{sentence()}" has heavy;')
        print(f"[ Step{i} a b c;",
              *(statement(routines) for _ in range(4)),
              "return a + b + c; ];", sep="\n")
    print("[ Main;", *(f"Step{i}(1, 2);" for i in range(routines)), "];",
          sep="\n")


def item(depth: int) -> dict[str, object]:
    return {"name": word(), "id": below(1 << 30), "price": below(9999) / 4,
            "sold": below(2) == 0, "note": sentence(),
            "sizes": [below(100) for _ in range(below(6))],
            "labels": {word(): word() for _ in range(below(5))},
            "parts": [item(depth - 1) for _ in range(below(depth + 1))]}


def catalogue(items: int) -> None:
    """JSON with nested objects, and values of each type."""
    print(json.dumps([item(2) for _ in range(items)], indent=1))


def play(speeches: int) -> None:
    """XML, with the tags of a play."""
    print("<PLAY>")
    for _ in range(speeches):
        print(f"<SPEECH><SPEAKER>{pick(VOCABULARY[:20])}</SPEAKER>",
              *(f"<LINE>{sentence()}</LINE>" for _ in range(1 + below(6))),
              "</SPEECH>", sep="\n")
    print("</PLAY>")


if __name__ == "__main__":
    KINDS = {kind.__name__: kind
             for kind in (text, formula, grammar, story, catalogue, play)}
    KINDS[sys.argv[1]](int(sys.argv[2]))
