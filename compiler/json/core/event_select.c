#include "base/path.h"
#include "ir/offcore.h"
#include "json/core/draft.h"

/* The extra registers of arch/x86/events/intel/core.c, with the widths of their formats. */
static const struct msr {
	uint32_t first, last; /* alternatives, each with its own code or mask */
	enum evcc_config1_kind kind;
	unsigned bits;
} msrs[] = {
	{0x1a6, 0x1a7, EVCC_CONFIG1_OFFCORE, 64},
	{0x3e0, 0x3e3, EVCC_CONFIG1_OFFCORE, 64},
	{0x3f6, 0x3f6, EVCC_CONFIG1_LATENCY, 16},
	{0x3f7, 0x3f7, EVCC_CONFIG1_FRONTEND, 24},
};

/* Which of its alternatives the event's first MSR is, and how many it lists. */
struct listed_msrs {
	size_t position, count;
	bool is_harmless; /* a list of codes or masks that does not pair with them is no mistake */
};

static struct listed_msrs read_config1(struct json_record *record, struct entry *entry)
{
	const uint64_t value = field_number(record, KEY_MSR_VALUE, 64);
	struct numbers listed;

	field_numbers(record, KEY_MSR, &listed);
	for (const struct msr *msr = msrs; msr < msrs + COUNT_OF(msrs); msr++) {
		if (listed.items[0] >= msr->first && listed.items[0] <= msr->last) {
			entry->config1_kind = (uint8_t)msr->kind;
			if (field_fits(record, KEY_MSR_VALUE, value, msr->bits))
				entry->terms.config1 = value;
			return (struct listed_msrs){(size_t)listed.items[0] - msr->first,
						    listed.count, false};
		}
	}
	if (listed.items[0])
		field_refuse(record, KEY_MSR, RULE_UNKNOWN_REGISTER,
			     "is not a register that config1 is known to fill",
			     "those are 0x1a6, 0x1a7, 0x3e0 to 0x3e3, 0x3f6 and 0x3f7");
	else if (value && !record->defect)
		field_refuse(record, KEY_MSR_VALUE, RULE_UNKNOWN_REGISTER, "is for no register",
			     "name the register in 'MSRIndex'");
	return (struct listed_msrs){0};
}

/* A CPU's files come from one script, so all hits in a directory are one finding. */
static void report_unpaired(struct json_record *record, enum key_id id, const char *problem,
			    const char *help)
{
	struct findings *findings = &record->job->findings;
	struct finding *finding = field_refuse(record, id, RULE_UNPAIRED_LIST, problem, help);
	const char *path = source_at(findings->sources, record->where.at)->path;

	finding_cause(findings, finding, "%.*s %s", TEXT_ARGS(path_directory(path)), problem);
}

/*
 * Vendors list both codes or masks for an event that may use only the first register, and for the
 * bare off-core event, which names none. Every tool takes the first value, which is right.
 */
static bool is_harmless(const struct entry *entry, uint64_t first_code, struct listed_msrs pairing)
{
	const struct entry bare = {.name = entry->name, .terms.code = first_code};

	return pairing.count ? entry->config1_kind == EVCC_CONFIG1_OFFCORE && pairing.count == 1 &&
				       !pairing.position
			     : is_bare_offcore(&bare);
}

/* The value that goes with the first MSR. */
static uint64_t choose(struct json_record *record, enum key_id id, const struct numbers *list,
		       struct listed_msrs pairing)
{
	size_t position = 0;

	if (list->count < 2 || list->count == pairing.count)
		return list->items[0];
	if (pairing.position < list->count)
		position = pairing.position;
	if (record->job->wants_warnings && pairing.is_harmless)
		accept_idiom(&record->job->findings, RULE_UNPAIRED_LIST, record->fields[id].where,
			     record_subject(record));
	else if (record->job->wants_warnings)
		report_unpaired(record, id,
				format_string(&record->job->arena,
					      "lists %zu values for %zu MSR%s; number %zu is used",
					      list->count, pairing.count, plural(pairing.count),
					      position + 1),
				"list one value for each register in 'MSRIndex'");
	return list->items[position];
}

/* The second byte of the mask has three spellings, and those that an event uses must agree. */
static uint32_t read_mask(struct json_record *record, const struct pmu_facts *pmu,
			  struct listed_msrs pairing)
{
	static const enum key_id high_keys[] = {KEY_MASK_EXT, KEY_MASK2};
	struct numbers masks;
	uint64_t mask;

	field_numbers(record, KEY_MASK, &masks);
	mask = choose(record, KEY_MASK, &masks, pairing);
	if (!field_fits(record, KEY_MASK, mask, pmu->has_second_mask ? 16 : 8))
		return 0;
	for (size_t i = 0; i < COUNT_OF(high_keys); i++) {
		const uint64_t high = field_number(record, high_keys[i], 8);

		if (high && mask >> 8 && mask >> 8 != high)
			field_refuse(record, high_keys[i], RULE_CONTRADICTORY_FIELDS,
				     "is not the second mask byte that another key gives",
				     "keep one of 'UMaskExt', 'UMask2' and a 16-bit 'UMask'");
		else
			mask |= high << 8;
	}
	return (uint32_t)mask;
}

static uint32_t read_flags(struct json_record *record)
{
	const uint64_t pebs = field_number(record, KEY_PEBS, 2);
	const uint64_t collects = field_number(record, KEY_COLLECT_PEBS, 2);
	const uint64_t precise = field_number(record, KEY_PRECISE, 64);
	uint32_t marks = 0;

	marks |= field_number(record, KEY_EDGE, 1) ? EVCC_EDGE : 0;
	marks |= field_number(record, KEY_INVERT, 1) ? EVCC_INVERT : 0;
	marks |= field_number(record, KEY_ANY_THREAD, 1) ? EVCC_ANY_THREAD : 0;
	marks |= field_number(record, KEY_EQUAL, 1) ? EVCC_EQUAL : 0;
	if (pebs == 2 || collects == 3)
		return marks | EVCC_PRECISE;
	return marks | (pebs || precise ? EVCC_MAY_BE_PRECISE : 0);
}

/* ProgrammingRestriction says which lists pair up. If Counter is one, its first is kept. */
static void read_restriction(struct json_record *record, struct entry *entry)
{
	const struct text rule = text_trim(record_text(record, KEY_RESTRICTION));

	if (text_is(rule, "MSRIndex-UMask-Counter"))
		entry->counters &= ~entry->counters + 1;
	else if (!says_none(rule) && !text_is(rule, "MSRIndex-UMask"))
		field_refuse(record, KEY_RESTRICTION, RULE_UNKNOWN_KEY,
			     "is unknown, and may change the encoding",
			     "the known ones are None, MSRIndex-UMask and MSRIndex-UMask-Counter");
}

void read_event_select(struct draft *draft, struct json_record *record, struct draft_event *event)
{
	const struct pmu_facts *pmu = draft->pmu;
	struct entry *entry = &event->entry;
	struct evcc_terms *terms = &entry->terms;
	struct listed_msrs pairing = {0};
	struct numbers codes;

	field_numbers(record, KEY_CODE, &codes);
	if (scheme_has_field(pmu->scheme, EVCC_FIELD_CONFIG1))
		pairing = read_config1(record, entry);
	if (record->job->wants_warnings)
		pairing.is_harmless = is_harmless(entry, codes.items[0], pairing);
	terms->code = choose(record, KEY_CODE, &codes, pairing);
	terms->mask = read_mask(record, pmu, pairing);
	if (record->job->wants_warnings && pairing.position && terms->code == 0xb7 &&
	    terms->mask == 1)
		report_unpaired(
			record, KEY_MSR, "is not the register that code 0xb7 with mask 0x1 fills",
			"give the code and mask that go with it: 0xbb and 0x1, or on an Atom "
			"0xb7 and 0x2");
	terms->cmask = (uint8_t)field_number(record, KEY_CMASK, 8);
	terms->marks = read_flags(record);
	if (entry->config1_kind == EVCC_CONFIG1_LATENCY)
		terms->marks = (terms->marks & ~EVCC_MAY_BE_PRECISE) | LATENCY_MARKS;
	if (entry->config1_kind == EVCC_CONFIG1_OFFCORE && terms->code == 0xb7) {
		draft->masks_choose_register |= pairing.count > 1 && codes.count == 1;
		event->lists_second_register = pairing.position == 1 && terms->mask == 1;
	}
	read_counters(pmu, record, entry);
	if (record_has(record, KEY_RESTRICTION))
		read_restriction(record, entry);
}

static uint16_t code_and_mask(const struct entry *entry)
{
	return (uint16_t)((entry->terms.code & 0xff) | entry->terms.mask << 8);
}

void find_missing_config1(struct cpu *cpu)
{
	uint8_t has_register[(UINT16_MAX + 1) / 8] = {0}; /* a bit for each code and mask */
	struct entry *const end = cpu->entries + cpu->entry_count;

	for (struct entry *entry = cpu->entries; entry < end; entry++) {
		if (entry->config1_kind && !entry->defect)
			has_register[code_and_mask(entry) / 8] |= 1 << code_and_mask(entry) % 8;
	}
	for (struct entry *entry = cpu->entries; entry < end; entry++) {
		const bool shares_register =
			has_register[code_and_mask(entry) / 8] >> code_and_mask(entry) % 8 & 1;

		/* Of the values that a file can state, only a latency may be 0. */
		if (!entry->terms.config1 && entry->config1_kind != EVCC_CONFIG1_LATENCY &&
		    (shares_register || is_bare_offcore(entry)))
			entry_needs_config1(entry);
	}
}
