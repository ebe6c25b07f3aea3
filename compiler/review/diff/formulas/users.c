/* Formulas are only split into words here, so that one with a mistake still has its inputs. */
#include "review/diff/formulas/users.h"
#include "base/limits.h"
#include "machines/map_rows.h"

#include <ctype.h>

/*
 * Many events may each reach many metrics, so the lists could grow with the square of the input.
 * Together they get this many steps for each use of a name, and after that a few steps each.
 */
#define STEPS_FOR_A_USE 64
#define LEAST_STEPS 16

struct user {
	struct operand metric;
	size_t visit; /* the number of the last search that reached it */
};

struct use {
	struct user *user;
	const char *core; /* the kind of core that it takes the name from, or null for any */
	struct use *next;
};

struct name_facts {
	struct use *uses;
	unsigned defined_for; /* core_bit of each metric of this name in the new version */
	bool is_metric;       /* in either version */
};

struct users {
	struct map names; /* in lower case, to their struct name_facts */
	size_t steps_left;
	size_t visits;
	LIST(struct operand) queue;
};

static const char *core_named(struct text name)
{
	const struct core_kind *kind = core_kind_of_pmu(text_trim(name));

	return kind ? kind->pmu : NULL;
}

const char *core_of_record(struct table *table, struct record *record)
{
	return record->pmu ? record->pmu
			   : core_named(field_value(fields_of(table, record), "Unit"));
}

static struct name_facts *facts_of(struct users *users, struct text name)
{
	char folded[LIMIT_NAME_BYTES];
	size_t length = 0;
	union map_value *slot;

	for (size_t i = 0; i < name.length && length < sizeof(folded); i++) {
		if (name.at[i] != '\\')
			folded[length++] = (char)tolower((unsigned char)name.at[i]);
	}
	slot = map_slot_copy(&users->names, folded, length);
	if (!slot->pointer)
		slot->pointer = NEW(users->names.arena, struct name_facts);
	return slot->pointer;
}

/* How much of the text is one name, in which a hyphen has a backslash before it. */
static size_t name_length(struct text text)
{
	size_t length = 0;

	for (; length < text.length; length++) {
		const char byte = text.at[length];

		if (byte == '\\' && length + 1 < text.length && text.at[length + 1] == '-')
			length++;
		else if (!isalnum((unsigned char)byte) && byte != '_' && byte != '.')
			break;
	}
	return length;
}

static void add_use(struct users *users, struct user *user, struct text name, const char *core)
{
	struct name_facts *facts = facts_of(users, name);
	const struct use use = {user, core, facts->uses};

	if (facts->uses && facts->uses->user == user && facts->uses->core == core)
		return;
	facts->uses = arena_copy(users->names.arena, &use, sizeof(use));
	users->steps_left += STEPS_FOR_A_USE;
}

static void add_uses(struct users *users, struct user *user, struct text rest)
{
	const char *core = user->metric.core;

	while (rest.length) {
		const struct text name = {rest.at, name_length(rest)};

		rest = text_after(rest, name.length ? name.length : 1);
		if (!name.length)
			continue;
		if (rest.length && rest.at[0] == '@' && core_named(name)) {
			core = core_named(name);
		} else {
			add_use(users, user, name, core);
			core = user->metric.core;
		}
	}
}

static unsigned core_bit(const char *core)
{
	return core ? 2U << (core_kind_of_pmu(text_of(core)) - core_kinds) : 1;
}

static void add_user(struct users *users, struct table *table, struct record *record)
{
	const struct record_fields *fields = fields_of(table, record);
	struct user *user = NEW(table->arena, struct user);
	struct name_facts *facts = facts_of(users, fields->metric);

	user->metric = (struct operand){fields->metric, core_of_record(table, record),
					field_value(fields, "Compat"), .is_metric = true};
	facts->is_metric = true;
	facts->defined_for |= core_bit(user->metric.core);
	add_uses(users, user,
		 fields->aliases.count ? field_value(fields, "Events") : formula_in(fields));
}

static struct users *users_of(struct comparison *comparison)
{
	struct users *users = comparison->users;

	if (users)
		return users;
	users = comparison->users = NEW(&comparison->scratch, struct users);
	users->names.arena = &comparison->scratch;
	for (size_t i = 0; i < comparison->tables[NEW]->records.count; i++) {
		struct record *record = &comparison->tables[NEW]->records.items[i];

		if (record->is_metric)
			add_user(users, comparison->tables[NEW], record);
	}
	for (size_t i = 0; i < comparison->tables[OLD]->records.count; i++) {
		struct record *record = &comparison->tables[OLD]->records.items[i];

		if (record->is_metric)
			facts_of(users, fields_of(comparison->tables[OLD], record)->metric)
				->is_metric = true;
	}
	return users;
}

bool is_metric_of_either(struct comparison *comparison, struct text name)
{
	return facts_of(users_of(comparison), name)->is_metric;
}

static bool is_use_of(const struct use *use, const struct operand *operand)
{
	const struct operand *metric = &use->user->metric;

	/* A metric that names itself means the event of that name. */
	if (operand->is_metric && text_equal(operand->name, metric->name))
		return false;
	/* Only two metrics' "Compat" are compared, since an event's may be a pattern. */
	if (operand->is_metric && operand->compat.length && metric->compat.length &&
	    !text_equal(operand->compat, metric->compat))
		return false;
	return !use->core || !operand->core || !strcmp(use->core, operand->core);
}

void list_users(struct comparison *comparison, struct operand operand, struct change *change)
{
	struct arena *scratch = &comparison->scratch;
	struct users *users = users_of(comparison);
	struct names *names = &change->names[METRICS_REACHED];

	if (operand.is_gone && facts_of(users, operand.name)->defined_for &
				       (operand.core ? core_bit(operand.core) | 1 : ~0U))
		return;
	users->visits++;
	users->steps_left += LEAST_STEPS;
	users->queue.count = 0;
	*LIST_ADD(scratch, &users->queue) = operand;
	for (size_t i = 0; i < users->queue.count && !change->reaches_more; i++) {
		const struct operand used = users->queue.items[i];
		const struct use *use = facts_of(users, used.name)->uses;

		for (; use && users->steps_left; use = use->next, users->steps_left--) {
			if (use->user->visit == users->visits || !is_use_of(use, &used))
				continue;
			use->user->visit = users->visits;
			*LIST_ADD(scratch, &users->queue) = use->user->metric;
			*LIST_ADD(scratch, names) = use->user->metric.name;
		}
		change->reaches_more = use;
	}
	settle_names(names);
}

static int by_text(const void *a, const void *b)
{
	return text_compare(*(const struct text *)a, *(const struct text *)b);
}

void settle_names(struct names *names)
{
	size_t kept = 0;

	sort_items(names->items, names->count, sizeof(struct text), by_text);
	for (size_t i = 0; i < names->count; i++) {
		if (!kept || !text_equal(names->items[kept - 1], names->items[i]))
			names->items[kept++] = names->items[i];
	}
	names->count = kept;
}
