/*
 * POWER up to POWER7, where a code is only a key to its group's registers. The perf code is read
 * back from MMCR1, undoing arch/powerpc/perf/power6-pmu.c and power7-pmu.c.
 */
#include "core/libc.h"
#include "core/schemes/scheme.h"

#define POWER6_NO_LANE 4

static uint32_t mmcr1_field(uint64_t mmcr1, unsigned shift, uint32_t mask)
{
	return (uint32_t)(mmcr1 >> shift) & mask;
}

static uint32_t power7_code(uint64_t mmcr1, unsigned counter, uint32_t select)
{
	const uint32_t unit = mmcr1_field(mmcr1, 60 - 4 * counter, 0xf);

	return select | (unit == 6 ? mmcr1_field(mmcr1, 45, 7) << 8 : 0) |
	       mmcr1_field(mmcr1, 35 - counter, 1) << 11 | unit << 12 | (counter + 1) << 16;
}

/*
 * The byte of the event bus that a counter's own event reads. The kernel takes it from the code and
 * does not record it, so this was fitted to libpfm4; the descriptor lists the events it misses.
 */
static unsigned power6_lane(uint64_t mmcr1, unsigned counter, uint32_t select)
{
	select &= 0xfe;
	if (select >= 0x30 && select <= 0x3a)
		return mmcr1_field(mmcr1, 35 - counter, 1) << 1 |
		       (counter >> 1 ^ (select == 0x34 || select == 0x3a));
	if ((select & 0xf8) == 0x40 || (select == 0x54 && counter >= 2))
		return 2;
	if ((select & 0xf8) == 0x48 || (select == 0x28 && !(counter & 1)))
		return 3;
	return POWER6_NO_LANE;
}

static uint32_t power6_code(uint64_t mmcr1, unsigned counter, uint32_t select)
{
	unsigned lane = power6_lane(mmcr1, counter, select);
	uint32_t code = select | (counter + 1) << 20;

	if ((select & 0x90) == 0x80) {
		/* A bus event, which any counter can take. The upper two see the lanes swapped. */
		code = counter >= 2 ? select ^ 0x20 : select;
		lane = code >> 5 & 3;
	}
	if (lane != POWER6_NO_LANE) {
		const uint32_t unit = mmcr1_field(mmcr1, 60 - 4 * lane, 0xf);

		code |= (unit == 5 ? mmcr1_field(mmcr1, 45, 7) << 8 : 0) | lane << 12 | unit << 16;
	}
	if (mmcr1_field(mmcr1, 44 - counter, 1))
		code |= 0x4000 | mmcr1_field(mmcr1, 39 - counter, 1) << 15;
	return code;
}

/*
 * A perf code names an event and not its group, so a row whose own code is in doubt takes that of
 * the same event in another group. Returns that row, or the row itself if there is none.
 */
static uint32_t power_certain_row(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	size_t stem = strlen(encoding->name);

	while (stem && encoding->name[stem - 1] <= '9')
		stem--;
	for (uint32_t row = 0; row < cpu->row->row_count; row++) {
		const struct evcc_properties *properties = evcc_properties_of(cpu, row);
		const char *name = evcc_name_of(cpu, row);

		if (!(properties->marks & EVCC_UNCERTAIN) && !properties->withheld &&
		    strlen(name) > stem && name[stem] <= '9' &&
		    !memcmp(name, encoding->name, stem)) {
			encoding->marks &= ~(uint32_t)EVCC_UNCERTAIN;
			return row;
		}
	}
	return encoding->index;
}

int evcc_encode_power_groups(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	/* Counters 4 and 5 always count instructions and cycles. */
	static const uint32_t wired[2][2] = {{0x500009, 0x600005}, {0x500fa, 0x600f4}};
	const struct evcc_group *group = evcc_group_of(cpu, encoding->index);
	const bool power7 = cpu->row->scheme == EVCC_SCHEME_POWER7;
	unsigned counter = (unsigned)encoding->counter;
	uint32_t code;

	if (!group)
		return evcc_encode_none(cpu, encoding);
	evcc_give_register(encoding, "mmcr0", group->mmcr0);
	evcc_give_register(encoding, "mmcr1", group->mmcr1);
	evcc_give_register(encoding, "mmcra", group->mmcra);
	evcc_give_mmcr0_control(encoding);
	if (encoding->marks & EVCC_UNCERTAIN && encoding->group) {
		const uint32_t row = power_certain_row(cpu, encoding);

		group = evcc_group_of(cpu, row);
		for (counter = 0;
		     counter < 6 && !(evcc_properties_of(cpu, row)->counters >> counter & 1);)
			counter++;
	}
	if (cpu->row->scheme == EVCC_SCHEME_POWER_GROUPS || counter > 5)
		return evcc_encode_none(cpu, encoding);
	if (counter >= 4) {
		code = wired[power7][counter - 4];
	} else {
		code = mmcr1_field(group->mmcr1, 24 - 8 * counter, 0xff);
		code = power7 ? power7_code(group->mmcr1, counter, code)
			      : power6_code(group->mmcr1, counter, code);
	}
	evcc_give_config(encoding, EVCC_TYPE_RAW, code);
	return 0;
}
