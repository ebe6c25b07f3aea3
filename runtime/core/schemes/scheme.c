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
	if (encoding->counter < 0 || !(encoding->counters >> encoding->counter & 1))
		encoding->counter = evcc_lowest_counter(possible);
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
