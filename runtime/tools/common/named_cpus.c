#include "tools/common/named_cpus.h"

#include <stdlib.h>
#include <string.h>

/* x86/alderlake for x86/alderlake/cpu_atom, and intel/alderlake for intel/alderlake_gracemont. */
static size_t model_length(const struct evcc_cpu *cpu)
{
	const char *slash = strrchr(cpu->name, '/');
	const char *end = slash && !strcmp(slash + 1, cpu->pmu) ? slash : strrchr(cpu->name, '_');

	return cpu->pmu[0] && end ? (size_t)(end - cpu->name) : strlen(cpu->name);
}

static void take_meaning(const struct evcc_db *db, const char *name, struct named_cpus *found)
{
	struct evcc_cpu cpu;

	found->count = !evcc_cpu_find(db, name, found->cpus);
	if (found->count)
		return;
	for (size_t i = 0; found->count < MOST_KINDS && !evcc_cpu_at(db, i, &cpu); i++) {
		if (model_length(&cpu) == strlen(name) && !strncmp(cpu.name, name, strlen(name)))
			found->cpus[found->count++] = cpu;
	}
}

void find_named_cpus(const struct evcc_db *db, const char *typed, struct named_cpus *found)
{
	struct meanings meanings = {.typed = typed};
	struct evcc_cpu cpu;
	size_t count = 0;
	char **models;

	*found = (struct named_cpus){0};
	found->count = !evcc_cpu_find(db, typed, found->cpus);
	if (found->count)
		return;
	while (!evcc_cpu_at(db, count, &cpu))
		count++;
	models = calloc(count + 1, sizeof(*models));
	for (size_t i = 0; models && !evcc_cpu_at(db, i, &cpu); i++) {
		models[i] = strndup(cpu.name, model_length(&cpu));
		if (models[i])
			meanings_offer(&meanings, models[i]);
		/* Suggest a hybrid once, and not again for each kind of core. */
		if (name_means(typed, cpu.name))
			meanings_offer(&meanings, cpu.name);
	}
	if (only_meaning(&meanings))
		take_meaning(db, only_meaning(&meanings), found);
	found->is_ambiguous = is_ambiguous(&meanings);
	found->others = meanings_list(&meanings);
	for (size_t i = 0; models && i < count; i++)
		free(models[i]);
	free((void *)models);
}
