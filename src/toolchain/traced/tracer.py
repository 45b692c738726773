"""Prints a Python program with calls added that record its branches and its comparisons.

The result starts with a copy of `_stress_start`. judge/trace.rs describes the file that it writes.
"""

import ast
import copy
import sys
from collections.abc import Callable
from typing import Any

OPERATORS = {ast.Lt: "lt", ast.LtE: "le", ast.Eq: "eq", ast.NotEq: "ne", ast.GtE: "ge", ast.Gt: "gt"}


def _stress_start() -> "tuple[Callable[..., Any], Callable[..., Any]]":
    # These imports are local, since the program may use any global name for itself.
    import atexit
    import operator
    import os
    import struct
    from builtins import abs, getattr, sum, type

    visits: dict[int, int] = {}
    comparisons: dict[int, list[int]] = {}
    limit = 1 << 62

    def visit(site: int, value: "Any" = None) -> "Any":
        visits[site] = visits.get(site, 0) + 1
        return value

    def compare(site: int, name: str, left: "Any", right: "Any") -> "Any":
        result = getattr(operator, name)(left, right)
        if type(left) is type(right) is type(limit) and abs(left) < limit > abs(right):
            known = comparisons.setdefault(site, [0, 0, 0])
            known[0] |= 1 if left < right else 2 if left == right else 4
            if left != right and not 0 < abs(known[1] - known[2]) <= abs(left - right):
                known[1:] = left, right
        elif result is True:
            visit(site)
        return result

    def save() -> None:
        numbers = [sum(visits.values())]
        for site, count in visits.items():
            numbers += site, 0, count, 0
        for site, known in comparisons.items():
            numbers += site, *known
        file = os.open("stress-trace", os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0))
        os.write(file, b"".join(struct.pack("=q", number) for number in numbers))

    atexit.register(save)
    return visit, compare


class Tracer(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites = 0

    def call(self, function: str, *arguments: ast.expr) -> ast.expr:
        self.sites += 1
        return ast.Call(ast.Name(function, ast.Load()), [ast.Constant(self.sites), *arguments], [])

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, (ast.If, ast.For, ast.While)):
            for block in node.body, node.orelse:
                block.insert(0, ast.Expr(self.call("_stress_visit")))
        elif isinstance(node, ast.IfExp):
            node.body = self.call("_stress_visit", node.body)
            node.orelse = self.call("_stress_visit", node.orelse)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        # In `a < b < c`, `b` will be evaluated twice, so it must have no effects.
        is_plain = all(isinstance(side, (ast.Name, ast.Constant)) for side in sides[1:-1])
        if not is_plain or any(type(operator) not in OPERATORS for operator in node.ops):
            return node
        calls = [
            self.call("_stress_compare", ast.Constant(OPERATORS[type(operator)]), copy.copy(left), right)
            for operator, left, right in zip(node.ops, sides, sides[1:])
        ]
        return calls[0] if len(calls) == 1 else ast.BoolOp(ast.And(), calls)


def parse(path: str) -> ast.Module:
    with open(path, "rb") as source:
        return ast.parse(source.read())


def main() -> None:
    program = parse(sys.argv[1])
    Tracer().visit(program)
    start = [node for node in parse(__file__).body if getattr(node, "name", "") == "_stress_start"]
    start += ast.parse("_stress_visit, _stress_compare = _stress_start()").body
    futures = [node for node in program.body if getattr(node, "module", "") == "__future__"]
    program.body = futures + start + [node for node in program.body if node not in futures]
    sys.stdout.buffer.write(ast.unparse(ast.fix_missing_locations(program)).encode())


main()
