#include "oprofile/read/gather.h"
#include "base/limits.h"

struct gatherer {
	struct oprofile_tree *from;
	struct findings *findings;
	struct arena *scratch;
	struct gathered *cpu;
	struct map visits; /* path to struct inclusion */
};

static const struct parsed_file *parsed(struct gatherer *gatherer, const char *path,
					enum file_kind kind, struct text wanted_at)
{
	const struct tree *tree = gatherer->from->tree;
	union map_value *slot = map_slot(&gatherer->from->files, text_of(path));
	const size_t faults = gatherer->findings->faults;
	struct parsed_file *file = slot->pointer;
	struct source *source = file ? NULL : tree_read(tree, path, wanted_at);

	if (source) {
		file = slot->pointer = oprofile_read_file(tree->job, source, kind);
		file->is_faulty = gatherer->findings->faults > faults;
	} else if (file) {
		/* Each CPU that includes it meets its faults. */
		gatherer->findings->faults += file->is_faulty;
	}
	return file;
}

/* Start on a file, unless this CPU has met it before or has gone too deep. */
static struct inclusion *enter(struct gatherer *gatherer, const char *path,
			       const struct inclusion *parent, struct text where)
{
	struct findings *findings = gatherer->findings;
	union map_value *slot = map_slot(&gatherer->visits, text_of(path));
	struct inclusion *visit = slot->pointer;
	struct finding *finding;
	const int depth = parent ? parent->depth + 1 : 0;

	if (!visit && depth <= LIMIT_INCLUDE_DEPTH) {
		visit = slot->pointer = NEW(gatherer->scratch, struct inclusion);
		*visit = (struct inclusion){parent, where, depth, true};
		return visit;
	}
	if (!visit) {
		finding = report(findings, RULE_OVER_LIMIT, where, where,
				 "includes go past the limit of 16 deep");
		gatherer->cpu->lost_masks = true;
	} else if (visit->open) {
		/* Each CPU on the cycle enters it elsewhere; name one line for all of them. */
		for (const struct inclusion *at = parent; at && at != visit; at = at->parent)
			where = text_compare(at->where, where) < 0 ? at->where : where;
		finding = report(findings, RULE_INCLUDE_CYCLE, where, where,
				 "including %.*s leads back to this file", TEXT_ARGS(where));
	} else {
		finding = report(findings, RULE_INCLUDED_TWICE, where, where,
				 "%s is already included", path);
		finding_note(findings, finding, visit->where, "first included here");
	}
	finding_help(findings, finding, "remove an include");
	return NULL;
}

static const char *path_of(struct gatherer *gatherer, struct text directory, enum file_kind kind)
{
	struct arena *arena = gatherer->findings->arena;

	return path_join(arena, path_normal(arena, directory), file_names[kind]);
}

static void add_mask(struct gatherer *gatherer, const struct mask_record *mask)
{
	struct findings *findings = gatherer->findings;
	union map_value *slot = map_slot(&gatherer->cpu->masks_by_name, mask->name);
	const struct mask_record *first = slot->constant;
	struct finding *finding;

	if (!first) {
		slot->constant = *LIST_ADD(gatherer->scratch, &gatherer->cpu->masks) = mask;
		return;
	}
	finding = advise(findings, RULE_DUPLICATE_MASK, mask->name, mask->name,
			 "rename or remove one", "the mask '%.*s' is defined twice",
			 TEXT_ARGS(mask->name));
	finding_note(findings, finding, first->name, "first defined here");
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_INCLUDE_DEPTH
static void gather_masks(struct gatherer *gatherer, struct text directory,
			 const struct inclusion *parent, struct text where)
{
	const char *path = path_of(gatherer, directory, FILE_MASKS);
	struct inclusion *visit = enter(gatherer, path, parent, where);
	const struct parsed_file *file;

	if (!visit)
		return;
	file = parsed(gatherer, path, FILE_MASKS, where);
	gatherer->cpu->lost_masks |= !file || file->lost_records;
	for (const struct mask_record *mask = file ? file->masks : NULL; mask; mask = mask->next) {
		if (mask->is_include)
			gather_masks(gatherer, mask->name, visit, mask->name);
		else if (mask->name.at)
			add_mask(gatherer, mask);
	}
	visit->open = false;
}

static void gather_mappings(struct gatherer *gatherer, struct text directory)
{
	const char *path = path_of(gatherer, directory, FILE_MAPPINGS);
	const struct parsed_file *file;

	if (!tree_has(gatherer->from->tree, path))
		return;
	file = parsed(gatherer, path, FILE_MAPPINGS, (struct text){0});
	gatherer->cpu->lost_mappings |= !file || file->lost_records;
	*LIST_ADD(gatherer->scratch, &gatherer->cpu->mapping_files) = file ? file->mappings : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_INCLUDE_DEPTH
static void gather_events(struct gatherer *gatherer, struct text directory,
			  const struct inclusion *parent, struct text where)
{
	const char *path = path_of(gatherer, directory, FILE_EVENTS);
	struct inclusion *visit = enter(gatherer, path, parent, where);
	const struct parsed_file *file = visit ? parsed(gatherer, path, FILE_EVENTS, where) : NULL;

	if (file && !parent)
		gatherer->cpu->where = source_start(file->source);
	if (file)
		gather_mappings(gatherer, directory);
	for (const struct event_record *event = file ? file->events : NULL; event;
	     event = event->next) {
		if (event->is_include)
			gather_events(gatherer, event->at.name, visit, event->at.name);
		else
			*LIST_ADD(gatherer->scratch, &gatherer->cpu->definitions) =
				(struct definition){event, visit};
	}
	if (visit)
		visit->open = false;
}

bool gather_cpu(struct oprofile_tree *from, const char *directory, const struct listing *listing,
		struct arena *scratch, struct gathered *cpu)
{
	struct job *job = from->tree->job;
	struct gatherer gatherer = {from, &job->findings, scratch, cpu, {scratch, NULL}};
	const size_t faults = job->findings.faults;
	const struct tree_item *item = listing_find(listing, "cpu");
	struct source *source = item ? tree_read(from->tree, item->path, (struct text){0}) : NULL;

	*cpu = (struct gathered){.name = directory, .masks_by_name = {scratch, NULL}};
	cpu->descriptor = descriptor_for(job, from->built_in, directory,
					 source ? descriptors_parse(job, source, false) : NULL);
	cpu->lost_machines = job->findings.faults > faults;
	cpu->has_descriptor = item || descriptor_is_known(&cpu->descriptor);
	if (job->census) {
		cpu->where = source_start(source_add(&job->sources, directory, 0));
		return true;
	}
	gather_events(&gatherer, text_of(directory), NULL, (struct text){0});
	if (cpu->where.at &&
	    (cpu->definitions.count || listing_find(listing, file_names[FILE_MASKS])))
		gather_masks(&gatherer, text_of(directory), NULL, (struct text){0});
	return cpu->where.at != NULL;
}
