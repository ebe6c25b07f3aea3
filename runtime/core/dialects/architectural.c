/* Events that every CPU of an x86 vendor has, under the names that libpfm4 and the kernel use. */
#include "core/dialects/dialects.h"
#include "core/dispatch.h"
#include "core/modifiers.h"

#define REFERENCE_CYCLES 2 /* in the table below, and among the fixed counters */
#define SLOTS_COUNTER 3

/* The kernel's code for the fixed counter of reference cycles, which a table may lack. */
#define FIXED_REFERENCE_CONFIG 0x300

/* In the order of CPUID leaf 0xa. The codes are those of arch/x86/events/{intel,amd}/core.c. */
static const struct architectural {
	char name[28];
	uint8_t generic; /* its config as one of the kernel's hardware events */
	uint16_t intel, amd;
} architectural_events[] = {
	{"UNHALTED_CORE_CYCLES", 0, 0x3c, 0x76},
	{"INSTRUCTIONS_RETIRED", 1, 0xc0, 0xc0},
	{"UNHALTED_REFERENCE_CYCLES", 9, 0x13c, 0},
	{"LLC_REFERENCES", 2, 0x4f2e, 0},
	{"LLC_MISSES", 3, 0x412e, 0},
	{"BRANCH_INSTRUCTIONS_RETIRED", 4, 0xc4, 0xc2},
	{"MISPREDICTED_BRANCH_RETIRED", 5, 0xc5, 0xc3},
};

/* Other names, for evcc_find_word: each bar moves on to the next of those events. */
#define ARCHITECTURAL_ALIASES \
	"|INSTRUCTION_RETIRED||LAST_LEVEL_CACHE_REFERENCES|LAST_LEVEL_CACHE_MISSES"

static const char topdown_names[][24] = {
	"topdown-retiring",  "topdown-bad-spec",      "topdown-fe-bound",  "topdown-be-bound",
	"topdown-heavy-ops", "topdown-br-mispredict", "topdown-fetch-lat", "topdown-mem-bound",
};

const char *evcc_topdown_name(unsigned share)
{
	return topdown_names[share];
}

/* The plain event of a fixed counter, or EVCC_NONE. */
static uint32_t row_on_fixed(const struct evcc_cpu *cpu, unsigned counter)
{
	for (uint32_t row = 0; row < cpu->row->row_count; row++) {
		const struct evcc_properties *properties = evcc_properties_of(cpu, row);

		if (properties->fixed == counter + 1 && !properties->withheld &&
		    cpu->rows[row].name && !(properties->marks & (EVCC_ANY_THREAD | EVCC_OWN_CODE)))
			return row;
	}
	return EVCC_NONE;
}

/* The P6 family shares Intel's scheme, but counts its cycles with another code. */
bool evcc_has_architectural_events(const struct evcc_cpu *cpu)
{
	for (uint32_t row = 0; evcc_scheme_is(cpu, EVCC_ARCH_PERFMON) && row < cpu->row->row_count;
	     row++) {
		const struct evcc_terms terms = evcc_terms_of(cpu, row);

		if (terms.fixed || terms.code == architectural_events->intel)
			return true;
	}
	return false;
}

static int choose_row(struct evcc_request *request, uint32_t row)
{
	request->row = row;
	request->named_masks = 1;
	request->mask = evcc_mask_of(request->cpu, row);
	return 0;
}

static int choose_intel(struct evcc_request *request, size_t index)
{
	/* The fixed counter runs at the rate of the time-stamp counter, and 0x13c may not. */
	const uint32_t row =
		index == REFERENCE_CYCLES && request->prefix != EVCC_ARCHITECTURAL_PREFIX
			? row_on_fixed(request->cpu, REFERENCE_CYCLES)
			: EVCC_NONE;

	if (row != EVCC_NONE)
		return choose_row(request, row);
	if (index == REFERENCE_CYCLES && request->prefix == EVCC_OWN_PREFIX &&
	    request->skips_table) {
		request->raw = FIXED_REFERENCE_CONFIG;
		return evcc_set_value(request, EVCC_SET_TYPE, EVCC_TYPE_RAW);
	}
	if (request->cpu->missing >> index & 1)
		return evcc_refuse(request, EVCC_UNAVAILABLE, "this machine lacks %n");
	request->raw = architectural_events[index].intel;
	return 0;
}

static bool is_named(const struct evcc_request *request, const char *name)
{
	return evcc_is_name(request->name, request->length, name);
}

bool evcc_names_reference_cycles(const struct evcc_request *request)
{
	return is_named(request, architectural_events[REFERENCE_CYCLES].name);
}

int evcc_take_architectural_mask(struct evcc_request *request, const char *mask, size_t length)
{
	const int index =
		request->prefix ? evcc_find_word("THREAD_P CORE_P|ANY_P", mask, length, NULL) : -1;
	struct evcc_terms terms;

	if (index < 0 || request->row == EVCC_NONE || request->named_masks ||
	    index != evcc_find_word("CPU_CLK_UNHALTED|INST_RETIRED", request->name, request->length,
				    NULL))
		return EVCC_UNKNOWN_EVENT;
	terms = evcc_terms_of(request->cpu, request->row);
	if (evcc_fields_set(&terms) != EVCC_FIELD_BIT(CODE) ||
	    terms.code != architectural_events[index].intel ||
	    evcc_name_of(request->cpu, request->row)[request->length])
		return EVCC_UNKNOWN_EVENT;
	return choose_row(request, request->row);
}

static int take_topdown_name(struct evcc_request *request)
{
	size_t share = 0;
	uint32_t slots;

	while (share < EVCC_COUNT_OF(topdown_names) && !is_named(request, topdown_names[share]))
		share++;
	if (share == EVCC_COUNT_OF(topdown_names) && !is_named(request, "slots"))
		return EVCC_UNKNOWN_EVENT;
	slots = row_on_fixed(request->cpu, SLOTS_COUNTER);
	if (slots == EVCC_NONE)
		return EVCC_UNKNOWN_EVENT;
	if (share == EVCC_COUNT_OF(topdown_names))
		return choose_row(request, slots);
	request->raw = EVCC_TOPDOWN_CONFIG + (share << 8);
	request->spelling = topdown_names[share];
	return evcc_set_value(request, EVCC_SET_TYPE, EVCC_TYPE_RAW);
}

int evcc_take_architectural_name(struct evcc_request *request)
{
	int index = evcc_find_word(ARCHITECTURAL_ALIASES, request->name, request->length, NULL);

	if ((request->skips_table && !request->prefix) ||
	    !evcc_scheme_is(request->cpu, EVCC_ARCH_PERFMON))
		return EVCC_UNKNOWN_EVENT;
	for (size_t i = 0; i < EVCC_COUNT_OF(architectural_events); i++)
		index = is_named(request, architectural_events[i].name) ? (int)i : index;
	if (index < 0 || !evcc_has_architectural_events(request->cpu))
		return request->prefix ? EVCC_UNKNOWN_EVENT : take_topdown_name(request);
	request->spelling = architectural_events[index].name;
	return choose_intel(request, (size_t)index);
}

int evcc_make_architectural(struct evcc_request *request)
{
	const struct evcc_cpu *cpu = request->cpu;
	const bool is_amd =
		evcc_scheme_is(cpu, EVCC_X86_SELECT) && !evcc_scheme_is(cpu, EVCC_ARCH_PERFMON);

	for (size_t i = 0; i < EVCC_COUNT_OF(architectural_events); i++) {
		const struct architectural *event = &architectural_events[i];

		if (event->generic != request->raw ||
		    !(is_amd ? event->amd : evcc_has_architectural_events(cpu)))
			continue;
		/* Without the fixed counter, the code would be that of bus-cycles. */
		if (i == REFERENCE_CYCLES && row_on_fixed(cpu, REFERENCE_CYCLES) == EVCC_NONE)
			return 0;
		request->given &= ~(UINT32_C(1) << EVCC_SET_TYPE);
		request->raw = event->amd;
		return is_amd ? 0 : choose_intel(request, i);
	}
	return 0;
}
