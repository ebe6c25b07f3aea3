/* Putting a refusal into words. */
#include "core/groups.h"
#include "core/libc.h"
#include "core/schemes/scheme.h"

#define MOST_LISTED 32

/* Text that is cut to its buffer while its full length is counted. */
struct wording {
	char *text;
	size_t size;
	size_t length;
};

/* The text may reach a terminal, and names are ASCII, so any other byte becomes '?'. */
static void say_bytes(struct wording *out, const char *bytes, size_t length)
{
	for (size_t i = 0; i < length; i++, out->length++) {
		if (out->length + 1 < out->size)
			out->text[out->length] =
				(char)(bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '?');
	}
}

static void say(struct wording *out, const char *text)
{
	say_bytes(out, text, strlen(text));
}

/* Numbers here fit 32 bits, or are shown in hex; neither needs a 64-bit division. */
static void say_number(struct wording *out, uint64_t number, bool hex)
{
	char digits[16];
	size_t at = sizeof(digits);

	do {
		digits[--at] = "0123456789abcdef"[hex ? number & 15 : (uint32_t)number % 10];
		number = hex ? number >> 4 : (uint32_t)number / 10;
	} while (number);
	say(out, hex ? "0x" : "");
	say_bytes(out, digits + at, sizeof(digits) - at);
}

static void say_masks(struct wording *out, const struct evcc_spec *spec, bool only_number)
{
	const struct evcc_cpu *cpu = spec->cpu;
	uint32_t event = spec->row;
	uint32_t listed = 0;

	if (evcc_lookup(cpu, spec->name, spec->stem, &event))
		return;
	for (uint32_t row = event; row == event || evcc_in_family(cpu, event, spec->stem, row);
	     row++) {
		const char *name = evcc_name_of(cpu, row);
		const uint32_t mask = evcc_terms_of(cpu, row).mask;

		if ((name[0] && name[spec->stem] != '.') || (only_number && mask != spec->number))
			continue;
		say(out, listed ? ", " : "; the choices are ");
		if (listed++ == MOST_LISTED) {
			say(out, "and more");
			return;
		}
		if (name[0])
			say(out, name);
		else
			say_number(out, mask, true);
	}
}

static void say_spellings(struct wording *out, const struct evcc_spec *spec)
{
	char joined[EVCC_NAME_MAX];
	const char *name = spec->token;
	size_t length = spec->token_length;
	uint32_t cursor = 0;
	uint32_t row;

	if (name != spec->name) {
		length = evcc_spec_join(spec, name, length, joined);
		name = joined;
	}
	for (uint32_t listed = 0;
	     listed < MOST_LISTED &&
	     (row = evcc_spelling_next(spec->cpu, name, length, &cursor)) != EVCC_NONE;
	     listed++) {
		say(out, listed ? ", " : " ");
		say_bytes(out, evcc_name_of(spec->cpu, row), length);
	}
}

static void say_nearest(struct wording *out, const struct evcc_spec *spec)
{
	const struct evcc_cpu *cpu = spec->cpu;
	const uint32_t *skipped = cpu->slots + cpu->slot_count + cpu->row->spill_count;
	const uint32_t word = evcc_skipped_word(spec->name, spec->length, false);
	struct evcc_event nearest[3];
	size_t count;

	for (uint32_t i = 0; i < cpu->row->skipped_count; i++) {
		if ((skipped[i] & ~UINT32_C(1)) == word) {
			say(out, skipped[i] & 1 ? ": it is a metric" : ": it is an uncore event");
			say(out, ", and only core events are compiled");
			return;
		}
	}
	count = evcc_nearest(cpu, spec->name, spec->length, nearest, 3);
	for (size_t i = 0; i < count; i++) {
		say(out, i ? ", " : "; did you mean ");
		say(out, nearest[i].name);
	}
	say(out, count ? "?" : "");
}

static void say_refusal(struct wording *out, const struct evcc_spec *spec, int status)
{
	for (const char *why = spec->why; *why; why++) {
		if (*why != '%') {
			say_bytes(out, why, 1);
		} else if (*++why == 't') {
			say(out, "'");
			say_bytes(out, spec->token, spec->token_length);
			say(out, "'");
		} else if (*why == 'n') {
			if (spec->row != EVCC_NONE && spec->cpu->rows[spec->row].name)
				say(out, evcc_name_of(spec->cpu, spec->row));
			else
				say_bytes(out, spec->name, spec->length);
		} else if (*why == 'w') {
			say(out,
			    spec->cpu->names + evcc_properties_of(spec->cpu, spec->row)->withheld);
		} else if (*why == 'm') {
			say_masks(out, spec, status == EVCC_AMBIGUOUS);
		} else if (*why == 'c') {
			say_spellings(out, spec);
		} else if (*why == 's') {
			say_nearest(out, spec);
		} else {
			say_number(out, spec->number, *why == 'x');
		}
	}
}

static size_t finish_wording(const struct wording *out)
{
	if (out->size)
		out->text[out->length < out->size ? out->length : out->size - 1] = '\0';
	return out->length;
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through `out`
size_t evcc_explain(const struct evcc_cpu *cpu, const char *spec, unsigned flags, char *text,
		    size_t size)
{
	struct wording out = {text, size, 0};
	struct evcc_encoding encoding;
	struct evcc_spec state;
	const int status = evcc_spec_run(&state, cpu, spec, flags, EVCC_NONE, -1, &encoding);

	if (status)
		say_refusal(&out, &state, status);
	return finish_wording(&out);
}

size_t evcc_explain_allocation(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
			       unsigned flags, struct evcc_encoding *encodings, char *text,
			       size_t size)
{
	struct wording out = {text, size, 0};
	uint64_t culprits;
	const int status = evcc_allocate(cpu, specs, count, flags, encodings, &culprits);

	for (size_t i = 0; culprits; i++, culprits >>= 1) {
		if (!(culprits & 1))
			continue;
		if (status != EVCC_CONFLICT && evcc_explain(cpu, specs[i], flags, NULL, 0))
			return evcc_explain(cpu, specs[i], flags, text, size);
		say(&out, specs[i]);
		say(&out, culprits > 1 ? ", " : ": ");
	}
	if (status == EVCC_CONFLICT && evcc_group_count(cpu) &&
	    !evcc_common_group(cpu, specs, count, flags, NULL))
		say(&out, "no group holds these events together");
	else if (status == EVCC_CONFLICT)
		say(&out, "these events need the same counters or registers");
	else if (status)
		say(&out, evcc_strerror(status));
	return finish_wording(&out);
}
