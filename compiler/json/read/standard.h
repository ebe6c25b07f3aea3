/* The entries at the top of a Linux architecture's directory, which "ArchStdEvent" names. */
#ifndef JSON_READ_STANDARD_H
#define JSON_READ_STANDARD_H

#include "json/read/values.h"

/* Add a file's entries to a map, which starts as {the job's arena}. */
void standard_read(struct json_reader *reader, const struct source *source, struct map *standard);

bool standard_has(const struct map *standard, const char *name);

/* Fill in a record from the entry that it names. Returns false after reporting that none does. */
bool standard_inherit(const struct map *standard, struct json_record *record);

#endif
