/* A machine's id, from the text that perf uses for it. */
#include "core/libc.h"
#include "core/number.h"
#include "core/tables.h"

/* Take the number before the next separator, and move past both. */
static bool take_field(const char **text, char separator, unsigned base, uint64_t *value)
{
	const char *start = *text;
	size_t length = 0;

	while (start[length] && start[length] != separator)
		length++;
	*text += length + (start[length] && start[length + 1]);
	if (evcc_has_hex_prefix(start, length))
		return evcc_read_number(start, length, value);
	return evcc_read_digits(start, length, base, value);
}

static bool set_id_name(struct evcc_id *id, enum evcc_id_kind kind, const char *text, size_t length)
{
	id->kind = kind;
	memcpy(id->name, text, length < sizeof(id->name) ? length : sizeof(id->name) - 1);
	return length > 0;
}

/* vendor-family-model[-stepping] */
static bool parse_x86(const char *text, struct evcc_id *id)
{
	size_t length = 0;

	while (text[length] && text[length] != '-')
		length++;
	if (!text[length] || !set_id_name(id, EVCC_ID_X86, text, length))
		return false;
	text += length + 1;
	id->fields[EVCC_X86_STEPPING] = UINT64_MAX; /* passes no test, so none is guessed */
	id->fields[EVCC_X86_PERFMON] = 1;
	id->fields[EVCC_X86_THREADS] = 1;
	return take_field(&text, '-', 10, &id->fields[EVCC_X86_FAMILY]) &&
	       take_field(&text, '-', 16, &id->fields[EVCC_X86_MODEL]) &&
	       (!*text || take_field(&text, '-', 16, &id->fields[EVCC_X86_STEPPING])) && !*text;
}

/* type[,capacity,model[,first.second,authorisation]] */
static bool parse_s390(const char *text, struct evcc_id *id)
{
	uint64_t ignored;

	id->kind = EVCC_ID_S390;
	if (!take_field(&text, ',', 10, &id->fields[EVCC_S390_TYPE]))
		return false;
	take_field(&text, ',', 10, &ignored);
	take_field(&text, ',', 10, &ignored);
	if (*text)
		return take_field(&text, '.', 10, &id->fields[EVCC_S390_FIRST_VERSION]) &&
		       take_field(&text, ',', 10, &id->fields[EVCC_S390_SECOND_VERSION]);
	/* With no versions given, take those that the type came with. */
	id->fields[EVCC_S390_FIRST_VERSION] = 3;
	id->fields[EVCC_S390_SECOND_VERSION] = id->fields[EVCC_S390_TYPE] / 10 == 856 ? 6 : 1;
	return true;
}

/* Three numbers are RISC-V's. One is a MIDR or, with no implementer in the top byte, a PVR. */
static bool parse_registers(const char *text, struct evcc_id *id)
{
	uint64_t *fields = id->fields;
	uint64_t value;

	if (!take_field(&text, '-', 16, &value))
		return false;
	if (*text) {
		id->kind = EVCC_ID_RISCV;
		fields[EVCC_RISCV_VENDOR] = value;
		return take_field(&text, '-', 16, &fields[EVCC_RISCV_ARCHITECTURE]) &&
		       take_field(&text, '-', 16, &fields[EVCC_RISCV_IMPLEMENTATION]) && !*text;
	}
	if (value & 0x7f000000) {
		id->kind = EVCC_ID_ARM;
		fields[EVCC_ARM_IMPLEMENTER] = value >> 24;
		fields[EVCC_ARM_PART] = value >> 4 & 0xfff;
		fields[EVCC_ARM_REVISION] = 1 + ((value >> 16 & 0xf0) | (value & 0xf));
		/* MIDR does not tell v7 from v8, but Arm numbers its v8 cores from 0xd00. */
		fields[EVCC_ARM_BITS] =
			value >> 24 == 0x41 && fields[EVCC_ARM_PART] >= 0xd00 ? 64 : 32;
		fields[EVCC_ARM_OWN_PMU] = value >> 24 == EVCC_APPLE;
	} else {
		id->kind = EVCC_ID_POWER;
		fields[EVCC_POWER_VERSION] = value >> 16;
		fields[EVCC_POWER_REVISION] = value & 0xffff;
	}
	return value <= UINT32_MAX;
}

int evcc_id_parse(const char *text, struct evcc_id *id)
{
	const size_t length = strlen(text);
	bool valid;

	memset(id, 0, sizeof(*id));
	if (evcc_has_hex_prefix(text, length)) {
		valid = parse_registers(text, id);
		/* Only perf for arm64 writes all sixteen digits. */
		if (id->kind == EVCC_ID_ARM && length == 18)
			id->fields[EVCC_ARM_BITS] = 64;
	} else if (length > 4 && evcc_same_letters(text, "IBM,", 4)) {
		valid = parse_s390(text + 4, id);
	} else if (text[0] >= '0' && text[0] <= '9') {
		valid = parse_s390(text, id);
	} else if (length > 6 && evcc_same_letters(text, "model:", 6)) {
		valid = set_id_name(id, EVCC_ID_MODEL, text + 6, length - 6);
	} else if ((length > 5 && evcc_same_letters(text, "power", 5)) ||
		   (length > 3 && evcc_same_letters(text, "ppc", 3)) ||
		   (length == 6 && evcc_same_letters(text, "compat", 6))) {
		valid = set_id_name(id, EVCC_ID_POWER, text, length);
		/* Linux's map file knows compatibility mode by the made-up PVR 0x00ffffff. */
		if (evcc_same_letters(text, "comp", 4)) {
			id->fields[EVCC_POWER_VERSION] = 0xff;
			id->fields[EVCC_POWER_REVISION] = 0xffff;
		}
	} else {
		valid = parse_x86(text, id);
	}
	return valid ? 0 : EVCC_BAD_ARGUMENT;
}
