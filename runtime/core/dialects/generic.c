/* The kernel's own events, in the order of linux/perf_event.h, and those that perf adds. */
#include "core/dialects/dialects.h"
#include "core/dispatch.h"
#include "core/modifiers.h"
#include "core/number.h"

/* What each is called, with a NUL after it. */
#define HARDWARE_NAMES                                                                    \
	"cycles\0instructions\0cache-references\0cache-misses\0branches\0branch-misses\0" \
	"bus-cycles\0stalled-cycles-frontend\0stalled-cycles-backend\0ref-cycles\0"
#define SOFTWARE_NAMES                                                                         \
	"cpu-clock\0task-clock\0page-faults\0context-switches\0cpu-migrations\0minor-faults\0" \
	"major-faults\0alignment-faults\0emulation-faults\0dummy\0bpf-output\0cgroup-switches\0"
#define TOOL_NAMES "duration_time\0user_time\0system_time\0"
#define CACHE_NAMES(cache)                                                                      \
	cache "-loads\0" cache "-load-misses\0" cache "-stores\0" cache "-store-misses\0" cache \
	      "-prefetches\0" cache "-prefetch-misses\0"

/* Their other names in perf, and what follows PERF_COUNT_HW_ or PERF_COUNT_SW_. */
#define HARDWARE_ALIASES \
	"cpu-cycles||||branch-instructions|||idle-cycles-frontend|idle-cycles-backend"
#define SOFTWARE_ALIASES "||faults|cs|migrations"
#define HARDWARE_CONSTANTS                                                                         \
	"CPU_CYCLES|INSTRUCTIONS|CACHE_REFERENCES|CACHE_MISSES|BRANCH_INSTRUCTIONS|BRANCH_MISSES|" \
	"BUS_CYCLES|STALLED_CYCLES_FRONTEND|STALLED_CYCLES_BACKEND|REF_CPU_CYCLES"
#define SOFTWARE_CONSTANTS                                                                  \
	"CPU_CLOCK|TASK_CLOCK|PAGE_FAULTS|CONTEXT_SWITCHES|CPU_MIGRATIONS|PAGE_FAULTS_MIN|" \
	"PAGE_FAULTS_MAJ|ALIGNMENT_FAULTS|EMULATION_FAULTS|DUMMY|BPF_OUTPUT|CGROUP_SWITCHES"
#define CACHE_CONSTANTS "CACHE_L1D|CACHE_L1I|CACHE_LL|CACHE_DTLB|CACHE_ITLB|CACHE_BPU|CACHE_NODE"
#define CONSTANT_LENGTH (sizeof("PERF_COUNT_HW_") - 1)

/* The three parts of a cache event (evsel__hw_cache in perf's util/evsel.c). */
#define CACHES                                                                                     \
	"L1-dcache l1-d l1d L1-data|L1-icache l1-i l1i L1-instruction|LLC L2|dTLB d-tlb Data-TLB|" \
	"iTLB i-tlb Instruction-TLB|branch branches bpu btb bpc|node"
#define CACHE_OPERATIONS \
	"load loads read|store stores write|prefetch prefetches speculative-read speculative-load"
#define CACHE_RESULTS "refs Reference ops access|misses miss"

/* The kernel samples a clock at most once in this many ns (perf_swevent_start_hrtimer). */
#define CLOCK_MINIMUM 10000

static const char *name_at(const char *names, uint64_t index)
{
	// NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): each list ends in two NULs
	for (; *names && index; index--)
		names += strlen(names) + 1;
	return names;
}

const char *evcc_generic_name(uint32_t type, uint64_t config)
{
	static const char caches[] = CACHE_NAMES("L1-dcache") CACHE_NAMES("L1-icache")
		CACHE_NAMES("LLC") CACHE_NAMES("dTLB") CACHE_NAMES("iTLB") CACHE_NAMES("branch")
			CACHE_NAMES("node");
	const uint32_t operation = config >> 8 & 0xff;

	if (type == EVCC_TYPE_CACHE && operation < 3 && config >> 16 < 2)
		return name_at(caches,
			       (config & 0xff) * 6 + (uint64_t)operation * 2 + (config >> 16));
	return name_at(type == EVCC_TYPE_HARDWARE   ? HARDWARE_NAMES
		       : type == EVCC_TYPE_SOFTWARE ? SOFTWARE_NAMES
		       : type == EVCC_TYPE_TOOL     ? TOOL_NAMES
						    : "",
		       config);
}

static int choose_generic(struct evcc_request *request, uint32_t type, uint64_t config)
{
	request->raw = config;
	request->spelling = evcc_generic_name(type, config);
	evcc_point_at(request, request->name, request->length);
	return evcc_set_value(request, EVCC_SET_TYPE, type);
}

/* The config of a name, or -1. */
static int find_generic(const struct evcc_request *request, const char *names, const char *aliases)
{
	for (int config = 0; *names; config++, names += strlen(names) + 1) {
		if (evcc_is_name(request->name, request->length, names))
			return config;
	}
	return evcc_find_word(aliases, request->name, request->length, NULL);
}

/* The operation and the result of a cache event, in either order. -1 is for one not yet seen. */
struct cache_event {
	int cache, operation, result;
};

/* Returns the length of the word that was taken, or 0. */
static size_t take_cache_word(struct cache_event *event, const char *text, size_t length)
{
	size_t taken = 0;

	if (event->operation < 0)
		event->operation = evcc_find_word(CACHE_OPERATIONS, text, length, &taken);
	if (!taken && event->result < 0)
		event->result = evcc_find_word(CACHE_RESULTS, text, length, &taken);
	return taken;
}

static int choose_cache(struct evcc_request *request, struct cache_event event, int usual_result)
{
	/* For each cache, a bit for each operation that perf allows. */
	static const uint8_t operations[] = {7, 5, 7, 7, 1, 1, 7};
	const unsigned operation = event.operation < 0 ? 0 : (unsigned)event.operation;
	const unsigned result = (unsigned)(event.result < 0 ? usual_result : event.result);

	evcc_point_at(request, request->name, request->length);
	if (!(operations[event.cache] >> operation & 1))
		return evcc_refuse(request, EVCC_BAD_SPEC, "the cache of %t has no such operation");
	return choose_generic(request, EVCC_TYPE_CACHE,
			      (unsigned)event.cache | operation << 8 | result << 16);
}

/* L1-dcache-load-misses, l1d-miss */
static int take_cache_name(struct evcc_request *request)
{
	size_t at;
	struct cache_event event = {evcc_find_word(CACHES, request->name, request->length, &at), -1,
				    -1};

	for (size_t taken = at; taken && at < request->length; at += 1 + taken) {
		taken = take_cache_word(&event, request->name + at + 1, request->length - at - 1);
		event.cache = taken ? event.cache : -1;
	}
	return event.cache < 0 ? EVCC_UNKNOWN_EVENT : choose_cache(request, event, 0);
}

/* PERF_COUNT_SW_CPU_CLOCK, PERF_COUNT_HW_CACHE_L1D:READ:MISS */
static int take_constant(struct evcc_request *request, const struct evcc_spec *spec,
			 struct evcc_naming *naming)
{
	const int type = evcc_find_word("PERF_COUNT_HW_|PERF_COUNT_SW_", request->name,
					CONSTANT_LENGTH, NULL);
	const char *rest = request->name + CONSTANT_LENGTH;
	const size_t length = request->length - CONSTANT_LENGTH;
	const int config =
		evcc_find_word(type ? SOFTWARE_CONSTANTS : HARDWARE_CONSTANTS, rest, length, NULL);
	struct cache_event event = {evcc_find_word(CACHE_CONSTANTS, rest, length, NULL), -1, -1};

	if (type >= 0 && config >= 0)
		return choose_generic(request, (uint32_t)type, (unsigned)config);
	if (type || event.cache < 0)
		return EVCC_UNKNOWN_EVENT;
	for (; naming->after < spec->count; naming->after++) {
		const struct evcc_spec_term *term = &spec->terms[naming->after];
		struct cache_event more = event;

		if (!term->length ||
		    take_cache_word(&more, term->text, term->length) != term->length)
			break;
		event = more;
	}
	/* libpfm4 counts misses where perf counts accesses. */
	return choose_cache(request, event, 1);
}

/* The colon is within the name only if slashes follow. */
static int take_type_and_config(struct evcc_request *request, const struct evcc_spec *spec,
				struct evcc_naming *naming)
{
	const struct evcc_cpu *cpu = request->cpu;
	const struct evcc_spec_term *next = &spec->terms[naming->after];
	const size_t colon = evcc_span(request->name, request->length, ':', ':');
	uint64_t config;
	uint64_t type;

	if (!evcc_read_number(request->name, colon, &type) || type > INT32_MAX)
		return EVCC_UNKNOWN_EVENT;
	if (colon < request->length) {
		if (!evcc_read_number(request->name + colon + 1, request->length - colon - 1,
				      &config))
			return EVCC_UNKNOWN_EVENT;
	} else if (naming->after < spec->count && next->form != EVCC_WORD && !next->name_length) {
		config = next->value;
		naming->after++;
	} else {
		return EVCC_UNKNOWN_EVENT;
	}
	if (type == EVCC_TYPE_TRACEPOINT || type == EVCC_TYPE_BREAKPOINT)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "types 2 and 5 are tracepoints and breakpoints, which are no "
				   "part of an event database; use perf for them");
	if (type != EVCC_TYPE_RAW)
		return choose_generic(request, (uint32_t)type, config);
	if (cpu->pmu[0] && !evcc_is_text(cpu->pmu, strlen(cpu->pmu), "cpu_core"))
		return evcc_refuse(request, EVCC_UNKNOWN_CPU, "type 4 is not this kind of core");
	request->raw = config;
	return 0;
}

int evcc_take_generic_name(struct evcc_request *request, const struct evcc_spec *spec,
			   struct evcc_naming *naming)
{
	int config = find_generic(request, HARDWARE_NAMES, HARDWARE_ALIASES);

	if (config >= 0)
		return choose_generic(request, EVCC_TYPE_HARDWARE, (unsigned)config);
	config = find_generic(request, SOFTWARE_NAMES, SOFTWARE_ALIASES);
	if (config >= 0)
		return choose_generic(request, EVCC_TYPE_SOFTWARE, (unsigned)config);
	config = find_generic(request, TOOL_NAMES, "");
	if (config >= 0)
		return choose_generic(request, EVCC_TYPE_TOOL, (unsigned)config);
	if (request->length > CONSTANT_LENGTH &&
	    evcc_same_letters(request->name, "PERF_COUNT_", 11))
		return take_constant(request, spec, naming);
	if (request->length && request->name[0] >= '0' && request->name[0] <= '9')
		return take_type_and_config(request, spec, naming);
	return take_cache_name(request);
}

void evcc_start_generic(const struct evcc_request *request, struct evcc_encoding *encoding)
{
	const uint64_t type = request->values[EVCC_SET_TYPE];

	/* As in the table linux/generic. */
	encoding->code = type <= EVCC_TYPE_CACHE && request->spelling[0] ? type << 24 | request->raw
									 : request->raw;
	encoding->minimum = type == EVCC_TYPE_SOFTWARE && request->raw < 2 ? CLOCK_MINIMUM : 1;
	/* Only the kernel knows which event it will choose, so any counter may be taken. */
	if (evcc_is_hardware_type(type))
		encoding->counters = evcc_all_counters(request->cpu);
	encoding->marks = encoding->counters ? 0 : EVCC_NO_COUNTER;
}

int evcc_encode_generic(const struct evcc_request *request, struct evcc_encoding *encoding)
{
	const struct evcc_cpu *cpu = request->cpu;
	const uint32_t type = (uint32_t)request->values[EVCC_SET_TYPE];

	evcc_give_config(encoding, type, request->raw);
	if (evcc_is_hardware_type(type) || type == EVCC_TYPE_RAW)
		encoding->pmu = cpu->pmu;
	if (type == EVCC_TYPE_TOOL)
		evcc_give_no_config(encoding,
				    "this is a time that the profiler measures by itself");
	else if (evcc_is_hardware_type(type) && cpu->row->flags & EVCC_NO_DRIVER)
		evcc_give_no_config(encoding, "Linux has no perf driver for this CPU");
	else if (evcc_is_hardware_type(type) && cpu->pmu[0] &&
		 !evcc_scheme_is(cpu, EVCC_COUNTERLESS))
		evcc_give_no_config(encoding, "on a hybrid CPU its config holds the PMU's type, "
					      "which only the machine knows");
	return encoding->has_config || request->flags & EVCC_REGISTERS ? 0 : EVCC_NO_PERF_CONFIG;
}
