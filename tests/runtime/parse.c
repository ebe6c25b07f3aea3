/* The spec parser and printer, against a table. It prints each row that fails. */
#include <evcc/spec.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const struct row {
	const char *text;
	const char *parsed;  /* pmu|name|inner count, then |form name=value for each term */
	const char *printed; /* null if it is the text */
} rows[] = {
	{"", "-||0", NULL},
	{"CYCLES", "-|CYCLES|0", NULL},
	{"a.b+c", "-|a.b+c|0", NULL},
	{"E:100000:0x2:0:1", "-|E|0|d =186a0|x =2|d =0|d =1", NULL},
	{"E:007:0X1F", "-|E|0|d =7|x =1f", "E:7:0x1f"},
	{"E:upp:edge", "-|E|0|w upp|w edge", NULL},
	{"E:cmask=2:config1=0x10001", "-|E|0|d cmask=2|x config1=10001", NULL},
	{"E:cmask=:cmask=x:=3", "-|E|0|w cmask|w cmask|w ", NULL},
	{"E:18446744073709551615", "-|E|0|d =ffffffffffffffff", NULL},
	{"E:18446744073709551616", "-|E|0|w 18446744073709551616", NULL},
	{"E:0x:-1", "-|E|0|w 0x|w -1", NULL},
	{"E:u::", "-|E|0|w u|w |w ", NULL},
	{"E,u", "-|E,u|0", NULL},
	{"OCR:request=A:response=B", "-|OCR|0|w request|w response", NULL},
	{"cpu/E/", "cpu||1|w E", NULL},
	{"cpu//u", "cpu||0|w u", NULL},
	{"cpu/E/:", "cpu||1|w E|w ", NULL},
	{"cpu/E,cmask=2,inv/u", "cpu||3|w E|d cmask=2|w inv|w u", NULL},
	{"cpu/E:inv/:u:p", "cpu||2|w E|w inv|w u|w p", "cpu/E,inv/u:p"},
	{"cpu/event=1, umask=2 /", "cpu||2|d event=1|d umask=2", "cpu/event=1,umask=2/"},
	{"E/name='a,b/c',period=1/k", "E||2|w name|d period=1|w k", NULL},
	{"E/name=a:b/", "E||1|w name", NULL},
	{"4:0x1a/period=1/", "4:0x1a||1|d period=1", NULL},
	{"skl::E:u", "-|E|0|w u", NULL},
	{"{E:k}:up", "-|E|0|w k|w up", NULL},
	{"{cpu/E/}e", "cpu||1|w E|w e", "{cpu/E/}:e"},
	{"{E", "-|{E|0", NULL},
	{"cpu/E", "-|cpu/E|0", NULL},
	{"E:a/b/", "-|E|0|w a/b/", NULL},
};

static void describe(const struct evcc_spec *spec, FILE *out)
{
	fprintf(out, "%.*s|%.*s|%zu", spec->pmu ? (int)spec->pmu_length : 1,
		spec->pmu ? spec->pmu : "-", (int)spec->name_length, spec->name, spec->inner_count);
	for (const struct evcc_spec_term *term = spec->terms; term < spec->terms + spec->count;
	     term++) {
		fprintf(out, "|%c %.*s", "wdx"[term->form], (int)term -> name_length, term -> text);
		if (term->form != EVCC_WORD)
			fprintf(out, "=%" PRIx64, term->value);
	}
}

static bool passes(const struct row *row)
{
	const char *expected = row->printed ? row->printed : row->text;
	struct evcc_spec spec;
	char parsed[256] = "";
	char printed[256];
	FILE *out = fmemopen(parsed, sizeof(parsed), "w");

	if (!evcc_spec_parse(row->text, &spec))
		describe(&spec, out);
	fclose(out);
	if (evcc_spec_print(&spec, printed, sizeof(printed)) == strlen(expected) &&
	    !strcmp(printed, expected) && !strcmp(parsed, row->parsed))
		return true;
	printf("%s is %s, printed as %s\n", row->text, parsed, printed);
	return false;
}

static bool keeps_its_limit(void)
{
	char text[2 * EVCC_MAX_TERMS + 4] = "E";
	struct evcc_spec spec;

	for (size_t i = 0; i <= EVCC_MAX_TERMS; i++) {
		if (evcc_spec_parse(text, &spec) || spec.count != i)
			return false;
		memcpy(text + 1 + 2 * i, ":u", 3);
	}
	evcc_spec_add(&spec, "u", EVCC_WORD, 0);
	return spec.is_cut && evcc_spec_parse(text, &spec) == EVCC_BAD_SPEC;
}

int main(void)
{
	bool fine = keeps_its_limit();

	for (size_t i = 0; i < sizeof(rows) / sizeof(rows[0]); i++)
		fine &= passes(&rows[i]);
	return !fine;
}
