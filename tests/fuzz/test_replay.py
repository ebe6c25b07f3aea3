"""The corpus passes every target's checks, in whatever build this is."""

import os

from support import BUILD, CC, EVENTS, INCLUDE, TOP, Test, run

HERE = TOP / "tests/fuzz"


class Replay(Test):
    def test_corpus(self):
        run(*CC, "-O0", "-D_GNU_SOURCE", *INCLUDE, "-I", TOP / "runtime", "-I", TOP / "compiler", *HERE.glob("*.c"),
            "-Wl,--start-group", *BUILD.glob("objects/*.a"), "-Wl,--end-group", "-lyajl", "-lutf8proc",
            "-o", self.dir / "replay")
        for target in sorted((HERE / "corpus").iterdir()):
            with self.subTest(target.name):
                inputs = sorted(target.iterdir())
                done = run(self.dir / "replay", *inputs, env={**os.environ, "TMPDIR": str(self.dir),
                                                              "EVCC_FUZZ_TARGET": target.name,
                                                              "EVCC_FUZZ_EVENTS": str(EVENTS)})
                self.assertEqual(done.stderr.count("replaying "), len(inputs))
                self.assertNotIn("holds no event files", done.stderr)
