#include "lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void for_each_line(const char *path, bool (*take)(void *context, char *line), void *context)
{
	FILE *file = fopen(path, "re");
	char *line = NULL;
	size_t capacity = 0;

	if (!file)
		return;
	while (getline(&line, &capacity, file) > 0) {
		line[strcspn(line, "\n")] = '\0';
		if (!take(context, line))
			break;
	}
	free(line);
	fclose(file);
}

bool read_first_line(const char *path, char *line, int size)
{
	FILE *file = fopen(path, "re");
	const bool found = file && fgets(line, size, file);

	if (found)
		line[strcspn(line, "\n")] = '\0';
	if (file)
		fclose(file);
	return found;
}
