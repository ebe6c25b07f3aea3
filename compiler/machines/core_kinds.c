#include "machines/map_rows.h"

const struct core_kind core_kinds[] = {
	{"cpu_core", "Core", 0x40, 0, {"cove"}},
	{"cpu_atom", "Atom", 0x20, 0, {"mont", "wolf"}},
	{"cpu_lowpower", "LowPower_Atom", 0x20, 2, {"arrowlake_crestmont"}},
	{0},
};

const struct core_kind *core_kind_of_pmu(struct text pmu)
{
	const struct core_kind *kind = core_kinds;

	while (kind->pmu && !text_is(pmu, kind->pmu))
		kind++;
	return kind->pmu ? kind : NULL;
}

const struct core_kind *core_kind_of_role(struct text role)
{
	const struct core_kind *kind = core_kinds;

	while (kind->pmu && !text_is(role, kind->role))
		kind++;
	return kind->pmu ? kind : NULL;
}
