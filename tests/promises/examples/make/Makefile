# It builds in the current directory: make -f path/to/Makefile [EVENTS=INPUT]
PKG_CONFIG ?= pkg-config
EVCC := $(shell $(PKG_CONFIG) --variable=evcc evcc)
EVENTS := $(shell $(PKG_CONFIG) --variable=eventsdir evcc)
override CPPFLAGS += $(shell $(PKG_CONFIG) --cflags evcc)
override LDLIBS += $(shell $(PKG_CONFIG) --libs evcc)
vpath encode.c $(dir $(lastword $(MAKEFILE_LIST)))..

encode: encode.o tables.o

# evcc leaves an unchanged output alone; without the touch, make would run it every time.
tables.c: $(EVCC)
	$(EVCC) $(EVENTS) --no-descriptions -o $@ --depfile $@.d
	touch $@

-include tables.c.d
