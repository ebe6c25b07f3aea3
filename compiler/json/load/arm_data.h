/* Arm's own files: one CPU each, with its id inside. */
#ifndef JSON_LOAD_ARM_DATA_H
#define JSON_LOAD_ARM_DATA_H

#include "json/read/parser.h"

void load_arm_file(struct json_reader *reader, const struct source *source, const char *name);

#endif
