"""After a rebuild, perf blames no function of the new file.

It rejects a file whose id is not the recording's (symsrc__init in tools/perf/util/symbol-elf.c). It takes ids from the
mappings (perf_event_mmap_output in kernel/events/core.c) and from a table (__event_process_build_id in
tools/perf/util/header.c).
"""

import os
import re
import struct
import subprocess
import time

import support
from faults import profiling
from linux import common

tearDownModule = common.remove_programs

RECORD = "evprof record -e faults:1:u"
FIRST, SECOND, UNKNOWN = "11" * 20, "22" * 20, "ffffffff" + "00" * 16


@common.needs_events
@common.needs_perf
class BuildIds(profiling.Case):
    def build(self, name, function, build_id):
        """The workload, with another name for the function that makes the faults."""
        support.run(support.CC[0], "-O0", "-D_GNU_SOURCE", f"-Dtouch_pages={function}", common.HERE / "workload.c", "-pthread",
                    f"-Wl,--build-id={build_id and '0x' + build_id or 'none'}", "-o", self.dir / name)

    def setUp(self):
        super().setUp()
        self.build("first", "ran", FIRST)
        self.build("second", "never_ran", SECOND)

    def kernels(self):
        for name, environment in ("this kernel", self.environment()), ("Linux 5.11", self.other_system(OLD_KERNEL="1")):
            self.shell("rm -f program; cp first program")
            yield name, environment

    def blamed(self):
        symbols = self.symbols()
        return symbols["program", "faults", "ran"], symbols["program", "faults", "never_ran"]

    def table(self):
        return {name: build_id for build_id, name in map(str.split, self.perf("buildid-list").splitlines())}

    def test_row_15_a_rebuild_after_the_recording(self):
        for kernel, environment in self.kernels():
            self.shell(f"{RECORD} ./program faults 100", env=environment)
            self.assertEqual(self.blamed(), (100, 0), kernel)
            self.shell("cp second program")
            self.assertEqual(self.blamed(), (0, 0), kernel)
            self.assertEqual(self.table()[str(self.dir / "program")], FIRST)
            self.assertRegex(self.perf("script", "--show-mmap-events"), f"<{FIRST}>.*/program\n")

    def test_row_15_a_rebuild_during_the_recording(self):
        # The first pause outlasts a tick of the file system's clock. The second outlasts evprof's start, which is how far off
        # it can be about the time of a mapping.
        for rebuild in "cp second program", "rm program; cp second program", "cp second new; mv new program":
            for kernel, environment in self.kernels():
                self.shell(f"{RECORD} sh -c 'start=$(($(date +%s%N) - {time.time_ns()})); ./program faults 100; sleep 0.02; "
                           f"{rebuild}; sleep ${{start}}e-9; ./program faults 200'", env=environment)
                self.assertEqual(self.blamed(), (0, 200), (rebuild, kernel))
                self.assertEqual(self.table()[str(self.dir / "program")], UNKNOWN)

    def test_row_15_the_kernel_names_a_file_that_is_gone(self):
        if tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) < (5, 12):
            self.skipTest("this kernel gives no ids")
        for (_, environment), build_id in zip(self.kernels(), (FIRST, UNKNOWN)):
            self.shell(f"{RECORD} sh -c './program; rm program'", env=environment)
            self.assertEqual(self.table()[str(self.dir / "program")], build_id)

    def test_row_15_an_attached_process(self):
        self.shell("cp first program")
        target = self.start(self.dir / "program", "wait", 0, "faults", 100)
        subprocess.run([common.evprof(), *RECORD.split()[1:], "-p", str(target.pid), "sh", "-c", "echo; cat"],
                       stdin=target.stdout, stdout=target.stdin, stderr=subprocess.DEVNULL, cwd=self.dir, check=True)
        self.assertEqual(self.blamed(), (100, 0))
        self.shell("mv second program")
        self.assertEqual(self.blamed(), (0, 0))

    def test_row_15_ids_of_other_sizes(self):
        # The kernel gives up on an id of more than 20 bytes, and perf cuts it (elf_read_build_id in symbol-elf.c).
        for build_id in "33" * 8, "44" * 32, None:
            self.build("first", "ran", build_id)
            for kernel, environment in self.kernels():
                self.shell(f"{RECORD} ./program faults 100", env=environment)
                self.assertEqual((self.blamed(), self.table().get(str(self.dir / "program"))), ((100, 0), build_id and build_id[:40]), kernel)

    def test_row_15_the_vdso(self):
        self.shell(f"{RECORD} true; perf record -o peer.data -N --buildid-all -e faults:u true")
        peer = re.search(r"(\w+) \[vdso\]", self.perf("buildid-list", file="peer.data"))
        if not peer:
            self.skipTest("perf finds no vDSO with an id")
        self.assertEqual(self.table().get("[vdso]"), peer[1])

    @common.needs_root
    def test_row_15_the_kernel_and_its_modules(self):
        if common.sysctl("kptr_restrict", 2) > 1:
            self.skipTest("the kernel hides its addresses")
        notes = struct.pack("=3I8sI", 6, 4, 3, b"Linux", 0) + struct.pack("=3I4s", 4, 20, 3, b"GNU") + bytes.fromhex(SECOND)
        root = self.tree({"proc/modules": "made_up 4096 0 - Live 0xffffffffc0400000\ncut 4096 0 - Live 0xffffffffc0500000\n",
                          "sys/module/made_up/notes/.note.gnu.build-id": notes, "sys/module/cut/notes/.note.gnu.build-id": notes[:-1]})
        self.shell("evprof record -e cpu-clock:k true", env=self.other_system(MODULES=str(root)))
        table = self.table()
        self.assertEqual([table.get(name) for name in ("[kernel.kallsyms]", "[made_up]", "[cut]")],
                         [support.run("perf", "buildid-list", "-k").stdout.strip(), SECOND, None])
