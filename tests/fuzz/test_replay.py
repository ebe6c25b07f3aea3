"""The corpus passes every target's checks, in whatever build this is."""

import os

from support import BUILD, CC, EVENTS, TOP, Test, run

HERE = TOP / "tests/fuzz"


class Replay(Test):
    def test_corpus(self):
        run(HERE / "link.sh", BUILD / "objects", self.dir / "replay", *CC, "-O0", HERE / "replay.c")
        for target in sorted((HERE / "corpus").iterdir()):
            with self.subTest(target.name):
                inputs = sorted(target.iterdir())
                done = run(self.dir / "replay", *inputs,
                           env={**os.environ, "EVCC_FUZZ_TARGET": target.name, "EVCC_FUZZ_EVENTS": str(EVENTS)})
                self.assertEqual(done.stderr.count("replaying "), len(inputs))
