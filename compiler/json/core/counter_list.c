/* An event's "Counter": a list of programmable ones, or one of Intel's fixed counters. */
#include "core/number.h"
#include "json/core/draft.h"

#include <strings.h>

#define MOST_FIXED 16 /* IA32_FIXED_CTR_CTRL has four bits for each */
#define NOT_FIXED (-1)

/* The oldest files give all three the same code, so that only the name tells them apart. */
static int fixed_by_name(struct text name)
{
	static const struct {
		const char *name;
		int counter;
	} names[] = {
		{"INST_RETIRED.ANY", 0},      {"CPU_CLK_UNHALTED.THREAD", 1},
		{"CPU_CLK_UNHALTED.CORE", 1}, {"CPU_CLK_UNHALTED.THREAD_ANY", 1},
		{"CPU_CLK_UNHALTED.REF", 2},  {"CPU_CLK_UNHALTED.REF_TSC", 2},
	};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (text_is(name, names[i].name))
			return names[i].counter;
	}
	return NOT_FIXED;
}

/* Some files count fixed counters from 1, so `listed` is trusted least. */
static void settle_fixed(struct json_record *record, int listed, struct entry *entry)
{
	struct evcc_terms *terms = &entry->terms;
	/* A pseudo-code is 0, with the counter's number plus one as the mask. */
	const int by_code =
		!terms->code && terms->mask <= MOST_FIXED ? (int)terms->mask - 1 : NOT_FIXED;
	const int by_name = fixed_by_name(entry->name);
	const int counter = by_code != NOT_FIXED ? by_code : by_name;

	if (counter == NOT_FIXED && listed == NOT_FIXED)
		return;
	terms->fixed = (uint8_t)((counter == NOT_FIXED ? listed : counter) + 1);
	if (counter == NOT_FIXED || text_is(entry->name, "INST_RETIRED.PREC_DIST"))
		terms->marks |= EVCC_OWN_CODE;
	if (record->defect)
		return;
	if (counter == NOT_FIXED && !terms->code && !terms->mask)
		field_refuse(record, KEY_NAME, RULE_MISSING_CODE,
			     "has no code or mask to say which fixed counter it is",
			     "give it the counter's number, from 0, plus one as 'UMask'");
	else if (by_name != NOT_FIXED && by_name != counter)
		field_refuse(record, KEY_MASK, RULE_CONTRADICTORY_FIELDS,
			     "selects another fixed counter than the event's name does",
			     "the mask is the counter's number, from 0, plus one");
	else if (counter != NOT_FIXED && listed != NOT_FIXED && listed != counter &&
		 listed != counter + 1)
		field_refuse(record, KEY_COUNTERS, RULE_CONTRADICTORY_FIELDS,
			     "is not the fixed counter that the event's mask or name selects",
			     "the mask is the counter's number, from 0, plus one");
}

/* The N of "Fixed counter N", or of a bare 32 + N. */
static int listed_fixed(struct text text)
{
	static const char words[] = "Fixed counter";
	uint64_t first = EVCC_FIRST_FIXED;
	uint64_t number;

	text = text_trim(text);
	if (text.length >= sizeof(words) && !strncasecmp(text.at, words, sizeof(words) - 1)) {
		text = text_trim(text_after(text, sizeof(words) - 1));
		first = 0;
	}
	if (!evcc_read_number(text.at, text.length, &number) || number - first >= MOST_FIXED)
		return NOT_FIXED;
	return (int)(number - first);
}

/* Every counter if the list is faulty, after reporting it. */
static uint32_t read_list(struct json_record *record)
{
	struct numbers listed;
	uint32_t counters = 0;

	field_numbers(record, KEY_COUNTERS, &listed);
	for (size_t i = 0; i < listed.count; i++) {
		if (listed.items[i] >= EVCC_FIRST_FIXED) {
			field_refuse(record, KEY_COUNTERS, RULE_NO_SUCH_COUNTER,
				     "lists a counter that no CPU has",
				     "programmable counters are 0 to 31");
			return UINT32_MAX;
		}
		counters |= UINT32_C(1) << listed.items[i];
	}
	return counters ? counters : UINT32_MAX;
}

void read_counters(const struct pmu_facts *pmu, struct json_record *record, struct entry *entry)
{
	const struct text list = record_text(record, KEY_COUNTERS);
	const bool has_fixed = scheme_has_field(pmu->scheme, EVCC_FIELD_FIXED);
	const int fixed = has_fixed ? listed_fixed(list) : NOT_FIXED;
	/* Some Linux releases list no counters. Bonnell's fixed events have code 0xa. */
	const bool may_be_fixed =
		has_fixed && !list.at && (!entry->terms.code || entry->terms.code == 0xa);

	entry->counters = UINT32_MAX;
	if (fixed != NOT_FIXED || may_be_fixed)
		settle_fixed(record, fixed, entry);
	else
		entry->counters = read_list(record);
}
