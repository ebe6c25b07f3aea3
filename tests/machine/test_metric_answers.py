"""evprof gives perf's values of metrics, on the made-up machines."""

import collections

from machine import simulated
from support import needs_corpus

tearDownModule = simulated.remove_programs


@needs_corpus
class Answers(simulated.Machine):
    def check(self, only="", **options):
        by_machine = collections.defaultdict(list)
        for row in simulated.answers("perf-metrics.tsv"):
            by_machine[row["machine"]].append(row)
        self.assertGreater(len(by_machine), 5)
        wrong = []
        for self.machine in [only] if only else by_machine:
            rows = by_machine[self.machine]
            lines = self.stat("-a", *(f"-M{row['metric']}" for row in rows), **options)[0]
            for row in rows:
                found = [line for line in lines if line["metric"] == row["metric"]]
                # perf keeps some values in a float, and a share of the time rounds the counts.
                if not any(line["value"] is not None and abs(line["value"] - float(row["value"])) <= 1e-5 * max(1, abs(line["value"]))
                           for line in found):
                    wrong.append(f"{self.machine} {row['metric']}: {row['value']}, not {[line.get('reason', line['value']) for line in found]}")
        self.assertFalse(wrong, "\n".join(wrong))

    def test_every_metric(self):
        self.check()

    def test_every_metric_with_few_counters(self):
        self.check(scarce=True)

    def test_every_metric_beside_the_watchdog(self):
        # The other made-up Intel cores lack their fixed counters.
        for machine in "sapphirerapids", "amdzen4", "neoverse-n2-v2", "hip08":
            self.check(machine, scarce=True, watchdog=True)
