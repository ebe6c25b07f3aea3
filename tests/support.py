"""What the tests share: paths, running the tools, and building C against the library."""

import json
import os
import pathlib
import shlex
import shutil
import subprocess
import tempfile
import unittest

TOP = pathlib.Path(__file__).resolve().parent.parent
BUILD = pathlib.Path.cwd() / "build"
EVCC = BUILD / "evcc"
EVENTS = TOP / "events"
SHARED = pathlib.Path(os.environ.get("EVCC_SHARED", TOP.parent / "shared"))
CORPUS = SHARED / "corpus"
ANSWERS = SHARED / "answers"

# The build's own compiler and flags, so that programs link with a sanitized library too.
CC = shlex.split(" ".join(os.environ.get(name, default) for name, default in
                          (("CC", "cc"), ("CFLAGS", "-O1"), ("LDFLAGS", ""))))
SANITIZED = any("-fsanitize" in flag for flag in CC)
STRICT = ["-pedantic", "-Wall", "-Wextra", "-Werror"]
INCLUDE = ["-I", TOP / "runtime/include"]

ZERO_MASK = "name:zero type:mandatory default:0x0\n\t0x0 No mask\n"

needs_corpus = unittest.skipUnless(CORPUS.is_dir(), "../shared is not here")


def run(*command, status=0, **options):
    """Run a command and return it finished. It must exit with `status`, unless that is None."""
    options.setdefault("timeout", 300)
    done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8",
                          errors="surrogateescape", check=False, **options)
    if (status is not None and done.returncode != status) or "Sanitizer" in done.stderr \
            or "runtime error:" in done.stderr:
        raise AssertionError(f"{shlex.join(done.args)[:2000]} exited with {done.returncode}, not {status}\n"
                             f"{done.stdout[-2000:]}{done.stderr[-4000:]}")
    return done


def evcc(*arguments, **options):
    return run(EVCC, *arguments, **options)


def evcc_json(*arguments, **options):
    """The objects that a command prints with --format json. It may exit with 0 or 1."""
    done = evcc(*arguments, "--format", "json", **{"status": None, **options})
    assert done.returncode in (0, 1), done.stderr
    return [json.loads(line) for line in done.stdout.split("\n") if line]


def encode(tree, cpu, specs, *options):
    """A dict from each spec to its object, from one run of `evcc encode`."""
    chosen = ["--cpu", cpu] if cpu else []
    return {row["spec"]: row for row in evcc_json("encode", tree, *chosen, *options, "-", input="\n".join(specs))}


def event(name, code=0x10, um="zero", counters="0,1", text="An event"):
    return f"event:{code:#x} counters:{counters} um:{um} minimum:500 name:{name} : {text}\n"


class Test(unittest.TestCase):
    """A test with a scratch directory, self.dir."""

    maxDiff = 4000

    def setUp(self):
        self.dir = pathlib.Path(tempfile.mkdtemp(prefix="evcc-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.dir, ignore_errors=True)

    def tree(self, files, name="tree"):
        """Write a dict from paths to text or bytes, and return the directory."""
        for path, contents in files.items():
            path = self.dir / name / path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return self.dir / name

    def link(self, *sources, name="program"):
        """Build C sources, and any flags among them, against the library."""
        run(*CC, "-std=gnu11", *INCLUDE, "-I", TOP / "runtime", *sources, BUILD / "libevcc.a", "-o", self.dir / name)
        return self.dir / name
