/* The spec grammar: names, masks, numbers by position and modifiers. */
#include "core/spec.h"
#include "core/libc.h"
#include "core/number.h"

static size_t span_until(const char *text, const char *end, char stop, char other_stop)
{
	const char *at = text;

	while (at < end && *at != stop && *at != other_stop)
		at++;
	return (size_t)(at - text);
}

static void point_at(struct evcc_spec *spec, const char *token, size_t length)
{
	spec->token = token;
	spec->token_length = length;
}

static int set_value(struct evcc_spec *spec, enum evcc_setting setting, uint64_t value)
{
	const bool is_switch =
		setting == EVCC_SET_KERNEL || setting == EVCC_SET_USER || setting >= EVCC_SET_EDGE;

	if (is_switch && value > 1)
		return evcc_refuse(spec, EVCC_BAD_SPEC, "%t must be 0 or 1 here");
	if (evcc_spec_has(spec, setting) && spec->values[setting] != value)
		return evcc_refuse(spec, EVCC_BAD_SPEC,
				   "%t contradicts an earlier part of the spec");
	spec->given |= 1U << setting;
	spec->values[setting] = value;
	return 0;
}

/* perf's letters, as in :upp. */
static int read_letters(struct evcc_spec *spec, const char *token, size_t length)
{
	uint64_t precise = 0;
	int status = 0;

	for (size_t i = 0; i < length && !status; i++) {
		if (token[i] == 'p' && precise < 3)
			precise++;
		else if (token[i] == 'u' || token[i] == 'k')
			status = set_value(spec, token[i] == 'u' ? EVCC_SET_USER : EVCC_SET_KERNEL,
					   1);
		else
			return evcc_refuse(spec, EVCC_UNKNOWN_MASK, "%t is no mask or modifier%m");
	}
	return status || !precise ? status : set_value(spec, EVCC_SET_PRECISE, precise);
}

static int read_modifier(struct evcc_spec *spec, const char *token, size_t length)
{
	static const struct {
		char name[8];
		uint8_t setting;
	} modifiers[] = {
		{"period", EVCC_SET_PERIOD},  {"config1", EVCC_SET_CONFIG1},
		{"cmask", EVCC_SET_CMASK},    {"c", EVCC_SET_CMASK},
		{"edge", EVCC_SET_EDGE},      {"e", EVCC_SET_EDGE},
		{"inv", EVCC_SET_INVERT},     {"i", EVCC_SET_INVERT},
		{"rand", EVCC_SET_RANDOMIZE}, {"u", EVCC_SET_USER},
		{"k", EVCC_SET_KERNEL},
	};
	const size_t key = span_until(token, token + length, '=', '=');

	for (size_t i = 0; key && key < 8 && i < sizeof(modifiers) / sizeof(modifiers[0]); i++) {
		const enum evcc_setting setting = (enum evcc_setting)modifiers[i].setting;
		const bool needs_value = i < 4;
		uint64_t value = 1;

		if (modifiers[i].name[key] || !modifiers[i].name[key - 1] ||
		    !evcc_same_letters(modifiers[i].name, token, key))
			continue;
		/* To perf, a capital such as :I is another modifier altogether. */
		if (length == 1 && token[0] != modifiers[i].name[0])
			break;
		if (key < length ? !evcc_read_number(token + key + 1, length - key - 1, &value)
				 : needs_value)
			return evcc_refuse(spec, EVCC_BAD_SPEC, "%t needs '=' and a number");
		return set_value(spec, setting, value);
	}
	return read_letters(spec, token, length);
}

size_t evcc_spec_join(const struct evcc_spec *spec, const char *mask, size_t length, char *joined)
{
	if (spec->stem + 1 + length > EVCC_NAME_MAX)
		return 0;
	memcpy(joined, spec->name, spec->stem);
	joined[spec->stem] = '.';
	memcpy(joined + spec->stem + 1, mask, length);
	return spec->stem + 1 + length;
}

static int add_mask(struct evcc_spec *spec, uint32_t row)
{
	const struct evcc_terms added = evcc_terms_of(spec->cpu, row);

	if (!spec->masks++ || evcc_properties_of(spec->cpu, row)->withheld) {
		spec->row = row;
	} else if (row != spec->row) {
		const struct evcc_terms first = evcc_terms_of(spec->cpu, spec->row);

		if (!(first.marks & added.marks & EVCC_BITMASK))
			return evcc_refuse(spec, EVCC_BAD_SPEC,
					   "%t cannot be added to %n: the masks are exclusive");
		if (!evcc_same_but_mask(&first, &added))
			return evcc_refuse(spec, EVCC_BAD_SPEC,
					   "%t cannot be added to %n: their flags differ");
	}
	spec->mask |= added.mask;
	return 0;
}

/* MASK or MASK+MASK. EVCC_UNKNOWN_EVENT means that the token does not start with a mask. */
static int read_masks(struct evcc_spec *spec, const char *token, const char *end)
{
	for (const char *at = token;; at++) {
		const size_t length = span_until(at, end, '+', '+');
		char joined[EVCC_NAME_MAX];
		uint32_t row;
		int status = evcc_lookup(spec->cpu, joined,
					 evcc_spec_join(spec, at, length, joined), &row);

		point_at(spec, at, length);
		if (status == EVCC_AMBIGUOUS)
			return evcc_refuse(spec, status, "the mask %t could be any of%c");
		if (status)
			return evcc_refuse(spec, at == token ? status : EVCC_UNKNOWN_MASK,
					   "there is no mask %t%m");
		status = add_mask(spec, row);
		at += length;
		if (status || at == end)
			return status;
	}
}

/* One field. *position counts through COUNT, MASK, KERNEL and USER. */
static int read_field(struct evcc_spec *spec, const char *token, size_t length, unsigned *position)
{
	static const uint8_t by_position[] = {EVCC_SET_PERIOD, EVCC_SET_MASK, EVCC_SET_KERNEL,
					      EVCC_SET_USER};
	uint64_t value;
	int status;

	point_at(spec, token, length);
	if (!length)
		return evcc_refuse(spec, EVCC_BAD_SPEC, "the spec has an empty field");
	if (evcc_read_number(token, length, &value)) {
		if (*position >= sizeof(by_position))
			return evcc_refuse(spec, EVCC_BAD_SPEC, "%t is left over");
		spec->kernel_by_position |= by_position[*position] == EVCC_SET_KERNEL;
		return set_value(spec, (enum evcc_setting)by_position[(*position)++], value);
	}
	status = read_masks(spec, token, token + length);
	if (status == EVCC_UNKNOWN_EVENT) {
		point_at(spec, token, length);
		return read_modifier(spec, token, length);
	}
	*position += *position == 1;
	return status;
}

/* Cascade Lake has names such as "OFFCORE_RESPONSE:request=A:response=B"; the longest wins. */
static void take_colon_name(struct evcc_spec *spec, const char *end, char separator)
{
	const char *at = spec->name + spec->length;
	uint32_t row;

	while (at < end && at - spec->name < (ptrdiff_t)EVCC_NAME_MAX) {
		at += 1 + span_until(at + 1, end, ':', separator);
		if (evcc_lookup(spec->cpu, spec->name, (size_t)(at - spec->name), &row) !=
		    EVCC_UNKNOWN_EVENT)
			spec->length = (size_t)(at - spec->name);
	}
}

static int read_name(struct evcc_spec *spec, const char *end, char separator)
{
	const char *name = spec->name;
	const char *name_end;
	size_t digits;
	uint32_t row;

	spec->length = span_until(name, end, ':', separator);
	if (spec->cpu->row->flags & EVCC_COLON_NAMES)
		take_colon_name(spec, end, separator);
	name_end = name + spec->length;
	spec->stem = span_until(name, name_end, '.', ':');
	spec->found = evcc_lookup(spec->cpu, name, spec->length, &row);
	if (!spec->found) {
		spec->row = row;
		return spec->stem < spec->length ? add_mask(spec, row) : 0;
	}
	if (spec->found == EVCC_AMBIGUOUS)
		return 0;
	digits = spec->length && evcc_has_hex_prefix(name + 1, spec->length - 1) ? 3 : 1;
	if (spec->length && name[0] == 'r' &&
	    evcc_read_digits(name + digits, spec->length - digits, 16, &spec->raw)) {
		spec->found = 0;
	} else if (name[spec->stem] == '.' && span_until(name, name_end, '+', '+') < spec->length) {
		spec->found = 0;
		return read_masks(spec, name + spec->stem + 1, name_end);
	}
	return 0;
}

static int read_fields(struct evcc_spec *spec, const char *at, const char *end, char separator)
{
	unsigned position = spec->flags & EVCC_COUNTING ? 1 : 0;
	int status = 0;

	while (at < end && !status) {
		const size_t length = span_until(++at, end, ':', separator);

		status = read_field(spec, at, length, &position);
		at += length;
	}
	return status;
}

/* Take the name out of "pmu/NAME,term/letters", if that is the form, and return where it ends. */
static const char *unwrap(struct evcc_spec *spec, const char *end, int *status)
{
	const char *text = spec->name;
	const char *own = spec->cpu->pmu[0] ? spec->cpu->pmu : "cpu";
	const size_t pmu = span_until(text, end, '/', ':');
	const char *close;

	if (text[pmu] != '/')
		return end;
	close = text + pmu + 1 + span_until(text + pmu + 1, end, '/', '/');
	if (close == end)
		return end;
	point_at(spec, text, pmu);
	if (pmu != strlen(own) || memcmp(text, own, pmu) != 0)
		*status = evcc_refuse(spec, EVCC_UNKNOWN_EVENT, "%t is not this CPU's PMU");
	spec->name = text + pmu + 1;
	return close;
}

int evcc_spec_read(struct evcc_spec *spec, const struct evcc_cpu *cpu, const char *text,
		   unsigned flags)
{
	const char *text_end = text + strlen(text);
	const char *end;
	char separator;
	int status = 0;

	spec->cpu = cpu;
	spec->flags = flags;
	spec->name = text;
	spec->row = EVCC_NONE;
	spec->masks = spec->mask = spec->given = 0;
	spec->kernel_by_position = false;
	if (flags & ~(unsigned)(EVCC_COUNTING | EVCC_REGISTERS))
		return evcc_refuse(spec, EVCC_BAD_ARGUMENT, "unknown flags");
	end = unwrap(spec, text_end, &status);
	if (status)
		return status;
	separator = end == text_end ? ':' : ',';
	status = read_name(spec, end, separator);
	if (!status)
		status = read_fields(spec, spec->name + spec->length, end, separator);
	if (!status && end + 1 < text_end)
		status = read_fields(spec, end + (end[1] == ':'), text_end, ':');

	/* A mask can settle which spelling of its event is meant, so the name is judged last. */
	if (spec->found && (!spec->masks || spec->stem < spec->length)) {
		point_at(spec, spec->name, spec->length);
		return evcc_refuse(spec, spec->found,
				   spec->found == EVCC_AMBIGUOUS ? "%t could be any of%c"
								 : "unknown event %t%s");
	}
	return status;
}
