"""From the tarball to an installed evcc, through paths that shells dislike."""

import os
import shlex
import shutil
import tarfile

from packaging.builds import VERSION, WITH_HAMMER, copy_events, run_in
from support import STRICT, TOP, Test, run

NAME = f"evcc-{VERSION}"


class Release(Test):
    def unpack(self, place):
        run_in(self.dir / "dist", TOP / "configure")
        run_in(self.dir / "dist", "make", "dist")
        tarball = self.dir / f"dist/build/{NAME}.tar.gz"
        run_in(self.dir / place, "tar", "-xzf", tarball)
        return tarball, self.dir / place / NAME

    def test_the_tarball_gives_the_same_tarball(self):
        tarball, source = self.unpack("again")
        (source / "stray.txt").write_text("not part of the project\n")
        (source / "LICENSE").chmod(0o600)
        os.utime(source / "configure")
        run_in(source, "./configure")
        run_in(source, "make", "dist", TZ="Asia/Tokyo")
        self.assertTrue((source / "build" / tarball.name).read_bytes() == tarball.read_bytes())
        with tarfile.open(tarball) as archive:
            self.assertEqual({(member.name.split("/")[0], member.uid, member.uname) for member in archive},
                             {(NAME, 0, "")})

    def test_build_regenerate_install_and_use(self):
        _, source = self.unpack("it's a $ource")
        build, prefix = self.dir / "a build", self.dir / "o'pt/ev cc"
        copy_events("i386", build / "my events")
        copy_events("arm", build / "list")  # also the name of a command
        run_in(build, os.path.relpath(source / "configure", build), f"--prefix={prefix}", "--events=list",
               "--events=my events", "CFLAGS=-O0")

        self.check_regen_mends_stale_tables(source, build)
        self.assertRegex(run_in(build, "make", "-j2", "all", "demo").stdout, WITH_HAMMER)
        self.check_tools_follow_their_events(build)
        self.check_configure_runs_again(source, build)

        run_in(build, "make", "install", f"DESTDIR={self.dir}/st age")
        run_in(build, "make", "install", DESTDIR=f"{self.dir}/stage")
        run("diff", "-r", self.dir / "st age", self.dir / "stage")
        self.assertFalse(prefix.exists())
        self.assertIn("no work to do", run_in(build, "make").stdout)

        run_in(build, "make", "clean", "man")
        self.assertEqual([path.name for path in (build / "build").glob("[!.]*")], ["man"])
        shutil.copytree(self.dir / "stage" / prefix.relative_to("/"), prefix)
        for used in source, build, self.dir / "stage":
            shutil.rmtree(used)
        self.check_installed(prefix)

    def check_regen_mends_stale_tables(self, source, build):
        kernel = source / "generated/kernel.c"
        kernel.write_text("#error tables of another format\n")
        self.assertIn("kernel.c", run_in(build, "make", "check-generated", status=2).stderr)
        run_in(build, "make", "regen", "check-generated")
        self.assertIn("evcc_kernel_tables", kernel.read_text())

    def check_tools_follow_their_events(self, build):
        for cpu in "i386/silvermont", "arm/armv8-ca57":
            run(build / "build/evhelp", "-c", cpu)
        run(build / "build/evhelp", "-c", "x86-64/hammer", status=1)
        copy_events("x86-64", build / "my events")
        run_in(build, "make")
        self.assertEqual(run(build / "build/evhelp", "-c", "x86-64/hammer", "CPU_CLK_UNHALTED").stdout, "118\n")

    def check_configure_runs_again(self, source, build):
        before = (build / "config.ninja").read_text()
        os.utime(source / "configure")
        said = run_in(build, "make", CFLAGS="-O3", CC="false").stdout
        self.assertRegex(said, "configure: ready.*\nninja: no work to do")
        self.assertEqual((build / "config.ninja").read_text(), before)

    def check_installed(self, prefix):
        user = self.dir / "user"

        def pkg_config(*options):
            return run_in(user, "pkg-config", *options, "evcc", PKG_CONFIG_LIBDIR=f"{prefix}/lib/pkgconfig").stdout

        self.assertEqual(run(prefix / "bin/evcc", "--version").stdout, f"evcc {pkg_config('--modversion')}")
        run_in(user, prefix / "bin/evcc", prefix / "share/evcc/events", "-o", "tables.c")
        run_in(user, "cc", "-std=c99", *STRICT, "-I", prefix / "include", "-c", "tables.c")
        for language, standard in ("c", "c99"), ("c++", "c++11"):
            run_in(user, "cc", f"-std={standard}", *STRICT, "tables.o", "-x", language,
                   prefix / "share/doc/evcc/examples/encode.c", *shlex.split(pkg_config("--cflags", "--libs")))
            self.assertRegex(run(user / "a.out").stdout, WITH_HAMMER)
        for path in "bin/evprof", "share/man/man3/evcc_strerror.3", "share/bash-completion/completions/evcc":
            self.assertTrue((prefix / path).is_file(), path)
