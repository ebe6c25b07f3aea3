#include "json/core/draft.h"

struct sort_key {
	const struct draft_event *event;
	struct text stem; /* the name up to its first dot */
};

static int by_stem_and_name(const void *a, const void *b)
{
	const struct sort_key *left = a;
	const struct sort_key *right = b;
	int order = text_compare(left->stem, right->stem);

	if (!order)
		order = text_compare(left->event->entry.name, right->event->entry.name);
	return order ? order : (left->event > right->event) - (left->event < right->event);
}

/* Keep one of the entries that share a name if they agree, and otherwise withhold them all. */
static size_t add_same_named(struct job *job, const struct draft *draft,
			     const struct sort_key *keys, size_t count, struct entry *out)
{
	const struct entry *first = &keys[0].event->entry;
	const struct finding *defect = NULL;

	for (size_t i = 0; i < count; i++) {
		const struct entry *entry = &keys[i].event->entry;
		const bool agrees = !evcc_fields_differing(&first->terms, &entry->terms);
		struct finding *finding;

		out[i] = *entry;
		/* Linux's copies of the Atom files keep only the first of the two masks. */
		if (keys[i].event->lists_second_register && draft->masks_choose_register)
			out[i].terms.mask = 2;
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

static void add_entries(struct job *job, const struct draft *draft, struct cpu *cpu)
{
	const struct draft_event *events = draft_events(draft);
	const size_t count = draft_size(draft);
	struct arena scratch = {0};
	struct sort_key *keys = NEW_ARRAY(&scratch, struct sort_key, count);

	for (size_t i = 0; i < count; i++) {
		const struct text name = events[i].entry.name;
		const char *dot = memchr(name.at, '.', name.length);

		keys[i] = (struct sort_key){&events[i],
					    {name.at, dot ? (size_t)(dot - name.at) : name.length}};
	}
	sort_items(keys, count, sizeof(*keys), by_stem_and_name);
	cpu->entries = arena_take_raw(&job->arena, count * sizeof(struct entry));
	for (size_t i = 0, end = 1; i < count; i = end++) {
		while (end < count &&
		       text_equal(keys[end].event->entry.name, keys[i].event->entry.name))
			end++;
		cpu->entry_count += add_same_named(job, draft, keys + i, end - i,
						   cpu->entries + cpu->entry_count);
	}
	arena_release(&scratch);
}

static void count_counters(const struct draft *draft, struct cpu *cpu)
{
	const struct pmu_facts *pmu = draft->pmu;
	uint32_t listed = 0;

	for (size_t i = 0; i < cpu->entry_count; i++) {
		if (cpu->entries[i].counters != UINT32_MAX)
			listed |= cpu->entries[i].counters;
	}
	cpu->flags = pmu->flags;
	cpu->counters = draft->counters;
	if (!cpu->counters && listed && pmu->layout != LAYOUT_POWER)
		cpu->counters = (uint8_t)(32 - __builtin_clz(listed));
	if (cpu->counters)
		cpu->flags &= (uint8_t)~EVCC_ASK_COUNTERS;
	else
		cpu->counters = pmu->counters;
}

/* Only a warning, as fixed counters need not be numbered without gaps. */
static void check_fixed_counters(struct job *job, const struct draft *draft, const struct cpu *cpu)
{
	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];
		struct finding *finding;

		if (entry->terms.fixed <= draft->fixed_counters || entry->defect)
			continue;
		finding = report(&job->findings, RULE_UNCOUNTED_FIXED_COUNTER,
				 entry->event_at->counters, entry->event_at->name,
				 "%.*s needs fixed counter %d, and %s has only %d",
				 TEXT_ARGS(entry->name), (int)entry->terms.fixed - 1, cpu->name,
				 draft->fixed_counters);
		finding_note(&job->findings, finding, draft->fixed_counters_at, "as stated here");
		finding_help(&job->findings, finding, "correct the count, or remove the event");
		finding_cause(&job->findings, finding, "%s", cpu->name);
	}
}

/* Each vendor's name for core cycles, the better ones first. */
static struct text find_cycles(const struct pmu_facts *pmu, const struct cpu *cpu)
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

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const struct entry *entry = cpu_find_entry(cpu, text_of(names[i]));

		if (entry && !entry->defect)
			return entry->name;
	}
	for (size_t i = 0; cpu->format == FORMAT_ARM && i < cpu->entry_count; i++) {
		if (cpu->entries[i].terms.code == pmu->cycles_code)
			return cpu->entries[i].name;
	}
	return (struct text){0};
}

void draft_finish(struct job *job, const struct draft *draft, struct cpu *cpu)
{
	add_entries(job, draft, cpu);
	count_counters(draft, cpu);
	if (cpu_has_field(cpu, EVCC_FIELD_NEEDS_CONFIG1))
		find_missing_config1(cpu);
	if (cpu_is(cpu, EVCC_X86_SELECT))
		find_bit_masks(cpu);
	if (draft->fixed_counters_at.at && job->wants_warnings)
		check_fixed_counters(job, draft, cpu);
	cpu->default_event = find_cycles(draft->pmu, cpu);
}
