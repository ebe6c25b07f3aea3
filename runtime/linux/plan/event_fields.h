/* The fields of a perf_event_attr that follow from an encoding alone, whatever the target is. */
#ifndef EVCC_LINUX_EVENT_FIELDS_H
#define EVCC_LINUX_EVENT_FIELDS_H

#include <evcc.h>
#include <linux/perf_event.h>

/* What is counted, and in which modes. The type is not here, since it may take sysfs to find. */
static inline void evcc_set_selection(struct perf_event_attr *attr,
				      const struct evcc_encoding *encoding)
{
	const uint32_t options = encoding->options;
	const uint32_t sides = options & (EVCC_OPTION_GUEST | EVCC_OPTION_HOST);

	attr->config = encoding->config;
	attr->config1 = encoding->config1;
	attr->config2 = encoding->config2;
	attr->exclude_kernel = encoding->exclude_kernel;
	attr->exclude_user = encoding->exclude_user;
	attr->exclude_hv = (encoding->exclude_kernel || encoding->exclude_user) &&
			   !(options & EVCC_OPTION_HYPERVISOR);
	attr->exclude_host = sides == EVCC_OPTION_GUEST;
	attr->exclude_guest = sides == EVCC_OPTION_HOST;
	attr->exclude_idle = (options & EVCC_OPTION_NOT_IDLE) != 0;
}

/* `usual_frequency`, unless 0, is for a spec that gives neither a period nor a frequency. */
static inline void evcc_set_period(struct perf_event_attr *attr,
				   const struct evcc_encoding *encoding, uint32_t usual_frequency)
{
	const uint32_t frequency = encoding->frequency ? encoding->frequency : usual_frequency;
	const bool has_frequency = frequency && !encoding->period_given;

	attr->freq = has_frequency;
	attr->sample_period = has_frequency ? frequency : encoding->period;
}

/* For sampling. With :P, an open lowers it until the kernel agrees. */
static inline void evcc_set_precision(struct perf_event_attr *attr,
				      const struct evcc_encoding *encoding)
{
	attr->precise_ip = encoding->options & EVCC_OPTION_MOST_PRECISE ? 3 : encoding->precise & 3;
}

#endif
