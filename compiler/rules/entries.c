#include "base/lanes.h"
#include "rules/rules.h"

#include <inttypes.h>

static bool fits(uint64_t value, unsigned bits)
{
	return bits >= 64 || !(value >> bits);
}

/* A fault in the default mask leaves the event's other masks to be chosen by number. */
static void withhold(struct entry *entry, const struct finding *finding, bool is_in_mask)
{
	if (!is_in_mask || entry->kind == EVCC_MASK)
		entry_withhold(entry, finding);
	else
		entry_withhold_name(entry, finding);
}

static void report_width(struct findings *findings, struct entry *entry,
			 const struct mask_places *mask_at, uint64_t value, unsigned bits)
{
	const struct event_places *at = entry->event_at;
	struct finding *finding = report(
		findings, RULE_VALUE_TOO_WIDE, mask_at ? mask_at->value : at->code,
		mask_at ? mask_at->name : at->name, "%s 0x%" PRIx64 " does not fit in %u bits",
		mask_at ? "mask value" : "code", value, bits);

	if (mask_at)
		finding_note(findings, finding, at->name, "used by %.*s", TEXT_ARGS(at->name));
	finding_help(findings, finding, "the largest value that fits is 0x%" PRIx64,
		     (UINT64_C(1) << bits) - 1);
	withhold(entry, finding, mask_at != NULL);
}

static void check_widths(struct findings *findings, const struct cpu *cpu, struct entry *entry)
{
	const struct evcc_terms *terms = &entry->terms;
	const bool is_ibs = terms->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);
	const unsigned code_bits = is_ibs ? 16 : cpu->code_bits;

	if (!fits(terms->code, code_bits))
		report_width(findings, entry, NULL, terms->code, code_bits);
	/* JSON has a field for each byte of the mask, which its reader checks. */
	if (entry->mask_at && !fits(terms->mask, cpu->mask_bits))
		report_width(findings, entry, entry->mask_at, terms->mask, cpu->mask_bits);
}

static void check_flags(struct findings *findings, const struct cpu *cpu, struct entry *entry)
{
	const struct evcc_terms *terms = &entry->terms;
	const uint32_t marks = terms->marks;
	const bool is_ibs = marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);
	const bool is_intel = cpu->scheme == EVCC_SCHEME_INTEL;
	const bool has_x86_flags = !is_ibs && (is_intel || cpu->scheme == EVCC_SCHEME_AMD);
	struct text where = entry->mask_at ? entry->mask_at->flags : entry->event_at->name;
	const char *lacking = NULL;
	struct finding *finding;

	if (is_ibs && cpu->scheme != EVCC_SCHEME_AMD) {
		lacking = "IBS";
		where = entry->event_at->name;
	} else if (!has_x86_flags && (terms->cmask || marks & (EVCC_EDGE | EVCC_INVERT))) {
		lacking = "cmask, inv or edge";
	} else if (!is_intel && marks & (EVCC_ANY_THREAD | EVCC_EQUAL | EVCC_PRECISE)) {
		lacking = "any-thread, equal or PEBS flag";
	}
	if (!lacking || cpu->scheme == EVCC_SCHEME_NONE)
		return;
	finding = report(findings, RULE_UNSUPPORTED_FLAG, where, entry_place(entry),
			 "the %s scheme has no %s for %.*s", schemes[cpu->scheme].name, lacking,
			 TEXT_ARGS(entry->event_at->name));
	finding_help(findings, finding, "remove it, or correct the scheme in the CPU's descriptor");
	withhold(entry, finding, where.at != entry->event_at->name.at);
}

static void check_counters(struct findings *findings, const struct cpu *cpu, struct entry *entry)
{
	const struct event_places *at = entry->event_at;
	struct finding *finding;

	if (entry->terms.marks & EVCC_NO_COUNTER || entry->terms.fixed ||
	    (entry->counters &&
	     (cpu->flags & EVCC_ASK_COUNTERS || __builtin_ctz(entry->counters) < cpu->counters)))
		return;
	finding = report(findings, RULE_NO_SUCH_COUNTER, at->counters, at->name,
			 "%s has none of the counters of %.*s", cpu->name, TEXT_ARGS(at->name));
	finding_help(findings, finding, "its counters are 0 to %d", cpu->counters - 1);
	entry_withhold(entry, finding);
}

/* Most names are letters, digits, '_' and perhaps dots, and that is quick to see. */
static bool is_ordinary(struct text name, char allowed)
{
	lanes found = {0};
	char ends[LANES];

	if (name.length < LANES / 2)
		return false;
	memcpy(ends, name.at, LANES / 2);
	memcpy(ends + LANES / 2, name.at + name.length - LANES / 2, LANES / 2);
	for (size_t at = 0;; at += LANES) {
		const size_t last = name.length - LANES;
		const lanes here =
			lanes_at(name.length < LANES ? ends : name.at + (at < last ? at : last));

		found |= ((here < '0') & (here != (signed char)allowed)) | (here == ':') |
			 (here == 0x7f);
		if (at + LANES >= name.length)
			return first_lane(found) == LANES;
	}
}

/* `reserved` has the punctuation that a spec would take for the end of the name. */
static const struct finding *check_name(struct findings *findings, struct text name,
					struct text where, const char *reserved)
{
	struct finding *finding = NULL;

	if (is_ordinary(name, reserved[0] == '.' ? '_' : '.'))
		return NULL;
	for (size_t i = 0; i < name.length && !finding; i++) {
		const unsigned char byte = (unsigned char)name.at[i];

		if (byte <= ' ' || byte > '~')
			finding = report(
				findings, RULE_BAD_NAME, where, name,
				"the name '%.*s' holds a character that is not printable ASCII",
				TEXT_ARGS(name));
		else if (byte <= ':' && strchr(reserved, byte))
			finding = report(findings, RULE_BAD_NAME, where, name,
					 "the name '%.*s' holds '%c'", TEXT_ARGS(name), byte);
	}
	if (finding)
		finding_help(findings, finding, "use letters, digits and '_'");
	return finding;
}

void check_entries(struct findings *findings, struct cpu *cpu)
{
	const struct finding *event_name_defect = NULL;

	for (size_t i = 0; i < cpu->entry_count; i++) {
		struct entry *entry = &cpu->entries[i];
		const struct text place = entry_place(entry);

		if (entry->kind == EVCC_EVENT)
			event_name_defect = check_name(findings, entry->name, place,
						       cpu->format == FORMAT_OPROFILE ? "./" : "/");
		entry_withhold(entry, event_name_defect);
		if (entry->kind == EVCC_MASK && entry->name.length)
			entry_withhold_name(entry, check_name(findings, place, place, "/:+"));
		check_widths(findings, cpu, entry);
		if (entry->terms.cmask || entry->terms.marks & EVCC_ENCODED_MARKS)
			check_flags(findings, cpu, entry);
		check_counters(findings, cpu, entry);
	}
}
