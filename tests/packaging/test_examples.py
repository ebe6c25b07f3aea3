"""The CMake, Meson and Make examples, against an installed prefix."""

import os
import shutil
import time

from packaging.builds import WITH_HAMMER, WITHOUT_HAMMER, copy_events, install, run_in
from support import Test, run


class Examples(Test):
    def setUp(self):
        super().setUp()
        self.prefix, self.events, self.build = self.dir / "prefix", self.dir / "my events", self.dir / "out"
        install(self.prefix)
        self.examples = self.prefix / "share/doc/evcc/examples"
        copy_events("i386", self.events)
        copy_events("x86-64", self.events)
        shutil.rmtree(self.events / "x86-64/hammer")

    def tool(self, *command, status=0):
        flags = {name: os.environ[name] for name in ("CC", "CFLAGS", "LDFLAGS") if name in os.environ}
        return run_in(self.build, *command, status=status, PKG_CONFIG_LIBDIR=f"{self.prefix}/lib/pkgconfig", **flags)

    def check_tracking(self, *command):
        def answers():
            self.tool(*command)
            return run(self.build / "encode").stdout

        self.assertRegex(answers(), WITHOUT_HAMMER)
        copy_events("x86-64/hammer", self.events)
        self.assertRegex(answers(), WITH_HAMMER)

        file = self.events / "x86-64/hammer/events"
        time.sleep(0.02)
        file.write_text(file.read_text().replace("name:DATA_CACHE_MISSES ", "name:RENAMED "))
        self.assertNotRegex(answers(), WITH_HAMMER)

        # A change that leaves the tables as they are is settled by one build.
        time.sleep(0.02)
        (self.events / "i386/silvermont/events").touch()
        self.tool(*command)
        self.assertNotRegex(self.tool(*command).stdout, "--depfile|Compiling events|Generating tables")

        shutil.rmtree(file.parent)
        self.assertRegex(answers(), WITHOUT_HAMMER)

    def cmake(self, source, *options, status=0):
        return self.tool("cmake", source, f"-DCMAKE_PREFIX_PATH={self.prefix}", *options, status=status)

    def test_cmake_with_ninja(self):
        self.cmake(self.examples / "cmake", "-GNinja", f"-DEVENTS={self.events}")
        self.check_tracking("ninja")

    def test_cmake_with_make(self):
        self.cmake(self.examples / "cmake", "-GUnix Makefiles", f"-DEVENTS={self.events}")
        self.check_tracking("make")

    def test_meson(self):
        self.tool("meson", "setup", ".", self.examples / "meson", f"-Devents={self.events}")
        self.check_tracking("ninja")

    def test_make(self):
        self.check_tracking("make", "-f", self.examples / "make/Makefile", f"EVENTS='{self.events}'")

    def test_cmake_arguments_with_a_package_that_has_moved(self):
        shutil.rmtree(self.prefix)
        install(self.dir / "elsewhere", "lib/deep")
        (self.dir / "elsewhere").rename(self.prefix)
        source = self.tree({"CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.20)
            project(user C)
            find_package(evcc 9 QUIET)
            if(evcc_FOUND)
              message(FATAL_ERROR "too old a version was taken")
            endif()
            set(evcc_DIR ${CMAKE_PREFIX_PATH}/lib/deep/cmake/evcc)
            find_package(evcc REQUIRED)
            evcc_add_tables(few INPUTS "../my events" CPUS i386/s* EVENTS icache NAME few_tables)
            """})
        self.cmake(source, "-GNinja", f"-Devcc_DIR={self.prefix}/lib/deep/cmake/evcc")
        self.tool("ninja")
        self.assertIn(" T few_tables", run("nm", self.build / "libfew.a").stdout)
        tables = (self.build / "few.evcc.c").read_text()
        self.assertEqual([name in tables for name in ("icache", "page_walks", "x86-64/generic")], [True, False, False])
