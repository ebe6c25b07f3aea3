"""What the tests of evprof's faults share."""

import os

import support
from linux import common, test_evprof


class Case(test_evprof.Case):
    def shell(self, script, **options):
        """Run a script in which `evprof` is the one under test."""
        return support.run("sh", "-c", script, cwd=self.dir, **{"env": self.environment(), **options})

    def environment(self, **variables):
        return {**os.environ, "PATH": f"{common.evprof().parent}:{os.environ['PATH']}", **variables}

    def other_system(self, **variables):
        """An environment with other_system.c preloaded, which lists the variables."""
        library = common.programs() / "other_system.so"
        if not library.exists():
            support.run(support.CC[0], "-D_GNU_SOURCE", "-shared", "-fPIC", support.TOP / "tests/faults/other_system.c", "-ldl", "-o", library)
        return self.environment(LD_PRELOAD=str(library), ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
                                **variables)
