"""Ordinary input that must be read rightly, and slips in it that must be named."""

import json

from faults.inputs import HEADER, cpus_for, events, findings, hybrid, linux, perfmon
from support import ZERO_MASK, Test, encode, evcc, evcc_json, event

LAKE = [("GenuineIntel-6-5E", "lake")]
ZENS = [("AuthenticAMD-23-[012][0-9A-F]", "zen1"), ("AuthenticAMD-23-[[:xdigit:]]+", "zen2"),
        ("AuthenticAMD-25-[0245][[:xdigit:]]", "zen3"), ("AuthenticAMD-25-[[:xdigit:]]+", "zen4"),
        ("HygonGenuine-24-00", "zen1")]


class PaddedModels(Test):
    """FreeBSD's sys/dev/hwpmc/hwpmc_amd.c and hwpmc_intel.c print the model with %02X."""

    def test_row_16_padded_models_match_wherever_the_map_file_lies(self):
        tree = self.tree(linux(ZENS, **{model: events() for _, model in ZENS}))
        for machine, cpu in (("AuthenticAMD-25-01-1", "zen3"), ("AuthenticAMD-25-1-1", "zen3"),
                             ("AuthenticAMD-25-11-1", "zen4"), ("AuthenticAMD-23-8-2", "zen1"),
                             ("AuthenticAMD-23-31-0", "zen2"), ("HygonGenuine-24-0-1", "zen1")):
            self.assertEqual(cpus_for(tree, machine), [f"x86/{cpu}"], machine)
        self.assertEqual(findings(tree), [])

    def test_row_16_source_root_of_freebsd_is_an_input(self):
        files = linux([("GenuineIntel-19-01", "lake")], lake=events())
        tree = self.tree({f"lib/libpmc/pmu-events/arch/{path}": text for path, text in files.items()})
        for below in ("", "lib", "lib/libpmc", "lib/libpmc/pmu-events/arch/x86/lake"):
            self.assertEqual(cpus_for(tree / below, "GenuineIntel-19-1-0"), ["x86/lake"], below)


class DescribingNumbers(Test):
    def test_row_31_faulty_counter_count_gives_way_to_the_lists(self):
        for key, count in (("CountersNumGeneric", "39"), ("CountersNumGeneric", "8.5"), ("CountersNumFixed", "n/a")):
            tree = self.tree({**linux(LAKE, lake=events(Counter="0,1,2")),
                              "x86/lake/counter.json": json.dumps([{"Unit": "core", key: count}])})
            self.assertEqual([row[:2] for row in findings(tree)], [("warning", "ignored-value")])
            self.assertEqual(evcc_json("list", tree)[0]["counters"], 3)

    def test_row_31_faulty_advice_leaves_the_event_whole(self):
        for text in (events(SampleAfterValue="2e6"), events(SampleAfterValue=str(2**32)), events(Deprecated="yes"),
                     events(TakenAlone=""), events(Precise="-1"), events(Errata=["A1", "A2"]),
                     events(Deprecated="1").replace("}", ', "Deprecated": "1"}')):
            with self.subTest(text):
                tree = self.tree(linux(LAKE, lake=text))
                self.assertEqual([row[:2] for row in findings(tree)], [("warning", "ignored-value")])
                self.assertEqual(encode(tree, None, ["E"])["E"]["config"], "0x112")

    def test_row_31_faulty_counter_count_in_a_file_of_arm(self):
        tree = self.tree({"n1.json": '{"counters": "six", "events": [{"code": 64, "name": "E"}]}'})
        self.assertEqual(encode(tree, None, ["E"])["E"]["config"], "0x40")


class Namesakes(Test):
    def test_row_34_files_of_one_name_are_each_a_cpu(self):
        rows = (("57", "OLD/Lake_core_V9.json", "0x12"), ("85", "NEW/Lake_core_V9.json", "0x13"),
                ("86", "NEW/Lake_core_V10.json", "0x14"))
        tree = self.tree({"mapfile.csv": HEADER + "".join(f"GenuineIntel-6-{model},V9,/{path},core\n" for model, path, _ in rows),
                          **{path: perfmon(code) for _, path, code in rows}})
        evcc(tree, "-Werror", "-o", self.dir / "t.c")
        self.assertEqual(cpus_for(tree, "GenuineIntel-6-57-0"), ["intel/lake"])
        for model, _, code in rows:
            [cpu] = cpus_for(tree, f"GenuineIntel-6-{model}-0")
            self.assertEqual(encode(tree, cpu, ["E"])["E"]["code"], code)

    def test_row_34_file_with_no_row_leaves_the_name_to_the_one_with_a_row(self):
        tree = self.tree({"mapfile.csv": HEADER + "GenuineIntel-6-57,V9,/B/lake_core_v9.json,core\n",
                          "A/lake_core.json": perfmon(), "B/lake_core_v9.json": perfmon()})
        self.assertEqual([row["cpu"] for row in evcc_json("list", tree)], ["intel/lake", "intel/lake-a"])
        self.assertEqual(cpus_for(tree, "GenuineIntel-6-57-0"), ["intel/lake"])


class LostEvents(Test):
    def test_row_35_misspelt_unit_withholds_its_event(self):
        for unit in ("cpu_cor", "cpu-atom", "cpu_low_power", "cores", "CPU-MCF"):
            tree = self.tree(linux(LAKE, lake=events(Unit=unit)))
            self.assertIn("unknown-unit", encode(tree, "x86/lake", ["E"])["E"]["error"], unit)

    def test_row_35_misspelt_unit_spares_the_other_kind_of_core(self):
        text = json.dumps(json.loads(hybrid(cpu_atom="0x1", cpu_cor="0x2")) + [{"EventName": "F", "EventCode": "3", "Unit": "cpu_core"}])
        rows = encode(self.tree(linux(LAKE, lake=text)), "x86/lake", ["cpu_atom/E/", "cpu_core/E/"])
        self.assertEqual(rows["cpu_atom/E/"]["config"], "0x1")
        self.assertIn("unknown-unit", rows["cpu_core/E/"]["error"])

    def test_row_35_new_kind_of_core_is_reported_and_other_pmus_are_not(self):
        tree = self.tree(linux(LAKE, lake=hybrid(cpu_middle="1", PCU="2", NCU="3", **{"CPU-M-SF": "4"})))
        self.assertEqual(findings(tree), [("defect", "unknown-unit", "Unit 'cpu_middle' is no kind of core")])

    def test_row_35_misspelt_type_of_row_is_reported_and_loses_nothing(self):
        for kind in ("cor", "", "Kern", "hybridcor,0x20,0x1,Atom"):
            tree = self.tree({"mapfile.csv": f"{HEADER}GenuineIntel-6-57,V1,/A/a_core.json,{kind}\n", "A/a_core.json": perfmon()})
            self.assertEqual([row[:2] for row in findings(tree)], [("warning", "odd-map-row")], kind)
            self.assertEqual(cpus_for(tree, "GenuineIntel-6-57-0"), ["intel/a"])

    def test_row_35_joined_rows_of_a_map_file(self):
        tree = self.tree({"x86/lake/a.json": events(),
                          "x86/mapfile.csv": HEADER + "GenuineIntel-6-5E,v1,lake,coreGenuineIntel-6-4E,v1,lake,core\n"})
        [(_, rule, message)] = findings(tree)
        self.assertEqual(rule, "odd-map-row")
        self.assertIn("another row", message)

    def test_row_35_joined_lines_of_oprofile(self):
        head = "name:m type:exclusive default:0x1\n\t0x1 "
        for text, masks in (*((event("E", um="m"), f"{head}{line}\n") for line in (
                "extra: a Hits\t0x2 extra: b Misses", "extra: a Hits 0x2 extra:inv,cmask=1 b misses", "Hits 0x2 Misses",
                "hits0x2 misses", "hits name:n type:mandatory default:0x0", "hits include:i386/core_2")),
                (event("E", text="Loads include:i386/core_2"), ZERO_MASK)):
            with self.subTest(text + masks):
                tree = self.tree({"i386/atom/events": text, "i386/atom/unit_masks": masks})
                self.assertEqual([row[1] for row in findings(tree)], ["joined-lines"])
                evcc("check", tree, status=1)
                evcc(tree, "-o", self.dir / "t.c")
        prose = head + "These include: all that mask 0x2 counts\n"
        self.assertEqual(findings(self.tree({"i386/atom/events": event("E", um="m"), "i386/atom/unit_masks": prose})), [])


class RequiredEvents(Test):
    """The codes are those of Linux's include/linux/perf/arm_pmuv3.h, which drivers/perf/arm_pmuv3.c maps."""

    CODES = {"SW_INCR": 0, "L1D_CACHE_REFILL": 3, "L1D_CACHE": 4, "INST_RETIRED": 8, "BR_MIS_PRED": 0x10,
             "CPU_CYCLES": 0x11, "BR_PRED": 0x12}

    def listed(self, tree):
        return {row["name"]: int(row["code"], 16) for row in evcc_json("list", tree, "--cpu", "*")}

    def test_row_36_linux_cpu_gets_them_from_the_standard_events(self):
        standard = [{"EventName": name, "EventCode": hex(code), "BriefDescription": f"About {name}"}
                    for name, code in {**self.CODES, "L2D_CACHE": 0x16}.items()]
        own = [{"EventName": "OWN", "EventCode": "0xc0"}, {"EventName": "BRANCHES", "EventCode": "0x12"}]
        tree = self.tree({"arm64/mapfile.csv": "0x00000000410fd030,v1,arm/small,core\n",
                          "arm64/common.json": json.dumps(standard), "arm64/arm/small/a.json": json.dumps(own)})
        expected = {**self.CODES, "OWN": 0xc0, "BRANCHES": 0x12}
        del expected["BR_PRED"]
        self.assertEqual(self.listed(tree), expected)
        self.assertEqual(evcc_json("list", tree)[0]["default"], "CPU_CYCLES")
        self.assertEqual(evcc_json("list", tree, "INST_RETIRED")[0]["description"], "About INST_RETIRED")
        self.assertEqual(findings(tree), [])
        self.assertEqual(sorted(self.listed(tree / "arm64/arm/small/a.json")), ["BRANCHES", "OWN"])

    def test_row_36_file_of_arm_gets_those_of_its_version(self):
        for version, more in (("armv8-a", self.CODES), ("armv7-a", {"CPU_CYCLES": 0x11}), ("armv6", {})):
            text = json.dumps({"cpuid": "0x41d03", "architecture": version, "events": [{"code": 0xc0, "name": "OWN"}]})
            self.assertEqual(self.listed(self.tree({"small.json": text})), {"OWN": 0xc0, **more})


class Causes(Test):
    def only_message(self, files):
        [(_, _, message)] = findings(self.tree(files))
        return message

    def test_row_39_stray_comma_in_a_row(self):
        for row in ("GenuineIntel-6-10,V1,/A/,a_core.json,core", "GenuineIntel-6-10,V1,,/A/a_core.json,core",
                    ",GenuineIntel-6-10,V1,/A/a_core.json,core", "GenuineIntel-6-10,V1,/A/a_core.json,,core"):
            self.assertIn("stray comma", self.only_message({"mapfile.csv": f"{HEADER}{row}\n", "A/a_core.json": perfmon()}), row)

    def test_row_39_title_row(self):
        def files(title):
            return {"arm64/m/a.json": '[{"EventName": "E", "EventCode": "1"}]',
                    "arm64/mapfile.csv": title + "0x00000000410fd030,v1,m,core\n"}

        for title in ("MIDR,Version,Directory,Type\n", "Table 1,,,\n" + HEADER, "Our CPUs, by MIDR\n"):
            self.assertEqual(findings(self.tree(files(title))), [], title)
        for title in ("\nOur CPUs\n", HEADER + "MIDR,Version,Directory,Type\n", HEADER.replace(",", ",,", 1)):
            self.assertIn("title row", self.only_message(files(title)), title)

    def test_row_39_no_break_space(self):
        for line in ("counters:\xa04", "counters\xa0: 4", "\xa0scheme: intel", "scheme: intel\xa0", "match: x86\xa0GenuineIntel family=6",
                     "match: x86 GenuineIntel\xa0family=6", "match: x86 GenuineIntel\xa0 family=6", "default:\xa0E"):
            tree = self.tree({"i386/atom/events": event("E"), "i386/atom/unit_masks": ZERO_MASK, "i386/atom/cpu": line + "\n"})
            self.assertTrue(any("no-break space" in row[2] for row in findings(tree)), line)

    def test_row_39_no_break_space_in_a_map_file_or_a_number(self):
        for files in (linux([("GenuineIntel-6-5E\xa0", "lake")], lake=events()),
                      linux(LAKE, lake=events().replace("0x12", "0x12\xa0")),
                      linux(LAKE, lake=events().replace(": ", ":\xa0"))):
            self.assertIn("no-break space", self.only_message(files), files)
