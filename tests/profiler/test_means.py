"""stat -r, on runs that differ as no machine's can be made to. The figures are worked out by hand."""

import json

import support
from linux import common


@common.needs_linux
class Means(support.Test):
    def test_the_nearest_mean_the_least_share_and_the_verdict_of_most(self):
        program = self.link(support.TOP / "tests/profiler/means.c", support.TOP / "runtime/tools/evprof/stat/repeats.c")
        for runs, expected in (("10,100,1 11,25,0 11,100,0", {"count": 11, "scaled": 1, "share": 0.25, "flagged": 0}),
                               ("10,100,1 11,100,1 10,100,0", {"count": 10, "scaled": 0, "share": 1, "flagged": 1})):
            self.assertEqual(json.loads(support.run(program, *runs.split()).stdout), expected)
