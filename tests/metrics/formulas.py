"""An evaluator of formulas that shares nothing with evcc's, and the library's answers beside it."""

import collections
import math
import re

import support

TOKEN = re.compile(r"\s*(#\w+|(?:[\w.:@?=]|\\[-,=]|(?<=\de)-(?=\d))+|\S)")
NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(e-?\d+)?|NaN")
LEVELS = ["|", "^", "&", "<>", "+-", "*/%"]
EVENT, TIME, LATENCY, LITERAL, HAS_EVENT, SOURCE_COUNT, CPUID = range(7)
VALUE, MISSING, UNDEFINED, WITHHELD = range(4)


def parse(text):
    """A tree of tuples: (operator, operand...), ("number", value) or ("name", text)."""
    tokens = ["$", *reversed(TOKEN.findall(text))]

    def skip(token):
        assert tokens.pop() == token, text

    def choice():
        value = binary(0)
        if tokens[-1] != "if":
            return value
        skip("if")
        condition = binary(0)
        skip("else")
        return "if", condition, value, choice()

    def binary(level):
        if level == len(LEVELS):
            return primary()
        left = binary(level + 1)
        while tokens[-1] in list(LEVELS[level]):
            left = tokens.pop(), left, binary(level + 1)
        return left

    def primary():
        token = tokens.pop()
        if token == "-":
            return "negative", primary()
        if token == "(":
            tree = choice()
        elif tokens[-1] == "(":
            skip("(")
            if token in ("min", "max", "d_ratio"):
                tree = token, choice(), skip(",") or choice()
            else:
                tree = token, tokens.pop()
        else:
            return ("number", float(token)) if NUMBER.fullmatch(token) else ("name", token)
        skip(")")
        return tree

    tree = choice()
    skip("$")
    return tree


# `lacks` is the inputs that are wanted before there is a value.
Value = collections.namedtuple("Value", "number is_counted lacks", defaults=[False, frozenset()])


def is_fact(value):
    return not value.lacks and not value.is_counted and math.isfinite(value.number)


def logical(operator, a, b):
    decisive = operator == "|"
    if any(math.isfinite(x) and bool(x) == decisive for x in (a, b)):
        return float(decisive)
    others = [x for x in (a, b) if not math.isfinite(x)]
    return [float(not decisive), *others[:1], math.nan][len(others)] if others else float(not decisive)


def remainder(a, b):
    if not (abs(a) < 9.2e18 and abs(b) < 9.2e18 and int(b)):
        return math.nan
    return float(abs(int(a)) % abs(int(b)) * (-1 if a < 0 else 1))


OPERATIONS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b if b else math.nan,
    "d_ratio": lambda a, b: a / b if b else 0.0,
    "%": remainder,
    "<": lambda a, b: math.nan if math.isnan(a) or math.isnan(b) else float(a < b),
    ">": lambda a, b: math.nan if math.isnan(a) or math.isnan(b) else float(a > b),
    "&": lambda a, b: logical("&", a, b),
    "|": lambda a, b: logical("|", a, b),
    "^": lambda a, b: float(bool(a) != bool(b)) if math.isfinite(a) and math.isfinite(b) else math.nan,
    "min": lambda a, b: a if a < b else b,
    "max": lambda a, b: a if a > b else b,
}


def evaluate(tree, leaf):
    """`leaf` gives the Value of a name or of a call that takes one."""
    operator = tree[0]
    if operator == "number":
        return Value(tree[1])
    if isinstance(tree[1], str):
        return leaf(*tree)
    a, *rest = (evaluate(operand, leaf) for operand in tree[1:])
    if operator == "negative":
        return a._replace(number=-a.number)
    if operator == "if":
        if all(map(is_fact, rest)) and rest[0].number == rest[1].number:
            return rest[0]
        if a.lacks:
            return Value(math.nan, True, a.lacks | rest[0].lacks | rest[1].lacks)
        arm = rest[a.number == 0]
        return arm._replace(is_counted=arm.is_counted or a.is_counted)
    b = rest[0]
    if operator in ("/", "d_ratio") and is_fact(b) and not b.number:
        return Value(math.nan if operator == "/" else 0.0)
    if operator in "&|" and any(is_fact(x) and bool(x.number) == (operator == "|") for x in (a, b)):
        return Value(float(operator == "|"))
    return Value(OPERATIONS[operator](a.number, b.number), a.is_counted or b.is_counted, a.lacks | b.lacks)


Metric = collections.namedtuple(
    "Metric", "name pmu compat groups scale unit withheld threshold_withheld constraint repeat references")
Set = collections.namedtuple("Set", "inputs metrics groups")
Answer = collections.namedtuple("Answer", "outcome value missing flagged needs needs_with_threshold")


class Library:
    """driver.c on the tables of some inputs."""

    def __init__(self, test, *arguments):
        self.messages = support.evcc(*arguments, "-o", test.dir / "tables.c").stderr
        self.program = test.link(support.TOP / "tests/metrics/driver.c", test.dir / "tables.c")
        self.sets = {}
        for line in support.run(self.program).stdout.splitlines():
            kind, *fields = line.split("\t")
            if kind == "set":
                last = self.sets[fields[0]] = Set([], [], {})
            elif kind == "input":
                last.inputs.append((int(fields[0]), fields[1]))
            elif kind == "metric":
                last.metrics.append(Metric(*fields[:8], *map(int, fields[8:10]), numbers(fields[10])))
            else:
                last.groups[fields[0]] = fields[1], numbers(fields[2])

    def answers(self, cpu, rounds):
        """For each list of values for the inputs, None where not known, an Answer for each metric."""
        lines = "".join(" ".join(["0", *("nan" if x is None else repr(x) for x in values)]) + "\n" for values in rounds)
        rows = [line.split("\t") for line in support.run(self.program, cpu, input=lines).stdout.splitlines()]
        rows = [Answer(int(row[0]), float(row[1]), int(row[2]), int(row[3]), *(set(numbers(x)) for x in row[4:]))
                for row in rows]
        count = len(self.sets[cpu].metrics)
        return [rows[i * count:(i + 1) * count] for i in range(len(rounds))]


def numbers(text):
    return [int(word) for word in text.split()]


def compare(test, answer, value, verdict, scale, label):
    """Check an Answer against the Values of a formula and of its threshold, which may be None."""
    test.assertEqual(answer.needs, value.lacks, label)
    test.assertEqual(answer.needs_with_threshold, value.lacks | (verdict.lacks if verdict else set()), label)
    scaled = value.number * scale
    test.assertEqual(answer.outcome, MISSING if value.lacks else VALUE if math.isfinite(scaled) else UNDEFINED, label)
    if value.lacks:
        test.assertIn(answer.missing, value.lacks, label)
    if answer.outcome != VALUE:
        test.assertTrue(math.isnan(answer.value) and answer.flagged == -1, label)
        return
    test.assertEqual(answer.value, scaled, label)
    has_verdict = verdict and not verdict.lacks and not math.isnan(verdict.number)
    test.assertEqual(answer.flagged, int(verdict.number != 0) if has_verdict else -1, label)
