/* From the entries as read to a CPU: in order, each name once, with counters and a default. */
#include "json/read/table.h"

struct sort_key {
	const struct entry *entry;
	struct text stem; /* the name up to its first dot */
};

static int by_stem_and_name(const void *a, const void *b)
{
	const struct sort_key *left = a;
	const struct sort_key *right = b;
	int order = text_compare(left->stem, right->stem);

	if (!order)
		order = text_compare(left->entry->name, right->entry->name);
	return order ? order : (left->entry > right->entry) - (left->entry < right->entry);
}

static bool same_meaning(const struct entry *a, const struct entry *b)
{
	return a->terms.mask == b->terms.mask && evcc_same_but_mask(&a->terms, &b->terms);
}

/* Keep one of the entries that share a name if they agree, and otherwise withhold them all. */
static size_t add_namesakes(struct job *job, const struct sort_key *keys, size_t count,
			    struct entry *out)
{
	const struct entry *first = keys[0].entry;
	const struct finding *defect = NULL;

	for (size_t i = 0; i < count; i++) {
		const struct entry *entry = keys[i].entry;
		const bool agrees = same_meaning(first, entry);
		struct finding *finding;

		out[i] = *entry;
		if (!defect)
			defect = entry->defect;
		if (!i || entry->defect || first->defect)
			continue;
		finding =
			report(&job->findings, agrees ? RULE_REPEATED_EVENT : RULE_CONFLICTING_NAME,
			       entry->event_at->name, entry->event_at->name,
			       "%.*s is defined again with %s encoding", TEXT_ARGS(entry->name),
			       agrees ? "the same" : "another");
		finding_note(&job->findings, finding, first->event_at->name,
			     "the first definition");
		finding_help(&job->findings, finding,
			     agrees ? "remove one" : "rename or remove one");
		if (!agrees && !defect)
			defect = finding;
	}
	for (size_t i = 0; i < count; i++)
		entry_withhold(&out[i], defect);
	return defect ? count : 1;
}

static void add_entries(struct job *job, const struct table *table, struct cpu *cpu)
{
	const struct entry *entries = (const struct entry *)(const void *)table->entries.bytes;
	const size_t count = table_size(table);
	struct arena scratch = {0};
	struct sort_key *keys = NEW_ARRAY(&scratch, struct sort_key, count);

	for (size_t i = 0; i < count; i++) {
		const struct text name = entries[i].name;
		const char *dot = memchr(name.at, '.', name.length);

		keys[i] = (struct sort_key){&entries[i],
					    {name.at, dot ? (size_t)(dot - name.at) : name.length}};
	}
	sort_items(keys, count, sizeof(*keys), by_stem_and_name);
	cpu->entries = arena_take_raw(&job->arena, count * sizeof(struct entry));
	for (size_t i = 0, end = 1; i < count; i = end++) {
		while (end < count && text_equal(keys[end].entry->name, keys[i].entry->name))
			end++;
		cpu->entry_count +=
			add_namesakes(job, keys + i, end - i, cpu->entries + cpu->entry_count);
	}
	arena_release(&scratch);
}

/* Later passes read every name. Left in the sources, each would be a cache miss. */
static void pack_names(struct arena *arena, struct cpu *cpu)
{
	size_t size = 0;
	char *packed;

	for (size_t i = 0; i < cpu->entry_count; i++)
		size += cpu->entries[i].name.length;
	packed = arena_take_raw(arena, size + 1);
	for (size_t i = 0; i < cpu->entry_count; i++) {
		struct text *name = &cpu->entries[i].name;

		name->at = memcpy(packed, name->at, name->length);
		packed += name->length;
	}
}

static void count_counters(const struct table *table, const struct pmu_facts *pmu, struct cpu *cpu)
{
	uint32_t listed = 0;

	for (size_t i = 0; i < cpu->entry_count; i++) {
		if (cpu->entries[i].counters != UINT32_MAX)
			listed |= cpu->entries[i].counters;
	}
	cpu->flags = pmu->flags;
	cpu->counters = table->counters;
	if (!cpu->counters && listed && pmu->layout != LAYOUT_POWER)
		cpu->counters = (uint8_t)(32 - __builtin_clz(listed));
	if (cpu->counters)
		cpu->flags &= (uint8_t)~EVCC_ASK_COUNTERS;
	else
		cpu->counters = pmu->counters;
}

/* Only a warning, as fixed counters need not be numbered without gaps. */
static void check_fixed_counters(struct job *job, const struct table *table, const struct cpu *cpu)
{
	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];
		struct finding *finding;

		if (entry->terms.fixed <= table->fixed_counters || entry->defect)
			continue;
		finding = report(&job->findings, RULE_UNCOUNTED_FIXED_COUNTER,
				 entry->event_at->counters, entry->event_at->name,
				 "%.*s needs fixed counter %d, and %s has only %d",
				 TEXT_ARGS(entry->name), (int)entry->terms.fixed - 1, cpu->name,
				 table->fixed_counters);
		finding_note(&job->findings, finding, table->fixed_count.where, "as stated here");
		finding_help(&job->findings, finding, "correct the count, or remove the event");
	}
}

/* Each vendor's name for core cycles, the better ones first. */
static struct text find_cycles(const struct cpu *cpu)
{
	static const char *const names[] = {
		"CPU_CLK_UNHALTED.THREAD_P",
		"CPU_CLK_UNHALTED.CORE_P",
		"CPU_CLK_UNHALTED.THREAD",
		"CPU_CLK_UNHALTED.CORE",
		"ls_not_halted_cyc",
		"CPU_CYCLES",
		"PM_CYC",
		"cycle_count",
	};
	const uint64_t arm_code = cpu->scheme == EVCC_SCHEME_ARMV6 ? 0xff : 0x11;

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const struct entry *entry = cpu_find_entry(cpu, text_of(names[i]));

		if (entry && !entry->defect)
			return entry->name;
	}
	for (size_t i = 0; cpu->format == FORMAT_ARM && i < cpu->entry_count; i++) {
		if (cpu->entries[i].terms.code == arm_code)
			return cpu->entries[i].name;
	}
	return (struct text){0};
}

void table_finish(struct job *job, const struct table *table, const struct pmu_facts *pmu,
		  struct cpu *cpu)
{
	add_entries(job, table, cpu);
	pack_names(&job->arena, cpu);
	count_counters(table, pmu, cpu);
	if (pmu->scheme == EVCC_SCHEME_INTEL)
		settle_extra_registers(table, cpu);
	if (table->fixed_count.key && job->wants_warnings)
		check_fixed_counters(job, table, cpu);
	cpu->default_event = find_cycles(cpu);
}
