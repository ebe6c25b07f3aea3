"""The event strings of perf's tests/parse-events.c and Documentation, in Linux 6.12."""

from machine import simulated
from support import needs_corpus

tearDownModule = simulated.remove_programs

TAKEN = """
r1a 1:1 instructions cycles/period=100000,config2/ faults L1-dcache-load-miss r1a:kp 1:1:hp instructions:h faults:u
L1-dcache-load-miss:kp instructions:G instructions:H {instructions:k,cycles:upp} {faults:k,branches}:u,cycles:k
group2{cycles,1:3}:G,instructions:u {cycles:u,instructions:kp}:p {cycles,instructions}:G,{cycles:G,instructions:G},cycles
{cycles,cache-misses:G}:H {cycles,cache-misses:H}:G {cycles:G,cache-misses:H}:u {cycles:G,cache-misses:H}:uG
{cycles,cache-misses,branch-misses}:S {instructions,branch-misses}:Su instructions:uDp {cycles,cache-misses,branch-misses}:D
instructions:I instructions:kIG task-clock:P,cycles instructions/name=insn/ r1234/name=rawpmu/ 4:0x6530160/name=numpmu/
L1-dcache-misses/name=cachepmu/ intel_pt//u cycles/name='COMPLEX_CYCLES_NAME:orig=cycles,desc=chip-clock-ticks'/Duk
cycles//u cycles:k {cycles,cache-misses,branch-misses}:e cycles/name=name/ cycles/name=l1d/
cpu/config=10,config1=1,config2=3,period=1000/u cpu/config=1,name=krava/u,cpu/config=2/u
cpu/config=1,call-graph=fp,time,period=100000/,cpu/config=2,call-graph=no,time=0,period=2000/
cpu/name='COMPLEX_CYCLES_NAME:orig=cycles,desc=chip-clock-ticks',period=0x1,event=0x2/ukp software/r1a/ software/r0x1a/
cpu/L1-dcache-load-miss/ cpu/L1-dcache-load-miss/kp cpu/L1-dcache-misses,name=cachepmu/ cpu/instructions/
cpu/cycles,period=100000,config2/ cpu/instructions/h cpu/instructions/G cpu/instructions/H {cpu/instructions/k,cpu/cycles/upp}
{cpu/cycles/u,cpu/instructions/kp}:p {cpu/cycles/,cpu/cache-misses/G}:H {cpu/cycles/G,cpu/cache-misses/H}:uG
{cpu/cycles/,cpu/cache-misses/,cpu/branch-misses/}:S {cpu/instructions/,cpu/branch-misses/}:Su cpu/instructions/uDp
{cpu/cycles/,cpu/cache-misses/,cpu/branch-misses/}:D cpu/instructions/I cpu/instructions/kIG cpu/cycles/u cpu/cycles/k
{cpu/cycles/,cpu/cache-misses/,cpu/branch-misses/}:e cpu/cycles,name=name/ cpu/cycles,name=l1d/
branch-misses:u cpu-cycles:p cpu/cpu-cycles,period=100001/,cpu/branches,period=10001/ cpu/event=0,umask=0x3,percore=1/
cpu/event=0xa8,umask=0x1,cmask=0x1,name='LSD.UOPS_CYCLES:cmask=0x1'/ cpu/event=0xa8,umask=0x1,name=LSD.UOPS_CYCLES,cmask=0x1/
cpu/mem-loads/p cpu/r0x1a8/ cpu/r1a8/ cpu/r0x20000038f/ dummy r076:p r0C1:p r20000038f {cycles,instructions}:S
intel_pt/config=0x400/ intel_pt/cyc,cyc_thresh=15/u intel_pt/event/u intel_pt/tsc=0,cyc=1/k {intel_pt//u,branch-misses:u}
ibs_op// ibs_op/cnt_ctl=1,l3missonly=1/
""".split() + ["{slots, cycles, topdown-retiring}:S"]

REFUSED = {
    "tracepoint": """syscalls:sys_enter_openat syscalls:* syscalls:sys_enter_openat:k syscalls:*:u *:* 9p:9p_client_req
        kvm-s390:kvm_s390_create_vm r1,syscalls:sys_enter_openat:k,1:1:hp group1{syscalls:sys_enter_openat:H,cycles:kppp}
        kmem:mm_page_alloc sched:*switch/nr=2/ {cycles,probe:icmp_rcv} raw_syscalls:sys_enter skb:kfree_skb %sdt_a:b 2:300""",
    "breakpoint": """mem:0 mem:0:x mem:0:r:hp mem:0/1 mem:0/4:rw:u mem:0/name=breakpoint/ mem:0:x/name=breakpoint/k
        mem:0/1/name=breakpoint/ mem:0/2:w/name=breakpoint/ mem:0/1/name=breakpoint1/,mem:0/4:rw/name=breakpoint2/""",
    "BPF": "bpf.o ./some/script.c",
    "two things": "instructions:uep cpu/instructions/uep",
    "use perf": "branch-misses/aux-sample-size=8192/u cycles/aux-output/ppp cycles/@cfg1/ cycles:b cycles:R cycles/call-graph=dwarf/",
}


@needs_corpus
class Strings(simulated.Machine):
    def test_all_are_taken(self):
        self.change({"intel_pt/type": 8, "intel_pt/format/cyc": "config:1", "intel_pt/format/tsc": "config:10",
                     "intel_pt/format/cyc_thresh": "config:19-22", "intel_pt/format/event": "config:31",
                     "ibs_op/type": 9, "ibs_op/format/cnt_ctl": "config:19", "ibs_op/format/l3missonly": "config:16"})
        for text in TAKEN:
            with self.subTest(text):
                self.assertTrue(self.plan("-e", text, command="record"))

    def test_the_others_are_refused_as_what_they_are(self):
        for words, texts in REFUSED.items():
            for text in texts.split():
                with self.subTest(text):
                    said = self.evprof("record", "--dry-run", "-e", text, status=1).stderr
                    self.assertIn(words, said.replace(text, ""))
                    self.assertNotIn("unknown event", said)
