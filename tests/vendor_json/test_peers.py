"""perf and libpfm4 differ from evcc only where docs/vendor-json.md says that they do."""

import re

from support import TOP, Test, needs_corpus
from vendor_json import peers


@needs_corpus
class Peers(Test):
    def check(self, peer, least):
        page = (TOP / "docs/vendor-json.md").read_text()
        for cpu, (count, differences) in peers.compare(self.dir, peer).items():
            with self.subTest(cpu):
                self.assertGreaterEqual(count, least)
                explained = " ".join(re.findall(rf"^\| {peer} \| [^|]*`{cpu}`[^|]*\|([^|]*)", page, re.M))
                self.assertEqual({name: how for name, how in differences.items() if f"`{name}`" not in explained}, {})

    def test_perf(self):
        self.check("perf", 100)

    def test_libpfm4(self):
        self.check("libpfm4", 50)
