/*
 * evcc on Linux: counting and sampling by event name.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_LINUX_H
#define EVCC_LINUX_H

#include <evcc.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The library's own tables. Their first CPU, linux/generic, holds the kernel's events. */
const struct evcc_db *evcc_kernel_tables(void);

#ifdef __cplusplus
}
#endif

#endif
