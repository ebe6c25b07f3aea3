#include "metrics/event_spec.h"
#include "core/libc.h"
#include "core/number.h"

#include <ctype.h>

static struct text term_name(struct text term)
{
	return (struct text){term.at, evcc_span(term.at, term.length, '=', '=')};
}

/* A term's value: a number, "?", or a word as in "cpu=cpu_core". */
static bool is_term(struct text term)
{
	const struct text name = term_name(term);
	const struct text value = text_after(term, name.length + (name.length < term.length));
	uint64_t number;

	if (!name.length || text_has(name, '?') || text_has(term, ':') || text_has(value, '='))
		return false;
	if (!value.length)
		return name.length == term.length;
	return !isdigit((unsigned char)value.at[0]) ||
	       evcc_read_number(value.at, value.length, &number);
}

/* What stands between the two "@". */
static bool split_inside(const struct event_names *names, struct text rest, struct event_spec *to)
{
	struct text piece;

	if (is_in_tables(names, to->pmu) || text_has(to->pmu, '.')) {
		to->name = to->pmu;
		to->pmu.length = 0;
	}
	if (!rest.length)
		return false;
	while (text_split(&rest, ',', &piece)) {
		if (!to->name.length && !to->term_count && piece.length && !text_has(piece, '='))
			to->name = piece;
		else if (!is_term(piece) || to->term_count == LIMIT_EVENT_TERMS)
			return false;
		else if (!text_is(term_name(piece), "name")) /* only a label */
			to->terms[to->term_count++] = piece;
	}
	return true;
}

bool event_spec_split(const struct event_names *names, struct text text, struct event_spec *to)
{
	struct text rest = {to->bytes, 0};
	struct text inside;

	if (text.length > sizeof(to->bytes))
		return false;
	for (size_t i = 0; i < text.length; i++) {
		if (text.at[i] != '\\')
			to->bytes[rest.length++] = text.at[i];
	}
	to->pmu = to->name = to->modifiers = (struct text){to->bytes, 0};
	to->term_count = 0;
	if (text_has(rest, '@')) {
		text_split(&rest, '@', &to->pmu);
		text_split(&rest, '@', &inside);
		if (!rest.at || !to->pmu.length || !split_inside(names, inside, to))
			return false;
		to->modifiers = text_starts_with(rest, ":") ? text_after(rest, 1) : rest;
	} else if (text_has(rest, ':') && !is_in_tables(names, rest)) {
		const char *colon = memrchr(rest.at, ':', rest.length);

		to->name = (struct text){rest.at, (size_t)(colon - rest.at)};
		to->modifiers = text_after(rest, to->name.length + 1);
		if (!to->modifiers.length)
			return false;
	} else {
		to->name = rest;
	}
	return to->name.length || to->term_count;
}

bool event_spec_is_too_large(struct text text)
{
	size_t commas = 0;

	for (size_t i = 0; i < text.length; i++)
		commas += text.at[i] == ',';
	return text.length > MOST_EVENT_BYTES || commas >= LIMIT_EVENT_TERMS;
}

/* Terms go in order of name, unless a whole word among them makes their order matter. */
static void sort_terms(struct event_spec *event)
{
	for (size_t i = 0; i < event->term_count; i++) {
		if (text_starts_with(event->terms[i], "config"))
			return;
	}
	for (size_t i = 1; i < event->term_count; i++) {
		const struct text term = event->terms[i];
		size_t at = i;

		for (; at && compare_folded(term_name(event->terms[at - 1]), term_name(term)) > 0;
		     at--)
			event->terms[at] = event->terms[at - 1];
		event->terms[at] = term;
	}
}

static void put_term(struct buffer *buffer, struct text term)
{
	const struct text name = term_name(term);
	const struct text value =
		name.length < term.length ? text_after(term, name.length + 1) : text_of("1");
	uint64_t number;

	put_lower(buffer, name);
	put(buffer, "=");
	if (!evcc_read_number(value.at, value.length, &number))
		put_bytes(buffer, value.at, value.length);
	else if (number < 10)
		put_bytes(buffer, &"0123456789"[number], 1);
	else
		put_hex(buffer, number);
}

/* In one order, and without "R". Returns false for a letter that is no modifier of perf's. */
static bool put_modifiers(struct buffer *buffer, struct text modifiers, bool needs_colon)
{
	size_t known = 0;

	for (const char *letter = "RukhIGHpPSDWeb"; modifiers.length && *letter; letter++) {
		for (size_t i = 0; i < modifiers.length; i++) {
			if (modifiers.at[i] != *letter)
				continue;
			known++;
			if (*letter == 'R')
				continue;
			put_bytes(buffer, ":", needs_colon);
			put_bytes(buffer, letter, 1);
			needs_colon = false;
		}
	}
	return known == modifiers.length;
}

bool event_spec_put(struct buffer *buffer, struct event_spec *event)
{
	const bool has_slashes = event->pmu.length || event->term_count;

	sort_terms(event);
	put_lower(buffer, event->pmu);
	put_bytes(buffer, "/", event->pmu.length > 0);
	put_bytes(buffer, event->name.at, event->name.length);
	for (size_t i = 0; i < event->term_count; i++) {
		if (i || event->name.length)
			put(buffer, i || event->pmu.length ? "," : "/");
		put_term(buffer, event->terms[i]);
	}
	put_bytes(buffer, "/", has_slashes);
	return put_modifiers(buffer, event->modifiers, !has_slashes);
}
