# `make check-mutants` breaks the library on purpose, one change of mutants.txt at a time, and fails
# if the tests named there do not notice. ONLY=word keeps to the sources whose path has the word.

MUTANT_TESTS := $(shell awk '/^@ / { print "tests/" $$3 ".c" }' tests/mutants/mutants.txt | sort -u)

.PHONY: check-mutants

check-mutants: $(MUTANT_TESTS:%.c=$(BUILD)/%)
	@BUILD='$(abspath $(BUILD))' ONLY='$(ONLY)' LDLIBS='$(LDLIBS)' \
	    COMPILE='$(subst ','\'',$(COMPILE))' LINK='$(subst ','\'',$(LINK))' sh tests/mutants/run.sh
