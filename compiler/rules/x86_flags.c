/* x86 flags against each other, and against what the name promises. */
#include "ir/check.h"
#include "rules/names.h"

/* In OProfile's files flags belong to masks, and an event only repeats those of its default. */
static bool has_own(const struct cpu *cpu, const struct entry *entry, enum evcc_field field)
{
	return cpu_has_field(cpu, field) &&
	       (entry->kind == EVCC_MASK || cpu->format != FORMAT_OPROFILE);
}

static struct text own_name(const struct entry *entry)
{
	return entry->mask_at ? entry->mask_at->name : entry->name;
}

/* `problem` follows the entry's name. */
static void warn(struct check *check, const struct entry *entry, enum rule_id rule,
		 const char *problem, const char *help)
{
	const struct text where = entry->mask_at ? entry->mask_at->flags : entry->event_at->name;
	const struct text name = own_name(entry);
	struct finding *finding = advise(check->findings, rule, where, name, help, "'%.*s' %s",
					 TEXT_ARGS(name), problem);

	/* A vendor copies an event, with its mistake, from one model to the next. */
	if (!entry->mask_at)
		finding_cause(check->findings, finding, "%s", finding->message);
	doubt_encoding(check, entry);
}

void check_pebs_name(struct check *check, struct entry *entry)
{
	if (has_own(check->cpu, entry, EVCC_FIELD_PRECISE) &&
	    text_ends_with(own_name(entry), "_pebs") &&
	    !(entry->terms.marks & (EVCC_PRECISE | EVCC_MAY_BE_PRECISE)))
		warn(check, entry, RULE_MISSING_PEBS_FLAG, "is not marked as precise",
		     entry->mask_at ? "add the flag, as in extra:pebs"
				    : "set \"PEBS\" or \"Precise\"");
}

void check_inv_has_cmask(struct check *check, struct entry *entry)
{
	if (has_own(check->cpu, entry, EVCC_FIELD_INVERT) && entry->terms.marks & EVCC_INVERT &&
	    !entry->terms.cmask)
		warn(check, entry, RULE_INV_WITHOUT_CMASK, "is inverted but has no cmask",
		     "with a cmask of 1, it counts the cycles in which the event does not occur");
}

/* The N of a name that promises cycles with at least N events, or 0. */
static uint64_t named_threshold(const struct cpu *cpu, const struct entry *entry)
{
	const struct evcc_terms *terms = &entry->terms;
	const struct text name = own_name(entry);
	uint64_t least;

	/* Latency thresholds are in config1, and "delivered" names count the slots left empty. */
	if (!has_own(cpu, entry, EVCC_FIELD_CMASK) || terms->config1 ||
	    terms->marks & EVCC_NEEDS_CONFIG1)
		return 0;
	least = number_in_name(name, "_ge_", "");
	if (!least)
		least = number_in_name(name, "cycles_", "_uop");
	return least && !text_find(name, "deliv") ? least : 0;
}

#define THRESHOLD_HELP "for at least N in a cycle, cmask is N and inv is off"

void check_named_cmask(struct check *check, struct entry *entry)
{
	const uint64_t least = named_threshold(check->cpu, entry);
	const uint64_t cmask = entry->terms.cmask;

	if (!least || least == cmask)
		return;
	/* With no cmask, the name must speak of cycles; and inv then has a rule of its own. */
	if (cmask || (text_find(own_name(entry), "cycles") && !(entry->terms.marks & EVCC_INVERT)))
		warn(check, entry, RULE_NAME_CONTRADICTS_CMASK,
		     format_string(check->scratch, "says at least %u, but has cmask %u",
				   (unsigned)least, (unsigned)cmask),
		     THRESHOLD_HELP);
}

void check_named_inv(struct check *check, struct entry *entry)
{
	const uint64_t cmask = entry->terms.cmask;

	if (entry->terms.marks & EVCC_INVERT && cmask &&
	    named_threshold(check->cpu, entry) == cmask)
		warn(check, entry, RULE_NAME_CONTRADICTS_INV,
		     format_string(check->scratch, "says at least %u, but inv makes it fewer",
				   (unsigned)cmask),
		     THRESHOLD_HELP);
}
