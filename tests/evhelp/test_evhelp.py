"""evhelp's listing, XML and refusals, on a small tree."""

import subprocess
import xml.etree.ElementTree as xml

import support
from support import BUILD, ZERO_MASK, evcc, event, run

MASKS = ZERO_MASK + """name:kinds type:bitmask default:0x3
\t0x1 Reads
\t0x2 Writes
name:stalls type:exclusive default:cycles
\t0x1 extra: any Any at all
\t0x1 extra:cmask=1,inv cycles Cycles with none
"""
EVENTS = (event("LOADS", 0x10, "kinds", text=" ".join(["twelve-bytes"] * 9)) + event("STALLS", 0x20, "stalls", "1")
          + event("PLAIN", 0x30, counters="0"))
HOSTILE = "<a b=\"c\"> & ' ]]> \x1b[2J \x07 \x7f \x9b \u202e \uffff caf\u00e9 %s%n"

LISTING = f"""oprofile: available events for CPU type "Test"

See the manual

LOADS: (counter: all)
\t{"twelve-bytes " * 7}
        twelve-bytes twelve-bytes (min count: 500)
\tUnit masks (default 0x3)
\t----------
\t0x01: Reads
\t0x02: Writes
STALLS: (counter: 1)
\tAn event (min count: 500)
\tUnit masks (default cycles)
\t----------
\t0x01: (name=any) Any at all
\t0x01: (name=cycles) Cycles with none
PLAIN: (counter: 0)
\tAn event (min count: 500)
"""


class Evhelp(support.Test):
    def setUp(self):
        super().setUp()
        tree = self.tree({
            "i386/test/events": EVENTS, "i386/test/unit_masks": MASKS,
            "i386/test/cpu": "title: Test\nmanual: the manual\nscheme: intel\nnumber: 77\ndefault: STALLS\n",
            "i386/odd/events": event("ODD", text=HOSTILE).encode() + event("BAD", 2)[:-1].encode() + b" \xff\xc3\n"
            + (event("TWICE", 3) + event("TWICE", 4)).encode(),
            "i386/odd/unit_masks": ZERO_MASK, "i386/odd/cpu": f"title: {HOSTILE}\n"})
        evcc(tree, "-o", self.dir / "tables.c")
        self.program = self.link(self.dir / "tables.c", BUILD / "objects/evhelp.a", BUILD / "objects/common.a")

    def evhelp(self, arguments, cpu="i386/test", **options):
        return run(self.program, "-c", cpu, *arguments.split(), **options)

    def test_listing_and_xml(self):
        self.assertEqual(self.evhelp("").stdout, LISTING)
        root = xml.fromstring(self.evhelp("--xml", "77").stdout)
        self.assertEqual((root.tag, root.attrib, root[0].tag), ("help_events", {"schemaversion": "2.0"}, "header"))
        self.assertEqual([(element.tag, element.attrib) for element in root[2].iter()], [
            ("event", {"event_name": "STALLS", "desc": "An event", "counter_mask": "2", "min_count": "500"}),
            ("unit_masks", {"default": "1", "category": "exclusive"}),
            ("unit_mask", {"name": "any", "mask": "1", "desc": "Any at all"}),
            ("unit_mask", {"name": "cycles", "mask": "1", "desc": "Cycles with none"})])

    def test_hostile_text(self):
        for text in (self.evhelp("", "i386/odd").stdout, self.evhelp("-r", "i386/odd").stdout,
                     run(self.program, "-c", HOSTILE, status=1).stderr):
            self.assertIn("caf\u00e9 %s%n", text)
            self.assertTrue(text.replace("\n", "").replace("\t", "").isprintable(), ascii(text))
        document = self.evhelp("-X", "i386/odd").stdout
        run("xmllint", "--noout", "-", input=document)
        odd, _, twice = xml.fromstring(document).findall("event")[:3]
        self.assertRegex(odd.get("desc"), "^<a b=\"c\"> & ' ]]> .* caf\u00e9 %s%n$")
        self.assertIn("withheld: conflicting-name", twice.get("desc"))

    def test_answers(self):
        for arguments, output in {
                "-d": "STALLS:100000:cycles:1:1", "-e STALLS:100000:cycles:1:1": "1 ", "STALLS": "32",
                "--check-events LOADS:500 PLAIN:500": "1 0 ", "-e LOADS:500:1 LOADS:500:2": "0 1 ",
                "-e LOADS:500:3:1:0 LOADS:500:3:0:1": "0 1 ", "-ei LOADS:1": "0 ", "-e --callgraph 0 PLAIN:500": "0 ",
                "-u STALLS:1": "cycles", "-u STALLS:500:any": "any", "--unit-mask LOADS:500:2": "2", "-u -i LOADS": "3",
                "-E STALLS:1": str(0x1c00100), "--extra-mask STALLS:500:any": "1", "--get-cpu-type": "Test"}.items():
            self.assertEqual(self.evhelp(arguments).stdout, output + "\n", arguments)
        self.assertEqual(self.evhelp("-e page-faults:1000", "linux/generic").stdout, "N/A \n")

    def test_refusals(self):
        for arguments, cause in {
                "-e": "name an event", "-e PLAIN": "no count", "-e PLAIN:499": "at least 500",
                "-e LOADS:500 LOADS:500:3": "repeats", "-e PLAIN:500 PLAIN:600": "PLAIN", "-e LOADS:500:4": "no mask",
                "-e STALLS:500:1": "several meanings", "-e --callgraph=8 PLAIN:7499": "7500", "LOAD": "LOADS",
                "PLAIN:500": "not the name", "PLAIN LOADS": "more than one", "-u r10:500": "raw", "-z": "-z",
                "--nope": "--nope", "--callgraph": "needs a value", "--callgraph=x": "number", "-c 78": "i386/odd",
                "-c i386/odd TWICE": "withheld", "-e" + " PLAIN:500" * 65: "at most 64"}.items():
            done = self.evhelp(arguments, status=1)
            self.assertEqual(done.stdout, "", arguments)
            self.assertIn(cause, done.stderr, arguments)


class Installed(support.Test):
    def test_help_and_version(self):
        for option in "--help", "-?":
            self.assertIn("--check-events", run(BUILD / "evhelp", option).stdout)
        self.assertEqual(run(BUILD / "evhelp", "-v").stdout.split()[1], evcc("--version").stdout.split()[1])

    def test_a_full_disk_is_a_failure(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([BUILD / "evhelp", "-c", "linux/generic"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"cannot write", done.stderr)


class Dialects(support.Test):
    def test_names_outside_the_table_are_unknown(self):
        for option in "-e", "-u", "-E":
            for name in "cycles", "duration_time":
                done = run(BUILD / "evhelp", "-c", "i386/silvermont", option, f"{name}:100000", status=1)
                self.assertIn("unknown event", done.stderr)
