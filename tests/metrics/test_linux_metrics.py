"""Every metric of Linux's trees, against an independent reading of its text."""

import functools
import json
import math
import random
import re

import support
from errata.compiled import errata
from metrics import formulas
from metrics.formulas import Value

TIMES = "duration_time", "user_time", "system_time"
SOFTWARE = "cpu-clock", "task-clock", "context-switches", "cpu-migrations", "page-faults"
SYNONYMS = {"cpu-cycles": "cycles"}


def records_in(paths):
    for path in sorted(paths):
        records = json.loads(path.read_text())
        yield from records if isinstance(records, list) else []


def inherited(records, standard):
    by_name = {record.get("EventName", record.get("MetricName")).lower(): record for record in standard}
    return [{**by_name.get(record.get("ArchStdEvent", "").lower(), {}), **record} for record in records]


def correct(records, model):
    """Make the changes that the errata list for a model's metrics."""
    named = {record.get("MetricName"): record for record in records}
    for cpu, name, field, wrong, right in errata():
        if cpu == model and field == "WholeExpr" and named.get(name, {}).get("MetricExpr") == wrong:
            named[name]["MetricExpr"] = f"({wrong}) {right}"
        elif cpu == model and field in named.get(name, {}) and (field != "ScaleUnit" or "100 *" in named[name]["MetricExpr"]):
            named[name][field] = named[name][field].replace(wrong, right)


def event_key(text, core, uncore_names):
    """What an event means, from a formula's spelling or from a spec: (PMU, name, terms, modifiers)."""
    pmu, _, rest = text.replace("\\", "").replace("@", "/").partition("/")
    if rest:
        inside, _, modifiers = rest.partition("/")
        parts = inside.lower().split(",")
        if "." in pmu or pmu.lower() in uncore_names:
            pmu, parts = "", [pmu.lower(), *parts]
    else:
        name, _, modifiers = pmu.partition(":")
        pmu, parts = "", [name.lower()]
    name = "" if "=" in parts[0] else parts.pop(0)
    terms = {term: int(value or "1", 0) if not re.match("[a-z?]", value) else value
             for term, _, value in (part.partition("=") for part in parts) if term != "name"}
    pmu = pmu.removeprefix("uncore_")
    if name == "tsc":
        pmu = "msr"
    elif name in TIMES + SOFTWARE or (name in uncore_names and not re.search(r"\d$", pmu)):
        pmu = ""
    elif pmu in ("", "cpu"):
        pmu = core
    return pmu, SYNONYMS.get(name, name), frozenset(terms.items()), modifiers.replace("R", "")


class Reading:
    """One set's records, evaluated from their text."""

    def __init__(self, records, inputs):
        self.uncore_names = {record["EventName"].lower() for record in records if "EventName" in record
                             and not record.get("Unit", "cpu").lower().startswith("cpu")}
        self.metrics = {}
        for record in records:
            if "MetricName" in record:
                self.metrics.setdefault(self.identity(record), record)
        self.inputs = inputs
        self.numbers = {(kind, self.key(kind, text, "")): number for number, (kind, text) in enumerate(inputs)}

    @staticmethod
    def identity(record):
        unit = record.get("Unit", "")
        return record["MetricName"].lower(), unit if unit.startswith("cpu_") else "", record.get("Compat", "")

    def key(self, kind, text, core):
        return text.lower() if kind in (formulas.LITERAL, formulas.CPUID) else event_key(text, core, self.uncore_names)

    def find(self, name, core, compat):
        return self.metrics.get((name.lower(), core, compat)) or self.metrics.get((name.lower(), "", compat))

    def evaluator(self, values):
        @functools.cache
        def leaf(call, text, core, compat):
            record = call == "name" and self.find(text.replace("\\", ""), core, compat)
            if record:
                return evaluate(record["MetricExpr"], core, compat)
            kind = {"has_event": formulas.HAS_EVENT, "source_count": formulas.SOURCE_COUNT,
                    "strcmp_cpuid_str": formulas.CPUID}.get(call) or (
                formulas.LITERAL if text[0] == "#" else formulas.TIME if text in TIMES
                else formulas.LATENCY if re.search("[@:]R$", text) else formulas.EVENT)
            number = self.numbers[kind, self.key(kind, text, core)]
            if values[number] is None:
                return Value(math.nan, True, frozenset([number]))
            return Value(values[number], kind < formulas.LITERAL)

        def evaluate(text, core, compat):
            return formulas.evaluate(parse(text), lambda *named: leaf(*named, core, compat))

        return evaluate


parse = functools.cache(formulas.parse)


def seeded_rounds(inputs, seed):
    """All known; only the facts; and a few counts missing."""
    chance = random.Random(seed)

    def known():
        return [float(chance.randrange(1, 10**9) if kind < formulas.LITERAL else
                      chance.randrange(2) if kind in (formulas.HAS_EVENT, formulas.CPUID) or
                      text in ("#smt_on", "#core_wide", "#has_pmem", "#target_cpu") else chance.randrange(1, 9))
                for kind, text in inputs]

    return [known(), [x if kind >= formulas.LITERAL else None for x, (kind, _) in zip(known(), inputs)],
            [x if chance.random() > 0.05 else None for x in known()]]


@support.needs_corpus
class Trees(support.Test):
    def check_set(self, library, cpu, records):
        """Returns the withheld metrics' names and rules."""
        compiled = library.sets[cpu]
        reading = Reading(records, compiled.inputs)
        self.assertEqual(len(reading.numbers), len(compiled.inputs), f"{cpu}: two inputs mean the same")
        self.assertEqual({metric.name.lower() for metric in compiled.metrics}, {key[0] for key in reading.metrics})
        cores = [metric.pmu if metric.pmu.startswith("cpu_") else "" for metric in compiled.metrics]
        own = [reading.find(metric.name, core, metric.compat) for metric, core in zip(compiled.metrics, cores)]
        self.assertEqual({id(record) for record in own}, {id(record) for record in reading.metrics.values()})
        rounds = seeded_rounds(compiled.inputs, cpu)
        for values, answers in zip(rounds, library.answers(cpu, rounds)):
            evaluate = reading.evaluator(values)
            for metric, core, record, answer in zip(compiled.metrics, cores, own, answers):
                if metric.withheld:
                    self.assertEqual(answer.outcome, formulas.WITHHELD)
                    continue
                threshold = not metric.threshold_withheld and record.get("MetricThreshold")
                self.assertEqual(metric.scale + metric.unit, record.get("ScaleUnit", ""))
                formulas.compare(self, answer, evaluate(record["MetricExpr"], core, metric.compat),
                                 evaluate(threshold, core, metric.compat) if threshold else None,
                                 float(metric.scale or 1), f"{cpu} {metric.name} {core}")
        members = {name.lower(): numbers for name, (_, numbers) in compiled.groups.items()}
        for number, record in enumerate(own):
            for group in filter(None, record.get("MetricGroup", "").split(";")):
                self.assertIn(number, members[group.strip().lower()])
        return {(metric.name, metric.withheld.split(":")[0]) for metric in compiled.metrics if metric.withheld}

    def check_tree(self, name):
        tree = support.CORPUS / name
        library = formulas.Library(self, tree, "--no-descriptions")
        defaults = list(records_in(tree.glob("common/common/metrics.json")))
        withheld, seen = set(), set()
        for cpu in library.sets:
            model = re.sub("/cpu_[a-z]+$", "", cpu)
            if model in seen:
                continue
            seen.add(model)
            standard = records_in(tree.glob(f"{'arm64' if cpu == '-' else cpu.split('/')[0]}/*.json"))
            paths = tree.glob("arm64/**/sys/*.json" if cpu == "-" else f"{model}/*.json")
            records = inherited(records_in(paths), standard)
            correct(records, model)
            names = {record.get("MetricName", "").lower() for record in records}
            records += [record for record in defaults if cpu != "-" and record["MetricName"].lower() not in names]
            withheld |= self.check_set(library, cpu, records)
        return withheld

    def test_linux_6_12(self):
        withheld = self.check_tree("linux-6.12")
        self.assertEqual({row for row in withheld if row[1] != "uses-withheld"},
                         {("imx95_ddr_read.jpeg_dec", "conflicting-metric")})

    def test_the_newer_tree(self):
        withheld = self.check_tree("linux-2026-02")
        self.assertEqual({row for row in withheld if row[1] != "uses-withheld"},
                         {("imx95_ddr_read.jpeg_dec", "conflicting-metric"),
                          ("tma_remote_cache", "unknown-in-formula"), ("tma_remote_mem", "unknown-in-formula")})
