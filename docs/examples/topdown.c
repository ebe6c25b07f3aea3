/* Top-down level 1 for a region of code, on Intel, AMD or Arm. */
#include <evcc/linux.h>
#include <stdio.h>

int main(void)
{
	const char *name = "TopdownL1";
	struct evcc_reading reading;
	struct evcc_meter *meter;
	struct evcc_error error;

	if (evcc_meter_open(evcc_tables(), &name, 1, 0, NULL, &meter, &error)) {
		fprintf(stderr, "%s\n%s\n", error.message, error.remedy);
		return 1;
	}
	evcc_meter_start(meter);
	for (volatile int i = 0; i < 100000000; i++) /* the region */
		continue;
	evcc_meter_stop(meter);
	for (size_t i = 0; evcc_meter_read(meter, i, &reading) == 0; i++)
		printf("%s %.1f %s\n", reading.name, reading.value,
		       reading.has_value ? reading.unit : reading.reason);
	evcc_meter_close(meter);
}
