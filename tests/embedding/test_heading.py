"""What generated files say of their sources."""

import re
import shutil

from support import EVENTS, ZERO_MASK, Test, evcc, event

KINDS = {"tables.c": [], "constants.h": ["--constants"], "alone.c": ["--standalone"], "linux.c": ["--standalone=linux"]}


def sources(text):
    """The paths in the heading."""
    listed = re.search(r" \* Sources:(.*?)\n \*/", text, re.S)[1].replace("\n *      ", "")
    return {folder + name for folder, names in re.findall(r" \*   (\S*): (.*)", listed) for name in names.split()}


class Heading(Test):
    def test_every_output_names_the_files_that_it_came_from(self):
        for name, options in KINDS.items():
            evcc(EVENTS, "--cpu", "x86-64/hammer", *options, "-o", self.dir / name, "--depfile", self.dir / "d")
        read = {path.removeprefix(f"{EVENTS}/") for path in re.findall(r"^(\S+/(?:cpu|events|unit_masks)):$",
                                                                      (self.dir / "d").read_text(), re.M)} - {str(EVENTS)}
        self.assertIn("x86-64/hammer/events", read)
        for name in *KINDS, "alone.h", "linux.h":
            text = (self.dir / name).read_text()
            self.assertEqual(sources(text), read, name)
            self.assertIn("evcc claims no licence over that text", text[:400])

    def test_where_the_input_lies_changes_no_byte(self):
        moved = shutil.copytree(EVENTS, self.dir / "some/other name")
        self.assertTrue(evcc(EVENTS, "-o", "-").stdout == evcc(".", "-o", "-", cwd=moved).stdout)

    def test_several_inputs_and_a_name_that_would_end_the_comment(self):
        oprofile = self.tree({"i386/a/events": event("E"), "i386/a/unit_masks": ZERO_MASK, "i386/a/cpu": "scheme: intel\n"})
        linux = self.tree({"x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-55,v1,z*,core\n",
                           "x86/z*/cache.json": '[{"EventName": "E", "EventCode": "1"}]'}, "arch")
        names = [f"a-core-with-a-long-name-{number}.json" for number in range(9)]
        loose = self.tree(dict.fromkeys(names, '{"events": [{"name": "E", "code": 1}]}'), "loose")
        text = evcc(oprofile, linux, *(loose / name for name in names), "-o", "-").stdout
        self.assertRegex(text, r"Format: OProfile's.*\n.*Format: Linux's.*\n.*Format: Arm's")
        self.assertEqual(sources(text), {"i386/a/cpu", "i386/a/events", "i386/a/unit_masks", "x86/mapfile.csv",
                                         "x86/z_/TOPIC.json", *(f"./{name}" for name in names)})
