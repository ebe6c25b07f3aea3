# Everything is in build.ninja; this only forwards to it.
GOALS := $(or $(MAKECMDGOALS),all)

.PHONY: forward $(GOALS)
$(GOALS): forward
	@:

forward:
	@test -f config.ninja || { echo "run ./configure first" >&2; exit 1; }
	@ninja $(GOALS)
