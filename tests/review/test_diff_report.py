"""The Markdown form of evcc diff, and how the work and the output grow"""

import json
import re

from review.diffing import CORE, MAP, UNCORE, DiffTest, edited, linux, metric
from support import CORPUS, evcc, needs_corpus

LIMIT = 65536
CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)")
HOSTILE = "a|b \\| <img src=x> `` ` @someone #123 [x](y) </details> *z* \033[2J\n# Title"


class Report(DiffTest):
    def markdown(self, old, new):
        report = self.printed(old, new, "markdown")
        self.assertLessEqual(len(report.encode()), LIMIT)
        self.assertEqual(*(len(re.findall(f"(?m)^{tag}", report)) for tag in ("<details>", "</details>")))
        return report

    def test_a_small_patch(self):
        def tree(mask, word):
            return linux(*(edited(UNCORE, EventName=f"UNC_{i}", EventCode=i, UMask=mask) for i in (1, 2)),
                         metric("m", "UNC_1 * 64", BriefDescription=f"{word} read"))

        self.assertEqual(self.markdown(tree("0x2", "Lines"), tree("0x4", "Bytes")), """\
### 3 changes in meaning

| CPU | encoding | description |
|---|--:|--:|
| `x86/lake` | 2 | 1 |

### Changed encodings (2)

| CPU | Name | Change |
|---|---|---|
| `x86/lake` | 2 uncore events: `UNC_1`, `UNC_2` | `UMask` `0x2` → `0x4`<br>reaches 1 metric: `m` |

<details><summary>Changed descriptions (1)</summary>

| CPU | Name | Change |
|---|---|---|
| `x86/lake` | `m` (metric) | ~~`Lines`~~ **`Bytes`** `read` |

</details>
""")

    def test_what_can_change_a_count_keeps_its_room_and_the_rest_is_counted(self):
        def tree(salt):
            return linux(*(edited(UNCORE, EventName=f"UNC_{i}", UMask=i + salt * (i < 200), BriefDescription=f"{salt}é{i} " * 20)
                           for i in range(2000)))

        report = self.markdown(tree(0), tree(1))
        encodings, descriptions = report.split("Changed descriptions (2000)")
        self.assertEqual(set(re.findall(r"`UNC_(\d+)`", encodings)), set(map(str, range(200))))
        left_out = 2000 - descriptions.count("| `x86/lake` |")
        self.assertIn(f"Left out: {left_out} of these", descriptions)
        self.assertIn(f"{left_out} of the 2200 changes are left out", report)

    def test_formulas_get_room_before_descriptions(self):
        def tree(salt):
            return linux(*(metric(f"m{i}", f"A.X * {i + salt}", BriefDescription=f"{salt}-{i}") for i in range(850)))

        formulas, descriptions = self.markdown(tree(1), tree(2)).split("Changed descriptions (850)")
        self.assertEqual((formulas.count("` (metric)"), "Left out" in descriptions), (850, True))

    def test_one_name_that_changes_in_many_formulas_is_one_row(self):
        def tree(name):
            return linux(*(metric(f"m{i}", f"{i} / {name}") for i in range(1000)))

        [row] = re.findall(r"\| `x86/lake` \| .*`m0`.*", self.markdown(tree("A.X"), tree("B.X")))
        self.assertRegex(row, r"\| 1000 metrics: .* \| as in `0 /` ~~`A.X`~~ \*\*`B.X`")

    def test_a_row_counts_names_and_not_cpus(self):
        def tree(mask):
            events = [edited(UNCORE, EventName=f"UNC_{i}", UMask=mask + i // 2) for i in range(3)]
            return {**linux(*events), "x86/pond/more.json": json.dumps([*CORE, *events]),
                    "x86/mapfile.csv": MAP + "GenuineIntel-6-56,v1,pond,core\n"}

        report = self.markdown(tree(2), tree(4))
        self.assertIn("| `x86/lake`, `x86/pond` | 2 uncore events (4 changes): `UNC_0`, `UNC_1` |", report)
        self.assertIn("| `x86/lake`, `x86/pond` | `UNC_2` (`uncore_cha`) |", report)

    def test_it_fits_whatever_the_input_is(self):
        def tree(salt):
            files = {"x86/mapfile.csv": MAP}
            for i in range(100):
                wide = salt + "\x01`|" * 70
                record = {**UNCORE, **metric(wide.replace("\x01", ""), wide * 9, MetricThreshold=wide, BriefDescription=wide * 20),
                          **{f"{k}{wide}": i for k in range(20)}, "Counter": f"{i}{wide}"}
                files[f"x86/{'|' * 200}{i}/a.json"] = json.dumps([edited(CORE[0], Errata=wide + str(i)), record])
            return files

        self.assertIn("the counts of", self.markdown(tree("a"), tree("b")))

    def test_users_text_stays_in_code_spans(self):
        def tree(text):
            return linux(edited(UNCORE, BriefDescription=text, Filter=text, **{text: text}), edited(UNCORE, EventName=text),
                         metric(text[:-20], text, MetricGroup=text), metric("m", text, Unit=text, BaseFormula=text),
                         metricgroups={text: text})

        report = self.markdown(tree("plain"), tree(HOSTILE))
        self.assertGreater(report.count("@someone"), 8)
        outside = re.sub("</?(details|summary)>|<br>|(?m:^###)", "", CODE_SPAN.sub("", report))
        self.assertEqual(re.findall(r"[<>@#\[\]`\\\033]", outside), [])
        rows = [line for line in report[report.index("### Changed"):].split("\n") if line.startswith("|")]
        self.assertEqual({len(re.findall(r"(?<!\\)\|", row)) for row in rows}, {4})
        text = self.printed(tree("plain"), tree(HOSTILE))
        self.assertNotIn("\033", text)
        self.assertEqual(text.count("\n"), len(self.rows(tree("plain"), tree(HOSTILE))))

    def test_many_events_that_each_reach_many_metrics(self):
        def tree(size, salt):
            return linux(*(edited(UNCORE, EventName=f"U{i}", UMask=salt) for i in range(size)),
                         metric("hub", "+".join(f"U{i}" for i in range(size))), *(metric(f"m{i}", "hub") for i in range(size)))

        small, large = (self.rows(tree(size, 1), tree(size, 2)) for size in (300, 600))
        self.assertLess(*(factor * sum(len(row["reaches"]) for row in rows) for factor, rows in ((1, large), (2.2, small))))
        self.assertEqual((len(large[0]["reaches"]), large[0].get("reaches_more"), large[-1].get("reaches_more")), (601, None, True))

    @needs_corpus
    def test_two_kernels(self):
        report = evcc("diff", CORPUS / "linux-6.12", CORPUS / "linux-2026-02", "--format", "markdown", status=1).stdout
        self.assertLessEqual(len(report), LIMIT)
        encodings = report[report.index("### Changed encodings"):report.index("### CPUs")]
        self.assertNotIn("Left out", encodings)
        # answers/linux-6.12-mistakes.tsv has this many masks that are too wide, and the later kernel mends them.
        self.assertRegex(encodings, r"\| \d+ uncore events \(523 changes\): `UNC_IIO.*`UMask` loses bits")
