#include "json/load/architectures.h"

#include <ctype.h>

#define BLANKS " \t\r\n"

static const struct {
	const char *key, *value; /* in their quotes; "" for any value */
	enum sign sign;
} telling_keys[] = {
	{"\"UMask\"", "", SIGN_X86},
	{"\"CounterMask\"", "", SIGN_X86},
	{"\"SampleAfterValue\"", "", SIGN_INTEL},
	{"\"Counter\"", "", SIGN_INTEL},
	{"\"MSRIndex\"", "", SIGN_INTEL},
	{"\"PEBS\"", "", SIGN_INTEL},
	{"\"AnyThread\"", "", SIGN_INTEL},
	{"\"UMaskExt\"", "", SIGN_INTEL},
	{"\"UMask2\"", "", SIGN_INTEL},
	{"\"Equal\"", "", SIGN_INTEL},
	{"\"Unit\"", "\"cpu_core\"", SIGN_INTEL},
	{"\"Unit\"", "\"cpu_atom\"", SIGN_INTEL},
	{"\"Unit\"", "\"CPU-M-CF\"", SIGN_S390},
};

/* The first value of this key that starts so, or null. A missing colon is forgiven. */
static const char *find_value(const struct source *source, const char *key, const char *start)
{
	for (const char *at = source->bytes; (at = strstr(at, key));) {
		at += strlen(key);
		at += strspn(at, BLANKS);
		if (*at && strchr(",]}", *at))
			continue;
		at += strspn(at, ":" BLANKS);
		if (!strncmp(at, start, strlen(start)))
			return at;
	}
	return NULL;
}

static bool has_key(const struct source *source, const char *key)
{
	return find_value(source, key, "");
}

bool has_event_keys(const struct source *source)
{
	return has_key(source, "\"EventName\"") || has_key(source, "\"events\"");
}

bool topics_show(struct topics topics, enum sign sign)
{
	for (size_t i = 0; i < COUNT_OF(telling_keys); i++) {
		for (size_t j = 0; telling_keys[i].sign == sign && j < topics.count; j++) {
			if (find_value(topics.items[j], telling_keys[i].key, telling_keys[i].value))
				return true;
		}
	}
	return false;
}

bool first_name_is_lower_case(struct topics topics)
{
	for (size_t i = 0; i < topics.count; i++) {
		const char *name = find_value(topics.items[i], "\"EventName\"", "");

		if (name)
			return islower((unsigned char)name[strspn(name, "\"" BLANKS)]);
	}
	return false;
}

enum dialect dialect_of(const struct source *source)
{
	const char *start = source->bytes + source->start;

	start += strspn(start, BLANKS);
	if (*start == '{' && has_key(source, "\"events\""))
		return DIALECT_ARM;
	if (*start == '{')
		return has_key(source, "\"Events\"") ? DIALECT_PERFMON : DIALECT_NONE;
	if (*start != '[')
		return DIALECT_NONE;
	/* perfmon's files were bare arrays until 2022. Some have only keys that Linux kept. */
	if (strstr(path_name(source->path), "_core") && has_key(source, "\"SampleAfterValue\""))
		return DIALECT_PERFMON;
	return has_key(source, "\"Offcore\"") ? DIALECT_PERFMON : DIALECT_LINUX;
}
