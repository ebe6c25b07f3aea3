/* x86 flags against each other, and against what the name promises. */
#include "core/number.h"
#include "rules/rules.h"

static struct text own_name(const struct entry *entry)
{
	return entry->mask_at ? entry->mask_at->name : entry->name;
}

static struct text flags_place(const struct entry *entry)
{
	return entry->mask_at ? entry->mask_at->flags : entry->event_at->name;
}

static bool check_pebs(struct findings *findings, const struct entry *entry)
{
	const struct text name = own_name(entry);

	if (name.length < 5 || !text_is(text_after(name, name.length - 5), "_pebs") ||
	    entry->terms.marks & (EVCC_PRECISE | EVCC_MAY_BE_PRECISE))
		return false;
	finding_help(findings,
		     report(findings, RULE_MISSING_PEBS_FLAG, flags_place(entry), name,
			    "'%.*s' is not marked as precise", TEXT_ARGS(name)),
		     entry->mask_at ? "add the flag, as in extra:pebs"
				    : "set \"PEBS\" or \"Precise\"");
	return true;
}

static bool check_invert(struct findings *findings, const struct entry *entry)
{
	const struct text name = own_name(entry);

	if (entry->terms.cmask || !(entry->terms.marks & EVCC_INVERT))
		return false;
	finding_help(findings,
		     report(findings, RULE_INV_WITHOUT_CMASK, flags_place(entry), name,
			    "'%.*s' is inverted but has no cmask", TEXT_ARGS(name)),
		     "with a cmask of 1, it counts the cycles in which the event does not occur");
	return true;
}

/* The number between `before` and `after` in a name, or 0. */
static uint64_t number_in(struct text name, const char *before, const char *after)
{
	const char *at = text_find(name, before);
	struct text rest;
	size_t digits = 0;
	uint64_t number;

	if (!at)
		return 0;
	rest = text_after(name, (size_t)(at - name.at) + strlen(before));
	while (digits < rest.length && rest.at[digits] >= '0' && rest.at[digits] <= '9')
		digits++;
	if (!evcc_read_digits(rest.at, digits, 10, &number))
		return 0;
	rest = text_after(rest, digits);
	return !after[0] || text_find(rest, after) == rest.at ? number : 0;
}

static bool check_threshold(struct findings *findings, const struct entry *entry)
{
	const struct evcc_terms *terms = &entry->terms;
	const struct text name = own_name(entry);
	const bool inverted = terms->marks & EVCC_INVERT;
	uint64_t least;

	/* Latency thresholds are in config1, and "delivered" names count the slots left empty. */
	if (terms->config1 || terms->marks & EVCC_NEEDS_CONFIG1)
		return false;
	least = number_in(name, "_ge_", "");
	if (!least)
		least = number_in(name, "cycles_", "_uop");
	if (!least || (least == terms->cmask && !inverted) || text_find(name, "deliv") ||
	    (!terms->cmask && !text_find(name, "cycles")))
		return false;
	finding_help(findings,
		     least == terms->cmask
			     ? report(findings, RULE_NAME_CONTRADICTS_INV, flags_place(entry), name,
				      "'%.*s' says at least %u, but inv makes it fewer",
				      TEXT_ARGS(name), (unsigned)terms->cmask)
			     : report(findings, RULE_NAME_CONTRADICTS_CMASK, flags_place(entry),
				      name, "'%.*s' says at least %u, but has cmask %u",
				      TEXT_ARGS(name), (unsigned)least, (unsigned)terms->cmask),
		     "for at least N in a cycle, cmask is N and inv is off");
	return true;
}

bool check_flag_sense(struct findings *findings, const struct cpu *cpu, const struct entry *entry)
{
	const bool suspect = check_invert(findings, entry) || check_threshold(findings, entry);

	return (cpu->scheme == EVCC_SCHEME_INTEL && check_pebs(findings, entry)) || suspect;
}
