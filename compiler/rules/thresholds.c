/* Filters and thresholds that lie outside the event select: Intel's extra registers, and POWER's.
 */
#include "ir/check.h"
#include "ir/offcore.h"
#include "rules/names.h"

#include <inttypes.h>

/* The N of LOAD_LATENCY_GT_N or of Nehalem's LATENCY_ABOVE_THRESHOLD_N; or 0. */
static uint64_t named_latency(struct text name)
{
	static const char *const words[] = {"_gt_", "_ge_", "threshold_"};
	uint64_t latency = 0;

	for (size_t i = 0; !latency && i < COUNT_OF(words); i++)
		latency = number_in_name(name, words[i], "");
	return latency;
}

void check_msr_has_value(struct check *check, struct entry *entry)
{
	const struct text name = entry->event_at->name;

	if (check->cpu->format == FORMAT_OPROFILE || entry->terms.config1)
		return;
	/* A latency of 0 counts every load, which is right if the name says so. */
	if (entry->config1_kind == EVCC_CONFIG1_LATENCY
		    ? text_ends_with(entry->name, "_0")
		    : !(entry->terms.marks & EVCC_NEEDS_CONFIG1) || is_bare_offcore(entry))
		return;
	if (entry->config1_kind)
		advise(check->findings, RULE_MISSING_MSR_VALUE, name, name, "add 'MSRValue'",
		       "%.*s has an MSRIndex, but no value for it", TEXT_ARGS(entry->name));
	else
		advise(check->findings, RULE_MISSING_MSR_VALUE, name, name,
		       "add 'MSRIndex' and 'MSRValue'",
		       "%.*s fills no MSR, but others with its code and mask do",
		       TEXT_ARGS(entry->name));
	doubt_encoding(check, entry);
}

/* Compare a number in the name with the bits of the MSR's value that should hold it. */
static void compare(struct check *check, const struct entry *entry, uint64_t named, unsigned shift,
		    uint64_t mask)
{
	const uint64_t value = entry->terms.config1;
	const uint64_t held = value >> shift & mask;
	const struct text name = entry->event_at->name;
	struct finding *finding;

	if (!named || named == held)
		return;
	finding = report(check->findings, RULE_NAME_CONTRADICTS_MSR, name, name,
			 "%.*s says %" PRIu64 ", but its MSRValue 0x%" PRIx64 " sets %" PRIu64,
			 TEXT_ARGS(entry->name), named, value, held);
	finding_help(check->findings, finding, "rename it, or write 0x%" PRIx64,
		     (value & ~(mask << shift)) | named << shift);
	doubt_encoding(check, entry);
}

void check_named_msr(struct check *check, struct entry *entry)
{
	if (!entry->terms.config1)
		return;
	if (entry->config1_kind == EVCC_CONFIG1_LATENCY) {
		compare(check, entry, named_latency(entry->name), 0, 0xffff);
	} else if (entry->config1_kind == EVCC_CONFIG1_FRONTEND) {
		/* MSR_PEBS_FRONTEND has a bubble's length in bits 8-19, and its width in 20-22. */
		compare(check, entry, number_in_name(entry->name, "latency_ge_", ""), 8, 0xfff);
		compare(check, entry, number_in_name(entry->name, "bubbles_ge_", ""), 20, 0x7);
	}
}

/* thresh_sel is bits 29-31 and thresh_ctl bits 32-39 (isa207-common.h), or OProfile's mask. */
void check_threshold_control(struct check *check, struct entry *entry)
{
	const uint64_t code = entry->terms.code;
	const struct event_places *at = entry->event_at;
	struct finding *finding;

	if (!(code >> 29 & 0x7) || code >> 32 & 0xff || entry->terms.mask ||
	    entry->kind == EVCC_MASK || check->cpu->grouped || !cpu_is_power(check->cpu))
		return;
	finding = advise(
		check->findings, RULE_MISSING_THRESHOLD, at->code, at->name,
		check->cpu->format == FORMAT_OPROFILE
			? "give the start and stop events as its mask"
			: "give the whole code, with the start and stop events in bits 32 to 39",
		"%.*s uses the threshold counter, but code 0x%" PRIx64 " never starts it",
		TEXT_ARGS(at->name), code);
	finding_cause(check->findings, finding, "%s", check->cpu->name);
	doubt_encoding(check, entry);
}
