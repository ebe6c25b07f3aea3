/*
 * libpfm4's masks that take a threshold: LOAD_LATENCY:ldlat=N and IDQ_4_BUBBLES:fe_thres=N. JSON
 * has an entry for each of a few values instead, so such a mask borrows one and sets its config1.
 */
#include "core/dialects/dialects.h"
#include "core/modifiers.h"

/* For evcc_find_word, which then gives the number of bubbles, or 0 for a latency. */
#define THRESHOLD_MASKS                         \
	"LOAD_LATENCY LATENCY_ABOVE_THRESHOLD|" \
	"IDQ_1_BUBBLE|IDQ_2_BUBBLES|IDQ_3_BUBBLES|IDQ_4_BUBBLES"

/* What libpfm4 takes when the spec gives none. */
#define USUAL_LATENCY 3
#define USUAL_CYCLES 1

/* MSR_PEBS_FRONTEND: what is counted, for how many cycles, and how many slots are empty. */
#define FRONTEND_BUBBLES 6
#define FRONTEND_CYCLES_SHIFT 8
#define FRONTEND_MOST_CYCLES 0xfff
#define FRONTEND_WIDTH_SHIFT 20

static bool counts_bubbles(const struct evcc_cpu *cpu, uint32_t row)
{
	return evcc_properties_of(cpu, row)->config1_kind == EVCC_CONFIG1_FRONTEND &&
	       (evcc_terms_of(cpu, row).config1 & 0xff) == FRONTEND_BUBBLES;
}

static int borrow_row(struct evcc_request *request, unsigned bubbles)
{
	const struct evcc_cpu *cpu = request->cpu;
	uint32_t event;

	if (evcc_lookup(cpu, request->name, request->stem, &event))
		return EVCC_UNKNOWN_EVENT;
	for (uint32_t row = event; row == event || evcc_in_family(cpu, event, request->stem, row);
	     row++) {
		const struct evcc_properties *properties = evcc_properties_of(cpu, row);

		if (properties->withheld ||
		    !(bubbles ? counts_bubbles(cpu, row)
			      : properties->config1_kind == EVCC_CONFIG1_LATENCY))
			continue;
		request->row = row;
		request->mask = evcc_mask_of(cpu, row);
		request->named_masks++;
		request->borrows_row = true;
		request->bubbles = (uint8_t)bubbles;
		return 0;
	}
	return EVCC_UNKNOWN_EVENT;
}

int evcc_take_threshold_mask(struct evcc_request *request, const char *mask, size_t length)
{
	/* Every modifier comes by here, so most are turned away by their first letter. */
	const bool may_match = length > 8 && evcc_span("LlIi", 4, mask[0], mask[0]) < 4;
	const int bubbles = may_match ? evcc_find_word(THRESHOLD_MASKS, mask, length, NULL) : -1;

	return bubbles < 0 || request->skips_table ? EVCC_UNKNOWN_EVENT
						   : borrow_row(request, (unsigned)bubbles);
}

/* An entry's name states its threshold, so fe_thres= may only repeat that. */
static int check_own_cycles(struct evcc_request *request, uint64_t cycles)
{
	const struct evcc_cpu *cpu = request->cpu;
	const uint32_t row = request->row;

	if (row == EVCC_NONE || !request->named_masks || !counts_bubbles(cpu, row))
		return cycles ? evcc_refuse(request, EVCC_BAD_SPEC,
					    "fe_thres= is only for bubbles, as in "
					    "FRONTEND_RETIRED:IDQ_4_BUBBLES:fe_thres=8")
			      : 0;
	if (cycles !=
	    (evcc_terms_of(cpu, row).config1 >> FRONTEND_CYCLES_SHIFT & FRONTEND_MOST_CYCLES))
		return evcc_refuse(request, EVCC_BAD_SPEC, "fe_thres= contradicts %n");
	return 0;
}

static int set_bubbles(struct evcc_request *request, uint64_t cycles)
{
	request->number = FRONTEND_MOST_CYCLES;
	if (cycles - 1 >= FRONTEND_MOST_CYCLES)
		return evcc_refuse(request, EVCC_BAD_SPEC, "fe_thres= is from 1 to %d");
	return evcc_set_value(request, EVCC_FIELD_CONFIG1,
			      (uint64_t)request->bubbles << FRONTEND_WIDTH_SHIFT |
				      cycles << FRONTEND_CYCLES_SHIFT | FRONTEND_BUBBLES);
}

/* Whether the name is only what several entries start with. */
static bool is_bare_stem(const struct evcc_request *request)
{
	return request->row != EVCC_NONE && !request->named_masks &&
	       evcc_name_of(request->cpu, request->row)[request->length] == '.';
}

int evcc_settle_thresholds(struct evcc_request *request)
{
	const bool has_cycles = evcc_is_given(request->given, EVCC_SET_BUBBLE_CYCLES);
	const uint64_t cycles = has_cycles ? request->values[EVCC_SET_BUBBLE_CYCLES] : USUAL_CYCLES;

	request->given &= ~(UINT32_C(1) << EVCC_SET_BUBBLE_CYCLES);
	if (request->config1_kind == EVCC_CONFIG1_LATENCY && is_bare_stem(request))
		borrow_row(request, 0);
	if (request->borrows_row && request->named_masks > 1)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "a mask that takes a threshold cannot be added to another");
	if (request->bubbles)
		return set_bubbles(request, cycles);
	if (request->borrows_row && !evcc_is_given(request->given, EVCC_FIELD_CONFIG1))
		evcc_set_value(request, EVCC_FIELD_CONFIG1, USUAL_LATENCY);
	return has_cycles ? check_own_cycles(request, cycles) : 0;
}
