"""The language of formulas, its faults and its limits, and choosing metrics."""

import json
import math
import random

import support
from metrics import formulas
from metrics.formulas import Value

CPU = "x86/lake"
MAP = "Family-model,Version,Filename,EventType\nGenuineIntel-6-5E,v1,lake,core\n"
CORE = [{"EventName": f"E.{name}", "EventCode": hex(0x10 + i), "UMask": "0x1", "BriefDescription": name}
        for i, name in enumerate("ABCD")]
UNCORE = [{"EventName": "UNC_CHA_X.Y", "Unit": "CHA", "EventCode": "0x35", "UMask": "0x1", "BriefDescription": "Y"}]


def metric(name, formula, **others):
    return {"MetricName": name, "MetricExpr": formula, **others}


class MetricTest(support.Test):
    def lake(self, metrics, core=CORE, **files):
        return self.tree({"x86/mapfile.csv": MAP, "x86/lake/core.json": json.dumps(core + UNCORE),
                          "x86/lake/metrics.json": json.dumps(metrics, indent=1),
                          **{f"x86/lake/{name}.json": text for name, text in files.items()}})

    def rules(self, metrics):
        """From each metric's name to the rule that withholds it, or ""."""
        return {row["metric"]: row.get("withheld", "").split(":")[0]
                for row in support.evcc_json("list", self.lake(metrics), "--metrics")}


class Random(MetricTest):
    LEAVES = ["E.A", "e.b", "E.C", "E.D", "#SMT_on", "#num_cores", "has_event(E.A)", "duration_time",
              "0", "1", "2", "0.5", "7.", "1e2", "25e-1", "1e308", "NaN"]

    def formula(self, chance, depth, names):
        def inner():
            text = self.formula(chance, depth - 1, names)
            return f"({text})" if " if " in text or chance.random() < 0.4 else text

        kind = chance.random()
        if not depth or kind < 0.1:
            return chance.choice(names if names and chance.random() < 0.1 else self.LEAVES)
        if kind < 0.25:
            return f"{inner()} if {inner()} else {self.formula(chance, depth - 1, names)}"
        if kind < 0.4:
            return f"{chance.choice(['min', 'max', 'd_ratio'])}({inner()}, {inner()})"
        return f"-{inner()}" if kind < 0.45 else f"{inner()} {chance.choice('+-*/+-*/%<>&|^&|')} {inner()}"

    def test_seeded_formulas_agree_with_an_independent_evaluator(self):
        chance = random.Random(13)
        records = {}
        for i in range(900):
            text = self.formula(chance, chance.randrange(1, 5), list(records))
            records[f"m{i}"] = metric(f"m{i}", text, ScaleUnit="100%", MetricThreshold=self.formula(chance, 2, [f"m{i}"]))
        library = formulas.Library(self, self.lake(list(records.values())))
        compiled = library.sets[CPU]
        rounds = [[chance.choice([0.0, 1.0, 3.0, 1234.5, *[None] * (i % 3)]) for _ in compiled.inputs] for i in range(12)]
        for values, answers in zip(rounds, library.answers(CPU, rounds)):
            known = {}

            def leaf(call, text):
                if text in known:
                    return known[text]
                kind = formulas.HAS_EVENT if call != "name" else {"#": formulas.LITERAL, "d": formulas.TIME}.get(text[0], 0)
                number = compiled.inputs.index((kind, text.lower() if text[0] in "#d" else text.upper()))
                if values[number] is None:
                    return Value(math.nan, True, frozenset([number]))
                return Value(values[number], kind < formulas.LITERAL)

            for name, record in records.items():
                known[name] = formulas.evaluate(formulas.parse(record["MetricExpr"]), leaf)
            for described, answer in zip(compiled.metrics, answers, strict=True):
                record = records[described.name]
                verdict = formulas.evaluate(formulas.parse(record["MetricThreshold"]), leaf)
                formulas.compare(self, answer, known[described.name], verdict, 100, f"{record} {values}")


class Meaning(MetricTest):
    def test_a_missing_count_is_never_a_zero_or_a_taken_branch(self):
        texts = ["0 * E.A", "1 if E.A else 2", "d_ratio(E.A, E.B)", "E.A & E.B", "min(E.A, 1)", "max(E.A, 1)", "E.A > 1"]
        library = formulas.Library(self, self.lake([metric(f"m{i}", text) for i, text in enumerate(texts)]))
        self.assertEqual(library.sets[CPU].inputs, [(0, "E.A"), (0, "E.B")])
        for answer in library.answers(CPU, [[None, 0.0]])[0]:
            self.assertEqual((answer.outcome, answer.missing, answer.needs), (formulas.MISSING, 0, {0}))

    def test_spellings_of_one_event_are_one_input(self):
        spellings = {
            "E.A": ["e.a", "cpu@E.A@"],
            "E.A:uk": ["E.A:ku", "cpu@e.a@uk"],
            "cpu/E.A,cmask=1,edge=1/k": [r"cpu@E.A\,edge\,cmask\=0x1@k", r"E.A@cmask\=1\,edge=1@k"],
            "UNC_CHA_X.Y/thresh=0x10/": [r"unc_cha_x.y@thresh\=16@", r"cha@UNC_CHA_X.Y\,thresh\=0x10@"],
            "uncore_cha_0/event=0/": [r"cha_0@event\=0x0@", r"uncore_cha_0@event\=0@"],
            "msr/tsc/": ["TSC", "msr@tsc@"],
            "cycles": ["cycles", r"cpu\-cycles"],
            "task-clock": [r"task\-clock", r"software@task\-clock\,name\=clock@"],
            "topdown-retiring": [r"topdown\-retiring", r"cpu@Topdown\-Retiring@"],
        }
        library = formulas.Library(self, self.lake([metric("m", " + ".join(sum(spellings.values(), [])))]))
        self.assertEqual(library.sets[CPU].inputs, [(formulas.EVENT, spec) for spec in spellings])

    def test_a_hybrid_has_a_metric_for_each_kind_of_core(self):
        core = [{**event, "Unit": unit} for event in CORE for unit in ("cpu_core", "cpu_atom")]
        tree = self.lake([metric("own", "E.A:k", Unit="cpu_core"), metric("both", "E.B / cycles"),
                          metric("twice", "2 * both"), metric("neither", "TSC")], core)
        compiled = formulas.Library(self, tree).sets[CPU + "/cpu_core"]
        self.assertEqual([(row.name, row.pmu, row.references) for row in compiled.metrics],
                         [("both", "cpu_atom", []), ("both", "cpu_core", []), ("neither", "", []),
                          ("own", "cpu_core", []), ("twice", "cpu_atom", [0]), ("twice", "cpu_core", [1])])
        self.assertEqual({text for _, text in compiled.inputs},
                         {"cpu_core/E.A/k", "cpu_core/E.B/", "cpu_atom/E.B/", "cpu_core/cycles/", "cpu_atom/cycles/", "msr/tsc/"})
        rows = support.evcc_json("list", tree, "--metrics", "--cpu", CPU + "/cpu_atom")
        self.assertEqual([row["metric"] for row in rows], ["both", "neither", "twice"])

    def test_a_hybrid_splits_the_user_of_a_metric_with_a_hyphen(self):
        core = [{**event, "Unit": unit} for event in CORE for unit in ("cpu_core", "cpu_atom")]
        tree = self.lake([metric("a-b", "E.B"), metric("twice", r"2 * a\-b")], core)
        compiled = formulas.Library(self, tree).sets[CPU + "/cpu_core"]
        self.assertEqual([(row.name, row.pmu, row.references) for row in compiled.metrics][2:],
                         [("twice", "cpu_atom", [0]), ("twice", "cpu_core", [1])])

    def test_groups_constraints_and_repeats(self):
        tree = self.lake([metric("a", r"hv@X\,chip\=?@", AggregationMode="PerChip", MetricGroup=" G ;;H"),
                          metric("b", "E.A", MetricConstraint="NO_NMI_WATCHDOG", MetricGroup="g", ScaleUnit="1e2%")],
                         metricgroups='{"G": "Both", "Unused": "None"}')
        compiled = formulas.Library(self, tree).sets[CPU]
        self.assertEqual(compiled.groups, {"G": ("Both", [0, 1]), "H": ("", [0])})
        self.assertEqual([(row.groups, row.scale, row.unit, row.constraint, row.repeat) for row in compiled.metrics],
                         [("G;H", "", "", 0, 1), ("g", "1e2", "%", 2, 0)])
        self.assertIn((formulas.EVENT, "hv/x,chip=?/"), compiled.inputs)


class Dialect(MetricTest):
    def test_python_with_aliases(self):
        archives = [support.BUILD / f"objects/{name}.a" for name in "frontend machines pmus ir findings base texts common".split()]
        program = self.link("-D_GNU_SOURCE", "-I", support.TOP / "compiler", support.TOP / "tests/metrics/dialect.c",
                            *archives, "-lutf8proc")
        self.assertEqual(support.run(program, "a > = b[0] and c").stdout.split(),
                         ["10", "cycles:k", "1000", "duration_time", "2(2,3)", "7(4,1)", "9(5,0)"])
        self.assertEqual(support.run(program, "+".join(["( a / c )"] * 3400)).stdout.count("3("), 1)


class Faults(MetricTest):
    def test_no_character_is_skipped(self):
        texts = ["1 >= 1", "!0", "E.A $ 2", "1 +", "(1", "1)", "", "1 if 2", "min(1)", "1 2", "1\0", "1\u00a0+ 2", "1e999",
                 "cpu@E.A", "E.A:z", r"cpu@E.A\,cmask\=1x@", r"cpu@E.A\,@", "E.A:", "@", "@@", "cpu@@", "has_event(1 + 1)"]
        self.assertEqual(self.rules([metric(f"m{i}", text) for i, text in enumerate(texts)]),
                         {f"m{i}": "bad-formula" for i in range(len(texts))})

    def test_seeded_rubbish_is_compiled_or_withheld(self):
        chance = random.Random(7)
        pieces = [*"@@@:?#()+-, k", "cpu", "cpu_core", "cha", "E.A", "UNC_CHA_X.Y", "\\,", "\\=", "\\-", "\\", "=", "0x1", "é",
                  "name", "tool", "has_event(", " if ", " else ", "m1", "x" * 300]
        texts = ["".join(chance.choices(pieces, k=chance.randrange(1, 8))) for _ in range(3000)]
        self.assertEqual(len(self.rules([metric(f"m{i}", text) for i, text in enumerate(texts)])), len(texts))

    def test_an_error_is_placed_past_escapes(self):
        tree = self.lake([metric("m", r"cpu@E.A\,edge@ $ 1")])
        finding, = support.evcc_json("check", tree)
        line = (tree / "x86/lake/metrics.json").read_text().splitlines()[finding["line"] - 1]
        self.assertEqual(line[finding["column"] - 1], "$")

    def test_only_what_cannot_be_right_is_withheld(self):
        self.assertEqual(
            self.rules([metric("a", "b"), metric("b", "a"), metric("self", "self"), metric("user", "a + 1"),
                        metric("typo", "E.Z"), metric("word", "NO_SUCH"), metric("literal", "#nope"), metric("big", "1E3"),
                        metric("two", "1"), metric("TWO", "2"), metric("same", "1 + 1"), metric("same", "1+1"),
                        metric("alias", "dev@anything@"), metric("guarded", "Z if has_event(Z) else 0"),
                        metric("doubt", "1", MetricThreshold="doubt >= 1"), metric("scale", "1", ScaleUnit="%")]),
            {"a": "metric-cycle", "b": "metric-cycle", "self": "metric-cycle", "user": "uses-withheld",
             **dict.fromkeys(["typo", "word", "literal", "big"], "unknown-in-formula"), "two": "conflicting-metric",
             "same": "", "alias": "", "guarded": "", "doubt": "", "scale": "bad-metric-field"})

    def test_limits(self):
        many = [metric(f"r{i}", "1") for i in range(256)]
        rules = self.rules([*many, metric("deep", "(" * 201 + "1" + ")" * 201), metric("fits", "min(1, 2 + " * 200 + "1" + ")" * 200),
                            metric("negative", "-" * 9000 + "1"), metric("long", "1" + " + 1" * 13000),
                            metric("wide", "+".join(row["MetricName"] for row in many)),
                            metric("cells", "1" + "+1" * 17000), metric("later", "E.A")])
        self.assertEqual({name for name, rule in rules.items() if rule}, {"deep", "negative", "long", "wide", "cells"})
        self.assertEqual(set(rules.values()), {"", "metric-over-limit"})

    def test_a_chain_that_doubles_stays_small(self):
        chain = [metric("c0", "E.A"), *(metric(f"c{i}", f"c{i - 1} + c{i - 1}") for i in range(1, 5000))]
        library = formulas.Library(self, self.lake(chain))
        names = [row.name for row in library.sets[CPU].metrics]
        missing, known = library.answers(CPU, [[None], [3.0]])
        self.assertEqual((missing[names.index("c100")].needs, known[names.index("c100")].value), ({0}, 3 * 2.0**100))
        self.assertEqual(known[names.index("c101")].outcome, formulas.WITHHELD)


class Choosing(MetricTest):
    METRICS = [metric("top", "part / E.B", MetricThreshold="top > other", MetricGroup="G"), metric("part", "E.A"),
               metric("other", "E.C"), metric("box", "UNC_CHA_X.Y"), metric("rest", "E.D")]

    def kept(self, *options):
        library = formulas.Library(self, self.lake(self.METRICS), *options)
        text = (self.dir / "tables.c").read_text()
        return ([row.name for row in library.sets[CPU].metrics],
                [event["EventName"] for event in CORE + UNCORE if f"/* {event['EventName']} */" in text])

    def test_options(self):
        self.assertEqual(self.kept("--metric", "g"), (["other", "part", "top"], ["E.A", "E.B", "E.C"]))
        self.assertEqual(self.kept("--metric", "b*", "--event", "E.D"), (["box"], ["E.D", "UNC_CHA_X.Y"]))
        self.assertEqual(self.kept("--exclude", "E.A", "--no-uncore")[0], ["other", "rest"])
        self.assertEqual(self.kept("--no-metrics")[0], [])
        self.assertEqual(self.kept("--event", "E.A"), ([], ["E.A"]))
        for options in ["--metric", "none"], ["--metric", "top", "--no-metrics"]:
            support.evcc(self.lake(self.METRICS), *options, "-o", "-", status=2)

    def test_list(self):
        row, = support.evcc_json("list", self.lake(self.METRICS), "--metrics", "G")
        self.assertEqual(row, {"cpu": CPU, "metric": "top", "pmu": "", "groups": ["G"], "unit": "", "description": "",
                               "formula": "part / E.B", "threshold": "top > other"})

    def test_standalone_has_the_code_only_with_metrics(self):
        for options in [], ["--no-metrics"]:
            support.evcc(self.lake(self.METRICS), *options, "--standalone", "-o", self.dir / "pmu.c")
            support.run("cc", "-std=c99", *support.STRICT, "-ffreestanding", "-O2", "-c", self.dir / "pmu.c", "-o", self.dir / "pmu.o")
            self.assertEqual("evcc_metric" in support.run("nm", self.dir / "pmu.o").stdout, not options)
