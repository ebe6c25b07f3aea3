"""libpfm4's answers, from the installed library, for the CPUs that the corpus has too."""

import atexit
import collections
import functools
import itertools
import os
import pathlib
import shlex
import shutil
import tempfile

from support import CORPUS, encode, evcc_json, run

LINUX = CORPUS / "linux-2026-02"

# libpfm4's name for each of Linux's directories.
PMUS = {
    "bonnell": "atom", "nehalemep": "nhm", "nehalemex": "nhm_ex", "westmereep-sp": "wsm", "westmereex": "wsm_dp",
    "sandybridge": "snb", "jaketown": "snb_ep", "ivybridge": "ivb", "ivytown": "ivb_ep", "haswell": "hsw",
    "haswellx": "hsw_ep", "broadwell": "bdw", "broadwellx": "bdw_ep", "skylake": "skl", "skylakex": "skx",
    "cascadelakex": "clx", "icelake": "icl", "icelakex": "icx", "sapphirerapids": "spr", "silvermont": "slm",
    "goldmont": "glm", "snowridgex": "tmt", "knightslanding": "knl", "amdzen1": "amd64_fam17h_zen1",
    "amdzen2": "amd64_fam17h_zen2", "amdzen3": "amd64_fam19h_zen3", "amdzen4": "amd64_fam19h_zen4",
}

Answer = collections.namedtuple("Answer", "attr full")  # attr is what attr_of gives


@functools.cache
def program() -> pathlib.Path:
    scratch = pathlib.Path(tempfile.mkdtemp(prefix="evcc-test-"))
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    run(*shlex.split(os.environ.get("CC", "cc")), pathlib.Path(__file__).with_name("ask_libpfm4.c"), "-lpfm",
        "-o", scratch / "ask")
    return scratch / "ask"


def _lines(pmu, *arguments, text=""):
    return run(program(), *arguments, input=text, env={"LIBPFM_FORCE_PMU": pmu} if pmu else {}).stdout.splitlines()


def pmus() -> dict[str, str]:
    """Each PMU of the library, and its kind."""
    kinds = {"1": "core", "2": "uncore", "3": "generic"}
    return {name: kinds[kind] for name, kind in map(str.split, _lines(None, "pmus"))}


def names(pmu) -> list[str]:
    """EVENT and EVENT:MASK, for all that a PMU has."""
    return _lines(pmu, pmu)


def ask(pmu, specs) -> dict[str, Answer]:
    """The answer to each spec that the library takes."""
    return {spec: Answer(tuple(map(int, numbers)), full)
            for spec, *numbers, full in map(str.split, _lines(pmu, text="\n".join(specs)))}


def attr_of(row):
    """Type, config, config1, exclude_user and exclude_kernel from `evcc encode`; None for a refusal."""
    if "config" not in row:
        return None
    return (row.get("type"), int(row["config"], 16), int(row["config1"], 16), int(row["exclude_user"]),
            int(row["exclude_kernel"]))


def _pairs(configs):
    """From {event: {config: mask}} to {(config, config): spec}, for plain masks of one code."""
    return {(a, b): f"{event}:{masks[a]}:{masks[b]}" for event, masks in configs.items()
            for a, b in itertools.combinations(sorted(masks), 2)
            if not (a | b) & 0xffff0000 and not (a ^ b) & ~0xff00}


def compare_pairs(cpu):
    """For each pair of masks that both know, matched by config: evcc's spec, its attr and libpfm4's."""
    pmu = PMUS[cpu]
    theirs, ours = collections.defaultdict(dict), collections.defaultdict(dict)
    for spec, answer in ask(pmu, names(pmu)).items():
        if ":" in spec and not answer.attr[2]:
            theirs[spec.split(":")[0]].setdefault(answer.attr[1], spec.split(":")[1])
    listed = [row["name"] for row in evcc_json("list", LINUX, "--cpu", f"x86/{cpu}")
              if "." in row["name"] and "terms" not in row]
    for name, row in encode(LINUX, f"x86/{cpu}", listed).items():
        if attr_of(row) and not attr_of(row)[2]:
            ours[name.split(".")[0]].setdefault(attr_of(row)[1], name.split(".", 1)[1])
    theirs, ours = _pairs(theirs), _pairs(ours)
    answers = ask(pmu, theirs.values())
    rows = encode(LINUX, f"x86/{cpu}", ours.values())
    return [(spec, attr_of(rows[spec]), answers[theirs[pair]].attr if theirs[pair] in answers else None)
            for pair, spec in ours.items() if pair in theirs]
