/* Warnings about single entries, in any input format. */
#include "base/limits.h"
#include "input/text_checks.h"
#include "ir/check.h"

#include <ctype.h>
#include <inttypes.h>
#include <utf8proc.h>

#define MIPS_ODD_CODE 0x400
#define EVEN_COUNTERS UINT32_C(0x55555555)

void check_placeholder(struct check *check, struct entry *entry)
{
	const struct cpu *cpu = check->cpu;
	const struct event_places *at = entry->event_at;

	if (entry->terms.code || entry->terms.fixed ||
	    !(cpu_is(cpu, EVCC_ARCH_PERFMON) || (cpu_is_power(cpu) && !cpu->grouped)))
		return;
	/* POWER has a name for a counter that is switched off. */
	if (text_find(entry->name, "suspended"))
		return;
	advise(check->findings, RULE_PLACEHOLDER_CODE, at->code, at->name,
	       "give its code on a programmable counter, or say which fixed counter it is",
	       "%.*s has code 0", TEXT_ARGS(at->name));
	doubt_encoding(check, entry);
}

void check_parity(struct check *check, struct entry *entry)
{
	const bool is_odd = entry->terms.code & MIPS_ODD_CODE;

	if (!cpu_is(check->cpu, EVCC_CODE_BY_PARITY) || entry->kind == EVCC_MASK ||
	    entry->counters & (is_odd ? ~EVEN_COUNTERS : EVEN_COUNTERS))
		return;
	advise(check->findings, RULE_WRONG_COUNTER_PARITY, entry->event_at->counters, entry->name,
	       "codes from 0x400 go on counters 1 and 3, and the others on 0 and 2",
	       "%.*s is listed on %s counters, but code 0x%" PRIx64 " is for %s ones",
	       TEXT_ARGS(entry->name), is_odd ? "even" : "odd", entry->terms.code,
	       is_odd ? "odd" : "even");
}

/* OProfile's reader checks its own lists, since some of its lines make no entry. */
void check_repeated_counters(struct check *check, struct entry *entry)
{
	if (check->cpu->format != FORMAT_OPROFILE && !entry->terms.fixed)
		check_counter_list(check->findings, entry->event_at, entry->counters);
}

/* OProfile's files serve models with different numbers of counters, but JSON is for one. */
void check_extra_counters(struct check *check, struct entry *entry)
{
	struct findings *findings = check->findings;
	const struct cpu *cpu = check->cpu;

	if (cpu->format == FORMAT_OPROFILE || entry->counters == UINT32_MAX ||
	    !((uint64_t)entry->counters >> cpu->counters) || entry->terms.fixed ||
	    cpu->flags & EVCC_ASK_COUNTERS)
		return;
	finding_help(findings,
		     report(findings, RULE_EXTRA_COUNTER, entry->event_at->counters, entry->name,
			    "%.*s lists counter %d, which %s lacks", TEXT_ARGS(entry->name),
			    31 - __builtin_clz(entry->counters), cpu->name),
		     "its counters are 0 to %d", cpu->counters - 1);
}

void check_punctuation(struct check *check, struct entry *entry)
{
	const struct cpu *cpu = check->cpu;
	const struct text name = entry->name;
	const char *allowed = cpu->format == FORMAT_OPROFILE ? "" : ".:=";

	if (cpu_is(cpu, EVCC_COUNTERLESS))
		allowed = "-"; /* as perf spells the kernel's events */
	for (size_t i = 0; entry->kind != EVCC_MASK && i < name.length; i++) {
		const char byte = name.at[i];

		if (byte == '_' || isalnum((unsigned char)byte) || strchr(allowed, byte))
			continue;
		advise(check->findings, RULE_ODD_NAME, entry->event_at->name, name,
		       "use letters, digits and '_'", "the name '%.*s' holds '%c'", TEXT_ARGS(name),
		       byte);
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

/*
 * text_tidy has put U+FFFD in place of bytes that were not UTF-8. Thousands of entries may share
 * one mask's description, so a long one is looked at, and reported, only once.
 */
static bool is_damaged(struct text text, struct map *seen)
{
	if (text.length > LONG_TEXT_BYTES &&
	    map_slot_copy(seen, &text.at, sizeof(text.at))->number++)
		return false;
	return text_has(text, '\xef') && memmem(text.at, text.length, "\xef\xbf\xbd", 3);
}

/* Withheld entries are listed too, so this looks at them all. */
void check_descriptions(struct check *check)
{
	const struct cpu *cpu = check->cpu;
	struct map seen = {check->scratch, NULL};

	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];
		const struct text place = entry_place(entry);

		if (is_damaged(entry->description, &seen) ||
		    is_damaged(entry->long_description, &seen))
			advise(check->findings, RULE_BAD_UTF8,
			       cpu->format == FORMAT_OPROFILE ? damage_after(place) : place, place,
			       "retype it, and save the file as UTF-8",
			       "the description of %.*s has a damaged character", TEXT_ARGS(place));
	}
}
