/* The tools are built on the tables that ./configure --events chose. */
#include <evcc/linux.h>

const struct evcc_db *evcc_tables(void)
{
	return evcc_system_tables();
}
