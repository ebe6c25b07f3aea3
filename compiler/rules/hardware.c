/* Defects: entries that the hardware cannot take, or that a spec cannot name. */
#include "ir/check.h"

#include <evcc/spec.h>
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

void check_widths(struct check *check, struct entry *entry)
{
	const struct cpu *cpu = check->cpu;
	const struct evcc_terms *terms = &entry->terms;
	const bool is_ibs = terms->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);
	const unsigned code_bits = is_ibs ? 16 : cpu->code_bits;

	if (!fits(terms->code, code_bits))
		report_width(check->findings, entry, NULL, terms->code, code_bits);
	/* JSON has a field for each byte of the mask, which its reader checks. */
	if (entry->mask_at && !fits(terms->mask, cpu->mask_bits))
		report_width(check->findings, entry, entry->mask_at, terms->mask, cpu->mask_bits);
}

/* Unrolled: for every entry, the runtime's small loop would be a fifteenth of a compile. */
static uint32_t qualifiers_of(const struct evcc_terms *terms)
{
	uint32_t set = 0;

#define X(constant, name, member, bit)                                                           \
	set |= terms->member & ((bit) ? (uint64_t)(bit) : UINT64_MAX) ? EVCC_FIELD_BIT(constant) \
								      : 0;
	EVCC_FIELDS(X)
#undef X
	return set & EVCC_QUALIFIERS;
}

/* The flags of which the entry has one that the CPU lacks, or null. IBS has no x86 flags. */
static const char *missing_flags(struct arena *arena, const struct cpu *cpu,
				 const struct evcc_terms *terms, bool is_ibs)
{
	const uint32_t qualifiers = qualifiers_of(terms);

	for (enum evcc_field field = EVCC_FIELD_CODE; qualifiers >> field; field++) {
		const bool is_x86 = EVCC_X86_FIELDS >> field & 1;

		if (!(qualifiers >> field & 1) ||
		    (cpu_has_field(cpu, field) && !(is_x86 && is_ibs)))
			continue;
		return is_x86 ? "cmask, inv or edge"
			      : format_string(arena, "flag '%s'", evcc_field_name(field));
	}
	return NULL;
}

void check_flags_exist(struct check *check, struct entry *entry)
{
	const struct cpu *cpu = check->cpu;
	const bool is_ibs = entry->terms.marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);
	const bool lacks_ibs = is_ibs && !cpu_has_field(cpu, EVCC_FIELD_IBS_OP);
	const char *missing =
		lacks_ibs ? "IBS"
			  : missing_flags(check->findings->arena, cpu, &entry->terms, is_ibs);
	const struct text subject = entry_place(entry);
	const bool is_in_mask = entry->mask_at && !lacks_ibs;
	struct finding *finding;

	if (!missing || cpu_is(cpu, EVCC_UNKNOWN_FIELDS))
		return;
	finding = advise(check->findings, RULE_UNSUPPORTED_FLAG,
			 is_in_mask ? entry->mask_at->flags : entry->event_at->name, subject,
			 "remove it, or correct the scheme in the CPU's descriptor",
			 "the %s scheme has no %s for %.*s", schemes[cpu->scheme].name, missing,
			 TEXT_ARGS(entry->event_at->name));
	withhold(entry, finding, is_in_mask);
}

void check_counters_exist(struct check *check, struct entry *entry)
{
	struct findings *findings = check->findings;
	const struct cpu *cpu = check->cpu;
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

/* As a spec, "A::B" has a prefix, "{A}" is a group, and 41 colons are too many. */
static bool is_misread_as_spec(struct arena *arena, struct text name)
{
	const char *text = text_string(arena, name);
	struct evcc_spec spec;

	return evcc_spec_parse(text, &spec) || spec.name != text;
}

/* `reserved` has the punctuation that a spec would take for the end of the name. */
static const struct finding *check_name(struct findings *findings, struct text name,
					struct text where, const char *reserved)
{
	const char *help = "use letters, digits and '_'";
	bool has_syntax = name.length && name.at[0] == '{';

	for (size_t i = 0; i < name.length; i++) {
		const unsigned char byte = (unsigned char)name.at[i];

		if (byte > ':' && byte <= '~')
			continue;
		if (byte <= ' ' || byte > '~')
			return advise(
				findings, RULE_BAD_NAME, where, name, help,
				"the name '%.*s' holds a character that is not printable ASCII",
				TEXT_ARGS(name));
		if ((byte < '0' || byte == ':') && strchr(reserved, byte))
			return advise(findings, RULE_BAD_NAME, where, name, help,
				      "the name '%.*s' holds '%c'", TEXT_ARGS(name), byte);
		has_syntax |= byte == ':';
	}
	if (has_syntax && is_misread_as_spec(findings->arena, name))
		return advise(findings, RULE_BAD_NAME, where, name, help,
			      "the name '%.*s' would be read as another spec", TEXT_ARGS(name));
	return NULL;
}

void check_names(struct check *check)
{
	struct findings *findings = check->findings;
	const struct cpu *cpu = check->cpu;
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
	}
}
