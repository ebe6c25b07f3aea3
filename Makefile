# Everything is in build.ninja; this only forwards to it, one goal after another.
GOALS := $(or $(MAKECMDGOALS),all)

$(foreach name,prefix PREFIX CC CFLAGS LDFLAGS,$(if $(filter command,$(origin $(name))),\
	$(error make would ignore $(name): give it to ./configure (see ./configure --help))))

.NOTPARALLEL:
.PHONY: $(GOALS)
$(GOALS):
	@test -f config.ninja || { echo "run ./configure first" >&2; exit 1; }
	@ninja $(filter-out -j,$(filter -j%,$(MAKEFLAGS))) $@
