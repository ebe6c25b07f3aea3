/* libpfm4's prefixes, as in skl::INST_RETIRED. The tables have the names of CPUs. */
#include "core/dialects/dialects.h"

static bool has_word(const char *list, const struct evcc_spec *spec)
{
	return evcc_find_word(list, spec->model, spec->model_length, NULL) >= 0;
}

bool evcc_is_own_model(const struct evcc_cpu *cpu, const struct evcc_spec *spec)
{
	return spec->model && has_word(cpu->names + cpu->row->libpfm4_names, spec);
}

/* Such as skx_unc_imc0, amd64_fam19h_zen3_l3 and hisi_sccl1_ddrc0: one part gives it away. */
static bool is_uncore_prefix(const struct evcc_spec *spec)
{
	const char *end = spec->model + spec->model_length;

	for (const char *part = spec->model; part < end; part++) {
		const size_t length = evcc_span(part, (size_t)(end - part), '_', '_');

		if (evcc_find_word("unc rapl nb l3 nest hisi tx2", part, length, NULL) >= 0)
			return true;
		part += length;
	}
	return false;
}

int evcc_take_model(struct evcc_request *request, const struct evcc_spec *spec)
{
	const struct evcc_cpu *cpu = request->cpu;

	evcc_point_at(request, spec->model, spec->model_length);
	if (evcc_is_own_model(cpu, spec)) {
		request->prefix = EVCC_OWN_PREFIX;
		/* libpfm4 counts reference cycles on fixed counter 2, which the Core Duo lacks. */
		request->skips_table =
			evcc_names_reference_cycles(request) && !has_word("coreduo", spec);
		return 0;
	}
	request->skips_table = true;
	if (has_word("perf perf_raw", spec))
		return 0;
	if (has_word("ix86arch", spec)) {
		request->prefix = EVCC_ARCHITECTURAL_PREFIX;
		if (evcc_has_architectural_events(cpu))
			return 0;
		return evcc_refuse(request, EVCC_UNKNOWN_CPU,
				   "%t is libpfm4's name for Intel's architectural events, which "
				   "this CPU lacks");
	}
	if (is_uncore_prefix(spec))
		return evcc_refuse(
			request, EVCC_BAD_SPEC,
			"%t is libpfm4's name for an uncore PMU; write the event as perf "
			"does, by its name alone or as in uncore_imc_0/NAME/");
	return evcc_refuse(request, EVCC_UNKNOWN_CPU, "%t is %l");
}

/* Which CPU the prefix is for. Only tables with descriptions have that list: "skl=CPU|...". */
static void say_owner(struct evcc_wording *out, const struct evcc_request *request)
{
	const struct evcc_cpu *cpu = request->cpu;
	const char *at = EVCC_ARRAY(char, cpu->db, texts) + cpu->row->libpfm4_owners;
	const size_t length = request->token_length;

	for (size_t left = cpu->row->libpfm4_owners ? strlen(at) : 0; left;) {
		const size_t item = evcc_span(at, left, '|', '|');

		if (length < item && at[length] == '=' &&
		    evcc_same_letters(at, request->token, length)) {
			evcc_say(out, "libpfm4's name for ");
			evcc_say_bytes(out, at + length + 1, item - length - 1);
			evcc_say(out, ", not for this CPU");
			return;
		}
		at += item + 1;
		left -= item + 1;
	}
	evcc_say(out, "not libpfm4's name for this CPU");
}

void evcc_say_whose_prefix(struct evcc_wording *out, const struct evcc_request *request)
{
	const char *own = request->cpu->names + request->cpu->row->libpfm4_names;

	say_owner(out, request);
	evcc_say(out, "; ");
	evcc_say(out, request->cpu->name);
	evcc_say(out, *own ? " is " : " has none, so leave the prefix out");
	for (; *own; own++) {
		if (*own == ' ')
			evcc_say(out, " or ");
		else
			evcc_say_bytes(out, own, 1);
	}
}
