/* What the words of a spec mean on one CPU: its entry, its masks and its modifiers. */
#include "core/choice.h"
#include "core/dialects/dialects.h"
#include "core/libc.h"
#include "core/modifiers.h"
#include "core/number.h"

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
			return evcc_refuse(
				request, EVCC_BAD_SPEC,
				EVCC_DIALECTS && request->cpu->rows[row].kind == EVCC_EVENT
					? "%t cannot be added to %n: the masks are exclusive "
					  "values, or not known to be bits that add up; count each "
					  "by itself"
					: "%t cannot be added to %n: the masks are exclusive");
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

		evcc_point_at(request, at, length);
		if (status == EVCC_AMBIGUOUS)
			return evcc_refuse(request, status, "the mask %t could be any of%c");
		if (EVCC_DIALECTS && status && at == text &&
		    (!evcc_take_threshold_mask(request, at, (size_t)(end - at)) ||
		     !evcc_take_architectural_mask(request, at, (size_t)(end - at))))
			return 0;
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
static int take_term(struct evcc_request *request, const struct evcc_spec_term *term, bool is_inner,
		     unsigned *position)
{
	static const uint8_t by_position[] = {EVCC_SET_PERIOD, EVCC_FIELD_MASK, EVCC_SET_KERNEL,
					      EVCC_SET_USER};
	int status = EVCC_UNKNOWN_EVENT;

	evcc_point_at(request, term->text, term->length);
	if (term->form != EVCC_WORD && !term->name_length) {
		if (*position >= sizeof(by_position))
			return evcc_refuse(request, EVCC_BAD_SPEC, "%t is left over");
		request->kernel_by_position |= by_position[*position] == EVCC_SET_KERNEL;
		return evcc_set_value(request, by_position[(*position)++], term->value);
	}
	if (!term->length)
		return evcc_refuse(request, EVCC_BAD_SPEC, "the spec has an empty field");
	/* In cpu/inst_retired.any_p,any/ the second word is no second mask. */
	if (!EVCC_DIALECTS || (!request->skips_table &&
			       (!is_inner || !request->named_masks || !evcc_kind_of_term(term))))
		status = take_masks(request, term->text, term->text + term->length);
	if (status == EVCC_UNKNOWN_EVENT) {
		evcc_point_at(request, term->text, term->length);
		return evcc_take_modifier(request, term, is_inner);
	}
	*position += *position == 1;
	return status;
}

/* Cascade Lake has names such as "OFFCORE_RESPONSE:request=A:response=B"; the longest wins. */
static void extend_name(struct evcc_request *request, const struct evcc_spec *spec,
			struct evcc_naming *naming)
{
	size_t length = request->length;
	uint32_t row;

	for (size_t i = naming->after;
	     i < spec->count && spec->terms[i].text == request->name + length + 1; i++) {
		length += 1 + spec->terms[i].length;
		if (length <= EVCC_NAME_MAX &&
		    evcc_lookup(request->cpu, request->name, length, &row) != EVCC_UNKNOWN_EVENT) {
			request->length = length;
			naming->after = i + 1;
		}
	}
}

/* *found is what the lookup says of the name, which a mask may yet settle. */
static int take_name(struct evcc_request *request, int *found)
{
	const char *name = request->name;
	const size_t length = request->length;
	uint32_t row;

	request->stem = evcc_span(name, length, '.', ':');
	*found = EVCC_DIALECTS && request->skips_table
			 ? EVCC_UNKNOWN_EVENT
			 : evcc_lookup(request->cpu, name, length, &row);
	if (!*found) {
		request->row = row;
		return request->stem < length ? add_mask(request, row) : 0;
	}
	if (*found == EVCC_AMBIGUOUS)
		return 0;
	if (evcc_read_raw(name, length, &request->raw)) {
		*found = 0;
	} else if (request->stem < length && name[request->stem] == '.' &&
		   evcc_span(name, length, '+', '+') < length) {
		*found = 0;
		return take_masks(request, name + request->stem + 1, name + length);
	} else if (EVCC_DIALECTS && request->stem < length && name[request->stem] == '.') {
		*found = evcc_take_threshold_mask(request, name + request->stem + 1,
						  length - request->stem - 1);
	}
	return 0;
}

/* Find the name of a spec that has slashes. */
static int find_name(struct evcc_request *request, const struct evcc_spec *spec,
		     struct evcc_naming *naming)
{
	if (EVCC_DIALECTS)
		return evcc_find_perf_name(request, spec, naming);
	if (!evcc_is_own_pmu(request->cpu, spec))
		return evcc_refuse(request, EVCC_UNKNOWN_EVENT, "%t is not this CPU's PMU");
	if (!request->length && spec->inner_count) {
		request->name = spec->terms->text;
		request->length = spec->terms->length;
		naming->after = 1;
	}
	return 0;
}

static int take_terms_of(struct evcc_request *request, const struct evcc_spec *spec,
			 struct evcc_naming naming)
{
	/* To libpfm4 a number is a mask, never a count. */
	unsigned position =
		request->flags & EVCC_COUNTING || (EVCC_DIALECTS && request->prefix) ? 1 : 0;
	int status = 0;

	for (size_t i = 0; !status && i < spec->count; i++) {
		if (EVCC_DIALECTS && i >= spec->count - spec->group_count)
			status = evcc_take_group_letters(request, &spec->terms[i]);
		else if (i < naming.first || i >= naming.after)
			status = take_term(request, &spec->terms[i], i < spec->inner_count,
					   &position);
	}
	return status;
}

static int take_words(struct evcc_request *request, const struct evcc_spec *spec)
{
	struct evcc_naming naming = {0, 0};
	int status = spec->pmu ? find_name(request, spec, &naming) : 0;
	int found = 0;

	if (EVCC_DIALECTS && spec->model)
		status = evcc_take_model(request, spec);
	if (status)
		return status;
	if (request->cpu->row->flags & EVCC_COLON_NAMES)
		extend_name(request, spec, &naming);
	/* As in cpu/event=0x3c/, terms can make up an event that has no name. */
	if (!EVCC_DIALECTS || request->length || !spec->pmu)
		status = take_name(request, &found);
	if (EVCC_DIALECTS && found == EVCC_UNKNOWN_EVENT && !spec->table_only) {
		if (!request->prefix)
			found = evcc_take_generic_name(request, spec, &naming);
		if (found == EVCC_UNKNOWN_EVENT)
			found = evcc_take_architectural_name(request);
		if (found && found != EVCC_UNKNOWN_EVENT)
			return found;
	}
	if (!status)
		status = take_terms_of(request, spec, naming);

	/* A mask can settle which spelling of its event is meant, so the name is judged last. */
	if (found && (!request->named_masks || request->stem < request->length)) {
		evcc_point_at(request, request->name, request->length);
		return evcc_refuse(
			request, found,
			found == EVCC_AMBIGUOUS ? "%t could be any of%c"
			: EVCC_DIALECTS && request->name == spec->pmu
				? "%t is not this CPU's PMU, nor an event of its tables%s"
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
	const bool by_number =
		evcc_is_given(request->given & ~evcc_replaced(request), EVCC_FIELD_MASK);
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
		if (EVCC_DIALECTS && request->prefix && evcc_has_several_masks(cpu, named))
			return evcc_refuse(
				request, EVCC_NEEDS_MASK,
				"libpfm4's default mask may not be this table's, so name one%m");
		request->mask = evcc_mask_of(cpu, named);
	} else if (request->number && request->number != request->mask) {
		/* 0 adds nothing, and lets NAME.MASK:COUNT:0:KERNEL:USER reach its last fields. */
		return evcc_refuse(request, EVCC_BAD_SPEC, "mask %x contradicts %n");
	}

	/* A sum of masks has its event's name, unless that names one mask, as in JSON. */
	if (request->mask != evcc_mask_of(cpu, request->row)) {
		const char *event = evcc_name_of(cpu, evcc_event_of(cpu, request->row));

		request->spelling = event[evcc_span(event, strlen(event), '.', '.')] ? "" : event;
	}
	if (EVCC_DIALECTS && request->borrows_row)
		request->spelling = "";
	return 0;
}

static int settle_dialects(struct evcc_request *request, const struct evcc_spec *spec)
{
	int status = evcc_settle_zeros(request);

	if (!status)
		status = evcc_settle_thresholds(request);
	return status ? status : evcc_settle_terms(request, spec);
}

int evcc_resolve(struct evcc_request *request, const struct evcc_cpu *cpu,
		 const struct evcc_spec *spec, unsigned flags)
{
	int status;

	memset(request, 0, offsetof(struct evcc_request, values));
	request->cpu = cpu;
	request->flags = flags;
	request->name = spec->name;
	request->length = spec->name_length;
	request->row = EVCC_NONE;
	request->spelling = "";
	request->ignores_period = spec->ignores_period;
	evcc_point_at(request, spec->pmu, spec->pmu_length);
	if (flags & ~(unsigned)(EVCC_COUNTING | EVCC_REGISTERS))
		return evcc_refuse(request, EVCC_BAD_ARGUMENT, "unknown flags");
	if (spec->is_cut)
		return evcc_refuse(request, EVCC_BAD_SPEC, "over 40 terms");
	status = take_words(request, spec);
	if (EVCC_DIALECTS)
		status = status ? evcc_name_foreign_syntax(request, spec, status)
				: settle_dialects(request, spec);
	if (status || request->row != EVCC_NONE)
		return status ? status : choose_entry(request);
	if (evcc_is_given(request->given & ~evcc_replaced(request), EVCC_FIELD_MASK) &&
	    request->values[EVCC_FIELD_MASK])
		return evcc_refuse(request, EVCC_BAD_SPEC, "a raw code already holds its mask");
	return 0;
}
