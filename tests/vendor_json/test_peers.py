"""perf and libpfm4 differ from evcc only where known_differences.tsv says that they do."""

from support import TOP, Test, needs_corpus
from vendor_json import peers


@needs_corpus
class Peers(Test):
    def check(self, peer, least):
        lines = (TOP / "tests/vendor_json/known_differences.tsv").read_text().splitlines()
        known = {tuple(line.split("\t")) for line in lines if not line.startswith("#")}
        for cpu, (count, differences) in peers.compare(self.dir, peer).items():
            with self.subTest(cpu):
                self.assertGreaterEqual(count, least)
                self.assertEqual({name: how for name, how in differences.items() if (peer, cpu, name) not in known}, {})

    def test_perf(self):
        self.check("perf", 100)

    def test_libpfm4(self):
        self.check("libpfm4", 50)
