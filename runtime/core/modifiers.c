#include "core/modifiers.h"
#include "core/dialects/dialects.h"
#include "core/field_terms.h"
#include "core/libc.h"

/* What a word can do, beside setting an enum evcc_field or evcc_setting. */
enum {
	SETS_NOTHING = EVCC_SETTINGS, /* it changes no count: a label, or how perf would show one */
	SETS_CALL_GRAPH,
	IS_PERFS_ALONE, /* it asks for something that evcc does not record */
	ONLY_ZERO,      /* libpfm4 prints it, and evcc has no place for a 1 */

	/* Each of the rest is SETS_OPTION plus the number of its bit in enum evcc_option. */
	SETS_OPTION,
	SETS_HYPERVISOR = SETS_OPTION,
	SETS_GUEST,
	SETS_HOST,
	SETS_PINNED = SETS_OPTION + 4,
	SETS_EXCLUSIVE = SETS_OPTION + 8,
	SETS_INHERIT = SETS_OPTION + 11,
	SETS_NO_INHERIT
};

enum modifier_form {
	NEEDS_VALUE = 1 << 0,
	INNER_ONLY = 1 << 1, /* between perf's slashes */
	TAKES_TEXT = 1 << 2,
	KIND_SHIFT = 4 /* an enum evcc_config1_kind goes above this */
};

#define CONFIG1_AS(kind) EVCC_FIELD_CONFIG1, NEEDS_VALUE | EVCC_CONFIG1_##kind << KIND_SHIFT
#define PERFS_ALONE IS_PERFS_ALONE, INNER_ONLY | TAKES_TEXT

/* In the order of enum evcc_option. The last, e, is taken only after a group's brace. */
#define OPTION_LETTERS "hGHIDWSPe"

static const struct modifier {
	char name[EVCC_DIALECTS ? 16 : 8]; /* with its NUL */
	uint8_t setting;
	uint8_t form;
} known_modifiers[] = {
	{"u", EVCC_SET_USER, 0},
	{"k", EVCC_SET_KERNEL, 0},
	{"period", EVCC_SET_PERIOD, NEEDS_VALUE},
	{"config1", EVCC_FIELD_CONFIG1, NEEDS_VALUE},
	{"cmask", EVCC_FIELD_CMASK, NEEDS_VALUE},
	{"c", EVCC_FIELD_CMASK, NEEDS_VALUE},
	{"edge", EVCC_FIELD_EDGE, 0},
	{"e", EVCC_FIELD_EDGE, 0},
	{"inv", EVCC_FIELD_INVERT, 0},
	{"i", EVCC_FIELD_INVERT, 0},
	{"rand", EVCC_FIELD_RANDOMIZE, 0},
#if EVCC_DIALECTS
	/* As labels have them. */
	{"mask", EVCC_FIELD_MASK, NEEDS_VALUE},
	{"equal", EVCC_FIELD_EQUAL, 0},

	/* libpfm4's. */
	{"t", EVCC_FIELD_ANY_THREAD, 0},
	{"intx", EVCC_FIELD_IN_TX, 0},
	{"intxcp", EVCC_FIELD_IN_TXCP, 0},
	{"precise", EVCC_SET_PRECISION, NEEDS_VALUE},
	{"freq", EVCC_SET_FREQUENCY, NEEDS_VALUE},
	{"fe_thres", EVCC_SET_BUBBLE_CYCLES, NEEDS_VALUE},
	{"g", ONLY_ZERO, NEEDS_VALUE},
	{"hw_smpl", ONLY_ZERO, NEEDS_VALUE},
	{"h", SETS_HYPERVISOR, 0},
	{"mg", SETS_GUEST, 0},
	{"mh", SETS_HOST, 0},
	{"pinned", SETS_PINNED, 0},
	{"excl", SETS_EXCLUSIVE, 0},

	/* The fields of the kernel's x86 drivers. */
	{"event", EVCC_FIELD_CODE, NEEDS_VALUE | INNER_ONLY},
	{"umask", EVCC_FIELD_MASK, NEEDS_VALUE | INNER_ONLY},
	{"any", EVCC_FIELD_ANY_THREAD, 0},
	{"eq", EVCC_FIELD_EQUAL, 0},
	{"pc", EVCC_FIELD_PIN_CONTROL, 0},
	{"in_tx", EVCC_FIELD_IN_TX, 0},
	{"in_tx_cp", EVCC_FIELD_IN_TXCP, 0},
	{"cnt_ctl", EVCC_SET_COUNTS_OPS, INNER_ONLY},
	{"rand_en", EVCC_FIELD_RANDOMIZE, 0},
	{"offcore_rsp", CONFIG1_AS(OFFCORE)},
	{"ldlat", CONFIG1_AS(LATENCY)},
	{"frontend", CONFIG1_AS(FRONTEND)},

	/* perf's own. */
	{"config", EVCC_SET_CONFIG, NEEDS_VALUE | INNER_ONLY},
	{"config2", EVCC_FIELD_CONFIG2, INNER_ONLY},
	{"name", SETS_NOTHING, NEEDS_VALUE | INNER_ONLY | TAKES_TEXT},
	{"metric-id", SETS_NOTHING, NEEDS_VALUE | INNER_ONLY | TAKES_TEXT},
	{"time", SETS_NOTHING, INNER_ONLY},
	{"percore", SETS_NOTHING, INNER_ONLY},
	{"no-overwrite", SETS_NOTHING, INNER_ONLY},
	{"call-graph", SETS_CALL_GRAPH, NEEDS_VALUE | INNER_ONLY | TAKES_TEXT},
	{"inherit", SETS_INHERIT, INNER_ONLY},
	{"no-inherit", SETS_NO_INHERIT, INNER_ONLY},
	{"branch_type", PERFS_ALONE},
	{"stack-size", PERFS_ALONE},
	{"max-stack", PERFS_ALONE},
	{"nr", PERFS_ALONE},
	{"overwrite", PERFS_ALONE},
	{"aux-output", PERFS_ALONE},
	{"aux-action", PERFS_ALONE},
	{"aux-sample-size", PERFS_ALONE},
#endif
};

#define ONLY_PERF_CAN "%t asks for something that evcc does not record; use perf for it"

const char *evcc_option_word(unsigned option)
{
	static const char words[][14] = {"h",
					 "G",
					 "H",
					 "I",
					 "D",
					 "W",
					 "S",
					 "P",
					 "e",
					 "call-graph=fp",
					 "call-graph=no",
					 "inherit",
					 "no-inherit"};
	size_t bit = 0;

	while (option >>= 1)
		bit++;
	return words[bit];
}

bool evcc_term_is(const struct evcc_spec_term *term, const char *name)
{
	return evcc_is_name(term->text, term->name_length, name);
}

static const struct modifier *find_modifier(const struct evcc_spec_term *term, bool in_any_case)
{
	const size_t length = term->name_length;

	if (!length || length >= sizeof(known_modifiers->name))
		return NULL;
	for (const struct modifier *modifier = known_modifiers;
	     modifier < known_modifiers + EVCC_COUNT_OF(known_modifiers); modifier++) {
		if (modifier->name[length] || !modifier->name[length - 1] ||
		    !evcc_same_letters(modifier->name, term->text, length))
			continue;
		/* To perf, a capital such as :I is another modifier altogether. */
		return !in_any_case && term->length == 1 && term->form == EVCC_WORD &&
				       term->text[0] != modifier->name[0]
			       ? NULL
			       : modifier;
	}
	return NULL;
}

enum evcc_term_kind evcc_kind_of_term(const struct evcc_spec_term *term)
{
	const struct modifier *modifier = find_modifier(term, false);

	if (!modifier)
		return term->length && term->text[0] == '@' ? EVCC_GENERAL_TERM : EVCC_OTHER_TERM;
	return modifier->setting < EVCC_FIELD_COUNT || modifier->setting == EVCC_SET_CONFIG ||
			       modifier->setting == EVCC_SET_COUNTS_OPS ||
			       modifier->setting == EVCC_SET_BUBBLE_CYCLES
		       ? EVCC_SELECT_TERM
		       : EVCC_GENERAL_TERM;
}

bool evcc_changes_no_count(const struct evcc_spec_term *term)
{
	const struct modifier *modifier = find_modifier(term, false);

	return modifier && modifier->setting == SETS_NOTHING;
}

int evcc_set_value(struct evcc_request *request, unsigned setting, uint64_t value)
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

/* Say what is wrong with a word that is nearly all letters that perf knows. */
static int refuse_letters(struct evcc_request *request, const char *letters, size_t length)
{
	static const char perfs[] = "ukpbR" OPTION_LETTERS;
	size_t known = 0;

	while (EVCC_DIALECTS && known < length &&
	       evcc_span(perfs, sizeof(perfs) - 1, letters[known], '\0') < sizeof(perfs) - 1)
		known++;
	if (!EVCC_DIALECTS || known < length)
		return evcc_refuse(request, EVCC_UNKNOWN_MASK, "%t is no mask or modifier%m");
	if (evcc_span(letters, length, 'b', 'R') < length)
		return evcc_refuse(request, EVCC_BAD_SPEC, ONLY_PERF_CAN);
	if (evcc_span(letters, length, 'e', 'e') < length)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "the e in %t could mean two things: write :e by itself for "
				   "edge, or {EVENT}:e for exclusive");
	return evcc_refuse(request, EVCC_UNKNOWN_MASK, "%t has more than three p's");
}

/* perf's letters, as in :upp. Those of a group add to its members' precision. */
static int take_letters(struct evcc_request *request, const char *letters, size_t length,
			bool of_group)
{
	const size_t option_count = EVCC_DIALECTS ? sizeof(OPTION_LETTERS) - 2 + of_group : 0;
	uint64_t precision = 0;
	int status = 0;

	if (of_group && evcc_is_given(request->given, EVCC_SET_PRECISION)) {
		precision = request->values[EVCC_SET_PRECISION];
		request->given &= ~(UINT32_C(1) << EVCC_SET_PRECISION);
	}
	for (size_t i = 0; i < length && !status; i++) {
		const size_t option =
			evcc_span(OPTION_LETTERS, option_count, letters[i], letters[i]);

		if (letters[i] == 'p' && precision < 3)
			precision++;
		else if (letters[i] == 'u' || letters[i] == 'k')
			status = evcc_set_value(
				request, letters[i] == 'u' ? EVCC_SET_USER : EVCC_SET_KERNEL, 1);
		else if (option < option_count)
			request->options |= (uint16_t)(1U << option);
		else
			return refuse_letters(request, letters, length);
	}
	return status || !precision ? status
				    : evcc_set_value(request, EVCC_SET_PRECISION, precision);
}

int evcc_take_group_letters(struct evcc_request *request, const struct evcc_spec_term *term)
{
	evcc_point_at(request, term->text, term->length);
	if (!term->length)
		return evcc_refuse(request, EVCC_BAD_SPEC, "the spec has an empty field");
	return take_letters(request, term->text, term->length, true);
}

static bool has_text(const struct evcc_spec_term *term, const char *text)
{
	return term->length == term->name_length + 1 + strlen(text) &&
	       !memcmp(term->text + term->name_length + 1, text, strlen(text));
}

/* A word that sets no enum evcc_field or evcc_setting. */
static int take_option(struct evcc_request *request, const struct evcc_spec_term *term,
		       unsigned setting, uint64_t value)
{
	if (setting == SETS_CALL_GRAPH && (has_text(term, "fp") || has_text(term, "no")))
		request->options |=
			has_text(term, "fp") ? EVCC_OPTION_CALL_CHAINS : EVCC_OPTION_NO_CALL_CHAINS;
	else if (setting == SETS_CALL_GRAPH || setting == IS_PERFS_ALONE)
		return evcc_refuse(request, EVCC_BAD_SPEC, ONLY_PERF_CAN);
	else if (setting == ONLY_ZERO && value)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   term->name_length == 1
					   ? "%t is not taken: for a guest, write :mg=1"
					   : "%t is taken only as =0");
	else if (setting >= SETS_OPTION && value > 1)
		return evcc_refuse(request, EVCC_BAD_SPEC, "%t must be 0 or 1 here");
	else if (setting >= SETS_OPTION)
		*(value ? &request->options : &request->options_off) |=
			(uint16_t)(1U << (setting - SETS_OPTION));
	/* inherit=0 is no-inherit, and the other way round. */
	if (setting >= SETS_INHERIT && !value)
		request->options |=
			setting == SETS_INHERIT ? EVCC_OPTION_NO_INHERIT : EVCC_OPTION_INHERIT;
	return 0;
}

/*
 * Whether a word that the table lacks could be a mask of libpfm4's: ANY, EDGE and DS all are. Read
 * as a modifier, it would count something else.
 */
static bool could_be_mask(const struct evcc_request *request, const struct evcc_spec_term *term,
			  bool is_modifier, bool is_inner)
{
	const struct evcc_cpu *cpu = request->cpu;
	const uint32_t row = request->row;
	const bool lacks_mask = row != EVCC_NONE && !request->named_masks &&
				!evcc_is_given(request->given, EVCC_FIELD_MASK);
	size_t capitals = 0;

	if (term->name_length < term->length)
		return false;
	for (size_t i = 0; i < term->length; i++)
		capitals += term->text[i] >= 'A' && term->text[i] <= 'Z';
	if (evcc_term_is(term, "any"))
		return capitals || request->prefix || (lacks_mask && !is_inner);
	if (request->prefix)
		return capitals;
	return !is_modifier && capitals > 1 && capitals == term->length && lacks_mask &&
	       evcc_has_several_masks(cpu, row);
}

int evcc_take_modifier(struct evcc_request *request, const struct evcc_spec_term *term,
		       bool is_inner)
{
	const struct modifier *modifier = find_modifier(term, EVCC_DIALECTS && request->prefix);
	const bool has_value = term->name_length < term->length;
	const uint64_t value = evcc_term_value(term);

	if (EVCC_DIALECTS && is_inner && term->text[0] == '@')
		return evcc_refuse(request, EVCC_BAD_SPEC, ONLY_PERF_CAN);
	if (EVCC_DIALECTS && is_inner && !modifier && has_value)
		return evcc_refuse(request, EVCC_UNKNOWN_MASK, "%t is no term of this PMU");
	if (EVCC_DIALECTS && could_be_mask(request, term, modifier, is_inner))
		return evcc_refuse(
			request, EVCC_UNKNOWN_MASK,
			modifier && modifier->setting == EVCC_FIELD_ANY_THREAD
				? "%t is no mask of this event (for any thread, write :t)%m"
				: "%t is no mask or modifier%m");
	if (!modifier)
		return take_letters(request, term->text, term->length, false);
	if (EVCC_DIALECTS && modifier->form & INNER_ONLY && !is_inner)
		return evcc_refuse(request, EVCC_UNKNOWN_MASK,
				   "%t is a term, which goes between slashes: NAME/TERM/");
	if (term->form == EVCC_WORD && (has_value ? !(EVCC_DIALECTS && modifier->form & TAKES_TEXT)
						  : modifier->form & NEEDS_VALUE))
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   EVCC_DIALECTS && has_value
					   ? "%t needs '=' and a number, with 0x if it is hex"
					   : "%t needs '=' and a number");
	if (!EVCC_DIALECTS)
		return evcc_set_value(request, modifier->setting, value);
	/* A term from evcc_spec_add has a value, but no digits in its text. */
	if (request->prefix && has_value && term->form == EVCC_DECIMAL && value > 7 &&
	    term->text[term->name_length + 1] == '0')
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "%t is octal to libpfm4: drop the 0, or write it in hex");
	if (modifier->setting >= EVCC_SETTINGS)
		return take_option(request, term, modifier->setting, value);
	/* mask= chooses among the entry's masks, where umask= overrules them. */
	if (is_inner && modifier->setting < EVCC_FIELD_COUNT && !evcc_term_is(term, "mask"))
		request->replaced |= UINT32_C(1) << modifier->setting;
	if (modifier->form >> KIND_SHIFT)
		request->config1_kind = modifier->form >> KIND_SHIFT;
	return evcc_set_value(request, modifier->setting, value);
}
