"""The models part of the tables."""

import support
from support import CORPUS, evcc, needs_corpus, run

PROGRAM = """#include <evcc/format.h>
#include <stdio.h>
int main(void)
{
	const struct evcc_db *db = evcc_tables();
	const char *names = (const char *)db + db->names;
	const struct evcc_cpu_row *cpus = (const void *)((const char *)db + db->cpus);
	const struct evcc_model_row *models = (const void *)((const char *)db + db->models);

	for (uint32_t i = 0; i < db->model_count; i++) {
		for (uint32_t cpu = models[i].first_cpu, left = models[i].cpu_count; left; cpu++) {
			if (cpus[cpu].model == i && left--)
				printf("%s %s\\n", names + models[i].name, names + cpus[cpu].name);
		}
	}
	return 0;
}
"""


class Models(support.Test):
    @needs_corpus
    def test_each_cpu_is_in_one_model(self):
        evcc(CORPUS / "linux-6.12", "--cpu", "x86/alderlake/*", "--cpu", "x86/skylake", "-o", self.dir / "tables.c")
        (self.dir / "main.c").write_text(PROGRAM)
        pairs = [line.split() for line in run(self.link(self.dir / "main.c", self.dir / "tables.c")).stdout.splitlines()]
        self.assertEqual([cpu for _, cpu in pairs], ["x86/alderlake/cpu_atom", "x86/alderlake/cpu_core", "x86/skylake"])
        self.assertEqual([cpu for model, cpu in pairs if not cpu.startswith(model)], [])
