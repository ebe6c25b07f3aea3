/* evhelp: OProfile's ophelp, on compiled tables. */
#ifndef EVHELP_H
#define EVHELP_H

#include "tools/common/escape.h"

#include <evcc.h>
#include <stdio.h>

struct request {
	struct evcc_cpu cpu;
	const char *const *specs;
	size_t count;
	bool counting;  /* -i: the specs have no count */
	bool callgraph; /* which raises each minimum count */
};

/* Each prints its answer, or says why there is none and returns false. */
bool show_counters(const struct request *request);
bool show_unit_mask(const struct request *request);
bool show_extra_mask(const struct request *request);
bool show_code(const struct request *request);
bool show_default_event(const struct evcc_cpu *cpu);

void list_as_text(const struct evcc_cpu *cpu);
void list_as_xml(const struct evcc_cpu *cpu);

/* The mask that an event's default is called by in its file; null if it goes by a number. */
const char *default_mask_name(const struct evcc_cpu *cpu, const struct evcc_event *event);

/* What follows the event in "EVENT.mask". */
const char *mask_name(const char *name);

/* ophelp's word for an event that takes no counter, or null. */
const char *extension_name(uint32_t marks);

/* Print "evhelp: " and one line on standard error. Returns false. */
bool fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These depend on the system. */
bool detect_cpu(struct evcc_cpu *cpu);
bool find_kernel_events(const char *name, struct evcc_cpu *cpu);

#endif
