#include "machines/id_patterns.h"
#include "core/number.h"
#include "machines/sets.h"

#define MOST_RANGES 1024 /* for one pattern */

/* Turns one alternative of a pattern into one set. */
struct converter {
	struct arena *arena;
	struct machines set;
	size_t *cost;
	bool pads_model;
	enum pattern_verdict verdict;
};

/* The worst verdict stands. */
static void judge(struct converter *converter, enum pattern_verdict verdict)
{
	if (verdict > converter->verdict)
		converter->verdict = verdict;
}

/* A bit for each of the digits that an atom allows. */
static uint32_t digits_in(const struct atom *atom, const char *digits)
{
	uint32_t allowed = 0;

	for (unsigned i = 0; digits[i]; i++)
		allowed |= (uint32_t)atom_has(atom, digits[i]) << i;
	return allowed;
}

/* Tidy a field. One that allows every value gets no test, which an unknown stepping would fail. */
static void finish_field(struct machines *set, size_t field)
{
	struct ranges *ranges = &set->fields[field];

	ranges_tidy(ranges);
	if (ranges->count && !ranges->items[0].low &&
	    ranges->items[0].high >= id_field_limit(set->kind, field))
		ranges->count = 0;
}

/* Add the numbers that start with `value` and go on with a digit from each of `places`. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by the width of a number
static void add_numbers(struct converter *converter, size_t field, unsigned base,
			const uint32_t *places, size_t count, uint64_t value)
{
	const uint64_t limit = id_field_limit(converter->set.kind, field);
	struct ranges *ranges = &converter->set.fields[field];
	uint64_t low = value;
	uint64_t high = value;
	bool is_whole = true;

	for (size_t i = 0; i < count; i++) {
		if (!places[i])
			return;
		is_whole &= places[i] == (1U << base) - 1;
		low *= base;
		high = high * base + base - 1;
	}
	if (low > limit)
		return;
	*converter->cost += is_whole;
	if (*converter->cost > MOST_RANGES)
		judge(converter, PATTERN_UNREADABLE);
	else if (is_whole)
		ranges_add(converter->arena, ranges, low, high < limit ? high : limit);
	for (unsigned digit = 0; !is_whole && digit < base; digit++) {
		if (places[0] >> digit & 1 && converter->verdict != PATTERN_UNREADABLE)
			add_numbers(converter, field, base, places + 1, count - 1,
				    value * base + digit);
	}
}

/* Give a field the numbers whose spelling `text` matches, trying each length in turn. */
static void read_field(struct converter *converter, size_t field, struct sequence text)
{
	const struct numeral *numeral = id_kinds[converter->set.kind].fields[field].numeral;
	const size_t padded_length =
		converter->pads_model && field == EVCC_X86_MODEL ? 2 : numeral->padded_length;
	size_t loops = 0;

	for (size_t i = 0; i < text.count; i++)
		loops += text.atoms[i].repeats;
	if (loops > 1)
		judge(converter, PATTERN_UNREADABLE);
	for (size_t width = numeral->shortest; loops <= 1 && width <= numeral->longest; width++) {
		uint32_t places[16];
		size_t count = 0;

		if (loops ? width + 1 < text.count : width != text.count)
			continue;
		for (size_t i = 0; i < text.count; i++) {
			const size_t times = text.atoms[i].repeats ? width + 1 - text.count : 1;

			for (size_t j = 0; j < times; j++)
				places[count++] = digits_in(&text.atoms[i], numeral->digits);
		}
		if (count > padded_length)
			places[0] &= ~1U;
		add_numbers(converter, field, (unsigned)strlen(numeral->digits), places, count, 0);
	}
	if (!converter->set.fields[field].count)
		judge(converter, PATTERN_DEAD);
	finish_field(&converter->set, field);
}

static struct sequence take_atoms(struct sequence *rest, size_t count)
{
	const struct sequence taken = {rest->atoms, count < rest->count ? count : rest->count};

	*rest = (struct sequence){rest->atoms + taken.count, rest->count - taken.count};
	return taken;
}

static bool take_word(struct sequence *rest, const char *word)
{
	const size_t length = strlen(word);

	for (size_t i = 0; i < length; i++) {
		if (i == rest->count || rest->atoms[i].repeats ||
		    !atom_has(&rest->atoms[i], word[i]))
			return false;
	}
	take_atoms(rest, length);
	return true;
}

/* Cut at each '-' into at most four parts, and return how many there would be. */
static size_t split_at_dashes(struct sequence rest, struct sequence parts[4])
{
	for (size_t count = 1;; count++) {
		size_t length = 0;

		while (length < rest.count && atom_literal(&rest.atoms[length]) != '-')
			length++;
		parts[count <= 4 ? count - 1 : 3] = take_atoms(&rest, length);
		if (!take_atoms(&rest, 1).count)
			return count;
	}
}

/* For a pattern of the wrong shape. With a wildcard for a dash, it could still match in perf. */
static void judge_misshapen(struct converter *converter, struct sequence text)
{
	judge(converter, PATTERN_DEAD);
	for (size_t i = 0; i < text.count; i++) {
		if (atom_has(&text.atoms[i], '-') && !atom_literal(&text.atoms[i]))
			judge(converter, PATTERN_UNREADABLE);
	}
}

/* Whether a model only makes sense padded: AMD's [012][0-9A-F] is meant to match 0 to F too. */
static bool shows_padding(struct sequence model)
{
	return model.count == 2 && !model.atoms[0].repeats && !model.atoms[1].repeats &&
	       atom_has(&model.atoms[0], '0') && !atom_literal(&model.atoms[0]);
}

/* vendor-family-model[-stepping] */
static void read_x86(struct converter *converter, struct sequence text, bool *pads_models)
{
	struct sequence parts[4];
	const size_t count = split_at_dashes(text, parts);
	char *vendor = arena_take(converter->arena, parts[0].count + 1);

	if (count < 3 || count > 4 || !parts[0].count) {
		judge_misshapen(converter, text);
		return;
	}
	for (size_t i = 0; i < parts[0].count; i++) {
		vendor[i] = atom_literal(&parts[0].atoms[i]);
		if (!vendor[i])
			judge(converter, PATTERN_UNREADABLE);
	}
	/* CPUID's vendor is twelve bytes. */
	if (parts[0].count != 12)
		judge(converter, PATTERN_DEAD);
	converter->set.name = text_of(vendor);
	*pads_models |= !strcmp(vendor, "AuthenticAMD") && shows_padding(parts[2]);
	converter->pads_model = *pads_models;
	read_field(converter, EVCC_X86_FAMILY, parts[1]);
	read_field(converter, EVCC_X86_MODEL, parts[2]);
	if (count == 4)
		read_field(converter, EVCC_X86_STEPPING, parts[3]);
}

/* 0xvendor-0xarchitecture-0ximplementation */
static void read_riscv(struct converter *converter, struct sequence text)
{
	struct sequence parts[4];

	if (split_at_dashes(text, parts) != 3) {
		judge_misshapen(converter, text);
		return;
	}
	for (size_t i = 0; i < 3; i++) {
		const bool is_wildcard = parts[i].count &&
					 parts[i].atoms[parts[i].count - 1].repeats &&
					 atom_has(&parts[i].atoms[0], 'x');

		if (!is_wildcard && !take_word(&parts[i], "0x"))
			judge(converter, PATTERN_DEAD);
		read_field(converter, i, parts[i]);
	}
}

/* Older releases write the PVR without 0x. */
static void read_power(struct converter *converter, struct sequence text)
{
	if (text.count > 1 && atom_literal(&text.atoms[1]) == 'x')
		take_word(&text, "0x");
	for (size_t i = 0; i < 4 && i < text.count; i++) {
		if (text.atoms[i].repeats)
			judge(converter, PATTERN_UNREADABLE);
	}
	read_field(converter, EVCC_POWER_VERSION, take_atoms(&text, 4));
	read_field(converter, EVCC_POWER_REVISION, text);
}

/* IBM,type,capacity,model,first.second,authorisation: only the type and versions can be tested. */
static void read_s390(struct converter *converter, struct sequence text)
{
	bool is_readable = take_word(&text, "IBM,");

	read_field(converter, EVCC_S390_TYPE, take_atoms(&text, 4));
	take_word(&text, ",");
	/* A wildcard such as ".*" spans the parts in between. */
	if (text.count && text.atoms[0].repeats && atom_has(&text.atoms[0], ','))
		take_atoms(&text, 1);
	else
		is_readable = false;
	if (text.count) {
		read_field(converter, EVCC_S390_FIRST_VERSION, take_atoms(&text, 1));
		is_readable &= take_word(&text, ".");
		read_field(converter, EVCC_S390_SECOND_VERSION, take_atoms(&text, 1));
		is_readable &=
			take_word(&text, ",") && text.count && text.atoms[text.count - 1].repeats;
		for (size_t i = 0; i < text.count; i++)
			is_readable &= digits_in(&text.atoms[i], "0123456789abcdef") == 0xffff;
	}
	if (!is_readable)
		judge(converter, PATTERN_UNREADABLE);
}

/* perf reads a MIDR as a number. A variant or revision in it is a lower bound, which ids lack. */
static enum pattern_verdict read_midr(struct arena *arena, struct text text,
				      struct pattern_sets *sets)
{
	uint64_t midr;

	if (evcc_has_hex_prefix(text.at, text.length))
		text = text_after(text, 2);
	if (!evcc_read_digits(text.at, text.length, 16, &midr) || midr & 0xf0000f)
		return PATTERN_UNREADABLE;
	if (midr > UINT32_MAX || (midr >> 16 & 0xf) != 0xf)
		return PATTERN_DEAD;
	*LIST_ADD(arena, sets) = machines_of_arm_part(arena, midr >> 24, midr >> 4 & 0xfff);
	return PATTERN_SOUND;
}

/* Add a set, as part of the last one if the two differ in one field at most. */
static void add_set(struct arena *arena, struct pattern_sets *sets, const struct machines *set)
{
	struct machines *last = sets->count ? &sets->items[sets->count - 1] : NULL;
	size_t differences = 0;
	size_t field = 0;

	for (size_t i = 0; sets->count && i < EVCC_ID_FIELDS; i++) {
		if (!ranges_equal(&last->fields[i], &set->fields[i])) {
			differences++;
			field = i;
		}
	}
	if (!sets->count || differences > 1 || !text_equal(last->name, set->name)) {
		*LIST_ADD(arena, sets) = *set;
	} else if (!last->fields[field].count || !set->fields[field].count) {
		last->fields[field].count = 0;
	} else {
		for (size_t i = 0; i < set->fields[field].count; i++)
			*LIST_ADD(arena, &last->fields[field]) = set->fields[field].items[i];
		finish_field(last, field);
	}
}

enum pattern_verdict id_pattern_read(struct arena *arena, enum evcc_id_kind kind, bool *pads_models,
				     struct text pattern, struct pattern_sets *sets)
{
	enum pattern_verdict verdict = PATTERN_SOUND;
	struct alternatives alternatives;
	struct arena scratch = {0};

	if (kind == EVCC_ID_ARM)
		return read_midr(arena, pattern, sets);
	if (!pattern_expand(&scratch, pattern, &alternatives))
		verdict = PATTERN_UNREADABLE;
	for (size_t i = 0; i < alternatives.count && verdict != PATTERN_UNREADABLE; i++) {
		struct converter converter = {
			.arena = arena, .set.kind = kind, .cost = &sets->cost};

		if (kind == EVCC_ID_X86)
			read_x86(&converter, alternatives.items[i], pads_models);
		else if (kind == EVCC_ID_POWER)
			read_power(&converter, alternatives.items[i]);
		else if (kind == EVCC_ID_S390)
			read_s390(&converter, alternatives.items[i]);
		else
			read_riscv(&converter, alternatives.items[i]);
		if (converter.verdict == PATTERN_SOUND)
			add_set(arena, sets, &converter.set);
		else
			verdict = converter.verdict;
	}
	arena_release(&scratch);
	return verdict;
}
