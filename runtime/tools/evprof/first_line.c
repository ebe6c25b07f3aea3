#include "first_line.h"

#include <stdio.h>
#include <string.h>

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
