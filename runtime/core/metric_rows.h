/* Reading the tables of metrics. */
#ifndef EVCC_CORE_METRIC_ROWS_H
#define EVCC_CORE_METRIC_ROWS_H

#include "core/metric_code.h"
#include "core/tables.h"

#include <evcc/metric.h>

#ifndef EVCC_WITHOUT_METRICS /* which --standalone defines if the tables have none */

static inline const uint32_t *evcc_set_words(const struct evcc_metrics *set, uint32_t first)
{
	return EVCC_ARRAY(uint32_t, set->db, words) + first;
}

static inline const struct evcc_metric_row *evcc_metric_row_at(const struct evcc_metrics *set,
							       size_t index)
{
	return EVCC_ARRAY(struct evcc_metric_row, set->db, metrics) + set->row->first_metric +
	       index;
}

static inline const struct evcc_metric_traits *evcc_traits_of(const struct evcc_metrics *set,
							      const struct evcc_metric_row *row)
{
	return EVCC_ARRAY(struct evcc_metric_traits, set->db, metric_traits) + row->traits;
}

#endif
#endif
