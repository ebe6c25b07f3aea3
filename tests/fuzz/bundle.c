/* A bundle is several files in one: a line "-- PATH --" starts each. */
#include "fuzz.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#define MOST_FILES 12

/* The path of a heading, or null. It cannot leave the directory: no part starts with a dot. */
static char *heading_path(struct arena *arena, struct text line)
{
	static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
				      "0123456789_-./";
	char *path;

	if (line.length < 7 || line.length > 100 || memcmp(line.at, "-- ", 3) != 0 ||
	    memcmp(line.at + line.length - 3, " --", 3) != 0)
		return NULL;
	path = format_string(arena, "/%.*s", (int)line.length - 6, line.at + 3);
	return path[strspn(path, allowed)] || strstr(path, "/.") ? NULL : path;
}

static FILE *create(char *path, size_t existing)
{
	for (char *slash = path + existing; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		mkdir(path, 0700);
	}
	return fopen(path, "w");
}

char *bundle_unpack(struct arena *arena, const char *preamble, struct text bundle)
{
	const char *temporary = getenv("TMPDIR");
	char *directory = format_string(arena, "%s/fuzz-XXXXXX", temporary ? temporary : "/tmp");
	struct text parts[] = {text_of(preamble), bundle};
	size_t file_count = 0;
	FILE *file = NULL;

	REQUIRE(mkdtemp(directory));
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		struct text line;

		while (parts[i].length && text_split(&parts[i], '\n', &line)) {
			const char *path = heading_path(arena, line);

			if (path && file_count++ < MOST_FILES) {
				if (file)
					fclose(file);
				file = create(format_string(arena, "%s%s", directory, path),
					      strlen(directory));
			} else if (file) {
				fwrite(line.at, 1, line.length + (parts[i].at != NULL), file);
			}
		}
	}
	if (file)
		fclose(file);
	return directory;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
	(void)status, (void)kind, (void)place;
	return remove(path);
}

void bundle_remove(const char *directory)
{
	REQUIRE(!nftw(directory, remove_one, 8, FTW_DEPTH | FTW_PHYS));
}
