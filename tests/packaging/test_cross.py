"""Builds for other machines."""

from packaging.builds import WITH_HAMMER, run_in
from support import TOP, Test, run

ARM64 = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
QUICK = {"CFLAGS": "-O0 -Werror", "CFLAGS_FOR_BUILD": "-O0", "CC_FOR_BUILD": "gcc"}


class Cross(Test):
    def test_arm64_and_then_another_system(self):
        """Both in one directory, so that the build machine's evcc is compiled once."""
        build, root = self.dir / "cross", self.dir / "arm64"
        run_in(build, TOP / "configure", f"--prefix={root}", CC="aarch64-linux-gnu-gcc", **QUICK)
        run_in(build, "make", "install", "build/demo/encode")
        self.assertRegex(run(*ARM64, build / "build/demo/encode").stdout, WITH_HAMMER)
        self.assertEqual(run(*ARM64, root / "bin/evhelp", "-c", "x86-64/hammer", "CPU_CLK_UNHALTED").stdout, "118\n")
        self.assertIn("page-faults", run(*ARM64, root / "bin/evprof", "list", "--cpu", "arm/armv8-ca57").stdout)
        for program in (root / "bin").iterdir():
            self.assertIn("AArch64", run("readelf", "-h", program).stdout)

        # A compiler that says it is FreeBSD's, and has none of Linux's headers.
        other, root = self.tree({
            "cc": '#!/bin/sh\n[ "$1" != -dumpmachine ] || exec echo x86_64-unknown-freebsd14\n'
                  f'exec gcc -U__linux__ -I{self.dir}/other "$@"\n',
            "linux/perf_event.h": "#error not on this system\n"}, "other"), self.dir / "freebsd"
        (other / "cc").chmod(0o755)
        run_in(build, TOP / "configure", f"--prefix={root}", CC=str(other / "cc"), **QUICK)
        run_in(build, "make", "install")
        self.assertEqual(sorted(path.name for path in (root / "bin").iterdir()), ["evcc", "evhelp"])
        self.assertNotIn("evcc_counters_open", run("nm", root / "lib/libevcc.a").stdout)
        self.assertEqual(run(root / "bin/evhelp", "-c", "x86-64/hammer", "CPU_CLK_UNHALTED").stdout, "118\n")

    def test_a_cross_compiler_alone_gets_advice(self):
        done = run_in(self.dir, TOP / "configure", "CC=powerpc-linux-gnu-gcc", status=2)
        self.assertIn("CC_FOR_BUILD=cc", done.stderr)
