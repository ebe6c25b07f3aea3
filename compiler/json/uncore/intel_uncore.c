/* The facts here are from Linux's arch/x86/events/intel/uncore.h, uncore_snb.c and uncore_snbep.c.
 */
#include "json/uncore/intel_uncore.h"

#include <evcc/uncore.h>
#include <fnmatch.h>

/* The code of a fixed counter, and with a mask that of a free-running one. */
#define FIXED_CODE 0xff

/* What differs between generations, and no key in a file says. */
static const struct generation {
	const char *name;
	const char *clock_pmu; /* where the unit NCU is */
	bool has_occ_sel;      /* its PCU has no umask, only the top two bits under this name */
	bool lacks_bandwidth_out;
} generations[] = {
	{"sandybridge", .clock_pmu = "uncore_cbox_0"},
	{"ivybridge", .clock_pmu = "uncore_cbox_0"},
	{"haswell", .clock_pmu = "uncore_cbox_0"},
	{"broadwell", .clock_pmu = "uncore_cbox_0"},
	{"skylake", .clock_pmu = "uncore_cbox_0"},
	{"icelake", .clock_pmu = "uncore_clock"},
	{"rocketlake", .clock_pmu = "uncore_clock"},
	{"tigerlake", .clock_pmu = "uncore_clock"},
	{"alderlake", .clock_pmu = "uncore_clock"},
	{"meteorlake", .clock_pmu = "uncore_cncu"},
	{"arrowlake", .clock_pmu = "uncore_cncu"},
	{"jaketown", .has_occ_sel = true},
	{"ivytown", .has_occ_sel = true},
	{"haswellx", .has_occ_sel = true},
	{"broadwellx", .has_occ_sel = true},
	{"broadwellde", .has_occ_sel = true},
	{"knightslanding", .has_occ_sel = true},
	{"icelakex", .lacks_bandwidth_out = true},
	{"snowridgex", .lacks_bandwidth_out = true},
};

#define BANDWIDTH_OUT 0x30

/* The files give these no code. The drivers take a mask: the type from 1, then the index. */
static const struct {
	const char *names, *pmu;
	uint8_t mask;
	bool has_index; /* the digit before _FREERUN */
} free_running[] = {
	{"UNC_IIO_CLOCKTICKS_FREERUN", "uncore_iio_free_running", 0x10, false},
	{"UNC_IIO_BANDWIDTH_IN.PART[0-7]_FREERUN", "uncore_iio_free_running", 0x20, true},
	{"UNC_IIO_BANDWIDTH_OUT.PART[0-7]_FREERUN", "uncore_iio_free_running", BANDWIDTH_OUT, true},
	{"UNC_M_CLOCKTICKS_FREERUN", "uncore_imc_free_running", 0x10, false},
	{"UNC_MC0_TOTAL_REQCOUNT_FREERUN", "uncore_imc_free_running_0", 0x10, false},
	{"UNC_MC0_RDCAS_COUNT_FREERUN", "uncore_imc_free_running_0", 0x20, false},
	{"UNC_MC0_WRCAS_COUNT_FREERUN", "uncore_imc_free_running_0", 0x30, false},
	{"UNC_MC1_TOTAL_REQCOUNT_FREERUN", "uncore_imc_free_running_1", 0x10, false},
	{"UNC_MC1_RDCAS_COUNT_FREERUN", "uncore_imc_free_running_1", 0x20, false},
	{"UNC_MC1_WRCAS_COUNT_FREERUN", "uncore_imc_free_running_1", 0x30, false},
};

/* An event that has been read as one of Linux's, and is being given what only Intel's have. */
struct recoding {
	struct json_record *record;
	struct model *model;
	struct entry *entry;
};

/* A model is named after its file, as intel/haswell or intel/haswell_uncore is. */
static struct generation generation_of(const struct model *model)
{
	const char *slash = strrchr(model->name, '/');
	const char *name = slash ? slash + 1 : model->name;

	for (size_t i = 0; i < COUNT_OF(generations); i++) {
		if (text_is((struct text){name, strcspn(name, "_-")}, generations[i].name))
			return generations[i];
	}
	return (struct generation){0};
}

static bool is_on(const struct recoding *to, const char *pmu)
{
	return !strcmp(to->entry->uncore->pmu->name, pmu);
}

static void move_to(const struct recoding *to, const char *pmu)
{
	to->entry->uncore->pmu = model_uncore_pmu(to->record->job, to->model, text_of(pmu));
}

static uint64_t value_of(const struct recoding *to, const char *name)
{
	const struct uncore_term *term = uncore_term_named(to->entry->uncore, name);

	return term ? term->value : 0;
}

static void set_term(const struct recoding *to, const char *name, uint64_t value, struct text where)
{
	struct uncore_event *event = to->entry->uncore;

	if (value && event->terms.count == EVCC_MAX_UNCORE_TERMS && !value_of(to, name))
		field_refuse(to->record, KEY_NAME, RULE_BAD_UNCORE_FIELD,
			     "has more than the limit of 12 terms",
			     "remove the keys that its PMU has no field for");
	else
		uncore_set_term(&to->record->job->arena, event, name, value, where);
}

static void give_fixed_code(const struct recoding *to, uint64_t mask)
{
	to->entry->uncore->terms.count = 0;
	set_term(to, "event", FIXED_CODE, to->entry->event_at->code);
	set_term(to, "umask", mask, to->entry->event_at->name);
}

static void read_free_running(const struct recoding *to)
{
	const struct text name = to->entry->name;
	const char *string = text_string(&to->record->job->arena, name);

	for (size_t i = 0; i < COUNT_OF(free_running); i++) {
		unsigned mask = free_running[i].mask;

		if (fnmatch(free_running[i].names, string, 0))
			continue;
		if (free_running[i].has_index)
			mask += (unsigned)(name.at[name.length - sizeof("_FREERUN")] - '0');
		move_to(to, free_running[i].pmu);
		give_fixed_code(to, mask);
		if (free_running[i].mask != BANDWIDTH_OUT ||
		    !generation_of(to->model).lacks_bandwidth_out)
			return;
	}
	refuse_field(to->record, &to->record->fields[KEY_NAME], RULE_UNKNOWN_COUNTER,
		     "is no free-running counter that Linux's driver is known to have",
		     "count a programmable event in its place");
}

/* The extension may leave out bits that the field's own key has, but must not add to them. */
static void take_iio_field(const struct recoding *to, const char *name, uint64_t value)
{
	const uint64_t own = value_of(to, name);

	if (!own)
		set_term(to, name, value, to->record->fields[KEY_MASK_EXT].where);
	else if (value & ~own)
		field_refuse(to->record, KEY_MASK_EXT, RULE_CONTRADICTORY_FIELDS,
			     "has bits that 'PortMask' and 'FCMask' lack", "make them agree");
}

/* UMaskExt is the upper half of the control register, which on IIO holds two other fields. */
static void read_extension(const struct recoding *to)
{
	uint64_t extension = field_number(to->record, KEY_MASK_EXT, 32);
	const uint64_t mask = value_of(to, "umask");

	if (extension && is_on(to, "uncore_iio")) {
		take_iio_field(to, "ch_mask", extension >> 4 & 0xfff);
		take_iio_field(to, "fc_mask", extension >> 16 & 7);
		extension &= ~UINT64_C(0x7fff0);
	}
	if (!extension)
		return;
	if (mask >> 8 && mask >> 8 != extension)
		field_refuse(to->record, KEY_MASK_EXT, RULE_CONTRADICTORY_FIELDS,
			     "is not the upper part of 'UMask'", "give 'UMask' only 8 bits");
	set_term(to, "umask", extension << 8 | mask, to->record->fields[KEY_MASK_EXT].where);
}

static void read_occupancy(const struct recoding *to)
{
	const uint64_t mask = value_of(to, "umask");

	if (mask && !(mask & ~UINT64_C(0xc0)) && generation_of(to->model).has_occ_sel) {
		set_term(to, "umask", 0, NO_SUBJECT);
		set_term(to, "occ_sel", mask >> 6, to->record->fields[KEY_MASK].where);
	}
}

/* Some "filters" are fields of the control register, which the event's other keys fill. */
static bool is_filled(const struct recoding *to, struct text filter)
{
	if (text_is(filter, "chnl"))
		return value_of(to, "ch_mask");
	if (text_is(filter, "fc, chnl"))
		return value_of(to, "ch_mask") && value_of(to, "fc_mask");
	return says_none(filter) || text_starts_with(filter, "CtrCtrl[");
}

/*
 * "Filter" names a register. With no value for it the driver writes 0 there or leaves it alone,
 * and then the event counts nothing, or everything.
 */
static void read_filter(const struct recoding *to, const struct json_field *filter,
			const struct json_field *value_field)
{
	const struct text name = filter ? text_trim(filter->value) : (struct text){0};
	const uint64_t value = value_field && !says_none(value_field->value)
				       ? number_in(to->record, value_field)
				       : 0;

	if (value && value <= UINT32_MAX && text_is(name, "Filter1"))
		set_term(to, "config1", value << 32, value_field->where);
	else if (value)
		refuse_field(to->record, value_field, RULE_BAD_UNCORE_FIELD,
			     "is not a 32-bit value for the register 'Filter1'",
			     "evcc knows the place of no other filter register");
	else if (filter && !to->record->defect && !is_filled(to, name))
		refuse_field(to->record, filter, RULE_MISSING_FILTER, "has no value",
			     "give the event by its terms, with the filter that you want");
}

void read_intel_uncore_event(struct uncore_reading *reading, struct model *model,
			     struct json_record *record)
{
	const struct json_field *filter = take_extra(record, "Filter");
	const struct json_field *filter_value = take_extra(record, "FILTER_VALUE");
	const struct text type = text_trim(record_text(record, KEY_COUNTER_TYPE));
	/* These do not mean what they do in Linux's files. */
	const uint64_t own_keys = record->present & (KEY_BIT(KEY_MASK_EXT) | KEY_BIT(KEY_COUNTERS));
	const size_t index = model->uncore_events.count;
	struct recoding to = {record, model, NULL};

	record->present &= ~own_keys;
	read_uncore_event(reading, model, record, false);
	record->present |= own_keys;
	if (model->uncore_events.count == index)
		return;
	to.entry = &model->uncore_events.items[index];
	to.entry->uncore->per_package = true;
	if (is_on(&to, "uncore_ncu") && generation_of(model).clock_pmu)
		move_to(&to, generation_of(model).clock_pmu);

	if (text_is(type, "FREERUN") || text_ends_with(to.entry->name, "_FREERUN")) {
		read_free_running(&to);
	} else if (text_is(type, "FIXED") ||
		   text_is(text_trim(record_text(record, KEY_COUNTERS)), "FIXED")) {
		give_fixed_code(&to, 0);
	} else {
		if (type.length && !text_is(type, "PGMABLE"))
			field_refuse(record, KEY_COUNTER_TYPE, RULE_UNKNOWN_COUNTER,
				     "is no kind of counter", "write PGMABLE, FIXED or FREERUN");
		read_extension(&to);
		if (is_on(&to, "uncore_pcu"))
			read_occupancy(&to);
		read_filter(&to, filter, filter_value);
	}
	to.entry->defect = record->defect;
}
