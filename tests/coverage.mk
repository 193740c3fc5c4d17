# `make coverage` runs `make test` under gcov, prints the lines covered in each file of src/, and
# fails if the total is under COVERAGE_MIN percent. Code for other CPUs is not compiled, and so is not
# counted. $(COVERAGE_BUILD)/missed.txt lists the lines that never ran.
# For clang, give GCOV='llvm-cov gcov'.

COVERAGE_BUILD = $(BUILD)/coverage
COVERAGE_MIN = 95
GCOV ?= gcov

.PHONY: coverage

coverage:
	@mkdir -p $(COVERAGE_BUILD)
	@find $(COVERAGE_BUILD) -name '*.gcda' -exec rm {} +
	+$(MAKE) test BUILD=$(COVERAGE_BUILD) CFLAGS='-O1 -fno-inline --coverage'
	@find $(COVERAGE_BUILD)/obj/src $(COVERAGE_BUILD)/obj/faults -name '*.gcno' \
	    -exec $(GCOV) --stdout {} + 2>$(COVERAGE_BUILD)/gcov.log | \
	    awk -v least=$(COVERAGE_MIN) -v missed=$(COVERAGE_BUILD)/missed.txt -f tests/support/coverage.awk
