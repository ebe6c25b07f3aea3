#include "base/output_files.h"
#include "base/path.h"
#include "base/terminal.h"
#include "review/vetting.h"

struct patch {
	LIST(struct repair) repairs;
	bool unsure; /* the file has no certain meaning to keep */
};

static int by_place(const void *a, const void *b)
{
	const struct text left = ((const struct repair *)a)->old;
	const struct text right = ((const struct repair *)b)->old;

	if (left.at != right.at)
		return left.at < right.at ? -1 : 1;
	return (left.length > right.length) - (left.length < right.length);
}

static struct text repaired(struct arena *arena, const struct source *source, struct patch *patch)
{
	const char *copied = source->bytes;
	struct buffer buffer = {0};
	struct text result;

	sort_items(patch->repairs.items, patch->repairs.count, sizeof(struct repair), by_place);
	for (size_t i = 0; i < patch->repairs.count; i++) {
		const struct repair *repair = &patch->repairs.items[i];

		put_bytes(&buffer, copied, (size_t)(repair->old.at - copied));
		put(&buffer, repair->replacement);
		copied = repair->old.at + repair->old.length;
	}
	put_bytes(&buffer, copied, (size_t)(source->bytes + source->size - copied));
	result = (struct text){buffer.length ? arena_copy(arena, buffer.bytes, buffer.length) : "",
			       buffer.length};
	buffer_release(&buffer);
	return result;
}

bool fix_files(struct job *job, char *const *inputs, size_t count, size_t *fixed)
{
	struct patch *patches = NEW_ARRAY(&job->arena, struct patch, job->sources.all.count);
	LIST(struct output) outputs = {0};

	findings_sort(&job->findings);
	for (size_t i = 0; i < job->findings.all.count; i++) {
		const struct finding *finding = job->findings.all.items[i];
		struct patch *patch = &patches[finding->source->order];

		patch->unsure |= rules[finding->rule].level == LEVEL_FATAL;
		for (size_t j = 0; !finding->hidden && j < finding->repairs.count; j++)
			*LIST_ADD(&job->arena, &patch->repairs) = finding->repairs.items[j];
	}
	for (size_t i = 0; i < job->sources.all.count; i++) {
		const struct source *source = job->sources.all.items[i];

		if (!patches[i].repairs.count ||
		    !path_below_inputs(text_of(source->path), inputs, count).at)
			continue;
		if (patches[i].unsure || findings_flooded(&job->findings))
			complain("%s is left as it is until the errors are mended", source->path);
		else if (is_read_only(source->path))
			complain("%s is read-only, and is left as it is", source->path);
		else
			*LIST_ADD(&job->arena, &outputs) = (struct output){
				source->path, repaired(&job->arena, source, &patches[i])};
	}
	*fixed = outputs.count;
	return outputs_write(outputs.items, outputs.count);
}
