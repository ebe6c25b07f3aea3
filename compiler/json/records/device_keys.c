#include "json/records/device_keys.h"
#include "base/limits.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>

/* Units whose PMU is not "uncore_" and the unit in lower case, as perf's jevents.py has them. */
static const struct {
	const char *unit, *pmu;
} irregular_units[] = {
	{"CBO", "uncore_cbox"},   {"QPI LL", "uncore_qpi"}, {"SBO", "uncore_sbox"},
	{"iMPH-U", "uncore_arb"}, {"UPI LL", "uncore_upi"}, {"L3PMC", "amd_l3"},
	{"DFPMC", "amd_df"},      {"UMCPMC", "amd_umc"},    {"PAI-CRYPTO", "pai_crypto"},
	{"PAI-EXT", "pai_ext"},   {"CPU-M-SF", "cpum_sf"},  {"imx8_ddr", "imx8_ddr"},
	{"imx9_ddr", "imx9_ddr"}, {"ali_drw", "ali_drw"},   {"arm_cmn", "arm_cmn"},
};

const char *pmu_of_unit(struct arena *arena, struct text unit)
{
	for (size_t i = 0; i < COUNT_OF(irregular_units); i++) {
		if (text_is(unit, irregular_units[i].unit))
			return irregular_units[i].pmu;
	}
	/* HiSilicon's, such as "hisi_sccl,l3c", are parts of the PMU's own name. */
	return to_lower_case(format_string(arena, "%s%.*s", text_has(unit, ',') ? "" : "uncore_",
					   TEXT_ARGS(unit)));
}

bool is_word(struct text text, const char *others)
{
	for (size_t i = 0; i < text.length; i++) {
		const char byte = text.at[i];

		if (!isalnum((unsigned char)byte) && byte != '_' && !(byte && strchr(others, byte)))
			return false;
	}
	return text.length;
}

static size_t skip_digits(struct text text, size_t at)
{
	while (at < text.length && isdigit((unsigned char)text.at[at]))
		at++;
	return at;
}

/* The length of the decimal number that the text starts with. */
static size_t decimal_length(struct text text)
{
	size_t end = skip_digits(text, 0);
	size_t exponent;

	if (end < text.length && text.at[end] == '.')
		end = skip_digits(text, end + 1);
	if (!end || end + 1 >= text.length || tolower((unsigned char)text.at[end]) != 'e')
		return end;
	exponent = end + 1 + (text.at[end + 1] == '-' || text.at[end + 1] == '+');
	return skip_digits(text, exponent) > exponent ? skip_digits(text, exponent) : end;
}

bool split_scale(struct arena *arena, struct text text, struct text *scale, struct text *unit,
		 double *factor)
{
	const struct text digits = {text.at, decimal_length(text)};
	const double value = strtod(text_string(arena, digits), NULL);

	if (value < 1e-100 || value > 1e100)
		return false;
	*scale = digits;
	*unit = text_tidy(arena, text_after(text, digits.length));
	*factor = value;
	return true;
}

/* Counted repeats are left out: a few of them nested take regcomp gigabytes. */
bool is_compat_pattern(struct arena *arena, struct text text)
{
	regex_t compiled;

	if (text.length > LIMIT_NAME_BYTES || !is_word(text, " .,:-*+?|()[]^$") ||
	    regcomp(&compiled, text_string(arena, text), REG_EXTENDED | REG_NOSUB))
		return false;
	regfree(&compiled);
	return true;
}
