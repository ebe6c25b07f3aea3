"""evprof opens what perf does, on the made-up machines."""

import collections

from machine import simulated
from support import needs_corpus

tearDownModule = simulated.remove_programs
BATCH = 200


@needs_corpus
class Answers(simulated.Machine):
    def test_every_uncore_event(self):
        by_machine = collections.defaultdict(list)
        for row in simulated.answers("perf-uncore.tsv"):
            by_machine[row["machine"]].append(row)
        self.assertGreater(len(by_machine), 5)
        for self.machine, rows in by_machine.items():
            for start in range(0, len(rows), BATCH):
                with self.subTest(self.machine, start=start):
                    self.check_uncore(rows[start:start + BATCH])

    def check_uncore(self, rows):
        names = {pmu["type"]: name for name, pmu in simulated.pmus(self.machine).items()}
        totals, opened = self.stat("-a", *(f"-e{row['event']}" for row in rows))
        # The log is in the order of opening.
        for row, total in zip(rows, totals, strict=True):
            own, opened = opened[:int(row["opens"])], opened[int(row["opens"]):]
            self.assertEqual((sorted({names[one["type"]] for one in own}), {(one["config"], one["config1"], one["config2"]) for one in own}),
                             (sorted(row["pmus"].split(",")), {(row["config"], row["config1"], row["config2"])}), row["event"])
            self.assertEqual(total["count"], sum(one["rate"] for one in own), row["event"])
        self.assertEqual(opened, [])

    def test_every_spelling(self):
        rows = simulated.answers("perf-spellings.tsv")
        self.assertGreater(len(rows), 50)
        for row in rows:
            self.machine = row["machine"]
            with self.subTest(row["spec"], machine=self.machine):
                groups = collections.defaultdict(list)
                for one in self.stat("-a", "-e", row["spec"])[1]:
                    groups[one["group"]].append(f"{one['type']}:{one['config']}:{one['config1']}:{one['modes']}")
                counts = collections.Counter("+".join(members) for members in groups.values())
                self.assertEqual({f"{count}x{group}" for group, count in counts.items()}, set(row["groups"].split()))
