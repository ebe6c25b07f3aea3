/* Codes and masks that have lost their 0x. */
#ifndef JSON_RECORDS_RADIX_H
#define JSON_RECORDS_RADIX_H

#include "json/records/parser.h"

/* Warn of each field that vendors write in hex, if its digits would mean another number there. */
void check_radix(struct json_record *record);

#endif
