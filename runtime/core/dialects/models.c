/* libpfm4's prefixes, as in skl::INST_RETIRED. */
#include "core/dialects/dialects.h"

int evcc_take_model(struct evcc_request *request, const struct evcc_spec *spec)
{
	evcc_point_at(request, spec->model, spec->model_length);
	if (evcc_find_word("perf perf_raw", spec->model, spec->model_length, NULL) < 0)
		return evcc_refuse(request, EVCC_UNKNOWN_CPU,
				   "%t is not this CPU's name in libpfm4");
	request->skips_table = true;
	return 0;
}
