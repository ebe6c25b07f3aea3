/*
 * What every input format is read into: CPUs, each a flat list of entries with their locations.
 * Includes, pooled masks and defaults are already resolved. Everything lives in the job's arena.
 */
#ifndef IR_IR_H
#define IR_IR_H

#include "core/choice.h"
#include "core/schemes/scheme.h"
#include "findings/findings.h"
#include "ir/metric.h"

/* Where an event's fields stand in its source. One that the source lacks points at the name. */
struct event_places {
	struct text name, code, counters, minimum;
};

/* The same for one entry of a mask. With no name of its own, `name` is the value. */
struct mask_places {
	struct text name, value, flags;
};

/* One line of event_mappings. */
struct mapping {
	struct text where; /* the code */
	uint64_t code;
	uint64_t mmcr0, mmcr1, mmcra;
	const struct finding *defect;
	struct mapping *next; /* in the file */
};

/* A family of uncore PMUs in one model, such as the boxes uncore_cha_N. */
struct uncore_pmu {
	const char *name;        /* as perf makes it from the events' "Unit" */
	const char *driver_name; /* what Linux's driver calls it, if that differs; or null */
	const struct pmu_layout *layout; /* the driver's fields; null where they are not known */
	bool lacks_driver;
};

/* A value for one field of an uncore PMU. */
struct uncore_term {
	const char *name;
	uint64_t value;
	struct text where;
};

/* What an entry for an uncore event has in place of its terms. */
struct uncore_event {
	const struct uncore_pmu *pmu;
	LIST(struct uncore_term) terms; /* as in struct evcc_uncore; none has the value 0 */
	struct text compat, scale, unit;
	bool per_package;
};

/*
 * One way to program a counter. An event stands first, with the encoding of its default mask, then
 * its alternatives, then its masks. In vendor JSON each name is an event, dots and all.
 */
struct entry {
	struct text name; /* "EVENT" or "EVENT.mask"; empty for a mask that has only a number */
	struct text description;      /* after text_tidy */
	struct text long_description; /* empty unless it says more */
	struct evcc_terms terms;
	const struct event_places *event_at;
	const struct mask_places *mask_at; /* what gave the mask; null in JSON */
	const struct mapping *mapping;     /* on a grouped POWER CPU */
	struct uncore_event *uncore;       /* null for a core event */
	const struct finding *defect;      /* why it is withheld, or null */
	uint32_t counters; /* a bit for each programmable one; all bits where the file lists none */
	uint32_t minimum;
	uint32_t period;      /* suggested; 0 if none */
	uint32_t group;       /* the n of _GRPn on a grouped POWER CPU, otherwise 0 */
	uint8_t kind;         /* enum evcc_row_kind */
	uint8_t filter;       /* the CPUID bit that marks it missing, plus one; 0 if none */
	uint8_t config1_kind; /* enum evcc_config1_kind */
	bool defect_in_name;  /* only the name is withheld: the number still works */
};

/* A name that the input has and evcc does not compile. */
struct skipped {
	struct text name;
	bool is_metric; /* otherwise an uncore event */
};

enum input_format {
	FORMAT_OPROFILE,
	FORMAT_LINUX,
	FORMAT_PERFMON,
	FORMAT_ARM
};

/* A kind of machine. Most have one core PMU; a hybrid has one for each kind of core. */
struct model {
	const char *name;        /* such as "x86/alderlake" */
	LIST(struct cpu *) cpus; /* those being compiled, in the order of database.cpus */
	LIST(struct uncore_pmu *) uncore_pmus;
	LIST(struct entry) uncore_events; /* once loaded, as settle_uncore_events leaves them */
	LIST(struct skipped) skipped;
	struct metric_set metrics;
};

/* A core PMU and its events. Users know it as a CPU, such as x86/alderlake/cpu_core. */
struct cpu {
	const char *name;
	struct model *model;
	struct text where; /* the start of its main file */
	enum input_format format;
	struct text title, manual;
	struct text default_event; /* empty if there is none */
	const char *pmu;           /* for one kind of core on a hybrid; otherwise null */
	uint32_t default_period;
	int32_t number;    /* OProfile's, or -1 */
	uint16_t revision; /* of an Arm telemetry file: 1 + (major << 4 | minor); otherwise 0 */
	enum evcc_scheme scheme;
	uint8_t code_bits, mask_bits;
	uint8_t counters;
	uint8_t flags; /* enum evcc_cpu_flag */
	bool grouped;  /* codes are keys into event_mappings */

	/* In JSON, names that share the part before their first dot are next to each other. */
	struct entry *entries;
	size_t entry_count;
};

struct range {
	uint64_t low, high; /* both included */
};

/* The values that a field of a machine's id may have: sorted, with gaps between. None means any. */
struct ranges {
	struct range *items;
	size_t count;
	size_t capacity;
};

/* A set of machines: those of this kind and name whose every field is in its ranges. */
struct machines {
	enum evcc_id_kind kind;
	struct text name; /* the vendor, platform or model; empty for any */
	struct ranges fields[EVCC_ID_FIELDS];
	const struct cpu *cpu; /* null for a map-file row whose table is not being compiled */
	struct text row;       /* the id as its map file spells it; otherwise absent */
	uint32_t map_file;     /* a number from 1 that rows of one map file share; otherwise 0 */
	bool is_fallback;
};

struct database {
	LIST(struct model *) models;    /* in the order of their first CPUs; each has one */
	LIST(struct cpu *) cpus;        /* by input, then by name */
	LIST(struct machines) machines; /* the first that matches wins, fallbacks aside */

	/* Linux's sys/ directories: models with no CPU, for devices that any machine may have. */
	LIST(struct model *) systems;
	struct metric_set system_metrics; /* those of all of them */
	size_t dropped_metrics;           /* left out, since events that they need are */
	size_t generic_events;            /* left out, since the kernel has them on every machine */
};

/* What a scheme is called in descriptors, and how wide its fields are. */
struct scheme_facts {
	const char *name;
	uint8_t code_bits, mask_bits;
	uint32_t fields; /* beside code and mask: EVCC_FIELD_BIT of each */
	uint32_t facts;  /* enum evcc_scheme_fact */
};

extern const struct scheme_facts schemes[EVCC_SCHEME_COUNT];

static inline bool scheme_has_field(enum evcc_scheme scheme, enum evcc_field field)
{
	return schemes[scheme].fields >> field & 1;
}

static inline bool cpu_has_field(const struct cpu *cpu, enum evcc_field field)
{
	return scheme_has_field(cpu->scheme, field);
}

static inline bool cpu_is(const struct cpu *cpu, enum evcc_scheme_fact fact)
{
	return schemes[cpu->scheme].facts & fact;
}

static inline bool same_registers(const struct mapping *a, const struct mapping *b)
{
	return a->mmcr0 == b->mmcr0 && a->mmcr1 == b->mmcr1 && a->mmcra == b->mmcra;
}

/* Where an entry is defined: at its own name. */
static inline struct text entry_place(const struct entry *entry)
{
	return entry->kind == EVCC_MASK ? entry->mask_at->name : entry->event_at->name;
}

/* Withhold an entry, unless it already is. */
static inline void entry_withhold(struct entry *entry, const struct finding *defect)
{
	if (defect && (!entry->defect || entry->defect_in_name)) {
		entry->defect = defect;
		entry->defect_in_name = false;
	}
}

/* Withhold an entry's name, leaving it to be chosen by number. */
static inline void entry_withhold_name(struct entry *entry, const struct finding *defect)
{
	if (defect && !entry->defect) {
		entry->defect = defect;
		entry->defect_in_name = true;
	}
}

/* What an Intel event for load latency or precise stores is marked with, whatever its file says. */
#define LATENCY_MARKS (EVCC_PRECISE | EVCC_SAMPLED_ONLY)

/* Mark an Intel entry that has an extra register and no value for it. */
static inline void entry_needs_config1(struct entry *entry)
{
	entry->terms.marks |= EVCC_NEEDS_CONFIG1;
	if (evcc_is_latency_code((uint8_t)entry->terms.code))
		entry->terms.marks |= LATENCY_MARKS;
}

bool cpu_is_power(const struct cpu *cpu);

/* The bits of a POWER code that only choose its counter (arch/powerpc/perf/isa207-common.h). */
#define POWER_COUNTER UINT64_C(0xf0000)

/* The index of the next event after the one at `index`, or the count of entries. */
size_t family_end(const struct cpu *cpu, size_t index);

/* The first entry with this exact name, which on POWER may lack _GRPn; or null. Linear. */
const struct entry *cpu_find_entry(const struct cpu *cpu, struct text name);

/* A POWER name without its _GRPn, and n; any other name whole, and 0. */
struct text name_without_group(struct text name, uint32_t *group);

#endif
