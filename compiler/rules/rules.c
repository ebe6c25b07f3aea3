#include "rules/rules.h"
#include "ir/check.h"

static const struct {
	entry_check *each_entry;
	cpu_check *each_cpu;
} checks[RULE_COUNT] = {
#define EACH_ENTRY(function) function, NULL
#define EACH_CPU(function) NULL, function
#define NO_CHECK NULL, NULL
#define RULE(constant, name, level, check, summary, why) {check},
#include "findings/catalog/all.def"
};

static bool is_warning(enum rule_id rule)
{
	return rules[rule].level < LEVEL_DEFECT;
}

static void run_check(struct check *check, enum rule_id rule)
{
	entry_check *const each_entry = checks[rule].each_entry;
	const bool skips_withheld = is_warning(rule);
	struct cpu *cpu = check->cpu;

	for (size_t i = 0; each_entry && i < cpu->entry_count; i++) {
		if (!skips_withheld || !cpu->entries[i].defect)
			each_entry(check, &cpu->entries[i]);
	}
	if (checks[rule].each_cpu)
		checks[rule].each_cpu(check);
}

void check_cpu(struct job *job, struct cpu *cpu, struct arena *scratch)
{
	struct check check = {&job->findings, cpu, scratch,
			      NEW_ARRAY(scratch, bool, cpu->entry_count), NULL};

	for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
		if (!is_warning(rule))
			run_check(&check, rule);
	}
	for (enum rule_id rule = 0; job->wants_warnings && rule < RULE_COUNT; rule++) {
		if (is_warning(rule) && checks[rule].each_entry)
			run_check(&check, rule);
	}
	for (enum rule_id rule = 0; job->wants_warnings && rule < RULE_COUNT; rule++) {
		if (is_warning(rule) && checks[rule].each_cpu)
			run_check(&check, rule);
	}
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
		finding =
			advise(&job->findings, RULE_DUPLICATE_CPU, cpu->where, text_of(cpu->name),
			       "leave one out", "an earlier input also has the CPU %s", cpu->name);
		finding_note(&job->findings, finding, first->where, "the earlier one");
		job_blame_cpu(job, cpu->name, faults);
	}
}
