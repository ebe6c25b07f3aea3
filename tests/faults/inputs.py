"""Small inputs for the tests of faulty and unusual ones."""

import json

from support import evcc

HEADER = "Family-model,Version,Filename,EventType\n"


def events(code="0x12", **more):
    return json.dumps([{"EventName": "E", "EventCode": code, "UMask": "0x1", **more}])


def hybrid(**codes):
    return json.dumps([{"EventName": "E", "EventCode": code, "Unit": unit} for unit, code in codes.items()])


def perfmon(code="0x12"):
    return '{"Events": ' + events(code) + "}"


def linux(rows, **models):
    """An x86 tree, from (pattern, directory) rows and the one file of each directory."""
    return {"x86/mapfile.csv": HEADER + "".join(f"{pattern},v1,{model},core\n" for pattern, model in rows),
            **{f"x86/{model}/a.json": text for model, text in models.items()}}


def cpus_for(tree, machine):
    """The CPUs that `list --cpuid` names."""
    done = evcc("list", tree, "--cpuid", machine, "--format", "json", status=None)
    names = [json.loads(line)["cpu"] for line in done.stdout.splitlines()]
    assert done.returncode == (0 if names else 1), done.stderr
    return names


def findings(tree, *options):
    """The level, rule and message of each finding."""
    done = evcc("check", tree, *options, "--format", "json", status=None)
    return [(row["level"], row["rule"], row["message"]) for row in map(json.loads, done.stdout.splitlines())]
