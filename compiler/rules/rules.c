#include "rules/rules.h"

void check_cpu(struct job *job, struct cpu *cpu, struct arena *scratch)
{
	check_entries(&job->findings, cpu);
	if (cpu->grouped)
		check_groups(&job->findings, cpu, scratch);
	if (job->wants_warnings)
		check_plausibility(&job->findings, cpu, scratch);
}

void check_cpu_names(struct job *job)
{
	struct map by_name = {&job->arena, NULL};

	for (size_t i = 0; i < job->database.cpus.count; i++) {
		const struct cpu *cpu = job->database.cpus.items[i];
		union map_value *slot = map_slot(&by_name, text_of(cpu->name));
		const struct cpu *first = slot->constant;
		const size_t faults = job_loose_faults(job);
		struct finding *finding;

		if (!first) {
			slot->constant = cpu;
			continue;
		}
		finding = report(&job->findings, RULE_DUPLICATE_CPU, cpu->where, text_of(cpu->name),
				 "an earlier input also has the CPU %s", cpu->name);
		finding_note(&job->findings, finding, first->where, "the earlier one");
		finding_help(&job->findings, finding, "leave one out");
		job_blame_cpu(job, cpu->name, faults);
	}
}
