#include "ir/uncore.h"
#include "review/meaning.h"
#include "review/vetting.h"

/* Instructions and core cycles, which have codes on the programmable counters too. */
#define FIXED_WITH_TWINS 2

/* How an event is sampled or placed: here two sources may differ and both be right. */
#define IGNORED_FIELDS                                                                  \
	(EVCC_FIELD_BIT(IBS_FETCH) | EVCC_FIELD_BIT(IBS_OP) | EVCC_FIELD_BIT(PRECISE) | \
	 EVCC_FIELD_BIT(FIXED) | EVCC_FIELD_BIT(OWN_CODE) | EVCC_FIELD_BIT(NEEDS_CONFIG1))

/* The spellings of a name, from the closest. */
enum spelling {
	EXACT,
	ANY_CASE,
	ANY_SEPARATOR,
	SPELLINGS
};

/* Any but the exact spelling also drops a POWER name's group. */
static struct text spelt(struct arena *scratch, const struct entry *entry, enum spelling spelling)
{
	uint32_t group;

	if (spelling == EXACT)
		return entry->name;
	return plain_name(scratch,
			  entry->group ? name_without_group(entry->name, &group) : entry->name,
			  spelling == ANY_CASE ? '.' : '_');
}

/* A descriptor can correct the code of a fixed counter, but it is the file that is under review. */
static struct evcc_encoding as_written(const struct compared_cpu *side, const struct entry *entry)
{
	const bool is_corrected = side->cpu->format == FORMAT_OPROFILE &&
				  entry->terms.fixed > FIXED_WITH_TWINS && entry->terms.code;

	return encode_entry(side, entry, is_corrected ? EVCC_OWN_CODE : 0);
}

static bool same_fields(const struct entry *a, const struct entry *b)
{
	uint32_t ignored = IGNORED_FIELDS;

	if (a->mapping && b->mapping)
		return same_registers(a->mapping, b->mapping) && a->counters == b->counters;
	if ((a->terms.marks | b->terms.marks) & EVCC_NEEDS_CONFIG1)
		ignored |= EVCC_FIELD_BIT(CONFIG1);
	return !a->mapping && !b->mapping &&
	       !(evcc_fields_differing(&a->terms, &b->terms) & ~ignored);
}

static bool agree(const struct compared_cpu *ours, const struct entry *a,
		  const struct compared_cpu *theirs, const struct entry *b)
{
	struct evcc_encoding x;
	struct evcc_encoding y;

	if (same_fields(a, b))
		return true;
	if (a->mapping && b->mapping)
		return a->group != b->group;
	x = as_written(ours, a);
	y = as_written(theirs, b);
	/* A POWER code with no counter in it is the same event on any. */
	if (cpu_is_power(ours->cpu) && !(x.config & POWER_COUNTER && y.config & POWER_COUNTER)) {
		x.config &= ~POWER_COUNTER;
		y.config &= ~POWER_COUNTER;
	}
	if (x.has_config && y.has_config)
		return x.config == y.config && x.config1 == y.config1;
	/* A key cannot be compared with a code. */
	return ours->cpu->grouped || theirs->cpu->grouped;
}

/* Sources differ on which of an event's alternatives they list, and in what order. */
static bool any_agree(const struct compared_cpu *ours, const struct entry *a,
		      const struct compared_cpu *theirs, const struct entry *b)
{
	for (size_t i = count_ways(ours->cpu, a); i--;) {
		for (size_t j = count_ways(theirs->cpu, b); j--;) {
			if (agree(ours, a + i, theirs, b + j))
				return true;
		}
	}
	return false;
}

static const char *shown(const struct compared_cpu *side, const struct entry *entry)
{
	struct evcc_encoding encoding;

	if (entry->uncore)
		return uncore_event_text(&side->version->job->arena, entry->uncore);
	encoding = as_written(side, entry);
	return entry->mapping ? entry_encoding(side, entry, true)
			      : encoding_text(&side->version->job->arena, &encoding);
}

/* The first term that one of two uncore events lacks or has with another value; or "". */
static const char *differing_term(const struct uncore_event *a, const struct uncore_event *b)
{
	for (size_t i = 0; i < a->terms.count + b->terms.count; i++) {
		const char *name = i < a->terms.count ? a->terms.items[i].name
						      : b->terms.items[i - a->terms.count].name;
		const struct uncore_term *x = uncore_term_named(a, name);
		const struct uncore_term *y = uncore_term_named(b, name);

		if (!x || !y || x->value != y->value)
			return name;
	}
	return "";
}

static void report_difference(const struct compared_cpu *ours, const struct entry *a,
			      const struct compared_cpu *theirs, const struct entry *b)
{
	struct findings *findings = &ours->version->job->findings;
	const struct text place = entry_place(a);
	const char *other = shown(theirs, b);
	struct finding *finding = report(findings, RULE_DIFFERENT_ENCODING, place, place,
					 "%.*s is %s here, but %s in %s", TEXT_ARGS(a->name),
					 shown(ours, a), other, theirs->cpu->name);

	/* A converter's mistake repeats in one field of one PMU. */
	if (a->uncore)
		finding_cause(findings, finding, "%s %s %s", ours->cpu->model->name,
			      a->uncore->pmu->name, differing_term(a->uncore, b->uncore));
	/* A mask that several events share, or a CPU with several partners, comes here again. */
	if (finding->hits > 1 &&
	    finding->notes.items[finding->notes.count - 1].where.at == entry_place(b).at)
		return;
	*LIST_ADD(findings->arena, &finding->notes) =
		(struct note){entry_place(b),
			      format_string(findings->arena, "%s has %.*s as %s", theirs->cpu->name,
					    TEXT_ARGS(b->name), other),
			      &theirs->version->job->sources, NULL};
	finding_help(findings, finding,
		     "check the vendor's manual; waive this if the other source is the wrong one");
}

static bool is_comparable(const struct entry *entry)
{
	return entry->name.length && entry->kind != EVCC_ALTERNATIVE;
}

/* From each spelling to its entry, or to null where two different names share it. */
static void index_names(struct map *names, const struct compared_cpu *side, enum spelling spelling)
{
	for (size_t i = 0; i < side->cpu->entry_count; i++) {
		const struct entry *entry = &side->cpu->entries[i];
		struct text name;
		bool is_new;

		if (!is_comparable(entry))
			continue;
		name = spelt(names->arena, entry, spelling);
		is_new = !map_find(names, name);
		if (is_new || (spelling != EXACT && !entry->group))
			map_slot(names, name)->constant = is_new ? entry : NULL;
	}
}

static size_t compare_cpus(const struct compared_cpu *ours, const struct compared_cpu *theirs)
{
	struct arena scratch = {0};
	struct map names[SPELLINGS];
	size_t compared = 0;

	for (enum spelling spelling = EXACT; spelling < SPELLINGS; spelling++) {
		names[spelling] = (struct map){&scratch, NULL};
		index_names(&names[spelling], theirs, spelling);
	}
	for (size_t i = 0; i < ours->cpu->entry_count; i++) {
		const struct entry *entry = &ours->cpu->entries[i];
		const union map_value *slot = NULL;
		const struct entry *other;

		for (enum spelling spelling = EXACT;
		     is_comparable(entry) && !slot && spelling < SPELLINGS; spelling++)
			slot = map_find(&names[spelling], spelt(&scratch, entry, spelling));
		other = slot ? slot->constant : NULL;
		/* Two sources may well choose different defaults among the same masks. */
		if (!other || (has_masks(ours->cpu, entry) && has_masks(theirs->cpu, other) &&
			       entry->terms.code == other->terms.code))
			continue;
		/* A name that both define twice has no one partner. */
		if (entry->defect && other->defect && entry->defect->rule == RULE_DUPLICATE_ENTRY)
			continue;
		compared++;
		if (!any_agree(ours, entry, theirs, other))
			report_difference(ours, entry, theirs, other);
	}
	arena_release(&scratch);
	return compared;
}

static bool lacks_filter(const struct entry *entry)
{
	return entry->defect && entry->defect->rule == RULE_MISSING_FILTER;
}

/* A source that leaves a filter to the user does not differ from one that chooses a value. */
static bool has_terms_of(const struct entry *a, const struct entry *b)
{
	for (size_t i = 0; i < b->uncore->terms.count; i++) {
		const struct uncore_term *term = &b->uncore->terms.items[i];
		const struct uncore_term *own = uncore_term_named(a->uncore, term->name);
		const bool is_filter = !strcmp(term->name, "config1") ||
				       text_starts_with(text_of(term->name), "filter_");

		if (own ? own->value != term->value : !(is_filter && lacks_filter(a)))
			return false;
	}
	return true;
}

static size_t compare_uncore(const struct compared_cpu *ours, const struct compared_cpu *theirs)
{
	const struct model *model = ours->cpu->model;
	size_t compared = 0;

	for (size_t i = 0; i < model->uncore_events.count; i++) {
		const struct entry *entry = &model->uncore_events.items[i];
		size_t count;
		const struct entry *others =
			model_uncore_named(theirs->cpu->model, entry->name, &count);
		const struct entry *partner = others;
		bool agrees = false;

		for (size_t j = 0; j < count; j++) {
			if (strcmp(others[j].uncore->pmu->name, entry->uncore->pmu->name) != 0)
				continue;
			partner = &others[j];
			agrees |= has_terms_of(entry, partner) && has_terms_of(partner, entry);
		}
		compared += count > 0;
		if (count && !agrees)
			report_difference(ours, entry, theirs, partner);
	}
	return compared;
}

struct compared_totals compare_against(struct version *ours, struct version *other)
{
	const struct partners *partners = find_partners(ours, other);
	struct map models_seen = {&ours->job->arena, NULL};
	struct compared_totals comparison = {0};

	for (size_t i = 0; i < ours->job->database.cpus.count; i++) {
		const struct compared_cpu own = compared_cpu_at(ours, i);

		for (size_t j = 0; j < partners[i].count; j++) {
			const struct compared_cpu partner =
				compared_cpu_at(other, partners[i].items[j]);
			const struct model *const models[] = {own.cpu->model, partner.cpu->model};

			comparison.cpus++;
			comparison.names += compare_cpus(&own, &partner);
			/* A hybrid's CPUs share their uncore. */
			if (!map_slot_copy(&models_seen, models, sizeof(models))->number++)
				comparison.names += compare_uncore(&own, &partner);
		}
	}
	return comparison;
}
