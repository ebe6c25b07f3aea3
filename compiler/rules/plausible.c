/* Warnings about single entries, in any input format. */
#include "rules/rules.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>
#include <utf8proc.h>

#define MIPS_ODD_CODE 0x400
#define EVEN_COUNTERS UINT32_C(0x55555555)

static bool check_placeholder(struct findings *findings, const struct cpu *cpu,
			      const struct entry *entry)
{
	const struct event_places *at = entry->event_at;

	if (entry->terms.code || entry->terms.fixed ||
	    !(cpu->scheme == EVCC_SCHEME_INTEL || (cpu_is_power(cpu) && !cpu->grouped)))
		return false;
	/* POWER has a name for a counter that is switched off. */
	if (text_find(entry->name, "suspended"))
		return false;
	finding_help(findings,
		     report(findings, RULE_PLACEHOLDER_CODE, at->code, at->name, "%.*s has code 0",
			    TEXT_ARGS(at->name)),
		     "give its code on a programmable counter, or say which fixed counter it is");
	return true;
}

static void check_parity(struct findings *findings, const struct entry *entry)
{
	const bool is_odd = entry->terms.code & MIPS_ODD_CODE;

	if (entry->counters & (is_odd ? ~EVEN_COUNTERS : EVEN_COUNTERS))
		return;
	finding_help(findings,
		     report(findings, RULE_WRONG_COUNTER_PARITY, entry->event_at->counters,
			    entry->name,
			    "%.*s is listed on %s counters, but code 0x%" PRIx64 " is for %s ones",
			    TEXT_ARGS(entry->name), is_odd ? "even" : "odd", entry->terms.code,
			    is_odd ? "odd" : "even"),
		     "codes from 0x400 go on counters 1 and 3, and the others on 0 and 2");
}

void check_counter_list(struct findings *findings, const struct event_places *at, uint32_t counters)
{
	const struct text list = at->counters;
	int listed = 1;

	if (list.length < 3 || list.at == at->name.at || !counters)
		return;
	for (size_t i = 0; i < list.length; i++)
		listed += list.at[i] == ',';
	if (listed > __builtin_popcount(counters))
		finding_help(findings,
			     report(findings, RULE_REPEATED_COUNTER, list, at->name,
				    "%.*s lists a counter twice", TEXT_ARGS(at->name)),
			     "correct the number, or remove it");
}

/* OProfile's files serve models with different numbers of counters, but JSON is for one. */
static void check_extra_counters(struct findings *findings, const struct cpu *cpu,
				 const struct entry *entry)
{
	if (entry->counters == UINT32_MAX || !((uint64_t)entry->counters >> cpu->counters) ||
	    entry->terms.fixed || cpu->flags & EVCC_ASK_COUNTERS)
		return;
	finding_help(findings,
		     report(findings, RULE_EXTRA_COUNTER, entry->event_at->counters, entry->name,
			    "%.*s lists counter %d, which %s lacks", TEXT_ARGS(entry->name),
			    31 - __builtin_clz(entry->counters), cpu->name),
		     "its counters are 0 to %d", cpu->counters - 1);
}

static void check_punctuation(struct findings *findings, const struct cpu *cpu,
			      const struct entry *entry)
{
	const struct text name = entry->name;
	const char *allowed = cpu->format == FORMAT_OPROFILE ? "" : ".:=";

	if (cpu->scheme == EVCC_SCHEME_KERNEL)
		allowed = "-"; /* as perf spells the kernel's events */
	for (size_t i = 0; i < name.length; i++) {
		const char byte = name.at[i];

		if ((byte >= 'A' && byte <= 'Z') || byte == '_' || isalnum((unsigned char)byte) ||
		    strchr(allowed, byte))
			continue;
		finding_help(findings,
			     report(findings, RULE_ODD_NAME, entry->event_at->name, name,
				    "the name '%.*s' holds '%c'", TEXT_ARGS(name), byte),
			     "use letters, digits and '_'");
		return;
	}
}

/* The first character from the place to the end of its line that is damaged; or else the place. */
static struct text damage_after(struct text place)
{
	const char *end = place.at + strcspn(place.at, "\r\n");

	for (const char *at = place.at; at < end;) {
		utf8proc_int32_t point;
		const utf8proc_ssize_t size =
			utf8proc_iterate((const uint8_t *)at, end - at, &point);

		if (size <= 0 || point == 0xfffd)
			return (struct text){at, size > 0 ? (size_t)size : 1};
		at += size;
	}
	return place;
}

/* text_tidy has put U+FFFD in place of bytes that were not UTF-8. */
static bool is_damaged(struct text text)
{
	return text_has(text, '\xef') && memmem(text.at, text.length, "\xef\xbf\xbd", 3);
}

static void check_description(struct findings *findings, const struct cpu *cpu,
			      const struct entry *entry)
{
	const struct text place = entry_place(entry);

	if (is_damaged(entry->description) || is_damaged(entry->long_description))
		finding_help(findings,
			     report(findings, RULE_BAD_UTF8,
				    cpu->format == FORMAT_OPROFILE ? damage_after(place) : place,
				    place, "the description of %.*s has a damaged character",
				    TEXT_ARGS(place)),
			     "retype it, and save the file as UTF-8");
}

void check_plausibility(struct findings *findings, const struct cpu *cpu, struct arena *scratch)
{
	const bool is_x86 = cpu->scheme == EVCC_SCHEME_INTEL || cpu->scheme == EVCC_SCHEME_AMD;
	bool *suspect = NEW_ARRAY(scratch, bool, cpu->entry_count);

	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];

		check_description(findings, cpu, entry);
		if (entry->defect) {
			suspect[i] = true;
			continue;
		}
		suspect[i] = check_placeholder(findings, cpu, entry);
		if (is_x86 && (entry->kind == EVCC_MASK || cpu->format != FORMAT_OPROFILE))
			suspect[i] |= check_flag_sense(findings, cpu, entry);
		if (entry->kind == EVCC_MASK)
			continue;
		check_punctuation(findings, cpu, entry);
		if (cpu->scheme == EVCC_SCHEME_MIPS)
			check_parity(findings, entry);
		if (cpu->format == FORMAT_OPROFILE)
			continue;
		check_extra_counters(findings, cpu, entry);
		if (!entry->terms.fixed)
			check_counter_list(findings, entry->event_at, entry->counters);
	}
	/* Vendors' lists are full of aliases, and so are the kernel's own events. */
	if (cpu->grouped)
		check_cycles_counters(findings, cpu, scratch);
	else if (cpu->format == FORMAT_OPROFILE && cpu->scheme != EVCC_SCHEME_KERNEL)
		check_aliases(findings, cpu, suspect, scratch);
}
