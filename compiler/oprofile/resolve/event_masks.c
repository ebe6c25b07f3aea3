/* An event's default, and the entries for its masks. */
#include "base/limits.h"
#include "oprofile/resolve/resolver.h"

/* Whether it is the mask of events that have none, which is usually called zero. */
static bool is_zero_mask(const struct mask_record *mask)
{
	return mask->entry_count == 1 && !mask->entries->terms.mask && !mask->entries->name.length;
}

void add_entry(struct resolver *resolver, const struct entry *entry)
{
	if (resolver->entries.count + resolver->dropped < LIMIT_NAMES) {
		*LIST_ADD(resolver->arena, &resolver->entries) = *entry;
	} else if (!resolver->full) {
		resolver->full = true;
		advise(resolver->findings, RULE_OVER_LIMIT, entry->event_at->name, NO_SUBJECT,
		       "split it into several CPUs", "%s goes past the limit of 1,000,000 names",
		       resolver->cpu->name);
	}
}

static struct entry entry_of_event(const struct event_record *record)
{
	return (struct entry){
		.name = record->at.name,
		.description = record->description,
		.terms = {.code = record->code, .marks = record->marks},
		.event_at = &record->at,
		.counters = record->counters,
		.minimum = record->minimum,
		.filter = record->filter,
	};
}

static struct text joined_name(struct arena *arena, struct text event, struct text mask)
{
	char *joined = arena_take(arena, event.length + 1 + mask.length);

	memcpy(joined, event.at, event.length);
	joined[event.length] = '.';
	memcpy(joined + event.length + 1, mask.at, mask.length);
	return (struct text){joined, event.length + 1 + mask.length};
}

static struct evcc_terms selection_of(const struct mask_record *mask, const struct mask_entry *item)
{
	struct evcc_terms terms = item->terms;

	terms.marks |= mask->marks;
	return terms;
}

/* The entry that has this name and, if there are several, encodes as they do. */
static const struct mask_entry *default_by_name(const struct mask_record *mask, int *status)
{
	const struct mask_entry *found = NULL;

	*status = EVCC_UNKNOWN_MASK;
	for (const struct mask_entry *item = mask->entries; item; item = item->next) {
		if (!text_equal(item->name, mask->default_text))
			continue;
		if (!found) {
			found = item;
			*status = 0;
		} else if (evcc_fields_differing(&item->terms, &found->terms)) {
			*status = EVCC_AMBIGUOUS;
		}
	}
	return found;
}

/* The entry that the default comes from or, if several make it up, the one with the top bit. */
static const struct mask_entry *default_by_number(const struct mask_record *mask, int *status)
{
	struct evcc_choice choice = {.wanted = (uint32_t)mask->default_value};
	const struct mask_entry *found = mask->entries;
	uint32_t index = 0;

	for (const struct mask_entry *item = mask->entries; item; item = item->next) {
		const struct evcc_terms terms = selection_of(mask, item);

		evcc_choice_offer(&choice, index++, &terms);
	}
	*status = mask->default_value > UINT32_MAX ? EVCC_UNKNOWN_MASK
						   : evcc_choice_result(&choice, &index);
	if (*status == EVCC_UNKNOWN_MASK)
		return NULL;
	for (; found && index; index--)
		found = found->next;
	for (const struct mask_entry *item = found; item; item = item->next) {
		if (item->terms.mask > found->terms.mask && !(item->terms.mask & ~choice.wanted) &&
		    evcc_same_but_mask(&item->terms, &found->terms))
			found = item;
	}
	return found;
}

static void find_default(struct resolver *resolver, struct mask_use *result)
{
	const struct mask_record *mask = result->mask;
	const char *problem = mask->default_is_number ? "is not made of the mask's entries"
						      : "is not the name of an entry";
	struct finding *finding;
	int status;

	result->item = mask->default_is_number ? default_by_number(mask, &status)
					       : default_by_name(mask, &status);
	if (result->item && !status) {
		result->defect = result->item->defect;
		return;
	}
	result->defect = finding =
		advise(resolver->findings, RULE_BAD_DEFAULT, mask->default_text, mask->name,
		       "give the name of one entry, or 0x and a value that only one has",
		       "the default '%.*s' %s", TEXT_ARGS(mask->default_text),
		       result->item ? "matches entries that encode differently" : problem);
	if (result->item)
		finding_note(resolver->findings, finding, result->item->at.name, "one of them");
}

static const struct mask_use *use_mask(struct resolver *resolver, const struct event_record *record,
				       struct text name)
{
	const union map_value *defined = map_find(&resolver->gathered->masks_by_name, name);
	const struct mask_record *mask = defined ? defined->constant : NULL;
	union map_value *slot;

	if (!mask && !resolver->gathered->lost_masks)
		advise(resolver->findings, RULE_UNDEFINED_MASK, name, record->at.name,
		       "define it in unit_masks, which needs includes of its own",
		       "%s has no mask '%.*s'", resolver->cpu->name, TEXT_ARGS(name));
	if (!mask || mask->broken)
		return NULL;
	slot = map_slot(&resolver->mask_uses, name);
	if (!slot->pointer) {
		struct mask_use *use = slot->pointer = NEW(resolver->scratch, struct mask_use);

		use->mask = mask;
		find_default(resolver, use);
	}
	return slot->pointer;
}

const struct mask_list *find_masks(struct resolver *resolver, const struct event_record *record)
{
	struct text rest = record->masks;
	struct mask_list *list;
	struct text name;
	bool sound = true;

	/* Most events have the masks of the line before. */
	if (resolver->last_masks && text_equal(resolver->last_masks->text, rest))
		return resolver->last_masks;
	list = NEW(resolver->scratch, struct mask_list);
	list->text = rest;
	for (int count = 1; text_split(&rest, ',', &name); count++) {
		const struct mask_use *use;

		if (count > LIMIT_MASKS) {
			advise(resolver->findings, RULE_OVER_LIMIT, record->masks, record->at.name,
			       "make one mask of them",
			       "the event goes past the limit of 16 masks");
			return NULL;
		}
		use = use_mask(resolver, record, name);
		sound = sound && use;
		if (!use)
			continue;
		*LIST_ADD(resolver->scratch, &list->uses) = use;
		list->entry_count += is_zero_mask(use->mask) ? 0 : use->mask->entry_count;
	}
	return resolver->last_masks = sound ? list : NULL;
}

/* With um:a,b the defaults are ORed, so at most one may set cmask. */
static const struct finding *add_default(struct resolver *resolver, struct entry *entry,
					 const struct mask_use *chosen)
{
	const struct mask_record *mask = chosen->mask;
	const struct mask_entry *item = chosen->item;
	struct evcc_terms *terms = &entry->terms;
	uint64_t value = (uint32_t)mask->default_value;

	if (item && !mask->default_is_number)
		value = item->terms.mask;
	if (item && (!entry->mask_at || value > terms->mask))
		entry->mask_at = &item->at;
	terms->mask |= value;
	terms->marks |= terms->marks & (EVCC_BITMASK | EVCC_EXCLUSIVE) ? 0 : mask->marks;
	if (!item || chosen->defect)
		return chosen->defect;
	terms->marks |= item->terms.marks | (mask->default_is_number ? 0 : EVCC_NAMED_DEFAULT);
	if (item->name.length && resolver->corrections.nodes) {
		entry->name = joined_name(resolver->scratch, entry->event_at->name, item->name);
		correct_entry(resolver, entry);
		entry->name = entry->event_at->name;
	}
	if (!item->terms.cmask || !terms->cmask || item->terms.cmask == terms->cmask) {
		terms->cmask |= item->terms.cmask;
		return NULL;
	}
	return advise(resolver->findings, RULE_BAD_DEFAULT, entry->name, entry->name,
		      "give the event one mask",
		      "the defaults of the masks of %.*s have different cmasks",
		      TEXT_ARGS(entry->name));
}

struct entry entry_with_default(struct resolver *resolver, const struct event_record *record,
				const struct mask_list *masks)
{
	struct entry entry = entry_of_event(record);

	for (size_t i = 0; i < masks->uses.count; i++)
		entry_withhold_name(&entry, add_default(resolver, &entry, masks->uses.items[i]));
	correct_entry(resolver, &entry);
	return entry;
}

/* Returns whether the entry is worth keeping beside the one that already has its name. */
static bool settle_repeat(struct resolver *resolver, struct entry *first, struct entry *entry)
{
	const struct text name = entry->mask_at->name;
	struct finding *finding;

	if (!evcc_fields_differing(&first->terms, &entry->terms))
		return false;
	if (first->terms.code != entry->terms.code)
		return false; /* a later line with another code: the first one wins */
	finding = advise(resolver->findings, RULE_DUPLICATE_ENTRY, name, name, "rename one",
			 "%.*s has two masks named '%.*s'", TEXT_ARGS(entry->event_at->name),
			 TEXT_ARGS(name));
	finding_note(resolver->findings, finding, first->mask_at->name, "the other one");
	entry_withhold_name(first, finding);
	entry_withhold_name(entry, finding);
	return true;
}

static void add_mask_entry(struct resolver *resolver, const struct event_record *record,
			   const struct mask_record *mask, const struct mask_entry *item)
{
	struct entry entry = entry_of_event(record);
	union map_value *slot;

	entry.kind = EVCC_MASK;
	entry.name = item->name.length ? joined_name(resolver->arena, record->at.name, item->name)
				       : (struct text){0};
	entry.description = item->description;
	entry.terms = selection_of(mask, item);
	entry.terms.code = record->code;
	entry.terms.marks |= record->marks;
	entry.mask_at = &item->at;
	entry.defect = item->defect;
	correct_entry(resolver, &entry);
	if (item->name.length) {
		slot = map_slot(&resolver->mask_names, entry.name);
		if (slot->number &&
		    !settle_repeat(resolver, &resolver->entries.items[slot->number - 1], &entry) &&
		    resolver->entries.count + ++resolver->dropped < LIMIT_NAMES)
			return;
		if (!slot->number && resolver->entries.count + resolver->dropped < LIMIT_NAMES)
			slot->number = resolver->entries.count + 1;
	}
	add_entry(resolver, &entry);
}

void add_masks(struct resolver *resolver, size_t event, const struct event_record *record,
	       const struct mask_list *masks)
{
	const struct entry *head = &resolver->entries.items[event];
	const bool head_is_zero = !head->terms.mask && !head->defect;
	const bool is_alternative = head->terms.code != record->code;

	for (size_t i = 0; i < masks->uses.count; i++) {
		const struct mask_record *mask = masks->uses.items[i]->mask;

		if (is_zero_mask(mask) && head_is_zero)
			continue;
		for (const struct mask_entry *item = mask->entries; item && !resolver->full;
		     item = item->next) {
			if (item->name.length || !is_alternative)
				add_mask_entry(resolver, record, mask, item);
		}
	}
}
