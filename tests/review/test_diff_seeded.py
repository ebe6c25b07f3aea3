"""Seeded edits: diff names each entry with one changed field or token, and none that is only respelt.

One run has many edits, each to a record of its own. SEED chooses others, and WHOLE=1 takes whole trees.
"""

import fractions
import json
import os
import random
import re
import shutil

from review.diffing import CORE, UNCORE, DiffTest, edited, linux, metric
from support import CORPUS, evcc_json, needs_corpus

SEED = int(os.environ.get("SEED", "1"))
PARTS = {"linux-6.12": ["x86/mapfile.csv", "x86/haswellx", "x86/amdzen4", "x86/meteorlake", "powerpc/mapfile.csv", "powerpc/power10",
                        "arm64/mapfile.csv", "arm64/freescale", "arm64/arm/cmn"],
         "intel-servers": ["mapfile.csv", "SRF"], "arm-telemetry": ["neoverse-n2.json"]}
if os.environ.get("WHOLE"):
    PARTS = {name: ["."] for name in (*PARTS, "linux-2026-02")}

NUMBER_KEYS = ("EventCode", "ConfigCode", "EventidCode", "UMask", "UMaskExt", "PortMask", "FCMask", "NodeType", "CounterMask", "ExtSel",
               "EnAllCores", "EnAllSlices", "SliceId", "ThreadMask", "RdWrMask", "PerPkg", "FILTER_VALUE")
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?"
TOKEN = re.compile(rf"{NUMBER}(?![\w.@])|#?(?:[\w.:?]|\\[-,=])+(?:\[\d+\]|\(%\)|@(?:[\w.:?=]|\\[-,=])*@\w*)?|[<>] ?=|&&|\|\||==|\S")
OPERATORS = {"+": "-", "-": "+", "*": "/", "/": "*", "<": ">", ">": "<", "&": "|", "|": "&", "min": "max", "max": "min"}
WORDS = {"if", "else", "min", "max", "d_ratio", "has_event", "source_count", "strcmp_cpuid_str", "and", "or", "NaN", "#NA"}
ASKS = {"has_event", "source_count", "strcmp_cpuid_str"}


def is_number(token):
    return re.fullmatch(NUMBER, token)


def is_name(token):
    return re.match(r"#?\w", token) and token not in WORDS and not is_number(token)


def change_token(formula, choose):
    tokens = TOKEN.findall(formula)
    at = choose.choice([i for i, token in enumerate(tokens) if token in OPERATORS or is_number(token) or is_name(token)])
    token = tokens[at]
    tokens[at] = OPERATORS.get(token) or (str(int(float(token)) + 1) if is_number(token) else re.sub(r"\w+", r"\g<0>_", token, count=1))
    return " ".join(tokens)


def respell_formula(formula, choose, letters=None):
    tokens = TOKEN.findall(formula)
    respelt = []
    for token, function, following in zip(tokens, ["", "", *tokens], [*tokens[1:], ""]):
        if is_number(token):
            token = choose.choice([token, f"{token}e0" if "e" not in token else token, "0" + token, repr(float(token)).replace("+", "")])
        elif letters:
            token = re.sub(r"^\w+", lambda word: letters.get(word[0], word[0]), token)
        elif is_name(token) and not re.search("[@:]", token) and function != "strcmp_cpuid_str":
            token = choose.choice([str.lower, str.upper, str])(token)
        if (is_number(token) or is_name(token)) and function not in ASKS and choose.random() < 0.2:
            token = f"({token})"
        respelt += [token, " " if WORDS & {token, following} else choose.choice(["", " ", "\t "])]
    return choose.choice(["{}", "( {})"]).format("".join(respelt))


def formulas_of(record):
    """Each formula as its kind of change, the object that holds it, its key there, and its aliases."""
    threshold = record.get("Threshold") or {}
    found = [("formula", record, "MetricExpr", []), ("threshold", record, "MetricThreshold", []), ("formula", record, "formula", []),
             ("formula", record, "Formula", record.get("Events", []) + record.get("Constants", [])),
             ("threshold", threshold, "Formula", threshold.get("ThresholdMetrics", []))]
    return [each for each in found if each[1].get(each[2])]


def is_uncore(record):
    return "EventName" in record and not re.fullmatch("cpu_.*|CPU-M-CF|core|tool|software", record.get("Unit", "core"))


def change(name, record, choose):
    """Change one field or token, and return what diff must say."""
    if formulas_of(record):
        kind, holder, key, _ = choose.choice(formulas_of(record))
        holder[key] = change_token(holder[key], choose)
        return kind, "metric", name.strip(), None
    key = choose.choice([key for key in (*NUMBER_KEYS, "Unit", "Compat", "ScaleUnit", "Filter", "Counter") if key in record])
    value = record[key]
    if key in NUMBER_KEYS:
        record[key] = hex(int(value, 0) ^ 1 << choose.randrange(1 if key in ("PerPkg", "ExtSel") else 8))
    else:
        record[key] = {"Filter": "filter_nc=1,tid_en=1", "Counter": "9"}.get(key, ("2" if key == "ScaleUnit" else "x") + value)
    return "constraints" if key == "Counter" else "encoding", "uncore", name, key


def respell(record, choose):
    for _, holder, key, aliases in formulas_of(record):
        letters = {alias["Alias"]: f"x{i}" for i, alias in enumerate(choose.sample(aliases, len(aliases)))}
        for alias in aliases:
            alias["Alias"] = letters[alias["Alias"]]
        holder[key] = respell_formula(holder[key], choose, letters or ({"": ""} if key == "Formula" else None))
    for key in record.keys() & NUMBER_KEYS:
        if re.fullmatch(r"(?i)0x[\da-f]+|\d", str(record[key])):
            record[key] = choose.choice(["{:#x}", "0X{:04X}", "{}"]).format(int(str(record[key]), 0))
    for key, separator in ("Counter", ","), ("MetricGroup", ";"):
        if key in record:
            record[key] = separator.join(reversed(record[key].split(separator)))
    for key in choose.sample(list(record), len(record)):
        record[key] = record.pop(key)


def records_of(document):
    if isinstance(document, dict) and "product_configuration" in document:
        return list(document.get("metrics", {}).items())
    records = document if isinstance(document, list) else document.get("Events") or document.get("Metrics") or []
    return [(record.get("MetricName") or record.get("EventName"), record) for record in records]


class Seeded(DiffTest):
    def check(self, old):
        choose = random.Random(SEED)
        changed, respelt = (shutil.copytree(old, self.dir / f"{old.name}-{name}", copy_function=shutil.copyfile) for name in "ab")
        expected = set()
        for path in sorted(path for path in old.rglob("*.json") if "test" not in path.relative_to(old).parts and "schema" not in path.name):
            document = json.loads(path.read_bytes())
            for name, record in records_of(document):
                if name and (formulas_of(record) or is_uncore(record)) and choose.random() < 0.3:
                    expected.add(change(name, record, choose))
            (changed / path.relative_to(old)).write_text(json.dumps(document))
            document = json.loads(path.read_bytes())
            for _, record in records_of(document):
                respell(record, choose)
            (respelt / path.relative_to(old)).write_text(json.dumps(document))
        self.assertEqual(evcc_json("diff", old, respelt, status=0), [])
        found = set()
        for row in evcc_json("diff", old, changed, status=1):
            fields = [field["field"] for field in row.get("fields", []) if field["field"] != "withheld"]
            found |= {(row["change"], row["kind"], row["name"], field) for field in fields or [None]}
        self.assertEqual(found, expected)
        return len(expected)

    def test_made_up_files(self):
        formulas = ["A.X / (B.X - 2.5) * 1e3", "min(A.X, 1) if #SMT_on else d_ratio(B.X, cpu@C.X\\,cmask\\=1@)", "-A.X + source_count(UNC_U0)"]
        records = [edited(UNCORE, EventName=f"UNC_U{i}", PortMask=hex(i), ScaleUnit="64Bytes", Filter="config1=0x3") for i in range(200)]
        records += [metric(f"m{i}", formulas[i % 3], MetricThreshold=f"m{i} > 0.2 & (m0 < 1 | m1 > 5)") for i in range(300)]
        self.assertGreater(self.check(self.tree(linux(*records))), 100)

    @needs_corpus
    def test_real_files(self):
        for corpus, parts in PARTS.items():
            old = self.dir / corpus
            for part in parts:
                (old / part).parent.mkdir(parents=True, exist_ok=True)
                if (CORPUS / corpus / part).is_dir():
                    shutil.copytree(CORPUS / corpus / part, old / part, copy_function=shutil.copyfile)
                else:
                    shutil.copyfile(CORPUS / corpus / part, old / part)
            with self.subTest(corpus):
                self.assertGreater(self.check(old), 5)

    def test_brackets_are_no_change_only_where_the_value_stays(self):
        choose = random.Random(SEED)
        names = [record["EventName"] for record in CORE]

        def bracketed(leaves, operators):
            if len(leaves) == 1:
                return leaves[0]
            at = choose.randrange(1, len(leaves))
            return f"({bracketed(leaves[:at], operators)} {choose.choice(operators)} {bracketed(leaves[at:], operators)})"

        def value(formula, numbers):
            try:
                return eval(re.sub(r"\w\.X", lambda name: f"F({numbers[names.index(name[0])]})", formula), {"F": fractions.Fraction})
            except ZeroDivisionError:
                return None

        pairs = [[bracketed(names, operators) for _ in range(2)] for operators in ["+-", "*/", "+*"] * 200]
        rows = self.rows(*(linux(*(metric(f"m{i}", pair[side]) for i, pair in enumerate(pairs))) for side in (0, 1)))
        same = [pair for i, pair in enumerate(pairs) if f"m{i}" not in {row["name"] for row in rows}]
        self.assertGreater(sum(old != new for old, new in same), 20)
        for old, new in same:
            for numbers in (2, 3, 7, 19), (2, 0, 7, 19), (2, 3, 0, 19), (2, 3, 7, 0):
                self.assertEqual(value(old, numbers), value(new, numbers), (old, new))

    def test_a_word_diff_holds_both_texts(self):
        choose = random.Random(SEED)
        texts = [[" ".join(choose.choices("abc", k=choose.randint(1, 5))) for _ in range(2)] for _ in range(400)]
        rows = self.rows(*(linux(*(metric(f"m{i}", "1", BriefDescription=pair[side]) for i, pair in enumerate(texts))) for side in (0, 1)))
        self.assertEqual(len(rows), sum(old != new for old, new in texts))
        for row in rows:
            for side, other in ("old", r"\{\+.*?\+\}"), ("new", r"\[-.*?-\]"):
                self.assertEqual(re.findall(r"\w", re.sub(other, "", row["difference"])), row[side].split(), row)
