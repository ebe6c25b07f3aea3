#include "json/metrics/intel_operands.h"
#include "base/buffer.h"
#include "core/number.h"
#include "ir/uncore.h"

#include <inttypes.h>

struct synonym {
	const char *name, *formula;
};

static const struct synonym topdown_events[] = {
	{"PERF_METRICS.RETIRING", "topdown\\-retiring"},
	{"PERF_METRICS.BAD_SPECULATION", "topdown\\-bad\\-spec"},
	{"PERF_METRICS.FRONTEND_BOUND", "topdown\\-fe\\-bound"},
	{"PERF_METRICS.BACKEND_BOUND", "topdown\\-be\\-bound"},
	{"PERF_METRICS.HEAVY_OPERATIONS", "topdown\\-heavy\\-ops"},
	{"PERF_METRICS.BRANCH_MISPREDICTS", "topdown\\-br\\-mispredict"},
	{"PERF_METRICS.FETCH_LATENCY", "topdown\\-fetch\\-lat"},
	{"PERF_METRICS.MEMORY_BOUND", "topdown\\-mem\\-bound"},
	{NULL, NULL},
};

static const struct synonym constants[] = {
	{"HYPERTHREADING_ON", "#smt_on"},
	{"THREADS_PER_CORE", "1 + #smt_on"},
	{"DURATIONTIMEINSECONDS", "duration_time"},
	{"DURATIONTIMEINMILLISECONDS", "1000 * duration_time"},
	{"SYSTEM_TSC_FREQ", "#system_tsc_freq"},
	{"SOCKET_COUNT", "#num_packages"},
	{"CORES_PER_SOCKET", "#num_cores / #num_packages"},
	{"CHAS_PER_SOCKET", "source_count(UNC_CHA_CLOCKTICKS)"},
	{"system.sockets[0].cpus.count * system.socket_count", "#num_cpus_online"},
	{NULL, NULL},
};

static const struct synonym modifiers[] = {
	{"SUP", "k"}, {"USER", "u"}, {"retire_latency", "R"}, {"perf_metrics", ""}, {NULL, NULL},
};

/* Suffixes that end in a number. A term is null where that kind of PMU lacks it. */
static const struct suffix {
	const char *start, *core_term, *uncore_term;
	unsigned shift;
	bool is_filter;
} suffixes[] = {
	{"c", "cmask", "thresh", 0, false},     {"e", "edge", "edge", 0, false},
	{"eq", "eq", NULL, 0, false},           {"i", "inv", "inv", 0, false},
	{"u", "umask", NULL, 0, false},         {"ocr_msr_val=", "offcore_rsp", NULL, 0, false},
	{"opc=", NULL, "filter_opc", 0, true},  {"filter1=", NULL, "config1", 32, true},
	{"tid=", NULL, "filter_tid", 0, false},
};

/* An event while its suffixes are being read. */
struct operand {
	struct arena *arena;
	struct text name;
	struct uncore_event given; /* only its terms, which serve a core's event too */
	const char *modifier;
	bool is_uncore, has_filter, is_one_unit;
};

static const char *formula_for(const struct synonym *synonyms, struct text name)
{
	while (synonyms->name && !text_is(name, synonyms->name))
		synonyms++;
	return synonyms->formula;
}

static void give_term(struct operand *event, const char *name, uint64_t value)
{
	struct uncore_term *term = uncore_term_named(&event->given, name);

	if (!term)
		term = LIST_ADD(event->arena, &event->given.terms);
	*term = (struct uncore_term){.name = name, .value = value};
}

static bool take_number(struct operand *event, const struct suffix *suffix, struct text digits)
{
	const char *term = event->is_uncore ? suffix->uncore_term : suffix->core_term;
	uint64_t value;

	if (!term || !evcc_read_number(digits.at, digits.length, &value) ||
	    value > UINT64_MAX >> suffix->shift)
		return false;
	/* The client parts' driver has the core's name for the threshold. */
	if (text_starts_with(event->name, "UNC_ARB_") && suffix->core_term)
		term = suffix->core_term;
	give_term(event, term, value << suffix->shift);
	/* Without this bit the box ignores the thread's filter. */
	if (!strcmp(term, "filter_tid"))
		give_term(event, "tid_en", 1);
	event->has_filter |= suffix->is_filter;
	return true;
}

static bool take_suffix(struct operand *event, struct text word)
{
	const char *modifier = formula_for(modifiers, word);

	if (modifier && !event->is_uncore && !event->modifier[0]) {
		event->modifier = modifier;
		return true;
	}
	if (text_is(word, "one_unit"))
		return event->is_one_unit = event->is_uncore;
	for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
		if (text_starts_with(word, suffixes[i].start) &&
		    take_number(event, &suffixes[i], text_after(word, strlen(suffixes[i].start))))
			return true;
	}
	return false;
}

/* The event, if all that it lacks is the value of one filter. Several have commas between them. */
static const struct uncore_event *lacking_filter(const struct model *model, struct text name)
{
	for (size_t i = 0; i < model->uncore_events.count; i++) {
		const struct entry *entry = &model->uncore_events.items[i];

		if (text_equal(entry->name, name) && entry->defect &&
		    entry->defect->rule == RULE_MISSING_FILTER &&
		    !text_has(entry->defect->where, ','))
			return entry->uncore;
	}
	return NULL;
}

/* The name of an event that lacks its filter is withheld, so it is given by its terms. */
static void spell_by_terms(struct operand *event, const struct uncore_event *own)
{
	event->name = text_of(own->pmu->name);
	for (size_t i = 0; i < own->terms.count; i++) {
		const struct uncore_term *term = &own->terms.items[i];

		if (!uncore_term_named(&event->given, term->name))
			give_term(event, term->name, term->value);
	}
}

static const char *spell(const struct operand *event)
{
	const size_t count = event->given.terms.count;
	struct buffer spec = {0};

	put_bytes(&spec, event->name.at, event->name.length);
	for (size_t i = 0; i < count; i++)
		put_format(&spec, "%s%s\\=0x%" PRIx64, i ? "\\," : "@",
			   event->given.terms.items[i].name, event->given.terms.items[i].value);
	put(&spec, count ? "@" : event->modifier[0] ? ":" : "");
	put(&spec, event->modifier);
	return buffer_finish(event->arena, &spec);
}

/* Anything else could be read as arithmetic. */
static bool is_plain_name(struct text name)
{
	for (size_t i = 0; i < name.length; i++) {
		const char letter = (char)(name.at[i] | 0x20);

		if ((letter < 'a' || letter > 'z') &&
		    !(i && name.at[i] && strchr("0123456789_.", name.at[i])))
			return false;
	}
	return name.length;
}

const char *intel_event_formula(struct arena *arena, const struct model *model, struct text name)
{
	struct operand event = {.arena = arena, .modifier = ""};
	const struct uncore_event *own;
	const char *spec = formula_for(topdown_events, name);
	struct text word;

	if (spec)
		return spec;
	if (!text_split(&name, ':', &event.name) || !is_plain_name(event.name))
		return NULL;
	event.is_uncore = text_starts_with(event.name, "UNC_");
	while (text_split(&name, ':', &word)) {
		if (!take_suffix(&event, word))
			return NULL;
	}
	if (event.has_filter && (own = lacking_filter(model, event.name)))
		spell_by_terms(&event, own);
	spec = spell(&event);
	/* It stands for a clock, so the mean of all boxes serves for any one. */
	return event.is_one_unit
		       ? format_string(arena, "%s / (source_count(%s) * #num_packages)", spec, spec)
		       : spec;
}

const char *intel_constant_formula(struct arena *arena, struct text name, bool is_topdown)
{
	const char *string = text_string(arena, name);

	/* These formulas divide it by the duration, and their "BaseFormula" has "tsc" for it. */
	if (is_topdown && text_is(name, "SYSTEM_TSC_FREQ"))
		return "#system_tsc_freq * duration_time";
	if (name.length && strspn(string, "0123456789.") == name.length && string[0] != '.')
		return string;
	return formula_for(constants, name);
}
