/* The text of mapfile.csv, of Linux or of perfmon. */
#ifndef READ_JSON_MAPFILE_H
#define READ_JSON_MAPFILE_H

#include "machines/map_rows.h"

/* Read the rows of map->source. The caller has set has_ids and kind too. */
void mapfile_read(struct job *job, struct mapfile *map);

/* Whether one of perfmon's files is named as a CPU's core events are. */
bool is_core_file(const char *path);

#endif
