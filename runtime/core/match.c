/* Choosing CPUs by a machine's id. */
#include "core/match.h"
#include "core/libc.h"
#include "core/schemes/scheme.h"

static bool id_matches(const struct evcc_db *db, const struct evcc_match *match,
		       const struct evcc_id *id)
{
	const struct evcc_range *range =
		EVCC_ARRAY(struct evcc_range, db, ranges) + match->first_range;
	uint32_t tested = 0;
	uint32_t passed = 0;
	const char *name;
	size_t length;

	if (match->kind != id->kind ||
	    (match->is_fallback && id->kind == EVCC_ID_ARM && id->fields[EVCC_ARM_OWN_PMU]))
		return false;
	for (uint32_t i = 0; i < match->range_count; i++, range++) {
		tested |= 1U << range->field;
		if (id->fields[range->field] >= range->low &&
		    id->fields[range->field] <= range->high)
			passed |= 1U << range->field;
	}
	if (passed != tested || !match->name)
		return passed == tested;
	name = EVCC_ARRAY(char, db, names) + match->name;
	length = strlen(name);
	return length <= strlen(id->name) && evcc_same_letters(name, id->name, length) &&
	       (id->kind == EVCC_ID_MODEL || !id->name[length]);
}

/* Whether one of the first `end` matches already gave this kind of core. */
static bool core_is_taken(const struct evcc_db *db, const struct evcc_id *id, uint32_t first,
			  uint32_t end)
{
	const struct evcc_match *matches = EVCC_ARRAY(struct evcc_match, db, matches);
	const struct evcc_cpu_row *cpus = EVCC_ARRAY(struct evcc_cpu_row, db, cpus);

	for (uint32_t i = first; i < end; i++) {
		if (matches[i].cpu != EVCC_NONE &&
		    cpus[matches[i].cpu].pmu == cpus[matches[end].cpu].pmu &&
		    id_matches(db, &matches[i], id))
			return true;
	}
	return false;
}

/* Only the rows of a hybrid test the kind of core. */
static bool is_for_one_kind(const struct evcc_db *db, const struct evcc_match *match)
{
	const struct evcc_range *ranges =
		EVCC_ARRAY(struct evcc_range, db, ranges) + match->first_range;

	for (uint32_t i = 0; i < match->range_count; i++) {
		if (ranges[i].field == EVCC_X86_CORE_TYPE)
			return true;
	}
	return false;
}

static void take_match(const struct evcc_db *db, const struct evcc_match *match,
		       const struct evcc_id *id, struct evcc_cpu *cpu)
{
	evcc_cpu_at(db, match->cpu, cpu);
	cpu->missing = (uint32_t)match->is_fallback << EVCC_FALLBACK_BIT;
	/* A table may serve several families, so only the id can say that this one is a Zen. */
	if (id->kind == EVCC_ID_X86 && id->fields[EVCC_X86_FAMILY] >= EVCC_FIRST_ZEN_FAMILY)
		cpu->flags |= EVCC_ZEN;
}

int evcc_cpu_match(const struct evcc_db *db, const struct evcc_id *id, struct evcc_cpu *cpus,
		   size_t capacity, size_t *count)
{
	const struct evcc_match *matches = EVCC_ARRAY(struct evcc_match, db, matches);
	const struct evcc_cpu_row *rows = EVCC_ARRAY(struct evcc_cpu_row, db, cpus);
	uint32_t first = 0;
	uint32_t spent = 0; /* an input whose answer is left out: its later rows would be wrong */

	*count = 0;
	if (db->format != EVCC_TABLE_FORMAT)
		return EVCC_BAD_TABLES;
	for (uint32_t i = 0; i < db->match_count; i++) {
		const struct evcc_match *match = &matches[i];

		if (*count && match->input != matches[first].input)
			break;
		if ((spent && match->input == spent) || !id_matches(db, match, id))
			continue;
		if (match->cpu == EVCC_NONE) {
			spent = match->input;
			continue;
		}
		if (!*count)
			first = i;
		else if (!rows[match->cpu].pmu || core_is_taken(db, id, first, i))
			continue;
		if (*count < capacity)
			take_match(db, match, id, &cpus[*count]);
		++*count;
		if (rows[match->cpu].pmu && is_for_one_kind(db, match))
			continue;
		/* A hybrid's table may also serve a model with only that core (Alder Lake-N). */
		if (*count <= capacity)
			cpus[*count - 1].pmu = "";
		break;
	}
	if (!*count)
		return EVCC_UNKNOWN_CPU;
	return *count > capacity ? EVCC_HYBRID : 0;
}

/* Whether an earlier row of the same input has answered, or said that there is no answer. */
static bool input_has_answered(const struct evcc_db *db, const struct evcc_id *id, uint32_t end)
{
	const struct evcc_match *matches = EVCC_ARRAY(struct evcc_match, db, matches);

	for (uint32_t i = 0; i < end; i++) {
		if (matches[i].input == matches[end].input && id_matches(db, &matches[i], id) &&
		    (matches[i].cpu == EVCC_NONE ||
		     (matches[i].is_fallback == matches[end].is_fallback &&
		      !is_for_one_kind(db, &matches[i]))))
			return true;
	}
	return false;
}

bool evcc_next_match(const struct evcc_cpu *own, const struct evcc_id *id, uint32_t *cursor,
		     struct evcc_cpu *cpu)
{
	const struct evcc_db *db = own->db;

	while (*cursor < db->match_count) {
		const uint32_t index = (*cursor)++;
		const struct evcc_match *match = EVCC_ARRAY(struct evcc_match, db, matches) + index;

		if (match->cpu == EVCC_NONE || !id_matches(db, match, id) ||
		    input_has_answered(db, id, index))
			continue;
		take_match(db, match, id, cpu);
		if (cpu->row != own->row && (!is_for_one_kind(db, match) ||
					     evcc_is_text(cpu->pmu, strlen(cpu->pmu), own->pmu)))
			return true;
	}
	return false;
}
