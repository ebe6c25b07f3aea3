/* From a draft to a CPU: entries in order, each name once, with counters and a default event. */
#ifndef JSON_READ_FINISH_H
#define JSON_READ_FINISH_H

#include "json/read/draft.h"

void draft_finish(struct job *job, const struct draft *draft, struct cpu *cpu);

#endif
