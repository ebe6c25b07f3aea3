/* What `evcc metric` prints for one metric, as text or as JSON. */
#ifndef CLI_METRIC_METRIC_REPORT_H
#define CLI_METRIC_METRIC_REPORT_H

#include "cli/metric/metric_inputs.h"

/* Its formula, the metrics that it is made of, and the inputs that it still needs. */
void report_definition(struct worksheet *sheet, size_t index);

/* Its value, or why it has none. Returns whether it has one. */
bool report_value(struct worksheet *sheet, size_t index);

#endif
