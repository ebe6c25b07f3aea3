/* A family of PMUs, such as uncore_cha, and the names of its boxes, such as uncore_cha_12. */
#ifndef EVCC_CORE_BOXES_H
#define EVCC_CORE_BOXES_H

#include "core/internal.h"

/* Users may leave out "uncore_". */
EVCC_INTERNAL const char *evcc_without_uncore(const char *name);

/*
 * What a PMU's name adds to that of its family, such as "_12" or nothing; null if it is not of that
 * family. Each part of "hisi_sccl,l3c" takes a number, as in hisi_sccl1_l3c3. A star may stand for
 * a number.
 */
EVCC_INTERNAL const char *evcc_box_suffix(const char *name, const char *family);

#endif
