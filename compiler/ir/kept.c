#include "ir/kept.h"

struct kept_file *job_keep_file(struct job *job, const char *owner, const struct source *source,
				enum kept_kind kind)
{
	const struct kept_file file = {.owner = owner, .source = source, .kind = kind};

	if (!job->keeps_records || !source)
		return NULL;
	return *LIST_ADD(&job->arena, &job->kept_files) =
		       arena_copy(&job->arena, &file, sizeof(file));
}
