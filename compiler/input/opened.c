#include "input/opened.h"

struct map opened_paths(struct job *job)
{
	struct map opened = {&job->arena, NULL};

	for (size_t i = 0; i < job->sources.all.count; i++) {
		const struct source *source = job->sources.all.items[i];
		struct text path = text_of(source->path);

		while (source->on_disk && path.length && !map_slot(&opened, path)->number++) {
			const char *slash = memrchr(path.at, '/', path.length);

			path.length = slash ? (size_t)(slash - path.at) : 0;
		}
	}
	return opened;
}
