"""evcc --standalone."""

import support
from support import EVENTS, STRICT, TOP, evcc, run

C99 = ["-std=c99", *STRICT]
HAMMER = [EVENTS, "--cpu", "x86-64/hammer", "--standalone"]

# A driver that sees no C library. A hosted main runs it.
DRIVER = """#include "pmu.h"
int check(void);
static int is(const struct evcc_cpu *cpu, const char *spec, uint64_t select)
{
	struct evcc_encoding encoding;
	return !evcc_encode(cpu, spec, EVCC_COUNTING | EVCC_REGISTERS, &encoding) &&
	       encoding.registers[0].value == select;
}
int check(void)
{
	struct evcc_cpu cpu;
	return !evcc_cpu_find(evcc_tables(), "x86-64/hammer", &cpu) && is(&cpu, "CPU_CLK_UNHALTED", 0x430076) &&
	       is(&cpu, "DATA_CACHE_REFILLS_FROM_L2_OR_SYSTEM:shared+exclusive+owned+modified", 0x431e42) &&
	       is(&cpu, "DATA_CACHE_REFILLS_FROM_SYSTEM:shared+exclusive+owned+modified", 0x431e43);
}
"""

CONFIG = """#include "{header}.h"
long {function}(const char *name, const char *spec)
{{
	struct evcc_encoding encoding;
	struct evcc_cpu cpu;
	int status = evcc_cpu_find({tables}(), name, &cpu);
	if (!status)
		status = evcc_encode(&cpu, spec, 0, &encoding);
	return status ? status : (long)encoding.config;
}}
"""


def freestanding(compiler):
    return [compiler, *C99, "-ffreestanding", "-nostdinc", "-fno-stack-protector", "-mgeneral-regs-only",
            "-isystem", run(compiler, "-print-file-name=include").stdout.strip()]


class Standalone(support.Test):
    def write(self, **sources):
        self.tree({f"{name}.c": text + "\n" for name, text in sources.items()}, ".")

    def test_amd_driver_builds_freestanding(self):
        evcc(*HAMMER, "-o", self.dir / "pmu.c")
        self.write(driver=DRIVER, main="int check(void); int main(void) { return !check(); }")
        for compiler, level in ("gcc", "-O2"), ("gcc", "-O0"), ("clang", "-Os"):
            with self.subTest(compiler + level):
                self.assertEqual(run(*freestanding(compiler), level, "-c", "pmu.c", "driver.c", cwd=self.dir).stderr, "")
                symbols = [line.split()[-2:] for line in run("nm", self.dir / "pmu.o").stdout.splitlines()]
                self.assertEqual([name for kind, name in symbols if kind in "UBbDd" and name != "strlen"
                                  and not name.startswith("mem")], [])
                run(compiler, "-no-pie", "main.c", "driver.o", "pmu.o", "-o", "driver", cwd=self.dir)
                run(self.dir / "driver")

    def test_carries_the_licences_in_ascii(self):
        evcc(*HAMMER, "-o", self.dir / "pmu.c")
        text = (self.dir / "pmu.c").read_text(encoding="ascii")
        self.assertRegex(text, r"(?s)Copyright \(c\) \d+, the evcc authors.*Copyright \(C\) [-\d]+ Yann Collet")
        self.assertNotIn(str(TOP), text)
        self.assertNotIn("SPDX", text, "a tag would claim the event files' text too")

    def test_with_the_linux_layer(self):
        evcc(EVENTS, "--cpu", "arm/armv8-ca57", "--standalone=linux", "-o", self.dir / "pmu.c")
        self.write(main=CONFIG.format(header="pmu", function="config", tables="evcc_kernel_tables") + """
            int main(void)
            {
                struct evcc_cpu cpu;
                const int status = evcc_cpu_detect(evcc_tables(), &cpu);
                return (status && status != EVCC_UNKNOWN_CPU) || config("linux/generic", "page-faults") != 2;
            }""")
        for compiler in "gcc", "clang":
            self.assertEqual(run(compiler, *C99, "main.c", "pmu.c", "-o", "main", cwd=self.dir).stderr, "")
            run(self.dir / "main")
        run("g++", *STRICT, "-fsyntax-only", "-x", "c++", self.dir / "main.c")

    def test_two_in_one_program(self):
        evcc(*HAMMER, "-o", self.dir / "amd.c")
        evcc(EVENTS, "--cpu", "ppc64/power6", "--standalone=linux", "--name", "power", "-o", self.dir / "power.c")
        self.write(one=CONFIG.format(header="amd", function="one", tables="evcc_tables"),
                   two=CONFIG.format(header="power", function="two", tables="power"),
                   both='#include "amd.h"\n' + CONFIG.format(header="power", function="both", tables="power"),
                   main="""#include <stdio.h>
            long one(const char *, const char *), two(const char *, const char *), both(const char *, const char *);
            int main(void)
            {
                printf("%lx %lx %ld", one("x86-64/hammer", "CPU_CLK_UNHALTED"), two("ppc64/power6", "PM_RUN_CYC"),
                       both("ppc64/power6", "PM_RUN_CYC"));
            }""")
        run("gcc", *C99, *sorted(self.dir.glob("*.c")), "-o", self.dir / "main")
        # A core that lacks the scheme refuses the other's tables: EVCC_BAD_TABLES.
        self.assertEqual(run(self.dir / "main").stdout, "76 10000a -14")

    def test_verify_covers_the_header(self):
        command = [*HAMMER, "-o", self.dir / "pmu.c"]
        evcc(*command)
        evcc(*command, "--verify")
        with open(self.dir / "pmu.h", "a") as header:
            header.write("\n")
        self.assertIn("pmu.h is stale", evcc(*command, "--verify", status=1).stderr)
        evcc(*command)
        evcc(*command, "--verify")

    def test_refusals_write_nothing(self):
        (self.dir / "mine.h").write_text("int mine;\n")
        (self.dir / "folder.h").mkdir()
        for more, message in ((["-o", "mine.c"], "will not be overwritten"), (["-o", "-"], "must end in .c"),
                              (["-o", "a.c", "--depfile", "a.h"], "--depfile"), (["-o", "folder.c"], "folder.h"),
                              (["-o", "a.c", "--constants"], "one of")):
            self.assertIn(message, evcc(*HAMMER, *more, cwd=self.dir, status=2).stderr)
        self.assertIn("=linux", evcc(EVENTS, "--standalone=bsd", "-o", "a.c", cwd=self.dir, status=2).stderr)
        self.assertEqual(sorted(path.name for path in self.dir.iterdir()), ["folder.h", "mine.h"])
        self.assertEqual((self.dir / "mine.h").read_text(), "int mine;\n")

    def test_defines_only_the_public_functions(self):
        exports = [line.split() for line in (TOP / "runtime/exports.txt").read_text().splitlines() if line[0] != "#"]
        uncore = self.tree({"x86/lake/a.json": '[{"EventName": "UNC_A", "Unit": "CHA", "EventCode": "1"},'
                            '{"MetricName": "m", "MetricExpr": "1"}]'})
        for option, layers in ("--standalone", {"core"}), ("--standalone=linux", {"core", "linux"}):
            evcc(EVENTS, uncore, option, "--no-descriptions", "--name", "own", "-o", self.dir / "pmu.c")
            run("gcc", *C99, "-DEVCC_DIALECTS=1", "-Wshadow", "-c", "pmu.c", cwd=self.dir)
            defined = run("nm", "--extern-only", "--defined-only", self.dir / "pmu.o").stdout.split()[2::3]
            self.assertEqual(set(defined), {"own"} | {f"own_{name}" for layer, name in exports if layer in layers},
                             "declare a private function EVCC_INTERNAL, and list a public one in exports.txt")
