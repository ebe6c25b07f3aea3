/* The events of a formula, as perf would open them on this CPU. */
#include "core/number.h"
#include "machines/map_rows.h"
#include "metrics/kernel_names.h"
#include "metrics/review/review.h"

#include <inttypes.h>

/* An input's text, in its parts. Any of them may be empty. */
struct named_event {
	struct text pmu, name, terms;
};

/* An event's config words while a formula's terms are applied to them. */
struct packing {
	const char *pmu;
	const struct pmu_layout *layout;
	uint64_t words[EVCC_CONFIG_WORDS];
	uint64_t whole[EVCC_CONFIG_WORDS]; /* bits from a whole word, which another would replace */
	uint64_t given[EVCC_CONFIG_WORDS]; /* bits that the formula sets */
};

static const struct pmu_layout *core_layout(struct known_pmus *known, const struct model *model)
{
	if (!model || !cpu_has_field(model->cpus.items[0], EVCC_FIELD_CMASK))
		return NULL;
	return layout_named(known, cpu_has_field(model->cpus.items[0], EVCC_FIELD_CONFIG1)
					   ? "intel_core"
					   : "amd_core");
}

struct reviewer *reviewer_make(struct job *job, struct arena *scratch, struct known_pmus *known,
			       const struct model *model, const struct metric_set *set)
{
	const struct reviewer reviewer = {
		.job = job,
		.scratch = scratch,
		.model = model,
		.core = core_layout(known, model),
		.drivers = {known, model ? model->name : "the system", {scratch, NULL}},
		.metrics = NEW_ARRAY(scratch, struct reviewed_metric, set->metrics.count)};

	return arena_copy(scratch, &reviewer, sizeof(reviewer));
}

/* From "NAME:k", "NAME/TERMS/k" or "PMU/NAME,TERMS/k", as input_read spells them. */
static struct named_event split_input(const struct input *input)
{
	struct named_event event = {0};
	struct text rest = input->text;

	if (!text_has(rest, '/')) {
		text_split(&rest, ':', &event.name);
		return event;
	}
	text_split(&rest, '/', &event.pmu);
	text_split(&rest, '/', &event.terms);
	if (input->entry && text_equal(event.pmu, input->entry->name))
		return (struct named_event){.name = event.pmu, .terms = event.terms};
	rest = event.terms;
	text_split(&rest, ',', &event.name);
	if (text_has(event.name, '='))
		event.name.length = 0;
	else
		event.terms = rest;
	return event;
}

/* Report at the leaf. Hits in one CPU fold together if they have the same `cause`. */
static void report_use(struct reviewer *reviewer, const struct use *use, enum rule_id rule,
		       const char *cause, const char *message, const char *help)
{
	struct reviewed_metric *reviewed = &reviewer->metrics[use->metric->index];
	struct findings *findings = &reviewer->job->findings;
	struct finding *finding;

	reviewed->hits++;
	finding = report(findings, rule, quoted_place(use->formula->source, use->leaf->text),
			 use->metric->name.where, "in %.*s, %s", TEXT_ARGS(use->metric->name.text),
			 message);
	finding_help(findings, finding, "%s", help);
	finding_cause(findings, finding, "%s %s", reviewer->drivers.model, cause);
	if ((rule == RULE_ABSENT_EVENT || rule == RULE_BAD_TERM) && !reviewed->unopened &&
	    use->formula->source.text.at == use->metric->formula.text.at)
		reviewed->unopened = finding;
}

static void report_absent(struct reviewer *reviewer, const struct use *use, const char *pmu,
			  const char *message, const char *help)
{
	if (!use->is_guarded)
		report_use(reviewer, use, RULE_ABSENT_EVENT, pmu, message, help);
}

/* Terms that perf takes for any PMU, and that set no bits (parse_events__term_type_str). */
static bool is_perfs_own(struct text term)
{
	static const char *const names[] = {"cpu", "freq", "metric-id", "percore", "period"};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (text_is(term, names[i]))
			return true;
	}
	return false;
}

/* perf ORs a field into what the event has. Only a whole word replaces another. */
static void set_field(struct reviewer *reviewer, const struct use *use, struct packing *to,
		      const struct pmu_field *field, struct text term, uint64_t value)
{
	const unsigned word = field->format.word;
	const bool is_whole = text_starts_with(term, "config");
	const uint64_t before = to->words[word] & ~(is_whole ? to->whole[word] : 0);
	struct arena *scratch = reviewer->scratch;
	const char *message;

	if (!evcc_format_set(&field->format, value, to->words)) {
		message = format_string(scratch, "%.*s does not fit in %s's %d bit%s",
					TEXT_ARGS(term), to->pmu, field_width(field),
					plural((size_t)field_width(field)));
		report_use(reviewer, use, RULE_BAD_TERM, field->name, message,
			   "perf refuses the event; correct the value");
		return;
	}
	to->given[word] |= field->format.bits;
	if (is_whole)
		to->whole[word] = value;
	if (!(before & ~to->words[word]) || use->metric->dialect != DIALECT_PERF)
		return;
	message = format_string(
		scratch, "perf ORs %.*s into the value that %.*s has", TEXT_ARGS(term),
		TEXT_ARGS(use->input->entry ? use->input->entry->name : text_of("the event")));
	report_use(reviewer, use, RULE_ORED_TERM,
		   format_string(scratch, "%.*s", TEXT_ARGS(use->input->text)), message,
		   "name an event that has the wanted value, or give the event by its terms alone");
}

static void apply_terms(struct reviewer *reviewer, const struct use *use, struct packing *to,
			struct text terms)
{
	for (struct text term; terms.length && text_split(&terms, ',', &term);) {
		struct text number = term;
		struct text name = {0};
		struct pmu_field field;
		const char *string;
		uint64_t value;
		bool is_found;

		text_split(&number, '=', &name);
		if (is_perfs_own(name))
			continue;
		string = text_string(reviewer->scratch, name);
		is_found = layout_find(to->layout, string, &field);
		/* evcc takes cmask, thresh and threshold for one field, but perf does not. */
		if (!is_found || strcmp(field.name, string) != 0)
			report_use(reviewer, use, RULE_BAD_TERM, string,
				   format_string(reviewer->scratch, "%s has no field '%s'", to->pmu,
						 string),
				   is_found ? format_string(reviewer->scratch,
							    "its name for that is %s", field.name)
					    : format_string(
						      reviewer->scratch, "its fields are %s",
						      layout_names(reviewer->scratch, to->layout)));
		else if (evcc_read_number(number.at, number.length, &value))
			set_field(reviewer, use, to, &field, term, value);
	}
}

static void review_core_terms(struct reviewer *reviewer, const struct use *use, struct text terms)
{
	static const struct {
		const char *name;
		enum evcc_field field;
	} fields[] = {{"event", EVCC_FIELD_CODE},  {"umask", EVCC_FIELD_MASK},
		      {"cmask", EVCC_FIELD_CMASK}, {"edge", EVCC_FIELD_EDGE},
		      {"inv", EVCC_FIELD_INVERT},  {"any", EVCC_FIELD_ANY_THREAD},
		      {"eq", EVCC_FIELD_EQUAL},    {"config1", EVCC_FIELD_CONFIG1}};
	struct packing packing = {.pmu = "the core", .layout = reviewer->core};

	for (size_t i = 0; use->input->entry && i < COUNT_OF(fields); i++) {
		const uint64_t value = evcc_term(&use->input->entry->terms, fields[i].field);
		struct pmu_field field;

		if (value && layout_find(packing.layout, fields[i].name, &field))
			evcc_format_set(&field.format, value, packing.words);
	}
	apply_terms(reviewer, use, &packing, terms);
}

static void review_uncore_terms(struct reviewer *reviewer, const struct use *use,
				const struct driver *driver, struct text terms)
{
	const struct uncore_event *event = use->input->entry ? use->input->entry->uncore : NULL;
	struct packing packing = {.pmu = driver->pmu.name, .layout = driver->pmu.layout};

	if (event)
		layout_pack(packing.layout, event, packing.words);
	for (size_t i = 0; event && i < event->terms.count; i++) {
		const struct uncore_term *term = &event->terms.items[i];
		struct pmu_field field;

		if (layout_find(NULL, term->name, &field))
			packing.whole[field.format.word] = term->value;
	}
	apply_terms(reviewer, use, &packing, terms);
	for (unsigned word = 1; word < EVCC_CONFIG_WORDS; word++) {
		const uint64_t dropped =
			packing.given[word]
				? driver_drops(driver, packing.words, word) & packing.given[word]
				: 0;
		const char *help =
			dropped ? dropped_filter_help(driver, packing.words, word) : NULL;

		if (dropped)
			report_use(reviewer, use, RULE_MASKED_FILTER, help,
				   format_string(reviewer->scratch,
						 "%s's driver drops bits 0x%" PRIx64 " of config%u",
						 packing.pmu, dropped, word),
				   help);
	}
}

/* perf's generic names, and the aliases that the drivers of x86's cores have in sysfs. */
static void review_core_alias(struct reviewer *reviewer, const struct use *use, struct text name)
{
	const char *string = text_string(reviewer->scratch, name);

	if (driver_lacks_alias(driver_named(&reviewer->drivers, text_of("cpu")), name) &&
	    !is_generic_name(name))
		report_absent(
			reviewer, use, string,
			format_string(reviewer->scratch,
				      "%s is neither one of perf's events nor an alias of the core",
				      string),
			"correct the name; an alias of another PMU is written PMU@NAME@");
}

/* Either name may be that of one box: some events belong to uncore_cbox_0 alone. */
static bool is_of_family(const struct driver *driver, const struct uncore_pmu *family)
{
	const struct text name = text_of(driver->pmu.name);

	return pmu_is_in_family(name, family->name) || text_is(name, pmu_linux_name(family)) ||
	       pmu_is_in_family(text_of(family->name), driver->pmu.name);
}

static void review_device(struct reviewer *reviewer, const struct use *use,
			  const struct named_event *event)
{
	const struct entry *entry = use->input->entry;
	const struct driver *driver =
		driver_named(&reviewer->drivers,
			     event->pmu.length ? event->pmu : text_of(entry->uncore->pmu->name));
	struct arena *scratch = reviewer->scratch;
	const char *pmu = driver->pmu.name;

	if (driver->presence == PMU_ABSENT)
		report_absent(
			reviewer, use, pmu,
			format_string(scratch, "%.*s is on %s, which Linux does not have for %s",
				      TEXT_ARGS(use->input->text), pmu, reviewer->drivers.model),
			driver->pmu.driver_name
				? format_string(scratch, "the driver's PMU is %s",
						driver->pmu.driver_name)
				: "remove the metric, or test for the event with has_event");
	else if (driver->presence == PMU_UNKNOWN && !entry)
		job_not_examined(reviewer->job,
				 "what metrics ask of PMUs that evcc has no list for",
				 format_string(&reviewer->job->arena, "%s %s",
					       reviewer->drivers.model, pmu));
	else if (entry && driver->presence == PMU_PRESENT &&
		 !is_of_family(driver, entry->uncore->pmu))
		report_absent(reviewer, use, pmu,
			      format_string(scratch, "%.*s is an event of %s, not of %s",
					    TEXT_ARGS(entry->name), entry->uncore->pmu->name, pmu),
			      "correct the PMU, or leave it out");
	else if (!entry && event->name.length && driver_lacks_alias(driver, event->name))
		report_absent(reviewer, use, pmu,
			      format_string(scratch, "%s has no event %.*s on %s", pmu,
					    TEXT_ARGS(event->name), reviewer->drivers.model),
			      format_string(scratch, "it has %.*s",
					    TEXT_ARGS(text_tidy(scratch, driver->aliases))));
	else if (driver->pmu.layout && event->terms.length)
		review_uncore_terms(reviewer, use, driver, event->terms);
}

void review_input(struct reviewer *reviewer, const struct use *use)
{
	const struct input *input = use->input;
	const struct named_event event = split_input(input);

	/* With no entry, an uncore event is one that is not being compiled. */
	if ((input->is_uncore && !input->entry) ||
	    reviewer->metrics[use->metric->index].hits >= MOST_HITS_IN_A_METRIC)
		return;
	if (input->is_uncore || (!input->entry && event.pmu.length && !text_is(event.pmu, "cpu") &&
				 !core_kind_of_pmu(event.pmu))) {
		review_device(reviewer, use, &event);
	} else if (reviewer->core) {
		if (!input->entry && event.name.length && !reviewer->model->metrics.may_lack_events)
			review_core_alias(reviewer, use, event.name);
		if (event.terms.length)
			review_core_terms(reviewer, use, event.terms);
	}
}

void review_references(struct reviewer *reviewer, const struct metric *metric)
{
	struct reviewed_metric *reviewed = &reviewer->metrics[metric->index];
	struct findings *findings = &reviewer->job->findings;

	for (size_t i = 0; !reviewed->unopened && i < metric->references.count; i++) {
		const struct metric *other = metric->references.items[i];
		const struct finding *first = reviewer->metrics[other->index].unopened;

		reviewed->unopened = first;
		if (first)
			finding_cause(findings,
				      advise(findings, first->rule, metric->name.where,
					     metric->name.where, first->help,
					     "%.*s uses %.*s, which perf cannot open",
					     TEXT_ARGS(metric->name.text),
					     TEXT_ARGS(other->name.text)),
				      "%s", first->cause);
	}
}
