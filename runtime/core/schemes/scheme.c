/* What all schemes share, and the three that have nothing to compute. */
#include "core/schemes/scheme.h"
#include "core/libc.h"

int evcc_encode_none(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	(void)cpu;
	evcc_give_no_config(encoding, "no perf code is certain for this event on this CPU");
	return 0;
}

int evcc_encode_plain(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	(void)cpu;
	evcc_give_config(encoding, EVCC_TYPE_RAW, encoding->code);
	return 0;
}

/* The kernel's own events: the code is type << 24 | config. */
int evcc_encode_kernel(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	(void)cpu;
	evcc_give_config(encoding, (uint32_t)encoding->code >> 24, encoding->code & 0xffffff);
	return 0;
}

void evcc_give_no_config(struct evcc_encoding *encoding, const char *reason)
{
	encoding->has_config = false;
	encoding->type = EVCC_NO_TYPE;
	encoding->config = 0;
	encoding->pmu = "";
	encoding->reason = reason;
}

void evcc_give_register(struct evcc_encoding *encoding, const char *name, uint64_t value)
{
	encoding->registers[encoding->register_count].name = name;
	encoding->registers[encoding->register_count++].value = value;
}

void evcc_keep_to_counters(struct evcc_encoding *encoding, uint32_t possible)
{
	if (encoding->counters & possible)
		possible &= (uint32_t)encoding->counters;
	if (!possible)
		return;
	encoding->counters = possible;
	if (encoding->counter < 0 || !(encoding->counters >> encoding->counter & 1)) {
		for (encoding->counter = 0; !(possible & 1); possible >>= 1)
			encoding->counter++;
	}
}

int evcc_name_position(const char *list, const char *name)
{
	for (int position = 0; *list; position++) {
		size_t length = 0;

		while (list[length] != ' ')
			length++;
		if (strlen(name) >= length && (!name[length] || name[length] == '.') &&
		    evcc_same_letters(list, name, length))
			return position;
		list += length + 1;
	}
	return -1;
}

uint32_t evcc_scheme_modifiers(const struct evcc_cpu *cpu, const struct evcc_encoding *encoding)
{
	if (encoding->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP))
		return encoding->marks & EVCC_IBS_FETCH ? EVCC_TAKES(RANDOMIZE) : 0;
	if (cpu->row->scheme == EVCC_SCHEME_INTEL || cpu->row->scheme == EVCC_SCHEME_AMD)
		return EVCC_X86_MODIFIERS |
		       (cpu->row->scheme == EVCC_SCHEME_INTEL ? EVCC_TAKES(CONFIG1) : 0);
	if (cpu->row->scheme == EVCC_SCHEME_ARMV8)
		return EVCC_TAKES(CONFIG1);
	return cpu->row->scheme == EVCC_SCHEME_KERNEL ? EVCC_TAKES(PRECISE) : 0;
}

bool evcc_scheme_clash(const struct evcc_cpu *cpu, const struct evcc_encoding *a,
		       const struct evcc_encoding *b)
{
	const bool power8 =
		cpu->row->scheme == EVCC_SCHEME_POWER8 || cpu->row->scheme == EVCC_SCHEME_POWER9;

	if (EVCC_HAS_SCHEME(INTEL) && cpu->row->scheme == EVCC_SCHEME_INTEL)
		return evcc_intel_clash(a, b);
	/* POWER has one set of mode bits, in MMCR0. */
	if ((power8 || evcc_group_count(cpu)) &&
	    (a->exclude_kernel != b->exclude_kernel || a->exclude_user != b->exclude_user))
		return true;
	return (EVCC_HAS_SCHEME(POWER8) || EVCC_HAS_SCHEME(POWER9)) && power8 &&
	       evcc_power8_clash(a, b);
}

static bool is_x86(const struct evcc_cpu *cpu)
{
	return cpu->row->scheme == EVCC_SCHEME_INTEL || cpu->row->scheme == EVCC_SCHEME_AMD;
}

static bool is_s390(const struct evcc_cpu *cpu)
{
	return cpu->row->scheme == EVCC_SCHEME_S390 ||
	       cpu->row->scheme == EVCC_SCHEME_S390_COUNTERS;
}

void evcc_scheme_take_raw(const struct evcc_cpu *cpu, uint64_t raw, struct evcc_encoding *encoding)
{
	encoding->counters = evcc_all_counters(cpu);
	encoding->code = raw;
	if ((EVCC_HAS_SCHEME(INTEL) || EVCC_HAS_SCHEME(AMD)) && is_x86(cpu))
		evcc_x86_take_raw(raw, cpu->row->scheme == EVCC_SCHEME_AMD, encoding);
}

static int run_scheme(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	/* Only on x86 is a raw code made of the same fields as an entry. */
	if (encoding->index == EVCC_NONE && !is_x86(cpu)) {
		if ((EVCC_HAS_SCHEME(S390) || EVCC_HAS_SCHEME(S390_COUNTERS)) && is_s390(cpu))
			return evcc_encode_s390_raw(cpu, encoding);
		return evcc_encode_plain(cpu, encoding);
	}

	/* A table of functions would need relocations. */
	switch (cpu->row->scheme) {
#define X(constant, name, function, ...)                \
	case EVCC_SCHEME_##constant:                    \
		if (EVCC_HAS_SCHEME(constant))          \
			return function(cpu, encoding); \
		break;
		EVCC_SCHEMES(X) // NOLINT(bugprone-branch-clone)
#undef X
	default:
		break;
	}
	return evcc_scheme_refuse(encoding, EVCC_BAD_TABLES,
				  "the tables use a scheme that this library lacks");
}

int evcc_scheme_encode(const struct evcc_cpu *cpu, unsigned flags, struct evcc_encoding *encoding)
{
	const int status = run_scheme(cpu, encoding);

	if (status)
		return status;
	if (!(flags & EVCC_REGISTERS))
		encoding->register_count = 0;
	if (cpu->row->flags & EVCC_NO_DRIVER)
		evcc_give_no_config(encoding, "Linux has no perf driver for this CPU");
	else if (encoding->marks & EVCC_UNCERTAIN)
		evcc_give_no_config(encoding, "sources disagree on the perf code of this event");
	else if (encoding->marks & EVCC_NEEDS_CONFIG1)
		evcc_give_no_config(encoding,
				    "the event needs a filter or threshold: add :config1=N");

	if (cpu->pmu[0] && encoding->has_config) {
		/* Only a hybrid's big cores have the raw type; the others get any that is free. */
		encoding->pmu = cpu->pmu;
		if (strlen(cpu->pmu) != 8 || memcmp(cpu->pmu, "cpu_core", 8) != 0)
			encoding->type = EVCC_NO_TYPE;
	}
	return encoding->has_config || flags & EVCC_REGISTERS ? 0 : EVCC_NO_PERF_CONFIG;
}
