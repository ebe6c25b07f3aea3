"""Reviewing: check and diff against a compile of the same tree"""

import pathlib
import shutil

import measure
import support


def compare(work: str, command: measure.Command, compile_command: measure.Command, limit: float) -> None:
    for unit, (ours, peer) in (("M instructions", [measure.instructions(each) / 1e6 for each in (command, compile_command)]),
                               ("ms", measure.milliseconds(command, compile_command))):
        measure.row(work, f"{ours:.1f} {unit}", f"compile {peer:.1f} {unit}", f"{ours / peer:.2f}x",
                    f"at most {limit:g}x", ours <= limit * peer)


def run(scratch: pathlib.Path) -> None:
    for name, path, code in (("oprofile-1.5", "i386/skylake/events", "event:0x24"),
                             ("linux-6.12", "x86/skylake/cache.json", '"EventCode": "0x24')):
        tree = support.CORPUS / name
        # With one encoding changed, diff has to build the tables of both sides.
        edited = shutil.copytree(tree, scratch / f"edited-{name}", copy_function=shutil.copyfile)
        (edited / path).write_text((tree / path).read_text().replace(code, code[:-1] + "5", 1))
        compile_command = [support.EVCC, tree, "-o", scratch / "reviewed.c"]
        compare(f"check {name}", [support.EVCC, "check", tree], compile_command, 1.5)
        compare(f"diff {name}", [support.EVCC, "diff", tree, edited], compile_command, 3)
    old, new = support.CORPUS / "linux-6.12", support.CORPUS / "linux-2026-02"
    for form in "text", "markdown":
        compare(f"diff of two kernels, as {form}", [support.EVCC, "diff", old, new, "--format", form],
                [support.EVCC, old, "-o", scratch / "reviewed.c"], 3)
