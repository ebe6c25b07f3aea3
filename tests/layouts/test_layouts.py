"""Uncore PMUs' layouts: the rules that use them, and `encode` and `decode`."""

import collections
import csv
import json
import re

from support import ANSWERS, CORPUS, SHARED, TOP, Test, encode, evcc, evcc_json, needs_corpus

LINUX = CORPUS / "linux-6.12"
WORDS = ("config", "config1", "config2")
CORE = [{"EventName": "BOTH", "EventCode": "0x3c"},
        {"EventName": "OFFCORE", "EventCode": "0xb7", "UMask": "0x1", "MSRIndex": "0x1a6", "MSRValue": "0x10001"},
        {"EventName": "OTHER", "EventCode": "0xb7", "UMask": "0x1", "MSRIndex": "0x1a6", "MSRValue": "0x10002"}]


def unc(name, unit="CHA", code="0x35", **keys):
    return {"EventName": name, "Unit": unit, "EventCode": code, **keys}


def words(row):
    return tuple(int(row[word], 16) for word in WORDS)


def table(name):
    with open(ANSWERS / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


class MadeUp(Test):
    def model(self, name, *events):
        return self.tree({"x86/mapfile.csv": f"Family-model,Version,Filename,EventType\nGenuineIntel-6-55,v1,{name},core\n",
                          f"x86/{name}/core.json": json.dumps(CORE),
                          f"x86/{name}/uncore.json": json.dumps(events, indent=1)}, name)

    def skylakex(self):
        return self.model("skylakex", unc("TOR.MISS", UMask="0x21", Filter="config1=0x40433"), unc("BOTH"),
                          unc("TOR.HIT", UMask="0x11", CounterMask="2"), unc("CAS", "iMC", "0x4"), unc("NEW", "FOO"))

    def perf(self, tree, spec):
        return evcc("encode", tree, "--format", "perf", spec).stdout.strip()

    def test_spellings(self):
        tree = self.skylakex()
        for spec, printed in {
                "tor.miss": "uncore_cha/event=0x35,umask=0x21,config1=0x40433/",
                "TOR:HIT": "uncore_cha/event=0x35,umask=0x11,thresh=0x2/",
                "TOR.HIT/thresh=1,edge/": "uncore_cha/event=0x35,umask=0x11,thresh=0x1,edge=0x1/",
                "cha_3/TOR.HIT,umask=2,name=x/": "uncore_cha_3/event=0x35,thresh=0x2,umask=0x2/",
                "TOR.MISS/filter_tid=4/": "uncore_cha/config=0x2135,config1=0x40404/",
                "TOR.MISS/config=1/": "uncore_cha/config=0x1,config1=0x40433/",
                "uncore_cha/BOTH/": "uncore_cha/event=0x35/",
                "upi_1/umask=0x1001/": "uncore_upi_1/umask=0x1001/",
                "iio_free_running/event=0xff/": "uncore_iio_free_running/event=0xff/",
                "NEW/any=1/": "uncore_foo/event=0x35,any=0x1/",
                "BOTH": "r3c"}.items():
            with self.subTest(spec):
                self.assertEqual(self.perf(tree, spec), printed)
                self.assertEqual(self.perf(tree, printed), printed)

    def test_refusals(self):
        tree = self.skylakex()
        for spec, why in {"CAS/umask=0x100/": "does not fit", "CAS/ch_mask=1/": "no field 'ch_mask'",
                          "CAS:u": "no modifier", "CAS/period=9/": "not sampled", "CAS/umask=x/": "not a term",
                          "cha/CAS/": "not of uncore_cha", "cha/NOPE/": "no uncore event", "TOR": "needs a mask",
                          "uncore_chaa/event=1/": "not known to have", "CAS/5/": "not a term"}.items():
            with self.subTest(spec):
                self.assertIn(why, evcc("encode", tree, spec, status=1).stderr)
        self.assertIn("--allocate", evcc("encode", tree, "--allocate", "CAS", status=1).stderr)

    def test_lists(self):
        for text in "{CAS},TOR.HIT", "{CAS,cha/TOR.HIT,edge/}":
            self.assertEqual([row["name"] for row in evcc_json("encode", self.skylakex(), text)], ["CAS", "TOR.HIT"])

    def test_decode(self):
        tree = self.skylakex()
        for config, name in {"uncore_cha/config=0x2135,config1=0x40433/": "TOR.MISS", "imc_2/event=4/": "CAS",
                             "imc/config=0x1040004/": "CAS/thresh=0x1,edge=0x1/", "foo/event=0x35/": "NEW",
                             "r1b7/config1=0x10001/": "OFFCORE", "r1b7/config1=0x10002,period=9/u": "OTHER",
                             "cpu/config=0x1b7,config1=0x10002/": "OTHER", "r3c:k": "BOTH"}.items():
            with self.subTest(config):
                self.assertEqual(evcc("decode", tree, config).stdout, name + "\n")
        for config, status in {"imc/config=0x35/": 1, "r1b7/config1=5/": 1, "imc/CAS/": 2, "r1b7/x=1/": 2}.items():
            evcc("decode", tree, config, status=status)

    def test_drivers(self):
        events = unc("A", "MDF"), unc("B", "CHACMS"), unc("C", UMask="0x1ffffffffff")
        tree = self.model("graniterapids", *events)
        self.assertEqual(self.perf(tree, "A"), "uncore_mdf_sbo/event=0x35/")
        self.assertEqual(self.perf(tree, "mdf_2/A/"), "uncore_mdf_sbo_2/event=0x35/")
        rows = encode(tree, None, "ABC")
        self.assertIn("no driver", rows["B"]["no_config"])
        self.assertIn("value-too-wide", rows["C"]["error"])
        evcc("encode", tree, "--format", "perf", "B", status=1)
        for row in encode(self.model("futurelake", *events), None, "ABC").values():
            self.assertIn("sysfs", row["no_config"])

    def test_one_cause_is_one_finding(self):
        tree = self.model("skylakex", unc("A", UMask="0x100"), unc("B", "IIO", UMask="0x100"), unc("C", UMask="0x200"),
                          unc("D", PortMask="1"), unc("E", UMask="0xff"))
        printed = evcc(tree, "-o", self.dir / "out.c").stderr
        self.assertEqual(re.findall(r"uncore.json:\d+:\d+: warning: .*\[(.*)\]", printed),
                         ["value-too-wide", "value-too-wide", "no-such-field"])
        self.assertEqual([name for name, row in encode(tree, None, "ABCDE").items() if "error" not in row], ["E"])

    def test_every_built_in_statement_can_be_read(self):
        named = collections.defaultdict(set)
        for line in (TOP / "compiler/pmus/known_pmus.txt").read_text().splitlines():
            keyword, *rest = line.split(" : ")[0].split() or [""]
            if keyword == "cpu":
                models = rest
            for model in models if keyword in ("pmu", "rename", "none") else ():
                named[model.replace("*", "any")].update(pmu for pmu in rest if "," not in pmu)
        for model, pmus in named.items():
            for row in encode(self.model(model), None, [f"{pmu}/config=1/" for pmu in pmus]).values():
                self.assertNotIn("error", row, model)


@needs_corpus
class Corpus(Test):
    def test_configs_are_perfs_and_read_back(self):
        cpus = {"hip08": "arm64/hisilicon/hip08", "neoverse-n2-v2": "arm64/arm/neoverse-n2-v2"}
        machines = collections.defaultdict(list)
        for row in table("perf-uncore.tsv"):
            machines[row["machine"]].append(row)
        for machine, rows in machines.items():
            ask = "encode", LINUX, "--cpu", cpus.get(machine, f"x86/{machine}")
            ask += ("--cpu", "arm64/arm/cmn/sys") if machine == "neoverse-n2-v2" else ()
            names = "\n".join(row["event"] for row in rows)
            ours = evcc_json(*ask, "-", input=names)
            again = evcc_json(*ask, "-", input=evcc(*ask, "--format", "perf", "-", input=names).stdout)
            self.assertEqual([words(row) for row in again], [words(row) for row in ours])
            by_name = collections.defaultdict(set)
            for row in ours:
                by_name[row["spec"]].add(words(row))
            self.assertEqual([row["event"] for row in rows if by_name[row["event"]] != {words(row)}], [], machine)
            for row in rows[::len(rows) // 3]:
                config = row["pmus"].split(",")[0] + "/" + ",".join(f"{word}={row[word]}" for word in WORDS) + "/"
                self.assertIn(row["event"].lower(), evcc("decode", *ask[1:], config).stdout.lower().split())

    def test_too_wide_are_the_known_mistakes(self):
        found = set()
        for row in evcc_json("check", LINUX):
            if row.get("rule") in ("value-too-wide", "no-such-field"):
                for part in [row, *row["notes"]]:
                    name = re.search(r" (?:of|for) (UNC\S+)", part["message"])[1]
                    found.add((re.search(r"x86/\w+", part["file"])[0], name))
        self.assertEqual(found, {(row["cpu"], row["name"]) for row in table("linux-6.12-mistakes.tsv")
                                 if row["kind"] == "too-wide"})

    def test_units_with_no_pmu_are_renamed_or_lack_a_driver(self):
        names = collections.defaultdict(list)
        for row in table("linux-6.12-mistakes.tsv"):
            if row["kind"] == "no-pmu" and row["cpu"] != "x86/haswell":
                names[row["cpu"]].append(row["name"])
        for cpu, specs in names.items():
            for row in encode(LINUX, cpu, specs).values():
                self.assertTrue("driver_pmu" in row or "no driver" in row["no_config"], row)
        self.assertEqual([row["pmu"] for row in evcc_json("encode", LINUX, "--cpu", "x86/haswell", "UNC_CLOCK.SOCKET")],
                         ["uncore_cbox_0"])

    def test_layouts_are_the_simulators(self):
        compared = 0
        for path in sorted((SHARED / "simulator/machines").glob("*.json")):
            wanted = {}
            for pmu, files in json.loads(path.read_text())["pmus"].items():
                if path.stem == "broadwellde" and "sbox" in pmu:  # bdx_uncore_cpu_init removes them
                    continue
                for name, text in files.items() if re.match(r"uncore_|amd_|arm_cmn|hisi.*(hha|l3c)", pmu) else ():
                    if name.startswith("format/") and name != "format/occ_edge":
                        word, ranges = text.split(":")
                        ends = [[int(end) for end in part.split("-")] for part in ranges.split(",")]
                        bits = sum((2 << part[-1]) - (1 << part[0]) for part in ends)
                        full = (1 << bin(bits).count("1")) - 1
                        wanted[f"{pmu}/{name[7:]}={full}/"] = tuple(bits * (word == each) for each in WORDS)
            tree = MadeUp.model(self, path.stem, unc("A", "hisi_sccl,hha"), unc("B", "hisi_sccl,l3c"))
            rows = encode(tree, None, wanted) if wanted else {}
            with self.subTest(path.stem):
                self.assertEqual({spec: row.get("error") or words(row) for spec, row in rows.items()}, wanted)
            compared += len(wanted)
        self.assertGreater(compared, 2000)

    def test_intels_files_have_layouts(self):
        tree = CORPUS / "intel-servers"
        row = encode(tree, "intel/skylakex", ["UNC_M_CAS_COUNT.RD"])["UNC_M_CAS_COUNT.RD"]
        self.assertEqual((row["pmu"], words(row)), ("uncore_imc", (0x304, 0, 0)))
