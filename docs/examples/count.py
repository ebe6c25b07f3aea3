"""Count a region of Python through libevcc.so: python3 count.py page-faults task-clock"""

import ctypes
import sys
from ctypes import POINTER, byref, c_char, c_char_p, c_int, c_size_t, c_uint64, c_void_p


# Each struct names its first members, and `rest` is more than enough room for the others.
class Error(ctypes.Structure):
    _fields_ = [("cause", c_int), ("number", c_int), ("message", c_char * 1024), ("rest", c_uint64 * 128)]


class Opened(ctypes.Structure):
    _fields_ = [("spec", c_size_t), ("name", c_char_p), ("label", c_char_p)]


class Count(ctypes.Structure):
    _fields_ = [("event", POINTER(Opened)), ("value", c_uint64), ("rest", c_uint64 * 32)]


evcc = ctypes.CDLL("libevcc.so")
evcc.evcc_system_tables.restype = c_void_p
evcc.evcc_counters_size.restype = c_size_t
evcc.evcc_counters_open.argtypes = [c_void_p, POINTER(c_char_p), c_size_t, c_void_p, POINTER(c_void_p), POINTER(Error)]
evcc.evcc_counters_read.argtypes = [c_void_p, c_size_t, POINTER(Count)]


def main(names: list[str]) -> None:
    specs = (c_char_p * len(names))(*(name.encode() for name in names))
    counters, error, count = c_void_p(), Error(), Count()
    if evcc.evcc_counters_open(evcc.evcc_system_tables(), specs, len(specs), None, byref(counters), error):
        sys.exit(error.message.decode())
    evcc.evcc_counters_start(counters)
    sorted(str(number) for number in range(100000))  # the region
    evcc.evcc_counters_stop(counters)
    for index in range(evcc.evcc_counters_size(counters)):  # each member of a {group} has its own
        if evcc.evcc_counters_read(counters, index, count):
            sys.exit("cannot read the counters")
        print(count.value, count.event.contents.label.decode())
    evcc.evcc_counters_close(counters)


if __name__ == "__main__":
    main(sys.argv[1:])
