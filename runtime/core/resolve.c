/* What the words of a spec mean on one CPU: its entry, its masks and its modifiers. */
#include "core/choice.h"
#include "core/libc.h"
#include "core/number.h"
#include "core/request.h"

static void point_at(struct evcc_request *request, const char *token, size_t length)
{
	request->token = token;
	request->token_length = length;
}

static int set_value(struct evcc_request *request, unsigned setting, uint64_t value)
{
	const bool is_switch = setting < EVCC_FIELD_COUNT
				       ? evcc_field_is_flag((enum evcc_field)setting)
				       : setting == EVCC_SET_KERNEL || setting == EVCC_SET_USER;

	if (is_switch && value > 1)
		return evcc_refuse(request, EVCC_BAD_SPEC, "%t must be 0 or 1 here");
	if (evcc_is_given(request->given, setting) && request->values[setting] != value)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "%t contradicts an earlier part of the spec");
	request->given |= UINT32_C(1) << setting;
	request->values[setting] = value;
	return 0;
}

/* perf's letters, as in :upp. */
static int take_letters(struct evcc_request *request, const char *letters, size_t length)
{
	uint64_t precision = 0;
	int status = 0;

	for (size_t i = 0; i < length && !status; i++) {
		if (letters[i] == 'p' && precision < 3)
			precision++;
		else if (letters[i] == 'u' || letters[i] == 'k')
			status = set_value(request,
					   letters[i] == 'u' ? EVCC_SET_USER : EVCC_SET_KERNEL, 1);
		else
			return evcc_refuse(request, EVCC_UNKNOWN_MASK,
					   "%t is no mask or modifier%m");
	}
	return status || !precision ? status : set_value(request, EVCC_SET_PRECISION, precision);
}

static int take_modifier(struct evcc_request *request, const struct evcc_spec_term *term)
{
	static const struct {
		char name[8]; /* with its NUL */
		uint8_t setting;
		bool needs_value;
	} modifiers[] = {
		{"period", EVCC_SET_PERIOD, true},     {"config1", EVCC_FIELD_CONFIG1, true},
		{"cmask", EVCC_FIELD_CMASK, true},     {"c", EVCC_FIELD_CMASK, true},
		{"edge", EVCC_FIELD_EDGE, false},      {"e", EVCC_FIELD_EDGE, false},
		{"inv", EVCC_FIELD_INVERT, false},     {"i", EVCC_FIELD_INVERT, false},
		{"rand", EVCC_FIELD_RANDOMIZE, false}, {"u", EVCC_SET_USER, false},
		{"k", EVCC_SET_KERNEL, false},
	};
	const size_t length = term->name_length;

	for (size_t i = 0;
	     length && length < sizeof(modifiers->name) && i < EVCC_COUNT_OF(modifiers); i++) {
		if (modifiers[i].name[length] || !modifiers[i].name[length - 1] ||
		    !evcc_same_letters(modifiers[i].name, term->text, length))
			continue;
		if (term->form != EVCC_WORD)
			return set_value(request, modifiers[i].setting, term->value);
		/* To perf, a capital such as :I is another modifier altogether. */
		if (term->length == 1 && term->text[0] != modifiers[i].name[0])
			break;
		if (length < term->length || modifiers[i].needs_value)
			return evcc_refuse(request, EVCC_BAD_SPEC, "%t needs '=' and a number");
		return set_value(request, modifiers[i].setting, 1);
	}
	return take_letters(request, term->text, term->length);
}

size_t evcc_join_mask(const struct evcc_request *request, const char *mask, size_t length,
		      char *joined)
{
	if (request->stem + 1 + length > EVCC_NAME_MAX)
		return 0;
	memcpy(joined, request->name, request->stem);
	joined[request->stem] = '.';
	memcpy(joined + request->stem + 1, mask, length);
	return request->stem + 1 + length;
}

static int add_mask(struct evcc_request *request, uint32_t row)
{
	if (!request->named_masks++ || evcc_properties_of(request->cpu, row)->withheld) {
		request->row = row;
	} else if (row != request->row) {
		const struct evcc_terms first = evcc_terms_of(request->cpu, request->row);
		const struct evcc_terms added = evcc_terms_of(request->cpu, row);

		if (!(first.marks & added.marks & EVCC_BITMASK))
			return evcc_refuse(request, EVCC_BAD_SPEC,
					   "%t cannot be added to %n: the masks are exclusive");
		if (!evcc_same_but_mask(&first, &added))
			return evcc_refuse(request, EVCC_BAD_SPEC,
					   "%t cannot be added to %n: their flags differ");
	}
	request->mask |= evcc_mask_of(request->cpu, row);
	return 0;
}

/* MASK or MASK+MASK. EVCC_UNKNOWN_EVENT means that the text does not start with a mask. */
static int take_masks(struct evcc_request *request, const char *text, const char *end)
{
	for (const char *at = text;; at++) {
		const size_t length = evcc_span(at, (size_t)(end - at), '+', '+');
		char joined[EVCC_NAME_MAX];
		uint32_t row;
		int status = evcc_lookup(request->cpu, joined,
					 evcc_join_mask(request, at, length, joined), &row);

		point_at(request, at, length);
		if (status == EVCC_AMBIGUOUS)
			return evcc_refuse(request, status, "the mask %t could be any of%c");
		if (status)
			return evcc_refuse(request, at == text ? status : EVCC_UNKNOWN_MASK,
					   "there is no mask %t%m");
		status = add_mask(request, row);
		at += length;
		if (status || at == end)
			return status;
	}
}

/* *position counts through COUNT, MASK, KERNEL and USER. */
static int take_term(struct evcc_request *request, const struct evcc_spec_term *term,
		     unsigned *position)
{
	static const uint8_t by_position[] = {EVCC_SET_PERIOD, EVCC_FIELD_MASK, EVCC_SET_KERNEL,
					      EVCC_SET_USER};
	int status;

	point_at(request, term->text, term->length);
	if (term->form != EVCC_WORD && !term->name_length) {
		if (*position >= sizeof(by_position))
			return evcc_refuse(request, EVCC_BAD_SPEC, "%t is left over");
		request->kernel_by_position |= by_position[*position] == EVCC_SET_KERNEL;
		return set_value(request, by_position[(*position)++], term->value);
	}
	if (!term->length)
		return evcc_refuse(request, EVCC_BAD_SPEC, "the spec has an empty field");
	status = take_masks(request, term->text, term->text + term->length);
	if (status == EVCC_UNKNOWN_EVENT) {
		point_at(request, term->text, term->length);
		return take_modifier(request, term);
	}
	*position += *position == 1;
	return status;
}

/*
 * Cascade Lake has names such as "OFFCORE_RESPONSE:request=A:response=B"; the longest wins. Returns
 * how many terms that name takes up.
 */
static size_t extend_name(struct evcc_request *request, const struct evcc_spec *spec)
{
	size_t length = spec->name_length;
	size_t taken = 0;
	uint32_t row;

	for (size_t i = 0; i < spec->count && spec->terms[i].text == spec->name + length + 1; i++) {
		length += 1 + spec->terms[i].length;
		if (length <= EVCC_NAME_MAX &&
		    evcc_lookup(request->cpu, spec->name, length, &row) != EVCC_UNKNOWN_EVENT) {
			request->length = length;
			taken = i + 1;
		}
	}
	return taken;
}

/* *found is what the lookup says of the name, which a mask may yet settle. */
static int take_name(struct evcc_request *request, int *found)
{
	const char *name = request->name;
	const size_t length = request->length;
	const size_t digits = length && evcc_has_hex_prefix(name + 1, length - 1) ? 3 : 1;
	uint32_t row;

	request->stem = evcc_span(name, length, '.', ':');
	*found = evcc_lookup(request->cpu, name, length, &row);
	if (!*found) {
		request->row = row;
		return request->stem < length ? add_mask(request, row) : 0;
	}
	if (*found == EVCC_AMBIGUOUS)
		return 0;
	if (length && name[0] == 'r' &&
	    evcc_read_digits(name + digits, length - digits, 16, &request->raw)) {
		*found = 0;
	} else if (request->stem < length && name[request->stem] == '.' &&
		   evcc_span(name, length, '+', '+') < length) {
		*found = 0;
		return take_masks(request, name + request->stem + 1, name + length);
	}
	return 0;
}

static int take_words(struct evcc_request *request, const struct evcc_spec *spec)
{
	size_t term = request->cpu->row->flags & EVCC_COLON_NAMES ? extend_name(request, spec) : 0;
	unsigned position = request->flags & EVCC_COUNTING ? 1 : 0;
	int found;
	int status = take_name(request, &found);

	for (; !status && term < spec->count; term++)
		status = take_term(request, &spec->terms[term], &position);

	/* A mask can settle which spelling of its event is meant, so the name is judged last. */
	if (found && (!request->named_masks || request->stem < request->length)) {
		point_at(request, request->name, request->length);
		return evcc_refuse(request, found,
				   found == EVCC_AMBIGUOUS ? "%t could be any of%c"
							   : "unknown event %t%s");
	}
	return status;
}

static int refuse_withheld(struct evcc_request *request, uint32_t row)
{
	request->row = row;
	return evcc_refuse(request, EVCC_WITHHELD, "%n is withheld by the rule %w");
}

/* Choose among the masks that follow request->row by their number. */
static int choose_by_number(struct evcc_request *request)
{
	const struct evcc_cpu *cpu = request->cpu;
	const uint32_t event = request->row;
	struct evcc_choice choice;
	uint32_t row = event;
	int status;

	memset(&choice, 0, sizeof(choice));
	choice.wanted = (uint32_t)request->number;
	do {
		const struct evcc_properties *properties = evcc_properties_of(cpu, row);
		const struct evcc_terms terms = evcc_terms_of(cpu, row);
		const bool name_only = properties->marks & EVCC_NAME_WITHHELD;

		if (cpu->rows[row].kind == EVCC_ALTERNATIVE ||
		    (name_only && cpu->rows[row].kind == EVCC_EVENT))
			continue;
		if (!properties->withheld || name_only)
			evcc_choice_offer(&choice, row, &terms);
		else if (terms.mask == request->number)
			return refuse_withheld(request, row);
	} while (evcc_in_family(cpu, event, request->stem, ++row));

	status = request->number > UINT32_MAX ? EVCC_UNKNOWN_MASK
					      : evcc_choice_result(&choice, &row);
	if (status == EVCC_AMBIGUOUS)
		return evcc_refuse(request, status, "mask %x has several meanings, so name one%m");
	if (status)
		return evcc_refuse(request, status, "there is no mask %x%m");
	request->row = row;
	request->mask = choice.wanted;
	if (cpu->rows[row].name && !evcc_properties_of(cpu, row)->withheld)
		request->spelling = evcc_name_of(cpu, row);
	return 0;
}

/* Whether the events that share a prefix, such as OCR, differ only in their config1. */
static bool differ_in_config1(const struct evcc_request *request)
{
	const struct evcc_cpu *cpu = request->cpu;
	const struct evcc_terms first = evcc_terms_of(cpu, request->row);
	uint32_t row = request->row;

	do {
		const struct evcc_terms other = evcc_terms_of(cpu, row);

		if (!evcc_properties_of(cpu, row)->config1_kind ||
		    evcc_fields_differing(&first, &other) &
			    ~(EVCC_FIELD_BIT(CONFIG1) | EVCC_FIELD_BIT(PRECISE)))
			return false;
	} while (evcc_in_family(cpu, request->row, request->stem, ++row));
	return !evcc_properties_of(cpu, request->row)->withheld;
}

/* Settle the row and the mask, and name the result. */
static int choose_entry(struct evcc_request *request)
{
	const struct evcc_cpu *cpu = request->cpu;
	const uint32_t named = request->row;
	const struct evcc_properties *properties = evcc_properties_of(cpu, named);
	const bool by_number = evcc_is_given(request->given, EVCC_FIELD_MASK);
	const int after_name =
		request->named_masks ? 0 : (unsigned char)evcc_name_of(cpu, named)[request->length];

	request->number = by_number ? request->values[EVCC_FIELD_MASK] : 0;
	request->spelling = evcc_name_of(cpu, named);
	request->any_group = after_name == '_';
	if (by_number && !request->named_masks) {
		const int status = choose_by_number(request);

		if (status)
			return properties->withheld && !(properties->marks & EVCC_NAME_WITHHELD)
				       ? refuse_withheld(request, named)
				       : status;
	} else if (after_name == '.') {
		if (!evcc_is_given(request->given, EVCC_FIELD_CONFIG1) ||
		    !differ_in_config1(request))
			return evcc_refuse(request, EVCC_NEEDS_MASK,
					   "the event has no default mask%m");
		request->mask = evcc_mask_of(cpu, named);
		request->spelling = "";
	} else if (properties->withheld) {
		return refuse_withheld(request, named);
	} else if (!request->named_masks) {
		request->mask = evcc_mask_of(cpu, named);
	} else if (request->number && request->number != request->mask) {
		/* 0 adds nothing, and lets NAME.MASK:COUNT:0:KERNEL:USER reach its last fields. */
		return evcc_refuse(request, EVCC_BAD_SPEC, "mask %x contradicts %n");
	}

	/* Several masks together have no name of their own, so they go by the event's. */
	if (request->mask != evcc_mask_of(cpu, request->row))
		request->spelling = evcc_name_of(cpu, evcc_event_of(cpu, request->row));
	return 0;
}

int evcc_resolve(struct evcc_request *request, const struct evcc_cpu *cpu,
		 const struct evcc_spec *spec, unsigned flags)
{
	const char *own_pmu = cpu->pmu[0] ? cpu->pmu : "cpu";
	int status;

	memset(request, 0, offsetof(struct evcc_request, values));
	request->cpu = cpu;
	request->flags = flags;
	request->name = spec->name;
	request->length = spec->name_length;
	request->row = EVCC_NONE;
	request->spelling = "";
	request->ignores_period = spec->ignores_period;
	point_at(request, spec->pmu, spec->pmu_length);
	if (flags & ~(unsigned)(EVCC_COUNTING | EVCC_REGISTERS))
		return evcc_refuse(request, EVCC_BAD_ARGUMENT, "unknown flags");
	if (spec->is_cut)
		return evcc_refuse(request, EVCC_BAD_SPEC, "over 40 terms");
	if (spec->pmu && (spec->pmu_length != strlen(own_pmu) ||
			  memcmp(spec->pmu, own_pmu, spec->pmu_length) != 0))
		return evcc_refuse(request, EVCC_UNKNOWN_EVENT, "%t is not this CPU's PMU");
	status = take_words(request, spec);
	if (status || request->row != EVCC_NONE)
		return status ? status : choose_entry(request);
	if (evcc_is_given(request->given, EVCC_FIELD_MASK) && request->values[EVCC_FIELD_MASK])
		return evcc_refuse(request, EVCC_BAD_SPEC, "a raw code already holds its mask");
	return 0;
}
