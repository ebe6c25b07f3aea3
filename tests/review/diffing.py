"""What the tests of evcc diff on JSON share."""

import json

from support import Test, evcc, evcc_json

MAP = "Family-model,Version,Filename,EventType\nGenuineIntel-6-55,v1,lake,core\n"
CORE = [{"EventName": name, "EventCode": hex(code), "UMask": "0x2", "Counter": "0,1", "BriefDescription": "An event"}
        for code, name in enumerate(("A.X", "B.X", "C.X", "D.X"), 0x24)]
UNCORE = {"EventName": "UNC_U", "EventCode": "0x35", "UMask": "0x21", "Unit": "CHA", "PerPkg": "1", "Counter": "0,1",
          "BriefDescription": "A box event"}


def metric(name, formula, **keys):
    return {"MetricName": name, "MetricExpr": formula, **keys}


def linux(*records, core=CORE, **files):
    """A Linux tree with one CPU, x86/lake. A keyword names one more of its files."""
    return {"x86/mapfile.csv": MAP, "x86/lake/core.json": json.dumps(core), "x86/lake/more.json": json.dumps(records),
            **{f"x86/lake/{name}.json": json.dumps(value) for name, value in files.items()}}


def edited(record, **keys):
    """A copy with these keys set, or removed where the value is None."""
    return {key: value for key, value in {**record, **keys}.items() if value is not None}


class DiffTest(Test):
    def pair(self, old, new):
        number = len(list(self.dir.iterdir()))
        return self.tree(old, f"old{number}"), self.tree(new, f"new{number}")

    def rows(self, old, new, *options):
        return evcc_json("diff", *self.pair(old, new), *options)

    def named(self, old, new, *options):
        return [f"{row['change']} {row['kind']} {row['name']}".strip() for row in self.rows(old, new, *options)]

    def printed(self, old, new, form="text"):
        return evcc("diff", *self.pair(old, new), "--format", form, status=1).stdout
