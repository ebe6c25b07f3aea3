"""evcc metric, and the errata for metrics."""

import json
import shutil
import unittest

from support import BUILD, Test, evcc, evcc_json, run

RECORDS = [
    {"EventName": "A.B", "EventCode": "0x10", "UMask": "0x1", "Counter": "0,1"},
    {"EventName": "UNC_M_READS", "Unit": "iMC", "EventCode": "0x4", "ScaleUnit": "64Bytes"},
    {"MetricName": "share", "MetricExpr": r"cpu@A.B\,cmask\=1\,edge@ / base", "ScaleUnit": "100%",
     "MetricThreshold": "share > 0.2", "MetricGroup": "Both"},
    {"MetricName": "base", "MetricExpr": "A.B", "MetricGroup": "Both;share_group"},
    {"MetricName": "reads", "MetricExpr": "UNC_M_READS / duration_time"},
    {"MetricName": "boxed", "MetricExpr": "UNC_M_READS / source_count(UNC_M_READS) if #SMT_on else A.B"},
    {"MetricName": "busy", "MetricExpr": r"task\-clock / 1e9 / duration_time"},
    {"MetricName": "energy", "MetricExpr": r"power@energy\-pkg@"},
    {"MetricName": "faulted", "MetricExpr": r"page\-faults"},
]
COUNTS = [("200", "", "a.b"), ("50", "", "cpu/a.b,edge=1,cmask=0x1/"), ("6400.00", "Bytes", "unc_m_reads"),
          ("2000000000", "ns", "duration_time"), ("500.00", "msec", "task-clock"), ("0.50", "Joules", "power/energy-pkg/")]
RAW = [200, 50, 100, 2 * 10**9, 5 * 10**8, 2**31]
VALUES = {"share": 25, "base": 200, "reads": 50, "busy": 0.25, "energy": 2**31}
FORMS = {
    "perf -x,": "".join(f"{value},{unit},{event},1000,100.00,,\n,,,,,1.5,more\n" for value, unit, event in COUNTS),
    "perf -x; -r": "".join(f"{value};{unit};{event};0.10%;1000;100.00;;\n" for value, unit, event in COUNTS),
    "perf -j": "".join(json.dumps({"counter-value": value, "unit": unit, "event": event}) + '"metric-value" : 1}\n'
                       for value, unit, event in COUNTS) + '{"metric-value" : 1, "metric-unit" : "x"}\n',
    "evprof JSON": "".join(json.dumps({"spec": event, "count": raw, "unit": unit.replace("msec", "ns"), "value": 7}) + "\n"
                           for raw, (_, unit, event) in zip(RAW, COUNTS)),
    "evprof": "  200  A.B  # scaled from 50.00% of the time\n  50  cpu/A.B,cmask=1,edge/  # 100.000 /sec\n  6,400.00  UNC_M_READS  # Bytes, system-wide\n"
              "  500,000,000  task-clock  # ns, 0.250 CPUs utilized\n  0.50  power/energy-pkg/  # Joules\n  2.000000  seconds elapsed\n"
              "  0.400000  seconds user\n  0.100000  seconds system\n",
}


def linux(test, records, model="lake"):
    return test.tree({"x86/mapfile.csv": f"Family-model,Version,Filename,EventType\nGenuineIntel-6-55,v1,{model},core\n",
                      f"x86/{model}/all.json": json.dumps(records)}, model)


class Command(Test):
    def setUp(self):
        super().setUp()
        self.input = linux(self, RECORDS)

    def rows(self, text, *arguments):
        return evcc_json("metric", self.input, "--counts", "-", *arguments, input=text)

    def test_definition(self):
        (row,) = evcc_json("metric", self.input, "SHARE")
        self.assertEqual((row["references"], row["children"], sorted(row["events"])), (["base"], ["base"], ["A.B", "cpu/A.B,cmask=1,edge=1/"]))
        self.assertIn("made of      base = A.B\n", evcc("metric", self.input, "share").stdout)
        (row,) = evcc_json("metric", self.input, "boxed", "--set", "smt_on=1")
        self.assertEqual((row["events"], row["facts"]), (["UNC_M_READS"], ["source_count(UNC_M_READS)"]))

    def test_every_form_of_counts(self):
        for form, text in FORMS.items():
            for spelt in text, "\ufeff# started on a day\r\n\r\n" + text.upper().replace("\n", "\r\n"), text.replace("\n", "\r"):
                with self.subTest(form):
                    self.assertEqual({row["metric"]: round(row["value"], 9) for row in self.rows(spelt, *VALUES)}, VALUES)

    def test_text_and_threshold(self):
        done = evcc("metric", self.input, "--counts", "-", "both", "share", "faulted", input=FORMS["evprof"])
        self.assertEqual([line.strip() for line in done.stdout.splitlines()],
                         ["200.000  base", "25.000  share  # %, past its threshold",
                          "<no value>  faulted  # page-faults is not among the counts"])

    def test_no_value_has_a_reason(self):
        for text, metric, reason in (("<not counted>,,a.b,0,0.00,,", "base", "A.B was not counted"),
                                     ("<not counted>  A.B  # never ran: it got no counter", "base", "A.B was not counted"),
                                     ('{"spec":"A.B","count":null}', "base", "A.B was not counted"),
                                     ('{"event":"A.B","counter-value":"<not supported>"}', "base", "not supported"),
                                     ("1.5,MiB,unc_m_reads,1,100\n1,ns,duration_time,1,100", "reads", "scale that is not known"),
                                     ("1,,a.b:k,1,100", "base", "not among the counts"),
                                     ("1,,a.b,1,100", "boxed", "--set '#smt_on=VALUE'"),
                                     ("0,,a.b,1,100\n0,,cpu/a.b,cmask=1,edge/,1,100", "share", "division by zero")):
            with self.subTest(text):
                (row,) = evcc_json("metric", self.input, "--counts", "-", metric, input=text, status=1)
                self.assertIsNone(row["value"])
                self.assertIn(reason, row["reason"])

    def test_every_missing_input_is_named(self):
        (row,) = evcc_json("metric", self.input, "--counts", "-", "boxed", input="1,,a.b,1,100", status=1)
        self.assertRegex(row["reason"], r"^#smt_on is not known; .* also need source_count\(UNC_M_READS\) UNC_M_READS$")

    def test_a_near_name_is_suggested(self):
        self.assertIn("did you mean energy?", evcc("metric", self.input, "enregy", status=1).stderr)

    def test_user_mode_serves_only_if_all_counts_are_of_it(self):
        self.assertEqual(self.rows("7,,a.b:u,1,100\n1,,cycles:u,1,100", "base")[0]["value"], 7)
        self.assertTrue(self.rows("7,,a.b:u,1,100", "base")[0]["user_only"])
        self.assertIsNone(self.rows("7,,a.b:u,1,100\n1,,cycles,1,100", "base")[0]["value"])

    def test_set(self):
        self.assertEqual(self.rows(FORMS["perf -j"], "boxed", "--set", "#SMT_on=1", "--set", "source_count(unc_m_reads)=4")[0]["value"], 25)
        self.assertEqual(self.rows(FORMS["perf -j"], "share", "--set", "cpu/A.B,cmask=1,edge/=100")[0]["value"], 50)
        for setting in "smt_on", "smt_on=yes", "=1", "smt_of=1", "smt_on=nan":
            self.assertIn(setting, evcc("metric", self.input, "base", "--set", setting, status=2).stderr)

    def test_bad_counts_get_a_located_error(self):
        for line in ("1.001,200,,a.b,1,100", "CPU0,200,,a.b,1,100", "0,58,msec,task-clock,1,100", "-1,,a.b,1,100", "1,,,1,100",
                     "200,,a.b,/group,1,100", '{"cpu":"0","counter-value":"1","event":"a.b"}', '{"event":"a.b"', "{}",
                     " Performance counter stats for 'true':", "1,23,567  a.b", "0.58 msec task-clock", "12",
                     "0,58;msec;task-clock;1;100,00;;", "1,200\t\ta.b\t1\t100,00"):
            with self.subTest(line):
                done = evcc("metric", self.input, "--counts", "-", "base", input=f"1,,a.b,1,100\n{line}\n", status=1)
                self.assertRegex(done.stderr, r"^<stdin>:2:\d+: error: ")
                self.assertEqual(done.stdout, "")
        self.assertIn("no counts", evcc("metric", self.input, "--counts", "-", "base", input="", status=1).stderr)
        evcc("metric", self.input, "--counts", self.dir / "absent", "base", status=2)
        self.assertIn("'nothing'", evcc("metric", self.input, "nothing", status=1).stderr)

    @unittest.skipUnless(shutil.which("perf"), "perf is not installed")
    def test_what_the_tools_print(self):
        for tool in ["perf", "stat", "-x,"], ["perf", "stat", "-j"], [BUILD / "evprof", "stat"], *(
                [BUILD / "evprof", "stat", *form] for form in (["--format=json"], ["-x,"], ["-r2"], ["-r2", "-x;"], ["-e", "task-clock"])):
            if run(*tool, "-o", self.dir / "counts", "-e", "page-faults", "--", "true", status=None).returncode:
                self.skipTest("events cannot be opened here")
            self.assertGreater(evcc_json("metric", self.input, "--counts", self.dir / "counts", "faulted")[0]["value"], 10)


class Errata(Test):
    def test_a_percentage_is_corrected_only_where_it_is_multiplied_twice(self):
        name = "tma_info_serialization_tpause_cycles"
        for model, formula, scale, value in (("sierraforest", "100 * A.B", "100%", 100), ("sierraforest", "A.B", "100%", 100),
                                             ("sierraforest", "100 * A.B", "1%", 100), ("lake", "100 * A.B", "100%", 10000)):
            tree = linux(self, [RECORDS[0], {"MetricName": name, "MetricExpr": formula, "ScaleUnit": scale}], model)
            (row,) = evcc_json("metric", tree, "--counts", "-", name, input="1  A.B")
            self.assertEqual((row["value"], row["unit"]), (value, "%"))

    def test_a_filter_is_shifted_once(self):
        name = "numa_reads_addressed_to_local_dram"
        for written in "0x40432", "0x4043200000000":
            tree = linux(self, [RECORDS[0], {"MetricName": name, "MetricExpr": rf"cha@event\=1\,config1\={written}@"}], "skylakex")
            self.assertEqual(evcc_json("metric", tree, name)[0]["events"], ["cha/event=1,config1=0x4043200000000/"])
