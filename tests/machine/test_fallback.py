"""What the tools say on a machine that has no table of its own."""

import json

import support
from machine import simulated
from support import BUILD, EVENTS, needs_corpus, run

NOTICE = r"ev\w+: .* the fallback x86-64/generic\nhelp: .*\./configure --events=linux"

# evhelp asks the real CPU, so this stands in for detection.
DETECT = """#include <evcc.h>
#include <stdlib.h>
int __wrap_evcc_cpu_detect_all(const struct evcc_db *db, struct evcc_cpu *cpus, size_t room, size_t *count)
{
	struct evcc_id id;
	return evcc_id_parse(getenv("ID"), &id) ? -99 : evcc_cpu_match(db, &id, cpus, room, count);
}
"""


def tearDownModule():
    simulated.remove_programs()


@needs_corpus
class Evprof(simulated.Machine):
    machine, inputs = "amdzen5", (EVENTS,)

    def said(self, *arguments, status=0):
        return self.evprof("stat", *arguments, "--", "/bin/true", status=status).stderr

    def test_an_event_of_the_fallback_brings_one_notice(self):
        said = self.said("-e", "page-faults,RETIRED_INSTRUCTIONS,CPU_CLK_UNHALTED")
        self.assertRegex(said, NOTICE)
        self.assertEqual(said.count("fallback"), 1)

    def test_a_name_that_the_fallback_lacks(self):
        for arguments in ["-e", "ex_ret_instr"], ["-M", "ipc"], ["--topdown"], ["--dry-run", "-e", "ex_ret_instr"]:
            self.assertRegex(self.said(*arguments, status=1), NOTICE)

    def test_the_default_events_bring_it_too(self):
        self.assertRegex(self.said(), NOTICE)

    def test_silence_where_no_table_matters_or_one_is_named(self):
        for arguments in (["-e", "page-faults,cycles,instructions,r00c0,duration_time"],
                          ["--cpu", "x86-64/generic", "-e", "RETIRED_INSTRUCTIONS"]):
            self.assertNotIn("fallback", self.said(*arguments))

    def test_json_and_csv_stay_clean(self):
        totals, _ = self.stat("-e", "RETIRED_INSTRUCTIONS")
        self.assertIn("RETIRED_INSTRUCTIONS", totals[0].values())
        self.assertNotIn("fallback", self.said("-x,", "-e", "RETIRED_INSTRUCTIONS"))
        done = self.evprof("list", "--format", "json")
        self.assertRegex(done.stderr, NOTICE)
        self.assertIn("RETIRED_INSTRUCTIONS", [json.loads(line).get("name") for line in done.stdout.splitlines()])

    def test_a_table_of_its_own_ends_the_notice(self):
        self.inputs = EVENTS, support.CORPUS / "linux-6.12/x86/amdzen5"
        self.assertNotIn("fallback", self.said("-e", "ex_ret_instr,RETIRED_INSTRUCTIONS"))
        self.assertNotIn("fallback", self.said("-e", "nonsense", status=1))
        self.assertEqual(self.evprof("list").stderr, "")

    def test_the_fallbacks_names_still_work_where_they_are_prefixes(self):
        self.machine, self.inputs = "sapphirerapids", (EVENTS, support.CORPUS / "linux-6.12/x86/sapphirerapids")
        _, opened = self.stat("-e", "INST_RETIRED,CPU_CLK_UNHALTED,BR_INST_RETIRED")
        # The architectural codes in Intel's manual.
        self.assertEqual({row["config"] for row in opened}, {"0xc0", "0x3c", "0xc4"})
        self.assertIn("UOPS_RETIRED.SLOTS", self.said("-e", "UOPS_RETIRED", status=1))


class Evhelp(support.Test):
    def test_fallback_own_table_and_none(self):
        program = self.link(BUILD / "objects/evhelp.a", BUILD / "objects/common.a", support.TOP / "generated/tables.c",
                            self.tree({"detect.c": DETECT}) / "detect.c", "-O0", "-Wl,--wrap=evcc_cpu_detect_all")
        done = run(program, "CPU_CLK_UNHALTED", env={"ID": "AuthenticAMD-26-2-0"})
        self.assertEqual(done.stdout, "118\n")
        self.assertRegex(done.stderr, NOTICE)
        self.assertEqual(run(program, "-r", "-c", "x86-64/generic", env={"ID": "AuthenticAMD-26-2-0"}).stderr, "")
        self.assertEqual(run(program, "-r", env={"ID": "AuthenticAMD-15-2-0"}).stderr, "")
        self.assertIn("--events=linux", run(program, "-r", env={"ID": "CentaurHauls-6-2-0"}, status=1).stderr)
