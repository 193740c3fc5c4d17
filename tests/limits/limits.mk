# `make check-limits` runs pngdiff on very large and very odd files, in 256 MiB of address space.
# It needs a system that enforces `ulimit -v`, and a build without sanitizers.

.PHONY: check-limits

check-limits: $(BUILD)/logs/tests/limits/check_limits.sh.log
	@sh tests/support/tally.sh $^
