"""Events outside the cores, on made-up machines whose sysfs is changed, broken or large."""

import resource

from machine import simulated
from support import needs_corpus

tearDownModule = simulated.remove_programs
READS = "UNC_M_CAS_COUNT.RD"


def configs(plan):
    return [(event["pmu"], event["config"]) for event in plan]


@needs_corpus
class Boxes(simulated.Machine):
    def test_ways_to_name_a_pmu(self):
        both = [("uncore_imc_0", "0x5"), ("uncore_imc_1", "0x5")]
        for pmu in "imc", "uncore_imc", "uncore_imc_*", "uncore_imc_?", "imc_[01]", "uncore_type_6":
            self.assertEqual(configs(self.plan("-e", f"{pmu}/event=5/")), both, pmu)
        self.assertEqual(configs(self.plan("-e", "imc_1/event=5/")), both[1:])
        self.assertEqual(configs(self.plan("-e", "uncore_pcu_0/event=5/")), [("uncore_pcu", "0x5")])

    def test_a_term_replaces_the_entrys_value(self):
        for spec in f"{READS}/umask=0x30/", f"imc/{READS},umask=0x30/", "imc/umask=0x30,cas_count_read/", "CAS_count_read/umask=0x30/":
            self.assertEqual({event["config"] for event in self.plan("-e", spec)}, {"0x3005"}, spec)
        self.assertEqual(self.plan("-e", "cpu/RS.EMPTY,umask=1/")[0]["config"], "0x1a5")
        self.assertEqual(self.plan("-e", "UNC_M_CAS_COUNT:RD")[0]["config"], "0xcf05")
        self.assertEqual(self.plan("-e", f"{READS}/cmask=2/")[0]["config"], "0x200cf05")

    def test_a_whole_word_erases_no_field(self):
        self.assertEqual(self.plan("-e", "imc/thresh=1,config=0x105/")[0]["config"], "0x1000105")

    def test_a_glob_is_no_prefix_of_a_number(self):
        self.change({"uncore_cha_10/type": 90, "uncore_cha_10/cpumask": 0, "uncore_cha_10/format/event": "config:0-7"})
        self.assertEqual([event["pmu"] for event in self.plan("-e", "cha_1*/event=1/")], ["uncore_cha_1", "uncore_cha_10"])

    def test_ibs_has_the_terms_of_sysfs(self):
        self.machine = "amdzen4"
        self.change({"ibs_op/type": 9, "ibs_op/format/cnt_ctl": "config:19", "ibs_op/format/l3missonly": "config:16"})
        self.assertEqual([event["config"] for event in self.plan("-e", "ibs_op//,ibs_op/cnt_ctl=1,l3missonly=1/p", command="record")],
                         ["0x0", "0x90000"])

    def test_a_list_of_cpus_leaves_out_the_boxes_of_other_packages(self):
        self.machine = "amdzen4"
        self.assertEqual([(event["pmu"], event["system_wide"]) for event in self.plan("-C", "3", "-e", "amd_umc/event=1/,amd_umc_0/event=1/")],
                         [("amd_umc_1", False), ("amd_umc_0", True)])

    def test_a_unit_that_the_driver_calls_otherwise(self):
        self.machine = "graniterapids"
        for spec in "UNC_MDF_CLOCKTICKS", "uncore_mdf/event=1/":
            self.assertEqual(configs(self.plan("-e", spec)), [("uncore_mdf_sbo_0", "0x1"), ("uncore_mdf_sbo_1", "0x1")])

    def test_compat_must_match_the_whole_identifier(self):
        self.machine = "neoverse-n1"
        cmn = {"type": 30, "cpumask": 0, "format/type": "config:0-15", "format/eventid": "config:16-26"}
        self.change({f"arm_cmn_{box}/{file}": text for box, identifier in enumerate(("43401", "143401"))
                     for file, text in {**cmn, "identifier": identifier}.items()})
        self.assertEqual(configs(self.plan("-e", "hnf_cache_miss")), [("arm_cmn_0", "0x10005")])

    def test_scale_and_unit(self):
        (total,), opened = self.stat("-a", "-e", "power/energy-pkg/")
        self.assertEqual((total["unit"], total["value"]), ("Joules", sum(one["rate"] for one in opened) * 2 ** -32))
        self.assertRegex(self.evprof("stat", "-a", "-e", "imc/cas_count_read/", "/bin/true").stderr,
                         r"\d\.\d\d  imc/cas_count_read/  # MiB\n")

    def test_beside_a_task_it_is_counted_system_wide_and_says_so(self):
        totals, opened = self.stat("-e", f"cycles,{READS}")
        self.assertEqual([total.get("system_wide") for total in totals], [None, True])
        self.assertEqual(sorted(one["cpu"] for one in opened if one["type"] == 29), [0, 2])
        self.assertIn("system-wide", self.evprof("stat", "-e", READS, "/bin/true").stderr)

    def test_a_list_of_cpus_gets_the_boxes_of_its_packages(self):
        # Package 1 has the CPUs 2, 3, 6 and 7, and CPU 7 shares a core with CPU 3.
        self.assertEqual([event["cpus"] for event in self.plan("-C", "7,7", "-e", "cycles,power/energy-pkg/,cstate_core/c6-residency/")],
                         [[7], [2], [3]])
        self.assertIn("CPU 8 is not online", self.refusal("-C", "0-8", status=2))
        for wrong in "", "1-", "3-1", "a", "1,,2":
            self.assertIn("no list of CPUs", self.refusal("-C", wrong, status=2))

    def test_a_list_of_cpus_leaves_out_a_kind_of_core(self):
        self.machine = "alderlake"
        self.assertEqual([(event["pmu"], event["cpus"]) for event in self.plan("-C", "2", "-e", "cycles")], [("cpu_atom", [2])])
        self.assertIn("none of the chosen CPUs", self.refusal("-C", "2", "-e", "cpu_core/cycles/"))

    def test_each_box_is_scaled_by_its_own_time(self):
        crowd = [f"-eimc_0/event={code}/" for code in range(16, 23)]
        totals, opened = self.stat("-a", "-e", READS, *crowd, scarce=True)
        own = [one for one in opened if one["config"] == "0xcf05"]
        self.assertEqual({one["share"] for one in own}, {0.5, 1})
        self.assertAlmostEqual(totals[0]["count"], sum(one["rate"] for one in own), delta=8)
        self.assertTrue(totals[0]["scaled"])

    def test_an_alias_with_a_question(self):
        self.change({"msr/events/some": "event=?"})
        self.assertEqual(self.plan("-e", "msr/some,event=3/")[0]["config"], "0x3")
        self.assertIn("needs a value for its term event", self.refusal("-e", "msr/some/"))

    def test_refusals(self):
        for spec, words in {
                "imc/event=0x100/": "too wide", "imc/nosuch=1/": "no term 'nosuch'", "imc/nosuch/": "no event or term",
                "imc/event=1,event=2/": "contradicts", f"{READS}:u": "all modes", f"{READS}:cmask=1": "between slashes",
                "UNC_M_CAS_COUNT": "starts the names", f"cha/{READS}/": "no event or term", "imc/event=x/": "a number",
                "UNC_M2HBM_CLOCKTICKS": "no driver", "imc/cas_count_read.scale/": "no event or term",
                "uncore_nosuch/event=1/": "PMU", "UNC_M_CAS_COUNT.RF": "did you mean", "77:1": "no PMU of that type",
                "imc/thresh=1,cmask=2/": "contradicts", "UNC_M_CAS_COUNT:RD:WR": "do not combine", "c*/event=1/": "both",
                "imc/config=0xffff000000000005/": "no field for the bits", "tracepoint/config=1/": "tracepoint or",
                "armv8_cortex_a53/event=1/": "no such PMU", "cycles,": "empty event", "{}": "empty event"}.items():
            self.assertIn(words, self.refusal("-e", spec), spec)
        self.assertIn("cannot be sampled", self.evprof("record", "--dry-run", "-e", READS, status=1).stderr)

    def test_a_bare_name_does_not_add_up_kinds_of_box(self):
        self.change({"uncore_upi_0/events/clockticks": "event=1"})
        self.assertIn("both uncore_imc_0 and uncore_upi_0", self.refusal("-e", "clockticks"))
        self.assertIn("both uncore_imc_0 and uncore_imc_free", self.refusal("-e", "uncore_im*/event=5/"))

    def test_a_sum_lacks_no_box(self):
        self.change({"uncore_imc_1/events/cas_count_read": None})
        for spec in "cas_count_read", "imc*/cas_count_read/":
            self.assertIn("uncore_imc_1 has no event", self.refusal("-e", spec))

    def test_list_has_what_only_sysfs_names(self):
        self.assertEqual(self.evprof("list", "cas_count_read").stdout.split("\n")[1:], ["  uncore_imc/cas_count_read/", ""])

    def test_malformed_and_missing_files(self):
        spec = "imc/cas_count_read/"
        sound = simulated.pmus(self.machine)["uncore_imc_1"]
        for file, texts in {
                "type": ["", "x", "-1", "99999999999", None], "cpumask": ["", "x", "0-", "2-0", "0,,2", "99999999", "60"],
                "format/umask": ["", "config9:0-7", "config:8-99", "config:15-8", "config:8", "x" * 5000, None],
                "events/cas_count_read": ["", "event=", "=1", "event=1/umask=2", "nosuch=1", "a," * 3000, None],
                "events/cas_count_read.scale": ["x", "0", "-1", "1e999", "2", None]}.items():
            for text in texts:
                with self.subTest(file, text=text and text[:20]):
                    self.change({f"uncore_imc_1/{file}": text})
                    self.assertRegex(self.refusal("-a", "-e", spec), "uncore_imc_1|none of its CPUs")
            self.change({f"uncore_imc_1/{file}": sound[file]})
        self.change({"uncore_imc_0": None, "uncore_imc_1": None})
        self.assertIn("no PMU named uncore_imc", self.refusal("-e", READS))

    def test_only_the_named_pmus_are_read(self):
        self.change({"uncore_cha_0/type": "x", "uncore_cha_0/cpumask": "x", "uncore_cha_0/format/event": "x"})
        self.assertEqual(len(self.plan("-e", READS)), 2)

    def test_five_hundred_boxes_and_few_descriptors(self):
        box = simulated.pmus(self.machine)["uncore_imc_1"]
        self.change({f"uncore_imc_{number}/{file}": text for number in range(2, 500)
                     for file, text in {"type": 100 + number, "cpumask": "0,2", "format/event": box["format/event"],
                                        "format/umask": box["format/umask"]}.items()})
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        (total,), opened = self.stat("-a", "-e", READS, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, hard)))
        self.assertEqual((len(opened), total["count"]), (1000, sum(one["rate"] for one in opened)))
        for limit in 5, 64:
            said = self.refusal("-a", "-e", READS, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit)))
            self.assertRegex(said, "(?is)too many open files.*ulimit -n")
