"""evcc_attr on made-up machines: against the planner, against libpfm4's answers, and its refusals."""

import functools
import re
import shutil

import support
from porting import asking
from linux import common
from machine import simulated
from spellings import oracle

LINUX = support.CORPUS / "linux-6.12"
CPUS = ["x86/skylake", "x86/cascadelakex", "x86/sapphirerapids", "x86/alderlake/*", "x86/amdzen4", "arm64/arm/neoverse-n1"]
ENDINGS = ["", ":u", ":k", ":u:k", ":k:u:u", ":U", ":uk", ":c=2:i", ":h", ":pp", ":200003", ":0x1", ":", "::u", ":u:"]
OTHERS = """cycles instructions:u cs task-clock:k L1-dcache-load-misses PERF_COUNT_HW_CPU_CYCLES perf::PERF_COUNT_SW_CPU_CLOCK:u
    UNHALTED_CORE_CYCLES r1c2 r1c2:u r8000 r100000000000 4:0x3c slots ref-cycles cpu/event=0x3c,umask=1/ cpu/cycles/ cpu/r3c/
    cpu_core/cycles/u cpu_atom/cycles/ cpu_atom/r3c/ cpu_core/slots/ msr/tsc/ power/energy-pkg/ mem-loads ibs_op// IBS_OP_ALL
    {cycles}:u {r3c}:e r3c:DHI r3c:G r3c:P r3c:S r3c/freq=99/ r3c/inherit/ r3c/call-graph=fp/ r3c/name=a{/ a,b : :: ::u u :u :u:k
    x::y skl:: skl::u skl:::u skx::INST_RETIRED:ANY_P hsw::INST_RETIRED:ANY_P nothing INST_RETIRED""".split() + ["", "x" * 600 + ":u"]


@functools.cache
def program():
    """With both kinds of file, so that a name may also come from a second table."""
    tables = common.programs() / "tables.c"
    support.evcc(LINUX, support.EVENTS, *(word for cpu in [*CPUS, "i386/silvermont", "*/generic"] for word in ("--cpu", cpu)),
                 "--no-descriptions", "--no-metrics", "-o", tables)
    support.run(*support.CC, "-O0", asking.HERE / "ask.c", *asking.MADE_UP, tables, support.BUILD / "libevcc.a",
                "-o", common.programs() / "ask")
    return common.programs() / "ask"


def tearDownModule():
    common.remove_programs()
    program.cache_clear()


def names_of(cpu):
    return [row["name"] for row in support.evcc_json("list", LINUX, "--cpu", cpu) if "terms" not in row]


def spellings(names, prefix, pmu):
    """Each name in one of the ways to write it, with one of the endings."""
    for index, name in enumerate(names):
        masked = name.replace(".", ":", 1)
        ways = [name, masked, masked.lower(), f"{prefix}::{masked}", f"{prefix}::{name}", f"{pmu}/{name}/",
                name.split(".")[0]]
        yield ways[index % len(ways)] + ENDINGS[index % len(ENDINGS) if index % 2 else index % 3]


def as_oracle(answer):
    """The fields that oracle.ask gives."""
    kind, config, config1, _, modes, *_ = answer.split()
    return answer if kind == "refused" else (int(kind), int(config, 0), int(config1, 0), "u" not in modes, "k" not in modes)


@common.needs_linux
@support.needs_corpus
class Machines(support.Test):
    def ask(self, machine, specs, form="count", **variables):
        """From each spec to evcc_attr's answer, which must be the planner's if that needs one descriptor."""
        lines = support.run(program(), form, input="".join(f"{spec}\n" for spec in specs),
                            env={**asking.environment(machine), **variables}).stdout.splitlines()
        answers = {}
        for spec, line in zip(specs, lines, strict=True):
            answers[spec], again, planned = line.split("\t")
            self.assertEqual(again, answers[spec], spec)
            if planned == "several" or ", so use evcc_" in again:
                self.assertRegex(again, "^refused .* so use evcc_" + ("counters_open" if form == "count" else "sampler_open"), spec)
                self.assertFalse(planned.startswith("refused"), spec)
            else:
                self.assertEqual(again, planned, spec)
        return answers

    def test_it_agrees_with_the_planner(self):
        for machine, cpu, prefix, pmu in (
                ("cascadelakex", "x86/cascadelakex", "clx", "cpu"), ("amdzen4", "x86/amdzen4", "amd64_fam19h_zen4", "cpu"),
                ("alderlake", "x86/alderlake/cpu_atom", "adl_grt", "cpu_atom"),
                ("neoverse-n1", "arm64/arm/neoverse-n1", "arm_n1", "armv8_pmuv3_0")):
            names = names_of(cpu)
            specs = [*spellings(names[::1 + len(names) // 300], prefix, pmu), *OTHERS]
            for form in "count", "sample":
                with self.subTest(machine, form=form):
                    answers = self.ask(machine, specs, form)
                    self.assertGreater(sum(not answer.startswith("refused") for answer in answers.values()), 50)

    def test_it_agrees_on_oprofiles_masks(self):
        names = [row["name"] for row in support.evcc_json("list", support.EVENTS, "--cpu", "i386/silvermont")]
        for form in "count", "sample":
            answers = self.ask("skylake", [*spellings(names * 2, "slm", "cpu"), *(f"slm::{name}" for name in names),
                                           "icache:misses:u"], form, PERF_CPUID="GenuineIntel-6-37-3")
            self.assertRegex(answers["icache:misses:u"], "^4 0x280 0 0 u ")

    def test_a_mask_is_not_taken_for_a_mode(self):
        tree = self.tree({"i386/silvermont/events": support.event("LINES", um="states"),
                          "i386/silvermont/unit_masks": "name:states type:exclusive default:0x1\n"
                                                        "\t0x1 extra: all All\n\t0x2 extra: U Unique\n"})
        support.evcc(tree, "-o", self.dir / "tables.c")
        ask = self.link(asking.HERE / "ask.c", *asking.MADE_UP, self.dir / "tables.c", "-O0")
        said = support.run(ask, "count", input="LINES:u\n",
                           env={**asking.environment("skylake"), "PERF_CPUID": "GenuineIntel-6-37-3"}).stdout
        self.assertEqual(said.strip().split("\t"), ["4 0x210 0 0 ukh 0 0"] * 3)

    def test_one_kind_of_core_or_one_box(self):
        pmus = simulated.pmus("alderlake")
        atom = pmus["cpu_atom"]["type"]
        wanted = {"cpu_atom/cycles/": f"0 {atom << 32:#x}", "adl_grt::BR_INST_RETIRED:ALL_BRANCHES": f"{atom} 0xc4",
                  "cpu_core/BR_INST_RETIRED.ALL_BRANCHES/": "4 0xc4", "task-clock": "1 0x1",
                  "power/energy-pkg/": f"{pmus['power']['type']} 0x2"}
        self.assertEqual(self.ask("alderlake", wanted), {spec: f"{event} 0 0 ukh 0 0" for spec, event in wanted.items()})
        box = "uncore_imc_1/UNC_M_CAS_COUNT.RD/"
        self.assertEqual(self.ask("cascadelakex", [box])[box],
                         f"{simulated.pmus('cascadelakex')['uncore_imc_1']['type']} 0x304 0 0 ukh 0 0")

    def test_what_one_attr_cannot_serve(self):
        for machine, spec, refusal in (
                ("alderlake", "cycles", "-12 .* each kind of core, .* evcc_counters_open; .* cpu_core/NAME/"),
                ("alderlake", "BR_INST_RETIRED.ALL_BRANCHES", "-12 "),
                ("cascadelakex", "UNC_M_CAS_COUNT.RD", "-4 .* each box, .* evcc_counters_open; .* uncore_imc_0/NAME/"),
                ("skylake", "{cycles,instructions}", "-8 .* a group .* evcc_counters_open"),
                ("sapphirerapids", "topdown-retiring", "-8 .* slots .* evcc_counters_open"),
                ("sapphirerapids", "r8000", "-8 .* slots "),
                ("skylake", "duration_time", "-10 .* evcc_counters_open"),
                ("skylake", "ex_ret_instr", "-2 .*x86/amdzen4 has it")):
            self.assertRegex(self.ask(machine, [spec])[spec], f"^refused {refusal}")

    def test_bits_that_the_driver_would_drop(self):
        shutil.copytree(asking.environment("skylake")["SYSFS_PATH"], self.dir / "sys")
        for field in "cmask", "offcore_rsp":
            (self.dir / "sys/bus/event_source/devices/cpu/format" / field).unlink()
        specs = ["UOPS_ISSUED.STALL_CYCLES", "UOPS_ISSUED:STALL_CYCLES:u", "UOPS_ISSUED.ANY:c=1",
                 "OFFCORE_RESPONSE.DEMAND_DATA_RD.L3_MISS.ANY_SNOOP"]
        for answer in self.ask("skylake", specs, SYSFS_PATH=str(self.dir / "sys")).values():
            self.assertRegex(answer, "^refused -7 .* has no field for the bits")

    def test_libpfm4s_answers(self):
        """Every mask of some events on which libpfm4's list and Linux's files agree."""
        events = "BR_INST_RETIRED", "BR_MISP_RETIRED", "MEM_LOAD_RETIRED", "FP_ARITH_INST_RETIRED"
        known = set(names_of("x86/skylake"))
        specs = [prefix + name + ending for name in oracle.names("skl")
                 if name.split(":")[0] in events and name.replace(":", ".") in known
                 for prefix in ("", "skl::") for ending in ("", ":u", ":k", ":c=2:i:u")]
        theirs = oracle.ask("skl", specs)
        self.assertGreater(len(theirs), 100)
        for spec, answer in self.ask("skylake", theirs).items():
            self.assertEqual(as_oracle(answer), theirs[spec].attr, spec)

    def test_the_manuals_pairs_of_names(self):
        page = (support.TOP / "docs/libpfm4.md").read_text()
        rows = re.findall(r"^\| `(\w+)` \| `(\S+)` \| (The same, or )?`(\S+)` \|$", page, re.M)
        self.assertEqual(len(rows), 12)
        for pmu, theirs, same, ours in rows:
            # libpfm4 has the kernel's events only while no PMU is forced.
            wanted = oracle.ask(None if theirs.startswith("PERF_") else pmu, [theirs])[theirs].attr
            machine = {"skl": "skylake", "amd64_fam19h_zen4": "amdzen4"}[pmu]
            for spec, answer in self.ask(machine, [ours, theirs] if same else [ours]).items():
                self.assertEqual(as_oracle(answer), wanted, spec)
