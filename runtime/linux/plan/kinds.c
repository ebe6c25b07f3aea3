/* Choosing a table for each kind of core. */
#include "core/dispatch.h"
#include "core/match.h"
#include "linux/plan/steps.h"

#include <string.h>

static void add_kind(struct evcc_plan *plan, const struct evcc_cpu *cpu, const char *pmu)
{
	struct evcc_kind *kind = &plan->kinds[plan->kind_count++];

	kind->known = cpu != NULL;
	if (cpu)
		kind->cpu = *cpu;
	else
		evcc_cpu_at(evcc_kernel_tables(), 0, &kind->cpu);
	kind->cpu.pmu = pmu;
}

/* A PMU with no table still gets a kind, so that the kernel's events cover every core. */
static void add_kinds(struct evcc_plan *plan, const struct evcc_cpu *cpus, size_t count)
{
	const bool one_for_all = count == 1 && !cpus->pmu[0] && plan->pmu_count > 1;

	for (size_t i = 0; i < count && !one_for_all; i++)
		add_kind(plan, &cpus[i], cpus[i].pmu);
	for (size_t i = 0; i < plan->pmu_count && plan->pmu_count > 1; i++) {
		size_t at = 0;

		while (at < count && strcmp(cpus[at].pmu, plan->pmus[i].name) != 0)
			at++;
		if (at == count)
			add_kind(plan, one_for_all ? cpus : NULL, plan->pmus[i].name);
	}
	if (!plan->kind_count)
		add_kind(plan, NULL, "");
}

/* Keep only the detected CPUs that use the caller's table, with what detection learnt of them. */
static int keep_chosen(const struct evcc_plan *plan, struct evcc_cpu *cpus, size_t *count)
{
	const struct evcc_cpu *chosen = plan->options.cpu;
	const char *present = *count ? cpus->name : "not among the tables";
	size_t kept = 0;

	for (size_t i = 0; i < *count; i++) {
		if (cpus[i].row == chosen->row)
			cpus[kept++] = cpus[i];
	}
	if (!kept && !evcc_scheme_is(chosen, EVCC_COUNTERLESS)) {
		if (!plan->options.insist) {
			evcc_fail(plan->error, EVCC_CAUSE_OTHER_CPU, 0,
				  "its codes would count other things here; leave the CPU to "
				  "detection, or insist",
				  "the table is for %s, but this CPU is %s", chosen->name, present);
			plan->error->may_insist = true;
			return EVCC_UNKNOWN_CPU;
		}
		cpus[kept++] = *chosen;
	}
	*count = kept;
	return 0;
}

/* Sampling opens on each online CPU, so a cluster that has none takes no part. */
static void drop_offline_pmus(struct evcc_plan *plan)
{
	char online[EVCC_FILE_SIZE];
	size_t kept = 0;

	if (!evcc_file_text(&plan->options, EVCC_ONLINE_FILE, online, sizeof(online)))
		return;
	for (size_t i = 0; i < plan->pmu_count; i++) {
		if (evcc_lists_meet(plan->pmus[i].cpus, online))
			plan->pmus[kept++] = plan->pmus[i];
	}
	plan->pmu_count = kept;
}

/* Each kind keeps its id, to find the other tables that match it. */
static void give_ids(struct evcc_plan *plan, const struct evcc_machine *machine)
{
	for (struct evcc_kind *kind = plan->kinds; kind < plan->kinds + plan->kind_count; kind++) {
		const size_t index = (size_t)(kind - plan->kinds);
		struct evcc_cpu other;
		uint32_t cursor = 0;

		kind->id = machine->cores[index < machine->count ? index : 0].id;
		evcc_learn_from_driver(&kind->id,
				       plan->pmu_count ? evcc_pmu_of_kind(plan, kind) : "");
		kind->has_others = kind->known && !plan->options.cpu &&
				   evcc_next_match(&kind->cpu, &kind->id, &cursor, &other);
	}
}

int evcc_choose_kinds(struct evcc_plan *plan)
{
	const struct evcc_options *options = &plan->options;
	const struct evcc_db *db = options->cpu ? options->cpu->db : plan->db;
	struct evcc_cpu cpus[EVCC_MAX_CORES];
	struct evcc_machine machine;
	size_t count = 0;
	int status;

	evcc_read_machine(options, &machine);
	plan->core = machine.cores[0];
	plan->pmu_count = evcc_core_pmus(options, plan->pmus);
	if (plan->sampling && plan->pmu_count > 1)
		drop_offline_pmus(plan);
	if (db && evcc_match_machine(db, options, &machine, cpus, EVCC_MAX_CORES, &count) ==
			  EVCC_BAD_TABLES) {
		evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0,
			  "generate them again with the evcc that goes with this library",
			  "the tables are in another format");
		return EVCC_BAD_TABLES;
	}
	status = options->cpu ? keep_chosen(plan, cpus, &count) : 0;
	if (status)
		return status;
	add_kinds(plan, cpus, count);
	give_ids(plan, &machine);
	return 0;
}
